//! The constraints of a puzzle in words and in JSON, for what a picture cannot say.

use gridlet_core::Cell;
use gridlet_core::sudoku::{Constraint, Kind, Regions, Style, View};
use serde_json::{Value, json};

use super::puzzle::json_cell;
use crate::games::json_grid;

/// More unseen pairs of one label than this may be a rule of the whole grid, not worth listing.
const MOST_LISTED: usize = 12;
/// The most cells that a sentence names.
const MOST_NAMED: usize = 8;
/// With no more families than this, every picture gives each plain line a look of its own.
const DISTINCT_LINES: usize = 3;
/// The signs that stand for a label.
const OPERATORS: [(&str, &[&str]); 4] = [
    ("+", &["+", "plus", "sum", "add", "addition"]),
    ("−", &["-", "−", "minus", "difference", "subtract", "subtraction"]),
    ("×", &["*", "×", "times", "product", "multiply", "multiplication"]),
    ("÷", &["/", "÷", "divide", "quotient", "ratio", "division"]),
];

/// The constraints that share a label and a style, which a player takes for one kind.
pub struct Family<'a> {
    pub kind: Kind<'a>,
    pub members: Vec<Constraint<'a>>,
    /// What its members show, to tell them from others that are drawn alike. Mostly it is empty.
    pub tag: String,
    side: usize,
}

/// The families of a puzzle, in the order in which they first appear.
pub fn families(view: View<'_>) -> Vec<Family<'_>> {
    let mut families: Vec<Family<'_>> = Vec::new();
    let side = view.size().width().into();
    for constraint in view.constraints().filter(|constraint| !constraint.is_absence()) {
        let kind = constraint.kind();
        let is_alike =
            |other: Kind<'_>| other.label() == kind.label() && other.style() == kind.style();
        match families.iter_mut().find(|family| is_alike(family.kind)) {
            Some(family) => family.members.push(constraint),
            None => {
                families.push(Family { kind, members: vec![constraint], tag: String::new(), side })
            }
        }
    }
    let kinds: Vec<_> = families.iter().map(|family| family.kind).collect();
    families.iter_mut().for_each(|family| family.tag = tag(family.kind, &kinds));
    families
}

/// The operator that a kind's label names, or else a letter, if another of `kinds` has its style.
fn tag(kind: Kind<'_>, kinds: &[Kind<'_>]) -> String {
    let alike: Vec<_> =
        kinds.iter().filter(|other| other.style() == kind.style()).map(Kind::label).collect();
    let is_plain = kind.style() == Style::Line && kinds.len() <= DISTINCT_LINES;
    if alike.len() == 1 || is_plain || kind.style() == Style::Hidden {
        return String::new();
    }
    let operator = |label: &str| {
        let label = label.to_lowercase();
        let is_named = |names: &[&str]| label.split(' ').any(|word| names.contains(&word));
        OPERATORS.iter().find(|(_, names)| is_named(names)).map(|&(sign, _)| sign)
    };
    let is_own = |sign: &&str| alike.iter().filter(|it| operator(it) == Some(sign)).count() == 1;
    let rank = alike.iter().position(|&label| label == kind.label()).unwrap_or_default();
    let letter = || char::from(b'a' + (rank % 26) as u8).to_string().repeat(rank / 26 + 1);
    operator(kind.label()).filter(is_own).map_or_else(letter, str::to_owned)
}

impl Family<'_> {
    fn is_everywhere(&self) -> bool {
        let is_pair = |it: &Constraint<'_>| it.cells().count() == 2 && number(it).is_none();
        self.kind.style() == Style::Hidden
            && self.members.len() > MOST_LISTED.max(self.side.pow(2) / 2)
            && self.members.iter().all(is_pair)
    }

    /// What is written on a member: its number and the tag, if there is either.
    pub fn inscription(&self, member: &Constraint<'_>) -> Option<String> {
        let is_outside = self.kind.style() == Style::Outside;
        let number = number(member).or(is_outside.then_some(member.value()));
        let text = number.map(|number| number.to_string()).unwrap_or_default() + self.tag.as_str();
        (!text.is_empty()).then_some(text)
    }

    /// Whether a number outside the grid is about a whole row or column.
    fn is_lane(&self, member: &Constraint<'_>) -> bool {
        let cells: Vec<_> = member.cells().collect();
        let share = |line: fn(&Cell) -> u8| cells.iter().all(|cell| line(cell) == line(&cells[0]));
        cells.len() == self.side && (share(|cell| cell.row) || share(|cell| cell.column))
    }

    /// Its lines in the key to a picture: the label, or else each member whose cells are not drawn.
    pub fn key(&self) -> Vec<String> {
        let is_listed = match self.kind.style() {
            Style::Hidden => !self.is_everywhere(),
            Style::Outside => !self.members.iter().all(|member| self.is_lane(member)),
            _ => false,
        };
        let tagged = |line: String| format!("{} {line}", self.tag).trim_start().to_owned();
        if is_listed {
            return self.members.iter().map(describe).map(tagged).collect();
        }
        let all_given = self.kind.placement().is_some_and(|placement| placement.is_all_given);
        vec![tagged(format!("{}{}", self.kind.label(), if all_given { ", all given" } else { "" }))]
    }

    /// A line for each member, or one for a rule of the whole grid.
    pub fn listing(&self) -> Vec<String> {
        if self.is_everywhere() {
            return vec![format!("{}: in {} places", self.kind.label(), self.members.len())];
        }
        self.members.iter().map(describe).collect()
    }
}

/// The number that a constraint shows, if it has one.
fn number(constraint: &Constraint<'_>) -> Option<i32> {
    constraint.kind().is_numbered().then_some(constraint.value())
}

/// The character of a mark on `cells`. `>` and `<` turn, so as to read from the first cell.
pub fn letter(letter: u8, cells: &[Cell]) -> char {
    const TURNS: [char; 4] = ['>', '∨', '<', '∧'];
    let (Some(start), [from, to]) = (TURNS.iter().position(|&turn| turn == letter.into()), cells)
    else {
        return letter.into();
    };
    TURNS[(start + usize::from(from.row != to.row) + 2 * usize::from(to < from)) % 4]
}

/// The step, right and down, with which a clue outside the grid looks in.
pub fn heading(clue: &Constraint<'_>) -> (i8, i8) {
    let step = |from: u8, to: u8| to.cmp(&from) as i8;
    let mut cells = clue.cells();
    let ends = cells.next().zip(cells.next());
    ends.map_or((1, 0), |(a, b)| (step(a.column, b.column), step(a.row, b.row)))
}

fn describe(constraint: &Constraint<'_>) -> String {
    let value = number(constraint).map(|value| format!(" {value}")).unwrap_or_default();
    format!("{}{value}: {}", constraint.kind().label(), names(constraint.cells()))
}

pub fn names(cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

/// The names of `cells`, or of the first few.
pub fn some_names(cells: &[Cell]) -> String {
    let first = names(cells.iter().copied().take(MOST_NAMED));
    match cells.len().saturating_sub(MOST_NAMED) {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// An object with the `clues` and the irregular `regions`, where the puzzle has them.
pub fn json(view: View<'_>) -> Value {
    let clue = |clue: Constraint<'_>| {
        let cells: Vec<_> = clue.cells().map(json_cell).collect();
        let mut json = json!({ "kind": clue.kind().label(), "cells": cells });
        if let Some(value) = number(&clue) {
            json["value"] = value.into();
        }
        json
    };
    let mut json = json!({});
    let is_placed = |clue: &Constraint<'_>| {
        !clue.is_absence()
            && (clue.kind().style() != Style::Hidden
                || clue.kind().placement().is_some()
                || clue.kind().is_numbered())
    };
    let clues: Vec<_> = view.constraints().filter(is_placed).map(clue).collect();
    if !clues.is_empty() {
        json["clues"] = clues.into();
    }
    if let Some(map) =
        view.regions().filter(|_| !matches!(view.rules().regions(), Regions::Boxes(_)))
    {
        json["regions"] = json_grid(view.size(), |cell| map[view.size().index(cell)] + 1);
    }
    json
}

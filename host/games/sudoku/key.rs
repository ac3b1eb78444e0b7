//! The constraints of a puzzle in words and in JSON, for what a picture cannot say.

use gridlet_core::Cell;
use gridlet_core::sudoku::{Constraint, Kind, Regions, Style, View};
use serde_json::{Value, json};

use super::puzzle::json_cell;
use crate::games::json_grid;

/// More unseen constraints of one label than this are a rule of the whole grid, not worth listing.
const MOST_LISTED: usize = 12;

/// The constraints that share a label and a style, which a player takes for one kind.
pub struct Family<'a> {
    pub kind: Kind<'a>,
    pub members: Vec<Constraint<'a>>,
}

/// The families of a puzzle, in the order in which they first appear.
pub fn families(view: View<'_>) -> Vec<Family<'_>> {
    let mut families: Vec<Family<'_>> = Vec::new();
    for constraint in view.constraints().filter(|constraint| !constraint.is_absence()) {
        let kind = constraint.kind();
        let is_alike =
            |other: Kind<'_>| other.label() == kind.label() && other.style() == kind.style();
        match families.iter_mut().find(|family| is_alike(family.kind)) {
            Some(family) => family.members.push(constraint),
            None => families.push(Family { kind, members: vec![constraint] }),
        }
    }
    families
}

impl Family<'_> {
    fn is_everywhere(&self) -> bool {
        self.kind.style() == Style::Hidden && self.members.len() > MOST_LISTED
    }

    /// Its lines in the key to a picture: the label, or else each member that is not drawn.
    pub fn key(&self) -> Vec<String> {
        if self.kind.style() == Style::Hidden && !self.is_everywhere() {
            return self.members.iter().map(describe).collect();
        }
        let all_given = self.kind.placement().is_some_and(|placement| placement.is_all_given);
        vec![format!("{}{}", self.kind.label(), if all_given { ", all given" } else { "" })]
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
pub fn number(constraint: &Constraint<'_>) -> Option<i32> {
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

fn describe(constraint: &Constraint<'_>) -> String {
    let value = number(constraint).map(|value| format!(" {value}")).unwrap_or_default();
    format!("{}{value}: {}", constraint.kind().label(), names(constraint.cells()))
}

pub fn names(cells: impl Iterator<Item = Cell>) -> String {
    cells.map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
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

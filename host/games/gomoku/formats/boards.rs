//! Makes the boards of one file, from what it says and what the user has chosen.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;

use anyhow::{Error, Result, anyhow, ensure};
use gridlet_core::gomoku::{Point, Rules};
use gridlet_core::{Game, Player, Size};

use super::rules;
use crate::games::Adapter;
use crate::games::gomoku::puzzle::GomokuPuzzle;
use crate::games::gomoku::variant::GomokuVariant;
use crate::games::gomoku::{COLORS, Position, color, position};
use crate::input::{Input, Notes, excerpt};
use crate::options::Options;

pub struct Boards<'a> {
    variant: &'a GomokuVariant,
    /// The size that the script or the user has chosen.
    pub chosen: Option<Size>,
    pub to_move: Option<Player>,
    /// Whether `O` is black, if the user has said.
    is_swapped: Option<bool>,
    /// The rules last compiled, since a batch mostly keeps to one size.
    compiled: RefCell<Option<Rules<'static>>>,
    file: String,
    notes: Notes,
    noted: RefCell<BTreeSet<String>>,
}

impl<'a> Boards<'a> {
    pub fn new(variant: &'a GomokuVariant, options: &Options, input: &Input) -> Result<Self> {
        Ok(Self {
            variant,
            chosen: variant.chosen_size(options)?,
            to_move: options.choice("to-move", &COLORS)?,
            is_swapped: options.choice("black", &[("x", false), ("o", true)])?,
            compiled: RefCell::default(),
            file: input.name().to_owned(),
            notes: input.notes.clone(),
            noted: RefCell::default(),
        })
    }

    /// Tells the user of something at `line`, unless an earlier game of the file had the same.
    pub fn note(&self, line: usize, note: impl Into<String>) {
        let note = note.into();
        if self.noted.borrow_mut().insert(note.clone()) {
            self.notes.add(format!("{}:{line}: {note}", self.file));
        }
    }

    pub fn error(&self, line: usize, cause: impl Display) -> Error {
        anyhow!("{}:{line}: {cause:#}", self.file)
    }

    pub fn has_gravity(&self) -> Result<bool> {
        Ok(self.rules(self.usual_size())?.has_gravity())
    }

    /// The size of a board for which the file gives none.
    pub fn usual_size(&self) -> Size {
        self.chosen.unwrap_or(self.variant.size())
    }

    /// The variant's rules.
    pub fn rules(&self, size: Size) -> Result<Rules<'static>> {
        let wanted = self.chosen.unwrap_or(size);
        ensure!(wanted == size, "the board is {size}, but this game is played on {wanted}");
        let known = self.compiled.borrow().filter(|rules| rules.size() == size);
        let rules = known.map_or_else(|| self.variant.rules(size), Ok)?;
        Ok(*self.compiled.borrow_mut().insert(rules))
    }

    /// The rules for a record that may name its own at some line. They hold unless the user has
    /// asked for a variant.
    pub fn rules_named(&self, size: Size, named: Option<(usize, &str)>) -> Result<Rules<'static>> {
        let Some((line, name)) = named else { return self.rules(size) };
        let (asked, shown) = (self.rules(size), excerpt(name));
        let has_swap2 = asked.as_ref().is_ok_and(Rules::has_swap2);
        match rules::parse(name, size, has_swap2)? {
            Some(own) if asked.as_ref().ok() == Some(&own) => {}
            Some(own)
                if self.variant.steps.is_empty() && self.chosen.is_none_or(|it| it == size) =>
            {
                self.note(line, format!("read under the file's own rules, `{shown}`"));
                return Ok(own);
            }
            Some(_) => self.note(line, format!("the variant replaces the file's rules, `{shown}`")),
            None => self.note(line, format!("the rules `{shown}` are unknown, and were left out")),
        }
        asked
    }

    pub fn start(&self, start: Position) -> GomokuPuzzle {
        GomokuPuzzle::new(start, self.variant.size.is_some())
    }

    pub fn empty(&self, size: Size, named: Option<(usize, &str)>) -> Result<GomokuPuzzle> {
        Ok(self.start(position(self.rules_named(size, named)?, [], None)?))
    }

    /// The position of a grid at `line`, whose file may have said who is `to_move`.
    pub fn grid(
        &self,
        rules: Rules<'static>,
        points: impl Iterator<Item = Point>,
        to_move: Option<Player>,
        line: usize,
    ) -> Result<GomokuPuzzle> {
        let recolor = |point: Point| match (point.player(), self.is_swapped) {
            (Some(player), Some(true)) => player.opponent().into(),
            _ => point,
        };
        let to_move = self.to_move.or(to_move);
        let start = position(rules, rules.size().cells().zip(points.map(recolor)), to_move)?;
        let (view, side) = (start.view(), color(start.view().to_move()));
        let is_doubtful = to_move.is_none() && !view.follows_from_turns();
        if is_doubtful
            && view.count(Point::White) > view.count(Point::Black)
            && self.is_swapped.is_none()
        {
            let doubt = format!("O has more stones, but X is read as black, with {side} to move");
            self.note(line, doubt + "; `--black o` or `--to-move COLOR` says otherwise");
        } else if is_doubtful && !view.status().is_over() {
            let doubt = format!("the stones do not say whose turn it is, so {side} moves");
            self.note(line, doubt + "; `--to-move COLOR` names the side");
        }
        Ok(self.start(start))
    }
}

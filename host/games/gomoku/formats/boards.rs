//! Makes the boards of one file, from what it says and what the user has chosen.

use std::cell::RefCell;
use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use gridlet_core::gomoku::{Point, Rules};
use gridlet_core::{Cell, Game, Player, Size};

use super::rules;
use crate::games::Adapter;
use crate::games::gomoku::puzzle::GomokuPuzzle;
use crate::games::gomoku::variant::GomokuVariant;
use crate::games::gomoku::{COLORS, color, position};
use crate::input::{Input, Notes, excerpt};
use crate::options::Options;

pub struct Boards<'a> {
    variant: &'a GomokuVariant,
    /// The size that the script or the user has chosen.
    pub chosen: Option<Size>,
    to_move: Option<Player>,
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
        let (asked, shown) = (self.rules(size)?, excerpt(name));
        match rules::parse(name, size, asked.has_swap2())? {
            Some(own) if own == asked => {}
            Some(own) if self.variant.is_plain() => {
                self.note(line, format!("read under the file's own rules, `{shown}`"));
                return Ok(own);
            }
            Some(_) => self.note(line, format!("the variant replaces the file's rules, `{shown}`")),
            None => self.note(line, format!("the rules `{shown}` are unknown, and were left out")),
        }
        Ok(asked)
    }

    pub fn start(
        &self,
        rules: Rules<'static>,
        points: Vec<(Cell, Point)>,
        to_move: Option<Player>,
    ) -> Result<GomokuPuzzle> {
        Ok(GomokuPuzzle::new(position(rules, points, to_move)?, self.variant.size.is_some()))
    }

    pub fn empty(&self, size: Size, named: Option<(usize, &str)>) -> Result<GomokuPuzzle> {
        self.start(self.rules_named(size, named)?, Vec::new(), None)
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
        let (points, to_move) =
            (rules.size().cells().zip(points.map(recolor)), self.to_move.or(to_move));
        let record = self.start(rules, points.collect(), to_move)?;
        let view = record.end.view();
        let count = |stone| view.points().iter().filter(|&&point| point == stone).count();
        if to_move.is_some() || view.follows_from_turns() {
            return Ok(record);
        }
        let side = color(view.to_move());
        if count(Point::White) > count(Point::Black) && self.is_swapped.is_none() {
            let note = format!(
                "O has more stones, but X is read as black, with {side} to move; \
                 `--black o` or `--to-move COLOR` says otherwise"
            );
            self.note(line, note);
        } else if !record.is_over() {
            let note = format!(
                "the stones do not say whose turn it is, so {side} moves; `--to-move COLOR` names the side"
            );
            self.note(line, note);
        }
        Ok(record)
    }
}

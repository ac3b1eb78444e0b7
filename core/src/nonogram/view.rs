//! What a player sees.

use super::game::Mark;
use super::solve::Layout;
use super::{Clues, Line, Rules};
use crate::{Cell, Size};

/// The clues and the marks of a game, without its picture.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) clues: Clues<'a>,
    pub(super) marks: &'a [Mark],
    pub(super) rules: Rules<'a>,
}

impl<'a> View<'a> {
    /// The rules in force.
    pub const fn rules(&self) -> Rules<'a> {
        self.rules
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.clues.size
    }

    /// The clues and the givens.
    pub const fn clues(&self) -> Clues<'a> {
        self.clues
    }

    /// The mark or the given in `cell`: a colour, 0 for a cross, or none.
    pub fn at(&self, cell: Cell) -> Option<u8> {
        let size = self.size();
        // The view of a puzzle has no marks.
        let mark = || size.contains(cell).then(|| self.marks.get(size.index(cell)))??.get();
        self.clues.given(cell).or_else(mark)
    }

    pub(super) const fn layout(&self) -> Layout {
        Layout::new(self.clues.size, self.clues.colors)
    }

    /// Whether the filled cells of `line` are just what its clue asks for.
    pub fn is_met(&self, line: Line) -> bool {
        self.clues.is_met(line, self.rules.gap(), &|cell| self.at(cell).unwrap_or(0))
    }
}

//! What a puzzle tells the player, and how it is stored.

use super::line::stretches;
use super::{Line, Run};
use crate::slices::Slice;
use crate::{Cell, Size};

/// A cell's share of a puzzle.
///
/// The runs of a clue never cover more cells than their line has, so a clue is kept along its
/// line, one symbol for each cell of each run. A symbol is a tag, under the colour less one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot {
    pub row_symbol: u8,
    pub column_symbol: u8,
    /// The cell's colour in the picture, over a bit that says whether it is given.
    pub answer: u8,
}

pub(super) mod tag {
    pub const BITS: u32 = 2;
    pub const MASK: u8 = 3;
    pub const END: u8 = 0;
    pub const START: u8 = 1;
    pub const MORE: u8 = 2;
    pub const HIDDEN: u8 = 3;
}

impl Slot {
    pub const EMPTY: Self = Self { row_symbol: 0, column_symbol: 0, answer: 0 };

    pub const fn color(self) -> u8 {
        self.answer >> 1
    }

    pub const fn is_given(self) -> bool {
        self.answer & 1 != 0
    }

    pub const fn set_answer(&mut self, color: u8, given: bool) {
        self.answer = color << 1 | given as u8;
    }

    pub const fn symbol(&mut self, line: Line) -> &mut u8 {
        match line {
            Line::Row(_) => &mut self.row_symbol,
            Line::Column(_) => &mut self.column_symbol,
        }
    }
}

/// The clues and givens of a [`Puzzle`](super::Puzzle) of any capacity, without its picture.
#[derive(Clone, Copy)]
pub struct Clues<'a> {
    pub(super) size: Size,
    pub(super) colors: u8,
    pub(super) slots: &'a [Slot],
}

impl<'a> Clues<'a> {
    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The highest colour that a cell may have: 1 in black and white.
    pub const fn colors(&self) -> u8 {
        self.colors
    }

    /// The clue of `line`.
    pub fn runs(&self, line: Line) -> impl Iterator<Item = Run> + Clone + use<'a> {
        // No board has a position 255, so every clue ends there at the latest.
        let (clues, mut position) = (*self, 0);
        let symbol = move |position| *clues.slot(line.cell(position)).symbol(line);
        core::iter::from_fn(move || {
            let (first, start) = (symbol(position), position);
            if first & tag::MASK == tag::END {
                return None;
            }
            position += 1;
            while symbol(position) & tag::MASK == tag::MORE {
                position += 1;
            }
            let length = if first & tag::MASK == tag::HIDDEN { 0 } else { position - start };
            Some(Run::new(length, (first >> tag::BITS) + 1))
        })
    }

    /// The colour of `cell` (0 for blank), if the puzzle gives it away.
    pub fn given(&self, cell: Cell) -> Option<u8> {
        let slot = self.slot(cell);
        slot.is_given().then_some(slot.color())
    }

    pub(super) fn slot(&self, cell: Cell) -> Slot {
        if self.size.contains(cell) { self.slots.at(self.size.index(cell)) } else { Slot::EMPTY }
    }

    /// Whether the cells of `line`, as `color_at` gives them, are just what its clue asks for.
    pub(super) fn is_met(&self, line: Line, gap: u8, color_at: &dyn Fn(Cell) -> u8) -> bool {
        let mut runs = self.runs(line);
        let mut found = stretches(line.length(self.size), |at| color_at(line.cell(at)));
        found.all(|stretch| {
            let matches = |run: Run| {
                run.color() == stretch.color && run.length().is_none_or(|n| n == stretch.length)
            };
            runs.next().is_some_and(matches) && stretch.gap.is_none_or(|blanks| blanks >= gap)
        }) && runs.next().is_none()
    }
}

//! One nonogram: clues, givens and, where it is known, the picture.

use core::fmt;

use super::clues::{Slot, tag};
use super::line::stretches;
use super::{Clues, Line, MAX_COLORS, Rules, Run, View};
use crate::slices::Slice;
use crate::{Cell, Size};

/// A nonogram of up to `CELLS` cells, in three bytes a cell, that suits its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle<'a, const CELLS: usize> {
    pub(super) rules: Rules<'a>,
    pub(super) size: Size,
    pub(super) colors: u8,
    pub(super) has_picture: bool,
    pub(super) slots: [Slot; CELLS],
}

impl<'a, const CELLS: usize> Puzzle<'a, CELLS> {
    /// A single blank cell.
    #[inline(always)]
    pub(super) const fn blank(rules: Rules<'a>) -> Self {
        const { assert!(CELLS > 0, "a puzzle needs room for a cell") };
        let size = Size::of::<1, 1>();
        Self { rules, size, colors: 1, has_picture: true, slots: [Slot::EMPTY; CELLS] }
    }

    /// The puzzle in which each line has the runs that `clue` gives for it.
    ///
    /// # Errors
    ///
    /// If the board is too large or not of the size that `rules` fix, a colour is out of range, a
    /// clue is longer than its line, or the rows and the columns fill different numbers of cells.
    pub fn from_clues<I>(
        rules: Rules<'a>,
        size: Size,
        mut clue: impl FnMut(Line) -> I,
    ) -> Result<Self, PuzzleError>
    where
        I: IntoIterator<Item = Run>,
    {
        let mut puzzle = Self::blank(rules);
        puzzle.clear(size)?;
        puzzle.has_picture = false;
        for line in Line::all(size) {
            let (mut span, mut position) = (Span::default(), 0);
            for run in clue(line) {
                puzzle.admit_color(run.color(), 1)?;
                position = puzzle.write_run(line, position, run);
                span = span.with(run, rules.gap());
            }
            span.check(line, size)?;
        }
        check_totals(puzzle.clues())?;
        puzzle.check().map(|()| puzzle)
    }

    /// The puzzle of a picture, whose colours `color_at` gives: 0 for blank, and from 1 for ink.
    /// Other pictures may fit the same clues; a [`Solver`](super::Solver) tells.
    ///
    /// # Errors
    ///
    /// If the board is too large or not of the size that `rules` fix, a colour is out of range, or
    /// the picture breaks the least gap.
    pub fn from_picture(
        rules: Rules<'a>,
        size: Size,
        color_at: impl Fn(Cell) -> u8,
    ) -> Result<Self, PuzzleError> {
        let mut puzzle = Self::blank(rules);
        puzzle.clear(size)?;
        for cell in size.cells() {
            let color = color_at(cell);
            puzzle.admit_color(color, 0)?;
            puzzle.set_answer(cell, color, false);
        }
        puzzle.hide_lengths(0);
        puzzle.check().map(|()| puzzle)
    }

    /// Gives away that `cell` has `color`, or is blank if that is 0.
    ///
    /// # Errors
    ///
    /// If the cell is off the board, no clue has that colour, or the picture has another there.
    pub fn give(&mut self, cell: Cell, color: u8) -> Result<(), PuzzleError> {
        let differs = self.answer(cell).is_some_and(|answer| answer != color);
        if !self.size.contains(cell) || color > self.colors || differs {
            return Err(PuzzleError::Given(cell));
        }
        self.set_answer(cell, color, true);
        Ok(())
    }

    /// Records the solution, against which a game with points or lives judges marks.
    ///
    /// # Errors
    ///
    /// If it breaks a clue or a given.
    pub fn set_picture(&mut self, color_at: impl Fn(Cell) -> u8) -> Result<(), PuzzleError> {
        self.check_picture(&color_at)?;
        let differs = |&cell: &Cell| self.clues().given(cell).is_some_and(|c| c != color_at(cell));
        if let Some(cell) = self.size.cells().find(differs) {
            return Err(PuzzleError::Given(cell));
        }
        for cell in self.size.cells() {
            self.set_answer(cell, color_at(cell), self.clues().given(cell).is_some());
        }
        self.has_picture = true;
        Ok(())
    }

    /// Writes the clues afresh from the picture, if there is one, with the lengths hidden that
    /// the rules hide. Where they hide only a share, `seed` picks it.
    pub fn hide_lengths(&mut self, seed: u32) {
        if self.has_picture {
            Line::all(self.size).for_each(|line| self.describe(line, seed));
        }
    }

    /// The rules that it is played under.
    pub const fn rules(&self) -> Rules<'a> {
        self.rules
    }

    /// The board before any mark.
    pub const fn view(&self) -> View<'_> {
        View { rules: self.rules, clues: self.clues(), marks: &[] }
    }

    /// What the player is told.
    pub const fn clues(&self) -> Clues<'_> {
        Clues { size: self.size, colors: self.colors, slots: &self.slots }
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The colour of `cell` in the picture, if the puzzle has one.
    pub fn answer(&self, cell: Cell) -> Option<u8> {
        (self.has_picture && self.size.contains(cell)).then(|| self.color_at(cell))
    }

    /// Checks the size, and that the least gap leaves room for the clues and the picture.
    pub(super) fn check(&self) -> Result<(), PuzzleError> {
        let rules = self.rules;
        if let Some(wanted) = rules.size().filter(|&wanted| wanted != self.size) {
            return Err(PuzzleError::Size { wanted, found: self.size });
        }
        for line in Line::all(self.size) {
            let add = |span: Span, run| span.with(run, rules.gap());
            self.clues().runs(line).fold(Span::default(), add).check(line, self.size)?;
        }
        if self.has_picture {
            self.check_picture(&|cell| self.color_at(cell))?;
        }
        Ok(())
    }

    fn check_picture(&self, color_at: &dyn Fn(Cell) -> u8) -> Result<(), PuzzleError> {
        let is_broken = |&line: &Line| !self.clues().is_met(line, self.rules.gap(), color_at);
        Line::all(self.size).find(is_broken).map(PuzzleError::Picture).map_or(Ok(()), Err)
    }

    pub(super) fn color_at(&self, cell: Cell) -> u8 {
        self.clues().slot(cell).color()
    }

    pub(super) fn set_answer(&mut self, cell: Cell, color: u8, given: bool) {
        self.slots.update(self.size.index(cell), |slot| slot.set_answer(color, given));
    }

    /// Becomes a blank picture of `size`.
    pub(super) fn clear(&mut self, size: Size) -> Result<(), PuzzleError> {
        if size.area() > CELLS {
            return Err(PuzzleError::TooLarge { size, capacity: CELLS });
        }
        self.slots.span_mut(0..self.size.area()).fill(Slot::EMPTY);
        (self.size, self.colors, self.has_picture) = (size, 1, true);
        Ok(())
    }

    /// Writes the clue of `line` from the picture.
    pub(super) fn describe(&mut self, line: Line, seed: u32) {
        let length = line.length(self.size);
        let after = |puzzle: &Self, end: u8| {
            stretches(length - end, |at| puzzle.color_at(line.cell(end + at))).next()
        };
        let (mut end, mut position) = (0, 0);
        let mut next = after(self, end);
        while let Some(stretch) = next {
            let start = end + stretch.start;
            end = start + stretch.length;
            next = after(self, end);
            let place = super::RunPlace {
                length: stretch.length,
                is_in_row: matches!(line, Line::Row(_)),
                is_first: position == 0,
                is_last: next.is_none(),
            };
            let hidden = self.rules.hides(place, line.cell(start), seed);
            let run = Run::new(if hidden { 0 } else { stretch.length }, stretch.color);
            position = self.write_run(line, position, run);
        }
        (position..length).for_each(|position| self.write_symbol(line, position, tag::END));
    }

    /// Returns the position after the run.
    fn write_run(&mut self, line: Line, start: u8, run: Run) -> u8 {
        let end = start.saturating_add(run.least() as u8);
        let mut kind = if run.length().is_some() { tag::START } else { tag::HIDDEN };
        for position in start..end.min(line.length(self.size)) {
            self.write_symbol(line, position, (run.color() - 1) << tag::BITS | kind);
            kind = tag::MORE;
        }
        end
    }

    fn write_symbol(&mut self, line: Line, position: u8, symbol: u8) {
        self.slots.update(self.size.index(line.cell(position)), |slot| *slot.symbol(line) = symbol);
    }

    fn admit_color(&mut self, color: u8, least: u8) -> Result<(), PuzzleError> {
        if !(least..=MAX_COLORS).contains(&color) {
            return Err(PuzzleError::Color(color));
        }
        self.colors = self.colors.max(color);
        Ok(())
    }
}

/// The fewest cells that hold some runs, and the colour of the last.
#[derive(Clone, Copy, Default)]
struct Span(usize, u8);

impl Span {
    fn with(self, run: Run, gap: u8) -> Self {
        let gap = if run.color() == self.1 { gap } else { 0 };
        Self(self.0.saturating_add(run.least() + usize::from(gap)), run.color())
    }

    fn check(self, line: Line, size: Size) -> Result<(), PuzzleError> {
        let (needed, length) = (self.0, line.length(size));
        let too_long = PuzzleError::ClueTooLong { line, needed, length };
        if needed > length.into() { Err(too_long) } else { Ok(()) }
    }
}

/// A hidden length makes a total a lower bound, which only an exact total below it contradicts.
fn check_totals(clues: Clues<'_>) -> Result<(), PuzzleError> {
    for color in 1..=clues.colors {
        let total = |lines: u8, line: fn(u8) -> Line| {
            let runs = (0..lines).flat_map(|index| clues.runs(line(index)));
            runs.filter(|run| run.color() == color).fold((0, true), |(sum, exact), run| {
                (sum + run.least(), exact && run.length().is_some())
            })
        };
        let (rows, rows_exact) = total(clues.size.height(), Line::Row);
        let (columns, columns_exact) = total(clues.size.width(), Line::Column);
        if (rows_exact && rows < columns) || (columns_exact && columns < rows) {
            let color = (clues.colors > 1).then_some(color);
            return Err(PuzzleError::Totals { color, rows, columns });
        }
    }
    Ok(())
}

/// Why a puzzle was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has more cells than the type holds.
    TooLarge {
        /// The board.
        size: Size,
        /// The cells that the type holds.
        capacity: usize,
    },
    /// The rules fix another size.
    Size {
        /// The size of the rules.
        wanted: Size,
        /// The size of the puzzle.
        found: Size,
    },
    /// A run has colour 0, or something has a colour above [`MAX_COLORS`].
    Color(u8),
    /// The runs of a clue and the gaps between them do not fit in their line.
    ClueTooLong {
        /// The line.
        line: Line,
        /// The cells that the clue needs.
        needed: usize,
        /// The cells that the line has.
        length: u8,
    },
    /// The rows and the columns fill different numbers of cells.
    Totals {
        /// The colour of those cells, in a colour puzzle.
        color: Option<u8>,
        /// The total of the rows.
        rows: usize,
        /// The total of the columns.
        columns: usize,
    },
    /// A given is off the board, or has a colour that the cell cannot have.
    Given(Cell),
    /// In this line the picture breaks the clue or the least gap.
    Picture(Line),
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooLarge { size, capacity } => {
                write!(f, "a {size} board has more than the {capacity} cells there is room for")
            }
            Self::Size { wanted, found } => {
                write!(f, "the puzzle is {found}, but these rules are for {wanted}")
            }
            Self::Color(color) => write!(f, "colours go from 1 to {MAX_COLORS}, not {color}"),
            Self::ClueTooLong { line, needed, length } => {
                write!(f, "the clue of {line} needs {needed} cells, but the line has {length}")
            }
            Self::Totals { color, rows, columns } => {
                write!(f, "the rows fill {rows} cells")?;
                color.map_or(Ok(()), |color| write!(f, " of colour {color}"))?;
                write!(f, ", but the columns fill {columns}")
            }
            Self::Given(cell) => write!(f, "the given at {cell} does not fit the puzzle"),
            Self::Picture(line) => {
                write!(f, "the picture breaks the clue or the least gap of {line}")
            }
        }
    }
}

impl core::error::Error for PuzzleError {}

//! Where the mines lie.

use super::PuzzleError;
use super::board::{BoardRules, Cells};
use super::extension::Extension;
use super::rules::{HIDDEN, Rules};
use crate::slices::Slice;
use crate::{Cell, Size};

/// A mine map of at most `CELLS` cells, with the rules that it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Puzzle<'a, const CELLS: usize> {
    /// Until the first click lays them, only the number of the mines is known.
    pub(super) is_laid: bool,
    pub(super) details: Details,
    pub(super) board: BoardRules<'a>,
    /// Beyond the board they are empty.
    pub(super) spots: [Spot; CELLS],
}

/// What lies under a cover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Spot(pub u8);

impl Spot {
    pub const MINE: u8 = 1;
    /// A safe cell that the first click opens.
    pub const GIVEN: u8 = 2;
    /// A safe cell that shows `?`.
    pub const HIDDEN: u8 = 4;

    #[inline]
    pub const fn is(self, what: u8) -> bool {
        self.0 & what != 0
    }
}

/// What a puzzle holds besides its map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Details {
    /// The safe cell to open first, if the puzzle names one.
    pub start: Option<Cell>,
    /// Opening the start also opens the safe cells within this many rows and columns of it. The
    /// generator grants that only where the rules let no single clue begin a chain of deductions.
    pub head_start: u8,
    /// Where the rules let a count show as several numbers, this picks one for each cell.
    pub salt: u32,
}

impl Details {
    pub(super) const NONE: Self = Self { start: None, head_start: 0, salt: 0 };

    /// Whether the first click opens `cell`, if it is safe.
    pub(super) fn gives(&self, cell: Cell) -> bool {
        let apart =
            |start: Cell| start.row.abs_diff(cell.row).max(start.column.abs_diff(cell.column));
        self.start.is_some_and(|start| apart(start) <= self.head_start)
    }
}

impl<'a, const CELLS: usize> Puzzle<'a, CELLS> {
    /// A board with a mine in each of `mines`.
    ///
    /// # Errors
    ///
    /// If the board has more than `CELLS` cells or no safe one, or the mines break the rules.
    pub fn new(
        rules: Rules<'a>,
        size: Size,
        mines: impl IntoIterator<Item = Cell>,
    ) -> Result<Self, PuzzleError> {
        let mut puzzle = Self::empty(BoardRules::new(rules, size, 0), true);
        if size.area() > CELLS {
            return Err(PuzzleError::TooLarge);
        }
        puzzle.add(mines, Spot::MINE)?;
        puzzle.board.mines = puzzle.spots.iter().filter(|spot| spot.is(Spot::MINE)).count() as u16;
        puzzle.board.validate_for_play(CELLS)?;
        puzzle.validate_map().map(|()| puzzle)
    }

    fn add(&mut self, cells: impl IntoIterator<Item = Cell>, what: u8) -> Result<(), PuzzleError> {
        for cell in cells {
            self.spots.update(self.board.locate(cell)?, |spot| spot.0 |= what);
        }
        Ok(())
    }

    /// The same puzzle, in which the first click also opens `given`, and `hidden` show `?`.
    ///
    /// # Errors
    ///
    /// If one of them is no safe cell.
    pub fn with_cells(mut self, given: &[Cell], hidden: &[Cell]) -> Result<Self, PuzzleError> {
        self.add(given.iter().copied(), Spot::GIVEN)?;
        self.add(hidden.iter().copied(), Spot::HIDDEN)?;
        self.validate_map().map(|()| self)
    }

    pub(super) const fn empty(board: BoardRules<'a>, is_laid: bool) -> Self {
        Self { is_laid, details: Details::NONE, board, spots: [Spot(0); CELLS] }
    }

    /// The same mines with other `details`.
    ///
    /// # Errors
    ///
    /// If the start is no safe cell.
    pub fn with_details(mut self, details: Details) -> Result<Self, PuzzleError> {
        self.details = details;
        self.validate_map().map(|()| self)
    }

    /// What it holds besides its map.
    pub const fn details(&self) -> Details {
        self.details
    }

    /// The rules that it is played by.
    pub const fn rules(&self) -> Rules<'a> {
        self.board.rules
    }

    /// The size of the board.
    pub const fn size(&self) -> Size {
        self.board.size
    }

    /// Whether `cell` holds a mine.
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.size().contains(cell) && self.is_mined(self.board.index(cell))
    }

    /// The cells that the first click opens, however far off they are.
    pub fn given(&self) -> impl Iterator<Item = Cell> {
        self.cells_that_are(Spot::GIVEN)
    }

    /// The cells that show `?` in place of their numbers.
    pub fn hidden(&self) -> impl Iterator<Item = Cell> {
        self.cells_that_are(Spot::HIDDEN)
    }

    fn cells_that_are(&self, what: u8) -> impl Iterator<Item = Cell> {
        let spots = (0..self.board.area()).zip(&self.spots);
        spots.filter(move |(_, spot)| spot.is(what)).map(|(index, _)| self.board.cell(index))
    }

    #[inline]
    pub(super) fn is_mined(&self, index: u16) -> bool {
        self.spots.at(index).is(Spot::MINE)
    }

    /// The number of mines.
    pub const fn mine_count(&self) -> u16 {
        self.board.mines
    }

    /// The safe cell to open first, if the puzzle names one.
    pub const fn start(&self) -> Option<Cell> {
        self.details.start
    }

    /// Whether the first click opens the cell at `index`, if it is safe.
    pub(super) fn gives(&self, index: u16) -> bool {
        self.spots.at(index).is(Spot::GIVEN) || self.details.gives(self.board.cell(index))
    }

    /// The number in the safe cell at `index`.
    pub(super) fn shown(&self, index: u16) -> u8 {
        if self.spots.at(index).is(Spot::HIDDEN) {
            return HIDDEN;
        }
        let count = self.board.count(index, |cell| self.is_mined(cell), &mut Cells::new());
        self.board.rules.shown(count, index, self.details.salt)
    }

    pub(super) fn validate_map(&self) -> Result<(), PuzzleError> {
        let board = &self.board;
        if let Some(start) = self.details.start
            && self.is_mined(board.locate(start)?)
        {
            return Err(PuzzleError::Mined(start));
        }
        for (index, &spot) in (0..board.area()).zip(&self.spots).filter(|(_, spot)| spot.0 != 0) {
            if board.is_hole(index) {
                return Err(PuzzleError::NoSuchCell(board.cell(index)));
            } else if spot.is(Spot::MINE) && spot.0 != Spot::MINE {
                return Err(PuzzleError::Mined(board.cell(index)));
            }
        }
        let check =
            |extension: &Extension| (extension.check_map)(board, &|cell| self.is_mined(cell));
        board.rules.extension.map_or(Ok(()), check)
    }
}

//! Where the mines lie.

use core::fmt;

use super::board::{BoardRules, Cells};
use super::rules::{MAX_SHAPE, Rules};
use super::sets::only;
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
    /// Beyond the board there are none.
    pub(super) mines: [bool; CELLS],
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

/// Why a board or a mine map was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PuzzleError {
    /// The board has more cells than the type holds.
    TooLarge,
    /// The rules fit only this size.
    WrongSize(Size),
    /// The rules limit whole rows or columns, and those are longer than [`MAX_SHAPE`].
    LineTooLong,
    /// The rules share the mines evenly, and they do not divide.
    Uneven {
        /// The number of rows or columns that share them.
        lines: u8,
    },
    /// There is no room for so many mines.
    TooManyMines {
        /// The most that fit.
        most: u16,
    },
    /// This cell is off the board or a hole.
    NoSuchCell(Cell),
    /// The cell to start from is a mine.
    MinedStart(Cell),
    /// No count shows as the number in this cell.
    BadClue(Cell),
    /// The mine map does not fit what this cell shows.
    Mismatch(Cell),
    /// The mines around this cell break a limit.
    BreaksLimit(Cell),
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
        for cell in mines {
            puzzle.mines.put(puzzle.board.locate(cell)?, true);
        }
        puzzle.board.mines = puzzle.mines.iter().filter(|&&mine| mine).count() as u16;
        puzzle.board.validate_for_play(CELLS)?;
        puzzle.validate_map().map(|()| puzzle)
    }

    pub(super) const fn empty(board: BoardRules<'a>, is_laid: bool) -> Self {
        Self { is_laid, details: Details::NONE, board, mines: [false; CELLS] }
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
        self.size().contains(cell) && self.mines.at(self.size().index(cell))
    }

    /// The number of mines.
    pub const fn mine_count(&self) -> u16 {
        self.board.mines
    }

    /// The safe cell to open first, if the puzzle names one.
    pub const fn start(&self) -> Option<Cell> {
        self.details.start
    }

    /// The number in the safe cell at `index`.
    pub(super) fn shown(&self, index: u16) -> u8 {
        self.board.rules.shown(self.board.count(&self.mines, index), index, self.details.salt)
    }

    pub(super) fn map(&self) -> &[bool] {
        self.mines.span(0..self.size().area())
    }

    pub(super) fn validate_map(&self) -> Result<(), PuzzleError> {
        let (board, map) = (&self.board, self.map());
        if let Some(start) = self.details.start
            && map.at(board.locate(start)?)
        {
            return Err(PuzzleError::MinedStart(start));
        }
        for (index, &mine) in (0..board.area()).zip(map) {
            if mine && board.is_hole(index) {
                return Err(PuzzleError::NoSuchCell(board.cell(index)));
            }
            for area in board.areas_through(index) {
                let mut cells = Cells::new();
                let allowed = board.members(area, &mut cells);
                if allowed & only(cells.iter().filter(|&&cell| map.at(cell)).count() as i32) == 0 {
                    return Err(PuzzleError::BreaksLimit(board.cell(index)));
                }
            }
        }
        Ok(())
    }
}

impl BoardRules<'_> {
    /// Checks the board, and that its mines leave a cell to open.
    pub(super) fn validate_for_play(&self, capacity: usize) -> Result<(), PuzzleError> {
        self.validate(capacity)?;
        match self.playable() {
            cells if cells > self.mines => Ok(()),
            cells => Err(PuzzleError::TooManyMines { most: cells.saturating_sub(1) }),
        }
    }

    /// The weight of the mines of `map` that the clue at `index` counts.
    pub(super) fn count(&self, map: &[bool], index: u16) -> i32 {
        let mut neighbors = Cells::new();
        self.neighbors(index, &mut neighbors);
        neighbors.iter().filter(|&&other| map.at(other)).map(|&mine| self.weight(mine)).sum()
    }

    /// Bounds on the count at `index`, where `is_mine` says what it knows of a cell.
    pub(super) fn count_bounds(
        &self,
        index: u16,
        is_mine: impl Fn(u16) -> Option<bool>,
    ) -> [i32; 2] {
        self.neighbors(index, &mut Cells::new()).iter().fold([0, 0], |[low, high], &other| {
            let weight = self.weight(other);
            let [one, another] =
                [false, true].map(|guess| weight * i32::from(is_mine(other).unwrap_or(guess)));
            [low + one.min(another), high + one.max(another)]
        })
    }

    /// The index of `cell`, if it is on the board and no hole.
    pub(super) fn locate(&self, cell: Cell) -> Result<u16, PuzzleError> {
        let index = self.index(cell);
        let present = self.size.contains(cell) && !self.is_hole(index);
        if present { Ok(index) } else { Err(PuzzleError::NoSuchCell(cell)) }
    }
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => f.write_str("the board is too large"),
            Self::WrongSize(size) => write!(f, "these rules fit only a {size} board"),
            Self::LineTooLong => {
                write!(f, "a row or column with a limit has at most {MAX_SHAPE} cells")
            }
            Self::Uneven { lines } => {
                write!(f, "these rules share the mines evenly, so they need a multiple of {lines}")
            }
            Self::TooManyMines { most } => write!(f, "the board has room for {most} mines at most"),
            Self::NoSuchCell(cell) => write!(f, "{cell} is not on the board"),
            Self::MinedStart(cell) => write!(f, "the start, {cell}, is a mine"),
            Self::BadClue(cell) => write!(f, "these rules never show the number in {cell}"),
            Self::Mismatch(cell) => write!(f, "the mines do not fit what {cell} shows"),
            Self::BreaksLimit(cell) => write!(f, "the mines around {cell} break a limit"),
        }
    }
}

impl core::error::Error for PuzzleError {}

//! What can be wrong with a board.

use core::fmt;

use super::{MAX_CONNECTED, MAX_SHAPE};
use crate::{Cell, Size};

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
    /// A cell would see more than [`MAX_SHAPE`] others.
    SeesTooFar,
    /// The rules connect cells, and there are more than [`MAX_CONNECTED`].
    TooLargeToConnect,
    /// The rules connect hexagons or triangles across joined edges that do not fit each other.
    OddSeam,
    /// The rules share the mines evenly, and they do not divide.
    Uneven {
        /// What they must be a multiple of.
        parts: u8,
    },
    /// There is no room for so many mines.
    TooManyMines {
        /// The most that fit.
        most: u16,
    },
    /// This cell is off the board or a hole.
    NoSuchCell(Cell),
    /// This cell is to be opened, or to hide its number, but is a mine.
    Mined(Cell),
    /// No count shows as the number in this cell.
    BadClue(Cell),
    /// The mine map does not fit what this cell shows.
    Mismatch(Cell),
    /// The mines around this cell break a limit.
    BreaksLimit(Cell),
    /// Cells that must be connected are not.
    Disconnected {
        /// Whether they are the mines, or else the safe cells.
        mines: bool,
    },
}

impl fmt::Display for PuzzleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => f.write_str("the board is too large"),
            Self::WrongSize(size) => write!(f, "these rules fit only a {size} board"),
            Self::LineTooLong => {
                write!(f, "a row or column with a limit has at most {MAX_SHAPE} cells")
            }
            Self::SeesTooFar => {
                write!(f, "a cell may see {MAX_SHAPE} others at most, so the board must be smaller")
            }
            Self::TooLargeToConnect => {
                write!(f, "a board with `connected` has {MAX_CONNECTED} cells at most")
            }
            Self::OddSeam => f.write_str("joined edges of hexagons or triangles need an even side"),
            Self::Uneven { parts } => {
                write!(f, "under these rules, the mines are a multiple of {parts}")
            }
            Self::TooManyMines { most } => write!(f, "the board has room for {most} mines at most"),
            Self::NoSuchCell(cell) => write!(f, "{cell} is not on the board"),
            Self::Mined(cell) => write!(f, "{cell} is a mine, so it cannot be opened"),
            Self::BadClue(cell) => write!(f, "these rules never show the number in {cell}"),
            Self::Mismatch(cell) => write!(f, "the mines do not fit what {cell} shows"),
            Self::BreaksLimit(cell) => write!(f, "the mines around {cell} break a limit"),
            Self::Disconnected { mines: true } => f.write_str("the mines are not connected"),
            Self::Disconnected { .. } => f.write_str("the safe cells are not connected"),
        }
    }
}

impl core::error::Error for PuzzleError {}

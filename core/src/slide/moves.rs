//! Moves, and why they are refused.

use core::fmt;

use super::Direction;
use crate::Cell;

/// One step of the tile on a cell, with the rest of its block or line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// Where the tile is before the move.
    pub cell: Cell,
    /// The way that it goes.
    pub direction: Direction,
}

impl Move {
    /// The move of the tile on `cell` in `direction`.
    pub const fn new(cell: Cell, direction: Direction) -> Self {
        Self { cell, direction }
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum MoveError {
    /// The puzzle is solved.
    GameOver,
    /// The cell is not on the board.
    OffBoard(Cell),
    /// The cell is a blank or a wall.
    NoTile(Cell),
    /// An edge, a wall, a fence, a gate or another tile is in the way.
    Blocked(Move),
    /// The line does not turn, or the block moves only along its length.
    Fixed(Move),
    /// No tile can go this way.
    NothingGoes(Direction),
    /// More than one move fits the request.
    Ambiguous,
    /// No blank is in line with the cell.
    NotInLine(Cell),
    /// No blank is a neighbour of the cell, under rules with leaps.
    OutOfReach(Cell),
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::GameOver => f.write_str("the puzzle is already solved"),
            Self::OffBoard(cell) => write!(f, "{cell} is off the board"),
            Self::NoTile(cell) => write!(f, "there is no tile on {cell}"),
            Self::Blocked(Move { cell, direction }) => {
                write!(f, "the tile on {cell} has no room to move {direction}")
            }
            Self::Fixed(Move { cell, direction }) => {
                write!(f, "the rules do not let the tile on {cell} move {direction}")
            }
            Self::NothingGoes(direction) => {
                write!(f, "no tile can move {direction}: an edge, a wall or a fence is in the way")
            }
            Self::Ambiguous => f.write_str("more than one move fits; name the tile and its way"),
            Self::OutOfReach(cell) => write!(f, "the tile on {cell} can reach no blank"),
            Self::NotInLine(cell) => write!(f, "the tile on {cell} is not in line with a blank"),
        }
    }
}

impl core::error::Error for MoveError {}

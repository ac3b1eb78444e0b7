//! Moves, and what they do to a board.

use core::fmt;

use super::cell_set::CellSet;
use super::{BLANK, Motion, Rules, WALL};
use crate::slices::Slice;
use crate::{Cell, Offset, Verb};

/// The way that a tile goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// Toward the first row.
    #[default]
    Up,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
    /// Toward the last column.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    pub fn reversed(self) -> Self {
        Self::from_bits(self as u8 ^ 1)
    }

    /// Whether it runs along a row.
    pub const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// One step this way.
    pub fn offset(self) -> Offset {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)].at(self as usize);
        Offset::new(down, right)
    }

    /// `up`, `down`, `left` or `right`.
    pub const fn name(self) -> &'static str {
        self.verb().name()
    }

    /// The verb of a move this way.
    pub const fn verb(self) -> Verb {
        match self {
            Self::Up => Verb::Up,
            Self::Down => Verb::Down,
            Self::Left => Verb::Left,
            Self::Right => Verb::Right,
        }
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        b"UDLR".at(self as usize).into()
    }

    pub(super) fn from_bits(bits: u8) -> Self {
        Self::ALL.at(bits % 4)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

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
    /// An edge, a wall or another tile is in the way.
    Blocked(Move),
    /// The line does not turn, or the block moves only along its length.
    Fixed(Move),
    /// No tile can go this way.
    NothingGoes(Direction),
    /// More than one move fits the request.
    Ambiguous,
    /// No blank is in line with the cell.
    NotInLine(Cell),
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
                write!(f, "no tile can move {direction}: an edge or a wall is in the way")
            }
            Self::Ambiguous => f.write_str("more than one move fits; name the tile and its way"),
            Self::NotInLine(cell) => write!(f, "the tile on {cell} is not in line with a blank"),
        }
    }
}

impl core::error::Error for MoveError {}

impl Rules<'_> {
    /// Whether `m` can be made on a board of `labels`, solved or not.
    pub(super) fn check(&self, labels: &[u16], m: Move) -> Result<(), MoveError> {
        let size = self.size();
        if !size.contains(m.cell) {
            return Err(MoveError::OffBoard(m.cell));
        }
        let label_on = |cell| labels.at(size.index(cell));
        let label = label_on(m.cell);
        let is_fed = || self.step(m.cell, m.direction.reversed()).is_some();
        if label == BLANK && !is_fed() && self.has_one_blank() {
            return Err(MoveError::NothingGoes(m.direction));
        }
        if label == BLANK || label == WALL {
            return Err(MoveError::NoTile(m.cell));
        }
        let ahead = |cell| self.step(cell, m.direction).map(label_on);
        let has_room = match self.motion() {
            Motion::Tiles => ahead(m.cell) == Some(BLANK),
            Motion::Lines => return ahead(m.cell).map(drop).ok_or(MoveError::Fixed(m)),
            Motion::Blocks => {
                let (mut has_room, mut is_long, mut is_wide) = (true, false, false);
                for cell in size.cells().filter(|&cell| label_on(cell) == label) {
                    has_room &= ahead(cell).is_some_and(|next| next == BLANK || next == label);
                    is_wide |= cell.column != m.cell.column;
                    is_long |= cell.row != m.cell.row;
                }
                let is_sideways = is_long != is_wide && is_long == m.direction.is_horizontal();
                if self.is_lengthwise() && is_sideways {
                    return Err(MoveError::Fixed(m));
                }
                has_room
            }
        };
        if has_room { Ok(()) } else { Err(MoveError::Blocked(m)) }
    }

    /// Makes a move that has passed [`check`](Self::check).
    pub(super) fn apply(&self, labels: &mut [u16], m: Move) {
        let size = self.size();
        let origin = size.index(m.cell);
        let ahead = |cell| self.step(cell, m.direction).unwrap_or(m.cell);
        match self.motion() {
            Motion::Tiles => labels.exchange(origin, size.index(ahead(m.cell))),
            Motion::Lines => {
                let mut cell = ahead(m.cell);
                while cell != m.cell {
                    labels.exchange(origin, size.index(cell));
                    cell = ahead(cell);
                }
            }
            Motion::Blocks => {
                let label = labels.at(origin);
                let mut covered = CellSet::EMPTY;
                for (cell, held) in size.cells().zip(&mut *labels) {
                    if *held == label {
                        *held = BLANK;
                        covered.insert(size.index(ahead(cell)) as u8);
                    }
                }
                covered.iter().for_each(|cell| labels.put(cell, label));
            }
        }
    }
}

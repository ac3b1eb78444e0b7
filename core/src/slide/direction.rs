//! The ways that a tile can go.

use core::fmt;

use crate::slices::Slice;
use crate::{Offset, Verb};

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
    /// By any other offset, under rules that have [neighbours](super::RulesBuilder::neighbors) of
    /// their own. Make it with [`of`](Self::of).
    Leap(Offset),
}

impl Direction {
    /// The four that cross a side of a cell.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way that goes by `offset`.
    pub const fn of(offset: Offset) -> Self {
        match (offset.down, offset.right) {
            (-1, 0) => Self::Up,
            (1, 0) => Self::Down,
            (0, -1) => Self::Left,
            (0, 1) => Self::Right,
            _ => Self::Leap(offset),
        }
    }

    /// The way back.
    pub const fn reversed(self) -> Self {
        Self::of(self.offset().reversed())
    }

    /// Whether it is `Left` or `Right`.
    pub const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// Whether it is none of the [four](Self::ALL).
    pub const fn is_leap(self) -> bool {
        matches!(self, Self::Leap(_))
    }

    /// One step this way.
    pub const fn offset(self) -> Offset {
        match self {
            Self::Up => Offset::new(-1, 0),
            Self::Down => Offset::new(1, 0),
            Self::Left => Offset::new(0, -1),
            Self::Right => Offset::new(0, 1),
            Self::Leap(offset) => offset,
        }
    }

    /// `up`, `down`, `left`, `right` or, for a leap, `move`.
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
            Self::Leap(_) => Verb::Move,
        }
    }

    /// `U`, `D`, `L` or `R`. A leap has no letter of its own, and gets `*`.
    pub fn letter(self) -> char {
        if self.is_leap() { '*' } else { b"UDLR".at(self.bits()).into() }
    }

    /// Its place among the [four](Self::ALL).
    #[inline]
    pub(super) const fn bits(self) -> u8 {
        match self {
            Self::Up | Self::Leap(_) => 0,
            Self::Down => 1,
            Self::Left => 2,
            Self::Right => 3,
        }
    }

    #[inline]
    pub(super) fn from_bits(bits: u8) -> Self {
        Self::ALL.at(bits % 4)
    }
}

/// `up`, or `2 down and 1 left`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Leap(Offset { down, right }) = *self else { return f.write_str(self.name()) };
        let parts = [(down, Self::Down), (right, Self::Right)].into_iter();
        for ((by, way), joint) in parts.filter(|part| part.0 != 0).zip(["", " and "]) {
            let way = if by < 0 { way.reversed() } else { way };
            write!(f, "{joint}{} {}", by.unsigned_abs(), way.name())?;
        }
        Ok(())
    }
}

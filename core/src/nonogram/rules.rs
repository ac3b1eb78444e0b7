//! What holds for every puzzle of a variant.

use core::fmt;

use super::MAX_COLORS;
use crate::Symmetry;
use crate::slices::Slice;
use crate::symmetry::Motions;
use crate::{Cell, FormatError, Size};

/// Where each setting is in the tables. A number of two bytes is little-endian.
pub(super) mod field {
    /// Never 0: the tables of a later release open with a 0 and their version.
    pub const GAP: usize = 0;
    pub const COLORS: usize = 1;
    pub const SYMMETRIES: usize = 2;
    pub const HIDDEN_SHARE: usize = 3;
    /// Both 0 if the size is open.
    pub const WIDTH: usize = 4;
    pub const HEIGHT: usize = 5;
    pub const LIVES: usize = 6;
    pub const REVEALED: usize = 7;
    /// The four numbers of `Points`, all 0 in a game without a score.
    pub const POINTS: usize = 9;
    /// A byte for each length from 1, with a bit for each `RunPlace`. The last serves for the rest.
    pub const HIDDEN: usize = 17;
}

const CLASSIC: [u8; field::HIDDEN] =
    [1, 1, Motions::of(Symmetry::None).0, 100, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// The rules of a variant, read in place from the tables that a
/// [`RulesBuilder`](super::RulesBuilder) wrote.
///
/// The least gap decides what solves a puzzle; points and lives judge the play. The rest shapes
/// the puzzles that a [`Generator`](super::Generator) makes, and no solver relies on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules<'a> {
    tables: &'a [u8],
}

impl<'a> Rules<'a> {
    /// Black and white, with every length shown, a gap of one, and neither points nor lives.
    pub const CLASSIC: Rules<'static> = Rules { tables: &CLASSIC };

    /// The most bytes that tables take.
    pub const MAX_TABLES: usize = field::HIDDEN + u8::MAX as usize;

    /// Checks `tables`.
    ///
    /// # Errors
    ///
    /// If they are damaged or from a newer release, or their settings are out of range or in conflict.
    pub fn from_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        let rules = Self { tables };
        let half_a_size = || (tables.at(field::WIDTH) == 0) != (tables.at(field::HEIGHT) == 0);
        if let [0, 1..=u8::MAX, ..] = tables {
            Err(FormatError::Newer.into())
        } else if !(field::HIDDEN..=Self::MAX_TABLES).contains(&tables.len())
            || half_a_size()
            || rules.gap() == 0
            || rules.symmetries() != rules.symmetries().closed()
        {
            Err(FormatError::Damaged.into())
        } else if !(1..=MAX_COLORS).contains(&rules.colors()) {
            Err(RulesError::Colors)
        } else if tables.at(field::HIDDEN_SHARE) > 100 {
            Err(RulesError::Share)
        } else if rules.size().is_some_and(|size| !rules.symmetries().suit(size)) {
            Err(RulesError::NotSquare)
        } else {
            Ok(rules)
        }
    }

    /// The bytes that hold these rules.
    pub const fn tables(&self) -> &'a [u8] {
        self.tables
    }

    /// The fewest blanks between two runs of one colour. Runs of different colours may touch.
    pub fn gap(&self) -> u8 {
        self.tables.at(field::GAP)
    }

    /// The size of every puzzle, if the rules fix one.
    pub fn size(&self) -> Option<Size> {
        Size::new(self.tables.at(field::WIDTH), self.tables.at(field::HEIGHT))
    }

    /// How many colours a generated picture is drawn with.
    pub fn colors(&self) -> u8 {
        self.tables.at(field::COLORS)
    }

    /// How many wrong marks lose the game, if any number does.
    pub fn lives(&self) -> Option<u8> {
        Some(self.tables.at(field::LIVES)).filter(|&lives| lives > 0)
    }

    /// What marks and a win are worth, if the game has a score.
    pub fn points(&self) -> Option<Points> {
        let number = |index: usize| self.number(field::POINTS + 2 * index) as i16;
        let points = Points::new(number(0), number(1), number(2), number(3));
        (points != Points::new(0, 0, 0, 0)).then_some(points)
    }

    /// Whether marks are compared with the picture, for points or lives.
    pub fn is_judged(&self) -> bool {
        self.lives().is_some() || self.points().is_some()
    }

    /// How many cells a generated puzzle gives away.
    pub(super) fn revealed(&self) -> u16 {
        self.number(field::REVEALED)
    }

    pub(super) fn symmetries(&self) -> Motions {
        Motions(self.tables.at(field::SYMMETRIES))
    }

    pub(super) fn may_hide(&self) -> bool {
        self.tables.len() > field::HIDDEN && self.tables.at(field::HIDDEN_SHARE) > 0
    }

    /// Whether the run at `start` has its length hidden. The share is picked by a hash of the
    /// place, so that it stays put while a generator repairs other parts of the picture.
    pub(super) fn hides(&self, place: RunPlace, start: Cell, seed: u32) -> bool {
        let by_length = self.tables.span(field::HIDDEN..self.tables.len());
        let places = by_length.get(usize::from(place.length).wrapping_sub(1)).or(by_length.last());
        let key = u32::from_le_bytes([start.row, start.column, place.is_in_row.into(), 0]) ^ seed;
        let mix = |hash: u32| (hash ^ hash >> 15).wrapping_mul(0x9E37_79B1);
        let percentile = ((mix(mix(key)) >> 16) * 100) >> 16;
        places.is_some_and(|places| places >> place.bit() & 1 != 0)
            && percentile < self.tables.at(field::HIDDEN_SHARE).into()
    }

    fn number(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.tables.at(at), self.tables.at(at + 1)])
    }
}

/// What a rule may know of a run when it decides whether to hide its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunPlace {
    /// Its length.
    pub length: u8,
    /// Whether it is in the clue of a row, not of a column.
    pub is_in_row: bool,
    /// Whether it opens its clue.
    pub is_first: bool,
    /// Whether it closes its clue.
    pub is_last: bool,
}

impl RunPlace {
    pub(super) const fn from_bit(length: u8, bit: u8) -> Self {
        Self { length, is_in_row: bit & 1 != 0, is_first: bit & 2 != 0, is_last: bit & 4 != 0 }
    }

    const fn bit(self) -> u8 {
        self.is_in_row as u8 | (self.is_first as u8) << 1 | (self.is_last as u8) << 2
    }
}

/// How a game is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Points {
    /// The score before the first mark.
    pub start: i16,
    /// Added for the first right mark in each cell.
    pub right: i16,
    /// Added for each wrong mark, so usually negative.
    pub wrong: i16,
    /// Added for a win.
    pub win: i16,
}

impl Points {
    /// The points in the order of the fields.
    pub const fn new(start: i16, right: i16, wrong: i16, win: i16) -> Self {
        Self { start, right, wrong, win }
    }
}

/// Why rules were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RulesError {
    /// The tables are damaged or newer, or the builder's buffer is too small.
    Format(FormatError),
    /// The least gap is 0.
    Gap,
    /// The number of colours is 0, or above [`MAX_COLORS`].
    Colors,
    /// The share of hidden lengths is above 100 per cent.
    Share,
    /// The symmetry turns rows into columns, but the size is not square.
    NotSquare,
}

impl From<FormatError> for RulesError {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Format(error) => return error.fmt(f),
            Self::Gap => "the gap must be at least 1, or two runs of one colour would be one run",
            Self::Colors => "a puzzle has 1 to 16 colours",
            Self::Share => "the share of hidden lengths is at most 100 per cent",
            Self::NotSquare => "a diagonal or quarter-turn symmetry needs a square size",
        })
    }
}

impl core::error::Error for RulesError {}

//! A variant's rules, read in place from their tables.
//!
//! | Part | Bytes |
//! | --- | --- |
//! | Header | version, flags, usual width, height and mines (2), pattern width and height, number of offsets, lowest count, number of counts, number of limits |
//! | Offsets | down and right of each, in reading order |
//! | Pattern | for each cell: its weight, then a bit for each offset that it counts |
//! | Clues | for each count: the set of numbers that may show it (8) |
//! | [Extras](extras) | only in version 2 |
//! | Limits | shape, set of counts (8), number of points, the points (2 each), length of the label, the label, a pattern's table |

mod check;
mod clues;
mod extras;

pub use check::RulesError;
pub(super) use check::count_range;
pub(super) use extras::{Extras, Reading};

use super::extension::Extension;
use super::limit::StoredLimit;
use crate::scene::Tiling;
use crate::slices::Slice;
use crate::tables::TableReader;
use crate::{Cell, Offset, Size};

/// The longest side of a board.
pub const MAX_SIDE: u8 = u8::MAX;
/// The most cells in a neighbourhood or a limit, and the widest range of a weighted count.
pub const MAX_SHAPE: usize = 60;
/// The largest number that a cell can show.
pub const MAX_CLUE: u8 = 63;
/// The most limits in a variant.
pub const MAX_LIMITS: usize = 64;
/// The most cells in a pattern, whose every filling has a place in a table.
pub const MAX_PATTERN: usize = 13;
/// The most different texts that cells can show.
pub const MAX_LABELS: usize = 240;
/// In place of a number: the cell shows `?`.
pub(super) const HIDDEN: u8 = MAX_LABELS as u8;

/// Tables with extras are of the next version.
pub(super) const VERSION: u8 = 1;
const HEADER: usize = 12;
/// The weight that marks a hole.
pub(super) const HOLE: i8 = i8::MIN;

/// Where things are in the header.
mod header {
    pub const FLAGS: usize = 1;
    pub const WIDTH: usize = 2;
    pub const HEIGHT: usize = 3;
    pub const MINES: usize = 4;
    pub const PATTERN_WIDTH: usize = 6;
    pub const PATTERN_HEIGHT: usize = 7;
    pub const OFFSETS: usize = 8;
    pub const LOWEST_COUNT: usize = 9;
    pub const COUNTS: usize = 10;
    pub const LIMITS: usize = 11;
}

pub(super) mod flag {
    pub const WRAP_VERTICALLY: u8 = 1;
    pub const WRAP_HORIZONTALLY: u8 = 2;
    pub const HEXAGONAL: u8 = 4;
    pub const FIXED_SIZE: u8 = 8;
    /// A shape that wraps onto itself is limited too. Stored puzzles without this may break that.
    pub const FOLDS_SHAPES: u8 = 16;
    pub const EXTRAS: u8 = 32;
    pub const TRIANGULAR: u8 = 64;
    /// A count is no sum over the neighbours.
    pub const SHAPED_CLUES: u8 = 128;
}

#[rustfmt::skip]
const CLASSIC: [u8; 30] = [
    VERSION, 0, 9, 9, 10, 0, 1, 1, 8, 0, 0, 0,
    255, 255,  255, 0,  255, 1,  0, 255,  0, 1,  1, 255,  1, 0,  1, 1,
    1, 0xff,
];

/// Which cells a clue counts, what it may show, and where mines may lie.
#[derive(Clone, Copy, Debug)]
pub struct Rules<'a> {
    tables: &'a [u8],
    pub(super) extension: Option<&'static Extension>,
    clues_at: u32,
    limits_at: u32,
    /// 2^16 over the pattern's width and height, rounded up: they find a cell's kind without a division.
    per_period: [u16; 2],
    /// What it costs to list the cells of a clue and to read its number.
    pub(super) steps_per_look: u16,
    /// Whether some mine counts as other than 1.
    pub(super) weighted: bool,
    pub(super) has_holes: bool,
    /// The count that only a neighbourhood without mines has, or else `HIDDEN`.
    clearing: u8,
    /// Whether every cell is alike and counts every offset, with a weight of 1.
    pub(super) uniform: bool,
    /// Whether every cell counts the eight around it, away from the edges at least.
    pub(super) king_moves: bool,
}

impl PartialEq for Rules<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.tables == other.tables
    }
}

impl Eq for Rules<'_> {}

impl<'a> Rules<'a> {
    /// Each cell shows how many of the eight around it are mines.
    pub const CLASSIC: Self = Self {
        tables: &CLASSIC,
        clues_at: CLASSIC.len() as u32,
        limits_at: CLASSIC.len() as u32,
        per_period: [0; 2],
        steps_per_look: 5,
        weighted: false,
        has_holes: false,
        clearing: 0,
        extension: None,
        uniform: true,
        king_moves: true,
    };

    /// The bytes that hold these rules.
    pub const fn tables(&self) -> &'a [u8] {
        self.tables
    }

    /// The board to play on when nobody asks for another.
    pub fn usual_size(&self) -> Size {
        Size::new(self.byte(header::WIDTH), self.byte(header::HEIGHT)).unwrap_or(Size::of::<1, 1>())
    }

    /// The number of mines on the usual board.
    pub fn usual_mines(&self) -> u16 {
        u16::from_le_bytes([self.byte(header::MINES), self.byte(header::MINES + 1)])
    }

    /// Whether the usual board is the only one that these rules fit.
    pub fn has_fixed_size(&self) -> bool {
        self.has(flag::FIXED_SIZE)
    }

    /// The form of the cells.
    #[inline]
    pub fn tiling(&self) -> Tiling {
        match (self.has(flag::HEXAGONAL), self.has(flag::TRIANGULAR)) {
            (true, _) => Tiling::Hexagons,
            (_, true) => Tiling::Triangles,
            _ => Tiling::Squares,
        }
    }

    /// How much a mine in `cell` adds to a count; `None` for a hole.
    pub fn weight(&self, cell: Cell) -> Option<i8> {
        Some(self.byte(self.entry(cell)) as i8).filter(|&weight| weight != HOLE)
    }

    /// The label of each limit, in order.
    pub fn limit_labels(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.limits().map(|limit| core::str::from_utf8(limit.label()).unwrap_or_default())
    }

    #[inline(always)]
    fn byte(&self, index: usize) -> u8 {
        self.tables.at(index)
    }

    #[inline(always)]
    pub(super) fn has(&self, flag: u8) -> bool {
        self.byte(header::FLAGS) & flag != 0
    }

    /// Whether there is any rule on where mines lie.
    #[inline]
    pub fn has_limits(&self) -> bool {
        self.byte(header::LIMITS) != 0
    }

    pub(super) fn limit_count(&self) -> u32 {
        self.byte(header::LIMITS).into()
    }

    /// Whether a count is the weight of the mines among a cell's neighbours.
    #[inline]
    pub(super) fn has_sums(&self) -> bool {
        !self.has(flag::SHAPED_CLUES)
    }

    /// Whether these are the classic rules, on whatever usual board.
    pub fn is_classic(&self) -> bool {
        self.king_moves && self.is_plain() && self.byte(header::FLAGS) & !flag::FIXED_SIZE == 0
    }

    /// Whether any clue or limit depends on more than a sum.
    pub(super) fn is_shaped(&self) -> bool {
        !self.has_sums() || self.limits().any(|limit| limit.is_shaped())
    }

    /// Whether the rules differ from the classic ones in nothing but who sees whom.
    pub(super) fn is_plain(&self) -> bool {
        self.is_truthful() && self.has_sums() && !self.weighted && !self.has_limits()
    }

    /// Every offset that some cell counts.
    #[inline]
    pub(super) fn offsets(&self) -> impl Iterator<Item = Offset> + use<'a> {
        let bytes = self.tables.span(HEADER..HEADER + 2 * usize::from(self.byte(header::OFFSETS)));
        bytes.as_chunks().0.iter().map(|&[down, right]| Offset::new(down as i8, right as i8))
    }

    /// Which cell of the pattern `cell` is like.
    #[inline]
    fn kind(&self, cell: Cell) -> usize {
        // A remainder is the fraction of the quotient, times the divisor.
        let within = |place: u8, side: u8, per_side: u16| {
            (usize::from(per_side.wrapping_mul(place.into())) * usize::from(side)) >> 16
        };
        let (across, down) = (self.byte(header::PATTERN_WIDTH), self.byte(header::PATTERN_HEIGHT));
        within(cell.row, down, self.per_period[1]) * usize::from(across)
            + within(cell.column, across, self.per_period[0])
    }

    /// Where the pattern's entry for `cell` starts.
    pub(super) fn entry(&self, cell: Cell) -> usize {
        let offsets = usize::from(self.byte(header::OFFSETS));
        HEADER + 2 * offsets + self.kind(cell) * kind_size(offsets)
    }

    /// Whether a clue with this `entry` counts the offset numbered `offset`.
    #[inline]
    pub(super) fn counts(&self, entry: usize, offset: usize) -> bool {
        self.byte(entry + 1 + offset / 8) >> (offset % 8) & 1 == 1
    }

    /// Whether of the cells with these entries, `clue` is no hole and a mine in `counted` weighs anything.
    #[inline]
    pub(super) fn joins(&self, clue: usize, counted: usize) -> bool {
        self.byte(clue) as i8 != HOLE && !matches!(self.byte(counted) as i8, 0 | HOLE)
    }

    #[inline(never)]
    pub(super) fn limit(&self, number: u8) -> Option<StoredLimit<'a>> {
        self.limits().nth(number.into())
    }

    #[inline]
    pub(super) fn limits(&self) -> impl Iterator<Item = StoredLimit<'a>> + Clone + use<'a> {
        StoredLimit::all_in(self.tables.span(self.limits_at as usize..self.tables.len()))
    }

    fn after_clues(&self) -> TableReader<'a> {
        let start = self.clues_at as usize + 8 * usize::from(self.byte(header::COUNTS));
        TableReader::new(self.tables.span(start..self.tables.len()))
    }
}

/// The bytes that a cell of the pattern takes.
pub(super) const fn kind_size(offsets: usize) -> usize {
    1 + offsets.div_ceil(8)
}

//! Writes the tables of a variant.

mod extras;

use core::ops::Range;

use super::limit::Limit;
use super::rules::Reading;
use super::rules::{HOLE, MAX_SHAPE, Rules, RulesError, VERSION, count_range, flag, kind_size};
use crate::scene::Tiling;
use crate::slices::Slice;
use crate::tables::TableWriter;
use crate::{Offset, Size};

/// The eight cells around a cell.
pub const KING_MOVES: [Offset; 8] = {
    let to = Offset::new;
    [to(-1, -1), to(-1, 0), to(-1, 1), to(0, -1), to(0, 1), to(1, -1), to(1, 0), to(1, 1)]
};

/// What a cell of a pattern is like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellKind<'a> {
    neighbors: &'a [Offset],
    weight: i8,
    table: &'a [u8],
}

impl<'a> CellKind<'a> {
    /// No cell at all.
    pub const HOLE: Self = Self { neighbors: &[], weight: HOLE, table: &[] };

    /// A cell whose clue counts `neighbors`, and whose mine adds `weight` to the clues that see it.
    pub const fn new(neighbors: &'a [Offset], weight: i8) -> Self {
        Self { neighbors, weight: if weight == HOLE { HOLE + 1 } else { weight }, table: &[] }
    }

    /// A cell whose count is `table[filling]`, where the lowest bit of a filling is a mine in the
    /// first of its `neighbors`. All the cells of a pattern are of this sort, or none.
    pub const fn tabled(neighbors: &'a [Offset], table: &'a [u8]) -> Self {
        Self { neighbors, weight: 1, table }
    }

    /// The set of those `offsets` that it counts.
    fn counted(&self, offsets: &[Offset]) -> u64 {
        offsets.iter().rev().fold(0, |set, it| set << 1 | u64::from(self.neighbors.contains(it)))
    }
}

/// Makes [`Rules`], starting from the classic ones.
///
/// ```
/// use gridlet_core::mines::{Limit, RulesBuilder, Shape};
///
/// let mut buffer = [0; 256];
/// let sparse = [Limit::new("a row holds two mines at most", Shape::Rows, |mines| mines <= 2)];
/// let rules = RulesBuilder::new(&mut buffer).wrap(true, true).limits(&sparse).finish()?;
/// assert_eq!(rules.limit_labels().count(), 1);
/// # Ok::<(), gridlet_core::mines::RulesError>(())
/// ```
#[must_use]
pub struct RulesBuilder<'a, 'p> {
    buffer: &'a mut [u8],
    flags: u8,
    size: Size,
    mines: u16,
    period: Size,
    pattern: &'p [CellKind<'p>],
    clues: &'p [u64],
    limits: &'p [Limit<'p>],
    has_sight: bool,
    labels: &'p [&'p str],
    meaning: &'p str,
    hidden: u8,
    multiple: u8,
}

impl<'a, 'p> RulesBuilder<'a, 'p> {
    /// Starts tables in `buffer`.
    pub const fn new(buffer: &'a mut [u8]) -> Self {
        Self {
            buffer,
            flags: 0,
            size: Size::of::<9, 9>(),
            mines: 10,
            period: Size::of::<1, 1>(),
            pattern: const { &[CellKind::new(&KING_MOVES, 1)] },
            clues: &[],
            limits: &[],
            has_sight: false,
            labels: &[],
            meaning: "",
            hidden: 0,
            multiple: 0,
        }
    }

    /// Sets the board to play on when nobody asks for another.
    pub const fn usual_board(self, size: Size, mines: u16) -> Self {
        Self { size, mines, ..self }
    }

    /// Allows no size but the usual one.
    pub const fn fixed_size(self, is_fixed: bool) -> Self {
        self.with(flag::FIXED_SIZE, is_fixed)
    }

    /// Joins the ends of the rows, of the columns, or of both.
    pub const fn wrap(self, rows: bool, columns: bool) -> Self {
        self.with(flag::WRAP_HORIZONTALLY, rows).with(flag::WRAP_VERTICALLY, columns)
    }

    /// Sets the form of the cells, which decides how they are drawn and which of them touch.
    pub const fn tiling(self, tiling: Tiling) -> Self {
        self.with(flag::HEXAGONAL, matches!(tiling, Tiling::Hexagons))
            .with(flag::TRIANGULAR, matches!(tiling, Tiling::Triangles))
    }

    /// Makes the neighbours directions: a cell counts itself, and the safe cells that lie along each
    /// of them before the first mine.
    pub const fn sight(self, has_sight: bool) -> Self {
        Self { has_sight, ..self }
    }

    /// Sets the text that is shown for each count of [tabled](CellKind::tabled) cells.
    pub const fn labels(self, labels: &'p [&'p str]) -> Self {
        Self { labels, ..self }
    }

    /// Sets [what hints say](Rules::meaning) of the numbers.
    pub const fn meaning(self, meaning: &'p str) -> Self {
        Self { meaning, ..self }
    }

    /// Sets the percentage of the safe cells that show `?` in place of their number, below 100.
    pub const fn hidden(self, hidden: u8) -> Self {
        Self { hidden, ..self }
    }

    /// Allows only numbers of mines that are a multiple of this, unless it is 0.
    pub const fn multiple(self, multiple: u8) -> Self {
        Self { multiple, ..self }
    }

    /// Tiles the board from its top left with a `period` of cells, given in reading order.
    pub const fn pattern(self, period: Size, pattern: &'p [CellKind<'p>]) -> Self {
        Self { period, pattern, ..self }
    }

    /// Sets what each of the [`counts`](Self::counts) may show: bit `n` allows the number `n`.
    pub const fn clues(self, clues: &'p [u64]) -> Self {
        Self { clues, ..self }
    }

    /// The counts that the pattern can give.
    ///
    /// # Errors
    ///
    /// If it counts too many cells, or too heavy ones.
    pub fn counts(&self) -> Result<Range<i32>, RulesError> {
        let tabled = self.pattern.iter().flat_map(|kind| kind.table).max();
        if let Some(counts) = tabled.map(|&most| 0..i32::from(most) + 1) {
            return Ok(counts);
        }
        if self.has_sight {
            return Ok(Reading::SIGHTS);
        }
        let (offsets, kinds) =
            (self.offsets()?, self.pattern.iter().filter(|it| it.weight != HOLE));
        count_range(kinds.map(|kind| (kind.weight, kind.counted(&offsets).count_ones() as usize)))
    }

    /// Sets the limits on where mines lie.
    pub const fn limits(self, limits: &'p [Limit<'p>]) -> Self {
        Self { limits, ..self }
    }

    const fn with(self, flag: u8, on: bool) -> Self {
        Self { flags: if on { self.flags | flag } else { self.flags & !flag }, ..self }
    }

    /// Writes the tables and checks them.
    ///
    /// # Errors
    ///
    /// If the buffer is too small, or the rules cannot be played.
    pub fn finish(mut self) -> Result<Rules<'a>, RulesError> {
        if self.pattern.len() != self.period.area() {
            return Err(RulesError::BadPattern);
        }
        let (offsets, counts) = (self.offsets()?, self.counts()?);
        let limits = self.limits.len().try_into().map_err(|_| RulesError::TooManyLimits)?;

        let wraps = self.flags & (flag::WRAP_HORIZONTALLY | flag::WRAP_VERTICALLY) != 0;
        let has_tables = self.pattern.iter().any(|kind| !kind.table.is_empty());
        let reading = match (has_tables, self.has_sight) {
            (true, _) => Reading::Table,
            (_, true) => Reading::Sight,
            _ => Reading::Sum,
        };
        let has_extras = reading != Reading::Sum
            || self.flags & flag::TRIANGULAR != 0
            || (limits, self.hidden, self.multiple, self.meaning) != (0, 0, 0, "");
        self = self.with(flag::FOLDS_SHAPES, wraps && limits > 0).with(flag::EXTRAS, has_extras);
        self = self.with(flag::SHAPED_CLUES, reading != Reading::Sum);

        let mut writer = TableWriter::new(core::mem::take(&mut self.buffer));
        let version = VERSION + u8::from(has_extras);
        writer.bytes(&[version, self.flags, self.size.width(), self.size.height()]);
        writer.u16(self.mines);
        writer.bytes(&[self.period.width(), self.period.height(), offsets.len() as u8]);
        writer.bytes(&[counts.start as u8, self.clues.len() as u8, limits]);
        for offset in &offsets {
            writer.bytes(&[offset.down as u8, offset.right as u8]);
        }
        for kind in self.pattern {
            writer.u8(kind.weight as u8);
            writer
                .bytes(kind.counted(&offsets).to_le_bytes().span(0..kind_size(offsets.len()) - 1));
        }
        self.clues.iter().for_each(|numbers| writer.bytes(&numbers.to_le_bytes()));
        if has_extras {
            self.write_extras(reading, &offsets, &mut writer)?;
        }
        for limit in self.limits {
            limit.write(&mut writer)?;
        }
        Rules::from_tables(writer.finish()?)
    }

    /// Every offset of the pattern, once, in reading order.
    fn offsets(&self) -> Result<heapless::Vec<Offset, MAX_SHAPE>, RulesError> {
        let mut offsets = heapless::Vec::<Offset, MAX_SHAPE>::new();
        for &offset in self.pattern.iter().flat_map(|kind| kind.neighbors) {
            if offset != Offset::default() && !offsets.contains(&offset) {
                // The new offset takes its place in order, and pushes the later ones along.
                let later = offsets.iter_mut().filter(|other| **other > offset);
                let last = later.fold(offset, |moved, slot| core::mem::replace(slot, moved));
                offsets.push(last).map_err(|_| RulesError::TooManyOffsets)?;
            }
        }
        Ok(offsets)
    }
}

//! Checks that tables describe rules that can be played.

use core::fmt;
use core::ops::Range;

use super::{CLASSIC, HEADER, HIDDEN, MAX_CLUE, MAX_LABELS, MAX_LIMITS, MAX_PATTERN, MAX_SHAPE};
use super::{Rules, VERSION, flag, header, kind_size};
use crate::mines::extension::Extension;
use crate::scene::ShortText;
use crate::slices::Slice;
use crate::tables::TableReader;
use crate::{FormatError, Size, parts};

impl<'a> Rules<'a> {
    /// Checks tables that a [`RulesBuilder`](crate::mines::RulesBuilder) wrote.
    ///
    /// # Errors
    ///
    /// If they are damaged or newer, or describe rules that cannot be played.
    pub fn from_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        Self::with_extension(tables, Extension::of::<{ parts::ALL }>())
    }

    pub(in crate::mines) fn with_extension(
        tables: &'a [u8],
        extension: &'static Extension,
    ) -> Result<Self, RulesError> {
        let (mut rules, mut reader, mut counts, neighbors) = Self::read(tables)?;
        rules.extension = Some(extension);
        if rules.has(flag::EXTRAS) {
            reader.u32().and_then(|length| reader.bytes(length as usize))?;
        }
        counts = rules.check_extras(neighbors)?.unwrap_or(counts);
        rules.limits_at = (tables.len() - reader.rest().len()) as u32;
        let (mut limits, mut rest) = (rules.limits(), reader.rest());
        for _ in 0..rules.byte(header::LIMITS) {
            let limit = limits.next().ok_or(FormatError::Damaged)?;
            limit.validate(rules.has(flag::EXTRAS))?;
            rest = limit.rest().unwrap_or_default();
        }
        // A table's counts may stand for texts, of which there can be more than numbers.
        rules.finish(rest, if rules.is_truthful() && !rules.has_sums() { 0..0 } else { counts })
    }

    /// As [`from_tables`](Self::from_tables), for rules that say no more than who counts whom and
    /// what that shows. A firmware that calls only this links far less.
    ///
    /// # Errors
    ///
    /// As there, and [`RulesError::NotPlain`] for any other rules.
    pub fn from_plain_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        let (rules, reader, counts, _) = Self::read(tables)?;
        if rules.has(flag::EXTRAS | flag::SHAPED_CLUES) || rules.has_limits() {
            return Err(RulesError::NotPlain);
        }
        rules.finish(reader.rest(), counts)
    }

    fn finish(self, rest: &[u8], mut counts: Range<i32>) -> Result<Self, RulesError> {
        if !rest.is_empty() || usize::from(self.byte(header::COUNTS)) > u64::BITS as usize {
            return Err(FormatError::Damaged.into());
        }
        match counts.find(|&count| self.shows(count) == 0) {
            Some(count) => Err(RulesError::NothingToShow(count as i8)),
            None => Ok(self),
        }
    }

    /// Reads as far as the clues go. Also returns the rest, the sums that there can be, and the
    /// most neighbours of a cell.
    fn read(tables: &'a [u8]) -> Result<(Self, TableReader<'a>, Range<i32>, usize), RulesError> {
        let has_extras = tables.at_or_default(header::FLAGS) & flag::EXTRAS != 0;
        if tables.at_or_default(0_usize) > VERSION + u8::from(has_extras) {
            return Err(FormatError::Newer.into());
        }
        let mut reader = TableReader::new(tables);
        let [_, _, width, height, _, _, across, down, offsets, _, counts, limits] =
            reader.array::<HEADER>()?;
        let pattern = Size::new(width, height).and(Size::new(across, down));
        let pattern = pattern.ok_or(FormatError::Damaged)?;
        if usize::from(offsets) > MAX_SHAPE {
            return Err(RulesError::TooManyOffsets);
        }
        if usize::from(limits) > MAX_LIMITS {
            return Err(RulesError::TooManyLimits);
        }
        reader.bytes(2 * usize::from(offsets) + pattern.area() * kind_size(offsets.into()))?;
        let clues_at = (tables.len() - reader.rest().len()) as u32;
        reader.bytes(8 * usize::from(counts))?;
        let king_moves = offsets == 8
            && pattern.area() == 1
            && tables.span(HEADER..CLASSIC.len()) == CLASSIC.span(HEADER..CLASSIC.len());
        let per_period =
            [across, down].map(|side| (u16::MAX / u16::from(side.max(1))).wrapping_add(1));
        let limits_at = tables.len() as u32;
        let mut rules =
            Self { tables, clues_at, limits_at, per_period, king_moves, ..Self::CLASSIC };
        if !rules.offsets().is_sorted_by(|a, b| a < b) {
            return Err(FormatError::Damaged.into());
        }
        let counted = |entry| (0..offsets.into()).filter(|&bit| rules.counts(entry, bit)).count();
        let kinds = pattern
            .cells()
            .filter_map(|cell| Some((rules.weight(cell)?, counted(rules.entry(cell)))));
        let (mut weighted, mut most) = (false, 0);
        let counts = count_range(kinds.inspect(|&(weight, neighbors)| {
            (weighted, most) = (weighted || weight != 1, most.max(neighbors));
        }))?;
        rules.weighted = weighted;
        rules.uniform = pattern.area() == 1 && most == offsets.into() && !weighted;
        rules.has_holes = pattern.cells().any(|cell| rules.weight(cell).is_none());
        rules.clearing = if counts.start < 0 { HIDDEN } else { 0 };
        rules.steps_per_look = rules.price_a_look(offsets.into());
        Ok((rules, reader, counts, most))
    }

    fn price_a_look(&self, offsets: u16) -> u16 {
        let is_wrapped = self.has(flag::WRAP_VERTICALLY | flag::WRAP_HORIZONTALLY);
        let listing = match (self.king_moves, self.uniform) {
            (true, _) => 5,
            (false, true) => 2 + offsets * 2 / 3,
            (false, false) => 2 + offsets,
        };
        // Across joined edges, each cell is looked for among those before it.
        let repeats = if is_wrapped { offsets * offsets / 16 } else { 0 };
        let weighing = if self.weighted { offsets / 2 } else { 0 };
        let shaping = if self.has_sums() { 0 } else { 30 + 2 * offsets };
        let largest = self.rows().iter().map(|&row| u64::from_le_bytes(row)).max();
        let showing = largest.map_or(0, |row| self.rows().len() as u32 + 64 - row.leading_zeros());
        listing + repeats + weighing + shaping + showing as u16 / 6
    }
}

/// Bounds on the counts that a pattern can give, from each cell's weight and number of neighbours.
pub(in crate::mines) fn count_range(
    kinds: impl Iterator<Item = (i8, usize)>,
) -> Result<Range<i32>, RulesError> {
    let (lightest, heaviest, most) = kinds.fold((0, 0, 0), |(low, high, most), (weight, count)| {
        (weight.min(low), weight.max(high), count.max(most))
    });
    let [low, high] = [lightest, heaviest].map(|weight| i32::from(weight) * most as i32);
    if high - low > MAX_SHAPE as i32 { Err(RulesError::TooHeavy) } else { Ok(low..high + 1) }
}

/// Why rules were refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RulesError {
    /// The tables are unreadable, or do not fit their buffer.
    Format(FormatError),
    /// The neighbourhoods use more than [`MAX_SHAPE`] different offsets.
    TooManyOffsets,
    /// The weighted counts range over more than [`MAX_SHAPE`].
    TooHeavy,
    /// A cell with this count has no number to show.
    NothingToShow(i8),
    /// There are more than [`MAX_LIMITS`] limits.
    TooManyLimits,
    /// A limit has no cell, more than [`MAX_SHAPE`], or one twice.
    BadShape,
    /// A limit allows no count that its shape can hold.
    Unsatisfiable,
    /// The pattern has not one entry for each of its cells.
    BadPattern,
    /// A table is for more than [`MAX_PATTERN`] cells, or has not one entry for each filling.
    BadTable,
    /// There are more than [`MAX_LABELS`] labels, or one is too long.
    BadLabel,
    /// The rules need [`Rules::from_tables`].
    NotPlain,
}

impl From<FormatError> for RulesError {
    fn from(error: FormatError) -> Self {
        Self::Format(error)
    }
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(error) => error.fmt(f),
            Self::TooManyOffsets => {
                write!(f, "the neighbourhoods use more than {MAX_SHAPE} different offsets")
            }
            Self::TooHeavy => {
                write!(f, "with these weights, a clue's count ranges over more than {MAX_SHAPE}")
            }
            Self::NothingToShow(count) => {
                write!(
                    f,
                    "a cell whose count is {count} has no number from 0 to {MAX_CLUE} to show"
                )
            }
            Self::TooManyLimits => write!(f, "a variant has at most {MAX_LIMITS} limits"),
            Self::BadShape => write!(f, "a limit needs from 1 to {MAX_SHAPE} different cells"),
            Self::Unsatisfiable => f.write_str("no number of mines satisfies it"),
            Self::BadPattern => f.write_str("the pattern needs one entry for each of its cells"),
            Self::BadTable => write!(f, "a pattern has at most {MAX_PATTERN} cells"),
            Self::BadLabel => {
                let longest = ShortText::CAPACITY;
                write!(
                    f,
                    "cells can show at most {MAX_LABELS} different texts, of up to {longest} bytes each"
                )
            }
            Self::NotPlain => f.write_str("these rules need `Rules::from_tables`"),
        }
    }
}

impl core::error::Error for RulesError {}

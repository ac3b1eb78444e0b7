//! Checks that tables describe rules that can be played.

use core::fmt;
use core::ops::Range;

use super::{CLASSIC, HEADER, HIDDEN, MAX_CLUE, MAX_LABELS, MAX_LIMITS, MAX_PATTERN, MAX_SHAPE};
use super::{Rules, VERSION, flag, header, kind_size};
use crate::mines::extension::Extension;
use crate::mines::limit::StoredLimit;
use crate::mines::logic::WIDE;
use crate::scene::ShortText;
use crate::slices::Slice;
use crate::tables::TableReader;
use crate::{FormatError, Size};

impl<'a> Rules<'a> {
    /// Checks tables that a [`RulesBuilder`](crate::mines::RulesBuilder) wrote.
    ///
    /// # Errors
    ///
    /// If they are damaged or newer, or describe rules that cannot be played.
    pub fn from_tables(tables: &'a [u8]) -> Result<Self, RulesError> {
        Self::with_extension(tables, Extension::of::<WIDE>())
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
        for _ in 0..rules.byte(header::LIMITS) {
            StoredLimit::read(&mut reader)?.validate(rules.has(flag::EXTRAS))?;
        }
        // A table's counts may stand for texts, of which there can be more than numbers.
        rules.finish(reader, if rules.is_truthful() && !rules.has_sums() { 0..0 } else { counts })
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
        rules.finish(reader, counts)
    }

    fn finish(self, rest: TableReader<'_>, mut counts: Range<i32>) -> Result<Self, RulesError> {
        if !rest.rest().is_empty() || usize::from(self.byte(header::COUNTS)) > u64::BITS as usize {
            return Err(FormatError::Damaged.into());
        }
        match counts.find(|&count| self.shows(count).next().is_none()) {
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
        let rules = Self { tables, clues_at, king_moves, ..Self::CLASSIC };
        if !rules.offsets().is_sorted_by(|a, b| a < b) {
            return Err(FormatError::Damaged.into());
        }
        let counted = |cell| (0..offsets.into()).filter(|&bit| rules.counts(cell, bit)).count();
        let kinds = pattern.cells().filter_map(|cell| Some((rules.weight(cell)?, counted(cell))));
        let (mut weighted, mut most) = (false, 0);
        let counts = count_range(kinds.inspect(|&(weight, neighbors)| {
            (weighted, most) = (weighted || weight != 1, most.max(neighbors));
        }))?;
        let uniform = pattern.area() == 1 && most == offsets.into() && !weighted;
        let has_holes = pattern.cells().any(|cell| rules.weight(cell).is_none());
        let clearing = if counts.start < 0 { HIDDEN } else { 0 };
        Ok((Self { weighted, has_holes, clearing, uniform, ..rules }, reader, counts, most))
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

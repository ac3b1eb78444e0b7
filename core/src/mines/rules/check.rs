//! Checks that tables describe rules that can be played.

use core::fmt;
use core::ops::Range;

use super::{CLASSIC, HEADER, MAX_CLUE, MAX_LIMITS, MAX_SHAPE, Rules, VERSION, kind_size};
use crate::mines::limit::StoredLimit;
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
        if tables.first() > Some(&VERSION) {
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
        for _ in 0..limits {
            StoredLimit::read(&mut reader)?.validate()?;
        }
        if !reader.rest().is_empty() {
            return Err(FormatError::Damaged.into());
        }
        let king_moves = offsets == 8
            && pattern.area() == 1
            && tables.span(HEADER..CLASSIC.len()) == CLASSIC.span(HEADER..CLASSIC.len());
        let rules = Self { tables, clues_at, king_moves, ..Self::CLASSIC };
        if !rules.offsets().is_sorted_by(|a, b| a < b) {
            return Err(FormatError::Damaged.into());
        }
        let counted = |cell| (0..offsets.into()).filter(|&bit| rules.counts(cell, bit)).count();
        let kinds = pattern.cells().filter_map(|cell| Some((rules.weight(cell)?, counted(cell))));
        let (mut weighted, mut counts_all) = (false, true);
        let mut counts = count_range(kinds.inspect(|&(weight, neighbors)| {
            weighted |= weight != 1;
            counts_all &= neighbors == offsets.into();
        }))?;
        let uniform = pattern.area() == 1 && counts_all && !weighted;
        let rules = Self { weighted, signed: counts.start < 0, uniform, ..rules };
        match counts.find(|&count| rules.shows(count).next().is_none()) {
            Some(count) => Err(RulesError::NothingToShow(count as i8)),
            None => Ok(rules),
        }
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
            Self::Unsatisfiable => f.write_str("no number of mines satisfies the limit"),
            Self::BadPattern => f.write_str("the pattern needs one entry for each of its cells"),
        }
    }
}

impl core::error::Error for RulesError {}

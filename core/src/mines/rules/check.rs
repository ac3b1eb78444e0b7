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
        let uniform = pattern.area() == 1;
        let mut rules = Self { tables, clues_at, uniform, king_moves, ..Self::CLASSIC };
        if !rules.offsets().is_sorted_by(|a, b| a < b) {
            return Err(FormatError::Damaged.into());
        }
        let mut counts = CountRange::default();
        for cell in pattern.cells() {
            if let Some(weight) = rules.weight(cell) {
                let neighbors = (0..offsets.into()).filter(|&bit| rules.counts(cell, bit)).count();
                counts.include(weight, neighbors);
                rules.uniform &= weight == 1 && neighbors == offsets.into();
                rules.weighted |= weight != 1;
                rules.signed |= weight < 0;
            }
        }
        match counts.range()?.find(|&count| rules.shows(count).next().is_none()) {
            Some(count) => Err(RulesError::NothingToShow(count as i8)),
            None => Ok(rules),
        }
    }
}

/// Bounds on the counts that a pattern can give.
#[derive(Default)]
pub(in crate::mines) struct CountRange {
    lightest: i8,
    heaviest: i8,
    neighbors: usize,
}

impl CountRange {
    pub(in crate::mines) fn include(&mut self, weight: i8, neighbors: usize) {
        self.lightest = self.lightest.min(weight);
        self.heaviest = self.heaviest.max(weight);
        self.neighbors = self.neighbors.max(neighbors);
    }

    pub(in crate::mines) fn range(&self) -> Result<Range<i32>, RulesError> {
        let [low, high] = [self.lightest, self.heaviest]
            .map(|weight| i32::from(weight) * self.neighbors.min(256) as i32);
        if high - low > MAX_SHAPE as i32 {
            return Err(RulesError::TooHeavy);
        }
        Ok(low..high + 1)
    }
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

//! Writing the tables of a variant.

use super::rules::field;
use super::{Points, Rules, RulesError, RunPlace};
use crate::slices::Slice;
use crate::symmetry::Motions;
use crate::{FormatError, Size, Symmetry};

/// Writes [`Rules`] into a buffer, starting from the classic ones.
///
/// ```
/// use gridlet_core::nonogram::{Rules, RulesBuilder};
///
/// let mut buffer = [0; Rules::MAX_TABLES];
/// let rules = RulesBuilder::new(&mut buffer).gap(2).hide(|run| run.length == 3).finish()?;
/// assert_eq!(rules.gap(), 2);
/// # Ok::<(), gridlet_core::nonogram::RulesError>(())
/// ```
#[must_use]
pub struct RulesBuilder<'a> {
    buffer: &'a mut [u8],
    length: usize,
}

impl<'a> RulesBuilder<'a> {
    /// A builder that writes into `buffer`, for which [`Rules::MAX_TABLES`] bytes are enough.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self::from_rules(Rules::CLASSIC, buffer)
    }

    /// As [`new`](Self::new), but starting from `rules`.
    pub fn from_rules(rules: Rules<'_>, buffer: &'a mut [u8]) -> Self {
        Self { buffer, length: rules.tables().len() }.set(0, rules.tables())
    }

    /// Fixes the size of the board.
    pub fn size(self, size: Size) -> Self {
        self.set(field::WIDTH, &[size.width(), size.height()])
    }

    /// Asks for at least `blanks` between two runs of one colour.
    pub fn gap(self, blanks: u8) -> Self {
        self.set(field::GAP, &[blanks])
    }

    /// Has pictures drawn with `count` colours.
    pub fn colors(self, count: u8) -> Self {
        self.set(field::COLORS, &[count])
    }

    /// Has pictures drawn with `symmetry`, on top of any asked for before.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        let symmetries = Motions(self.buffer.at_or_default(field::SYMMETRIES)).with(symmetry);
        self.set(field::SYMMETRIES, &[symmetries.0])
    }

    /// Hides the lengths of the runs for which `hidden` is true.
    pub fn hide(mut self, mut hidden: impl FnMut(RunPlace) -> bool) -> Self {
        let mut previous = 0;
        self.length = field::HIDDEN;
        for length in 1..=u8::MAX {
            let places = (0..8).fold(0, |places, bit| {
                places | u8::from(hidden(RunPlace::from_bit(length, bit))) << bit
            });
            self = self.set(field::HIDDEN + usize::from(length) - 1, &[places]);
            if places != previous {
                self.length = field::HIDDEN + usize::from(length);
            }
            previous = places;
        }
        self
    }

    /// Hides only `percent` of the lengths that [`hide`](Self::hide) chose, at random.
    pub fn hide_share(self, percent: u8) -> Self {
        self.set(field::HIDDEN_SHARE, &[percent])
    }

    /// Has each generated puzzle give away `cells`, where they help most.
    pub fn reveal(self, cells: u16) -> Self {
        self.set(field::REVEALED, &cells.to_le_bytes())
    }

    /// Ends the game at `count` wrong marks; 0 for never.
    pub fn lives(self, count: u8) -> Self {
        self.set(field::LIVES, &[count])
    }

    /// Keeps a score.
    pub fn points(self, points: Points) -> Self {
        let numbers = [points.start, points.right, points.wrong, points.win];
        self.set(field::POINTS, numbers.map(i16::to_le_bytes).as_flattened())
    }

    /// The rules.
    ///
    /// # Errors
    ///
    /// If the buffer is too small, or the settings are out of range or in conflict.
    pub fn finish(self) -> Result<Rules<'a>, RulesError> {
        match self.buffer.get(..self.length).ok_or(FormatError::NoRoom)? {
            [0, ..] => Err(RulesError::Gap),
            tables => Rules::from_tables(tables),
        }
    }

    /// What does not fit is dropped, and [`finish`](Self::finish) says so if that matters.
    fn set(self, at: usize, bytes: &[u8]) -> Self {
        self.buffer.iter_mut().skip(at).zip(bytes).for_each(|(slot, &byte)| *slot = byte);
        self
    }
}

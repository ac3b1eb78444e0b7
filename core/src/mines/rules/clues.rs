//! Which numbers may show a count of mines.

use super::{HIDDEN, Rules, header};
use crate::bits::Bits;
use crate::mines::sets::{Counts, only};
use crate::slices::Slice;

impl Rules<'_> {
    /// Whether a cell shows its count as it is.
    #[inline]
    pub fn is_truthful(&self) -> bool {
        self.byte(header::COUNTS) == 0
    }

    /// Whether a cell whose neighbouring mines weigh `count` may show the number `shown`.
    #[inline(never)]
    pub fn is_valid_clue(&self, count: i32, shown: u8) -> bool {
        if self.is_truthful() {
            return count == shown.into();
        }
        self.row(count).is_some_and(|row| has(row, shown))
    }

    /// For each count from the lowest on, the set of the numbers that may show it.
    pub(super) fn rows(&self) -> &[[u8; 8]] {
        let start = self.clues_at as usize;
        self.tables.span(start..start + 8 * usize::from(self.byte(header::COUNTS))).as_chunks().0
    }

    fn row(&self, count: i32) -> Option<&[u8; 8]> {
        self.rows().get((count - self.lowest_count()) as usize)
    }

    fn lowest_count(&self) -> i32 {
        (self.byte(header::LOWEST_COUNT) as i8).into()
    }

    /// Whether any count shows as `shown`.
    pub(in crate::mines) fn ever_shows(&self, shown: u8) -> bool {
        self.counts_for(shown).set != 0 && usize::from(shown) < self.numbers()
    }

    /// The counts that `shown` may stand for.
    pub(in crate::mines) fn counts_for(&self, shown: u8) -> Counts {
        if self.is_truthful() {
            return Counts { set: 1, base: shown.into() };
        }
        let set = self.rows().iter().rfold(0, |set, row| set << 1 | u64::from(has(row, shown)));
        Counts { set, base: self.lowest_count() }
    }

    /// The same, as a set of their excess over `base`.
    #[inline]
    pub(in crate::mines) fn meanings(&self, shown: u8, base: i32) -> u64 {
        if self.is_truthful() {
            only(i32::from(shown) - base)
        } else {
            self.counts_for(shown).over(base)
        }
    }

    /// The set of the numbers that may show `count`.
    pub(in crate::mines) fn shows(&self, count: i32) -> u64 {
        if self.is_truthful() {
            return only(count);
        }
        self.row(count).map_or(0, |&row| u64::from_le_bytes(row))
    }

    /// The number that shows `count` in the cell at `index`. Where there is a choice, it depends on
    /// the puzzle's `salt`.
    #[inline]
    pub(in crate::mines) fn shown(&self, count: i32, index: u16, salt: u32) -> u8 {
        if self.is_truthful() { count as u8 } else { self.pick(count, salt ^ u32::from(index)) }
    }

    /// The number whose hash is highest.
    #[inline(never)]
    fn pick(&self, count: i32, key: u32) -> u8 {
        let (mut best, mut left, mut shown) = (0, self.shows(count), 0);
        while left != 0 {
            if left & 1 == 1 {
                let mixed = (key ^ shown << 16).wrapping_mul(0x9e37_79b1);
                let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
                best = best.max(mixed & !0xff | shown);
            }
            (left, shown) = (left >> 1, shown + 1);
        }
        best as u8
    }

    /// Whether `shown`, a number that some count has, proves that no neighbour is a mine.
    pub(in crate::mines) fn clears(&self, shown: u8) -> bool {
        let Counts { set, base } = self.counts_for(shown);
        shown != HIDDEN && set & !only(i32::from(self.clearing) - base) == 0
    }

    /// Whether a cell without neighbouring mines always says so.
    pub(in crate::mines) fn has_openings(&self) -> bool {
        self.shows(0).ones().all(|shown| self.clears(shown as u8))
    }
}

#[inline]
fn has(numbers: &[u8; 8], shown: u8) -> bool {
    numbers.at_or_default(shown / 8) >> (shown % 8) & 1 == 1
}

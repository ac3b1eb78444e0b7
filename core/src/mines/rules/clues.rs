//! Which numbers may show a count of mines.

use core::ops::Range;

use super::{HIDDEN, MAX_CLUE, Rules, header};
use crate::mines::sets::{Counts, only};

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
        let counts = self.tabled_counts();
        shown <= MAX_CLUE
            && counts.contains(&count)
            && self.bit(self.clues_at as usize + 8 * (count - counts.start) as usize, shown.into())
    }

    /// The counts that the table of clues covers.
    fn tabled_counts(&self) -> Range<i32> {
        let lowest = i32::from(self.byte(header::LOWEST_COUNT) as i8);
        lowest..lowest + i32::from(self.byte(header::COUNTS))
    }

    /// Whether any count shows as `shown`.
    pub(in crate::mines) fn ever_shows(&self, shown: u8) -> bool {
        self.counts_for(shown).set != 0 && usize::from(shown) < self.numbers()
    }

    /// The counts that `shown` may stand for.
    pub(in crate::mines) fn counts_for(&self, shown: u8) -> Counts {
        let base = if self.is_truthful() { shown.into() } else { self.tabled_counts().start };
        Counts { set: self.meanings(shown, base), base }
    }

    /// The numbers that may show `count`.
    pub(in crate::mines) fn shows(&self, count: i32) -> impl Iterator<Item = u8> + Clone {
        (0..MAX_CLUE + 1).filter(move |&shown| self.is_valid_clue(count, shown))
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
        let mut best = 0;
        for shown in self.shows(count) {
            let mixed = (key ^ u32::from(shown) << 16).wrapping_mul(0x9e37_79b1);
            let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
            best = best.max(mixed & !0xff | u32::from(shown));
        }
        best as u8
    }

    /// The counts that `shown` may stand for, as a set of their excess over `base`.
    #[inline]
    pub(in crate::mines) fn meanings(&self, shown: u8, base: i32) -> u64 {
        if self.is_truthful() {
            return only(i32::from(shown) - base);
        }
        let counts = self.tabled_counts().filter(|&count| self.is_valid_clue(count, shown));
        counts.fold(0, |set, count| set | only(count - base))
    }

    /// Whether `shown`, a number that some count has, proves that no neighbour is a mine.
    pub(in crate::mines) fn clears(&self, shown: u8) -> bool {
        let is_other = |count| count != self.clearing.into() && self.is_valid_clue(count, shown);
        shown != HIDDEN
            && if self.is_truthful() {
                shown == self.clearing
            } else {
                !self.tabled_counts().any(is_other)
            }
    }

    /// Whether a cell without neighbouring mines always says so.
    pub(in crate::mines) fn has_openings(&self) -> bool {
        self.shows(0).all(|shown| self.clears(shown))
    }
}

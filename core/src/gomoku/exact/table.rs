//! The bounds that a proof has found, by the hash of a position.
//!
//! Only as much of the table is used as the search has earned, so a short one clears next to nothing.

use super::board::{Score, WIN};
use crate::slices::Slice;

/// An entry has 48 bits of the key, then 4 for the work behind it, 1 that says which bound it is,
/// and 11 for the score. The first of a bucket keeps the dearer result and the second takes the rest.
pub(super) type Bucket = [u64; 2];

const FIRST_BUCKETS: usize = 256;
const GROWTH: usize = 8;
const BUCKETS_AT_ONCE: usize = 256;
const IS_LOWER: u64 = 1 << 11;

/// How much of the table is in use.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    /// A power of two.
    buckets: usize,
    cleared: usize,
    stores: usize,
}

pub(super) struct Table<'a> {
    pub buckets: &'a mut [Bucket],
    pub extent: Extent,
}

impl Table<'_> {
    /// Clears a little more of it if it is new or filling up, and says whether it did. Growing
    /// forgets all, so that is done early.
    #[inline]
    pub fn grow(&mut self) -> bool {
        let Extent { buckets, cleared, stores } = self.extent;
        if 4 * stores < buckets && cleared == buckets {
            return false;
        }
        self.extent.stores = 0;
        if cleared == buckets {
            let wanted = (GROWTH * buckets).max(FIRST_BUCKETS).min(self.buckets.len());
            let wanted = 1 << wanted.max(1).ilog2();
            self.extent = Extent {
                buckets: wanted,
                cleared: if wanted == buckets { cleared } else { 0 },
                stores: 0,
            };
        } else {
            self.extent.cleared = buckets.min(cleared + BUCKETS_AT_ONCE);
            self.buckets.span_mut(cleared..self.extent.cleared).fill([0; 2]);
        }
        true
    }

    /// A bound that settles whether the score is at least `threshold`.
    #[inline]
    pub fn probe(&self, key: u64, threshold: Score) -> Option<Score> {
        let bucket = self.buckets.at(self.index(key));
        let entry = bucket.into_iter().find(|&entry| entry != 0 && (entry ^ key) >> 16 == 0)?;
        let score = (entry & (IS_LOWER - 1)) as Score - WIN - 1;
        ((entry & IS_LOWER != 0) == (score >= threshold)).then_some(score)
    }

    /// Notes a bound that took `nodes` to find.
    #[inline]
    pub fn store(&mut self, key: u64, score: Score, is_lower: bool, nodes: u32) {
        let work = u64::from((nodes | 1).ilog2().min(15));
        let entry = key >> 16 << 16
            | work << 12
            | (u64::from(is_lower) * IS_LOWER)
            | (score + WIN + 1) as u64;
        self.extent.stores += 1;
        self.buckets.update(self.index(key), |[dear, other]| {
            if (*dear ^ key) >> 16 == 0 {
                *dear = entry;
            } else if work >= *dear >> 12 & 15 {
                *other = core::mem::replace(dear, entry);
            } else {
                *other = entry;
            }
        });
    }

    const fn index(&self, key: u64) -> usize {
        key as usize & (self.extent.buckets - 1)
    }
}

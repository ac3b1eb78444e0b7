//! Sets of small numbers, as the bits of a word.

use bytemuck::{Pod, Zeroable};

/// The set that holds just `number`, or nothing if that is outside 0 to 63.
#[inline]
pub(super) fn only(number: i32) -> u64 {
    1u64.checked_shl(number as u32).unwrap_or(0)
}

/// The set of the numbers from 0 to `last`.
#[inline]
pub(super) fn up_to(last: usize) -> u64 {
    u64::MAX >> 63usize.saturating_sub(last)
}

/// A set of counts, each as its excess over `base`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(super) struct Counts {
    pub set: u64,
    pub base: i32,
}

impl Counts {
    /// The set of the excesses over another `base`.
    #[inline]
    pub fn over(self, base: i32) -> u64 {
        let (set, shift) = (self.set, (base - self.base).unsigned_abs());
        if base < self.base { set.checked_shl(shift) } else { set.checked_shr(shift) }.unwrap_or(0)
    }

    #[inline]
    pub fn contains(self, count: i32) -> bool {
        self.set & only(count - self.base) != 0
    }
}

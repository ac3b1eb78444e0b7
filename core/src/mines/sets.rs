//! Sets of small numbers, as the bits of a word.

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

//! Sets of digits.

use crate::bits::Bits;

/// A set of digits from 1 to 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Digits(u16);

impl Digits {
    /// The set in which bit 0 stands for the digit 1.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The set as [`from_bits`](Self::from_bits) takes it.
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// The set of `digit` alone; empty if that is no digit.
    pub const fn of(digit: u8) -> Self {
        Self(bit(digit))
    }

    /// Whether `digit` is in the set.
    pub const fn contains(self, digit: u8) -> bool {
        self.0 & bit(digit) != 0
    }

    /// Whether the set has no digit.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits, lowest first.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        self.0.ones().map(|index| index as u8 + 1)
    }
}

impl core::ops::Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<u8> for Digits {
    fn from_iter<I: IntoIterator<Item = u8>>(digits: I) -> Self {
        Self(digits.into_iter().fold(0, |set, digit| set | bit(digit)))
    }
}

/// The mask of `digit`; 0 for an empty cell.
#[inline]
pub(super) const fn bit(digit: u8) -> u16 {
    if matches!(digit, 1..=16) { 1 << (digit - 1) } else { 0 }
}

/// The mask of the digits from 1 to `digit`.
#[inline]
pub(super) const fn up_to(digit: i32) -> u16 {
    match digit {
        ..=0 => 0,
        16.. => !0,
        _ => (1 << digit) - 1,
    }
}

/// The lowest digit of a mask that is not empty.
#[inline]
pub(super) const fn lowest(mask: u16) -> i32 {
    mask.trailing_zeros() as i32 + 1
}

/// The highest digit of a mask; 0 if it is empty.
#[inline]
pub(super) const fn highest(mask: u16) -> i32 {
    16 - mask.leading_zeros() as i32
}

/// Whether a mask holds at most one digit.
#[inline]
pub(super) const fn is_fixed(mask: u16) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// The mask of those of the `digits` that come more than once.
pub(super) fn repeated(digits: impl Iterator<Item = u8>) -> u16 {
    digits.map(bit).fold((0, 0), |(seen, again), digit| (seen | digit, again | seen & digit)).1
}

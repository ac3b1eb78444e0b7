//! Integers as sets.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use crate::slices::Slice;

/// The positions of the set bits of an integer, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Ones<T>(T);

pub(crate) trait Bits: Sized {
    fn ones(self) -> Ones<Self> {
        Ones(self)
    }
}

macro_rules! impl_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {}

        impl Iterator for Ones<$integer> {
            type Item = usize;

            #[inline]
            fn next(&mut self) -> Option<usize> {
                (self.0 != 0).then(|| {
                    let lowest = self.0.trailing_zeros();
                    self.0 &= self.0 - 1;
                    lowest as usize
                })
            }
        }
    )*};
}

impl_bits!(u8, u16, u32, u64, u128);

/// A set of the numbers below `64 * WORDS`. As an iterator it gives them up, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn only(number: usize) -> Self {
        let mut set = Self::EMPTY;
        set.insert(number);
        set
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.0.update(number / 64, |word| *word |= 1 << (number % 64));
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        if usize::BITS < 64 && cfg!(target_endian = "little") {
            // A small processor calls a function to shift so wide a word.
            return bytemuck::bytes_of(self).at(number / 8) >> (number % 8) & 1 == 1;
        }
        self.0.at(number / 64) >> (number % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    /// Whether the two have a number in common.
    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        // A build for size would not inline an iterator.
        let mut word = 0;
        while word < WORDS && self.0.at(word) & other.0.at(word) == 0 {
            word += 1;
        }
        word < WORDS
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> Iterator for BitSet<WORDS> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let mut index = 0;
        while *self.0.get(index)? == 0 {
            index += 1;
        }
        let word = self.0.get_mut(index)?;
        let lowest = match *word as u32 {
            _ if usize::BITS >= 64 => word.trailing_zeros(),
            // A small processor would search both halves.
            0 => 32 + ((*word >> 32) as u32).trailing_zeros(),
            low => low.trailing_zeros(),
        };
        *word &= *word - 1;
        Some(64 * index + lowest as usize)
    }
}

impl<const WORDS: usize> FromIterator<usize> for BitSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut set = Self::EMPTY;
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }
}

macro_rules! impl_operator {
    ($Operator:ident $operate:ident, $Assign:ident $assign:ident, $words:expr) => {
        impl<const WORDS: usize> $Assign for BitSet<WORDS> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.0.iter_mut().zip(&other.0).for_each(|(a, &b)| *a = $words(*a, b));
            }
        }

        impl<const WORDS: usize> $Operator for BitSet<WORDS> {
            type Output = Self;

            #[inline]
            fn $operate(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

impl_operator!(BitAnd bitand, BitAndAssign bitand_assign, u64::bitand);
impl_operator!(BitOr bitor, BitOrAssign bitor_assign, u64::bitor);
impl_operator!(Sub sub, SubAssign sub_assign, |a: u64, b: u64| a & !b);

//! Sets of an automaton's states, as integers of several widths.

use core::array;
use core::ops::{BitAnd, BitOr};

use bytemuck::Pod;

use crate::slices::Slice;

/// A set of states. It is stored as 32-bit words, so that tables suit sets of any width.
pub trait States: Copy + Default + Eq + BitAnd<Output = Self> + BitOr<Output = Self> {
    type Stored: Pod + Default;

    fn load(stored: Self::Stored) -> Self;
    fn store(self) -> Self::Stored;
    /// The set of state 0.
    fn start() -> Self;
    /// Each state moved `by` 1 or 2 towards the end.
    fn forward(self, by: u32) -> Self;
    /// Each state moved `by` 1 or 2 towards the start.
    fn backward(self, by: u32) -> Self;

    #[inline]
    fn meets(self, other: Self) -> bool {
        self & other != Self::default()
    }
}

#[inline]
pub fn slots<S: States>(words: &[u32]) -> &[S::Stored] {
    let whole = words.len() - words.len() % (size_of::<S::Stored>() / 4);
    bytemuck::try_cast_slice(words.span(0..whole)).unwrap_or_default()
}

#[inline]
pub fn slots_mut<S: States>(words: &mut [u32]) -> &mut [S::Stored] {
    let whole = words.len() - words.len() % (size_of::<S::Stored>() / 4);
    bytemuck::try_cast_slice_mut(words.span_mut(0..whole)).unwrap_or_default()
}

macro_rules! integer_states {
    ($($integer:ty: $words:literal),*) => {$(
        impl States for $integer {
            type Stored = [u32; $words];

            #[inline]
            fn load(stored: Self::Stored) -> Self {
                let placed = |(index, &word): (usize, &u32)| Self::from(word) << (32 * index);
                stored.iter().enumerate().map(placed).fold(0, BitOr::bitor)
            }

            #[inline]
            fn store(self) -> Self::Stored {
                array::from_fn(|index| (self >> (32 * index)) as u32)
            }

            #[inline]
            fn start() -> Self {
                1
            }

            #[inline]
            fn forward(self, by: u32) -> Self {
                self << by
            }

            #[inline]
            fn backward(self, by: u32) -> Self {
                self >> by
            }
        }
    )*};
}

integer_states!(u32: 1, u64: 2, u128: 4);

/// More states than an integer holds, lowest first. On bare metal its operations stay out of line,
/// to save flash.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Wide<Words>(Words);

impl<const N: usize> BitAnd for Wide<[u32; N]> {
    type Output = Self;

    #[cfg_attr(target_os = "none", inline(never))]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0.at(index) & other.0.at(index)))
    }
}

impl<const N: usize> BitOr for Wide<[u32; N]> {
    type Output = Self;

    #[cfg_attr(target_os = "none", inline(never))]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|index| self.0.at(index) | other.0.at(index)))
    }
}

impl<const N: usize> States for Wide<[u32; N]>
where
    [u32; N]: Default,
{
    type Stored = [u32; N];

    fn load(stored: Self::Stored) -> Self {
        Self(stored)
    }

    fn store(self) -> Self::Stored {
        self.0
    }

    fn start() -> Self {
        Self(array::from_fn(|index| (index == 0).into()))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn forward(self, by: u32) -> Self {
        let word = |index: usize| self.0.at_or_default(index);
        Self(array::from_fn(|at| word(at) << by | word(at.wrapping_sub(1)) >> (32 - by)))
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn backward(self, by: u32) -> Self {
        let word = |index: usize| self.0.at_or_default(index);
        Self(array::from_fn(|at| word(at) >> by | word(at + 1) << (32 - by)))
    }
}

/// Bare metal keeps only the narrowest and the widest sets, since each width costs flash.
pub const EVERY_WIDTH: bool = !cfg!(target_os = "none");

/// The words of the narrowest set that holds `states`.
pub const fn words_for(states: usize) -> usize {
    match states {
        0..=32 => 1,
        33..=256 if EVERY_WIDTH => states.div_ceil(32).next_power_of_two(),
        _ => 16,
    }
}

/// Evaluates `$body` with `$set` as the type of a set of `$words`.
macro_rules! with_states {
    ($words:expr, $set:ident => $body:expr) => {{
        use $crate::nonogram::solve::states::{EVERY_WIDTH, Wide};
        match $words {
            1 => with_states!(@ $set = u32, $body),
            2 if EVERY_WIDTH => with_states!(@ $set = u64, $body),
            4 if EVERY_WIDTH => with_states!(@ $set = u128, $body),
            8 if EVERY_WIDTH => with_states!(@ $set = Wide<[u32; 8]>, $body),
            _ => with_states!(@ $set = Wide<[u32; 16]>, $body),
        }
    }};
    (@ $set:ident = $type:ty, $body:expr) => {{
        type $set = $type;
        $body
    }};
}
pub(super) use with_states;

//! The vector instructions of x86-64, detected at run time.
//!
//! [`Vector`] is private, and only the two functions that are compiled for its instructions name
//! it. So its methods run only after [`detect`] has found them.

#![expect(unsafe_code, reason = "vector instructions that not every processor has")]

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitOr, BitXor};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::lanes::{BAND, Lanes, STACK, Square};
use super::portable::Portable;
use super::{BandSearch, Instructions};
use crate::{Budget, Progress};

/// Advances `search` with the newest instructions that it allows and the processor has.
pub(super) fn advance(search: &mut BandSearch, budget: &mut Budget) -> Progress<u32> {
    static DETECTED: AtomicU8 = AtomicU8::new(0);
    if DETECTED.load(Relaxed) == 0 {
        DETECTED.store(detect() as u8, Relaxed);
    }
    let usable = DETECTED.load(Relaxed).min(search.instructions as u8);
    if usable == Instructions::Avx512 as u8 {
        // SAFETY: `detect` found every feature that the function enables.
        unsafe { with_avx512(search, budget) }
    } else if usable == Instructions::Avx2 as u8 {
        // SAFETY: as above.
        unsafe { with_avx2(search, budget) }
    } else {
        with_baseline(search, budget)
    }
}

#[inline(never)]
fn with_baseline(search: &mut BandSearch, budget: &mut Budget) -> Progress<u32> {
    search.run::<Portable>(budget)
}

#[target_feature(enable = "avx2")]
fn with_avx2(search: &mut BandSearch, budget: &mut Budget) -> Progress<u32> {
    search.run::<Vector<false>>(budget)
}

/// The same 256-bit code, with twice the registers, three-way logic and a bit count.
#[target_feature(enable = "avx2,avx512f,avx512vl,avx512bw,avx512bitalg")]
fn with_avx512(search: &mut BandSearch, budget: &mut Budget) -> Progress<u32> {
    search.run::<Vector<true>>(budget)
}

/// Asks the processor what it has, and the operating system which registers it preserves.
#[cold]
fn detect() -> Instructions {
    let has = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 == 1);
    let [osxsave, avx] = [27, 28];
    if __cpuid(0).eax < 7 || !has(__cpuid(1).ecx, &[osxsave, avx]) {
        return Instructions::Portable;
    }
    // SAFETY: OSXSAVE says that the instruction is enabled.
    let preserved = unsafe { _xgetbv(0) } as u32;
    let features = __cpuid_count(7, 0);
    let [avx2, foundation, bw, vl, bitalg] = [5, 16, 30, 31, 12];
    let (ymm_state, zmm_state) = ([1, 2], [5, 6, 7]);
    if !has(preserved, &ymm_state) || !has(features.ebx, &[avx2]) {
        Instructions::Portable
    } else if has(preserved, &zmm_state)
        && has(features.ebx, &[foundation, bw, vl])
        && has(features.ecx, &[bitalg])
    {
        Instructions::Avx512
    } else {
        Instructions::Avx2
    }
}

#[derive(Clone, Copy)]
struct Vector<const AVX512: bool>(__m256i);

/// Defines methods of [`Vector`] whose bodies use its instructions.
macro_rules! vector_methods {
    ($(fn $name:ident $(<const $way:ident>)? ($($parameters:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $way: bool>)? ($($parameters)*) -> $result {
            // SAFETY: the processor has the instructions (see the module's comment), none of them
            // touches memory, and any bits are both a valid vector and a valid array.
            unsafe { $body }
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident::$method:ident: $instruction:ident),*) => {$(
        impl<const AVX512: bool> $operator for Vector<AVX512> {
            type Output = Self;

            vector_methods! {
                fn $method(self, other: Self) -> Self { Self($instruction(self.0, other.0)) }
            }
        }
    )*};
}

operators!(BitAnd::bitand: _mm256_and_si256, BitOr::bitor: _mm256_or_si256, BitXor::bitxor: _mm256_xor_si256);

/// Shuffle controls for the orders 1 2 0 3 and 2 0 1 3.
const NEXT: i32 = 0b11_00_10_01;
const BACK: i32 = 0b11_01_00_10;

impl<const AVX512: bool> Lanes for Vector<AVX512> {
    vector_methods! {
        fn load(square: Square) -> Self { Self(transmute::<Square, __m256i>(square)) }
        fn store(self) -> Square { transmute::<__m256i, Square>(self.0) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn decrement(self) -> Self { Self(_mm256_sub_epi16(self.0, _mm256_set1_epi16(1))) }
        fn times_32(self) -> Self { Self(_mm256_slli_epi16::<5>(self.0)) }
        fn least(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi16(self.0, other.0)) }
        fn meets(self, other: Self) -> bool { _mm256_testz_si256(self.0, other.0) == 0 }

        fn count(self) -> Self {
            if AVX512 {
                return Self(_mm256_popcnt_epi16(self.0));
            }
            let table = _mm256_broadcastsi128_si256(
                _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4),
            );
            let low = _mm256_shuffle_epi8(table, (self & Self::splat(0xf)).0);
            let middle = _mm256_shuffle_epi8(table, _mm256_srli_epi16::<4>(self.0));
            Self(low).plus(Self(middle)).plus(Self(_mm256_srli_epi16::<8>(self.0)))
        }

        fn next<const WAY>(self) -> Self {
            Self(match WAY {
                BAND => _mm256_shufflehi_epi16::<NEXT>(_mm256_shufflelo_epi16::<NEXT>(self.0)),
                STACK => _mm256_permute4x64_epi64::<NEXT>(self.0),
            })
        }

        fn previous<const WAY>(self) -> Self {
            Self(match WAY {
                BAND => _mm256_shufflehi_epi16::<BACK>(_mm256_shufflelo_epi16::<BACK>(self.0)),
                STACK => _mm256_permute4x64_epi64::<BACK>(self.0),
            })
        }

        fn minimum(self) -> u16 {
            let high = _mm256_extracti128_si256::<1>(self.0);
            let halves = _mm_min_epu16(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si32(_mm_minpos_epu16(halves)) as u16
        }
    }
}

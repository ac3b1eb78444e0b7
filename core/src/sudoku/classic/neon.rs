//! The vector instructions of 64-bit ARM, which every processor that this is compiled for has.

#![expect(unsafe_code, reason = "intrinsics are unsafe outside a `target_feature` function")]

use core::arch::aarch64::*;
use core::mem::transmute;
use core::ops::{BitAnd, BitOr, BitXor};

use super::lanes::{BAND, Lanes, STACK, Square};

/// The first two bands, and then the third with the padding.
#[derive(Clone, Copy)]
pub(super) struct Neon(uint16x8_t, uint16x8_t);

/// Defines methods of [`Neon`] whose bodies use its instructions.
macro_rules! neon_methods {
    ($(fn $name:ident $(<const $way:ident>)? ($($parameters:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $way: bool>)? ($($parameters)*) -> $result {
            // SAFETY: the target has the instructions, none of them touches memory, and any bits
            // are both a valid vector and a valid array.
            unsafe { $body }
        }
    )*};
}

/// Defines methods that are one instruction on each half.
macro_rules! lane_by_lane {
    ($($name:ident: $instruction:ident),*) => {
        neon_methods! {$(
            fn $name(self, other: Self) -> Self {
                Self($instruction(self.0, other.0), $instruction(self.1, other.1))
            }
        )*}
    };
}

impl BitAnd for Neon {
    type Output = Self;
    lane_by_lane!(bitand: vandq_u16);
}

impl BitOr for Neon {
    type Output = Self;
    lane_by_lane!(bitor: vorrq_u16);
}

impl BitXor for Neon {
    type Output = Self;
    lane_by_lane!(bitxor: veorq_u16);
}

/// The bytes of two bands in the orders 1 2 0 3 and 2 0 1 3.
const NEXT: [u8; 16] = [2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15];
const BACK: [u8; 16] = [4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15];

impl Neon {
    neon_methods! {
        fn shuffled(self, order: [u8; 16]) -> Self {
            let order = transmute::<[u8; 16], uint8x16_t>(order);
            let half = |half| vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(half), order));
            Self(half(self.0), half(self.1))
        }
    }
}

impl Lanes for Neon {
    lane_by_lane!(without: vbicq_u16, plus: vaddq_u16, least: vminq_u16, equals: vceqq_u16);

    neon_methods! {
        fn load(square: Square) -> Self {
            let [low, high] = transmute::<Square, [uint16x8_t; 2]>(square);
            Self(low, high)
        }

        fn store(self) -> Square { transmute::<[uint16x8_t; 2], Square>([self.0, self.1]) }
        fn decrement(self) -> Self { self.plus(Self(vdupq_n_u16(!0), vdupq_n_u16(!0))) }
        fn times_32(self) -> Self { Self(vshlq_n_u16::<5>(self.0), vshlq_n_u16::<5>(self.1)) }
        fn minimum(self) -> u16 { vminvq_u16(vminq_u16(self.0, self.1)) }

        fn meets(self, other: Self) -> bool {
            let Self(low, high) = self & other;
            vmaxvq_u32(vreinterpretq_u32_u16(vorrq_u16(low, high))) != 0
        }

        fn count(self) -> Self {
            let half = |half| vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(half)));
            Self(half(self.0), half(self.1))
        }

        // Along a stack, the padding gets some band's values. Every use masks them.
        fn next<const WAY>(self) -> Self {
            match WAY {
                BAND => self.shuffled(NEXT),
                STACK => Self(vextq_u16::<4>(self.0, self.1), self.0),
            }
        }

        fn previous<const WAY>(self) -> Self {
            match WAY {
                BAND => self.shuffled(BACK),
                STACK => {
                    let first = vcombine_u16(vget_low_u16(self.1), vget_low_u16(self.0));
                    Self(first, vextq_u16::<4>(self.0, self.0))
                }
            }
        }
    }
}

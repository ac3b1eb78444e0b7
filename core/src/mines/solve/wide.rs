//! Counts too large for `f64`: the largest board has some 2^65000 layouts.

use core::ops::{Add, Mul};

use bytemuck::{Pod, Zeroable};

const UNIT: f64 = f64::from_bits((1023 + 256) << 52);
const PER_UNIT: f64 = 1.0 / UNIT;

/// `value` times [`UNIT`] to the power `scale`. The value is 0, or from 1 up to about `UNIT`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(in crate::mines) struct Wide {
    value: f64,
    scale: i32,
}

impl Wide {
    pub const ONE: Self = Self { value: 1.0, scale: 0 };

    /// `value` must be finite and not negative.
    #[inline]
    pub fn new(value: f64) -> Self {
        Self::scaled(value, 0)
    }

    #[inline]
    fn scaled(mut value: f64, mut scale: i32) -> Self {
        // Positive floats order as their bits do, and integers compare faster without an FPU.
        while (UNIT.to_bits()..f64::INFINITY.to_bits()).contains(&value.to_bits()) {
            (value, scale) = (value * PER_UNIT, scale + 1);
        }
        while (1..1f64.to_bits()).contains(&value.to_bits()) {
            (value, scale) = (value * UNIT, scale - 1);
        }
        Self { value, scale }
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.value.to_bits() == 0
    }

    /// Whether it is near enough to the whole numbers that `f64` holds exactly, for rounding to show.
    #[inline]
    pub fn is_about_exact(self) -> bool {
        self.scale <= 0 && self.value.to_bits() < ((1u64 << 54) as f64).to_bits()
    }

    /// This times a modest factor.
    #[inline]
    pub fn times(self, factor: f64) -> Self {
        Self::scaled(self.value * factor, self.scale)
    }

    /// This over `whole`, which is not 0. The result is 0 only if this is.
    pub fn share_of(self, whole: Self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        let scale = self.scale - whole.scale;
        let factor = if scale < 0 { PER_UNIT } else { UNIT };
        let share =
            (0..scale.unsigned_abs().min(6)).fold(self.value / whole.value, |x, _| x * factor);
        f64::from_bits(share.to_bits().max(f64::MIN_POSITIVE.to_bits()))
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::scaled(self.value * other.value, self.scale + other.scale)
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let ordered = other.is_zero() || !self.is_zero() && self.scale >= other.scale;
        let (large, small) = if ordered { (self, other) } else { (other, self) };
        match large.scale - small.scale {
            0 => Self { value: large.value + small.value, ..large },
            1 => Self { value: large.value + small.value * PER_UNIT, ..large },
            _ => large,
        }
    }
}

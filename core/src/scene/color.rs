//! Colours.

use core::fmt;

use crate::slices::Slice;

/// Red, green and blue. It displays as `#1f5fd0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// Black.
    pub const BLACK: Self = Self::grey(0);
    /// White.
    pub const WHITE: Self = Self::grey(255);

    /// The colour that is written `0xRRGGBB`.
    pub const fn new(number: u32) -> Self {
        let [_, rgb @ ..] = number.to_be_bytes();
        Self(rgb)
    }

    /// The grey of this lightness.
    pub const fn grey(lightness: u8) -> Self {
        Self([lightness; 3])
    }

    /// White paper for 0, and then sixteen inks that are easy to tell apart.
    pub fn stock(color: u8) -> Self {
        const INKS: [u32; 16] = [
            0x000000, 0xD62728, 0x1F5FD0, 0x2CA02C, 0xFF7F0E, 0x8E44AD, 0x8C564B, 0xF08CC8,
            0x8A8A8A, 0xF0D000, 0x17BECF, 0x808000, 0x101070, 0x9BE564, 0x700018, 0x00706A,
        ];
        color.checked_sub(1).map_or(Self::WHITE, |ink| Self::new(INKS.at(ink % 16)))
    }

    /// A pale colour for a [risk](super::Figure::Risk), from green to red. Only certainty gets either end.
    pub fn heat(percent: u8) -> Self {
        const STEPS: [(u8, u32); 7] = [
            (0, 0x87FF87),
            (9, 0xAFFFAF),
            (19, 0xD7FFAF),
            (33, 0xFFFFAF),
            (52, 0xFFD787),
            (74, 0xFFAF87),
            (99, 0xFF8787),
        ];
        Self::new(STEPS.iter().find(|step| percent <= step.0).map_or(0xFF5F5F, |step| step.1))
    }

    /// How light it looks, from 0 to 255.
    pub fn lightness(self) -> u8 {
        let [red, green, blue] = self.0.map(u32::from);
        ((299 * red + 587 * green + 114 * blue) / 1000) as u8
    }

    /// Black or white, whichever reads better on it.
    #[must_use]
    pub fn contrast(self) -> Self {
        if self.lightness() < 140 { Self::WHITE } else { Self::BLACK }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

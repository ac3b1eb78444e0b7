//! What a clue sees along rays. All rays are followed at once, as runs of bits.

use super::{Filling, Place};

/// Where the rays begin and end among the places of a clue.
#[derive(Clone, Copy)]
pub(in crate::mines) struct Rays {
    firsts: u64,
    lasts: u64,
}

impl Rays {
    pub fn of(places: &[Place]) -> Self {
        let (mut firsts, mut lasts, mut is_last) = (0, 0, true);
        for place in places.iter().rev().filter(|place| place.weight != 0) {
            lasts = lasts << 1 | u64::from(is_last);
            is_last = place.weight == 1;
            firsts = firsts << 1 | u64::from(is_last);
        }
        Self { firsts, lasts }
    }

    /// The places that no mine hides.
    pub fn visible(&self, mines: u64) -> u64 {
        // A carry runs along each ray, up to its first mine or its last place.
        let passable = !(mines | self.lasts);
        (passable.wrapping_add(self.firsts) ^ passable) & !mines
    }

    /// The count of a clue that sees itself, and up to the `mines`.
    pub fn count(&self, mines: u64) -> i32 {
        1 + self.visible(mines).count_ones() as i32
    }

    /// The places that may be visible or not, and the first of those on each ray.
    fn in_doubt(&self, Filling { mines, unknown }: Filling) -> (u64, u64) {
        let doubtful = self.visible(mines) & !self.visible(mines | unknown);
        (doubtful, doubtful & (self.firsts | !(doubtful << 1)))
    }

    /// The unknown places that may be visible, at most so many `further` than a ray's first.
    pub fn unknown_within(&self, filling: Filling, further: u32) -> u64 {
        let (doubtful, mut near) = self.in_doubt(filling);
        for _ in 0..further {
            near |= near << 1 & doubtful;
        }
        near & filling.unknown
    }

    /// The set of how many more places may be visible than are sure to be.
    pub fn gains(&self, filling: Filling) -> u64 {
        let (mut doubtful, heads) = self.in_doubt(filling);
        let (mut going, mut stopped) = (1, 0);
        while doubtful != 0 {
            let place = doubtful & doubtful.wrapping_neg();
            if place & heads != 0 {
                (going, stopped) = (going | stopped, 0);
            }
            if place & filling.unknown != 0 {
                stopped |= going;
            }
            (going, doubtful) = (going << 1, doubtful ^ place);
        }
        going | stopped
    }

    /// Whether with `other` mines, the same places are in doubt and, if any are, as many are sure.
    pub fn is_alike(&self, filling @ Filling { mines, unknown }: Filling, other: u64) -> bool {
        let (doubtful, _) = self.in_doubt(filling);
        doubtful == self.in_doubt(Filling { mines: other, unknown }).0
            && (doubtful == 0 || self.count(mines) == self.count(other))
    }
}

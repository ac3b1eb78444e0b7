//! How much is left to each side of a bitboard, and so which moves to try first.

use super::bitboard::{Bitboard, Sides, completions};
use super::placements::{LOSSES, WINS};
use crate::bits::Bits;

/// The weight of a placement that lacks no stone. Each one that it lacks halves that.
pub(super) const CERTAIN: u32 = 1 << 16;

/// Counts the placements that are not spoilt, and again those of them that lack at most two stones.
#[inline]
fn prospects(placements: &[u64], own: u64, opposing: u64) -> u32 {
    let but_one = |points: u64| points & points.wrapping_sub(1);
    let count =
        |&it: &u64| u32::from(it & opposing == 0) << u8::from(but_one(but_one(it & !own)) == 0);
    placements.iter().map(count).sum()
}

fn weight(placement: u64, stones: u64) -> u32 {
    CERTAIN >> (placement & !stones).count_ones().min(CERTAIN.ilog2())
}

impl Bitboard<'_> {
    /// The Erdős–Selfridge potential of a side. The other can stop it from ever winning if that is
    /// under a half, or under one with the move.
    pub fn potential(&self, side: usize, own: u64, opposing: u64) -> u32 {
        let alive = self.placements.all(WINS + side % 2).iter().filter(|&it| it & opposing == 0);
        alive.map(|&placement| weight(placement, own)).sum()
    }

    /// How soon to try `bit`, from 1; 0 if it can make no difference.
    #[inline]
    pub fn appeal(&self, ply: usize, [me, other]: &Sides, empty: u64, bit: usize) -> u32 {
        let (side, point) = (ply % 2, 1 << bit);
        let [mine, theirs] = [side, 1 - side].map(|side| self.placements.through(bit, WINS + side));
        if !self.has_gravity() && !self.has_losses {
            let weigh = |placements: &[u64], own, opposing| {
                let alive = placements.iter().filter(|&it| it & opposing == 0);
                alive.map(|&placement| weight(placement, own).div_ceil(256)).sum::<u32>()
            };
            return (weigh(mine, me.stones, other.stones) + weigh(theirs, other.stones, me.stones))
                .min(0xFF00);
        }
        let wins = completions(mine, me.stones) & empty & !me.wins;
        let prospects =
            prospects(mine, me.stones, other.stones) + prospects(theirs, other.stones, me.stones);
        let mut appeal = 0x4000 + 4 * prospects.min(63);
        appeal += 256 * wins.ones().count() as u32;
        if self.has_gravity() {
            let good = if (self.area - ply).is_multiple_of(2) {
                !self.placements.index.upper
            } else {
                self.placements.index.upper
            };
            appeal += 128 * u32::from(wins & good != 0);
            appeal -= 512 * u32::from(self.under(me.wins & empty) & point != 0);
        }
        if self.has_losses {
            let through = self.placements.through(bit, LOSSES + side);
            let losses = completions(through, me.stones) & empty & !me.losses;
            let alive = through.iter().filter(|&it| it & other.stones == 0).count().min(63);
            appeal -= 64 * losses.ones().count() as u32 + 8 * alive as u32;
            appeal -= 512 * u32::from(other.losses & point != 0);
        }
        appeal
    }
}

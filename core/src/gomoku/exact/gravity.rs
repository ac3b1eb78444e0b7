//! What follows from stones falling: who gets which points of a column.

use super::bitboard::{Bitboard, Sides};
use super::board::{Score, win_in};
use super::placements::{BITS, WINS};
use crate::bits::Bits;
use crate::slices::Slice;

impl Bitboard<'_> {
    /// The points right under `points`.
    #[inline]
    pub fn under(&self, points: u64) -> u64 {
        (points & !self.placements.index.bottom) >> 1
    }

    /// Each column up to the lowest of `points`, or whole if it has none.
    fn up_to(&self, points: u64) -> u64 {
        let stops = points | self.placements.index.top;
        stops ^ (stops - self.placements.index.bottom)
    }

    /// Under gravity, the most that the side to move can score if the other always answers on top of
    /// its stone (Allis's claimeven). With an odd number of points left, that takes a column in
    /// which the other side wins on the odd row.
    #[inline]
    pub fn against_follow_up(
        &mut self,
        ply: usize,
        [me, other]: &Sides,
        empty: u64,
        open: u64,
    ) -> Option<Score> {
        let index = &self.placements.index;
        let (mut claimed, is_odd) = (index.upper, (self.area - ply) % 2 == 1);
        if is_odd {
            let threats = other.wins & empty & !index.upper & !open;
            let threat = threats.ones().next()?;
            let foot = (index.bottom << (BITS - 1 - threat)).leading_zeros();
            claimed ^= ((2 << foot) - 1) << (threat - foot as usize);
        }
        // Where a claimed point is open, the answer is another such point, so none is sure.
        let claimed = claimed & empty & !open;
        let reached = self.up_to(other.wins & claimed);
        let (mine, theirs) = (me.stones | (reached & empty & !claimed), other.stones | claimed);
        match self.can_make(ply, mine) {
            true => None,
            false if is_odd || self.can_make(ply + 1, theirs) => Some(-win_in(self.area)),
            false => Some(0),
        }
    }

    /// Whether `points` hold a winning placement of the side that moves at `ply`. The one that did
    /// last time mostly does again.
    #[inline]
    fn can_make(&mut self, ply: usize, points: u64) -> bool {
        let is_held = |placement: u64| placement & !points == 0;
        is_held(self.witnesses.at(ply % 2)) || {
            let found = self.placements.all(WINS + ply % 2).iter().copied().find(|&it| is_held(it));
            found.map(|it| self.witnesses.put(ply % 2, it)).is_some()
        }
    }
}

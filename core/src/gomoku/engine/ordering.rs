//! Which move to try next.
//!
//! There are no move lists. Each pick is one pass over the board that vector instructions make
//! cheap, so a ply needs only the set of moves that it has yet to try.

use bytemuck::{Pod, Zeroable};

use super::plane::{Plane, Spot, Spots, stride, within};
use super::position::Position;
use super::selectivity::{Depth, HISTORY_GAIN, HISTORY_LOSS, HISTORY_SHIFT, PLY};
use super::weights::NEARNESS;
use crate::Player;
use crate::bits::Bits;
use crate::slices::Slice;

/// The ways that a point can lie to another: far; 1 to 4 steps along a row or column; the same along
/// a diagonal; a knight's move; elsewhere within three steps.
pub(super) const BEARINGS: usize = 11;

/// The most that history and nearness add to a move's appeal.
#[expect(clippy::indexing_slicing, reason = "evaluated when compiling")]
const MOST_BONUS: u8 = {
    let (mut most, mut index) = (0, 0);
    while index < BEARINGS * BEARINGS {
        let near = NEARNESS[0][index / BEARINGS] + NEARNESS[1][index % BEARINGS];
        (most, index) = (if near > most { near } else { most }, index + 1);
    }
    most + (u8::MAX >> HISTORY_SHIFT)
};

/// The most promising of some moves, and its appeal.
type Pick = Option<(Spot, u8)>;

/// The bearing of the spot that is `difference` after another.
pub(super) const fn bearing<const BLOCKS: usize>(difference: usize) -> usize {
    let side = stride::<BLOCKS>();
    let centred = difference.wrapping_add(side / 2 * (side + 1)) % (16 * BLOCKS);
    let (down, right) = ((centred / side).abs_diff(side / 2), (centred % side).abs_diff(side / 2));
    match if down < right { (down, right) } else { (right, down) } {
        (0, far @ 1..=4) => far,
        (near, far @ 1..=4) if near == far => 4 + far,
        (1, 2) => 9,
        (_, 3) => 10,
        _ => 0,
    }
}

/// The history heuristic: how often a move has lately proved best, for black and white.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct HistoryTable<const BLOCKS: usize>([Plane<BLOCKS>; 2]);

impl<const BLOCKS: usize> HistoryTable<BLOCKS> {
    /// The [`bearing`] of each difference.
    #[expect(clippy::indexing_slicing, reason = "evaluated when compiling")]
    const BEARINGS: &'static [[u8; 16]; BLOCKS] = &{
        let (mut table, mut at) = ([[0; 16]; BLOCKS], 0);
        while at < 16 * BLOCKS {
            table[at / 16][at % 16] = bearing::<BLOCKS>(at) as u8;
            at += 1;
        }
        table
    };

    /// The bonus for each spot after the last and the last but one stone, written out twice so that a
    /// slice of it is the table for a stone anywhere.
    #[expect(clippy::indexing_slicing, reason = "evaluated when compiling")]
    const NEAR: &'static [[[[u8; 16]; BLOCKS]; 2]; 2] = &{
        let mut tables = [[[[0; 16]; BLOCKS]; 2]; 2];
        let mut index = 0;
        while index < 4 * 16 * BLOCKS {
            let (copy, at) = (index / (16 * BLOCKS), index % (16 * BLOCKS));
            tables[copy / 2][copy % 2][at / 16][at % 16] =
                NEARNESS[copy / 2][bearing::<BLOCKS>(at)];
            index += 1;
        }
        tables
    };

    /// Learns from a move that was searched to `depth`.
    pub fn record(&mut self, player: Player, at: Spot, depth: Depth, was_best: bool) {
        let weight = i32::from(depth / PLY).clamp(0, 7) + 1;
        self.0.update(player as usize, |plane| {
            let old = i32::from(plane.get(at));
            let change = if was_best { (255 - old) * HISTORY_GAIN } else { -old * HISTORY_LOSS };
            plane.set(at, (old + ((change * weight) >> 8)) as u8);
        });
    }

    pub fn best(&self, position: &Position<'_, BLOCKS>, moves: &Spots<BLOCKS>) -> Pick {
        if cfg!(target_os = "none") {
            return self.best_one_by_one(position, moves);
        }
        let best = self.best_by_blocks(position, moves);
        debug_assert!(
            position.stones_key & 63 != 0 || best == self.best_one_by_one(position, moves)
        );
        best
    }

    fn best_one_by_one(&self, position: &Position<'_, BLOCKS>, moves: &Spots<BLOCKS>) -> Pick {
        let me = position.turn.player;
        let (appeal, history) = (position.lines.appeal(me), self.0.get(me as usize)?);
        let [last, earlier] = position.recent.map(usize::from);
        // Good moves lie near the last stone. Once one is found, no bonus lets most others catch up.
        let (mut best, mut least, mut block) = (0, 0, last / 16);
        for _ in 0..BLOCKS {
            for lane in (moves.0.at(block) & appeal.at_least(block, least)).ones() {
                let at = 16 * block + lane;
                let bearing = |stone: usize| {
                    let round = if at < stone { 16 * BLOCKS } else { 0 };
                    Self::BEARINGS.as_flattened().at(at + round - stone)
                };
                let near = NEARNESS[0].at(bearing(last)) + NEARNESS[1].at(bearing(earlier));
                let sum = appeal.get(at).saturating_add(near + (history.get(at) >> HISTORY_SHIFT));
                best = best.max(usize::from(sum) << 16 | (at + 1));
                least = least.max(sum.saturating_sub(MOST_BONUS));
            }
            block = if block + 1 == BLOCKS { 0 } else { block + 1 };
        }
        Some(((best & 0xFFFF).checked_sub(1)?, (best >> 16) as u8))
    }

    fn best_by_blocks(&self, position: &Position<'_, BLOCKS>, moves: &Spots<BLOCKS>) -> Pick {
        let me = position.turn.player;
        let near = |age: usize| {
            let start = 16 * BLOCKS - within::<BLOCKS>(position.recent.at(age).into());
            let table = Self::NEAR.get(age)?.as_flattened().as_flattened();
            table.get(start..)?.as_chunks::<16>().0.first_chunk::<BLOCKS>()
        };
        let appeal = position.lines.appeal(me).bytes().as_chunks::<16>().0;
        let history = self.0.get(me as usize)?.bytes().as_chunks::<16>().0;
        let bonuses = history.iter().zip(near(0)?.iter().zip(near(1)?));

        // For each of the 16 lanes, the best appeal and above it the block that has it.
        let mut lanes = [0_i16; 16];
        for (block, ((&wanted, appeal), (history, (last, earlier)))) in
            moves.0.iter().zip(appeal).zip(bonuses).enumerate()
        {
            if wanted == 0 {
                continue;
            }
            lanes = core::array::from_fn(|lane| {
                let bonus = last.at(lane).wrapping_add(earlier.at(lane));
                let bonus = bonus.wrapping_add(history.at(lane) >> HISTORY_SHIFT);
                let key =
                    i16::from(appeal.at(lane).saturating_add(bonus)) << 7 | (block as i16 + 1);
                lanes.at(lane).max(key & -i16::from(wanted & 1 << lane != 0))
            });
        }
        let keys = lanes.iter().zip(0..).map(|(&key, lane)| (key as u32) << 4 | lane);
        let best = keys.fold(0, u32::max) as usize;
        Some(((best >> 4 & 127).checked_sub(1)? * 16 + best % 16, (best >> 11) as u8))
    }
}

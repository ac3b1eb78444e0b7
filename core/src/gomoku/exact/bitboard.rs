//! A position as a few words, for rules that [`Placements`] can hold.

use bytemuck::{Pod, Zeroable};

use super::appeal::CERTAIN;
use super::board::{After, Board, Listed, Score, win_in};
use super::placements::{BITS, Building, LOSSES, Placements, WINS};
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::gomoku::field::Stone;
use crate::gomoku::{MAX_SIDE, View};
use crate::slices::Slice;
use crate::{Arena, Player};

/// One side's points.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Side {
    pub stones: u64,
    /// Where its next stone would win, and where that would lose. Some are taken.
    pub wins: u64,
    pub losses: u64,
    /// A hash of the other side's placements that its stones have spoilt.
    spoilt: u64,
}

/// The side to move and the other.
pub(super) type Sides = [Side; 2];

pub(super) struct Bitboard<'a> {
    pub placements: Placements<'a>,
    /// For each ply.
    line: &'a mut [Sides],
    /// The points that were empty at the root, and how many they are.
    all: u64,
    pub area: usize,
    /// Under gravity, how many columns they are in; otherwise 0.
    columns: u32,
    pub has_losses: bool,
    to_move: Player,
    /// The moves that the last look at bounds has left.
    safe: u64,
    /// For each side, the placement that it was last seen to get against a follow-up.
    pub witnesses: [u64; 2],
}

#[inline]
const fn mix(bits: u64, factor: u64) -> u64 {
    (bits ^ bits >> 32).wrapping_mul(factor)
}

/// All that is left of a game is which points are empty and which placements are not spoilt, so
/// positions that differ only in stones that no longer count have one key.
#[inline]
const fn key([me, other]: &Sides) -> u64 {
    let taken = mix(mix(me.stones | other.stones, 0x9E37_79B9_7F4A_7C15), 0xBF58_476D_1CE4_E5B9);
    mix(mix(taken.wrapping_add(me.spoilt).wrapping_sub(other.spoilt), 0x94D0_49BB_1331_11EB), 1)
}

/// The points that complete one of `placements`, given `stones`.
#[inline]
pub(super) fn completions(placements: &[u64], stones: u64) -> u64 {
    placements.iter().fold(0, |points, placement| {
        let lacking = placement & !stones;
        points | if lacking & lacking.wrapping_sub(1) == 0 { lacking } else { 0 }
    })
}

impl<'a> Bitboard<'a> {
    pub fn carve(
        building: Building,
        view: View<'_>,
        arena: &mut Arena<'a>,
    ) -> Result<Self, OutOfWorkspace> {
        let (placements, area) = (Placements::carve(building, arena)?, usize::from(building.empty));
        let line: &mut [Sides] = arena.take(area + 1)?;
        let all = u64::MAX >> (BITS - area);
        let has_losses =
            !placements.all(LOSSES).is_empty() || !placements.all(LOSSES + 1).is_empty();
        let columns =
            if view.rules.has_gravity() { placements.index.bottom.count_ones() } else { 0 };
        let side = |side: usize| {
            let points = |kind| completions(placements.all(kind + side), 0);
            Side { wins: points(WINS), losses: points(LOSSES), ..Side::default() }
        };
        line.put(0_usize, [side(0), side(1)]);
        let (to_move, witnesses) = (view.to_move(), [u64::MAX; 2]);
        Ok(Self { placements, line, all, area, columns, has_losses, to_move, safe: 0, witnesses })
    }

    pub const fn has_gravity(&self) -> bool {
        self.columns > 0
    }

    /// The empty points, and those of them that can be played.
    #[inline]
    fn empty(&self, [me, other]: &Sides) -> (u64, u64) {
        let taken = me.stones | other.stones;
        let held =
            if self.has_gravity() { taken << 1 | self.placements.index.bottom } else { u64::MAX };
        (self.all & !taken, self.all & !taken & held)
    }

    /// The position after a stone on `bit` that ends nothing.
    #[inline(always)]
    fn after(&self, ply: usize, &[mut me, other]: &Sides, bit: usize) -> Sides {
        let (side, point) = (ply % 2, 1 << bit);
        let spoil = |kind: usize, factor: u64| {
            let placements = self.placements.through(bit, kind + 1 - side).iter();
            placements.fold(0_u64, |sum, &rest| {
                let hash = mix(mix(rest | point, factor), 0xBF58_476D_1CE4_E5B9);
                sum.wrapping_add(if rest & me.stones == 0 { hash } else { 0 })
            })
        };
        let mut spoilt = spoil(WINS, 0x94D0_49BB_1331_11EB);
        if self.has_losses {
            spoilt = spoilt.wrapping_add(spoil(LOSSES, 0xD6E8_FEB8_6659_FD93));
            me.losses |= completions(self.placements.through(bit, LOSSES + side), me.stones);
        }
        me.wins |= completions(self.placements.through(bit, WINS + side), me.stones);
        (me.stones, me.spoilt) = (me.stones | point, me.spoilt.wrapping_add(spoilt));
        [other, me]
    }

    /// The [bounds](Board::bounds) of `sides`, and the moves that do not lose at once.
    #[inline(always)]
    fn judge(&mut self, ply: usize, sides @ [me, other]: &Sides) -> ((Score, Score), u64) {
        let (empty, open) = self.empty(sides);
        let (forced, exactly) = (open & other.wins, |score| ((score, score), 0));
        let mut safe = open & !me.losses;
        if open & me.wins != 0 {
            return exactly(win_in(ply + 1));
        } else if safe == 0 {
            return exactly(if open == 0 { 0 } else { -win_in(ply + 1) });
        }
        safe &= if forced == 0 { u64::MAX } else { forced };
        safe &= if self.has_gravity() { !self.under(other.wins & empty) } else { u64::MAX };
        if safe == 0 || forced & forced.wrapping_sub(1) != 0 {
            return exactly(-win_in(ply + 2));
        }
        let (low, high) = (-win_in(ply + 4), win_in(ply + 3));
        let bounds = if self.has_losses {
            (-win_in(ply + 3), win_in(ply + 2))
        } else if self.has_gravity() {
            (low, self.against_follow_up(ply, sides, empty, open).unwrap_or(high))
        } else {
            let can_win = self.potential(ply, me.stones, other.stones) >= CERTAIN / 2;
            let can_lose = self.potential(ply + 1, other.stones, me.stones) >= CERTAIN;
            (if can_lose { low } else { 0 }, if can_win { high } else { 0 })
        };
        (bounds, safe)
    }
}

impl Board for Bitboard<'_> {
    /// Each ply has its own copy of the position.
    type Undo = u8;

    const TAKING_BACK: u32 = 2;

    fn cost(&self) -> u32 {
        if self.has_gravity() { 30 + 20 * self.columns } else { 10 + 4 * self.area as u32 }
    }

    #[inline]
    fn bounds(&mut self, ply: usize) -> (Score, Score) {
        let bounds;
        (bounds, self.safe) = self.judge(ply, &self.line.at(ply));
        bounds
    }

    fn is_threatened(&self, ply: usize) -> bool {
        let sides = self.line.at(ply);
        self.empty(&sides).1 & sides[1].wins != 0
    }

    #[inline]
    fn key(&self, ply: usize) -> u64 {
        key(&self.line.at(ply))
    }

    /// Without gravity there are too many moves for that to pay.
    #[inline]
    fn foresee(
        &mut self,
        ply: usize,
        threshold: Score,
        probe: impl Fn(u64) -> Option<Score>,
    ) -> Option<Score> {
        if !self.has_gravity() || self.safe & self.safe.wrapping_sub(1) == 0 {
            return None;
        }
        let (sides, mut keys, mut count) = (self.line.at(ply), [0; MAX_SIDE as usize], 0);
        for bit in self.safe.ones() {
            let next = self.after(ply, &sides, bit);
            let ((_, high), _) = self.judge(ply + 1, &next);
            if -high >= threshold {
                return Some(-high);
            }
            keys.put(count, key(&next));
            count += 1;
        }
        // One after the other, the probes wait for memory together.
        keys.iter().take(count).filter_map(|&key| Some(-probe(key)?)).find(|&it| it >= threshold)
    }

    #[inline]
    fn list(&self, ply: usize, moves: &mut [Listed]) -> Option<usize> {
        let sides = self.line.at(ply);
        let (empty, open) = self.empty(&sides);
        let wanted = if ply == 0 { open } else { self.safe };
        let (is_forced, mut count) = (wanted & wanted.wrapping_sub(1) == 0, 0);
        for bit in wanted.ones() {
            let appeal = if is_forced { 1 } else { self.appeal(ply, &sides, empty, bit) };
            // One move that makes no difference stands for them all.
            if appeal > 0 || count == 0 || ply == 0 {
                *moves.get_mut(count)? = appeal << 16 | bit as Listed;
                count += 1;
            }
        }
        Some(count)
    }

    fn stalemate(&self, _: usize) -> Score {
        0
    }

    #[inline]
    fn play(&mut self, ply: usize, m: u16) -> (u8, After) {
        let (sides @ [me, _], point) = (self.line.at(ply), 1 << m);
        if (me.wins | me.losses) & point != 0 {
            return (0, if me.wins & point != 0 { After::Won } else { After::Lost });
        }
        self.line.put(ply + 1, self.after(ply, &sides, m.into()));
        (0, After::OtherSide)
    }

    fn take_back(&mut self, _: u16, _: u8) {}

    fn reset(&mut self) {}

    fn stone(&self, m: u16) -> Stone {
        Stone::new(self.placements.index.points.as_flattened().at(m).into(), self.to_move as usize)
    }
}

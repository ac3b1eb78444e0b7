//! A position as a few words, for rules that [`Placements`] can hold.

use bytemuck::{Pod, Zeroable};

use super::board::{After, Board, Listed, Score, win_in};
use super::placements::{BITS, Building, LOSSES, Placements, WINS};
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::gomoku::View;
use crate::gomoku::field::Stone;
use crate::slices::Slice;
use crate::{Arena, Player};

/// The weight of a placement that lacks no stone. Each one that it lacks halves that.
const CERTAIN: u32 = 1 << 16;

/// One side's points.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Side {
    stones: u64,
    /// Where its next stone would win, and where that would lose. Some are taken.
    wins: u64,
    losses: u64,
}

pub(super) struct Bitboard<'a> {
    placements: Placements<'a>,
    /// For each ply, the side to move and the other.
    line: &'a mut [[Side; 2]],
    /// The points that were empty at the root, and how many they are.
    all: u64,
    area: usize,
    has_gravity: bool,
    has_losses: bool,
    to_move: Player,
    /// The moves that the last look at bounds has left.
    safe: u64,
}

/// The points that complete one of `placements`, given `stones`.
#[inline]
fn completions(placements: &[u64], stones: u64) -> u64 {
    placements.iter().fold(0, |points, placement| {
        let lacking = placement & !stones;
        points | if lacking & lacking.wrapping_sub(1) == 0 { lacking } else { 0 }
    })
}

fn weight(placement: u64, stones: u64) -> u32 {
    CERTAIN >> (placement & !stones).count_ones().min(CERTAIN.ilog2())
}

impl<'a> Bitboard<'a> {
    pub fn carve(
        building: Building,
        view: View<'_>,
        arena: &mut Arena<'a>,
    ) -> Result<Self, OutOfWorkspace> {
        let (placements, area) = (Placements::carve(building, arena)?, usize::from(building.empty));
        let line: &mut [[Side; 2]] = arena.take(area + 1)?;
        let all = u64::MAX >> (BITS - area);
        let has_losses =
            !placements.all(LOSSES).is_empty() || !placements.all(LOSSES + 1).is_empty();
        let (has_gravity, to_move) = (view.rules.has_gravity(), view.to_move());
        let side = |side: usize| {
            let points = |kind| completions(placements.all(kind + side), 0);
            Side { stones: 0, wins: points(WINS), losses: points(LOSSES) }
        };
        line.put(0_usize, [side(0), side(1)]);
        Ok(Self { placements, line, all, area, has_gravity, has_losses, to_move, safe: 0 })
    }

    /// The empty points, and those of them that can be played.
    #[inline]
    fn empty(&self, [me, other]: &[Side; 2]) -> (u64, u64) {
        let taken = me.stones | other.stones;
        let held =
            if self.has_gravity { taken << 1 | self.placements.index.bottom } else { u64::MAX };
        (self.all & !taken, self.all & !taken & held)
    }

    /// The points right under `points`.
    fn under(&self, points: u64) -> u64 {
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
    fn against_follow_up(
        &self,
        ply: usize,
        [me, other]: &[Side; 2],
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
        let can_make = |side: usize, points: u64| {
            self.placements.all(WINS + side % 2).iter().any(|it| it & !points == 0)
        };
        match can_make(ply, mine) {
            true => None,
            false if is_odd || can_make(ply + 1, theirs) => Some(-win_in(self.area)),
            false => Some(0),
        }
    }

    /// The Erdős–Selfridge potential of a side. The other can stop it from ever winning if that is
    /// under a half, or under one with the move.
    fn potential(&self, side: usize, own: u64, opposing: u64) -> u32 {
        let alive = self.placements.all(WINS + side % 2).iter().filter(|&it| it & opposing == 0);
        alive.map(|&placement| weight(placement, own)).sum()
    }

    /// How soon to try `bit`, from 1; 0 if it can make no difference.
    #[inline]
    fn appeal(&self, ply: usize, [me, other]: &[Side; 2], empty: u64, bit: usize) -> u32 {
        let (side, point) = (ply % 2, 1 << bit);
        let [mine, theirs] = [side, 1 - side].map(|side| self.placements.through(bit, WINS + side));
        if !self.has_gravity && !self.has_losses {
            let weigh = |placements: &[u64], own, opposing| {
                let alive = placements.iter().filter(|&it| it & opposing == 0);
                alive.map(|&placement| weight(placement, own).div_ceil(256)).sum::<u32>()
            };
            return (weigh(mine, me.stones, other.stones) + weigh(theirs, other.stones, me.stones))
                .min(0xFF00);
        }
        let wins = completions(mine, me.stones) & empty & !me.wins;
        let mut appeal = 0x4000 + (mine.len() + theirs.len()).min(63) as u32;
        appeal += 256 * wins.ones().count() as u32;
        if self.has_gravity {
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

impl Board for Bitboard<'_> {
    /// Each ply has its own copy of the position.
    type Undo = u8;

    const TAKING_BACK: u32 = 2;

    fn cost(&self) -> u32 {
        if self.has_gravity { 30 } else { 10 + 4 * self.area as u32 }
    }

    #[inline]
    fn bounds(&mut self, ply: usize) -> (Score, Score) {
        let sides @ [me, other] = &self.line.at(ply);
        let (empty, open) = self.empty(sides);
        let (forced, exactly) = (open & other.wins, |score| (score, score));
        self.safe = open & !me.losses;
        if open & me.wins != 0 {
            return exactly(win_in(ply + 1));
        } else if self.safe == 0 {
            return exactly(if open == 0 { 0 } else { -win_in(ply + 1) });
        }
        self.safe &= if forced == 0 { u64::MAX } else { forced };
        self.safe &= if self.has_gravity { !self.under(other.wins & empty) } else { u64::MAX };
        if self.safe == 0 || forced & forced.wrapping_sub(1) != 0 {
            return exactly(-win_in(ply + 2));
        }
        if self.has_losses {
            return (-win_in(ply + 3), win_in(ply + 2));
        }
        let (low, high) = (-win_in(ply + 4), win_in(ply + 3));
        if self.has_gravity {
            return (low, self.against_follow_up(ply, sides, empty, open).unwrap_or(high));
        }
        let can_win = self.potential(ply, me.stones, other.stones) >= CERTAIN / 2;
        let can_lose = self.potential(ply + 1, other.stones, me.stones) >= CERTAIN;
        (if can_lose { low } else { 0 }, if can_win { high } else { 0 })
    }

    fn is_threatened(&self, ply: usize) -> bool {
        let sides = self.line.at(ply);
        self.empty(&sides).1 & sides[1].wins != 0
    }

    #[inline]
    fn key(&self, ply: usize) -> u64 {
        let [me, other] = self.line.at(ply);
        let mix = |bits: u64, factor: u64| (bits ^ bits >> 32).wrapping_mul(factor);
        let bits = mix(mix(me.stones, 0x9E37_79B9_7F4A_7C15), 0xBF58_476D_1CE4_E5B9) ^ other.stones;
        mix(mix(mix(bits, 0x94D0_49BB_1331_11EB), 0xBF58_476D_1CE4_E5B9), 1)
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
        let ([mut me, other], bit, point) = (self.line.at(ply), usize::from(m), 1 << m);
        if (me.wins | me.losses) & point != 0 {
            return (0, if me.wins & point != 0 { After::Won } else { After::Lost });
        }
        me.stones |= point;
        me.wins |= completions(self.placements.through(bit, WINS + ply % 2), me.stones);
        if self.has_losses {
            me.losses |= completions(self.placements.through(bit, LOSSES + ply % 2), me.stones);
        }
        self.line.put(ply + 1, [other, me]);
        (0, After::OtherSide)
    }

    fn take_back(&mut self, _: u16, _: u8) {}

    fn reset(&mut self) {}

    fn stone(&self, m: u16) -> Stone {
        Stone::new(self.placements.index.points.as_flattened().at(m).into(), self.to_move as usize)
    }
}

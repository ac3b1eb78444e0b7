//! Reading the stones along a line.

use super::plane::{Plane, Spot, cell, spot, stride, within};
use super::shape::Sight;
use crate::Offset;
use crate::gomoku::{Direction, Rules};

/// The line through a spot in one direction.
#[derive(Clone, Copy)]
pub(super) struct Track<'a, const BLOCKS: usize> {
    sight: Sight,
    rules: &'a Rules<'a>,
    middle: Spot,
    offset: Offset,
    /// From a spot to the next, unless the line is bent.
    step: isize,
}

impl<'a, const BLOCKS: usize> Track<'a, BLOCKS> {
    #[inline(always)]
    pub fn new(sight: Sight, rules: &'a Rules<'a>, middle: Spot, direction: Direction) -> Self {
        let offset = direction.offset();
        let step =
            isize::from(offset.down) * stride::<BLOCKS>() as isize + isize::from(offset.right);
        Self { sight, rules, middle, offset, step }
    }

    /// The spot `steps` from the middle. Past the edge it is a wall, or some spot behind one.
    #[inline(always)]
    pub fn at(self, steps: i32) -> Spot {
        within::<BLOCKS>(match self.sight.is_bent {
            true => around::<BLOCKS>(self.rules, self.middle, self.offset, steps),
            false => self.middle.wrapping_add_signed(self.step * steps as isize),
        })
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn window(&self, stones: &Plane<BLOCKS>) -> Window {
        let span = 2 * self.sight.reach as i32;
        let (mut black, mut white) = (0_u32, 0_u32);
        for steps in -span..span + 1 {
            let stone = stones.get(self.at(steps));
            black = 2 * black + u32::from(stone & 1);
            white = 2 * white + u32::from(stone >> 1);
        }
        let backwards = u64::from(white) << 32 | u64::from(black);
        let forwards = down(backwards.reverse_bits().rotate_left(32), (31 - 2 * span) as u32);
        let (sight, firsts) = (self.sight, 1 << self.sight.width() | 1);
        Window {
            sight,
            forwards,
            backwards,
            seen: both((1 << sight.reach) - 1),
            firsts: both(firsts),
        }
    }
}

#[inline(never)]
fn around<const BLOCKS: usize>(rules: &Rules<'_>, from: Spot, offset: Offset, steps: i32) -> Spot {
    rules.walk(cell::<BLOCKS>(from), offset, steps).map_or(16 * BLOCKS - 1, spot::<BLOCKS>)
}

/// The points within twice the reach along a line, read both ways. Black's stones are bits of the low
/// half and white's of the high half; a wall is both.
#[derive(Clone, Copy)]
pub(super) struct Window {
    sight: Sight,
    forwards: u64,
    backwards: u64,
    /// The bits of a half that are within reach, and the first bit of each half of a line.
    seen: u64,
    firsts: u64,
}

impl Window {
    /// The empty points within reach of the middle: bit `reach` is the middle itself.
    #[inline(always)]
    pub fn empty(self) -> u32 {
        let taken = (self.forwards | self.forwards >> 32) as u32;
        !taken >> self.sight.reach & ((2 << (2 * self.sight.reach)) - 1)
    }

    /// The lines of both players at the point with this bit in [`empty`](Self::empty). All four
    /// halves are cut off at their first obstacle in one subtraction.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn lines(&self, bit: u32) -> [usize; 2] {
        let (reach, width) = (self.sight.reach, self.sight.width());
        let (seen, firsts) = (self.seen, self.firsts);
        let ahead = down(self.forwards, reach + 1 + bit) & seen;
        let behind = down(self.backwards, 3 * reach + 1 - bit) & seen;
        let own = behind | up(ahead, width);
        let opposing = own.rotate_left(32);
        let obstacles = opposing | up(firsts, reach);
        let in_sight = obstacles ^ (obstacles - firsts);
        let mut lines = (own | obstacles) & in_sight;
        if self.sight.sees_blocks {
            let marks = up(firsts, reach + 1);
            lines |= ((opposing & !own & in_sight) + (marks - firsts)) & marks;
        }
        [lines as u32 as usize, (lines >> 32) as usize]
    }
}

/// The same bits for black and white.
#[inline(always)]
const fn both(bits: u32) -> u64 {
    pair(bits, bits)
}

#[inline(always)]
const fn pair(black: u32, white: u32) -> u64 {
    (white as u64) << 32 | black as u64
}

/// Shifts the bits of both players. None that matter cross between them, which spares a 32-bit
/// processor a call.
#[inline(always)]
const fn up(bits: u64, by: u32) -> u64 {
    match usize::BITS {
        64 => bits << by,
        _ => pair((bits as u32) << by, ((bits >> 32) as u32) << by),
    }
}

#[inline(always)]
const fn down(bits: u64, by: u32) -> u64 {
    match usize::BITS {
        64 => bits >> by,
        _ => pair(bits as u32 >> by, (bits >> 32) as u32 >> by),
    }
}

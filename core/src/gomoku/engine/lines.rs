//! The shapes at every empty point, kept up to date stone by stone.
//!
//! Half of a search is spent here, so all of it is inlined, except where flash is scarce.

use bytemuck::{Pod, Zeroable};

use super::plane::{Plane, Spot, cell, spot, stride};
use super::shape::{Shape, ShapeTables, Sight};
use super::worth::{Scale, Shapes, Worth};
use crate::bits::Bits;
use crate::gomoku::{Direction, Point, Rules};
use crate::slices::Slice;
use crate::{Offset, Player};

/// Whether the trail and the cache of [`Worth`]s are used. They only buy speed, with more memory than
/// a small chip has.
pub(super) const HAS_CACHES: bool = cfg!(not(target_os = "none"));
/// What a small chip remembers in their place.
pub(super) const RECENT: usize = if HAS_CACHES { 0 } else { RECENT_ROOM };
/// Every target sets this many aside, so that an export's workspace is right for a chip.
pub(super) const RECENT_ROOM: usize = 128;
/// The entries of the cache of [`Worth`]s for one player.
pub(super) const WORTHS: usize = 1 << Shapes::BITS;
/// The most points whose shapes one stone changes.
pub(super) const MOST_CHANGES: usize = 8 * Sight::FARTHEST as usize + 1;

/// Bit 0 of black's half of a [`Window`], and of white's.
const BOTH: u64 = 1 << 32 | 1;

/// The points within sight of a spot, both ways along one line.
pub(super) type Span = (Spot, Direction);

/// What is fixed during a search.
pub(super) struct Lookup<'a> {
    pub rules: &'a Rules<'a>,
    /// For black and white.
    pub scales: [Scale; 2],
    pub shapes: ShapeTables<'a>,
    /// [`Worth::of`] for white, then for black if his scale is another. It is empty where memory is short.
    pub worths: &'a mut [Worth],
}

impl Lookup<'_> {
    /// The spot `steps` along a line. Past the edge it is a wall, or some spot behind one.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn along<const BLOCKS: usize>(&self, from: Spot, direction: Direction, steps: i32) -> Spot {
        along::<BLOCKS>(self.shapes.sight, self.rules, from, direction, steps)
    }
}

#[cfg_attr(not(target_os = "none"), inline(always))]
fn along<const BLOCKS: usize>(
    sight: Sight,
    rules: &Rules<'_>,
    from: Spot,
    direction: Direction,
    steps: i32,
) -> Spot {
    if sight.is_bent {
        return around::<BLOCKS>(rules, from, direction.offset(), steps);
    }
    let Offset { down, right } = direction.offset();
    let step = isize::from(down) * stride::<BLOCKS>() as isize + isize::from(right);
    from.wrapping_add_signed(step * steps as isize) % (16 * BLOCKS)
}

#[inline(never)]
fn around<const BLOCKS: usize>(rules: &Rules<'_>, from: Spot, offset: Offset, steps: i32) -> Spot {
    rules.walk(cell::<BLOCKS>(from), offset, steps).map_or(16 * BLOCKS - 1, spot::<BLOCKS>)
}

/// The points within twice the reach along a line, read both ways. Black's stones are bits of the low
/// half and white's of the high half; a wall is both.
#[derive(Clone, Copy)]
struct Window {
    sight: Sight,
    forwards: u64,
    backwards: u64,
}

impl Window {
    /// The empty points within reach of the middle: bit `reach` is the middle itself.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn empty(self) -> u32 {
        let taken = (self.forwards | self.forwards >> 32) as u32;
        !taken >> self.sight.reach & ((2 << (2 * self.sight.reach)) - 1)
    }

    /// The lines of both players at the point with this bit in [`empty`](Self::empty). All four
    /// halves are cut off at their first obstacle in one subtraction.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn lines(self, bit: u32) -> [usize; 2] {
        let (reach, width) = (self.sight.reach, self.sight.width());
        let (seen, halves) = ((BOTH << reach) - BOTH, BOTH << width | BOTH);
        let ahead = self.forwards >> (reach + 1 + bit) & seen;
        let behind = self.backwards >> (3 * reach + 1 - bit) & seen;
        let own = behind | ahead << width;
        let opposing = own.rotate_left(32);
        let obstacles = opposing | halves << reach;
        let in_sight = obstacles ^ (obstacles - halves);
        let mut lines = (own | obstacles) & in_sight;
        if self.sight.sees_blocks {
            let marks = halves << (reach + 1);
            lines |= ((opposing & !own & in_sight) + (marks - halves)) & marks;
        }
        [lines as u32 as usize, (lines >> 32) as usize]
    }
}

/// Former shapes, so that a move is taken back without a second look at its lines.
pub(super) struct Trail<'a> {
    pub entries: &'a mut [[u32; 2]],
    pub length: usize,
}

/// A [`Worth`] that was lately worked out.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Recent {
    shapes: u32,
    worth: Worth,
}

/// The stones, and what follows from them at each empty point. Pairs are for black and white.
pub(super) struct Lines<'a, const BLOCKS: usize> {
    /// [`Point`]s as numbers, whose two bits are those of a [`Window`]; a pair of planes of threats;
    /// and a pair for how promising a move looks. One reference to them all saves registers.
    pub planes: &'a mut [Plane<BLOCKS>; 5],
    pub shapes: &'a mut [[[Shapes; 2]; 16]; BLOCKS],
    /// By a hash of their shapes.
    pub recent: &'a mut [Recent; RECENT],
    /// The sums of [`Worth::values`].
    pub totals: [u32; 2],
}

impl<const BLOCKS: usize> Lines<'_, BLOCKS> {
    /// Makes every spot a wall.
    pub fn clear(&mut self, lookup: &Lookup<'_>) {
        self.recent.fill(Recent { shapes: 0, worth: Worth::of(0, lookup.scales[1]) });
        self.planes.iter_mut().for_each(|plane| plane.fill(0));
        self.planes[0].fill(Point::Blocked as u8);
        self.shapes.as_flattened_mut().fill([0; 2]);
        self.totals = [0; 2];
    }

    #[inline(always)]
    pub const fn stones(&self) -> &Plane<BLOCKS> {
        &self.planes[0]
    }

    /// Places or removes a stone, and leaves the shapes as they are.
    #[inline(always)]
    pub fn set_stone(&mut self, at: Spot, point: Point) {
        self.planes[0].set(at, point as u8);
    }

    #[inline(always)]
    pub fn threats(&self, player: Player) -> &Plane<BLOCKS> {
        if player == Player::Black { &self.planes[1] } else { &self.planes[2] }
    }

    #[inline(always)]
    pub fn appeal(&self, player: Player) -> &Plane<BLOCKS> {
        if player == Player::Black { &self.planes[3] } else { &self.planes[4] }
    }

    #[inline(always)]
    fn pair(&self, at: Spot) -> [Shapes; 2] {
        self.shapes.as_flattened().at(at % (16 * BLOCKS))
    }

    pub fn shapes(&self, at: Spot, player: Player) -> Shapes {
        self.pair(at).at(player as usize)
    }

    pub fn shape(&self, at: Spot, player: Player, direction: Direction) -> Shape {
        Shape((self.shapes(at, player) >> (4 * direction as u32) & 15) as u8)
    }

    /// Works out the shapes of one empty point from nothing.
    pub fn survey(&mut self, lookup: &Lookup<'_>, at: Spot) {
        let mut shapes = [0; 2];
        for direction in Direction::ALL {
            let starts = lookup.shapes.starts.at(direction as usize);
            let lines = self.lines_at(lookup, at, direction);
            for ((shapes, start), line) in shapes.iter_mut().zip(starts).zip(lines) {
                let shape = lookup.shapes.get(start as usize + line);
                *shapes |= Shapes::from(shape.0) << (4 * direction as u32);
            }
        }
        self.change(lookup, at, shapes, &mut Trail { entries: &mut [], length: 0 });
    }

    /// Hands `visit` the points along a line that would win after `player` had played `at`.
    pub fn completions(
        &self,
        lookup: &Lookup<'_>,
        (at, direction): Span,
        player: Player,
        mut visit: impl FnMut(Spot),
    ) {
        let tables = &lookup.shapes;
        let start = tables.starts.at(direction as usize).at(player as usize) as usize;
        let line = self.lines_at(lookup, at, direction).at(player as usize);
        for gap in tables.sight.gaps(line).ones() {
            if tables.get(start + (line | 1 << gap)) == Shape::FIVE {
                let ahead = gap as i32 - tables.sight.width() as i32;
                let steps = if ahead < 0 { -1 - gap as i32 } else { 1 + ahead };
                visit(lookup.along::<BLOCKS>(at, direction, steps));
            }
        }
    }

    /// Places or removes a stone.
    pub fn set(&mut self, lookup: &Lookup<'_>, at: Spot, point: Point, trail: &mut Trail<'_>) {
        const FIVE_OR_MORE: Sight = Sight { reach: 4, sees_blocks: false, is_bent: false };
        const EXACTLY_FIVE: Sight = Sight { reach: 5, ..FIVE_OR_MORE };
        self.set_stone(at, point);
        // Machines with room for the code get a copy with constants for each common sight.
        match lookup.shapes.sight {
            FIVE_OR_MORE if HAS_CACHES => self.rescan(lookup, FIVE_OR_MORE, at, trail),
            EXACTLY_FIVE if HAS_CACHES => self.rescan(lookup, EXACTLY_FIVE, at, trail),
            sight => self.rescan(lookup, sight, at, trail),
        }
        if point != Point::Empty {
            self.change(lookup, at, [0; 2], trail);
        }
    }

    /// Brings back the shapes that `trail` noted after `mark`. The stone and the totals are left to
    /// the caller.
    pub fn rewind(&mut self, lookup: &Lookup<'_>, trail: &mut Trail<'_>, mark: usize) {
        for &[at, shapes] in trail.entries.span(mark..trail.length).iter().rev() {
            self.show(lookup, at as Spot, [shapes as Shapes, (shapes >> 16) as Shapes]);
        }
        trail.length = mark;
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn rescan(&mut self, lookup: &Lookup<'_>, sight: Sight, from: Spot, trail: &mut Trail<'_>) {
        for (direction, starts) in Direction::ALL.into_iter().zip(lookup.shapes.starts) {
            let window = self.window(sight, lookup.rules, from, direction);
            let shift = 4 * direction as u32;
            for bit in window.empty().ones() {
                let steps = bit as i32 - sight.reach as i32;
                let at = along::<BLOCKS>(sight, lookup.rules, from, direction, steps);
                let (old, lines) = (self.pair(at), window.lines(bit as u32));
                let renew = |old: Shapes, start: u32, line: usize| {
                    let shape = lookup.shapes.get(start as usize + line);
                    old & !(15 << shift) | Shapes::from(shape.0) << shift
                };
                let new = [renew(old[0], starts[0], lines[0]), renew(old[1], starts[1], lines[1])];
                // A big processor loses more by guessing this branch than it saves.
                if HAS_CACHES || (new[0] ^ old[0]) | (new[1] ^ old[1]) != 0 {
                    self.change(lookup, at, new, trail);
                }
            }
        }
    }

    #[inline(never)]
    fn lines_at(&self, lookup: &Lookup<'_>, at: Spot, direction: Direction) -> [usize; 2] {
        let sight = lookup.shapes.sight;
        self.window(sight, lookup.rules, at, direction).lines(sight.reach)
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn window(
        &self,
        sight: Sight,
        rules: &Rules<'_>,
        middle: Spot,
        direction: Direction,
    ) -> Window {
        let span = 2 * sight.reach as i32;
        let (mut black, mut white) = (0_u32, 0_u32);
        for steps in -span..span + 1 {
            let stone = self.stones().get(along::<BLOCKS>(sight, rules, middle, direction, steps));
            black = 2 * black + u32::from(stone & 1);
            white = 2 * white + u32::from(stone >> 1);
        }
        let backwards = u64::from(white) << 32 | u64::from(black);
        let forwards = backwards.reverse_bits().rotate_left(32) >> (31 - 2 * span);
        Window { sight, forwards, backwards }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn change(&mut self, lookup: &Lookup<'_>, at: Spot, new: [Shapes; 2], trail: &mut Trail<'_>) {
        let old = self.pair(at);
        if HAS_CACHES && let Some(entry) = trail.entries.get_mut(trail.length) {
            *entry = [at as u32, u32::from(old[0]) | u32::from(old[1]) << 16];
            trail.length += 1;
        }
        let before = [self.worth(lookup, old[0], 0), self.worth(lookup, old[1], 1)];
        let after = self.show(lookup, at, new);
        let gain = |side: usize| after.at(side).values.wrapping_sub(before.at(side).values);
        self.totals = [self.totals[0].wrapping_add(gain(0)), self.totals[1].wrapping_add(gain(1))];
    }

    #[inline(always)]
    fn show(&mut self, lookup: &Lookup<'_>, at: Spot, shapes: [Shapes; 2]) -> [Worth; 2] {
        let (black, white) = (self.worth(lookup, shapes[0], 0), self.worth(lookup, shapes[1], 1));
        self.shapes.as_flattened_mut().put(at % (16 * BLOCKS), shapes);
        let [_, black_threats, white_threats, black_appeal, white_appeal] = self.planes;
        black_threats.set(at, black.threats);
        white_threats.set(at, white.threats);
        black_appeal.set(at, black.attack.wrapping_add(white.defence));
        white_appeal.set(at, white.attack.wrapping_add(black.defence));
        [black, white]
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn worth(&mut self, lookup: &Lookup<'_>, shapes: Shapes, player: usize) -> Worth {
        let scale = lookup.scales.at(player);
        let is_apart = scale != lookup.scales[1];
        let caches = lookup.worths.as_chunks::<WORTHS>().0;
        if HAS_CACHES && let Some(cache) = caches.get(usize::from(is_apart)) {
            return cache.at(shapes);
        }
        match self.recent.get_mut(usize::from(shapes.wrapping_mul(0x9E37) >> 9)) {
            Some(recent) if !is_apart => {
                if recent.shapes != shapes.into() {
                    *recent = Recent { shapes: shapes.into(), worth: Worth::of(shapes, scale) };
                }
                recent.worth
            }
            _ => Worth::of(shapes, scale),
        }
    }
}

//! The shapes at every empty point, kept up to date stone by stone.
//!
//! Half of a search is spent here. With plenty of memory, worths come from a cache and moves are taken
//! back from a trail, without a branch. Otherwise only what has changed is worked out again.

use bytemuck::{Pod, Zeroable};

use super::plane::{Plane, Spot, within};
use super::shape::{Shape, ShapeTables, Sight};
use super::window::Track;
use super::worth::{Scale, Shapes, Worth};
use crate::Player;
use crate::bits::Bits;
use crate::gomoku::{Direction, Point, Rules};
use crate::slices::Slice;

/// Whether the trail and the cache of [`Worth`]s are linked. They only buy speed, with more memory than
/// a small chip has.
pub(super) const HAS_CACHES: bool = cfg!(not(target_os = "none"));
/// The entries of the cache of [`Worth`]s for one player.
pub(super) const WORTHS: usize = 1 << Shapes::BITS;
/// The most points whose shapes one stone changes.
pub(super) const MOST_CHANGES: usize = 8 * Sight::FARTHEST as usize + 1;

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

impl<'a> Lookup<'a> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn track<const BLOCKS: usize>(&self, (middle, direction): Span) -> Track<'a, BLOCKS> {
        Track::new(self.shapes.sight, self.rules, middle, direction)
    }

    #[inline(always)]
    fn cached(&self, shapes: Shapes, player: usize) -> Worth {
        let is_apart = self.scales.at(player) != self.scales[1];
        let cache = self.worths.as_chunks::<WORTHS>().0.get(usize::from(is_apart));
        cache.map_or(Worth::default(), |cache| cache.at(shapes))
    }
}

/// What a move did to the shapes at a point.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Change {
    pub old: [Shapes; 2],
    pub new: [Shapes; 2],
    pub at: u16,
}

/// Former shapes, so that a move is taken back without a second look at its lines.
pub(super) struct Trail<'a> {
    pub entries: &'a mut [Change],
    pub length: usize,
}

/// The stones, and what follows from them at each empty point. Pairs are for black and white.
pub(super) struct Lines<'a, const BLOCKS: usize> {
    /// [`Point`]s as numbers, whose two bits are those of a window; a pair of planes of threats;
    /// and a pair for how promising a move looks. One reference to them all saves registers.
    pub planes: &'a mut [Plane<BLOCKS>; 5],
    pub shapes: &'a mut [[[Shapes; 2]; 16]; BLOCKS],
    /// The sums of [`Worth::values`].
    pub totals: [u32; 2],
    /// How often shapes have been revised without the cache, which is most of the work then.
    pub revisions: u32,
}

impl<const BLOCKS: usize> Lines<'_, BLOCKS> {
    /// Makes every spot a wall.
    pub fn clear(&mut self, lookup: &Lookup<'_>) {
        let [black, white] = lookup.scales.map(|scale| Worth::of(0, scale));
        let appeal = [black.attack + white.defence, white.attack + black.defence];
        let values = [Point::Blocked as u8, 0, 0, appeal[0], appeal[1]];
        self.planes.iter_mut().zip(&values).for_each(|(plane, &value)| plane.fill(value));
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
    pub fn pair(&self, at: Spot) -> [Shapes; 2] {
        self.shapes.as_flattened().at(within::<BLOCKS>(at))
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
            let lines = self.lines_at(lookup, (at, direction));
            for ((shapes, start), line) in shapes.iter_mut().zip(starts).zip(lines) {
                let shape = lookup.shapes.get(start, line);
                *shapes |= Shapes::from(shape.0) << (4 * direction as u32);
            }
        }
        self.revise_both(lookup, at, shapes);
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
        let start = tables.starts.at(direction as usize).at(player as usize);
        let line = self.lines_at(lookup, (at, direction)).at(player as usize);
        for gap in tables.sight.gaps(line).ones() {
            if tables.get(start, line | 1 << gap) == Shape::FIVE {
                let ahead = gap as i32 - tables.sight.width() as i32;
                let steps = if ahead < 0 { -1 - gap as i32 } else { 1 + ahead };
                visit(lookup.track::<BLOCKS>((at, direction)).at(steps));
            }
        }
    }

    /// Brings the shapes up to date with a stone that has come or gone.
    pub fn renew(&mut self, lookup: &Lookup<'_>, at: Spot, trail: &mut Trail<'_>) {
        const FIVE_OR_MORE: Sight =
            Sight { reach: 4, sees_blocks: false, is_bent: false, is_roomy: true };
        const EXACTLY_FIVE: Sight = Sight { reach: 5, ..FIVE_OR_MORE };
        // Each common sight gets a copy with constants.
        match lookup.shapes.sight {
            sight if !sight.is_roomy() => {
                self.rescan(lookup, Sight { is_roomy: false, ..sight }, at, trail)
            }
            FIVE_OR_MORE => self.rescan(lookup, FIVE_OR_MORE, at, trail),
            EXACTLY_FIVE => self.rescan(lookup, EXACTLY_FIVE, at, trail),
            sight => self.rescan(lookup, sight, at, trail),
        }
    }

    /// Brings back the shapes that `trail` noted after `mark`. The stone and the totals are left to
    /// the caller.
    pub fn rewind(&mut self, lookup: &Lookup<'_>, trail: &mut Trail<'_>, mark: usize) {
        for change in trail.entries.span(mark..trail.length).iter().rev() {
            self.show(lookup, change.at.into(), change.old);
        }
        trail.length = mark;
    }

    #[inline(always)]
    fn rescan(&mut self, lookup: &Lookup<'_>, sight: Sight, from: Spot, trail: &mut Trail<'_>) {
        for (direction, starts) in Direction::ALL.into_iter().zip(lookup.shapes.starts) {
            let track = Track::new(sight, lookup.rules, from, direction);
            let (window, shift) = (track.window(self.stones()), 4 * direction as u32);
            for bit in window.empty().ones() {
                let at = track.at(bit as i32 - sight.reach as i32);
                let (old, lines) = (self.pair(at), window.lines(bit as u32));
                let black = lookup.shapes.entry(starts[0] as usize + sight.index(lines[0]));
                let white = lookup.shapes.entry(starts[1] as usize + sight.index(lines[1]));
                let new = [
                    old[0] & !(15 << shift) | Shapes::from(black.0) << shift,
                    old[1] & !(15 << shift) | Shapes::from(white.0) << shift,
                ];
                self.change(lookup, sight, at, new, trail);
            }
        }
        if self.stones().get(from) != Point::Empty as u8 {
            self.change(lookup, sight, from, [0; 2], trail);
        }
    }

    #[inline(never)]
    fn lines_at(&self, lookup: &Lookup<'_>, line: Span) -> [usize; 2] {
        lookup.track(line).window(self.stones()).lines(lookup.shapes.sight.reach)
    }

    #[inline(always)]
    fn change(
        &mut self,
        lookup: &Lookup<'_>,
        sight: Sight,
        at: Spot,
        new: [Shapes; 2],
        trail: &mut Trail<'_>,
    ) {
        if !sight.is_roomy() {
            return self.revise_both(lookup, at, new);
        }
        let old = self.pair(at);
        if let Some(entry) = trail.entries.get_mut(trail.length) {
            *entry = Change { old, new, at: at as u16 };
            trail.length += 1;
        }
        let before = [lookup.cached(old[0], 0), lookup.cached(old[1], 1)];
        let after = self.show(lookup, at, new);
        let gain = |side: usize| after.at(side).values.wrapping_sub(before.at(side).values);
        self.totals = [self.totals[0].wrapping_add(gain(0)), self.totals[1].wrapping_add(gain(1))];
    }

    #[inline(always)]
    fn show(&mut self, lookup: &Lookup<'_>, at: Spot, shapes: [Shapes; 2]) -> [Worth; 2] {
        let (black, white) = (lookup.cached(shapes[0], 0), lookup.cached(shapes[1], 1));
        self.shapes.as_flattened_mut().put(within::<BLOCKS>(at), shapes);
        let [_, black_threats, white_threats, black_appeal, white_appeal] = self.planes;
        black_threats.set(at, black.threats);
        white_threats.set(at, white.threats);
        black_appeal.set(at, black.attack.wrapping_add(white.defence));
        white_appeal.set(at, white.attack.wrapping_add(black.defence));
        [black, white]
    }

    #[inline(always)]
    fn revise_both(&mut self, lookup: &Lookup<'_>, at: Spot, new: [Shapes; 2]) {
        let old = self.pair(at);
        if old[0] != new[0] {
            self.revise(lookup, at, Player::Black, new[0]);
        }
        if old[1] != new[1] {
            self.revise(lookup, at, Player::White, new[1]);
        }
    }

    /// Changes one player's shapes at a point, and his share of all that follows from them.
    #[inline(never)]
    fn revise(&mut self, lookup: &Lookup<'_>, at: Spot, player: Player, new: Shapes) {
        let (at, me) = (within::<BLOCKS>(at), player as usize);
        let Some(pair) = self.shapes.as_flattened_mut().get_mut(at) else { return };
        let scale = lookup.scales.at(me);
        let (before, after) = (Worth::of(pair.at(me), scale), Worth::of(new, scale));
        pair.put(me, new);
        let gain = after.values.wrapping_sub(before.values);
        self.totals.update(me, |total| *total = total.wrapping_add(gain));
        self.planes.update(1 + me, |threats| threats.set(at, after.threats));
        self.planes.update(3 + me, |mine| mine.add(at, after.attack.wrapping_sub(before.attack)));
        self.planes.update(4 - me, |his| his.add(at, after.defence.wrapping_sub(before.defence)));
        self.revisions = self.revisions.wrapping_add(1);
    }
}

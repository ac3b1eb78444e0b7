//! A small neural network that corrects the estimate of five in a row.
//!
//! The plain estimate adds up what each point is worth, and so cannot tell whether threats lie near
//! enough to work together. Here the shapes at each point give a vector. Those are summed over patches
//! of 3x3 points, and each window of 2x2 patches counts as far as it exceeds a threshold. The total
//! goes through one hidden layer.
//!
//! The sums follow the trail, and only when an estimate is asked for.

mod weights;

use bytemuck::{Pod, Zeroable};

pub use self::weights::{LANES, PATCH, POOLING, WEIGHTS};
#[cfg(feature = "internals")]
pub use self::weights::{UNITS, Weights};
use super::lines::Trail;
use super::plane::{Spot, cell, stride};
use super::position::Position;
use super::score::{ODDS, Score};
use super::threats::Outlook;
use super::worth::{IDLE_PAIRS, Scale, Shapes, features, sorted, threat};
use crate::slices::Slice;

/// The sums are whole numbers, so much finer than the weights.
const FINENESS: f32 = 64.0;
/// The ways to choose four shapes, in no order.
const KINDS: usize = 3876;
/// The patches along the widest plane, with the empty one that ends each row and column.
const WIDEST: usize = side::<64>();
/// The patches that each player's stack has room for.
const ROOM: usize = 32 * WIDEST * WIDEST;
const LEVELS: usize = ROOM / side::<16>().pow(2);

type Vector = [i16; LANES];

const fn side<const BLOCKS: usize>() -> usize {
    (stride::<BLOCKS>() - 1).div_ceil(PATCH) + 1
}

/// Adds `vector` to the patch of a point.
#[inline(always)]
fn add<const BLOCKS: usize>(patches: &mut [Vector], at: Spot, vector: Vector) {
    let cell = cell::<BLOCKS>(at);
    let patch = usize::from(cell.row) / PATCH * side::<BLOCKS>() + usize::from(cell.column) / PATCH;
    patches.update(patch, |sum| *sum = each_lane(*sum, vector, i16::wrapping_add));
}

#[inline(always)]
fn each_lane(a: Vector, b: Vector, combine: fn(i16, i16) -> i16) -> Vector {
    core::array::from_fn(|lane| combine(a.at(lane), b.at(lane)))
}

/// The vector of each point, by its shapes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Embedding {
    kinds: [u16; 1 << Shapes::BITS],
    /// For the side to move, and for the other.
    vectors: [[Vector; 2]; KINDS],
}

impl Embedding {
    /// The sum for black's and white's `shapes`.
    #[inline(always)]
    fn of(&self, shapes: [Shapes; 2], mover: usize) -> Vector {
        let vector = |player: usize, role: usize| {
            let vectors = self.vectors.get(usize::from(self.kinds.at(shapes.at(player % 2))));
            vectors.map(|both| both.at(role)).unwrap_or_default()
        };
        each_lane(vector(mover, 0), vector(mover + 1, 1), i16::wrapping_add)
    }

    fn sum_up<const BLOCKS: usize>(
        &self,
        position: &Position<'_, BLOCKS>,
        mover: usize,
        patches: &mut [Vector],
    ) {
        patches.fill([0; LANES]);
        for at in position.empty.iter() {
            add::<BLOCKS>(patches, at, self.of(position.lines.pair(at), mover));
        }
    }
}

/// The patches at some places on the current line, as they are with one player to move.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stack {
    top: u32,
    /// The length of the trail at each level.
    lengths: [u32; LEVELS],
    patches: [Vector; ROOM],
}

impl Stack {
    /// Makes the top level that of a trail of `length`, if there is room.
    #[inline(always)]
    fn reach<const BLOCKS: usize>(
        &mut self,
        length: usize,
        (trail, embedding, mover): (&Trail<'_>, &Embedding, usize),
    ) -> Option<&[Vector]> {
        let (top, area) = (self.top as usize, side::<BLOCKS>().pow(2));
        let (known, above) = self.patches.get_mut(top * area..)?.split_at_mut_checked(area)?;
        let changes = trail.entries.get(self.lengths.at(top) as usize..length).unwrap_or_default();
        if changes.is_empty() {
            return Some(known);
        }
        let patches = above.get_mut(..area)?;
        patches.copy_from(known);
        for change in changes {
            let (old, new) = (embedding.of(change.old, mover), embedding.of(change.new, mover));
            add::<BLOCKS>(patches, change.at.into(), each_lane(new, old, i16::wrapping_sub));
        }
        self.top += 1;
        self.lengths.put(top + 1, length as u32);
        Some(patches)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Network {
    embedding: Embedding,
    thresholds: Vector,
    stacks: [Stack; 2],
}

impl Network {
    /// Works out the vectors of a point with `shapes`.
    pub fn embed(&mut self, shapes: Shapes) {
        let [a, b, c, d] = sorted(shapes).map(|shape| usize::from(shape.0));
        let kind =
            a * (a + 1) * (a + 2) * (a + 3) / 24 + b * (b + 1) * (b + 2) / 6 + c * (c + 1) / 2 + d;
        self.embedding.kinds.put(shapes, kind as u16);
        // One order of the four stands for all.
        if usize::from(shapes) == a << 12 | b << 8 | c << 4 | d {
            let (pairs, _) = features(shapes, Scale::Five);
            let vector = |tables: &[[[f32; LANES]; _]; 3]| {
                let rows = tables.iter().zip(pairs).filter(|_| pairs[0] >= IDLE_PAIRS);
                let sum = |lane| rows.clone().map(|(table, pair)| table.at(pair).at(lane)).sum();
                core::array::from_fn(|lane| rounded(sum(lane)))
            };
            self.embedding.vectors.put(kind, WEIGHTS.pairs.each_ref().map(vector));
        }
    }

    /// Starts from the root, whose trail is empty.
    pub fn load<const BLOCKS: usize>(&mut self, position: &Position<'_, BLOCKS>) {
        self.thresholds = WEIGHTS.thresholds.map(rounded);
        for (mover, stack) in self.stacks.iter_mut().enumerate() {
            (stack.top, stack.lengths[0]) = (0, 0);
            self.embedding.sum_up(
                position,
                mover,
                stack.patches.span_mut(0..side::<BLOCKS>().pow(2)),
            );
        }
    }

    /// Forgets the sums of moves that have been taken back.
    #[inline(always)]
    pub fn rewind(&mut self, trail: &Trail<'_>) {
        for stack in &mut self.stacks {
            stack.top -= u32::from(stack.lengths.at(stack.top as usize) as usize > trail.length);
        }
    }

    /// What to add to the plain estimate, unless the line is too long to follow. The sums at `parent`,
    /// the trail's length before the last move, are kept for the moves that come in its place.
    #[inline(never)]
    pub fn correction<const BLOCKS: usize>(
        &mut self,
        position: &Position<'_, BLOCKS>,
        parent: usize,
        outlook: Outlook,
    ) -> Option<Score> {
        let (trail, mover) = (&position.trail, position.turn.player as usize);
        let (stack, source) = (self.stacks.get_mut(mover)?, (trail, &self.embedding, mover));
        stack.reach::<BLOCKS>(parent, source)?;
        let patches = stack.reach::<BLOCKS>(trail.length, source)?;
        debug_assert!(
            position.stones_key & 63 != 0 || {
                let mut afresh = [[0; LANES]; WIDEST * WIDEST];
                self.embedding.sum_up(position, mover, &mut afresh);
                afresh.starts_with(patches)
            }
        );
        let pooled = pool::<BLOCKS>(patches, self.thresholds)
            .map(|sum| f32::from(sum) * (POOLING / FINENESS));
        let units = WEIGHTS.activate(pooled, [outlook.mine, outlook.theirs].map(threat::rank));
        Some((WEIGHTS.conclude(units) * f32::from(ODDS)) as Score)
    }
}

/// The sum of what the windows have over `thresholds`. They overhang the board on every side.
#[inline(always)]
fn pool<const BLOCKS: usize>(patches: &[Vector], thresholds: Vector) -> Vector {
    let (mut total, mut above) = ([0; LANES], [[0; LANES]; WIDEST]);
    for row in patches.chunks_exact(side::<BLOCKS>()) {
        let mut left = [0; LANES];
        for (&patch, above) in row.iter().zip(&mut above) {
            let pair = each_lane(core::mem::replace(&mut left, patch), patch, i16::wrapping_add);
            let window = each_lane(core::mem::replace(above, pair), pair, i16::wrapping_add);
            let excess =
                each_lane(window, thresholds, |sum, least| sum.max(least).wrapping_sub(least));
            total = each_lane(total, excess, i16::saturating_add);
        }
    }
    total
}

fn rounded(weight: f32) -> i16 {
    (weight * FINENESS + 0.5_f32.copysign(weight)) as i16
}

//! The positions of a beam. Those with the blank on one cell form a lane, and compete only there.
//!
//! Otherwise all would soon have the blank in one corner, from which every way out looks bad.

use bytemuck::{Pod, Zeroable};

use super::potential::Potential;
use crate::Arena;
use crate::slices::Slice;
use crate::slide::graph::{Links, Step};

/// A link of the trail has a cell in its low byte, which leaves room for so many.
const MAX_TRAIL: usize = 1 << 24;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    hash: u64,
    pub(super) score: u32,
    /// Its place in the trail, and in the low byte where the blank came from. For a candidate,
    /// the place of its parent in their layer instead.
    pub(super) link: u32,
}

impl Node {
    const fn link(place: usize, cell: u8) -> u32 {
        (place as u32) << 8 | cell as u32
    }

    const fn place(self) -> usize {
        (self.link >> 8) as usize
    }
}

struct Layer<'w> {
    /// How many positions each lane holds.
    counts: &'w mut [u32],
    nodes: &'w mut [Node],
    tiles: &'w mut [u8],
}

pub(super) struct Layers<'w> {
    /// The most positions in a lane.
    width: usize,
    area: usize,
    old: Layer<'w>,
    new: Layer<'w>,
    candidates: &'w mut [Node],
    scores: &'w mut [u32],
    /// For each lane, the hashes of some positions that it has lately seen.
    seen: &'w mut [u32],
    /// For each position ever kept, the place of its parent and the cell of its blank.
    trail: &'w mut [u32],
}

impl<'w> Layers<'w> {
    /// The slots that a lane of `width` has for what it has seen.
    const fn slots(width: usize) -> usize {
        8 * width + 256
    }

    /// The widest lanes for which `bytes` are enough, with a trail of `depth` layers.
    pub(super) fn widest(links: &Links<'_>, depth: usize, bytes: usize) -> usize {
        // On most boards the blank is on every other cell at a time.
        let (area, links_each) = (links.area(), (depth * links.area()).div_ceil(2));
        let lanes = area * (2 * (size_of::<Node>() + area) + 4 * 8);
        let each = lanes + 4 * links_each + links.rules.ways() * (size_of::<Node>() + 4);
        let fitting = bytes.saturating_sub(area * (4 * Self::slots(0) + 8) + 128).checked_div(each);
        fitting.min(MAX_TRAIL.checked_div(links_each)).unwrap_or(0)
    }

    /// The two layers change places at each `depth`.
    pub(super) fn carve(
        links: &Links<'_>,
        width: usize,
        depth: usize,
        mut arena: Arena<'w>,
    ) -> Option<Self> {
        let (area, most) = (links.area(), width * links.rules.ways());
        let mut layer = || {
            let (counts, nodes) = (arena.take(area).ok()?, arena.take(area * width).ok()?);
            Some(Layer { counts, nodes, tiles: arena.take(area * width * area).ok()? })
        };
        let (a, b) = (layer()?, layer()?);
        let (old, new) = if depth.is_multiple_of(2) { (a, b) } else { (b, a) };
        let (candidates, scores) = (arena.take(most).ok()?, arena.take(most).ok()?);
        let (seen, rest) = (arena.take(area * Self::slots(width)).ok()?, arena.rest());
        let trail = rest.span_mut(0..rest.len().min(MAX_TRAIL));
        Some(Self { width, area, old, new, candidates, scores, seen, trail })
    }

    /// Empties `lane` of the first layer.
    pub(super) fn clear(&mut self, lane: usize) {
        let slots = Self::slots(self.width);
        self.seen.span_mut(lane * slots..(lane + 1) * slots).fill(0);
        self.old.counts.put(lane, 0);
    }

    /// Makes `tiles` the first position, which is the first of the trail.
    pub(super) fn start(&mut self, tiles: &[u8], blank: u8, score: u32) -> Node {
        let (node, place) =
            (Node { hash: 0, score, link: blank.into() }, usize::from(blank) * self.width);
        self.old.counts.put(blank, 1);
        self.old.nodes.put(place, node);
        self.old.tiles.span_mut(place * self.area..(place + 1) * self.area).copy_from(tiles);
        self.trail.put(0_usize, blank.into());
        node
    }

    /// Lists the new positions that a step of the blank brings into `lane`, and counts them.
    pub(super) fn gather(
        &mut self,
        links: &Links<'_>,
        potential: &Potential<'_>,
        lane: u8,
    ) -> usize {
        let (slots, mut count) = (Self::slots(self.width), 0);
        let seen = self.seen.span_mut(usize::from(lane) * slots..(usize::from(lane) + 1) * slots);
        for blank in links.neighbors(lane) {
            let (first, shift) =
                (usize::from(blank) * self.width, key(blank).wrapping_sub(key(lane)));
            let nodes = self.old.nodes.span(first..first + self.old.counts.at(blank) as usize);
            for (place, node) in (first..).zip(nodes).filter(|it| it.1.link as u8 != lane) {
                let tiles = self.old.tiles.span(place * self.area..(place + 1) * self.area);
                let hash =
                    node.hash.wrapping_add(key(tiles.at(lane)).rotate_left(29).wrapping_mul(shift));
                let (slot, tag) =
                    ((((hash >> 32) * slots as u64) >> 32) as usize, (hash >> 8) as u32 | 1);
                let score = potential.after(tiles, node.score, lane, blank);
                self.candidates.put(count, Node { hash, score, link: Node::link(place, blank) });
                self.scores.put(count, score);
                count += usize::from(seen.at(slot) != tag);
                seen.put(slot, tag);
            }
        }
        count
    }

    /// Keeps the best of `count` candidates in `lane`, and adds them to a trail of `length`. Returns
    /// the very best.
    pub(super) fn keep(&mut self, lane: u8, count: usize, length: &mut usize) -> Option<Node> {
        let room = self.width.min(self.trail.len() - *length);
        let (cut, mut ties) = cut(self.scores.span(0..count), room);
        let (first, area, mut best) = (usize::from(lane) * self.width, self.area, None::<Node>);
        let mut place = first;
        for &candidate in self.candidates.span(0..count) {
            if candidate.score > cut || candidate.score == cut && ties == 0 {
                continue;
            }
            ties -= usize::from(candidate.score == cut);
            let (parent, blank) = (candidate.place(), candidate.link as u8);
            let node = Node { link: Node::link(*length, blank), ..candidate };
            self.trail.put(*length, Node::link(self.old.nodes.at(parent).place(), lane));
            self.new.nodes.put(place, node);
            let tiles = self.new.tiles.span_mut(place * area..(place + 1) * area);
            tiles.copy_from(self.old.tiles.span(parent * area..(parent + 1) * area));
            tiles.exchange(lane, blank);
            best = best.filter(|best| best.score <= node.score).or(Some(node));
            (place, *length) = (place + 1, *length + 1);
        }
        self.new.counts.put(lane, (place - first) as u32);
        best
    }

    /// Fills `path` with the steps that lead to `node`, which must be as many.
    pub(super) fn trace(&self, links: &Links<'_>, node: Node, path: &mut [Step]) {
        let mut link = self.trail.at(node.place());
        for step in path.iter_mut().rev() {
            let before = self.trail.at((link >> 8) as usize);
            (*step, link) = (links.step(link as u8, before as u8), before);
        }
    }
}

/// A number that looks random, for a cell or a code.
#[inline(always)]
fn key(number: u8) -> u64 {
    let mixed = (u64::from(number) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

/// The highest of the `room` lowest `scores`, and how many that have it fit.
fn cut(scores: &[u32], room: usize) -> (u32, usize) {
    if scores.len() <= room {
        return (u32::MAX, 0);
    }
    let below =
        |limit: u32| scores.iter().map(|&score| u32::from(score < limit)).sum::<u32>() as usize;
    let (mut low, mut high) =
        scores.iter().fold((u32::MAX, 0), |(a, b), &it| (a.min(it), b.max(it)));
    while low < high {
        let middle = low + (high - low).div_ceil(2);
        (low, high) = if below(middle) <= room { (middle, high) } else { (low, middle - 1) };
    }
    (low, room - below(low))
}

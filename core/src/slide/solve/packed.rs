//! The fast path of iterative deepening: 16 cells, groups of six tiles, and 5 MB to spare.
//!
//! The tables are far larger than a cache, so the time goes in waiting for memory. Here a position
//! is a few words that need no undoing, and positions are expanded in batches with no branch that
//! depends on a table entry, which keeps dozens of loads in flight. A small table of positions
//! already met cuts the many ways round a 2x2 square.
//!
//! It yields only the first moves of a solution. From there the general search finds the rest.

use bytemuck::{Pod, Zeroable};

use crate::slices::Slice;
use crate::slide::graph::Links;
use crate::slide::{Patterns, Rules, patterns};

const AREA: usize = 16;
const GROUP: u8 = 6;
const TABLE: usize = 1 << (4 * GROUP);
/// The digit of the blank, and of walls.
const NO_TILE: u64 = 15;
/// How many moves a position remembers.
pub(super) const OPENING: usize = 16;

const BATCH: usize = 32;
const CHILDREN: usize = 4 * BATCH;
/// Each level of the search leaves at most three batches behind.
const STACK: usize = 3 * BATCH * (super::deepen::MAX_DEPTH + 2);
const MET_BITS: u32 = 19;
const STEPS_PER_NODE: u32 = 2;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// Four bits for each cell: the number of its tile in the order of the tables.
    tiles: u64,
    /// Four bits for each tile: its cell, in the position and in its mirror image. Each 24 bits are
    /// an index into a table.
    places: [u64; 2],
    /// The blank's first directions, two bits each.
    opening: u32,
    blank: u8,
    /// Where the blank came from.
    last: u8,
    depth: u16,
}

/// The three tables. The lengths of two are known, which spares their bounds checks.
type Tables<'t> = (&'t [u8; TABLE], &'t [u8; TABLE], &'t [u8]);

fn split(entries: &[u8]) -> Option<Tables<'_>> {
    let (first, rest) = entries.split_first_chunk()?;
    rest.split_first_chunk().map(|(second, third)| (first, second, third))
}

#[inline(always)]
fn estimate((first, second, third): Tables<'_>, places: u64) -> usize {
    let entry = |table: &[u8], nth| usize::from(table.at((places >> (24 * nth)) as usize % TABLE));
    entry(first, 0) + entry(second, 1) + entry(third, 2)
}

/// How far one bound has been searched.
pub(super) enum Outcome {
    Working,
    Exhausted,
    /// A solution starts with these directions of the blank.
    Opening(u32),
}

/// All that it works in.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Packed {
    root: Node,
    links: [[u8; 4]; AREA],
    /// The image of each cell, and of each tile.
    mirror: [u8; AREA],
    mirror_tile: [u8; AREA],
    height: u64,
    stack: [Node; STACK],
    met: [u64; 1 << MET_BITS],
}

impl Packed {
    pub(super) fn suits(rules: &Rules<'_>, patterns: Patterns<'_>) -> bool {
        let is_sized = rules.size().area() == AREA && rules.ways() == 4 && patterns.group == GROUP;
        is_sized && split(patterns.entries).is_some()
    }

    /// Prepares to search. `homes` has the goal cell of the tile on each cell.
    pub(super) fn start(&mut self, links: &Links<'_>, homes: &[u8], mirror: &[u8], blank: u8) {
        self.met.fill(0);
        self.mirror.copy_from(mirror);
        self.links = [[0; 4]; AREA];
        links
            .cells()
            .zip(&mut self.links)
            .for_each(|(cell, row)| row.copy_from(links.around(cell)));
        let mut numbers = [NO_TILE as u8; AREA];
        (0..).zip(patterns::tiles(&links.rules)).for_each(|(nth, home)| numbers.put(home, nth));
        let mut root = Node { blank, last: blank, ..Node::default() };
        let mut mirror_tile = [NO_TILE as u8; AREA];
        for (cell, &home) in (0..AREA as u8).zip(homes) {
            let (tile, image) = (numbers.at(home), numbers.at(mirror.at(home)));
            root.tiles |= u64::from(tile) << (4 * cell);
            if tile != NO_TILE as u8 {
                mirror_tile.put(tile, image);
                root.places[0] |= u64::from(cell) << (4 * tile);
                root.places[1] |= u64::from(mirror.at(cell)) << (4 * image);
            }
        }
        (self.root, self.mirror_tile, self.height) = (root, mirror_tile, 0);
    }

    /// The position after the blank has gone in `direction`, to `cell`.
    #[inline(always)]
    fn child(&self, node: Node, direction: u8, cell: u8) -> Node {
        let (from, to) = (cell % 16, node.blank % 16);
        let tile = (node.tiles >> (4 * from)) as u8 % 16;
        let change = u64::from(tile) ^ NO_TILE;
        let mirrored = self.mirror.at(from) ^ self.mirror.at(to);
        let turn = u64::from(direction) << (2 * node.depth.min(OPENING as u16));
        Node {
            tiles: node.tiles ^ change << (4 * from) ^ change << (4 * to),
            places: [
                node.places[0] ^ u64::from(from ^ to) << (4 * tile),
                node.places[1] ^ u64::from(mirrored) << (4 * (self.mirror_tile.at(tile) % 16)),
            ],
            opening: node.opening | turn as u32,
            blank: from,
            last: to,
            depth: node.depth.wrapping_add(1),
        }
    }

    /// Expands a few batches of the positions that may lie on a solution of `bound` moves.
    // Out of line, since a batch takes 4 KB of stack, which a chip that never comes here lacks.
    #[inline(never)]
    pub(super) fn work(&mut self, entries: &[u8], bound: usize, spent: &mut u32) -> Outcome {
        let Some(tables) = split(entries) else { return Outcome::Exhausted };
        let mut height = core::mem::take(&mut self.height) as usize;
        if height == 0 {
            self.stack.put(height, self.root);
            height = 1;
        }
        let mut children = [Node::default(); CHILDREN];
        for _ in 0..16 {
            let batch = self.stack.span(height.saturating_sub(BATCH)..height);
            height -= batch.len();
            *spent += STEPS_PER_NODE * batch.len() as u32;

            // Each candidate is written, and the count moves past it only if it is to be kept.
            let (mut moves, mut count) = ([[0; 3]; CHILDREN], 0);
            for (parent, node) in (0..).zip(batch) {
                if usize::from(node.depth) >= bound {
                    return Outcome::Opening(node.opening);
                }
                for (direction, cell) in (0..).zip(self.links.at(node.blank % 16)) {
                    moves.put(count % CHILDREN, [parent, direction, cell]);
                    count += usize::from((cell != node.blank) & (cell != node.last));
                }
            }
            let mut near = 0;
            for &[parent, direction, cell] in moves.span(0..count) {
                let Some(parent) = batch.get(usize::from(parent)) else { break };
                let child = self.child(*parent, direction, cell);
                children.put(near % CHILDREN, child);
                let left = estimate(tables, child.places[0]).max(estimate(tables, child.places[1]));
                near += usize::from(usize::from(child.depth) + left <= bound);
            }
            for child in children.span(0..near) {
                self.stack.put(height, *child);
                let left = bound - usize::from(child.depth);
                height += usize::from(is_new(&mut self.met, child.tiles, left));
            }
            if height == 0 {
                return Outcome::Exhausted;
            }
        }
        self.height = height as u64;
        Outcome::Working
    }
}

/// Notes a position with `left` moves to go, and tells whether it was not just met with as many.
#[inline(always)]
fn is_new(met: &mut [u64; 1 << MET_BITS], tiles: u64, left: usize) -> bool {
    // An odd multiplier loses nothing, so the slot and the entry together identify the position.
    let mixed = tiles.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let (slot, entry) =
        ((mixed >> (64 - MET_BITS)) as usize, mixed << MET_BITS | (left as u64 + 1));
    let is_new = met.at(slot).wrapping_sub(entry) > u8::MAX.into();
    met.put(slot, entry);
    is_new
}

//! The fast path of iterative deepening: up to 25 cells, pattern databases, and 7 MB to spare.
//!
//! The tables are far larger than a cache, so the time goes in waiting for memory. Here a position
//! needs no undoing, and positions are expanded in batches with no branch that depends on a table
//! entry, which keeps dozens of loads in flight. A table of positions already met cuts the many ways
//! round a 2x2 square.
//!
//! It yields only the first moves of a solution. From there the general search finds the rest.

use bytemuck::{Pod, Zeroable};

use super::estimate::Estimator;
use crate::slices::Slice;
use crate::slide::graph::Links;
use crate::slide::patterns::{Placement, Table};
use crate::slide::{Patterns, Rules};

/// So many cells fit in 128 bits.
const AREA: usize = 25;
const TILE_BITS: u8 = 5;
/// The numbers that a cell or a tile can have in so many bits.
const NUMBERS: usize = 1 << TILE_BITS;
const GROUPS: usize = 5;
/// How many moves a position remembers.
pub(super) const OPENING: usize = 16;

const BATCH: usize = 32;
const CHILDREN: usize = 4 * BATCH;
/// Each level of the search leaves at most three batches behind.
const STACK: usize = 3 * BATCH * (super::deepen::MAX_DEPTH + 2);
const MET_BITS: u32 = 18;
const MIXER: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
const STEPS_PER_NODE: u32 = 8;

type Tables<'a> = [Table<'a>; GROUPS];

/// A position. Pairs are for itself and for its mirror image.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// For each cell, the goal cell of its tile, as one number. The blank counts as a tile.
    tiles: [u64; 2],
    placements: [[Placement; GROUPS]; 2],
    entries: [[u8; GROUPS]; 2],
    estimates: [u8; 2],
    /// The blank's first directions, two bits each.
    opening: u32,
    blank: u8,
    /// Where the blank came from.
    last: u8,
    depth: u8,
    padding: [u8; 5],
}

/// A move from a node of the batch, and the entries and the estimates after it.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Slide {
    parent: u8,
    direction: u8,
    from: u8,
    tile: u8,
    entries: [u8; 2],
    estimates: [u8; 2],
}

/// Some nodes, and the moves from them that are still in question. Each pass writes every move
/// that it is given, and counts only those that it keeps.
struct Batch {
    nodes: [Node; BATCH],
    slides: [Slide; CHILDREN],
    count: usize,
}

impl Batch {
    #[inline(always)]
    fn get(&self, nth: usize) -> (Slide, &Node) {
        let slide = self.slides.at(nth % CHILDREN);
        (slide, self.nodes.get(usize::from(slide.parent) % BATCH).unwrap_or(&self.nodes[0]))
    }

    #[inline(always)]
    fn keep_if(&mut self, is_wanted: bool, slide: Slide) {
        self.slides.put(self.count % CHILDREN, slide);
        self.count += usize::from(is_wanted);
    }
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
    links: [[u8; 4]; NUMBERS],
    /// These are as an [`Estimator`] has them.
    mirror: [u8; NUMBERS],
    members: [[[u8; 2]; 2]; NUMBERS],
    blank_home: u32,
    height: u32,
    stack: [Node; STACK],
    met: [[u64; 2]; 1 << MET_BITS],
}

impl Packed {
    pub(super) fn suits(rules: &Rules<'_>, patterns: &Patterns<'_>) -> bool {
        let is_sized = rules.size().area() <= AREA && usize::from(patterns.groups()) <= GROUPS;
        // A chip has not the memory, so it need not link the code.
        cfg!(not(target_os = "none"))
            && is_sized
            && rules.ways() == 4
            && patterns.table(0).is_some()
    }

    /// Prepares to search from the position that `estimator` has started on.
    pub(super) fn start(
        &mut self,
        links: &Links<'_>,
        estimator: &Estimator<'_>,
        patterns: &Patterns<'_>,
        blank: u8,
        estimates: [u8; 2],
    ) {
        self.met.fill([0; 2]);
        self.mirror.copy_from(estimator.mirror);
        self.members.copy_from(estimator.members);
        let mut root = Node { blank, last: blank, estimates, ..Node::default() };
        let mut tiles = 0;
        for (cell, &tile) in links.cells().zip(&*estimator.tiles) {
            self.links.update(cell, |row| row.copy_from(links.around(cell)));
            tiles |= u128::from(tile) << (TILE_BITS * cell);
        }
        root.tiles = bytemuck::cast(tiles);
        for (side, blank) in estimator.images(blank).into_iter().enumerate() {
            for (group, table) in (0..patterns.groups()).zip(tables(patterns)) {
                let placement = estimator.placements.at(group).at(side);
                let entry = table.entry(table.index(placement, blank));
                root.placements.update(side, |all| all.put(group, placement));
                root.entries.update(side, |all| all.put(group, entry));
            }
        }
        (self.root, self.blank_home, self.height) = (root, links.rules.blank_home().into(), 0);
    }

    /// Expands a few batches of the positions that may lie on a solution of `bound` moves.
    #[inline(never)]
    pub(super) fn work(
        &mut self,
        patterns: &Patterns<'_>,
        bound: usize,
        spent: &mut u32,
    ) -> Outcome {
        let tables = tables(patterns);
        let batch = &mut Batch { nodes: [self.root; _], slides: [Slide::default(); _], count: 0 };
        if self.height == 0 {
            self.push(self.root);
        }
        for _ in 0..16 {
            let top = self.height as usize;
            let nodes = self.stack.span(top.saturating_sub(BATCH)..top);
            if let Some(node) = nodes.iter().find(|node| usize::from(node.depth) >= bound) {
                return Outcome::Opening(node.opening);
            }
            self.list_slides(nodes, batch);
            *spent += STEPS_PER_NODE * nodes.len() as u32;
            self.height -= nodes.len() as u32;
            self.keep_near::<0>(batch, &tables, bound);
            self.keep_near::<1>(batch, &tables, bound);
            self.keep_new(batch, bound);
            (0..batch.count).for_each(|nth| self.push(self.child(batch.get(nth))));
            if self.height == 0 {
                return Outcome::Exhausted;
            }
        }
        Outcome::Working
    }

    #[inline(always)]
    fn push(&mut self, node: Node) {
        self.stack.put(self.height as usize, node);
        self.height += 1;
    }

    #[inline(always)]
    fn list_slides(&self, nodes: &[Node], batch: &mut Batch) {
        batch.nodes.copy_from(nodes);
        batch.count = 0;
        for (parent, node) in (0..).zip(nodes) {
            for (direction, from) in (0..).zip(self.links.at(usize::from(node.blank) % NUMBERS)) {
                let tiles = bytemuck::cast::<_, u128>(node.tiles);
                let tile = tiles.wrapping_shr((TILE_BITS * from).into()) as u8 % NUMBERS as u8;
                let slide = Slide { parent, direction, from, tile, ..Slide::default() };
                batch.keep_if((from != node.blank) & (from != node.last), slide);
            }
        }
    }

    /// Keeps the moves after which one side's estimate is within `bound`. All the indices come
    /// first, so that little stands between one load and the next.
    #[inline(always)]
    fn keep_near<const SIDE: usize>(&self, batch: &mut Batch, tables: &Tables<'_>, bound: usize) {
        let count = core::mem::take(&mut batch.count);
        let mut places = [(&[][..], 0); CHILDREN];
        for (nth, place) in places.iter_mut().enumerate().take(count) {
            let (slide, parent) = batch.get(nth);
            let (group, placement) = self.moved(SIDE, slide, parent);
            let Some(table) = tables.get(group) else { break };
            *place = (table.entries, table.index(placement, self.image(SIDE, slide.from)));
        }
        for (slide, &(entries, index)) in batch.slides.iter_mut().zip(&places).take(count) {
            slide.entries.put(SIDE, Table::entry_of(entries, index));
        }
        for nth in 0..count {
            let (mut slide, parent) = batch.get(nth);
            let before = parent.entries.at(SIDE).at(self.moved(SIDE, slide, parent).0);
            let change = Table::change(before, slide.entries.at(SIDE));
            let estimate = parent.estimates.at(SIDE).wrapping_add_signed(change);
            slide.estimates.put(SIDE, estimate);
            batch.keep_if(usize::from(parent.depth) + usize::from(estimate) < bound, slide);
        }
    }

    /// Keeps the moves to positions that were not just met with as many moves to go.
    #[inline(always)]
    fn keep_new(&mut self, batch: &mut Batch, bound: usize) {
        let count = core::mem::take(&mut batch.count);
        let mut keys = [(0, 0); CHILDREN];
        for (nth, key) in keys.iter_mut().enumerate().take(count) {
            let (slide, parent) = batch.get(nth);
            // An odd multiplier loses nothing, so the slot and the entry identify the position.
            let mixed = self.tiles_after(slide, parent).wrapping_mul(MIXER);
            let left = bound - usize::from(parent.depth);
            *key = ((mixed >> (128 - MET_BITS)) as usize, mixed << MET_BITS | left as u128);
        }
        for (nth, &(slot, entry)) in keys.iter().enumerate().take(count) {
            let met: u128 = bytemuck::cast(self.met.at(slot));
            self.met.put(slot, bytemuck::cast(entry));
            batch.keep_if(met.wrapping_sub(entry) > u8::MAX.into(), batch.get(nth).0);
        }
    }

    #[inline(always)]
    fn child(&self, (slide, parent): (Slide, &Node)) -> Node {
        let turn = u64::from(slide.direction) << (2 * parent.depth.min(OPENING as u8));
        let mut child = Node {
            tiles: bytemuck::cast(self.tiles_after(slide, parent)),
            estimates: slide.estimates,
            opening: parent.opening | turn as u32,
            blank: slide.from,
            last: parent.blank,
            depth: parent.depth + 1,
            ..*parent
        };
        for side in 0..2_usize {
            let (group, placement) = self.moved(side, slide, parent);
            child.placements.update(side, |all| all.put(group, placement));
            child.entries.update(side, |all| all.put(group, slide.entries.at(side)));
        }
        child
    }

    #[inline(always)]
    fn image(&self, side: usize, cell: u8) -> u8 {
        if side == 0 { cell } else { self.mirror.at(usize::from(cell) % NUMBERS) }
    }

    /// The group of the tile that slides, and its placement after that.
    #[inline(always)]
    fn moved(&self, side: usize, slide: Slide, parent: &Node) -> (usize, Placement) {
        let [group, number] = self.members.at(usize::from(slide.tile) % NUMBERS).at(side);
        let placement = parent.placements.get(side).map(|all| all.at(group)).unwrap_or_default();
        (group.into(), placement.with(number, self.image(side, parent.blank)))
    }

    #[inline(always)]
    fn tiles_after(&self, slide: Slide, parent: &Node) -> u128 {
        let swap = u128::from(u32::from(slide.tile) ^ self.blank_home);
        let on = |cell: u8| swap.wrapping_shl((TILE_BITS * cell).into());
        bytemuck::cast::<_, u128>(parent.tiles) ^ on(slide.from) ^ on(parent.blank)
    }
}

fn tables<'a>(patterns: &Patterns<'a>) -> Tables<'a> {
    let groups = |group| Some(group as u8).filter(|&it| it < patterns.groups());
    core::array::from_fn(|group| {
        groups(group).and_then(|it| patterns.table(it)).unwrap_or_default()
    })
}

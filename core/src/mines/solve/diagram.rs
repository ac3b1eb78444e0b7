//! The layouts of a component as a layered graph.
//!
//! A layer decides one group. A node stands for all the layouts so far that have one key, and
//! holds how many there are for each number of mines. The way back replaces those counts with the
//! weight of all that can follow, and the products of the two give each group's risk.

use bytemuck::{Pod, Zeroable};

use super::frontier::MAX_GROUP;
use super::pool::{Pool, Table};
use super::wide::Wide;
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;

/// In place of an edge: that many mines break a condition.
const NO_EDGE: u32 = u32::MAX;

/// The ways to choose `k` of `n` cells, as `WAYS[n][k]`.
const WAYS: [[u8; MAX_GROUP + 1]; MAX_GROUP + 1] = [
    [1, 0, 0, 0, 0, 0, 0, 0, 0],
    [1, 1, 0, 0, 0, 0, 0, 0, 0],
    [1, 2, 1, 0, 0, 0, 0, 0, 0],
    [1, 3, 3, 1, 0, 0, 0, 0, 0],
    [1, 4, 6, 4, 1, 0, 0, 0, 0],
    [1, 5, 10, 10, 5, 1, 0, 0, 0],
    [1, 6, 15, 20, 15, 6, 1, 0, 0],
    [1, 7, 21, 35, 35, 21, 7, 1, 0],
    [1, 8, 28, 56, 70, 56, 28, 8, 1],
];

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// The fewest and the most mines.
    pub mines: [u16; 2],
    /// A number for each count of mines in that range.
    pub numbers: Table<f64>,
}

impl Node {
    #[inline]
    pub fn fewest(self) -> usize {
        self.mines[0].into()
    }

    #[inline]
    pub fn len(self) -> usize {
        (usize::from(self.mines[1]) + 1).saturating_sub(self.fewest())
    }
}

/// A node of a layer, by its index, and the number of mines with which it is reached.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub node: u32,
    pub mines: usize,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Layer {
    pub previous: Table<Layer>,
    pub cells: u32,
    pub parent_count: u32,
    parents: Table<Node>,
    children: Table<Node>,
    /// For each parent and each number of mines in the group: the child's index.
    edges: Table<u32>,
}

impl Layer {
    /// The child after `mines` mines, and the ways to get there.
    #[inline]
    fn edge(&self, pool: &Pool<'_>, parent: usize, mines: usize) -> Option<(Node, f64)> {
        let cells = self.cells as usize;
        let child = pool.get(self.edges, parent * (cells + 1) + mines);
        let ways = || WAYS.get(cells).map_or(0, |ways| ways.at(mines)).into();
        (child != NO_EDGE).then(|| (pool.get(self.children, child as usize), ways()))
    }

    /// The places among the parents that lead to `child`, each with the layouts that come that way.
    pub fn ways_to(&self, pool: &Pool<'_>, child: Place) -> impl Iterator<Item = (Place, Wide)> {
        let edges = move |node| (0..self.cells as usize + 1).map(move |added| (node, added));
        let all = (0..self.parent_count).flat_map(edges).enumerate();
        let inward = all.filter(move |&(edge, _)| pool.get(self.edges, edge) == child.node);
        inward.filter_map(move |(_, (node, added))| {
            let (parent, mines) =
                (pool.get(self.parents, node as usize), child.mines.checked_sub(added)?);
            let index = mines.checked_sub(parent.fewest()).filter(|&index| index < parent.len())?;
            let (_, ways) = self.edge(pool, node as usize, added)?;
            Some((Place { node, mines }, Wide::new(ways * pool.get(parent.numbers, index))))
        })
    }

    /// Adds the counts of `parent` to its children. Returns the multiplications done.
    pub fn push_counts(&self, pool: &mut Pool<'_>, parent: usize) -> usize {
        let (node, mut work) = (pool.get(self.parents, parent), 0);
        for mines in 0..self.cells as usize + 1 {
            let Some((child, ways)) = self.edge(pool, parent, mines) else { continue };
            let shift = (node.fewest() + mines).saturating_sub(child.fewest());
            for index in 0..node.len().min(child.len().saturating_sub(shift)) {
                pool.add(child.numbers, shift + index, ways * pool.get(node.numbers, index));
            }
            work += node.len();
        }
        work
    }

    /// Turns the counts of `parent` into weights, and adds to the group's `tally` of mined and of
    /// safe cells. Returns the multiplications done.
    pub fn pull_weights(
        &self,
        pool: &mut Pool<'_>,
        parent: usize,
        tally: &mut [f64; 2],
    ) -> Result<usize, OutOfWorkspace> {
        let (node, mut work) = (pool.get(self.parents, parent), 0);
        pool.clear_top();
        let counts = pool.borrow(node.len())?;
        for index in 0..node.len() {
            pool.set(counts, index, pool.get(node.numbers, index));
            pool.set(node.numbers, index, 0.0);
        }
        for mines in 0..self.cells + 1 {
            let Some((child, ways)) = self.edge(pool, parent, mines as usize) else { continue };
            let shift = (node.fewest() + mines as usize).saturating_sub(child.fewest());
            let mut through = 0.0;
            for index in 0..node.len().min(child.len().saturating_sub(shift)) {
                let weight = ways * pool.get(child.numbers, shift + index);
                through += weight * pool.get::<f64>(counts, index);
                pool.add(node.numbers, index, weight);
            }
            tally[0] += through * f64::from(mines);
            tally[1] += through * f64::from(self.cells - mines);
            work += 2 * node.len() + 2;
        }
        Ok(work)
    }
}

/// The newest nodes of a diagram, and the layer that is growing from them.
#[derive(Default)]
pub(super) struct Diagram {
    pub layer: Layer,
    pub node_count: usize,
    /// Each is so many words as the methods are told.
    keys: Table<u32>,
    parent_keys: Table<u32>,
    /// A hash table of the nodes by key: each entry is an index plus 1.
    buckets: Table<u32>,
    bucket_mask: usize,
}

impl Diagram {
    /// Starts a component with one node: no cell counted, in one way.
    pub fn start<const WORDS: usize>(&mut self, pool: &mut Pool<'_>) -> Result<(), OutOfWorkspace> {
        let numbers = pool.push(1.0)?;
        self.layer.children = pool.push(Node { mines: [0, 0], numbers })?;
        self.node_count = 1;
        pool.clear_top();
        self.keys = pool.borrow(WORDS)?;
        pool.zero(self.keys, WORDS);
        Ok(())
    }

    /// The only node of a finished component, if it has a layout.
    pub fn end(&self, pool: &Pool<'_>) -> Option<Node> {
        (self.node_count == 1).then(|| pool.get(self.layer.children, 0))
    }

    /// Makes the newest nodes the parents of a layer for a group of so many `cells`.
    pub fn open_layer<const WORDS: usize>(
        &mut self,
        pool: &mut Pool<'_>,
        cells: usize,
    ) -> Result<(), OutOfWorkspace> {
        let edge_count = self.node_count * (cells + 1);
        // Each edge may lead to a node of its own, and a table that is nearly full is slow to search.
        let buckets =
            (edge_count + edge_count / 2 + 1).checked_next_power_of_two().ok_or(OutOfWorkspace)?;
        (self.parent_keys, self.bucket_mask) = (self.keys, buckets - 1);
        self.buckets = pool.borrow(buckets)?;
        pool.zero(self.buckets, buckets);
        self.keys = pool.borrow::<[u32; WORDS]>(edge_count)?.cast();
        self.layer = Layer {
            previous: self.layer.previous,
            cells: cells as u32,
            parent_count: self.node_count as u32,
            parents: self.layer.children,
            edges: pool.allocate(edge_count)?,
            children: pool.allocate(0)?,
        };
        self.node_count = 0;
        Ok(())
    }

    /// Links `parent` to its children, which hold at most `most` mines. `after` gives the key that
    /// follows another when the group has so many mines, unless that breaks a rule.
    #[inline]
    pub fn branch<const WORDS: usize>(
        &mut self,
        pool: &mut Pool<'_>,
        parent: usize,
        most: u16,
        after: impl Fn(&Pool<'_>, [u32; WORDS], usize) -> Option<[u32; WORDS]>,
    ) -> Result<(), OutOfWorkspace> {
        let (key, cells) = (pool.get(self.parent_keys.cast(), parent), self.layer.cells as usize);
        let [low, high] = pool.get(self.layer.parents, parent).mines;
        for mines in 0..cells + 1 {
            let range = [low + mines as u16, most.min(high + mines as u16)];
            let edge = match after(pool, key, mines) {
                Some(key) if range[0] <= most => self.child(pool, key, range)?,
                _ => NO_EDGE,
            };
            pool.set(self.layer.edges, parent * (cells + 1) + mines, edge);
        }
        Ok(())
    }

    /// The index of the node for `key`, made or widened to take this range of mines.
    #[inline]
    fn child<const WORDS: usize>(
        &mut self,
        pool: &mut Pool<'_>,
        key: [u32; WORDS],
        mines: [u16; 2],
    ) -> Result<u32, OutOfWorkspace> {
        let mix = |hash: u32, &word: &u32| (hash.rotate_left(15) ^ word).wrapping_mul(0x9e37_79b1);
        let hash = key.iter().fold(0, mix);
        let mut bucket = (hash ^ hash >> 16) as usize & self.bucket_mask;
        while let Some(index) = pool.get(self.buckets, bucket).checked_sub(1) {
            if pool.get::<[u32; WORDS]>(self.keys.cast(), index as usize) == key {
                let mut node = pool.get(self.layer.children, index as usize);
                node.mines = [node.mines[0].min(mines[0]), node.mines[1].max(mines[1])];
                pool.set(self.layer.children, index as usize, node);
                return Ok(index);
            }
            bucket = (bucket + 1) & self.bucket_mask;
        }
        pool.push(Node { mines, ..Node::default() })?;
        pool.set(self.keys.cast(), self.node_count, key);
        self.node_count += 1;
        pool.set(self.buckets, bucket, self.node_count as u32);
        Ok(self.node_count as u32 - 1)
    }

    /// Ends the branching, and gives each new node its counts, all 0.
    pub fn close_layer<const WORDS: usize>(
        &mut self,
        pool: &mut Pool<'_>,
    ) -> Result<(), OutOfWorkspace> {
        // Of the passing tables only the keys stay, which move to the top.
        pool.clear_top();
        let (old, kept) = (self.keys.cast(), pool.borrow::<[u32; WORDS]>(self.node_count)?);
        (0..self.node_count).rev().for_each(|index| pool.set(kept, index, pool.get(old, index)));
        self.keys = kept.cast();
        let (numbers, mut total) = (pool.allocate::<f64>(0)?, 0);
        for index in 0..self.node_count {
            let mut node = pool.get(self.layer.children, index);
            node.numbers = pool.allocate(node.len())?;
            pool.set(self.layer.children, index, node);
            total += node.len();
        }
        pool.zero(numbers, total);
        self.layer.previous = pool.push(self.layer)?;
        Ok(())
    }
}

//! The breadth-first search that fills one table.
//!
//! All the orders of the tiles on one set of cells have the same moves, so it works on a block of
//! them at a time, as bits. A move that takes its tile past no other keeps each order as it is.

use super::layout::{ENTRIES_IN_A_BYTE, Layout};
use super::rank::{Cells, MAX_AREA, Placement, orders};
use super::regions::Directory;
use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::slices::Slice;

pub(super) struct Frontier<'w> {
    tiles: u8,
    orders: usize,
    /// The words of a block.
    words: usize,
    pub neighbors: &'w mut [u64; MAX_AREA],
    /// By the slot that a tile leaves and the one that it takes, what becomes of each order.
    reordered: &'w mut [u16],
    /// The orders of the block in hand that have just been reached.
    fresh: &'w mut [u16],
    seen: &'w mut [u64],
    /// What has been reached at the present depth, and at the next.
    current: &'w mut [u64],
    next: &'w mut [u64],
}

impl<'w> Frontier<'w> {
    /// The bytes that the largest group takes.
    pub fn bytes(layout: &Layout) -> Option<usize> {
        let (tiles, regions) = layout.shape(0);
        let planes = regions.checked_mul(orders(tiles).div_ceil(64) * 3 * size_of::<u64>())?;
        let reordered = Arena::bytes_for::<u16>(usize::from(tiles).pow(2) * orders(tiles));
        let fixed = size_of::<[u64; MAX_AREA]>() + Arena::bytes_for::<u16>(orders(tiles));
        planes.checked_add(reordered + fixed)
    }

    pub fn carve(
        (tiles, regions): (u8, usize),
        depth: u8,
        mut arena: Arena<'w>,
    ) -> Result<Self, OutOfWorkspace> {
        let (orders, words) = (orders(tiles), orders(tiles).div_ceil(64));
        let neighbors = arena.take_one()?;
        let (reordered, fresh) =
            (arena.take(usize::from(tiles).pow(2) * orders)?, arena.take(orders)?);
        let length = regions * words;
        let (seen, even, odd) = (arena.take(length)?, arena.take(length)?, arena.take(length)?);
        let (current, next) = if depth.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        Ok(Self { tiles, orders, words, neighbors, reordered, fresh, seen, current, next })
    }

    /// Works out what each move does to `order`.
    pub fn tabulate_moves(&mut self, order: usize) {
        let (tiles, slots) = (self.tiles, Placement::in_order(self.tiles, order).cells());
        let moves = (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to)));
        for (nth, (from, to)) in moves.enumerate() {
            let moved = slots.map(|slot| match slot {
                _ if slot == from => to,
                _ if (from..=to).contains(&slot) => slot - 1,
                _ if (to..=from).contains(&slot) => slot + 1,
                _ => slot,
            });
            self.reordered.put(nth * self.orders + order, Placement::of(moved).rank().1 as u16);
        }
    }

    /// Clears the block of `region`, but for the orders that are at the goal.
    pub fn seed(&mut self, region: usize, goals: impl Iterator<Item = usize>) {
        let block = region * self.words..(region + 1) * self.words;
        for plane in [&mut *self.seen, self.current, self.next] {
            plane.span_mut(block.clone()).fill(0);
        }
        let current = self.current.span_mut(block);
        goals.for_each(|order| current.update(order / 64, |word| *word |= 1 << (order % 64)));
    }

    /// Writes `depth` for the orders of `region` that have just been reached, and counts them.
    pub fn settle(&mut self, region: usize, depth: u8, entries: &mut [u8]) -> usize {
        let block = region * self.words..(region + 1) * self.words;
        let words = self.current.span_mut(block.clone()).iter_mut().zip(self.seen.span_mut(block));
        let mut count = 0;
        for (first, (current, seen)) in (0..).step_by(64).zip(words) {
            *current &= !*seen;
            *seen |= *current;
            for order in current.ones().map(|bit| first + bit) {
                let index = region * self.orders + order;
                let bits = (depth % 4) << (index % ENTRIES_IN_A_BYTE * 2);
                entries.update(index / ENTRIES_IN_A_BYTE, |byte| *byte |= bits);
                self.fresh.put(count, order as u16);
                count += 1;
            }
        }
        count
    }

    /// Makes each move from the `count` orders of `region` that were just settled.
    pub fn spread(&mut self, directory: Directory<'_>, taken: Cells, region: usize, count: usize) {
        let set = taken.rank();
        for from in taken.0.ones() {
            let open = (self.neighbors.at(from) & !taken.0).ones();
            for to in open.filter(|&to| directory.region(set, to as u8) == region) {
                let moved = Cells(taken.0 ^ 1 << from ^ 1 << to);
                let target = directory.region(moved.rank(), from as u8);
                self.carry(region, target, [taken.slot(from), moved.slot(to)], count);
            }
        }
    }

    fn carry(&mut self, source: usize, target: usize, [from, to]: [usize; 2], count: usize) {
        let block = |region: usize| region * self.words..(region + 1) * self.words;
        let next = self.next.span_mut(block(target));
        if from == to {
            let current = self.current.span(block(source));
            return next.iter_mut().zip(current).for_each(|(next, current)| *next |= current);
        }
        let first = (from * usize::from(self.tiles) + to) * self.orders;
        let reordered = self.reordered.span(first..first + self.orders);
        for order in self.fresh.span(0..count).iter().map(|&order| reordered.at(order)) {
            next.update(order / 64, |word| *word |= 1 << (order % 64));
        }
    }
}

//! The order of decisions: first the cells that were in the latest conflicts (VSIDS), unless
//! some are pinned before them.

use super::layout::bytes;
use crate::arena::{Arena, OutOfWorkspace};
use crate::slices::Slice;

const FIRST_BUMP: u32 = 1 << 10;
/// Each conflict counts for one part in this many more than the one before.
const GROWTH: u32 = 20;
const RESCALE_AT: u32 = 1 << 25;
/// The activity of a pinned cell is its priority above this, and does not change.
const PINNED: u32 = 1 << 31;

/// A binary heap of cells, the most active on top.
pub struct Vsids<'w> {
    activity: &'w mut [u32],
    heap: &'w mut [u32],
    /// By cell, one more than its place in the heap; 0 if it is not there.
    places: &'w mut [u32],
    length: &'w mut usize,
    bump: &'w mut u32,
}

impl<'w> Vsids<'w> {
    pub const fn bytes(cells: usize) -> usize {
        bytes(&[cells, cells, cells, 2, 1])
    }

    pub fn new(cells: usize, arena: &mut Arena<'w>) -> Result<Self, OutOfWorkspace> {
        let (activity, heap, places) = (arena.take(cells)?, arena.take(cells)?, arena.take(cells)?);
        Ok(Self { activity, heap, places, length: arena.take_one()?, bump: arena.take_one()? })
    }

    pub fn clear(&mut self) {
        self.activity.fill(0);
        self.places.fill(0);
        (*self.length, *self.bump) = (0, FIRST_BUMP);
    }

    #[inline]
    pub fn insert(&mut self, cell: usize) {
        if self.places.at(cell) == 0 {
            *self.length += 1;
            self.rise(cell, *self.length - 1);
        }
    }

    /// Puts a cell before all that are not pinned. It must not be in the heap.
    pub fn pin(&mut self, cell: usize, priority: u32) {
        self.activity.put(cell, PINNED | priority);
        self.insert(cell);
    }

    /// The most active cell that is `wanted`. Those above it leave the heap.
    pub fn best(&mut self, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        while *self.length > 0 {
            let top = self.heap.at(0_usize) as usize;
            if wanted(top) {
                return Some(top);
            }
            *self.length -= 1;
            self.sink(self.heap.at(*self.length) as usize);
            self.places.put(top, 0);
        }
        None
    }

    #[inline]
    pub fn bump(&mut self, cell: usize) {
        if self.activity.at(cell) >= PINNED {
            return;
        }
        self.activity.update(cell, |activity| *activity = (*activity + *self.bump).min(PINNED - 1));
        if let Some(place) = (self.places.at(cell) as usize).checked_sub(1) {
            self.rise(cell, place);
        }
    }

    /// Makes all that has happened so far count for less.
    pub fn age(&mut self) {
        *self.bump += *self.bump / GROWTH;
        if *self.bump > RESCALE_AT {
            *self.bump >>= 8;
            self.activity.iter_mut().filter(|it| **it < PINNED).for_each(|it| *it >>= 8);
        }
    }

    fn activity_at(&self, place: usize) -> u32 {
        self.activity.at(self.heap.at(place) as usize)
    }

    fn seat(&mut self, cell: usize, place: usize) {
        self.heap.put(place, cell as u32);
        self.places.put(cell, place as u32 + 1);
    }

    fn rise(&mut self, cell: usize, mut place: usize) {
        while place > 0 && self.activity_at((place - 1) / 2) < self.activity.at(cell) {
            self.seat(self.heap.at((place - 1) / 2) as usize, place);
            place = (place - 1) / 2;
        }
        self.seat(cell, place);
    }

    /// Seats `cell`, starting from the top.
    fn sink(&mut self, cell: usize) {
        let mut place = 0;
        while 2 * place + 1 < *self.length {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(*self.length - 1));
            let child = if self.activity_at(right) > self.activity_at(left) { right } else { left };
            if self.activity_at(child) <= self.activity.at(cell) {
                break;
            }
            self.seat(self.heap.at(child) as usize, place);
            place = child;
        }
        self.seat(cell, place);
    }
}

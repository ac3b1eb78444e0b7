//! A hash set of positions, kept in the order of their arrival.

use bytemuck::{Pod, Zeroable};

use super::Event;
use crate::Arena;
use crate::slices::Slice;

/// How a position was reached.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Origin {
    pub(super) parent: u32,
    /// The cell that moved and its direction or, for a block, the cell that it moved to.
    pub(super) change: [u8; 2],
    /// The sum of the tiles' distances from their targets.
    pub(super) score: u16,
}

pub(super) struct Visited<'w> {
    pub(super) count: usize,
    area: usize,
    /// 0, or one more than the number of a position. At most half are in use.
    slots: &'w mut [u32],
    origins: &'w mut [Origin],
    positions: &'w mut [u8],
}

impl<'w> Visited<'w> {
    /// How many positions of `area` cells fit in `bytes`, less what alignment may waste.
    pub(super) fn most(area: usize, bytes: usize) -> usize {
        let each = area + size_of::<Origin>() + 2 * size_of::<u32>();
        bytes.saturating_sub(16).checked_div(each).unwrap_or(0).min(1 << 30)
    }

    #[inline]
    pub(super) fn carve(mut arena: Arena<'w>, area: usize, capacity: usize) -> Option<Self> {
        let (slots, origins) = (arena.take(2 * capacity).ok()?, arena.take(capacity).ok()?);
        Some(Self { count: 0, area, slots, origins, positions: arena.take(area * capacity).ok()? })
    }

    /// Empties up to `count` slots from `first` on, and tells whether any come after them.
    pub(super) fn clear(&mut self, first: usize, count: usize) -> bool {
        let end = self.slots.len().min(first + count);
        self.slots.span_mut(first..end).fill(0);
        end < self.slots.len()
    }

    pub(super) fn position(&self, node: usize) -> &[u8] {
        self.positions.span(node * self.area..(node + 1) * self.area)
    }

    pub(super) fn origin(&self, node: usize) -> Origin {
        self.origins.at(node)
    }

    /// Adds `position`, and tells whether it is new.
    pub(super) fn insert(&mut self, position: &[u8], origin: Origin) -> Result<bool, Event> {
        let node = self.count;
        if node >= self.origins.len() {
            return Err(Event::Full);
        }
        let mut slot = ((u64::from(hash(position)) * self.slots.len() as u64) >> 32) as usize;
        while let Some(other) = self.slots.at(slot).checked_sub(1) {
            if self.position(other as usize) == position {
                return Ok(false);
            }
            slot = if slot + 1 == self.slots.len() { 0 } else { slot + 1 };
        }
        self.slots.put(slot, node as u32 + 1);
        self.origins.put(node, origin);
        self.positions.span_mut(node * self.area..(node + 1) * self.area).copy_from(position);
        self.count += 1;
        Ok(true)
    }
}

fn hash(bytes: &[u8]) -> u32 {
    let (words, rest) = bytes.as_chunks();
    let words = words.iter().map(|&word| u32::from_le_bytes(word));
    let mix = |hash: u32, word: u32| (hash.rotate_left(15) ^ word).wrapping_mul(0x9E37_79B1);
    mix(words.chain(rest.iter().map(|&byte| byte.into())).fold(0, mix), 0)
}

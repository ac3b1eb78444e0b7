//! Reading the table of one group.

use super::layout::ENTRIES_IN_A_BYTE;
use super::rank::Placement;
use super::regions::Directory;
use crate::slices::Slice;
use crate::slide::graph::Links;

/// A group's distances from home, modulo 4. A move changes one by at most 1, so those two bits are
/// enough to follow it.
#[derive(Clone, Copy, Default)]
pub(in crate::slide) struct Table<'a> {
    pub(super) directory: Directory<'a>,
    pub entries: &'a [u8],
    pub(super) tiles: u8,
    pub(super) orders: usize,
}

impl Table<'_> {
    #[inline(always)]
    pub fn index(&self, placement: Placement, blank: u8) -> usize {
        let (set, order) = placement.rank();
        self.directory.region(set, blank).wrapping_mul(self.orders).wrapping_add(order)
    }

    #[inline(always)]
    pub fn entry(&self, index: usize) -> u8 {
        Self::entry_of(self.entries, index)
    }

    #[inline(always)]
    pub fn entry_of(entries: &[u8], index: usize) -> u8 {
        let byte = entries.at_or_default(index / ENTRIES_IN_A_BYTE);
        byte >> (index % ENTRIES_IN_A_BYTE * 2) & 3
    }

    /// By how much a move has changed the distance, given the entries before it and after.
    #[inline(always)]
    pub const fn change(before: u8, after: u8) -> i8 {
        (after.wrapping_sub(before) as i8) << 6 >> 6
    }

    /// The whole distance, found by going home.
    pub(super) fn distance(&self, links: &Links<'_>, placement: Placement, blank: u8) -> u8 {
        let nearer = |&(placement, blank): &(Placement, u8)| {
            let (cells, index) = (placement.cells(), self.index(placement, blank));
            (0..self.tiles).zip(cells).find_map(|(tile, from)| {
                let is_open = |to: &u8| !cells.contains(to) && self.index(placement, *to) == index;
                let moves = links.neighbors(from).filter(is_open);
                moves.map(|to| (placement.with(tile, to), from)).find(|&(moved, blank)| {
                    Self::change(self.entry(index), self.entry(self.index(moved, blank))) == -1
                })
            })
        };
        core::iter::successors(nearer(&(placement, blank)), nearer).take(u8::MAX.into()).count()
            as u8
    }
}

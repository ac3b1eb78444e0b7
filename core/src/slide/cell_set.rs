//! A set of cells, each named by its place in reading order.

use bytemuck::{Pod, Zeroable};

use crate::slices::Slice;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct CellSet([u32; 8]);

impl CellSet {
    pub(super) const EMPTY: Self = Self([0; 8]);

    pub(super) fn contains(&self, cell: u8) -> bool {
        self.0.at(cell / 32) >> (cell % 32) & 1 != 0
    }

    /// Adds `cell`, and tells whether it is new.
    pub(super) fn insert(&mut self, cell: u8) -> bool {
        let is_new = !self.contains(cell);
        self.0.update(cell / 32, |word| *word |= 1 << (cell % 32));
        is_new
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&cell| self.contains(cell))
    }
}

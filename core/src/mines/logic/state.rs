//! A layout, as far as it is decided.

use bytemuck::{Pod, Zeroable};

use crate::bits::BitSet;

/// The safe cells and the mines, as far as they are decided.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct State<const W: usize>([BitSet<W>; 2]);

impl<const W: usize> State<W> {
    #[inline]
    pub const fn new(safe: BitSet<W>, mines: BitSet<W>) -> Self {
        Self([safe, mines])
    }

    /// Just `cells`, as mines or not.
    #[inline]
    pub const fn of(cells: BitSet<W>, are_mines: bool) -> Self {
        if are_mines { Self::new(BitSet::EMPTY, cells) } else { Self::new(cells, BitSet::EMPTY) }
    }

    #[inline]
    pub const fn safe(&self) -> BitSet<W> {
        self.0[0]
    }

    #[inline]
    pub const fn mines(&self) -> BitSet<W> {
        self.0[1]
    }

    #[inline]
    pub fn decided(&self) -> BitSet<W> {
        self.safe() | self.mines()
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self::new(self.safe() | other.safe(), self.mines() | other.mines())
    }

    #[inline]
    pub fn is_mine(&self, cell: u16) -> Option<bool> {
        let [safe, mines] = &self.0;
        if safe.contains(cell.into()) {
            Some(false)
        } else {
            mines.contains(cell.into()).then_some(true)
        }
    }

    /// What it says of `cells`.
    #[inline]
    pub fn within(&self, cells: BitSet<W>) -> Self {
        Self::new(self.safe() & cells, self.mines() & cells)
    }
}

//! Sets of cells.

use core::ops::{BitAnd, BitOr, Sub};

use bytemuck::{Pod, Zeroable};

use crate::slices::Slice;

const BLOCK: u16 = usize::BITS as u16;

/// The blocks of a set of up to `members`.
pub(super) const fn blocks(members: usize) -> usize {
    members.div_ceil(BLOCK as usize)
}

/// A set of cells, by their place in reading order.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct CellSet<const BLOCKS: usize>([usize; BLOCKS]);

impl<const BLOCKS: usize> CellSet<BLOCKS> {
    pub(super) const EMPTY: Self = Self([0; BLOCKS]);

    pub(super) fn of(cells: impl IntoIterator<Item = u16>) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }

    #[inline]
    pub(super) fn from_blocks(block: impl Fn(usize) -> usize) -> Self {
        let mut set = Self::EMPTY;
        (0..BLOCKS).for_each(|index| set.0.put(index, block(index)));
        set
    }

    #[inline]
    pub(super) fn insert(&mut self, cell: u16) {
        self.0.update(cell / BLOCK, |block| *block |= 1 << (cell % BLOCK));
    }

    #[inline]
    pub(super) fn toggle(&mut self, cell: u16) {
        self.0.update(cell / BLOCK, |block| *block ^= 1 << (cell % BLOCK));
    }

    #[inline]
    pub(super) fn contains(&self, cell: u16) -> bool {
        self.0.at(cell / BLOCK) >> (cell % BLOCK) & 1 != 0
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, block| any | block) == 0
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn size(&self) -> usize {
        self.0.iter().map(|block| block.count_ones() as usize).sum()
    }

    /// The size of `self & other`, without a copy of either, which on a chip costs more than the count.
    #[inline]
    pub(super) fn common(&self, other: &Self) -> usize {
        let blocks = self.0.iter().zip(&other.0).map(|(a, b)| a & b);
        blocks
            .filter(|&it| cfg!(not(target_os = "none")) || it != 0)
            .map(|it| it.count_ones() as usize)
            .sum()
    }
}

impl<const BLOCKS: usize> Default for CellSet<BLOCKS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// Takes the cells out of the set, lowest first.
impl<const BLOCKS: usize> Iterator for CellSet<BLOCKS> {
    type Item = u16;

    #[cfg_attr(target_os = "none", inline(never))]
    fn next(&mut self) -> Option<u16> {
        let (index, block) = self.0.iter_mut().enumerate().find(|(_, block)| **block != 0)?;
        let bit = block.trailing_zeros() as usize;
        *block &= *block - 1;
        Some((usize::from(BLOCK) * index + bit) as u16)
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident: $combine:expr),*) => {$(
        impl<const BLOCKS: usize> $operator for CellSet<BLOCKS> {
            type Output = Self;

            #[inline]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..BLOCKS {
                    self.0.update(index, |block| *block = $combine(*block, other.0.at(index)));
                }
                self
            }
        }
    )*};
}

operators!(BitAnd::bitand: usize::bitand, BitOr::bitor: usize::bitor, Sub::sub: |a, b: usize| a & !b);

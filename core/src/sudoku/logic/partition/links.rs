//! Sets of links between cells that touch.

use core::array::from_fn;

use crate::slices::Slice;

/// A set of cells.
pub(super) type Board = u128;

/// From a cell, a link goes right, down, down and right, or down and left. The first two cross a side.
pub(super) const WAYS: usize = 4;

/// For each way, the cells from which a link goes that way.
#[derive(Clone, Copy)]
pub(super) struct Links {
    width: usize,
    ways: [Board; WAYS],
}

impl Links {
    pub(super) const fn none(width: usize) -> Self {
        Self { width, ways: [0; WAYS] }
    }

    #[inline]
    pub(super) fn of(&self, way: usize) -> Board {
        self.ways.at(way)
    }

    #[inline]
    pub(super) fn add(&mut self, way: usize, cells: Board) {
        self.ways.update(way, |own| *own |= cells);
    }

    #[inline]
    pub(super) fn extend(&mut self, more: &Self) {
        (0..WAYS).for_each(|way| self.add(way, more.of(way)));
    }

    #[inline]
    pub(super) fn without(&self, other: &Self) -> Self {
        Self { ways: from_fn(|way| self.of(way) & !other.of(way)), ..*self }
    }

    #[inline]
    fn step(&self, way: usize) -> usize {
        [1, self.width, self.width + 1, self.width - 1].at(way) % Board::BITS as usize
    }

    #[inline]
    fn along(&self, way: usize, cells: Board) -> Board {
        (cells & self.of(way)) << self.step(way) | cells >> self.step(way) & self.of(way)
    }

    /// The cells that one of these links leads to from `cells`, across a side.
    #[inline]
    pub(super) fn beside(&self, cells: Board) -> Board {
        self.along(0, cells) | self.along(1, cells)
    }

    /// The same, across a side or a corner.
    #[inline]
    pub(super) fn around(&self, cells: Board) -> Board {
        self.beside(cells) | self.along(2, cells) | self.along(3, cells)
    }

    /// The two ends of a link that is among these and the `others`.
    #[cfg(not(target_os = "none"))]
    pub(super) fn first_shared(&self, others: &Self) -> Option<(Board, Board)> {
        let way = (0..WAYS).find(|&way| self.of(way) & others.of(way) != 0)?;
        let from = first(self.of(way) & others.of(way));
        Some((from, from << self.step(way)))
    }

    /// Those of these links that have one end in `a` and the other in `b`.
    #[inline]
    pub(super) fn between(&self, a: Board, b: Board) -> Self {
        let spanning = |step| a & b >> step | b & a >> step;
        Self { ways: from_fn(|way| self.of(way) & spanning(self.step(way))), ..*self }
    }
}

/// All that `next` leads to from `cells`, in any number of steps.
#[inline]
pub(super) fn flood(mut cells: Board, next: impl Fn(Board) -> Board) -> Board {
    loop {
        match next(cells) & !cells {
            0 => return cells,
            more => cells |= more,
        }
    }
}

/// The first of some cells, if there is one.
pub(super) const fn first(cells: Board) -> Board {
    cells & cells.wrapping_neg()
}

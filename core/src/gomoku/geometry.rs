//! Which points follow each other.
//!
//! On a hexagonal board, every second row lies half a point to the right. An offset there counts
//! `down` along the line that falls to the right, so its three lines have the offsets of a row, a
//! column and a rising diagonal, and [`Direction::Falling`](super::Direction) is none of them.

use super::Rules;
use super::rules::layout::{HEXAGONAL, OPEN_ENDS, OPEN_SIDES};
use crate::{Cell, Offset};

impl Rules<'_> {
    /// The point that `steps` times `offset` lead to from `cell`, unless that is off the board.
    #[inline]
    pub(super) fn walk(&self, cell: Cell, offset: Offset, steps: i32) -> Option<Cell> {
        let along = |from: u8, by: i8| (i32::from(from) + steps * i32::from(by)) as u32;
        let (row, column) = (along(cell.row, offset.down), along(cell.column, offset.right));
        if row < self.size().height().into()
            && column < self.size().width().into()
            && !self.is_hexagonal()
        {
            return Some(Cell::new(row as u8, column as u8));
        }
        (self.extras?.walk)(self, cell, offset, steps)
    }

    /// The same where it may cross an edge, or rows are shifted.
    pub(super) fn walk_bent(&self, cell: Cell, offset: Offset, steps: i32) -> Option<Cell> {
        let along = |mut to: i32, side: u8, open: u16| {
            while to as u32 >= side.into() {
                if !self.has_wrap() || self.option(open) {
                    return None;
                }
                to += if to < 0 { side.into() } else { -i32::from(side) };
            }
            Some(to as u8)
        };
        let row = i32::from(cell.row) + steps * i32::from(offset.down);
        let drift = if self.option(HEXAGONAL) { (row >> 1) - i32::from(cell.row >> 1) } else { 0 };
        let column = i32::from(cell.column) + steps * i32::from(offset.right) + drift;
        let size = self.size();
        Some(Cell::new(
            along(row, size.height(), OPEN_ENDS)?,
            along(column, size.width(), OPEN_SIDES)?,
        ))
    }

    /// The points after `from`, up to the edge or once around the board.
    pub(super) fn ray(&self, from: Cell, offset: Offset) -> impl Iterator<Item = Cell> {
        let mut cell = from;
        core::iter::from_fn(move || {
            cell = self.walk(cell, offset, 1).filter(|&next| next != from)?;
            Some(cell)
        })
    }

    /// The centre, or the point to its upper right as players count on an even board.
    pub(super) const fn centre(&self) -> Cell {
        Cell::new((self.size().height() - 1) / 2, self.size().width() / 2)
    }
}

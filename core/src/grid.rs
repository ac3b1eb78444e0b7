//! Boards, their cells, and steps between cells.

use core::fmt;
use core::num::NonZeroU8;

/// A place on a board, counted from 0 at the top left. It displays as people count: `r1c1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// Rows down from the top.
    pub row: u8,
    /// Columns right from the left.
    pub column: u8,
}

impl Cell {
    /// The cell in `row` and `column`.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// The king's move from here towards `other`.
    pub fn heading(self, other: Self) -> Offset {
        Offset::new(other.row.cmp(&self.row) as i8, other.column.cmp(&self.column) as i8)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", u16::from(self.row) + 1, u16::from(self.column) + 1)
    }
}

/// A step from one cell to another, as the board is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Offset {
    /// Rows down; negative is up.
    pub down: i8,
    /// Columns right; negative is left.
    pub right: i8,
}

impl Offset {
    /// The step of `down` rows and `right` columns.
    pub const fn new(down: i8, right: i8) -> Self {
        Self { down, right }
    }

    /// The step back.
    pub const fn reversed(self) -> Self {
        Self::new(self.down.wrapping_neg(), self.right.wrapping_neg())
    }
}

/// The width and height of a board, each from 1 to 255. It displays width first: `30x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    width: NonZeroU8,
    height: NonZeroU8,
}

impl Size {
    /// A board of `width` columns and `height` rows, unless either is 0.
    pub const fn new(width: u8, height: u8) -> Option<Self> {
        match (NonZeroU8::new(width), NonZeroU8::new(height)) {
            (Some(width), Some(height)) => Some(Self { width, height }),
            _ => None,
        }
    }

    /// A size known when compiling, where a side of 0 is a compile error: `Size::of::<30, 16>()`.
    pub const fn of<const WIDTH: u8, const HEIGHT: u8>() -> Self {
        const {
            assert!(WIDTH > 0 && HEIGHT > 0, "a board needs a row and a column");
            Self {
                width: NonZeroU8::MIN.saturating_add(WIDTH - 1),
                height: NonZeroU8::MIN.saturating_add(HEIGHT - 1),
            }
        }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u8 {
        self.width.get()
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u8 {
        self.height.get()
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width() as usize * self.height() as usize
    }

    /// Whether `cell` is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.height() && cell.column < self.width()
    }

    /// The place in reading order of `cell`, which must be on the board for the answer to be of use.
    #[inline]
    pub const fn index(self, cell: Cell) -> usize {
        cell.row as usize * self.width() as usize + cell.column as usize
    }

    /// The cell at `index` in reading order.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        let width = core::num::NonZeroUsize::from(self.width);
        Cell::new((index / width) as u8, (index % width) as u8)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        core::iter::successors(Some(Cell::new(0, 0)), move |cell| {
            self.step(*cell, Offset::new(0, 1))
                .or_else(|| self.step(Cell::new(cell.row, 0), Offset::new(1, 0)))
        })
    }

    /// The cell at `offset` from `cell`, if it is on the board.
    #[inline]
    pub fn step(self, cell: Cell, offset: Offset) -> Option<Cell> {
        let row = cell.row.checked_add_signed(offset.down)?;
        let column = cell.column.checked_add_signed(offset.right)?;
        Some(Cell::new(row, column)).filter(|&cell| self.contains(cell))
    }

    /// The cell at `offset` from `cell` when opposite edges are joined.
    #[inline]
    pub fn step_wrapping(self, cell: Cell, offset: Offset) -> Cell {
        let wrap = |from: u8, by: i8, side: NonZeroU8| {
            // Whole turns keep the sum positive, so that an unsigned remainder serves.
            let side = core::num::NonZeroU32::from(side);
            let moved = (u32::from(from) + 128 * side.get()).wrapping_add_signed(by.into());
            (moved % side) as u8
        };
        Cell::new(
            wrap(cell.row, offset.down, self.height),
            wrap(cell.column, offset.right, self.width),
        )
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_and_indices_agree_up_to_the_largest_board() {
        for size in [Size::of::<1, 1>(), Size::of::<3, 2>(), Size::of::<255, 255>()] {
            assert_eq!(size.cells().count(), size.area());
            for (index, cell) in size.cells().enumerate() {
                assert_eq!((size.index(cell), size.cell(index)), (index, cell));
            }
        }
    }

    #[test]
    fn a_step_off_the_edge_fails_or_wraps() {
        let size = Size::of::<3, 2>();
        let far = Offset::new(-1, -128);
        assert_eq!(size.step(Cell::new(0, 0), far), None);
        assert_eq!(size.step_wrapping(Cell::new(0, 0), far), Cell::new(1, 1));
    }
}

//! The cells of a grid, and the digits that they take.

use crate::Size;

/// The most digits, and so the most cells of a house.
pub const MAX_DIGITS: u8 = 16;
/// The most rows or columns.
pub const MAX_SIDE: u8 = 32;
/// The most cells, the hidden ones included.
pub const MAX_CELLS: usize = 1024;

/// What a variant is played on.
///
/// Throughout this module a *digit* counts from 1, which leaves 0 for an empty cell. What the player
/// sees is its [number](super::Rules::number), and that is what sums add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Geometry {
    /// The columns and rows.
    pub size: Size,
    /// How many digits there are.
    pub digits: u8,
    /// The number of the first digit.
    pub lowest: u8,
    /// Whether the digits of each row differ, and those of each column.
    pub has_lines: bool,
    /// Cells that constraints may name, but that no player sees or fills. They carry on the reading
    /// order below the last row. Grids that differ only in them are one solution.
    pub hidden: u16,
}

impl Geometry {
    /// Rows and columns of `size`, with digits from 1 that just fill the longer of the two.
    pub fn new(size: Size) -> Self {
        let digits = size.width().max(size.height());
        Self { size, digits, lowest: 1, has_lines: true, hidden: 0 }
    }

    /// The number of cells, the hidden ones included.
    pub const fn cells(self) -> usize {
        self.size.area() + self.hidden as usize
    }

    /// Whether every row and every column holds each digit once.
    pub const fn is_latin(self) -> bool {
        self.has_lines && self.size.width() == self.digits && self.size.height() == self.digits
    }
}

/// The sets of cells, besides rows and columns, whose digits differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Regions<'a> {
    /// There are none.
    None,
    /// Equal rectangles.
    Boxes(Size),
    /// The same in every puzzle: each cell's region, counted from 0, in reading order.
    Fixed(&'a [u8]),
    /// Each puzzle has its own, which the generator draws. Only for a Latin square without holes.
    Jigsaw,
}

impl Regions<'_> {
    /// The usual boxes for a square of `side`: as square as can be, and wider than high. A prime
    /// side has none.
    pub fn usual(side: u8) -> Self {
        Size::new(side, side).map_or(Self::None, |size| Self::boxes_of(side, size))
    }

    /// Boxes of so many `cells` that tile a grid of `size`, as square as can be, if there are any.
    pub fn boxes_of(cells: u8, size: Size) -> Self {
        let tiling = |width: u8, height: u8| {
            let tiles = size.width().is_multiple_of(width) && size.height().is_multiple_of(height);
            Size::new(width, height).filter(|_| tiles)
        };
        let shorts = (2..=4).rev().filter(|&it| cells.is_multiple_of(it) && it * it <= cells);
        let mut fitting = shorts.filter_map(|short| {
            let long = cells.checked_div(short)?;
            tiling(long, short).or_else(|| tiling(short, long))
        });
        fitting.next().map_or(Self::None, Self::Boxes)
    }

    pub(super) const fn header(self) -> [u8; 3] {
        match self {
            Self::None => [0, 0, 0],
            Self::Boxes(size) => [1, size.width(), size.height()],
            Self::Fixed(_) => [2, 0, 0],
            Self::Jigsaw => [3, 0, 0],
        }
    }
}

/// Whether `map` gives `side` cells to each of `side` regions.
pub(super) fn is_partition(map: &[u8], side: u8) -> bool {
    let side_cells = usize::from(side);
    map.len() == side_cells * side_cells
        && (0..side).all(|region| map.iter().filter(|&&of| of == region).count() == side_cells)
}

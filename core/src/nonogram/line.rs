//! Rows, columns, and the runs that their clues list.

use core::fmt;

use crate::{Cell, Size};

/// A row or a column, counted from 0. It displays as people count: `row 1`, or with `{:#}` `Row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Line {
    /// A row, read from the left.
    Row(u8),
    /// A column, read from the top.
    Column(u8),
}

impl Line {
    /// Every row of a board, then every column.
    pub fn all(size: Size) -> impl Iterator<Item = Self> + Clone {
        (0..Self::count(size)).map(move |index| Self::at(size, index))
    }

    /// The row and the column that meet in `cell`.
    pub const fn through(cell: Cell) -> [Self; 2] {
        [Self::Row(cell.row), Self::Column(cell.column)]
    }

    /// The cell at `position` along the line.
    pub const fn cell(self, position: u8) -> Cell {
        match self {
            Self::Row(row) => Cell::new(row, position),
            Self::Column(column) => Cell::new(position, column),
        }
    }

    /// How many of its cells are on a board of `size`.
    pub const fn length(self, size: Size) -> u8 {
        match self {
            Self::Row(row) if row < size.height() => size.width(),
            Self::Column(column) if column < size.width() => size.height(),
            _ => 0,
        }
    }

    /// Its cells, in order.
    pub fn cells(self, size: Size) -> impl Iterator<Item = Cell> + Clone {
        (0..self.length(size)).map(move |position| self.cell(position))
    }

    pub(super) const fn count(size: Size) -> usize {
        size.height() as usize + size.width() as usize
    }

    /// The line at `index` in the order of [`all`](Self::all).
    pub(super) const fn at(size: Size, index: usize) -> Self {
        match index.checked_sub(size.height() as usize) {
            None => Self::Row(index as u8),
            Some(column) => Self::Column(column as u8),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (noun, index) = match *self {
            Self::Row(row) => (if f.alternate() { "Row" } else { "row" }, row),
            Self::Column(column) => (if f.alternate() { "Column" } else { "column" }, column),
        };
        write!(f, "{noun} {}", u16::from(index) + 1)
    }
}

/// One number of a clue: neighbouring cells of one colour. It displays as its length, or `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Run {
    /// 0 if it is hidden.
    length: u8,
    color: u8,
}

impl Run {
    /// A run of `length` cells of `color`. A length of 0 is a hidden one.
    pub const fn new(length: u8, color: u8) -> Self {
        Self { length, color }
    }

    /// A run of `color` that may have any length from 1 up.
    pub const fn hidden(color: u8) -> Self {
        Self::new(0, color)
    }

    /// Its length, unless that is hidden.
    pub const fn length(self) -> Option<u8> {
        if self.length == 0 { None } else { Some(self.length) }
    }

    /// Its colour, from 1.
    pub const fn color(self) -> u8 {
        self.color
    }

    /// The fewest cells that it covers.
    pub(super) const fn least(self) -> usize {
        if self.length == 0 { 1 } else { self.length as usize }
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.length() {
            Some(length) => length.fmt(f),
            None => f.pad("?"),
        }
    }
}

/// A run where it lies in a line.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub start: u8,
    pub length: u8,
    pub color: u8,
    /// The blanks between it and the run before, if that has the same colour.
    pub gap: Option<u8>,
}

/// The runs of a line of `length` cells, whose colours `color_at` gives.
pub(super) fn stretches(length: u8, color_at: impl Fn(u8) -> u8) -> impl Iterator<Item = Stretch> {
    let (mut end, mut previous) = (0, 0);
    core::iter::from_fn(move || {
        let start = (end..length).find(|&position| color_at(position) != 0)?;
        let color = color_at(start);
        let gap = (color == previous).then_some(start - end);
        end = (start..length).find(|&position| color_at(position) != color).unwrap_or(length);
        previous = color;
        Some(Stretch { start, length: end - start, color, gap })
    })
}

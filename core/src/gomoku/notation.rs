//! Points as players name them.

use core::fmt;

use super::MAX_SIDE;
use crate::{Cell, Size};

/// The name of a point: a letter for its column and its row from the bottom, as in `h8`.
///
/// ```
/// use gridlet_core::gomoku::PointName;
/// use gridlet_core::{Cell, Size};
///
/// let size = Size::of::<15, 15>();
/// assert_eq!(PointName::parse("B15").and_then(|name| name.cell(size)), Some(Cell::new(0, 1)));
/// assert_eq!(PointName::of(Cell::new(14, 0), size).to_string(), "a1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct PointName {
    column: u8,
    number: u8,
}

impl PointName {
    /// The name of `cell` on a board of `size`.
    pub fn of(cell: Cell, size: Size) -> Self {
        let column = cell.column.min(MAX_SIDE - 1);
        Self { column, number: size.height().saturating_sub(cell.row) }
    }

    /// Reads a letter of either case and a number.
    pub fn parse(text: impl AsRef<[u8]>) -> Option<Self> {
        let (letter, digits) = text.as_ref().split_first()?;
        let column = letter.to_ascii_lowercase().checked_sub(b'a').filter(|&n| n < MAX_SIDE)?;
        let number = digits.iter().try_fold(0_u8, |number, digit| {
            number.checked_mul(10)?.checked_add(digit.checked_sub(b'0').filter(|&n| n < 10)?)
        })?;
        (!digits.is_empty()).then_some(Self { column, number })
    }

    /// The point of this name, if a board of `size` has one.
    pub fn cell(self, size: Size) -> Option<Cell> {
        let cell = Cell::new(size.height().checked_sub(self.number)?, self.column);
        size.contains(cell).then_some(cell)
    }

    /// The letter of the column.
    pub const fn letter(self) -> char {
        (b'a' + self.column) as char
    }
}

impl fmt::Display for PointName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.number)
    }
}

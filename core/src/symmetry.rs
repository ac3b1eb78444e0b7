//! The symmetries of generated puzzles.

use crate::bits::Bits;
use crate::{Cell, Size};

const FLIP_COLUMNS: usize = 1;
const FLIP_ROWS: usize = 2;
/// Applied before the flips.
const TRANSPOSE: usize = 4;

/// How a pattern, such as a nonogram's picture or a sudoku's givens, maps onto itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Symmetry {
    /// In no way.
    #[default]
    None,
    /// The right half mirrors the left.
    LeftRight,
    /// The bottom half mirrors the top.
    TopBottom,
    /// It is the same upside down.
    HalfTurn,
    /// It is the same from all four sides. This needs a square board.
    QuarterTurn,
    /// Each row is like the column of its number. This needs a square board.
    Diagonal,
    /// In all these ways.
    Full,
}

/// A set of the eight motions of a square, each numbered by the sum of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motions(pub u8);

impl Motions {
    /// The motions that leave a pattern with `symmetry` as it is.
    pub const fn of(symmetry: Symmetry) -> Self {
        const STILL: u8 = 1;
        const HALF_TURN: u8 = 1 << (FLIP_COLUMNS | FLIP_ROWS);
        const QUARTER_TURNS: u8 = 1 << (TRANSPOSE | FLIP_COLUMNS) | 1 << (TRANSPOSE | FLIP_ROWS);
        Self(match symmetry {
            Symmetry::None => STILL,
            Symmetry::LeftRight => STILL | 1 << FLIP_COLUMNS,
            Symmetry::TopBottom => STILL | 1 << FLIP_ROWS,
            Symmetry::HalfTurn => STILL | HALF_TURN,
            Symmetry::QuarterTurn => STILL | HALF_TURN | QUARTER_TURNS,
            Symmetry::Diagonal => STILL | 1 << TRANSPOSE,
            Symmetry::Full => u8::MAX,
        })
    }

    pub fn with(self, symmetry: Symmetry) -> Self {
        Self(self.0 | Self::of(symmetry).0).closed()
    }

    /// With every motion that these make up, which takes at most four in a row.
    pub fn closed(self) -> Self {
        let mut set = self.0 | Self::of(Symmetry::None).0;
        for _ in 0..2 {
            for first in set.ones() {
                set.ones().for_each(|second| set |= 1 << compose(first, second));
            }
        }
        Self(set)
    }

    pub const fn suit(self, size: Size) -> bool {
        self.0 >> TRANSPOSE == 0 || size.width() == size.height()
    }

    /// The cells that must look like `cell`: itself first, and perhaps with repeats.
    pub fn images(self, size: Size, cell: Cell) -> impl Iterator<Item = Cell> {
        self.0.ones().map(move |motion| {
            let Cell { row, column } =
                if motion & TRANSPOSE != 0 { Cell::new(cell.column, cell.row) } else { cell };
            Cell::new(
                if motion & FLIP_ROWS != 0 { size.height() - 1 - row } else { row },
                if motion & FLIP_COLUMNS != 0 { size.width() - 1 - column } else { column },
            )
        })
    }
}

/// A transposition that comes second exchanges the flips of the first motion.
const fn compose(first: usize, second: usize) -> usize {
    let exchanged = first & TRANSPOSE | (first & FLIP_COLUMNS) << 1 | (first & FLIP_ROWS) >> 1;
    second ^ if second & TRANSPOSE != 0 { exchanged } else { first }
}

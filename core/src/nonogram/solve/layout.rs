//! How cells and facts are numbered.

use super::automaton::VALUES;
use super::states::words_for;
use crate::nonogram::{Line, MAX_COLORS};
use crate::{Arena, Cell, Size};

/// The bytes that an arena uses for tables of so many 32-bit words.
pub const fn bytes(tables: &[usize]) -> usize {
    let [words, rest @ ..] = tables else { return 0 };
    Arena::bytes_for::<u32>(*words) + bytes(rest)
}

/// Lines are padded to a power of two, so that no number needs a division to take apart. A *spot*
/// is a position in a line; a cell has two, and goes by the one in its row. A *fact* says that a
/// cell does not have some value, and is all that the solver ever records.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Size,
    pub colors: u8,
    line_shift: u8,
    value_shift: u8,
}

impl Layout {
    pub const fn new(size: Size, colors: u8) -> Self {
        let colors = if colors > MAX_COLORS { MAX_COLORS } else { colors + (colors == 0) as u8 };
        let longest = if size.width() > size.height() { size.width() } else { size.height() };
        let line_shift = (u8::BITS - (longest - 1).leading_zeros()) as u8;
        Self { size, colors, line_shift, value_shift: (u8::BITS - colors.leading_zeros()) as u8 }
    }

    pub const fn longest(self) -> usize {
        let (width, height) = (self.size.width(), self.size.height());
        (if width > height { width } else { height }) as usize
    }

    pub const fn lines(self) -> usize {
        Line::count(self.size)
    }

    /// One more than the highest cell.
    pub const fn cells(self) -> usize {
        (self.size.height() as usize) << self.line_shift
    }

    pub const fn spots(self) -> usize {
        self.lines() << self.line_shift
    }

    /// One more than the highest fact.
    pub const fn facts(self) -> usize {
        self.cells() << self.value_shift
    }

    /// The most facts that hold at once.
    pub const fn most_facts(self) -> usize {
        self.size.area() * self.colors as usize
    }

    pub const fn full_domain(self) -> u32 {
        (2 << self.colors) - 1
    }

    /// The most states of a clue that fits in its line.
    pub const fn most_states(self) -> usize {
        if self.colors > 1 { 2 * self.longest() + 1 } else { self.longest() + 2 }
    }

    /// The words that hold the automaton of any such clue.
    pub const fn room(self) -> usize {
        1 + words_for(self.most_states()) * (VALUES + 1 + self.colors as usize)
    }

    pub const fn sweep_words(self) -> usize {
        self.longest() * words_for(self.most_states())
    }

    #[inline]
    pub const fn spot(self, line: usize, position: usize) -> usize {
        line << self.line_shift | position
    }

    #[inline]
    pub const fn line_of(self, spot: usize) -> usize {
        spot >> self.line_shift
    }

    #[inline]
    pub const fn position_of(self, spot: usize) -> usize {
        spot & ((1 << self.line_shift) - 1)
    }

    /// The same cell's spot in the line that crosses.
    #[inline]
    pub const fn across(self, spot: usize) -> usize {
        let (line, position) = (self.line_of(spot), self.position_of(spot));
        let height = self.size.height() as usize;
        if line < height {
            self.spot(height + position, line)
        } else {
            self.spot(position, line - height)
        }
    }

    #[inline]
    pub fn cell_at(self, line: usize, position: usize) -> usize {
        let spot = self.spot(line, position);
        spot.min(self.across(spot))
    }

    pub const fn number(self, cell: Cell) -> usize {
        self.spot(cell.row as usize, cell.column as usize)
    }

    pub const fn cell(self, number: usize) -> Cell {
        Cell::new(self.line_of(number) as u8, self.position_of(number) as u8)
    }

    /// The spots of `line`.
    #[inline]
    pub const fn span(self, line: usize) -> core::ops::Range<usize> {
        let is_row = line < self.size.height() as usize;
        let length = if is_row { self.size.width() } else { self.size.height() };
        self.spot(line, 0)..self.spot(line, 0) + length as usize
    }

    #[inline]
    pub const fn fact(self, cell: usize, value: usize) -> u32 {
        (cell << self.value_shift | value) as u32
    }

    /// The cell of `fact`, and the bit of the value that it rules out.
    #[inline]
    pub const fn parts(self, fact: u32) -> (usize, u32) {
        ((fact >> self.value_shift) as usize, 1 << (fact & ((1 << self.value_shift) - 1)))
    }
}

//! The pencil marks that deductions work on, and which cells see each other.
//!
//! Houses are the groups that hold every digit: rows first, then columns, regions, and those that
//! constraints add. In a Latin square, none of the first three is missing. A set of
//! *places* is a mask of positions within one house.

use core::ops::Range;

use super::scratch::Scratch;
use super::{Deduction, House};
use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::bit;
use crate::sudoku::{Constraint, MAX_CELLS, View};

/// The houses that there is room for. Any more count only as constraints.
const fn most_houses(digits: usize, cells: usize) -> usize {
    match (3 * cells).checked_div(digits) {
        Some(houses) => houses + 16,
        None => 0,
    }
}

/// Rows of bits.
struct Matrix<'m> {
    words: &'m mut [u16],
    width: usize,
}

impl Matrix<'_> {
    fn row(&self, row: usize) -> &[u16] {
        self.words.span(row * self.width..(row + 1) * self.width)
    }

    fn has(&self, row: usize, column: usize) -> bool {
        self.words.at(row * self.width + column / 16) >> (column % 16) & 1 != 0
    }

    fn set(&mut self, row: usize, column: usize) {
        self.words.update(row * self.width + column / 16, |word| *word |= 1 << (column % 16));
    }

    fn columns(&self, row: usize) -> Members<'_> {
        Members { rest: self.row(row), word: 0, end: 0 }
    }
}

/// The positions of the set bits in some words.
pub(super) struct Members<'m> {
    rest: &'m [u16],
    word: u16,
    end: usize,
}

impl Iterator for Members<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.word = *self.rest.split_off_first()?;
            self.end += 16;
        }
        let lowest = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(self.end - 16 + lowest)
    }
}

/// What is learnt about a puzzle while its board is set up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    /// The rows, columns and regions that have been entered, and how many of them are houses.
    pub(super) groups: u16,
    pub(super) plain_houses: u16,
    pub(super) houses: usize,
    pub(super) constraints: usize,
    /// From the first constraint that says more than which cells differ, to past the last.
    pub(super) clue_span: [u16; 2],
    pub(super) has_sums: bool,
    /// Whether a constraint has too many cells to try its fillings.
    pub(super) has_large: bool,
    /// Whether it has any rule beyond rows, columns and boxes.
    pub(super) is_variant: bool,
}

impl Census {
    pub(super) fn clues(&self) -> Range<usize> {
        let [first, end] = self.clue_span;
        first.into()..end.into()
    }
}

/// A view of the caller's memory, which keeps the board between two slices of work.
pub(super) struct PencilMarks<'a, 'm> {
    pub(super) view: View<'a>,
    pub(super) side: usize,
    pub(super) census: Census,
    /// The candidates of each empty cell, and 0 for the others.
    pub(super) marks: &'m mut [u16],
    /// The mask of each filled cell's digit, and 0 for the others.
    pub(super) filled: &'m mut [u16],
    peers: Matrix<'m>,
    homes: Matrix<'m>,
    /// The cells of each house, and then the index of its group or the place of its constraint.
    members: &'m mut [u16],
}

/// The bytes that deductions take: all of them if `is_full`, and otherwise the basic ones.
pub(in crate::sudoku) const fn memory(side: usize, area: usize, is_full: bool) -> usize {
    let houses = most_houses(side, area);
    2 * Arena::bytes_for::<u16>(area)
        + Arena::bytes_for::<u16>(area * area.div_ceil(16))
        + Arena::bytes_for::<u16>(area * houses.div_ceil(16))
        + Arena::bytes_for::<u16>(houses * (side + 1))
        + Scratch::memory(side, area, is_full)
}

impl<'a, 'm> PencilMarks<'a, 'm> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn carve(
        view: View<'a>,
        census: Census,
        arena: &mut Arena<'m>,
    ) -> Result<Self, OutOfWorkspace> {
        let (side, area) = (usize::from(view.rules().digit_count()), view.rules().cells());
        let houses = most_houses(side, area);
        let mut take = |words| arena.take::<u16>(words);
        let (cell_words, house_words) = (area.div_ceil(16), houses.div_ceil(16));
        Ok(Self {
            view,
            side,
            census,
            marks: take(area)?,
            filled: take(area)?,
            peers: Matrix { words: take(area * cell_words)?, width: cell_words },
            homes: Matrix { words: take(area * house_words)?, width: house_words },
            members: take(houses * (side + 1))?,
        })
    }

    /// Whether the houses and the peers say all that `constraint` does.
    pub(super) fn knows_all_of(&self, constraint: &Constraint<'_>) -> bool {
        let demand = constraint.demand();
        let has_room = self.census.houses < most_houses(self.side, self.marks.len());
        (demand.size == 2 || demand.size == self.side && has_room)
            && !constraint.is_absence()
            && demand.is_plain()
            && demand.is_distinct()
    }

    /// Empties the board, and leaves it without houses.
    pub(super) fn clear(&mut self) {
        self.marks.fill(self.view.rules().all());
        self.filled.fill(0);
        self.peers.words.fill(0);
        self.homes.words.fill(0);
    }

    /// The number of houses that are rows, columns or regions.
    pub(super) const fn plain_houses(&self) -> usize {
        self.census.plain_houses as usize
    }

    /// Whether `cell` is left for the player to fill.
    pub(super) fn is_open(&self, cell: usize) -> bool {
        cell < self.view.size().area()
            && self.filled.at(cell) == 0
            && !self.view.rules.is_hole_at(cell)
    }

    /// Notes that the digits of `cells` differ, by the group or the constraint at `origin`.
    pub(super) fn add_group(
        &mut self,
        cells: impl ExactSizeIterator<Item = u16> + Clone,
        origin: usize,
    ) {
        for a in cells.clone() {
            cells.clone().filter(|&b| b != a).for_each(|b| self.peers.set(a.into(), b.into()));
        }
        let house = self.census.houses;
        let slots = self.members.get_mut(house * (self.side + 1)..(house + 1) * (self.side + 1));
        if cells.len() == self.side
            && let Some((last, slots)) = slots.and_then(<[u16]>::split_last_mut)
        {
            *last = origin as u16;
            for (slot, cell) in slots.iter_mut().zip(cells) {
                *slot = cell;
                self.homes.set(cell.into(), house);
            }
            self.census.houses += 1;
        }
    }

    /// Enters the player's digit in `cell`, or else drops the marks that they struck out.
    pub(super) fn read_cell(&mut self, cell: usize) {
        match self.view.digits().at_or_default(cell) {
            0 if self.view.rules.is_hole_at(cell) => self.marks.put(cell, 0),
            0 if self.view.has_auto_notes() => {
                self.marks.update(cell, |marks| *marks &= !self.view.notes.at(cell));
            }
            0 => {}
            digit => self.place(cell, bit(digit)),
        }
    }

    pub(super) fn apply(&mut self, deduction: &Deduction) {
        if deduction.places {
            self.place(deduction.cells.at(0_usize).into(), deduction.digits);
        }
        for &(cell, digits) in &deduction.removals {
            self.marks.update(cell, |marks| *marks &= !digits);
        }
    }

    fn place(&mut self, cell: usize, digit: u16) {
        self.marks.put(cell, 0);
        self.filled.put(cell, digit);
        self.peers.columns(cell).for_each(|peer| self.marks.update(peer, |marks| *marks &= !digit));
    }

    pub(super) fn name(&self, house: usize) -> House {
        let origin = self.members.at(house * (self.side + 1) + self.side);
        let [width, height] = [self.view.size().width(), self.view.size().height()].map(u16::from);
        match origin {
            _ if house >= self.plain_houses() => House::Rule(origin),
            _ if origin < height => House::Row(origin as u8),
            _ if origin < height + width => House::Column((origin - height) as u8),
            _ => House::Region((origin - height - width) as u8),
        }
    }

    pub(super) fn is_region(&self, house: usize) -> bool {
        matches!(self.name(house), House::Region(_))
    }

    #[inline]
    pub(super) fn cells(&self, house: usize) -> &[u16] {
        let start = house * (self.side + 1);
        self.members.span(start..start + self.side)
    }

    /// The cells at some `places` of a house.
    pub(super) fn cells_at(&self, house: usize, places: u16) -> impl Iterator<Item = usize> {
        let cells = self.cells(house);
        places.ones().map(move |place| cells.at(place).into())
    }

    /// The places of a house that have any of `digits` as a candidate.
    #[inline]
    pub(super) fn places(&self, house: usize, digits: u16) -> u16 {
        let has = |&cell: &u16| u16::from(self.marks.at(cell) & digits != 0);
        self.cells(house).iter().rev().fold(0, |places, cell| places << 1 | has(cell))
    }

    /// The candidates at each place of a house.
    pub(super) fn marks_in(&self, house: usize) -> [u16; 16] {
        let mut marks = [0; 16];
        marks.iter_mut().zip(self.cells(house)).for_each(|(set, &cell)| *set = self.marks.at(cell));
        marks
    }

    /// The candidates of a cell, or its digit.
    pub(super) fn candidates(&self, cell: usize) -> u16 {
        self.marks.at(cell) | self.filled.at(cell)
    }

    pub(super) fn sees(&self, a: usize, b: usize) -> bool {
        self.peers.has(a, b)
    }

    pub(super) fn peers(&self, cell: usize) -> Members<'_> {
        self.peers.columns(cell)
    }

    pub(super) fn houses_of(&self, cell: usize) -> Members<'_> {
        self.homes.columns(cell)
    }

    pub(super) fn is_in(&self, cell: usize, house: usize) -> bool {
        self.homes.has(cell, house)
    }

    /// One of the deduction's cells from the `first` on holds `digit`, so no cell that sees all those
    /// that can does.
    pub(super) fn remove_seen(&self, deduction: &mut Deduction, first: usize, digit: u16) {
        let mut common = [u16::MAX; MAX_CELLS / 16];
        let common = common.span_mut(0..self.peers.width);
        let holders = deduction.cells.iter().skip(first);
        for &cell in holders.filter(|&&cell| self.marks.at(cell) & digit != 0) {
            common.iter_mut().zip(self.peers.row(cell.into())).for_each(|(all, one)| *all &= one);
        }
        for cell in (Members { rest: common, word: 0, end: 0 }) {
            deduction.remove(cell, self.marks.at(cell) & digit);
        }
    }

    /// Makes some `places` of a house part of the deduction's pattern.
    pub(super) fn show(&self, deduction: &mut Deduction, house: usize, places: u16) {
        deduction.add_house(self.name(house));
        self.cells_at(house, places).for_each(|cell| deduction.add_cell(cell));
    }
}

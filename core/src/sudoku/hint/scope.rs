//! A few cells whose fillings are to be tried: those of a clue or two, or those that a sum leaves over.

use bytemuck::{Pod, Zeroable};

use super::marks::PencilMarks;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::Constraint;

/// The most empty cells of a scope. A set of *places* is a mask of positions among them.
pub(super) const MOST_OPEN: usize = 16;
pub(super) const MOST_LIMITS: usize = 24;
/// A neighbour with more candidates than this is seldom left without one.
const MOST_NEIGHBOUR_MARKS: u32 = 3;

/// A mask for each place.
pub(super) type Masks = [u16; MOST_OPEN];

/// What the rest of the grid asks of some places.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Limit {
    pub(super) places: u16,
    pub(super) digits: u16,
    /// A house that has no other place for any of the digits or, with [`CELL`](Self::CELL), a cell
    /// that sees the places and has only those digits.
    pub(super) origin: u16,
}

impl Limit {
    pub(super) const CELL: u16 = 1 << 15;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Scope {
    pub(super) size: u16,
    pub(super) cells: Masks,
    pub(super) marks: Masks,
    /// The places that each place sees.
    pub(super) sees: Masks,
    /// The constraints, by their place. With none, the digits times their weights make the total.
    pub(super) clue_count: u16,
    pub(super) clues: [u16; 2],
    pub(super) weights: [u8; MOST_OPEN],
    pub(super) total: i16,
    limit_count: u16,
    pub(super) limits: [Limit; MOST_LIMITS],
}

/// A search through the fillings of a scope, between two pieces of work.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Fillings {
    pub(super) scope: Scope,
    /// The candidates before any guess, and after each.
    pub(super) frames: [Masks; MOST_OPEN + 1],
    pub(super) depth: u16,
    pub(super) dead_ends: u16,
    /// The cell and the digit's mask of the candidate that a filling is sought for, if any.
    pub(super) target: [u16; 2],
    /// Whether the scope's own candidates are done with.
    pub(super) is_outside: u16,
}

impl Scope {
    pub(super) fn cells(&self) -> &[u16] {
        self.cells.span(0..self.size.into())
    }

    pub(super) fn limits(&self) -> &[Limit] {
        self.limits.span(0..self.limit_count.into())
    }

    /// The places whose cells are `wanted`.
    pub(super) fn places(&self, wanted: impl Fn(usize) -> bool) -> u16 {
        self.cells()
            .iter()
            .rev()
            .fold(0, |places, &cell| places << 1 | u16::from(wanted(cell.into())))
    }

    /// The candidates at some `places`, together.
    fn pool(&self, places: u16) -> u16 {
        places.ones().fold(0, |pool, place| pool | self.marks.at(place))
    }

    /// Adds `cell` unless it is filled or there already. `None` if there is no room.
    pub(super) fn add_cell(&mut self, board: &PencilMarks, cell: u16) -> Option<()> {
        if board.marks.at(cell) != 0 && !self.cells().contains(&cell) {
            let (place, seen) = (self.size, self.places(|other| board.sees(cell.into(), other)));
            *self.cells.get_mut(usize::from(place))? = cell;
            self.marks.put(place, board.marks.at(cell));
            self.sees.put(place, seen);
            seen.ones().for_each(|other| self.sees.update(other, |sees| *sees |= 1 << place));
            self.size += 1;
        }
        Some(())
    }

    pub(super) fn add_clue(
        &mut self,
        board: &PencilMarks,
        (index, constraint): (usize, &Constraint<'_>),
    ) -> Option<()> {
        *self.clues.get_mut(usize::from(self.clue_count))? = index as u16;
        self.clue_count += 1;
        constraint.indices().try_for_each(|cell| self.add_cell(board, cell))
    }

    /// Notes the houses whose empty cells are all in the scope and, `with_neighbours`, all else that
    /// the houses and the cells around ask of it.
    pub(super) fn add_limits(&mut self, board: &PencilMarks, with_neighbours: bool) {
        let cells = self.cells;
        for (place, &cell) in cells.iter().enumerate().take(self.size.into()) {
            for house in board.houses_of(cell.into()) {
                let places = self.places(|other| board.is_in(other, house));
                if places.trailing_zeros() as usize != place || places.count_ones() < 2 {
                    continue;
                }
                let others = board.cells(house).iter().filter(|cell| !self.cells().contains(cell));
                let elsewhere = others.fold(0, |pool, &cell| pool | board.marks.at(cell));
                if with_neighbours || elsewhere == 0 {
                    let digits = self.pool(places) & !elsewhere;
                    self.add_limit(Limit { places, digits, origin: house as u16 });
                }
            }
        }
        for (cell, &digits) in board.marks.iter().enumerate().filter(|_| with_neighbours) {
            let count = digits.count_ones();
            if (2..=MOST_NEIGHBOUR_MARKS).contains(&count) && !self.cells().contains(&(cell as u16))
            {
                let takes = |other| board.sees(cell, other) && board.marks.at(other) & digits != 0;
                let places = self.places(takes);
                if places.count_ones() >= count && digits & !self.pool(places) == 0 {
                    self.add_limit(Limit { places, digits, origin: cell as u16 | Limit::CELL });
                }
            }
        }
    }

    fn add_limit(&mut self, limit: Limit) {
        if let (1.., Some(slot)) =
            (limit.digits, self.limits.get_mut(usize::from(self.limit_count)))
        {
            *slot = limit;
            self.limit_count += 1;
        }
    }

    /// One round of what the houses say. `None` if that leaves no filling.
    pub(super) fn narrow_by_houses(&self, masks: &mut Masks) -> Option<()> {
        let is_single = |mask: u16| mask.is_power_of_two();
        let deny = |masks: &mut Masks, places: u16, digit: u16| {
            places.ones().for_each(|place| masks.update(place, |mask| *mask &= !digit));
        };
        for place in 0..usize::from(self.size) {
            if is_single(masks.at(place)) {
                deny(masks, self.sees.at(place), masks.at(place));
            }
        }
        for &Limit { places, digits, origin } in self.limits().iter().filter(|it| it.digits != 0) {
            let own = places.ones().map(|place| masks.at(place));
            if origin & Limit::CELL != 0 {
                let left = own.filter(|&mask| is_single(mask)).fold(digits, |left, it| left & !it);
                (left != 0).then_some(())?;
                deny(masks, if is_single(left) { places } else { 0 }, left);
                continue;
            }
            let (once, twice) =
                own.fold((0, 0), |(once, twice), it| (once | it, twice | once & it));
            (digits & !once == 0).then_some(())?;
            for place in places.ones() {
                match masks.at(place) & digits & !twice {
                    0 => {}
                    lone => masks.put(place, Some(lone).filter(|&it| is_single(it))?),
                }
            }
        }
        (!masks.span(0..self.size.into()).contains(&0)).then_some(())
    }
}

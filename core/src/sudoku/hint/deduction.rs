//! A deduction as a value: its technique, the pattern that it rests on, and its conclusion.

use heapless::Vec;

use super::{Contradiction, Rating, Reason};
use crate::slices::Append;
use crate::sudoku::{Digits, Move};
use crate::{Cell, Size};

/// A set of cells that holds every digit once. Rows, columns and regions count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum House {
    /// A row.
    Row(u8),
    /// A column.
    Column(u8),
    /// A box or region.
    Region(u8),
    /// The constraint at this place in [`View::constraints`](crate::sudoku::View::constraints),
    /// such as a diagonal.
    Rule(u16),
}

/// A deduction, or a mistake of the player's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    pub(super) size: Size,
    pub(super) reason: Reason,
    pub(super) rating: Rating,
    pub(super) digits: u16,
    pub(super) cells: Vec<u16, 16, u8>,
    pub(super) houses: Vec<House, 8, u8>,
    /// The first few constraints that it uses, by their place.
    pub(super) clues: Vec<u16, 8, u8>,
    /// Whether the first cell takes the one digit.
    pub(super) places: bool,
    /// What does not fit is found again by the next search.
    pub(super) removals: Vec<(u16, u16), 24, u8>,
    pub(super) contradiction: Option<Contradiction>,
    /// For its words: the candidates of its cells, and whether the puzzle has one solution.
    pub(super) marks: Vec<u16, 16, u8>,
    pub(super) is_unique: bool,
    /// Whether a digit is given away before every technique has been tried.
    pub(super) is_cut_short: bool,
}

impl Deduction {
    pub(super) const fn new(size: Size) -> Self {
        Self {
            size,
            reason: Reason::Trial,
            rating: Rating::from_tenths(0),
            digits: 0,
            cells: Vec::new(),
            houses: Vec::new(),
            clues: Vec::new(),
            places: false,
            removals: Vec::new(),
            contradiction: None,
            marks: Vec::new(),
            is_unique: false,
            is_cut_short: false,
        }
    }

    /// How it was found.
    pub const fn reason(&self) -> Reason {
        self.reason
    }

    /// How hard it is to find; 0 for a mistake.
    pub const fn rating(&self) -> Rating {
        self.rating
    }

    /// The digits of the pattern.
    pub const fn digits(&self) -> Digits {
        Digits::from_bits(self.digits)
    }

    /// The cells of the pattern, at most 16. A chain's are in [`Deducer::links`](super::Deducer::links).
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cells.iter().map(|&cell| self.size.cell(cell.into()))
    }

    /// The houses of the pattern, at most 8.
    pub fn houses(&self) -> &[House] {
        &self.houses
    }

    /// The constraints that it uses, at most 8, by their place in
    /// [`View::constraints`](crate::sudoku::View::constraints).
    pub fn clues(&self) -> &[u16] {
        &self.clues
    }

    /// The digit that it places, if any.
    pub fn placement(&self) -> Option<(Cell, u8)> {
        self.cells().zip(self.digits().iter()).next().filter(|_| self.places)
    }

    /// The candidates that it removes.
    pub fn removals(&self) -> impl Iterator<Item = (Cell, Digits)> + Clone {
        let removal =
            |&(cell, digits)| (self.size.cell(usize::from(cell)), Digits::from_bits(digits));
        self.removals.iter().map(removal)
    }

    /// Where its chain ends, if it is one.
    pub const fn contradiction(&self) -> Option<Contradiction> {
        self.contradiction
    }

    /// The move that places its digit or takes the mistake back. A removal has none, nor has a
    /// hidden cell.
    pub fn to_move(&self) -> Option<Move> {
        let cell = self.cells().next().filter(|&cell| self.size.contains(cell))?;
        match self.reason {
            Reason::WrongDigit | Reason::WrongMark => Some(Move::Erase(cell)),
            _ => self.placement().map(|(cell, digit)| Move::Set(cell, digit)),
        }
    }

    /// Whether it is about a mistake of the player's.
    pub const fn is_mistake(&self) -> bool {
        matches!(self.reason, Reason::WrongDigit | Reason::WrongMark)
    }

    pub(super) fn marked(&self) -> impl Iterator<Item = (Cell, Digits)> + Clone {
        self.cells().zip(self.marks.iter().copied().map(Digits::from_bits))
    }

    /// The digits that it removes anywhere.
    pub(super) fn removed(&self) -> Digits {
        Digits::from_bits(self.removals.iter().fold(0, |all, (_, digits)| all | digits))
    }

    /// Starts the pattern afresh, and keeps the rating.
    pub(super) fn begin(&mut self, reason: Reason, digits: u16) {
        (self.reason, self.digits) = (reason, digits);
        (self.places, self.contradiction) = (false, None);
        self.cells.clear();
        self.houses.clear();
        self.clues.clear();
        self.removals.clear();
    }

    pub(super) fn place(&mut self, reason: Reason, cell: usize, digit: u16) {
        self.begin(reason, digit);
        self.add_cell(cell);
        self.places = true;
    }

    pub(super) fn add_cell(&mut self, cell: usize) {
        if !self.cells.is_full() {
            self.cells.append(cell as u16);
        }
    }

    pub(super) fn add_house(&mut self, house: House) {
        if !self.houses.is_full() {
            self.houses.append(house);
        }
    }

    pub(super) fn add_clue(&mut self, index: usize) {
        if !self.clues.is_full() && self.clues.iter().all(|&other| index != other.into()) {
            self.clues.append(index as u16);
        }
    }

    pub(super) fn remove(&mut self, cell: usize, digits: u16) {
        if digits == 0 {
            return;
        }
        let has_room = !self.removals.is_full();
        match self.removals.iter_mut().find(|(other, _)| usize::from(*other) == cell) {
            Some((_, removed)) => *removed |= digits,
            None if has_room => self.removals.append((cell as u16, digits)),
            None => {}
        }
    }

    pub(super) fn removed_from(&self, cell: usize) -> u16 {
        let removal = self.removals.iter().find(|(other, _)| usize::from(*other) == cell);
        removal.map_or(0, |&(_, digits)| digits)
    }

    pub(super) fn removes_any(&self) -> bool {
        !self.removals.is_empty()
    }
}

//! What a player may see.

use super::cursor::Cursor;
use super::records::Records;
use super::{Constraint, Digits, MAX_SIDE, Regions, Rules};
use crate::slices::{Append, Slice};
use crate::{Cell, Size};

/// A position: the puzzle, the digits entered, and the pencil marks.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) givens: &'a [u8],
    pub(super) digits: &'a [u8],
    /// Each cell's region. Without regions, its row.
    pub(super) regions: &'a [u8],
    pub(super) clues: &'a [u8],
    /// The marks that were made or, while they are kept up automatically, those struck out.
    pub(super) notes: &'a [u16],
    pub(super) auto_notes: bool,
}

/// A filled cell that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict<'a> {
    /// The cell.
    pub cell: Cell,
    /// The rule.
    pub cause: Cause<'a>,
}

/// The rule that a [`Conflict`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause<'a> {
    /// The digit repeats in its row.
    Row,
    /// The digit repeats in its column.
    Column,
    /// The digit repeats in its box or region.
    Region,
    /// The digit breaks this constraint.
    Constraint(Constraint<'a>),
}

impl<'a> View<'a> {
    /// The rules.
    pub const fn rules(&self) -> Rules<'a> {
        self.rules
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.rules.size()
    }

    /// The givens in reading order, with 0 for the other cells.
    pub const fn givens(&self) -> &'a [u8] {
        self.givens
    }

    /// The givens and the player's digits in reading order, with 0 for an empty cell.
    pub const fn digits(&self) -> &'a [u8] {
        self.digits
    }

    /// Each cell's box or region in reading order, counted from 0, unless the grid has none.
    pub fn regions(&self) -> Option<&'a [u8]> {
        (!matches!(self.rules.regions(), Regions::None)).then_some(self.regions)
    }

    /// The digit in `cell`, if it has one.
    pub fn at(&self, cell: Cell) -> Option<u8> {
        self.index(cell).map(|index| self.digits.at(index)).filter(|&digit| digit != 0)
    }

    /// Whether `cell` holds a given.
    pub fn is_given(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.givens.at(index) != 0)
    }

    /// The pencil marks in `cell`. A filled cell shows none.
    pub fn notes(&self, cell: Cell) -> Digits {
        Digits::from_bits(match self.index(cell) {
            Some(index) if self.digits.at(index) != 0 => 0,
            Some(index) if self.auto_notes => self.candidates(cell).bits() & !self.notes.at(index),
            Some(index) => self.notes.at_or_default(index),
            None => 0,
        })
    }

    /// Whether the pencil marks are kept up automatically.
    pub const fn has_auto_notes(&self) -> bool {
        self.auto_notes
    }

    /// Every constraint besides the rows, columns and regions: those of the rules, then the puzzle's
    /// clues, then the [absences](Constraint::is_absence).
    pub fn constraints(&self) -> impl Iterator<Item = Constraint<'a>> + Clone + use<'a> {
        let (rules, clues, mut cursor) = (self.rules, self.clues, Cursor::START);
        core::iter::from_fn(move || cursor.next(rules, clues))
    }

    /// The constraints that belong to this puzzle and not to its rules.
    pub fn clues(&self) -> impl Iterator<Item = Constraint<'a>> + Clone + use<'a> {
        let rules = self.rules;
        Records::new(self.clues)
            .map(move |clue| Constraint::new(rules.kind(clue.kind), clue.value, clue.cells))
    }

    /// Whether the rules are those of classic 9x9 sudoku.
    pub(super) fn is_classic(&self) -> bool {
        self.rules == Rules::CLASSIC
    }

    /// Whether every cell holds a digit.
    pub fn is_complete(&self) -> bool {
        self.digits.iter().all(|&digit| digit != 0)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.is_complete() && self.is_valid()
    }

    /// Whether there is no [conflict](Self::conflicts).
    pub fn is_valid(&self) -> bool {
        let mut valid = (0..self.digits.len()).all(|at| self.repeats(at, self.digits.at(at)) == 0);
        self.offences(None, &mut |_, _| valid = false);
        valid
    }

    /// Hands `visit` each filled cell that breaks a rule, once for each rule that it breaks.
    pub fn conflicts(&self, mut visit: impl FnMut(Conflict<'a>)) {
        let (size, causes) = (self.size(), [Cause::Row, Cause::Column, Cause::Region]);
        let families = if self.regions().is_some() { 3 } else { 2 };
        for (family, cause) in causes.into_iter().enumerate().take(families) {
            for (index, &digit) in self.digits.iter().enumerate() {
                if self.repeats(index, digit) >> family & 1 != 0 {
                    visit(Conflict { cell: size.cell(index), cause });
                }
            }
        }
        self.offences(None, &mut |index, broken| {
            visit(Conflict { cell: size.cell(index.into()), cause: Cause::Constraint(*broken) });
        });
    }

    /// Whether `digit` would break a rule at `index`. Only the constraints on that cell are judged.
    #[inline(never)]
    pub(super) fn conflicts_at(&self, index: usize, digit: u8) -> bool {
        let mut clashes = self.repeats(index, digit) != 0;
        if !clashes {
            self.offences(Some((index as u8, digit)), &mut |_, _| clashes = true);
        }
        clashes
    }

    /// Whether another cell holds `digit` in the row, the column and the region of the one at
    /// `index`: a bit for each.
    #[inline(never)]
    fn repeats(&self, index: usize, digit: u8) -> u8 {
        let (own, mut shared) = (self.houses(index), 0);
        for (at, &held) in self.digits.iter().enumerate() {
            if held == digit && held != 0 && at != index {
                let other = self.houses(at);
                let same = |family: u8| u8::from(other.at(family) == own.at(family)) << family;
                shared |= same(0) | same(1) | same(2);
            }
        }
        shared
    }

    /// The same puzzle, before any move.
    pub(super) const fn unplayed(self) -> Self {
        Self { digits: self.givens, auto_notes: false, ..self }
    }

    /// The digits that could go in `cell`, in place of what it holds, without being in conflict.
    pub fn candidates(&self, cell: Cell) -> Digits {
        Digits::from_bits(self.index(cell).map_or(0, |index| self.allowed(index)))
    }

    pub(super) fn allowed(&self, index: usize) -> u16 {
        let fitting = (1..self.rules.side() + 1).filter(|&digit| !self.conflicts_at(index, digit));
        Digits::from_iter(fitting).bits()
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        self.size().contains(cell).then(|| self.size().index(cell))
    }

    /// The row, the column and the region of the cell at `index`.
    #[inline(never)]
    fn houses(&self, index: usize) -> [u8; 3] {
        let Cell { row, column } = self.size().cell(index);
        [row, column, self.regions.at(index)]
    }

    /// The cells of the row, column or region at `index`, counting through them in that order.
    #[inline(never)]
    pub(super) fn house(&self, index: usize) -> heapless::Vec<u8, { MAX_SIDE as usize }, u8> {
        let (side, mut cells) = (usize::from(self.rules.side()), heapless::Vec::new());
        let (first, step) = if index < side { (index * side, 1) } else { (index - side, side) };
        if index < 2 * side {
            (0..side).for_each(|place| cells.append((first + place * step) as u8));
        } else {
            let members = (0..=u8::MAX)
                .zip(self.regions)
                .filter(|&(_, &of)| usize::from(of) == index - 2 * side);
            members.for_each(|(cell, _)| cells.append(cell));
        }
        cells
    }

    fn offences(&self, trial: Option<(u8, u8)>, visit: &mut dyn FnMut(u8, &Constraint<'a>)) {
        if let Some(referee) = self.rules.referee {
            referee(self, trial, visit);
        }
    }
}

pub(super) type Referee =
    for<'a> fn(&View<'a>, Option<(u8, u8)>, &mut dyn FnMut(u8, &Constraint<'a>));

/// Hands `visit` each cell that breaks a constraint. With a `trial` of a cell and a digit, it
/// judges only that cell, as if it held that digit.
pub(super) fn referee<'a, const FULL: bool>(
    view: &View<'a>,
    trial: Option<(u8, u8)>,
    visit: &mut dyn FnMut(u8, &Constraint<'a>),
) {
    let is_judged = |cell: u8| trial.is_none_or(|(tried, _)| tried == cell);
    let digit = |cell: u8| {
        trial.filter(|_| is_judged(cell)).map_or(view.digits.at(cell), |(_, digit)| digit)
    };
    for constraint in view.constraints() {
        if constraint.indices().iter().any(|&cell| is_judged(cell)) {
            constraint.demand().offenders::<FULL>(&digit, &mut |cell| {
                if is_judged(cell) {
                    visit(cell, &constraint);
                }
            });
        }
    }
}

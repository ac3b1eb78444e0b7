//! What a player may see.

use super::cursor::Cursor;
use super::scratch::with_copy;
use super::{Constraint, Digits, MAX_DIGITS, Regions, Rules};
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
            Some(index) if self.auto_notes => self.automatic_marks(index) & !self.notes.at(index),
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
        rules
            .records(self.clues)
            .map(move |clue| Constraint::new(rules.kind(clue.kind), clue.value, clue.cells))
    }

    /// Whether the rules are those of classic 9x9 sudoku.
    pub(super) fn is_classic(&self) -> bool {
        self.rules == Rules::CLASSIC
    }

    /// Whether every cell holds a digit.
    pub fn is_complete(&self) -> bool {
        !(0..self.digits.len()).any(|index| self.is_open(index))
    }

    /// Whether the cell at `index` waits for a digit.
    pub(super) fn is_open(&self, index: usize) -> bool {
        self.digits.at(index) == 0 && !self.rules.is_hole_at(index)
    }

    /// Whether there is no [conflict](Self::conflicts).
    pub fn is_valid(&self) -> bool {
        let mut valid = (0..self.givens.len()).all(|at| self.repeats(at, self.digits.at(at)) == 0);
        self.offences(None, &mut |_, _| valid = false);
        valid
    }

    /// Hands `visit` each filled cell that breaks a rule, once for each rule that it breaks.
    pub fn conflicts(&self, mut visit: impl FnMut(Conflict<'a>)) {
        let (size, causes) = (self.size(), [Cause::Row, Cause::Column, Cause::Region]);

        for (family, cause) in causes.into_iter().enumerate() {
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
            self.offences(Some((index as u16, digit)), &mut |_, _| clashes = true);
        }
        clashes
    }

    /// Whether another cell holds `digit` in the row, the column and the region of the one at
    /// `index`: a bit for each.
    #[inline(never)]
    fn repeats(&self, index: usize, digit: u8) -> u8 {
        let (own, mut shared) = (self.houses(index), 0);
        for (at, &held) in self.digits.iter().enumerate().take(self.regions.len()) {
            if held == digit && held != 0 && at != index {
                let other = self.houses(at);
                let same = |family: u8| u8::from(other.at(family) == own.at(family)) << family;
                shared |= same(0) | same(1) | same(2);
            }
        }
        shared & self.house_bits()
    }

    /// Whether digits differ in rows, in columns and in regions: a bit for each.
    fn house_bits(&self) -> u8 {
        (3 * u8::from(self.rules.has_lines())) | (4 * u8::from(self.regions().is_some()))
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
        let fitting = (1..self.rules.digits + 1).filter(|&digit| !self.conflicts_at(index, digit));
        Digits::from_iter(fitting).bits()
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        let index = self.size().index(cell);
        (self.size().contains(cell) && !self.rules.is_hole_at(index)).then_some(index)
    }

    /// The row, the column and the region of the cell at `index`.
    #[inline(never)]
    fn houses(&self, index: usize) -> [u8; 3] {
        let Cell { row, column } = self.size().cell(index);
        [row, column, self.regions.at(index)]
    }

    /// The number of rows, columns and regions.
    pub(super) fn group_count(&self) -> usize {
        let regions = self.regions.iter().max().map_or(0, |&last| usize::from(last) + 1);
        usize::from(self.size().height() + self.size().width()) + regions
    }

    /// The cells of the row, column or region at `index`, counting through them in that order. It has
    /// none unless their digits must differ.
    #[inline(never)]
    pub(super) fn group(&self, index: usize) -> heapless::Vec<u16, { MAX_DIGITS as usize }, u8> {
        let (width, height) = (usize::from(self.size().width()), usize::from(self.size().height()));
        let (family, mut cell, step, end) = match index {
            _ if index < height => (0, index * width, 1, (index + 1) * width),
            _ if index < height + width => (1, index - height, width, self.regions.len()),
            _ => (2, 0, 1, self.regions.len()),
        };
        let (end, mut cells) =
            (end * usize::from(self.house_bits() >> family & 1), heapless::Vec::new());
        while cell < end {
            let is_member =
                family < 2 || usize::from(self.regions.at(cell)) == index - height - width;
            if is_member && !self.rules.is_hole_at(cell) {
                cells.append(cell as u16);
            }
            cell += step;
        }
        cells
    }

    fn offences(&self, trial: Trial, visit: &mut dyn FnMut(u16, &Constraint<'a>)) {
        if let Some(linked) = self.rules.linked {
            (linked.referee)(self, trial, visit);
        }
    }
}

/// A cell, and a digit that it might hold.
type Trial = Option<(u16, u8)>;

pub(super) type Referee = for<'a> fn(&View<'a>, Trial, &mut dyn FnMut(u16, &Constraint<'a>));

/// Hands `visit` each cell that breaks a constraint. With a `trial`, it judges only that cell, as if
/// it held that digit. Hidden cells are empty, unless the view's digits go on past the grid.
pub(super) fn referee<'a>(
    view: &View<'a>,
    trial: Trial,
    visit: &mut dyn FnMut(u16, &Constraint<'a>),
) {
    let is_judged = |cell: u16| trial.is_none_or(|(tried, _)| tried == cell);
    let digit = |cell: u16| {
        trial.filter(|_| is_judged(cell)).map_or(view.digits.at_or_default(cell), |(_, it)| it)
    };
    for constraint in view.constraints().filter(|it| it.indices().any(is_judged)) {
        let mut blame = |place| {
            let cell = constraint.indices().nth(place).filter(|&cell| is_judged(cell));
            cell.into_iter().for_each(|cell| visit(cell, &constraint));
        };
        with_copy(constraint.indices().map(digit), |digits| {
            constraint.demand().offenders(digits, &mut blame);
        });
    }
}

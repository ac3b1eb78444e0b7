//! The facts that a deduction from clues rests on. They are found by giving the cells their lost
//! candidates back, one after another, for as long as it still follows.

use heapless::Vec;

use super::fillings::{Outcome, Search};
use super::marks::PencilMarks;
use super::rungs::Rung;
use super::scope::{Limit, MOST_LIMITS, MOST_OPEN, Masks};
use super::scratch::{Scratch, gather};
use super::{Deduction, Explanation, House};
use crate::Cell;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::Digits;
use crate::sudoku::digits::{bit, highest, lowest, up_to};
use crate::sudoku::logic::{Demand, Form};
use crate::sudoku::scratch::with_copy;

/// The most fillings that are listed, and the most cells that they may have.
const MOST_WAYS: usize = 5;
const LONGEST_WAY: u16 = 5;
/// The steps after which the facts that are left are all taken as needed.
const PATIENCE: u32 = 400_000;

/// What one cell lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fact {
    pub(super) cell: Cell,
    /// Its candidates, and the digits whose absence matters.
    pub(super) has: u16,
    lacks: u16,
}

impl Fact {
    /// The shortest way to say it, among `all` digits: a verb, its digits, and those that it denies.
    pub(super) fn claim(self, all: u16) -> (&'static str, u16, u16) {
        let (Self { has, lacks, .. }, left) = (self, all & !self.lacks);
        match lacks.count_ones() {
            _ if has.is_power_of_two() => ("is", has, all & !has),
            2.. if lacks == up_to(lowest(left) - 1) => {
                ("is at least", bit(lowest(left) as u8), lacks)
            }
            2.. if left == up_to(highest(left)) => ("is at most", bit(highest(left) as u8), lacks),
            count if count <= has.count_ones() => ("cannot be", lacks, lacks),
            _ => ("can only be", has, all & !has),
        }
    }
}

/// What a deduction from clues rests on, for its [`Explanation`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    pub(super) facts: Vec<Fact, 24, u8>,
    /// Whether those are known to be all.
    pub(super) is_whole: bool,
    /// The houses in which its cells differ, and those that need some digits in them.
    pub(super) crossed: Vec<House, 4, u8>,
    pub(super) needs: Vec<(House, u16), MOST_LIMITS, u8>,
    /// The cells nearby that must keep one of their candidates.
    pub(super) neighbours: Vec<(Cell, u16), MOST_LIMITS, u8>,
    /// The cells whose fillings were tried and, if those are few, all of them.
    pub(super) cells: Vec<Cell, MOST_OPEN, u8>,
    pub(super) ways: Vec<[u8; LONGEST_WAY as usize], MOST_WAYS, u8>,
    /// For a sum over houses, the weights of those cells and what their digits come to.
    pub(super) equation: ([u8; MOST_OPEN], i16),
    /// For a clue that has parts, the one that is used.
    pub(super) part: Option<usize>,
}

impl Evidence {
    /// That of any deduction that is not from clues.
    pub const NONE: Self = Self {
        facts: Vec::new(),
        is_whole: false,
        crossed: Vec::new(),
        needs: Vec::new(),
        neighbours: Vec::new(),
        cells: Vec::new(),
        ways: Vec::new(),
        equation: ([0; MOST_OPEN], 0),
        part: None,
    };

    pub(super) fn of<'a, 'm>(
        board: &PencilMarks<'a, 'm>,
        scratch: &mut Scratch<'a, 'm>,
        rung: Rung,
        deduction: &Deduction,
    ) -> Self {
        let mut evidence = Self::NONE;
        let known = match rung {
            Rung::Clue | Rung::LastOfClue => evidence.of_clue(board, scratch, deduction),
            Rung::Fillings(_, patience) => {
                evidence.of_fillings(board, scratch, patience, deduction)
            }
            _ => None,
        };
        Self { is_whole: known.is_some(), ..evidence }
    }

    /// Whether the deduction needs `cell` to have lost one of the `removed` digits, if that is known.
    pub(super) fn relies_on(
        &self,
        told: Explanation<'_>,
        cell: Cell,
        removed: Digits,
    ) -> Option<bool> {
        let is_fact = self.facts.iter().any(|it| it.cell == cell && it.lacks & removed.bits() != 0);
        let is_needed = |&(house, digits): &(House, u16)| {
            digits & removed.bits() != 0 && told.cells_of(house).any(|it| it == cell)
        };
        let is_neighbour = self.neighbours.iter().any(|it| it.0 == cell);
        self.is_whole.then(|| is_fact || is_neighbour || self.needs.iter().any(is_needed))
    }

    /// The digits that the facts leave `cell`.
    pub(super) fn allowed(&self, cell: Cell) -> u16 {
        self.facts.iter().find(|it| it.cell == cell).map_or(!0, |fact| !fact.lacks)
    }

    /// `None` if there is no room for it.
    fn add_fact(&mut self, board: &PencilMarks, cell: u16, lacks: u16) -> Option<()> {
        let (has, cell) = (board.candidates(cell.into()), board.view.size().cell(cell.into()));
        match self.facts.iter_mut().find(|it| it.cell == cell) {
            Some(fact) => fact.lacks |= lacks,
            None if lacks != 0 => self.facts.push(Fact { cell, has, lacks }).ok()?,
            None => {}
        }
        // It is taken to rest on all that is said.
        self.facts.iter_mut().for_each(|fact| fact.lacks = fact.claim(board.view.rules.all()).2);
        Some(())
    }

    fn of_clue(
        &mut self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        found: &Deduction,
    ) -> Option<()> {
        let constraint = scratch.constraints.get(usize::from(*found.clues.first()?))?;
        let (demand, cells) = (constraint.demand(), constraint.indices());
        if let Form::Parts(parts) = demand.form() {
            for (number, part) in parts.enumerate() {
                let own = part.places.map(|place| { cells }.nth(place.into()).unwrap_or(0));
                if let Some(known) = self.of_demand(board, scratch.grid, &part.demand, own, found) {
                    self.part = Some(number);
                    return known;
                }
            }
        }
        self.of_demand(board, scratch.grid, &demand, cells, found)?
    }

    /// `None` unless the deduction follows from `demand`.
    fn of_demand(
        &mut self,
        board: &PencilMarks,
        grid: &mut [u16],
        demand: &Demand<'_>,
        cells: impl ExactSizeIterator<Item = u16> + Clone,
        found: &Deduction,
    ) -> Option<Option<()>> {
        let placed = found.cells.first().filter(|_| found.places);
        let placed = placed.map(|&cell| (cell, board.marks.at(cell) & !found.digits));
        let mut follows = |masks: &[u16]| {
            with_copy(masks.iter().copied(), |masks| {
                demand.narrow(masks).is_some()
                    && found.removals.iter().copied().chain(placed).all(|(cell, digits)| {
                        let own = cells.clone().zip(&*masks).filter(|it| it.0 == cell);
                        own.fold(digits, |left, (_, mask)| left & mask) == 0
                    })
            })
        };
        let (all, masks) =
            (board.view.rules.all(), gather(grid, cells.clone(), |it| board.candidates(it)));
        follows(masks).then_some(())?;
        relax(masks, &|_| all, &mut follows);
        let mut known = cells
            .clone()
            .zip(&*masks)
            .try_for_each(|(it, mask)| self.add_fact(board, it, all & !mask));
        if let Some((cell, removed)) = placed {
            let lacks = masks.iter().zip(cells.clone()).any(|it| it.1 == cell)
                && demand.narrow(masks).is_some();
            let rivals = cells.zip(&*masks).find(|it| lacks && it.0 == cell).map_or(0, |it| *it.1);
            known = known.and(self.add_fact(board, cell, rivals & !found.digits & !removed));
        }
        Some(known)
    }

    fn of_fillings<'a, 'm>(
        &mut self,
        board: &PencilMarks<'a, 'm>,
        scratch: &mut Scratch<'a, 'm>,
        patience: u8,
        found: &Deduction,
    ) -> Option<()> {
        let (size, all) = (board.view.size(), board.view.rules.all());
        let clues = found.clues.iter().filter(|_| found.houses.is_empty());
        let mut filled = Vec::<u16, 24>::new();
        let mut known = Some(());
        for constraint in clues.filter_map(|&index| scratch.constraints.get(index.into())) {
            for cell in constraint.indices().filter(|&cell| board.filled.at(cell) != 0) {
                known = known.and(filled.push(cell).ok());
            }
        }
        let mut search = Search::new(board, scratch)?;
        let scope = search.state.scope;
        self.cells =
            scope.cells().iter().map(|&cell| size.cell(cell.into())).take(MOST_OPEN).collect();
        self.equation = (scope.weights, scope.total);
        let patience = 4 * u16::from(patience);
        for number in 0..scope.limits().len() {
            search.state.scope.limits.update(number, |limit| limit.digits = 0);
            if !follows(&mut search, patience, found) {
                search.state.scope.limits.put(number, scope.limits.at(number));
                known = known.and(self.add_limit(board, scope.limits.at(number)));
            }
        }
        // What a digit on the clue itself rules out goes without saying.
        let seen = |place| {
            filled.iter().filter(move |&&it| board.sees(it.into(), scope.cells.at(place).into()))
        };
        let ceiling = |place| seen(place).fold(all, |left, &cell| left & !board.filled.at(cell));
        let mut masks = scope.marks;
        relax(masks.span_mut(0..scope.size.into()), &ceiling, &mut |masks| {
            search.state.scope.marks.copy_from(masks);
            follows(&mut search, patience, found)
        });
        for &cell in &filled {
            known = known.and(self.add_fact(board, cell, all & !board.filled.at(cell)));
        }
        for (place, &cell) in scope.cells().iter().enumerate() {
            known = known.and(self.add_fact(board, cell, ceiling(place) & !masks.at(place)));
        }
        masks.iter_mut().zip(&self.cells).for_each(|(mask, &cell)| *mask &= self.allowed(cell));
        search.state.scope.marks = masks;
        if scope.size > LONGEST_WAY || self.list_ways(&mut search).is_none() {
            self.ways.clear();
        }
        search.state.scope = scope;
        self.list_crossed(board, scope.cells());
        known
    }

    fn add_limit(
        &mut self,
        board: &PencilMarks,
        Limit { digits, origin, .. }: Limit,
    ) -> Option<()> {
        match origin.checked_sub(Limit::CELL) {
            Some(cell) => self.neighbours.push((board.view.size().cell(cell.into()), digits)).ok(),
            None => self.needs.push((board.name(origin.into()), digits)).ok(),
        }
    }

    /// `None` if there are too many.
    fn list_ways(&mut self, search: &mut Search) -> Option<()> {
        search.assume(0, 0);
        loop {
            match search.step(1000) {
                Some(Outcome::Filled) => {
                    let masks: Masks = search.masks();
                    let way =
                        core::array::from_fn(|place| masks.at(place).trailing_zeros() as u8 + 1);
                    self.ways.push(way).ok()?;
                    if !search.back_up() {
                        return Some(());
                    }
                }
                Some(outcome) => return (outcome == Outcome::Refuted).then_some(()),
                None => {}
            }
        }
    }

    /// The houses that have two of the `cells`, but for those whose share lies within another.
    fn list_crossed(&mut self, board: &PencilMarks, cells: &[u16]) {
        let share = |house| {
            cells.iter().fold(0_u16, |set, &it| set << 1 | u16::from(board.is_in(it.into(), house)))
        };
        for house in (0..board.census.houses).filter(|&house| share(house).count_ones() > 1) {
            let covers = |other: usize| {
                share(house) & !share(other) == 0 && (other < house || share(other) != share(house))
            };
            if !(0..board.census.houses).any(covers)
                && self.crossed.push(board.name(house)).is_err()
            {
                return self.crossed.clear();
            }
        }
    }
}

/// Whether the search still refutes all that the deduction removes.
fn follows(search: &mut Search, patience: u16, found: &Deduction) -> bool {
    let scope = search.state.scope;
    let mut refutes = |places, allowed| {
        search.assume(places, allowed);
        while *search.cost < PATIENCE {
            if let Some(outcome) = search.step(patience) {
                return outcome == Outcome::Refuted;
            }
        }
        false
    };
    if found.digits != 0 {
        return refutes(scope.places(|cell| found.cells.contains(&(cell as u16))), !found.digits);
    }
    found.removals.iter().all(|&(cell, digits)| {
        digits.ones().all(|digit| refutes(scope.places(|it| it == cell.into()), 1 << digit))
    })
}

/// Widens the `masks` towards their `ceiling` while the deduction `follows`: first whole cells, then
/// single digits.
fn relax(
    masks: &mut [u16],
    ceiling: &dyn Fn(usize) -> u16,
    follows: &mut dyn FnMut(&[u16]) -> bool,
) {
    let mut widen = |masks: &mut [u16], place: usize, digits: u16| {
        let before = masks.at(place);
        masks.put(place, before | digits);
        if digits & !before != 0 && !follows(masks) {
            masks.put(place, before);
        }
    };
    (0..masks.len()).for_each(|place| widen(masks, place, ceiling(place)));
    for place in 0..masks.len() {
        ceiling(place).ones().for_each(|digit| widen(masks, place, 1 << digit));
    }
}

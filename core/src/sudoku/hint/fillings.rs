//! Trying the ways to fill a few cells, and removing the candidates that none of them leaves.
//!
//! It knows a clue only by its narrowing, so it serves any rule.

use super::Deduction;
use super::clue::MOST_TARGETS;
use super::finder::Finder;
use super::marks::PencilMarks;
use super::scope::{Fillings, Masks};
use super::scratch::{Scratch, gather, overlay};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::logic::{self, Demand, Logics};

/// How the search for a filling has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Filled,
    Refuted,
    OutOfPatience,
}

/// [`Fillings`] with what they run over, for one piece of work.
pub(super) struct Search<'s, 'a, 'm> {
    board: &'s PencilMarks<'a, 'm>,
    pub(super) state: &'s mut Fillings,
    constraints: &'s mut Finder<'a>,
    /// The place of each cell of the scope.
    places: &'s [u16],
    /// The candidates that no filling has been found for yet.
    doubted: &'s mut [u16],
    grid: &'s mut [u16],
    pub(super) cost: &'s mut u32,
}

impl<'s, 'a, 'm> Search<'s, 'a, 'm> {
    pub(super) fn new(
        board: &'s PencilMarks<'a, 'm>,
        scratch: &'s mut Scratch<'a, 'm>,
    ) -> Option<Self> {
        let Scratch { constraints, cost, grid, off, on, trail, .. } = scratch;
        Some(Self {
            board,
            state: overlay(trail)?,
            constraints,
            places: on,
            doubted: off,
            grid,
            cost,
        })
    }

    /// Does one piece of work, and once that is known says whether there is a deduction. A candidate
    /// stays if it takes more than `patience` dead ends to refute.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn work(&mut self, patience: u16, deduction: &mut Deduction) -> Option<bool> {
        let [cell, digit] = self.state.target;
        if digit == 0 {
            return self.aim(deduction);
        }
        let outcome = self.step(patience)?;
        self.state.target = [0; 2];
        self.doubted.update(cell, |doubted| *doubted &= !digit);
        let (board, scope) = (self.board, &self.state.scope);
        match outcome {
            Outcome::Filled => self.clear_doubts(),
            Outcome::Refuted if self.state.is_outside != 0 => {
                let holds =
                    |other| board.sees(cell.into(), other) && board.marks.at(other) & digit != 0;
                deduction.digits = digit;
                scope
                    .places(holds)
                    .ones()
                    .for_each(|it| deduction.add_cell(scope.cells.at(it).into()));
                board.remove_seen(deduction, 0, digit);
                return Some(deduction.removes_any());
            }
            Outcome::Refuted => deduction.remove(cell.into(), digit),
            Outcome::OutOfPatience => {}
        }
        None
    }

    /// Takes up the next candidate that is in doubt, the scope's own first.
    fn aim(&mut self, deduction: &mut Deduction) -> Option<bool> {
        let (board, scope) = (self.board, &self.state.scope);
        let has_room = |&cell: &u16| {
            deduction.removals.len() < MOST_TARGETS || deduction.removed_from(cell.into()) != 0
        };
        let own =
            scope.cells().iter().copied().filter(has_room).find(|&it| self.doubted.at(it) != 0);
        if own.is_none() && deduction.removes_any() {
            scope.cells().iter().for_each(|&cell| deduction.add_cell(cell.into()));
            return Some(true);
        }
        let outside = || self.doubted.iter().position(|&digits| digits != 0);
        let Some(cell) = own.map(usize::from).or_else(outside) else { return Some(false) };
        let digit = 1 << self.doubted.at(cell).trailing_zeros();
        match own {
            Some(_) => self.assume(1 << self.places.at(cell), digit),
            None => self.assume(scope.places(|other| board.sees(cell, other)), !digit),
        }
        (self.state.target, self.state.is_outside) = ([cell as u16, digit], own.is_none().into());
        None
    }

    /// Starts a search in which some `places` hold only the `allowed` digits.
    pub(super) fn assume(&mut self, places: u16, allowed: u16) {
        let mut masks = self.state.scope.marks;
        places.ones().for_each(|place| masks.update(place, |mask| *mask &= allowed));
        self.state.frames.put(0_usize, masks);
        (self.state.depth, self.state.dead_ends) = (0, 0);
    }

    pub(super) fn masks(&self) -> Masks {
        self.state.frames.at(self.state.depth)
    }

    /// One round of narrowing, and a guess if that has changed nothing.
    pub(super) fn step(&mut self, patience: u16) -> Option<Outcome> {
        let (before, mut masks) = (self.masks(), self.masks());
        let Some(is_settled) = self.narrow(&mut masks) else {
            self.state.dead_ends += 1;
            return match self.back_up() {
                false => Some(Outcome::Refuted),
                true => (self.state.dead_ends > patience).then_some(Outcome::OutOfPatience),
            };
        };
        let Fillings { scope, frames, depth, .. } = &mut *self.state;
        if is_settled || masks == before {
            let open = (0..scope.cells().len()).filter(|&place| !masks.at(place).is_power_of_two());
            let Some(place) = open.min_by_key(|&place| masks.at(place).count_ones()) else {
                return Some(Outcome::Filled);
            };
            // A filling that uses doubted candidates clears more of them.
            let doubted = masks.at(place) & self.doubted.at(scope.cells.at(place));
            let digit =
                1 << (if doubted == 0 { masks.at(place) } else { doubted }).trailing_zeros();
            frames.update(*depth, |rest| rest.update(place, |mask| *mask &= !digit));
            masks.put(place, digit);
            *depth += 1;
        }
        frames.put(*depth, masks);
        None
    }

    /// Takes back the last guess, if there is one.
    pub(super) fn back_up(&mut self) -> bool {
        self.state.depth.checked_sub(1).map(|depth| self.state.depth = depth).is_some()
    }

    /// `None` if no filling is left, and else whether another round is sure to change nothing.
    fn narrow(&mut self, masks: &mut Masks) -> Option<bool> {
        let (board, scope) = (self.board, &self.state.scope);
        let by_houses = |masks: &mut Masks, cost: &mut u32| {
            *cost += 3 * u32::from(scope.size);
            let before = *masks;
            scope.narrow_by_houses(masks).map(|()| *masks == before)
        };
        // The houses cost far less than a clue, so they have their say first.
        while !by_houses(masks, self.cost)? {}
        let mut is_exact = scope.clue_count == 1;
        if scope.clue_count == 0 {
            let (tag, size) = (logic::sum(&[]).next()?, scope.size.into());
            let sum = Demand::new(&Logics::ALL, tag, &scope.weights, board.side as u8, size);
            Demand { value: scope.total.into(), ..sum }.narrow(masks.span_mut(0..size))?;
        }
        for &index in scope.clues.iter().take(scope.clue_count.into()) {
            let constraint = self.constraints.get(index.into())?;
            let (demand, cells) = (constraint.demand(), constraint.indices());
            let own = gather(self.grid, cells, |cell| match board.filled.at(cell) {
                0 => masks.at_or_default(self.places.at(cell)),
                digit => digit,
            });
            *self.cost += demand.steps();
            demand.narrow(own)?;
            for (cell, &kept) in cells.zip(&*own).filter(|it| board.marks.at(it.0) != 0) {
                let mask = masks.get_mut(usize::from(self.places.at(cell)))?;
                *mask = Some(*mask & kept).filter(|&left| left != 0)?;
            }
            // A cell that is named twice may keep other digits at each place.
            let open = cells.filter(|&cell| board.marks.at(cell) != 0).count();
            is_exact &= demand.is_exact() && open == scope.size.into();
        }
        Some(is_exact && by_houses(masks, self.cost)?)
    }

    /// Clears the candidates that are in the filling, or that it leaves possible.
    fn clear_doubts(&mut self) {
        let (board, scope, masks) = (self.board, &self.state.scope, self.masks());
        let filling = || scope.cells().iter().map(|&cell| usize::from(cell)).zip(masks);
        *self.cost += 20;
        for (cell, doubted) in self.doubted.iter_mut().enumerate().filter(|it| *it.1 != 0) {
            *doubted &= match filling().find(|it| it.0 == cell) {
                Some((_, digit)) => !digit,
                None => {
                    filling().filter(|it| board.sees(cell, it.0)).fold(0, |seen, it| seen | it.1)
                }
            };
        }
    }
}

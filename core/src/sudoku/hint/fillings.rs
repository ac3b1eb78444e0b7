//! Trying the ways to fill a few cells, and removing the candidates that none of them leaves.
//!
//! It knows a clue only by its narrowing, so it serves any rule.

use bytemuck::Zeroable;

use super::clue::MOST_TARGETS;
use super::finder::Finder;
use super::marks::PencilMarks;
use super::scope::{Fillings, Masks, Scope};
use super::scratch::{Glance, Scratch, cost_of, gather, overlay};
use super::totals::{self, Leftover};
use super::{Deduction, Reason};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::logic::{self, Demand};
use crate::sudoku::{Constraint, Style};

/// Two clues that share no cell are taken together if so many pairs of their cells are rivals.
const LEAST_RIVALRIES: usize = 3;

/// Whose cells are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// One clue, for what its own cells lose by the houses that it crosses.
    Crossing,
    /// One clue, for what other cells lose.
    Needs,
    /// One clue, which must leave a place for each digit and a digit for each cell around it.
    Crowding,
    /// Two clues with a cell in common.
    Overlap,
    /// Two clues that compete for the digits of a house, or overlap.
    Rivals,
    Total(Leftover),
}

impl Subject {
    pub(super) fn units(self, board: &PencilMarks) -> usize {
        let clues = board.census.clues().len();
        match self {
            Self::Overlap | Self::Rivals => clues * clues,
            Self::Total(leftover) => totals::units(board, leftover),
            _ => clues,
        }
    }

    /// Sets up the search of one unit. If that has nothing to search, the error is the next unit.
    pub(super) fn begin(
        self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        unit: usize,
        deduction: &mut Deduction,
    ) -> Result<(), usize> {
        let (mut scope, clues) = (Scope::zeroed(), board.census.clues());
        let reason = match self {
            Self::Total(leftover) => {
                totals::scope(board, scratch, (unit, leftover), &mut scope, deduction)
            }
            Self::Overlap | Self::Rivals => {
                let first = unit.checked_div(clues.len()).unwrap_or(0);
                let pair = [first, unit - first * clues.len()].map(|it| clues.start + it);
                if !scratch.constraints.get(clues.start + first).is_some_and(|it| leads(board, &it))
                {
                    return Err((first + 1) * clues.len());
                }
                self.pair(board, scratch, pair, &mut scope)
            }
            _ => self.single(board, scratch, clues.start + unit, &mut scope),
        };
        let reason = reason.ok_or(unit + 1)?;
        scope.add_limits(
            board,
            matches!(self, Self::Crowding | Self::Rivals | Self::Total(Leftover::Many)),
        );
        scratch.cost += 100;
        if scope.clue_count > 0 {
            deduction.begin(reason, 0);
            scope
                .clues
                .iter()
                .take(scope.clue_count.into())
                .for_each(|&it| deduction.add_clue(it.into()));
        }
        let fillings: &mut Fillings = overlay(scratch.trail).ok_or(unit + 1)?;
        (fillings.scope, fillings.target, fillings.is_outside) = (scope, [0; 2], 0);
        scratch.off.fill(0);
        for (place, &cell) in scope.cells().iter().enumerate() {
            let marks = board.marks.at(cell);
            scratch.on.put(cell, place as u16);
            for peer in board.peers(cell.into()).filter(|_| self != Self::Crossing) {
                scratch.off.update(peer, |off| *off |= marks & board.marks.at(peer));
            }
        }
        let own = |cell| if self == Self::Needs { 0 } else { board.marks.at(cell) };
        scope.cells().iter().for_each(|&cell| scratch.off.put(cell, own(cell)));
        Ok(())
    }

    fn single(
        self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        index: usize,
        scope: &mut Scope,
    ) -> Option<Reason> {
        let constraint = scratch.constraints.get(index)?;
        let (glance, reason) = match self {
            Self::Crossing => (Some(Glance::Crossing), Reason::Crossing(index as u16)),
            Self::Needs => (Some(Glance::Needs), Reason::RuleNeeds(index as u16)),
            _ => (None, Reason::Crowding(index as u16)),
        };
        let is_news = glance.is_none_or(|it| scratch.is_news(board, (index, &constraint), it));
        (is_news && !board.knows_all_of(&constraint)).then_some(())?;
        scope.add_clue(board, (index, &constraint))?;
        (scope.size > 1).then_some(reason)
    }

    fn pair(
        self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        [first, second]: [usize; 2],
        scope: &mut Scope,
    ) -> Option<Reason> {
        let (a, b) = (scratch.constraints.get(first)?, scratch.constraints.get(second)?);
        let is_open = |&cell: &u16| board.marks.at(cell) != 0;
        let pairs = a.indices().filter(is_open).flat_map(|x| b.indices().map(move |y| (x, y)));
        let are_rivals = |&(x, y): &(u16, u16)| {
            board.sees(x.into(), y.into()) && board.marks.at(x) & board.marks.at(y) != 0
        };
        scratch.cost += (a.indices().len() * b.indices().len() / 4) as u32;
        let meet = match pairs.clone().any(|(x, y)| x == y) {
            true => first < second && !board.knows_all_of(&b) || !leads(board, &b),
            false => {
                self == Self::Rivals
                    && first < second
                    && leads(board, &b)
                    && pairs.filter(are_rivals).count() >= LEAST_RIVALRIES
            }
        };
        (meet && !board.knows_all_of(&b) && b.indices().filter(is_open).count() > 1)
            .then_some(())?;
        scope.add_clue(board, (first, &a))?;
        scope.add_clue(board, (second, &b))?;
        Some(Reason::Meeting(first as u16, second as u16))
    }
}

/// Whether a constraint is worth pairing with others. Two of the countless pairs of a rule of the
/// whole grid are left to chains.
fn leads(board: &PencilMarks, constraint: &Constraint<'_>) -> bool {
    let is_drawn = !constraint.is_absence() && constraint.kind().style() != Style::Hidden;
    constraint.indices().filter(|&cell| board.marks.at(cell) != 0).count() > 1
        && (constraint.indices().len() > 2 || is_drawn)
        && !board.knows_all_of(constraint)
}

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
        if self.narrow(&mut masks).is_none() {
            self.state.dead_ends += 1;
            return match self.back_up() {
                false => Some(Outcome::Refuted),
                true => (self.state.dead_ends > patience).then_some(Outcome::OutOfPatience),
            };
        }
        let Fillings { scope, frames, depth, .. } = &mut *self.state;
        if masks == before {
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

    fn narrow(&mut self, masks: &mut Masks) -> Option<()> {
        let (board, scope) = (self.board, &self.state.scope);
        *self.cost += 3 * u32::from(scope.size);
        scope.narrow_by_houses(masks)?;
        if scope.clue_count == 0 {
            let (tag, size) = (logic::sum(&[]).next()?, scope.size.into());
            let sum = Demand::new(tag, &scope.weights, board.side as u8, size);
            Demand { value: scope.total.into(), ..sum }.narrow(masks.span_mut(0..size))?;
        }
        for &index in scope.clues.iter().take(scope.clue_count.into()) {
            let constraint = self.constraints.get(index.into())?;
            let (demand, cells) = (constraint.demand(), constraint.indices());
            let own = gather(self.grid, cells, |cell| match board.filled.at(cell) {
                0 => masks.at_or_default(self.places.at(cell)),
                digit => digit,
            });
            *self.cost += cost_of(&demand);
            demand.narrow(own)?;
            for (cell, &kept) in cells.zip(&*own).filter(|it| board.marks.at(it.0) != 0) {
                let mask = masks.get_mut(usize::from(self.places.at(cell)))?;
                *mask = Some(*mask & kept).filter(|&left| left != 0)?;
            }
        }
        Some(())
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

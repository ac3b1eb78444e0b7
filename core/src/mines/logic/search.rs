//! Depth-first search with propagation, which can pause after any one clue or area.

use core::mem::take;

use super::model::{self, Model};
use super::state::State;
use crate::arena::OutOfWorkspace;
use crate::bits::BitSet;
use crate::mines::board::BoardRules;
use crate::mines::sets::only;
use crate::slices::Slice;
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The rules that a search heeds besides its numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Heeded {
    /// A set of limits.
    pub limits: u64,
    /// The number of mines.
    pub total: bool,
}

impl Heeded {
    pub const ALL: Self = Self { limits: u64::MAX, total: true };
}

/// How a search ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    /// With a state that breaks nothing, and in which there is nothing more to choose.
    Found,
    Refuted,
    /// After as many choices as it was allowed.
    Abandoned,
}

/// What a [`Search`] keeps outside the arena, from one step to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub heeded: Heeded,
    /// The states that all searches so far have propagated.
    pub nodes: u32,
    /// The scopes of the model that have been worked out.
    built: u32,
    choices_left: u16,
    depth: u16,
    /// The scope that this round of propagation has come to.
    scope: u32,
}

pub(super) struct Search<'w, const W: usize> {
    pub model: Model<'w, W>,
    pub run: &'w mut Run,
    pub state: &'w mut State<W>,
    /// The cells whose numbers are heeded.
    pub numbers: &'w mut BitSet<W>,
    /// Those that this round has yet to revise.
    due: &'w mut BitSet<W>,
    /// The cells that were decided before this round, and those that are in it.
    changed: &'w mut BitSet<W>,
    changing: &'w mut BitSet<W>,
    /// For each choice, the state with the other value, and its cell.
    others: &'w mut [State<W>],
    chosen: &'w mut [u8],
}

/// Picks an undecided cell and whether to try it as a mine first, or is content.
pub(super) type Chooser<'c, const W: usize> =
    &'c mut dyn FnMut(&Search<'_, W>) -> Option<(usize, bool)>;

pub(super) fn memory<const W: usize>(board: &BoardRules<'_>) -> usize {
    let area = board.size.area();
    model::memory::<W>(board)
        + Arena::bytes_for::<State<W>>(3 + area)
        + Arena::bytes_for::<u8>(area)
}

impl<'w, const W: usize> Search<'w, W> {
    pub fn resume<'m: 'w>(
        board: &'w BoardRules<'w>,
        run: &'w mut Run,
        arena: &mut Arena<'m>,
    ) -> Result<Self, OutOfWorkspace> {
        let (model, state) = (Model::resume(board, arena)?, arena.take_one()?);
        let [numbers, due, changed, changing] = arena.take_one::<[BitSet<W>; 4]>()?;
        let (others, chosen) = (arena.take(board.size.area())?, arena.take(board.size.area())?);
        Ok(Self { model, run, state, numbers, due, changed, changing, others, chosen })
    }

    /// Lays out the rules, unless that is done. Tells whether each can hold at all.
    pub fn prepare(&mut self, budget: &mut Budget) -> Progress<bool> {
        while (self.run.built as usize) < self.model.scopes.len() {
            if budget.is_spent() {
                return Progress::Paused;
            }
            if !self.model.build(self.run.built as usize, budget) {
                return Progress::Done(false);
            }
            self.run.built += 1;
        }
        Progress::Done(true)
    }

    /// Begins at `state`, with at most so many `choices`. The limits have seen all but `changed`.
    pub fn begin(&mut self, state: State<W>, changed: BitSet<W>, choices: u16) {
        (self.run.depth, self.run.choices_left) = (0, choices);
        self.enter(state, changed);
        *self.due = *self.numbers;
    }

    pub fn unknown(&self) -> BitSet<W> {
        *self.model.cells - self.state.decided()
    }

    pub fn advance(&mut self, budget: &mut Budget, choose: Chooser<'_, W>) -> Progress<Outcome> {
        loop {
            if !done!(self.propagate(budget)) {
                let Some(depth) = self.run.depth.checked_sub(1) else {
                    return Progress::Done(Outcome::Refuted);
                };
                self.run.depth = depth;
                self.enter(self.others.at(depth), BitSet::only(self.chosen.at(depth).into()));
                continue;
            }
            budget
                .charge(10 * W as u32 + self.numbers.len() as u32 * self.model.steps_per_number());
            let Some((cell, is_mine)) = choose(self) else { return Progress::Done(Outcome::Found) };
            let Some(left) = self.run.choices_left.checked_sub(1) else {
                return Progress::Done(Outcome::Abandoned);
            };
            let chosen = BitSet::only(cell);
            self.others.put(self.run.depth, self.state.with(State::of(chosen, !is_mine)));
            self.chosen.put(self.run.depth, cell as u8);
            (self.run.depth, self.run.choices_left) = (self.run.depth + 1, left);
            self.enter(self.state.with(State::of(chosen, is_mine)), chosen);
        }
    }

    fn enter(&mut self, state: State<W>, changed: BitSet<W>) {
        (*self.state, *self.changing) = (state, changed);
        self.run.nodes = self.run.nodes.saturating_add(1);
        self.begin_round();
    }

    fn begin_round(&mut self) {
        (*self.changed, self.run.scope) = (take(self.changing), 0);
        let is_affected = |&cell: &usize| !(self.model.scopes.at(cell) & *self.changed).is_empty();
        *self.due = (*self.numbers).filter(is_affected).collect();
    }

    /// Decides all that the rules force, one at a time. Tells whether they all can still hold.
    fn propagate(&mut self, budget: &mut Budget) -> Progress<bool> {
        loop {
            if !done!(self.revise_clues(budget)) || !done!(self.revise_areas(budget)) {
                return Progress::Done(false);
            }
            if budget.is_spent() {
                return Progress::Paused;
            }
            budget.charge(W as u32 * (4 + self.numbers.len() as u32));
            if self.changing.is_empty() && !self.revise_whole(budget) {
                return Progress::Done(false);
            }
            if self.changing.is_empty() {
                return Progress::Done(true);
            }
            self.begin_round();
        }
    }

    fn revise_clues(&mut self, budget: &mut Budget) -> Progress<bool> {
        while !budget.is_spent() {
            let Some(cell) = self.due.next() else { return Progress::Done(true) };
            if !self.adopt(self.model.revise_clue(cell, self.state, budget)) {
                return Progress::Done(false);
            }
        }
        Progress::Paused
    }

    fn revise_areas(&mut self, budget: &mut Budget) -> Progress<bool> {
        let changed = *self.changed;
        if changed.is_empty() || self.run.heeded.limits == 0 {
            return Progress::Done(true);
        }
        for laid in self.model.limits() {
            let (first, count) = laid.scopes;
            let passed = (self.run.scope as usize).saturating_sub(first);
            if passed >= count || !self.heeds(laid.number) || laid.limit.connection().is_some() {
                continue;
            }
            for nth in passed..count {
                if !(self.model.scopes.at(first + nth) & changed).is_empty() {
                    if !self.adopt(self.model.revise_area(&laid, nth, self.state, budget)) {
                        return Progress::Done(false);
                    }
                    if budget.is_spent() {
                        self.run.scope = (first + nth + 1) as u32;
                        return Progress::Paused;
                    }
                }
            }
            budget.charge((W * count / 4) as u32);
        }
        self.run.scope = u32::MAX;
        Progress::Done(true)
    }

    /// The rules that look at the whole board, which come last as they cost the most.
    fn revise_whole(&mut self, budget: &mut Budget) -> bool {
        if self.run.heeded.total && !self.adopt(self.model.revise_total(self.state)) {
            return false;
        }
        self.model.limits().all(|laid| match laid.limit.connection() {
            Some(how) if self.heeds(laid.number) => {
                self.adopt(self.model.revise_links(&laid, how, self.state, budget))
            }
            _ => true,
        })
    }

    #[inline]
    fn heeds(&self, limit: u8) -> bool {
        self.run.heeded.limits & only(limit.into()) != 0
    }

    #[inline]
    fn adopt(&mut self, forced: Option<State<W>>) -> bool {
        let Some(forced) = forced else { return false };
        *self.changing |= forced.decided();
        *self.state = self.state.with(forced);
        true
    }

    /// The next cell to decide for the numbers: first where they are closest to failing, near what
    /// has been decided since `known`, and where they overlap.
    pub fn next_for_numbers(&self, known: &State<W>) -> Option<usize> {
        let assumed = self.state.decided() - known.decided();
        let (mut once, mut twice, mut best) =
            (BitSet::EMPTY, BitSet::EMPTY, (usize::MAX, BitSet::EMPTY));
        for cell in *self.numbers {
            let awaited = self.model.next_for(cell, self.state);
            (once, twice) = (once | awaited, twice | once & awaited);
            let is_far = (self.model.scopes.at(cell) & assumed).is_empty();
            let rank = awaited.len() + 64 * usize::from(is_far);
            if !awaited.is_empty() && rank < best.0 {
                best = (rank, awaited);
            }
        }
        (best.1 & twice).next().or(best.1.next())
    }
}

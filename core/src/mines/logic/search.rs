//! Depth-first search, which can pause after any one clue or area.

use super::model::{self, Lengths, Model};
use super::round::Round;
use super::state::State;
use crate::arena::OutOfWorkspace;
use crate::bits::BitSet;
use crate::mines::board::BoardRules;
use crate::mines::demand::Forcing;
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
    lengths: Option<Lengths>,
    pub round: Round,
    pub forcing: Forcing,
    /// While the numbers are ranked for a choice: the least rank so far.
    least_rank: Option<u16>,
}

pub(super) struct Search<'w, const W: usize> {
    pub model: Model<'w, W>,
    pub run: &'w mut Run,
    pub state: &'w mut State<W>,
    /// The cells whose numbers are heeded.
    pub numbers: &'w mut BitSet<W>,
    /// Those that this round has yet to revise, or the next choice to rank.
    pub due: &'w mut BitSet<W>,
    /// The cells that were decided before this round, and those that are in it.
    pub changed: &'w mut BitSet<W>,
    pub changing: &'w mut BitSet<W>,
    /// The cells that the connection in hand has reached, and those that it goes on from.
    pub flood: &'w mut [BitSet<W>; 2],
    /// The cells that one ranked number waits for, that two do, and that the best does.
    ranking: &'w mut [BitSet<W>; 3],
    /// For each choice, the cells that were decided before it, and its own.
    trail: &'w mut [BitSet<W>],
    chosen: &'w mut [u8],
}

/// Picks an undecided cell and whether to try it as a mine first, or is content.
pub(super) type Chooser<'c, const W: usize> =
    &'c mut dyn FnMut(&mut Search<'_, W>, &mut Budget) -> Progress<Option<(usize, bool)>>;

/// The bytes that it takes with sets of so many `words`.
pub(super) fn memory(board: &BoardRules<'_>, words: usize) -> usize {
    let area = board.size.area();
    model::memory(board, words)
        + Arena::bytes_for::<u64>(words * (11 + area))
        + Arena::bytes_for::<u8>(area)
}

impl<'w, const W: usize> Search<'w, W> {
    pub fn resume<'m: 'w>(
        board: &'w BoardRules<'w>,
        run: &'w mut Run,
        arena: &mut Arena<'m>,
    ) -> Result<Self, OutOfWorkspace> {
        let lengths = *run.lengths.get_or_insert_with(|| Lengths::of(board));
        let (model, state) = (Model::resume(board, lengths, arena)?, arena.take_one()?);
        let [numbers, due, changed, changing, ranking @ ..] = arena.take_one::<[BitSet<W>; 7]>()?;
        let flood = arena.take_one()?;
        let (trail, chosen) = (arena.take(board.size.area())?, arena.take(board.size.area())?);
        Ok(Self {
            model,
            run,
            state,
            numbers,
            due,
            changed,
            changing,
            flood,
            ranking,
            trail,
            chosen,
        })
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
        (self.run.forcing, self.run.least_rank) = Default::default();
        *self.flood = Default::default();
        self.enter(state, changed);
        *self.due = *self.numbers;
    }

    pub fn unknown(&self) -> BitSet<W> {
        *self.model.cells - self.state.decided()
    }

    pub fn advance(&mut self, budget: &mut Budget, choose: Chooser<'_, W>) -> Progress<Outcome> {
        loop {
            let (before, cell, is_mine) = if done!(self.propagate(budget)) {
                let Some((cell, is_mine)) = done!(choose(self, budget)) else {
                    return Progress::Done(Outcome::Found);
                };
                let Some(left) = self.run.choices_left.checked_sub(1) else {
                    return Progress::Done(Outcome::Abandoned);
                };
                self.trail.put(self.run.depth, self.state.decided());
                self.chosen.put(self.run.depth, cell as u8);
                (self.run.depth, self.run.choices_left) = (self.run.depth + 1, left);
                (*self.state, cell, is_mine)
            } else {
                let Some(depth) = self.run.depth.checked_sub(1) else {
                    return Progress::Done(Outcome::Refuted);
                };
                let cell = usize::from(self.chosen.at(depth));
                self.run.depth = depth;
                (self.state.within(self.trail.at(depth)), cell, self.state.safe().contains(cell))
            };
            budget.charge(3 + 3 * W as u32);
            self.enter(before.with(State::of(BitSet::only(cell), is_mine)), BitSet::only(cell));
        }
    }

    fn enter(&mut self, state: State<W>, changed: BitSet<W>) {
        (*self.state, *self.changing) = (state, changed);
        self.run.nodes = self.run.nodes.saturating_add(1);
        self.begin_round();
    }

    /// The next cell to decide for the numbers: first where they are closest to failing, near what
    /// has been decided since `known`, and where they overlap.
    pub fn next_for_numbers(
        &mut self,
        known: &State<W>,
        budget: &mut Budget,
    ) -> Progress<Option<usize>> {
        let least = self.run.least_rank.get_or_insert_with(|| {
            (*self.due, *self.ranking) = (*self.numbers, Default::default());
            u16::MAX
        });
        let ([once, twice, best], assumed) =
            (&mut *self.ranking, self.state.decided() - known.decided());
        for cell in self.due.by_ref() {
            let awaited = self.model.next_for(cell, self.state);
            *twice |= *once & awaited;
            *once |= awaited;
            let rank =
                awaited.len() as u16 + 64 * u16::from(!self.model.scopes.at(cell).meets(&assumed));
            if !awaited.is_empty() && rank < *least {
                (*least, *best) = (rank, awaited);
            }
            budget.charge(W as u32 + self.model.steps_per_number());
            if budget.is_spent() {
                return Progress::Paused;
            }
        }
        self.run.least_rank = None;
        Progress::Done((*best & *twice).next().or(best.next()))
    }
}

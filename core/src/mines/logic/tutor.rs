//! Hints for logic puzzles.
//!
//! It takes steps until one finds a safe cell. That step is then [trimmed](super::trim), and so are the
//! steps that found the mines that remain.

use bytemuck::{Pod, Zeroable};

use super::Tutored;
use super::player::Player;
use super::search::{Heeded, Outcome, Run};
use super::state::State;
use super::steps::{self, MOST_NUMBERS, Stepping, Steps};
use super::trim::Premise;
use crate::bits::BitSet;
use crate::mines::board::BoardRules;
use crate::mines::deduce::mark::OPEN;
use crate::mines::guess::rough_risk;
use crate::mines::hint::{Allowance, Cited, Grounds};
use crate::mines::rules::HIDDEN;
use crate::mines::{Hint, Reason, SolveError, View};
use crate::slices::Slice;
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The step that decided a cell.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Cause {
    /// Which step it was, from 0.
    pub order: u8,
    /// More than there is room for are all that count a covered cell.
    count: u8,
    numbers: [u8; MOST_NUMBERS],
}

#[derive(Clone, Copy, Default)]
pub(super) enum Phase {
    #[default]
    Begin,
    /// Reads the numbers, from this cell on.
    Read(u16),
    /// Looks for the step of this order.
    Step(u8),
    /// Sets out to do so, after one that has found only mines.
    Again(u8),
    /// Tries the step that decided this cell without something, while heeding these rules.
    Trim(u8, Premise, Heeded),
    /// The same, once it is known whether that is needless.
    Judge(u8, Premise, Heeded, bool),
    /// Keeps all that the step for this cell is left with.
    Keep(u8, Heeded),
    Done(bool),
}

#[derive(Default)]
pub(in crate::mines) struct Tutoring {
    allowance: Allowance,
    player: Player,
    phase: Phase,
    stepping: (Run, Stepping),
    argument: Argument,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Argument {
    pub target: u8,
    /// The rules that the last step needs, and those that earlier ones do.
    pub last: Heeded,
    pub earlier: Heeded,
}

pub(super) struct Tutor<'w, const W: usize> {
    pub steps: Steps<'w, W>,
    pub argument: &'w mut Argument,
    pub causes: &'w mut [Cause],
    /// The mines that the step in hand may need, and those that the last step does.
    pub kept: &'w mut BitSet<W>,
    pub cited: &'w mut BitSet<W>,
    /// The mines that any step needs, and those of them whose own steps are yet to be trimmed.
    pub needed: &'w mut BitSet<W>,
    pub pending: &'w mut BitSet<W>,
    /// The numbers that the steps for those take.
    pub earlier_numbers: &'w mut BitSet<W>,
}

/// The bytes that it takes with sets of so many `words`. They are also enough for a designer.
pub(super) fn memory(board: &BoardRules<'_>, words: usize) -> usize {
    let area = board.size.area();
    let own = Arena::bytes_for::<u32>(area) + Arena::bytes_for::<Cause>(area);
    steps::memory(board, words) + own + Arena::bytes_for::<u64>(6 * words)
}

impl Tutoring {
    /// A tutor who `is_alone` has the last word, if only a guess.
    pub fn new(allowance: Allowance, is_alone: bool) -> Self {
        let player = if is_alone { Player::LoneTutor } else { Player::Tutor };
        Self { allowance, player, ..Self::default() }
    }

    /// A hint, unless no step finds a safe cell. It marks the numbers that it rests on, as a count would.
    pub(super) fn step<const W: usize>(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Tutored {
        let (board, Self { allowance, player, phase, stepping, argument }) = (view.board, self);
        let (marks, causes) =
            (or_fail!(arena.take(board.size.area())), or_fail!(arena.take(board.size.area())));
        let steps = or_fail!(Steps::resume(board, stepping, &mut arena));
        let [kept, cited, needed, pending, earlier_numbers] =
            or_fail!(arena.take_one::<[BitSet<W>; 5]>());
        let mut tutor =
            Tutor { steps, argument, causes, kept, cited, needed, pending, earlier_numbers };
        while !budget.is_spent() {
            if let Phase::Done(is_found) = *phase {
                marks.fill(0);
                return Progress::Done(match (is_found, *player) {
                    (true, _) => Ok(Some(tutor.hint(view, marks))),
                    (false, Player::LoneTutor) => tutor.guess(view).map(Some),
                    (false, _) => Ok(None),
                });
            }
            let (next, steps) =
                budget.measure(|budget| tutor.work(*phase, (*player, *allowance), view, budget));
            allowance.spend(steps);
            *phase = match *phase {
                // A trial counts only if it ends within the allowance, however it is sliced.
                Phase::Trim(cell, _, heeded) if allowance.is_spent() => Phase::Keep(cell, heeded),
                _ => done!(next),
            };
        }
        Progress::Paused
    }
}

impl<const W: usize> Tutor<'_, W> {
    fn work(
        &mut self,
        phase: Phase,
        (player, allowance): (Player, Allowance),
        view: View<'_>,
        budget: &mut Budget,
    ) -> Progress<Phase> {
        let next = match phase {
            Phase::Begin if done!(self.steps.search.prepare(budget)) => {
                (*self.steps.known, *self.steps.truth, *self.steps.shown) = Default::default();
                (*self.needed, *self.pending, *self.earlier_numbers) = Default::default();
                self.steps.begin(player);
                Phase::Read(0)
            }
            Phase::Begin => Phase::Done(false),
            Phase::Read(cell) => {
                budget.charge(if view.rules().is_truthful() {
                    0
                } else {
                    view.board.steps_per_look()
                });
                self.read(view, cell)
            }
            Phase::Step(order) => match done!(self.steps.advance(budget)) {
                Some(known) => self.record(order, known, budget),
                None => Phase::Done(false),
            },
            Phase::Again(order) => {
                match allowance.is_spent() {
                    true => self.steps.hurry_on(),
                    false => self.steps.begin_again(),
                }
                Phase::Step(order)
            }
            Phase::Trim(cell, premise, heeded) => {
                let Steps { search, known, .. } = &mut self.steps;
                let base = State::new(known.safe(), *self.kept);
                let outcome = done!(search.advance(budget, &mut |search, budget| {
                    search.next_for_numbers(&base, budget).map(|cell| Some((cell?, false)))
                }));
                Phase::Judge(cell, premise, heeded, outcome == Outcome::Refuted)
            }
            Phase::Judge(cell, premise, heeded, is_needless) => {
                budget.charge(8 * W as u32 + 2 * self.steps.known.mines().len() as u32);
                self.trim(cell, premise, heeded, is_needless)
            }
            Phase::Keep(cell, heeded) => {
                budget.charge(8 * W as u32 + 2 * self.steps.known.mines().len() as u32);
                self.keep(cell, heeded)
            }
            Phase::Done(_) => phase,
        };
        budget.charge(1 + 2 * W as u32);
        Progress::Done(next)
    }

    fn read(&mut self, view: View<'_>, cell: u16) -> Phase {
        let Some(square) = view.squares.get(usize::from(cell)) else { return Phase::Step(0) };
        if let Some(shown) = square.shown() {
            let only = BitSet::only(cell.into());
            *self.steps.known = self.steps.known.with(State::of(only, false));
            *self.steps.shown |= if shown == HIDDEN { BitSet::EMPTY } else { only };
            self.steps.search.model.allowed.put(cell, view.rules().counts_for(shown));
        }
        Phase::Read(cell + 1)
    }

    /// Notes the step that has made this `known`. If it has found a safe cell, it is the last.
    fn record(&mut self, order: u8, known: State<W>, budget: &mut Budget) -> Phase {
        budget.charge((8 * W + 2 * (known.mines().len() + self.steps.unknown().len() / 4)) as u32);
        let Steps { search, known: before, .. } = &mut self.steps;
        let mut cause = Cause { order, count: search.numbers.len() as u8, ..Cause::default() };
        cause.numbers.iter_mut().zip(*search.numbers).for_each(|(slot, cell)| *slot = cell as u8);
        (known.decided() - before.decided()).for_each(|cell| self.causes.put(cell, cause));
        let mut safe = known.safe() - before.safe();
        match (safe & search.model.counted_by(*search.numbers)).next().or(safe.next()) {
            Some(target) => {
                self.argument.target = target as u8;
                self.begin_trim(target)
            }
            None => {
                **before = known;
                Phase::Again(order + 1)
            }
        }
    }

    pub fn numbers_of(&self, cell: usize) -> BitSet<W> {
        let (cause, Steps { search, known, shown, .. }) = (self.causes.at(cell), &self.steps);
        if usize::from(cause.count) > MOST_NUMBERS {
            let covered = *search.model.cells - known.safe();
            return (**shown)
                .filter(|&cell| search.model.scopes.at(cell).meets(&covered))
                .collect();
        }
        cause.numbers.iter().take(cause.count.into()).map(|&cell| usize::from(cell)).collect()
    }

    /// A cell that no number counts has about the density of all that are unknown.
    fn guess(&self, view: View<'_>) -> Result<Hint, SolveError> {
        if self.steps.is_refuted() {
            return Err(SolveError::NoSolution);
        }
        let (Steps { search, known, shown, .. }, mut unknown) = (&self.steps, self.steps.unknown());
        let left = usize::from(view.mine_count()).saturating_sub(known.mines().len());
        let risk = rough_risk(left as u32, unknown.len() as u32, None);
        let cell = (unknown - search.model.counted_by(**shown)).next().or(unknown.next());
        let cell = view.board.cell(cell.ok_or(SolveError::GameOver)? as u16);
        Ok(Hint::bare(view, cell, Reason::RoughGuess { risk }))
    }

    #[inline(never)]
    fn hint(&self, view: View<'_>, marks: &mut [u32]) -> Hint {
        let Argument { target, last, earlier } = *self.argument;
        let listed =
            |cells: BitSet<W>| Cited::from_iter(cells.map(|cell| view.board.cell(cell as u16)));
        let grounds =
            |cells, Heeded { limits, total }| Grounds { clues: listed(cells), limits, total };
        let own = self.numbers_of(target.into());
        let others = *self.earlier_numbers;
        (own | others).for_each(|cell| marks.put(cell, OPEN));
        let left = view.mine_count().saturating_sub(self.cited.len() as u16);
        Hint {
            next: view.towards_opening(view.board.cell(target.into())),
            reason: if last.total || earlier.total {
                Reason::MineCount { left }
            } else {
                Reason::Clues
            },
            grounds: grounds(own, last),
            mines: listed(*self.cited),
            earlier: Some(grounds(others, earlier)),
        }
    }
}

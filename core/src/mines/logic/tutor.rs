//! Hints for logic puzzles.
//!
//! It takes steps until one finds a safe cell. That step is then tried without each rule and each
//! known mine, to leave only what it needs; and so are the steps that found the mines that remain.

use bytemuck::{Pod, Zeroable};

use super::Tutored;
use super::player::Player;
use super::search::{Heeded, Outcome, Run};
use super::state::State;
use super::steps::{self, MOST_NUMBERS, Stepping, Steps};
use crate::bits::BitSet;
use crate::mines::board::BoardRules;
use crate::mines::deduce::mark::OPEN;
use crate::mines::hint::{Allowance, Cited, Grounds};
use crate::mines::rules::HIDDEN;
use crate::mines::sets::only;
use crate::mines::{Hint, Reason, View};
use crate::slices::Slice;
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The step that decided a cell.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Cause {
    /// Which step it was, from 0.
    order: u8,
    count: u8,
    numbers: [u8; MOST_NUMBERS],
}

/// Something that a step may be able to do without.
#[derive(Clone, Copy)]
enum Premise {
    Total,
    Limit(u8),
    Mine(u8),
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Begin,
    /// Reads the numbers, from this cell on.
    Read(u16),
    /// Looks for the step of this order.
    Step(u8),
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
    pub allowance: Allowance,
    phase: Phase,
    stepping: (Run, Stepping),
    argument: Argument,
}

#[derive(Clone, Copy, Default)]
struct Argument {
    target: u8,
    /// The rules that the last step needs, and those that earlier ones do.
    last: Heeded,
    earlier: Heeded,
}

struct Tutor<'w, const W: usize> {
    steps: Steps<'w, W>,
    argument: &'w mut Argument,
    causes: &'w mut [Cause],
    /// The mines that the step in hand may need, and those that the last step does.
    kept: &'w mut BitSet<W>,
    cited: &'w mut BitSet<W>,
    /// The mines that any step needs, and those of them whose own steps are yet to be trimmed.
    needed: &'w mut BitSet<W>,
    pending: &'w mut BitSet<W>,
}

/// The bytes that it takes with sets of so many `words`. They are also enough for a designer.
pub(super) fn memory(board: &BoardRules<'_>, words: usize) -> usize {
    let area = board.size.area();
    let own = Arena::bytes_for::<u32>(area) + Arena::bytes_for::<Cause>(area);
    steps::memory(board, words) + own + Arena::bytes_for::<u64>(5 * words)
}

impl Tutoring {
    pub fn new(allowance: Allowance) -> Self {
        Self { allowance, ..Self::default() }
    }

    /// A hint, unless no step finds a safe cell. It marks the numbers that it rests on, as a count would.
    pub(super) fn step<const W: usize>(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Tutored {
        let (board, Self { allowance, phase, stepping, argument }) = (view.board, self);
        let (marks, causes) =
            (or_fail!(arena.take(board.size.area())), or_fail!(arena.take(board.size.area())));
        let steps = or_fail!(Steps::resume(board, stepping, &mut arena));
        let [kept, cited, needed, pending] = or_fail!(arena.take_one::<[BitSet<W>; 4]>());
        let mut tutor = Tutor { steps, argument, causes, kept, cited, needed, pending };
        while !budget.is_spent() {
            if let Phase::Done(is_found) = *phase {
                return Progress::Done(Ok(is_found.then(|| tutor.hint(view, marks))));
            }
            let (next, steps) = budget.measure(|budget| tutor.work(*phase, view, budget));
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
    fn work(&mut self, phase: Phase, view: View<'_>, budget: &mut Budget) -> Progress<Phase> {
        let next = match phase {
            Phase::Begin if done!(self.steps.search.prepare(budget)) => {
                (*self.steps.known, *self.steps.truth, *self.steps.shown) = Default::default();
                (*self.needed, *self.pending) = Default::default();
                self.steps.begin(Player::Tutor);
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
        let near =
            (*search.numbers).fold(BitSet::EMPTY, |all, cell| all | search.model.scopes.at(cell));
        match (safe & near).next().or(safe.next()) {
            Some(target) => {
                self.argument.target = target as u8;
                self.begin_trim(target)
            }
            None => {
                **before = known;
                self.steps.begin(Player::Tutor);
                Phase::Step(order + 1)
            }
        }
    }

    fn numbers_of(&self, cell: usize) -> BitSet<W> {
        let cause = self.causes.at(cell);
        cause.numbers.iter().take(cause.count.into()).map(|&cell| usize::from(cell)).collect()
    }

    fn begin_trim(&mut self, cell: usize) -> Phase {
        let is_earlier = |&mine: &usize| self.causes.at(mine).order < self.causes.at(cell).order;
        *self.kept = self.steps.known.mines().filter(is_earlier).collect();
        *self.steps.search.numbers = self.numbers_of(cell);
        self.try_without(cell as u8, Premise::Total, Heeded::ALL)
    }

    /// Assumes that `cell` is the opposite of what its step found, to see whether that still fails.
    fn try_without(&mut self, cell: u8, premise: Premise, heeded: Heeded) -> Phase {
        let Steps { search, known, .. } = &mut self.steps;
        let mut mines = *self.kept;
        search.run.heeded = heeded;
        match premise {
            Premise::Total => search.run.heeded.total = false,
            Premise::Limit(limit) => search.run.heeded.limits &= !only(limit.into()),
            Premise::Mine(mine) => mines -= BitSet::only(mine.into()),
        }
        let opposite = State::of(BitSet::only(cell.into()), cell == self.argument.target);
        let state = State::new(known.safe(), mines).with(opposite);
        search.begin(state, *search.model.cells, Player::Tutor.patience());
        Phase::Trim(cell, premise, heeded)
    }

    /// Drops `premise` if it `is_needless`, and goes on to the next.
    fn trim(&mut self, cell: u8, premise: Premise, mut heeded: Heeded, is_needless: bool) -> Phase {
        if is_needless {
            heeded = self.steps.search.run.heeded;
        }
        let (limit, mut mines) = match premise {
            Premise::Total => (0, *self.kept),
            Premise::Limit(limit) => (limit + 1, *self.kept),
            Premise::Mine(mine) => {
                *self.kept -= is_needless.then_some(usize::from(mine)).into_iter().collect();
                (u8::MAX, (*self.kept).filter(|&other| other > mine.into()).collect())
            }
        };
        let limit = self.steps.search.model.board.rules.limit(limit).map(|_| Premise::Limit(limit));
        match limit.or(mines.next().map(|mine| Premise::Mine(mine as u8))) {
            Some(next) => self.try_without(cell, next, heeded),
            None => Phase::Keep(cell, heeded),
        }
    }

    /// Goes on to the step of the next mine that is needed.
    fn keep(&mut self, cell: u8, heeded: Heeded) -> Phase {
        let Argument { target, last, earlier } = self.argument;
        if cell == *target {
            (*last, *self.cited) = (heeded, *self.kept);
        } else {
            *earlier = Heeded {
                limits: earlier.limits | heeded.limits,
                total: earlier.total || heeded.total,
            };
        }
        *self.pending |= *self.kept - *self.needed;
        *self.needed |= *self.kept;
        self.pending.next().map_or(Phase::Done(true), |mine| self.begin_trim(mine))
    }

    #[inline(never)]
    fn hint(&self, view: View<'_>, marks: &mut [u32]) -> Hint {
        let Argument { target, last, earlier } = *self.argument;
        let listed =
            |cells: BitSet<W>| Cited::from_iter(cells.map(|cell| view.board.cell(cell as u16)));
        let grounds =
            |cells, Heeded { limits, total }| Grounds { clues: listed(cells), limits, total };
        let own = self.numbers_of(target.into());
        let others = (*self.needed).fold(BitSet::EMPTY, |all, mine| all | self.numbers_of(mine));
        marks.fill(0);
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

//! Conflict-driven clause learning (CDCL), with the lines as its constraints.

use super::activity::Vsids;
use super::belief::Beliefs;
use super::clauses::Clauses;
use super::conflict::Analysis;
use super::engine::Event;
use super::layout::{Layout, bytes};
use super::store::{Cause, Store, is_open};
use crate::Budget;
use crate::arena::{Arena, OutOfWorkspace};
use crate::random::{self, XorShiftRng};
use crate::slices::Slice;

/// The conflicts between restarts, times a term of the Luby sequence.
const RESTART_UNIT: u64 = 64;
/// The clauses kept at first, and how many more after each halving.
const FIRST_CLAUSES: u64 = 2000;
const MORE_CLAUSES: u64 = 300;
/// The conflicts before the first guess of the beliefs.
const FIRST_ADVICE: u64 = 200;
/// The conflicts for which the search follows a guess. Between two guesses it has ever more, since
/// they are no help to a proof.
const SPELL: u64 = 400;
const SPELL_GROWTH: u64 = 150;
/// A guess is followed in the cells whose chance of being wrong is below this, the surest first.
const TRUSTED: f32 = 0.05;

/// When to restart, to forget, and to consult the beliefs, all counted in conflicts.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Schedule {
    conflicts: u64,
    next_restart: u64,
    /// Knuth's pair for the Luby sequence, whose term is the second.
    luby: [u64; 2],
    most_clauses: u64,
    /// Spells are numbered from 0, and the odd ones follow a guess.
    spell: u64,
    next_spell: u64,
}

impl Schedule {
    fn new() -> Self {
        let (most_clauses, next_spell) = (FIRST_CLAUSES, FIRST_ADVICE);
        Self { luby: [1, 1], most_clauses, next_spell, ..Self::default() }
    }

    const fn is_advised(&self) -> bool {
        self.spell % 2 == 1
    }

    fn restarted(&mut self) {
        let [count, term] = self.luby;
        self.next_restart = self.conflicts + RESTART_UNIT * term;
        self.luby =
            if count & count.wrapping_neg() == term { [count + 1, 1] } else { [count, 2 * term] };
    }
}

pub struct Learner<'w> {
    analysis: Analysis<'w>,
    order: Vsids<'w>,
    beliefs: Beliefs<'w>,
    clauses: Clauses<'w>,
    /// By cell, the bit of the value to try first: the one it last had, or is believed to have.
    phases: &'w mut [u32],
    /// The depth below which the search may not jump back, since solutions were counted there.
    floor: &'w mut usize,
    schedule: &'w mut Schedule,
    /// Called through a pointer, so that it is linked only where a learner is made.
    pub step: fn(&mut Self, &mut Store<'_>, Event, &mut XorShiftRng, &mut Budget) -> Event,
}

impl<'w> Learner<'w> {
    pub const fn bytes(layout: Layout) -> usize {
        let own = bytes(&[2 * layout.facts(), layout.cells(), 2]) + size_of::<Schedule>();
        let parts = Analysis::bytes(layout) + Vsids::bytes(layout.cells()) + Beliefs::bytes(layout);
        own + parts + Clauses::bytes(layout)
    }

    pub fn new(store: &mut Store<'w>, mut arena: Arena<'w>) -> Result<Self, OutOfWorkspace> {
        let layout = store.layout;
        store.origins = arena.take(layout.facts())?;
        Ok(Self {
            analysis: Analysis::new(layout, &mut arena)?,
            order: Vsids::new(layout.cells(), &mut arena)?,
            beliefs: Beliefs::new(layout, &mut arena)?,
            phases: arena.take(layout.cells())?,
            floor: arena.take_one()?,
            schedule: arena.take_one()?,
            clauses: Clauses::new(layout, arena)?,
            step: Self::advance,
        })
    }

    /// Follows the facts to a conflict, a decision or a solution.
    fn advance(
        &mut self,
        store: &mut Store<'_>,
        last: Event,
        noise: &mut XorShiftRng,
        budget: &mut Budget,
    ) -> Event {
        match last {
            Event::Stalled => self.begin(store, noise),
            Event::Solved => return self.turn(store),
            _ => {}
        }
        if self.beliefs.is_busy() {
            self.beliefs.step(store, budget);
            if !self.beliefs.is_busy() {
                self.follow_guess(store);
            }
            return Event::Working;
        }
        if let Err(conflict) = self.propagate(store, budget) {
            return self.learn(conflict, store, budget);
        }
        if self.schedule.conflicts >= self.schedule.next_restart {
            self.restart(store, noise, budget);
            return Event::Working;
        }
        let Some(cell) = self.order.best(|cell| is_open(store.domain(cell))) else {
            return Event::Solved;
        };
        budget.charge(4);
        let others = store.domain(cell) & !self.phases.at(cell);
        store.decide(cell, others & others.wrapping_neg());
        Event::Working
    }

    fn begin(&mut self, store: &Store<'_>, noise: &mut XorShiftRng) {
        self.analysis.begin(store);
        self.clauses.clear();
        self.beliefs.clear();
        self.phases.fill(1);
        self.order_afresh(store);
        (*self.floor, *self.schedule, *noise) = (0, Schedule::new(), random::seeded(0));
    }

    fn order_afresh(&mut self, store: &Store<'_>) {
        self.order.clear();
        store.open_cells().for_each(|cell| self.order.insert(cell));
    }

    fn follow_guess(&mut self, store: &Store<'_>) {
        self.order.clear();
        for cell in store.open_cells() {
            let (value, doubt) = self.beliefs.guess(store, cell);
            self.phases.put(cell, 1 << value);
            match doubt < TRUSTED {
                true => self.order.pin(cell, TRUSTED.to_bits() - doubt.to_bits()),
                false => self.order.insert(cell),
            }
        }
    }

    fn propagate(&mut self, store: &mut Store<'_>, budget: &mut Budget) -> Result<(), Cause> {
        loop {
            self.clauses.propagate(store, budget).map_err(Cause::clause)?;
            match store.solve_line(budget) {
                Some(outcome) => outcome.map_err(|line| Cause(line as u32))?,
                None => return Ok(()),
            }
        }
    }

    fn learn(&mut self, conflict: Cause, store: &mut Store<'_>, budget: &mut Budget) -> Event {
        if store.depth <= *self.floor {
            return self.turn(store);
        }
        self.schedule.conflicts += 1;
        self.release(store, store.depth - 1);
        let Self { analysis, clauses, order, .. } = self;
        let nogood = analysis.analyse(conflict, store, clauses, order, budget);
        self.order.age();
        let (fact, depth) = (nogood.facts.at(0_usize), nogood.depth.max(*self.floor));
        let cause = match nogood.facts {
            [_] => Cause::CHOICE,
            facts => match self.clauses.add(facts, nogood.decisions) {
                Some(clause) => Cause::clause(clause),
                // Without room to learn, plain backtracking still makes progress.
                None => return self.turn(store),
            },
        };
        self.release(store, depth);
        store.backtrack(depth);
        store.deny(fact, cause);
        Event::Working
    }

    fn turn(&mut self, store: &mut Store<'_>) -> Event {
        *self.floor = store.depth.saturating_sub(1);
        self.release(store, *self.floor);
        if store.turn() { Event::Working } else { Event::Exhausted }
    }

    fn restart(&mut self, store: &mut Store<'_>, noise: &mut XorShiftRng, budget: &mut Budget) {
        self.release(store, *self.floor);
        store.backtrack(*self.floor);
        let schedule = &mut self.schedule;
        schedule.restarted();
        if *self.clauses.count as u64 > schedule.most_clauses || self.clauses.is_crowded() {
            self.clauses.halve(budget);
            schedule.most_clauses += MORE_CLAUSES;
        }
        // Below a floor, solutions are being counted, which needs no guess.
        if schedule.conflicts >= schedule.next_spell && (schedule.is_advised() || *self.floor == 0)
        {
            schedule.spell += 1;
            let growth = if schedule.is_advised() { 0 } else { SPELL_GROWTH * schedule.spell };
            schedule.next_spell = schedule.conflicts + SPELL + growth;
            match schedule.is_advised() {
                true => self.beliefs.start(noise),
                false => self.order_afresh(store),
            }
        }
    }

    /// Prepares to take back what lies deeper than `depth`, remembering the values there.
    fn release(&mut self, store: &Store<'_>, depth: usize) {
        let known = store.known_at(depth);
        for &fact in store.trail.span(known..store.known) {
            let (cell, _) = store.layout.parts(fact);
            if !is_open(store.domain(cell)) && !self.schedule.is_advised() {
                self.phases.put(cell, store.domain(cell));
            }
            self.order.insert(cell);
        }
        self.clauses.rewind(known);
    }
}

//! Line logic, then probing, then search: the one engine under solving, hints and generation.
//!
//! Solutions are counted without being remembered. When all that lies under a decision has been
//! seen, the decision is turned round, and the decisions above it become a *floor* that the search
//! leaves only in the same way. So no solution is met twice, whatever happens above the floor.

use super::Difficulty;
use super::layout::{Layout, bytes};
use super::learn::Learner;
use super::probe::{Finding, Probe, Prober};
use super::store::{Counters, Store};
use crate::arena::{Arena, OutOfWorkspace};
use crate::nonogram::View;
use crate::random::{self, XorShiftRng};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Cell, Effort, Progress};

/// What a piece of the engine's work came to.
#[derive(Clone, Copy)]
pub enum Event {
    Working,
    /// The store has the clues and the marks, and nothing has been deduced.
    Loaded,
    /// Line logic has done all that it can, at the start or after a finding.
    Settled(Option<Finding>),
    /// Probing has done all that it can, and search is next.
    Stalled,
    /// The store holds a solution. The next step goes on from it.
    Solved,
    /// There are no more solutions.
    Exhausted,
}

#[derive(Clone, Copy)]
enum Stage {
    Loading(usize),
    Lines(Option<Finding>),
    /// Line logic has settled, and perhaps solved the board.
    Settled,
    Probing,
    /// With what the step before came to.
    Searching(Event),
    Exhausted,
}

type NewLearner = for<'w> fn(&mut Store<'w>, Arena<'w>) -> Result<Learner<'w>, OutOfWorkspace>;

/// All that a job keeps of its engine between steps. The tables wait in the arena.
pub struct EngineState {
    pub count: u32,
    /// The strongest method used so far.
    pub difficulty: Difficulty,
    /// Without one, the search only backtracks.
    pub learner: Option<NewLearner>,
    stage: Stage,
    prober: Prober,
    counters: Counters,
    noise: XorShiftRng,
}

impl Default for EngineState {
    fn default() -> Self {
        Self::new(Effort::Usual)
    }
}

impl EngineState {
    /// Inlined, so that a firmware links the learner only if it asks for the most.
    #[inline(always)]
    pub fn new(effort: Effort) -> Self {
        let learner: NewLearner = |store, arena| Learner::new(store, arena);
        let learner = (effort == Effort::Most).then_some(learner);
        let (count, difficulty, prober, counters) = Default::default();
        let (stage, noise) = (Stage::Loading(0), random::seeded(0));
        Self { count, difficulty, learner, stage, prober, counters, noise }
    }

    /// Lends `work` the engine as it was left. `too_small` is the error if `arena` is.
    pub fn resume<T, E>(
        &mut self,
        layout: Layout,
        arena: Arena<'_>,
        too_small: E,
        work: impl FnOnce(&mut Engine<'_>) -> Progress<Result<T, E>>,
    ) -> Progress<Result<T, E>> {
        let Ok(engine) = &mut Engine::new(self, layout, arena) else {
            return Progress::Done(Err(too_small));
        };
        let progress = work(engine);
        engine.state.counters = engine.store.counters();
        progress
    }
}

pub struct Engine<'w> {
    pub state: &'w mut EngineState,
    /// The first solution and then the second, in reading order. They open the arena.
    solutions: &'w mut [u8],
    /// The prober's list, free for others between probes.
    pub list: &'w mut [u32],
    pub store: Store<'w>,
    learner: Option<Learner<'w>>,
    /// The effort after which probing gives way to search.
    pub probing_effort: u32,
}

impl<'w> Engine<'w> {
    pub const fn bytes(layout: Layout, effort: Effort) -> usize {
        let own = Arena::bytes_for::<u8>(2 * layout.size.area()) + bytes(&[layout.most_facts()]);
        let learner = if matches!(effort, Effort::Most) { Learner::bytes(layout) } else { 0 };
        own + Store::bytes(layout) + learner
    }

    #[inline(never)]
    fn new(
        state: &'w mut EngineState,
        layout: Layout,
        mut arena: Arena<'w>,
    ) -> Result<Self, OutOfWorkspace> {
        let solutions = arena.take(2 * layout.size.area())?;
        let list = arena.take(layout.most_facts())?;
        let mut store = Store::new(layout, state.counters, &mut arena)?;
        let learner = state.learner.map(|new| new(&mut store, arena)).transpose()?;
        Ok(Self { state, solutions, list, store, learner, probing_effort: u32::MAX })
    }

    /// Starts again, on any puzzle of the same size and colours.
    pub fn reset(&mut self) {
        let state = &mut *self.state;
        (state.count, state.difficulty, state.stage) = (0, Difficulty::Line, Stage::Loading(0));
        state.prober = Prober::default();
    }

    /// Goes back to line logic, for facts that were put in a settled store.
    pub const fn resettle(&mut self) {
        self.state.stage = Stage::Lines(None);
    }

    /// The value of `cell` in the first (0) or the second (1) solution.
    pub fn solution(&self, which: usize, cell: Cell) -> u8 {
        let size = self.store.layout.size;
        self.solutions.at(which * size.area() + size.index(cell))
    }

    /// Does one piece of work on `view`, which must stay the same until the next reset.
    pub fn step(&mut self, view: View<'_>, budget: &mut Budget) -> Progress<Event> {
        if budget.is_spent() {
            return Progress::Paused;
        }
        let (stage, event) = match self.state.stage {
            Stage::Loading(line) if line < self.store.layout.lines() => {
                self.store.load(line, view, budget);
                (Stage::Loading(line + 1), Event::Working)
            }
            Stage::Loading(_) => (Stage::Lines(None), Event::Loaded),
            Stage::Lines(finding) => match done!(self.store.propagate(budget)) {
                Ok(()) => (Stage::Settled, Event::Settled(finding)),
                Err(_) => (Stage::Exhausted, Event::Exhausted),
            },
            Stage::Settled if self.store.next_open(0).is_none() => {
                (Stage::Exhausted, self.record(budget))
            }
            Stage::Settled => {
                budget.charge(self.store.layout.cells() as u32 / 8);
                self.state.difficulty = Difficulty::Probing;
                (Stage::Probing, Event::Working)
            }
            Stage::Probing if self.store.depth == 0 && self.store.effort > self.probing_effort => {
                self.begin_search()
            }
            Stage::Probing => {
                match done!(self.state.prober.step(&mut self.store, self.list, budget)) {
                    Probe::Found(finding) => (Stage::Lines(Some(finding)), Event::Working),
                    Probe::Nothing => (Stage::Probing, Event::Working),
                    Probe::Exhausted => self.begin_search(),
                }
            }
            Stage::Searching(last) => {
                self.state.stage = Stage::Searching(Event::Working);
                match done!(self.search(last, budget)) {
                    Event::Exhausted => (Stage::Exhausted, Event::Exhausted),
                    Event::Solved => (Stage::Searching(Event::Solved), self.record(budget)),
                    event => (Stage::Searching(event), event),
                }
            }
            Stage::Exhausted => (Stage::Exhausted, Event::Exhausted),
        };
        self.state.stage = stage;
        Progress::Done(event)
    }

    const fn begin_search(&mut self) -> (Stage, Event) {
        self.state.difficulty = Difficulty::Search;
        (Stage::Searching(Event::Stalled), Event::Stalled)
    }

    fn search(&mut self, last: Event, budget: &mut Budget) -> Progress<Event> {
        let store = &mut self.store;
        if let Some(learner) = &mut self.learner {
            let noise = &mut self.state.noise;
            return Progress::Done((learner.step)(learner, store, last, noise, budget));
        }
        let is_spent = matches!(last, Event::Solved) || done!(store.propagate(budget)).is_err();
        budget.charge(store.layout.cells() as u32 / 4);
        Progress::Done(if is_spent {
            if store.turn() { Event::Working } else { Event::Exhausted }
        } else if let Some(cell) = store.next_open(0) {
            store.decide(cell, 1 << store.domain(cell).trailing_zeros());
            Event::Working
        } else {
            Event::Solved
        })
    }

    fn record(&mut self, budget: &mut Budget) -> Event {
        let (layout, count) = (self.store.layout, self.state.count);
        if count < 2 {
            let start = count as usize * layout.size.area();
            for cell in layout.size.cells() {
                let value = self.store.value(layout.number(cell)).unwrap_or(0);
                self.solutions.put(start + layout.size.index(cell), value);
            }
            budget.charge(layout.size.area() as u32);
        }
        self.state.count = count.saturating_add(1);
        Event::Solved
    }
}

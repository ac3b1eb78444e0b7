//! A search that learns a nogood from each dead end (lazy clause generation), for hard puzzles.
//!
//! It narrows as the plain search does, and notes the cause of each removal. At a dead end it follows
//! the causes back to a few removals that cannot all be, which it never lets happen again. A nogood is
//! kept as its opposite, a clause: one of some cells keeps one of some digits.

mod analysis;
mod clauses;
mod covers;
mod explain;
mod history;
mod labels;
mod propagate;
mod search;
mod sums;

use bytemuck::{Pod, Zeroable};

use self::analysis::Nogood;
use self::clauses::Clauses;
use self::history::History;
use super::cells::blocks;
use super::program::{Rule, Tag};
use super::{
    Carved, Engine, HUGE, LARGE, MEDIUM, Propagator, SMALL, Setup, Size, SolveError, spare,
};
use crate::sudoku::digits::bit;
use crate::sudoku::parts::ALL;
use crate::sudoku::{MAX_CELLS, MAX_DIGITS, Rules, View};
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The words of the clauses, and those that the logics get to explain themselves in.
const CLAUSE_WORDS: usize = 1 << 20;
const SCRATCH_WORDS: usize = 1 << 16;

/// The bytes that it takes under any rules.
pub(super) const MEMORY: usize = size_of::<u64>() * engine_words(MAX_DIGITS as usize, MAX_CELLS)
    + History::memory(MAX_CELLS)
    + Nogood::memory(MAX_CELLS)
    + Arena::bytes_for::<Activity>(MAX_CELLS)
    + Arena::bytes_for::<u16>(MAX_CELLS)
    + Arena::bytes_for::<u16>(spare(MAX_CELLS))
    + Arena::bytes_for::<u32>(CLAUSE_WORDS + SCRATCH_WORDS);

const fn engine_words(side: usize, area: usize) -> usize {
    Arena::words(Arena::bytes_for::<u8>(area) + super::memory(side, area, Size::MOST, ALL))
}

/// Takes the memory of an engine and its solution from the start of `arena`.
fn engine_arena<'w>(rules: Rules, arena: &mut Arena<'w>) -> Carved<Arena<'w>> {
    arena.take(engine_words(rules.digit_count().into(), rules.cells())).map(Arena::new)
}

/// A search in progress. It has an engine of its own, so that it can take turns with the plain search.
pub struct Learning {
    setup: Setup,
    /// `None` until the engine is set up.
    prospect: Option<Prospect>,
    state: State,
}

/// How likely learning is to end before the plain search does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prospect {
    /// Regions are to be found, and the plain search meets the same dead ends over and over.
    Good,
    /// Some rules take long to run, and often fail for only a few of their cells.
    Even,
    /// The rules are quick, so that dead ends cost less than learning from them does.
    Poor,
}

impl<const BLOCKS: usize> Propagator<'_, BLOCKS, ALL> {
    fn prospect(&self) -> Prospect {
        let [first, end] = self.program.state.labels;
        let is_slow = |rule: Rule<'_>| match rule.tag {
            Tag::Sets => false,
            Tag::Linear => rule.cells.len() > self.domains.side.into(),
            Tag::Narrowing | Tag::Costly => true,
        };
        match self.domains.cells().any(|cell| self.program.rules(cell).any(is_slow)) {
            _ if first < end => Prospect::Good,
            true => Prospect::Even,
            false => Prospect::Poor,
        }
    }
}

/// What a [`Learner`] keeps between steps, apart from its memory.
struct State {
    found: u32,
    has_begun: bool,
    /// The number of guesses in force.
    level: u16,
    /// The removals that the clauses have heard of.
    heard: u16,
    /// What a dead end adds to an activity. It grows, so that earlier ones fade.
    bump: u64,
    dead_ends: u32,
    restarts: u32,
    next_restart: u32,
    clauses: clauses::Counts,
}

/// How much a cell, and each of its digits, has had to do with recent dead ends (VSIDS).
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Activity {
    whole: u64,
    digits: [u64; MAX_DIGITS as usize],
}

/// The number of solutions up to the limit, or `None` if there are too many to rule each out.
type Counted = Result<Option<u32>, SolveError>;

impl Learning {
    /// A search that has not begun.
    pub const fn unbegun() -> Self {
        let state = State {
            found: 0,
            has_begun: false,
            level: 0,
            heard: 0,
            bump: 1 << 16,
            dead_ends: 0,
            restarts: 0,
            next_restart: 0,
            clauses: clauses::Counts::NONE,
        };
        Self { setup: Setup::new(true, None), prospect: None, state }
    }

    pub(super) const fn found(&self) -> u32 {
        self.state.found
    }

    pub(super) const fn prospect(&self) -> Option<Prospect> {
        self.prospect
    }

    /// The first solution that was found in `arena`, with the hidden cells last.
    pub fn solution<'w>(rules: Rules, mut arena: Arena<'w>) -> &'w [u8] {
        let own = engine_arena(rules, &mut arena);
        own.and_then(|mut own| super::solution(rules, &mut own)).unwrap_or_default()
    }

    /// Goes on towards `limit` solutions, in the same `arena` each time. It pauses once it is set up.
    pub fn step(
        &mut self,
        view: &View,
        limit: u32,
        arena: Arena,
        budget: &mut Budget,
    ) -> Progress<Counted> {
        let step = match blocks(view.rules.cells()) {
            ..=SMALL => Self::step_with::<SMALL>,
            blocks if blocks <= MEDIUM => Self::step_with::<MEDIUM>,
            blocks if blocks <= LARGE => Self::step_with::<LARGE>,
            _ => Self::step_with::<HUGE>,
        };
        step(self, view, limit, arena, budget)
    }

    fn step_with<const BLOCKS: usize>(
        &mut self,
        view: &View,
        limit: u32,
        mut arena: Arena,
        budget: &mut Budget,
    ) -> Progress<Counted> {
        let (rules, unused) = (view.rules, &mut Zeroable::zeroed());
        let engine = engine_arena(rules, &mut arena)
            .and_then(|own| Propagator::<BLOCKS, ALL>::carve(&rules, own, unused));
        let Ok(mut engine) = engine else { return Progress::Done(Err(SolveError::OutOfWorkspace)) };
        if self.prospect.is_none() {
            if let Err(error) = done!(engine.set_up(&mut self.setup, view, budget)) {
                return Progress::Done(Err(error));
            }
            engine.add_covers();
            for (cell, &digit) in view.digits.iter().enumerate().filter(|it| *it.1 != 0) {
                engine.restrict(cell, bit(digit));
            }
            self.prospect = Some(engine.prospect());
            return Progress::Paused;
        }
        match Learner::carve(&mut engine, &mut self.state, arena.lend()) {
            Ok(mut learner) => learner.search(limit, budget).map(Ok),
            Err(_) => Progress::Done(Err(SolveError::OutOfWorkspace)),
        }
    }
}

/// A search with its memory, for one step.
struct Learner<'a, 'w, const BLOCKS: usize> {
    engine: &'a mut Propagator<'w, BLOCKS, ALL>,
    state: &'a mut State,
    history: History<'a>,
    nogood: Nogood<'a>,
    clauses: Clauses<'a>,
    activities: &'a mut [Activity],
    /// The candidates that are left without any guess.
    root: &'a mut [u16],
    /// The most candidates that an explanation may give back to the cells of a rule.
    widest: &'a mut [u16],
    scratch: &'a mut [u32],
}

impl<'a, 'w, const BLOCKS: usize> Learner<'a, 'w, BLOCKS> {
    fn carve(
        engine: &'a mut Propagator<'w, BLOCKS, ALL>,
        state: &'a mut State,
        mut arena: Arena<'a>,
    ) -> Carved<Self> {
        let area = engine.rules.cells();
        Ok(Self {
            history: History::carve(&mut arena, area)?,
            nogood: Nogood::carve(&mut arena, area)?,
            activities: arena.take(area)?,
            root: arena.take(area)?,
            widest: arena.take(spare(area))?,
            scratch: arena.take(SCRATCH_WORDS)?,
            clauses: Clauses::new(arena.take(CLAUSE_WORDS)?, area),
            engine,
            state,
        })
    }
}

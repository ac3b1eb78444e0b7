//! Solving: a line solver, probing, and a complete search.

mod activity;
mod automaton;
mod belief;
mod clauses;
mod conflict;
mod engine;
mod layout;
mod learn;
mod probe;
mod review;
mod states;
mod store;

use core::fmt;

pub(super) use automaton::{Loss, place};
pub(super) use engine::{Engine, EngineState, Event};
pub(super) use layout::Layout;
pub(super) use probe::Finding;
pub use review::Review;
pub(super) use store::{Cause, Store};

use super::View;
use crate::task::done;
use crate::{Arena, Bound, Budget, Effort, Job, Progress, Size};

/// After solving so many lines for each cell, a search that learns does better than more probing.
const PROBING_BEFORE_LEARNING: u32 = 2;

/// The bytes of workspace for any work on puzzles up to `size` with up to `colors`.
///
/// With [`Effort::Most`] the search learns from its dead ends, and keeps less of that in less
/// memory. Otherwise it only backtracks: as exact, in far less code, but slow on hard puzzles.
pub const fn memory(size: Size, colors: u8, effort: Effort) -> usize {
    Engine::bytes(Layout::new(size, colors), effort)
}

/// What it takes to solve a puzzle, and to prove that nothing else does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Difficulty {
    /// Easy: looking at one line at a time.
    #[default]
    Line,
    /// Medium: trying each value of one cell, and following it with line logic.
    Probing,
    /// Hard: guesses within guesses.
    Search,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Line => "line",
            Self::Probing => "probing",
            Self::Search => "search",
        })
    }
}

/// What a [`Solver`] found. The solver itself holds the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Solution {
    /// The solutions, counted up to the limit.
    pub count: u32,
    /// Whether it is proved that there are no more.
    pub is_complete: bool,
    /// The strongest method that was used. See [`Solver::with_rating`].
    pub difficulty: Difficulty,
}

impl Solution {
    /// Whether the puzzle is proved to have exactly one solution.
    pub const fn is_unique(&self) -> bool {
        self.count == 1 && self.is_complete
    }
}

/// Counts the solutions that keep the marks of a view, up to two, and keeps the first two.
pub type Solver<'w> = Bound<'w, Solving, View<'w>>;

/// The job of a [`Solver`].
#[derive(Default)]
pub struct Solving {
    engine: EngineState,
    limit: Option<u32>,
    is_rating: bool,
}

impl Solver<'_> {
    /// Searches with `effort`, in the [`memory`] for that.
    #[inline(always)]
    pub fn with_effort(mut self, effort: Effort) -> Self {
        self.job.engine = EngineState::new(effort);
        self
    }

    /// Probes until that finds nothing more, even where search would be quicker, so that the
    /// solution's difficulty is the lowest that is enough.
    pub const fn with_rating(mut self) -> Self {
        self.job.is_rating = true;
        self
    }

    /// Stops at `limit` solutions instead, or at 1 if that is 0.
    pub fn with_limit(mut self, limit: u32) -> Self {
        self.job.limit = Some(limit.max(1));
        self
    }

    /// The solutions found so far, and the method in use. It never claims to be complete.
    pub const fn so_far(&self) -> Solution {
        let EngineState { count, difficulty, .. } = self.job.engine;
        Solution { count, is_complete: false, difficulty }
    }

    /// The first two solutions, as far as there are any: each cell's colour, in reading order.
    pub fn solutions(&mut self) -> impl Iterator<Item = &[u8]> {
        let area = self.subject.size().area();
        let mut both = &*self.arena.lend().take::<u8>(2 * area).unwrap_or_default();
        (0..self.job.engine.count).map_while(move |_| both.split_off(..area))
    }
}

impl Job<View<'_>> for Solving {
    type Output = Result<Solution, SolveError>;

    fn step(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        self.engine.resume(view.layout(), arena, SolveError::OutOfWorkspace, |engine| {
            if engine.state.learner.is_some() && !self.is_rating {
                engine.probing_effort = PROBING_BEFORE_LEARNING * view.size().area() as u32;
            }
            let mut is_complete = false;
            loop {
                // Without a guess, a solution is the only one, whatever the limit.
                let EngineState { count, difficulty, .. } = *engine.state;
                let has_enough =
                    count >= self.limit.unwrap_or(2) && difficulty == Difficulty::Search;
                if is_complete || has_enough {
                    return Progress::Done(Ok(Solution { count, is_complete, difficulty }));
                }
                is_complete = matches!(done!(engine.step(view, budget)), Event::Exhausted);
            }
        })
    }
}

/// Why a [`Solver`] has no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SolveError {
    /// The workspace is too small for the puzzle, which says nothing about its solutions.
    OutOfWorkspace,
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the workspace is too small for this puzzle")
    }
}

impl core::error::Error for SolveError {}

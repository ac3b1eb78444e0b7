//! Solving: a line solver, probing, and a complete search.

mod automaton;
mod belief;
mod board;
mod clauses;
mod conflict;
mod engine;
mod layout;
mod learn;
mod order;
mod probe;
mod review;
mod search;
mod states;
mod workspace;

use core::fmt;

pub(super) use automaton::{Loss, place};
pub(super) use board::{Board, Cause};
pub(super) use engine::{Engine, Event};
pub(super) use layout::Layout;
pub(super) use probe::Finding;
pub use review::Review;
pub(super) use workspace::OutOfWorkspace;
pub use workspace::{ClassicWorkspace, Workspace};

use super::View;
use crate::task::done;
use crate::{Budget, Cell, Progress, Task};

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

/// Counts the solutions of a puzzle, and keeps the first two.
pub struct Solver<'a> {
    view: View<'a>,
    engine: Result<Engine<'a>, OutOfWorkspace>,
    limit: u32,
}

impl<'a> Solver<'a> {
    /// A solver for the solutions that keep the marks of `view`. It stops at the second.
    pub fn new(view: View<'a>, workspace: impl Into<Workspace<'a>>) -> Self {
        let workspace = workspace.into();
        let layout = Layout::new(view.size(), view.clues.colors);
        let effort = workspace.strategy.probing_effort;
        let solver = Self { view, engine: Engine::new(layout, workspace), limit: 2 };
        solver.probing_up_to(effort.saturating_mul(layout.size.area() as u32))
    }

    /// Probes until that finds nothing more, even where search would be quicker, so that the
    /// solution's difficulty is the lowest that is enough.
    #[must_use]
    pub const fn with_rating(self) -> Self {
        self.probing_up_to(u32::MAX)
    }

    const fn probing_up_to(mut self, effort: u32) -> Self {
        if let Ok(engine) = &mut self.engine {
            engine.probing_effort = effort;
        }
        self
    }

    /// Stops at `limit` solutions instead, or at 1 if that is 0.
    #[must_use]
    pub fn with_limit(mut self, limit: u32) -> Self {
        self.limit = limit.max(1);
        self
    }

    /// The solutions found so far, and the method in use. It never claims to be complete.
    pub fn so_far(&self) -> Solution {
        let engine = self.engine.as_ref();
        let (count, difficulty) =
            engine.map_or((0, Difficulty::Line), |engine| (engine.count, engine.difficulty));
        Solution { count, is_complete: false, difficulty }
    }

    /// The colour of `cell` in the first solution (0 for blank), once there is one.
    pub fn solution(&self, cell: Cell) -> Option<u8> {
        self.nth_solution(0, cell)
    }

    /// The colour of `cell` in the second solution, once there is one.
    pub fn second_solution(&self, cell: Cell) -> Option<u8> {
        self.nth_solution(1, cell)
    }

    /// The cells in which the first two solutions differ.
    pub fn differences(&self) -> impl Iterator<Item = Cell> {
        self.view.size().cells().filter(|&cell| {
            self.second_solution(cell).is_some_and(|second| Some(second) != self.solution(cell))
        })
    }

    fn nth_solution(&self, which: u32, cell: Cell) -> Option<u8> {
        let engine = self.engine.as_ref().ok()?;
        (which < engine.count && self.view.size().contains(cell))
            .then(|| engine.solution(which, cell))
    }
}

impl Task for Solver<'_> {
    type Output = Result<Solution, SolveError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let Ok(engine) = &mut self.engine else {
            return Progress::Done(Err(SolveError::OutOfWorkspace));
        };
        // Without a guess, a solution is the only one, whatever the limit.
        let mut is_complete = false;
        while !is_complete && (engine.count < self.limit || engine.difficulty < Difficulty::Search)
        {
            is_complete = matches!(done!(engine.step(self.view, budget)), Event::Exhausted);
        }
        Progress::Done(Ok(Solution { is_complete, ..self.so_far() }))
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

impl From<OutOfWorkspace> for SolveError {
    fn from(_: OutOfWorkspace) -> Self {
        Self::OutOfWorkspace
    }
}

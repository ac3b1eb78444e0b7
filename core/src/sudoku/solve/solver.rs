//! Counting solutions, by the general search or by the fast one for classic rules.

use core::fmt;

use super::{Order, Search, Setup};
use crate::random::Rng;
use crate::sudoku::{View, Workspace};
use crate::task::done;
use crate::{Budget, Progress, Task};

/// Counts the ways to finish a position, up to a limit, and keeps the first.
///
/// It starts from all the digits of its view. To solve from the givens alone, hand it the view of the
/// [`Puzzle`](crate::sudoku::Puzzle).
///
/// ```
/// use gridlet_core::Task;
/// use gridlet_core::sudoku::{ClassicWorkspace, Puzzle, Rules, Solver};
///
/// let line = b"800000000003600000070090200050007000000045700000100030001000068008500010090000400";
/// let puzzle = Puzzle::<81, 0>::with_givens(Rules::CLASSIC, &line.map(|digit| digit - b'0'))?;
/// let mut workspace = ClassicWorkspace::new();
/// let mut solver = Solver::new(puzzle.view(), &mut workspace);
/// assert!(solver.finish()?.is_unique());
/// assert!(solver.digits().is_some_and(|digits| digits.starts_with(&[8, 1, 2, 7, 5, 3])));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
///
/// Except on bare metal, classic 9x9 puzzles take a faster path, which needs about 40 KB of stack. So
/// which of several solutions comes first depends on the target, unless the order is
/// [random](Self::with_random_order).
pub struct Solver<'a, const SIDE: usize, const BLOCKS: usize, const ROOM: usize> {
    view: View<'a>,
    workspace: &'a mut Workspace<SIDE, BLOCKS, ROOM>,
    /// `None` once the search has begun.
    setup: Option<Setup>,
    search: Search,
    /// Whether the search that has begun is the classic one.
    #[cfg(not(target_os = "none"))]
    is_fast: bool,
}

impl<'a, const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Solver<'a, SIDE, BLOCKS, ROOM> {
    /// A solver that stops at two solutions, which tells whether a puzzle is unique.
    pub const fn new(view: View<'a>, workspace: &'a mut Workspace<SIDE, BLOCKS, ROOM>) -> Self {
        Self {
            view,
            workspace,
            setup: Some(Setup::Start),
            search: Search::new(2, Order::Lowest, None),
            #[cfg(not(target_os = "none"))]
            is_fast: false,
        }
    }

    /// Stops at `limit` solutions, or at one if that is 0.
    #[must_use]
    pub const fn with_limit(mut self, limit: u32) -> Self {
        self.search.limit = if limit == 0 { 1 } else { limit };
        self
    }

    /// Tries digits in a random order, so that the first of several solutions is one at random.
    #[must_use]
    pub fn with_random_order(mut self, rng: &mut impl Rng) -> Self {
        self.search.order = Order::random(rng);
        self
    }

    /// What has been found so far.
    pub const fn so_far(&self) -> Solution {
        let Search { found, limit, is_over, .. } = self.search;
        Solution { count: found, is_complete: is_over && found < limit }
    }

    /// The digits of the first solution in reading order, once there is one.
    pub fn digits(&self) -> Option<&[u8]> {
        let digits = self.workspace.solution();
        #[cfg(not(target_os = "none"))]
        let digits = if self.is_fast { self.workspace.classic.solution() } else { digits };
        digits.get(..self.view.digits.len()).filter(|_| self.search.found > 0)
    }

    /// Its workspace, for other work once the search is over.
    pub(in crate::sudoku) const fn workspace(&mut self) -> &mut Workspace<SIDE, BLOCKS, ROOM> {
        self.workspace
    }

    /// Starts afresh on another position.
    pub(in crate::sudoku) const fn restart(&mut self, view: View<'a>, limit: u32) {
        self.view = view;
        self.setup = Some(Setup::Start);
        self.search = Search::new(limit, Order::Lowest, None);
    }

    /// Counts by the general search, whose first solution is the same on every target.
    pub(in crate::sudoku) fn count(
        &mut self,
        budget: &mut Budget,
    ) -> Progress<Result<u32, SolveError>> {
        let engine = self.workspace.engine();
        if let Some(stage) = &mut self.setup {
            let room = ROOM.min(u16::MAX.into());
            if let Err(error) = done!(engine.set_up(stage, &self.view, true, room, budget)) {
                return Progress::Done(Err(error));
            }
            self.setup = None;
            engine.forget_blame();
            engine.enter(self.view.digits);
            budget.charge(300);
        }
        let searched = engine.search(&mut self.search, self.view.rules, budget);
        searched.map(|_| Ok(self.search.found))
    }

    /// Counts by the classic search if that can do the job, and otherwise by the general one.
    #[cfg(not(target_os = "none"))]
    fn count_fast(&mut self, budget: &mut Budget) -> Progress<Result<u32, SolveError>> {
        if matches!((self.setup, self.search.order), (Some(Setup::Start), Order::Lowest))
            && SIDE >= 9
            && self.view.is_classic()
            && let Some(digits) = self.view.digits.as_array()
        {
            self.workspace.classic.restart(digits, self.search.limit);
            (self.setup, self.is_fast) = (None, true);
        }
        if !self.is_fast {
            return self.count(budget);
        }
        let counted = self.workspace.classic.advance(budget);
        self.search.found = self.workspace.classic.found();
        counted.map(Ok)
    }
}

impl<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Task
    for Solver<'_, SIDE, BLOCKS, ROOM>
{
    type Output = Result<Solution, SolveError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let counted = done!(cfg_select! {
            target_os = "none" => self.count(budget),
            _ => self.count_fast(budget),
        });
        self.search.is_over = counted.is_ok();
        Progress::Done(counted.map(|_| self.so_far()))
    }
}

/// What a [`Solver`] found. The digits are in [`Solver::digits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Solution {
    /// The solutions, counted up to the limit.
    pub count: u32,
    /// Whether it is proved that there are no more.
    pub is_complete: bool,
}

impl Solution {
    /// Whether the position is proved to have exactly one solution.
    pub const fn is_unique(self) -> bool {
        self.count == 1 && self.is_complete
    }
}

/// Why a solver could not work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SolveError {
    /// The grid or its constraints are too large for the workspace.
    OutOfWorkspace,
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the grid or its constraints are too large for the solver's workspace")
    }
}

impl core::error::Error for SolveError {}

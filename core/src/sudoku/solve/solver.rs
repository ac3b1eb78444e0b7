//! Counting solutions, by the general search or by the fast one for classic rules.

use core::fmt;

#[cfg(not(target_os = "none"))]
use super::race::Race;
use super::{Backtracking, Lender, Order, Setup, lender, solution, with_engine_of};
use crate::random::Rng;
use crate::sudoku::View;
#[cfg(not(target_os = "none"))]
use crate::sudoku::classic::BandSearch;
use crate::sudoku::parts::ALL;
use crate::task::done;
use crate::{Arena, Bound, Budget, Job, Progress};

/// Counts by the general search, whose first solution is the same on every target.
pub(in crate::sudoku) struct Counting {
    /// `None` once the search has begun.
    setup: Option<Setup>,
    pub(super) search: Backtracking,
}

impl Counting {
    pub(in crate::sudoku) const fn new(limit: u32) -> Self {
        let search = Backtracking::new(limit, Order::Lowest, None);
        Self { setup: Some(Setup::new(true, None)), search }
    }

    #[inline(never)]
    pub(in crate::sudoku) const fn restart(&mut self, limit: u32) {
        *self = Self::new(limit);
    }

    /// Leaves the first [`solution`] in `arena`. If there is none, an earlier one is kept.
    pub(in crate::sudoku) fn step(
        &mut self,
        view: &View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<u32, SolveError>> {
        self.step_with(lender::<{ ALL }>(&view.rules), view, arena, budget)
    }

    /// The same, by the [`lender`] of the rules.
    pub(in crate::sudoku) fn step_with(
        &mut self,
        lend: Lender,
        view: &View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<u32, SolveError>> {
        let counted = with_engine_of(lend, view.rules, arena, |engine| {
            if let Some(setup) = &mut self.setup {
                if let Err(error) = done!(engine.set_up(setup, view, budget)) {
                    return Progress::Done(Err(error));
                }
                self.setup = None;
            }
            engine.search_from(view.digits, &mut self.search, budget).map(|_| Ok(self.search.found))
        });
        counted.unwrap_or(Progress::Done(Err(SolveError::OutOfWorkspace)))
    }
}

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
/// [random](Solver::with_random_order).
pub type Solver<'a, 'w> = Bound<'w, Solving, View<'a>>;

/// The job of a [`Solver`]. It stops at two solutions, which tells whether a puzzle is unique.
pub struct Solving {
    general: Counting,
    /// The classic search, once that has been chosen.
    #[cfg(not(target_os = "none"))]
    classic: Option<BandSearch>,
    #[cfg(not(target_os = "none"))]
    race: Option<Race>,
}

impl Default for Solving {
    #[inline]
    fn default() -> Self {
        Self {
            general: Counting::new(2),
            #[cfg(not(target_os = "none"))]
            classic: None,
            #[cfg(not(target_os = "none"))]
            race: None,
        }
    }
}

impl Solving {
    /// Stops at `limit` solutions, or at one if that is 0.
    pub fn set_limit(&mut self, limit: u32) {
        self.general.search.limit = limit.max(1);
    }

    /// See [`Solver::with_learning`].
    #[cfg(not(target_os = "none"))]
    pub const fn set_learning(&mut self) {
        self.race = Some(Race::new());
    }

    /// What has been found so far.
    pub const fn so_far(&self) -> Solution {
        let Backtracking { found, limit, is_over, .. } = self.general.search;
        #[cfg(not(target_os = "none"))]
        let found = match &self.race {
            Some(race) if race.found() > found => race.found(),
            _ => found,
        };
        Solution { count: found, is_complete: is_over && found < limit }
    }

    fn count(
        &mut self,
        view: &View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<u32, SolveError>> {
        #[cfg(not(target_os = "none"))]
        if let (Order::Lowest, Some(digits)) = (self.general.search.order, view.digits.as_array())
            && view.is_classic()
        {
            let search = &mut self.general.search;
            let classic = self.classic.get_or_insert_with(|| BandSearch::new(digits, search.limit));
            let counted = crate::Task::advance(classic, budget);
            search.found = classic.found();
            return counted.map(Ok);
        }
        #[cfg(not(target_os = "none"))]
        if let (Order::Lowest, Some(race)) = (self.general.search.order, &mut self.race) {
            return race.step(&mut self.general, view, arena, budget);
        }
        self.general.step(view, arena, budget)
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
        let counted = done!(self.count(&view, arena, budget));
        self.general.search.is_over = counted.is_ok();
        Progress::Done(counted.map(|_| self.so_far()))
    }
}

impl Solver<'_, '_> {
    /// Stops at `limit` solutions, or at one if that is 0.
    pub fn with_limit(mut self, limit: u32) -> Self {
        self.job.set_limit(limit);
        self
    }

    /// Takes turns with a search that learns from its dead ends, once a puzzle proves hard. That ends
    /// some in a moment which would take hours, and needs [`LEARNING_MEMORY`](super::LEARNING_MEMORY).
    /// It does nothing under a random order.
    #[cfg(not(target_os = "none"))]
    pub const fn with_learning(mut self) -> Self {
        self.job.set_learning();
        self
    }

    /// Tries digits in a random order, so that the first of several solutions is one at random.
    pub fn with_random_order(mut self, rng: &mut impl Rng) -> Self {
        self.job.general.search.order = Order::random(rng);
        self
    }

    /// The digits of the first solution in reading order, once there is one.
    pub fn digits(&mut self) -> Option<&[u8]> {
        match &self.job {
            job if job.so_far().count == 0 => None,
            #[cfg(not(target_os = "none"))]
            Solving { classic: Some(classic), .. } => Some(classic.solution()),
            _ => solution(self.subject.rules, &mut self.arena.lend())
                .ok()?
                .get(..self.subject.digits.len()),
        }
    }

    /// The digits of the hidden cells in that solution, for [`Sudoku::set_hidden`](crate::sudoku::Sudoku::set_hidden).
    pub fn hidden(&mut self) -> &[u8] {
        let cells = solution(self.subject.rules, &mut self.arena.lend()).unwrap_or_default();
        cells
            .get(self.subject.digits.len()..)
            .filter(|_| self.job.so_far().count > 0)
            .unwrap_or_default()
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

//! Hints that lead to the goal.

use core::fmt;

use super::solve::path::Path;
use super::solve::search::Search;
use super::{Move, MoveError, Patterns, Rules, SolveError, View, Workspace};
use crate::checksum::crc32;
use crate::slices::Slice;
use crate::{Budget, Progress, Task};

/// About a second of a 16 MHz chip.
const USUAL_EFFORT: u32 = 150_000;

/// The next step of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hint {
    /// The step to take.
    pub next: Move,
    /// What kind of solution it belongs to.
    pub reason: Reason,
    /// How many steps the solution has left, this one included. A [`QuickHinter`](super::QuickHinter)
    /// does not know.
    pub steps_left: Option<u32>,
}

/// Why a step is suggested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// It starts a solution that is proved to have the fewest moves.
    Shortest,
    /// It starts the shortest solution that was found.
    BestFound,
    /// It goes on with a solution that needs no search, and is not short.
    Quick,
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum HintError {
    /// The puzzle is solved.
    GameOver,
    /// No solution was found.
    Solve(SolveError),
}

impl fmt::Display for HintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => MoveError::GameOver.fmt(f),
            Self::Solve(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for HintError {}

/// How far the player has followed the solution that the workspace holds.
#[derive(Clone, Copy)]
pub(super) struct Guide {
    rules: [u8; 4],
    taken: usize,
}

/// Finds the next step toward the goal.
///
/// The workspace keeps the whole solution. As long as it is used for nothing else, hints for the
/// positions along that solution cost nothing and stay on it, so following them reaches the goal.
pub struct Hinter<'a, const CELLS: usize> {
    view: View<'a>,
    patterns: Option<Patterns<'a>>,
    effort: u32,
    is_searching: bool,
    search: &'a mut Search<CELLS>,
    guide: &'a mut Option<Guide>,
    memory: &'a mut [u8],
}

impl<'a, const CELLS: usize> Hinter<'a, CELLS> {
    /// Starts on the position of `view`.
    pub fn new(view: View<'a>, workspace: &'a mut Workspace<CELLS, impl AsMut<[u8]>>) -> Self {
        let Workspace { search, guide, memory } = workspace;
        let memory = memory.as_mut();
        Self {
            view,
            patterns: None,
            effort: USUAL_EFFORT,
            is_searching: false,
            search,
            guide,
            memory,
        }
    }

    /// Sets how many `steps` of its budgets it may spend on shortening a solution.
    #[must_use]
    pub const fn with_effort(self, steps: u32) -> Self {
        Self { effort: steps, ..self }
    }

    /// Uses `patterns`, if they were built for these rules. Call it before the work starts.
    #[must_use]
    pub fn with_patterns(self, patterns: Option<Patterns<'a>>) -> Self {
        Self { patterns: patterns.filter(|patterns| patterns.suit(&self.view.rules())), ..self }
    }

    /// Gives the hint if the guide has come to the player's position, or else takes one more step.
    fn follow(&mut self, rules: &Rules<'_>) -> Option<Hint> {
        let solution = self.search.solution();
        let is_useful = |guide: &Guide| {
            solution.is_some_and(|solution| guide.taken < solution.steps as usize)
                && guide.rules == crc32(&[rules.tables()])
        };
        let (Some(guide), Some(solution)) = (self.guide.filter(is_useful), solution) else {
            self.search.start(self.view.labels());
            (*self.guide, self.is_searching) = (None, true);
            return None;
        };
        let step = Path::split(self.memory, usize::MAX).0.get(guide.taken).to_move(rules);
        let labels = self.search.labels.span_mut(0..rules.size().area());
        if labels == self.view.labels() {
            let steps_left = Some(solution.steps - guide.taken as u32);
            let reason = if solution.is_optimal { Reason::Shortest } else { Reason::BestFound };
            return Some(Hint { next: step, reason, steps_left });
        }
        rules.apply(labels, step);
        *self.guide = Some(Guide { taken: guide.taken + 1, ..guide });
        None
    }
}

impl<const CELLS: usize> Task for Hinter<'_, CELLS> {
    type Output = Result<Hint, HintError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let rules = self.view.rules();
        if rules.is_solved(self.view.labels()) {
            return Progress::Done(Err(HintError::GameOver));
        }
        while !budget.is_spent() {
            if !self.is_searching {
                budget.charge(rules.size().area() as u32);
                if let Some(hint) = self.follow(&rules) {
                    return Progress::Done(Ok(hint));
                }
                continue;
            }
            let has_solution = self.search.best.is_some();
            match self.search.result() {
                Some(Err(error)) => return Progress::Done(Err(HintError::Solve(error))),
                None if self.effort > 0 || !has_solution => {
                    let cost = self.search.work(&rules, self.patterns, self.memory);
                    budget.charge(cost);
                    self.effort = self.effort.saturating_sub(if has_solution { cost } else { 0 });
                }
                _ => {
                    *self.guide = Some(Guide { rules: crc32(&[rules.tables()]), taken: 0 });
                    self.is_searching = false;
                }
            }
        }
        Progress::Paused
    }
}

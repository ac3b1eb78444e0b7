//! The engine as a job: for a move, a hint or a proof.

use super::search::Search;
use super::{Choice, Hint, LEAST_MEMORY, Level, Move, Outcome, SearchError, Settings, View};
use crate::{Arena, Bound, Budget, Job, Progress, Workspace, parts};

/// A workspace of 11 KB, for a small chip and boards up to 15x15.
pub type ClassicWorkspace = Workspace<LEAST_MEMORY>;

/// Chooses a move, at [`Level::Hard`] unless it is told otherwise. The same position, settings and
/// workspace give the same move.
pub type Engine<'w, 'v, const POINTS: usize> =
    Bound<'w, Thinking<Choice, POINTS>, View<'v, POINTS>>;
/// Finds a [`Hint`] within 20,000 positions: a forced win if there is a short one, else the
/// engine's move.
pub type Hinter<'w, 'v, const POINTS: usize> = Bound<'w, Thinking<Hint, POINTS>, View<'v, POINTS>>;
/// Tries to prove a win, a draw or a loss, within a million positions.
pub type Solver<'w, 'v, const POINTS: usize> =
    Bound<'w, Thinking<Solution, POINTS>, View<'v, POINTS>>;

/// What a [`Solver`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Solution {
    /// What was proved, if anything.
    pub outcome: Option<Outcome>,
    /// A move that wins, or that holds the draw.
    pub next: Option<Move>,
    /// The positions searched.
    pub nodes: u32,
}

type Aim<T> = fn(&mut Search, View<'_>, Arena<'_>, &mut Budget) -> Progress<T>;

/// A search for a [`Choice`], a [`Hint`] or a [`Solution`].
pub struct Thinking<T, const POINTS: usize> {
    search: Search,
    aim: Aim<T>,
}

impl<T, const POINTS: usize> Thinking<T, POINTS> {
    #[inline(never)]
    fn new(aim: Aim<T>) -> Self {
        Self { search: Search::default(), aim }
    }

    /// Its settings, to change before its first step.
    pub const fn settings(&mut self) -> &mut Settings {
        self.search.settings()
    }

    /// Has it end soon with the best that it has found, as when time is up.
    pub fn stop(&mut self) {
        self.search.stop();
    }

    /// A [step](Job::step) that links only `PARTS`.
    pub(super) fn step_with<const PARTS: u32>(
        &mut self,
        view: View<'_, POINTS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<T, SearchError>> {
        let view = View { rules: view.rules, points: view.points, state: view.state };
        match self.search.open::<POINTS, PARTS>(view, arena.left()) {
            Ok(()) => (self.aim)(&mut self.search, view, arena, budget).map(Ok),
            Err(error) => Progress::Done(Err(error)),
        }
    }
}

impl<T, const POINTS: usize> Job<View<'_, POINTS>> for Thinking<T, POINTS> {
    type Output = Result<T, SearchError>;

    fn step(
        &mut self,
        view: View<'_, POINTS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        self.step_with::<{ parts::ALL }>(view, arena, budget)
    }
}

impl<const POINTS: usize> Default for Thinking<Choice, POINTS> {
    fn default() -> Self {
        Self::new(Search::choose::<POINTS>)
    }
}

impl<const POINTS: usize> Thinking<Hint, POINTS> {
    /// A search that links only what it is asked for: the hunts for a win and the reason, and
    /// the exact search.
    #[inline(always)]
    pub(super) fn with(has_reason: bool, proves: bool) -> Self {
        Self::new(match (has_reason, proves) {
            (false, false) => Search::reply::<POINTS, false>,
            (false, true) => Search::reply::<POINTS, true>,
            (true, false) => Search::advise::<POINTS, false>,
            (true, true) => Search::advise::<POINTS, true>,
        })
    }
}

impl<const POINTS: usize> Default for Thinking<Hint, POINTS> {
    fn default() -> Self {
        Self::with(true, true)
    }
}

impl<const POINTS: usize> Default for Thinking<Solution, POINTS> {
    fn default() -> Self {
        let mut job = Self::new(Search::solve::<POINTS>);
        job.settings().level = Level::Expert;
        job
    }
}

impl<T, const POINTS: usize> Bound<'_, Thinking<T, POINTS>, View<'_, POINTS>> {
    /// Sets the most positions to search. To play against a clock, allow `u32::MAX` and call
    /// [`Thinking::stop`] when time is up.
    pub const fn with_nodes(mut self, nodes: u32) -> Self {
        self.job.settings().nodes = Some(nodes);
        self
    }

    /// Sets how well it plays.
    pub const fn with_level(mut self, level: Level) -> Self {
        self.job.settings().level = level;
        self
    }
}

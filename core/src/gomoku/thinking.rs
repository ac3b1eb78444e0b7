//! The engine as a job: for a move, a hint or a proof.

use super::engine::{AlphaBeta, Hunts, fits};
use super::{Choice, Hint, LEAST_MEMORY, Level, Phase, Reason, SearchError, Settings, View, Win};
use crate::task::done;
use crate::{Arena, Bound, Budget, Job, Progress, Workspace};

/// The most positions for a win by fours, and for one by threats, before any move is considered.
const FOURS_NODES: u32 = 30_000;
const THREATS_NODES: u32 = 1_000_000;

/// A workspace of 11 KB, for a small chip and boards up to 15x15.
pub type ClassicWorkspace = Workspace<LEAST_MEMORY>;

/// Chooses a move, at [`Level::Hard`] unless it is told otherwise. The same position, settings and
/// workspace give the same move.
pub type Engine<'w, 'v, const POINTS: usize> =
    Bound<'w, Thinking<Choice, POINTS>, View<'v, POINTS>>;
/// Finds a [`Hint`] within 20,000 positions: a forced win if there is a short one, else the
/// engine's move.
pub type Hinter<'w, 'v, const POINTS: usize> = Bound<'w, Thinking<Hint, POINTS>, View<'v, POINTS>>;
/// Looks for a forced win within a million positions: by fours, then by fours and threes, then by
/// any moves.
pub type Solver<'w, 'v, const POINTS: usize> =
    Bound<'w, Thinking<Solution, POINTS>, View<'v, POINTS>>;

/// What a [`Solver`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Solution {
    /// The win, if one was proved. `None` does not show that there is none.
    pub win: Option<Win>,
    /// The positions searched.
    pub nodes: u32,
}

type Aim<T> = fn(&mut AlphaBeta, View<'_>, Arena<'_>, &mut Budget) -> Progress<T>;

/// A search for a [`Choice`], a [`Hint`] or a [`Solution`].
pub struct Thinking<T, const POINTS: usize> {
    search: AlphaBeta,
    aim: Aim<T>,
}

impl<T, const POINTS: usize> Thinking<T, POINTS> {
    #[inline(never)]
    fn new(aim: Aim<T>) -> Self {
        Self { search: AlphaBeta::default(), aim }
    }

    /// Its settings, to change before its first step.
    pub const fn settings(&mut self) -> &mut Settings {
        &mut self.search.settings
    }

    /// Has it end soon with the best that it has found, as when time is up.
    pub fn stop(&mut self) {
        self.search.stop();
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
        let view = View { rules: view.rules, points: view.points, state: view.state };
        match self.search.open(view, arena.left()) {
            Ok(()) if !fits::<POINTS>(view.size()) => {
                Progress::Done(Err(SearchError::OutOfWorkspace))
            }
            Ok(()) => (self.aim)(&mut self.search, view, arena, budget).map(Ok),
            Err(error) => Progress::Done(Err(error)),
        }
    }
}

impl<const POINTS: usize> Default for Thinking<Choice, POINTS> {
    fn default() -> Self {
        Self::new(AlphaBeta::play::<POINTS>)
    }
}

impl<const POINTS: usize> Thinking<Hint, POINTS> {
    /// The engine's move, without the code that hunts for a win and finds reasons.
    #[inline(always)]
    pub(super) fn unexplained() -> Self {
        Self::new(|search, view, arena, budget| {
            search
                .play::<POINTS>(view, arena, budget)
                .map(|it| Hint::new(it.next, Reason::LooksBest))
        })
    }
}

impl<const POINTS: usize> Default for Thinking<Hint, POINTS> {
    fn default() -> Self {
        Self::new(|search, view, mut arena, budget| {
            let nodes = search.settings.nodes();
            // In a Swap2 opening the colours are not settled, so a win is not the aim.
            let hunts = Some(Hunts { fours: nodes / 8, threats: nodes / 2 })
                .filter(|_| view.phase() == Phase::Play);
            let begin = AlphaBeta::begin_move;
            let win = done!(search.pursue::<POINTS>(view, hunts, begin, arena.lend(), budget));
            Progress::Done(search.hint::<POINTS>(view, win, arena))
        })
    }
}

impl<const POINTS: usize> Default for Thinking<Solution, POINTS> {
    fn default() -> Self {
        let mut job = Self::new(|search, view, arena, budget| {
            let nodes = search.settings.nodes();
            let hunts =
                Hunts { fours: FOURS_NODES.min(nodes / 4), threats: THREATS_NODES.min(nodes / 2) };
            let win =
                search.pursue::<POINTS>(view, Some(hunts), AlphaBeta::begin_proof, arena, budget);
            win.map(|win| Solution { win, nodes: search.nodes })
        });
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

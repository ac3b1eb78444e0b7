//! A move, and the threat or the forced win behind it.

use super::engine::{Hunts, Search};
use super::{Level, Move, Phase, Reason, SearchError, View, Workspace};
use crate::task::done;
use crate::{Budget, Cell, Progress, Task};

/// Why there is no hint.
pub type HintError = SearchError;

/// Advice for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hint {
    /// What to play.
    pub next: Move,
    /// Why.
    pub reason: Reason,
}

/// Finds a [`Hint`]: a forced win if there is a short one, else the engine's move.
#[must_use]
pub struct Hinter<'a, const BLOCKS: usize> {
    search: Result<Search<'a, BLOCKS>, HintError>,
    nodes: u32,
}

impl<'a, const BLOCKS: usize> Hinter<'a, BLOCKS> {
    /// Prepares to search `view`, for up to 20,000 positions.
    pub fn new<const PLIES: usize>(
        view: View<'a>,
        workspace: &'a mut Workspace<impl AsMut<[u32]>, BLOCKS, PLIES>,
    ) -> Self {
        Self { search: Search::open(view, workspace), nodes: Level::Hard.nodes() }
    }

    /// Sets the most positions to search.
    pub const fn with_nodes(mut self, nodes: u32) -> Self {
        self.nodes = nodes;
        self
    }

    /// Keeps it from advising these points, unless no other is legal.
    pub fn without(mut self, cells: &[Cell]) -> Self {
        self.search.iter_mut().for_each(|search| search.exclude(cells));
        self
    }
}

impl<const BLOCKS: usize> Task for Hinter<'_, BLOCKS> {
    type Output = Result<Hint, HintError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let search = match &mut self.search {
            Ok(search) => search,
            Err(error) => return Progress::Done(Err(*error)),
        };
        let nodes = self.nodes;
        // In a Swap2 opening the colours are not settled, so a win is not the aim.
        let hunts = (search.view().phase() == Phase::Play)
            .then_some(Hunts { fours: nodes / 8, threats: nodes / 2 });
        let win =
            done!(search.pursue(hunts, |search| search.begin_move(Level::Expert, nodes), budget));
        let choice = search.choice();
        Progress::Done(Ok(Hint { next: choice.next, reason: search.explain(choice, win) }))
    }
}

//! Proving a win for the side to move.

use super::engine::{Hunts, Search};
use super::{Level, SearchError, View, Win, Workspace};
use crate::task::done;
use crate::{Budget, Cell, Progress, Task};

/// The most positions for a win by fours, and for one by threats, before any move is considered.
const FOURS_NODES: u32 = 30_000;
const THREATS_NODES: u32 = 1_000_000;

/// Why a position cannot be solved.
pub type SolveError = SearchError;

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

/// Looks for a forced win: by fours, then by fours and threes, then by any moves.
#[must_use]
pub struct Solver<'a, const BLOCKS: usize> {
    search: Result<Search<'a, BLOCKS>, SolveError>,
    nodes: u32,
}

impl<'a, const BLOCKS: usize> Solver<'a, BLOCKS> {
    /// Prepares to search `view`, for up to a million positions.
    pub fn new<const PLIES: usize>(
        view: View<'a>,
        workspace: &'a mut Workspace<impl AsMut<[u32]>, BLOCKS, PLIES>,
    ) -> Self {
        Self { search: Search::open(view, workspace), nodes: Level::Expert.nodes() }
    }

    /// Sets the most positions to search.
    pub const fn with_nodes(mut self, nodes: u32) -> Self {
        self.nodes = nodes;
        self
    }

    /// Keeps it from starting a win on these points.
    pub fn without(mut self, cells: &[Cell]) -> Self {
        self.search.iter_mut().for_each(|search| search.exclude(cells));
        self
    }
}

impl<const BLOCKS: usize> Task for Solver<'_, BLOCKS> {
    type Output = Result<Solution, SolveError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let search = match &mut self.search {
            Ok(search) => search,
            Err(error) => return Progress::Done(Err(*error)),
        };
        let nodes = self.nodes;
        let hunts =
            Hunts { fours: FOURS_NODES.min(nodes / 4), threats: THREATS_NODES.min(nodes / 2) };
        let win = done!(search.pursue(Some(hunts), |search| search.begin_proof(nodes), budget));
        Progress::Done(Ok(Solution { win, nodes: search.nodes }))
    }
}

//! The answer key, which hints and ratings need first.

use super::HintError;
use crate::slices::Slice;
use crate::sudoku::{Solver, View, Workspace};
use crate::task::done;
use crate::{Budget, Progress};

pub(super) fn unplayed(view: View<'_>) -> View<'_> {
    View { digits: view.givens, auto_notes: false, ..view }
}

/// Finds a solution and keeps it, so that the workspace is free for deductions.
pub(super) struct Key<'a, const SIDE: usize, const BLOCKS: usize, const ROOM: usize> {
    solver: Solver<'a, SIDE, BLOCKS, ROOM>,
    /// `None` while the solver is at work.
    found: Option<Result<u32, HintError>>,
    solution: [[u8; SIDE]; SIDE],
}

impl<'a, const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Key<'a, SIDE, BLOCKS, ROOM> {
    pub(super) fn new(view: View<'a>, workspace: &'a mut Workspace<SIDE, BLOCKS, ROOM>) -> Self {
        let solver = Solver::new(unplayed(view), workspace);
        Self { solver, found: None, solution: [[0; SIDE]; SIDE] }
    }

    /// The number of solutions, up to 2. If there is none, an earlier one is kept.
    pub(super) fn solve(&mut self, budget: &mut Budget) -> Progress<Result<u32, HintError>> {
        if let Some(found) = self.found {
            return Progress::Done(found);
        }
        let found = done!(self.solver.count(budget)).map_err(|_| HintError::OutOfWorkspace);
        self.solution.as_flattened_mut().copy_from(self.solver.digits().unwrap_or_default());
        Progress::Done(*self.found.insert(found))
    }

    pub(super) fn solve_again(&mut self, view: View<'a>) {
        self.solver.restart(view, 1);
        self.found = None;
    }

    /// The solution, and the memory if the solver is done with it.
    pub(super) fn parts(&mut self) -> (&[u8], &mut [u16]) {
        let memory = if self.found.is_some() { self.solver.workspace().words() } else { &mut [] };
        (self.solution.as_flattened(), memory)
    }
}

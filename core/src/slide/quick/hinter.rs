//! Hints without a search.

use super::{Phase, QuickSolver, quick_memory};
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;
use crate::slide::graph::Step;
use crate::slide::hint::stamp_for;
use crate::slide::{Hint, HintError, Reason, View};
use crate::{Arena, Bound, Budget, Job, Progress, Workspace};

/// The least workspace for the fifteen puzzle: enough for a `Generator` and a [`QuickHinter`].
pub const LEAST_MEMORY: usize = quick_memory(16);

/// A workspace of [`LEAST_MEMORY`].
pub type QuickWorkspace = Workspace<LEAST_MEMORY>;

/// Finds the next move of a solution that is never stored, and is not short. For small chips.
///
/// While the player follows the hints, and the workspace is used for nothing else, it goes on with
/// the same solution, and so reaches the goal. It serves tiles and lines, but not blocks. A position
/// that cannot be solved gets an error, never a move.
///
/// ```
/// use gridlet_core::slide::{Classic, Puzzle, QuickHinter, QuickWorkspace, Rules};
/// use gridlet_core::{Game, Status, Task};
///
/// let labels = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1];
/// let mut game = Classic::new(Puzzle::new(Rules::CLASSIC, &labels)?);
/// let mut workspace = QuickWorkspace::new();
/// while game.status() == Status::Playing {
///     let hint = QuickHinter::new(game.view(), &mut workspace).finish()?;
///     game.play(hint.next)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type QuickHinter<'a> = Bound<'a, QuickHinting, View<'a>>;

/// The job of a [`QuickHinter`].
#[derive(Default)]
pub struct QuickHinting(Option<Phase>);

impl QuickHinting {
    /// The arena is stamped while its solver has made the step that was last offered, and no more.
    fn next_step(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Step>, HintError> {
        let (rules, stamp) = (&view.rules, arena.stamp()?);
        let mut solver = QuickSolver::carve(&mut arena, view.labels.len())?;
        let ours = stamp_for(rules, Reason::Quick);
        let phase = match &mut self.0 {
            Some(phase) => phase,
            _ if rules.is_solved(view.labels) => return Err(HintError::GameOver),
            none if *stamp == ours && solver.labels == view.labels => none.insert(Phase::Solve),
            _ if *stamp == ours && solver.came_from(view) => return Ok(Some(*solver.offered)),
            none => {
                solver.labels.copy_from(view.labels);
                none.insert(Phase::Read)
            }
        };
        *stamp = 0;
        while !budget.is_spent() {
            if let Progress::Done(step) = solver.work(phase, rules, budget) {
                *solver.offered = step.map_err(HintError::Solve)?.ok_or(HintError::GameOver)?;
                (*stamp, self.0) = (ours, None);
                return Ok(Some(*solver.offered));
            }
        }
        Ok(None)
    }
}

impl QuickSolver<'_> {
    /// Whether the step that it offered was made in the position of `view`.
    fn came_from(&mut self, view: View<'_>) -> bool {
        let (rules, step) = (&view.rules, *self.offered);
        rules.apply(self.labels, self.board.links.reverse(step).to_move(rules));
        let is_same = self.labels == view.labels;
        rules.apply(self.labels, step.to_move(rules));
        is_same
    }
}

impl Job<View<'_>> for QuickHinting {
    type Output = Result<Hint, HintError>;

    fn step(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let hint = |step: Step| Hint::new(step.to_move(&view.rules), Reason::Quick, None);
        let found = self.next_step(view, arena, budget).transpose();
        found.map_or(Progress::Paused, |step| Progress::Done(step.map(hint)))
    }
}

impl From<OutOfWorkspace> for HintError {
    fn from(_: OutOfWorkspace) -> Self {
        Self::Solve(crate::slide::SolveError::OutOfWorkspace)
    }
}

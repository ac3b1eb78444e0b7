//! Hints without a search.

use super::{Phase, QuickSolver, quick_memory};
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;
use crate::slide::cars::Guiding;
use crate::slide::graph::Step;
use crate::slide::hint::{Advised, stamp_for};
use crate::slide::{Hint, HintError, MAX_OFFSETS, Reason, View};
use crate::{Arena, Bound, Budget, Job, Progress, Workspace};

/// The least workspace for tiles on up to 16 cells, with any neighbours: enough for a `Generator`
/// and a [`QuickHinter`].
pub const LEAST_MEMORY: usize = quick_memory(16) + 16 * (2 * MAX_OFFSETS - 4);

/// A workspace of [`LEAST_MEMORY`].
pub type QuickWorkspace = Workspace<LEAST_MEMORY>;

/// Finds the next move of a solution that is never stored, and is not short. For small chips.
///
/// While the player follows the hints, and the workspace is used for nothing else, it goes on with
/// the same solution, and so reaches the goal. It serves tiles, lines and
/// [cars](crate::slide::Rules::designs_cars), but no other blocks. A position that cannot be solved gets an error, never a move.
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
pub struct QuickHinting {
    phase: Option<Phase>,
    cars: Guiding,
}

impl Job<View<'_>> for QuickHinting {
    type Output = Result<Hint, HintError>;

    /// The arena is stamped while its solver has made the step that was last offered, and no more.
    fn step(&mut self, view: View<'_>, mut arena: Arena<'_>, budget: &mut Budget) -> Advised {
        if view.rules.designs_cars() {
            return self.cars.work(view, arena, budget);
        }
        let (rules, stamp) = (&view.rules, arena.stamp());
        let (Ok(stamp), Ok(solver)) = (stamp, &mut QuickSolver::carve(view.rules, &mut arena))
        else {
            return Progress::Done(Err(OutOfWorkspace.into()));
        };
        let hint = |step: Step| Ok(Hint::new(step.to_move(rules), Reason::Quick, None));
        let ours = stamp_for(rules, Reason::Quick);
        let phase = match &mut self.phase {
            Some(phase) => phase,
            _ if rules.is_solved(view.labels) => return Progress::Done(Err(HintError::GameOver)),
            none if *stamp == ours && solver.labels == view.labels => none.insert(Phase::Solve),
            _ if *stamp == ours && solver.came_from(view) => {
                return Progress::Done(hint(*solver.offered));
            }
            none => {
                solver.labels.copy_from(view.labels);
                none.insert(Phase::Start)
            }
        };
        *stamp = 0;
        while !budget.is_spent() {
            let progress = solver.work(phase);
            budget.charge(solver.board.take_cost());
            let Progress::Done(step) = progress else { continue };
            let step = step.map_err(HintError::Solve).and_then(|it| it.ok_or(HintError::GameOver));
            if let Ok(step) = step {
                (*solver.offered, *stamp, self.phase) = (step, ours, None);
            }
            return Progress::Done(step.and_then(hint));
        }
        Progress::Paused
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

//! Hints without a search.

use super::QuickWorkspace;
use crate::checksum::crc32;
use crate::slices::Slice;
use crate::slide::{BLANK, Hint, HintError, Reason, View};
use crate::{Budget, Progress, Task};

/// Finds the next move of a solution that is never stored, and is not short. For small chips.
///
/// While the player follows the hints, and the workspace is used for nothing else, it goes on with
/// the same solution, and so reaches the goal. It serves tiles and lines, but not blocks.
///
/// ```
/// use gridlet_core::slide::{Classic, Puzzle, QuickHinter, QuickWorkspace, Rules};
/// use gridlet_core::{Game, Status, Task};
///
/// let labels = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1];
/// let mut game = Classic::new(Puzzle::new(Rules::CLASSIC, &labels)?);
/// let mut workspace = QuickWorkspace::<16>::new();
/// while game.status() == Status::Playing {
///     let hint = QuickHinter::new(game.view(), &mut workspace).finish()?;
///     game.play(hint.next)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct QuickHinter<'a, const CELLS: usize> {
    view: View<'a>,
    checksum: [u8; 4],
    workspace: &'a mut QuickWorkspace<CELLS>,
}

impl<'a, const CELLS: usize> QuickHinter<'a, CELLS> {
    /// Starts on the position of `view`.
    pub fn new(view: View<'a>, workspace: &'a mut impl AsMut<QuickWorkspace<CELLS>>) -> Self {
        let workspace = workspace.as_mut();
        let (rules, labels) = (view.rules(), view.labels());
        let checksum = crc32(&[rules.tables()]);
        let offered = workspace.offered.filter(|&(_, rules)| rules == checksum);
        // The solver is one move ahead: it has made the move that it offered.
        let ahead = workspace.labels.span(0..labels.len());
        let leads_there = |m| {
            let mut after = [BLANK; CELLS];
            after.copy_from(labels);
            rules.check(&after, m).map(|()| rules.apply(&mut after, m)).is_ok()
                && after.starts_with(ahead)
        };
        match offered {
            Some(_) if ahead == labels => workspace.offered = None,
            Some((m, _)) if leads_there(m) => {}
            _ => workspace.start(labels),
        }
        Self { view, checksum, workspace }
    }
}

impl<const CELLS: usize> Task for QuickHinter<'_, CELLS> {
    /// A position that cannot be solved gets an error, never a move.
    type Output = Result<Hint, HintError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let (rules, workspace) = (self.view.rules(), &mut *self.workspace);
        while workspace.offered.is_none() && !budget.is_spent() {
            match workspace.work(&rules, budget) {
                Progress::Done(Ok(Some(step))) => {
                    workspace.offered = Some((step.to_move(&rules), self.checksum))
                }
                Progress::Done(Ok(None)) => return Progress::Done(Err(HintError::GameOver)),
                Progress::Done(Err(error)) => return Progress::Done(Err(HintError::Solve(error))),
                Progress::Paused => {}
            }
        }
        let Some((next, _)) = workspace.offered else { return Progress::Paused };
        Progress::Done(Ok(Hint { next, reason: Reason::Quick, steps_left: None }))
    }
}

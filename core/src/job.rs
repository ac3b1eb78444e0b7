//! Long work whose state borrows nothing between its steps.

use crate::{Arena, Budget, Progress, Task};

/// Work on a `Subject`: the view of a game to think about, or a game to make a puzzle in.
///
/// A job can wait between frames in a struct beside its game and its workspace, since it is handed
/// both at each step. Neither may have been changed by anything else since the last one.
pub trait Job<Subject> {
    /// What the work yields.
    type Output;

    /// Works until it is done or `budget` is spent. How that is sliced never changes the result.
    fn step(
        &mut self,
        subject: Subject,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output>;
}

/// A job together with its subject and its memory, for a caller who waits for it.
///
/// Each game's `Hinter`, `Solver` and the like is one of these.
#[must_use]
pub struct Bound<'w, J, S> {
    /// The work, whose settings may be changed before it begins.
    pub job: J,
    /// What it works on.
    pub subject: S,
    /// Where it works, and leaves what is too large to return.
    pub arena: Arena<'w>,
}

impl<'w, J: Default, S> Bound<'w, J, S> {
    /// Prepares to work on `subject`, with the usual settings.
    pub fn new(subject: S, workspace: impl Into<Arena<'w>>) -> Self {
        Self { job: J::default(), subject, arena: workspace.into() }
    }
}

impl<J: Job<S>, S: Copy> Task for Bound<'_, J, S> {
    type Output = J::Output;

    fn advance(&mut self, budget: &mut Budget) -> Progress<J::Output> {
        self.job.step(self.subject, self.arena.lend(), budget)
    }
}

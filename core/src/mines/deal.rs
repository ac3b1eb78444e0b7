//! Puts mines behind a position, so that it can be played on.

use super::arena::Full;
use super::deduce::Knowledge;
use super::puzzle::Puzzle;
use super::solve::{Counter, Goal, Sample, SolveError};
use super::view::Position;
use super::workspace::Workspace;
use crate::random::Rng;
use crate::task::done;
use crate::{Budget, Progress, Task};

/// Picks one of the layouts that fit a position, each as likely as another. Play goes on from there
/// with [`Mines::resume`](super::Mines::resume).
pub struct Dealer<'a, 'w, R, const CELLS: usize> {
    position: &'w Position<'a, CELLS>,
    loaded: bool,
    known: Knowledge<'w>,
    counter: Counter<'w>,
    /// Begun once the count is done.
    sample: Option<Result<Sample, Full>>,
    rng: R,
}

impl<'a, 'w, R: Rng, const CELLS: usize> Dealer<'a, 'w, R, CELLS> {
    /// Prepares to deal mines for `position`.
    pub fn new(
        position: &'w Position<'a, CELLS>,
        rng: R,
        workspace: impl Into<Workspace<'w>>,
    ) -> Self {
        let (known, rest) = Knowledge::new(position.board, workspace.into().words);
        Self {
            position,
            loaded: false,
            known,
            counter: Counter::new(rest, Goal::Layouts),
            sample: None,
            rng,
        }
    }
}

impl<'a, R: Rng, const CELLS: usize> Task for Dealer<'a, '_, R, CELLS> {
    type Output = Result<Puzzle<'a, CELLS>, SolveError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        if !self.loaded && self.known.load(self.position.view(), 0).is_err() {
            return Progress::Done(Err(SolveError::OutOfWorkspace));
        }
        self.loaded = true;
        let Self { known, counter, rng, .. } = self;
        if let Err(error) = done!(counter.advance(known, budget)) {
            return Progress::Done(Err(error));
        }
        let sample = match self.sample.get_or_insert_with(|| Sample::new(known, counter, rng)) {
            Ok(sample) => sample,
            Err(Full) => return Progress::Done(Err(SolveError::OutOfWorkspace)),
        };
        done!(sample.advance(counter, rng, budget));
        let mut puzzle = Puzzle::empty(self.position.board);
        sample.scatter(known, counter, rng, &mut puzzle.mines);
        Progress::Done(Ok(puzzle))
    }
}

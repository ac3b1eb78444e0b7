//! Puts mines behind a position, so that it can be played on.

use super::sample::Sample;
use super::{Goal, SolveError, Solving};
use crate::mines::{Position, Puzzle};
use crate::random::XorShiftRng;
use crate::task::done;
use crate::{Arena, Bound, Budget, Job, Progress};

/// Picks one of the layouts that fit a position, each as likely as another. Play goes on from there
/// with [`Mines::resume`](crate::mines::Mines::resume).
pub type Dealer<'a, 'w, const CELLS: usize> = Bound<'w, Dealing, &'w Position<'a, CELLS>>;

/// The job of a [`Dealer`].
pub struct Dealing {
    solving: Solving,
    /// Begun once the count is done.
    sample: Option<Sample>,
    rng: XorShiftRng,
}

impl<'a, 'w, const CELLS: usize> Dealer<'a, 'w, CELLS> {
    /// Prepares to deal mines for `position`.
    pub fn new(
        position: &'w Position<'a, CELLS>,
        rng: XorShiftRng,
        workspace: impl Into<Arena<'w>>,
    ) -> Self {
        let job = Dealing { solving: Solving::default(), sample: None, rng };
        Self { job, subject: position, arena: workspace.into() }
    }
}

impl<'a, const CELLS: usize> Job<&Position<'a, CELLS>> for Dealing {
    type Output = Result<Puzzle<'a, CELLS>, SolveError>;

    fn step(
        &mut self,
        position: &Position<'a, CELLS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let Self { solving, sample, rng } = self;
        let mut counter =
            or_fail!(done!(solving.count(Goal::Layouts, position.view(), arena, budget)));
        let sample = match sample {
            Some(sample) => sample,
            None => sample.insert(or_fail!(Sample::new(&mut counter, rng))),
        };
        done!(sample.advance(&mut counter.pool, rng, budget));
        let mut puzzle = Puzzle::empty(position.board, true);
        sample.scatter(&mut counter, rng, &mut puzzle.mines);
        Progress::Done(Ok(puzzle))
    }
}

//! Puts mines behind a position, so that it can be played on.

use super::deduce::Knowledge;
use super::deduce::mark::{KNOWN, MINE};
use super::puzzle::Puzzle;
use super::solve::{Counter, Goal, SolveError};
use super::view::Position;
use super::workspace::Workspace;
use crate::random::{self, Rng};
use crate::task::done;
use crate::{Budget, Progress, Task};

/// Picks one of the layouts that fit a position, each as likely as another. Play goes on from there
/// with [`Mines::resume`](super::Mines::resume).
pub struct Dealer<'a, 'w, R, const CELLS: usize> {
    position: &'w Position<'a, CELLS>,
    loaded: bool,
    known: Knowledge<'w>,
    counter: Counter<'w>,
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
        Self { position, loaded: false, known, counter: Counter::new(rest, Goal::Risks), rng }
    }

    /// With every cell under a clue decided, the other mines can lie anywhere.
    fn scatter(&mut self) -> Puzzle<'a, CELLS> {
        let known = &self.known;
        let mut puzzle = Puzzle::empty(self.position.board);
        let (mut room, mut mines) = (usize::from(known.unknown), known.mines_left as usize);
        for (cell, mine) in (0..known.board.area()).zip(&mut puzzle.mines) {
            *mine = known.has(cell, MINE);
            if !known.has(cell, KNOWN) {
                *mine = random::below(&mut self.rng, room) < mines;
                (room, mines) = (room - 1, mines - usize::from(*mine));
            }
        }
        puzzle
    }
}

impl<'a, R: Rng, const CELLS: usize> Task for Dealer<'a, '_, R, CELLS> {
    type Output = Result<Puzzle<'a, CELLS>, SolveError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        if !self.loaded && self.known.load(self.position.view(), 0).is_err() {
            return Progress::Done(Err(SolveError::OutOfWorkspace));
        }
        self.loaded = true;
        loop {
            let known = &mut self.known;
            if let Err(error) = done!(self.counter.advance(known, budget)) {
                return Progress::Done(Err(error));
            }
            budget.charge(known.board.area().into());
            let Some(cell) = (0..known.board.area()).find(|&cell| known.is_frontier(cell)) else {
                return Progress::Done(Ok(self.scatter()));
            };
            let draw = f64::from(self.rng.next_u32()) / (f64::from(u32::MAX) + 1.0);
            known.decide(cell, draw < self.counter.risk(known, cell));
            self.counter.restart(Goal::Risks);
        }
    }
}

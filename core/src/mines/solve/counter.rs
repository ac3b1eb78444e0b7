//! Counts the layouts that fit what is known.

use core::ops::Range;

use super::pool::Pool;
use super::sweep::{Goal, Phase, Sweep};
use super::{SolveError, Wide};
use crate::arena::OutOfWorkspace;
use crate::mines::board::BoardRules;
use crate::mines::deduce::mark::{MINE, SAFE};
use crate::mines::deduce::{Knowledge, Summary};
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// What a [`Counter`] keeps outside the arena, from one step to the next.
#[derive(Default)]
pub(in crate::mines) struct Count {
    state: Summary,
    free: Range<usize>,
    sweep: Sweep,
}

/// What is known of a position, and the means to count its layouts, for the length of one step.
pub(in crate::mines) struct Counter<'w> {
    pub known: Knowledge<'w>,
    pub pool: Pool<'w>,
    pub(super) sweep: &'w mut Sweep,
}

impl Count {
    pub fn resume<'w>(
        &'w mut self,
        board: &BoardRules<'w>,
        mut arena: Arena<'w>,
    ) -> Result<Counter<'w>, OutOfWorkspace> {
        let known = Knowledge::resume(board, &mut self.state, &mut arena)?;
        let pool = Pool { bytes: arena.rest(), free: &mut self.free };
        Ok(Counter { known, pool, sweep: &mut self.sweep })
    }
}

impl<'w> Counter<'w> {
    /// Begins a count.
    pub fn restart(&mut self, goal: Goal) {
        (self.sweep.goal, self.sweep.phase) = (goal, Phase::Propagate);
    }

    pub fn advance(&mut self, budget: &mut Budget) -> Progress<Result<(), SolveError>> {
        loop {
            match self.sweep.phase {
                Phase::Done(result) => return Progress::Done(result),
                Phase::Propagate => done!(self.known.propagate(budget)),
                _ if budget.is_spent() => return Progress::Paused,
                _ => {}
            }
            let next = self.sweep.work(&mut self.known, &mut self.pool, budget);
            self.sweep.phase = next.unwrap_or_else(|error| Phase::Done(Err(error)));
        }
    }

    pub fn has_risks(&self) -> bool {
        matches!(self.sweep.phase, Phase::Done(Ok(())))
    }

    /// The number of layouts, after a count.
    pub fn layouts(&self) -> Wide {
        self.sweep.free.layouts
    }

    /// The chance of a mine in `cell`, after a count. It is 0 or 1 only when that is certain.
    #[inline]
    pub fn risk(&self, cell: u16) -> f64 {
        match self.known.link(cell).checked_sub(1) {
            _ if self.known.has(cell, SAFE) => 0.0,
            _ if self.known.has(cell, MINE) => 1.0,
            Some(group) => self.pool.get(self.sweep.risks, group.into()),
            None => self.sweep.free_risk,
        }
    }

    /// Records the cells that a count has proved, and tells whether any is safe.
    pub fn conclude(&mut self) -> bool {
        for cell in 0..self.known.board.area() {
            let risk = self.risk(cell);
            if !self.known.has(cell, MINE | SAFE) && (risk == 0.0 || risk == 1.0) {
                self.known.decide(cell, risk == 1.0);
            }
        }
        self.known.state.first_safe.is_some()
    }
}

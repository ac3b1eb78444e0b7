//! Counts a small position that outgrows its workspace, one filling of its first cells at a time.

use super::{Count, Goal, SolveError, Wide};
use crate::mines::View;
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The most covered cells for which this ends in reasonable time, whatever the rules.
const MOST_COVERED: usize = 25;
/// How many more cells are filled each time that a case is still too large.
const STRIDE: u32 = 3;

#[derive(Default)]
pub(super) struct Cases {
    /// The covered cells that each case fills, and the set of the mines among them in this one.
    filled: u32,
    case: u32,
    is_loaded: bool,
    /// The layouts so far, and for each covered cell those with a mine in it.
    pub layouts: u32,
    mined: [u32; MOST_COVERED],
}

fn covered(view: View<'_>) -> impl Iterator<Item = u16> {
    let cells = (0..view.board.area()).zip(view.squares);
    cells.filter_map(|(cell, square)| {
        (square.shown().is_none() && !view.board.is_hole(cell)).then_some(cell)
    })
}

impl Cases {
    /// Those that follow a count in which so many cells were `filled`, unless it cannot be split.
    pub fn after(filled: u32, view: View<'_>) -> Option<Self> {
        let count = covered(view).count();
        let is_possible = count <= MOST_COVERED && (filled as usize) < count;
        is_possible.then(|| Self { filled: (filled + STRIDE).min(count as u32), ..Self::default() })
    }

    pub fn advance(
        &mut self,
        count: &mut Count,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), SolveError>> {
        let mut counter = or_fail!(count.resume(view.board, arena));
        while self.case >> self.filled == 0 {
            if !core::mem::replace(&mut self.is_loaded, true) {
                counter.known.load(view, 0);
                for (cell, bit) in covered(view).zip(0..self.filled) {
                    counter.known.decide(cell, self.case >> bit & 1 == 1);
                }
                counter.restart(Goal::Risks);
                budget.charge(view.squares.len() as u32);
            }
            match done!(counter.advance(budget)) {
                Ok(()) => {
                    let layouts = counter.layouts().share_of(Wide::ONE);
                    self.layouts += (layouts + 0.5) as u32;
                    for (cell, mined) in covered(view).zip(&mut self.mined) {
                        *mined += (counter.risk(cell) * layouts + 0.5) as u32;
                    }
                }
                Err(SolveError::NoSolution) => {}
                Err(error) => {
                    *self = or_fail!(Self::after(self.filled, view).ok_or(error));
                    continue;
                }
            }
            (self.case, self.is_loaded) = (self.case + 1, false);
        }
        Progress::Done(if self.layouts > 0 { Ok(()) } else { Err(SolveError::NoSolution) })
    }

    /// The chance of a mine in a covered `cell`, once all the cases are counted.
    pub fn risk(&self, view: View<'_>, cell: u16) -> Option<f64> {
        let (_, &mined) = covered(view).zip(&self.mined).find(|&(other, _)| other == cell)?;
        let is_done = self.case >> self.filled != 0 && self.layouts > 0;
        is_done.then(|| f64::from(mined) / f64::from(self.layouts))
    }
}

//! Doing without givens, by hill climbing on the clues.
//!
//! A round shelves the clues at a cell that deductions leave open. The generator then fills the grid
//! anew under the rest, and places clues again. If more candidates are left than before, the round
//! is taken back.

use super::draft::Draft;
use super::neighbours;
use crate::slices::Slice;
use crate::sudoku::Constraint;

/// A clue on one cell is a given in disguise, so it counts as so many candidates.
const LONE_CLUE: u32 = 40;

#[derive(Clone, Copy)]
pub(super) struct Climb {
    best: u32,
    /// The rounds since it last got better.
    pub(super) stalled: u16,
    /// A cell that deductions left open.
    open: u16,
    /// The bytes of the clues that this round has kept, and of those that it has shelved.
    kept: usize,
    shelved: usize,
}

impl Climb {
    pub(super) const START: Self =
        Self { best: u32::MAX, stalled: 0, open: 0, kept: 0, shelved: 0 };

    /// Ends a round by the `candidates` that deductions leave, and says whether it was a step up.
    pub(super) fn end_round(
        &mut self,
        draft: &mut Draft,
        candidates: &[u16],
        order: &[u16],
    ) -> bool {
        let spare = |cell: u16| candidates.at(cell).count_ones().saturating_sub(1);
        let lone = draft.view().clues().filter(|clue| clue.indices().len() == 1).count() as u32;
        let score = order.iter().copied().map(spare).sum::<u32>() + LONE_CLUE * lone;
        self.open = order.iter().copied().find(|&cell| spare(cell) > 0).unwrap_or(self.open);
        draft.clear_shelf(self.shelved, (score > self.best).then_some(self.kept));
        let is_better = score < self.best;
        self.stalled = if is_better { 0 } else { self.stalled + 1 };
        (self.best, self.shelved) = (self.best.min(score), 0);
        is_better
    }

    /// Begins a round: shelves the clues on the open cell, and on its first neighbour in `order`.
    pub(super) fn begin_round(&mut self, draft: &mut Draft, order: &[u16]) {
        let beside = neighbours(draft.rules.size(), self.open.into(), false);
        let other = order.iter().find(|&&cell| beside.clone().any(|it| it == cell.into()));
        let cells = [self.open, other.copied().unwrap_or(self.open)];
        let is_near = |clue: Constraint<'_>| {
            !clue.kind().is_all_given() && clue.indices().any(|cell| cells.contains(&cell))
        };
        for _ in 0..draft.view().clues().count() {
            let goes = draft.view().clues().next().is_some_and(is_near);
            let bytes = draft.set_aside().map_or(0, |(_, bytes)| bytes);
            match goes && draft.shelve(bytes, self.shelved).is_some() {
                true => self.shelved += bytes,
                false => draft.settle(bytes, true),
            }
        }
        self.kept = draft.view().clues.len();
    }

    /// The bytes at the end of the puzzle's room for clues that new ones must leave alone.
    pub(super) const fn shelved(&self) -> usize {
        self.shelved
    }
}

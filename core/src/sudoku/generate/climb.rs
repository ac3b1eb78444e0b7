//! Doing without givens, by hill climbing on the clues.
//!
//! A round shelves the clues at a cell that deductions leave open. The generator then fills the grid
//! anew under the rest, and places clues again. If more candidates are left than before, the round
//! is taken back.

use super::draft::Draft;
use super::neighbours;
use crate::slices::Slice;
use crate::sudoku::{Constraint, Shape};

/// A cage of one cell is a given in disguise, so it counts as more candidates than a grid has.
const LONE_CAGE: u32 = 10_000;

#[derive(Clone, Copy)]
pub(super) struct Climb {
    best: u32,
    /// The rounds since it last got better.
    pub(super) stalled: u16,
    /// The searches in this round that have not filled the grid.
    pub(super) failed_fills: u8,
    /// A cell that deductions left open, if any.
    open: Option<u16>,
    /// The bytes of the clues that this round has kept, and of those that it has shelved.
    kept: usize,
    shelved: usize,
}

impl Climb {
    pub(super) const START: Self =
        Self { best: u32::MAX, stalled: 0, failed_fills: 0, open: None, kept: 0, shelved: 0 };

    /// Ends a round by the `candidates` that deductions leave, and says whether it was a step up
    /// to a puzzle that has no lone cage.
    pub(super) fn end_round(
        &mut self,
        draft: &mut Draft,
        candidates: &[u16],
        order: &[u16],
    ) -> bool {
        let spare = |cell: u16| candidates.at(cell).count_ones().saturating_sub(1);
        let view = draft.view();
        let lone = view.clues().filter(is_lone).filter_map(|clue| clue.indices().next());
        let (lone, last_lone) = lone.fold((0, None), |(count, _), cell| (count + 1, Some(cell)));
        let score = order.iter().copied().map(spare).sum::<u32>() + LONE_CAGE * lone;
        let unsolved = || order.iter().copied().find(|&cell| spare(cell) > 0);
        self.open = last_lone.or_else(unsolved);
        draft.clear_shelf(self.shelved, (score > self.best).then_some(self.kept));
        let is_better = score < self.best;
        self.stalled = if is_better { 0 } else { self.stalled + 1 };
        (self.best, self.shelved, self.failed_fills) = (self.best.min(score), 0, 0);
        is_better && lone == 0
    }

    /// Begins a round: shelves the clues on the open cell, and on its first neighbour in `order`.
    pub(super) fn begin_round(&mut self, draft: &mut Draft, order: &[u16]) {
        let open = self.open.unwrap_or(order.at(0_usize));
        let beside = neighbours(draft.rules.size(), open.into());
        let other = order.iter().find(|&&cell| beside.clone().any(|it| it == cell.into()));
        let cells = [open, other.copied().unwrap_or(open)];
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

fn is_lone(clue: &Constraint<'_>) -> bool {
    let could_grow =
        clue.kind().placement().is_some_and(|it| it.shape == Shape::Cage && it.longest > 1);
    clue.indices().len() == 1 && could_grow
}

//! What follows from one clue or one area alone.

use super::condition::Condition;
use super::knowledge::Knowledge;
use super::knowledge::mark::{CHANGED, CLUE};
use crate::mines::areas::Areas;
use crate::mines::board::{Cells, Source};
use crate::mines::sets::only;
use crate::{Budget, Progress};

impl Knowledge<'_> {
    /// Draws all that follows from clues and limits taken one at a time.
    pub fn propagate(&mut self, budget: &mut Budget) -> Progress<()> {
        let mut condition = Condition::default();
        while !budget.is_spent() {
            if self.state.changed.is_some() {
                self.apply_next_area(&mut condition, budget);
                continue;
            }
            let Some(cell) = self.dequeue() else { return Progress::Done(()) };
            budget.charge(1);
            if self.has(cell, CHANGED) {
                self.unset(cell, CHANGED);
                self.state.changed = Some((cell, Areas::default()));
            }
            if self.has(cell, CLUE) {
                if self.apply_alone(Source::clue(cell), &mut condition, budget) {
                    self.unset(cell, CLUE);
                } else {
                    self.state.fresh.insert(self.marks, cell);
                }
            }
        }
        Progress::Paused
    }

    #[inline(never)]
    fn apply_next_area(&mut self, condition: &mut Condition, budget: &mut Budget) {
        let Some((cell, mut areas)) = self.state.changed.take() else { return };
        let Some(area) = areas.next(&self.board, cell, self.state.muted_limits, budget) else {
            return;
        };
        self.state.changed = Some((cell, areas));
        let unknown = self.state.unknown;
        self.apply_alone(area, condition, budget);
        // An area with many unknown cells seldom helps a comparison.
        let is_tight = !condition.is_idle() && condition.cells.len() <= self.board.looks_at_once();
        if is_tight && self.state.unknown == unknown {
            self.refresh_around(&condition.cells, budget);
        }
    }

    /// Makes the clues on `cells` due for comparison.
    fn refresh_around(&mut self, cells: &[u16], budget: &mut Budget) {
        for &cell in cells {
            budget.charge(self.board.steps_per_look());
            for &watcher in self.board.watchers(cell, &mut Cells::new()) {
                if self.has(watcher, CLUE) {
                    self.state.fresh.insert(self.marks, watcher);
                }
            }
        }
    }

    /// Decides the cells of a condition that leaves no choice. Tells whether it is used up.
    #[inline]
    fn apply_alone(
        &mut self,
        source: Source,
        condition: &mut Condition,
        budget: &mut Budget,
    ) -> bool {
        budget.charge(self.read(source, condition));
        self.state.contradictory |= condition.allowed == 0;
        let full = condition.allowed == only(condition.span as i32);
        let is_mine = |known: &Self, _, cell| Some(full == (known.weight_in(condition, cell) > 0));
        (full || condition.allowed == 1) && self.decide_some(&condition.cells, is_mine, budget)
    }

    /// Decides those of `cells` that `is_mine` knows, by place and cell, and tells whether it came to
    /// all. It stops where that takes too long: those decided then wake whatever forces the rest.
    #[inline]
    pub(super) fn decide_some(
        &mut self,
        cells: &[u16],
        is_mine: impl Fn(&Self, usize, u16) -> Option<bool>,
        budget: &mut Budget,
    ) -> bool {
        let mut looks = self.board.looks_at_once();
        for (place, &cell) in cells.iter().enumerate() {
            if let Some(mine) = is_mine(self, place, cell) {
                let Some(left) = looks.checked_sub(1) else { return false };
                looks = left;
                self.decide(cell, mine);
                budget.charge(self.board.steps_per_look());
            }
        }
        true
    }
}

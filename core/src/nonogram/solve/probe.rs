//! Probing: try each value of a cell, follow it with line logic, and keep what that proves.

use super::store::{Cause, Store};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

/// What a probe proved. The store has it already, though not yet what follows from it.
#[derive(Clone, Copy)]
pub enum Finding {
    /// With `value` in `cell`, `line` cannot fit its clue.
    Refuted { cell: usize, value: u8, line: usize },
    /// Whatever value `cell` has, some facts follow.
    Agreed { cell: usize },
}

pub enum Probe {
    Found(Finding),
    Nothing,
    /// Every open cell has been probed since the last finding.
    Exhausted,
}

#[derive(Default)]
pub struct Prober {
    cell: usize,
    /// The values of the cell that are still to try. The lowest is on trial while the store is a
    /// decision deep.
    untried: u32,
    /// How many facts every trial of this cell has led to; none before the first.
    agreed: Option<usize>,
    /// The cells passed since the last finding.
    fruitless: usize,
}

impl Prober {
    /// Tries one value of one cell, on a board where line logic has stalled.
    pub fn step(
        &mut self,
        store: &mut Store<'_>,
        agreed: &mut [u32],
        budget: &mut Budget,
    ) -> Progress<Probe> {
        if store.depth == 0 {
            if self.untried == 0 && !self.move_on(store) {
                return Progress::Done(Probe::Exhausted);
            }
            store.decide(self.cell, !(1 << self.untried.trailing_zeros()));
        }
        let outcome = done!(store.propagate(budget));
        budget.charge(4 + (store.known - store.known_at(0)) as u32);
        let value = self.untried.trailing_zeros() as u8;
        self.untried &= self.untried - 1;
        let count = self.intersect(store, agreed);
        store.backtrack(0);

        let cell = self.cell;
        let finding = if let Err(line) = outcome {
            store.remove(cell, 1 << value, Cause::CHOICE);
            Finding::Refuted { cell, value, line }
        } else if self.untried == 0 && count > 0 {
            for &fact in agreed.span(0..count) {
                let (cell, value) = store.layout.parts(fact);
                store.remove(cell, value, Cause::CHOICE);
            }
            Finding::Agreed { cell }
        } else {
            return Progress::Done(Probe::Nothing);
        };
        (self.untried, self.fruitless) = (0, 0);
        Progress::Done(Probe::Found(finding))
    }

    /// Goes round the board to the next open cell, unless a whole round has found nothing.
    fn move_on(&mut self, store: &Store<'_>) -> bool {
        let cells = store.layout.cells();
        let Some(next) = store.next_open(self.cell + 1).or_else(|| store.next_open(0)) else {
            return false;
        };
        self.fruitless +=
            if next > self.cell { next - self.cell } else { next + cells - self.cell };
        (self.cell, self.untried, self.agreed) = (next, store.domain(next), None);
        self.fruitless <= cells
    }

    /// Keeps in `agreed` the facts that this trial has led to as well, and returns how many.
    fn intersect(&mut self, store: &Store<'_>, agreed: &mut [u32]) -> usize {
        let mut count = 0;
        if let Some(before) = self.agreed {
            for index in 0..before {
                let fact = agreed.at(index);
                agreed.put(count, fact);
                count += usize::from(store.holds(fact));
            }
        } else {
            let found = store.trail.span(store.known_at(0)..store.known);
            agreed.copy_from(found);
            count = found.len();
        }
        self.agreed = Some(count);
        count
    }
}

//! What one line shows by itself.

use super::{Hint, Reason};
use crate::nonogram::solve::{Loss, Store, place};
use crate::nonogram::{Line, Move, View};
use crate::slices::Slice;

/// Neighbouring unmarked cells that a line settles to one value.
#[derive(Clone, Copy, Default)]
pub struct Gain {
    pub line: usize,
    start: u8,
    length: u8,
    value: u8,
}

impl Gain {
    /// The best gain among the `count` losses that examining `line` has left in the store.
    pub fn best(store: &Store<'_>, line: usize, count: usize) -> Self {
        let (mut best, mut gain) = (Self::default(), Self::default());
        // Losses come from the far end of the line first.
        for loss in store.losses.span(0..count).iter().map(|&word| Loss(word)) {
            let left = store.domains.at(store.layout.spot(line, loss.position())) ^ loss.values();
            if !left.is_power_of_two() {
                continue;
            }
            let (start, value) = (loss.position() as u8, left.trailing_zeros() as u8);
            let goes_on = gain.start == start + 1 && gain.value == value;
            gain = Self { line, start, length: if goes_on { gain.length + 1 } else { 1 }, value };
            if gain.worth() >= best.worth() {
                best = gain;
            }
        }
        best
    }

    /// Filling is what wins, so it counts for more than crossing.
    pub fn worth(self) -> u32 {
        u32::from(self.length) * if self.value == 0 { 1 } else { 3 }
    }

    /// The hint for this gain, from a store that has just examined its line.
    pub fn explain(self, store: &Store<'_>, view: View<'_>) -> Hint {
        let line = Line::at(view.size(), self.line);
        let last = line.length(view.size()) - 1;
        let is_within = |position: u8, states: &core::ops::Range<usize>| {
            let band = store.automata.of(self.line).band(store.sweep, position.into());
            states.start <= band.start && band.end <= states.end
        };
        // A hidden run that is filled in might still grow.
        let is_complete =
            view.is_met(line) && view.clues.runs(line).all(|it| it.length().is_some());
        let mut runs = place(view.clues.runs(line), view.rules.gap());
        let (reason, from, to) = match runs.find(|(_, states)| is_within(self.start, states)) {
            Some((run, states)) => {
                let mut covered = (0..last + 1).filter(|&position| is_within(position, &states));
                let from = covered.next().unwrap_or(self.start);
                (Reason::Overlap(run), from, covered.next_back().unwrap_or(from))
            }
            None if self.value == 0 && is_complete => (Reason::Complete, 0, last),
            None => {
                let reason = if self.value == 0 { Reason::Unreachable } else { Reason::Covered };
                (reason, self.start, self.start + self.length - 1)
            }
        };
        let next = Move::marking(line.cell(self.start), Some(self.value));
        Hint { from: line.cell(from), to: line.cell(to), ..Hint::of_cell(reason, Some(line), next) }
    }
}

//! The least risky cell.

use super::board::{Cells, Source};
use super::deduce::mark::{CLUE, KNOWN};
use super::deduce::{Condition, Knowledge};
use super::solve::Counter;
use crate::{Budget, Progress};

/// A rough risk is a share of this.
const ONE: u32 = 1 << 12;

/// Scans the unknown cells for the lowest risk. Among equals, one with few unknown neighbours is
/// likelier to open a region.
#[derive(Clone, Copy, Default)]
pub(super) struct Safest {
    next: u16,
    /// The bits of the risk, which order as it does, the unknown neighbours, and the cell.
    best: Option<(u64, usize, u16)>,
}

impl Safest {
    /// The cell and its risk, which is only estimated if `counter` has failed.
    #[inline(never)]
    pub fn advance(
        &mut self,
        counter: &Counter<'_>,
        budget: &mut Budget,
    ) -> Progress<Option<(u16, f64)>> {
        let known = &counter.known;
        while self.next < known.board.area() {
            if budget.is_spent() {
                return Progress::Paused;
            }
            let cell = self.next;
            self.next += 1;
            budget.charge(1);
            if known.has(cell, KNOWN) {
                continue;
            }
            let risk = match counter.has_risks() {
                true => counter.risk(cell),
                false => estimate(known, cell, budget),
            };
            if risk.to_bits() < self.best.map_or(1f64.to_bits(), |best| best.0 + 1) {
                budget.charge(known.board.steps_per_look());
                let mut neighbors = Cells::new();
                known.board.neighbors(cell, &mut neighbors);
                let unknown = neighbors.iter().filter(|&&other| !known.has(other, KNOWN)).count();
                let candidate = (risk.to_bits(), unknown, cell);
                self.best = Some(self.best.map_or(candidate, |best| best.min(candidate)));
            }
        }
        Progress::Done(self.best.map(|(risk, _, cell)| (cell, f64::from_bits(risk))))
    }
}

/// The density that the worst clue on `cell` suggests, or else that of all the unknown cells.
fn estimate(known: &Knowledge<'_>, cell: u16, budget: &mut Budget) -> f64 {
    let (mut condition, mut worst) = (Condition::default(), None);
    let mut watchers = Cells::new();
    let clues = known.board.watchers(cell, &mut watchers).iter().filter(|&&it| known.has(it, CLUE));
    for &clue in clues.take(known.board.looks_at_once()) {
        budget.charge(2 + known.read(Source::clue(clue), &mut condition));
        let sums =
            condition.allowed.trailing_zeros() + condition.allowed.checked_ilog2().unwrap_or(0);
        worst = worst.max((sums * ONE / 2).checked_div(condition.span as u32));
    }
    budget.charge(2 + known.board.steps_per_look());
    rough_risk(known.state.mines_left.unsigned_abs(), known.state.unknown.into(), worst)
}

/// The risk of one of the `cells` that hold so many `mines`, or the `share` that its clues suggest.
pub(super) fn rough_risk(mines: u32, cells: u32, share: Option<u32>) -> f64 {
    let share = match mines {
        0 => return 0.0,
        _ if mines == cells => return 1.0,
        _ => share.or((mines * ONE).checked_div(cells)).unwrap_or(0).clamp(1, ONE - 1),
    };
    // Lowering the exponent divides by `ONE`, and links no floating-point arithmetic.
    f64::from_bits(f64::from(share).to_bits() - (u64::from(ONE.ilog2()) << 52))
}

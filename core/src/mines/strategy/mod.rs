//! Which guess wins most often. The safest cell is a good answer, but not the best.
//!
//! 1. A coin toss that nothing can ever settle is taken at once ([`swaps`]).
//! 2. When few layouts remain, a search over all of them finds the best play ([`endgame`]).
//! 3. Otherwise the safer cells are scored by the chance to survive the next move too
//!    ([`lookahead`]), with a bonus where a guess now forestalls a coin toss later.

mod allowance;
mod endgame;
mod lookahead;
mod swaps;

use self::allowance::Allowance;
use super::deduce::Knowledge;
use super::deduce::mark::KNOWN;
use super::solve::{Count, Counter, Goal};
use crate::Arena;

/// The steps of counting that one guess may take.
const EFFORT: u32 = 30_000_000;

/// A position without a safe cell, and the means to ask what might follow.
struct Planner<'s> {
    counter: &'s Counter<'s>,
    known: &'s Knowledge<'s>,
    /// For each cell, the chance that guessing it spares a coin toss.
    spared: &'s mut [f32],
    spare: Arena<'s>,
    allowance: Allowance<'s>,
}

/// The best cell to guess, after a count that found no safe one. `None` if means are short.
/// Once `is_late` says so, it settles for what it has found.
pub(super) fn plan(counter: &mut Counter<'_>, is_late: &dyn Fn() -> bool) -> Option<u16> {
    if counter.known.board.rules.is_shaped() {
        // Each count would take too long.
        return None;
    }
    counter.conclude();
    let (mut allowance, mut spare) =
        (Allowance::new(EFFORT, is_late), counter.pool.split_off_spare());
    allowance.run(|budget| counter.known.propagate(budget))?;
    let spared = spare.take(counter.known.marks.len()).ok()?;
    spared.fill(0.0);
    let mut planner = Planner { counter, known: &counter.known, spared, spare, allowance };
    planner.find_coin_tosses().or_else(|| planner.solve_endgame()).or_else(|| planner.look_ahead())
}

impl Planner<'_> {
    fn risk(&self, cell: u16) -> f32 {
        self.counter.risk(cell) as f32
    }

    fn unknown_cells(&self) -> impl Iterator<Item = u16> {
        (0..self.known.board.area()).filter(|&cell| !self.known.has(cell, KNOWN))
    }

    /// Counts the layouts under an assumption. Returns their share of all layouts, with what
    /// `judge` makes of them, or `None` if there are none or they are too many to count.
    fn suppose<T>(
        &mut self,
        goal: Goal,
        assume: impl FnOnce(&mut Knowledge<'_>),
        judge: impl FnOnce(&Counter<'_>) -> T,
    ) -> Option<(f64, T)> {
        let mut count = Count::default();
        let mut counter = count.resume(&self.known.board, self.spare.lend()).ok()?;
        counter.known.copy(self.known);
        // The copy and `judge` each go over the whole board.
        self.allowance.spend(self.known.board.area().into())?;
        assume(&mut counter.known);
        counter.restart(goal);
        self.allowance.run(|budget| counter.advance(budget))?.ok()?;
        Some((counter.layouts().share_of(self.counter.layouts()), judge(&counter)))
    }
}

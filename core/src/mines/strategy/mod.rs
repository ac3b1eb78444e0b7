//! Which guess wins most often. The safest cell is a good answer, but not the best.
//!
//! 1. A coin toss that nothing can ever settle is taken at once ([`swaps`]).
//! 2. When few layouts remain, a search over all of them finds the best play ([`endgame`]).
//! 3. Otherwise the safer cells are scored by the chance to survive the next move too
//!    ([`lookahead`]), with a bonus where a guess now forestalls a coin toss later.

mod effort;
mod endgame;
mod lookahead;
mod swaps;

use self::effort::Effort;
use super::deduce::Knowledge;
use super::deduce::mark::KNOWN;
use super::solve::{Counter, Goal, Wide};
use crate::slices::Slice;

/// The steps of counting that one guess may take.
const EFFORT: u32 = 30_000_000;

/// A position without a safe cell, and the means to ask what might follow.
struct Study<'s> {
    known: &'s Knowledge<'s>,
    layouts: Wide,
    /// For each cell, the bits of an `f32`: the chance of a mine.
    risks: &'s [u32],
    /// Likewise: the chance that guessing this cell spares a coin toss.
    spared: &'s mut [u32],
    spare: &'s mut [u32],
    effort: Effort<'s>,
}

/// The best cell to guess, after a count that found no safe one. `None` if means are short.
/// Once `is_late` says so, it settles for what it has found.
pub(super) fn plan(
    known: &mut Knowledge<'_>,
    counter: &mut Counter<'_>,
    is_late: &dyn Fn() -> bool,
) -> Option<u16> {
    counter.conclude(known);
    let mut effort = Effort::new(EFFORT, is_late);
    effort.run(|budget| known.propagate(budget))?;
    let (layouts, area) = (counter.layouts(), known.marks.len());
    for cell in 0..known.board.area() {
        let risk = counter.risk(known, cell) as f32;
        counter.arena.spare().put(cell, risk.to_bits());
    }
    let (risks, rest) = counter.arena.spare().split_at_mut_checked(area)?;
    let (spared, spare) = rest.split_at_mut_checked(area)?;
    spared.fill(0);
    let mut study = Study { known, layouts, risks, spared, spare, effort };
    study.find_coin_tosses().or_else(|| study.solve_endgame()).or_else(|| study.look_ahead())
}

impl Study<'_> {
    fn risk(&self, cell: u16) -> f32 {
        f32::from_bits(self.risks.at(cell))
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
        judge: impl FnOnce(&Knowledge<'_>, &Counter<'_>) -> T,
    ) -> Option<(f64, T)> {
        let (mut known, rest) = self.known.fork(self.spare).ok()?;
        // The copy and `judge` each go over the whole board.
        self.effort.spend(known.board.area().into())?;
        assume(&mut known);
        let mut counter = Counter::new(rest, goal);
        self.effort.run(|budget| counter.advance(&mut known, budget))?.ok()?;
        Some((counter.layouts().share_of(self.layouts), judge(&known, &counter)))
    }
}

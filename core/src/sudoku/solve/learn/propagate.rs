//! Drawing every consequence, as the plain search does, with a note of each one's cause.

use super::Learner;
use super::history::Cause;
use crate::Budget;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::is_fixed;

/// A narrowing that failed.
#[derive(Clone, Copy)]
pub(super) struct Conflict {
    pub(super) cause: Cause,
    /// The removals before it.
    pub(super) start: u16,
    /// The cell that it would have left without a candidate, if it is an arc.
    pub(super) victim: Option<u16>,
}

impl<const BLOCKS: usize> Learner<'_, '_, BLOCKS> {
    pub(super) fn propagate(&mut self, budget: &mut Budget) -> Result<(), Conflict> {
        loop {
            let start = self.engine.domains.counts.removals;
            if let Some(cell) = self.engine.domains.changed.next() {
                budget.charge(6);
                self.pass_on(cell)?;
            } else if self.state.heard < start {
                self.tell_clauses(budget)?;
            } else if let Some((digit, bits)) = self.engine.domains.next_thinned() {
                let houses = self.engine.domains.houses().len();
                for house in bits.ones().flat_map(|bit| (bit..houses).step_by(u64::BITS as usize)) {
                    budget.charge(3);
                    let domains = &mut self.engine.domains;
                    let start = domains.counts.removals;
                    let outcome = domains.require(digit, domains.house(house));
                    self.note(Cause::House(house as u16, digit as u16), start, outcome)?;
                }
            } else if let Some(rule) = self.engine.program.next_woken() {
                let outcome = self.engine.run(rule, budget);
                self.note(Cause::Rule(rule), start, outcome)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Notes that the removals from `start` on are due to `cause`, whose `outcome` this was.
    #[inline]
    pub(super) fn note(
        &mut self,
        cause: Cause,
        start: u16,
        outcome: Option<()>,
    ) -> Result<(), Conflict> {
        if self.engine.domains.counts.removals > start {
            self.history.record(self.engine.domains.trail(), start, self.state.level, cause);
        }
        outcome.ok_or(Conflict { cause, start, victim: None })
    }

    #[inline]
    fn pass_on(&mut self, cell: u16) -> Result<(), Conflict> {
        let mask = self.engine.domains.masks.at(cell);
        if is_fixed(mask) {
            let start = self.engine.domains.counts.removals;
            let outcome = self.engine.domains.spread(cell, mask.trailing_zeros() as usize % 16);
            self.note(Cause::Peer(cell), start, outcome)?;
        }
        let (program, domains) = (&mut self.engine.program, &mut self.engine.domains);
        for (_, other, table) in program.arcs(cell) {
            let (cause, start) = (Cause::Arc(cell, table), domains.counts.removals);
            let conflict = Conflict { cause, start, victim: Some(other) };
            domains.keep(other, program.support(table, mask)).ok_or(conflict)?;
            self.history.record(domains.trail(), start, self.state.level, cause);
        }
        program.wake(cell);
        Ok(())
    }

    fn tell_clauses(&mut self, budget: &mut Budget) -> Result<(), Conflict> {
        let (domains, state) = (&mut self.engine.domains, &mut *self.state);
        let end = domains.counts.removals;
        for place in core::mem::replace(&mut state.heard, end)..end {
            let heard =
                self.clauses.hear(domains.trail().at(place), domains, |now, clause, start| {
                    self.history.record(now.trail(), start, state.level, Cause::Clause(clause));
                });
            let start = domains.counts.removals;
            let conflict = |clause| Conflict { cause: Cause::Clause(clause), start, victim: None };
            budget.charge(heard.map_err(conflict)?);
        }
        Ok(())
    }
}

//! Drawing every consequence of the removals so far, the cheapest first.

use super::branching::Culprit;
use super::cells::CellSet;
use super::program::Tag;
use super::{Propagator, SMALL};
use crate::bits::Bits;
use crate::slices::Slice;

use crate::sudoku::digits::is_fixed;
use crate::sudoku::logic::{MAX_DISTINCT, narrow_to_sets};
use crate::sudoku::parts::{ARCS, NARROWING, QUEUED, SETS, has};
use crate::{Budget, Progress};

type Outcome<const BLOCKS: usize> = Result<(), Culprit<BLOCKS>>;

impl<const BLOCKS: usize, const PARTS: u32> Propagator<'_, BLOCKS, PARTS> {
    /// Whether its sets of cells are slow to handle, and by how many times.
    const IS_HEAVY: bool = cfg!(target_os = "none") && BLOCKS > SMALL;
    pub(super) const HEFT: u32 = if Self::IS_HEAVY { BLOCKS as u32 / 2 } else { 1 };

    const MAY_PAUSE: bool = cfg!(target_os = "none") && has(PARTS, NARROWING);

    /// Stops at the first contradiction.
    pub(super) fn propagate(&mut self, budget: &mut Budget) -> Progress<Outcome<BLOCKS>> {
        if Self::IS_HEAVY {
            let [digit, houses] = core::mem::take(&mut self.domains.counts.paused);
            if let Err(culprit) = self.require(digit as usize, houses, budget) {
                return Progress::Done(Err(culprit));
            }
        }
        while !budget.is_spent() {
            let outcome = if let Some(cell) = self.domains.changed.next() {
                budget.charge(6 * Self::HEFT);
                self.pass_on(cell)
            } else if let Some((digit, houses)) = self.domains.next_thinned() {
                self.require(digit, houses, budget)
            } else if has(PARTS, QUEUED)
                && let Some(rule) = self.program.next_woken()
            {
                self.run(rule, budget).ok_or_else(|| self.blame(rule))
            } else {
                return Progress::Done(Ok(()));
            };
            if outcome.is_err() {
                return Progress::Done(outcome);
            }
        }
        Progress::Paused
    }

    /// Looks for `digit` in the houses that have these bits.
    #[inline(always)]
    fn require(&mut self, digit: usize, houses: u64, budget: &mut Budget) -> Outcome<BLOCKS> {
        for bit in houses.ones() {
            if Self::IS_HEAVY && budget.is_spent() {
                self.domains.counts.paused = [digit as u64, houses >> bit << bit];
                break;
            }
            budget.charge(3 * Self::HEFT);
            self.domains.require_in(digit, bit).map_err(|house| Culprit::Homeless(house, digit))?;
        }
        Ok(())
    }

    /// Tells the peers, arcs and rules of `cell` that it changed.
    #[inline]
    fn pass_on(&mut self, cell: u16) -> Outcome<BLOCKS> {
        let mask = self.domains.masks.at(cell);
        let blame = |other| Culprit::Cells(CellSet::of([cell, other]));
        if is_fixed(mask) {
            let digit = mask.trailing_zeros() as usize % 16;
            self.domains.spread(cell, digit).ok_or_else(|| blame(cell))?;
        }
        if has(PARTS, ARCS) {
            for (_, other, table) in self.program.arcs(cell) {
                self.domains
                    .keep(other, self.program.support(table, mask))
                    .ok_or_else(|| blame(other))?;
            }
        }
        if has(PARTS, QUEUED) {
            self.program.wake(cell);
        }
        Ok(())
    }

    /// The cells of a rule that has just failed, or of a large one those that it left without a candidate.
    fn blame(&self, offset: u16) -> Culprit<BLOCKS> {
        let Some(rule) = self.program.rule(offset) else { return Culprit::Cells(CellSet::EMPTY) };
        let cells = rule.cells.iter().copied();
        let emptied =
            CellSet::of(cells.clone().zip(&*self.spare).filter(|it| *it.1 == 0).map(|it| it.0));
        let is_named = has(PARTS, NARROWING)
            && rule.tag == Tag::Costly
            && rule.cells.len() > MAX_DISTINCT
            && !emptied.is_empty();
        Culprit::Cells(if is_named { emptied } else { CellSet::of(cells) })
    }

    pub(super) fn run(&mut self, offset: u16, budget: &mut Budget) -> Option<()> {
        let mut done =
            if Self::MAY_PAUSE { core::mem::take(&mut self.program.state.done) } else { 0 };
        let rule = self.program.rule(offset)?;
        let domains = &mut self.domains;
        let cells = || rule.cells.iter().copied();
        let size = rule.cells.len() as u32;
        if Self::HAS_LINEAR && rule.tag == Tag::Linear {
            budget.charge(3 * size);
            return domains.narrow_sum(&rule);
        }
        let (rules, all) = (self.rules, &*domains.masks);
        let masks = self.spare.span_mut(0..rule.cells.len());
        let mut placed = 0;
        for (mask, cell) in masks.iter_mut().zip(cells()) {
            let now = all.at(cell);
            *mask = if done == 0 { now } else { *mask };
            placed |= if is_fixed(now) { now } else { 0 };
        }
        let mut is_settled = false;
        let required = if has(PARTS, SETS) && rule.tag == Tag::Sets {
            budget.charge(size * (2 + rule.data.len() as u32 / 2));
            narrow_to_sets(rule.data.iter().copied(), masks)?
        } else {
            has(PARTS, NARROWING).then_some(())?;
            let (&[.., required], rest) = rule.data.split_first_chunk::<6>()?;
            if done == 0 && rest.starts_with(masks) {
                budget.charge(size);
                required
            } else {
                let demand = rule.demand(rules)?;
                budget.charge(demand.cost());
                let required = match Self::MAY_PAUSE {
                    true => demand.narrow_some(self.spare, &mut done)?,
                    false => demand.narrow(masks)?,
                };
                if done != 0 {
                    self.program.pause(offset, done);
                    return Some(());
                }
                is_settled = demand.is_exact()
                    || cells().zip(&*self.spare).all(|(cell, &mask)| all.at(cell) == mask);
                required
            }
        };
        let masks = self.spare.span(0..rule.cells.len());
        masks.iter().zip(cells()).try_for_each(|(&mask, cell)| domains.keep(cell, mask))?;
        let wanted = required & !placed;
        if wanted != 0 {
            let cells = CellSet::of(cells());
            wanted.ones().try_for_each(|digit| domains.require(digit, cells))?;
        }
        if is_settled && let [_, _, _, _, _, last, settled @ ..] = self.program.data_mut(offset)? {
            *last = required;
            settled.span_mut(0..masks.len()).copy_from(masks);
        }
        Some(())
    }
}

//! The reasons for removals and contradictions: earlier removals from which they follow.

use super::super::cells::CellSet;
use super::super::program::Tag;
use super::analysis::Front;
use super::history::Cause;
use super::propagate::Conflict;
use super::{Learner, sums};
use crate::Budget;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::is_fixed;
use crate::sudoku::logic::{Relaxation, narrow_to_sets};

/// A cell and some digits, of which it is to be shown that the cell holds none.
type Claim = (u16, u16);

impl<const BLOCKS: usize> Learner<'_, '_, BLOCKS> {
    /// Starts the nogood.
    pub(super) fn explain_conflict(
        &mut self,
        conflict: Conflict,
        front: &mut Front<BLOCKS>,
        budget: &mut Budget,
    ) {
        let (Conflict { cause, start, victim }, domains) = (conflict, &self.engine.domains);
        let touched = domains.trail().span(start.into()..domains.trail().len()).iter();
        if let Some(emptied) = touched.map(|it| it.cell()).find(|&it| domains.masks.at(it) == 0) {
            return self.blame(emptied, u16::MAX, front);
        }
        let claim = victim.map(|cell| (cell, domains.masks.at(cell)));
        claim.into_iter().for_each(|(cell, digits)| self.blame(cell, !digits, front));
        self.explain(cause, start, claim, front, budget);
    }

    /// Puts its reason in the place of the nogood's last removal, and of those that came with it.
    pub(super) fn explain_removal(
        &mut self,
        cell: u16,
        digit: usize,
        front: &mut Front<BLOCKS>,
        budget: &mut Budget,
    ) {
        let (removal, lost) = (self.history.of(cell, digit), self.nogood.lost.at(cell));
        let together = lost.ones().filter(|&it| self.history.of(cell, it).start == removal.start);
        let digits = match removal.cause() {
            // These say what is left of the cell, whatever it lost before.
            Cause::Clause(clause) => {
                let own = self.clauses.literals(clause).find(|literal| literal.cell() == cell);
                lost & !own.map_or(0, |literal| literal.digits())
            }
            Cause::House(_, kept) if usize::from(kept) != digit => lost & !(1 << kept),
            _ => together.fold(0, |digits, it| digits | 1 << it),
        };
        self.nogood.lost.put(cell, lost & !digits);
        self.explain(removal.cause(), removal.start, Some((cell, digits)), front, budget);
    }

    fn explain(
        &mut self,
        cause: Cause,
        start: u16,
        claim: Option<Claim>,
        front: &mut Front<BLOCKS>,
        budget: &mut Budget,
    ) {
        budget.charge(10);
        match cause {
            Cause::Rule(rule) => {
                self.engine.domains.undo(start.min(self.engine.domains.counts.removals));
                return self.explain_rule(rule, claim, front, budget);
            }
            Cause::Clause(clause) => self.clauses.mark_used(clause),
            _ => {}
        }
        self.all_of_reason(cause, claim, |this, cell, digits| {
            this.blame(cell, digits, front);
            true
        });
    }

    /// Whether `test` is true of each cell and the digits that it loses in the reason of `cause`. It is false
    /// for a guess, which has none, and for a rule, whose reason takes work.
    #[inline]
    pub(super) fn all_of_reason(
        &mut self,
        cause: Cause,
        claim: Option<Claim>,
        mut test: impl FnMut(&mut Self, u16, u16) -> bool,
    ) -> bool {
        let (target, digits) = claim.unwrap_or((u16::MAX, 0));
        match cause {
            Cause::Guess | Cause::Rule(_) => false,
            Cause::Peer(cell) => test(self, cell, !digits),
            Cause::Arc(cell, table) => {
                let supports =
                    |&it: &usize| self.engine.program.support(table, 1 << it) & digits != 0;
                let partners =
                    self.root.at(cell).ones().filter(supports).fold(0, |all, it| all | 1 << it);
                test(self, cell, partners)
            }
            Cause::House(house, digit) => {
                let domains = &self.engine.domains;
                let excused = match claim {
                    None => CellSet::EMPTY,
                    Some(_) if digits == 1 << digit => domains.peers.at(target),
                    Some(_) => CellSet::of([target]),
                };
                (domains.house(house.into()) - excused).all(|cell| test(self, cell, 1 << digit))
            }
            Cause::Clause(clause) => (0..self.clauses.length(clause)).all(|place| {
                let literal = self.clauses.literal(clause, place);
                literal.cell() == target || test(self, literal.cell(), literal.digits())
            }),
        }
    }

    /// Supposes the opposite of the `claim`, under which the rule cannot hold, and gives its cells back all
    /// the candidates that do not change that. The rest are the reason.
    fn explain_rule(
        &mut self,
        offset: u16,
        claim: Option<Claim>,
        front: &mut Front<BLOCKS>,
        budget: &mut Budget,
    ) {
        let Some(rule) = self.engine.program.rule(offset) else { return };
        let (size, is_split) = (rule.cells.len(), claim.is_some_and(|it| !is_fixed(it.1)));
        let is_outside = claim.is_some_and(|(cell, _)| !rule.cells.contains(&cell));
        if !(is_split && is_outside) && self.relax(offset, claim, budget) {
            for place in 0..size {
                let lost = self.widest.at(place) & !self.engine.spare.at(place);
                if lost != 0
                    && let Some(rule) = self.engine.program.rule(offset)
                {
                    self.blame(rule.cells.at(place), lost, front);
                }
            }
        } else if let (true, Some((cell, digits))) = (is_split, claim) {
            digits
                .ones()
                .for_each(|it| self.explain_rule(offset, Some((cell, 1 << it)), front, budget));
        } else {
            self.blame_guesses(front);
        }
    }

    /// Leaves the reason as what the spare words lack of the widest. Returns whether it has found one.
    fn relax(&mut self, offset: u16, claim: Option<Claim>, budget: &mut Budget) -> bool {
        let engine = &mut *self.engine;
        let Some(rule) = engine.program.rule(offset) else { return false };
        let masks = engine.spare.span_mut(0..rule.cells.len());
        let widest = self.widest.span_mut(0..rule.cells.len());
        let (target, digits) = claim.unwrap_or((u16::MAX, 0));
        for ((mask, widest), &cell) in masks.iter_mut().zip(&mut *widest).zip(rule.cells) {
            // What the nogood has lost already costs nothing more.
            *mask = engine.domains.masks.at(cell);
            *widest = *mask | self.root.at(cell) & !self.nogood.lost.at(cell);
            if cell == target {
                (*mask, *widest) = (digits, digits);
            } else if is_fixed(digits) && engine.domains.are_peers(target, cell) {
                (*mask, *widest) = (*mask & !digits, *widest & !digits);
            }
        }
        let recency = |place: usize, lost: u16| {
            let cell = rule.cells.at(place);
            lost.ones().map(|digit| self.history.of(cell, digit).place).max().unwrap_or(0)
        };
        let mut relaxation = Relaxation { masks, widest, recency: &recency, scratch: self.scratch };
        if relaxation.is_empty_somewhere() {
            return true;
        }
        let size = rule.cells.len() as u32;
        match rule.tag {
            Tag::Linear => {
                budget.charge(10 * size);
                sums::relax(&rule, &mut relaxation);
            }
            Tag::Sets => {
                budget.charge(size * size * (2 + rule.data.len() as u32 / 2));
                relaxation.by_narrowing(|masks| narrow_to_sets(rule.data.iter().copied(), masks));
            }
            Tag::Narrowing | Tag::Costly => {
                let Some(demand) = rule.demand(engine.rules) else { return false };
                budget.charge(4 * demand.cost());
                return demand.relax(&mut relaxation);
            }
        }
        true
    }

    /// Whatever is known follows from the guesses so far.
    fn blame_guesses(&mut self, front: &mut Front<BLOCKS>) {
        for place in self.history.start(1)..self.engine.domains.counts.removals {
            let candidate = self.engine.domains.removed(place);
            if self.history.of(candidate.cell(), candidate.digit()).cause() == Cause::Guess {
                self.blame(candidate.cell(), 1 << candidate.digit(), front);
            }
        }
    }
}

//! Guessing, restarting, and ruling out each solution once it is counted.

use super::clauses::Literal;
use super::history::Cause;
use super::{Activity, Learner};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::{is_fixed, lowest};
use crate::{Budget, Progress};

/// The most solutions that are ruled out one by one.
const MOST_SOLUTIONS: u32 = 256;
/// The dead ends of the shortest run between two restarts.
const RUN: u32 = 100;
/// Each dead end counts for more than the one before, by one part in so many.
const FADING: u64 = 50;
/// The clauses that are allowed beyond the last number, after each weeding.
const MORE_CLAUSES: usize = 200;

impl<const BLOCKS: usize> Learner<'_, '_, BLOCKS> {
    /// Returns the number of solutions up to the limit, unless there are too many.
    pub(super) fn search(&mut self, limit: u32, budget: &mut Budget) -> Progress<Option<u32>> {
        while !budget.is_spent() {
            if self.state.found >= limit || self.advance(budget).is_none() {
                return Progress::Done(Some(self.state.found));
            }
            if self.state.found > MOST_SOLUTIONS {
                return Progress::Done(None);
            }
        }
        Progress::Paused
    }

    /// Takes one step, unless no solution is left.
    fn advance(&mut self, budget: &mut Budget) -> Option<()> {
        budget.charge(100);
        if !core::mem::replace(&mut self.state.has_begun, true) {
            return self.begin(budget);
        }
        if let Err(conflict) = self.propagate(budget) {
            (self.state.level > 0).then_some(())?;
            self.learn(conflict, budget)?;
            self.fade();
            self.state.dead_ends = self.state.dead_ends.saturating_add(1);
            if self.clauses.is_full(&self.state.clauses) {
                self.jump_to(0);
            }
            return Some(());
        }
        if self.state.level == 0 {
            self.tidy();
        }
        if self.state.dead_ends >= self.state.next_restart {
            self.state.restarts += 1;
            self.state.next_restart =
                self.state.dead_ends.saturating_add(RUN * luby(self.state.restarts));
            self.jump_to(0);
        } else if let Some((cell, digits)) = self.choose() {
            let start = self.engine.domains.counts.removals;
            self.state.level += 1;
            self.history.begin(self.state.level, start);
            let outcome = self.engine.domains.keep(cell, digits);
            self.note(Cause::Guess, start, outcome).ok()?;
        } else {
            self.count_solution()?;
        }
        Some(())
    }

    fn begin(&mut self, budget: &mut Budget) -> Option<()> {
        self.clauses.clear(&mut self.state.clauses);
        for (cell, activity) in (0..).zip(&mut *self.activities) {
            let whole = u64::from(self.engine.weights.of(cell)) << 8;
            *activity = Activity { whole, digits: [whole / 4; 16] };
        }
        self.link_labels();
        (self.engine.domains.counts.contradictions == 0).then_some(())?;
        self.propagate(budget).ok()?;
        self.order_labels()
    }

    /// Takes stock, while no guess is in force.
    fn tidy(&mut self) {
        self.root.copy_from(self.engine.domains.masks);
        let counts = &mut self.state.clauses;
        while counts.clauses >= counts.most || self.clauses.is_full(counts) {
            self.clauses.weed(counts, self.root);
            counts.most += MORE_CLAUSES;
        }
    }

    /// Takes back the guesses after `level`.
    pub(super) fn jump_to(&mut self, level: u16) {
        if level < self.state.level {
            let start = self.history.start(level + 1);
            self.engine.undo(start);
            (self.state.level, self.state.heard) = (level, start);
        }
    }

    /// Makes the dead ends so far count for less than the next.
    fn fade(&mut self) {
        self.state.bump += self.state.bump / FADING;
        if self.state.bump >> 40 != 0 {
            self.state.bump >>= 24;
            for activity in &mut *self.activities {
                activity.whole >>= 24;
                activity.digits.iter_mut().for_each(|it| *it >>= 24);
            }
        }
    }

    /// The open cell that is most active for its number of candidates, and the most active of those.
    fn choose(&self) -> Option<(u16, u16)> {
        let cells = (0..).zip(&*self.engine.domains.masks).zip(&*self.activities);
        let ((cell, mask), activity) =
            cells.filter(|&((_, &mask), _)| !is_fixed(mask)).max_by_key(
                |((_, mask), activity)| activity.whole / u64::from(mask.count_ones().max(1)),
            )?;
        Some((cell, 1 << mask.ones().max_by_key(|&digit| activity.digits.at(digit))?))
    }

    fn count_solution(&mut self) -> Option<()> {
        let (rules, masks) = (self.engine.rules, &*self.engine.domains.masks);
        if self.state.found == 0 {
            for (cell, (digit, &mask)) in self.engine.solution.iter_mut().zip(masks).enumerate() {
                *digit = if rules.is_hole_at(cell) { 0 } else { lowest(mask) as u8 };
            }
        }
        self.state.found += 1;
        let area = rules.size().area();
        for ((cell, &mask), literal) in (0..).zip(masks).zip(&mut *self.nogood.literals).take(area)
        {
            *literal = Literal::new(cell, !mask).0;
        }
        self.jump_to(0);
        self.impose(area)
    }

    /// Makes the first so many literals a clause for good, while no guess is in force.
    pub(super) fn impose(&mut self, count: usize) -> Option<()> {
        let (domains, mut length) = (&mut self.engine.domains, 0);
        for place in 0..count {
            let literal = Literal(self.nogood.literals.at(place));
            let left = literal.digits() & domains.masks.at(literal.cell());
            if left == domains.masks.at(literal.cell()) {
                return Some(());
            }
            self.nogood.literals.put(length, Literal::new(literal.cell(), left).0);
            length += usize::from(left != 0);
        }
        match *self.nogood.literals.span(0..length) {
            [] => None,
            [only] => domains.keep(Literal(only).cell(), Literal(only).digits()),
            ref all @ [first, second, ..] => {
                let digits = [first, second].map(|it| it.trailing_zeros() as usize);
                self.clauses.add(&mut self.state.clauses, all, digits, 0);
                Some(())
            }
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4 and so on, from `index` 1.
const fn luby(mut index: u32) -> u32 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << (index | 1).ilog2()) - 1;
    }
    index.div_ceil(2)
}

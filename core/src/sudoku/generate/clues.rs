//! Offering each cell, in a random order, to each kind of clue.

use super::climb::Climb;
use super::placer::{self, Placer};
use super::{GenerateError, Making, Stage};
use crate::Budget;
use crate::slices::Slice;
use crate::sudoku::{Difficulty, KindId, Shape};

impl<const CELLS: usize, const CLUES: usize> Making<'_, '_, CELLS, CLUES> {
    /// Notes the cells that the rules' own cages and lines have taken, and the clues so far.
    #[inline(never)]
    pub(super) fn begin_clues(&mut self) -> Stage {
        if self.job.is_fast {
            return self.begin_digging();
        }
        if self.puzzle.rules.kinds().all(|kind| kind.placement().is_none()) {
            return self.end_clues();
        }
        if CLUES == 0 {
            return Stage::Over(Err(GenerateError::TooLarge));
        }
        self.shuffle_cells();
        self.taken.fill(0);
        for fixed in self.puzzle.view().constraints() {
            let claim = if fixed.is_absence() { 0 } else { placer::claim_of(&fixed) };
            for cell in fixed.drawn() {
                self.taken.update(cell, |taken| *taken |= claim);
            }
        }
        for clue in self.puzzle.view().clues() {
            placer::claim_start(self.taken, &clue);
        }
        Stage::Clues(0, 0)
    }

    fn end_clues(&mut self) -> Stage {
        let rules = self.puzzle.rules;
        match self.job.plan {
            Some(_) if self.job.refining.climb().is_some() => {
                let hidden = rules.size().area()..rules.cells();
                let digits = self.engine.solution().span(hidden.clone());
                self.puzzle.givens.span_mut(hidden).copy_from(digits);
                Stage::Refine
            }
            Some(plan) if plan.deductive_ceiling(rules).is_some() => {
                self.give_all();
                Stage::Refine
            }
            _ => self.begin_setup(true),
        }
    }

    /// How often the cells are gone through. Long lines come first, while there is room for them.
    fn passes(&self) -> usize {
        let mut placements = self.puzzle.rules.kinds().filter_map(|kind| kind.placement());
        if placements.any(|placement| placement.shape == Shape::Line) { 2 } else { 1 }
    }

    /// Lets one kind start a clue at the cell at `place` in the order, counting through the passes.
    #[inline(never)]
    pub(super) fn place_clue(&mut self, place: usize, turn: u16, budget: &mut Budget) -> Stage {
        let (rules, size) = (self.puzzle.rules, self.size());
        let (passes, pass) = (self.passes(), place.checked_div(size.area()).unwrap_or(0));
        if CLUES == 0 || pass == passes {
            return self.end_clues();
        }
        // The kinds take turns to go first, so that none crowds the others out.
        let kinds = usize::from(rules.kind_count());
        let id = (place + usize::from(turn)).checked_rem(kinds).unwrap_or(0);
        let kind = rules.kind(KindId(id as u16));
        let (later, start) = (passes - 1 - pass, place - pass * size.area());
        if let Some(mut placement) =
            kind.placement().filter(|it| later == 0 || it.shape == Shape::Line)
        {
            let span = usize::from(placement.longest - placement.shortest);
            placement.shortest +=
                (span * later + passes - 1).checked_div(passes).unwrap_or(0) as u8;
            let climb = self.job.refining.climb();
            let room = CLUES.saturating_sub(climb.map_or(0, Climb::shelved));
            if climb.is_some() && self.job.plan.is_some_and(|plan| plan.most_givens.is_some()) {
                placement.count = 0;
            }
            // Small cages give more away.
            let is_easy =
                self.job.plan.and_then(|it| it.difficulty).is_some_and(|it| it <= Difficulty::Easy);
            let is_short = is_easy && placement.shape == Shape::Cage;
            let start = self.order.at(start);
            let (solution, taken, rng) =
                (self.engine.solution(), &mut *self.taken, &mut self.job.rng);
            let regions = self.puzzle.regions;
            let mut placer =
                Placer { kind, placement, size, solution, regions: &regions, taken, rng, is_short };
            if placer.place(start, self.puzzle).is_err() || self.puzzle.clue_bytes > room {
                return Stage::Over(Err(GenerateError::TooLarge));
            }
            budget.charge(50 * placer::TRIES);
        }
        budget.charge(2);
        let is_last = turn + 1 >= rules.kind_count();
        if is_last { Stage::Clues(place + 1, 0) } else { Stage::Clues(place, turn + 1) }
    }
}

//! Offering each cell, in a random order, to each kind of clue.

use super::climb::Climb;
use super::placer::{self, Offer, Placer};
use super::{GenerateError, Generating, Making, Stage, Task};
use crate::slices::Slice;
use crate::sudoku::parts::{LISTED, OPTIONS, PLACED, has};
use crate::sudoku::{Constraint, Difficulty, Kind, KindId, Placement, Puzzle, Rules, Shape, solve};
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// How far the placing of clues has come.
#[derive(Default)]
pub(super) struct Placing {
    /// The bytes of the rules' records, and then of the earlier clues, that have claimed their cells.
    claimed: Option<usize>,
    /// The next place in the order, counting through the passes, and the next kind to start there.
    place: u16,
    turn: u16,
    offer: Offer,
}

impl<const CELLS: usize, const CLUES: usize, const PARTS: u32> Making<'_, '_, CELLS, CLUES, PARTS> {
    #[inline(never)]
    pub(super) fn begin_clues(&mut self) -> Stage {
        if self.job.is_fast {
            return self.begin_digging();
        }
        if !has(PARTS & self.puzzle.rules.parts, PLACED) {
            return self.end_clues();
        }
        if CLUES == 0 {
            return Stage::Over(Err(GenerateError::TooLarge));
        }
        self.shuffle_cells();
        self.job.task = Task::Placing(Placing { claimed: Some(0), ..Placing::default() });
        Stage::Clues
    }

    pub(super) fn end_clues(&mut self) -> Stage {
        let rules = self.puzzle.rules;
        match self.job.plan::<PARTS>() {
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
}

impl Generating {
    /// Goes through [`Stage::Clues`], which has the solver's memory but for the solution.
    #[inline(never)]
    pub(super) fn place_clues<const CELLS: usize, const CLUES: usize, const PARTS: u32>(
        &mut self,
        puzzle: &mut Puzzle<'_, CELLS, CLUES>,
        order: &[u16],
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        let rules = puzzle.rules;
        let (solution, taken) = (solve::solution(rules, &mut arena), arena.take(order.len()));
        let (Ok(solution), Ok(taken), Task::Placing(placing)) = (solution, taken, &mut self.task)
        else {
            return Progress::Done(Err(GenerateError::OutOfWorkspace));
        };
        let plan = self.plan.as_ref().filter(|_| has(PARTS, OPTIONS));
        let climb = plan.and(self.refining.climb());
        let is_counted = climb.is_none() || plan.is_none_or(|plan| plan.most_givens.is_none());
        let is_easy = plan.and_then(|it| it.difficulty).is_some_and(|it| it <= Difficulty::Easy);
        // Long lines come first, in a pass of their own, while there is room for them.
        let is_line = |placement: &Placement| placement.shape == Shape::Line;
        let has_lines = rules.kinds().any(|kind| kind.placement().as_ref().is_some_and(is_line));
        let first_pass = if has_lines { order.len() } else { 0 };
        while !budget.is_spent() {
            let place = usize::from(placing.place);
            if let Some(read) = placing.claimed {
                placing.claimed = claim::<CELLS, CLUES, PARTS>(puzzle, taken, read);
                budget.charge(30);
                continue;
            }
            let Some(&start) = order.get(place.checked_sub(first_pass).unwrap_or(place)) else {
                return Progress::Done(Ok(()));
            };
            // The kinds take turns to go first, so that none crowds the others out.
            let id = (place + usize::from(placing.turn)).checked_rem(rules.kind_count().into());
            let kind = rules.kind(KindId(id.unwrap_or(0) as u16));
            if let Some(mut placement) =
                kind.placement().filter(|it| place >= first_pass || is_line(it))
            {
                if place < first_pass {
                    placement.shortest += (placement.longest - placement.shortest).div_ceil(2);
                }
                placement.count *= u8::from(is_counted && !placement.is_all_given);
                // Small cages give more away.
                let (is_short, rng) = (is_easy && placement.shape == Shape::Cage, &mut self.rng);
                let mut placer: Placer<CELLS, CLUES, PARTS> =
                    Placer { puzzle, kind, placement, start, solution, taken, rng, is_short };
                let placed = done!(placer.place(&mut placing.offer, budget));
                if placed.is_err() || puzzle.clue_bytes + climb.map_or(0, Climb::shelved) > CLUES {
                    return Progress::Done(Err(GenerateError::TooLarge));
                }
            }
            budget.charge(20);
            (placing.turn, placing.offer) = (placing.turn + 1, Offer::default());
            if placing.turn >= rules.kind_count() {
                (placing.place, placing.turn) = (placing.place + 1, 0);
            }
        }
        Progress::Paused
    }
}

/// The bytes that serve for the clues of a new puzzle.
pub(in crate::sudoku) fn clue_bytes<const PARTS: u32>(rules: &Rules<'_>) -> usize {
    let usual = (512 * rules.cells() / 81) << u8::from(rules.is_wide);
    let record = |cells: usize| 4 + ((2 + cells) << u8::from(rules.is_wide));
    let of_kind = |kind: Kind<'_>| {
        let Some(Placement { shape, longest, count, is_all_given, .. }) = kind.placement() else {
            return 0;
        };
        let (all, largest) = match shape {
            Shape::Listed if has(PARTS, LISTED) => {
                let records = kind.place_indices().map(|cells| record(cells.len()));
                records.fold((0, 0), |(all, largest), one| (all + one, one.max(largest)))
            }
            Shape::Cage | Shape::Line => (usual, record(longest.into())),
            _ => (usual, record(rules.size.width().max(rules.size.height()).max(4).into())),
        };
        if count == 0 || is_all_given { all } else { all.min(usize::from(count) * largest) }
    };
    let (mut others, mut family, mut label) = (0, 0, None);
    for kind in rules.kinds() {
        // Kinds of one label share their count.
        let own = kind.placement().filter(|it| it.count != 0).map(|_| kind.label_bytes());
        if core::mem::replace(&mut label, own) != own || own.is_none() {
            others += core::mem::take(&mut family);
        }
        family = of_kind(kind).max(family);
    }
    usual.min(others + family)
}

/// Notes the cells that are `taken` by the record after so many bytes, and returns those up to the next.
#[inline(never)]
fn claim<const CELLS: usize, const CLUES: usize, const PARTS: u32>(
    puzzle: &Puzzle<'_, CELLS, CLUES>,
    taken: &mut [u16],
    read: usize,
) -> Option<usize> {
    if read == 0 {
        taken.fill(0);
    }
    let (rules, fixed) = (puzzle.rules, puzzle.rules.record_bytes());
    let is_clue = read >= fixed.len();
    let rest = if is_clue {
        puzzle.clues.get(read - fixed.len()..puzzle.clue_bytes)
    } else {
        fixed.get(read..)
    }?;
    let mut records = rules.records(rest);
    let Some(record) = records.next() else { return (!is_clue).then_some(fixed.len()) };
    // Only a climb has earlier clues.
    placer::claim_cells(
        taken,
        &Constraint::new(rules.kind(record.kind), 0, record.cells),
        is_clue && has(PARTS, OPTIONS),
    );
    Some(read + rest.len() - records.rest().len())
}

//! Choosing the givens: taking them away while one solution is left, and back until it is easy enough.

use core::cmp::Ordering;

use super::{GenerateError, Generating, Making, Stage};
use crate::slices::Slice;
use crate::sudoku::digits::bit;
use crate::sudoku::hint::Ladder;
use crate::sudoku::solve::{self, Backtracking, Order};
use crate::sudoku::{Difficulty, HintError, Puzzle, Rating, View};
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The dead ends after which a variant keeps a given rather than prove that it can go.
const DIG_PATIENCE: u32 = 100;

impl<const CELLS: usize, const CLUES: usize> Making<'_, '_, CELLS, CLUES> {
    pub(super) fn begin_digging(&mut self) -> Stage {
        self.engine.reset_weights();
        self.puzzle.givens.copy_from(self.engine.solution());
        self.shuffle_cells();
        Stage::Dig(0)
    }

    fn set_given(&mut self, place: usize, is_given: bool) {
        let solution = is_given.then_some(self.engine.solution());
        self.job.set_given(self.puzzle, self.order.at(place), solution);
    }

    /// Empties the next cell in the order with its images, unless one of those stands for them all.
    pub(super) fn dig(&mut self, place: usize, budget: &mut Budget) -> Stage {
        let size = self.size();
        if place == size.area() {
            return Stage::Grade;
        }
        budget.charge(8);
        let cell = size.cell(self.order.at(place).into());
        if self.job.symmetry.images(size, cell).any(|image| image < cell) {
            return Stage::Dig(place + 1);
        }
        self.set_given(place, false);
        Stage::Check(place, 0, None)
    }

    /// Looks for a solution with another digit in one `image` of the cell just emptied.
    pub(super) fn begin_check(&mut self, place: usize, image: u8, budget: &mut Budget) -> Stage {
        let size = self.size();
        let first = size.cell(self.order.at(place).into());
        let Some(cell) = self.job.symmetry.images(size, first).nth(image.into()) else {
            return Stage::Dig(place + 1);
        };
        let (index, view, engine) = (size.index(cell), self.puzzle.view(), &mut *self.engine);
        let digit = engine.solution().at(index);
        budget.charge(40);
        if digit == 0 || engine.is_naked_single(index, view.givens) {
            return self.end_check(place, image, true);
        }
        #[cfg(not(target_os = "none"))]
        if let (true, Ok(givens)) = (self.job.is_fast, view.givens.try_into()) {
            let is_forced = crate::sudoku::classic::is_forced(givens, index, digit);
            return self.end_check(place, image, is_forced);
        }

        engine.restrict(index, !bit(digit));
        engine.enter(view.givens);
        budget.charge(300);
        // Classic checks are exact, so that every target makes the same puzzle whichever solver it has.
        let patience = (!view.is_classic()).then_some(DIG_PATIENCE);
        Stage::Check(place, image, Some(Backtracking::new(1, Order::Familiar, patience)))
    }

    pub(super) fn end_check(&mut self, place: usize, image: u8, is_forced: bool) -> Stage {
        if is_forced {
            return Stage::Check(place, image + 1, None);
        }
        self.set_given(place, true);
        Stage::Dig(place + 1)
    }
}

impl Generating {
    /// Gives the cell at `index` and its images their digits in `solution`, or else empties them.
    fn set_given<const CELLS: usize, const CLUES: usize>(
        &self,
        puzzle: &mut Puzzle<'_, CELLS, CLUES>,
        index: u16,
        solution: Option<&[u8]>,
    ) {
        let size = puzzle.size();
        for cell in self.symmetry.images(size, size.cell(index.into())) {
            let index = size.index(cell);
            puzzle.givens.put(index, solution.map_or(0, |solution| solution.at(index)));
        }
    }

    /// A puzzle that is too hard gets a given back. One that is too easy is dropped.
    pub(super) fn grade<const CELLS: usize, const CLUES: usize>(
        &mut self,
        puzzle: &mut Puzzle<'_, CELLS, CLUES>,
        order: &[u16],
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Stage> {
        let (view, Some(level)) = (puzzle.view(), self.level) else {
            return Progress::Done(Stage::Over(Ok(())));
        };
        let ladder = self.ladder.get_or_insert_with(|| Ladder::new(level.wanted.ceiling()));
        let rating = done!((level.grade)(ladder, view, arena.lend(), budget));
        self.ladder = None;
        let empty = order.iter().rfind(|&&index| view.is_open(index.into()));
        Progress::Done(match (rating.map(|it| it.difficulty().cmp(&level.wanted)), empty) {
            (Err(_), _) => Stage::Over(Err(GenerateError::OutOfWorkspace)),
            (Ok(Ordering::Equal), _) => Stage::Over(Ok(())),
            (Ok(Ordering::Greater), Some(&index)) => {
                let solution = solve::solution(view.rules, &mut arena).unwrap_or_default();
                self.set_given(puzzle, index, Some(solution));
                Stage::Grade
            }
            _ => self.retry(),
        })
    }
}

/// A difficulty that is asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    wanted: Difficulty,
    /// Behind a pointer, so that the deductions are linked only where a level is asked for.
    grade: Grade,
}

type Grade = fn(&mut Ladder, View, Arena, &mut Budget) -> Progress<Result<Rating, HintError>>;

impl Level {
    pub(super) const fn new(wanted: Difficulty) -> Self {
        Self { wanted, grade: Ladder::grade }
    }
}

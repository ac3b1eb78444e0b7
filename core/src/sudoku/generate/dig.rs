//! Choosing the givens: taking them away while one solution is left, and back until it is easy enough.

use core::cmp::Ordering;

use super::{GenerateError, Generator, Stage};
use crate::random::Rng;
use crate::slices::Slice;
use crate::sudoku::Difficulty;
use crate::sudoku::digits::bit;
use crate::sudoku::hint::Grading;
use crate::sudoku::solve::{Order, Search};
use crate::task::done;
use crate::{Budget, Progress};

/// The dead ends after which a variant keeps a given rather than prove that it can go.
const DIG_PATIENCE: u32 = 100;

impl<
    R: Rng,
    const CELLS: usize,
    const CLUES: usize,
    const SIDE: usize,
    const BLOCKS: usize,
    const ROOM: usize,
> Generator<'_, '_, R, CELLS, CLUES, SIDE, BLOCKS, ROOM>
{
    pub(super) fn begin_digging(&mut self) -> Stage {
        let engine = self.workspace.engine();
        engine.forget_blame();
        engine.solution.copy_from(&self.solution);
        self.root = engine.mark();
        self.puzzle.givens.copy_from(self.solution.span(0..self.puzzle.rules.size().area()));
        self.shuffle_cells();
        Stage::Dig(0)
    }

    /// Gives or empties the cell at `index` and its images.
    fn set_given(&mut self, index: u8, is_given: bool) {
        let size = self.size();
        for cell in self.symmetry.images(size, size.cell(index.into())) {
            let index = size.index(cell);
            self.puzzle.givens.put(index, if is_given { self.solution.at(index) } else { 0 });
        }
    }

    /// Empties the next cell in the order with its images, unless one of those stands for them all.
    pub(super) fn dig(&mut self, place: usize, budget: &mut Budget) -> Stage {
        let size = self.size();
        if place == size.area() {
            return Stage::Grade;
        }
        budget.charge(8);
        let cell = size.cell(self.workspace.order.at(place).into());
        if self.symmetry.images(size, cell).any(|image| image < cell) {
            return Stage::Dig(place + 1);
        }
        self.set_given(self.workspace.order.at(place), false);
        Stage::Check { place, image: 0, search: None }
    }

    /// Looks for a solution with another digit in one `image` of the cell just emptied.
    pub(super) fn begin_check(&mut self, place: usize, image: u8, budget: &mut Budget) -> Stage {
        let size = self.size();
        let first = size.cell(self.workspace.order.at(place).into());
        let Some(cell) = self.symmetry.images(size, first).nth(image.into()) else {
            return Stage::Dig(place + 1);
        };
        let (index, view, engine) = (size.index(cell), self.puzzle.view(), self.workspace.engine());
        let digit = self.solution.at(index);
        budget.charge(40);
        if engine.is_naked_single(index, view.givens) {
            return self.end_check(place, image, true);
        }
        #[cfg(not(target_os = "none"))]
        if let (true, Ok(givens)) = (self.is_fast, view.givens.try_into()) {
            let is_forced = crate::sudoku::classic::is_forced(givens, index, digit);
            return self.end_check(place, image, is_forced);
        }

        engine.restrict(index, !bit(digit));
        engine.enter(view.givens);
        budget.charge(300);
        // Classic checks are exact, so that every target makes the same puzzle whichever solver it has.
        let patience = (!view.is_classic()).then_some(DIG_PATIENCE);
        Stage::Check { place, image, search: Some(Search::new(1, Order::Familiar, patience)) }
    }

    pub(super) fn end_check(&mut self, place: usize, image: u8, is_forced: bool) -> Stage {
        if is_forced {
            return Stage::Check { place, image: image + 1, search: None };
        }
        self.set_given(self.workspace.order.at(place), true);
        Stage::Dig(place + 1)
    }

    /// A puzzle that is too hard gets a given back. One that is too easy is dropped.
    pub(super) fn grade(&mut self, budget: &mut Budget) -> Progress<Stage> {
        let (view, area) = (self.puzzle.view(), self.size().area());
        let wanted = self.difficulty.map_or(Difficulty::Expert, |(wanted, _)| wanted);
        let grading = self.grading.get_or_insert_with(|| Grading::new(wanted.ceiling()));
        let rating = done!(grading.advance(
            view,
            self.solution.span(0..area),
            self.workspace.words(),
            budget
        ));
        self.grading = None;
        let empty =
            self.workspace.order.span(0..area).iter().rfind(|&&index| view.givens.at(index) == 0);
        Progress::Done(match (rating.map(|rating| rating.difficulty().cmp(&wanted)), empty) {
            (None, _) => Stage::Over(Err(GenerateError::OutOfWorkspace)),
            (Some(Ordering::Equal), _) => Stage::Over(Ok(())),
            (Some(Ordering::Greater), Some(&index)) => {
                self.set_given(index, true);
                Stage::Grade
            }
            _ => self.retry(),
        })
    }
}

//! Taking givens away while a search finds one solution.

use super::draft::Draft;
use super::{Making, Stage, Task};
use crate::Budget;
use crate::slices::Slice;
use crate::sudoku::digits::bit;
use crate::sudoku::solve::{Backtracking, Order};

/// The dead ends after which a variant keeps a given rather than prove that it can go.
const DIG_PATIENCE: u32 = 100;
/// The same without a plan, as on a chip, where each hint has to solve the puzzle again.
const HASTY_PATIENCE: u32 = 16;

impl<const CELLS: usize, const CLUES: usize, const PARTS: u32> Making<'_, '_, CELLS, CLUES, PARTS> {
    pub(super) fn begin_digging(&mut self) -> Stage {
        self.give_all();
        Stage::Dig(0)
    }

    pub(super) fn give_all(&mut self) {
        self.puzzle.givens.copy_from(self.engine.solution());
        self.shuffle_cells();
    }

    fn set_given(&mut self, place: usize, is_given: bool) {
        let solution = is_given.then_some(self.engine.solution());
        Draft::of(self.puzzle, self.symmetry()).set_given(self.order.at(place), solution);
    }

    /// Empties the next cell in the order with its images, unless one of those stands for them all.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn dig(&mut self, place: usize, budget: &mut Budget) -> Stage {
        let size = self.size();
        if place == size.area() {
            return Stage::Refine;
        }
        budget.charge(8);
        let cell = size.cell(self.order.at(place).into());
        if self.symmetry().images(size, cell).any(|image| image < cell) {
            return Stage::Dig(place + 1);
        }
        self.set_given(place, false);
        Stage::Check(place, 0)
    }

    /// Looks for a solution with another digit in one `image` of the cell just emptied.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn begin_check(&mut self, place: usize, image: u8, budget: &mut Budget) -> Stage {
        let size = self.size();
        let first = size.cell(self.order.at(place).into());
        let Some(cell) = self.symmetry().images(size, first).nth(image.into()) else {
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
        // Classic checks are exact, so that every target makes the same puzzle whichever solver it has.
        let patience = self.job.plan::<PARTS>().map_or(HASTY_PATIENCE, |_| DIG_PATIENCE);
        let patience = (!view.is_classic()).then_some(patience);
        self.job.task = Task::Search(Backtracking::new(1, Order::Familiar, patience));
        Stage::Search(place, image)
    }

    pub(super) fn end_check(&mut self, place: usize, image: u8, is_forced: bool) -> Stage {
        if is_forced {
            return Stage::Check(place, image + 1);
        }
        self.set_given(place, true);
        Stage::Dig(place + 1)
    }
}

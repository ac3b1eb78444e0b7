//! The pencil marks that are made for the player.

use crate::slices::Slice;
use crate::sudoku::View;
use crate::sudoku::digits::bit;
use crate::sudoku::scratch::with_copy;

impl View<'_> {
    /// The digits for the empty cell at `index` that no house rules out, and that each clue on it
    /// can be completed with. Where a clue is broken already, those that are in no conflict.
    pub(in crate::sudoku) fn automatic_marks(&self, index: usize) -> u16 {
        let narrowed = || self.rules.linked?.marks?(self, index);
        narrowed().unwrap_or_else(|| self.allowed(index))
    }

    /// The same, unless a clue is broken.
    pub(in crate::sudoku) fn left_by_clues(&self, index: usize) -> Option<u16> {
        let mut marks = self.left_by_houses(index);
        let is_here = |cell: u16| usize::from(cell) == index;
        for constraint in self.constraints().filter(|it| it.indices().any(is_here)) {
            let masks = constraint.indices().map(|cell| self.left_by_houses(cell.into()));
            marks &= with_copy(masks, |masks| {
                (!masks.contains(&0)).then_some(())?;
                constraint.demand().narrow(masks)?;
                Some(masks.at(constraint.indices().position(is_here)?))
            })?;
        }
        Some(marks)
    }

    /// The digit of a cell or, if it has none, those that are not in its row, its column or its region.
    fn left_by_houses(&self, index: usize) -> u16 {
        let (Some(&digit), all) = (self.digits.get(index), self.rules.all()) else {
            return self.rules.all();
        };
        if digit != 0 {
            return bit(digit);
        }
        let (size, has_lines) = (self.size(), self.rules.has_lines());
        let (own, regions) = (size.cell(index), self.regions());
        let cells = size.cells().zip(self.digits).enumerate();
        cells.fold(all, |left, (at, (cell, &digit))| {
            let in_line = has_lines && (cell.row == own.row || cell.column == own.column);
            let in_region = regions.is_some_and(|map| map.at(at) == map.at(index));
            if in_line || in_region { left & !bit(digit) } else { left }
        })
    }
}

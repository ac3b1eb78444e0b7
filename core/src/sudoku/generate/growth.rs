//! Growing a cage or a line from one cell, at random.

use super::placer::{Placer, claim};
use super::{STEPS, neighbours};
use crate::random::below;
use crate::slices::{Append, Slice};
use crate::sudoku::scratch::with_copy;
use crate::sudoku::{MAX_CLUE_CELLS, Placement, Shape};
use crate::{Budget, Cell, Offset, Progress};

/// How often a cage or a line is grown from one cell before that cell is given up.
const TRIES: u8 = 6;

type Cells = heapless::Vec<u16, { MAX_CLUE_CELLS as usize }, u8>;

#[derive(Default)]
pub(super) struct Growth {
    wanted: u8,
    tries: u8,
    /// The longest true clue so far, and its value.
    best: Cells,
    value: i32,
    /// The cells of this try.
    cells: Cells,
    /// The next step to consider, as [`STEPS`] for each of the cells.
    way: u8,
    /// The cell to add, of those so far, and how much appeal they have together.
    chosen: Option<u16>,
    options: u16,
}

impl<const CELLS: usize, const CLUES: usize, const PARTS: u32> Placer<'_, '_, CELLS, CLUES, PARTS> {
    pub(super) fn begin_growth(&mut self) -> Growth {
        let Placement { shortest, longest, .. } = self.placement;
        // A lone cell is only a last resort, as it gives its digit away.
        let least = shortest.max(2).min(longest);
        let mut draw = || least + below(self.rng, usize::from(longest - least) + 1) as u8;
        let wanted = if self.is_short { draw().min(draw()).min(draw()) } else { draw() };
        Growth { wanted, ..Growth::default() }
    }

    /// The cells and the value of the longest true clue that some tries come by.
    pub(super) fn grow<'g>(
        &mut self,
        growth: &'g mut Growth,
        budget: &mut Budget,
    ) -> Progress<Option<(&'g [u16], i32)>> {
        while !budget.is_spent() {
            let length = growth.cells.len();
            if usize::from(growth.way) < STEPS.len() * length
                && length < self.placement.longest.into()
            {
                self.consider(growth, budget);
            } else if let Some(cell) = growth.chosen.take() {
                self.extend(growth, cell, budget);
            } else if growth.tries < TRIES && growth.best.len() < growth.wanted.into() {
                growth.cells.clear();
                (growth.tries, growth.chosen) = (growth.tries + 1, Some(self.start));
            } else {
                return Progress::Done(
                    (!growth.best.is_empty()).then_some((&growth.best, growth.value)),
                );
            }
        }
        Progress::Paused
    }

    fn extend(&self, growth: &mut Growth, cell: u16, budget: &mut Budget) {
        // A line goes on only from its last cell.
        let from = if self.placement.shape == Shape::Line { growth.cells.len() } else { 0 };
        (growth.way, growth.options) = ((STEPS.len() * from) as u8, 0);
        growth.cells.append(cell);
        if growth.cells.len() >= usize::from(self.placement.shortest).max(growth.best.len() + 1)
            && let Some(value) = self.value(growth.cells.iter().copied(), budget)
        {
            growth.best.clear();
            growth.cells.iter().for_each(|&cell| growth.best.append(cell));
            growth.value = value;
        }
    }

    /// Weighs one cell to add. A cage takes a cell that would be left on its own before any other, and
    /// even beyond the length that is wanted.
    fn consider(&mut self, growth: &mut Growth, budget: &mut Budget) {
        let (size, Placement { shape, crossings, .. }) = (self.kind.size, self.placement);
        let (is_line, cells, way) =
            (shape == Shape::Line, &mut growth.cells, usize::from(growth.way));
        let (from, length) = (cells.at(way / STEPS.len()), cells.len());
        // A cage takes no diagonal steps, which are the second half.
        growth.way += if !is_line && way % STEPS.len() == 3 { 5 } else { 1 };
        budget.charge(8);
        let origin = size.cell(from.into());
        let (down, right) = STEPS.at(way % STEPS.len());
        let Some(to) = size.step(origin, Offset::new(down, right)) else { return };
        let is_free = |cell: usize| {
            let is_taken = self.taken.at(cell) & claim(shape, false) != 0;
            !is_taken && self.solution.at(cell) != 0 && !cells.contains(&(cell as u16))
        };
        let (next, regions) = (size.index(to), &self.puzzle.regions);
        let leaves_region = regions.at(from) != regions.at(next);
        let is_astray = crossings != 0 && leaves_region != (crossings >> (length - 1) & 1 != 0);
        // A diagonal step may not pass between two cells that lines have taken.
        let corners = [Cell::new(origin.row, to.column), Cell::new(to.row, origin.column)];
        if !is_free(next) || is_astray || !corners.iter().any(|&it| is_free(size.index(it))) {
            return;
        }
        let is_stranded = !is_line && !neighbours(size, next).any(is_free);
        cells.append(next as u16);
        let may_follow = (is_stranded || length < growth.wanted.into())
            && self.may_grow(cells, growth.wanted, budget);
        cells.pop();
        budget.charge(20);
        if may_follow && is_stranded {
            (growth.chosen, growth.way) = (Some(next as u16), u8::MAX);
        } else if may_follow {
            let appeal = if is_line { self.appeal(cells, origin, to) } else { 1 };
            growth.options += appeal;
            if appeal > 0 && below(self.rng, growth.options.into()) < appeal.into() {
                growth.chosen = Some(next as u16);
            }
        }
    }

    /// How likely a line is to go on from its `last` cell to `next`. One that runs straight or along the
    /// grid is easy to trace, and one that doubles back is not.
    fn appeal(&self, cells: &[u16], last: Cell, next: Cell) -> u16 {
        let before = cells.iter().nth_back(1).map(|&cell| self.kind.size.cell(cell.into()));
        let now = last.heading(next);
        match before.map(|before| before.heading(last)) {
            Some(earlier) if earlier.down * now.down + earlier.right * now.right < 0 => 0,
            Some(earlier) if earlier == now => 12,
            _ if now.down * now.right == 0 => 6,
            _ => 1,
        }
    }

    /// Whether `cells` may be the start of a true clue.
    fn may_grow(&self, cells: &[u16], wanted: u8, budget: &mut Budget) -> bool {
        let demand = self.kind.demand(cells.len(), 0);
        budget.charge(demand.steps());
        let digits = cells.iter().map(|&cell| self.solution.at(cell));
        with_copy(digits, |digits| demand.may_grow(digits, wanted.into()))
    }
}

//! Sums that follow where long ones, such as little killers, cover whole houses between them.

use super::super::Propagator;
use super::super::cells::CellSet;
use super::super::linear::Term;
use super::super::program::{Rule, Tag};
use crate::slices::Slice;
use crate::sudoku::MAX_DIGITS;
use crate::sudoku::parts::ALL;

/// What is left is of use only if it has at most so many cells for each digit, and its digits are on
/// average further from the middle one than the range over this.
const MOST_CELLS_PER_DIGIT: usize = 2;
const SKEW: usize = 6;

/// Some cells, and what their digits add up to.
#[derive(Clone, Copy)]
struct Total<const BLOCKS: usize> {
    cells: CellSet<BLOCKS>,
    value: i32,
}

impl<const BLOCKS: usize> Total<BLOCKS> {
    /// What `rule` says, if it is a plain sum.
    fn of(rule: Rule<'_>) -> Option<Self> {
        let is_plain = match rule.tag {
            Tag::Sets => rule.value > 0,
            Tag::Linear => rule.data.iter().all(|&term| Term(term).weight() == 1),
            Tag::Narrowing | Tag::Costly => false,
        };
        let cells = CellSet::of(rule.cells.iter().copied());
        (is_plain && cells.size() == rule.cells.len()).then_some(Self { cells, value: rule.value })
    }
}

impl<const BLOCKS: usize> Propagator<'_, BLOCKS, ALL> {
    pub(super) fn add_covers(&mut self) {
        let side = usize::from(self.domains.side);
        for house in 0..self.domains.houses().len() {
            let Some(Total { cells, value }) = self.left_by_cover(self.domains.house(house)) else {
                continue;
            };
            let size = cells.size();
            let twice_off = (2 * i64::from(value)).abs_diff((size * (side + 1)) as i64) as usize;
            let is_skewed = SKEW * twice_off >= 2 * size * (side - 1);
            let is_known = |rule| Total::of(rule).is_some_and(|it| it.cells == cells);
            if (side + 1..=MOST_CELLS_PER_DIGIT * side).contains(&size)
                && is_skewed
                && self.program.has_room(size, size, super::Size::MOST)
                && !cells.take(1).any(|cell| self.program.rules(cell).any(is_known))
            {
                self.spare.span_mut(0..size).fill(Term::new(1, false).0);
                let mut list = [0; MOST_CELLS_PER_DIGIT * MAX_DIGITS as usize];
                list.iter_mut().zip(cells).for_each(|(slot, cell)| *slot = cell);
                self.add_sum(list.span_mut(0..size), value);
            }
        }
    }

    /// Covers `house` with sums and houses that do not overlap, and takes away every house within them.
    fn left_by_cover(&self, house: CellSet<BLOCKS>) -> Option<Total<BLOCKS>> {
        let side = i32::from(self.domains.side);
        let houses = self.domains.houses().iter();
        let houses = houses.map(|&cells| Total { cells, value: side * (side + 1) / 2 });
        let mut cover = Total { cells: CellSet::EMPTY, value: 0 };
        while let bare = house - cover.cells
            && !bare.is_empty()
        {
            let is_apart = |it: &Total<BLOCKS>| (it.cells & cover.cells).is_empty();
            let sums = bare.flat_map(|cell| self.program.rules(cell)).filter_map(Total::of);
            let last = houses.clone().filter(|it| it.cells != house && it.cells & house == bare);
            let longest =
                sums.filter(is_apart).max_by_key(|it| ((it.cells & house).size(), it.cells.size()));
            let next = last.filter(is_apart).chain(longest).next()?;
            cover = Total {
                cells: cover.cells | next.cells,
                value: cover.value.checked_add(next.value)?,
            };
        }
        for Total { cells, value } in houses {
            if (cells - cover.cells).is_empty() {
                cover =
                    Total { cells: cover.cells - cells, value: cover.value.checked_sub(value)? };
            }
        }
        Some(cover)
    }
}

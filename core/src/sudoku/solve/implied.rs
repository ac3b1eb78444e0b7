//! Sums that follow from the cages: what killer players call innies and outies.
//!
//! The digits of some houses have a known total. Taking away the cages in them leaves a sum over the
//! few cells that stick in or out.

use super::cells::CellSet;
use super::linear::Term;
use super::program::Rule;
use super::{Propagator, Size};
use crate::Budget;
use crate::slices::Slice;
use crate::sudoku::logic::{Combinations, MAX_DISTINCT};

/// Sums over more cells than this, unless they all differ, cost more than they save.
const MOST_CELLS: usize = 5;

/// The next union of houses to try: those from `first` to `gap` further on if they are rows or
/// columns, and otherwise those two alone. Small unions come first, as they help most.
#[derive(Clone, Copy)]
pub(super) struct Union {
    first: u16,
    gap: u16,
}

impl Union {
    pub(super) const FIRST: Self = Self { first: 0, gap: 0 };
}

/// What is left of some houses when cages are taken away: `innies` less `outies` make `total`.
#[derive(Clone, Copy)]
struct Leftover<const BLOCKS: usize> {
    innies: CellSet<BLOCKS>,
    outies: CellSet<BLOCKS>,
    total: i32,
}

impl<const BLOCKS: usize, const PARTS: u32> Propagator<'_, BLOCKS, PARTS> {
    /// The plain sum that each cell is in.
    pub(super) fn cages(&mut self) -> &mut [u16] {
        bytemuck::try_cast_slice_mut(self.guesses).unwrap_or_default()
    }

    /// Remembers a plain sum that overlaps no earlier one.
    pub(super) fn note_cage(&mut self, rule: u16, cells: &[u16], is_plain: bool) {
        let is_once_each = CellSet::<BLOCKS>::of(cells.iter().copied()).size() == cells.len();
        if is_plain && is_once_each && cells.iter().all(|&cell| self.cages().at(cell) == 0) {
            cells.iter().for_each(|&cell| self.cages().put(cell, rule));
        }
    }

    /// Adds the sums of one union of houses, as far as they keep the program within `room`, and
    /// returns the next to try.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn imply(&mut self, next: Union, room: Size, budget: &mut Budget) -> Option<Union> {
        let (first, last) = (usize::from(next.first), usize::from(next.first + next.gap));
        let (side, houses) = (usize::from(self.domains.side), self.domains.houses());
        if usize::from(next.gap) >= side || !self.program.has_room(1, 1, room) {
            return None;
        }
        if last >= houses.len() {
            return Some(Union { first: 0, gap: next.gap + 1 });
        }
        let is_run = last < side || (first >= side && last < 2 * side);
        let pair = houses.at(first) | houses.at(last);
        let union = if is_run {
            houses.span(first..last).iter().fold(pair, |union, &house| union | house)
        } else {
            pair
        };
        // Only houses that do not overlap have a known total.
        let count = if is_run { last - first + 1 } else { 1 + usize::from(first != last) };
        if (is_run || first >= 2 * side) && union.size() == count * side {
            for leftover in self.leftovers(union).iter().filter(|left| left.innies != union) {
                self.add_leftover(*leftover, room);
            }
            budget.charge(300);
        }
        budget.charge(2);
        Some(Union { first: next.first + 1, ..next })
    }

    /// What is left without the cages that are inside `union`, mostly inside it, or touching it.
    #[cfg_attr(target_os = "none", inline(never))]
    fn leftovers(&mut self, union: CellSet<BLOCKS>) -> [Leftover<BLOCKS>; 3] {
        let total = (union.size() * (usize::from(self.domains.side) + 1) / 2) as i32;
        let mut leftovers = [Leftover { innies: union, outies: CellSet::EMPTY, total }; 3];
        let mut unseen = union;
        while let Some(cell) = unseen.next() {
            let offset = self.cages().at(cell);
            let Some(rule) = self.program.rule(offset) else { continue };
            let cage = CellSet::of(rule.cells.iter().copied());
            let outside = cage - union;
            unseen = unseen - cage;
            let is_mostly_outside = 2 * outside.size() >= rule.cells.len();
            let first = usize::from(!outside.is_empty()) + usize::from(is_mostly_outside);
            for left in leftovers.iter_mut().skip(first) {
                (left.innies, left.outies) = (left.innies - cage, left.outies | outside);
                left.total = left.total.saturating_sub(rule.value);
            }
        }
        leftovers
    }

    fn add_leftover(&mut self, Leftover { innies, outies, total }: Leftover<BLOCKS>, room: Size) {
        let cells = innies | outies;
        let (size, Some(first)) = (cells.size(), cells.into_iter().next()) else {
            return self.domains.demand(total == 0);
        };
        let differs_from_rest = |cell| cells - self.domains.peers.at(cell) == CellSet::of([cell]);
        let is_cage = size < self.domains.side.into()
            && (innies.is_empty() || outies.is_empty())
            && cells.into_iter().all(differs_from_rest);
        let is_same = |rule: Rule<'_>| {
            (rule.cells.len(), rule.value.unsigned_abs()) == (size, total.unsigned_abs())
                && rule.cells.iter().all(|&cell| cells.contains(cell))
        };
        if !is_cage && size > MOST_CELLS || self.program.rules(first).any(is_same) {
            return;
        }
        let sets = Combinations::new(self.all, size, total.saturating_abs());
        let data = if is_cage { sets.count() } else { size };
        if self.program.has_room(size, data, room) {
            let mut members = [0; MAX_DISTINCT];
            for ((member, term), cell) in members.iter_mut().zip(&mut *self.spare).zip(cells) {
                (*member, *term) =
                    (cell, Term::new(if innies.contains(cell) { 1 } else { -1 }, false).0);
            }
            self.add_sum(members.span_mut(0..size), total);
        }
    }
}

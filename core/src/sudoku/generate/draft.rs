//! A puzzle in the making, whatever the capacity of its type.

use crate::slices::Slice;
use crate::sudoku::{Kind, Puzzle, Rules, Shape, View};
use crate::symmetry::Motions;

pub(super) struct Draft<'d> {
    pub(super) rules: Rules<'d>,
    symmetry: Motions,
    givens: &'d mut [u8],
    regions: &'d [u8],
    clues: &'d mut [u8],
    clue_bytes: &'d mut usize,
}

impl<'d> Draft<'d> {
    pub(super) fn of<const CELLS: usize, const CLUES: usize>(
        puzzle: &'d mut Puzzle<'_, CELLS, CLUES>,
        symmetry: Motions,
    ) -> Self {
        let Puzzle { rules, givens, regions, clues, clue_bytes } = puzzle;
        let (rules, area) = (*rules, rules.size().area());
        let (givens, regions) = (givens.span_mut(0..area), regions.span(0..area));
        Self { rules, symmetry, givens, regions, clues, clue_bytes }
    }

    pub(super) fn view(&self) -> View<'_> {
        let (givens, clues) = (&*self.givens, self.clues.span(0..*self.clue_bytes));
        let Self { rules, regions, .. } = *self;
        View { rules, givens, digits: givens, regions, clues, notes: &[], auto_notes: false }
    }

    pub(super) fn given_count(&self) -> usize {
        self.givens.iter().filter(|&&digit| digit != 0).count()
    }

    /// Whether the cell at `index` stands for its images, and if so whether it has any but itself.
    pub(super) fn leads(&self, index: u16) -> Option<bool> {
        let (size, cell) = (self.rules.size(), self.rules.size().cell(index.into()));
        let images = || self.symmetry.images(size, cell);
        images().all(|image| image >= cell).then(|| images().any(|image| image != cell))
    }

    /// Gives the cell at `index` and its images their digits in `solution`, or else empties them.
    pub(super) fn set_given(&mut self, index: u16, solution: Option<&[u8]>) {
        let size = self.rules.size();
        for cell in self.symmetry.images(size, size.cell(index.into())) {
            let index = size.index(cell);
            self.givens.put(index, solution.map_or(0, |solution| solution.at(index)));
        }
    }

    /// Moves the first clue to just past the last, and returns its kind and its bytes.
    pub(super) fn set_aside(&mut self) -> Option<(Kind<'d>, usize)> {
        let clues = self.clues.span_mut(0..*self.clue_bytes);
        let mut records = self.rules.records(clues);
        let (kind, rest) = (records.next()?.kind, records.rest().len());
        clues.reverse();
        let (others, own) = clues.split_at_mut_checked(rest)?;
        others.reverse();
        own.reverse();
        *self.clue_bytes = rest;
        Some((self.rules.kind(kind), own.len()))
    }

    /// Takes back the clue of so many `bytes` that was set aside, or else drops it.
    pub(super) fn settle(&mut self, bytes: usize, is_kept: bool) {
        match is_kept {
            true => *self.clue_bytes += bytes,
            false => self.clues.span_mut(*self.clue_bytes..*self.clue_bytes + bytes).fill(0),
        }
    }

    /// Moves the clue of so many `bytes` that was set aside to the far end of the room for clues,
    /// before those that are `shelved` there already. `None` if there is no room to.
    pub(super) fn shelve(&mut self, bytes: usize, shelved: usize) -> Option<()> {
        let free = self.clues.get_mut(*self.clue_bytes..)?;
        let (clue, shelf) = free.split_at_mut_checked(free.len().checked_sub(shelved + bytes)?)?;
        clue.get_mut(..bytes)?.iter_mut().zip(shelf).for_each(|(a, b)| core::mem::swap(a, b));
        Some(())
    }

    /// Drops the `shelved` bytes, or else puts them `back` after so many, in place of the others.
    pub(super) fn clear_shelf(&mut self, shelved: usize, back: Option<usize>) {
        let (shelf, old_end) = (self.clues.len().saturating_sub(shelved), *self.clue_bytes);
        if let Some(kept) = back {
            (0..shelved).for_each(|at| self.clues.put(kept + at, self.clues.at(shelf + at)));
            *self.clue_bytes = kept + shelved;
        }
        let end = *self.clue_bytes;
        (end..old_end).chain(shelf.max(end)..shelf + shelved).for_each(|at| self.clues.put(at, 0));
    }
}

/// Whether clues of `kind` are the layout of the puzzle, as a killer's cages and a kakuro's runs are,
/// so that it would look unfinished without one.
pub(super) fn is_layout(kind: Kind<'_>) -> bool {
    let demand = kind.demand(3, 0);
    let is_cage = |shape| shape == Shape::Cage || demand.is_distinct() && demand.total().is_some();
    kind.placement().is_some_and(|it| it.count == 0 && is_cage(it.shape))
}

//! What a clue or a limit still asks of the unknown cells.

use super::knowledge::Knowledge;
use super::knowledge::mark::{CLUE, KNOWN, LAID, MINE};
use crate::Budget;
use crate::mines::board::{Cells, Source};
use crate::mines::sets::up_to;
use crate::slices::Slice;

/// A sum over unknown cells must be in a set.
///
/// So that sums start at 0, a cell of negative weight adds its magnitude when it is *safe*.
#[derive(Default)]
pub(in crate::mines) struct Condition {
    pub cells: Cells,
    /// The set of sums allowed, within `0..=span`.
    pub allowed: u64,
    /// The largest possible sum.
    pub span: usize,
    /// Whether the cells have their weights. Otherwise each adds 1.
    pub weighted: bool,
}

impl Condition {
    /// Whether every layout satisfies it.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.allowed == up_to(self.span)
    }
}

impl Knowledge<'_> {
    /// Fills `condition` with what `source` asks, and returns the steps that this took.
    #[inline]
    pub fn read(&self, source: Source, condition: &mut Condition) -> u32 {
        condition.cells.clear();
        let steps = match source.limit() {
            None => {
                self.read_clue(source.cell(), condition);
                self.board.steps_per_look()
            }
            Some(_) => self.read_area(source, condition),
        };
        condition.allowed &= up_to(condition.span);
        steps
    }

    fn read_clue(&self, cell: u16, condition: &mut Condition) {
        let rules = &self.board.rules;
        let (mut base, mut span, mut count) = (0, 0, 0);
        let mut unknown = 0;
        for index in 0..self.board.neighbors(cell, &mut condition.cells).len() {
            let other = condition.cells.at(index);
            let (word, weight) = (self.marks.at(other), self.board.weight(other));
            count += if word & LAID != 0 { weight } else { 0 };
            base += if word & MINE != 0 { weight } else { 0 };
            if word & KNOWN == 0 {
                condition.cells.put(unknown, other);
                unknown += 1;
                span += weight.unsigned_abs() as usize;
                base += weight.min(0);
            }
        }
        condition.cells.truncate(unknown);
        let shown = match self.state.oracle {
            Some(salt) => rules.shown(count, cell, salt),
            None => self.shown(cell),
        };
        condition.allowed = rules.meanings(shown, base);
        (condition.span, condition.weighted) = (span, rules.weighted);
    }

    fn read_area(&self, area: Source, condition: &mut Condition) -> u32 {
        let (allowed, steps) =
            Budget::new(0).measure(|it| self.board.members(area, &mut condition.cells, it));
        let mines = condition.cells.iter().filter(|&&cell| self.has(cell, MINE)).count();
        condition.cells.retain(|&cell| !self.has(cell, KNOWN));
        condition.allowed = allowed >> mines;
        (condition.span, condition.weighted) = (condition.cells.len(), false);
        steps
    }

    /// What a mine in `cell` adds to the sum of `condition`.
    #[inline]
    pub fn weight_in(&self, condition: &Condition, cell: u16) -> i32 {
        if condition.weighted { self.board.weight(cell) } else { 1 }
    }

    /// The areas through `cell` whose limits take part in the argument.
    pub fn areas_of(&self, cell: u16) -> impl Iterator<Item = Source> {
        self.board.areas_through(cell, self.state.muted_limits)
    }

    /// Hands `visit` each clue and area that counts `cell`.
    #[inline]
    pub fn sources_of(&self, cell: u16, mut visit: impl FnMut(Source)) {
        for &watcher in self.board.watchers(cell, &mut Cells::new()) {
            if self.has(watcher, CLUE) {
                visit(Source::clue(watcher));
            }
        }
        if self.board.rules.has_limits() {
            self.areas_of(cell).for_each(visit);
        }
    }
}

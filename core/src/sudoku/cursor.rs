//! Listing a puzzle's constraints, with those that are stored as an offset or not at all.

use super::records::{Indices, Record};
use super::{Constraint, KindId, Rules};
use crate::slices::Slice;
use crate::{Cell, Offset};

/// The most cells of a grid whose marks can be all given. A chip keeps its cursors small.
pub(super) const MARKABLE: usize = if cfg!(target_os = "none") { 256 } else { super::MAX_CELLS };

/// A place among [all constraints](super::View::constraints). It borrows nothing, so a job can keep it.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    /// The bytes that have been read of the rules' records, and of the clues.
    read: [usize; 2],
    /// The kind and the offset whose pairs are being listed, and the first cell of the next.
    pairs: Option<(KindId, Offset, Cell)>,
    /// The edges that have a mark of a kind that is all given. Edge `2 * cell` is to the right of
    /// the cell, and the next is below it.
    marked: [u8; MARKABLE / 4],
    /// The kind and the edge of the next absence.
    kind: u16,
    edge: usize,
}

impl Cursor {
    pub(super) const START: Self =
        Self { read: [0; 2], pairs: None, marked: [0; _], kind: 0, edge: 0 };

    pub(super) fn next<'a>(&mut self, rules: Rules<'a>, clues: &'a [u8]) -> Option<Constraint<'a>> {
        loop {
            if let Some((kind, cells)) = self.next_pair(rules) {
                return Some(Constraint::pair(rules.kind(kind), cells));
            }
            let Some(record) = self.next_record(rules, clues) else {
                return self.next_absence(rules);
            };
            self.pairs = record.offset().map(|offset| (record.kind, offset, Cell::new(0, 0)));
            if self.pairs.is_none() {
                let kind = rules.kind(record.kind);
                if kind.is_all_given() {
                    self.mark(record.cells, rules.size().width());
                }
                return Some(Constraint::new(kind, record.value, record.cells));
            }
        }
    }

    /// Passes a constraint. Hints find their place again in each slice of work, so that takes no
    /// look at the kind of a pair.
    pub(super) fn skip(&mut self, rules: Rules<'_>, clues: &[u8]) {
        if self.next_pair(rules).is_none() {
            self.next(rules, clues);
        }
    }

    /// Passes whatever is left of the rules' own constraints.
    pub(super) fn pass_fixed(&mut self, rules: Rules<'_>) {
        self.read.put(0_usize, rules.record_bytes().len());
    }

    fn next_record<'a>(&mut self, rules: Rules<'a>, clues: &'a [u8]) -> Option<Record<'a>> {
        for (read, bytes) in self.read.iter_mut().zip([rules.record_bytes(), clues]) {
            let mut records = rules.records(bytes.span(*read..bytes.len()));
            let record = records.next();
            *read = bytes.len() - records.rest().len();
            if record.is_some() {
                return record;
            }
        }
        None
    }

    fn mark(&mut self, mut cells: Indices<'_>, width: u8) {
        let (Some(a), Some(b), None) = (cells.next(), cells.next(), cells.next()) else { return };
        let (cell, gap) = (usize::from(a.min(b)), a.abs_diff(b));
        let edge = 2 * cell + usize::from(gap == width.into());
        if let Some(byte) =
            self.marked.get_mut(edge / 8).filter(|_| gap == 1 || gap == width.into())
        {
            *byte |= 1 << (edge % 8);
        }
    }

    fn next_pair(&mut self, rules: Rules<'_>) -> Option<(KindId, [u16; 2])> {
        let (size, (kind, offset, next)) = (rules.size(), self.pairs.as_mut()?);
        while size.contains(*next) {
            let cell = *next;
            *next = size.step(cell, Offset::new(0, 1)).unwrap_or(Cell::new(cell.row + 1, 0));
            if let Some(pair) = rules.pair(cell, *offset) {
                return Some((*kind, pair));
            }
        }
        None
    }

    fn next_absence<'a>(&mut self, rules: Rules<'a>) -> Option<Constraint<'a>> {
        let size = rules.size();
        while self.kind < rules.kind_count() {
            let kind = rules.kind(KindId(self.kind));
            while kind.is_all_given() && self.edge < 2 * size.area() {
                let edge = self.edge;
                self.edge += 1;
                let step = Offset::new(edge as i8 & 1, !edge as i8 & 1);
                let is_bare = self.marked.at(edge / 8) >> (edge % 8) & 1 == 0;
                if let Some(pair) = rules.pair(size.cell(edge / 2), step).filter(|_| is_bare) {
                    return Some(Constraint::absence(kind, pair));
                }
            }
            (self.kind, self.edge) = (self.kind + 1, 0);
        }
        None
    }
}

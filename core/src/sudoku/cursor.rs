//! Listing a puzzle's constraints, with those that are stored as an offset or not at all.

use super::records::Record;
use super::{Constraint, KindId, Rules};
use crate::slices::Slice;
use crate::{Cell, Offset};

/// The edges whose marks are looked up at once. That is all of a 9x9 grid's.
const WINDOW: u16 = 192;

pub(super) type Absences = for<'a> fn(&mut Cursor, &Rules<'a>, &[u8]) -> Option<Constraint<'a>>;

/// A place among [all constraints](super::View::constraints). It borrows nothing, so a job can keep it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    /// The bytes that have been read of the rules' records, and of the clues.
    read: [u32; 2],
    /// The kind and the offset whose pairs are being listed, and the first cell of the next.
    pairs: Option<(KindId, Offset, Cell)>,
    /// The kind and the edge of the next absence. Edge `2 * cell` is to the right of the cell, and the
    /// next is below it.
    kind: u16,
    edge: u16,
    /// The end of the edges for which `marked` says whether they have a mark of a kind that is all given.
    window_end: u16,
    marked: [u8; WINDOW as usize / 8],
}

impl Cursor {
    pub(super) const START: Self =
        Self { read: [0; 2], pairs: None, kind: 0, edge: 0, window_end: 0, marked: [0; _] };

    pub(super) fn next<'a>(&mut self, rules: Rules<'a>, clues: &'a [u8]) -> Option<Constraint<'a>> {
        loop {
            if let Some((kind, cells)) = self.next_pair(rules) {
                return Some(Constraint::pair(rules.kind(kind), cells));
            }
            let Some(record) = self.next_record(rules, clues) else {
                return rules.linked?.absences?(self, &rules, clues);
            };
            self.pairs = record.offset().map(|offset| (record.kind, offset, Cell::new(0, 0)));
            if self.pairs.is_none() {
                return Some(Constraint::new(rules.kind(record.kind), record.value, record.cells));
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
        self.read.put(0_usize, rules.record_bytes().len() as u32);
    }

    fn next_record<'a>(&mut self, rules: Rules<'a>, clues: &'a [u8]) -> Option<Record<'a>> {
        for (read, bytes) in self.read.iter_mut().zip([rules.record_bytes(), clues]) {
            let mut records = rules.records(bytes.span(*read as usize..bytes.len()));
            let record = records.next();
            *read = (bytes.len() - records.rest().len()) as u32;
            if record.is_some() {
                return record;
            }
        }
        None
    }

    /// Moves the window on to start at the next edge.
    fn find_marks(&mut self, rules: Rules<'_>, clues: &[u8]) {
        let width = u16::from(rules.size().width());
        (self.window_end, self.marked) = (self.edge + WINDOW, [0; _]);
        for bytes in [rules.record_bytes(), clues] {
            for Record { kind, mut cells, .. } in rules.records(bytes) {
                let (Some(a), Some(b), 0) = (cells.next(), cells.next(), cells.len()) else {
                    continue;
                };
                let (gap, edge) = (a.abs_diff(b), 2 * a.min(b) + u16::from(a.abs_diff(b) == width));
                let is_edge =
                    (gap == 1 || gap == width) && (self.edge..self.window_end).contains(&edge);
                if is_edge && rules.kind(kind).is_all_given() {
                    let place = edge - self.edge;
                    self.marked.update(place / 8, |byte| *byte |= 1 << (place % 8));
                }
            }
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

    pub(super) fn next_absence<'a>(
        &mut self,
        &rules: &Rules<'a>,
        clues: &[u8],
    ) -> Option<Constraint<'a>> {
        let size = rules.size();
        while self.kind < rules.kind_count() {
            let kind = rules.kind(KindId(self.kind));
            while kind.is_all_given() && usize::from(self.edge) < 2 * size.area() {
                if !(self.edge + 1..=self.edge + WINDOW).contains(&self.window_end) {
                    self.find_marks(rules, clues);
                }
                let (edge, place) = (usize::from(self.edge), self.edge + WINDOW - self.window_end);
                self.edge += 1;
                let step = Offset::new(edge as i8 & 1, !edge as i8 & 1);
                let is_bare = self.marked.at(place / 8) >> (place % 8) & 1 == 0;
                if let Some(pair) = rules.pair(size.cell(edge / 2), step).filter(|_| is_bare) {
                    return Some(Constraint::absence(kind, pair));
                }
            }
            (self.kind, self.edge) = (self.kind + 1, 0);
        }
        None
    }
}

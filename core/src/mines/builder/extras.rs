//! Writes what tables of version 2 add.

use super::{CellKind, RulesBuilder};
use crate::Offset;
use crate::bits::Bits;
use crate::mines::limit::clipped;
use crate::mines::rules::{HOLE, MAX_LABELS, MAX_PATTERN, Reading, RulesError};
use crate::scene::ShortText;
use crate::slices::Slice;
use crate::tables::TableWriter;

impl RulesBuilder<'_, '_> {
    pub(super) fn write_extras(
        &self,
        reading: Reading,
        offsets: &[Offset],
        writer: &mut TableWriter<'_>,
    ) -> Result<(), RulesError> {
        let is_short = |label: &&str| label.len() <= ShortText::CAPACITY;
        if self.labels.len() > MAX_LABELS || !self.labels.iter().all(is_short) {
            return Err(RulesError::BadLabel);
        }
        let kinds = if reading == Reading::Table { self.pattern } else { &[] };
        let mut tabled = heapless::Vec::<&CellKind<'_>, 256>::new();
        for kind in kinds.iter().filter(|kind| kind.weight != HOLE) {
            let cells = kind.neighbors.len();
            let is_whole = cells <= MAX_PATTERN && kind.table.len() == 1 << cells;
            if !is_whole || !tabled.contains(&kind) && tabled.push(kind).is_err() {
                return Err(RulesError::BadTable);
            }
        }
        let cells = tabled.iter().map(|kind| kind.counted(offsets).count_ones()).max().unwrap_or(0);
        let (meaning, labels) = (clipped(self.meaning), self.labels.len());
        let header = [
            reading as u8,
            self.hidden,
            self.multiple,
            cells as u8,
            meaning.len() as u8,
            labels as u8,
        ];
        let texts = meaning.len() + labels * ShortText::CAPACITY;
        writer.u32((header.len() + texts + kinds.len() + (tabled.len() << cells)) as u32);
        writer.bytes(&header);
        writer.bytes(meaning);
        for label in self.labels {
            let mut padded = [0; ShortText::CAPACITY];
            padded.copy_from(label.as_bytes());
            writer.bytes(&padded);
        }
        for kind in kinds {
            writer.u8(tabled.iter().position(|&other| other == kind).unwrap_or(0) as u8);
        }
        for kind in &tabled {
            (0..1 << cells).for_each(|filling| writer.u8(kind.count(offsets, filling)));
        }
        Ok(())
    }
}

impl CellKind<'_> {
    /// The count for a `filling` of its neighbours in the order of `offsets`, not in its own.
    fn count(&self, offsets: &[Offset], filling: u32) -> u8 {
        let is_mine = |neighbor: &Offset| {
            let mut counted = self.counted(offsets).ones().map(|index| offsets.at(index));
            counted
                .position(|offset| offset == *neighbor)
                .is_some_and(|bit| filling >> bit & 1 == 1)
        };
        self.table.at(self
            .neighbors
            .iter()
            .rev()
            .fold(0, |own, it| own << 1 | usize::from(is_mine(it))))
    }
}

//! Writing the tables of a variant.

use super::check::require;
use super::kind::{Kind, KindId, Traits};
use super::records::{Indices, Records, write_number};
use super::{Geometry, MAX_KINDS, Regions, Rules, RulesError};
use crate::slices::Slice;
use crate::tables::TableWriter;
use crate::{Cell, FormatError, Offset, Size};

/// Builds [`Rules`] in a buffer: kinds of constraint, and constraints that fix them to cells.
///
/// The first mistake is kept, and reported by [`finish`](Self::finish).
///
/// ```
/// use gridlet_core::Cell;
/// use gridlet_core::sudoku::{Regions, RulesBuilder, Style, Traits, logic};
///
/// let mut buffer = [0; 100];
/// let mut builder = RulesBuilder::new(&mut buffer, 9, Regions::usual(9));
/// let traits = Traits::new("thermometer", Style::Thermometer);
/// let rising = builder.kind(traits, logic::relation(9, |a, b| a < b));
/// builder.constrain(rising, 0, &[Cell::new(0, 0), Cell::new(1, 1), Cell::new(2, 1)]);
/// assert_eq!(builder.finish()?.kinds().count(), 1);
/// # Ok::<(), gridlet_core::sudoku::RulesError>(())
/// ```
pub struct RulesBuilder<'a> {
    writer: TableWriter<'a>,
    size: Size,
    is_wide: bool,
    records_start: usize,
    kinds: u16,
    outcome: Result<(), RulesError>,
}

impl<'a> RulesBuilder<'a> {
    /// Starts the rules of a Latin square with `side` rows, columns and digits. Its tables are
    /// compact, and hold up to 254 kinds.
    pub fn new(buffer: &'a mut [u8], side: u8, regions: Regions<'_>) -> Self {
        let size = Size::new(side, side).unwrap_or(Size::of::<1, 1>());
        let mut writer = TableWriter::new(buffer);
        let [code, width, height] = regions.header();
        writer.bytes(&[side, code, width, height, 0]);
        Self::after_header(writer, size, false, regions)
    }

    /// Starts the rules of any grid. A cell below its last row is a hidden one.
    pub fn with_geometry(
        buffer: &'a mut [u8],
        Geometry { size, digits, lowest, has_lines, hidden }: Geometry,
        holes: &[Cell],
        regions: Regions<'_>,
    ) -> Self {
        let mut writer = TableWriter::new(buffer);
        let [code, width, height] = regions.header();
        writer.bytes(&[digits, code | Rules::WIDE, width, height, 0, 0]);
        writer.bytes(&[size.width(), size.height(), lowest, has_lines.into()]);
        writer.u16(hidden);
        for byte in 0..size.area().div_ceil(8) {
            let here = holes.iter().map(|&hole| size.index(hole)).filter(|index| index / 8 == byte);
            writer.u8(here.fold(0, |bits, index| bits | 1 << (index % 8)));
        }
        let mut builder = Self::after_header(writer, size, true, regions);
        builder.require(holes.iter().all(|&hole| size.contains(hole)), RulesError::Cells);
        builder
    }

    fn after_header(
        mut writer: TableWriter<'a>,
        size: Size,
        is_wide: bool,
        regions: Regions,
    ) -> Self {
        let mut outcome = Ok(());
        if let Regions::Fixed(map) = regions {
            outcome = require(map.len() == size.area(), RulesError::Regions);
            writer.bytes(map);
        }
        Self { records_start: writer.written().len(), writer, size, is_wide, kinds: 0, outcome }
    }

    /// Adds a kind that demands what a function of [`logic`](super::logic) has encoded.
    pub fn kind(&mut self, traits: Traits<'_>, logic: impl IntoIterator<Item = u8>) -> KindId {
        let mut logic = logic.into_iter();
        let Traits { label, style, is_numbered, is_general, drawn, placement, places } = traits;
        self.require(
            self.is_wide || self.kinds < Records::EVERYWHERE & 0xFF,
            RulesError::NeedsGeometry,
        );
        self.require(usize::from(self.kinds) < MAX_KINDS, RulesError::TooManyKinds);
        self.require(label.len() <= u8::MAX.into(), RulesError::Label);
        let (is_all_given, crossings) =
            placement.map_or((false, 0), |placement| (placement.is_all_given, placement.crossings));
        let has_extras = drawn != 0 || crossings != 0 || !places.is_empty();
        let flags = (u8::from(is_numbered) * Kind::NUMBERED)
            | (u8::from(is_all_given) * Kind::ALL_GIVEN)
            | (u8::from(is_general) * Kind::GENERAL)
            | (u8::from(has_extras) * Kind::EXTRAS);

        write_number(&mut self.writer, self.is_wide, Records::KIND);
        let length_at = self.writer.written().len();
        self.writer.u32(0);
        self.writer.bytes(&[logic.next().unwrap_or(u8::MAX), style.code(), flags]);
        self.writer.bytes(&placement.map_or([0; 4], |placement| {
            [placement.shape as u8, placement.shortest, placement.longest, placement.count]
        }));
        self.writer.u8(label.len() as u8);
        self.writer.bytes(label.as_bytes());
        if has_extras {
            self.writer.u32(2 + places.iter().map(|cells| 1 + cells.len() as u32).sum::<u32>());
            [drawn, crossings].into_iter().for_each(|number| self.writer.u16(number));
            for cells in places {
                let indices = self.indices(cells);
                [cells.len() as u16].into_iter().chain(indices).for_each(|it| self.writer.u16(it));
            }
        }
        logic.for_each(|byte| self.writer.u8(byte));
        let written = self.writer.written();
        let length = written.len().saturating_sub(length_at + 4) as u32;
        if let Some(slot) = written.get_mut(length_at..length_at + 4) {
            slot.copy_from(&length.to_le_bytes());
        }

        let id = KindId(self.kinds);
        self.kinds = self.kinds.saturating_add(1);
        id
    }

    /// Fixes a constraint of `kind` to `cells`. Kinds that need no `value` take 0.
    pub fn constrain(&mut self, kind: KindId, value: i32, cells: &[Cell]) {
        let indices = self.indices(cells);
        self.require(self.is_wide || cells.len() <= 256, RulesError::NeedsGeometry);
        Records::write(&mut self.writer, self.is_wide, (kind, value), indices);
    }

    /// Fixes a constraint of `kind` to every cell and the cell at `offset` from it.
    pub fn constrain_all(&mut self, kind: KindId, offset: Offset) {
        write_number(&mut self.writer, self.is_wide, Records::EVERYWHERE);
        write_number(&mut self.writer, self.is_wide, kind.0);
        self.writer.bytes(&[offset.down as u8, offset.right as u8]);
    }

    /// Checks the rules and returns them.
    ///
    /// # Errors
    ///
    /// The first mistake that was made, or that the buffer is too small.
    pub fn finish(mut self) -> Result<Rules<'a>, RulesError> {
        self.outcome?;
        let (is_wide, end) = (self.is_wide, self.writer.written().len());
        let count =
            self.writer.written().get_mut(Rules::HEADER - 1..).ok_or(FormatError::NoRoom)?;
        count.copy_from(self.kinds.to_le_bytes().span(0..1 + usize::from(is_wide)));
        let mut position = self.records_start;
        while let Some(bytes @ [_, ..]) = self.writer.written().get(position..end) {
            let mut records = Records(Indices { bytes, is_wide });
            let is_kind = records.next_kind().is_some();
            require(is_kind || records.next_constraint().is_some(), RulesError::Cells)?;
            let next = end - records.rest().len();
            if is_kind {
                self.writer.u32((position - self.records_start) as u32);
            }
            position = next;
        }
        Rules::from_tables(self.writer.finish()?)
    }

    fn indices<'c>(&mut self, cells: &'c [Cell]) -> impl ExactSizeIterator<Item = u16> + use<'c> {
        let (size, is_wide) = (self.size, self.is_wide);
        let fits = |&cell: &Cell| size.contains(cell) || is_wide && cell.column < size.width();
        let is_countable = (1..=u16::MAX.into()).contains(&cells.len());
        self.require(is_countable && cells.iter().all(fits), RulesError::Cells);
        cells.iter().map(move |&cell| size.index(cell) as u16)
    }

    fn require(&mut self, condition: bool, otherwise: RulesError) {
        self.outcome = self.outcome.and(require(condition, otherwise));
    }
}

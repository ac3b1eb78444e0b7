//! Writing the tables of a variant.

use super::kind::{Kind, KindId, Traits};
use super::records::Records;
use super::{MAX_KINDS, MAX_SIDE, Regions, Rules, RulesError};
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
    records_start: usize,
    kinds: u8,
    error: Option<RulesError>,
}

impl<'a> RulesBuilder<'a> {
    /// Starts the rules of a grid with `side` rows, columns and digits.
    pub fn new(buffer: &'a mut [u8], side: u8, regions: Regions<'_>) -> Self {
        let size = Size::new(side, side).filter(|_| side <= MAX_SIDE);
        let mut builder = Self {
            writer: TableWriter::new(buffer),
            size: size.unwrap_or(Size::of::<1, 1>()),
            records_start: Rules::HEADER,
            kinds: 0,
            error: size.is_none().then_some(RulesError::Side),
        };
        let [code, width, height] = regions.header();
        builder.writer.bytes(&[side, code, width, height, 0]);
        if let Regions::Fixed(map) = regions {
            builder.require(map.len() == builder.size.area(), RulesError::Regions);
            builder.writer.bytes(map);
            builder.records_start += map.len();
        }
        builder
    }

    /// Adds a kind that demands what a function of [`logic`](super::logic) has encoded.
    pub fn kind(&mut self, traits: Traits<'_>, logic: impl IntoIterator<Item = u8>) -> KindId {
        let mut logic = logic.into_iter();
        let Traits { label, style, is_numbered, placement } = traits;
        self.require(usize::from(self.kinds) < MAX_KINDS, RulesError::TooManyKinds);
        self.require(label.len() <= u8::MAX.into(), RulesError::Label);
        let is_all_given = placement.is_some_and(|placement| placement.is_all_given);
        let flags =
            (u8::from(is_numbered) * Kind::NUMBERED) | (u8::from(is_all_given) * Kind::ALL_GIVEN);

        self.writer.u8(Records::KIND);
        let length_at = self.writer.written().len();
        self.writer.u32(0);
        self.writer.bytes(&[logic.next().unwrap_or(u8::MAX), style.code(), flags]);
        self.writer.bytes(&placement.map_or([0; 4], |placement| {
            [placement.shape as u8, placement.shortest, placement.longest, placement.count]
        }));
        self.writer.u8(label.len() as u8);
        self.writer.bytes(label.as_bytes());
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
        let size = self.size;
        let header = Records::header(kind, value, cells.len());
        let on_grid = cells.iter().all(|&cell| size.contains(cell));
        self.require(header.is_some() && on_grid, RulesError::Cells);
        self.writer.bytes(&header.unwrap_or_default());
        cells.iter().for_each(|&cell| self.writer.u8(size.index(cell) as u8));
    }

    /// Fixes a constraint of `kind` to every cell and the cell at `offset` from it.
    pub fn constrain_all(&mut self, kind: KindId, offset: Offset) {
        self.writer.bytes(&[Records::EVERYWHERE, kind.0, offset.down as u8, offset.right as u8]);
    }

    /// Checks the rules and returns them.
    ///
    /// # Errors
    ///
    /// The first mistake that was made, or that the buffer is too small.
    pub fn finish(mut self) -> Result<Rules<'a>, RulesError> {
        self.error.map_or(Ok(()), Err)?;
        *self.writer.written().get_mut(Rules::HEADER - 1).ok_or(FormatError::NoRoom)? = self.kinds;
        let end = self.writer.written().len();
        let mut position = self.records_start;
        while let Some((is_kind, rest)) =
            Records::skip(self.writer.written().get(position..end).unwrap_or_default())
        {
            let next = end - rest.len();
            if is_kind {
                self.writer.u32((position - self.records_start) as u32);
            }
            position = next;
        }
        Rules::from_tables(self.writer.finish()?)
    }

    fn require(&mut self, condition: bool, otherwise: RulesError) {
        if !condition {
            self.error.get_or_insert(otherwise);
        }
    }
}

//! Kinds and constraints as they are stored, in the rules and among a puzzle's clues.

use super::KindId;
use crate::scene::Cells;
use crate::tables::TableWriter;
use crate::{Offset, Size};

/// Numbers of one byte each or, in wide tables, of two. Mostly they are cells, by their place in
/// reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Indices<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) is_wide: bool,
}

impl<'a> Indices<'a> {
    pub(super) const fn wide(bytes: &'a [u8]) -> Self {
        Self { bytes, is_wide: true }
    }

    /// Takes so many numbers off the front.
    pub(super) fn split_off(&mut self, count: usize) -> Option<Self> {
        Some(Self { bytes: self.bytes.split_off(..count << u8::from(self.is_wide))?, ..*self })
    }

    /// The number at `place`.
    pub(super) fn at(mut self, place: usize) -> u16 {
        self.split_off(place).and_then(|_| self.next()).unwrap_or(0)
    }

    /// Takes a 32-bit number off the front.
    pub(super) fn next_long(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(*self.bytes.split_off(..4)?.first_chunk()?))
    }

    pub(super) const fn as_cells(self, size: Size) -> Cells<'a> {
        match self.is_wide {
            true => Cells::Wide(self.bytes.as_chunks().0, size),
            false => Cells::Indexed(self.bytes, size),
        }
    }
}

impl Iterator for Indices<'_> {
    type Item = u16;

    #[cfg_attr(target_os = "none", inline(never))]
    fn next(&mut self) -> Option<u16> {
        let low = *self.bytes.split_off_first()?;
        let high = if self.is_wide { *self.bytes.split_off_first()? } else { 0 };
        Some(u16::from_le_bytes([low, high]))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let length = self.bytes.len() >> u8::from(self.is_wide);
        (length, Some(length))
    }
}

impl ExactSizeIterator for Indices<'_> {
    fn len(&self) -> usize {
        self.size_hint().0
    }
}

/// A constraint as it is stored.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub(super) kind: KindId,
    pub(super) value: i32,
    /// None, if it holds on every pair of cells at the offset in its value.
    pub(super) cells: Indices<'a>,
}

impl Record<'_> {
    pub(super) const fn offset(&self) -> Option<Offset> {
        let [down, right, ..] = self.value.to_le_bytes();
        if self.cells.bytes.is_empty() { Some(Offset::new(down as i8, right as i8)) } else { None }
    }
}

/// The constraints in a run of records.
///
/// A constraint is its kind, the number of its cells less one, a 32-bit value, and its cells. A kind,
/// which is skipped, is [`KIND`](Self::KIND), a 32-bit length, and its body. A constraint on every
/// pair at an offset is [`EVERYWHERE`](Self::EVERYWHERE), its kind, and two bytes for the offset.
#[derive(Clone, Debug)]
pub(super) struct Records<'a>(pub(super) Indices<'a>);

impl<'a> Records<'a> {
    /// Tables that are not wide have the low byte of these.
    pub(super) const KIND: u16 = u16::MAX;
    pub(super) const EVERYWHERE: u16 = u16::MAX - 1;

    /// Writes a constraint, which must have a cell.
    pub(super) fn write(
        writer: &mut TableWriter<'_>,
        is_wide: bool,
        (kind, value): (KindId, i32),
        cells: impl ExactSizeIterator<Item = u16>,
    ) {
        write_number(writer, is_wide, kind.0);
        write_number(writer, is_wide, (cells.len() as u16).wrapping_sub(1));
        writer.u32(value as u32);
        cells.for_each(|cell| write_number(writer, is_wide, cell));
    }

    /// The bytes that have not been read.
    pub(super) const fn rest(&self) -> &'a [u8] {
        self.0.bytes
    }

    /// Passes the next record and returns its body, if it is a kind.
    pub(super) fn next_kind(&mut self) -> Option<&'a [u8]> {
        let mut rest = self.0;
        rest.next().filter(|&code| self.is(Self::KIND, code))?;
        let length = rest.next_long()?;
        let body = rest.bytes.split_off(..length as usize)?;
        self.0 = rest;
        Some(body)
    }

    /// Passes the next record, which is no kind.
    pub(super) fn next_constraint(&mut self) -> Option<Record<'a>> {
        let mut rest = self.0;
        let (first, second) = (rest.next()?, rest.next()?);
        let (kind, value, count) = if self.is(Self::EVERYWHERE, first) {
            (second, u16::from_le_bytes(*rest.bytes.split_off(..2)?.first_chunk()?).into(), 0)
        } else {
            (first, rest.next_long()? as i32, usize::from(second) + 1)
        };
        let cells = rest.split_off(count)?;
        self.0 = rest;
        Some(Record { kind: KindId(kind), value, cells })
    }

    const fn is(&self, marker: u16, code: u16) -> bool {
        code == if self.0.is_wide { marker } else { marker & 0xFF }
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        while self.next_kind().is_some() {}
        self.next_constraint()
    }
}

pub(super) fn write_number(writer: &mut TableWriter<'_>, is_wide: bool, number: u16) {
    if is_wide { writer.u16(number) } else { writer.u8(number as u8) }
}

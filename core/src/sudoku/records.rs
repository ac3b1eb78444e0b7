//! Kinds and constraints as they are stored, in the rules and among a puzzle's clues.

use super::KindId;
use crate::Offset;

/// A constraint as it is stored.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub(super) kind: KindId,
    pub(super) value: i32,
    /// None, if it holds on every pair of cells at the offset in its value.
    pub(super) cells: &'a [u8],
}

impl Record<'_> {
    pub(super) const fn offset(&self) -> Option<Offset> {
        let [down, right, ..] = self.value.to_le_bytes();
        if self.cells.is_empty() { Some(Offset::new(down as i8, right as i8)) } else { None }
    }
}

/// The constraints in a run of records.
///
/// A constraint is its kind, the number of its cells less one, a 32-bit value, and its cells. A kind,
/// which is skipped, is [`KIND`](Self::KIND), a 32-bit length, and its body. A constraint on every
/// pair at an offset is [`EVERYWHERE`](Self::EVERYWHERE), its kind, and the offset.
#[derive(Clone, Debug)]
pub(super) struct Records<'a>(&'a [u8]);

impl<'a> Records<'a> {
    pub(super) const KIND: u8 = u8::MAX;
    pub(super) const EVERYWHERE: u8 = u8::MAX - 1;
    pub(super) const HEADER: usize = 6;

    pub(super) const fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// What comes before a constraint's cells, if their number can be stored.
    pub(super) fn header(kind: KindId, value: i32, cells: usize) -> Option<[u8; Records::HEADER]> {
        let [a, b, c, d] = value.to_le_bytes();
        Some([kind.0, cells.checked_sub(1)?.try_into().ok()?, a, b, c, d])
    }

    /// The bytes that have not been read.
    pub(super) const fn rest(&self) -> &'a [u8] {
        self.0
    }

    /// Whether every byte was part of a record.
    pub(super) const fn is_finished(&self) -> bool {
        self.0.is_empty()
    }

    /// The body of the kind that `bytes` start with, and what follows.
    pub(super) fn kind_body(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        let (&[Self::KIND, length @ ..], rest) = bytes.split_first_chunk::<5>()? else {
            return None;
        };
        rest.split_at_checked(u32::from_le_bytes(length) as usize)
    }

    fn constraint(bytes: &[u8]) -> Option<(Record<'_>, &[u8])> {
        if let &[Self::EVERYWHERE, kind, down, right, ref rest @ ..] = bytes {
            let value = i32::from_le_bytes([down, right, 0, 0]);
            return Some((Record { kind: KindId(kind), value, cells: &[] }, rest));
        }
        let (&[kind, last, value @ ..], rest) = bytes.split_first_chunk::<{ Records::HEADER }>()?;
        let (cells, rest) = rest.split_at_checked(usize::from(last) + 1)?;
        Some((Record { kind: KindId(kind), value: i32::from_le_bytes(value), cells }, rest))
    }

    /// Whether `bytes` start with a kind, and what follows their first record.
    pub(super) fn skip(bytes: &[u8]) -> Option<(bool, &[u8])> {
        let kind = Self::kind_body(bytes).map(|(_, rest)| (true, rest));
        kind.or_else(|| Some((false, Self::constraint(bytes)?.1)))
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        while let Some((_, rest)) = Self::kind_body(self.0) {
            self.0 = rest;
        }
        let (record, rest) = Self::constraint(self.0)?;
        self.0 = rest;
        Some(record)
    }
}

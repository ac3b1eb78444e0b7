//! Reading and writing the byte tables that hold a variant's rules. Numbers are little-endian.

use crate::FormatError;
use crate::slices::Slice;

/// Takes tables apart without copying them.
#[derive(Clone, Copy)]
pub(crate) struct TableReader<'a>(&'a [u8]);

impl<'a> TableReader<'a> {
    pub(crate) const fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// What has not been read.
    pub(crate) const fn rest(&self) -> &'a [u8] {
        self.0
    }

    pub(crate) fn bytes(&mut self, count: usize) -> Result<&'a [u8], FormatError> {
        self.0.split_off(..count).ok_or(FormatError::Damaged)
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let (&array, rest) = self.0.split_first_chunk().ok_or(FormatError::Damaged)?;
        self.0 = rest;
        Ok(array)
    }

    pub(crate) fn u32(&mut self) -> Result<u32, FormatError> {
        self.array().map(u32::from_le_bytes)
    }
}

/// Fills a buffer. Running out of room is reported once, by [`finish`](Self::finish).
pub(crate) struct TableWriter<'a> {
    buffer: &'a mut [u8],
    length: usize,
}

impl<'a> TableWriter<'a> {
    pub(crate) const fn new(buffer: &'a mut [u8]) -> Self {
        Self { buffer, length: 0 }
    }

    /// What has been written, to read or amend.
    pub(crate) fn written(&mut self) -> &mut [u8] {
        self.buffer.get_mut(..self.length).unwrap_or_default()
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        let end = self.length.saturating_add(bytes.len());
        if let Some(room) = self.buffer.get_mut(self.length..end) {
            room.copy_from(bytes);
        }
        self.length = end;
    }

    pub(crate) fn u8(&mut self, value: u8) {
        self.bytes(&[value]);
    }

    pub(crate) fn u16(&mut self, value: u16) {
        self.bytes(&value.to_le_bytes());
    }

    pub(crate) fn u32(&mut self, value: u32) {
        self.bytes(&value.to_le_bytes());
    }

    pub(crate) fn finish(self) -> Result<&'a [u8], FormatError> {
        self.buffer.get(..self.length).ok_or(FormatError::NoRoom)
    }
}

//! A game in progress as a few bytes.

use crate::checksum::crc32;
use crate::tables::TableReader;
use crate::{FormatError, GameKind};

const VERSION: u8 = 1;
/// The version and game (four bits each), then the length of the position (24 bits).
const HEADER: usize = 4;
const CHECKSUM: usize = 4;

/// The size of a save whose position takes `bits`.
pub(crate) const fn save_size(bits: usize) -> usize {
    HEADER + bits.div_ceil(8) + CHECKSUM
}

/// A game that fits in an EEPROM: its puzzle and position, without its rules or history.
///
/// The checksum covers the rules too, so a save opens only in a game of the same variant.
pub trait Save: Pack {
    /// The most bytes that [`save`](Self::save) writes for this type.
    const MAX_SAVE: usize = save_size(Self::MAX_BITS);

    /// Writes the game into `buffer`, and returns the part that it fills.
    ///
    /// # Errors
    ///
    /// If `buffer` is too small.
    fn save<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b [u8], FormatError> {
        let (header, body) = buffer.split_first_chunk_mut::<HEADER>().ok_or(FormatError::NoRoom)?;
        let mut writer = BitWriter { bytes: body, position: 0 };
        self.pack(&mut writer);
        let length = writer.position.div_ceil(8);
        *header = ((length as u32) << 8 | u32::from(VERSION << 4 | Self::KIND as u8)).to_le_bytes();
        let (position, rest) = body.split_at_mut_checked(length).ok_or(FormatError::NoRoom)?;
        *rest.first_chunk_mut().ok_or(FormatError::NoRoom)? =
            crc32(&[self.tables(), header, position]);
        buffer.get(..HEADER + length + CHECKSUM).ok_or(FormatError::NoRoom)
    }

    /// Replaces the puzzle and position with saved ones. Bytes after the save are ignored.
    ///
    /// # Errors
    ///
    /// If the save is damaged, newer, too large for this type, or of another game or variant. The
    /// game is then unchanged.
    fn restore(&mut self, bytes: &[u8]) -> Result<(), FormatError> {
        let body = unseal(bytes, Self::KIND, self.tables())?;
        let mut restored = self.clone();
        restored.unpack(&mut BitReader { bytes: body, position: 0 })?;
        *self = restored;
        Ok(())
    }
}

impl<G: Pack> Save for G {}

/// The position in a save. It is not generic, so that a firmware of several games links it once.
fn unseal<'b>(bytes: &'b [u8], kind: GameKind, tables: &[u8]) -> Result<&'b [u8], FormatError> {
    let mut reader = TableReader::new(bytes);
    let header @ [tag, ..] = reader.array::<HEADER>()?;
    match (tag >> 4, tag & 15) {
        // Erased memory is all zeros or all ones.
        (0, _) | (15, 15) => return Err(FormatError::Damaged),
        (version, _) if version > VERSION => return Err(FormatError::Newer),
        (_, other) if other != kind as u8 => return Err(FormatError::OtherGame),
        _ => {}
    }
    let body = reader.bytes((u32::from_le_bytes(header) >> 8) as usize)?;
    (reader.array()? == crc32(&[tables, &header, body])).then_some(body).ok_or(FormatError::Damaged)
}

/// A game's part in [`Save`]. It is not exported, so that the layouts stay ours to version.
pub trait Pack: Clone {
    /// The game.
    const KIND: GameKind;
    /// The most bits that `pack` writes.
    const MAX_BITS: usize;

    /// The tables of the rules in force.
    fn tables(&self) -> &[u8];

    /// Writes the puzzle and the position.
    fn pack(&self, writer: &mut BitWriter<'_>);

    /// Reads and validates what `pack` wrote. On failure the game is thrown away.
    fn unpack(&mut self, reader: &mut BitReader<'_>) -> Result<(), FormatError>;
}

/// Writes numbers of any width up to 32 bits, low bit first.
pub struct BitWriter<'a> {
    bytes: &'a mut [u8],
    position: usize,
}

impl BitWriter<'_> {
    pub(crate) fn write(&mut self, value: impl Into<u32>, width: u32) {
        self.write_bits(value.into(), width);
    }

    fn write_bits(&mut self, value: u32, width: u32) {
        for bit in 0..width {
            let shift = self.position % 8;
            let kept = (1 << shift) - 1;
            let new = ((value >> bit & 1) as u8) << shift;
            // A buffer that is too short is reported once, from the position.
            if let Some(byte) = self.bytes.get_mut(self.position / 8) {
                *byte = *byte & kept | new;
            }
            self.position += 1;
        }
    }
}

/// Reads what a [`BitWriter`] wrote.
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl BitReader<'_> {
    pub(crate) fn read(&mut self, width: u32) -> Result<u32, FormatError> {
        (0..width).try_fold(0, |value, bit| {
            let byte = self.bytes.get(self.position / 8).ok_or(FormatError::Damaged)?;
            let next = byte >> (self.position % 8) & 1;
            self.position += 1;
            Ok(value | u32::from(next) << bit)
        })
    }
}

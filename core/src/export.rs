//! The envelope that carries a variant from a script to a chip.

use crate::checksum::crc32;
use crate::save::save_size;
use crate::tables::{TableReader, TableWriter};
use crate::{FormatError, GameKind};

const MAGIC: [u8; 4] = *b"GRDL";
const VERSION: u8 = 2;

/// A variant as `gridlet export` writes it, read in place.
///
/// The bytes are `GRDL`, the version, the [`GameKind`], the length of each of the [`Sections`] (32 bits,
/// little-endian), those sections, and a CRC-32 of all that. Version 1 has only the first two. Anything
/// after it, such as the rest of a flash page, is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export<'a> {
    bytes: &'a [u8],
    sections: [&'a [u8]; 4],
}

/// What an [`Export`] holds, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sections<'a> {
    /// The rules.
    pub tables: &'a [u8],
    /// Ready puzzles, as one [save](crate::Save) after another.
    pub puzzles: &'a [u8],
    /// What a menu calls it.
    pub name: &'a str,
    /// The rules in words.
    pub about: &'a str,
}

impl<'a> Export<'a> {
    /// Checks `bytes`, which should hold a variant of `game`.
    ///
    /// # Errors
    ///
    /// If they are damaged, from a newer release, or for another game.
    pub fn open(game: GameKind, bytes: &'a [u8]) -> Result<Self, FormatError> {
        let export = Self::read(bytes)?;
        if export.is_of(game) { Ok(export) } else { Err(FormatError::OtherGame) }
    }

    /// The exports of any games that follow each other in `bytes`, up to the first that cannot be read.
    pub fn all(bytes: &'a [u8]) -> impl Iterator<Item = Self> + Clone {
        let mut rest = bytes;
        core::iter::from_fn(move || {
            let export = Self::read(rest).ok()?;
            rest.split_off(..export.bytes.len()).and(Some(export))
        })
    }

    fn read(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let mut reader = TableReader::new(bytes);
        let count = match (reader.array()?, reader.array()?) {
            (MAGIC, [1, _]) => 2,
            (MAGIC, [VERSION, _]) => 4,
            (MAGIC, [version, _]) if version > VERSION => return Err(FormatError::Newer),
            _ => return Err(FormatError::Damaged),
        };
        let (mut lengths, mut sections) =
            (TableReader::new(reader.bytes(4 * count)?), [&[][..]; 4]);
        for section in sections.iter_mut().take(count) {
            *section = reader.bytes(lengths.u32()? as usize)?;
        }
        let read = |reader: TableReader<'_>| {
            TableReader::new(bytes).bytes(bytes.len() - reader.rest().len())
        };
        let checked = read(reader)?;
        if reader.array()? != crc32(&[checked]) {
            return Err(FormatError::Damaged);
        }
        Ok(Self { bytes: read(reader)?, sections })
    }

    /// Whether it is a variant of `game`.
    pub fn is_of(&self, game: GameKind) -> bool {
        self.bytes.get(MAGIC.len() + 1) == Some(&(game as u8))
    }

    /// All of it.
    pub const fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// A number that tells it from other exports.
    pub fn checksum(&self) -> u32 {
        self.bytes.last_chunk().copied().map_or(0, u32::from_le_bytes)
    }

    /// The rules, for the game's `Rules::from_tables`.
    pub const fn tables(&self) -> &'a [u8] {
        self.sections[0]
    }

    /// The first of its [`puzzles`](Self::puzzles), if it has any.
    pub fn puzzle(&self) -> Option<&'a [u8]> {
        self.puzzles().next()
    }

    /// The script's own puzzle or the pack that `--count` made, each for
    /// [`Save::restore`](crate::Save::restore).
    pub fn puzzles(&self) -> impl Iterator<Item = &'a [u8]> + Clone + use<'a> {
        let mut rest = self.sections[1];
        core::iter::from_fn(move || {
            let length = TableReader::new(rest).u32().ok()? >> 8;
            rest.split_off(..save_size(8 * length as usize))
        })
    }

    /// What a menu calls it. An export of release 0.1 has no name.
    pub fn name(&self) -> &'a str {
        str::from_utf8(self.sections[2]).unwrap_or_default()
    }

    /// The rules in words. An export of release 0.1 has none.
    pub fn about(&self) -> &'a str {
        str::from_utf8(self.sections[3]).unwrap_or_default()
    }
}

impl Sections<'_> {
    /// The bytes of their export.
    pub fn size(&self) -> usize {
        MAGIC.len() + 2 + self.in_order().iter().map(|section| 4 + section.len()).sum::<usize>() + 4
    }

    /// Writes them into `buffer` as a variant of `game`, and returns the part that it fills.
    ///
    /// # Errors
    ///
    /// If `buffer` is too small.
    pub fn write<'b>(&self, game: GameKind, buffer: &'b mut [u8]) -> Result<&'b [u8], FormatError> {
        let mut writer = TableWriter::new(buffer);
        writer.bytes(&MAGIC);
        writer.bytes(&[VERSION, game as u8]);
        for section in self.in_order() {
            writer.u32(section.len().try_into().map_err(|_| FormatError::NoRoom)?);
        }
        self.in_order().into_iter().for_each(|section| writer.bytes(section));
        let checksum = crc32(&[writer.written()]);
        writer.bytes(&checksum);
        writer.finish()
    }

    const fn in_order(&self) -> [&[u8]; 4] {
        [self.tables, self.puzzles, self.name.as_bytes(), self.about.as_bytes()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAVES: [&[u8]; 2] = [b"\x14\x01\0\0a1234", b"\x14\x02\0\0bc1234"];

    fn exported(game: GameKind) -> std::vec::Vec<u8> {
        let sections =
            Sections { tables: b"rules", puzzles: &SAVES.concat(), name: "né", about: "Words." };
        sections.write(game, &mut std::vec![0; sections.size()]).unwrap().to_vec()
    }

    #[test]
    fn exports_are_read_as_they_were_written_one_after_another() {
        let flash =
            [exported(GameKind::Mines), exported(GameKind::Slide), [0xFF; 40].into()].concat();
        let export = Export::open(GameKind::Mines, &flash).unwrap();
        assert_eq!(
            (export.tables(), export.name(), export.about()),
            (&b"rules"[..], "né", "Words.")
        );
        assert!(export.puzzles().eq(SAVES));
        assert_eq!(Export::open(GameKind::Slide, &flash), Err(FormatError::OtherGame));
        assert!(Export::all(&flash).map(|it| it.is_of(GameKind::Slide)).eq([false, true]));
    }

    #[test]
    fn every_changed_bit_and_every_cut_is_refused() {
        let bytes = exported(GameKind::Mines);
        for bit in 0..bytes.len() * 8 {
            let mut changed = bytes.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            let newer = changed[4] > VERSION;
            let expected = if newer { FormatError::Newer } else { FormatError::Damaged };
            assert_eq!(Export::open(GameKind::Mines, &changed), Err(expected));
            assert!(Export::open(GameKind::Mines, &bytes[..bit / 8]).is_err());
        }
    }
}

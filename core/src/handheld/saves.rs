//! Saves in flash that survive a power cut.
//!
//! The flash is two banks. One of them is a log of records, of which the last under each key counts.
//! When it is full, those are copied to the other, which then takes over. A record, and a bank, counts
//! only once its header is there, and that is written last. A header holds each of its bits twice, once
//! inverted; since writing only clears bits and erasing only sets them, neither can leave half of one
//! that looks whole.

use core::fmt;

use embedded_storage::nor_flash::NorFlash;

use super::Handheld;
use crate::FormatError;
use crate::slices::Slice;

/// All is read and written in blocks, each once, so that any flash whose words divide this will do.
const BLOCK: u32 = 32;
const ERASED: Block = [0xFF; _];

type Block = [u8; BLOCK as usize];

/// Saved games, each under a key. After a power cut, each is either as it was or as it was being stored.
pub struct Saves<F> {
    flash: F,
}

/// For a bank, `key` counts the times that the banks have changed places.
#[derive(Clone, Copy)]
struct Header {
    at: u32,
    key: u32,
    length: u32,
}

impl Header {
    const fn body(self) -> u32 {
        self.at + BLOCK
    }

    /// Where the next record starts.
    const fn end(self) -> u32 {
        self.body().saturating_add(self.length.div_ceil(BLOCK).saturating_mul(BLOCK))
    }
}

type Stored<T, F> = Result<T, SaveError<<F as embedded_storage::nor_flash::ErrorType>::Error>>;

impl<F: NorFlash> Saves<F> {
    /// Takes all of `flash`, whatever it holds. Half of it must have room for the latest save under each
    /// key, and the more it has beyond that, the less it wears.
    pub const fn new(flash: F) -> Self {
        const {
            let block = BLOCK as usize;
            assert!(block.is_multiple_of(F::READ_SIZE) && block.is_multiple_of(F::WRITE_SIZE));
            assert!(F::ERASE_SIZE.is_multiple_of(block));
        }
        Self { flash }
    }

    /// Reads what was last stored under `key` into `buffer`, and returns the part that it fills. That
    /// is empty if nothing was.
    ///
    /// # Errors
    ///
    /// If the flash fails, or `buffer` is too small.
    pub fn load<'b>(&mut self, key: u32, buffer: &'b mut [u8]) -> Stored<&'b [u8], F> {
        let Some(bank) = self.bank()? else { return Ok(&[]) };
        let Some(record) = self.last(bank, Some(key))? else { return Ok(&[]) };
        let bytes = buffer.get_mut(..record.length as usize).ok_or(SaveError::NoRoom)?;
        for (chunk, index) in bytes.chunks_mut(BLOCK as usize).zip(0..) {
            let block = self.read(record.body() + index * BLOCK)?;
            chunk.copy_from(block.span(0..chunk.len()));
        }
        Ok(bytes)
    }

    /// Stores `bytes` under `key`. Storing none forgets the key.
    ///
    /// # Errors
    ///
    /// If the flash fails or is full. What was stored before is then still there.
    pub fn store(&mut self, key: u32, bytes: &[u8]) -> Stored<(), F> {
        let old = self.bank()?;
        if let Some(bank) = old {
            let at = self.last(bank, None)?.unwrap_or(bank).end();
            let record = Header { at, key, length: bytes.len() as u32 };
            // A power cut may have left half a record there.
            if self.fits(bank, record) && self.is_erased(record)? {
                return self.append(record, bytes);
            }
        }
        let at = if old.is_some_and(|bank| bank.at == 0) { self.bank_size() } else { 0 };
        let bank = Header { at, key: old.map_or(0, |bank| bank.key + 1), length: 0 };
        let mut last = Header { at: bank.end(), key, length: bytes.len() as u32 };
        if !self.fits(bank, last) {
            return Err(SaveError::NoRoom);
        }
        self.flash.erase(at, at + self.bank_size()).map_err(SaveError::Flash)?;
        self.append(last, bytes)?;
        let mut before = old;
        while let Some((old, passed)) = old.zip(before) {
            before = self.next(old, passed)?;
            let Some(record) = before.filter(|it| it.key != key && it.length > 0) else { continue };
            if self.last(old, Some(record.key))?.is_some_and(|latest| latest.at == record.at) {
                last = Header { at: last.end(), ..record };
                self.copy(record, last, bank)?;
            }
        }
        self.seal(bank)
    }

    /// Goes on with the game that [`keep`](Self::keep) stored for the variant of `handheld`, and says
    /// whether there was one. `buffer` must have room for the game's `MAX_SAVE`.
    ///
    /// # Errors
    ///
    /// If the flash fails, or the save cannot be read.
    pub fn resume(&mut self, handheld: &mut Handheld<'_>, buffer: &mut [u8]) -> Stored<bool, F> {
        let bytes = self.load(handheld.round.export().checksum(), buffer)?;
        Ok(!bytes.is_empty() && handheld.restore(bytes).map(|()| true)?)
    }

    /// Stores the game of `handheld` if that has changed, or forgets it if it is over.
    ///
    /// # Errors
    ///
    /// If the flash fails or is full, or `buffer` is too small.
    pub fn keep(&mut self, handheld: &mut Handheld<'_>, buffer: &mut [u8]) -> Stored<(), F> {
        if !handheld.take_change() {
            return Ok(());
        }
        let round = &handheld.round;
        let bytes = if round.status().0.is_over() { &[] } else { round.save(buffer)? };
        self.store(round.export().checksum(), bytes)
    }

    fn bank_size(&self) -> u32 {
        (self.flash.capacity() / F::ERASE_SIZE / 2 * F::ERASE_SIZE) as u32
    }

    /// The bank that is in use, if either has ever been.
    fn bank(&mut self) -> Stored<Option<Header>, F> {
        if self.bank_size() == 0 {
            return Err(SaveError::NoRoom);
        }
        let banks = [self.header(0)?, self.header(self.bank_size())?];
        Ok(banks.into_iter().flatten().max_by_key(|bank| bank.key))
    }

    fn fits(&self, bank: Header, record: Header) -> bool {
        record.end() <= bank.at + self.bank_size()
    }

    fn next(&mut self, bank: Header, record: Header) -> Stored<Option<Header>, F> {
        if !self.fits(bank, Header { at: record.end(), length: 0, ..record }) {
            return Ok(None);
        }
        Ok(self.header(record.end())?.filter(|&next| self.fits(bank, next)))
    }

    /// The last record in `bank` under `key`, or under any.
    fn last(&mut self, bank: Header, key: Option<u32>) -> Stored<Option<Header>, F> {
        let (mut passed, mut last) = (bank, None);
        while let Some(record) = self.next(bank, passed)? {
            passed = record;
            last = Some(record).filter(|_| key.is_none_or(|key| key == record.key)).or(last);
        }
        Ok(last)
    }

    fn is_erased(&mut self, record: Header) -> Stored<bool, F> {
        for index in 0..(record.end() - record.at) / BLOCK {
            if self.read(record.at + index * BLOCK)? != ERASED {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn append(&mut self, record: Header, bytes: &[u8]) -> Stored<(), F> {
        for (chunk, index) in bytes.chunks(BLOCK as usize).zip(0..) {
            self.write(record.body() + index * BLOCK, chunk)?;
        }
        self.seal(record)
    }

    fn copy(&mut self, from: Header, to: Header, bank: Header) -> Stored<(), F> {
        if !self.fits(bank, to) {
            return Err(SaveError::NoRoom);
        }
        for index in 0..from.length.div_ceil(BLOCK) {
            let block = self.read(from.body() + index * BLOCK)?;
            self.write(to.body() + index * BLOCK, &block)?;
        }
        self.seal(to)
    }

    fn header(&mut self, at: u32) -> Stored<Option<Header>, F> {
        let words: [u32; 8] = bytemuck::cast(self.read(at)?);
        let [key, length, not_key, not_length, ..] = words;
        Ok(((key, length) == (!not_key, !not_length)).then_some(Header { at, key, length }))
    }

    fn seal(&mut self, Header { at, key, length }: Header) -> Stored<(), F> {
        self.write(at, &bytemuck::cast::<_, [u8; 16]>([key, length, !key, !length]))
    }

    fn read(&mut self, at: u32) -> Stored<Block, F> {
        let mut block = ERASED;
        self.flash.read(at, &mut block).map_err(SaveError::Flash)?;
        Ok(block)
    }

    fn write(&mut self, at: u32, bytes: &[u8]) -> Stored<(), F> {
        let mut block = ERASED;
        block.copy_from(bytes);
        self.flash.write(at, &block).map_err(SaveError::Flash)
    }
}

/// Why a game could not be stored or loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SaveError<E> {
    /// The flash has failed.
    Flash(E),
    /// The flash or the buffer is too small.
    NoRoom,
    /// The save is not one of this game.
    Format(FormatError),
}

impl<E> From<FormatError> for SaveError<E> {
    fn from(error: FormatError) -> Self {
        if error == FormatError::NoRoom { Self::NoRoom } else { Self::Format(error) }
    }
}

impl<E> fmt::Display for SaveError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flash(_) => f.write_str("the flash has failed"),
            Self::NoRoom => f.write_str("there is no room for the save"),
            Self::Format(error) => error.fmt(f),
        }
    }
}

impl<E: fmt::Debug> core::error::Error for SaveError<E> {}

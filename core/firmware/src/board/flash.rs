//! The flash that is set aside for saves.

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

use crate::chip::{self, SAVES};
use crate::register::Register;

const CAPACITY: usize = 16 << 10;
pub(crate) const PAGE: usize = 1 << 10;

/// 16 KB, which `memory.x` must leave free.
pub struct Flash(pub(crate) ());

/// The words from `offset` to the end.
pub(crate) fn words(offset: usize) -> impl Iterator<Item = Register<u32>> {
    // SAFETY: they are aligned, and lie where the linker puts nothing.
    (offset / 4..CAPACITY / 4).map(|index| unsafe { Register::at(SAVES + 4 * index) })
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        let pairs = bytes.as_chunks_mut().0.iter_mut().zip(words(offset as usize));
        pairs.for_each(|(bytes, word)| *bytes = word.read().to_le_bytes());
        Ok(())
    }

    fn capacity(&self) -> usize {
        CAPACITY
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        (from as usize / PAGE..to as usize / PAGE).for_each(|page| chip::erase_page(page * PAGE));
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        let pairs = bytes.as_chunks().0.iter().zip(words(offset as usize));
        pairs.for_each(|(&bytes, word)| chip::program(word, u32::from_le_bytes(bytes)));
        Ok(())
    }
}

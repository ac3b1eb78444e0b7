//! Cuts the power at every byte that saving writes or erases.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use gridlet_core::handheld::{SaveError, Saves};
use gridlet_core::random::{self, Rng};

const PAGE: usize = 128;
const KEYS: [u32; 3] = [0, 7, u32::MAX];

#[derive(Clone)]
struct Flash {
    bytes: Vec<u8>,
    /// The bytes that it changes before the power goes. Of the next it changes only these bits.
    power: usize,
    torn_bits: u8,
}

impl Flash {
    fn change(&mut self, at: usize, wanted: u8) -> Result<(), NorFlashErrorKind> {
        let bits = if self.power == 0 { self.torn_bits } else { 0xFF };
        self.bytes[at] = self.bytes[at] & !bits | wanted & bits;
        self.power = self.power.checked_sub(1).ok_or(NorFlashErrorKind::Other)?;
        Ok(())
    }

    fn contents(&mut self) -> Result<BTreeMap<u32, Vec<u8>>> {
        let load = |key| Ok((key, Saves::new(&mut *self).load(key, &mut [0; 1024])?.to_vec()));
        KEYS.into_iter().map(load).collect()
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 8;
    const ERASE_SIZE: usize = PAGE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        // Backwards, a bank's header outlasts its records, which is the worse order.
        (from..to).rev().try_for_each(|at| self.change(at as usize, 0xFF))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        let old = &self.bytes[offset as usize..][..bytes.len()];
        assert!(old.iter().all(|&byte| byte == 0xFF), "a word is written twice");
        (offset as usize..).zip(bytes).try_for_each(|(at, &byte)| self.change(at, byte))
    }
}

/// Returns how many cuts it tried.
pub fn try_every_byte() -> Result<usize> {
    let (mut rng, mut cuts) = (random::seeded(1), 0);
    // It starts with rubbish.
    let bytes = (0..8 * PAGE).map(|_| rng.next_u32() as u8).collect();
    let mut flash = Flash { bytes, power: usize::MAX, torn_bits: 0 };
    let mut before = flash.contents()?;
    ensure!(before.values().all(Vec::is_empty), "rubbish is taken for a save");
    for turn in 0..40 {
        let key = KEYS[random::below(&mut rng, KEYS.len())];
        let length = if turn % 9 == 8 { 0 } else { 1 + random::below(&mut rng, 90) };
        let save: Vec<_> = (0..length).map(|_| rng.next_u32() as u8).collect();
        let mut after = before.clone();
        after.insert(key, save.clone());
        for power in 0.. {
            let mut cut = Flash { power, torn_bits: rng.next_u32() as u8, ..flash.clone() };
            let is_whole = Saves::new(&mut cut).store(key, &save).is_ok();
            cut.power = usize::MAX;
            let mut found = cut.contents()?;
            ensure!(
                found == after || found == before && !is_whole,
                "save {turn}, cut at byte {power}"
            );
            if is_whole {
                flash = cut;
                break;
            }
            // What the cut has left spoils no later save.
            Saves::new(&mut cut).store(KEYS[1], b"later")?;
            found.insert(KEYS[1], b"later".into());
            ensure!(cut.contents()? == found, "the save after save {turn}, cut at byte {power}");
            cuts += 1;
        }
        before = after;
    }
    // One that fits alone, and one that does not even so, push no other out.
    for length in [440, 1000] {
        let refusal = Saves::new(&mut flash).store(1, &vec![1; length]);
        ensure!(refusal == Err(SaveError::NoRoom) && flash.contents()? == before, "{length} bytes");
    }
    Ok(cuts)
}

//! A game as bits: the clues, a jigsaw's regions, whether the notes are kept up, and each cell.

use super::geometry::is_partition;
use super::records::Record;
use super::{Regions, Sudoku};
use crate::save::{BitReader, BitWriter, Pack};
use crate::slices::Slice;
use crate::{FormatError, GameKind};

const LENGTH_BITS: u32 = 24;
const REGION_BITS: u32 = 4;
const DIGIT_BITS: u32 = 5;

impl<const CELLS: usize, const CLUES: usize> Pack for Sudoku<'_, CELLS, CLUES> {
    const KIND: GameKind = GameKind::Sudoku;
    // A cell has a region, a digit, a flag for a given, a flag for notes, and a bit for each note.
    const MAX_BITS: usize = (LENGTH_BITS + 1) as usize
        + 8 * CLUES
        + CELLS * ((REGION_BITS + DIGIT_BITS + 2) as usize + CELLS.isqrt());

    fn tables(&self) -> &[u8] {
        self.puzzle.rules.tables()
    }

    fn pack(&self, writer: &mut BitWriter<'_>) {
        let view = self.puzzle.view();
        writer.write(view.clues.len() as u32, LENGTH_BITS);
        view.clues.iter().for_each(|&byte| writer.write(byte, 8));
        if matches!(view.rules.regions(), Regions::Jigsaw) {
            view.regions.iter().for_each(|&region| writer.write(region, REGION_BITS));
        }
        writer.write(self.auto_notes, 1);
        let givens = self.puzzle.givens.iter().take(view.rules.cells());
        for ((&given, &digit), &notes) in givens.zip(&self.digits).zip(&self.notes) {
            writer.write(digit, DIGIT_BITS);
            writer.write(given != 0, 1);
            writer.write(notes != 0, 1);
            writer.write(notes, if notes == 0 { 0 } else { view.rules.digits.into() });
        }
    }

    fn unpack(&mut self, reader: &mut BitReader<'_>) -> Result<(), FormatError> {
        let puzzle = &mut self.puzzle;
        let rules = puzzle.rules;
        let (side, area) = (rules.digits, rules.size().area());
        puzzle.clear();

        puzzle.clue_bytes = reader.read(LENGTH_BITS)? as usize;
        let clues = puzzle.clues.get_mut(..puzzle.clue_bytes).ok_or(FormatError::NoRoom)?;
        read_all(reader, clues, 8)?;
        let mut records = rules.records(clues);
        let is_sound = |clue: Record<'_>| clue.cells.len() > 0 && rules.check(clue).is_ok();
        require(CLUES == 0 || records.all(is_sound) && records.rest().is_empty())?;
        if matches!(rules.regions(), Regions::Jigsaw) {
            let regions = puzzle.regions.span_mut(0..area);
            read_all(reader, regions, REGION_BITS)?;
            require(is_partition(regions, side))?;
        }
        self.auto_notes = reader.read(1)? == 1;
        for index in 0..rules.cells() {
            let digit = reader.read(DIGIT_BITS)? as u8;
            require(digit <= side && (digit == 0 || !rules.is_hole_at(index)))?;
            self.digits.put(index, digit);
            puzzle.givens.put(index, digit * reader.read(1)? as u8);
            let width = reader.read(1)? * u32::from(side);
            self.notes.put(index, reader.read(width)? as u16);
        }
        self.judge();
        Ok(())
    }
}

fn read_all(reader: &mut BitReader<'_>, items: &mut [u8], width: u32) -> Result<(), FormatError> {
    items.iter_mut().try_for_each(|item| reader.read(width).map(|value| *item = value as u8))
}

fn require(condition: bool) -> Result<(), FormatError> {
    if condition { Ok(()) } else { Err(FormatError::Damaged) }
}

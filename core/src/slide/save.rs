//! A game as bits: the start, the position, and the count of moves.

use super::Slide;
use super::game::Tally;
use super::puzzle::validate;
use crate::save::{BitReader, BitWriter, Pack};
use crate::slices::Slice;
use crate::{FormatError, GameKind};

const WIDTH_BITS: u32 = 4;
const TALLY_BITS: usize = 32 + 32 + 16 + 2;

impl<const CELLS: usize> Pack for Slide<'_, CELLS> {
    const KIND: GameKind = GameKind::Slide;
    const MAX_BITS: usize = WIDTH_BITS as usize + 2 * 16 * CELLS + TALLY_BITS;

    fn tables(&self) -> &[u8] {
        self.rules().tables()
    }

    fn pack(&self, writer: &mut BitWriter<'_>) {
        // Labels are stored plus one, which makes a wall 0 and keeps them all narrow.
        let start = self.puzzle.labels();
        let width = start.iter().fold(1, |all, label| all | label.wrapping_add(1));
        let width = u16::BITS - width.leading_zeros();
        writer.write(width - 1, WIDTH_BITS);
        for (first, now) in start.iter().zip(&self.labels) {
            writer.write(first.wrapping_add(1), width);
            writer.write(now.wrapping_add(1), width);
        }
        let Tally { moves, steps, last } = self.tally;
        writer.write(moves, 32);
        writer.write(steps, 32);
        writer.write(last.0, 16);
        writer.write(last.1, 2);
    }

    fn unpack(&mut self, reader: &mut BitReader<'_>) -> Result<(), FormatError> {
        let rules = self.rules();
        let cells = 0..rules.size().area();
        let width = reader.read(WIDTH_BITS)? + 1;
        for cell in cells.clone() {
            self.puzzle.labels.put(cell, (reader.read(width)? as u16).wrapping_sub(1));
            self.labels.put(cell, (reader.read(width)? as u16).wrapping_sub(1));
        }
        self.tally = Tally {
            moves: reader.read(32)?,
            steps: reader.read(32)?,
            last: (reader.read(16)? as u16, reader.read(2)? as u8),
        };
        for labels in [&self.puzzle.labels, &self.labels] {
            validate(&rules, labels.span(cells.clone())).map_err(|_| FormatError::Damaged)?;
        }
        Ok(())
    }
}

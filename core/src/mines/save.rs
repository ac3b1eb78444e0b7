//! A game as bits: its board, its mines, then its flags and open cells. The numbers follow.
//!
//! A game with given or hidden cells or question marks ends in a set bit, and three for each cell.

use super::PuzzleError;
use super::game::Mines;
use super::puzzle::{Details, Spot};
use super::rules::HIDDEN;
use super::view::Square;
use crate::save::{BitReader, BitWriter, Pack};
use crate::slices::Slice;
use crate::{FormatError, Game, GameKind, Size};

/// In place of a cell's index: there is none.
const NOWHERE: u16 = u16::MAX;
/// The bits of the width, the height, the mines, whether they are laid, the start, the head start,
/// the exploded cell and the salt.
const HEADER: [u8; 8] = [8, 8, 16, 1, 16, 8, 16, 32];

impl<const CELLS: usize> Pack for Mines<'_, CELLS> {
    const KIND: GameKind = GameKind::Mines;
    const MAX_BITS: usize = 106 + 6 * CELLS;

    fn tables(&self) -> &[u8] {
        self.rules().tables()
    }

    fn pack(&self, writer: &mut BitWriter<'_>) {
        let view = self.view();
        let details = self.puzzle.details;
        let header: [u32; _] = [
            view.size().width().into(),
            view.size().height().into(),
            view.mine_count().into(),
            self.puzzle.is_laid.into(),
            details.start.map_or(NOWHERE, |start| view.board.index(start)).into(),
            details.head_start.into(),
            self.exploded.unwrap_or(NOWHERE).into(),
            details.salt,
        ];
        for (&value, &width) in header.iter().zip(self.header_widths()) {
            writer.write(value, width.into());
        }
        let cells = self.puzzle.spots.iter().zip(view.squares);
        for (spot, _) in cells.clone().filter(|_| self.puzzle.is_laid) {
            writer.write(spot.is(Spot::MINE), 1);
        }
        // An untouched cell takes one bit, and a mine that was touched can only have a flag.
        for (spot, square) in cells.clone() {
            let touched = square.has_flag() || square.shown().is_some();
            writer.write(touched, 1);
            if touched && self.puzzle.is_laid && !spot.is(Spot::MINE) {
                writer.write(square.has_flag(), 1);
            }
        }
        // The question mark takes the place of the mine.
        let rest =
            cells.map(|(spot, &square)| spot.0 & !Spot::MINE | u8::from(square == Square::UNSURE));
        if rest.clone().any(|bits| bits != 0) {
            writer.write(true, 1);
            rest.for_each(|bits| writer.write(bits, 3));
        }
    }

    fn unpack(&mut self, reader: &mut BitReader<'_>) -> Result<(), FormatError> {
        let mut header = [0; HEADER.len()];
        for (value, &width) in header.iter_mut().zip(self.header_widths()) {
            *value = reader.read(width.into())?;
        }
        let [width, height, mines, laid, start, head_start, exploded, salt] = header;
        let size = Size::new(width as u8, height as u8).ok_or(FormatError::Damaged)?;
        let (mines, head_start) = (mines as u16, head_start as u8);
        self.clear(size, mines).map_err(|error| match error {
            PuzzleError::TooLarge => FormatError::NoRoom,
            _ => FormatError::Damaged,
        })?;
        self.puzzle.is_laid = laid == 1;
        // A start beyond the board is refused with the rest of the puzzle.
        let start = (self.puzzle.is_laid && start != NOWHERE.into())
            .then(|| self.puzzle.board.cell(start.min(size.area() as u32) as u16));
        self.puzzle.details = Details { start, head_start, salt };
        let mut found = 0;
        for spot in self.puzzle.spots.span_mut(0..laid as usize * size.area()) {
            *spot = Spot(reader.read(1)? as u8);
            found += u16::from(spot.0);
        }
        self.unpack_squares(reader)?;
        if self.puzzle.is_laid && (found != mines || self.puzzle.validate_map().is_err()) {
            return Err(FormatError::Damaged);
        }
        match exploded as u16 {
            NOWHERE => {}
            cell if self.puzzle.spots.at_or_default(cell).is(Spot::MINE) => self.explode(cell),
            _ => return Err(FormatError::Damaged),
        }
        Ok(())
    }
}

impl<const CELLS: usize> Mines<'_, CELLS> {
    /// Rules that show each count as it is have no use for a salt.
    fn header_widths(&self) -> &'static [u8] {
        HEADER.span(0..HEADER.len() - usize::from(self.rules().is_truthful()))
    }

    fn unpack_squares(&mut self, reader: &mut BitReader<'_>) -> Result<(), FormatError> {
        for index in 0..self.puzzle.board.area() {
            if reader.read(1)? == 0 {
                continue;
            }
            if self.puzzle.board.is_hole(index) {
                return Err(FormatError::Damaged);
            }
            if self.puzzle.is_laid && !self.puzzle.is_mined(index) && reader.read(1)? == 0 {
                self.uncover(index);
            } else {
                self.squares.put(index, Square::FLAGGED);
            }
        }
        let length = if reader.read(1) == Ok(1) { self.puzzle.size().area() } else { 0 };
        for (spot, square) in self.puzzle.spots.iter_mut().zip(self.squares.span_mut(0..length)) {
            let bits = reader.read(3)? as u8;
            spot.0 |= bits & !Spot::MINE;
            if square.shown().is_some() && spot.is(Spot::HIDDEN) {
                *square = Square::open(HIDDEN);
            } else if *square == Square::COVERED && bits & Spot::MINE != 0 {
                *square = Square::UNSURE;
            }
        }
        Ok(())
    }
}

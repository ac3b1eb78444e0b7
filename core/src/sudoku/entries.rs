//! What undo keeps of a game.

use core::mem::swap;

use super::{Move, Sudoku};
use crate::{Game, Snapshot};

/// The digits and pencil marks of a [`Sudoku`], without its puzzle, whose clues may take far more room.
#[derive(Clone, Debug)]
pub struct Entries<const CELLS: usize> {
    digits: [u8; CELLS],
    notes: [u16; CELLS],
    auto_notes: bool,
    won: bool,
}

impl<const CELLS: usize> Entries<CELLS> {
    fn exchange<const CLUES: usize>(&mut self, game: &mut Sudoku<'_, CELLS, CLUES>) {
        self.digits.iter_mut().zip(&mut game.digits).for_each(|(a, b)| swap(a, b));
        self.notes.iter_mut().zip(&mut game.notes).for_each(|(a, b)| swap(a, b));
        swap(&mut self.auto_notes, &mut game.auto_notes);
        swap(&mut self.won, &mut game.won);
    }
}

impl<const CELLS: usize, const CLUES: usize> Snapshot<Sudoku<'_, CELLS, CLUES>> for Entries<CELLS> {
    #[inline(always)]
    fn of(&Sudoku { digits, notes, auto_notes, won, .. }: &Sudoku<'_, CELLS, CLUES>) -> Self {
        Self { digits, notes, auto_notes, won }
    }

    fn retake(&mut self, game: &Sudoku<'_, CELLS, CLUES>) {
        self.digits = game.digits;
        self.notes = game.notes;
        (self.auto_notes, self.won) = (game.auto_notes, game.won);
    }

    fn bring_back(&self, game: &mut Sudoku<'_, CELLS, CLUES>) {
        game.digits = self.digits;
        game.notes = self.notes;
        (game.auto_notes, game.won) = (self.auto_notes, self.won);
    }

    fn advance(&mut self, m: Move, game: &mut Sudoku<'_, CELLS, CLUES>) {
        self.exchange(game);
        let _ = game.play(m);
        self.exchange(game);
    }
}

//! What moves do to the board.

use super::board::{BoardRules, Cells};
use super::game::Move;
use super::puzzle::{Details, PuzzleError};
use super::view::{Square, View};
use crate::slices::{Append, Slice};

#[derive(Clone, Copy, Debug)]
pub(super) struct Score {
    /// The safe cells not yet open.
    pub covered: u16,
    pub exploded: Option<u16>,
}

/// A game without its capacity.
pub(super) struct Field<'g> {
    pub board: &'g BoardRules<'g>,
    pub squares: &'g mut [Square],
    pub mines: &'g [bool],
    pub details: Details,
    pub score: &'g mut Score,
}

impl Field<'_> {
    pub fn play(&mut self, m: Move, index: u16) {
        let mut cells = Cells::new();
        match m {
            Move::Flag(_) => self.squares.update(index, |square| {
                *square = if square.has_flag() { Square::COVERED } else { Square::FLAGGED };
            }),
            Move::Open(_) => cells.append(index),
            Move::Chord(_) => _ = self.board.neighbors(index, &mut cells),
        }
        // Mines go first: a losing chord opens nothing else, and shows what the player knew.
        for &cell in &cells {
            if self.squares.at(cell) == Square::COVERED && self.mines.at(cell) {
                return self.explode(cell);
            }
        }
        for &cell in &cells {
            if self.squares.at(cell) == Square::COVERED {
                self.open(cell);
            }
        }
        if self.details.head_start > 0 && self.details.start.map(Move::Open) == Some(m) {
            self.give_head_start();
        }
    }

    fn give_head_start(&mut self) {
        for index in 0..self.board.area() {
            let safe = self.squares.at(index).is_covered() && !self.mines.at(index);
            if safe && self.details.gives(self.board.cell(index)) {
                self.open(index);
            }
        }
    }

    /// Opens a safe cell and the region that follows from it.
    ///
    /// The cells still to open are marked on the board itself, and the first of them is always
    /// next. So a region of any size needs neither recursion nor a queue.
    fn open(&mut self, mut index: u16) {
        let mut pending = 1u16;
        self.squares.put(index, Square::PENDING);
        while pending > 0 {
            while self.squares.get(usize::from(index)).is_some_and(|&s| s != Square::PENDING) {
                index += 1;
            }
            pending -= 1;
            if self.uncover(index) {
                for &other in self.board.neighbors(index, &mut Cells::new()) {
                    if self.squares.at(other).is_covered() && !self.mines.at(other) {
                        self.squares.put(other, Square::PENDING);
                        (index, pending) = (index.min(other), pending + 1);
                    }
                }
            }
        }
    }

    /// Opens one safe cell, and tells whether its neighbours follow.
    pub fn uncover(&mut self, index: u16) -> bool {
        let shown = self.shown(index);
        self.squares.put(index, Square::open(shown));
        self.score.covered = self.score.covered.saturating_sub(1);
        self.board.rules.clears(shown)
    }

    /// Takes over the numbers and flags of `view`, but not what a loss has shown there.
    pub fn copy(&mut self, view: View<'_>) -> Result<(), PuzzleError> {
        for (index, &square) in (0..self.board.area()).zip(view.squares) {
            if let Some(shown) = square.shown() {
                if self.mines.at(index)
                    || self.board.is_hole(index)
                    || !self.board.rules.is_valid_clue(self.board.count(self.mines, index), shown)
                {
                    return Err(PuzzleError::Mismatch(self.board.cell(index)));
                }
                self.uncover(index);
                // Where a count has several numbers, the position's need not be the puzzle's pick.
                self.squares.put(index, square);
            } else if square.has_flag() && !self.board.is_hole(index) {
                self.squares.put(index, Square::FLAGGED);
            }
        }
        Ok(())
    }

    fn shown(&self, index: u16) -> u8 {
        self.board.rules.shown(self.board.count(self.mines, index), index, self.details.salt)
    }

    /// Loses the game at `index`, and shows the mine map.
    pub fn explode(&mut self, index: u16) {
        for (square, &mine) in self.squares.iter_mut().zip(self.mines) {
            match (*square, mine) {
                (Square::COVERED, true) => *square = Square::MINE,
                (Square::FLAGGED, false) => *square = Square::WRONG_FLAG,
                _ => {}
            }
        }
        self.squares.put(index, Square::EXPLODED);
        self.score.exploded = Some(index);
    }

    /// Opens every opening and then every safe cell left, and counts the clicks.
    pub fn clear_all(&mut self) -> u16 {
        let mut clicks = 0;
        if self.details.head_start > 0 {
            self.give_head_start();
            clicks += 1;
        }
        for index in 0..self.board.area() {
            let safe = self.squares.at(index) == Square::COVERED && !self.mines.at(index);
            if safe && self.board.rules.clears(self.shown(index)) {
                self.open(index);
                clicks += 1;
            }
        }
        clicks + self.score.covered
    }
}

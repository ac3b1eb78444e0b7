//! What moves do to the board.

use super::board::Cells;
use super::puzzle::Spot;
use super::rules::HIDDEN;
use super::view::Square;
use super::{Mines, Move, Puzzle, PuzzleError, View};
use crate::Game;
use crate::slices::{Append, Slice};

impl<'a, const CELLS: usize> Mines<'a, CELLS> {
    pub(super) fn apply(&mut self, m: Move, index: u16) {
        let mut cells = Cells::new();
        match m {
            Move::Flag(_) | Move::Unsure(_) => self.squares.update(index, |square| {
                let mark = if let Move::Flag(_) = m { Square::FLAGGED } else { Square::UNSURE };
                *square = if *square == mark { Square::COVERED } else { mark };
            }),
            Move::Open(_) => cells.append(index),
            Move::Chord(_) => _ = self.view().count_flags(index, &mut cells),
        }
        // Mines go first: a losing chord opens nothing else, and shows what the player knew.
        for &cell in &cells {
            if self.squares.at(cell).may_open() && self.puzzle.is_mined(cell) {
                return self.explode(cell);
            }
        }
        for &cell in &cells {
            if self.squares.at(cell).may_open() {
                self.open(cell);
            }
        }
        if self.puzzle.details.start.map(Move::Open) == Some(m) {
            self.give_head_start();
        }
    }

    /// Whether a cell is safe, and yet to be opened.
    #[inline]
    pub(super) fn is_due(&self, index: u16) -> bool {
        self.squares.at(index).is_covered() && !self.puzzle.is_mined(index)
    }

    /// Opens all that the first click does.
    pub(super) fn give_head_start(&mut self) {
        for index in 0..self.puzzle.board.area() {
            if self.is_due(index) && self.puzzle.gives(index) {
                self.open(index);
            }
        }
    }

    /// Opens a safe cell and the region that follows from it.
    ///
    /// The cells still to open are marked on the board itself, and the first of them is always
    /// next. So a region of any size needs neither recursion nor a queue.
    pub(super) fn open(&mut self, mut index: u16) {
        let mut pending = 1u16;
        self.squares.put(index, Square::PENDING);
        while pending > 0 {
            while self.squares.get(usize::from(index)).is_some_and(|&s| s != Square::PENDING) {
                index += 1;
            }
            pending -= 1;
            if self.uncover(index) {
                for &other in self.puzzle.board.neighbors(index, &mut Cells::new()) {
                    if self.is_due(other) {
                        self.squares.put(other, Square::PENDING);
                        (index, pending) = (index.min(other), pending + 1);
                    }
                }
            }
        }
    }

    /// Opens one safe cell, and tells whether its neighbours follow.
    pub(super) fn uncover(&mut self, index: u16) -> bool {
        let shown = self.puzzle.shown(index);
        self.squares.put(index, Square::open(shown));
        self.covered = self.covered.saturating_sub(1);
        self.puzzle.board.rules.clears(shown)
    }

    /// Starts from the numbers and flags of `position`, with the mines of `puzzle` behind them.
    ///
    /// A [save](crate::Save) keeps which cells are open. Where a count has several numbers, it
    /// brings back those that the puzzle picks.
    ///
    /// # Errors
    ///
    /// If the puzzle does not fit the position.
    pub fn resume(puzzle: Puzzle<'a, CELLS>, position: View<'_>) -> Result<Self, PuzzleError> {
        if puzzle.size() != position.size() {
            return Err(PuzzleError::WrongSize(position.size()));
        }
        let (mut game, Puzzle { board, .. }) = (Self::new(puzzle), &puzzle);
        for (index, &square) in (0..board.area()).zip(position.squares) {
            if let Some(shown) = square.shown() {
                let count = board.count(index, |cell| puzzle.is_mined(cell), &mut Cells::new());
                let fits = shown == HIDDEN || board.rules.is_valid_clue(count, shown);
                if !fits || !game.is_due(index) {
                    return Err(PuzzleError::Mismatch(board.cell(index)));
                }
                game.puzzle
                    .spots
                    .update(index, |spot| spot.0 |= Spot::HIDDEN * u8::from(shown == HIDDEN));
                game.uncover(index);
                // Where a count has several numbers, the position's need not be the puzzle's pick.
                game.squares.put(index, square);
            } else if square.has_flag() && !board.is_hole(index) {
                game.squares.put(index, Square::FLAGGED);
            }
        }
        Ok(game)
    }

    /// Loses the game at `index`, and shows the mine map.
    pub(super) fn explode(&mut self, index: u16) {
        for (square, spot) in self.squares.iter_mut().zip(&self.puzzle.spots) {
            match (*square, spot.is(Spot::MINE)) {
                (Square::COVERED | Square::UNSURE, true) => *square = Square::MINE,
                (Square::FLAGGED, false) => *square = Square::WRONG_FLAG,
                _ => {}
            }
        }
        self.squares.put(index, Square::EXPLODED);
        self.exploded = Some(index);
    }

    /// The board's 3BV: the clicks that clear it without chords, one for each opening and one for
    /// each safe cell beside none. It plays on a copy of the game.
    pub fn three_bv(&self) -> Option<u16> {
        let mut game = Self::new(*self.mine_map()?);
        let has_givens = game.puzzle.given().next().is_some();
        let mut clicks = u16::from(has_givens || game.puzzle.details.head_start > 0);
        if clicks > 0 {
            game.give_head_start();
        }
        for index in 0..game.puzzle.board.area() {
            if game.is_due(index) && game.rules().clears(game.puzzle.shown(index)) {
                game.open(index);
                clicks += 1;
            }
        }
        Some(clicks + game.covered)
    }
}

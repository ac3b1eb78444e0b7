//! A board to think about that is no game.

use super::board::BoardRules;
use super::rules::{HIDDEN, Rules};
use super::view::{Square, cover};
use super::{PuzzleError, Tile, View};
use crate::Size;
use crate::slices::Slice;

/// A board of at most `CELLS` cells with no mine map behind it, as read from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<'a, const CELLS: usize> {
    pub(super) board: BoardRules<'a>,
    squares: [Square; CELLS],
}

impl<'a, const CELLS: usize> Position<'a, CELLS> {
    /// A board with the numbers and the flags of `tiles`, in reading order. The rest is covered.
    ///
    /// # Errors
    ///
    /// If it has more than `CELLS` cells or does not suit the rules, or if a tile does not.
    pub fn new(
        rules: Rules<'a>,
        size: Size,
        mines: u16,
        tiles: impl IntoIterator<Item = Tile>,
    ) -> Result<Self, PuzzleError> {
        let (board, mut squares) = (BoardRules::new(rules, size, mines), [Square::COVERED; CELLS]);
        board.validate(CELLS)?;
        cover(&board, &mut squares);
        for (cell, tile) in size.cells().zip(tiles) {
            let square = match tile {
                Tile::Open(shown) if rules.ever_shows(shown) => Square::open(shown),
                Tile::Open(_) => return Err(PuzzleError::BadClue(cell)),
                Tile::Hidden => Square::open(HIDDEN),
                Tile::Flagged => Square::FLAGGED,
                _ => continue,
            };
            squares.put(board.locate(cell)?, square);
        }
        Ok(Self { board, squares })
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules<'a> {
        self.board.rules
    }

    /// The board, for a [`Solver`](super::Solver) or a [`Hinter`](super::Hinter).
    pub fn view(&self) -> View<'_> {
        let squares = self.squares.span(0..self.board.size.area());
        View { board: &self.board, squares, start: None, is_laid: true, is_won: false }
    }
}

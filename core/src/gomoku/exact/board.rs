//! What a proof asks of a position.

use bytemuck::Pod;

use crate::Player;
use crate::gomoku::field::{self, Field, Stone};

/// For the side to move: 0 for a draw, and [`win_in`] for a win. Stones are counted from the root,
/// and a position is always so many from it, so a score means the same on every path.
pub(super) type Score = i16;

pub(super) const WIN: Score = 1023;

pub(super) const fn win_in(stones: usize) -> Score {
    WIN - stones as Score
}

/// A move in a board's own terms, and above it how soon to try it.
pub(super) type Listed = u32;

/// What a move leads to.
pub(super) enum After {
    Won,
    Lost,
    SameSide,
    OtherSide,
}

/// A position `ply` stones from the root. One look at it goes through the methods in this order.
pub(super) trait Board {
    type Undo: Pod;

    /// The steps that taking a move back is charged.
    const TAKING_BACK: u32;

    /// The steps that a node is charged.
    fn cost(&self) -> u32;

    /// The least and the most that it can score, as far as that is plain to see.
    fn bounds(&mut self, ply: usize) -> (Score, Score);

    /// Whether the other side could win with its next stone.
    fn is_threatened(&self, ply: usize) -> bool;

    fn key(&self, ply: usize) -> u64;

    /// A score of at least `threshold` that some move is known to get without a search: by the bounds
    /// after it, or by what `probe` finds under the key after it (an enhanced transposition cutoff).
    fn foresee(
        &mut self,
        _ply: usize,
        _threshold: Score,
        _probe: impl Fn(u64) -> Option<Score>,
    ) -> Option<Score> {
        None
    }

    /// Lists the moves that may be best, and at the root all that are legal. `None` if they do not fit.
    fn list(&self, ply: usize, moves: &mut [Listed]) -> Option<usize>;

    /// What it scores if there are none.
    fn stalemate(&self, ply: usize) -> Score;

    fn play(&mut self, ply: usize, m: u16) -> (Self::Undo, After);

    fn take_back(&mut self, m: u16, undo: Self::Undo);

    /// Goes back to the root.
    fn reset(&mut self);

    /// What a move at the root places.
    fn stone(&self, m: u16) -> Stone;
}

impl Board for Field<'_> {
    type Undo = field::Undo;

    const TAKING_BACK: u32 = 60;

    fn cost(&self) -> u32 {
        2 * (self.cost() + self.listing_cost())
    }

    fn bounds(&mut self, ply: usize) -> (Score, Score) {
        let may_end = self.may_win() || self.rules.full_board_winner().is_some();
        (-win_in(ply), win_in(if may_end { ply } else { ply + 2 }))
    }

    fn is_threatened(&self, _: usize) -> bool {
        self.is_threatened()
    }

    fn key(&self, _: usize) -> u64 {
        self.key()
    }

    fn list(&self, ply: usize, moves: &mut [Listed]) -> Option<usize> {
        let add = |count: usize, stone: Stone| {
            *moves.get_mut(count)? = Listed::from(self.appeal(stone)) << 16 | Listed::from(stone.0);
            Some(count + 1)
        };
        if ply == 0 {
            self.legal_moves().try_fold(0, add)
        } else {
            self.sound_moves().try_fold(0, add)
        }
    }

    fn stalemate(&self, ply: usize) -> Score {
        let score =
            |winner: Player| if winner == self.turn().player { win_in(ply) } else { -win_in(ply) };
        self.rules.full_board_winner().map_or(0, score)
    }

    fn play(&mut self, _: usize, m: u16) -> (Self::Undo, After) {
        let player = self.turn().player;
        let (undo, winner) = self.play(Stone(m));
        let after = match winner {
            Some(winner) if winner == player => After::Won,
            Some(_) => After::Lost,
            None if self.turn().player == player => After::SameSide,
            None => After::OtherSide,
        };
        (undo, after)
    }

    fn take_back(&mut self, m: u16, undo: Self::Undo) {
        self.take_back(Stone(m), undo);
    }

    fn reset(&mut self) {
        self.reset();
    }

    fn stone(&self, m: u16) -> Stone {
        Stone(m)
    }
}

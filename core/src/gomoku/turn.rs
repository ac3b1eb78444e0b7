//! Whose move it is, and the Swap2 opening.

use super::{Colors, Rules};
use crate::Player;
use crate::slices::Slice;

/// How far the Swap2 opening has come. Stones alternate in colour throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Phase {
    /// Each seat has its colour.
    Play,
    /// The first seat places three stones.
    FirstThree,
    /// The second seat takes a colour, or defers.
    FirstChoice,
    /// The second seat has deferred, and places two stones.
    TwoMore,
    /// The first seat takes a colour.
    LastChoice,
}

impl Phase {
    /// Whether a colour is now to be taken.
    pub const fn is_choice(self) -> bool {
        matches!(self, Self::FirstChoice | Self::LastChoice)
    }
}

/// All of a position but its stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    /// Who places the next stone.
    pub player: Player,
    /// The stones that `player` has placed in this turn.
    pub used: u8,
    /// The stones placed in the game, captured ones included.
    pub placed: u16,
    /// The stones that each player has captured.
    pub captured: [u16; 2],
}

impl Turn {
    pub const FIRST: Self = Self { player: Player::Black, used: 0, placed: 0, captured: [0; 2] };

    /// The turn after so many `stones`, and how many of them are black.
    pub fn nth(rules: &Rules<'_>, stones: u16) -> (Self, u16) {
        let (mut turn, mut black) = (Self::FIRST, 0);
        for _ in 0..stones {
            black += u16::from(turn.player == Player::Black);
            turn.advance(rules);
        }
        (turn, black)
    }

    /// The turn that `black` and `white` stones on the board imply.
    pub fn after(rules: &Rules<'_>, black: u16, white: u16, to_move: Option<Player>) -> Self {
        let (turn, due_to_black) = Self::nth(rules, black + white);
        let behind = if black > white { Player::White } else { Player::Black };
        let is_in_turn = due_to_black == black || rules.colors() != Colors::Own;
        let player = to_move.unwrap_or(if is_in_turn { turn.player } else { behind });
        if player == turn.player { turn } else { Self { player, used: 0, ..turn } }
    }

    /// The stones that the player still places in this turn.
    pub fn stones_left(&self, rules: &Rules<'_>) -> u8 {
        let (first, later) = rules.stones_per_turn();
        let stones = if self.placed == u16::from(self.used) { first } else { later };
        stones.saturating_sub(self.used)
    }

    /// Whether capturing `more` stones would win for `player`.
    pub fn reaches_goal(&self, rules: &Rules<'_>, player: Player, more: u16) -> bool {
        let total = self.captured.at(player as usize).saturating_add(more);
        rules.capture_goal().is_some_and(|goal| total >= goal.into())
    }

    /// Counts `stones` that the player to move has captured.
    pub fn capture(&mut self, stones: u16) {
        self.captured.update(self.player as usize, |count| *count = count.saturating_add(stones));
    }

    /// Goes on after a stone.
    #[inline]
    pub fn advance(&mut self, rules: &Rules<'_>) {
        (self.player, self.used) = match self.stones_left(rules) {
            0 | 1 => (self.player.opponent(), 0),
            _ => (self.player, self.used + 1),
        };
        self.placed = self.placed.saturating_add(1);
    }
}

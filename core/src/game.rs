//! What the five games have in common.

use crate::scene::Scene;
use crate::{Action, Snapshot, Verb};

/// One side of a game for two. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Player {
    /// The first to move.
    Black,
    /// The second to move.
    White,
}

impl Player {
    /// The other side.
    #[inline]
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Status {
    /// The game goes on.
    Playing,
    /// The puzzle is solved or, in a game for two, [`Game::winner`] has won.
    Won,
    /// The player has lost a game for one.
    Lost,
    /// Nobody can win any more.
    Draw,
}

impl Status {
    /// Whether no move may follow.
    pub const fn is_over(self) -> bool {
        !matches!(self, Self::Playing)
    }
}

/// Play in progress.
///
/// A game is deterministic: the same moves from the same start give the same position. That is all
/// that [`History`](crate::History) needs for undo.
pub trait Game: Clone {
    /// What a player does.
    type Move: Copy + PartialEq;
    /// Why a move was refused.
    type Error: core::error::Error;
    /// What a player may see.
    type View<'a>: Scene + Copy
    where
        Self: 'a;
    /// What undo keeps of a position: `Self`, unless less will do.
    type Snapshot: Snapshot<Self>;

    /// What its moves can do, the usual ones first.
    const VERBS: &'static [Verb];

    /// The move that `action` means here, if it means one. The rules may yet refuse it.
    fn interpret(&self, action: Action) -> Option<Self::Move>;

    /// The action that means `m`, before it is made.
    fn describe(&self, m: Self::Move) -> Action;

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// If the rules refuse it, which changes nothing.
    fn play(&mut self, m: Self::Move) -> Result<(), Self::Error>;

    /// Hands each move that [`play`](Self::play) accepts to `visit`. A finished game has none.
    fn legal_moves(&self, visit: impl FnMut(Self::Move));

    /// How the game stands.
    fn status(&self) -> Status;

    /// Whose turn it is in a game for two.
    fn to_move(&self) -> Option<Player> {
        None
    }

    /// Who acts next, by the colour that they began with. That may not be the colour that they place.
    fn seat_to_move(&self) -> Option<Player> {
        self.to_move()
    }

    /// Who has won a game for two.
    fn winner(&self) -> Option<Player> {
        None
    }

    /// The position as a player sees it.
    fn view(&self) -> Self::View<'_>;

    /// Goes back to the start of the same puzzle.
    fn restart(&mut self);
}

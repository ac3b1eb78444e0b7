//! Any game of the core and its moves, without their types.

use anyhow::{Context, Result};
use gridlet_core::scene::Scene;
use gridlet_core::{Action, Game, Player, Size, Status, Verb};

use crate::render::Picture;

/// One move of any game, and who makes it in a game for two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub action: Action,
    pub player: Option<Player>,
}

impl Move {
    /// `m`, which is about to be made in `game`.
    pub fn of<G: Game>(game: &G, m: G::Move) -> Self {
        Self { action: game.describe(m), player: game.to_move() }
    }

    /// The core's move for this one in `game`.
    pub fn typed<G: Game>(self, game: &G) -> Result<G::Move> {
        game.interpret(self.action).context("that is no move in this game")
    }
}

pub trait AnyGame {
    fn size(&self) -> Size;

    fn status(&self) -> Status;

    fn winner(&self) -> Option<Player>;

    fn verbs(&self) -> &'static [Verb];

    fn legal_moves(&self) -> Vec<Move>;

    /// What `m`, which may come from another position, would be here.
    fn adopt(&self, m: Move) -> Result<Move>;

    fn picture(&self) -> Picture;
}

impl<G: Game> AnyGame for G {
    fn size(&self) -> Size {
        self.view().board().size
    }

    fn status(&self) -> Status {
        Game::status(self)
    }

    fn winner(&self) -> Option<Player> {
        Game::winner(self)
    }

    fn verbs(&self) -> &'static [Verb] {
        G::VERBS
    }

    fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        Game::legal_moves(self, |m| moves.push(Move::of(self, m)));
        moves
    }

    fn adopt(&self, m: Move) -> Result<Move> {
        Ok(Move::of(self, m.typed(self)?))
    }

    fn picture(&self) -> Picture {
        Picture::of(&self.view())
    }
}

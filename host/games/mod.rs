//! The five games, each behind the same three traits: [`Adapter`], [`Puzzle`] and [`Play`].

mod adapter;
mod any_game;
mod block;
mod effect;
mod play;
mod report;
mod search;
mod storage;
mod stored;

#[cfg(feature = "gomoku")]
pub mod gomoku;

#[cfg(feature = "mines")]
pub mod mines;

#[cfg(feature = "nonogram")]
pub mod nonogram;

#[cfg(feature = "slide")]
pub mod slide;

#[cfg(feature = "sudoku")]
pub mod sudoku;

pub use adapter::{Adapter, GameCommand, GameInfo, Levels, Puzzle, Seeded, Sink};
pub use any_game::{AnyGame, Move};
pub use block::Block;
pub use effect::{Effect, Hint, HintStep};
pub use play::{Advise, Control, Keep, Key, Play, Show};
pub use report::{Facts, Report, json_grid};
pub use search::{Referee, Search};
pub use storage::Storage;
pub use stored::{intern, join_parts, save_bytes, split_parts};

use crate::synonyms;

/// Every game. Being here gives a game its commands, help, Rhai bindings and conformance test.
pub static GAMES: &[&GameInfo] = &[
    #[cfg(feature = "nonogram")]
    &nonogram::GAME,
    #[cfg(feature = "slide")]
    &slide::GAME,
    #[cfg(feature = "sudoku")]
    &sudoku::GAME,
    #[cfg(feature = "mines")]
    &mines::GAME,
    #[cfg(feature = "gomoku")]
    &gomoku::GAME,
];

/// The game that answers to `name`.
pub fn find(name: &str) -> Option<&'static GameInfo> {
    let answers = |game: &&GameInfo| {
        game.aliases.iter().chain([&game.name]).any(|known| synonyms::is_same(known, name))
    };
    GAMES.iter().copied().find(answers)
}

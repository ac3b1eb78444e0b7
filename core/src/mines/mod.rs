//! Minesweeper: boards that need no guess, exact odds, hints and an automatic player.
//!
//! ```
//! use gridlet_core::mines::{Classic, ClassicWorkspace, Generator, Hinter, Options, Rules};
//! use gridlet_core::{Game, Status, Task, random};
//!
//! let mut workspace = ClassicWorkspace::new();
//! let puzzle = Generator::new(Rules::CLASSIC, Options::default(), random::seeded(7), &mut workspace).finish()?;
//! let mut game = Classic::new(puzzle);
//! while game.status() == Status::Playing {
//!     let hint = Hinter::new(game.view(), &mut workspace).finish()?;
//!     game.play(hint.next)?;
//! }
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```

/// What is in an `Ok`. An error is the outcome of the enclosing job.
macro_rules! or_fail {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return $crate::Progress::Done(Err(error.into())),
        }
    };
}

mod areas;
mod autoplay;
mod board;
mod builder;
mod deduce;
mod demand;
mod error;
mod extension;
mod game;
mod generate;
mod guess;
mod hint;
mod limit;
mod logic;
mod opening;
mod playable;
mod position;
mod puzzle;
mod rules;
mod save;
mod scene;
mod sets;
mod solve;
mod strategy;
mod view;

pub use areas::MAX_CONNECTED;
pub use autoplay::{Autoplayer, Autoplaying};
pub use builder::{CellKind, KING_MOVES, RulesBuilder};
pub use error::PuzzleError;
pub use game::{Classic, Mines, Move, MoveError};
pub use generate::{Difficulty, Grade, Level, Options, Promise, same_density};
pub use generate::{GenerateError, Generator, Laying, Minelayer};
pub use generate::{Printer, Printing, Rater, Rating};
pub use hint::{Hint, Hinter, Hinting, List, Percent, Reason, Shown};
pub use limit::{Connection, Limit, Shape};
pub use logic::MAX_PUZZLE;
pub use playable::{ClassicWorkspace, LEAST_MEMORY, memory, puzzle_memory};
pub use position::Position;
pub use puzzle::{Details, Puzzle};
pub use rules::{
    MAX_CLUE, MAX_LABELS, MAX_LIMITS, MAX_PATTERN, MAX_SHAPE, MAX_SIDE, Rules, RulesError,
};
pub use solve::{Dealer, Dealing, SolveError, Solver, Solving};
pub use view::{Tile, View};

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

mod arena;
mod autoplay;
mod board;
mod builder;
mod deal;
mod deduce;
mod field;
mod game;
mod generate;
mod guess;
mod hint;
mod limit;
mod puzzle;
mod rules;
mod save;
mod scene;
mod sets;
mod solve;
mod strategy;
mod view;
mod workspace;

pub use autoplay::Autoplayer;
pub use builder::{CellKind, KING_MOVES, RulesBuilder};
pub use deal::Dealer;
pub use game::{Classic, Mines, Move, MoveError};
pub use generate::{GenerateError, Generator, Minelayer, Options, Promise};
pub use hint::{Hint, HintError, Hinter, Reason};
pub use limit::{Limit, Shape};
pub use puzzle::{Puzzle, PuzzleError};
pub use rules::{MAX_CLUE, MAX_LIMITS, MAX_SHAPE, MAX_SIDE, Rules, RulesError};
pub use solve::{Solution, SolveError, Solver};
pub use view::{Position, Tile, View};
pub use workspace::{ClassicWorkspace, Workspace};

//! Gomoku and its relatives: two players place stones, and a run of them decides the game.
//!
//! ```
//! use gridlet_core::gomoku::{Classic, ClassicWorkspace, Engine, Generator, Hinter, Level, Options, Rules};
//! use gridlet_core::{Game, Player, Status, Task, random};
//!
//! let mut workspace = ClassicWorkspace::new();
//! let puzzle = Generator::new(Rules::CLASSIC, Options::default(), random::seeded(7), &mut workspace).finish()?;
//! let mut game = Classic::new(puzzle);
//! // Black follows the hints, and the computer plays white.
//! while game.status() == Status::Playing {
//!     let next = match game.view().to_move() {
//!         Player::Black => Hinter::new(game.view(), &mut workspace).finish()?.next,
//!         Player::White => Engine::new(game.view(), &mut workspace).with_level(Level::Easy).finish()?.next,
//!     };
//!     game.play(next)?;
//! }
//! assert_eq!(game.winner(), Some(Player::Black));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! [`RulesBuilder`] makes variants, from tic-tac-toe to renju and Pente. The [`Engine`], the [`Solver`]
//! and the [`Hinter`] choose their method from the rules, so they serve them all.

mod builder;
mod captures;
mod engine;
mod exact;
mod extras;
mod field;
mod figure;
mod game;
mod generate;
mod geometry;
mod goban;
mod hint;
mod method;
mod monte_carlo;
mod notation;
mod opening;
mod playable;
mod problem;
mod puzzle;
mod renju;
mod rules;
mod run;
mod save;
mod scene;
mod search;
mod thinking;
mod turn;
mod view;

pub use builder::RulesBuilder;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use engine::tuning;
pub use engine::{Choice, LEAST_MEMORY, Level, Means, SearchError, Settings, Win};
pub use game::{Classic, Gomoku, Move, MoveError};
pub use generate::{GenerateError, Generating, Generator, Options};
pub use hint::{Hint, Outcome, Reason};
pub use notation::PointName;
pub use problem::Difficulty;
pub use puzzle::{Point, Puzzle, PuzzleError};
pub use renju::Foul;
pub use rules::{Colors, MAX_SIDE, Rules, RulesError};
pub use run::{Direction, Run};
pub use thinking::{ClassicWorkspace, Engine, Hinter, Solution, Solver, Thinking};
pub use turn::Phase;
use turn::Turn;
pub use view::View;

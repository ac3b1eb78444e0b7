//! Nonograms: fill the cells so that each row and column has the runs that its clue lists.
//!
//! ```
//! use gridlet_core::nonogram::{Classic, ClassicWorkspace, Generator, Hinter, Options, Rules, Solver};
//! use gridlet_core::{Game, Status, Task, random};
//!
//! let mut workspace = ClassicWorkspace::new();
//! let puzzle = Generator::new(Rules::CLASSIC, Options::default(), random::seeded(7), &mut workspace).finish()?;
//! let mut game = Classic::new(puzzle);
//! while game.status() == Status::Playing {
//!     let hint = Hinter::new(game.view(), &mut workspace).finish()?;
//!     game.play(hint.next)?;
//! }
//!
//! assert!(Solver::new(game.puzzle().view(), &mut workspace).finish()?.is_unique());
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! A cell's value is 0 for blank, or a colour from 1 to [`MAX_COLORS`].

mod builder;
mod challenge;
mod clues;
mod game;
mod generate;
mod hint;
mod line;
mod playable;
mod puzzle;
mod rules;
mod save;
mod scene;
mod solve;
mod view;

pub use builder::RulesBuilder;
pub use challenge::{Challenge, ChallengeError};
pub use clues::Clues;
pub use game::{Classic, Move, MoveError, Nonogram};
pub use generate::{Clarifier, Clarifying, GenerateError, Generating, Generator, Options};
pub use hint::{Hint, HintError, Hinter, Hinting, Reason};
pub use line::{Line, Run};
pub use playable::{ClassicWorkspace, LEAST_MEMORY};
pub use puzzle::{Puzzle, PuzzleError};
pub use rules::{Points, Rules, RulesError, RunPlace};
pub use solve::{Difficulty, Review, Solution, SolveError, Solver, Solving, memory};
pub use view::View;

/// The most rows or columns that a board can have.
pub const MAX_SIDE: u8 = u8::MAX;
/// The most colours in a puzzle. They count from 1, and 0 stands for a blank cell.
pub const MAX_COLORS: u8 = 16;

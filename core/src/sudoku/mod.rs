//! Sudoku, on any grid of up to 16 digits, with cages, lines, dots and rules of your own.
//!
//! ```
//! use gridlet_core::sudoku::{Classic, ClassicWorkspace, Generator, Hinter, Options, Rules};
//! use gridlet_core::{Game, Status, Task, random};
//!
//! let mut workspace = ClassicWorkspace::new();
//! let rng = random::seeded(7);
//! let puzzle = Generator::new(Rules::CLASSIC, Options::default(), rng, &mut workspace).finish()?;
//! let mut game = Classic::new(puzzle);
//! while game.status() == Status::Playing {
//!     let hint = Hinter::new(game.view(), &mut workspace).finish()?;
//!     game.play(hint.next)?;
//! }
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Kind`] says what a constraint demands and how it looks, and a [`Constraint`] fixes a kind to
//! cells. The [`Rules`] hold the kinds and the constraints that every puzzle has; a [`Puzzle`] adds
//! its own as clues. What a kind demands is one of the [`logic`]s.

mod builder;
mod check;
#[cfg(not(target_os = "none"))]
mod classic;
mod constraint;
mod cursor;
mod digits;
mod entries;
mod game;
mod generate;
mod geometry;
mod hint;
mod kind;
pub mod logic;
mod memory;
mod parts;
mod playable;
mod puzzle;
mod records;
mod rules;
mod save;
mod scene;
mod scratch;
mod solve;
mod view;
mod words;

pub use crate::scene::Style;
pub use builder::RulesBuilder;
pub use check::{MAX_CLUE_CELLS, MAX_KINDS, RulesError};
pub use constraint::Constraint;
pub use digits::Digits;
pub use entries::Entries;
pub use game::{Classic, Move, MoveError, Sudoku};
pub use generate::{GenerateError, Generating, Generator, Options};
pub use geometry::{Geometry, MAX_CELLS, MAX_DIGITS, MAX_SIDE, Regions};
pub use hint::{
    Contradiction, Deducer, Deducing, Deduction, Difficulty, Evidence, Explanation, Grading,
    Ground, Hint, HintError, Hinter, Hinting, House, Link, Rater, Rating, Reason,
};
pub use kind::{Kind, KindId, Placement, Shape, Traits};
pub use memory::{
    ClassicWorkspace, LEAST_MEMORY, LargeWorkspace, MOST_MEMORY, SmallWorkspace, memory,
};
pub use puzzle::{Puzzle, PuzzleError};
pub use rules::Rules;
#[cfg(not(target_os = "none"))]
pub use solve::LEARNING_MEMORY;
pub use solve::{Solution, SolveError, Solver, Solving};
pub use view::{Cause, Conflict, View};

/// No part of the API: it lets gridlet's tests and benchmarks run each search by itself.
#[cfg(all(feature = "internals", not(target_os = "none")))]
#[doc(hidden)]
pub mod internals {
    pub use super::classic::{BandSearch, Instructions};
    pub use super::solve::Learning;
}

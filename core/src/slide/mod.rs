//! Sliding puzzles: tiles and a blank, rows and columns that turn, or blocks as in Klotski.
//!
//! ```
//! use gridlet_core::slide::{Classic, ClassicWorkspace, Generator, Hinter, Options, Rules};
//! use gridlet_core::{Game, Status, Task, random};
//!
//! let mut workspace = ClassicWorkspace::new();
//! let puzzle = Generator::new(Rules::CLASSIC, Options::default(), random::seeded(7), &mut workspace).finish()?;
//! let mut game = Classic::new(puzzle);
//! while game.status() == Status::Playing {
//!     let hint = Hinter::new(game.view(), &mut workspace).finish()?;
//!     game.play(hint.next)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Any size and any goal can be solved in the fewest moves, given time:
//!
//! ```
//! use gridlet_core::slide::{Classic, ClassicWorkspace, Puzzle, Rules, RulesBuilder, Solver};
//! use gridlet_core::{Game, Size, Task};
//!
//! let mut tables = [0; Rules::MAX_TABLES];
//! let builder = RulesBuilder::new(&mut tables).size(Size::of::<3, 3>());
//! let rules = builder.finish_with_goal([1, 2, 3, 8, 0, 4, 7, 6, 5])?;
//! let game = Classic::new(Puzzle::new(rules, &[2, 8, 3, 1, 0, 4, 7, 6, 5])?);
//!
//! let mut workspace = ClassicWorkspace::new();
//! let mut solver = Solver::new(game.view(), &mut workspace);
//! assert!(solver.finish()?.is_optimal);
//! assert!(solver.moves().map(|m| m.direction.letter()).eq("DRUL".chars()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A board is a label for each cell, in reading order: a tile's number, a block's name, [`BLANK`]
//! or [`WALL`].

mod builder;
mod cars;
mod cell_set;
mod census;
mod direction;
mod edges;
mod game;
mod generate;
mod graph;
mod hint;
mod mechanics;
mod moves;
mod patterns;
mod playable;
mod puzzle;
mod quick;
mod rules;
mod save;
mod scene;
mod solve;
mod stack;
mod view;

pub use builder::RulesBuilder;
pub use cars::Difficulty;
pub use census::{Census, Counting};
pub use direction::Direction;
pub use edges::{Barrier, MAX_OFFSETS};
pub use game::{Classic, Slide};
pub use generate::{GenerateError, Generating, Generator, Options};
pub use hint::{Hint, HintError, Hinter, Hinting, Reason};
pub use moves::{Move, MoveError};
pub use patterns::{PatternBuilder, Patterns, Tabulating};
pub use puzzle::{Puzzle, PuzzleError};
pub use quick::{LEAST_MEMORY, QuickHinter, QuickHinting, QuickWorkspace, quick_memory};
pub use rules::{Metric, Motion, Rules, RulesError};
pub use scene::BlockName;
pub use solve::{
    ClassicWorkspace, Solution, SolveError, Solver, Solving, Unsolvable, search_memory,
};
pub use view::View;

/// The label of an empty cell.
pub const BLANK: u16 = 0;
/// The label of a cell that nothing enters.
pub const WALL: u16 = u16::MAX;
/// The most rows or columns that a board can have.
pub const MAX_SIDE: u8 = 16;
/// The most cells that a board can have.
pub const MAX_CELLS: usize = 256;

//! Lays mines at random, or so that no guess is needed.
//!
//! For a no-guess board the generator plays its own layout by [deduction](super::deduce). Where it
//! is stuck it moves a few mines and plays on. That can spoil earlier deductions, so a board is
//! accepted only after a whole game without a repair.
//!
//! Limits can leave so few deductions that each repair spoils the rest. If a first layout fails
//! under them, later ones test every repair by a whole game, and take back those that do harm.

mod layout;
mod repair;
mod search;

use core::fmt;

use self::search::Search;
use super::arena::Full;
use super::board::Board;
use super::game::Mines;
use super::puzzle::{Puzzle, PuzzleError};
use super::rules::Rules;
use super::workspace::Workspace;
use crate::random::Rng;
use crate::task::done;
use crate::{Budget, Cell, Game, Progress, Size, Task};

/// What the player can count on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Promise {
    /// The start is safe. Otherwise the layout is uniformly random.
    SafeStart,
    /// The start and its neighbours are safe. Otherwise the layout is uniformly random.
    Opening,
    /// From the start, deduction alone clears the board.
    NoGuess,
}

/// The board to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Options {
    /// Its size.
    pub size: Size,
    /// The number of mines.
    pub mines: u16,
    /// The cell that the player opens first.
    pub start: Cell,
    /// What the player can count on.
    pub promise: Promise,
}

impl Default for Options {
    /// The expert board, with no guess needed from its centre.
    fn default() -> Self {
        Self::new(Size::of::<30, 16>(), 99, Cell::new(8, 15))
    }
}

impl Options {
    /// A board that needs no guess from `start`.
    pub const fn new(size: Size, mines: u16, start: Cell) -> Self {
        Self { size, mines, start, promise: Promise::NoGuess }
    }

    /// Sets the size.
    #[must_use]
    pub const fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Sets the number of mines.
    #[must_use]
    pub const fn with_mines(self, mines: u16) -> Self {
        Self { mines, ..self }
    }

    /// Sets the cell that the player opens first.
    #[must_use]
    pub const fn with_start(self, start: Cell) -> Self {
        Self { start, ..self }
    }

    /// Sets what the player can count on.
    #[must_use]
    pub const fn with_promise(self, promise: Promise) -> Self {
        Self { promise, ..self }
    }
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GenerateError {
    /// The board, the number of mines or the start is impossible.
    Puzzle(PuzzleError),
    /// The workspace is shorter than [`Workspace::words`].
    OutOfWorkspace,
    /// No layout within the variant's limits was found.
    NoLayout,
    /// No layout that needs no guess was found, within an effort that grows with the board.
    GaveUp,
}

/// Makes a [`Puzzle`] of at most `CELLS` cells. It gives up after an effort that grows with the
/// board.
pub struct Generator<'a, 'w, R, const CELLS: usize> {
    board: Board<'a>,
    rng: R,
    search: Search<'w>,
}

impl<'a: 'w, 'w, R: Rng, const CELLS: usize> Generator<'a, 'w, R, CELLS> {
    /// Prepares to make a puzzle.
    pub fn new(
        rules: Rules<'a>,
        options: Options,
        rng: R,
        workspace: impl Into<Workspace<'w>>,
    ) -> Self {
        let board = Board::new(rules, options.size, options.mines);
        Self { board, rng, search: Search::new(board, options, CELLS, workspace.into()) }
    }
}

impl<'a, R: Rng, const CELLS: usize> Task for Generator<'a, '_, R, CELLS> {
    type Output = Result<Puzzle<'a, CELLS>, GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        Progress::Done(done!(self.search.advance(&mut self.rng, budget)).map(|()| {
            let mut puzzle = Puzzle::empty(self.board);
            self.search.write(&mut puzzle);
            puzzle
        }))
    }
}

/// Makes the same puzzles as a [`Generator`], straight into a game, so that none crosses the stack.
///
/// The game starts again, but keeps the flags that were set while this board
/// [awaited its mines](Mines::clear). On failure it is unchanged.
pub struct Minelayer<'a, 'w, R, const CELLS: usize> {
    game: &'w mut Mines<'a, CELLS>,
    /// Whether the game is a cleared board of the wanted size.
    awaited: bool,
    rng: R,
    search: Search<'w>,
}

impl<'a, 'w, R: Rng, const CELLS: usize> Minelayer<'a, 'w, R, CELLS> {
    /// Prepares to lay mines under the rules of `game`.
    pub fn new(
        game: &'w mut Mines<'a, CELLS>,
        options: Options,
        rng: R,
        workspace: impl Into<Workspace<'w>>,
    ) -> Self {
        let board = game.puzzle.board;
        let awaited = !game.laid && (board.size, board.mines) == (options.size, options.mines);
        Self { game, awaited, rng, search: Search::new(board, options, CELLS, workspace.into()) }
    }
}

impl<R: Rng, const CELLS: usize> Task for Minelayer<'_, '_, R, CELLS> {
    type Output = Result<(), GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        Progress::Done(done!(self.search.advance(&mut self.rng, budget)).map(|()| {
            self.search.write(&mut self.game.puzzle);
            self.game.laid = true;
            if !self.awaited {
                self.game.restart();
            }
        }))
    }
}

impl From<PuzzleError> for GenerateError {
    fn from(error: PuzzleError) -> Self {
        Self::Puzzle(error)
    }
}

impl From<Full> for GenerateError {
    fn from(_: Full) -> Self {
        Self::OutOfWorkspace
    }
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Puzzle(error) => return error.fmt(f),
            Self::OutOfWorkspace => "the workspace is too small for the board",
            Self::NoLayout => "found no way to lay that many mines within the rules' limits",
            Self::GaveUp => "found no board with that many mines that needs no guess",
        })
    }
}

impl core::error::Error for GenerateError {}

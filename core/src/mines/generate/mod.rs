//! Lays mines at random, or so that no guess is needed.
//!
//! For a no-guess board the generator plays its own layout by [deduction](super::deduce). Where it
//! is stuck it moves a few mines and plays on. That can spoil earlier deductions, so a board is
//! accepted only after a whole game without a repair.
//!
//! Limits can leave so few deductions that each repair spoils the rest. If a first layout fails
//! under them, later ones test every repair by a whole game, and take back those that do harm.

mod attempts;
mod layout;
mod options;
mod repair;

use core::fmt;

pub use options::{Level, Options, Promise, same_density};

use self::attempts::Attempts;
use self::layout::{Draft, Layout};
use super::board::BoardRules;
use super::deduce::mark::LAID;
use super::deduce::{Knowledge, Summary};
use super::{Details, Mines, PuzzleError, Rules};
use crate::arena::OutOfWorkspace;
use crate::random::XorShiftRng;
use crate::task::done;
use crate::{Arena, Bound, Budget, Game, Job, Progress, Size};

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GenerateError {
    /// The board, the number of mines or the start is impossible.
    Puzzle(PuzzleError),
    /// The workspace is smaller than [`memory`](super::memory) says.
    OutOfWorkspace,
    /// No layout within the variant's limits was found.
    NoLayout,
    /// No layout that needs no guess was found, within an effort that grows with the board.
    GaveUp,
}

/// Makes a [`Puzzle`](super::Puzzle) of at most `CELLS` cells. It gives up after an effort that
/// grows with the board.
pub type Generator<'a, 'w, const CELLS: usize> = crate::Generator<'w, Mines<'a, CELLS>>;

/// Makes the same puzzles as a [`Generator`], straight into a game, so that none crosses the stack.
///
/// The game starts again, but keeps the flags that were set while this board
/// [awaited its mines](Mines::clear). On failure it is unchanged.
pub type Minelayer<'a, 'w, const CELLS: usize> = Bound<'w, Laying, &'w mut Mines<'a, CELLS>>;

impl<'a, 'w, const CELLS: usize> Minelayer<'a, 'w, CELLS> {
    /// Prepares to lay mines under the rules of `game`.
    pub fn new(
        game: &'w mut Mines<'a, CELLS>,
        options: Options,
        rng: XorShiftRng,
        workspace: impl Into<Arena<'w>>,
    ) -> Self {
        let job = Laying::new(game.rules(), options, rng);
        Self { job, subject: game, arena: workspace.into() }
    }
}

/// The job of a [`Minelayer`] or a [`Generator`].
pub struct Laying {
    size: Size,
    mines: u16,
    attempts: Attempts,
    rng: XorShiftRng,
    state: Summary,
    draft: Draft,
}

impl Laying {
    /// Inlined, so that a firmware links only the defaults that it leaves to us.
    #[inline(always)]
    pub(super) fn new(rules: Rules<'_>, options: Options, rng: XorShiftRng) -> Self {
        let (size, mines) = options.board(rules);
        let start = Some(options.start.unwrap_or_else(|| rules.centre(size)));
        let attempts = Attempts::new(options.promise, Details { start, ..Details::NONE });
        Self { size, mines, attempts, rng, state: Summary::default(), draft: Draft::default() }
    }
}

impl<'a, const CELLS: usize> Job<&mut Mines<'a, CELLS>> for Laying {
    type Output = Result<(), GenerateError>;

    // A frame of its own, so that the stack does not hold those of the other jobs too.
    #[inline(never)]
    fn step(
        &mut self,
        game: &mut Mines<'a, CELLS>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        if self.size.area() > CELLS {
            return Progress::Done(Err(PuzzleError::TooLarge.into()));
        }
        let board = BoardRules::new(game.rules(), self.size, self.mines);
        let known = or_fail!(Knowledge::resume(&board, &mut self.state, &mut arena));
        let mut layout =
            Layout { known, draft: &mut self.draft, rng: &mut self.rng, budget: Budget::new(0) };
        or_fail!(done!(self.attempts.advance(&mut layout, budget)));

        let puzzle = &mut game.puzzle;
        let was_awaited =
            !puzzle.is_laid && (puzzle.size(), puzzle.mine_count()) == (self.size, self.mines);
        (puzzle.board, puzzle.details, puzzle.is_laid) = (board, self.attempts.details, true);
        puzzle.mines.fill(false);
        for (mine, word) in puzzle.mines.iter_mut().zip(&*layout.known.marks) {
            *mine = word & LAID != 0;
        }
        if !was_awaited {
            game.restart();
        }
        Progress::Done(Ok(()))
    }
}

impl From<PuzzleError> for GenerateError {
    fn from(error: PuzzleError) -> Self {
        Self::Puzzle(error)
    }
}

impl From<OutOfWorkspace> for GenerateError {
    fn from(_: OutOfWorkspace) -> Self {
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

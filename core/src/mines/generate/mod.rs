//! Lays mines at random, or so that no guess is needed.
//!
//! For a no-guess board the generator plays its own layout by [deduction](super::deduce). Where it
//! is stuck it moves a few mines and plays on. That can spoil earlier deductions, so a board is
//! accepted only after a whole game without a repair.
//!
//! Limits can leave so few deductions that each repair spoils the rest. If a first layout fails
//! under them, later ones test every repair by a whole game, and take back those that do harm.
//!
//! That suits boards of any size. Small ones under harder rules are left to [`logic`](super::logic).

mod attempts;
mod layout;
mod options;
mod paper;
mod rating;
mod repair;
mod settle;

use core::fmt;

pub use options::{Difficulty, Grade, Level, Options, Promise, same_density};
pub use paper::{Printer, Printing};
pub use rating::{Rater, Rating};

use self::attempts::Attempts;
use self::layout::{Draft, Layout};
use super::board::BoardRules;
use super::deduce::mark::LAID;
use super::deduce::{Knowledge, Summary};
use super::extension::part;
use super::logic::{Design, MAX_PUZZLE, Purpose};
use super::puzzle::Spot;
use super::{Details, Mines, PuzzleError, Rules};
use crate::arena::OutOfWorkspace;
use crate::random::XorShiftRng;
use crate::task::done;
use crate::{Arena, Bound, Budget, Cell, Game, Job, Progress, Size};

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
    /// These rules, or a difficulty, call for a board of at most [`MAX_PUZZLE`] cells.
    TooLargeForLogic,
    /// A difficulty, or this size, calls for rules from [`Rules::from_tables`], which links all the code.
    PlainRules,
    /// Every board that was tried was easier than asked.
    TooEasy,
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
    start: Cell,
    promise: Promise,
    difficulty: Option<Difficulty>,
    rng: XorShiftRng,
    method: Method,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to box it on")]
enum Method {
    Undecided,
    Repair(Attempts, Summary, Draft),
    Design(Design),
}

impl Laying {
    /// Inlined, so that a firmware links only the defaults that it leaves to us.
    #[inline(always)]
    pub(super) fn new(rules: Rules<'_>, options: Options, rng: XorShiftRng) -> Self {
        let ((size, mines), Options { promise, difficulty, .. }) = (options.board(rules), options);
        let start = options.start.unwrap_or_else(|| rules.centre(size));
        Self { size, mines, start, promise, difficulty, rng, method: Method::Undecided }
    }

    /// What it has made sure of once it has succeeded, if it has made a logic puzzle.
    pub const fn grade(&self) -> Option<Grade> {
        match &self.method {
            Method::Design(Design { plan, .. }) if matches!(plan.purpose, Purpose::Puzzle) => {
                Some(plan.grade)
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn choose_method<const PARTS: u32>(
        &mut self,
        board: &BoardRules<'_>,
        capacity: usize,
    ) -> Result<(), GenerateError> {
        board.validate_for_play(capacity)?;
        board.locate(self.start)?;
        let details = Details { start: Some(self.start), ..Details::NONE };
        let design = match board.rules.extension {
            Some(extension) => (extension.design_for)(board, self.promise, self.difficulty),
            None if self.difficulty.is_some() => return Err(GenerateError::PlainRules),
            None => None,
        };
        self.method = match design {
            Some(mut design) => {
                design.plan.details = details;
                Method::Design(design)
            }
            None if const { !part::deduces(PARTS) } => return Err(GenerateError::PlainRules),
            None => Method::Repair(
                Attempts::new(self.promise, details),
                Summary::default(),
                Draft::default(),
            ),
        };
        Ok(())
    }

    /// Writes `spots` once it has succeeded.
    fn lay<const PARTS: u32>(
        &mut self,
        board: &BoardRules<'_>,
        spots: &mut [Spot],
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Details, GenerateError>> {
        if let Method::Undecided = self.method {
            budget.charge(
                board.steps_per_pass() + if board.rules.extension.is_some() { 300 } else { 0 },
            );
            or_fail!(self.choose_method::<PARTS>(board, spots.len()));
        }
        Progress::Done(match (&mut self.method, board.rules.extension) {
            (Method::Repair(attempts, state, draft), _) if const { part::deduces(PARTS) } => {
                let known = or_fail!(Knowledge::resume(board, state, &mut arena));
                let mut layout = Layout { known, draft, rng: &mut self.rng };
                or_fail!(done!(attempts.advance(&mut layout, budget)));
                spots.fill(Spot(0));
                for (spot, word) in spots.iter_mut().zip(&*layout.known.marks) {
                    *spot = Spot((word & LAID != 0).into());
                }
                Ok(attempts.details)
            }
            (Method::Design(design), Some(extension)) => {
                done!((extension.design)(design, board, (spots, &mut self.rng), arena, budget))
                    .map(|()| design.plan.details)
            }
            _ => Err(GenerateError::PlainRules),
        })
    }

    // A frame of its own, so that the stack does not hold those of the other jobs too.
    #[inline(never)]
    pub(super) fn step_with<const PARTS: u32, const CELLS: usize>(
        &mut self,
        game: &mut Mines<'_, CELLS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        let (board, puzzle) =
            (BoardRules::new(game.rules(), self.size, self.mines), &mut game.puzzle);
        puzzle.details =
            or_fail!(done!(self.lay::<PARTS>(&board, &mut puzzle.spots, arena, budget)));
        let was_awaited =
            !puzzle.is_laid && (puzzle.size(), puzzle.mine_count()) == (self.size, self.mines);
        (puzzle.board, puzzle.is_laid) = (board, true);
        if !was_awaited {
            game.restart();
        }
        Progress::Done(Ok(()))
    }
}

impl<const CELLS: usize> Job<&mut Mines<'_, CELLS>> for Laying {
    type Output = Result<(), GenerateError>;

    fn step(
        &mut self,
        game: &mut Mines<'_, CELLS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        self.step_with::<{ crate::parts::ALL }, CELLS>(game, arena, budget)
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
            Self::TooLargeForLogic => {
                return write!(
                    f,
                    "a puzzle with these rules or a difficulty has {MAX_PUZZLE} cells at most"
                );
            }
            Self::PlainRules => "such a board needs rules from `Rules::from_tables`",
            Self::TooEasy => "found no board that is as difficult as that",
        })
    }
}

impl core::error::Error for GenerateError {}

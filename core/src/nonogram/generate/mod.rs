//! Making puzzles.

mod canvas;
mod clarify;
mod climb;
mod studio;
mod trial;

use core::fmt;

pub use clarify::Clarifier;
pub use climb::HillClimber;
use studio::Studio;

use super::solve::{Engine, Layout, OutOfWorkspace};
use super::{Difficulty, Nonogram, Puzzle, Rules, SolveError, Workspace};
use crate::random::Rng;
use crate::task::done;
use crate::{Budget, Progress, Size, Task};

/// What a [`Generator`] is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The size of the board. Without one, that of the rules, or else 15x15.
    pub size: Option<Size>,
    /// What it should take to solve the puzzle, no less and no more.
    pub difficulty: Difficulty,
}

impl Options {
    /// With another size.
    #[must_use]
    pub const fn with_size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// With another difficulty.
    #[must_use]
    pub const fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }
}

/// Makes a puzzle with exactly one solution, whose picture is 40 to 65 per cent filled.
///
/// Where hidden lengths leave too little to go on, it gives away cells beyond those that the rules
/// reveal.
pub struct Generator<'a, 'w, R, const CELLS: usize> {
    puzzle: Puzzle<'a, CELLS>,
    job: Job<'w, R>,
}

impl<'a, 'w, R: Rng, const CELLS: usize> Generator<'a, 'w, R, CELLS> {
    /// A generator in a workspace that suits the size, and the colours of the rules.
    pub fn new(
        rules: Rules<'a>,
        options: Options,
        rng: R,
        workspace: impl Into<Workspace<'w>>,
    ) -> Self {
        Self { puzzle: Puzzle::blank(rules), job: Job::new(rules, options, rng, workspace.into()) }
    }
}

impl<'a, R: Rng, const CELLS: usize> Task for Generator<'a, '_, R, CELLS> {
    type Output = Result<Puzzle<'a, CELLS>, GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        self.job.advance(&mut self.puzzle, budget).map(|made| made.map(|()| self.puzzle.clone()))
    }
}

impl<const CELLS: usize> Nonogram<'_, CELLS> {
    /// Begins the puzzle that a [`Generator`] would make under the same rules. It is made in place,
    /// which spares a small stack two copies. The game is over until the task has succeeded.
    pub fn generate<'w>(
        &mut self,
        options: Options,
        rng: impl Rng,
        workspace: impl Into<Workspace<'w>>,
    ) -> impl Task<Output = Result<(), GenerateError>> {
        self.abandon();
        InPlace { job: Job::new(self.rules(), options, rng, workspace.into()), game: self }
    }
}

struct InPlace<'a, 'g, 'w, R, const CELLS: usize> {
    game: &'g mut Nonogram<'a, CELLS>,
    job: Job<'w, R>,
}

impl<R: Rng, const CELLS: usize> Task for InPlace<'_, '_, '_, R, CELLS> {
    type Output = Result<(), GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let made = done!(self.job.advance(&mut self.game.puzzle, budget));
        Progress::Done(made.map(|()| self.game.recount()))
    }
}

/// Generation, apart from the puzzle that it writes.
struct Job<'w, R> {
    engine: Result<Engine<'w>, OutOfWorkspace>,
    studio: Studio<R>,
}

impl<'w, R: Rng> Job<'w, R> {
    fn new(rules: Rules<'_>, options: Options, rng: R, workspace: Workspace<'w>) -> Self {
        let studio = Studio::new(rules, options, rng);
        Self { engine: Engine::new(Layout::new(studio.size, rules.colors()), workspace), studio }
    }

    fn advance<const CELLS: usize>(
        &mut self,
        puzzle: &mut Puzzle<'_, CELLS>,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        match &mut self.engine {
            Ok(engine) => self.studio.advance(puzzle, engine, budget),
            Err(OutOfWorkspace) => Progress::Done(Err(GenerateError::OutOfWorkspace)),
        }
    }
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GenerateError {
    /// The rules fix another size.
    Size,
    /// The symmetry of the rules needs a square board.
    NotSquare,
    /// The board has more cells than the puzzle holds.
    TooLarge,
    /// The workspace is too small.
    OutOfWorkspace,
    /// A [`Clarifier`] was handed a puzzle without a picture.
    NoPicture,
    /// No picture of this size and difficulty was found that has one solution under these rules.
    GaveUp,
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Size => "these rules fix another size",
            Self::NotSquare => "the symmetry of these rules needs a square board",
            Self::TooLarge => "the board has more cells than there is room for",
            Self::OutOfWorkspace => return SolveError::OutOfWorkspace.fmt(f),
            Self::NoPicture => "the puzzle has no picture",
            Self::GaveUp => {
                "no picture of this size and difficulty was found that has exactly one solution \
                 under these rules"
            }
        })
    }
}

impl core::error::Error for GenerateError {}

//! Making puzzles.

mod canvas;
mod clarify;
mod climb;
mod draft;
mod trial;

use core::fmt;

use canvas::Canvas;
pub use clarify::{Clarifier, Clarifying};
use climb::Climber;
use draft::Drafter;

use super::solve::{Engine, EngineState, Layout};
use super::{Difficulty, Nonogram, Rules, SolveError};
use crate::random::XorShiftRng;
use crate::task::done;
use crate::{Arena, Budget, Game, Job, Progress, Size};

pub(super) const USUAL_SIZE: Size = Size::of::<15, 15>();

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
pub type Generator<'a, 'w, const CELLS: usize> = crate::Generator<'w, Nonogram<'a, CELLS>>;

type Made = Progress<Result<(), GenerateError>>;
type Advance<const CELLS: usize> =
    fn(&mut Plan<CELLS>, &mut Canvas<'_, '_, CELLS>, &mut Engine<'_>, &mut Budget) -> Made;

/// The job of a [`Generator`]. Its search only backtracks, so that a chip makes the same puzzles.
pub struct Generating<const CELLS: usize> {
    engine: EngineState,
    /// The canvas's own numbers, kept while the work pauses.
    canvas: Option<(usize, usize, u32)>,
    plan: Plan<CELLS>,
    advance: Advance<CELLS>,
}

struct Plan<const CELLS: usize> {
    drafter: Drafter<CELLS>,
    climber: Climber,
    /// As it was at the start.
    rng: XorShiftRng,
}

impl<const CELLS: usize> Plan<CELLS> {
    fn draft(
        &mut self,
        canvas: &mut Canvas<'_, '_, CELLS>,
        engine: &mut Engine<'_>,
        budget: &mut Budget,
    ) -> Made {
        self.drafter.advance(canvas, engine, budget)
    }

    /// With a wide gap, in colour, or on a small board, chance seldom draws a hard puzzle.
    fn draft_or_climb(
        &mut self,
        canvas: &mut Canvas<'_, '_, CELLS>,
        engine: &mut Engine<'_>,
        budget: &mut Budget,
    ) -> Made {
        if self.drafter.difficulty == self.climber.goal {
            match done!(self.draft(canvas, engine, budget)) {
                Err(GenerateError::GaveUp) => {}
                made => return Progress::Done(made),
            }
            self.drafter = Drafter::new(self.drafter.size, Difficulty::Line, self.rng.clone());
        }
        match done!(self.draft(canvas, engine, budget)) {
            Ok(()) => self.climber.climb(canvas, engine, &mut self.drafter.rng, budget),
            failed => Progress::Done(failed),
        }
    }
}

impl<const CELLS: usize> Generating<CELLS> {
    /// Inlined, so that a firmware links the climb only if it asks for more than line logic.
    #[inline(always)]
    pub(super) fn new(rules: Rules<'_>, options: Options, rng: XorShiftRng) -> Self {
        let (size, goal) =
            (options.size.or(rules.size()).unwrap_or(USUAL_SIZE), options.difficulty);
        let plan = Plan {
            drafter: Drafter::new(size, goal, rng.clone()),
            climber: Climber::new(goal),
            rng,
        };
        let advance = if goal == Difficulty::Line { Plan::draft } else { Plan::draft_or_climb };
        Self { engine: EngineState::default(), canvas: None, plan, advance }
    }
}

impl<const CELLS: usize> Job<&mut Nonogram<'_, CELLS>> for Generating<CELLS> {
    type Output = Result<(), GenerateError>;

    fn step(
        &mut self,
        game: &mut Nonogram<'_, CELLS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Made {
        let (rules, size) = (game.rules(), self.plan.drafter.size);
        if rules.size().is_some_and(|fixed| fixed != size) {
            return Progress::Done(Err(GenerateError::Size));
        } else if !rules.symmetries().suit(size) {
            return Progress::Done(Err(GenerateError::NotSquare));
        } else if size.area() > CELLS {
            return Progress::Done(Err(GenerateError::TooLarge));
        }
        let layout = Layout::new(size, rules.colors());
        self.engine.resume(layout, arena, GenerateError::OutOfWorkspace, |engine| {
            let (filled, aim, seed) = self.canvas.unwrap_or_else(|| {
                game.abandon();
                (0, 0, 0)
            });
            let mut canvas = Canvas { puzzle: &mut game.puzzle, filled, aim, seed };
            let progress = (self.advance)(&mut self.plan, &mut canvas, engine, budget);
            self.canvas = Some((canvas.filled, canvas.aim, canvas.seed));
            if progress == Progress::Done(Ok(())) {
                canvas.drop_unused_colors();
                game.restart();
            }
            progress
        })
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

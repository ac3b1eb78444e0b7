//! Making puzzles.

mod canvas;
mod clarify;
mod climb;
mod draft;
mod trial;

use core::fmt;

use canvas::{Canvas, CanvasState};
pub use clarify::{Clarifier, Clarifying};
use climb::Climb;
use draft::{Draft, Drafter};

use super::solve::{EngineState, Layout};
use super::{Difficulty, Nonogram, Rules, SolveError};
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Effort, Game, Job, Progress, Size};

pub(super) const USUAL_SIZE: Size = Size::of::<15, 15>();

/// What a [`Generator`] is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The size of the board. Without one, that of the rules, or else 15x15.
    pub size: Option<Size>,
    /// What it should take to solve the puzzle, no less and no more.
    pub difficulty: Difficulty,
    /// That of the search which tries a puzzle of [`Difficulty::Search`]. No other depends on it.
    pub effort: Effort,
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

    /// With another effort, for which the workspace must have the [`memory`](super::memory).
    #[must_use]
    pub const fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }
}

/// Makes a puzzle with exactly one solution, whose picture is 40 to 65 per cent filled.
///
/// Where hidden lengths leave too little to go on, it gives away cells beyond those that the rules
/// reveal.
pub type Generator<'a, 'w, const CELLS: usize> = crate::Generator<'w, Nonogram<'a, CELLS>>;

type Made = Progress<Result<(), GenerateError>>;

/// The job of a [`Generator`].
pub struct Generating<const CELLS: usize> {
    engine: EngineState,
    canvas: CanvasState,
    draft: Draft,
    climb: Climb,
    advance: fn(&mut Drafter<'_, '_, '_, CELLS>) -> Made,
}

impl<const CELLS: usize> Generating<CELLS> {
    /// Inlined, so that a firmware links the climb only if it asks for more than line logic.
    #[inline(always)]
    pub(super) fn new(rules: Rules<'_>, options: Options, rng: XorShiftRng) -> Self {
        let Options { size, difficulty, effort } = options;
        Self {
            engine: EngineState::new(effort),
            draft: Draft::new(size.or(rules.size()).unwrap_or(USUAL_SIZE), difficulty),
            climb: Climb::new(difficulty, rng.clone()),
            canvas: CanvasState { rng, filled: 0, aim: 0, seed: 0 },
            advance: match difficulty {
                Difficulty::Line => |drafter| drafter.advance(),
                _ => |drafter| drafter.advance_or_climb(),
            },
        }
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
        let (rules, size) = (game.rules(), self.draft.size);
        if rules.size().is_some_and(|fixed| fixed != size) {
            return Progress::Done(Err(GenerateError::Size));
        } else if !rules.symmetries().suit(size) {
            return Progress::Done(Err(GenerateError::NotSquare));
        } else if size.area() > CELLS {
            return Progress::Done(Err(GenerateError::TooLarge));
        }
        let Self { engine, canvas: state, draft, climb, advance } = self;
        let layout = Layout::new(size, rules.colors());
        engine.resume(layout, arena, GenerateError::OutOfWorkspace, |engine| {
            game.abandon();
            let canvas = Canvas { puzzle: &mut game.puzzle, state, budget };
            let mut drafter = Drafter { canvas, engine, draft, climb };
            let progress = advance(&mut drafter);
            if progress == Progress::Done(Ok(())) {
                drafter.canvas.drop_unused_colors();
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

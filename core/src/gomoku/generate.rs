//! New games: the empty board, a random opening, or a forced win to find.

use core::fmt;

use super::opening::Opening;
use super::problem::SelfPlay;
use super::{Difficulty, Gomoku};
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Job, Progress};

/// What to start from. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Options {
    /// The stones of a random opening.
    pub stones: u16,
    /// In place of that, a position with a forced win of this length. It needs the
    /// [`memory`](Difficulty::memory) of a desktop.
    pub difficulty: Option<Difficulty>,
}

impl Options {
    /// Asks for a random opening.
    #[must_use]
    pub const fn with_stones(self, stones: u16) -> Self {
        Self { stones, ..self }
    }

    /// Asks for a forced win.
    #[must_use]
    pub const fn with_difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty: Some(difficulty), ..self }
    }
}

/// Makes a puzzle, for a caller who waits for it.
pub type Generator<'w, 'a, const POINTS: usize> = crate::Generator<'w, Gomoku<'a, POINTS>>;

pub(super) type Made = Progress<Result<(), GenerateError>>;
pub(super) const MADE: Made = Progress::Done(Ok(()));

/// The making of a puzzle. It links only the method that its [`Options`] ask for.
pub struct Generating<const POINTS: usize> {
    step: fn(&mut Self, &mut Gomoku<'_, POINTS>, Arena<'_>, &mut Budget) -> Made,
    opening: Option<Opening>,
    self_play: Option<SelfPlay<POINTS>>,
}

impl<const POINTS: usize> Generating<POINTS> {
    #[inline(always)]
    pub(super) fn new(options: Options, rng: XorShiftRng) -> Self {
        Self {
            step: match options {
                Options { difficulty: Some(_), .. } => |job, game, arena, budget| {
                    job.self_play.as_mut().map_or(MADE, |it| it.advance(game, arena, budget))
                },
                Options { stones: 1.., .. } => |job, game, _, budget| {
                    job.opening.as_mut().map_or(MADE, |it| it.advance(game, budget))
                },
                _ => |_, game, _, _| {
                    game.clear();
                    MADE
                },
            },
            self_play: options.difficulty.map(|wanted| SelfPlay::new(wanted, rng.clone())),
            opening: (options.stones > 0).then(|| Opening::new(options.stones, rng)),
        }
    }
}

impl<const POINTS: usize> Job<&mut Gomoku<'_, POINTS>> for Generating<POINTS> {
    type Output = Result<(), GenerateError>;

    fn step(
        &mut self,
        game: &mut Gomoku<'_, POINTS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Made {
        (self.step)(self, game, arena, budget)
    }
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GenerateError {
    /// Random games keep ending before they have so many stones.
    GaveUp,
    /// The board has more points than the puzzle's type can hold.
    TooLarge,
    /// None of the games that were played out had a forced win of that length.
    NoWin,
    /// The workspace is too small to search for one.
    OutOfWorkspace,
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GaveUp => "random games end before they have that many stones",
            Self::TooLarge => "the board is too large for this type",
            Self::NoWin => {
                "200 games of this variant had no forced win of that length; try another difficulty"
            }
            Self::OutOfWorkspace => "the engine has too little memory for this game",
        })
    }
}

impl core::error::Error for GenerateError {}

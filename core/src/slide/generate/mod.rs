//! Making puzzles.

mod distance;
mod records;

use core::fmt;

pub use self::distance::DistanceGenerator;
use super::{Direction, Motion, Move, Puzzle, PuzzleError, QuickWorkspace, Rules, SolveError};
use crate::random::{self, Rng};
use crate::{Budget, Progress, Task};

/// Shuffles that end at the goal this often mean that little or nothing else can be reached.
const MAX_SHUFFLES: u32 = 64;
/// The moves that a random walk tries, for each cell.
const WALK: u32 = 2048;

/// What to make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options<'l> {
    /// The blocks to shuffle, which the rules do not list. Tiles need none.
    pub layout: Option<&'l [u16]>,
}

impl<'l> Options<'l> {
    /// With these blocks to shuffle.
    #[must_use]
    pub const fn with_layout(self, layout: &'l [u16]) -> Self {
        Self { layout: Some(layout) }
    }

    /// A position with the pieces to shuffle.
    fn sample<'a, const CELLS: usize>(
        self,
        rules: Rules<'a>,
    ) -> Result<Puzzle<'a, CELLS>, PuzzleError> {
        self.layout.map_or_else(|| Puzzle::solved(rules), |labels| Puzzle::new(rules, labels))
    }
}

/// Makes a puzzle that can be solved, and is not solved already.
///
/// Tiles with one blank, and lines, are drawn uniformly from all such positions. Blocks take a long
/// random walk from their layout, so the result can be solved if that one can.
pub struct Generator<'a, 'w, R, const CELLS: usize> {
    puzzle: Result<Puzzle<'a, CELLS>, PuzzleError>,
    quick: &'w mut QuickWorkspace<CELLS>,
    rng: R,
    shuffles: u32,
    tries: u32,
}

impl<'a, 'w, R: Rng, const CELLS: usize> Generator<'a, 'w, R, CELLS> {
    /// Starts on a puzzle for `rules`.
    pub fn new(
        rules: Rules<'a>,
        options: Options<'_>,
        rng: R,
        workspace: &'w mut impl AsMut<QuickWorkspace<CELLS>>,
    ) -> Self {
        let quick = workspace.as_mut();
        quick.start(&[]);
        let shuffles = if rules.motion() == Motion::Blocks { MAX_SHUFFLES } else { 0 };
        Self { puzzle: options.sample(rules), quick, rng, shuffles, tries: 0 }
    }
}

impl<'a, R: Rng, const CELLS: usize> Task for Generator<'a, '_, R, CELLS> {
    type Output = Result<Puzzle<'a, CELLS>, GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let puzzle = match &mut self.puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => return Progress::Done(Err(GenerateError::Puzzle(*error))),
        };
        let rules = puzzle.rules;
        let area = rules.size().area() as u32;
        while !budget.is_spent() {
            let labels = &mut puzzle.labels;
            if self.shuffles < MAX_SHUFFLES {
                if !self.quick.survey(&rules, budget) {
                    continue;
                }
                budget.charge(8 * area);
                self.quick.shuffle(&rules, labels, &mut self.rng);
                self.shuffles += 1;
            } else if self.tries < 2 * WALK * area {
                budget.charge(area);
                try_move(&rules, labels, &mut self.rng);
                self.tries += 1;
                if self.tries < WALK * area {
                    continue;
                }
            } else {
                return Progress::Done(Err(GenerateError::AlwaysSolved));
            }
            if !rules.is_solved(labels) {
                return Progress::Done(Ok(puzzle.clone()));
            }
        }
        Progress::Paused
    }
}

fn random_move(rules: &Rules<'_>, rng: &mut impl Rng) -> Move {
    let choice = random::below(rng, 4 * rules.size().area());
    Move::new(rules.size().cell(choice / 4), Direction::from_bits(choice as u8))
}

fn try_move(rules: &Rules<'_>, labels: &mut [u16], rng: &mut impl Rng) {
    let m = random_move(rules, rng);
    if rules.check(labels, m).is_ok() {
        rules.apply(labels, m);
    }
}

/// Why no puzzle was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GenerateError {
    /// The board is too large for the workspace, or the layout does not suit the rules.
    Puzzle(PuzzleError),
    /// No move leads away from the goal.
    AlwaysSolved,
    /// No position is as far from the goal as was asked.
    TooFar {
        /// The greatest distance that there is.
        most: u32,
    },
    /// No position at the distance was found, though there may be one.
    GaveUp,
    /// A distance could not be proved.
    Solve(SolveError),
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Puzzle(error) => error.fmt(f),
            Self::AlwaysSolved => f.write_str("no move leads away from the goal"),
            Self::TooFar { most } => {
                write!(f, "there is no such position: none is more than {most} moves from the goal")
            }
            Self::GaveUp => f.write_str("no position that far away was found; there may be none"),
            Self::Solve(error) => write!(f, "the distance cannot be proved: {error}"),
        }
    }
}

impl core::error::Error for GenerateError {}

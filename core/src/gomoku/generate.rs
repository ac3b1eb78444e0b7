//! Random openings.

use core::fmt;

use super::{Gomoku, Move, Puzzle, Rules, View, Workspace};
use crate::random::{Rng, below};
use crate::{Budget, Cell, Game, Progress, Task};

/// Stones go within this distance of the centre where they can.
const SPREAD: u8 = 3;
/// The random games that may end too soon before the generator gives up.
const ATTEMPTS: u8 = 50;

/// What opening to make. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Options {
    /// How many stones it has.
    pub stones: u16,
}

impl Options {
    /// Sets how many stones it has.
    #[must_use]
    pub const fn with_stones(self, stones: u16) -> Self {
        Self { stones }
    }
}

/// Makes an opening: some random legal moves near the centre, after which the game goes on.
pub struct Generator<'a, R, const POINTS: usize> {
    game: Option<Gomoku<'a, POINTS>>,
    stones: u16,
    attempts: u8,
    rng: R,
}

impl<'a, R: Rng, const POINTS: usize> Generator<'a, R, POINTS> {
    /// Prepares to make an opening. It takes a workspace as every game's generator does, but leaves
    /// it as it is.
    pub fn new<M, const BLOCKS: usize, const PLIES: usize>(
        rules: Rules<'a>,
        options: Options,
        rng: R,
        _workspace: &mut Workspace<M, BLOCKS, PLIES>,
    ) -> Self {
        let game = Puzzle::new(rules).ok().map(Gomoku::new);
        Self { game, stones: options.stones, attempts: 0, rng }
    }

    /// A random one of the legal points that are nearest to being central.
    fn choose(view: View<'_>, rng: &mut R) -> Option<Cell> {
        let centre = view.board.geometry().centre();
        let (mut chosen, mut nearest, mut equals) = (None, u8::MAX, 0);
        for cell in view.size().cells() {
            let down = if view.rules().has_gravity() { 0 } else { cell.row.abs_diff(centre.row) };
            let distance = down.max(cell.column.abs_diff(centre.column)).max(SPREAD);
            if distance <= nearest && view.check(cell).is_ok() {
                equals = if distance < nearest { 1 } else { equals + 1 };
                nearest = distance;
                if below(rng, equals) == 0 {
                    chosen = Some(cell);
                }
            }
        }
        chosen
    }
}

impl<'a, R: Rng, const POINTS: usize> Task for Generator<'a, R, POINTS> {
    type Output = Result<Puzzle<'a, POINTS>, GenerateError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let Some(game) = &mut self.game else {
            return Progress::Done(Err(GenerateError::TooLarge));
        };
        while self.attempts < ATTEMPTS {
            let turn = game.state.turn;
            // A puzzle has no place for captured stones.
            let is_spoilt = game.status().is_over() || turn.captured != [0; 2];
            if turn.placed >= self.stones && !is_spoilt {
                let stones = game.rules().size().cells().zip(game.points);
                let puzzle = Puzzle::with_stones(game.rules(), stones, None).ok();
                if let Some(puzzle) = puzzle.filter(|puzzle| !puzzle.state.status.is_over()) {
                    return Progress::Done(Ok(puzzle));
                }
            }
            if budget.is_spent() {
                return Progress::Paused;
            }
            budget.charge(500);
            let goes_on = turn.placed < self.stones && !is_spoilt;
            let next = goes_on.then(|| Self::choose(game.view(), &mut self.rng)).flatten();
            if next.is_none_or(|cell| game.play(Move::Place(cell)).is_err()) {
                self.attempts += 1;
                game.restart();
            }
        }
        Progress::Done(Err(GenerateError::GaveUp))
    }
}

/// Why no opening was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum GenerateError {
    /// Random games keep ending before they have so many stones.
    GaveUp,
    /// The board has more points than the puzzle's type can hold.
    TooLarge,
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GaveUp => "random games end before they have that many stones",
            Self::TooLarge => "the board is too large for this type",
        })
    }
}

impl core::error::Error for GenerateError {}

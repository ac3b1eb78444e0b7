//! Random openings.

use super::generate::{MADE, Made};
use super::{Colors, GenerateError, Gomoku, Move, View};
use crate::random::{XorShiftRng, below};
use crate::{Budget, Game, Progress};

/// Stones go within this distance of the centre where they can.
const SPREAD: u8 = 3;
/// The random games that may end too soon before the generator gives up.
const ATTEMPTS: u8 = 50;

/// Some random legal moves near the centre, after which the game goes on.
pub(super) struct Opening {
    stones: u16,
    /// Those begun.
    attempts: u8,
    rng: XorShiftRng,
}

impl Opening {
    pub const fn new(stones: u16, rng: XorShiftRng) -> Self {
        Self { stones, attempts: 0, rng }
    }

    pub fn advance<const POINTS: usize>(
        &mut self,
        game: &mut Gomoku<'_, POINTS>,
        budget: &mut Budget,
    ) -> Made {
        while !budget.is_spent() {
            budget.charge(500);
            let is_sound =
                self.attempts > 0 && !game.status().is_over() && !game.view().has_captured();
            let is_complete = game.state.turn.placed >= self.stones;
            if is_sound && is_complete && game.pose(None) {
                game.restart();
                return MADE;
            }
            let next = (is_sound && !is_complete).then(|| self.choose(game.view())).flatten();
            if next.is_none_or(|m| game.play(m).is_err()) {
                game.clear();
                if self.attempts == ATTEMPTS {
                    return Progress::Done(Err(GenerateError::GaveUp));
                }
                self.attempts += 1;
            }
        }
        Progress::Paused
    }

    /// A random one of the legal points that are nearest to being central.
    fn choose<const POINTS: usize>(&mut self, view: View<'_, POINTS>) -> Option<Move> {
        let centre = view.rules.centre();
        let (mut chosen, mut nearest, mut equals) = (None, u8::MAX, 0);
        for cell in view.size().cells() {
            let down = if view.rules.has_gravity() { 0 } else { cell.row.abs_diff(centre.row) };
            let distance = down.max(cell.column.abs_diff(centre.column)).max(SPREAD);
            if distance <= nearest && view.check(cell).is_ok() {
                equals = if distance < nearest { 1 } else { equals + 1 };
                nearest = distance;
                if below(&mut self.rng, equals) == 0 {
                    chosen = Some(cell);
                }
            }
        }
        let is_white = view.rules.colors() == Colors::Either && below(&mut self.rng, 2) == 0;
        chosen.map(if is_white { Move::PlaceWhite } else { Move::Place })
    }
}

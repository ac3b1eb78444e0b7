//! Finding the difficulty of a board that is laid.

use super::{Difficulty, GenerateError};
use crate::mines::logic::{self, Design, Purpose};
use crate::mines::{Mines, Puzzle};
use crate::task::done;
use crate::{Arena, Bound, Budget, Job, Progress, parts, random};

/// Finds the least [`Difficulty`] whose steps solve a game's puzzle from its start, if any does.
pub type Rater<'a, 'w, const CELLS: usize> = Bound<'w, Rating, &'w mut Mines<'a, CELLS>>;

/// The job of a [`Rater`]. It changes nothing in the game.
pub struct Rating(Design);

impl Rating {
    /// `on_paper`, no cell is opened after the first click.
    pub fn new(on_paper: bool) -> Self {
        Self(Design::new(Purpose::Rating { on_paper }, None, Default::default()))
    }
}

impl<const CELLS: usize> Job<&mut Mines<'_, CELLS>> for Rating {
    type Output = Result<Option<Difficulty>, GenerateError>;

    fn step(
        &mut self,
        game: &mut Mines<'_, CELLS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let (Puzzle { board, details, spots, .. }, rng) =
            (&mut game.puzzle, &mut random::seeded(0));
        self.0.plan.details = *details;
        let rated =
            done!(logic::design::<{ parts::ALL }>(&mut self.0, board, (spots, rng), arena, budget));
        Progress::Done(rated.map(|()| self.0.plan.grade.difficulty))
    }
}

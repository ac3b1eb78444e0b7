//! Sudoku behind the interface that all games share.

use super::{
    GenerateError, Generating, Hint, HintError, Hinting, Options, Puzzle, Rules, Sudoku, View,
};
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Effort, Job, Playable, Progress};

impl<'a, const CELLS: usize, const CLUES: usize> Playable for Sudoku<'a, CELLS, CLUES> {
    type Rules = Rules<'a>;
    type Puzzle = Puzzle<'a, CELLS, CLUES>;
    type Options = Options;
    type Generating = Generating;
    type GenerateError = GenerateError;
    type Thinking = Hinting;
    type Hint = Hint;
    type HintError = HintError;

    fn under(rules: Rules<'a>) -> Result<Self, GenerateError> {
        Self::empty(rules).map_err(|_| GenerateError::TooLarge)
    }

    fn puzzle(&self) -> &Self::Puzzle {
        &self.puzzle
    }

    fn memory(&self, _effort: Effort) -> usize {
        self.rules().memory()
    }

    fn generating(&self, options: Options, rng: XorShiftRng) -> Generating {
        Generating::new(self.rules(), options, rng)
    }

    #[inline(always)]
    fn hinting(_view: View<'_>, effort: Effort) -> Hinting {
        Hinting::new(effort)
    }

    fn think(
        job: &mut Hinting,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, HintError>> {
        Job::<View<'_>>::step(job, view, arena, budget)
    }
}

//! Sudoku behind the interface that all games share.

use super::{
    GenerateError, Generating, Hint, HintError, Hinting, Options, Puzzle, Rules, Sudoku, View,
};
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Capacity, Effort, Job, Playable, Portable, Progress};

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
        if rules.fit_in(CELLS) { Ok(Self::blank(rules)) } else { Err(GenerateError::TooLarge) }
    }

    fn puzzle(&self) -> &Self::Puzzle {
        &self.puzzle
    }

    fn memory(&self, effort: Effort) -> usize {
        if effort == Effort::Least {
            self.puzzle.view().least_memory()
        } else {
            self.rules().memory()
        }
    }

    fn generating(&self, options: Options, rng: XorShiftRng) -> Generating {
        Generating::new(self.rules(), options, rng)
    }

    fn generate_with<const PARTS: u32>(
        &mut self,
        job: &mut Generating,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), GenerateError>> {
        job.step_with::<CELLS, CLUES, PARTS>(self, arena, budget)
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
        job.step(view, arena, budget)
    }

    #[inline(always)]
    fn think_with<const PARTS: u32>(
        job: &mut Hinting,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, HintError>> {
        job.step_with::<PARTS>(&view, arena, budget)
    }
}

impl<'a, const CELLS: usize, const CLUES: usize> Portable<'a> for Sudoku<'a, CELLS, CLUES> {
    type Holding<const AREA: usize, const BYTES: usize> = Sudoku<'a, AREA, BYTES>;

    const CAPACITY: Capacity = Capacity::of(CELLS).with_clues(CLUES);
    const STOCK: [Capacity; 2] =
        [Capacity::of(9 * 9).with_clues(512), Capacity::of(21 * 21).with_clues(3072)];

    fn read_rules<const PARTS: u32>(tables: &'a [u8]) -> Option<Rules<'a>> {
        Rules::read::<CELLS, PARTS>(tables).ok()
    }

    fn parts(&self) -> u32 {
        self.rules().parts
    }

    fn needs(&self) -> Capacity {
        let (rules, cells) = (self.rules(), self.rules().cells());
        let generated = rules.linked.and_then(|it| it.clue_bytes).map_or(0, |bytes| bytes(&rules));
        let room = (cells..super::MAX_CELLS).find(|&room| rules.fit_in(room));
        Capacity::of(room.unwrap_or(super::MAX_CELLS))
            .with_clues(generated.max(self.puzzle.clue_bytes))
    }
}

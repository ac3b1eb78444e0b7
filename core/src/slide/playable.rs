//! The game's part in the interface that all five share.

use super::quick::further_memory;
use super::{
    Difficulty, GenerateError, Generating, Hint, HintError, Hinting, Motion, Options, Puzzle,
    Rules, Slide, View, quick_memory, search_memory,
};
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Capacity, Effort, Job, Playable, Portable, Progress};

impl<'a, const CELLS: usize> Playable for Slide<'a, CELLS> {
    type Rules = Rules<'a>;
    type Puzzle = Puzzle<'a, CELLS>;
    type Options = Options<'a>;
    type Generating = Generating<'a>;
    type GenerateError = GenerateError;
    type Thinking = Hinting<'a>;
    type Hint = Hint;
    type HintError = HintError;

    fn under(rules: Rules<'a>) -> Result<Self, GenerateError> {
        Self::empty(rules).map_err(GenerateError::Puzzle)
    }

    fn puzzle(&self) -> &Self::Puzzle {
        &self.puzzle
    }

    fn memory(&self, effort: Effort) -> usize {
        let rules = self.rules();
        let (area, further) = (rules.size().area(), further_memory(&rules));
        match effort {
            Effort::Least if rules.designs_cars() => Difficulty::Hard.memory(),
            Effort::Least => quick_memory(area) + further,
            Effort::Usual if rules.motion() == Motion::Blocks => search_memory(area) + (1 << 20),
            Effort::Usual => search_memory(area) + further,
            // About three million positions of blocks.
            Effort::Most => 112 << 20,
        }
    }

    fn generating(&self, options: Options<'a>, rng: XorShiftRng) -> Generating<'a> {
        Generating::new(options, rng)
    }

    #[inline(always)]
    fn hinting(_: View<'_>, effort: Effort) -> Hinting<'a> {
        Hinting::new(effort)
    }

    fn think(
        job: &mut Hinting<'a>,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, HintError>> {
        job.step(view, arena, budget)
    }
}

impl<'a, const CELLS: usize> Portable<'a> for Slide<'a, CELLS> {
    type Holding<const AREA: usize, const BYTES: usize> = Slide<'a, AREA>;

    const CAPACITY: Capacity = Capacity::of(CELLS);
    const STOCK: [Capacity; 2] = [Capacity::of(6 * 6), Capacity::of(16 * 16)];

    fn read_rules<const PARTS: u32>(tables: &'a [u8]) -> Option<Rules<'a>> {
        Rules::from_tables(tables).ok()
    }

    fn needs(&self) -> Capacity {
        Capacity::of(self.rules().size().area())
    }
}

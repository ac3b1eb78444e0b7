//! Nonograms behind the interface that every game has.

use super::generate::USUAL_SIZE;
use super::{
    GenerateError, Generating, Hint, HintError, Hinting, Nonogram, Options, Puzzle, Rules, View,
    memory,
};
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Capacity, Effort, Job, Playable, Portable, Progress, Workspace};

/// The bytes for any work short of [`Effort::Most`], in black and white up to 15x15.
pub const LEAST_MEMORY: usize = memory(USUAL_SIZE, 1, Effort::Usual);

/// A workspace of [`LEAST_MEMORY`].
pub type ClassicWorkspace = Workspace<LEAST_MEMORY>;

impl<'a, const CELLS: usize> Playable for Nonogram<'a, CELLS> {
    type Rules = Rules<'a>;
    type Puzzle = Puzzle<'a, CELLS>;
    type Options = Options;
    type Generating = Generating<CELLS>;
    type GenerateError = GenerateError;
    type Thinking = Hinting;
    type Hint = Hint;
    type HintError = HintError;

    #[inline(always)]
    fn under(rules: Rules<'a>) -> Result<Self, GenerateError> {
        let fits = rules.size().is_none_or(|size| size.area() <= CELLS);
        if fits { Ok(Self::empty(rules)) } else { Err(GenerateError::TooLarge) }
    }

    fn puzzle(&self) -> &Puzzle<'a, CELLS> {
        &self.puzzle
    }

    /// Enough for this puzzle, and for one of the size that the default options make.
    fn memory(&self, effort: Effort) -> usize {
        let (rules, clues) = (self.rules(), self.puzzle.clues());
        let colors = rules.colors().max(clues.colors);
        let usual = memory(rules.size().unwrap_or(USUAL_SIZE), colors, effort);
        usual.max(memory(clues.size, colors, effort))
    }

    #[inline(always)]
    fn generating(&self, options: Options, rng: XorShiftRng) -> Generating<CELLS> {
        Generating::new(self.rules(), options, rng)
    }

    #[inline(always)]
    fn hinting(_: View<'_>, effort: Effort) -> Hinting {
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
}

impl<'a, const CELLS: usize> Portable<'a> for Nonogram<'a, CELLS> {
    type Holding<const AREA: usize, const BYTES: usize> = Nonogram<'a, AREA>;

    const CAPACITY: Capacity = Capacity::of(CELLS);
    const STOCK: [Capacity; 2] = [Capacity::of(15 * 15), Capacity::of(30 * 30)];

    fn read_rules<const PARTS: u32>(tables: &'a [u8]) -> Option<Rules<'a>> {
        Rules::from_tables(tables).ok()
    }

    fn needs(&self) -> Capacity {
        let usual = self.rules().size().unwrap_or(USUAL_SIZE);
        Capacity::of(usual.area().max(self.puzzle.size.area()))
    }
}

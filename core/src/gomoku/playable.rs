//! Gomoku behind the interface that all games share.

use super::search::chip_memory;
use super::{
    GenerateError, Generating, Gomoku, Hint, Level, Options, Puzzle, Rules, SearchError, Settings,
    Thinking, View,
};
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Capacity, Effort, Job, Playable, Portable, Progress};

/// The positions that are searched with the least effort, and for a hint with the most.
const LEAST_NODES: u32 = 600;
const HINT_NODES: u32 = 60_000;

impl<'a, const POINTS: usize> Playable for Gomoku<'a, POINTS> {
    type Rules = Rules<'a>;
    type Puzzle = Puzzle<'a, POINTS>;
    type Options = Options;
    type Generating = Generating<POINTS>;
    type GenerateError = GenerateError;
    type Thinking = Thinking<Hint, POINTS>;
    type Hint = Hint;
    type HintError = SearchError;

    fn under(rules: Rules<'a>) -> Result<Self, GenerateError> {
        let mut game = Self::new(Puzzle::blank(rules));
        if rules.size().area() > POINTS {
            return Err(GenerateError::TooLarge);
        }
        game.clear();
        Ok(game)
    }

    fn puzzle(&self) -> &Self::Puzzle {
        &self.puzzle
    }

    fn memory(&self, effort: Effort) -> usize {
        let mut most = Settings::default();
        (most.level, most.plies) = (Level::Expert, Settings::ALL_PLIES);
        match effort {
            Effort::Least | Effort::Usual => {
                chip_memory(&self.puzzle.rules, effort == Effort::Least)
            }
            Effort::Most => *most.memory(self.puzzle.rules.size()).end(),
        }
    }

    #[inline(always)]
    fn generating(&self, options: Options, rng: XorShiftRng) -> Generating<POINTS> {
        Generating::new(options, rng)
    }

    #[inline(always)]
    fn hinting(_: View<'_, POINTS>, effort: Effort) -> Self::Thinking {
        let mut job = Thinking::with(effort > Effort::Least, effort == Effort::Most);
        let settings = job.settings();
        (settings.nodes, settings.plies) = match effort {
            Effort::Least => (Some(LEAST_NODES), Settings::FEW_PLIES),
            Effort::Usual => (None, Settings::CHIP_PLIES),
            Effort::Most => (Some(HINT_NODES), Settings::ALL_PLIES),
        };
        job
    }

    #[inline(always)]
    fn replying(_: View<'_, POINTS>, effort: Effort, seed: u32) -> Option<Self::Thinking> {
        let mut job = Thinking::with(false, effort == Effort::Most);
        let settings = job.settings();
        (settings.level, settings.plies) = match effort {
            Effort::Least => (Level::Easy, Settings::FEW_PLIES),
            Effort::Usual => (Level::Hard, Settings::CHIP_PLIES),
            Effort::Most => (Level::Expert, Settings::DEEP_PLIES),
        };
        (settings.nodes, settings.seed) = ((effort == Effort::Least).then_some(LEAST_NODES), seed);
        Some(job)
    }

    fn think(
        job: &mut Self::Thinking,
        view: View<'_, POINTS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, SearchError>> {
        job.step(view, arena, budget)
    }
}

/// The [part](crate::parts) for all but [plain](Rules::from_plain_tables) rules.
const NOT_PLAIN: u32 = 1 << 1;

impl<'a, const POINTS: usize> Portable<'a> for Gomoku<'a, POINTS> {
    type Holding<const AREA: usize, const BYTES: usize> = Gomoku<'a, AREA>;

    const CAPACITY: Capacity = Capacity::of(POINTS);
    const STOCK: [Capacity; 2] = [Capacity::of(15 * 15), Capacity::of(20 * 20)];

    fn read_rules<const PARTS: u32>(tables: &'a [u8]) -> Option<Rules<'a>> {
        if PARTS & NOT_PLAIN == 0 {
            return Rules::from_plain_tables(tables).ok();
        }
        Rules::from_tables(tables).ok()
    }

    fn parts(&self) -> u32 {
        if Rules::from_plain_tables(self.rules().tables()).is_ok() { 0 } else { NOT_PLAIN }
    }

    fn needs(&self) -> Capacity {
        let size = self.rules().size();
        // The engine takes a side longer than 15 only in a type of more than 225 points.
        let least = if size.width().max(size.height()) > 15 { 226 } else { 0 };
        Capacity::of(size.area().max(least))
    }
}

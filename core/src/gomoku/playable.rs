//! Gomoku behind the interface that all games share.

use core::num::NonZeroU32;

use super::engine::Planes;
use super::game::State;
use super::method::{PLAYOUTS, chip_memory, has_threats, needs_playouts};
use super::puzzle::set_up;
use super::{
    GenerateError, Generating, Gomoku, Hint, Level, Options, Point, Puzzle, Rules, SearchError,
    Settings, Thinking, View,
};
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Capacity, Effort, Job, Playable, Portable, Progress};

/// The positions that are searched with the least effort, and for a hint with the most.
const LEAST_NODES: u32 = 1000;
const HINT_NODES: u32 = 60_000;
/// What the least effort may cost for a hint or a whole turn, however dear the rules make a position.
const LEAST_STEPS: u32 = 230_000;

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
        if rules.size().area() > POINTS {
            return Err(GenerateError::TooLarge);
        }
        let mut points = [Point::Empty; POINTS];
        let state = set_up(rules, &mut points, None).unwrap_or(State::START);
        Ok(Self { puzzle: Puzzle { rules, points, state }, points, state })
    }

    fn puzzle(&self) -> &Self::Puzzle {
        &self.puzzle
    }

    fn memory(&self, effort: Effort) -> usize {
        let mut most = Settings::default();
        (most.level, most.plies) = (Level::Expert, Settings::ALL_PLIES);
        match effort {
            Effort::Least | Effort::Usual => {
                let rules = &self.puzzle.rules;
                chip_memory(rules, Planes::linked::<POINTS>(rules.size()), effort == Effort::Least)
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
        settings.steps = (effort == Effort::Least).then_some(LEAST_STEPS);
        job
    }

    #[inline(always)]
    fn replying(view: View<'_, POINTS>, effort: Effort, seed: u32) -> Option<Self::Thinking> {
        let mut job = Thinking::with(false, effort == Effort::Most);
        let settings = job.settings();
        (settings.level, settings.plies) = match effort {
            Effort::Least => (Level::Easy, Settings::FEW_PLIES),
            Effort::Usual => (Level::Hard, Settings::CHIP_PLIES),
            Effort::Most => (Level::Expert, Settings::DEEP_PLIES),
        };
        (settings.nodes, settings.seed) = ((effort == Effort::Least).then_some(LEAST_NODES), seed);
        settings.has_network = effort == Effort::Most;
        settings.steps = (effort == Effort::Least).then(|| LEAST_STEPS / searches_a_turn(view));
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

    fn think_with<const PARTS: u32>(
        job: &mut Self::Thinking,
        view: View<'_, POINTS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, SearchError>> {
        job.step_with::<PARTS>(view, arena, budget)
    }
}

/// One for each stone and, early in Swap2, one for the choice of colour.
fn searches_a_turn<const POINTS: usize>(view: View<'_, POINTS>) -> NonZeroU32 {
    let is_choosing = view.rules.has_swap2() && view.state.turn.placed <= 5;
    let stones = view.rules.stones_per_turn().1.max(view.stones_left());
    NonZeroU32::MIN.saturating_add(u32::from(stones.saturating_sub(1)) + u32::from(is_choosing))
}

impl<'a, const POINTS: usize> Portable<'a> for Gomoku<'a, POINTS> {
    type Holding<const AREA: usize, const BYTES: usize> = Gomoku<'a, AREA>;

    const CAPACITY: Capacity = Capacity::of(POINTS);
    const STOCK: [Capacity; 2] = [Capacity::of(15 * 15), Capacity::of(20 * 20)];

    fn read_rules<const PARTS: u32>(tables: &'a [u8]) -> Option<Rules<'a>> {
        Rules::with_parts::<PARTS>(tables)
            .ok()
            .filter(|it| PARTS & PLAYOUTS != 0 || has_threats(it))
    }

    fn parts(&self) -> u32 {
        self.rules().parts() | if needs_playouts(&self.rules()) { PLAYOUTS } else { 0 }
    }

    fn needs(&self) -> Capacity {
        let size = self.rules().size();
        Capacity::of(size.area().max(Planes::holding(size).least_points()))
    }
}

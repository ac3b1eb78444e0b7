//! Boards as logic puzzles: under any rules, at any density, and graded.
//!
//! Such a board is small enough to keep as sets of cells. Its rules are laid out in the arena
//! ([`model`]), where a backtracking [`search`] finds out whether an assumption can be kept up. A
//! player's [`steps`] are assumptions that a few numbers refute. On those rest the [`designer`] of
//! puzzles and the [`tutor`] that explains them.

mod designer;
mod draft;
mod model;
mod player;
mod revise;
mod round;
mod sampler;
mod search;
mod state;
mod steps;
mod trim;
mod tutor;

pub(super) use designer::{Design, Purpose};
pub(super) use tutor::Tutoring;

use super::board::BoardRules;
use super::extension::part::{links, logic};
use super::puzzle::Spot;
use super::rules::flag;
use super::{Details, Difficulty, GenerateError, Hint, Promise, Rules, SolveError, View};
use crate::parts::GENERATOR;
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Progress};

/// The most cells of a logic puzzle.
pub const MAX_PUZZLE: usize = 256;

pub(super) type Designed = Progress<Result<(), GenerateError>>;
type Tutored = Progress<Result<Option<Hint>, SolveError>>;

pub(super) type DesignStep = fn(
    &mut Design,
    &BoardRules<'_>,
    (&mut [Spot], &mut XorShiftRng),
    Arena<'_>,
    &mut Budget,
) -> Designed;
pub(super) type HintStep = fn(&mut Tutoring, View<'_>, Arena<'_>, &mut Budget) -> Tutored;

/// The job that makes this board, unless repairing a layout is the better way.
pub(super) fn design_for(
    board: &BoardRules<'_>,
    promise: Promise,
    difficulty: Option<Difficulty>,
) -> Option<Design> {
    let rules = &board.rules;
    let has_hidden = rules.extras().hidden > 0;
    let (purpose, is_needed) = match promise {
        Promise::NoGuess => {
            (Purpose::Puzzle, difficulty.is_some() || rules.needs_logic() || board.is_puzzle())
        }
        _ => (Purpose::Layout, has_hidden || rules.limits().any(|limit| limit.is_shaped())),
    };
    let mut design = Design::new(purpose, difficulty, Details::NONE);
    design.plan.needs_opening = promise == Promise::Opening;
    is_needed.then_some(design)
}

/// Takes a step of `design`, if `PARTS` have the code for a board of this size.
pub(super) fn design<const PARTS: u32>(
    design: &mut Design,
    board: &BoardRules<'_>,
    (spots, rng): (&mut [Spot], &mut XorShiftRng),
    arena: Arena<'_>,
    budget: &mut Budget,
) -> Designed {
    match board.words_per_set() {
        1 if const { links(PARTS, GENERATOR | logic(1)) } => {
            design.step::<1>(board, spots, rng, arena, budget)
        }
        2 if const { links(PARTS, GENERATOR | logic(2)) } => {
            design.step::<2>(board, spots, rng, arena, budget)
        }
        4 if const { links(PARTS, GENERATOR | logic(4)) } => {
            design.step::<4>(board, spots, rng, arena, budget)
        }
        1..=4 => Progress::Done(Err(GenerateError::PlainRules)),
        _ => Progress::Done(Err(GenerateError::TooLargeForLogic)),
    }
}

/// Likewise of a hint.
pub(super) fn hint<const PARTS: u32>(
    job: &mut Tutoring,
    view: View<'_>,
    arena: Arena<'_>,
    budget: &mut Budget,
) -> Tutored {
    match view.board.words_per_set() {
        1 if const { links(PARTS, logic(1)) } => job.step::<1>(view, arena, budget),
        2 if const { links(PARTS, logic(2)) } => job.step::<2>(view, arena, budget),
        4 if const { links(PARTS, logic(4)) } => job.step::<4>(view, arena, budget),
        _ => Progress::Done(Ok(None)),
    }
}

impl Rules<'_> {
    /// Whether boards that need no guess can be made only as logic puzzles.
    pub fn needs_logic(&self) -> bool {
        self.is_shaped() || self.extras().hidden > 0
    }
}

impl BoardRules<'_> {
    /// Whether this board is best made and explained as a logic puzzle. Tables of version 1 keep to
    /// the narrow boards, and so to the memory that their firmware has.
    pub(super) fn is_puzzle(&self) -> bool {
        let (rules, area) = (&self.rules, self.size.area());
        let is_dense = 10 * usize::from(self.mines) >= 3 * area;
        match rules.has(flag::EXTRAS) {
            true => area <= MAX_PUZZLE && (is_dense || rules.has_limits() || rules.needs_logic()),
            false => area <= 64 && is_dense && !rules.is_classic() && !rules.has_limits(),
        }
    }

    /// The words in a set of its cells. Rounding up keeps the widths few that there is code for.
    pub(super) fn words_per_set(&self) -> usize {
        self.size.area().div_ceil(64).next_power_of_two()
    }

    /// The bytes of workspace that it takes as a logic puzzle.
    pub(super) fn logic_memory(&self) -> usize {
        if self.size.area() <= MAX_PUZZLE { tutor::memory(self, self.words_per_set()) } else { 0 }
    }
}

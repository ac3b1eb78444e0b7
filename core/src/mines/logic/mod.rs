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
mod sampler;
mod search;
mod state;
mod steps;
mod tutor;

pub(super) use designer::{Design, Purpose};
pub(super) use tutor::Tutoring;

use super::board::BoardRules;
use super::puzzle::Spot;
use super::rules::flag;
use super::{Details, Difficulty, GenerateError, Hint, Promise, Rules, View};
use crate::arena::OutOfWorkspace;
use crate::random::XorShiftRng;
use crate::{Arena, Budget, Progress};

/// The words in a set of cells, on the boards that most puzzles have and on the largest.
pub(super) const NARROW: usize = 1;
pub(super) const WIDE: usize = 4;
/// The most cells of a logic puzzle.
pub const MAX_PUZZLE: usize = 64 * WIDE;

pub(super) type Designed = Progress<Result<(), GenerateError>>;
type Tutored = Progress<Result<Option<Hint>, OutOfWorkspace>>;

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

/// `WIDEST` is the widest set that it is to link code for.
pub(super) fn design<const WIDEST: usize>(
    design: &mut Design,
    board: &BoardRules<'_>,
    (spots, rng): (&mut [Spot], &mut XorShiftRng),
    arena: Arena<'_>,
    budget: &mut Budget,
) -> Designed {
    match board.size.area().div_ceil(64) {
        ..=NARROW => design.step::<NARROW>(board, spots, rng, arena, budget),
        words if words <= WIDEST => design.step::<WIDEST>(board, spots, rng, arena, budget),
        _ => Progress::Done(Err(GenerateError::TooLargeForLogic)),
    }
}

pub(super) fn hint<const WIDEST: usize>(
    job: &mut Tutoring,
    view: View<'_>,
    arena: Arena<'_>,
    budget: &mut Budget,
) -> Tutored {
    match view.size().area().div_ceil(64) {
        _ if !view.board.is_puzzle() => Progress::Done(Ok(None)),
        ..=NARROW => job.step::<NARROW>(view, arena, budget),
        words if words <= WIDEST => job.step::<WIDEST>(view, arena, budget),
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
            false => area <= 64 * NARROW && is_dense && !rules.is_classic() && !rules.has_limits(),
        }
    }

    /// The bytes of workspace that it takes as a logic puzzle.
    pub(super) fn logic_memory(&self) -> usize {
        match self.size.area().div_ceil(64) {
            ..=NARROW => tutor::memory::<NARROW>(self),
            words if words <= WIDE => tutor::memory::<WIDE>(self),
            _ => 0,
        }
    }
}

//! The plain search and the one that learns, in turns. Either may be many times as fast as the other.

use super::learn::{self, Learning, Prospect};
use super::{Counting, Size, SolveError, solution};
use crate::slices::Slice;
use crate::sudoku::parts::ALL;
use crate::sudoku::{MAX_CELLS, MAX_DIGITS, View};
use crate::{Arena, Budget, Progress};

/// The bytes in which a [`Solver`](super::Solver) can [learn](super::Solver::with_learning), under any
/// rules.
pub const LEARNING_MEMORY: usize = Arena::bytes_for::<u8>(MAX_CELLS) + PLAIN_MEMORY + learn::MEMORY;
/// Those of the plain search, after its solution.
const PLAIN_MEMORY: usize = super::memory(MAX_DIGITS as usize, MAX_CELLS, Size::MOST, ALL);

/// The steps that the plain search has to itself, in which it ends most puzzles.
const HEAD_START: u32 = 400_000;
/// The steps of the shortest turn.
const TURN: u32 = 100_000;

pub(super) struct Race {
    learning: Learning,
    /// Whether learning has met too many solutions.
    has_given_up: bool,
    /// The turns so far. The odd ones are for learning.
    turns: u32,
    /// The steps that are left of this turn.
    left: u32,
}

impl Race {
    pub(super) const fn new() -> Self {
        Self { learning: Learning::unbegun(), has_given_up: false, turns: 0, left: HEAD_START }
    }

    /// The solutions that learning has found.
    pub(super) const fn found(&self) -> u32 {
        self.learning.found()
    }

    /// As [`Counting::step`].
    pub(super) fn step(
        &mut self,
        plain: &mut Counting,
        view: &View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<u32, SolveError>> {
        while !budget.is_spent() {
            let (counted, steps) =
                Budget::new(self.left.min(budget.left())).measure(|turn| match self.turns % 2 {
                    0 => plain.step(view, arena.lend(), turn),
                    _ => self.learn(plain, view, arena.lend(), turn),
                });
            budget.charge(steps);
            if let Progress::Done(_) = counted {
                return counted;
            }
            self.left = self.left.saturating_sub(steps);
            if self.left == 0 {
                self.pass_turn();
            }
        }
        Progress::Paused
    }

    /// Until the plain search has a solution, it is lent the one that learning finds.
    fn learn(
        &mut self,
        plain: &Counting,
        view: &View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<u32, SolveError>> {
        let (rules, limit) = (view.rules, plain.search.limit);
        let (Ok(shown), Ok(_)) = (solution(rules, &mut arena), arena.take::<u8>(PLAIN_MEMORY))
        else {
            return Progress::Done(Err(SolveError::OutOfWorkspace));
        };
        let prospect = self.learning.prospect();
        let counted = self.learning.step(view, limit, arena.lend(), budget);
        // Its first turn is only for setting up.
        if self.learning.prospect() != prospect {
            self.left = 0;
        }
        if self.found() > 0 && plain.search.found == 0 {
            shown.copy_from(Learning::solution(rules, arena));
        }
        match counted {
            Progress::Done(Ok(Some(count))) => Progress::Done(Ok(count)),
            Progress::Done(Ok(None)) => {
                (self.has_given_up, self.left) = (true, 0);
                Progress::Paused
            }
            Progress::Done(Err(error)) => Progress::Done(Err(error)),
            Progress::Paused => Progress::Paused,
        }
    }

    fn pass_turn(&mut self) {
        self.turns =
            self.turns.wrapping_add(if self.has_given_up { 2 - self.turns % 2 } else { 1 });
        let [plain, learning] = match self.learning.prospect() {
            None => [1, 1],
            Some(Prospect::Good) => [1, 12],
            // It seldom wins late.
            Some(Prospect::Even) => [(1 + self.turns / 100).min(12), 1],
            Some(Prospect::Poor) => [500, 25],
        };
        self.left = TURN * if self.turns.is_multiple_of(2) { plain } else { learning };
    }
}

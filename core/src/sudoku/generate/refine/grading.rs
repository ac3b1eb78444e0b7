//! Whether a puzzle will do: by its rating, its technique, and its need for its clues and its rule.

use super::sparing::USUAL_ROUNDS;
use super::{Context, Phase, Refining, Verdict};
use crate::sudoku::generate::climb::Climb;
use crate::sudoku::generate::judge::{Answer, Heeded, Judge};
use crate::sudoku::generate::options::Plan;
use crate::sudoku::hint::Ladder;
use crate::sudoku::{Deduction, Difficulty, Kind, Rating};
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// After so many puzzles that could do without their clues or their rule, one that needs either will
/// do. After twice as many, any will: the rule may say nothing.
const STRICT_REFUSALS: u16 = 40;
/// The attempts after which a technique need no longer be the hardest.
const STRICT_ATTEMPTS: u32 = 30_000;

impl Refining {
    /// Whether it has given up on a puzzle that needs its rule.
    pub(in crate::sudoku::generate) const fn has_relented(&self) -> bool {
        self.refusals >= 2 * STRICT_REFUSALS
    }

    /// The ceiling, the rating as far as that, and the kinds of clue that are used.
    pub(super) fn grade(
        &mut self,
        context: &Context<'_, '_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Answer<(Rating, Rating, u64)> {
        let Some(mut ceiling) = context.plan.ceiling(context.draft.rules) else {
            return Progress::Done(Ok((Rating::MAX, Rating::MAX, u64::MAX)));
        };
        if matches!(self.judge, Judge::Idle) {
            self.practised = None;
        }
        let (sought, practised) = (context.plan.technique.map(|it| it.name()), &mut self.practised);
        let watch = &mut |found: &Deduction| {
            if Some(found.reason().name()) == sought {
                *practised = Some(found.rating()).max(*practised);
            }
            false
        };
        let on = (context.draft.view(), arena, budget);
        let graded = done!(self.judge.grade(on, || Ladder::new(ceiling), watch));
        if context.attempts > STRICT_ATTEMPTS && self.practised.is_some() {
            ceiling = Rating::MAX;
        }
        Progress::Done(graded.map(|(rating, used)| (ceiling, rating, used)))
    }

    pub(super) fn after_grading(
        &mut self,
        context: &mut Context<'_, '_>,
        rating: Rating,
        used: u64,
    ) -> Result<Phase, Verdict> {
        let Plan { difficulty, technique, .. } = *context.plan;
        let is_hardest = |step| step == rating || context.attempts > STRICT_ATTEMPTS;
        if difficulty
            .is_some_and(|level| level != Difficulty::Gentle && rating.difficulty() != level)
            || technique.is_some() && !self.practised.is_some_and(is_hardest)
        {
            let is_bare = context.draft.given_count() == 0 && self.rounds < USUAL_ROUNDS;
            // A summit at the wrong level has others nearby.
            let Some(climb) = self.climb.as_mut().filter(|_| is_bare) else {
                return Err(Verdict::Retry);
            };
            *climb = Climb::START;
            return Err(self.next_round(context));
        }
        let view = context.draft.view();
        // Cells that merely differ are part of every step.
        let is_used = |kind: Kind<'_>| {
            let mut namesakes = view.rules.kinds().filter(|other| other.label() == kind.label());
            namesakes.any(|other| used >> (other.id().0 % 64) & 1 != 0)
                || kind.demand(2, 0).is_plain() && kind.demand(2, 0).is_distinct()
        };
        match self.has_relented() || view.clues().all(|clue| is_used(clue.kind())) {
            false => Err(self.refuse()),
            true if self.is_padded => Err(Verdict::Done),
            true => Ok(Phase::Need(None)),
        }
    }

    pub(super) const fn refuse(&mut self) -> Verdict {
        self.refusals += 1;
        Verdict::Retry
    }

    /// Whether it has several solutions without its clues, and also without its rule.
    pub(super) fn is_rule_needed(
        &mut self,
        context: &mut Context<'_, '_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Answer<bool> {
        let (view, is_strict) = (context.draft.view(), self.refusals < STRICT_REFUSALS);
        let Heeded { rule, clues } = Heeded::of(view);
        if self.has_relented() || !rule && !clues {
            return Progress::Done(Ok(true));
        }
        if clues && !self.needs_clues {
            let heeded = Heeded { rule: is_strict, clues: false };
            let needed = done!(self.judge.needs_more_than(
                (view, arena.lend(), budget),
                heeded,
                context.spare
            ));
            if needed != Ok(true) || !rule || !is_strict {
                return Progress::Done(needed);
            }
            self.needs_clues = true;
        }
        let heeded = Heeded { rule: false, clues };
        let needed =
            done!(self.judge.needs_more_than((view, arena, budget), heeded, context.spare));
        self.needs_clues = false;
        Progress::Done(needed)
    }
}

//! Asking for a hint.

use super::argument::{Argument, is_cited};
use super::{Allowance, Hint, Reason};
use crate::mines::extension::part;
use crate::mines::logic::Tutoring;
use crate::mines::solve::{Count, SolveError};
use crate::mines::view::Square;
use crate::mines::{View, strategy};
use crate::task::done;
use crate::{Arena, Bound, Budget, Cell, Effort, Job, Progress, Task, parts};

/// Finds a [`Hint`] from nearby clues, and from the last mine being found. That clears every board
/// that promises no guess.
pub type Hinter<'w> = Bound<'w, Hinting, View<'w>>;

/// The job of a [`Hinter`].
#[derive(Default)]
pub struct Hinting {
    argument: Argument,
    stage: Stage,
    in_hindsight: bool,
}

/// A logic puzzle is explained by a player's steps, as long as there are any. Only a count goes on from there.
#[derive(Default)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box it on")]
enum Stage {
    #[default]
    Begin,
    Steps(Tutoring),
    Argument(Count),
}

impl Hinting {
    /// Inlined, so that a firmware links only what it asks for.
    #[inline(always)]
    pub(in crate::mines) fn with(mut self, effort: Effort) -> Self {
        if effort >= Effort::Usual {
            self.argument.count = Some(Argument::count);
            self.argument.allowance = Allowance::ENDLESS;
        }
        if effort == Effort::Most {
            self.argument.planner = Some(|counter| strategy::plan(counter, &|| false));
        }
        self
    }

    // A frame of its own, so that the stack does not hold those of the other jobs too.
    #[inline(never)]
    pub(in crate::mines) fn step_with<const PARTS: u32>(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, SolveError>> {
        if let Stage::Begin = self.stage {
            if !self.in_hindsight && view.squares.contains(&Square::EXPLODED) {
                return Progress::Done(Err(SolveError::GameOver));
            } else if let Some(start) = view.first_click() {
                return Progress::Done(Ok(Hint::bare(view, start, Reason::Start)));
            }
        }
        loop {
            match (&mut self.stage, view.rules().extension) {
                (Stage::Begin, Some(_)) if view.board.is_puzzle() => {
                    let is_alone = self.argument.count.is_none();
                    self.stage = Stage::Steps(Tutoring::new(self.argument.allowance, is_alone));
                }
                (Stage::Steps(job), Some(extension)) => {
                    match done!((extension.hint)(job, view, arena.lend(), budget)).transpose() {
                        Some(result) => return Progress::Done(result),
                        None => self.stage.begin_argument(),
                    }
                }
                // It is not the board that the firmware was built for.
                _ if const { !part::deduces(PARTS) } => {
                    return Progress::Done(Err(SolveError::OutOfWorkspace));
                }
                (Stage::Argument(count), _) => {
                    return argue(&mut self.argument, count, view, arena, budget);
                }
                _ => self.stage.begin_argument(),
            }
        }
    }
}

impl Hinter<'_> {
    /// Also counts layouts, as [`Effort::Usual`] does. It then finds every safe cell, and otherwise
    /// guesses the cell of least risk.
    pub fn with_counting(self) -> Self {
        Self { job: self.job.with(Effort::Usual), ..self }
    }

    /// Counts, and guesses for the best chance to win, as [`Effort::Most`] does. That is for big
    /// machines: it overdraws a budget by up to some tenths of a second of their time.
    pub fn with_lookahead(self) -> Self {
        Self { job: self.job.with(Effort::Most), ..self }
    }

    /// For a lost game, finds the hint that there was before the last move.
    pub const fn in_hindsight(mut self) -> Self {
        self.job.in_hindsight = true;
        self
    }

    /// Turns a counted guess that the task has found into that of the lookahead, for callers with a
    /// deadline: it asks `is_late` now and then, and when told so settles for the best so far.
    ///
    /// # Errors
    ///
    /// If the task has failed.
    pub fn look_ahead_until(&mut self, is_late: &dyn Fn() -> bool) -> Result<Hint, SolveError> {
        if let Stage::Argument(count) = &mut self.job.stage {
            let mut counter = count.resume(self.subject.board, self.arena.lend())?;
            self.job.argument.plan_again(&mut counter, |counter| strategy::plan(counter, is_late));
        }
        self.finish()
    }

    /// All the open cells whose numbers prove the hint, once the task has found a safe cell.
    pub fn clues(&mut self) -> impl Iterator<Item = Cell> {
        let is_proved = matches!(self.job.stage, Stage::Steps(_)) || self.job.argument.is_proved();
        let length = if is_proved { self.subject.size().area() } else { 0 };
        let marks = self.arena.lend().take(length).unwrap_or_default();
        let cells = self.subject.size().cells().zip(marks);
        cells.filter_map(|(cell, word)| is_cited(*word).then_some(cell))
    }
}

impl Job<View<'_>> for Hinting {
    type Output = Result<Hint, SolveError>;

    fn step(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        self.step_with::<{ parts::ALL }>(view, arena, budget)
    }
}

impl Stage {
    #[inline(never)]
    fn begin_argument(&mut self) {
        *self = Self::Argument(Count::default());
    }
}

#[inline(never)]
fn argue(
    argument: &mut Argument,
    count: &mut Count,
    view: View<'_>,
    arena: Arena<'_>,
    budget: &mut Budget,
) -> Progress<Result<Hint, SolveError>> {
    argument.advance(view, &mut or_fail!(count.resume(view.board, arena)), budget)
}

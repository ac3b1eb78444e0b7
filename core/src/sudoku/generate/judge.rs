//! The questions that are asked of a draft, each as work that can pause.

use super::GenerateError;
use crate::slices::Slice;
use crate::sudoku::hint::{Ladder, Stop};
use crate::sudoku::solve::{Backtracking, Order, Setup, with_engine};
use crate::sudoku::{Rating, Regions, View};
use crate::task::done;
use crate::{Arena, Budget, Progress};

pub(super) type Answer<T> = Progress<Result<T, GenerateError>>;

/// The dead ends within which a second solution must be found, for a rule to count as needed.
const NEED_PATIENCE: u32 = 20_000;

/// The rules and clues that a search goes by, besides rows, columns and boxes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Heeded {
    /// The constraints of the rules themselves, and irregular regions.
    pub(super) rule: bool,
    pub(super) clues: bool,
}

impl Heeded {
    pub(super) const ALL: Self = Self { rule: true, clues: true };

    /// Those that `view` has, or is meant to have.
    pub(super) fn of(view: View<'_>) -> Self {
        let rules = view.rules;
        let has_fixed = rules.records(rules.record_bytes()).next().is_some();
        let clues = rules.kinds().any(|kind| kind.placement().is_some());
        Self { rule: has_fixed || rules.regions() == Regions::Jigsaw, clues }
    }
}

/// The question that is being worked on.
#[derive(Default)]
#[expect(clippy::large_enum_variant, reason = "there is no heap")]
pub(super) enum Judge {
    #[default]
    Idle,
    Deducing(Ladder),
    /// The setup is `None` once the search has begun.
    Searching(Option<Setup>, Backtracking),
}

impl Judge {
    /// The rating up to a `stop`, by the ladder that is `begun`, and the kinds of clue on the way.
    pub(super) fn grade(
        &mut self,
        (view, arena, budget): (View<'_>, Arena<'_>, &mut Budget),
        begun: impl FnOnce() -> Ladder,
        stop: Stop<'_>,
    ) -> Answer<(Rating, u64)> {
        if !matches!(self, Self::Deducing(_)) {
            *self = Self::Deducing(begun());
        }
        let Self::Deducing(ladder) = self else { return Progress::Paused };
        let rating = done!(ladder.grade(view, arena, budget, stop));
        let graded = rating.map(|rating| (rating, ladder.used_kinds));
        *self = Self::Idle;
        Progress::Done(graded.or(Err(GenerateError::OutOfWorkspace)))
    }

    /// The candidates that the techniques up to `ceiling` leave in each cell.
    pub(super) fn candidates<'m>(
        &mut self,
        (view, mut arena, budget): (View<'_>, Arena<'m>, &mut Budget),
        ceiling: Rating,
    ) -> Answer<&'m [u16]> {
        if !matches!(self, Self::Deducing(_)) {
            *self = Self::Deducing(Ladder::probing(ceiling));
        }
        let Self::Deducing(ladder) = self else { return Progress::Paused };
        let graded = done!(ladder.grade(view, arena.lend(), budget, &mut |_| false));
        let candidates = graded.map(|_| ladder.candidates(view, arena));
        *self = Self::Idle;
        Progress::Done(candidates.or(Err(GenerateError::OutOfWorkspace)))
    }

    /// Whether there are several solutions, if that is found within `patience` dead ends.
    pub(super) fn has_several(
        &mut self,
        (view, arena, budget): (View<'_>, Arena<'_>, &mut Budget),
        heeded: Heeded,
        patience: Option<u32>,
    ) -> Answer<Option<bool>> {
        if !matches!(self, Self::Searching(..)) {
            let mut setup =
                Setup::new(heeded.clues, Some(super::WORDS_PER_CELL * view.givens.len() as u16));
            setup.has_fixed = heeded.rule;
            *self = Self::Searching(Some(setup), Backtracking::new(2, Order::Familiar, patience));
        }
        let Self::Searching(pending, search) = self else { return Progress::Paused };
        let view = View { clues: if heeded.clues { view.clues } else { &[] }, ..view };
        let found = with_engine(view.rules, arena, |engine| {
            if let Some(setup) = pending {
                if done!(engine.set_up(setup, &view, budget)).is_err() {
                    return Progress::Done(None);
                }
                *pending = None;
            }
            engine.search_from(view.givens, search, budget).map(Some)
        });
        let found = done!(found.unwrap_or(Progress::Done(None)));
        *self = Self::Idle;
        Progress::Done(
            found.map(|count| count.map(|it| it > 1)).ok_or(GenerateError::OutOfWorkspace),
        )
    }

    /// Whether there are several solutions by only what is `heeded`. `spare` has a byte for each cell.
    pub(super) fn needs_more_than(
        &mut self,
        (view, arena, budget): (View<'_>, Arena<'_>, &mut Budget),
        heeded: Heeded,
        spare: &mut [u8],
    ) -> Answer<bool> {
        let mut regions = view.regions;
        if !heeded.rule && view.rules.regions() == Regions::Jigsaw {
            spare.iter_mut().zip(view.size().cells()).for_each(|(region, cell)| *region = cell.row);
            regions = spare.span(0..regions.len());
        }
        let several = self.has_several(
            (View { regions, ..view }, arena, budget),
            heeded,
            Some(NEED_PATIENCE),
        );
        several.map(|answer| answer.map(|several| several == Some(true)))
    }
}

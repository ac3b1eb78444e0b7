//! Doing with few givens: when to climb towards clues that need fewer, and when to give that up.

use super::{Context, Phase, Refining, Verdict};
use crate::sudoku::generate::climb::Climb;
use crate::sudoku::generate::draft::{Draft, is_layout};
use crate::sudoku::generate::options::Plan;
use crate::sudoku::{Difficulty, Rules};

/// The rounds without a gain after which a climb ends, if few givens were asked for and if not.
const ASKED_STALL: u16 = 1000;
const USUAL_STALL: u16 = 150;
/// The rounds after which no more climbs begin, unless few givens were asked for.
pub(super) const USUAL_ROUNDS: u16 = 1500;

impl Refining {
    /// The climb, if this puzzle's has begun.
    pub(in crate::sudoku::generate) const fn climb(&self) -> Option<&Climb> {
        self.climb.as_ref()
    }

    /// Counts a search that has not filled the grid of the climb, and returns this round's count.
    pub(in crate::sudoku::generate) fn fail_fill(&mut self) -> u8 {
        self.climb.iter_mut().for_each(|climb| climb.failed_fills += 1);
        self.climb.map_or(0, |climb| climb.failed_fills)
    }

    /// The givens to aim at. A setter gives none where the clues are the layout, as in a killer.
    pub(super) fn wanted_givens(&self, plan: &Plan, rules: Rules<'_>) -> Option<usize> {
        let is_for_adults = plan.difficulty.is_some_and(|level| level != Difficulty::Gentle);
        let is_bare = is_for_adults && !plan.is_minimal && rules.kinds().any(is_layout);
        plan.most_givens.map(usize::from).or((is_bare && self.rounds < USUAL_ROUNDS).then_some(0))
    }

    /// Begins the climb, if there are more givens than are wanted and other clues can be had.
    pub(super) fn after_thinning(
        &mut self,
        draft: &mut Draft<'_>,
        plan: &Plan,
        order: &[u16],
    ) -> Result<Phase, Verdict> {
        let Some(wanted) =
            self.wanted_givens(plan, draft.rules).filter(|&it| draft.given_count() > it)
        else {
            return Ok(Phase::Grade);
        };
        if self.climb.is_some() || !can_climb(draft.rules) {
            return if plan.most_givens.is_some() { Err(Verdict::Retry) } else { Ok(Phase::Grade) };
        }
        for &cell in order {
            if draft.given_count() > wanted {
                draft.set_given(cell, None);
            }
        }
        self.climb = Some(Climb::START);
        Ok(Phase::Score)
    }

    pub(super) fn next_round(&mut self, context: &mut Context<'_, '_>) -> Verdict {
        let is_asked = context.plan.most_givens.is_some();
        self.rounds = self.rounds.saturating_add(1);
        let patience = if is_asked { ASKED_STALL } else { USUAL_STALL };
        self.phase = match self.climb.as_mut().filter(|climb| climb.stalled < patience) {
            Some(climb) => {
                climb.begin_round(context.draft, context.order);
                Phase::Score
            }
            None => Phase::Descend,
        };
        Verdict::Redraw
    }
}

pub(super) fn can_climb(rules: Rules<'_>) -> bool {
    rules.kinds().any(|kind| kind.placement().is_some() && !kind.is_all_given())
}

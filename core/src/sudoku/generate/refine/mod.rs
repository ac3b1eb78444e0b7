//! Making a puzzle into the one that was asked for: with few givens, no idle clue, a rating in its
//! band, and a need for its rule.

mod grading;
mod sparing;

use self::sparing::can_climb;
use super::climb::Climb;
use super::draft::{Draft, is_layout};
use super::judge::{Answer, Heeded, Judge};
use super::options::Plan;
use crate::slices::Slice;
use crate::sudoku::hint::Ladder;
use crate::sudoku::{Deduction, Difficulty, Kind, Rating, solve};
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// The dead ends after which a clue is kept rather than proved to be idle.
const THINNING_PATIENCE: u32 = 100;

pub(super) type Refine =
    fn(&mut Refining, Context<'_, '_>, Arena<'_>, &mut Budget) -> Answer<Verdict>;

/// What is worked on.
pub(super) struct Context<'b, 'd> {
    pub(super) draft: &'b mut Draft<'d>,
    pub(super) plan: &'b Plan,
    pub(super) attempts: u32,
    /// The cells in a random order, and a byte to spare for each.
    pub(super) order: &'b [u16],
    pub(super) spare: &'b mut [u8],
}

pub(super) enum Verdict {
    Done,
    Retry,
    /// The grid is to be filled anew under its clues and givens, and get more clues.
    Redraw,
}

/// Each has how far it has got, and whether a change is on trial.
#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Start,
    /// Taking away the given at a place in the order.
    Dig(usize, bool),
    /// With so many clues left, taking away one of so many bytes.
    Thin(usize, Option<usize>),
    /// Scoring a round of the climb, and after a step up, seeing whether the puzzle can be solved.
    Score,
    Summit,
    /// The climb has stalled, and the grid has been filled once more.
    Descend,
    Grade,
    /// Whether the rule is needed, without or with the given at a place that was added for a child.
    Need(Option<usize>),
    Pad(usize),
}

#[derive(Default)]
pub(super) struct Refining {
    phase: Phase,
    judge: Judge,
    /// The climb of this puzzle, once it has begun.
    climb: Option<Climb>,
    /// The rounds of all climbs so far.
    rounds: u16,
    /// The puzzles that were dropped as their rule or a kind of clue was idle.
    refusals: u16,
    /// Whether the clues are known to be needed, so that the rule is next.
    needs_clues: bool,
    is_padded: bool,
    /// The rating of the step that used the technique.
    practised: Option<Rating>,
}

impl Refining {
    /// Goes back to the start, for another puzzle.
    pub(super) const fn restart(&mut self) {
        (self.phase, self.climb, self.is_padded) = (Phase::Start, None, false);
    }

    pub(super) fn step(
        &mut self,
        mut context: Context<'_, '_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Answer<Verdict> {
        while !budget.is_spent() {
            budget.charge(4);
            match done!(self.advance(&mut context, arena.lend(), budget)) {
                Ok(Ok(phase)) => self.phase = phase,
                Ok(Err(verdict)) => return Progress::Done(Ok(verdict)),
                Err(error) => return Progress::Done(Err(error)),
            }
        }
        Progress::Paused
    }

    /// The next phase, or else the verdict.
    fn advance(
        &mut self,
        context: &mut Context<'_, '_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Answer<Result<Phase, Verdict>> {
        macro_rules! answer {
            ($question:expr) => {
                match done!($question) {
                    Ok(answer) => answer,
                    Err(error) => return Progress::Done(Err(error)),
                }
            };
        }
        let (plan, order, rules) = (context.plan, context.order, context.draft.rules);
        let give = |draft: &mut Draft, cell, mut arena: Arena| {
            draft.set_given(cell, Some(solve::solution(rules, &mut arena).unwrap_or_default()));
        };
        let draft = &mut *context.draft;
        let next = match self.phase {
            Phase::Start if self.wanted_givens(plan, rules) == Some(0) && can_climb(rules) => {
                Phase::Thin(0, None)
            }
            // A search has chosen the givens already, but without patience for the last few.
            Phase::Start if plan.deductive_ceiling(rules).is_some() => Phase::Dig(0, false),
            Phase::Start if plan.is_minimal && !draft.view().is_classic() => Phase::Dig(0, false),
            Phase::Start => Phase::Dig(order.len(), false),
            Phase::Dig(place, false) => match order.get(place) {
                None => Phase::Thin(draft.view().clues().count(), None),
                Some(&cell) if draft.view().givens.at(cell) != 0 && draft.leads(cell).is_some() => {
                    draft.set_given(cell, None);
                    Phase::Dig(place, true)
                }
                Some(_) => Phase::Dig(place + 1, false),
            },
            Phase::Dig(place, true) => {
                let alone = Some(order.at(place)).filter(|&cell| draft.leads(cell) == Some(false));
                if !answer!(self.still_solves(draft, plan, alone, arena.lend(), budget)) {
                    give(draft, order.at(place), arena);
                }
                Phase::Dig(place + 1, false)
            }
            Phase::Thin(0, _) => {
                return Progress::Done(Ok(self.after_thinning(draft, plan, order)));
            }
            Phase::Thin(left, None) => match draft.set_aside() {
                Some((kind, bytes)) if may_go(kind, plan) => Phase::Thin(left, Some(bytes)),
                other => {
                    draft.settle(other.map_or(0, |(_, bytes)| bytes), true);
                    Phase::Thin(left - 1, None)
                }
            },
            Phase::Thin(left, Some(bytes)) => {
                let is_idle = answer!(self.still_solves(draft, plan, None, arena, budget));
                draft.settle(bytes, !is_idle);
                Phase::Thin(left - 1, None)
            }
            Phase::Score => {
                let medium = Difficulty::Medium.ceiling();
                let ceiling = plan.ceiling(rules).map_or(medium, |it| it.min(medium));
                let left = answer!(self.judge.candidates((draft.view(), arena, budget), ceiling));
                budget.charge(100);
                if !self.climb.as_mut().is_some_and(|it| it.end_round(draft, left, order)) {
                    return Progress::Done(Ok(Err(self.next_round(context))));
                }
                Phase::Summit
            }
            Phase::Summit => match answer!(self.still_solves(draft, plan, None, arena, budget)) {
                true => Phase::Dig(0, false),
                false => return Progress::Done(Ok(Err(self.next_round(context)))),
            },
            Phase::Descend => {
                order.iter().for_each(|&cell| give(draft, cell, arena.lend()));
                budget.charge(200);
                Phase::Dig(0, false)
            }
            Phase::Grade => {
                let (ceiling, rating, used) = answer!(self.grade(context, arena.lend(), budget));
                let (draft, is_sparing) = (&mut *context.draft, plan.is_sparing());
                let empty = order.iter().rfind(|&&cell| draft.view().is_open(cell.into()));
                match empty.filter(|_| rating > ceiling && !is_sparing) {
                    Some(&cell) => give(draft, cell, arena),
                    None if rating > ceiling => return Progress::Done(Ok(Err(Verdict::Retry))),
                    None => return Progress::Done(Ok(self.after_grading(context, rating, used))),
                }
                // With one more given, it may no longer need its rule.
                self.is_padded = false;
                Phase::Grade
            }
            Phase::Need(padded) => {
                match (answer!(self.is_rule_needed(context, arena, budget)), padded) {
                    (false, None) => return Progress::Done(Ok(Err(self.refuse()))),
                    (true, None)
                        if plan.difficulty == Some(Difficulty::Gentle) && !plan.is_sparing() =>
                    {
                        Phase::Pad(0)
                    }
                    (true, None) => return Progress::Done(Ok(Err(Verdict::Done))),
                    (is_needed, Some(place)) => {
                        if !is_needed {
                            context.draft.set_given(order.at(place), None);
                        }
                        Phase::Pad(place + 1)
                    }
                }
            }
            Phase::Pad(place) => {
                let half = (0..order.len()).filter(|&cell| !rules.is_hole_at(cell)).count() / 2;
                match order.get(place).filter(|_| draft.given_count() < half) {
                    Some(&cell) if draft.view().is_open(cell.into()) => {
                        give(draft, cell, arena);
                        Phase::Need(Some(place))
                    }
                    Some(_) => Phase::Pad(place + 1),
                    None => {
                        self.is_padded = true;
                        Phase::Grade
                    }
                }
            }
        };
        Progress::Done(Ok(Ok(next)))
    }

    /// Whether the puzzle is as solvable as before, now that something is gone. If that is the given
    /// of one `cell`, it is as soon as that is filled.
    fn still_solves(
        &mut self,
        draft: &Draft<'_>,
        plan: &Plan,
        cell: Option<u16>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Answer<bool> {
        let (on, size) = ((draft.view(), arena, budget), draft.rules.size());
        let Some(ceiling) = plan.deductive_ceiling(draft.rules) else {
            let patience = (!plan.is_minimal).then_some(THINNING_PATIENCE);
            return self
                .judge
                .has_several(on, Heeded::ALL, patience)
                .map(|it| Ok(it? == Some(false)));
        };
        let cell = cell.map(|index| size.cell(index.into()));
        let fills = &mut |found: &Deduction| found.placement().is_some_and(|it| Some(it.0) == cell);
        self.judge.grade(on, || Ladder::probing(ceiling), fills).map(|it| Ok(it?.0 <= ceiling))
    }
}

/// Whether an idle clue of `kind` is taken away. The lack of a mark that is all given would be a clue,
/// and a child is glad of the few that a script counts out.
fn may_go(kind: Kind<'_>, plan: &Plan) -> bool {
    let is_help = plan.difficulty == Some(Difficulty::Gentle)
        && kind.placement().is_some_and(|it| it.count > 0);
    !kind.is_all_given() && (plan.is_minimal || !is_layout(kind) && !is_help)
}

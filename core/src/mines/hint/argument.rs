//! The search for a hint.
//!
//! An argument is found by leaving clues out: first all beyond some distance, then one at a time,
//! for as long as the cell can still be proved safe.

use super::focus::{distance, select};
use super::{Allowance, Hint, Reason};
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{CLUE, MINE, MUTED, OPEN, SAFE};
use crate::mines::guess::Safest;
use crate::mines::sets::only;
use crate::mines::solve::{Counter, Goal, SolveError};
use crate::mines::view::View;
use crate::task::done;
use crate::{Budget, Progress};

/// The most clues that an argument is tried without.
const MOST_TRIALS: u16 = 200;

/// What the deductions and the count in progress are for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Question {
    /// Is any cell safe?
    #[default]
    Any,
    /// Is the target safe without the number of mines?
    WithoutTotal,
    /// Is it, by the clues within this distance?
    Within(u8),
    WithoutClue(u16),
    WithoutLimit(u8),
    /// Which mines does the finished argument prove on its way?
    Final,
    /// None: the effort is spent, and the argument stands as it is.
    Dropped,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Phase {
    /// Leaves out the clues and the limits that are too far away, from this cell on.
    Select(u16),
    #[default]
    Load,
    Propagate,
    /// Sees whether that has answered the question.
    Conclude,
    Compare,
    Count,
    Guess(Safest),
    Done(Result<Reason, SolveError>),
}

pub(super) type Count = fn(&mut Argument, &mut Counter<'_>, &mut Budget) -> Progress<Phase>;

/// The search for a safe cell, and then for the fewest clues that prove it.
#[derive(Default)]
pub(super) struct Argument {
    /// These two are pointers so that a firmware which does without them links neither.
    pub count: Option<Count>,
    pub planner: Option<fn(&mut Counter<'_>) -> Option<u16>>,
    pub allowance: Allowance,
    phase: Phase,
    question: Question,
    target: u16,
    /// Whether it takes a count to prove the target safe.
    counting: bool,
    trials: u16,
    /// The last clue that it has been tried without, after its distance. The farthest go first.
    last_tried: Option<(u8, u16)>,
    /// The number of unknown cells when all clues were last compared.
    last_sweep: u16,
}

impl Argument {
    pub fn advance(
        &mut self,
        view: View<'_>,
        counter: &mut Counter<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, SolveError>> {
        while !budget.is_spent() {
            if let Phase::Done(result) = self.phase {
                return Progress::Done(result.map(|why| self.hint(why, view, &counter.known)));
            }
            let (next, steps) = budget.measure(|budget| self.work(view, counter, budget));
            self.allowance.spend(steps);
            self.phase = done!(next);
            budget.charge(1);
        }
        Progress::Paused
    }

    /// Lets `plan` replace the guess that has been found, if it is one.
    pub fn plan_again(
        &mut self,
        counter: &mut Counter<'_>,
        plan: impl FnOnce(&mut Counter<'_>) -> Option<u16>,
    ) {
        if let Phase::Done(Ok(Reason::Guess { risk })) = &mut self.phase
            && let Some(cell) = plan(counter)
        {
            (self.target, *risk) = (cell, counter.risk(cell));
        }
    }

    /// Whether the marks are those of a finished proof.
    pub fn is_proved(&self) -> bool {
        self.question != Question::Any && matches!(self.phase, Phase::Done(_))
    }

    fn work(
        &mut self,
        view: View<'_>,
        counter: &mut Counter<'_>,
        budget: &mut Budget,
    ) -> Progress<Phase> {
        let known = &mut counter.known;
        Progress::Done(match &mut self.phase {
            Phase::Select(cell) => {
                let reach =
                    if let Question::Within(reach) = self.question { reach } else { u8::MAX };
                done!(select(known, cell, (self.target, reach), budget));
                if self.question == Question::Dropped {
                    Phase::Done(Ok(Reason::Clues))
                } else {
                    Phase::Load
                }
            }
            Phase::Load => {
                budget.charge(known.board.area().into());
                known.load(view, if self.question == Question::Any { 0 } else { MUTED });
                self.last_sweep = known.state.unknown;
                Phase::Propagate
            }
            Phase::Propagate => {
                done!(known.propagate(budget));
                Phase::Conclude
            }
            Phase::Conclude => self.conclude(known, budget),
            Phase::Compare if done!(known.compare_next(budget)) => Phase::Propagate,
            Phase::Compare => self.go_deeper(counter, budget),
            Phase::Count => match self.count {
                Some(count) => done!(count(self, counter, budget)),
                None => Phase::Guess(Safest::default()),
            },
            Phase::Guess(scan) => {
                let safest = done!(scan.advance(counter, budget));
                self.guess(counter, safest)
            }
            done @ Phase::Done(_) => *done,
        })
    }

    pub fn count(&mut self, counter: &mut Counter<'_>, budget: &mut Budget) -> Progress<Phase> {
        let counted = done!(counter.advance(budget));
        budget.charge(u32::from(counter.known.board.area()) / 2);
        let is_safe = counted.is_ok() && counter.risk(self.target).to_bits() == 0;
        Progress::Done(match (self.question, counted) {
            (Question::Any, Err(SolveError::NoSolution)) => {
                Phase::Done(Err(SolveError::NoSolution))
            }
            (Question::Any, _) => Phase::Guess(Safest::default()),
            _ => self.answer(&mut counter.known, is_safe, budget),
        })
    }

    fn conclude(&mut self, known: &mut Knowledge<'_>, budget: &mut Budget) -> Phase {
        if known.state.contradictory {
            return Phase::Done(Err(SolveError::NoSolution));
        }
        match (self.question, known.state.first_safe) {
            (Question::Any, Some(cell)) => {
                self.target = cell;
                self.ask(known, Question::Within(1))
            }
            (Question::Any, None) => Phase::Compare,
            _ if known.has(self.target, SAFE) => self.answer(known, true, budget),
            _ if self.allowance.is_spent() => self.drop_question(known),
            _ => Phase::Compare,
        }
    }

    /// Goes on where no clue is left to compare.
    fn go_deeper(&mut self, counter: &mut Counter<'_>, budget: &mut Budget) -> Phase {
        let known = &mut counter.known;
        if !known.compares_only_pairs() && self.last_sweep != known.state.unknown {
            self.last_sweep = known.state.unknown;
            known.refresh(budget);
            return Phase::Compare;
        }
        match self.question {
            Question::Any
                if !(0..=known.state.unknown.into()).contains(&known.state.mines_left) =>
            {
                return Phase::Done(Err(SolveError::NoSolution));
            }
            Question::Any => counter.restart(Goal::Risks),
            _ if self.counting => counter.restart(Goal::LocalCertainty),
            _ => return self.answer(known, false, budget),
        }
        Phase::Count
    }

    fn guess(&mut self, counter: &mut Counter<'_>, safest: Option<(u16, f64)>) -> Phase {
        let Some((cell, risk)) = safest else { return Phase::Done(Err(SolveError::GameOver)) };
        self.target = cell;
        if risk.to_bits() == 0 {
            (self.counting, self.question) = (counter.has_risks(), Question::WithoutTotal);
            // Without a count, all that there is to try has just failed.
            return if self.counting { Phase::Load } else { cite_total(&mut counter.known) };
        }
        if !counter.has_risks() {
            return Phase::Done(Ok(Reason::RoughGuess { risk }));
        }
        self.phase = Phase::Done(Ok(Reason::Guess { risk }));
        self.planner.into_iter().for_each(|plan| self.plan_again(counter, plan));
        self.phase
    }

    fn ask(&mut self, known: &mut Knowledge<'_>, question: Question) -> Phase {
        self.question = question;
        match question {
            Question::Within(_) => return Phase::Select(0),
            Question::WithoutClue(clue) => known.set(clue, MUTED),
            Question::WithoutLimit(limit) => known.state.muted_limits |= only(limit.into()),
            Question::Any | Question::WithoutTotal | Question::Final | Question::Dropped => {}
        }
        Phase::Load
    }

    /// Settles for the clues that are known to prove the target: all, if no fewer have done so yet.
    fn drop_question(&mut self, known: &mut Knowledge<'_>) -> Phase {
        self.take_back(known);
        match core::mem::replace(&mut self.question, Question::Dropped) {
            Question::Within(_) => Phase::Select(0),
            _ => Phase::Done(Ok(Reason::Clues)),
        }
    }

    /// Puts back what the question in hand has left out.
    fn take_back(&self, known: &mut Knowledge<'_>) {
        match self.question {
            Question::WithoutClue(clue) => known.unset(clue, MUTED),
            Question::WithoutLimit(limit) => known.state.muted_limits &= !only(limit.into()),
            _ => {}
        }
    }

    /// Goes on from the answer to the question in hand.
    fn answer(&mut self, known: &mut Knowledge<'_>, proved: bool, budget: &mut Budget) -> Phase {
        match (self.question, proved) {
            (Question::Final, _) => return Phase::Done(Ok(Reason::Clues)),
            (Question::WithoutTotal, true) => return self.ask(known, Question::Within(1)),
            (Question::WithoutTotal, false) => return cite_total(known),
            (Question::Within(reach), false) if reach < u8::MAX => {
                return self.ask(known, Question::Within(reach.saturating_add(reach.div_ceil(2))));
            }
            (_, false) => self.take_back(known),
            (_, true) => {}
        }
        self.trials += 1;
        let board = &known.board;
        let cited = (0..board.area()).zip(&*known.marks).filter(|(_, word)| is_cited(**word));
        let ranks = cited.map(|(cell, _)| (distance(board, cell, self.target), cell));
        let untried = ranks
            .inspect(|_| budget.charge(1))
            .filter(|&rank| self.last_tried.is_none_or(|last| rank < last));
        let farthest = untried.max().filter(|_| self.trials <= MOST_TRIALS);
        budget.charge(u32::from(board.area()) / 8);
        let limit = match self.question {
            Question::WithoutLimit(limit) => limit + 1,
            _ => 0,
        };
        self.last_tried = farthest.or(self.last_tried);
        let question = match farthest {
            _ if self.allowance.is_spent() => Question::Final,
            Some((_, clue)) => Question::WithoutClue(clue),
            None if board.rules.limit(limit).is_some() => Question::WithoutLimit(limit),
            None => Question::Final,
        };
        self.ask(known, question)
    }

    #[inline(never)]
    fn hint(&self, reason: Reason, view: View<'_>, known: &Knowledge<'_>) -> Hint {
        let mut hint = Hint::bare(view, known.board.cell(self.target), reason);
        if self.is_proved() {
            hint.grounds.limits = !known.state.muted_limits;
            for (cell, &word) in (0..known.board.area()).zip(&*known.marks) {
                if is_cited(word) {
                    hint.grounds.clues.add(known.board.cell(cell));
                } else if word & MINE != 0 && self.question == Question::Final {
                    hint.mines.add(known.board.cell(cell));
                }
            }
        }
        hint
    }
}

/// Whether the cell with these marks shows a number that a finished proof rests on.
pub(super) const fn is_cited(word: u32) -> bool {
    word & (OPEN | MUTED) == OPEN
}

/// Cites the clues that still have unknown neighbours, and the mines that those hold.
fn cite_total(known: &mut Knowledge<'_>) -> Phase {
    let has_sums = known.board.rules.has_sums();
    for word in known.marks.iter_mut().filter(|word| has_sums && **word & CLUE == 0) {
        *word |= MUTED;
    }
    Phase::Done(Ok(Reason::MineCount { left: known.state.mines_left as u16 }))
}

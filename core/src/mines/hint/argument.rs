//! The search for a hint.
//!
//! An argument is found by leaving clues out: first all beyond some distance, then one at a time,
//! for as long as the cell can still be proved safe.

use super::{Cited, Grounds, Hint, Reason};
use crate::mines::board::Cells;
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{CLUE, MINE, MUTED, OPEN, SAFE, TRIED};
use crate::mines::guess::Safest;
use crate::mines::rules::flag;
use crate::mines::sets::only;
use crate::mines::solve::{Counter, Goal, SolveError};
use crate::mines::view::{Square, View};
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
}

#[derive(Clone, Copy, Default)]
pub(super) enum Phase {
    #[default]
    Begin,
    /// Leaves out the clues that the question does not allow, from this cell on.
    Select(u16),
    Load,
    Deduce,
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
    pub in_hindsight: bool,
    phase: Phase,
    question: Question,
    target: u16,
    /// Whether it takes a count to prove the target safe.
    counting: bool,
    trials: u16,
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
            self.phase = done!(self.work(view, counter, budget));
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
            Phase::Begin => self.begin(view),
            &mut Phase::Select(cell) => self.select(known, cell, budget),
            Phase::Load => {
                budget.charge(known.board.area().into());
                known.load(view, if self.question == Question::Any { 0 } else { MUTED | TRIED });
                self.last_sweep = known.state.unknown;
                Phase::Deduce
            }
            Phase::Deduce => {
                done!(known.propagate(budget));
                self.deduce(counter, budget)
            }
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

    /// Whether there is more to do than to name the start, or to say that the game is lost.
    pub fn is_needed(&self, view: View<'_>) -> bool {
        !self.is_too_late(view) && view.first_click().is_none()
    }

    fn is_too_late(&self, view: View<'_>) -> bool {
        !self.in_hindsight && view.squares.contains(&Square::EXPLODED)
    }

    fn begin(&mut self, view: View<'_>) -> Phase {
        if self.is_too_late(view) {
            return Phase::Done(Err(SolveError::GameOver));
        }
        let Some(start) = view.first_click() else { return Phase::Load };
        self.target = view.board.index(start);
        Phase::Done(Ok(Reason::Start))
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
            _ => self.answer(&mut counter.known, is_safe),
        })
    }

    fn deduce(&mut self, counter: &mut Counter<'_>, budget: &mut Budget) -> Phase {
        let known = &mut counter.known;
        if known.state.contradictory {
            return Phase::Done(Err(SolveError::NoSolution));
        }
        match (self.question, known.state.first_safe) {
            (Question::Any, Some(cell)) => {
                self.target = cell;
                return self.ask(known, Question::Within(1));
            }
            (_, Some(_)) if known.has(self.target, SAFE) => return self.answer(known, true),
            _ => {}
        }
        if known.compare_next(budget) {
            return Phase::Deduce;
        }
        if !known.compares_only_pairs() && self.last_sweep != known.state.unknown {
            self.last_sweep = known.state.unknown;
            known.refresh();
            return Phase::Deduce;
        }
        match self.question {
            Question::Any
                if !(0..=known.state.unknown.into()).contains(&known.state.mines_left) =>
            {
                return Phase::Done(Err(SolveError::NoSolution));
            }
            Question::Any => counter.restart(Goal::Risks),
            _ if self.counting => counter.restart(Goal::LocalCertainty),
            _ => return self.answer(known, false),
        }
        Phase::Count
    }

    fn guess(&mut self, counter: &mut Counter<'_>, safest: Option<(u16, f64)>) -> Phase {
        let Some((cell, risk)) = safest else { return Phase::Done(Err(SolveError::GameOver)) };
        self.target = cell;
        if risk.to_bits() == 0 {
            self.counting = counter.has_risks();
            return self.ask(&mut counter.known, Question::WithoutTotal);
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
            Question::WithoutClue(clue) => known.set(clue, MUTED | TRIED),
            Question::WithoutLimit(limit) => known.state.muted_limits |= only(limit.into()),
            Question::Any | Question::WithoutTotal | Question::Final => {}
        }
        Phase::Load
    }

    #[inline(never)]
    fn select(&mut self, known: &mut Knowledge<'_>, cell: u16, budget: &mut Budget) -> Phase {
        let Some(cell) = (cell..known.board.area()).find(|&cell| known.has(cell, OPEN)) else {
            return Phase::Load;
        };
        budget.charge(4);
        let near =
            matches!(self.question, Question::Within(reach) if self.distance(known, cell) <= reach);
        let covered = |&other: &u16| !known.has(other, OPEN);
        let mut cells = Cells::new();
        known.board.count(cell, |_| false, &mut cells);
        if near && cells.iter().any(covered) {
            known.unset(cell, MUTED);
        } else {
            known.set(cell, MUTED);
        }
        Phase::Select(cell + 1)
    }

    /// Goes on from the answer to the question in hand.
    fn answer(&mut self, known: &mut Knowledge<'_>, proved: bool) -> Phase {
        match (self.question, proved) {
            (Question::Final, _) => return Phase::Done(Ok(Reason::Clues)),
            (Question::WithoutTotal, true) => return self.ask(known, Question::Within(1)),
            (Question::WithoutTotal, false) => return cite_total(known),
            (Question::Within(reach), false) if reach < u8::MAX => {
                return self.ask(known, Question::Within(reach.saturating_add(reach.div_ceil(2))));
            }
            (Question::WithoutClue(clue), false) => known.unset(clue, MUTED),
            (Question::WithoutLimit(limit), false) => {
                known.state.muted_limits &= !only(limit.into())
            }
            _ => {}
        }
        self.trials += 1;
        let untried = |&cell: &u16| known.has(cell, OPEN) && !known.has(cell, MUTED | TRIED);
        let farthest =
            (0..known.board.area()).filter(untried).max_by_key(|&cell| self.distance(known, cell));
        let limit = match self.question {
            Question::WithoutLimit(limit) => limit + 1,
            _ => 0,
        };
        match farthest.filter(|_| self.trials <= MOST_TRIALS) {
            Some(clue) => self.ask(known, Question::WithoutClue(clue)),
            None if known.board.rules.limit(limit).is_some() => {
                self.ask(known, Question::WithoutLimit(limit))
            }
            None => self.ask(known, Question::Final),
        }
    }

    #[inline(never)]
    fn hint(&self, reason: Reason, view: View<'_>, known: &Knowledge<'_>) -> Hint {
        let next = view.towards_opening(known.board.cell(self.target));
        let mut hint = Hint {
            next,
            reason,
            grounds: Grounds::default(),
            mines: Cited::default(),
            earlier: None,
        };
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

    /// The king's moves from `cell` to the target.
    fn distance(&self, known: &Knowledge<'_>, cell: u16) -> u8 {
        let board = &known.board;
        let (from, to) = (board.cell(cell), board.cell(self.target));
        let along = |apart: u8, side: u8, wrap: u8| {
            if board.rules.has(wrap) { apart.min(side - apart) } else { apart }
        };
        let down = along(from.row.abs_diff(to.row), board.size.height(), flag::WRAP_VERTICALLY);
        let across =
            along(from.column.abs_diff(to.column), board.size.width(), flag::WRAP_HORIZONTALLY);
        down.max(across)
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

//! The search for a hint.
//!
//! An argument is found by leaving clues out: first all beyond some distance, then one at a time,
//! for as long as the cell can still be proved safe.

use super::{Hint, HintError, Reason};
use crate::mines::board::Cells;
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{CLUE, MINE, MUTED, OPEN, SAFE, TRIED};
use crate::mines::game::Move;
use crate::mines::guess::Safest;
use crate::mines::rules::flag;
use crate::mines::sets::only;
use crate::mines::solve::{Counter, Goal, SolveError};
use crate::mines::strategy;
use crate::mines::view::{Square, View};
use crate::mines::workspace::Workspace;
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Cell, Progress, Task};

/// The most clues that an argument is tried without.
const MOST_TRIALS: u16 = 200;

/// What the deductions and the count in progress are for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// Is any cell safe?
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

#[derive(Clone, Copy)]
enum Phase {
    Begin,
    /// Leaves out the clues that the question does not allow, from this cell on.
    Select(u16),
    Load,
    Deduce,
    Count,
    Guess(Safest),
    Done(Result<Hint, HintError>),
}

type Count<'w> = fn(&mut Hinter<'w>, &mut Budget) -> Progress<Phase>;
type Planner = fn(&mut Knowledge<'_>, &mut Counter<'_>) -> Option<u16>;

/// Finds a [`Hint`].
pub struct Hinter<'w> {
    view: View<'w>,
    known: Knowledge<'w>,
    counter: Counter<'w>,
    /// These two are pointers so that a firmware which does without them links neither.
    count: Option<Count<'w>>,
    planner: Option<Planner>,
    in_hindsight: bool,
    phase: Phase,
    question: Question,
    target: u16,
    /// Whether it takes a count to prove the target safe.
    counting: bool,
    trials: u16,
    /// The number of unknown cells when all clues were last compared.
    last_sweep: u16,
}

impl<'w> Hinter<'w> {
    /// Prepares a hint that reasons from nearby clues, and from the last mine being found. That
    /// clears every board of a [`Generator`](crate::mines::Generator) that promises no guess.
    pub fn new(view: View<'w>, workspace: impl Into<Workspace<'w>>) -> Self {
        let (known, rest) = Knowledge::new(*view.board, workspace.into().words);
        Self {
            view,
            known,
            counter: Counter::new(rest, Goal::Risks),
            count: None,
            planner: None,
            in_hindsight: false,
            phase: Phase::Begin,
            question: Question::Any,
            target: 0,
            counting: false,
            trials: 0,
            last_sweep: 0,
        }
    }

    /// Also counts layouts as a [`Solver`](crate::mines::Solver) does. It then finds every safe cell, and
    /// otherwise guesses the cell of least risk.
    #[must_use]
    pub fn with_counting(self) -> Self {
        Self { count: Some(Self::count), ..self }
    }

    /// Counts, and guesses as the [`Autoplayer`](crate::mines::Autoplayer) does, for the best chance to win. That is
    /// for big machines: it overdraws a budget by up to some tenths of a second of their time.
    #[must_use]
    pub fn with_lookahead(self) -> Self {
        let planner: Planner = |known, counter| strategy::plan(known, counter, &|| false);
        Self { planner: Some(planner), ..self.with_counting() }
    }

    /// Turns the [`Reason::Guess`] that the task has found into that of
    /// [`with_lookahead`](Self::with_lookahead), for callers with a deadline: it asks `is_late` now
    /// and then, and when told so settles for the best so far. `None` if it has nothing to add.
    pub fn look_ahead_until(&mut self, is_late: &dyn Fn() -> bool) -> Option<Hint> {
        let Phase::Done(Ok(Hint { reason: Reason::Guess { .. }, .. })) = self.phase else {
            return None;
        };
        self.target = strategy::plan(&mut self.known, &mut self.counter, is_late)?;
        Some(self.hint(Reason::Guess { risk: self.risk(self.target) }))
    }

    /// For a lost game, finds the hint that there was before the last move.
    #[must_use]
    pub fn in_hindsight(self) -> Self {
        Self { in_hindsight: true, ..self }
    }

    /// The open cells whose numbers prove the hint, once the task has found a safe cell.
    pub fn clues(&self) -> impl Iterator<Item = Cell> {
        let known = &self.known;
        let cells = 0..if self.is_proved() { known.board.area() } else { 0 };
        let cited = cells.filter(|&cell| known.has(cell, OPEN) && !known.has(cell, MUTED));
        cited.map(|cell| known.board.cell(cell))
    }

    /// Covered cells that the [`clues`](Self::clues) of a [`Reason::Clues`] prove to be mines.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        let known = &self.known;
        let proved = self.is_proved() && self.question == Question::Final;
        let cells = 0..if proved { known.board.area() } else { 0 };
        cells.filter(|&cell| known.has(cell, MINE)).map(|cell| known.board.cell(cell))
    }

    /// The labels of the limits that the proof needs too.
    pub fn limits(&self) -> impl Iterator<Item = &'w str> {
        let cited = if self.is_proved() { !self.known.muted_limits } else { 0 };
        let labels = self.known.board.rules.limit_labels().enumerate();
        labels.filter(move |&(limit, _)| cited & only(limit as i32) != 0).map(|(_, label)| label)
    }

    fn is_proved(&self) -> bool {
        self.question != Question::Any && matches!(self.phase, Phase::Done(_))
    }

    fn work(&mut self, budget: &mut Budget) -> Progress<Phase> {
        let area = u32::from(self.known.board.area());
        Progress::Done(match self.phase {
            Phase::Begin => self.begin(),
            Phase::Select(cell) => self.select(cell, budget),
            Phase::Load => {
                budget.charge(area);
                let kept = if self.question == Question::Any { 0 } else { MUTED | TRIED };
                let loaded = self.known.load(self.view, kept);
                self.last_sweep = self.known.unknown;
                loaded.map_or(Phase::Done(Err(HintError::OutOfWorkspace)), |()| Phase::Deduce)
            }
            Phase::Deduce => {
                done!(self.known.propagate(budget));
                self.deduce(budget)
            }
            Phase::Count => match self.count {
                Some(count) => done!(count(self, budget)),
                None => Phase::Guess(Safest::default()),
            },
            Phase::Guess(mut scan) => {
                let safest = scan.advance(&self.known, &self.counter, budget);
                self.phase = Phase::Guess(scan);
                self.guess(done!(safest))
            }
            done @ Phase::Done(_) => done,
        })
    }

    fn begin(&mut self) -> Phase {
        if !self.in_hindsight && self.view.squares.contains(&Square::EXPLODED) {
            return Phase::Done(Err(HintError::GameOver));
        }
        let Some(start) = self.view.start() else { return Phase::Load };
        self.target = self.view.board.index(start);
        self.conclude(Reason::Start)
    }

    fn count(&mut self, budget: &mut Budget) -> Progress<Phase> {
        let counted = done!(self.counter.advance(&mut self.known, budget));
        budget.charge(u32::from(self.known.board.area()) / 2);
        Progress::Done(match (self.question, counted) {
            (Question::Any, Err(SolveError::NoSolution)) => Phase::Done(Err(HintError::NoSolution)),
            (Question::Any, _) => Phase::Guess(Safest::default()),
            _ => self.answer(counted.is_ok() && self.risk(self.target).to_bits() == 0),
        })
    }

    fn deduce(&mut self, budget: &mut Budget) -> Phase {
        let known = &mut self.known;
        if known.contradictory {
            return Phase::Done(Err(HintError::NoSolution));
        }
        match (self.question, known.first_safe) {
            (Question::Any, Some(cell)) => {
                self.target = cell;
                return self.ask(Question::Within(1));
            }
            (_, Some(_)) if known.has(self.target, SAFE) => return self.answer(true),
            _ => {}
        }
        if known.compare_next(budget) {
            return Phase::Deduce;
        }
        if !known.compares_only_pairs() && self.last_sweep != known.unknown {
            self.last_sweep = known.unknown;
            known.refresh();
            return Phase::Deduce;
        }
        match self.question {
            Question::Any if !(0..=known.unknown.into()).contains(&known.mines_left) => {
                return Phase::Done(Err(HintError::NoSolution));
            }
            Question::Any => self.counter.restart(Goal::Risks),
            _ if self.counting => self.counter.restart(Goal::LocalCertainty),
            _ => return self.answer(false),
        }
        Phase::Count
    }

    fn risk(&self, cell: u16) -> f64 {
        self.counter.risk(&self.known, cell)
    }

    fn guess(&mut self, safest: Option<(u16, f64)>) -> Phase {
        let Some((cell, risk)) = safest else { return Phase::Done(Err(HintError::GameOver)) };
        self.target = cell;
        if risk.to_bits() == 0 {
            self.counting = self.counter.has_risks();
            return self.ask(Question::WithoutTotal);
        }
        if !self.counter.has_risks() {
            return self.conclude(Reason::RoughGuess { risk });
        }
        let planned = self.planner.and_then(|plan| plan(&mut self.known, &mut self.counter));
        self.target = planned.unwrap_or(cell);
        self.conclude(Reason::Guess { risk: self.risk(self.target) })
    }

    fn ask(&mut self, question: Question) -> Phase {
        self.question = question;
        match question {
            Question::Within(_) => return Phase::Select(0),
            Question::WithoutClue(clue) => self.known.set(clue, MUTED | TRIED),
            Question::WithoutLimit(limit) => self.known.muted_limits |= only(limit.into()),
            Question::Any | Question::WithoutTotal | Question::Final => {}
        }
        Phase::Load
    }

    #[inline(never)]
    fn select(&mut self, cell: u16, budget: &mut Budget) -> Phase {
        let Some(cell) = (cell..self.known.board.area()).find(|&cell| self.known.has(cell, OPEN))
        else {
            return Phase::Load;
        };
        budget.charge(4);
        let near = matches!(self.question, Question::Within(reach) if self.distance(cell) <= reach);
        let covered = |&other: &u16| !self.known.has(other, OPEN);
        if near && self.known.board.neighbors(cell, &mut Cells::new()).iter().any(covered) {
            self.known.unset(cell, MUTED);
        } else {
            self.known.set(cell, MUTED);
        }
        Phase::Select(cell + 1)
    }

    /// Goes on from the answer to the question in hand.
    fn answer(&mut self, proved: bool) -> Phase {
        match (self.question, proved) {
            (Question::Final, _) => return self.conclude(Reason::Clues),
            (Question::WithoutTotal, true) => return self.ask(Question::Within(1)),
            (Question::WithoutTotal, false) => return self.cite_total(),
            (Question::Within(reach), false) if reach < u8::MAX => {
                return self.ask(Question::Within(reach.saturating_add(reach.div_ceil(2))));
            }
            (Question::WithoutClue(clue), false) => self.known.unset(clue, MUTED),
            (Question::WithoutLimit(limit), false) => {
                self.known.muted_limits &= !only(limit.into())
            }
            _ => {}
        }
        self.trials += 1;
        let known = &self.known;
        let untried = |&cell: &u16| known.has(cell, OPEN) && !known.has(cell, MUTED | TRIED);
        let farthest =
            (0..known.board.area()).filter(untried).max_by_key(|&cell| self.distance(cell));
        let limit = match self.question {
            Question::WithoutLimit(limit) => limit + 1,
            _ => 0,
        };
        match farthest.filter(|_| self.trials <= MOST_TRIALS) {
            Some(clue) => self.ask(Question::WithoutClue(clue)),
            None if known.board.rules.limit(limit).is_some() => {
                self.ask(Question::WithoutLimit(limit))
            }
            None => self.ask(Question::Final),
        }
    }

    /// Cites the clues that still have unknown neighbours, and the mines that those hold.
    fn cite_total(&mut self) -> Phase {
        for word in self.known.marks.iter_mut().filter(|word| **word & CLUE == 0) {
            *word |= MUTED;
        }
        self.conclude(Reason::MineCount { left: self.known.mines_left as u16 })
    }

    fn conclude(&self, reason: Reason) -> Phase {
        Phase::Done(Ok(self.hint(reason)))
    }

    fn hint(&self, reason: Reason) -> Hint {
        let cell = self.known.board.cell(self.target);
        let flagged = self.view.squares.at(self.target).has_flag();
        let next = if flagged { Move::Flag(cell) } else { Move::Open(cell) };
        Hint { next, reason }
    }

    /// The king's moves from `cell` to the target.
    fn distance(&self, cell: u16) -> u8 {
        let board = &self.known.board;
        let (from, to) = (board.cell(cell), board.cell(self.target));
        let along = |apart: u8, side: u8, wrap: u8| {
            if board.rules.has(wrap) { apart.min(side - apart) } else { apart }
        };
        let down = along(from.row.abs_diff(to.row), board.size.height(), flag::WRAP_VERTICALLY);
        down.max(along(
            from.column.abs_diff(to.column),
            board.size.width(),
            flag::WRAP_HORIZONTALLY,
        ))
    }
}

impl Task for Hinter<'_> {
    type Output = Result<Hint, HintError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        loop {
            match self.phase {
                Phase::Done(result) => return Progress::Done(result),
                _ if budget.is_spent() => return Progress::Paused,
                _ => self.phase = done!(self.work(budget)),
            }
        }
    }
}

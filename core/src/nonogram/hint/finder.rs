//! Looking for the simplest hint.

use super::one_line::Gain;
use super::{Hint, HintError, Reason};
use crate::nonogram::solve::{Engine, EngineState, Event, Finding, Store};
use crate::nonogram::{Line, Move, View};
use crate::task::done;
use crate::{Arena, Bound, Budget, Cell, Effort, Job, Progress, Size};

/// With a hint in hand, the check for mistakes solves at most so many lines for each cell.
const PATIENCE: u32 = 64;

type Answer = Result<Hint, HintError>;

/// Finds a [`Hint`]: a mistake if there is one, else the simplest deduction.
///
/// Following hints from any position solves any puzzle that has a solution.
pub type Hinter<'w> = Bound<'w, Hinting, View<'w>>;

impl Hinter<'_> {
    /// Searches with `effort`, in the [`memory`](crate::nonogram::memory) for that.
    #[inline(always)]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { job: Hinting::new(effort), ..self }
    }
}

/// The job of a [`Hinter`].
#[derive(Default)]
pub struct Hinting {
    engine: EngineState,
    stage: Stage,
    hint: Option<Hint>,
    findings: u32,
}

impl Hinting {
    #[inline(always)]
    pub(in crate::nonogram) fn new(effort: Effort) -> Self {
        Self { engine: EngineState::new(effort), stage: Stage::Solving, hint: None, findings: 0 }
    }
}

impl Job<View<'_>> for Hinting {
    type Output = Answer;

    fn step(&mut self, view: View<'_>, arena: Arena<'_>, budget: &mut Budget) -> Progress<Answer> {
        let Self { engine, stage, hint, findings } = self;
        let mut inquiry = Inquiry { view, stage, hint, findings };
        engine.resume(view.layout(), arena, HintError::OutOfWorkspace, |engine| {
            while !budget.is_spent() {
                if let Some(answer) = done!(inquiry.step(engine, budget)) {
                    return Progress::Done(answer);
                }
            }
            Progress::Paused
        })
    }
}

#[derive(Clone, Copy, Default)]
enum Stage {
    /// Solving from the marks, which also shows whether they can all stay.
    #[default]
    Solving,
    /// Looking at each line by itself, before anything is deduced.
    Scanning(Scan),
    /// Solving without the marks, to see which is wrong.
    Blaming { broken: Option<Line> },
}

#[derive(Clone, Copy, Default)]
struct Scan {
    line: usize,
    best: Gain,
    has_unmet: bool,
}

struct Inquiry<'a> {
    view: View<'a>,
    stage: &'a mut Stage,
    hint: &'a mut Option<Hint>,
    findings: &'a mut u32,
}

impl Inquiry<'_> {
    fn step(&mut self, engine: &mut Engine<'_>, budget: &mut Budget) -> Progress<Option<Answer>> {
        let view = match *self.stage {
            Stage::Scanning(scan) => return Progress::Done(self.scan(engine, scan, budget)),
            Stage::Solving => self.view,
            Stage::Blaming { .. } => View { marks: &[], ..self.view },
        };
        let event = done!(engine.step(view, budget));
        if !matches!(event, Event::Working) {
            budget.charge(2 * view.size().area() as u32);
        }
        Progress::Done(match *self.stage {
            Stage::Blaming { broken } => self.blame(engine, event, broken),
            _ => self.follow(engine, event),
        })
    }

    fn scan(&mut self, engine: &mut Engine<'_>, scan: Scan, budget: &mut Budget) -> Option<Answer> {
        let (Scan { line, best, has_unmet }, store) = (scan, &mut engine.store);
        budget.charge(4 * store.layout.longest() as u32);
        if line == store.layout.lines() {
            if best.worth() > 0 {
                store.examine(best.line, budget);
                *self.hint = Some(best.explain(store, self.view));
            }
            *self.stage = Stage::Solving;
            return (!has_unmet).then_some(Err(HintError::GameOver));
        }
        let name = Line::at(self.view.size(), line);
        *self.stage = if let Some(count) = store.examine(line, budget) {
            let gain = Gain::best(store, line, count);
            let best = if gain.worth() > best.worth() { gain } else { best };
            let has_unmet = has_unmet || !self.view.is_met(name);
            Stage::Scanning(Scan { line: line + 1, best, has_unmet })
        } else {
            engine.reset();
            Stage::Blaming { broken: Some(name) }
        };
        None
    }

    fn follow(&mut self, engine: &mut Engine<'_>, event: Event) -> Option<Answer> {
        match event {
            Event::Loaded => *self.stage = Stage::Scanning(Scan::default()),
            Event::Settled(finding) if self.hint.is_none() => {
                *self.findings += u32::from(finding.is_some());
                *self.hint = self.deduction(&engine.store, finding);
            }
            Event::Exhausted if engine.state.count == 0 => {
                engine.reset();
                *self.stage = Stage::Blaming { broken: None };
                return None;
            }
            Event::Solved if self.hint.is_some() => return self.hint.map(Ok),
            Event::Solved if engine.state.count > 1 => {
                let differs = |cell| engine.solution(0, cell) != engine.solution(1, cell);
                return Some(Self::read_off(engine, Reason::Choice, &differs));
            }
            Event::Exhausted => {
                let is_open = |cell| self.view.at(cell).is_none() && engine.solution(0, cell) != 0;
                return Some(Self::read_off(engine, Reason::Search, &is_open));
            }
            _ => {}
        }
        let is_impatient = engine.store.effort > PATIENCE * self.view.size().area() as u32;
        self.hint.filter(|_| is_impatient).map(Ok)
    }

    /// The hint for an unmarked cell that the store has settled, if there is one.
    fn deduction(&self, store: &Store<'_>, finding: Option<Finding>) -> Option<Hint> {
        let layout = store.layout;
        let settle = |cell: Cell| {
            let value = store.value(layout.number(cell)).filter(|_| self.view.at(cell).is_none());
            value.map(|value| Move::marking(cell, Some(value)))
        };
        let reason = match finding {
            None => Reason::Crossing,
            Some(Finding::Agreed { cell }) if *self.findings == 1 => {
                Reason::Agreement(layout.cell(cell))
            }
            Some(Finding::Refuted { cell, value, line }) if *self.findings == 1 => {
                if let Some(m) = settle(layout.cell(cell)) {
                    let line = Some(Line::at(layout.size, line));
                    return Some(Hint::of_cell(Reason::Contradiction(value), line, m));
                }
                Reason::Probing
            }
            Some(_) => Reason::Probing,
        };
        let cell = find(layout.size, &|cell| settle(cell).is_some())?;
        settle(cell).map(|m| Hint::of_cell(reason, None, m))
    }

    /// The hint that marks the first `wanted` cell as the first solution has it.
    fn read_off(engine: &Engine<'_>, reason: Reason, wanted: &dyn Fn(Cell) -> bool) -> Answer {
        let cell = find(engine.store.layout.size, wanted).ok_or(HintError::GameOver)?;
        Ok(Hint::of_cell(reason, None, Move::marking(cell, Some(engine.solution(0, cell)))))
    }

    fn blame(&self, engine: &Engine<'_>, event: Event, broken: Option<Line>) -> Option<Answer> {
        match event {
            Event::Settled(None) | Event::Stalled | Event::Solved => {}
            Event::Exhausted => return Some(Err(HintError::NoSolution)),
            _ => return None,
        }
        let (store, size) = (&engine.store, self.view.size());
        let cell = find(size, &|cell| {
            let domain = store.domain(store.layout.number(cell));
            broken.is_none_or(|line| Line::through(cell).contains(&line))
                && self.view.at(cell).is_some_and(|mark| domain >> mark & 1 == 0)
        });
        cell.map(|cell| Ok(Hint::of_cell(Reason::Mistake, broken, Move::Erase(cell))))
    }
}

/// Never inlined, so that a firmware holds one copy of the loop.
#[inline(never)]
fn find(size: Size, wanted: &dyn Fn(Cell) -> bool) -> Option<Cell> {
    size.cells().find(|&cell| wanted(cell))
}

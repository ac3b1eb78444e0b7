//! Line logic, then probing, then search: the one engine under solving, hints and generation.

use super::board::Board;
use super::layout::Layout;
use super::probe::{Finding, Probe, Prober};
use super::search::{Search, Step};
use super::workspace::Arena;
use super::{Difficulty, OutOfWorkspace, Workspace};
use crate::nonogram::View;
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Cell, Progress};

/// What a piece of the engine's work came to.
#[derive(Clone, Copy)]
pub enum Event {
    Working,
    /// The board has the clues and the marks, and nothing has been deduced.
    Loaded,
    /// Line logic has done all that it can, at the start or after a finding.
    Settled(Option<Finding>),
    /// Probing has done all that it can, and search is next.
    Stalled,
    /// A solution was found.
    Solved,
    /// There are no more solutions.
    Exhausted,
}

#[derive(Clone, Copy)]
enum Stage {
    Loading(usize),
    Lines(Option<Finding>),
    /// Line logic has settled, and perhaps solved the board.
    Settled,
    Probing,
    Searching,
    Exhausted,
}

pub struct Engine<'w> {
    pub board: Board<'w>,
    /// The prober's list, free for others between probes.
    pub list: &'w mut [u32],
    /// By cell, its value in the first solution and, a byte higher, in the second.
    solutions: &'w mut [u32],
    pub count: u32,
    /// The strongest method used so far.
    pub difficulty: Difficulty,
    /// The effort after which probing gives way to search.
    pub probing_effort: u32,
    stage: Stage,
    prober: Prober,
    search: Search<'w>,
}

impl<'w> Engine<'w> {
    pub const fn words(layout: Layout) -> usize {
        layout.most_facts() + layout.cells()
    }

    pub fn new(layout: Layout, workspace: Workspace<'w>) -> Result<Self, OutOfWorkspace> {
        let mut arena = Arena(workspace.words);
        let mut engine = Self {
            board: Board::new(layout, &mut arena)?,
            list: arena.take(layout.most_facts())?,
            solutions: arena.take(layout.cells())?,
            count: 0,
            difficulty: Difficulty::Line,
            probing_effort: u32::MAX,
            stage: Stage::Loading(0),
            prober: Prober::default(),
            search: Search::new(workspace.strategy),
        };
        engine.search.equip(workspace.strategy, &mut engine.board, arena)?;
        Ok(engine)
    }

    /// Starts again, on any puzzle of the same size and colours.
    pub fn reset(&mut self) {
        (self.count, self.difficulty, self.stage) = (0, Difficulty::Line, Stage::Loading(0));
        self.prober = Prober::default();
        self.search.reset();
    }

    /// Goes back to line logic, for facts that were put on a settled board.
    pub const fn resettle(&mut self) {
        self.stage = Stage::Lines(None);
    }

    /// The value of `cell` in the first (0) or the second (1) solution.
    pub fn solution(&self, which: u32, cell: Cell) -> u8 {
        (self.solutions.at(self.board.layout.number(cell)) >> (8 * which)) as u8
    }

    /// Does one piece of work on `view`, which must stay the same until the next reset.
    pub fn step(&mut self, view: View<'_>, budget: &mut Budget) -> Progress<Event> {
        if budget.is_spent() {
            return Progress::Paused;
        }
        let (stage, event) = match self.stage {
            Stage::Loading(line) if line < self.board.layout.lines() => {
                self.board.load(line, view, budget);
                (Stage::Loading(line + 1), Event::Working)
            }
            Stage::Loading(_) => (Stage::Lines(None), Event::Loaded),
            Stage::Lines(finding) => match done!(self.board.propagate(budget)) {
                Ok(()) => (Stage::Settled, Event::Settled(finding)),
                Err(_) => (Stage::Exhausted, Event::Exhausted),
            },
            Stage::Settled if self.board.next_open(0).is_none() => {
                (Stage::Exhausted, self.record(budget))
            }
            Stage::Settled => {
                budget.charge(self.board.layout.cells() as u32 / 8);
                self.difficulty = Difficulty::Probing;
                (Stage::Probing, Event::Working)
            }
            Stage::Probing if self.board.depth == 0 && self.board.effort > self.probing_effort => {
                self.begin_search()
            }
            Stage::Probing => match done!(self.prober.step(&mut self.board, self.list, budget)) {
                Probe::Found(finding) => (Stage::Lines(Some(finding)), Event::Working),
                Probe::Nothing => (Stage::Probing, Event::Working),
                Probe::Exhausted => self.begin_search(),
            },
            Stage::Searching => match done!(self.search.step(&mut self.board, budget)) {
                Step::Working => (Stage::Searching, Event::Working),
                Step::Solved => (Stage::Searching, self.record(budget)),
                Step::Exhausted => (Stage::Exhausted, Event::Exhausted),
            },
            Stage::Exhausted => (Stage::Exhausted, Event::Exhausted),
        };
        self.stage = stage;
        Progress::Done(event)
    }

    const fn begin_search(&mut self) -> (Stage, Event) {
        self.difficulty = Difficulty::Search;
        (Stage::Searching, Event::Stalled)
    }

    fn record(&mut self, budget: &mut Budget) -> Event {
        if self.count < 2 {
            for (slot, domain) in self.solutions.iter_mut().zip(&*self.board.domains) {
                let value = domain.trailing_zeros();
                *slot = if self.count == 0 { value } else { *slot | value << 8 };
            }
            budget.charge(self.solutions.len() as u32 / 2);
        }
        self.count = self.count.saturating_add(1);
        Event::Solved
    }
}

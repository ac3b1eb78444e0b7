//! The stages of a generator that work with the solver.

use super::climb::Climb;
use super::{GenerateError, Generating, Stage, Task, WORDS_PER_CELL, jigsaw};
use crate::random::shuffle;
use crate::slices::Slice;
use crate::sudoku::parts::{JIGSAW, OPTIONS, PLACED, has, linked};
use crate::sudoku::solve::{Backtracking, Engine, Order, Setup};
use crate::sudoku::{Puzzle, Regions};
use crate::symmetry::Motions;
use crate::task::done;
use crate::{Budget, Progress, Size, Symmetry};

/// Where the rules place no clues, so many of those dig into one grid, which may have been slow to fill.
const ATTEMPTS_PER_GRID: u32 = 8;
/// The dead ends after which a grid need not differ from those of the other difficulties.
const LANDMARK_PATIENCE: u32 = 200_000;
/// The dead ends after which a jigsaw's regions are drawn afresh.
const FILL_PATIENCE: u32 = 2000;
/// The same for a round of a climb. They double so many times before the climb is given up.
const REFILL_PATIENCE: u32 = 50;
const MOST_REFILLS: u8 = 12;
/// The trades that a jigsaw's regions are offered, for each cell.
const TRADES_PER_CELL: usize = 8;

/// A job with all that it works on, for one step.
pub(super) struct Making<'s, 'a, const CELLS: usize, const CLUES: usize, const PARTS: u32> {
    pub(super) job: &'s mut Generating,
    pub(super) puzzle: &'s mut Puzzle<'a, CELLS, CLUES>,
    pub(super) engine: &'s mut dyn Engine,
    /// The cells in a random order.
    pub(super) order: &'s mut [u16],
}

impl<const CELLS: usize, const CLUES: usize, const PARTS: u32> Making<'_, '_, CELLS, CLUES, PARTS> {
    pub(super) fn size(&self) -> Size {
        self.puzzle.rules.size()
    }

    #[inline(always)]
    fn climb(&self) -> Option<&Climb> {
        self.job.refining.climb().filter(|_| has(PARTS, OPTIONS))
    }

    #[inline(always)]
    pub(super) fn symmetry(&self) -> Motions {
        if has(PARTS, OPTIONS) { self.job.symmetry } else { Motions::of(Symmetry::default()) }
    }

    fn is_jigsaw(&self) -> bool {
        has(linked(PARTS), JIGSAW) && matches!(self.puzzle.rules.regions(), Regions::Jigsaw)
    }

    pub(super) fn begin_setup(&mut self, is_marked: bool) -> Stage {
        let room = self.job.plan::<PARTS>().map_or(0, |_| WORDS_PER_CELL * self.order.len() as u16);
        self.job.task = Task::Setup(Setup::new(is_marked, Some(room)));
        self.job.is_marked = is_marked;
        Stage::SetUp
    }

    /// Goes through the stages up to the refining.
    pub(super) fn run(&mut self, budget: &mut Budget) -> Progress<()> {
        while !budget.is_spent() {
            self.job.stage = match (self.job.stage, &mut self.job.task) {
                (Stage::Start, _) => self.start(budget),
                (Stage::Regions(left @ 1..), _) if has(linked(PARTS), JIGSAW) => {
                    jigsaw::trade(
                        &mut self.puzzle.regions,
                        self.puzzle.rules.size,
                        &mut self.job.rng,
                    );
                    budget.charge(150);
                    Stage::Regions(left - 1)
                }
                (Stage::Regions(_), _) => self.begin_setup(false),
                (Stage::SetUp, Task::Setup(setup)) => {
                    match done!(self.engine.set_up(setup, &self.puzzle.view(), budget)) {
                        Ok(()) if self.job.is_marked && self.climb().is_none() => Stage::Settle,
                        Ok(()) => self.begin_fill(),
                        Err(_) => Stage::Over(Err(GenerateError::OutOfWorkspace)),
                    }
                }
                (stage @ (Stage::Fill | Stage::Search(..)), Task::Search(search)) => {
                    let givens = self.puzzle.givens.span(0..self.order.len());
                    match (stage, done!(self.engine.search_from(givens, search, budget))) {
                        (Stage::Search(place, image), others) => {
                            Stage::Rewind(place, image, others == Some(0))
                        }
                        (_, Some(1)) => self.begin_clues(),
                        _ => self.fail_fill(),
                    }
                }
                (Stage::Placed, _) => self.end_clues(),
                (Stage::Redraw, _) => self.begin_setup(true),
                (Stage::Settle, _) => {
                    self.job.root = done!(self.engine.settle(budget));
                    budget.charge(300);
                    self.begin_digging()
                }
                (Stage::Dig(place), _) => self.dig(place, budget),
                (Stage::Check(place, image), _) => self.begin_check(place, image, budget),
                (Stage::Rewind(place, image, is_forced), _) => {
                    done!(self.engine.rewind(self.job.root, budget));
                    self.end_check(place, image, is_forced)
                }
                _ => return Progress::Done(()),
            };
        }
        Progress::Paused
    }

    #[inline(never)]
    fn start(&mut self, budget: &mut Budget) -> Stage {
        budget.charge(300);
        self.puzzle.clear();
        if !self.symmetry().suit(self.size()) {
            return Stage::Over(Err(GenerateError::Symmetry));
        }
        let (rules, job) = (self.puzzle.rules, &mut *self.job);
        if let (0, Some(level)) =
            (job.attempts, job.plan::<PARTS>().and_then(|plan| plan.difficulty))
        {
            job.choose_landmark(rules, level as u8);
        }
        let has_clues = has(rules.parts, PLACED);
        let is_slow = rules.kind_count() > 0 && !has_clues && !self.is_jigsaw();
        if is_slow && !self.job.attempts.is_multiple_of(ATTEMPTS_PER_GRID) {
            return self.begin_clues();
        }
        // Wild regions can seldom be filled on a large grid, so they get tamer as attempts fail.
        let tameness = self.job.attempts / 2 % 6;
        let trades = (TRADES_PER_CELL * self.size().area()) >> tameness;
        Stage::Regions(if self.is_jigsaw() { trades } else { 0 })
    }

    #[inline(never)]
    fn begin_fill(&mut self) -> Stage {
        let order = Order::random(&mut self.job.rng);
        let landmark = self.job.landmark.filter(|_| has(PARTS, OPTIONS));
        landmark.inspect(|&(cell, digits)| self.engine.restrict(cell.into(), digits));
        let patience = match self.climb() {
            Some(climb) => Some(REFILL_PATIENCE << climb.failed_fills),
            None if self.is_jigsaw() => Some(FILL_PATIENCE),
            None => landmark.map(|_| LANDMARK_PATIENCE),
        };
        self.job.task = Task::Search(Backtracking::new(1, order, patience));
        Stage::Fill
    }

    fn fail_fill(&mut self) -> Stage {
        match self.climb().is_some() {
            // The clues of a climb have a solution, which a search in another order may find sooner.
            true => match self.job.refining.fail_fill() {
                ..MOST_REFILLS => self.begin_setup(true),
                _ => self.job.retry(),
            },
            _ if self.is_jigsaw() => self.job.retry(),
            _ if self.job.landmark.take().is_some() => self.begin_setup(self.job.is_marked),
            _ => Stage::Over(Err(GenerateError::NoSolution)),
        }
    }

    pub(super) fn shuffle_cells(&mut self) {
        self.order.iter_mut().enumerate().for_each(|(index, cell)| *cell = index as u16);
        shuffle(&mut self.job.rng, self.order);
    }
}

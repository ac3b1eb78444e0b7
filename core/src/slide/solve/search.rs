//! The order of work: a quick solution, then iterative deepening and shortening by turns.

use super::deepen::{self, Deepen};
use super::shorten::Shorten;
use super::{SearchTables, Solution, SolveError, Unsolvable};
use crate::slices::Slice;
use crate::slide::graph::Step;
use crate::slide::quick::{self, QuickSolver};
use crate::slide::{Patterns, Rules, View};
use crate::{Arena, Budget, Job, Progress};

/// Deepening starts with this many steps in hand, which settles easy positions at once.
const HEAD_START: i32 = 4_000;
/// A proof that has taken so many steps may take very many more, so shortening gets more of them.
const LONG_PROOF: u32 = 4_000_000;
/// The most steps of a solution that only a search can find.
const MAX_SEARCHED_PATH: usize = 1 << 14;

type Solved = Result<Solution, SolveError>;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Fresh,
    Done(Solved),
    /// So many steps of the quick solution are written.
    Quick(usize),
    /// Measuring the distances to this cell.
    Measure(usize),
    Improve,
}

/// The job of a [`Solver`](super::Solver). After its tables, the arena holds the best solution, the
/// memory for deepening, and then that for shortening.
#[derive(Default)]
pub struct Solving<'a> {
    shorten: Shorten,
    quick: quick::Phase,
    pub(super) deepen: Deepen<'a>,
    /// How many steps the best solution has room for.
    room: usize,
    /// How many bytes are kept for deepening.
    reserved: usize,
    deepens: bool,
    shortens: bool,
    /// The steps that deepening may spend before shortening has its turn.
    credit: i32,
    /// Those that it has spent.
    deepened: u32,
    phase: Phase,
}

impl Job<View<'_>> for Solving<'_> {
    type Output = Solved;

    fn step(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Solved> {
        let Ok(mut tables) = SearchTables::carve(view.rules, &mut arena) else {
            return Progress::Done(Err(SolveError::OutOfWorkspace));
        };
        if let Phase::Fresh = self.phase {
            *self = Self::of(&mut tables, view.labels, self.deepen.patterns);
        }
        self.run(&mut tables, arena, budget).map_or(Progress::Paused, Progress::Done)
    }
}

impl<'a> Solving<'a> {
    /// Begins a search of `labels`.
    pub(in crate::slide) fn of(
        tables: &mut SearchTables<'_>,
        labels: &[u16],
        patterns: Option<Patterns<'a>>,
    ) -> Self {
        tables.labels.copy_from(labels);
        tables.quick.labels.copy_from(labels);
        let mut search = Self { phase: Phase::Quick(0), ..Self::default() };
        search.deepen.patterns = patterns.filter(|patterns| patterns.suit(&tables.rules));
        search
    }

    pub(in crate::slide) fn result(&self) -> Option<Solved> {
        if let Phase::Done(result) = self.phase { Some(result) } else { None }
    }

    /// The best so far.
    pub(in crate::slide) fn solution(&self) -> Option<Solution> {
        self.result().map_or(self.shorten.best, Result::ok)
    }

    /// Works until there is a result, or `budget` is spent.
    pub(crate) fn run(
        &mut self,
        tables: &mut SearchTables<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Option<Solved> {
        while self.result().is_none() && !budget.is_spent() {
            budget.charge(self.work(tables, arena.lend()));
        }
        self.result()
    }

    /// Does one piece of work in what `tables` have left of the arena, and returns what it cost.
    pub(crate) fn work(&mut self, tables: &mut SearchTables<'_>, arena: Arena<'_>) -> u32 {
        match self.phase {
            Phase::Fresh | Phase::Done(_) => {}
            Phase::Quick(steps) => self.write_quickly(&mut tables.quick, arena.rest(), steps),
            Phase::Measure(home) => self.measure(tables, arena, home),
            Phase::Improve => self.improve(tables, arena),
        }
        tables.quick.board.take_cost()
    }

    fn write_quickly(&mut self, quick: &mut QuickSolver<'_>, path: &mut [Step], steps: usize) {
        let Progress::Done(result) = quick.work(&mut self.quick) else { return };
        self.phase = match result {
            Ok(Some(step)) if steps < path.len() => {
                Phase::Quick(quick.board.links.extend(path, steps, step))
            }
            Ok(None) => {
                (self.shorten.best, self.room) = (Some(Solution::unproved(steps, steps)), steps);
                Phase::Measure(0)
            }
            Ok(Some(_)) | Err(SolveError::NeedsSearch) => {
                self.room = (path.len() / 8).min(MAX_SEARCHED_PATH);
                Phase::Measure(0)
            }
            Err(error) => Phase::Done(Err(error)),
        };
    }

    fn measure(&mut self, tables: &mut SearchTables<'_>, mut arena: Arena<'_>, home: usize) {
        let (rules, cost) = (tables.rules, tables.quick.board.links.cost());
        if home == 0 && rules.is_solved(tables.labels) {
            self.shorten.best = Some(Solution::unproved(0, 0));
            return self.conclude(true);
        }
        tables.quick.board.spent += 2 * cost;
        let (area, has_path) = (rules.size().area(), arena.take::<Step>(self.room).is_ok());
        let needed = deepen::memory(&rules, self.deepen.patterns, arena.left());
        self.deepens = rules.has_one_blank() && has_path && needed <= arena.left();
        if self.deepens && self.deepen.patterns.is_none() && home < area {
            deepen::measure(tables, arena.rest(), home);
            self.phase = Phase::Measure(home + 1);
            return;
        }
        if self.deepens {
            self.reserved = needed;
            self.deepen.start(tables, arena);
        }
        tables.encode_ends();
        (self.shortens, self.credit, self.phase) = (true, HEAD_START, Phase::Improve);
        tables.quick.board.spent += 16 * cost;
    }

    fn improve(&mut self, tables: &mut SearchTables<'_>, mut arena: Arena<'_>) {
        let (bound, patterns) = (self.deepen.bound, self.deepen.patterns);
        let path = arena.take(self.room).unwrap_or_default();
        let can_deepen = self.deepens && bound <= deepen::MAX_DEPTH.min(self.room);
        if self.deepens && self.shorten.best.is_some_and(|best| best.steps as usize <= bound) {
            self.conclude(true);
        } else if can_deepen && (self.credit > 0 || !self.shortens) {
            if self.deepen.work(tables, arena) {
                let steps = self.deepen.trace(tables, path);
                self.shorten.best = Some(Solution::unproved(steps, steps));
                self.conclude(true);
            }
            self.credit = self.credit.saturating_sub_unsigned(tables.quick.board.spent);
            self.deepened = self.deepened.saturating_add(tables.quick.board.spent);
        } else if self.shortens && arena.take::<u8>(self.reserved).is_ok() {
            match self.shorten.work(tables, path, arena) {
                Some(true) => self.conclude(true),
                end => self.shortens = end.is_none(),
            }
            let share = deepening_share(&tables.rules, patterns.is_some(), self.deepened);
            let earned = tables.quick.board.spent.saturating_mul(share).div_ceil(8);
            self.credit = self.credit.saturating_add_unsigned(earned);
        } else {
            self.conclude(false);
        }
    }

    fn conclude(&mut self, is_optimal: bool) {
        self.phase = Phase::Done(match self.solution() {
            Some(solution) => Ok(Solution { is_optimal, ..solution }),
            None if is_optimal => Err(Unsolvable::Exhausted.into()),
            None => Err(SolveError::OutOfWorkspace),
        });
    }
}

/// How many steps deepening gets for eight of shortening: more, the likelier it is to finish.
fn deepening_share(rules: &Rules<'_>, has_patterns: bool, deepened: u32) -> u32 {
    match (rules.size().area(), has_patterns) {
        (..=12, _) => 128,
        (13..=20, true) if deepened < LONG_PROOF => 256,
        (13..=20, true) => 32,
        (21..=25, true) => 16,
        (13..=36, _) => 2,
        _ => 1,
    }
}

//! The order of work: a quick solution, then iterative deepening and shortening by turns.

use super::deepen::{self, Deepen};
use super::shorten::{Best, End, Shorten};
use super::{SearchTables, Solution, SolveError, Unsolvable};
use crate::slices::Slice;
use crate::slide::graph::Step;
use crate::slide::{Patterns, Rules, View, quick};
use crate::{Arena, Budget, Job, Progress};

/// Deepening starts with this many steps in hand, which settles easy positions at once.
const HEAD_START: i32 = 4_000;
/// The most steps of a solution that only a search can find.
const MAX_SEARCHED_PATH: usize = 1 << 14;

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Fresh,
    Done(Result<Solution, SolveError>),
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
    pub(super) patterns: Option<Patterns<'a>>,
    pub(in crate::slide) shorten: Shorten,
    quick: quick::Phase,
    deepen: Deepen,
    /// How many steps the best solution has room for.
    room: usize,
    /// How many bytes are kept for deepening.
    reserved: usize,
    deepens: bool,
    shortens: bool,
    /// The steps that deepening may spend before shortening has its turn.
    credit: i32,
    phase: Phase,
}

impl Job<View<'_>> for Solving<'_> {
    type Output = Result<Solution, SolveError>;

    fn step(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let Ok(mut tables) = SearchTables::carve(view.rules, &mut arena) else {
            return Progress::Done(Err(SolveError::OutOfWorkspace));
        };
        if let Phase::Fresh = self.phase {
            *self = Self::of(&mut tables, view.labels, self.patterns);
        }
        while self.result().is_none() && !budget.is_spent() {
            budget.charge(self.work(&mut tables, arena.lend()));
        }
        self.result().map_or(Progress::Paused, Progress::Done)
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
        let patterns = patterns.filter(|patterns| patterns.suit(&tables.rules));
        Self { patterns, phase: Phase::Quick(0), ..Self::default() }
    }

    pub(in crate::slide) fn result(&self) -> Option<Result<Solution, SolveError>> {
        if let Phase::Done(result) = self.phase { Some(result) } else { None }
    }

    /// The best so far.
    pub(in crate::slide) fn solution(&self) -> Option<Solution> {
        let unproved = |Best { steps, moves }| Solution {
            moves: moves as u32,
            steps: steps as u32,
            is_optimal: false,
        };
        self.result().map_or(self.shorten.best.map(unproved), Result::ok)
    }

    /// Does one piece of work in what `tables` have left of the arena, and returns what it cost.
    pub(in crate::slide) fn work(
        &mut self,
        tables: &mut SearchTables<'_>,
        arena: Arena<'_>,
    ) -> u32 {
        let mut meter = Budget::new(u32::MAX);
        match self.phase {
            Phase::Fresh | Phase::Done(_) => {}
            Phase::Quick(steps) => self.write_quickly(tables, arena.rest(), steps, &mut meter),
            Phase::Measure(home) => self.measure(tables, arena, home, &mut meter),
            Phase::Improve => self.improve(tables, arena, &mut meter),
        }
        (u32::MAX - meter.left()).max(1)
    }

    fn write_quickly(
        &mut self,
        tables: &mut SearchTables<'_>,
        path: &mut [Step],
        steps: usize,
        meter: &mut Budget,
    ) {
        let SearchTables { rules, quick, .. } = tables;
        let Progress::Done(result) = quick.work(&mut self.quick, rules, meter) else { return };
        self.phase = match result {
            Ok(Some(step))
                if steps > 0 && path.at(steps - 1) == quick.board.links.reverse(step) =>
            {
                Phase::Quick(steps - 1)
            }
            Ok(Some(step)) if steps < path.len() => {
                path.put(steps, step);
                Phase::Quick(steps + 1)
            }
            Ok(None) => {
                (self.shorten.best, self.room) = (Some(Best { steps, moves: steps }), steps);
                Phase::Measure(0)
            }
            Ok(Some(_)) | Err(SolveError::NeedsSearch) => {
                self.room = (path.len() / 8).min(MAX_SEARCHED_PATH);
                Phase::Measure(0)
            }
            Err(error) => Phase::Done(Err(error)),
        };
    }

    fn measure(
        &mut self,
        tables: &mut SearchTables<'_>,
        mut arena: Arena<'_>,
        home: usize,
        meter: &mut Budget,
    ) {
        let (rules, cost) = (tables.rules, tables.quick.board.links.cost());
        if home == 0 && rules.is_solved(tables.labels) {
            self.shorten.best = Some(Best { steps: 0, moves: 0 });
            return self.conclude(End::Proved);
        }
        let (area, needed) = (rules.size().area(), deepen::memory(&rules, self.patterns));
        let has_room = arena.take::<Step>(self.room).is_ok() && needed <= arena.left();
        self.deepens = rules.has_one_blank() && has_room;
        meter.charge(2 * cost);
        if self.deepens && self.patterns.is_none() && home < area {
            deepen::measure(tables, arena.rest(), home);
            self.phase = Phase::Measure(home + 1);
            return;
        }
        meter.charge(16 * cost);
        if self.deepens {
            self.reserved = needed;
            self.deepen.start(tables, self.patterns, arena);
        }
        tables.encode_ends();
        (self.shortens, self.credit, self.phase) = (true, HEAD_START, Phase::Improve);
    }

    fn improve(&mut self, tables: &mut SearchTables<'_>, mut arena: Arena<'_>, meter: &mut Budget) {
        let bound = self.deepen.bound;
        if self.deepens && self.shorten.best.is_some_and(|best| best.steps <= bound) {
            return self.conclude(End::Proved);
        }
        let path = arena.take(self.room).unwrap_or_default();
        let can_deepen = self.deepens && bound <= deepen::MAX_DEPTH.min(self.room);
        if can_deepen && (self.credit > 0 || !self.shortens) {
            if self.deepen.work(tables, self.patterns, arena, meter) {
                let steps = self.deepen.trace(tables, path);
                self.shorten.best = Some(Best { steps, moves: steps });
                self.conclude(End::Proved);
            }
            self.credit = self.credit.saturating_sub_unsigned(u32::MAX - meter.left());
        } else if self.shortens && arena.take::<u8>(self.reserved).is_ok() {
            match self.shorten.work(tables, path, arena, meter) {
                Some(End::Proved) => self.conclude(End::Proved),
                Some(End::OutOfWorkspace) => self.shortens = false,
                None => {}
            }
            let share = deepening_share(&tables.rules, self.patterns.is_some());
            let earned = (u32::MAX - meter.left()).saturating_mul(share).div_ceil(8);
            self.credit = self.credit.saturating_add_unsigned(earned);
        } else {
            self.conclude(End::OutOfWorkspace);
        }
    }

    fn conclude(&mut self, end: End) {
        let is_optimal = end == End::Proved;
        self.phase = Phase::Done(match self.solution() {
            Some(solution) => Ok(Solution { is_optimal, ..solution }),
            None if is_optimal => Err(Unsolvable::Exhausted.into()),
            None => Err(SolveError::OutOfWorkspace),
        });
    }
}

/// How many steps deepening gets for eight of shortening: more, the likelier it is to finish.
fn deepening_share(rules: &Rules<'_>, has_patterns: bool) -> u32 {
    match (rules.size().area(), has_patterns) {
        (..=12, _) => 128,
        (13..=20, true) => 256,
        (21..=25, true) => 16,
        (13..=36, _) => 2,
        _ => 1,
    }
}

//! Hints that lead to the goal.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::graph::{Links, Step};
use super::solve::SearchTables;
use super::{
    BlockName, Metric, Motion, Move, MoveError, Patterns, QuickHinting, Rules, Slide, SolveError,
    Solving, View,
};
use crate::arena::OutOfWorkspace;
use crate::checksum::crc32;
use crate::slices::Slice;
use crate::{Advice, Arena, Bound, Budget, Cell, Effort, Job, Progress};

/// The next step of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hint {
    /// The step to take.
    pub next: Move,
    /// What kind of solution it belongs to.
    pub reason: Reason,
    /// How many steps the solution has left, this one included. A [`QuickHinter`](super::QuickHinter)
    /// does not know.
    pub steps_left: Option<u32>,
    /// How many moves those make, where a move of a block can be several steps.
    pub moves_left: Option<u32>,
    /// How many steps the piece takes this way, before it turns or another moves.
    pub run: u8,
}

impl Hint {
    /// `next`, for `reason`.
    pub const fn new(next: Move, reason: Reason, steps_left: Option<u32>) -> Self {
        Self { next, reason, steps_left, moves_left: None, run: 1 }
    }

    /// With the counts of `path`, the rest of the solution, in the metric of the rules.
    fn measured(self, links: &Links<'_>, path: &[Step]) -> Self {
        let metric = links.rules.metric();
        if metric == Metric::Steps {
            return self;
        }
        let pairs = || path.iter().zip(path.iter().skip(1));
        let follows = |&(&a, b): &(&Step, &Step)| b.cell == links.ahead(a);
        let is_straight = |pair: &(&Step, &Step)| follows(pair) && pair.0.way == pair.1.way;
        let joined = pairs().filter(|it| is_straight(it) || metric == Metric::Moves && follows(it));
        let run = 1 + pairs().take_while(is_straight).count() as u8;
        Self { moves_left: Some((path.len() - joined.count()) as u32), run, ..self }
    }
}

impl<const CELLS: usize> Advice<Slide<'_, CELLS>> for Hint {
    fn advised(&self) -> Move {
        self.next
    }

    fn cells(&self, view: View<'_>, visit: &mut dyn FnMut(Cell)) {
        view.moved_by(self.next).for_each(visit);
    }

    fn explain(&self, view: View<'_>, out: &mut dyn fmt::Write) -> fmt::Result {
        let (Move { cell, direction }, motion) = (self.next, view.rules.motion());
        match motion {
            Motion::Tiles if direction.is_leap() => {
                let to = view.rules.step(cell, direction).unwrap_or(cell);
                write!(out, "Move tile {} from {cell} to {to}.", view.at(cell))
            }
            Motion::Tiles => write!(out, "Move tile {} {direction}.", view.at(cell)),
            Motion::Blocks if self.run > 1 => write!(
                out,
                "Move block {} {direction} {} cells.",
                BlockName(view.at(cell)),
                self.run
            ),
            Motion::Blocks => write!(out, "Move block {} {direction}.", BlockName(view.at(cell))),
            _ if direction.is_horizontal() => write!(out, "Move row {} {direction}.", cell.row + 1),
            Motion::Lines => write!(out, "Move column {} {direction}.", cell.column + 1),
        }?;
        let Some(left) = self.moves_left.or(self.steps_left) else { return Ok(()) };
        let units = if motion == Motion::Blocks && self.moves_left.is_none() {
            ["step", "steps"]
        } else {
            ["move", "moves"]
        };
        let unit = units.at(left != 1);
        match self.reason {
            Reason::Shortest => write!(out, " A shortest solution takes {left} {unit} from here."),
            _ => write!(out, " The best solution found takes {left} {unit} from here."),
        }
    }
}

/// Why a step is suggested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// It starts a solution that is proved to have the fewest moves.
    Shortest,
    /// It starts the shortest solution that was found.
    BestFound,
    /// It goes on with a solution that needs no search, and is not short.
    Quick,
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum HintError {
    /// The puzzle is solved.
    GameOver,
    /// No solution was found.
    Solve(SolveError),
}

impl fmt::Display for HintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GameOver => MoveError::GameOver.fmt(f),
            Self::Solve(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for HintError {}

impl From<OutOfWorkspace> for HintError {
    fn from(_: OutOfWorkspace) -> Self {
        Self::Solve(SolveError::OutOfWorkspace)
    }
}

/// The stamp of an arena in which hints of the kind of `reason` go on under `rules`. It is never 0.
pub(super) fn stamp_for(rules: &Rules<'_>, reason: Reason) -> u32 {
    u32::from_le_bytes(crc32(&[rules.tables(), &[reason as u8]])) | 1
}

/// How far the player has followed the solution that a stamped arena holds.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Guide {
    taken: u32,
    steps: u32,
    is_optimal: u32,
}

/// Finds the next step toward the goal.
///
/// The workspace keeps the whole solution. As long as it is used for nothing else, hints for the
/// positions along that solution cost nothing and stay on it, so following them reaches the goal.
pub type Hinter<'a> = Bound<'a, Hinting<'a>, View<'a>>;

impl Hinter<'_> {
    /// Sets how many `steps` of its budgets it may spend on shortening a solution.
    pub const fn with_effort(mut self, steps: u32) -> Self {
        self.job.patience = steps;
        self
    }
}

pub(super) type Advised = Progress<Result<Hint, HintError>>;

/// The job of a [`Hinter`] or, with the least effort, of a [`QuickHinter`](super::QuickHinter).
pub struct Hinting<'a> {
    /// A pointer, so that only the method that is asked for is linked.
    method: fn(&mut Hinting<'_>, View<'_>, Arena<'_>, &mut Budget) -> Advised,
    quick: QuickHinting,
    patterns: Option<Patterns<'a>>,
    search: Option<Solving<'a>>,
    /// The steps left for shortening a solution.
    patience: u32,
}

impl Default for Hinting<'_> {
    fn default() -> Self {
        Self::new(Effort::Usual)
    }
}

impl<'a> Hinting<'a> {
    #[inline(always)]
    pub(super) fn new(effort: Effort) -> Self {
        Self {
            method: match effort {
                Effort::Least => |job, view, arena, budget| job.quick.step(view, arena, budget),
                _ => |job, view, arena, budget| {
                    let found = job.follow(view, arena, budget).transpose();
                    found.map_or(Progress::Paused, Progress::Done)
                },
            },
            quick: QuickHinting::default(),
            patterns: None,
            search: None,
            // Usually about a second of a 16 MHz chip.
            patience: if effort == Effort::Most { 30_000_000 } else { 150_000 },
        }
    }

    /// Uses `patterns`, if they were built for these rules. Call it before the work starts.
    #[must_use]
    pub const fn with_patterns(self, patterns: Option<Patterns<'a>>) -> Self {
        Self { patterns, ..self }
    }

    /// Follows the stored solution to the position of `view`. If it never gets there, finds another.
    fn follow(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Hint>, HintError> {
        let (rules, stamp) = (view.rules, arena.stamp()?);
        let guide: &mut Guide = arena.take_one()?;
        let mut tables = SearchTables::carve(rules, &mut arena)?;
        let ours = stamp_for(&rules, Reason::BestFound);
        if rules.is_solved(view.labels) {
            return Err(HintError::GameOver);
        }
        while !budget.is_spent() {
            if let Some(search) = &mut self.search {
                let cost = search.work(&mut tables, arena.lend());
                let result = search.result().transpose().map_err(HintError::Solve)?;
                budget.charge(cost);
                let Some(best) = search.solution() else { continue };
                self.patience = self.patience.saturating_sub(cost);
                if result.is_some() || self.patience == 0 {
                    let is_optimal = best.is_optimal.into();
                    *guide = Guide { taken: 0, steps: best.steps, is_optimal };
                    (*stamp, self.search) = (ours, None);
                }
                continue;
            }
            budget.charge(rules.size().area() as u32);
            let path = arena.lend().rest::<Step>();
            let step = path.get(guide.taken as usize).filter(|_| guide.taken < guide.steps);
            let Some(step) = step.filter(|_| *stamp == ours) else {
                self.search = Some(Solving::of(&mut tables, view.labels, self.patterns));
                *stamp = 0;
                continue;
            };
            let next = step.to_move(&rules);
            if tables.labels == view.labels {
                let reason =
                    if guide.is_optimal == 0 { Reason::BestFound } else { Reason::Shortest };
                let rest = path.span(guide.taken as usize..guide.steps as usize);
                let hint = Hint::new(next, reason, Some(rest.len() as u32));
                return Ok(Some(hint.measured(&tables.quick.board.links, rest)));
            }
            rules.apply(tables.labels, next);
            guide.taken += 1;
        }
        Ok(None)
    }
}

impl Job<View<'_>> for Hinting<'_> {
    type Output = Result<Hint, HintError>;

    fn step(&mut self, view: View<'_>, arena: Arena<'_>, budget: &mut Budget) -> Advised {
        (self.method)(self, view, arena, budget)
    }
}

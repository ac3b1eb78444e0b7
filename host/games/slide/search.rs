//! Running the core's solvers and generators: their memory, their tables and their time.

use std::cell::RefCell;
use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result};
use gridlet_core::slide::{
    self, Census, DistanceGenerator, Generator, Hint, HintError, Hinter, MAX_CELLS, Motion, Move,
    QuickHinter, QuickWorkspace, Solution, SolveError, Solver, View,
};
use gridlet_core::{Budget, Game, Progress, Task, random};

use super::Board;
use super::patterns::{self, Tables};
use super::puzzle::SlidePuzzle;
use crate::memory;
use crate::work::{Stopped, Work};

/// The system provides only the pages that a search touches.
const MEMORY: usize = 112 << 20;
/// Enough for Klotski, and for some solution of any board of tiles.
const LEAST_MEMORY: usize = 2 << 20;
/// The steps, of some nanoseconds each, that a search gets before tables are worth fetching.
const FIRST_TRY: u32 = 2_000_000;
/// Up to about this distance, proofs are quick without tables.
const NEAR: u32 = 36;
const HINT_EFFORT: u32 = 30_000_000;
/// How long a solution is shortened where a proof is unlikely, unless `--time` says otherwise.
pub const PATIENCE: Duration = Duration::from_secs(2);
/// Tables for more than 16 cells pay off only in a long search.
const LONG_SEARCH: Duration = Duration::from_secs(20);

type Workspace = slide::Workspace<MAX_CELLS, Vec<u8>>;

thread_local! {
    static SOLVING: RefCell<Workspace> = RefCell::new(workspace());
    /// Apart, because it holds the solution that the hints follow.
    static HINTING: RefCell<Workspace> = RefCell::new(workspace());
}

/// Where memory is capped, it leaves room for other threads and for the tables.
fn workspace() -> Workspace {
    let halve = |&size: &usize| (size > LEAST_MEMORY).then_some(size / 2);
    let mut sizes = std::iter::successors(Some(MEMORY.min(memory::for_scripts())), halve);
    Workspace::with_memory(
        sizes.find_map(memory::try_table).unwrap_or_else(|| vec![0; LEAST_MEMORY]),
    )
}

/// A solution.
pub struct Found {
    /// Its length in the rules' metric.
    pub moves: u32,
    pub steps: Vec<Move>,
    pub is_optimal: bool,
}

/// How long a proof is waited for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Not at all, since any solution will do.
    Existence,
    /// Briefly.
    Hint,
    /// As long as one is likely.
    Usual,
    /// Until the time is up.
    Patient,
}

/// Why a search has no solution to show.
#[derive(Clone, Copy)]
pub enum Failure {
    Solve(SolveError),
    OutOfTime,
    /// It is proved that the hooks allow none.
    Forbidden,
    /// The hooks allow none of those that were tried.
    Undecided,
}

impl Failure {
    /// Whether there is no solution for certain.
    pub fn is_proof(self) -> bool {
        matches!(self, Self::Solve(SolveError::NoSolution(_)) | Self::Forbidden)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solve(error) => error.fmt(f),
            Self::OutOfTime => Stopped::OutOfTime.fmt(f),
            Self::Forbidden => f.write_str(
                "the goal cannot be reached: every position that the variant's hooks allow has \
                 been tried",
            ),
            Self::Undecided => f.write_str(
                "no solution was found that the variant's hooks allow, though there may be one",
            ),
        }
    }
}

/// What keeps the quick solver from solving a position. It tells at once.
pub fn obstacle(view: View<'_>) -> Option<SolveError> {
    match QuickHinter::new(view, &mut QuickWorkspace::<MAX_CELLS>::new()).finish() {
        Err(HintError::Solve(error)) => Some(error),
        _ => None,
    }
}

/// The best solution under the core's rules that `work` allows.
pub fn solve(view: View<'_>, effort: Effort, work: &Work) -> Result<Result<Found, Failure>> {
    let rules = view.rules();
    let is_small = rules.has_one_blank() && rules.size().area() <= 16;
    let patience = if effort == Effort::Patient || is_small { Duration::MAX } else { PATIENCE };
    let wants_tables =
        patterns::group(rules).is_some() && (is_small || work.left().min(patience) > LONG_SEARCH);
    let mut tables = Tables::loaded(rules);
    let mut attempts = Attempts { view, work, patience, best: None };
    let mut end = Ok(Progress::Paused);
    if wants_tables && tables.is_none() {
        end = attempts.run(None, Some(FIRST_TRY));
        if end == Ok(Progress::Paused) {
            match Tables::obtain(rules, work) {
                Ok(obtained) => tables = obtained,
                Err(stopped) => end = Err(stopped),
            }
        }
    }
    if end == Ok(Progress::Paused) {
        end = attempts.run(tables.as_ref(), None);
    }
    Ok(match (end, attempts.best) {
        (Err(stop @ Stopped::Interrupted), _) => return Err(stop.into()),
        (_, Some(found)) => Ok(found),
        (Ok(Progress::Done(Err(error))), None) => Err(Failure::Solve(error)),
        (_, None) => Err(Failure::OutOfTime),
    })
}

/// Searches of one position, and the best that any has found.
struct Attempts<'a> {
    view: View<'a>,
    work: &'a Work,
    patience: Duration,
    best: Option<Found>,
}

impl Attempts<'_> {
    fn run(
        &mut self,
        tables: Option<&Tables>,
        steps: Option<u32>,
    ) -> Result<Progress<Result<Solution, SolveError>>, Stopped> {
        SOLVING.with_borrow_mut(|workspace| {
            let patterns = tables.and_then(|tables| tables.patterns(self.view.rules()));
            let solver = Solver::new(self.view, workspace).with_patterns(patterns);
            let mut limited = Limited { solver, steps, work: self.work, patience: self.patience };
            let end = self.work.run_noting(&mut limited, |limited| {
                limited
                    .solver
                    .so_far()
                    .map_or_else(String::new, |best| format!("{} moves so far", best.moves))
            });
            let is_better =
                |new: &Solution| self.best.as_ref().is_none_or(|old| new.moves <= old.moves);
            if let Some(Solution { moves, is_optimal, .. }) =
                limited.solver.so_far().filter(is_better)
            {
                self.best =
                    Some(Found { moves, steps: limited.solver.moves().collect(), is_optimal });
            }
            end
        })
    }
}

/// A solver that gives up after so many steps, or once it has a solution and patience has run out.
struct Limited<'a> {
    solver: Solver<'a, MAX_CELLS>,
    steps: Option<u32>,
    work: &'a Work,
    patience: Duration,
}

impl Task for Limited<'_> {
    type Output = Progress<Result<Solution, SolveError>>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        self.steps = self.steps.map(|steps| steps.saturating_sub(budget.left()));
        let progress = self.solver.advance(budget);
        let is_content = self.solver.so_far().is_some() && self.work.elapsed() > self.patience;
        if progress != Progress::Paused || self.steps == Some(0) || is_content {
            return Progress::Done(progress);
        }
        Progress::Paused
    }
}

pub fn hint(view: View<'_>, work: &Work) -> Result<Hint> {
    let tables = Tables::cached(view.rules());
    let patterns = tables.as_ref().and_then(|tables| tables.patterns(view.rules()));
    let hint = HINTING.with_borrow_mut(|workspace| {
        work.run(&mut Hinter::new(view, workspace).with_effort(HINT_EFFORT).with_patterns(patterns))
    });
    Ok(hint??)
}

/// How many positions are at each distance from the goal.
pub fn depths(view: View<'_>, work: &Work) -> Result<Vec<usize>> {
    SOLVING.with_borrow_mut(|workspace| {
        let mut census = Census::new(view, workspace);
        let mut counts = Vec::new();
        while let Some(count) =
            work.run(&mut census)?.context("there are too many positions to count")?
        {
            counts.push(count);
        }
        Ok(counts)
    })
}

pub fn generate(
    like: &SlidePuzzle,
    distance: Option<u32>,
    seed: u64,
    work: &Work,
) -> Result<SlidePuzzle> {
    let (rules, like, rng) = (like.rules(), like.0.puzzle().clone(), random::seeded(seed));
    let puzzle = match distance {
        None => {
            let options = slide::Options::default().with_layout(like.labels());
            work.run(&mut Generator::new(rules, options, rng, &mut QuickWorkspace::new()))??
        }
        Some(distance) => {
            let tables =
                if distance > NEAR { Tables::obtain(rules, work)? } else { Tables::loaded(rules) };
            let patterns = tables.as_ref().and_then(|tables| tables.patterns(rules));
            let made = SOLVING.with_borrow_mut(|workspace| {
                work.run(
                    &mut DistanceGenerator::new(like, distance, rng, workspace)
                        .with_patterns(patterns),
                )
            });
            made.with_context(|| {
                format!("no position was proved to be {distance} moves from the goal")
            })??
        }
    };
    let board = Board::new(puzzle);
    // A shuffle of blocks can be solved only if the layout that it came from can.
    if rules.motion() == Motion::Blocks
        && let Err(Failure::Solve(error)) = solve(board.view(), Effort::Patient, work)?
    {
        return Err(error.into());
    }
    Ok(SlidePuzzle(board))
}

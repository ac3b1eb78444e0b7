//! Running the core's solvers and generators: their memory, their tables and their time.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result};
use gridlet_core::slide::{
    Census, Difficulty, Hint, HintError, MAX_CELLS, MAX_OFFSETS, Motion, Move, Options,
    QuickHinter, Rules, Slide, Solution, SolveError, Solver, View, quick_memory,
};
use gridlet_core::{Budget, Effort, Game, Playable, Task, Workspace, random};

use super::SlideGame;
use super::patterns::{Tables, Tier, can_have_tables};
use super::puzzle::SlidePuzzle;
use crate::memory;
use crate::work::{Stopped, Work};

/// Enough for Klotski, and for some solution of any board of tiles.
const LEAST_MEMORY: usize = 2 << 20;
/// The steps between looks at the clock.
const SLICE: u32 = 20_000;
/// Up to about this distance, proofs are quick without tables.
const NEAR: u32 = 36;
/// How long a solution is shortened where a proof is unlikely, unless `--time` says otherwise.
pub const PATIENCE: Duration = Duration::from_secs(2);
/// With less time than this, tables for more than 12 cells might not be finished.
const BUILDING: Duration = Duration::from_secs(8);
/// The time from which tables for more than 16 cells pay, and from which large tables do.
const LONG_SEARCH: Duration = Duration::from_secs(20);
const VERY_LONG_SEARCH: Duration = Duration::from_secs(100);

/// The system provides only the pages that a search touches. Where memory is capped, this leaves
/// room for other threads and for the tables.
fn memory(board: &SlideGame) -> RangeInclusive<usize> {
    LEAST_MEMORY..=board.memory(Effort::Most).min(memory::for_scripts())
}

/// A solution.
pub struct Found {
    /// Its length in the rules' metric.
    pub moves: u32,
    pub steps: Vec<Move>,
    pub is_optimal: bool,
}

pub type Outcome = Result<Found, Failure>;

/// How long a proof is waited for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// Any solution will do.
    Never,
    Briefly,
    WhileLikely,
    ToTheEnd,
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

/// What keeps the quick solver from solving a position. It tells at once, in memory of its own,
/// which spares the solution that hints are following.
pub fn obstacle(view: View<'_>) -> Option<SolveError> {
    if view.rules().motion() == Motion::Blocks {
        return Some(SolveError::NeedsSearch);
    }
    let mut workspace =
        Workspace::<{ quick_memory(MAX_CELLS) + MAX_CELLS * 2 * MAX_OFFSETS }>::new();
    match QuickHinter::new(view, &mut workspace).finish() {
        Err(HintError::Solve(error)) => Some(error),
        _ => None,
    }
}

/// The best solution under the core's rules that `work` allows.
pub fn solve(board: &SlideGame, wait: Wait, work: &Work) -> Result<Outcome> {
    let rules = board.rules();
    let is_small = rules.has_one_blank() && rules.size().area() <= 16;
    let patience = if wait == Wait::ToTheEnd || is_small { Duration::MAX } else { PATIENCE };
    let time = work.left().min(patience);
    // Each tier is fetched only once a search of so many steps, of some nanoseconds each, has failed.
    let tiers = [
        (Tier::Usual, 2_000_000, is_small || time > LONG_SEARCH),
        (Tier::Large, 6_000_000, time > VERY_LONG_SEARCH),
    ];
    let mut tiers = tiers.into_iter().filter(|&(.., pays)| pays && can_have_tables(rules));
    let (mut tables, mut best) = (Tables::loaded(rules), None);
    let end = loop {
        let next = tiers.find(|&(tier, ..)| tables.as_ref().is_none_or(|it| it.1 < tier));
        let steps = next.map_or(u64::MAX, |(_, steps, _)| steps);
        let patterns = tables.as_ref().and_then(|tables| tables.patterns(rules));
        let end = work.lend(memory(board), |arena| {
            let mut solver = Solver::new(board.view(), arena).with_patterns(patterns);
            let end = run(&mut solver, steps, patience, work);
            let is_better =
                |new: &Solution| best.as_ref().is_none_or(|old: &Found| new.moves <= old.moves);
            if let Some(Solution { moves, is_optimal, .. }) = solver.so_far().filter(is_better) {
                best = Some(Found { moves, steps: solver.moves().collect(), is_optimal });
            }
            end
        })?;
        let (Ok(None), Some((tier, ..))) = (end, next) else { break end };
        let obtained = match rules.size().area() > 12 && time < BUILDING {
            true => Ok(Tables::cached(rules, tier)),
            false => Tables::obtain(rules, tier, work),
        };
        match obtained {
            Ok(obtained) => tables = obtained.or(tables),
            Err(stopped) => break Err(stopped),
        }
    };
    Ok(match (end, best) {
        (Err(stop @ Stopped::Interrupted), _) => return Err(stop.into()),
        (_, Some(found)) => Ok(found),
        (Ok(Some(Err(error))), None) => Err(Failure::Solve(error)),
        (_, None) => Err(Failure::OutOfTime),
    })
}

/// Gives up after so many `steps`, or once there is a solution and `patience` has run out.
fn run(
    solver: &mut Solver<'_>,
    steps: u64,
    patience: Duration,
    work: &Work,
) -> Result<Option<Result<Solution, SolveError>>, Stopped> {
    for _ in 0..steps / u64::from(SLICE) {
        let before = solver.so_far();
        let result = solver.advance(&mut Budget::new(SLICE)).done();
        if result.is_some() || solver.so_far().is_some() && work.elapsed() > patience {
            return Ok(result);
        }
        if let Some(shorter) = solver.so_far().filter(|&it| Some(it) != before) {
            work.note(format!("{} moves so far", shorter.moves));
        }
        work.check()?;
    }
    Ok(None)
}

pub fn hint(board: &SlideGame, work: &Work) -> Result<Hint> {
    let tables = Tables::cached(board.rules(), Tier::Usual);
    let patterns = tables.as_ref().and_then(|tables| tables.patterns(board.rules()));
    let mut job = Slide::<MAX_CELLS>::hinting(board.view(), Effort::Most).with_patterns(patterns);
    work.think::<Slide<'_, MAX_CELLS>>(board, &mut job, memory(board))
}

/// How many positions are at each distance from the goal.
pub fn depths(board: &SlideGame, work: &Work) -> Result<Vec<usize>> {
    work.lend(memory(board), |arena| {
        let (mut census, mut counts) = (Census::new(board.view(), arena), Vec::new());
        while let Some(count) =
            work.run(&mut census)?.context("there are too many positions to count")?
        {
            counts.push(count);
        }
        Ok(counts)
    })?
}

/// The distance of a `level`. A turn of a line does more than a slide, and is harder to prove.
pub fn distance_of(level: Difficulty, rules: Rules<'_>) -> u32 {
    if rules.motion() == Motion::Lines { 3 + level as u32 } else { level.moves() }
}

/// A puzzle with the rules and the pieces of `like`.
pub fn generate(
    like: &SlideGame,
    distance: Option<u32>,
    seed: u64,
    work: &Work,
) -> Result<SlidePuzzle> {
    let rules = like.rules();
    let tables = if distance > Some(NEAR) {
        Tables::obtain(rules, Tier::Usual, work)?
    } else {
        Tables::loaded(rules)
    };
    let patterns = tables.as_ref().and_then(|tables| tables.patterns(rules));
    let (options, least) = (Options::default().with_patterns(patterns), like.memory(Effort::Least));
    let (options, bytes) = match (distance, rules.motion()) {
        (Some(moves), _) => (options.with_distance(moves), memory(like)),
        (None, Motion::Blocks) => (options.with_layout(like.view().labels()), memory(like)),
        (None, _) => (options, least..=least),
    };
    let mut board: Slide<'_, MAX_CELLS> = like.clone();
    let job = board.generating(options, random::seeded(seed));
    work.generate(&mut board, job, bytes).map_err(|cause| match distance {
        Some(moves) if cause.is::<Stopped>() => {
            cause.context(format!("no position was proved to be {moves} moves from the goal"))
        }
        _ => cause,
    })?;
    Ok(SlidePuzzle(SlidePuzzle::new(rules, board.view().labels())?.0, distance))
}

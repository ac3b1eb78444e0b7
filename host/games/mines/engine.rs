//! The core's jobs, in the memory and the time that the host allows them.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::Result;
use gridlet_core::mines::{self, Autoplayer, Dealer, Difficulty, Hint, Hinter, Rater, Rating};
use gridlet_core::mines::{MAX_SIDE, SolveError, Solver, View, memory, puzzle_memory};
use gridlet_core::{Arena, Cell, Effort, Game as _, Playable, Size, Status, random};

use crate::work::{INTERRUPTED, Stopped, Work};

/// Room for the largest board.
const CELLS: usize = (MAX_SIDE as usize).pow(2);
/// The bytes for the odds of most positions, and for those of any. Only pages in use are touched.
const SMALL_COUNT: usize = 1 << 20;
const LARGE_COUNT: usize = 256 << 20;

pub type Game = mines::Mines<'static, CELLS>;
pub type Position = mines::Position<'static, CELLS>;
pub type MineMap = mines::Puzzle<'static, CELLS>;

/// Hints and play can do without a count, where memory is short.
fn for_play(view: View<'_>) -> RangeInclusive<usize> {
    puzzle_memory(view.rules(), view.size())..=memory(view.size(), Effort::Most)
}

/// Runs a `task` that counts layouts. Most counts are small, and then the large workspace is never mapped.
fn counting<T>(
    work: &Work,
    mut task: impl FnMut(Arena<'_>) -> Result<Result<T, SolveError>, Stopped>,
) -> Result<Result<T, SolveError>, Stopped> {
    for bytes in [SMALL_COUNT, LARGE_COUNT] {
        match work.lend(SMALL_COUNT..=bytes, &mut task) {
            Ok(Ok(Err(SolveError::OutOfWorkspace))) | Err(_) => {}
            Ok(counted) => return counted,
        }
    }
    Ok(Err(SolveError::OutOfWorkspace))
}

/// Runs `plan`, which cannot pause, with a way to tell that `work` must stop.
fn planning<T>(
    work: &Work,
    plan: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T,
) -> Result<T, Stopped> {
    let (left, started) = (work.left(), Instant::now());
    let planned = plan(&|| started.elapsed() > left || INTERRUPTED.load(Ordering::Relaxed));
    // A plan that was cut short depends on the clock.
    work.check().map(|()| planned)
}

/// A mine map that fits `position`.
pub fn deal(position: &Position, seed: u64, work: &Work) -> Result<MineMap> {
    Ok(counting(work, |arena| work.run(&mut Dealer::new(position, random::seeded(seed), arena)))??)
}

/// Whether the computer wins `game`, guessing where it must.
pub fn autoplay(game: &mut Game, work: &Work) -> Result<bool> {
    work.lend(for_play(game.view()), |arena| {
        planning(work, |late| work.run(&mut Autoplayer::new(game, arena).planning_until(late)))?
    })???;
    Ok(game.status() == Status::Won)
}

/// Whether `game` can be won without a guess, by a player who knows of the `limits` or does not,
/// unless it gets too complex to count.
pub fn needs_no_guess(mut game: Game, limits: bool, work: &Work) -> Result<Option<bool>, Stopped> {
    let play = |arena: Arena<'_>| {
        let player = Autoplayer::new(&mut game, arena).without_guessing();
        work.run(&mut if limits { player } else { player.without_limits() })
    };
    Ok(counting(work, play)?.is_ok().then(|| game.status() == Status::Won))
}

/// The least difficulty whose steps solve a puzzle, unless none does or the board is too large.
pub fn difficulty(mut game: Game, on_paper: bool, work: &Work) -> Result<Option<Difficulty>> {
    let bytes = puzzle_memory(game.rules(), game.view().size());
    let job = Rating::new(on_paper);
    let rated =
        work.lend(bytes..=bytes, |arena| work.run(&mut Rater { job, subject: &mut game, arena }))??;
    Ok(rated.ok().flatten())
}

/// Whether a quick count shows that only one layout fits.
pub fn is_unique(view: View<'_>, work: &Work) -> Result<bool> {
    let count = |arena: Arena<'_>| work.run(&mut Solver::new(view, arena));
    Ok(work.lend(SMALL_COUNT..=4 * SMALL_COUNT, count)?? == Ok(1.0))
}

/// A hint with all its clues. For a lost game, it is the one that there was before the last move.
pub fn hint(view: View<'_>, work: &Work) -> Result<(Hint, Vec<Cell>)> {
    work.lend(for_play(view), |arena| {
        let job = Game::hinting(view, Effort::Usual);
        let mut hinter = Hinter { job, subject: view, arena }.in_hindsight();
        work.run(&mut hinter)??;
        // The most effort would look ahead too, but could not be stopped.
        let hint = planning(work, |is_late| hinter.look_ahead_until(is_late))??;
        Ok((hint, hinter.clues().collect()))
    })?
}

/// Each covered cell's chance of being a mine.
pub struct Odds {
    size: Size,
    risks: Vec<Option<f64>>,
    pub layouts: f64,
}

impl Odds {
    pub fn of(view: View<'_>, work: &Work) -> Result<Result<Self, SolveError>, Stopped> {
        counting(work, |arena| {
            let is_last_try = arena.left() > SMALL_COUNT;
            let mut solver = Solver::new(view, arena).patiently(is_last_try);
            let (counted, size) = (work.run(&mut solver)?, view.size());
            Ok(counted.map(|layouts| Self { size, risks: solver.risks().collect(), layouts }))
        })
    }

    pub fn risk(&self, cell: Cell) -> Option<f64> {
        self.risks[self.size.index(cell)]
    }

    /// The covered cells with their risks, safest first.
    pub fn ranked(&self) -> Vec<(Cell, f64)> {
        let mut cells: Vec<_> =
            self.size.cells().filter_map(|cell| Some((cell, self.risk(cell)?))).collect();
        cells.sort_by(|a, b| a.1.total_cmp(&b.1));
        cells
    }
}

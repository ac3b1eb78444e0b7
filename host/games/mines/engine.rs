//! The core's tasks, run with this thread's workspace.

use std::cell::RefCell;
use std::iter::successors;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::{Result, bail};
use gridlet_core::mines::{self, Autoplayer, Dealer, GenerateError, Hint, Hinter, Minelayer};
use gridlet_core::mines::{MAX_SIDE, Reason, Rules, SolveError, Solver, View, Workspace};
use gridlet_core::{Cell, Game as _, Size, Status, random};

use crate::memory::try_table;
use crate::work::{INTERRUPTED, Stopped, Work};

/// Room for the largest board.
const CELLS: usize = (MAX_SIDE as usize).pow(2);
/// The words of workspace for exact odds, 256 MB. Only the pages in use are ever touched.
const ODDS_WORDS: usize = 64 << 20;
/// For the odds of most positions, and for all else that any board needs.
const SMALL_WORDS: usize = 1 << 18;
/// For hints and play, which can do without a count that large.
const PLAY_WORDS: usize = 4 << 20;
const _: () = assert!(Workspace::words(Size::of::<MAX_SIDE, MAX_SIDE>()) <= SMALL_WORDS);

pub type Game = mines::Mines<'static, CELLS>;
pub type Position = mines::Position<'static, CELLS>;
pub type MineMap = mines::Puzzle<'static, CELLS>;

/// Runs `task` with `words` of workspace or, where memory is short, with fewer.
fn with_workspace<T>(words: usize, task: impl FnOnce(Workspace<'_>) -> T) -> T {
    thread_local!(static WORKSPACE: RefCell<Vec<u32>> = RefCell::default());
    WORKSPACE.with_borrow_mut(|workspace| {
        if workspace.len() < words {
            let halves = successors(Some(words), |words| Some(words / 2));
            let larger = halves.take_while(|&words| words > SMALL_WORDS).find_map(try_table);
            *workspace = larger.unwrap_or_else(|| vec![0; SMALL_WORDS]);
        }
        let words = words.min(workspace.len());
        let result = task(Workspace::new(&mut workspace[..words]));
        if words > PLAY_WORDS {
            // Other threads may need the room.
            *workspace = Vec::new();
        }
        result
    })
}

/// Runs a `task` that counts layouts. Most counts are small, and then the large workspace is never mapped.
fn counting<T>(
    mut task: impl FnMut(Workspace<'_>) -> Result<Result<T, SolveError>, Stopped>,
) -> Result<Result<T, SolveError>, Stopped> {
    match with_workspace(SMALL_WORDS, &mut task)? {
        Err(SolveError::OutOfWorkspace) => with_workspace(ODDS_WORDS, task),
        counted => Ok(counted),
    }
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

/// Lays the mines of `game`.
pub fn lay(game: &mut Game, options: mines::Options, seed: u64, work: &Work) -> Result<()> {
    let made = with_workspace(Workspace::words(options.size), |workspace| {
        work.run(&mut Minelayer::new(game, options, random::seeded(seed), workspace))
    });
    let mines::Options { size, mines, start, .. } = options;
    match made? {
        Err(GenerateError::GaveUp) => bail!(
            "found no {size} board with {mines} mines that can be cleared from {start} without \
             guessing; ask for fewer mines, or allow guesses with `--guess`"
        ),
        Err(error @ GenerateError::NoLayout) => {
            bail!("{error}: {mines} mines on {size}, starting at {start}")
        }
        made => Ok(made?),
    }
}

pub fn generate(
    rules: Rules<'static>,
    options: mines::Options,
    seed: u64,
    work: &Work,
) -> Result<Game> {
    let mut game = Game::empty(rules);
    lay(&mut game, options, seed, work).map(|()| game)
}

/// A mine map that fits `position`.
pub fn deal(position: &Position, seed: u64, work: &Work) -> Result<MineMap> {
    Ok(counting(|workspace| {
        work.run(&mut Dealer::new(position, random::seeded(seed), workspace))
    })??)
}

/// Whether the computer wins `game`, guessing where it must.
pub fn autoplay(mut game: Game, work: &Work) -> Result<bool> {
    with_workspace(PLAY_WORDS, |workspace| {
        planning(work, |is_late| {
            work.run(&mut Autoplayer::new(&mut game, workspace).planning_until(is_late))
        })?
    })??;
    Ok(game.status() == Status::Won)
}

/// Whether `game` can be won without a guess, unless it gets too complex to count.
pub fn needs_no_guess(mut game: Game, work: &Work) -> Result<Option<bool>, Stopped> {
    let played = counting(|workspace| {
        work.run(&mut Autoplayer::new(&mut game, workspace).without_guessing())
    })?;
    Ok(played.is_ok().then(|| game.status() == Status::Won))
}

/// Each covered cell's chance of being a mine.
pub struct Odds {
    size: Size,
    risks: Vec<Option<f64>>,
    pub layouts: f64,
}

impl Odds {
    pub fn of(view: View<'_>, work: &Work) -> Result<Result<Self, SolveError>, Stopped> {
        counting(|workspace| {
            let mut solver = Solver::new(view, workspace);
            Ok(work.run(&mut solver)?.map(|solution| Self {
                size: view.size(),
                risks: view.size().cells().map(|cell| solver.risk(cell)).collect(),
                layouts: solution.count,
            }))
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

/// A hint, with what its proof rests on.
pub struct Advice {
    pub hint: Hint,
    pub clues: Vec<Cell>,
    pub mines: Vec<Cell>,
    pub limits: Vec<String>,
}

impl Advice {
    /// For a lost game, this is the advice that there was before the last move.
    pub fn on(view: View<'_>, work: &Work) -> Result<Self> {
        with_workspace(PLAY_WORDS, |workspace| {
            let mut hinter = Hinter::new(view, workspace).with_counting().in_hindsight();
            let mut hint = work.run(&mut hinter)??;
            if let Reason::Guess { .. } = hint.reason {
                hint = planning(work, |is_late| hinter.look_ahead_until(is_late))?.unwrap_or(hint);
            }
            let mut limits: Vec<_> = hinter.limits().map(str::to_owned).collect();
            limits.dedup();
            Ok(Self {
                hint,
                clues: hinter.clues().collect(),
                mines: hinter.mines().collect(),
                limits,
            })
        })
    }
}

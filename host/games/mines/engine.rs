//! The core's tasks, run with this thread's workspace.

use std::cell::RefCell;

use anyhow::{Result, bail};
use gridlet_core::mines::{self, Autoplayer, Dealer, GenerateError, Hint, Hinter, Minelayer};
use gridlet_core::mines::{MAX_SIDE, Rules, SolveError, Solver, View, Workspace};
use gridlet_core::{Cell, Game as _, Size, Status, random};

use crate::work::{Stopped, Work};

/// Room for the largest board.
const CELLS: usize = (MAX_SIDE as usize).pow(2);
/// The words of workspace for exact odds, 256 MB. Only the pages in use are ever touched.
const ODDS_WORDS: usize = 64 << 20;
/// For the odds of most positions.
const SMALL_WORDS: usize = 1 << 18;
/// For hints and play, which can do without a count that large.
const PLAY_WORDS: usize = 4 << 20;

pub type Game = mines::Mines<'static, CELLS>;
pub type Position = mines::Position<'static, CELLS>;
pub type MineMap = mines::Puzzle<'static, CELLS>;

fn with_workspace<T>(words: usize, task: impl FnOnce(Workspace<'_>) -> T) -> T {
    thread_local!(static WORKSPACE: RefCell<Vec<u32>> = RefCell::default());
    WORKSPACE.with_borrow_mut(|workspace| {
        if workspace.len() < words {
            *workspace = vec![0; words];
        }
        task(Workspace::new(&mut workspace[..words]))
    })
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
    with_workspace(ODDS_WORDS, |workspace| {
        Ok(work.run(&mut Dealer::new(position, random::seeded(seed), workspace))??)
    })
}

/// Whether the computer wins `game`, guessing where it must.
pub fn autoplay(mut game: Game, work: &Work) -> Result<bool> {
    with_workspace(PLAY_WORDS, |workspace| work.run(&mut Autoplayer::new(&mut game, workspace)))??;
    Ok(game.status() == Status::Won)
}

/// Whether `game` can be won without a guess, unless it gets too complex to count.
pub fn needs_no_guess(mut game: Game, work: &Work) -> Result<Option<bool>, Stopped> {
    let played = with_workspace(ODDS_WORDS, |workspace| {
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
        // Most positions are small, and then the large workspace is never mapped.
        match Self::within(SMALL_WORDS, view, work)? {
            Err(SolveError::OutOfWorkspace) => Self::within(ODDS_WORDS, view, work),
            counted => Ok(counted),
        }
    }

    fn within(
        words: usize,
        view: View<'_>,
        work: &Work,
    ) -> Result<Result<Self, SolveError>, Stopped> {
        with_workspace(words, |workspace| {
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
            let mut hinter = Hinter::new(view, workspace).with_lookahead().in_hindsight();
            let hint = work.run(&mut hinter)??;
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

//! Counting solutions. Under a variant's hooks, only those count that a player could enter.

use std::any::Any;
use std::collections::VecDeque;

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{LEARNING_MEMORY, MOST_MEMORY, Move as CoreMove, Rules, Solver, View};
use gridlet_core::{Cell, Game, Status};

use super::CoreGame;
use super::play::SudokuPlay;
use crate::games::{Move, Play, Referee};
use crate::work::{Stopped, Work};

/// Why the counting ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    AllCounted,
    AtLimit,
    OutOfTime,
    /// Every grid was tried, but the hooks may allow a win that was not found.
    InDoubt,
}

pub struct Count {
    pub found: u32,
    /// Grids that fit the constraints, but that no way was found to enter past the hooks.
    pub refused: u32,
    pub end: End,
    /// The first solution, if there is one, and what its hidden cells hold.
    pub digits: Vec<u8>,
    pub hidden: Vec<u8>,
}

impl Count {
    const NOTHING: Self =
        Self { found: 0, refused: 0, end: End::AllCounted, digits: Vec::new(), hidden: Vec::new() };

    /// The ways to finish `view` under its constraints, up to `limit`.
    pub fn of(view: View<'_>, limit: u32, work: &Work) -> Result<Self> {
        work.lend(MOST_MEMORY..=LEARNING_MEMORY, |arena| {
            // A classic puzzle has a search of its own.
            let may_learn = arena.left() >= LEARNING_MEMORY && view.rules() != Rules::CLASSIC;
            let mut solver = Solver::new(view, arena);
            if may_learn {
                solver.job.set_learning();
            }
            solver.job.set_limit(limit);
            let outcome = work.run_noting(&mut solver, |solver| match solver.job.so_far().count {
                0 | 1 => String::new(),
                count => format!("{count} solutions"),
            });
            let end = match outcome {
                Err(Stopped::OutOfTime) => End::OutOfTime,
                outcome if outcome??.is_complete => End::AllCounted,
                _ => End::AtLimit,
            };
            let (digits, hidden) =
                (solver.digits().unwrap_or_default().to_vec(), solver.hidden().to_vec());
            Ok(Self { found: solver.job.so_far().count, refused: 0, end, digits, hidden })
        })?
    }

    /// As [`of`](Self::of), but running out of time is an error.
    pub fn in_time(view: View<'_>, limit: u32, work: &Work) -> Result<Self> {
        let count = Self::of(view, limit, work)?;
        ensure!(count.end != End::OutOfTime, Stopped::OutOfTime);
        Ok(count)
    }

    /// The ways to finish `start` that can be entered from the position of `referee`.
    pub fn refereed(
        start: &CoreGame<'_>,
        limit: u32,
        referee: &dyn Referee,
        work: &Work,
    ) -> Result<Self> {
        let mut walk = Walk { start, referee, work, open: VecDeque::new(), count: Self::NOTHING };
        let end = match walk.run(limit) {
            Err(error) if matches!(error.downcast_ref(), Some(Stopped::OutOfTime)) => {
                End::OutOfTime
            }
            end => end?,
        };
        Ok(Self { end, ..walk.count })
    }

    pub const fn status(&self) -> &'static str {
        match (self.found, self.end) {
            (0, End::AllCounted) => "none",
            (1, End::AllCounted) => "unique",
            (0 | 1, _) => "unknown",
            _ => "multiple",
        }
    }
}

/// A solution of the puzzle with these `guesses` made, and whether it has more.
pub fn solve_with(
    start: &CoreGame<'_>,
    guesses: &[(Cell, u8)],
    limit: u32,
    work: &Work,
) -> Result<Count> {
    work.check()?;
    let mut game = start.clone();
    guesses.iter().try_for_each(|&(cell, digit)| game.play(CoreMove::Set(cell, digit)))?;
    Count::in_time(game.view(), limit, work)
}

/// The cells that wait for a digit.
pub fn open_cells(view: View<'_>) -> impl Iterator<Item = Cell> {
    view.size().cells().filter(move |&cell| view.at(cell).is_none() && !view.rules().is_hole(cell))
}

/// The moves that turn the grid of `play` into `solution`.
pub fn moves_to(play: &dyn Play, solution: &[u8]) -> Vec<Move> {
    let game = &(play as &dyn Any).downcast_ref::<SudokuPlay>().expect("it is a sudoku").game;
    let (view, set) = (game.view(), |cell, digit| Move::of(game, CoreMove::Set(cell, digit)));
    let cells = view.size().cells().zip(solution);
    let mut changes: Vec<_> =
        cells.filter(|&(cell, &digit)| view.at(cell).unwrap_or(0) != digit).collect();
    // Wrong digits go first, so that the grid cannot fill up with another solution on the way.
    changes.sort_by_key(|&(cell, _)| view.at(cell).is_none());
    changes.into_iter().map(|(cell, &digit)| set(cell, digit)).collect()
}

/// The moves that turn the position of `referee` into `solution`, in an order that wins. `None`
/// proves nothing.
pub fn entry(referee: &dyn Referee, solution: &[u8], work: &Work) -> Result<Option<Vec<Move>>> {
    Ok(referee.winning_order(&moves_to(referee.play(), solution), work)?)
}

/// The position after `m`, unless the hooks refuse it or end the game without a win.
pub fn safely_after(referee: &dyn Referee, m: Move) -> Option<Box<dyn Referee>> {
    referee.after(m).filter(|after| matches!(after.status(), Status::Playing | Status::Won))
}

/// Splits the grids by one cell after another, until a branch holds a single solution.
struct Walk<'a> {
    start: &'a CoreGame<'a>,
    referee: &'a dyn Referee,
    work: &'a Work,
    /// Taken from the back. A branch that the hooks refuse waits at the front: they may yet allow
    /// its digits in another order.
    open: VecDeque<Branch>,
    count: Count,
}

struct Branch {
    guesses: Vec<CoreMove>,
    /// The position after the guesses, if the hooks allowed them all.
    position: Option<Box<dyn Referee>>,
}

impl Walk<'_> {
    fn run(&mut self, limit: u32) -> Result<End> {
        self.visit(&[], Some(self.referee))?;
        while let Some(Branch { guesses, position }) = self.open.pop_back() {
            if self.count.found >= limit {
                return Ok(End::AtLimit);
            }
            self.work.check()?;
            self.visit(&guesses, position.as_deref())?;
        }
        let may_win_unsolved = self.count.found == 0 && self.referee.may_end_game();
        Ok(if self.count.refused > 0 || may_win_unsolved { End::InDoubt } else { End::AllCounted })
    }

    fn visit(&mut self, guesses: &[CoreMove], position: Option<&dyn Referee>) -> Result<()> {
        let mut game = self.start.clone();
        guesses.iter().try_for_each(|&guess| game.play(guess))?;
        let view = game.view();
        let below = Count::in_time(view, 2, self.work)?;
        match below.found {
            0 => {}
            1 if entry(self.referee, &below.digits, self.work)?.is_none() => {
                self.count.refused += 1;
            }
            1 => {
                if self.count.found == 0 {
                    self.count.digits = below.digits;
                }
                self.count.found += 1;
            }
            _ => {
                let cell = open_cells(view).next().expect("a full grid has no second solution");
                for digit in view.candidates(cell).iter() {
                    self.branch(guesses, CoreMove::Set(cell, digit), position);
                }
            }
        }
        Ok(())
    }

    fn branch(&mut self, earlier: &[CoreMove], guess: CoreMove, from: Option<&dyn Referee>) {
        let position = from.and_then(|from| safely_after(from, Move::of(self.start, guess)));
        let is_refused = from.is_some() && position.is_none();
        let branch = Branch { guesses: [earlier, &[guess]].concat(), position };
        if is_refused { self.open.push_front(branch) } else { self.open.push_back(branch) }
    }
}

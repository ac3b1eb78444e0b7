//! Solving under a variant's hooks, which may refuse moves and end the game.
//!
//! The core's solution stands if the hooks let it win. Otherwise every step is put to them: first
//! in a greedy search for any path, then in A* for the shortest.

mod estimate;
mod frontier;

use std::time::Duration;

use anyhow::Result;
use gridlet_core::slide::{self, SolveError};
use gridlet_core::{Game, Status};

use self::frontier::{Aim, End, best_first};
use super::SlideGame;
use super::search::{self, Failure, Found, PATIENCE, Wait};
use crate::games::{Move, Referee};
use crate::work::Work;

/// A board of up to so many cells has few enough positions to try them all.
const SMALL: usize = 9;

/// The best solution from `board`, which is the position of `referee`, that the hooks bear out.
pub fn solve(
    board: &SlideGame,
    referee: &dyn Referee,
    wait: Wait,
    work: &Work,
) -> Result<Result<Found, Failure>> {
    let half = || work.at_most(work.left() / 2);
    let brief = if matches!(wait, Wait::Never | Wait::Briefly) { PATIENCE } else { Duration::MAX };
    let mut best = None;
    // Hooks that only refuse moves can make no solution shorter.
    let mut least = 0;
    match search::solve(board, wait, &half().at_most(brief))? {
        Ok(found) => {
            least = if found.is_optimal && !referee.may_end_game() { found.moves } else { 0 };
            best = winning_part(board, referee, &found.steps)?;
        }
        Err(failure @ Failure::Solve(SolveError::NoSolution(_))) if !referee.may_end_game() => {
            return Ok(Err(failure));
        }
        Err(_) => {}
    }
    let mut best = match best {
        Some(found) => found,
        None => match any_path(board, referee, &half())? {
            End::Found { steps, .. } => measure(board, steps)?,
            End::Exhausted { is_proof: true } => return Ok(Err(Failure::Forbidden)),
            // A hook's own goal may be near, where a search for the board's goal does not look.
            _ => match best_first(board, referee, Aim::ShorterThan(u32::MAX), work)? {
                End::Found { steps, is_proof } => {
                    return Ok(Ok(Found { is_optimal: is_proof, ..measure(board, steps)? }));
                }
                End::Exhausted { is_proof: true } => return Ok(Err(Failure::Forbidden)),
                _ => return Ok(Err(Failure::Undecided)),
            },
        },
    };
    if best.moves > least && wait != Wait::Never {
        let is_small = wait == Wait::WhileLikely && board.rules().size().area() <= SMALL;
        let patience = if is_small || wait == Wait::ToTheEnd { work.left() } else { PATIENCE };
        match best_first(board, referee, Aim::ShorterThan(best.moves), &work.at_most(patience))? {
            End::Found { steps, is_proof } => {
                best = Found { is_optimal: is_proof, ..measure(board, steps)? };
            }
            End::Exhausted { is_proof } => best.is_optimal = is_proof,
            End::GaveUp => {}
        }
    }
    best.is_optimal |= best.moves == least;
    Ok(Ok(best))
}

/// Where hooks look at the past, a position may be worth coming back to.
fn any_path(board: &SlideGame, referee: &dyn Referee, work: &Work) -> Result<End> {
    match best_first(board, referee, Aim::Any, work)? {
        End::Exhausted { is_proof: false } if frontier::looks_back(referee) => {
            best_first(board, referee, Aim::AnyWithReturns, work)
        }
        end => Ok(end),
    }
}

/// The start of `steps` that wins under the hooks, if one does.
fn winning_part(
    start: &SlideGame,
    referee: &dyn Referee,
    steps: &[slide::Move],
) -> Result<Option<Found>> {
    let (mut board, mut reached, mut made) = (start.clone(), None::<Box<dyn Referee>>, 0);
    loop {
        let position = reached.as_deref().unwrap_or(referee);
        let step = match (position.status(), steps.get(made)) {
            (Status::Won, _) => return measure(start, steps[..made].to_vec()).map(Some),
            (Status::Playing, Some(&step)) => step,
            _ => return Ok(None),
        };
        let Some(next) = position.after(Move::of(&board, step)) else { return Ok(None) };
        board.play(step)?;
        (reached, made) = (Some(next), made + 1);
    }
}

/// Counts `steps` as the core's solver would: the first starts a move, whatever came before it.
fn measure(start: &SlideGame, steps: Vec<slide::Move>) -> Result<Found> {
    let mut board = SlideGame::new(slide::Puzzle::new(start.rules(), start.view().labels())?);
    steps.iter().try_for_each(|&step| board.play(step))?;
    Ok(Found { moves: board.view().moves(), steps, is_optimal: false })
}

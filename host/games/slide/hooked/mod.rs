//! Solving under a variant's hooks, which may refuse moves and end the game.
//!
//! The core's solution stands if the hooks let it win. Otherwise every step is put to them: first
//! in a greedy search for any path, then in A* for the shortest.

mod estimate;
mod frontier;

use std::time::Duration;

use anyhow::Result;
use gridlet_core::{Game, Status, slide};

use self::frontier::{Aim, best_first, looks_back};
use super::SlideGame;
use super::play::SlidePlay;
use super::search::{self, Failure, Found, Outcome, PATIENCE, Wait};
use crate::games::{Move, Referee};
use crate::work::Work;

/// A board of up to so many cells has few enough positions to try them all.
const SMALL: usize = 9;

/// The best solution from the position of `referee` that the hooks bear out.
pub fn solve(referee: &dyn Referee, wait: Wait, work: &Work) -> Result<Outcome> {
    let board = SlidePlay::board_of(referee);
    let half = || work.at_most(work.left() / 2);
    let brief = if matches!(wait, Wait::Never | Wait::Briefly) { PATIENCE } else { Duration::MAX };
    // Hooks that only refuse moves can make no solution shorter.
    let (least, usual) = match search::solve(board, wait, &half().at_most(brief))? {
        Ok(found) => {
            let least = if found.is_optimal && !referee.may_end_game() { found.moves } else { 0 };
            (least, winning_part(referee, &found.steps)?)
        }
        Err(failure) if failure.is_proof() && !referee.may_end_game() => return Ok(Err(failure)),
        Err(_) => (0, None),
    };
    let mut best = match usual.map_or_else(|| any_path(referee, &half()), |found| Ok(Ok(found)))? {
        Ok(found) => found,
        // A hook's own goal may be near, where a search for the board's goal does not look.
        Err(Failure::Undecided) => return best_first(referee, Aim::ShorterThan(u32::MAX), work),
        Err(failure) => return Ok(Err(failure)),
    };
    if best.moves > least && wait != Wait::Never {
        let is_small = wait == Wait::WhileLikely && board.rules().size().area() <= SMALL;
        let patience = if is_small || wait == Wait::ToTheEnd { work.left() } else { PATIENCE };
        match best_first(referee, Aim::ShorterThan(best.moves), &work.at_most(patience))? {
            Ok(shorter) => best = shorter,
            Err(failure) => best.is_optimal = failure.is_proof(),
        }
    }
    best.is_optimal |= best.moves == least;
    Ok(Ok(best))
}

/// Where hooks look at the past, a position may be worth coming back to.
fn any_path(referee: &dyn Referee, work: &Work) -> Result<Outcome> {
    match best_first(referee, Aim::Any, work)? {
        Err(Failure::Undecided) if looks_back(referee) => {
            best_first(referee, Aim::AnyWithReturns, work)
        }
        outcome => Ok(outcome),
    }
}

/// The start of `steps` that wins under the hooks, if one does.
fn winning_part(referee: &dyn Referee, steps: &[slide::Move]) -> Result<Option<Found>> {
    // As for the core's solver, the first step starts a move, whatever came before it.
    let start = SlidePlay::board_of(referee);
    let mut board = SlideGame::new(slide::Puzzle::new(start.rules(), start.view().labels())?);
    let (mut reached, mut made) = (None::<Box<dyn Referee>>, 0);
    loop {
        let position = reached.as_deref().unwrap_or(referee);
        if position.status() == Status::Won {
            let (moves, steps) = (board.view().moves(), steps[..made].to_vec());
            return Ok(Some(Found { moves, steps, is_optimal: false }));
        }
        let Some(&step) = steps.get(made) else { return Ok(None) };
        let Some(next) = position.after(Move::of(&board, step)) else { return Ok(None) };
        board.play(step)?;
        (reached, made) = (Some(next), made + 1);
    }
}

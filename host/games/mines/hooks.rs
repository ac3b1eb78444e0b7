//! Tries moves under a variant's hooks.

use std::any::Any;

use gridlet_core::{Cell, Game as _, Playable, Status, Verb};

use super::engine::{Game, Odds};
use super::play::MinesPlay;
use crate::games::{Move, Referee};
use crate::work::{Stopped, Work};

pub const NO_WAY: &str = "no way was found to win under the variant's hooks";

fn game_of(referee: &dyn Referee) -> &Game {
    let play: Option<&MinesPlay> = (referee.play() as &dyn Any).downcast_ref();
    &play.expect("mines is asked only about mines").game
}

/// The moves that open `cell`, and the position after them, unless one is refused.
fn open(referee: &dyn Referee, cell: Cell) -> Option<(Vec<Move>, Box<dyn Referee>)> {
    let game = game_of(referee);
    let m = Move::of(game, game.view().towards_opening(cell));
    let after = referee.after(m)?;
    if m.action.verb == Verb::Open || after.status().is_over() {
        return Some((vec![m], after));
    }
    let (rest, after) = open(&*after, cell)?;
    Some(([vec![m], rest].concat(), after))
}

fn may_be_won(referee: &dyn Referee) -> bool {
    matches!(referee.status(), Status::Playing | Status::Won)
}

/// Whether the hooks refuse to open `cell`, or end the game for it. A mine there bars nothing, since
/// that would give it away.
pub fn bars(referee: &dyn Referee, cell: Cell) -> bool {
    open(referee, cell)
        .is_none_or(|(_, after)| !may_be_won(&*after) && game_of(&*after).status() != Status::Lost)
}

/// Moves that win, found with knowledge of the mines. `None` proves nothing.
pub fn solve(referee: &dyn Referee, work: &Work) -> Result<Option<Vec<Move>>, Stopped> {
    win(referee, work, |game| {
        let free = game.view().size().cells().filter(|&cell| !game.puzzle().is_mine(cell));
        Ok(game.view().first_click().into_iter().chain(free).collect())
    })
}

/// Moves that win, each of them certainly safe. `None` proves nothing.
pub fn deduce(referee: &dyn Referee, work: &Work) -> Result<Option<Vec<Move>>, Stopped> {
    win(referee, work, |game| {
        if let Some(start) = game.view().first_click() {
            return Ok(vec![start]);
        }
        let ranked = Odds::of(game.view(), work)?.map(|odds| odds.ranked());
        let safe = ranked.into_iter().flatten().take_while(|&(_, risk)| risk == 0.0);
        Ok(safe.map(|(cell, _)| cell).collect())
    })
}

/// Opens those of the `candidates` that it can, again and again, until the game is won or none is left.
fn win(
    referee: &dyn Referee,
    work: &Work,
    candidates: impl Fn(&Game) -> Result<Vec<Cell>, Stopped>,
) -> Result<Option<Vec<Move>>, Stopped> {
    let (mut reached, mut moves) = (None::<Box<dyn Referee>>, Vec::new());
    loop {
        let made = moves.len();
        for cell in candidates(game_of(reached.as_deref().unwrap_or(referee)))? {
            let position = reached.as_deref().unwrap_or(referee);
            if position.status().is_over() || !game_of(position).view().is_covered(cell) {
                continue;
            }
            work.check()?;
            if let Some((more, after)) =
                open(position, cell).filter(|(_, after)| may_be_won(&**after))
            {
                moves.extend(more);
                reached = Some(after);
            }
        }
        let status = reached.as_deref().unwrap_or(referee).status();
        if status.is_over() || moves.len() == made {
            return Ok((status == Status::Won).then_some(moves));
        }
    }
}

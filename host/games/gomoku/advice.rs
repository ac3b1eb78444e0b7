//! The computer's move, hints and forced wins, with or without a variant's hooks.

use std::time::Duration;

use anyhow::{Context, Result};
use gridlet_core::gomoku::{Hint, Level, Move, Phase, Reason};
use gridlet_core::{Cell, Game};

use super::{Position, hooked, think};
use crate::games::{self, Referee, Search};
use crate::work::Work;

/// How long a hint tries to bear a forced win out under hooks.
const HINT_PATIENCE: Duration = Duration::from_secs(3);

/// The move of the computer at `level`.
pub fn choose(game: &Position, level: Level, seed: u64, search: &Search<'_>) -> Result<Move> {
    let propose = |excluded: &[Cell]| think::choose(game, level, seed, excluded, search.work);
    let Some(referee) = search.referee else { return propose(&[]) };
    if let Some(cell) = winning_point(referee, search.work)? {
        return Ok(Move::Place(cell));
    }
    let (m, ..) = hooked::safest(referee, search.work, |excluded| Ok((propose(excluded)?, ())))?;
    allowed_or_other(game, m, search)
}

/// Where the engine's reason rests on what hooks have not borne out, the move only looks best.
pub fn hint(game: &Position, search: &Search<'_>) -> Result<Hint> {
    let Some(referee) = search.referee else { return think::hint(game, &[], search.work) };
    let propose = |excluded: &[Cell]| {
        think::hint(game, excluded, search.work).map(|hint| (hint.next, hint.reason))
    };
    if let Some(cell) = winning_point(referee, search.work)? {
        return Ok(Hint::new(Move::Place(cell), Reason::Wins));
    }
    let (proposed, reason, threat) = hooked::safest(referee, search.work, propose)?;
    let next = allowed_or_other(game, proposed, search)?;
    let reason = match (next, reason) {
        _ if next != proposed => None,
        (Move::Place(cell), _) if threat == Some(cell) => Some(Reason::BlocksWin),
        (Move::Place(cell), Reason::BlocksWin) => {
            is_threatened(referee, cell, search.work)?.then_some(reason)
        }
        (Move::Place(cell), Reason::ForcesWin(win)) => {
            let line = hooked::bear_out(referee, cell, &search.work.at_most(HINT_PATIENCE))?;
            line.map(|line| hooked::along(win, &line).into())
        }
        (_, Reason::Wins | Reason::Resists | Reason::Develops) => None,
        _ => Some(reason),
    };
    let mut hint = Hint::new(next, reason.unwrap_or(Reason::LooksBest));
    hint.loses_to = hooked::punishment(referee, next, search.work)?;
    Ok(hint)
}

/// In a Swap2 opening the colours are not settled, so a win is not the aim.
fn winning_point(referee: &dyn Referee, work: &Work) -> Result<Option<Cell>> {
    match hooked::game(referee).view().phase() {
        Phase::Play => hooked::winning_point(referee, work),
        _ => Ok(None),
    }
}

/// Whether the opponent wins at once after a stone that goes elsewhere than on `block`.
fn is_threatened(referee: &dyn Referee, block: Cell, work: &Work) -> Result<bool> {
    let others = hooked::game(referee).view().open_points().filter(|&cell| cell != block);
    let Some(other) = others.map(Move::Place).find(|&m| hooked::after(referee, m).is_some()) else {
        return Ok(false);
    };
    Ok(hooked::punishment(referee, other, work)?.is_some())
}

/// `m` if the hooks allow it, and otherwise any move that they do.
fn allowed_or_other(game: &Position, m: Move, search: &Search<'_>) -> Result<Move> {
    let mut moves = vec![m];
    game.legal_moves(|m| moves.push(m));
    let allowed = moves.into_iter().find(|&m| search.allows(games::Move::of(game, m)));
    allowed.context("the variant forbids every move")
}

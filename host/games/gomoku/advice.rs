//! The computer's move, hints and forced wins, with or without a variant's hooks.

use std::time::Duration;

use anyhow::{Context, Result};
use gridlet_core::gomoku::{Level, Means, Move, Phase, Reason, Win};
use gridlet_core::{Cell, Game};

use super::play::host_move;
use super::{Position, hooked, think};
use crate::games::{Referee, Search};
use crate::work::Work;

/// How long a hint tries to bear a forced win out under hooks.
const HINT_PATIENCE: Duration = Duration::from_secs(3);

pub struct Advice {
    pub next: Move,
    /// `None` where the engine's reason rests on what the hooks have not borne out.
    pub reason: Option<Reason>,
    /// Where the opponent wins all the same.
    pub loses_to: Option<Cell>,
}

/// A win that holds against every defence.
#[derive(Clone, Copy)]
pub struct Proof {
    pub cell: Cell,
    pub stones: u16,
    pub means: Means,
    pub reason: Reason,
}

impl From<Win> for Proof {
    fn from(win: Win) -> Self {
        let reason = if win.stones == 1 { Reason::Wins } else { Reason::ForcesWin(win) };
        Self { cell: win.cell, stones: win.stones, means: win.means, reason }
    }
}

impl Proof {
    /// The win whose longest line under the hooks is `line`, which the engine may have proposed.
    pub fn of_line(line: &[Cell], proposal: Option<Win>) -> Option<Self> {
        let (cell, stones) = (*line.first()?, line.len() as u16);
        let Some(mut win) = proposal else {
            return Some(Self { cell, stones, means: Means::Search, reason: Reason::Wins });
        };
        if stones > win.stones {
            win.means = Means::Search;
        }
        win.stones = stones;
        Some(win.into())
    }
}

/// The move of the computer at `level`.
pub fn choose(game: &Position, level: Level, seed: u64, search: &Search<'_>) -> Result<Move> {
    let propose =
        |excluded: &[Cell]| think::choose(game.view(), level, seed, excluded, search.work);
    let Some(referee) = search.referee else { return propose(&[]) };
    if let Some(cell) = winning_point(referee, search.work)? {
        return Ok(Move::Place(cell));
    }
    let (m, ..) = hooked::safest(referee, search.work, |excluded| Ok((propose(excluded)?, ())))?;
    allowed_or_other(game, m, search)
}

pub fn hint(game: &Position, search: &Search<'_>) -> Result<Advice> {
    let propose = |excluded: &[Cell]| {
        think::hint(game.view(), excluded, search.work).map(|hint| (hint.next, hint.reason))
    };
    let Some(referee) = search.referee else {
        let ((next, reason), mut after) = (propose(&[])?, game.clone());
        after.play(next)?;
        let is_handed_over = after.view().to_move() != game.view().to_move();
        let loses_to = think::winning_points(&after).next().filter(|_| is_handed_over);
        return Ok(Advice { next, reason: Some(reason), loses_to });
    };
    if let Some(cell) = winning_point(referee, search.work)? {
        return Ok(Advice { next: Move::Place(cell), reason: Some(Reason::Wins), loses_to: None });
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
            line.and_then(|line| Proof::of_line(&line, Some(win))).map(|proof| proof.reason)
        }
        (_, Reason::Wins | Reason::Resists | Reason::Develops) => None,
        _ => Some(reason),
    };
    Ok(Advice { next, reason, loses_to: hooked::punishment(referee, next, search.work)? })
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
    let others = think::open_points(hooked::game(referee)).filter(|&cell| cell != block);
    let Some(other) = others.map(Move::Place).find(|&m| hooked::after(referee, m).is_some()) else {
        return Ok(false);
    };
    Ok(hooked::punishment(referee, other, work)?.is_some())
}

/// `m` if the hooks allow it, and otherwise any move that they do.
fn allowed_or_other(game: &Position, m: Move, search: &Search<'_>) -> Result<Move> {
    let mut moves = vec![m];
    game.legal_moves(|m| moves.push(m));
    let allowed = moves.into_iter().find(|&m| search.allows(&host_move(&game.view(), m)));
    allowed.context("the variant forbids every move")
}

//! Play under a variant's hooks. The core knows nothing of them, so it only proposes moves. What is
//! claimed comes from searches through the hooks: `lookahead` tries every move a short way, and
//! `trial` follows the core's attack as far as it goes.

mod lookahead;
mod trial;

use std::any::Any;
use std::time::Duration;

use anyhow::{Context, Result};
use gridlet_core::gomoku::{Hint, Level, Means, Move, Outcome, Phase, Point, Reason, Win};
use gridlet_core::{Cell, Game, Player};

use self::lookahead::Lookahead;
use self::trial::Trial;
use super::Position;
use super::analysis::Finding;
use super::play::GomokuPlay;
use super::think::{self, Adviser, Reach};
use crate::games::{self, Referee};
use crate::work::{Work, check_interrupt};

/// How long a hint tries to bear a forced win out.
const HINT_PATIENCE: Duration = Duration::from_secs(3);
/// The moves that a hint tries through the hooks, and that a proof tries before the core's attack.
const USUAL_TRIES: u32 = 20_000;
/// With so few empty points, a proof tries every move for as long as it may.
const FEW_POINTS: u16 = 20;

fn game(position: &dyn Referee) -> &Position {
    let play: &dyn Any = position.play();
    play.downcast_ref::<GomokuPlay>().expect("a game's referee has its own play").position()
}

fn after(position: &dyn Referee, m: Move) -> Option<Box<dyn Referee>> {
    position.after(games::Move::of(game(position), m))
}

pub fn allows(position: &dyn Referee, m: Move) -> bool {
    position.allows(games::Move::of(game(position), m))
}

fn to_move(position: &dyn Referee) -> Player {
    game(position).view().to_move()
}

fn wins_by(position: &dyn Referee, m: Move) -> bool {
    after(position, m).is_some_and(|next| next.winner() == Some(to_move(position)))
}

/// The stones that the rules allow, those near the last one first. They go on when the time is up,
/// so that no win in one is overlooked. Ctrl-C cuts them short, so whoever makes a result of them
/// asks for that afterwards.
fn stones(position: &dyn Referee) -> impl Iterator<Item = Move> + use<> {
    let (mut moves, last) = (Vec::new(), game(position).view().last().unwrap_or_default());
    game(position).legal_moves(|m| moves.extend(m.cell().map(|cell| (cell, m))));
    moves.sort_by_key(|(it, _)| it.row.abs_diff(last.row).max(it.column.abs_diff(last.column)));
    moves.into_iter().map(|(_, m)| m).take_while(|_| check_interrupt().is_ok())
}

/// The open points on which the hooks allow no stone.
pub fn refused(position: &dyn Referee) -> Result<Vec<Cell>> {
    let allowed: Vec<_> = stones(position).filter(|&m| allows(position, m)).collect();
    check_interrupt()?;
    Ok(others(position, &allowed))
}

/// The open points that none of `moves` is on.
fn others(position: &dyn Referee, moves: &[Move]) -> Vec<Cell> {
    let is_other = |&cell: &Cell| moves.iter().all(|m| m.cell() != Some(cell));
    game(position).view().open_points().filter(is_other).collect()
}

/// A move by which the side to move wins at once.
fn winning_move(position: &dyn Referee) -> Option<Move> {
    let by_rules = stones(position).filter(|&m| {
        let mut next = game(position).clone();
        next.play(m).is_ok() && next.winner() == Some(to_move(position))
    });
    let by_hooks = stones(position).filter(|_| position.may_end_game());
    by_rules.chain(by_hooks).find(|&m| wins_by(position, m))
}

/// The position after `m`, if the game goes on with the other side.
fn handed_over(position: &dyn Referee, m: Move) -> Option<Box<dyn Referee>> {
    after(position, m)
        .filter(|next| !next.status().is_over() && to_move(&**next) != to_move(position))
}

/// The win whose longest defence is `line`.
fn won_by(line: Vec<Move>, means: Means) -> Finding {
    let win = line.first().and_then(|m| m.cell()).map(|cell| {
        let mut win = Win::at_once(cell);
        (win.stones, win.means) = (line.len() as u16, means);
        win
    });
    Finding { outcome: win.map(Outcome::Win), next: line.first().copied(), line, unproved: None }
}

pub fn solve(position: &dyn Referee, reach: Reach, work: &Work) -> Result<Finding> {
    let is_small = game(position).view().count(Point::Empty) <= FEW_POINTS;
    let tries = if is_small { reach.nodes / 8 } else { USUAL_TRIES.min(reach.nodes / 64) };
    let found = match winning_move(position) {
        Some(m) => won_by(vec![m], Means::Search),
        None => Lookahead::new(tries, work).sift(position, &mut stones(position).collect()),
    };
    check_interrupt()?;
    if found.outcome.is_some() {
        Ok(found)
    } else {
        Trial::new(position, work).attack(position, reach, 0)
    }
}

/// Takes a win that is in sight. Otherwise it lets the core choose among the moves that are not seen to lose.
pub fn advise(
    position: &dyn Referee,
    adviser: Adviser,
    excluded: &[Cell],
    work: &Work,
) -> Result<Hint> {
    let view = game(position).view();
    let propose = |moves: &[Move]| -> Result<Hint> {
        let hint = think::finish(adviser.job(view), view, &others(position, moves), work)?;
        let fits = |m: &&Move| m.cell() == hint.next.cell();
        Ok(match moves.iter().find(fits).or(moves.first()) {
            Some(&m) if hint.next.cell().is_some() && !moves.contains(&hint.next) => {
                Hint::new(m, Reason::LooksBest)
            }
            _ => hint,
        })
    };
    let allowed: Vec<_> = stones(position).filter(|&m| allows(position, m)).collect();
    let mut moves = allowed.clone();
    moves.retain(|m| m.cell().is_some_and(|cell| !excluded.contains(&cell)));
    if moves.is_empty() {
        check_interrupt()?;
        return Ok(Hint::new(
            *allowed.first().context("the variant forbids every move")?,
            Reason::LooksBest,
        ));
    } else if view.phase() != Phase::Play {
        // The colours are not settled, so a win is not the aim.
        return propose(&moves);
    }
    let tries = match adviser {
        Adviser::Opponent(Level::Beginner | Level::Easy, _) => 0,
        Adviser::Opponent(Level::Medium, _) => USUAL_TRIES / 16,
        Adviser::Opponent(Level::Hard, _) | Adviser::Hinter => USUAL_TRIES,
        Adviser::Opponent(..) => 5 * USUAL_TRIES,
    };
    let found = match moves.iter().find(|&&m| wins_by(position, m)) {
        Some(&m) => won_by(vec![m], Means::Search),
        None => Lookahead::new(tries, work).sift(position, &mut moves),
    };
    let mut hint = match (found.win(), found.next) {
        (Some(win), Some(m)) => Hint::new(m, win.into()),
        _ => safest(position, moves, propose)?,
    };
    check_interrupt()?;
    hint.outcome = found.outcome;
    if matches!(adviser, Adviser::Hinter) && found.win().is_none() {
        bear_out(position, &mut hint, work)?;
    }
    Ok(hint)
}

/// Asks `propose` for one of `moves`, and again without those that lose in the same way, until one
/// neither loses nor lets the opponent win at once. Failing that, the first will do.
fn safest(
    position: &dyn Referee,
    mut moves: Vec<Move>,
    propose: impl Fn(&[Move]) -> Result<Hint>,
) -> Result<Hint> {
    let opponent = Some(to_move(position).opponent());
    let loses = |m: &mut Move| after(position, *m).is_none_or(|it| it.winner() == opponent);
    let losing: Vec<_> = moves.extract_if(.., loses).collect();
    let mut first = None;
    while !moves.is_empty() {
        let mut hint = propose(&moves)?;
        let reply = handed_over(position, hint.next).and_then(|next| winning_move(&*next));
        hint.loses_to = reply.and_then(Move::cell);
        let Some(reply) = reply else { return Ok(hint) };
        first = first.or(Some(hint));
        moves.retain(|&m| {
            m != hint.next && !handed_over(position, m).is_some_and(|it| wins_by(&*it, reply))
        });
    }
    first.or(losing.first().map(|&m| Hint::new(m, Reason::Loses))).context("there is no move")
}

/// Keeps the core's reason for `hint` only as far as the hooks bear it out.
fn bear_out(position: &dyn Referee, hint: &mut Hint, work: &Work) -> Result<()> {
    if let (Reason::ForcesWin(win), None) = (hint.reason, hint.outcome) {
        let work = &work.at_most(HINT_PATIENCE);
        let line = Trial::new(position, work).line_from(position, hint.next, 0)?;
        hint.outcome = line.and_then(|line| trial::along(win, line).outcome);
    }
    let others = stones(position).filter(|m| m.cell() != hint.next.cell());
    let elsewhere = others.filter_map(|m| handed_over(position, m)).next();
    let blocks = |it: Box<dyn Referee>| {
        stones(&*it).any(|m| m.cell() == hint.next.cell() && wins_by(&*it, m))
    };
    hint.reason = match (hint.outcome, hint.reason) {
        (Some(Outcome::Win(win)), _) => win.into(),
        _ if elsewhere.is_some_and(blocks) => Reason::BlocksWin,
        (Some(Outcome::Loss(1)), _) => Reason::Loses,
        (Some(Outcome::Loss(_)), _) => Reason::Resists,
        (Some(Outcome::Draw), _) => Reason::HoldsDraw,
        // These are claims about the outcome. The others only name a shape.
        (None, Reason::Wins | Reason::ForcesWin(_) | Reason::BlocksWin | Reason::Develops) => {
            Reason::LooksBest
        }
        (None, Reason::Resists | Reason::Loses | Reason::HoldsDraw) => Reason::LooksBest,
        (None, reason) => reason,
    };
    Ok(())
}

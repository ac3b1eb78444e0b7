//! Play under a variant's hooks. The engine knows nothing of them, so it only proposes moves, and
//! the referee has the last word.

use std::any::Any;
use std::time::Duration;

use anyhow::{Context, Result};
use gridlet_core::gomoku::{Hint, Means, Move, Phase, Reason, Win};
use gridlet_core::{Cell, Game, Player};

use super::play::GomokuPlay;
use super::{POINTS, Position, think};
use crate::games::{self, Referee};
use crate::work::{Work, check_interrupt};

/// What the engine searches for each later move of a win that is being checked.
const FOLLOW_UP_NODES: u32 = 100_000;
/// How many of the engine's wins are checked in each later position.
const FOLLOW_UPS: usize = 3;
/// How long a hint tries to bear a forced win out.
const HINT_PATIENCE: Duration = Duration::from_secs(3);

fn game(position: &dyn Referee) -> &Position {
    let play: &dyn Any = position.play();
    play.downcast_ref::<GomokuPlay>().expect("a game's referee has its own play").position()
}

fn after(position: &dyn Referee, m: Move) -> Option<Box<dyn Referee>> {
    position.after(games::Move::of(game(position), m))
}

pub fn allows(position: &dyn Referee, cell: Cell) -> bool {
    position.allows(games::Move::of(game(position), Move::Place(cell)))
}

fn to_move(position: &dyn Referee) -> Player {
    game(position).view().to_move()
}

fn wins_at(position: &dyn Referee, cell: Cell) -> bool {
    after(position, Move::Place(cell)).is_some_and(|next| next.winner() == Some(to_move(position)))
}

/// The open points. They go on when the time is up, so that no win in one is overlooked. Ctrl-C
/// cuts them short, so whoever makes a result of them asks for that afterwards.
fn points(position: &dyn Referee) -> impl Iterator<Item = Cell> {
    game(position).view().open_points().take_while(|_| check_interrupt().is_ok())
}

/// The open points that the hooks refuse.
pub fn refused(position: &dyn Referee) -> Result<Vec<Cell>> {
    let refused = points(position).filter(|&cell| !allows(position, cell)).collect();
    Ok(check_interrupt().map(|()| refused)?)
}

/// A point where the side to move wins at once.
fn winning_point(position: &dyn Referee) -> Option<Cell> {
    let by_rules = points(position).filter(|&cell| {
        let mut next = game(position).clone();
        next.play(Move::Place(cell)).is_ok() && next.winner() == Some(to_move(position))
    });
    let others = points(position).filter(|_| position.may_end_game());
    by_rules.chain(others).find(|&cell| wins_at(position, cell))
}

/// The position after `m`, if the game goes on with the other colour.
fn handed_over(position: &dyn Referee, m: Move) -> Option<Box<dyn Referee>> {
    after(position, m)
        .filter(|next| !next.status().is_over() && to_move(&**next) != to_move(position))
}

/// Takes a win in one. Otherwise asks `propose` for a move that is on none of the points it is
/// given, until one neither loses nor lets the opponent win at once; failing that, the first will do.
pub fn safest(position: &dyn Referee, propose: impl Fn(&[Cell]) -> Result<Hint>) -> Result<Hint> {
    // In a Swap2 opening the colours are not settled, so a win is not the aim.
    let is_settled = game(position).view().phase() == Phase::Play;
    if let Some(cell) = is_settled.then(|| winning_point(position)).flatten() {
        return Ok(Hint::new(Move::Place(cell), Reason::Wins));
    }
    let opponent = Some(to_move(position).opponent());
    let loses =
        |&cell: &Cell| after(position, Move::Place(cell)).is_none_or(|it| it.winner() == opponent);
    let (mut excluded, mut left): (Vec<_>, Vec<_>) = points(position).partition(loses);
    let mut first = None;
    while !left.is_empty() {
        let mut hint = propose(&excluded)?;
        hint.loses_to = handed_over(position, hint.next).and_then(|next| winning_point(&*next));
        check_interrupt()?;
        let Some(reply) = hint.loses_to else { return Ok(hint) };
        first = first.or(Some(hint));
        let count = excluded.len();
        excluded.extend(left.extract_if(.., |&mut cell| {
            handed_over(position, Move::Place(cell)).is_some_and(|it| wins_at(&*it, reply))
        }));
        if excluded.len() == count {
            break;
        }
    }
    check_interrupt()?;
    let any = || points(position).find(|&cell| allows(position, cell));
    let hint = first.or_else(|| Some(Hint::new(Move::Place(any()?), Reason::LooksBest)));
    hint.context("the variant forbids every move")
}

/// The engine's reason for `hint`, as far as the hooks bear it out.
pub fn reason(position: &dyn Referee, hint: Hint, work: &Work) -> Result<Reason> {
    let Move::Place(cell) = hint.next else { return Ok(hint.reason) };
    let others = points(position).filter(|&other| other != cell).map(Move::Place);
    let elsewhere = others.filter_map(|m| handed_over(position, m)).next();
    Ok(match hint.reason {
        _ if wins_at(position, cell) => Reason::Wins,
        Reason::ForcesWin(win) => {
            let work = &work.at_most(HINT_PATIENCE);
            let line = Trial::new(position, work).line_from(position, cell, 0)?;
            line.map_or(Reason::LooksBest, |line| along(win, &line).into())
        }
        _ if elsewhere.is_some_and(|it| wins_at(&*it, cell)) => Reason::BlocksWin,
        Reason::Wins | Reason::BlocksWin | Reason::Resists | Reason::Develops => Reason::LooksBest,
        reason => reason,
    })
}

/// What came of the search for a win.
#[derive(Default)]
pub struct Finding {
    /// The stones of the longest defence. It is empty unless the hooks bore a win out.
    pub line: Vec<Cell>,
    /// That win, or else the first that the engine proposed.
    pub proposal: Option<Win>,
}

/// The engine's `win`, whose longest line under the hooks is `line`.
fn along(mut win: Win, line: &[Cell]) -> Win {
    if line.len() > win.stones.into() {
        win.means = Means::Search;
    }
    win.stones = line.len() as u16;
    win
}

/// Looks for a win of the side to move that holds against every defence.
pub fn prove(position: &dyn Referee, nodes: u32, work: &Work) -> Result<Finding> {
    Trial::new(position, work).attack(position, nodes, 0)
}

/// Plays the engine's attack against every move that the hooks allow. Out of time, it proves nothing.
struct Trial<'a> {
    attacker: Player,
    /// The point of the last win in one, which most other defences lose to as well.
    killer: Option<Cell>,
    work: &'a Work,
}

impl<'a> Trial<'a> {
    fn new(position: &dyn Referee, work: &'a Work) -> Self {
        Self { attacker: to_move(position), killer: None, work }
    }

    /// The longest line of the win that starts on `cell`, if that holds against every defence.
    fn line_from(
        &mut self,
        from: &dyn Referee,
        cell: Cell,
        ply: usize,
    ) -> Result<Option<Vec<Cell>>> {
        let Some(next) = after(from, Move::Place(cell)) else { return Ok(None) };
        let rest = if next.status().is_over() {
            (next.winner() == Some(self.attacker)).then(Vec::new)
        } else if self.work.check().is_err() || ply > POINTS {
            // Captures could make a line go on for ever.
            check_interrupt().map(|()| None)?
        } else if to_move(&*next) == self.attacker {
            Some(self.attack(&*next, FOLLOW_UP_NODES, ply + 1)?.line).filter(|it| !it.is_empty())
        } else {
            self.defend(&*next, ply + 1)?
        };
        Ok(rest.map(|rest| [vec![cell], rest].concat()))
    }

    fn attack(&mut self, position: &dyn Referee, nodes: u32, ply: usize) -> Result<Finding> {
        let killer = self.killer.filter(|&cell| wins_at(position, cell));
        if let Some(cell) = killer.or_else(|| winning_point(position)) {
            self.killer = Some(cell);
            return Ok(Finding { line: vec![cell], proposal: Some(Win::at_once(cell)) });
        }
        let (view, mut excluded, mut proposal) = (game(position).view(), Vec::new(), None);
        for _ in 0..if ply == 0 { POINTS } else { FOLLOW_UPS } {
            let Some(win) = think::prove(view, nodes, &excluded, self.work)? else { break };
            if let Some(line) = self.line_from(position, win.cell, ply)? {
                return Ok(Finding { proposal: Some(along(win, &line)), line });
            }
            if proposal.is_none() {
                (proposal, excluded) = (Some(win), refused(position)?);
            }
            excluded.push(win.cell);
        }
        Ok(Finding { line: Vec::new(), proposal })
    }

    /// A side that the hooks leave no move has not lost.
    fn defend(&mut self, position: &dyn Referee, ply: usize) -> Result<Option<Vec<Cell>>> {
        let (view, mut longest) = (game(position).view(), Vec::new());
        // The stones that defend are mostly near the attack, and one that holds ends the trial.
        let mut points: Vec<_> = view.open_points().collect();
        let last = view.last().unwrap_or_default();
        points.sort_by_key(|it| it.row.abs_diff(last.row).max(it.column.abs_diff(last.column)));
        for cell in points {
            match self.line_from(position, cell, ply)? {
                Some(line) if line.len() > longest.len() => longest = line,
                None if allows(position, cell) => return Ok(None),
                _ => {}
            }
        }
        Ok((!longest.is_empty()).then_some(longest))
    }
}

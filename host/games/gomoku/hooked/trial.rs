//! Plays the core's attack against every move that the hooks allow. Out of time, it proves nothing.

use anyhow::Result;
use gridlet_core::gomoku::{Means, Move, Outcome, Win};
use gridlet_core::{Game, Player};

use super::{after, allows, game, refused, stones, to_move, winning_move, wins_by, won_by};
use crate::games::Referee;
use crate::games::gomoku::POINTS;
use crate::games::gomoku::analysis::Finding;
use crate::games::gomoku::think::{self, Reach};
use crate::work::{Work, check_interrupt};

/// What the core searches for each later move of a win that is being checked.
const FOLLOW_UP: Reach = Reach::within(100_000);
/// How many of its wins are checked in each later position.
const FOLLOW_UPS: usize = 3;

/// The core's `win`, whose longest line under the hooks is `line`.
pub fn along(win: Win, line: Vec<Move>) -> Finding {
    let means = if line.len() > win.stones.into() { Means::Search } else { win.means };
    won_by(line, means)
}

pub struct Trial<'a> {
    attacker: Player,
    /// The last win in one, which most other defences lose to as well.
    killer: Option<Move>,
    work: &'a Work,
}

impl<'a> Trial<'a> {
    pub fn new(position: &dyn Referee, work: &'a Work) -> Self {
        Self { attacker: to_move(position), killer: None, work }
    }

    /// The longest line of the win that starts with `m`, if that holds against every defence.
    pub fn line_from(
        &mut self,
        from: &dyn Referee,
        m: Move,
        ply: usize,
    ) -> Result<Option<Vec<Move>>> {
        let Some(next) = after(from, m) else { return Ok(None) };
        let rest = if next.status().is_over() {
            (next.winner() == Some(self.attacker)).then(Vec::new)
        } else if self.work.check().is_err() || ply > POINTS {
            // Captures could make a line go on for ever.
            check_interrupt().map(|()| None)?
        } else if to_move(&*next) == self.attacker {
            Some(self.attack(&*next, FOLLOW_UP, ply + 1)?.line).filter(|it| !it.is_empty())
        } else {
            self.defend(&*next, ply + 1)?
        };
        Ok(rest.map(|rest| [vec![m], rest].concat()))
    }

    pub fn attack(&mut self, position: &dyn Referee, reach: Reach, ply: usize) -> Result<Finding> {
        let killer = self.killer.filter(|&m| wins_by(position, m));
        if let Some(m) = killer.or_else(|| winning_move(position)) {
            self.killer = Some(m);
            return Ok(won_by(vec![m], Means::Search));
        }
        let (view, mut excluded, mut unproved) = (game(position).view(), Vec::new(), None);
        for _ in 0..if ply == 0 { POINTS } else { FOLLOW_UPS } {
            let found = think::solve(view, reach, &excluded, self.work)?;
            let (Some(Outcome::Win(win)), Some(m)) = (found.outcome, found.next) else { break };
            if let Some(line) = self.line_from(position, m, ply)? {
                return Ok(along(win, line));
            }
            if unproved.is_none() {
                (unproved, excluded) = (Some(m), refused(position)?);
            }
            excluded.push(win.cell);
        }
        Ok(Finding { unproved, ..Finding::default() })
    }

    /// A side that the hooks leave no move has not lost.
    fn defend(&mut self, position: &dyn Referee, ply: usize) -> Result<Option<Vec<Move>>> {
        let mut longest = Vec::new();
        for m in stones(position) {
            match self.line_from(position, m, ply)? {
                Some(line) if line.len() > longest.len() => longest = line,
                None if allows(position, m) => return Ok(None),
                _ => {}
            }
        }
        check_interrupt()?;
        Ok((!longest.is_empty()).then_some(longest))
    }
}

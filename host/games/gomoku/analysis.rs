//! Questions about a position, answered by the core alone or through a variant's hooks.

use std::rc::Rc;

use anyhow::{Result, ensure};
use gridlet_core::gomoku::{Hint, Level, Move, Outcome, Win};
use gridlet_core::{Cell, Game, Player};

use super::think::{self, Adviser, Reach};
use super::{Position, View, hooked};
use crate::games::{self, Referee, Search};
use crate::work::Work;

/// What is tried first for each later move of a win, and is mostly enough.
const NEXT_MOVE: Reach = Reach::within(8000);
/// What playing a win out may take for a move.
pub const PLAYING_OUT: Reach = Reach { nodes: 5_000_000, shortening: 500_000 };

/// What is proved of a position, for the side to move.
#[derive(Default)]
pub struct Finding {
    pub outcome: Option<Outcome>,
    /// A move that wins, or that holds the draw.
    pub next: Option<Move>,
    /// Under hooks, the moves of a win against the longest defence.
    pub line: Vec<Move>,
    /// The start of a win by the rules alone, which the hooks did not bear out.
    pub unproved: Option<Move>,
}

impl Finding {
    pub fn win(&self) -> Option<Win> {
        self.outcome?.win()
    }
}

/// A position, and the hooks' view of it if they have a say.
#[derive(Clone)]
pub struct Analysis<'a> {
    pub game: Position,
    search: Search<'a>,
    /// The referee, once moves have been made since that of `search`.
    moved: Option<Rc<dyn Referee>>,
}

impl<'a> Analysis<'a> {
    pub fn new(game: &Position, search: &Search<'a>) -> Self {
        Self { game: game.clone(), search: *search, moved: None }
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub const fn work(&self) -> &'a Work {
        self.search.work
    }

    fn referee(&self) -> Option<&dyn Referee> {
        self.moved.as_deref().or(self.search.referee)
    }

    pub fn is_over(&self) -> bool {
        self.referee().map_or(self.game.status(), Referee::status).is_over()
    }

    pub fn winner(&self) -> Option<Player> {
        self.referee().map_or(self.game.winner(), Referee::winner)
    }

    /// The position after a move of a record.
    pub fn after(&self, m: Move) -> Result<Self> {
        let mut game = self.game.clone();
        game.replay(m)?;
        // A foul is no move, so the hooks do not see it.
        let Some(referee) = self.referee().filter(|_| game.view().losing_foul().is_none()) else {
            return Ok(Self::new(&game, &Search::new(self.work())));
        };
        let moved = referee.after(games::Move::of(&self.game, m));
        ensure!(moved.is_some(), "this variant's hooks refuse the move");
        Ok(Self { game, search: self.search, moved: moved.map(Rc::from) })
    }

    pub fn solve(&self, reach: Reach) -> Result<Finding> {
        match self.referee() {
            _ if self.is_over() => Ok(Finding::default()),
            Some(referee) => hooked::solve(referee, reach, self.work()),
            None => {
                let found = think::solve(self.view(), reach, &[], self.work())?;
                Ok(Finding { outcome: found.outcome, next: found.next, ..Finding::default() })
            }
        }
    }

    /// A move that is on none of the `excluded` points, unless there is no other.
    pub fn advise(&self, adviser: Adviser, excluded: &[Cell]) -> Result<Hint> {
        match self.referee() {
            Some(referee) => hooked::advise(referee, adviser, excluded, self.work()),
            None => think::finish(adviser.job(self.view()), self.view(), excluded, self.work()),
        }
    }

    /// The hints for up to `count` points, the best first. Each is for a game without the earlier ones.
    pub fn best_moves(&self, count: usize) -> impl Iterator<Item = Result<Hint>> {
        let mut listed = Vec::new();
        let next = move || {
            let hint = self.advise(Adviser::Hinter, &listed);
            let cell = hint.as_ref().map_or(None, |hint| hint.next.cell());
            let is_new = cell.is_some_and(|cell| !listed.contains(&cell));
            let is_wanted = is_new || listed.is_empty() || hint.is_err();
            listed.push(cell.unwrap_or(Cell::new(u8::MAX, 0)));
            is_wanted.then_some(hint)
        };
        std::iter::from_fn(next).take(count)
    }

    /// The moves of the win that is `found` here, against the computer's defence.
    pub fn winning_line(&self, found: &Finding) -> Result<Vec<Move>> {
        let (Some(win), Some(first), []) = (found.win(), found.next, &found.line[..]) else {
            return Ok(found.line.clone());
        };
        let (mut position, mut line) = (self.after(first)?, vec![first]);
        while !position.is_over() {
            let m = if position.view().to_move() == self.view().to_move() {
                let is_in_time = |it: Win| usize::from(it.stones) + line.len() <= win.stones.into();
                let quick = position.solve(NEXT_MOVE)?;
                let found = if quick.win().is_some_and(is_in_time) {
                    quick
                } else {
                    position.solve(PLAYING_OUT)?
                };
                found.win().and(found.next)
            } else {
                Some(position.advise(Adviser::Opponent(Level::Hard, 0), &[])?.next)
            };
            let m = m.ok_or(crate::work::Stopped::OutOfTime)?;
            position = position.after(m)?;
            line.push(m);
        }
        Ok(line)
    }
}

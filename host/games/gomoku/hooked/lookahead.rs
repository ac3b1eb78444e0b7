//! Tries every move through the hooks, one stone deeper at a time.

use std::collections::HashMap;

use gridlet_core::gomoku::{Means, Move, Outcome, Point};
use gridlet_core::{Game, Player};

use super::{after, game, stones, to_move, won_by};
use crate::games::Referee;
use crate::games::gomoku::COLORS;
use crate::games::gomoku::analysis::Finding;
use crate::work::Work;

/// What a hook can read of a game that its board and the hooks' memory do not tell.
const PAST: [&str; 4] = ["history", "last", "line", "score"];
/// So many positions are remembered at most.
const MOST_KNOWN: usize = 200_000;

/// The tries or the time ran out.
struct Spent;

/// The moves of a win against the longest defence, if there is one.
type Line = Option<Vec<Move>>;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    points: Vec<Point>,
    turn: (Player, u8, [u16; 2]),
    memory: String,
    winner: Player,
}

pub struct Lookahead<'a> {
    /// The moves that it may still try. Counting those keeps the result the same on every machine.
    tries: u32,
    work: &'a Work,
    /// The most stones for which each position has been searched, and the win that was found.
    known: HashMap<Key, (u16, Line)>,
    /// For each number of stones left, the move that last settled a position.
    killers: HashMap<u16, Move>,
}

impl<'a> Lookahead<'a> {
    pub fn new(tries: u32, work: &'a Work) -> Self {
        Self { tries, work, known: HashMap::new(), killers: HashMap::new() }
    }

    /// Says what it can prove of `moves`, and leaves those that hold out longest as far as it sees.
    pub fn sift(&mut self, position: &dyn Referee, moves: &mut Vec<Move>) -> Finding {
        self.deepen(position, moves).unwrap_or_default()
    }

    fn deepen(&mut self, position: &dyn Referee, moves: &mut Vec<Move>) -> Result<Finding, Spent> {
        let (view, me) = (game(position).view(), to_move(position));
        let empty = view.count(Point::Empty);
        let mut children: Vec<_> =
            moves.iter().filter_map(|&m| Some((m, after(position, m)?))).collect();
        for stones in 1..=if view.rules().has_captures() { 4 * empty } else { empty } {
            // Even with every guess right, a search tries all the moves of one side.
            let least = (0..stones.div_ceil(2))
                .map(|turn| f64::from(empty.saturating_sub(2 * turn).max(1)));
            if children.is_empty()
                || (empty > super::FEW_POINTS && least.product::<f64>() > self.tries.into())
            {
                return Err(Spent);
            }
            for (m, child) in &children {
                if let Some(rest) = self.win(&**child, me, stones - 1)? {
                    return Ok(won_by([vec![*m], rest].concat(), Means::Search));
                }
            }
            let mut holding = Vec::new();
            for (m, child) in children {
                if self.win(&*child, me.opponent(), stones - 1)?.is_none() {
                    holding.push((m, child));
                }
            }
            if holding.is_empty() {
                return Ok(Finding { outcome: Some(Outcome::Loss(stones)), ..Finding::default() });
            }
            (*moves, children) = (holding.iter().map(|child| child.0).collect(), holding);
        }
        let outcome = (!view.rules().has_captures()).then_some(Outcome::Draw);
        Ok(Finding { outcome, next: outcome.and(moves.first().copied()), ..Finding::default() })
    }

    /// How `winner` forces a win within `left` stones.
    fn win(&mut self, position: &dyn Referee, winner: Player, left: u16) -> Result<Line, Spent> {
        if position.status().is_over() || left == 0 {
            return Ok((position.winner() == Some(winner)).then(Vec::new));
        }
        let view = game(position).view();
        let turn = (view.to_move(), view.stones_left(), COLORS.map(|it| view.captured_by(it.1)));
        let key = Key {
            points: view.points().to_vec(),
            turn,
            memory: position.memory().to_string(),
            winner,
        };
        match self.known.get(&key) {
            Some((_, Some(line))) if line.len() <= left.into() => return Ok(Some(line.clone())),
            Some(&(searched, None)) if searched >= left => return Ok(None),
            _ => {}
        }
        let line = self.try_moves(position, winner, left)?;
        if self.known.len() < MOST_KNOWN && !PAST.iter().any(|property| position.has_read(property))
        {
            self.known.insert(key, (left, line.clone()));
        }
        Ok(line)
    }

    /// A side that the hooks leave no move has not lost.
    fn try_moves(
        &mut self,
        position: &dyn Referee,
        winner: Player,
        left: u16,
    ) -> Result<Line, Spent> {
        let (mut moves, mut longest): (Vec<_>, Line) = (stones(position).collect(), None);
        let killer = self.killers.get(&left).copied();
        moves.sort_by_key(|&m| Some(m) != killer);
        for m in moves {
            self.tries =
                self.tries.checked_sub(1).filter(|_| self.work.check().is_ok()).ok_or(Spent)?;
            let Some(next) = after(position, m) else { continue };
            let line = self.win(&*next, winner, left - 1)?.map(|rest| [vec![m], rest].concat());
            if line.is_some() == (to_move(position) == winner) {
                self.killers.insert(left, m);
                return Ok(line);
            }
            longest = [longest, line].into_iter().flatten().max_by_key(Vec::len);
        }
        Ok(longest)
    }
}

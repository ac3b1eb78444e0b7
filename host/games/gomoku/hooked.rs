//! Play under a variant's hooks. The engine knows nothing of them, so it only proposes moves, and
//! the referee has the last word.

use std::any::Any;

use anyhow::Result;
use gridlet_core::gomoku::{Means, Move, Win};
use gridlet_core::{Cell, Game, Player};

use super::play::GomokuPlay;
use super::{POINTS, Position, think};
use crate::games::{self, Referee};
use crate::work::{Stopped, Work};

/// What the engine searches for each later move of a win that is being checked.
const FOLLOW_UP_NODES: u32 = 100_000;
/// How many of the engine's wins are checked in each later position.
const FOLLOW_UPS: usize = 3;

pub fn game(position: &dyn Referee) -> &Position {
    let play: &dyn Any = position.play();
    play.downcast_ref::<GomokuPlay>().expect("a game's referee has its own play").position()
}

pub fn after(position: &dyn Referee, m: Move) -> Option<Box<dyn Referee>> {
    position.after(games::Move::of(game(position), m))
}

fn allows(position: &dyn Referee, cell: Cell) -> bool {
    position.allows(games::Move::of(game(position), Move::Place(cell)))
}

fn to_move(position: &dyn Referee) -> Player {
    game(position).view().to_move()
}

fn wins_at(position: &dyn Referee, cell: Cell) -> bool {
    after(position, Move::Place(cell)).is_some_and(|next| next.winner() == Some(to_move(position)))
}

/// The first of `points` that passes `test`. It goes on when the time is up, so that no win in one
/// is overlooked, and stops only for Ctrl-C.
fn first(
    points: impl IntoIterator<Item = Cell>,
    work: &Work,
    mut test: impl FnMut(Cell) -> bool,
) -> Result<Option<Cell>, Stopped> {
    for cell in points {
        if work.check() == Err(Stopped::Interrupted) {
            return Err(Stopped::Interrupted);
        }
        if test(cell) {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}

/// All the open points that pass `test`.
fn all(position: &dyn Referee, work: &Work, test: impl Fn(Cell) -> bool) -> Result<Vec<Cell>> {
    let mut passed = Vec::new();
    first(game(position).view().open_points(), work, |cell| {
        passed.extend(test(cell).then_some(cell));
        false
    })?;
    Ok(passed)
}

/// A point where the side to move wins at once.
pub fn winning_point(position: &dyn Referee, work: &Work) -> Result<Option<Cell>> {
    let view = game(position).view();
    let by_rules = view.open_points().filter(|&cell| {
        let mut next = game(position).clone();
        next.play(Move::Place(cell)).is_ok() && next.winner() == Some(view.to_move())
    });
    let points = by_rules.chain(view.open_points().filter(|_| position.may_end_game()));
    Ok(first(points, work, |cell| wins_at(position, cell))?)
}

/// The position after `m`, if the game goes on with the other colour.
fn handed_over(position: &dyn Referee, m: Move) -> Option<Box<dyn Referee>> {
    after(position, m)
        .filter(|next| !next.status().is_over() && to_move(&**next) != to_move(position))
}

/// A point where the opponent wins at once after `m`.
pub fn punishment(position: &dyn Referee, m: Move, work: &Work) -> Result<Option<Cell>> {
    handed_over(position, m).map_or(Ok(None), |next| winning_point(&*next, work))
}

/// The open points that the hooks refuse.
pub fn refused(position: &dyn Referee, work: &Work) -> Result<Vec<Cell>> {
    all(position, work, |cell| !allows(position, cell))
}

/// Asks `propose` for a move that is on none of the points it is given, until one neither loses
/// nor lets the opponent win at once. Returns that one, or else the first. The point at which the
/// opponent would have won comes with it.
pub fn safest<T>(
    position: &dyn Referee,
    work: &Work,
    propose: impl Fn(&[Cell]) -> Result<(Move, T)>,
) -> Result<(Move, T, Option<Cell>)> {
    let opponent = Some(to_move(position).opponent());
    let loses = |cell| after(position, Move::Place(cell)).is_none_or(|it| it.winner() == opponent);
    let open = game(position).view().open_points().count();
    let mut excluded = all(position, work, loses)?;
    let (mut threat, mut fallback) = (None, None);
    loop {
        let (m, details) = propose(&excluded)?;
        let Some(reply) = punishment(position, m, work)? else { return Ok((m, details, threat)) };
        let allows_reply = |cell| {
            !excluded.contains(&cell)
                && handed_over(position, Move::Place(cell)).is_some_and(|it| wins_at(&*it, reply))
        };
        let punished = all(position, work, allows_reply)?;
        excluded.extend(&punished);
        let (m, details) = fallback.take().unwrap_or((m, details));
        if punished.is_empty() || excluded.len() == open {
            return Ok((m, details, None));
        }
        (threat, fallback) = (threat.or(Some(reply)), Some((m, details)));
    }
}

/// What came of the search for a win.
#[derive(Default)]
pub struct Finding {
    /// The stones of the longest defence. It is empty unless the hooks bore a win out.
    pub line: Vec<Cell>,
    /// What the engine said of that win, or else of the first that it proposed.
    pub proposal: Option<Win>,
}

impl Finding {
    /// The win that the hooks bore out, if any.
    pub fn win(&self) -> Option<Win> {
        Some(along(self.proposal.unwrap_or(Win::at_once(*self.line.first()?)), &self.line))
    }
}

/// The engine's `win`, whose longest line under the hooks is `line`.
pub fn along(mut win: Win, line: &[Cell]) -> Win {
    if line.len() > win.stones.into() {
        win.means = Means::Search;
    }
    win.stones = line.len() as u16;
    win
}

/// Looks for a win of the side to move that holds against every defence.
pub fn prove(position: &dyn Referee, nodes: u32, work: &Work) -> Result<Finding> {
    if let Some(cell) = winning_point(position, work)? {
        return Ok(Finding { line: vec![cell], proposal: None });
    }
    Trial::new(position, work).propose(position, nodes, usize::MAX, 0)
}

/// The longest line of the win that starts on `cell`, if that holds against every defence.
pub fn bear_out(position: &dyn Referee, cell: Cell, work: &Work) -> Result<Option<Vec<Cell>>> {
    Trial::new(position, work).line_from(position, cell, 0)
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

    fn line_from(
        &mut self,
        position: &dyn Referee,
        cell: Cell,
        depth: usize,
    ) -> Result<Option<Vec<Cell>>> {
        let Some(next) = after(position, Move::Place(cell)) else { return Ok(None) };
        let rest = match self.work.check() {
            _ if next.status().is_over() => (next.winner() == Some(self.attacker)).then(Vec::new),
            Err(Stopped::OutOfTime) => None,
            Err(stopped) => return Err(stopped.into()),
            // Captures could make a line go on for ever.
            Ok(()) if depth > POINTS => None,
            Ok(()) if to_move(&*next) == self.attacker => self.attack(&*next, depth + 1)?,
            Ok(()) => self.defend(&*next, depth + 1)?,
        };
        Ok(rest.map(|rest| [vec![cell], rest].concat()))
    }

    fn attack(&mut self, position: &dyn Referee, depth: usize) -> Result<Option<Vec<Cell>>> {
        let at_once = match self.killer.filter(|&cell| wins_at(position, cell)) {
            None => winning_point(position, self.work)?,
            killer => killer,
        };
        if let Some(cell) = at_once {
            self.killer = at_once;
            return Ok(Some(vec![cell]));
        }
        let line = self.propose(position, FOLLOW_UP_NODES, FOLLOW_UPS, depth)?.line;
        Ok((!line.is_empty()).then_some(line))
    }

    fn propose(
        &mut self,
        position: &dyn Referee,
        nodes: u32,
        tries: usize,
        depth: usize,
    ) -> Result<Finding> {
        let (view, mut excluded, mut finding) =
            (game(position).view(), Vec::new(), Finding::default());
        for _ in 0..tries {
            let Some(win) = think::prove(view, nodes, &excluded, self.work)? else { break };
            if let Some(line) = self.line_from(position, win.cell, depth)? {
                return Ok(Finding { line, proposal: Some(win) });
            }
            if finding.proposal.is_none() {
                (finding.proposal, excluded) = (Some(win), refused(position, self.work)?);
            }
            excluded.push(win.cell);
        }
        Ok(finding)
    }

    /// A side that the hooks leave no move has not lost.
    fn defend(&mut self, position: &dyn Referee, depth: usize) -> Result<Option<Vec<Cell>>> {
        let (view, mut longest) = (game(position).view(), Vec::new());
        // The stones that defend are mostly near the attack, and one that holds ends the trial.
        let mut points: Vec<_> = view.open_points().collect();
        let last = view.last().unwrap_or_default();
        points.sort_by_key(|it| it.row.abs_diff(last.row).max(it.column.abs_diff(last.column)));
        for cell in points {
            match self.line_from(position, cell, depth)? {
                Some(line) if line.len() > longest.len() => longest = line,
                None if allows(position, cell) => return Ok(None),
                _ => {}
            }
        }
        Ok((!longest.is_empty()).then_some(longest))
    }
}

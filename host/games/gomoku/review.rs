//! The moves of a game that lost it, or threw away a win.

use anyhow::{Context, Result};
use gridlet_core::Player;
use gridlet_core::gomoku::{Level, Move, Outcome, Phase};
use serde_json::{Value, json};

use super::analysis::{Analysis, Finding};
use super::puzzle::GomokuPuzzle;
use super::think::{Adviser, Reach};
use super::{color, explain, word};
use crate::games::{Facts, Search};
use crate::work::Stopped;

/// What is searched in each position.
pub const JUDGING: Reach = Reach { nodes: 200_000, shortening: 20_000 };
/// How many of the best moves are tried in place of one that lost.
const ALTERNATIVES: usize = 6;

/// How a position stands for one player, as far as that is proved.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Won,
    Drawn,
    Lost,
    Open,
}

/// A position, and what is proved of it.
struct Judged<'a> {
    position: Analysis<'a>,
    found: Finding,
}

impl<'a> Judged<'a> {
    fn new(position: Analysis<'a>) -> Result<Self> {
        let found = position.solve(JUDGING)?;
        // A search that was cut short would pass for one that found nothing.
        position.work().check()?;
        Ok(Self { position, found })
    }

    fn standing(&self, player: Player) -> Standing {
        let to_move = self.position.view().to_move();
        let winner = match self.found.outcome {
            _ if self.position.is_over() => self.position.winner(),
            Some(Outcome::Win(_)) => Some(to_move),
            Some(Outcome::Loss(_)) => Some(to_move.opponent()),
            Some(Outcome::Draw) => None,
            None => return Standing::Open,
        };
        winner
            .map_or(Standing::Drawn, |it| if it == player { Standing::Won } else { Standing::Lost })
    }

    /// Whether `player` has a win, or finds one after the computer's defence.
    fn keeps_win(&self, player: Player) -> Result<bool> {
        let position = &self.position;
        match self.standing(player) {
            Standing::Open if position.view().to_move() != player => {
                let defence = position.advise(Adviser::Opponent(Level::Hard, 0), &[])?.next;
                Self::new(position.after(defence)?)?.keeps_win(player)
            }
            standing => Ok(standing == Standing::Won),
        }
    }

    /// A move other than `played` that is not found to lose, and how the game then stands.
    fn rescue(&self, played: Move) -> Result<Option<(Move, Standing)>> {
        let player = self.position.view().to_move();
        for hint in self.position.best_moves(ALTERNATIVES) {
            let hint = hint?;
            if matches!(hint.outcome, Some(Outcome::Loss(_))) {
                break;
            } else if hint.next != played {
                let standing = Self::new(self.position.after(hint.next)?)?.standing(player);
                if standing != Standing::Lost {
                    return Ok(Some((hint.next, standing)));
                }
            }
        }
        Ok(None)
    }

    /// A better move than `played`, which led to `next`, and how the game would then stand.
    fn better(&self, played: Move, next: &Self) -> Result<Option<(Move, Standing)>> {
        let player = self.position.view().to_move();
        let (standing, best) = (self.standing(player), self.found.next.filter(|&m| m != played));
        Ok(match (standing, next.standing(player)) {
            (Standing::Won, _) if best.is_some() && !next.keeps_win(player)? => {
                best.zip(Some(standing))
            }
            (Standing::Drawn, Standing::Lost) => best.zip(Some(standing)),
            (Standing::Open, Standing::Lost) => self.rescue(played)?,
            _ => None,
        })
    }
}

/// The words and the keys for move `number`, which led from `before` to `next`, if it was a mistake.
fn mistake(
    before: &Judged<'_>,
    number: usize,
    m: Move,
    next: &Judged<'_>,
) -> Result<Option<(String, Value)>> {
    let view = before.position.view();
    // In a Swap2 opening the colours are not settled, so a win is not the aim.
    let better = if view.phase() == Phase::Play { before.better(m, next)? } else { None };
    before.position.work().check()?;
    let Some((better, standing)) = better else { return Ok(None) };
    let (kind, fault) = match (standing, next.standing(view.to_move())) {
        (Standing::Won, Standing::Lost) => ("loses", "turns a win into a loss"),
        (_, Standing::Lost) => ("loses", "loses"),
        (_, Standing::Drawn) => ("misses win", "throws away a win, for a draw"),
        _ => ("misses win", "misses a forced win"),
    };
    let merit = match (standing, before.found.win()) {
        (_, Some(win)) => explain::wins(win),
        (Standing::Won, _) => "wins".to_owned(),
        (Standing::Drawn, _) => "holds the draw".to_owned(),
        _ => "is not found to lose".to_owned(),
    };
    let (played, better, side) = (word(&view, m), word(&view, better), color(view.to_move()));
    Ok(Some((
        format!("Move {number}, {side}'s {played}, {fault}; {better} {merit}."),
        json!({ "number": number, "move": played, "better": better, "player": side, "kind": kind }),
    )))
}

/// Goes from the last move back, as the later positions are the quicker to solve, until the time is up.
pub fn review(record: &GomokuPuzzle, search: &Search<'_>) -> Result<Facts> {
    let (mut end, mut number, mut played) = (Analysis::new(&record.start, search), 0, Vec::new());
    for &m in &record.moves {
        number += usize::from(m.cell().is_some());
        let next =
            end.after(m).with_context(|| format!("move {number}, {}", word(&end.view(), m)))?;
        played.push((std::mem::replace(&mut end, next), number, m));
    }
    let (mut found, mut unjudged) = (Vec::new(), number);
    let judged = Judged::new(end).and_then(|end| {
        played.into_iter().rev().try_fold(end, |next, (position, number, m)| {
            search.work.note(format!("move {number}"));
            let before = Judged::new(position)?;
            found.extend(mistake(&before, number, m, &next)?);
            unjudged -= usize::from(m.cell().is_some());
            Ok(before)
        })
    });
    if let Err(error) = judged
        && error.downcast_ref() != Some(&Stopped::OutOfTime)
    {
        return Err(error);
    }
    let (mut lines, mistakes): (Vec<_>, Vec<_>) = found.into_iter().rev().unzip();
    if unjudged > 0 {
        lines.push(format!(
            "The moves up to move {unjudged} were not judged: {}.",
            Stopped::OutOfTime
        ));
    } else if lines.is_empty() {
        lines.push("No move was found to lose, or to throw away a win.".to_owned());
    }
    Ok(Facts {
        json: json!({ "mistakes": mistakes, "unjudged": unjudged }),
        text: lines.join("\n"),
    })
}

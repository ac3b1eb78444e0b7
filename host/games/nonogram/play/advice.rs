//! Hints, and the moves that finish a game, as far as a variant's hooks allow them.

use anyhow::{Context, Result, ensure};
use gridlet_core::nonogram::{self, Hinter, Reason};
use gridlet_core::{Cell, Game, Status};
use serde_json::json;

use super::NonogramPlay;
use crate::games::nonogram::answer::{Answer, names};
use crate::games::nonogram::hooked::{Plan, Survey, winning_order};
use crate::games::nonogram::with_workspace;
use crate::games::{Effect, Hint, HintStep, Move, Play, Referee, Search};
use crate::work::{Stopped, Work};

const NO_WAY: &str = "no way to win was found that this variant's hooks allow";

impl NonogramPlay {
    /// A hint, and the cells that it gives away.
    pub(super) fn advise(&self, search: &Search<'_>) -> Result<(Hint, Vec<Cell>)> {
        let (view, work) = (self.game.view(), search.work);
        let hint = with_workspace(self.size(), self.colors(), |workspace| {
            work.run(&mut Hinter::new(view, workspace))
        })??;
        let Some(referee) = search.referee else { return Ok(self.explain(hint, hint.next)) };

        // Every hint brings the marks nearer to the plan's picture, so they cannot go in circles.
        let plan = self.plan(referee, &work.at_most(work.left() / 2))?;
        for m in hint.moves(view) {
            let Some(after) = referee.after(&self.to_host(m)) else { continue };
            let is_sound = match &plan {
                Some(Plan { picture, .. }) => {
                    let wanted = Some(picture[self.size().index(m.cell())]);
                    (m.mark() == wanted || (m.mark().is_none() && view.at(m.cell()) != wanted))
                        && winning_order(&self.puzzle.sheet, picture, &*after, work)?.is_some()
                }
                None => matches!(after.status(), Status::Playing | Status::Won),
            };
            if is_sound {
                return Ok(self.explain(hint, m));
            }
        }
        let next = plan.and_then(|plan| plan.moves.into_iter().next()).context(NO_WAY)?;
        let text =
            format!("The variant rules out the simplest step; a way to win has `{}`.", next.text);
        let cells = Vec::from_iter(next.cell);
        let steps = vec![HintStep { text, cells: cells.clone() }];
        Ok((Hint { steps, next, json: json!({"reason": "search"}) }, cells))
    }

    fn explain(&self, hint: nonogram::Hint, next: nonogram::Move) -> (Hint, Vec<Cell>) {
        let cells: Vec<_> = hint.moves(self.game.view()).map(nonogram::Move::cell).collect();
        let reason = match hint.reason {
            Reason::Overlap(_) => "overlap",
            Reason::Covered => "covered",
            Reason::Unreachable => "unreachable",
            Reason::Complete => "complete",
            Reason::Crossing => "crossing",
            Reason::Contradiction(_) => "contradiction",
            Reason::Agreement(_) => "agreement",
            Reason::Probing => "probing",
            Reason::Choice => "choice",
            Reason::Mistake => "mistake",
            _ => "search",
        };
        let line = hint.line.map(|line| line.to_string());
        let json = json!({"reason": reason, "line": line, "cells": names(&cells)});
        let mut text = format!("{hint}.");
        text[..1].make_ascii_uppercase();
        let steps = vec![HintStep { text, cells: cells.clone() }];
        (Hint { steps, next: self.to_host(next), json }, cells)
    }

    /// The turn that wins the game.
    pub(super) fn finish(&self, search: &Search<'_>) -> Result<Effect> {
        let Some(referee) = search.referee else {
            return self.turn(self.completion(&self.solution(search.work)?));
        };
        let plan = self.plan(referee, search.work)?;
        search.work.check()?;
        let plan = plan.context(NO_WAY)?;
        // The blanks get their crosses, if the hooks leave room for that.
        let moves = self.completion(&plan.picture).into_iter().map(|m| self.to_host(m));
        let is_wanted = |m: &Move| m.kind == "fill" || referee.allows(m);
        let moves: Vec<_> = moves.filter(is_wanted).collect();
        Ok(Effect::moves(referee.winning_order(&moves, search.work)?.unwrap_or(plan.moves)))
    }

    /// A solution that keeps the marks or, failing that, any.
    fn solution(&self, work: &Work) -> Result<Vec<u8>> {
        let mut answer = Answer::find(self.game.view(), 1, work)?;
        if answer.is_impossible() {
            answer = Answer::find(self.game.puzzle().view(), 1, work)?;
        }
        ensure!(!answer.is_impossible(), "the puzzle has no solution");
        Ok(answer.solution.ok_or(Stopped::OutOfTime)?)
    }

    /// As [`solution`](Self::solution), among those that win under the hooks.
    fn plan(&self, referee: &dyn Referee, work: &Work) -> Result<Option<Plan>> {
        let (sheet, view) = (&*self.puzzle.sheet, self.game.view());
        let mut marked = sheet.clone();
        marked.set_givens(&sheet.size.cells().map(|cell| view.at(cell)).collect::<Vec<_>>())?;
        let first = |sheet| {
            Survey::of(sheet, self.puzzle.rules, 1, referee, work).map(|mut it| it.plans.pop())
        };
        first(&marked)?.map_or_else(|| first(sheet), |plan| Ok(Some(plan)))
    }

    /// The moves that turn the marks into `picture`: the crosses first, so that a fill wins.
    fn completion(&self, picture: &[u8]) -> Vec<nonogram::Move> {
        let cells = self.size().cells().zip(picture.iter().copied());
        let wrong = cells.filter(|&(cell, color)| self.game.view().at(cell) != Some(color));
        let mut moves: Vec<_> =
            wrong.map(|(cell, color)| nonogram::Move::marking(cell, Some(color))).collect();
        moves.sort_by_key(|m| m.mark() != Some(0));
        moves
    }
}

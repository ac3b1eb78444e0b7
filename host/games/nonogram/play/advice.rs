//! Hints, and the moves that finish a game, as far as a variant's hooks allow them.

use anyhow::{Context, Result, ensure};
use gridlet_core::nonogram::{self, Reason};
use gridlet_core::{Effort, Game, Playable, Status, Verb};
use serde_json::json;

use super::NonogramPlay;
use crate::games::nonogram::answer::{Answer, names, some_of};
use crate::games::nonogram::hooked::{Plan, Survey, winning_order};
use crate::games::nonogram::lines::broken_lines;
use crate::games::nonogram::{CoreGame, memory};
use crate::games::{Advise, Control, Effect, Hint, HintStep, Move, Referee, Search};
use crate::work::{Stopped, Work};

const UNSOLVED: &str = "Not solved yet, and no clue is broken.";
const NO_WAY: &str = "no way to win was found that this variant's hooks allow";

impl Advise for NonogramPlay {
    fn check(&self, search: &Search<'_>) -> Result<Effect> {
        let (view, work) = (self.game.view(), search.work);
        let (broken, status) =
            (broken_lines(view), search.referee.map_or(self.game.status(), Referee::status));
        let fits = self.game.status() == Status::Won;
        let broken_text = format!("The marks break the clues of {}.", some_of(&broken));
        let (valid, text) = match (status, search.referee) {
            (Status::Won, _) if fits => (Some(true), "Solved: the filled cells fit every clue."),
            (Status::Won, _) => (Some(true), "Won, by this variant's hooks."),
            _ if !broken.is_empty() => (Some(false), &*broken_text),
            _ if status != self.game.status() => {
                (Some(false), "This variant's hooks allow no win here.")
            }
            // Where marks are scored, saying more than the board shows would give points away.
            _ if self.challenge.is_some() => (Some(true), UNSOLVED),
            _ if Answer::find(view, 1, work)?.is_impossible() => {
                (Some(false), "No clue is broken yet, but no solution keeps every mark.")
            }
            (_, Some(referee)) if self.plan_from_marks(referee, work)?.is_none() => (
                None,
                "No clue is broken, but no way to win was found that keeps every mark and that \
                 this variant's hooks allow.",
            ),
            _ => (Some(true), UNSOLVED),
        };
        Ok(Effect::says(text, json!({"valid": valid, "complete": status == Status::Won})))
    }

    fn hint(&mut self, search: &Search<'_>) -> Result<Hint> {
        let hint = self.advise(search)?;
        if let Some(challenge) = &mut self.challenge {
            let cells = hint.steps.iter().flat_map(|step| &step.cells);
            challenge.record_hint(self.puzzle.sheet.size, cells.copied());
        }
        Ok(hint)
    }

    fn solve(&mut self, search: &Search<'_>) -> Result<Effect> {
        self.challenge.iter_mut().for_each(nonogram::Challenge::reveal);
        let Some(referee) = search.referee else {
            return self.turn(self.completion(&self.solution(search.work)?));
        };
        let plan = self.plan(referee, search.work)?;
        search.work.check()?;
        let plan = plan.context(NO_WAY)?;
        // The blanks get their crosses, if the hooks leave room for that.
        let moves = self.completion(&plan.picture).into_iter().map(|m| Move::of(&*self.game, m));
        let is_wanted = |&m: &Move| m.action.verb == Verb::Fill || referee.allows(m);
        let moves: Vec<_> = moves.filter(is_wanted).collect();
        Ok(Effect::moves(referee.winning_order(&moves, search.work)?.unwrap_or(plan.moves)))
    }
}

impl NonogramPlay {
    fn advise(&self, search: &Search<'_>) -> Result<Hint> {
        let (game, view, work) = (&*self.game, self.game.view(), search.work);
        let hint =
            work.think(game, &mut CoreGame::hinting(view, Effort::Most), memory(view.clues()))?;
        let Some(referee) = search.referee else { return Ok(self.explain(hint)) };

        // Every hint brings the marks nearer to the plan's picture, so they cannot go in circles.
        let plan = self.plan(referee, &work.at_most(work.left() / 2))?;
        let Plan { picture, moves } = plan.context(NO_WAY)?;
        let is_wanted = |m: nonogram::Move| {
            let wanted = Some(picture[view.size().index(m.cell())]);
            let helps = m.mark() == wanted || (m.mark().is_none() && view.at(m.cell()) != wanted);
            helps && referee.allows(Move::of(game, m))
        };
        // The words name all of the hint's moves, so none of them may be forbidden.
        if hint.moves(view).all(is_wanted)
            && let Some(after) = referee.after(Move::of(game, hint.next))
            && winning_order(&self.puzzle.sheet, &picture, &*after, work)?.is_some()
        {
            return Ok(self.explain(hint));
        }
        let next = *moves.first().context(NO_WAY)?;
        let text = format!(
            "The variant rules out the simplest step; a way to win has `{}`.",
            self.spell(next)
        );
        let steps = vec![HintStep::new(text, Vec::from_iter(next.action.cell))];
        Ok(Hint { steps, next, json: json!({"reason": "search"}) })
    }

    fn explain(&self, hint: nonogram::Hint) -> Hint {
        let step = HintStep::of(&hint, &*self.game);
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
        let json = json!({"reason": reason, "line": line, "cells": names(&step.cells)});
        Hint { steps: vec![step], next: Move::of(&*self.game, hint.next), json }
    }

    /// A solution that keeps the marks or, failing that, any.
    fn solution(&self, work: &Work) -> Result<Vec<u8>> {
        let mut answer = Answer::find(self.game.view(), 1, work)?;
        if answer.is_impossible() {
            answer = Answer::find(self.game.puzzle().view(), 1, work)?;
        }
        ensure!(!answer.is_impossible(), "the puzzle has no solution");
        Ok(answer.solutions.into_iter().next().ok_or(Stopped::OutOfTime)?)
    }

    /// As [`solution`](Self::solution), among those that win under the hooks.
    fn plan(&self, referee: &dyn Referee, work: &Work) -> Result<Option<Plan>> {
        let afresh = || Survey::of(&self.puzzle, &self.puzzle.sheet.givens, 1, referee, work);
        match self.plan_from_marks(referee, work)? {
            None => Ok(afresh()?.plans.pop()),
            plan => Ok(plan),
        }
    }

    fn plan_from_marks(&self, referee: &dyn Referee, work: &Work) -> Result<Option<Plan>> {
        let view = self.game.view();
        let marks = view.size().cells().filter_map(|cell| Some((cell, view.at(cell)?)));
        Ok(Survey::of(&self.puzzle, &Vec::from_iter(marks), 1, referee, work)?.plans.pop())
    }

    /// The moves that turn the marks into `picture`: the crosses first, so that a fill wins.
    fn completion(&self, picture: &[u8]) -> Vec<nonogram::Move> {
        let cells = self.puzzle.sheet.size.cells().zip(picture.iter().copied());
        let wrong = cells.filter(|&(cell, color)| self.game.view().at(cell) != Some(color));
        let mut moves: Vec<_> =
            wrong.map(|(cell, color)| nonogram::Move::marking(cell, Some(color))).collect();
        moves.sort_by_key(|m| m.mark() != Some(0));
        moves
    }
}

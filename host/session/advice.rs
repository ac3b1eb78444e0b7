//! Hints and solutions, as far as a variant's hooks allow them.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::Round;
use super::moves::Forbidden;
use crate::games::{Effect, Hint, HintStep, Move, Puzzle, Report};
use crate::render::wrap;
use crate::work::Work;

/// Of a hint with more steps, only the last few that were asked for are shown.
const MOST_STEPS_SHOWN: usize = 5;
const RECENT_STEPS: usize = 3;
const LONGEST_STEP: usize = 400;

impl Round {
    pub fn check(&mut self) -> Result<Effect> {
        let mut effect = self.search(&self.work()?, |play, search| play.check(search))?;
        effect.add_line(&self.ruling_text().unwrap_or_default());
        Ok(effect)
    }

    /// The next step of this position's hint, and the move that the hint leads to.
    pub fn hint(&mut self) -> Result<(Effect, Move)> {
        ensure!(!self.position.status().is_over(), "the game is over");
        let work = self.work()?;
        let mut hint =
            self.attempt(|round| round.search(&work, |play, search| play.hint(search)))?;
        if self.variant.hooks.objection(&self.position, hint.next)?.is_some() {
            hint = self.any_allowed_move()?;
        }
        let rule = self.variant.about();
        if let Some(at) = hint.steps.iter().position(|it| it.needs_rule && !rule.is_empty()) {
            let text = format!("Recall the rule: {rule}");
            let cells = hint.steps[at].cells.clone();
            let parts = wrap(&text, LONGEST_STEP).into_iter();
            hint.steps.splice(at..at, parts.map(|part| HintStep::new(part, cells.clone())));
        }
        self.aided = true;
        self.hint_steps = hint.steps.len().min(self.hint_steps + 1);

        let (asked, count) = (self.hint_steps, hint.steps.len());
        let is_long = count > MOST_STEPS_SHOWN;
        let shown =
            &hint.steps[if is_long { asked.saturating_sub(RECENT_STEPS) } else { 0 }..asked];
        let mut lines: Vec<_> = shown.iter().map(|step| step.text.clone()).collect();
        let place = if is_long { format!("Step {asked} of {count}. ") } else { String::new() };
        lines.extend((asked < count).then(|| format!("({place}Ask again for more.)")));
        let (highlight, targets) =
            shown.last().map(|step| (step.cells.clone(), step.targets.clone())).unwrap_or_default();

        let steps: Vec<_> = hint.steps.iter().map(|step| step.text.as_str()).collect();
        let name = |&cell| self.variant.game.notation.name(self.position.size(), cell);
        let mut json = json!({
            "move": self.position.script_move(hint.next).json(),
            "text": steps.join(" "),
            "steps": steps,
            "cells": highlight.iter().map(name).collect::<Vec<_>>(),
            "targets": targets.iter().map(name).collect::<Vec<_>>(),
        });
        if let (Value::Object(keys), Value::Object(own)) = (&mut json, hint.json.take()) {
            keys.extend(
                own.into_iter().filter(|(key, _)| !["move", "text", "steps"].contains(&&**key)),
            );
        }
        Ok((Effect { highlight, targets, ..Effect::says(lines.join("\n"), json) }, hint.next))
    }

    /// The `count` best moves, in a game that can rank them.
    pub fn best_moves(&mut self, count: usize) -> Result<Effect> {
        ensure!(!self.position.status().is_over(), "the game is over");
        let effect = self.search(&self.work()?, |play, search| play.best_moves(count, search))?;
        self.aided = true;
        Ok(effect)
    }

    /// Reviews the moves of `record`, in a round of it in which nothing has happened yet.
    pub(super) fn review<'a>(
        &mut self,
        record: &'a dyn Puzzle,
        work: &Work,
    ) -> Result<Box<dyn Report + 'a>> {
        self.variant.hooks.begin(&mut self.position)?;
        self.search(work, |_, search| record.review(search))
    }

    fn any_allowed_move(&self) -> Result<Hint> {
        let next =
            self.legal_moves()?.into_iter().next().context("this variant's hooks allow no move")?;
        let text = format!(
            "The move that the rules suggest is forbidden here, but `{}` is allowed.",
            self.position.play.spell(next)
        );
        Ok(Hint {
            steps: vec![HintStep::new(text, Vec::from_iter(next.action.cell))],
            next,
            json: Value::Null,
        })
    }

    /// Plays the game to its end as one turn, or as far as the hooks let it go.
    pub fn solve(&mut self, work: &Work) -> Result<Effect> {
        ensure!(self.position.ruling.outcome.is_none(), "the game is over");
        let effect = self.attempt(|round| {
            let mut effect = round.search(work, |play, search| play.solve(search))?;
            let start = round.position.history.count();
            // Solving may have used all the time, and making the moves must not fail for that.
            match round.take_turn(&mut effect, None, &round.work()?) {
                Err(error) if error.is::<Forbidden>() && round.position.history.count() > start => {
                    effect.moves = round.position.history.since(start).collect();
                    effect.text = format!(
                        "A hook stopped the solution after {} moves: {error}",
                        effect.moves.len()
                    );
                    round.end_turn(None);
                }
                outcome => outcome?,
            }
            Ok(effect)
        })?;
        self.aided = true;
        self.is_given_up |= !effect.moves.is_empty();
        Ok(effect)
    }
}

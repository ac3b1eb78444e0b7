//! Solving, checking and rating a puzzle, under its variant's hooks.

use std::rc::Rc;

use anyhow::Result;
use serde_json::{Value, json};

use super::Round;
use crate::games::{Facts, Puzzle, Report, Search};
use crate::options::Options;
use crate::variant::Variant;
use crate::work::Work;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Solve,
    Check,
    Rate,
    Review,
    Analyze,
}

impl Question {
    pub fn ask<'a>(
        self,
        puzzle: &'a dyn Puzzle,
        options: &Options,
        search: &Search<'_>,
    ) -> Result<Box<dyn Report + 'a>> {
        match self {
            Self::Solve => puzzle.solve(options, search),
            Self::Check => puzzle.check(options, search),
            Self::Rate => puzzle.rate(options, search),
            Self::Analyze => puzzle.analyze(search),
            Self::Review => puzzle.review(search),
        }
    }

    /// Plays the puzzle's record through the hooks of `variant`, and asks from there.
    pub fn ask_under<'a>(
        self,
        variant: &Rc<Variant>,
        puzzle: &'a dyn Puzzle,
        options: &Options,
        work: &Work,
    ) -> Result<Box<dyn Report + 'a>> {
        let game = variant.hooks.have_a_say().then(|| variant.start(puzzle, options, 0).ok());
        // What cannot be played, as a puzzle without a solution, no hook can ever see.
        let Some(play) = game.flatten() else {
            return self.ask(puzzle, options, &Search::new(work));
        };
        let mut round = Round::blank(variant.clone(), options.clone(), 0, play, work.resources());
        if self == Self::Review {
            return round.review(puzzle, work);
        }
        round.replay_record()?;
        let Some(text) = round.ruling_text() else {
            let ask = |search: &Search<'_>| self.ask(puzzle, options, search);
            return variant.hooks.referee(&round.position, work, ask);
        };
        let keys = match self {
            Self::Check => puzzle.check(options, &Search::new(work))?.json(),
            _ => json!({ "winner": null, "status": null }),
        };
        Ok(Box::new(Facts { json: ended(keys, &round), text }))
    }
}

/// The keys of a verdict, for a game that a hook has ended. What the rules alone say no longer holds.
fn ended(mut verdict: Value, round: &Round) -> Value {
    for (key, value) in verdict.as_object_mut().into_iter().flatten() {
        *value = match key.as_str() {
            "winner" => round.position.winner_name().into(),
            "status" => "over".into(),
            _ if value.is_array() => json!([]),
            _ => Value::Null,
        };
    }
    verdict["state"] = round.position.state().into();
    verdict
}

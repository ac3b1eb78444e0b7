//! Solving, checking and rating a puzzle, under its variant's hooks.

use std::rc::Rc;

use anyhow::Result;
use serde_json::json;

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
            Self::Check => puzzle.check_under(options, search),
            Self::Rate => puzzle.rate(options, search),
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
        let round = Round::replaying(variant.clone(), options.clone(), 0, play)?;
        if let Some(text) = round.ruling_text() {
            let (state, winner) = (round.position.state(), round.position.winner_name());
            let json = json!({ "winner": winner, "status": "over", "state": state });
            return Ok(Box::new(Facts { json, text }));
        }
        variant.hooks.referee(&round.position, work, |search| self.ask(puzzle, options, search))
    }
}

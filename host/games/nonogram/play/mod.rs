//! A nonogram being played, alone or as a round of the challenge.

mod advice;
mod control;

use std::any::Any;

use anyhow::{Context, Result};
use gridlet_core::nonogram::{Challenge, Line};
use gridlet_core::{Cell, Game, Status};
use serde_json::{Value, json};

use super::CoreGame;
use super::answer::{names, some_of};
use super::lines::broken_lines;
use super::puzzle::NonogramPuzzle;
use crate::games::{self, Keep, Play, Puzzle, Show};
use crate::render::Picture;
use crate::work::Work;

#[derive(Clone)]
pub struct NonogramPlay {
    pub puzzle: NonogramPuzzle,
    game: Box<CoreGame>,
    /// It outlives undo and restart, and passes to the next round.
    pub challenge: Option<Challenge>,
    /// The colour that the play screen fills with.
    brush: u8,
    /// On the play screen, where a range begins, and the last mark, which a drag goes on with.
    anchor: Option<Cell>,
    stroke: Option<u8>,
}

impl NonogramPlay {
    pub fn new(
        puzzle: NonogramPuzzle,
        mut challenge: Option<Challenge>,
        work: &Work,
    ) -> Result<Self> {
        if let Some(challenge) = &mut challenge {
            challenge.begin_round(puzzle.rules, puzzle.sheet.size)?;
        }
        let game = puzzle.game(challenge.is_some(), work)?;
        Ok(Self { puzzle, game, challenge, brush: 1, anchor: None, stroke: None })
    }

    fn colors(&self) -> u8 {
        self.game.puzzle().clues().colors()
    }

    /// The score, the wins and the lives, as far as this game has them.
    fn standing(&self) -> Option<String> {
        if let Some(challenge) = self.challenge {
            let (score, wins) = (challenge.score(), challenge.wins());
            return Some(match challenge.is_over() {
                true => {
                    format!("That is {wins} wins: the challenge is over. Final score: {score}.")
                }
                false => format!("Score {score}, with {wins} of {} wins.", Challenge::WINS),
            });
        }
        let score = self.game.score().map(|score| format!("Score {score}."));
        let lives = self.game.lives().map(|lives| format!("Lives left: {lives}."));
        let parts: Vec<_> = score.into_iter().chain(lives).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}

impl Show for NonogramPlay {
    fn game(&self) -> &dyn games::AnyGame {
        &*self.game
    }

    fn score(&self) -> Option<i64> {
        self.challenge.map(|challenge| challenge.score()).or(self.game.score()).map(i64::from)
    }

    fn final_score(&self) -> Option<i64> {
        self.challenge.filter(Challenge::is_over).and(self.score())
    }

    fn at(&self, cell: Cell) -> Value {
        self.game.view().at(cell).into()
    }

    fn json(&self) -> Value {
        let mut json = self.puzzle.sheet.json();
        let subject = self.puzzle.sheet.look.subject();
        if self.game.status() == Status::Won && !subject.is_empty() {
            json["title"] = subject.into();
        }
        json["colors"] = self.colors().into();
        json["broken"] = names(&broken_lines(self.game.view()));
        if let Some(lives) = self.game.lives() {
            json["lives"] = lives.into();
        }
        if self.game.rules().is_judged() {
            json["mistakes"] = self.game.mistakes().into();
        }
        if let Some(challenge) = self.challenge {
            json["wins"] = challenge.wins().into();
            json["challenge_over"] = challenge.is_over().into();
        }
        json
    }

    fn picture(&self) -> Picture {
        let is_won = self.game.status() == Status::Won;
        self.puzzle.sheet.look.game(self.game.view(), is_won).highlighting(self.anchor.as_slice())
    }

    fn caption(&self) -> String {
        let view = self.game.view();
        let (title, broken) = (self.puzzle.sheet.look.subject(), broken_lines(view));
        let state = match self.game.status() {
            Status::Won if title.is_empty() => "Solved!".into(),
            Status::Won => format!("Solved: {title}"),
            Status::Lost => "That was the last life.".into(),
            _ if !broken.is_empty() => format!("Broken: {}.", some_of(&broken)),
            _ => {
                let lines = Line::all(self.game.puzzle().size());
                let met = lines.clone().filter(|&line| view.is_met(line)).count();
                format!("{met} of {} clues are met.", lines.count())
            }
        };
        let is_between_rounds = |ledger: &Challenge| !ledger.is_counting() && !ledger.is_over();
        let next = self.challenge.filter(is_between_rounds).map(|_| {
            "This round earns no more; `new nonogram --size 4x4` (3x3 to 6x6) starts the next."
                .into()
        });
        let is_fresh = || {
            self.game.puzzle().size().cells().all(|cell| view.at(cell) == view.clues().given(cell))
        };
        let verdict =
            self.puzzle.verdict.as_ref().filter(|_| is_fresh()).map(|found| found.summary());
        let first: Vec<_> = [state].into_iter().chain(self.standing()).collect();
        [first.join(" ")].into_iter().chain(next.or(verdict)).collect::<Vec<_>>().join("\n")
    }
}

impl Keep for NonogramPlay {
    fn carry_over(&mut self, present: &dyn Play) -> Result<()> {
        let present: &Self = (present as &dyn Any).downcast_ref().context("it is another game")?;
        (self.challenge, self.brush, self.anchor) =
            (present.challenge, present.brush, present.anchor);
        Ok(())
    }

    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(self.puzzle.clone())
    }

    fn memo(&self) -> Value {
        self.challenge.map_or(Value::Null, |challenge| json!({"challenge": challenge.to_bytes()}))
    }

    fn recall(&mut self, memo: &Value) -> Result<()> {
        let Some(bytes) = memo.get("challenge") else { return Ok(()) };
        let bytes: Vec<u8> = serde_json::from_value(bytes.clone())?;
        if self.challenge.is_none() {
            *self = Self::new(self.puzzle.clone(), Some(Challenge::new()), &Work::default())?;
        }
        self.challenge = Some(Challenge::from_bytes(&bytes)?);
        Ok(())
    }
}

//! Reports on a position: its solution, its rating, and whether it can be solved.

use std::io::Write;

use anyhow::Result;
use gridlet_core::slide::{Motion, SolveError};
use gridlet_core::{Game, Status};
use serde_json::{Value, json};

use super::search::{self, Failure, Found, Outcome, Wait};
use super::{SlideGame, commands, hooked};
use crate::games::{Facts, Report, Search};
use crate::phrases::counted;
use crate::render::{Canvas, Picture};

const LINE_WIDTH: usize = 78;

pub struct Answer {
    start: SlideGame,
    pub outcome: Outcome,
}

impl Answer {
    pub fn find(start: &SlideGame, wait: Wait, search: &Search<'_>) -> Result<Self> {
        let outcome = match search.referee {
            Some(referee) => hooked::solve(referee, wait, search.work),
            None => search::solve(start, wait, search.work),
        };
        Ok(Self { start: start.clone(), outcome: outcome? })
    }

    fn status(&self) -> &'static str {
        match self.outcome {
            Ok(_) => "solved",
            Err(failure) if failure.is_proof() => "none",
            Err(_) => "unknown",
        }
    }

    /// The solution's length, or why there is none.
    pub fn summary(&self) -> String {
        let solution = match &self.outcome {
            Ok(solution) => solution,
            Err(failure) => return failure.to_string(),
        };
        let steps = match solution.steps.len() {
            steps if steps == solution.moves as usize => String::new(),
            steps => format!(" ({steps} steps)"),
        };
        let proof =
            if solution.is_optimal { "the fewest possible" } else { "not proved the fewest" };
        format!("{}{steps}, {proof}", counted(solution.moves as usize, "move"))
    }

    /// A position is as hard as its shortest solution is long.
    pub fn rating(self) -> Box<dyn Report> {
        let Ok(best) = &self.outcome else { return Box::new(self) };
        let json = json!({ "status": "solved", "rating": best.moves, "optimal": best.is_optimal });
        Box::new(Facts { json, text: self.summary() })
    }

    fn phrases(&self) -> Vec<String> {
        commands::spell(&self.start, self.outcome.as_ref().map_or(&[], |found| &found.steps))
    }

    /// The solution as `move` takes it, in lines that fit a terminal.
    pub fn lines(&self) -> String {
        let mut lines: Vec<String> = Vec::new();
        for phrase in self.phrases() {
            match lines.last_mut() {
                Some(line) if line.len() + phrase.len() < LINE_WIDTH => line.push_str(&phrase),
                _ => lines.push(phrase),
            }
        }
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }
}

impl Report for Answer {
    fn json(&self) -> Value {
        let Ok(solution @ Found { steps, .. }) = &self.outcome else {
            return json!({ "status": self.status(), "optimal": false, "reason": self.summary() });
        };
        let rules = self.start.rules();
        let letters = steps.iter().map(|step| step.direction.letter());
        let moves: String =
            if rules.has_leaps() { self.phrases().concat() } else { letters.collect() };
        let mut json = json!({
            "status": self.status(),
            "moves": moves,
            "length": solution.moves,
            "optimal": solution.is_optimal,
        });
        if !rules.has_one_blank() || rules.has_leaps() {
            json["steps"] = steps.len().into();
            json["cells"] = steps.iter().map(|step| step.cell.to_string()).collect();
        }
        json
    }

    fn text(&self) -> Canvas {
        Canvas::from_text(&format!("{}: {}\n{}", self.status(), self.summary(), self.lines()))
    }

    fn picture(&self) -> Result<Picture> {
        let words = [self.summary(), self.phrases().concat()];
        Ok(Picture::of(&self.start.view()).with_words(words))
    }

    fn write(&self, _: &str, out: &mut Vec<u8>) -> Result<()> {
        let line = self.phrases().concat();
        Ok(writeln!(out, "{}", if self.is_unsolved() { self.status() } else { line.trim_end() })?)
    }

    fn is_unsolved(&self) -> bool {
        self.outcome.is_err()
    }
}

/// Whether `board` is solved or can be, in words and as JSON.
pub fn judge(board: &SlideGame, search: &Search<'_>) -> Result<(String, Value)> {
    let (view, is_complete) = (board.view(), board.status() == Status::Won);
    let failure = match search::obstacle(view) {
        obstacle if search.referee.is_some() || obstacle == Some(SolveError::NeedsSearch) => {
            Answer::find(board, Wait::Never, search)?.outcome.err()
        }
        obstacle => obstacle.map(Failure::Solve),
    };
    let off = format!("{} misplaced", counted(view.misplaced(), piece_word(board)));
    let (solvable, text) = match failure {
        None if is_complete => (Some(true), "solved".to_owned()),
        None => (Some(true), format!("{off}; the goal can be reached")),
        Some(failure) if failure.is_proof() => (Some(false), failure.to_string()),
        Some(_) => {
            (None, format!("{off}; the search could not tell whether the goal can be reached"))
        }
    };
    let mut json = json!({
        "valid": true,
        "complete": is_complete,
        "solvable": solvable,
        "misplaced": view.misplaced(),
    });
    if solvable != Some(true) {
        json["reason"] = text.clone().into();
    }
    Ok((text, json))
}

pub fn piece_word(board: &SlideGame) -> &'static str {
    if board.rules().motion() == Motion::Blocks { "block" } else { "tile" }
}

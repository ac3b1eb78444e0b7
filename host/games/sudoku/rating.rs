//! What `rate` says.

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{Difficulty, HintError, Rater, Rating, View};
use serde_json::{Value, json};

use super::MEMORY;
use super::count::End;
use super::puzzle::SudokuPuzzle;
use crate::games::{Report, Search};
use crate::render::Canvas;
use crate::work::Stopped;

pub const DIFFICULTIES: &[(&str, Difficulty)] = &[
    ("gentle", Difficulty::Gentle),
    ("easy", Difficulty::Easy),
    ("medium", Difficulty::Medium),
    ("hard", Difficulty::Hard),
    ("expert", Difficulty::Expert),
];

const OUT_OF_TIME: Rated = Rated::Not("unknown", "the time ran out");
const IN_DOUBT: Rated = Rated::Not("unknown", "the hooks leave it open which solutions count");

/// Rates the puzzle's givens.
pub fn rate(puzzle: &SudokuPuzzle, search: &Search<'_>) -> Result<Box<dyn Report>> {
    if search.referee.is_some() {
        let count = puzzle.count(2, search)?;
        match (count.status(), count.end) {
            ("unknown", End::OutOfTime) => return Ok(Box::new(OUT_OF_TIME)),
            ("unknown", _) => return Ok(Box::new(IN_DOUBT)),
            _ => {}
        }
    }
    let rate = |view: View<'_>| {
        search.work.lend(MEMORY, |arena| search.work.run(&mut Rater::new(view, arena)))
    };
    Ok(Box::new(match puzzle.with_view(rate)? {
        Ok(Ok(rating)) => Rated::As(rating),
        Ok(Err(HintError::NoSolution)) => Rated::Not("none", "the puzzle has no solution"),
        Ok(Err(HintError::Multiple)) => Rated::Not("multiple", "the puzzle has several solutions"),
        Err(Stopped::OutOfTime) => OUT_OF_TIME,
        Ok(Err(error)) => return Err(error.into()),
        Err(stopped) => return Err(stopped.into()),
    }))
}

enum Rated {
    As(Rating),
    /// The status, and what it means.
    Not(&'static str, &'static str),
}

impl Report for Rated {
    fn json(&self) -> Value {
        match *self {
            Self::As(rating) => {
                json!({ "status": "unique", "rating": number(rating), "difficulty": difficulty_name(rating.difficulty()) })
            }
            Self::Not(status, _) => json!({ "status": status, "rating": null }),
        }
    }

    fn text(&self) -> Canvas {
        Canvas::from_text(&match *self {
            Self::As(rating) => described(rating),
            Self::Not(_, why) => format!("No rating: {why}."),
        })
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        ensure!(format == "line", "a rating cannot be written as `{format}`");
        match *self {
            Self::As(rating) => out.extend(format!("{rating}\n").bytes()),
            Self::Not(status, _) => out.extend(format!("{status}\n").bytes()),
        }
        Ok(())
    }

    fn is_unsolved(&self) -> bool {
        matches!(self, Self::Not("none" | "unknown", _))
    }
}

/// A rating with its band, as a sentence.
pub fn described(rating: Rating) -> String {
    let bound = if rating == Rating::TRIAL { " or more" } else { "" };
    format!("Rating {rating}{bound}: {}.", difficulty_name(rating.difficulty()))
}

pub fn difficulty_name(difficulty: Difficulty) -> &'static str {
    let named = DIFFICULTIES.iter().find(|(_, known)| *known == difficulty);
    named.expect("every difficulty is listed").0
}

/// A rating as JSON has it.
pub fn number(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

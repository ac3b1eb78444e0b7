//! What `solve`, `rate` and `check` say about a puzzle.

use anyhow::Result;
use gridlet_core::nonogram::{Difficulty, Line};
use serde_json::{Value, json};

use super::answer::{Answer, names, some_of};
use super::formats;
use super::hooked::winning_order;
use super::lines::broken_lines;
use super::puzzle::NonogramPuzzle;
use super::sheet::Sheet;
use crate::games::{Facts, Report, Search, json_grid};
use crate::render::{Canvas, Picture, style};

/// What `--difficulty` takes. The first for each is the one that is shown.
pub const DIFFICULTIES: &[(&str, Difficulty)] = &[
    ("easy", Difficulty::Line),
    ("medium", Difficulty::Probing),
    ("hard", Difficulty::Search),
    ("line", Difficulty::Line),
    ("probing", Difficulty::Probing),
    ("search", Difficulty::Search),
];

struct Solved<'a> {
    puzzle: &'a NonogramPuzzle,
    answer: Answer,
    /// Whether the file had a picture that is no solution.
    misfit: bool,
}

const MISFIT: &str = "The picture in the file does not fit its clues, and was ignored.";

pub fn solve<'a>(
    puzzle: &'a NonogramPuzzle,
    limit: u64,
    search: &Search<'_>,
) -> Result<Box<dyn Report + 'a>> {
    let limit = limit.try_into().unwrap_or(u32::MAX);
    let answer = Answer::find(puzzle.core().view(), limit, search.work)?;
    let misfit = puzzle.sheet.picture.is_some() && !puzzle.core().has_picture();
    Ok(Box::new(Solved { puzzle, answer: answer.under(puzzle, limit, search)?, misfit }))
}

impl Report for Solved<'_> {
    fn json(&self) -> Value {
        let (size, mut json) = (self.puzzle.sheet.size, json!({}));
        self.answer.add_verdict(&mut json);
        let grid = |cells: &Vec<u8>| json_grid(size, |cell| cells[size.index(cell)]);
        json["solution"] = self.answer.solutions.first().map(grid).into();
        if self.misfit {
            json["warning"] = MISFIT.into();
        }
        json
    }

    fn text(&self) -> Canvas {
        let picture = self.picture().ok().filter(|_| !self.answer.solutions.is_empty());
        let mut canvas = picture.map(|picture| picture.bare_canvas()).unwrap_or_default();
        canvas.push_text(self.puzzle.sheet.look.subject(), style::STRONG);
        canvas.push_text(&self.answer.summary(), style::PLAIN);
        canvas.push_text(if self.misfit { MISFIT } else { "" }, style::PLAIN);
        canvas
    }

    fn picture(&self) -> Result<Picture> {
        let Some(cells) = self.answer.solutions.first() else { return self.puzzle.picture() };
        let picture = self.puzzle.sheet.look.solution(self.puzzle.core().view(), cells);
        Ok(picture.highlighting(&self.answer.differences))
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        let picture = self.answer.solutions.first().cloned();
        let sheet = Sheet { picture, ..(*self.puzzle.sheet).clone() };
        formats::write(format, self.puzzle.rules, &sheet, out)
    }

    fn is_unsolved(&self) -> bool {
        self.answer.is_unsolved()
    }
}

struct Rated(Answer);

pub fn rate(puzzle: &NonogramPuzzle, search: &Search<'_>) -> Result<Box<dyn Report>> {
    let answer = Answer::search(puzzle.core().view(), 2, true, search.work)?;
    Ok(Box::new(Rated(answer.under(puzzle, 2, search)?)))
}

impl Rated {
    /// The difficulty, with its name for `--difficulty`.
    fn difficulty(&self) -> Option<(&'static str, Difficulty)> {
        let difficulty = self.0.difficulty()?;
        DIFFICULTIES.iter().copied().find(|&(_, named)| named == difficulty)
    }
}

impl Report for Rated {
    fn json(&self) -> Value {
        let (name, difficulty) = self.difficulty().unzip();
        let mut json = json!({"rating": difficulty.map(|difficulty| difficulty.to_string()), "difficulty": name});
        self.0.add_verdict(&mut json);
        json
    }

    fn text(&self) -> Canvas {
        let rating =
            self.difficulty().map_or(String::new(), |(name, difficulty)| match difficulty {
                Difficulty::Line => format!("{name}: line logic is enough. "),
                Difficulty::Probing => {
                    format!("{name}: line logic stalls, but probing is enough. ")
                }
                _ => format!("{name}: line logic and probing stall, so it needs search. "),
            });
        Canvas::from_text(&format!("{rating}{}", self.0.summary()))
    }

    fn is_unsolved(&self) -> bool {
        self.0.is_unsolved()
    }
}

/// Judges the picture that came with the puzzle or, without one, its givens.
pub fn check(puzzle: &NonogramPuzzle, search: &Search<'_>) -> Result<Box<dyn Report>> {
    let sheet = &puzzle.sheet;
    let mut position = Sheet::clone(sheet);
    if let Some(picture) = &sheet.picture {
        // A colour that no clue has cannot be given, and breaks its lines as any ink would.
        let marks = picture.iter().map(|&color| Some(color.min(sheet.colors())));
        position.set_givens(&marks.collect::<Vec<_>>())?;
    }
    let core = position.compact(puzzle.rules)?;
    let view = core.view();
    let broken = broken_lines(view);
    let is_complete = Line::all(sheet.size).all(|line| view.is_met(line));
    if let (true, Some(picture), Some(referee)) = (is_complete, &sheet.picture, search.referee)
        && winning_order(sheet, picture, referee, search.work)?.is_none()
    {
        let text = "The picture fits every clue, but no order of moves was found in which the hooks \
                    let it win.";
        let json = json!({"valid": null, "complete": false, "broken": [], "reason": text});
        return Ok(Box::new(Facts { json, text: text.into() }));
    }
    let text = match (&broken[..], is_complete) {
        ([], true) => "The picture fits every clue.".into(),
        ([], false) => "No clue is broken; `solve` tells whether there is a solution.".into(),
        (lines, _) => format!("The cells break the clues of {}.", some_of(lines)),
    };
    let json =
        json!({"valid": broken.is_empty(), "complete": is_complete, "broken": names(&broken)});
    Ok(Box::new(Facts { json, text }))
}

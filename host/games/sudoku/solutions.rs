//! What `solve --all` says.

use anyhow::{Result, ensure};
use gridlet_core::{Cell, Game};
use serde_json::{Value, json};

use super::count::{self, Count, End, open_cells, solve_with};
use super::puzzle::{SudokuPuzzle, json_digits};
use super::{CoreGame, formats};
use crate::games::{Report, Search};
use crate::options::Options;
use crate::render::{Canvas, Picture, style};
use crate::work::Stopped;

/// The most that are listed without `--limit`.
const USUAL_LIMIT: u64 = 1000;

pub struct Solutions<'a> {
    puzzle: &'a SudokuPuzzle,
    grids: Vec<Vec<u8>>,
    end: End,
}

impl<'a> Solutions<'a> {
    pub fn find(puzzle: &'a SudokuPuzzle, options: &Options, search: &Search<'_>) -> Result<Self> {
        ensure!(!options.is_on("explain"), "give `--all` or `--explain`, not both");
        let limit = options.text("limit").map_or(Ok(USUAL_LIMIT), |_| options.limit())?;
        let mut found = Self { puzzle, grids: Vec::new(), end: End::AllCounted };
        match found.list(limit.try_into().unwrap_or(usize::MAX), search) {
            Err(error) if error.downcast_ref() == Some(&Stopped::OutOfTime) => {
                found.end = End::OutOfTime
            }
            outcome => outcome?,
        }
        Ok(found)
    }

    /// Splits the grids by one cell after another, until a branch holds a single solution.
    fn list(&mut self, limit: usize, search: &Search<'_>) -> Result<()> {
        let start = CoreGame::new(self.puzzle.core());
        let view = start.view();
        let open: Vec<_> = open_cells(view).collect();
        let mut branches = vec![Vec::new()];
        while let Some(guesses) = branches.pop() {
            let Count { found, digits, .. } = solve_with(&start, &guesses, 2, search.work)?;
            match (found, search.referee) {
                (0, _) => {}
                _ if self.grids.len() == limit => {
                    self.end = End::AtLimit;
                    break;
                }
                (1, Some(referee)) if count::entry(referee, &digits, search.work)?.is_none() => {
                    self.end = End::InDoubt;
                }
                (1, _) => self.grids.push(digits),
                _ => {
                    let cell = open[guesses.len()];
                    let digits = Vec::from_iter(view.candidates(cell).iter());
                    branches.extend(
                        digits.iter().rev().map(|&it| [&guesses[..], &[(cell, it)]].concat()),
                    );
                }
            }
        }
        Ok(())
    }

    fn status(&self) -> &'static str {
        match (self.grids.len(), self.end) {
            (0, End::AllCounted) => "none",
            (1, End::AllCounted) => "unique",
            (2.., _) | (_, End::AtLimit) => "multiple",
            _ => "unknown",
        }
    }
}

impl Report for Solutions<'_> {
    fn json(&self) -> Value {
        let grids: Vec<_> =
            self.grids.iter().map(|it| json_digits(self.puzzle.geometry, it)).collect();
        json!({
            "status": self.status(),
            "count": grids.len(),
            "complete": self.end == End::AllCounted,
            "solution": grids.first(),
            "solutions": grids,
        })
    }

    fn text(&self) -> Canvas {
        let (mut canvas, size) = (Canvas::default(), self.puzzle.size());
        let empty = self.puzzle.with_view(|view| Picture::of(&view));
        let differs = |&cell: &Cell| {
            self.grids.iter().any(|it| it[size.index(cell)] != self.grids[0][size.index(cell)])
        };
        let differences = Vec::from_iter(size.cells().filter(differs));
        for (number, grid) in (1..).zip(&self.grids) {
            let filled = self.puzzle.filled(empty.clone(), grid);
            canvas.push_text(&format!("Solution {number}:"), style::PLAIN);
            canvas.paste(0, canvas.height(), &filled.highlighting(&differences).canvas());
        }
        let verdict = match (self.grids.len(), self.end) {
            (0, End::AllCounted) => "No solution.".into(),
            (1, End::AllCounted) => "The solution is unique.".into(),
            (count, End::AllCounted) => {
                format!("There are {count} solutions. They differ in the marked cells.")
            }
            (count, End::AtLimit) => {
                format!("There are more solutions than these {count}; `--limit N` lists more.")
            }
            (count, End::OutOfTime) => format!("The time ran out with {count} found."),
            (count, End::InDoubt) => {
                format!("The hooks allow {count}. No way was found to enter the rest.")
            }
        };
        canvas.push_text(&verdict, style::PLAIN);
        canvas
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        if self.grids.is_empty() {
            out.extend([self.status(), "\n"].concat().bytes());
        }
        self.grids
            .iter()
            .try_for_each(|grid| formats::write(format, self.puzzle.geometry, grid, out))
    }

    fn leaves_out(&self, _format: &str) -> Option<&'static str> {
        (self.end == End::AtLimit).then_some("there are more solutions; `--limit N` lists more")
    }

    fn is_unsolved(&self) -> bool {
        self.grids.is_empty() || self.end == End::OutOfTime
    }
}

//! What `solve` and `check` say.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use gridlet_core::Cell;
use gridlet_core::sudoku::{Cause, Conflict, Regions, Solver, View};
use serde_json::{Value, json};

use super::puzzle::{SudokuPuzzle, json_digits};
use super::{CELLS, draw, explain, formats, key, paint, with_workspace};
use crate::games::{Facts, Report};
use crate::options::Options;
use crate::render::{Canvas, Drawing, Style};
use crate::work::{Stopped, Work};

/// Why the counting of solutions ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    AllCounted,
    AtLimit,
    OutOfTime,
}

pub struct Answer<'a> {
    board: &'a SudokuPuzzle,
    count: u32,
    end: End,
    /// Starts with the first solution, if there is one.
    digits: [u8; CELLS],
    path: Option<Box<Facts>>,
}

impl<'a> Answer<'a> {
    pub fn find(board: &'a SudokuPuzzle, options: &Options, work: &Work) -> Result<Self> {
        let limit = options.limit()?.try_into().unwrap_or(u32::MAX);
        let mut digits = [0; CELLS];
        let (count, end) = board.with_view(|view| count(view, limit, &mut digits, work))?;
        let explain =
            || with_workspace(|workspace| explain::path(board.core().view(), work, workspace));
        let is_explained = options.is_on("explain") && count > 0 && end != End::OutOfTime;
        let path = is_explained.then(explain).transpose()?.map(Box::new);
        Ok(Self { board, count, end, digits, path })
    }

    fn status(&self) -> &'static str {
        match (self.count, self.end) {
            (0, End::AllCounted) => "none",
            (1, End::AllCounted) => "unique",
            (0 | 1, _) => "unknown",
            _ => "multiple",
        }
    }

    fn solution(&self) -> Option<&[u8]> {
        (self.count > 0).then(|| &self.digits[..self.board.size().area()])
    }

    fn verdict(&self) -> String {
        match (self.count, self.end) {
            (0, End::AllCounted) => match check(self.board.core().view()) {
                (facts, cells) if !cells.is_empty() => format!("No solution. {}", facts.text),
                _ => "No solution.".into(),
            },
            (1, End::AllCounted) => "The solution is unique.".into(),
            (count, End::AllCounted) => format!("There are {count} solutions; this is one."),
            (1, End::AtLimit) => "This is a solution; others were not looked for.".into(),
            (count, End::AtLimit) => format!("There are {count} solutions or more; this is one."),
            (0, End::OutOfTime) => "The time ran out before a solution was found.".into(),
            (count, End::OutOfTime) => format!("The time ran out with {count} found; this is one."),
        }
    }
}

/// Counts solutions up to `limit`, and copies the first to `digits`.
fn count(view: View<'_>, limit: u32, digits: &mut [u8], work: &Work) -> Result<(u32, End)> {
    with_workspace(|workspace| {
        let mut solver = Solver::new(view, workspace).with_limit(limit);
        let outcome = work.run_noting(&mut solver, |solver| match solver.so_far().count {
            0 | 1 => String::new(),
            count => format!("{count} solutions"),
        });
        let end = match outcome {
            Err(Stopped::OutOfTime) => End::OutOfTime,
            outcome if outcome??.is_complete => End::AllCounted,
            _ => End::AtLimit,
        };
        let first = solver.digits().unwrap_or_default();
        digits[..first.len()].copy_from_slice(first);
        Ok((solver.so_far().count, end))
    })
}

impl Report for Answer<'_> {
    fn json(&self) -> Value {
        let solution = self.solution().map(|digits| json_digits(self.board.size(), digits));
        let mut json =
            json!({ "status": self.status(), "count": self.count, "solution": solution });
        for (name, value) in self.path.iter().filter_map(|path| path.json.as_object()).flatten() {
            json[name] = value.clone();
        }
        json
    }

    fn text(&self) -> Canvas {
        let mut canvas = self.path.as_ref().map_or_else(Canvas::default, |path| path.text());
        if let Some(digits) = self.solution() {
            canvas.paste(0, canvas.height(), &paint::board(self.board.core().view(), digits));
        }
        canvas.push_text(&self.verdict(), Style::PLAIN);
        canvas
    }

    fn drawing(&self) -> Result<Drawing> {
        let puzzle = self.board.core();
        let mut drawing =
            draw::board(puzzle.view(), self.solution().unwrap_or(puzzle.view().givens()));
        if self.status() != "unique" {
            drawing.title = self.verdict();
        }
        Ok(drawing)
    }

    fn write(&self, format: &str, out: &mut Vec<u8>) -> Result<()> {
        match self.solution().filter(|_| self.count == 1 && self.end != End::OutOfTime) {
            Some(digits) => formats::write(format, self.board.size().width(), digits, out)?,
            None => out.extend([self.status(), "\n"].concat().bytes()),
        }
        Ok(())
    }

    fn is_unsolved(&self) -> bool {
        self.count == 0 || self.end == End::OutOfTime
    }
}

/// The cells that are in conflict.
pub fn conflicting(view: View<'_>) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    view.conflicts(|conflict| _ = cells.insert(conflict.cell));
    cells
}

/// The judgement of a position, and the cells that are in conflict.
pub fn check(view: View<'_>) -> (Facts, Vec<Cell>) {
    let mut faults = BTreeMap::<String, Vec<Cell>>::new();
    view.conflicts(|conflict| {
        faults.entry(fault(view, &conflict)).or_default().push(conflict.cell)
    });
    let cells: Vec<_> = conflicting(view).into_iter().collect();
    let lines: Vec<_> = faults
        .iter()
        .map(|(fault, cells)| format!("{fault}: {}.", key::names(cells.iter().copied())))
        .collect();
    let text = match view.digits().iter().filter(|&&digit| digit == 0).count() {
        _ if !lines.is_empty() => lines.join("\n"),
        0 => "The grid is complete and valid.".into(),
        1 => "No conflicts, with 1 cell to fill.".into(),
        empty => format!("No conflicts, with {empty} cells to fill."),
    };
    let names: Vec<_> = cells.iter().map(Cell::to_string).collect();
    let json =
        json!({ "valid": cells.is_empty(), "complete": view.is_complete(), "conflicts": names });
    (Facts { json, text }, cells)
}

fn fault(view: View<'_>, &Conflict { cell, cause, .. }: &Conflict<'_>) -> String {
    let repeats = |house: &str, index: u8| {
        format!("{} repeats in {house} {}", view.at(cell).unwrap_or_default(), index + 1)
    };
    match cause {
        Cause::Row => repeats("row", cell.row),
        Cause::Column => repeats("column", cell.column),
        Cause::Constraint(broken) => {
            let (label, place) = (broken.kind().label(), key::names(broken.cells().take(2)));
            if broken.is_absence() {
                format!("There is no {label} between {place}")
            } else {
                format!("The {label} at {} is broken", key::names(broken.cells().take(1)))
            }
        }
        _ => {
            let is_box = matches!(view.rules().regions(), Regions::Boxes(_));
            let region = view.regions().map_or(0, |regions| regions[view.size().index(cell)]);
            repeats(if is_box { "box" } else { "region" }, region)
        }
    }
}

//! Putting rows together into grids.

use std::mem::take;
use std::ops::ControlFlow::{self, Continue};

use anyhow::{Result, anyhow};

use super::Found;
use super::digits::{Symbol, from_symbols};
use super::frame::{self, is_padding};
use crate::games::sudoku::description::Description;

/// Rows are held back until a gap shows where their grids end, but no more than this, which the
/// usual sides all divide.
const MOST_HELD: usize = 5040;

/// The columns of a 9x9 grid that has an empty one between its boxes.
const SPACED_SIDE: u8 = 11;

/// A puzzle, or the fault that spoiled it, with its line.
type Located = (usize, Result<Description>);

pub struct Row {
    pub line: usize,
    /// Or why the line is no row.
    pub cells: Result<Vec<Symbol>, String>,
}

impl Row {
    fn cells(&self) -> &[Symbol] {
        self.cells.as_deref().unwrap_or_default()
    }
}

pub struct Rows {
    /// That of the rules, if they fix one.
    side: Option<u8>,
    /// The rows since the last gap.
    run: Vec<Row>,
    /// Earlier runs that do not make a grid yet.
    started: Vec<Row>,
}

impl Rows {
    pub const fn new(side: Option<u8>) -> Self {
        Self { side, run: Vec::new(), started: Vec::new() }
    }

    pub const fn is_empty(&self) -> bool {
        self.run.is_empty() && self.started.is_empty()
    }

    pub fn push(&mut self, row: Row, found: Found) -> ControlFlow<()> {
        self.run.push(row);
        if self.run.len() < MOST_HELD { Continue(()) } else { self.end(found) }
    }

    /// A blank line, which may end a grid or just a part of one.
    pub fn gap(&mut self, found: Found) -> ControlFlow<()> {
        let mut run = take(&mut self.run);
        if run.is_empty() {
            return Continue(());
        }
        if self.are_small_puzzles(&run) {
            self.close(found)?;
            if self.side.is_none() && may_be_one_grid(&run) {
                let doubt = "these may be sixteen 4x4 puzzles or one of 16x16; `--size` says which";
                return found(run[0].line, Err(anyhow!(doubt)));
            }
            return run.iter().try_for_each(|row| found(row.line, from_symbols(row.cells())));
        }
        let side = width(&self.started);
        if width(&run) != side || self.started.len() + run.len() > side {
            self.close(found)?;
        }
        self.started.append(&mut run);
        if self.started.len() < width(&self.started) { Continue(()) } else { self.close(found) }
    }

    /// Anything after which no grid goes on.
    pub fn end(&mut self, found: Found) -> ControlFlow<()> {
        self.gap(found)?;
        self.close(found)
    }

    /// Whether rows of 16 cells are each a 4x4 puzzle, and not the rows of a 16x16 one.
    fn are_small_puzzles(&self, run: &[Row]) -> bool {
        let is_low = |&symbol: &Symbol| symbol.is_blank() || matches!(symbol, Symbol::Number(..=4));
        let fits = |row: &Row| row.cells().len() == 16 && row.cells().iter().all(is_low);
        let is_empty = || run.iter().flat_map(Row::cells).all(|symbol| symbol.is_blank());
        let is_large = || !self.started.is_empty() || run.len() == 16 && is_empty();
        run.iter().all(fits) && self.side.map_or_else(|| !is_large(), |side| side == 4)
    }

    /// Reports the grids that the earlier runs make, or why they make none.
    fn close(&mut self, found: Found) -> ControlFlow<()> {
        let rows = take(&mut self.started);
        let rows = if self.side == Some(SPACED_SIDE) { rows } else { without_spacers(rows) };
        let puzzles = grids(&rows, self.side).unwrap_or_else(|| Vec::from_iter(fault(&rows)));
        puzzles.into_iter().try_for_each(|(line, puzzle)| found(line, puzzle))
    }
}

/// Whether rows of 16 cells make a square in which no digit repeats in a row.
fn may_be_one_grid(rows: &[Row]) -> bool {
    let is_once = |row: &Row, digit| {
        row.cells().iter().filter(|&&cell| cell == Symbol::Number(digit)).count() <= 1
    };
    rows.len() == 16 && rows.iter().all(|row| (1..=4).all(|digit| is_once(row, digit)))
}

/// The median length of those rows that could be read.
fn width(rows: &[Row]) -> usize {
    let mut widths: Vec<_> = rows.iter().flat_map(|row| &row.cells).map(Vec::len).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

/// Drops the empty columns that a spreadsheet may have between the boxes of a 9x9 grid.
fn without_spacers(mut rows: Vec<Row>) -> Vec<Row> {
    let is_spaced = |row: &Row| {
        let cells = row.cells();
        cells.len() == usize::from(SPACED_SIDE) && is_padding(&[cells[3], cells[7]])
    };
    if rows.iter().all(is_spaced) {
        for cells in rows.iter_mut().flat_map(|row| &mut row.cells) {
            cells.remove(7);
            cells.remove(3);
        }
    }
    rows
}

/// Each grid, if the rows come to whole grids.
fn grids(rows: &[Row], side: Option<u8>) -> Option<Vec<Located>> {
    let width = width(rows);
    // A title may look like cells, and a row of column numbers may lack its corner.
    let title = Some(rows.first()?).filter(|first| first.cells().len() != width);
    let has_title = title.is_some();
    let rows: Vec<_> = rows.iter().skip(has_title.into()).collect();
    if width == 0 || rows.iter().any(|row| row.cells().len() != width) {
        return None;
    }
    let one = |rows: &[&Row]| {
        let cells: Vec<_> = rows.iter().map(|row| row.cells()).collect();
        frame::grid(&cells, side).map(|(top, puzzle)| (rows[top].line, puzzle))
    };
    let several = |rows: &[&Row], gap: usize| -> Option<Vec<_>> {
        let part = |part: &[&Row]| {
            let (grid, after) = part.split_at_checked(width)?;
            one(grid).filter(|_| after.iter().all(|row| is_padding(row.cells())))
        };
        (width >= 4 && rows.len() > width).then(|| rows.chunks(width + gap).map(part).collect())?
    };
    let read = |rows: &[&Row]| {
        one(rows).map(|grid| vec![grid]).or_else(|| several(rows, 1)).or_else(|| several(rows, 0))
    };
    // A spreadsheet's empty rows may also stand between the bands of a grid.
    let filled = || rows.iter().copied().filter(|row| !is_padding(row.cells())).collect::<Vec<_>>();
    let mut puzzles = read(&rows).or_else(|| read(&filled()))?;
    let may_be_row = |row: &&Row| match &row.cells {
        Ok(cells) => {
            2 * cells.len() > width && !is_padding(cells) && !frame::is_numbering(cells, width - 1)
        }
        Err(_) => true,
    };
    if let (Some(row), Some((_, Ok(first)))) = (title.filter(may_be_row), puzzles.first_mut()) {
        first.notes.push(format!("line {} is taken for a title, and left out", row.line));
    }
    Some(puzzles)
}

/// Why rows make no grid, unless they are all empty.
fn fault(rows: &[Row]) -> Option<Located> {
    let (first, width) = (rows.iter().find(|row| !is_padding(row.cells()))?, width(rows));
    let odd = rows.iter().find(|row| row.cells.as_ref().map(Vec::len) != Ok(width));
    let cause = match (odd.map(|row| &row.cells), rows.len()) {
        (Some(Err(cause)), _) => anyhow!("{cause}"),
        (Some(Ok(cells)), _) => {
            anyhow!("this row has {} cells, but others have {width}", cells.len())
        }
        (None, 1) => anyhow!("a lone row of length {width} is no puzzle"),
        (None, height) => {
            anyhow!("the grid has {height} rows of {width} cells, so it is not square")
        }
    };
    Some((odd.unwrap_or(first).line, Err(cause)))
}

//! A position as a grid of `. X O` or `0 1 2`.

use anyhow::{Result, bail, ensure};
use gridlet_core::gomoku::{MAX_SIDE, Point};
use gridlet_core::{Game, Size};

use super::labels::{self, Caption};
use super::{Boards, Sink};
use crate::games::gomoku::puzzle::GomokuPuzzle;
use crate::input::{Grid, GridSyntax, Grids, Input};
use crate::notation::size_within;

const SYNTAX: GridSyntax = GridSyntax { is_cell: |word| point(word).is_some(), run_together: true };
const SYMBOLS: [&str; 4] = [".", "X", "O", "#"];
/// From this side on, a board is taken to be square unless `--size` says otherwise.
const LARGE_SIDE: u8 = 10;

pub fn point(word: &str) -> Option<Point> {
    Some(match word {
        "" | "." | "0" | "_" | "-" | "+" | "!" | "null" | "None" | "nil" => Point::Empty,
        "1" | "X" | "x" | "B" | "b" | "●" => Point::Black,
        "2" | "O" | "o" | "W" | "w" | "○" => Point::White,
        "3" | "#" => Point::Blocked,
        _ => return None,
    })
}

pub fn read(input: Input, head: &str, boards: &Boards<'_>, sink: Sink<'_>) -> Result<()> {
    let (input, captions) = labels::strip(input, head, boards)?;
    let (mut grids, chosen) = (Grids::new(input.lines(), SYNTAX), boards.chosen);
    grids.expect(move |width, height| is_expected(chosen, width, height));
    let mut ahead = grids.next_grid();
    while let Some(mut grid) = ahead? {
        let under = |grid: &Grid| captions.get(&(grid.line + grid.rows.len())).copied();
        let (caption, mut was_split) = (grid.as_ref().ok().and_then(under), false);
        ahead = grids.next_grid();
        // A blank line does not end a board that still lacks rows.
        while let (Ok(grid), Ok(Some(Ok(next))), None) = (&mut grid, &mut ahead, caption)
            && goes_on(grid, next, boards)
        {
            grid.rows.append(&mut next.rows);
            (ahead, was_split) = (grids.next_grid(), true);
        }
        let record = grid.and_then(|grid| {
            position(&grid, caption.unwrap_or_default(), was_split, boards)
                .map_err(|error| boards.error(grid.line, error))
        });
        if sink(record).is_break() {
            break;
        }
    }
    Ok(())
}

/// Whether a board has the size that was chosen, or else is square.
fn is_expected(chosen: Option<Size>, width: usize, height: usize) -> bool {
    chosen.map_or(width == height, |it| (width, height) == (it.width().into(), it.height().into()))
}

/// Whether `next` can be more rows of `grid`, and not a board of its own.
fn goes_on(grid: &Grid, next: &Grid, boards: &Boards<'_>) -> bool {
    let [width, next_width] = [grid, next].map(|grid| grid.rows.first().map_or(0, Vec::len));
    let height = boards.chosen.map_or(width, |size| size.height().into());
    width != boards.usual_size().area()
        && next_width == width
        && grid.rows.len() + next.rows.len() <= height
}

fn position(
    grid: &Grid,
    caption: Caption,
    was_split: bool,
    boards: &Boards<'_>,
) -> Result<GomokuPuzzle> {
    let (usual, chosen) = (boards.usual_size(), caption.size.or(boards.chosen));
    let is_expected = |rows: &[&[String]]| {
        is_expected(chosen, rows.first().map_or(0, |row| row.len()), rows.len())
    };
    let whole: Vec<_> = grid.rows.iter().map(Vec::as_slice).collect();
    let trimmed = without_margins(&whole);
    let rows = if !is_expected(&whole) && is_expected(&trimmed) { trimmed } else { whole };
    let size = match (rows.first().map_or(0, |row| row.len()), rows.len()) {
        (0, _) => bail!("the grid has no points"),
        (width, 1) if width == usual.area() && caption.size.is_none() => usual,
        (width, 1) if !is_expected(&rows) => {
            bail!("a board on one line needs {} points, but this has {width}", usual.area())
        }
        (width, height) => size_within(width as i64, height as i64, MAX_SIDE)?,
    };
    // Such a board has most likely lost or gained a line.
    let is_odd = rows.len() > 1 && (was_split || size.width().min(size.height()) >= LARGE_SIDE);
    ensure!(
        !is_odd || chosen.is_some() || size.width() == size.height(),
        "the board is not square; if it is meant so, add `--size {size}`"
    );
    let points = rows.into_iter().flatten().filter_map(|word| point(word));
    let claimed = caption.size.unwrap_or(size);
    ensure!(claimed == size, "the board is {size}, but the line under it says {claimed}");
    boards.grid(boards.rules(size)?, points, caption.to_move, grid.line)
}

/// The rows without what a spreadsheet may add: empty rows, and an empty last column.
fn without_margins<'a>(rows: &[&'a [String]]) -> Vec<&'a [String]> {
    let margin = usize::from(rows.iter().all(|row| row.last().is_some_and(String::is_empty)));
    let filled = rows.iter().filter(|row| !row.iter().all(String::is_empty));
    filled.map(|row| &row[..row.len() - margin]).collect()
}

pub fn write(record: &GomokuPuzzle) -> Result<String> {
    let view = record.end.view();
    ensure!(!view.has_captured(), "a grid cannot hold the captured stones; `moves` and `sgf` can");
    let rows = view.points().chunks(view.size().width().into());
    let line = |row: &[Point]| {
        row.iter().map(|&point| SYMBOLS[point as usize]).collect::<Vec<_>>().join(" ") + "\n"
    };
    let (mut text, size) = (rows.map(line).collect::<String>(), view.size());
    let is_size_plain = record.has_fixed_size || size.width() == size.height();
    if !is_size_plain || !view.follows_from_turns() {
        text += &labels::caption(size, view.to_move());
    }
    // The blank line parts it from the next grid of a batch.
    Ok(text + "\n")
}

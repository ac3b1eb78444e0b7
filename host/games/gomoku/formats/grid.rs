//! A position as a grid of `. X O` or `0 1 2`.

use anyhow::{Result, bail, ensure};
use gridlet_core::gomoku::{MAX_SIDE, Point};
use gridlet_core::{Game, Player, Size};

use super::{Boards, Sink};
use crate::games::gomoku::paint::symbol;
use crate::games::gomoku::puzzle::GomokuPuzzle;
use crate::input::{Grid, GridSyntax, Grids, Input, tidy};
use crate::notation::size_within;

const SYNTAX: GridSyntax = GridSyntax { is_cell: |word| point(word).is_some(), run_together: true };
/// From this side on, a board is taken to be square unless `--size` says otherwise.
const LARGE_SIDE: usize = 10;

fn point(word: &str) -> Option<Point> {
    Some(match word {
        "" | "." | "0" | "_" | "-" | "+" | "!" | "null" | "None" | "nil" => Point::Empty,
        "1" | "X" | "x" | "B" | "b" | "●" => Point::Black,
        "2" | "O" | "o" | "W" | "w" | "○" => Point::White,
        "3" | "#" => Point::Blocked,
        _ => return None,
    })
}

pub fn read(input: Input, boards: &Boards<'_>, sink: Sink<'_>) -> Result<()> {
    let (mut grids, chosen) = (Grids::new(input.lines(), SYNTAX), boards.chosen);
    grids.expect(move |width, height| is_expected(chosen, width, height));
    let mut ahead = grids.next_grid();
    while let Some(mut grid) = ahead? {
        // A blank line does not end a board that still lacks rows.
        let mut was_split = false;
        loop {
            ahead = grids.next_grid();
            match (&mut grid, &mut ahead) {
                (Ok(grid), Ok(Some(Ok(next)))) if goes_on(grid, next, boards) => {
                    grid.rows.append(&mut next.rows)
                }
                _ => break,
            }
            was_split = true;
        }
        let record = grid.and_then(|grid| {
            position(&grid, was_split, boards)
                .map_err(|error| grids.lines.error_at(grid.line, error))
        });
        if sink(record).is_break() {
            break;
        }
    }
    Ok(())
}

/// Whether a board has the size that was chosen, or else is square.
fn is_expected(chosen: Option<Size>, width: usize, height: usize) -> bool {
    chosen.map_or(width == height, |size| {
        (width, height) == (size.width().into(), size.height().into())
    })
}

/// Whether `next` can be more rows of `grid`, and not a board of its own.
fn goes_on(grid: &Grid, next: &Grid, boards: &Boards<'_>) -> bool {
    let [width, next_width] = [grid, next].map(|grid| grid.rows.first().map_or(0, Vec::len));
    let height = boards.chosen.map_or(width, |size| size.height().into());
    width != boards.usual_size().area()
        && next_width == width
        && grid.rows.len() + next.rows.len() <= height
}

fn position(grid: &Grid, was_split: bool, boards: &Boards<'_>) -> Result<GomokuPuzzle> {
    let usual = boards.usual_size();
    let is_expected = |rows: &[&[String]]| {
        is_expected(boards.chosen, rows.first().map_or(0, |row| row.len()), rows.len())
    };
    let whole: Vec<_> = grid.rows.iter().map(Vec::as_slice).collect();
    let trimmed = without_margins(&whole);
    let rows = if !is_expected(&whole) && is_expected(&trimmed) { trimmed } else { whole };
    let size = match (rows.first().map_or(0, |row| row.len()), rows.len()) {
        (0, _) => bail!("the grid has no points"),
        (width, 1) if width == usual.area() => usual,
        (width, 1) if !is_expected(&rows) => {
            bail!("a board on one line needs {} points, but this has {width}", usual.area())
        }
        // Such a board has most likely lost or gained a line.
        (width, height)
            if boards.chosen.is_none()
                && width != height
                && (was_split || width.min(height) >= LARGE_SIDE) =>
        {
            size_within(width as i64, height as i64, MAX_SIDE)?;
            bail!("the board is not square; if it is meant so, add `--size {width}x{height}`")
        }
        (width, height) => size_within(width as i64, height as i64, MAX_SIDE)?,
    };
    let points = rows.into_iter().flatten().filter_map(|word| point(word));
    boards.start(size, size.cells().zip(points).collect(), None)
}

/// The rows without what a spreadsheet may add: empty rows, and an empty last column.
fn without_margins<'a>(rows: &[&'a [String]]) -> Vec<&'a [String]> {
    let margin = usize::from(rows.iter().all(|row| row.last().is_some_and(String::is_empty)));
    let filled = rows.iter().filter(|row| !row.iter().all(String::is_empty));
    filled.map(|row| &row[..row.len() - margin]).collect()
}

fn is_letters(line: &str) -> bool {
    let words: Vec<_> =
        line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty()).collect();
    words.len() > 2
        && words.len() <= MAX_SIDE.into()
        && words
            .iter()
            .zip(b'a'..)
            .all(|(word, letter)| word.as_bytes().eq_ignore_ascii_case(&[letter]))
}

/// What follows the number at the start of a row.
fn after_number(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '|']);
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < line.len()).then(|| rest.strip_prefix([',', ';', '\t']).unwrap_or(rest))
}

/// Whether the board has a line of letters, and its numbers on the left, as `show` prints it.
pub fn is_labelled(head: &str) -> bool {
    let lines = head.lines().filter(|line| line.contains(char::is_alphanumeric));
    let number = |line: &str| {
        let line = line.trim_start_matches([' ', '|']);
        line[..line.find(|c: char| !c.is_ascii_digit())?].parse::<u8>().ok()
    };
    // Stones may be numbers too, but not three in a row that count.
    let counts = |numbers: &[Option<u8>]| match *numbers {
        [Some(a), Some(b), Some(c)] => a.abs_diff(b) == 1 && a.abs_diff(c) == 2 && a.max(c) > 2,
        _ => false,
    };
    lines.clone().any(is_letters) && lines.map(number).collect::<Vec<_>>().windows(3).any(counts)
}

/// The same lines with only the points left in them.
pub fn without_labels(input: Input) -> Result<Input> {
    rewrite(input, |line| match after_number(line) {
        Some(points) => points.replace(['[', ']'], " "),
        None if line.contains(char::is_alphanumeric) => String::new(),
        None => line.to_owned(),
    })
}

/// Whether `line` has nothing but stones and dashes.
fn is_dashed(line: &str) -> bool {
    line.chars().all(|c| "-XOxo●○ ".contains(c))
}

/// Whether dashes are the empty points, so that a line of them is a row and not a rule.
pub fn has_dashed_rows(head: &str) -> bool {
    head.lines()
        .any(|line| is_dashed(line) && line.contains('-') && line.contains(|c| !"- ".contains(c)))
}

/// The same lines with dots for those dashes.
pub fn without_dashes(input: Input) -> Result<Input> {
    rewrite(input, |line| if is_dashed(line) { line.replace('-', ".") } else { line.to_owned() })
}

fn rewrite(input: Input, change: impl Fn(&str) -> String) -> Result<Input> {
    let name = input.name().to_owned();
    let text: String = tidy(&input.text()?).lines().map(|line| change(line) + "\n").collect();
    Ok(Input::from_bytes(&name, text))
}

pub fn write(record: &GomokuPuzzle) -> Result<String> {
    let view = record.end.view();
    let has_captured =
        [Player::Black, Player::White].iter().any(|&side| view.captured_by(side) > 0);
    ensure!(!has_captured, "a grid cannot hold the captured stones; `moves` and `sgf` can");
    let rows = view.points().chunks(view.size().width().into());
    let line =
        |row: &[Point]| row.iter().map(|&point| symbol(point)).collect::<Vec<_>>().join(" ") + "\n";
    // The blank line parts it from the next grid of a batch.
    Ok(rows.map(line).collect::<String>() + "\n")
}

//! Finding a grid amid what a table has around it: empty rows and columns, and their numbers.

use anyhow::{Result, anyhow};

use super::digits::{Symbol, from_symbols};
use super::{CLASSIC_SIDE, USUAL_SIDES};
use crate::games::sudoku::description::Description;

/// A grid with less than this is taken only if it is the whole table.
const LEAST_FRAMED: usize = 4;

/// One way to see a grid in a table.
struct Reading {
    top: usize,
    side: usize,
    /// Whether it leaves out both a row and a column of numbers.
    is_labelled: bool,
    puzzle: Result<Description>,
}

/// The one grid in `rows`, which are of one length, and the index of its first row. `fixed` is the
/// side of the rules, if they have one.
pub fn grid(rows: &[&[Symbol]], fixed: Option<u8>) -> Option<(usize, Result<Description>)> {
    let whole = rows.len().min(rows.first()?.len());
    let expected = usize::from(fixed.unwrap_or(CLASSIC_SIDE));
    let likelihood = |reading: &Reading| {
        let is_usual = USUAL_SIDES.iter().any(|&side| usize::from(side) == reading.side);
        let is_whole = is_usual && reading.side == whole;
        (reading.is_labelled, reading.puzzle.is_ok(), reading.side == expected, is_whole)
    };
    let mut readings = readings(rows, expected);
    readings.sort_by_key(likelihood);
    let best = readings.pop()?;
    let rival = readings.iter().rfind(|other| {
        likelihood(other) == likelihood(&best)
            && other.puzzle.as_ref().ok() != best.puzzle.as_ref().ok()
    });
    let puzzle = match rival.map(|rival| (rival.side, best.side)) {
        None => best.puzzle.map(|mut puzzle| {
            let is_larger = |other: &&Reading| other.side > best.side && other.puzzle.is_ok();
            if let Some(Reading { side, .. }) = readings.iter().rfind(is_larger)
                && fixed.is_none()
                && !best.is_labelled
            {
                let note = format!("the margins are left out; `--size {side}x{side}` keeps them");
                puzzle.notes.push(note);
            }
            puzzle
        }),
        Some((a, b)) if a == b => Err(anyhow!(
            "the empty rows or columns at the edges may or may not be part of the grid; \
             put `.` in a cell of those that are"
        )),
        Some((a, b)) => Err(anyhow!("the grid may be {a}x{a} or {b}x{b}; `--size` says which")),
    };
    Some((best.top, puzzle))
}

fn readings(rows: &[&[Symbol]], expected: usize) -> Vec<Reading> {
    let (height, width) = (rows.len(), rows[0].len());
    let column = |index: usize| rows.iter().map(|row| row[index]).collect::<Vec<_>>();
    let columns: Vec<_> = (0..width).map(column).collect();
    let least = if height == width { width.clamp(2, LEAST_FRAMED) } else { LEAST_FRAMED };
    let mut readings = Vec::new();
    for side in least..=height.min(width) {
        for (top, has_header) in starts(rows, side) {
            for (left, has_labels) in starts(&columns, side) {
                let cells = rows[top..top + side].iter().map(|row| &row[left..left + side]);
                let puzzle = from_symbols(&cells.collect::<Vec<_>>().concat());
                // A grid that has lost its last rows may look like a smaller one with a margin.
                let may_be_cut =
                    side != width && !has_labels && (puzzle.is_err() || width == expected);
                if side == expected || !may_be_cut {
                    let is_labelled = has_header && has_labels;
                    readings.push(Reading { top, side, is_labelled, puzzle });
                }
            }
        }
    }
    readings
}

/// Where `side` of the rows, or of the columns, can start if all the others are margins, and whether
/// one of those is numbers.
fn starts(lines: &[impl AsRef<[Symbol]>], side: usize) -> impl Iterator<Item = (usize, bool)> {
    let is_empty = |line: &&_| is_padding(AsRef::as_ref(line));
    let before = lines.iter().take_while(is_empty).count();
    let after = lines.iter().rev().take_while(is_empty).count();
    let is_numbered = lines.get(before).is_some_and(|line| is_numbering(line.as_ref(), side));
    let (first, last) = ((lines.len() - side).saturating_sub(after), lines.len() - side);
    (first..=last.min(before + usize::from(is_numbered))).map(move |start| (start, start > before))
}

/// Whether cells are an empty row or column of a spreadsheet.
pub fn is_padding(cells: &[Symbol]) -> bool {
    !cells.is_empty() && cells.iter().all(|&cell| cell == Symbol::Nothing)
}

/// Whether `side` cells count up from 0, 1 or A, with nothing but blanks beside them.
pub fn is_numbering(cells: &[Symbol], side: usize) -> bool {
    let end = cells.iter().rposition(|&cell| cell != Symbol::Nothing).map_or(0, |last| last + 1);
    let Some(start) = end.checked_sub(side) else { return false };
    let counts = |from: u8, symbol: fn(u8) -> Symbol| {
        (from..=u8::MAX).map(symbol).take(side).eq(cells[start..end].iter().copied())
    };
    cells[..start].iter().all(|cell| cell.is_blank())
        && (counts(0, Symbol::Number) || counts(1, Symbol::Number) || counts(0, Symbol::Letter))
}

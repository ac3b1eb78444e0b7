//! Tells a spreadsheet's padding from rows and columns whose cells are all empty.

use anyhow::{Result, bail};

use super::text::is_common;
use super::{Known, signs};
use crate::input::{Lines, Row};

fn is_blank(row: &Row) -> bool {
    row.cells.iter().all(String::is_empty)
}

/// Takes an empty last column and empty rows out of `rows`, where they are no part of the board. The
/// size decides that, or else the signs in use must.
pub fn remove(rows: &mut Vec<Row>, known: Known, lines: &Lines) -> Result<()> {
    let filled: Vec<_> = rows.iter().filter(|row| !is_blank(row)).collect();
    let Some(&first) = filled.first() else { return Ok(()) };
    let (line, width, height) = (first.line, first.cells.len(), filled.len());
    let has_column = filled.iter().all(|row| row.cells.last().is_some_and(String::is_empty));
    if !has_column && height == rows.len() {
        return Ok(());
    }
    let cells =
        || filled.iter().flat_map(|row| &row.cells[..row.cells.len() - usize::from(has_column)]);
    let mut are_in_use = cells().any(String::is_empty);
    let are_padding =
        if are_in_use { Some(false) } else { signs::are_padding(cells(), known.mines) };
    let is_padding = |line, what: &str, is_within: bool| {
        let Some(is_padding) = are_padding.filter(|&is_padding| !(is_padding && is_within)) else {
            let advice = "delete it, or give the size with `--size`";
            bail!(
                lines
                    .error_at(line, format!("{what} may or may not belong to the board; {advice}"))
            );
        };
        if !is_within {
            let fate = if is_padding { "left out" } else { "read as cells of the board" };
            lines.note_at(line, format!("{what} is {fate}"));
        }
        Ok(is_padding)
    };

    let drops_column = has_column
        && match known.size {
            Some(size) => width == usize::from(size.width()) + 1,
            None => is_padding(line, "the empty last column", false)?,
        };
    if drops_column {
        rows.iter_mut().for_each(|row| drop(row.cells.pop()));
    }
    are_in_use |= has_column && !drops_column;

    let Some(blank) = rows.iter().find(|row| is_blank(row)) else { return Ok(()) };
    let drops_rows = match known.size {
        Some(size) => !are_in_use && rows.len() != usize::from(size.height()),
        None => {
            // Between other rows, it might part two boards.
            let runs = rows.split(is_blank).filter(|run| !run.is_empty()).count();
            let width = width - usize::from(drops_column);
            is_padding(blank.line, "this empty row", runs > 1 && !is_common(width, height))?
        }
    };
    if drops_rows {
        rows.retain(|row| !is_blank(row));
    }
    Ok(())
}

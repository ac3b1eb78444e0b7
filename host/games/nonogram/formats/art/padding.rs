//! The empty cells that a spreadsheet puts around a picture, which might as well be its blanks.

use anyhow::{Result, bail};

use super::pictures::cell_color;
use crate::input::{Lines, Row};

/// Where every blank is spelled out, empty rows and empty outer columns are padding. Elsewhere they
/// are blanks, but an empty last column may be only a separator at the end of each line.
pub fn without_padding(rows: Vec<Row>, lines: &Lines) -> Result<Vec<Row>> {
    let is_written = |row: &&Row| row.cells.iter().any(|cell| !cell.is_empty());
    let mut inner: Vec<_> = rows.iter().filter(is_written).cloned().collect();
    let Some(line) = inner.first().map(|row| row.line) else { return Ok(rows) };
    let margins = |row: &Row| {
        let (cells, is_empty) = (row.cells.iter(), |cell: &&String| cell.is_empty());
        (cells.clone().take_while(is_empty).count(), cells.rev().take_while(is_empty).count())
    };
    let narrowest = inner.iter().map(margins).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
    let (left, right) = narrowest.unwrap_or_default();
    for row in &mut inner {
        row.cells = row.cells[left..row.cells.len() - right].to_vec();
    }

    let mut cells = inner.iter().flat_map(|row| &row.cells);
    if cells.clone().any(|cell| cell_color(cell) == Some(0)) && !cells.any(String::is_empty) {
        if left + right > 0 || inner.len() < rows.len() {
            lines
                .note_at(line, "empty rows and columns are left out, since blanks are spelled out");
        }
        return Ok(inner);
    }
    if right > 0 {
        let cause = "the empty last column may be blanks, or a separator that ends each line; \
                     write 0 in a cell of it, or delete those separators";
        bail!(lines.error_at(line, cause));
    }
    Ok(rows)
}

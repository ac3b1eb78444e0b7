//! Tables drawn with `|`, in which a row can mean two things until the lines around it are known.

use std::collections::VecDeque;

use super::{MAX_ROWS, Row};

/// Whether a grid may have some width and height.
pub type Fits = Box<dyn Fn(usize, usize) -> bool>;

/// What the recent lines with bars have shown.
#[derive(Default)]
pub struct Bars {
    pub fits: Option<Fits>,
    /// The last line that had a bar.
    last: Option<usize>,
    /// The line of the last table's first row, if that was empty.
    empty_first: Option<usize>,
    /// The same, once a rule under it has made it a Markdown header.
    empty_header: Option<usize>,
    /// The last rows, as they are if their outer bars are no frame.
    unframed: VecDeque<Row>,
    /// The line of the last rule that had no frame, and its number of columns.
    open_rule: Option<(usize, usize)>,
}

impl Bars {
    /// Looks at the line numbered `line`, which is a row or a rule.
    pub fn note(&mut self, line: usize, text: &str, is_rule: bool, is_cell: fn(&str) -> bool) {
        let is_made_of = |set: &str| text.chars().all(|c| set.contains(c));
        if is_rule && text.trim().starts_with('-') && text.contains(['+', '|']) {
            self.open_rule = Some((line, text.split(['+', '|']).count()));
        }
        if !text.contains('|') {
            return;
        }
        let above = line.checked_sub(1);
        if self.last.replace(line) != above && is_made_of("| ") {
            self.empty_first = Some(line);
        } else if is_rule && self.empty_first == above && is_made_of("|-: ") {
            self.empty_header = above;
        }
        let cells: Vec<_> = text.split('|').map(|cell| cell.trim().to_owned()).collect();
        if !is_rule && cells.iter().all(|cell| cell.is_empty() || is_cell(cell)) {
            self.unframed.drain(..self.unframed.len().saturating_sub(MAX_ROWS));
            self.unframed.push_back(Row { line, cells });
        }
    }

    /// Gives `   | X |` its empty outer cells, if a rule such as `---+---+---` is among `rows`.
    pub fn restore_edges(&self, rows: &mut [Row]) {
        let Some((rule, width)) = self.open_rule else { return };
        if rows.first().is_some_and(|first| first.line < rule) {
            for row in rows {
                let is_it = |other: &&Row| other.line == row.line && other.cells.len() == width;
                *row = self.unframed.iter().find(is_it).unwrap_or(row).clone();
            }
        }
    }

    /// Whether the first of `rows` is an empty header that is there only because Markdown demands
    /// one; `None` if it might as well be a row of the board.
    pub fn starts_with_placeholder(&self, rows: &[Row]) -> Option<bool> {
        let split = rows.split_first().filter(|(first, _)| self.empty_header == Some(first.line));
        let Some((header, body)) = split else { return Some(false) };
        if !body.iter().flat_map(|row| &row.cells).any(String::is_empty) {
            return Some(true);
        }
        let fits = |height| self.fits.as_ref().is_some_and(|fits| fits(header.cells.len(), height));
        (fits(rows.len()) != fits(body.len())).then(|| fits(body.len()))
    }
}

//! Cuts a text into sections: runs of rows, each with the heading above it.

use std::fmt::Display;

use anyhow::{Error, Result};
use gridlet_core::Size;
use gridlet_core::mines::MAX_SIDE;

use super::heading::Heading;
use super::signs;
use crate::input::{Grids, Input, Item, Row, excerpt, tidy};

/// More rows, or cells in a row, than any board has with a spreadsheet's padding.
const TOO_MANY: usize = 2 * MAX_SIDE as usize;

pub struct Section {
    pub heading: Heading,
    /// The line of the heading, or else of the first row.
    pub line: usize,
    /// Whether nothing but blank lines and comments part it from the section before.
    pub is_untitled: bool,
    /// The cells in its first line, padding included.
    pub width: usize,
    /// Rows of one length. An error spoils only this section.
    pub rows: Result<Vec<Vec<String>>>,
}

pub struct Sections {
    grids: Grids,
    /// The size of a board without a heading, if that is known.
    size: Option<Size>,
    /// The heading or the title that ended the last section.
    ahead: Option<Part>,
}

/// What the lines come to, once headings are told from titles.
enum Part {
    Heading(Heading),
    Item(Item),
}

impl Sections {
    pub fn new(input: Input, size: Option<Size>) -> Self {
        let syntax = signs::syntax(&tidy(&input.head_text()));
        Self { grids: Grids::new(input.lines(), syntax), size, ahead: None }
    }

    pub fn error_at(&self, line: usize, cause: impl Display) -> Error {
        self.grids.lines.error_at(line, cause)
    }

    fn next_part(&mut self) -> Result<Option<Part>> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        loop {
            if let Some(item) = self.grids.queued_item() {
                return Ok(Some(Part::Item(item)));
            }
            let Some(line) = self.grids.lines.next_line()?.map(str::to_owned) else {
                return self.grids.ensure_closed(&self.grids.lines).map(|()| None);
            };
            if let Some(heading) = Heading::of_line(self.grids.lines.number(), &line) {
                return Ok(Some(Part::Heading(heading)));
            }
            self.grids.push_line(&line);
        }
    }

    pub fn next(&mut self) -> Result<Option<Section>> {
        let (mut heading, mut is_untitled) = (Heading::default(), true);
        let (mut rows, mut fault) = (Vec::<Row>::new(), None);
        while let Some(part) = self.next_part()? {
            let has_begun = !rows.is_empty() || fault.is_some();
            let is_over = match &part {
                Part::Heading(next) => has_begun || heading.shape.is_some() && next.shape.is_some(),
                // Where the height is known, a blank line does not end the board early.
                Part::Item(Item::Break | Item::Text(_)) => {
                    let size = heading.size().ok().flatten().or(self.size);
                    has_begun && size.is_none_or(|size| rows.len() >= usize::from(size.height()))
                }
                Part::Item(_) => false,
            };
            match part {
                part if is_over => {
                    self.ahead = Some(part);
                    break;
                }
                Part::Heading(Heading { shape, start }) => {
                    heading =
                        Heading { shape: shape.or(heading.shape), start: start.or(heading.start) };
                    is_untitled = false;
                }
                Part::Item(Item::Row(row)) if rows.len() > TOO_MANY => {
                    return Err(
                        self.error_at(row.line, format!("the grid has more than {MAX_SIDE} rows"))
                    );
                }
                Part::Item(Item::Row(row)) if row.cells.len() > TOO_MANY => {
                    fault.get_or_insert((
                        row.line,
                        format!("the row has more than {MAX_SIDE} cells"),
                    ));
                }
                Part::Item(Item::Row(row)) => rows.push(row),
                Part::Item(Item::Bad { line, word }) => {
                    fault.get_or_insert((line, format!("`{}` is not a cell", excerpt(&word))));
                }
                Part::Item(Item::Text(_)) => is_untitled = false,
                Part::Item(Item::Break) => {}
            }
        }
        let first_row = rows.first().map(|row| row.line).or(fault.as_ref().map(|&(line, _)| line));
        let Some(line) = heading.line().or(first_row) else { return Ok(None) };
        let width = rows.first().map_or(0, |row| row.cells.len());
        let rows = match fault {
            Some((line, cause)) => Err(self.error_at(line, cause)),
            None => self.rectangle(line, &heading, rows),
        };
        Ok(Some(Section { heading, line, is_untitled, width, rows }))
    }

    /// The cells of `rows` without their padding, if they have the size that `heading` claims.
    fn rectangle(
        &mut self,
        line: usize,
        heading: &Heading,
        mut rows: Vec<Row>,
    ) -> Result<Vec<Vec<String>>> {
        let claimed = heading.size().map_err(|cause| self.error_at(line, cause))?;
        let expected = claimed.or(self.size);
        drop_padding(&mut rows, expected);
        let widths: Vec<_> = rows.iter().map(|row| (row.line, row.cells.len())).collect();
        self.grids.expect(move |_, height| {
            expected.is_some_and(|size| height == usize::from(size.height()))
        });
        let grid = self.grids.rectangle(rows);
        // The heading knows better than the first row which row is at fault.
        if let Some(size) = claimed
            && let width = usize::from(size.width())
            && !grid.as_ref().is_ok_and(|grid| grid.rows.iter().all(|row| row.len() == width))
            && let Some((line, cells)) = widths.into_iter().find(|&(_, cells)| cells != width)
        {
            let cause = format!("this row has {cells} cells, but the board is {size}");
            return Err(self.error_at(line, cause));
        }
        let rows = grid?.rows;
        match claimed {
            Some(size) if rows.len() != usize::from(size.height()) => {
                Err(self
                    .error_at(line, format!("the board is {size}, but has {} rows", rows.len())))
            }
            _ if rows.is_empty() => Err(self.error_at(line, "no grid follows this line")),
            _ => Ok(rows),
        }
    }
}

fn drop_padding(rows: &mut Vec<Row>, expected: Option<Size>) {
    // A separator at the end of every row makes no column, unless empty cells are in use.
    let only_last_empty =
        |row: &Row| row.cells.iter().position(String::is_empty) == row.cells.len().checked_sub(1);
    let is_width =
        |row: &Row| expected.is_some_and(|size| row.cells.len() == usize::from(size.width()));
    if rows.iter().all(|row| only_last_empty(row) && !is_width(row)) {
        rows.iter_mut().for_each(|row| drop(row.cells.pop()));
    }
    // A spreadsheet's empty rows are rows only where other cells are empty too.
    let is_blank = |row: &Row| row.cells.iter().all(String::is_empty);
    if !rows.iter().any(|row| !is_blank(row) && row.cells.iter().any(String::is_empty)) {
        rows.retain(|row| !is_blank(row));
    }
}

//! Reads `.mine` positions and mine maps, in any of the usual layouts of a grid.

use std::fmt::Display;

use anyhow::{Context, Error, Result, ensure};
use gridlet_core::Size;

use super::heading::read_start;
use super::sections::{Section, Sections};
use super::{Sheet, signs};
use crate::input::Input;
use crate::notation;

/// The width and the height of the one common board that is not square.
const EXPERT: (usize, usize) = (30, 16);

/// Reads one board after another.
///
/// Where no size is given, a blank line between rows of one length may part two boards or be a slip
/// within one. The shapes on both sides of it decide, or else it is an error.
pub struct Sheets {
    sections: Sections,
    has_size: bool,
    /// The section after the last board, or the error that ends the file there.
    ahead: Option<Result<Section>>,
    /// Whether that section may be the rest of that board.
    may_be_rest: bool,
}

impl Sheets {
    /// `size` is that of the boards without a heading, if it is known.
    pub fn new(input: Input, size: Option<Size>) -> Self {
        Self {
            sections: Sections::new(input, size),
            has_size: size.is_some(),
            ahead: None,
            may_be_rest: false,
        }
    }

    pub fn error_at(&self, line: usize, cause: impl Display) -> Error {
        self.sections.error_at(line, cause)
    }

    /// The next board and its first line. The inner error spoils only this board.
    pub fn next(&mut self) -> Result<Option<(usize, Result<Sheet>)>> {
        let section = self.ahead.take().or_else(|| self.sections.next().transpose());
        let Some(mut section) = section.transpose()? else { return Ok(None) };
        let mut is_doubtful = std::mem::take(&mut self.may_be_rest);
        if let (Ok(rows), None, false) = (&mut section.rows, &section.heading.shape, self.has_size)
        {
            is_doubtful |= self.join_following(rows, section.width);
            if is_doubtful && !is_common(rows) {
                let cause = "a blank line may part two boards here, or lie within one; delete it, or \
                             give the size with `--size` or a line such as `9x9` above each board";
                section.rows = Err(self.error_at(section.line, cause));
            }
        }
        Ok(Some((section.line, self.sheet(section))))
    }

    /// Adds the sections that seem to go on with `rows`, whose first line has `width` cells. Tells
    /// whether a blank line left room for doubt.
    fn join_following(&mut self, rows: &mut Vec<Vec<String>>, width: usize) -> bool {
        let mut has_joined = false;
        loop {
            self.ahead = self.sections.next().transpose();
            let next = self
                .ahead
                .iter_mut()
                .flatten()
                .find(|next| next.is_untitled && next.width == width);
            let Some(Ok(more)) = next.map(|next| &mut next.rows) else { return has_joined };
            let (length, height) = (rows[0].len(), rows.len());
            // Sections of one shape are a batch, unless some number of them makes a common board.
            let are_twins = !has_joined && height > 1 && more.len() == height;
            if are_twins
                || is_common(rows)
                || more[0].len() != length
                || height + more.len() > length
            {
                let whole = if length == EXPERT.0 { EXPERT.1 } else { length };
                self.may_be_rest = !are_twins || whole.is_multiple_of(height);
                return self.may_be_rest;
            }
            rows.append(more);
            has_joined = true;
        }
    }

    fn sheet(&self, Section { heading, line, rows, .. }: Section) -> Result<Sheet> {
        let rows = rows?;
        let read = || {
            let size = notation::size(rows[0].len() as i64, rows.len() as i64)?;
            let mines = heading.mines(size)?;
            anyhow::Ok(Sheet::new(size, mines, signs::interpret(size, &rows, mines)?))
        };
        let mut sheet = read().map_err(|cause| self.error_at(line, cause))?;
        if let Some((line, words)) = &heading.start {
            read_start(&mut sheet, words).map_err(|cause| self.error_at(*line, cause))?;
        }
        Ok(sheet)
    }
}

/// Whether `rows` have the shape of a board that people play on.
fn is_common(rows: &[Vec<String>]) -> bool {
    rows[0].len() == rows.len() || (rows[0].len(), rows.len()) == EXPERT
}

/// The puzzle of a script, whose rows stand on lines of their own or between spaces or slashes.
pub fn read_givens(text: &str) -> Result<Sheet> {
    let text = text.trim().replace('/', "\n");
    let text = if text.contains('\n') {
        text
    } else {
        text.split_whitespace().collect::<Vec<_>>().join("\n")
    };
    let mut sheets = Sheets::new(Input::from_bytes("row", text), None);
    let (_, sheet) = sheets.next()?.context("there is no grid")?;
    ensure!(sheets.next()?.is_none(), "there is more than one grid");
    sheet
}

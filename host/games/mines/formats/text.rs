//! Reads `.mine` positions and mine maps, in any of the usual layouts of a grid.

use anyhow::{Context, Result, ensure};

use super::heading::read_start;
use super::sections::{Section, Sections};
use super::{Build, Known, Sheet, signs};
use crate::games::Sink;
use crate::input::Input;
use crate::notation;
use crate::script::Arg;

/// The width and the height of the one common board that is not square.
const EXPERT: (usize, usize) = (30, 16);

/// Reads one board after another.
///
/// Where no size is given, a blank line between rows of one length may part two boards or be a slip
/// within one. The shapes on both sides of it decide, with a note, or else it is an error.
pub struct Sheets {
    sections: Sections,
    /// The section after the last board, or the error that ends the file there.
    ahead: Option<Result<Section>>,
    /// Whether that section may be the rest of that board.
    may_be_rest: bool,
    has_noted_parting: bool,
}

impl Sheets {
    pub fn new(sections: Sections) -> Self {
        Self { sections, ahead: None, may_be_rest: false, has_noted_parting: false }
    }

    pub fn read(mut self, build: Build<'_>, sink: Sink<'_>) -> Result<()> {
        while let Some((line, sheet)) = self.next()? {
            let placed = |cause| self.sections.lines().error_at(line, cause);
            if sink(sheet.and_then(|sheet| build(sheet).map_err(placed))).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The next board and its first line. The inner error spoils only this board.
    fn next(&mut self) -> Result<Option<(usize, Result<Sheet>)>> {
        let section = self.ahead.take().or_else(|| self.sections.next().transpose());
        let Some(mut section) = section.transpose()? else { return Ok(None) };
        let mut is_doubtful = std::mem::take(&mut self.may_be_rest);
        if let (Ok(rows), None, None) =
            (&mut section.rows, &section.heading.shape, self.sections.known.size)
        {
            let own_height = rows.len();
            is_doubtful |= self.join_following(rows, section.width);
            let (width, height, lines) = (rows[0].len(), rows.len(), self.sections.lines());
            if is_doubtful && !is_common(width, height) {
                let cause = "a blank line may part two boards here, or lie within one; delete it, or \
                             give the size with `--size` or a line such as `9x9` above each board";
                section.rows = Err(lines.error_at(section.line, cause));
            } else if height > own_height {
                let note =
                    format!("the blank lines are taken to lie within one {width}x{height} board");
                lines.note_at(section.line, note);
            } else if !is_common(width, height)
                && self.next_is_alike(section.width)
                && !self.has_noted_parting
            {
                let note = "blank lines are taken to part several boards; `--size` can join them";
                lines.note_at(section.line, note);
                self.has_noted_parting = true;
            }
        }
        Ok(Some((section.line, self.sheet(section))))
    }

    /// Whether only a blank line stands before more rows of `width` cells.
    fn next_is_alike(&self, width: usize) -> bool {
        matches!(&self.ahead, Some(Ok(next)) if next.is_untitled && next.width == width)
    }

    /// Adds the sections that seem to go on with `rows`, whose first line has `width` cells. Tells
    /// whether a blank line left room for doubt.
    fn join_following(&mut self, rows: &mut Vec<Vec<String>>, width: usize) -> bool {
        let mut has_joined = false;
        loop {
            self.ahead = self.sections.next().transpose();
            let is_alike = self.next_is_alike(width);
            let (true, Some(Ok(Section { rows: Ok(more), .. }))) = (is_alike, &mut self.ahead)
            else {
                return has_joined;
            };
            let (length, height) = (rows[0].len(), rows.len());
            // Sections of one shape are a batch, unless some number of them makes a common board.
            let are_twins = !has_joined && height > 1 && more.len() == height;
            if are_twins
                || is_common(length, height)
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
        let (rows, lines) = (rows?, self.sections.lines());
        let read = || {
            let size = notation::size(rows[0].len() as i64, rows.len() as i64)?;
            let mines = heading.mines(size)?;
            let content = signs::interpret(size, &rows, mines.or(self.sections.known.mines))?;
            anyhow::Ok(Sheet::new(size, mines, content))
        };
        let mut sheet = read().map_err(|cause| lines.error_at(line, cause))?;
        if let Some((line, words)) = &heading.start {
            read_start(&mut sheet, words).map_err(|cause| lines.error_at(*line, cause))?;
        }
        Ok(sheet)
    }
}

/// Whether people play on boards of this shape.
pub fn is_common(width: usize, height: usize) -> bool {
    width == height || (width, height) == EXPERT
}

/// The puzzle of a script, whose rows stand on lines of their own or between spaces or slashes.
pub fn read_givens(arg: &Arg, mines: Option<u16>) -> Result<Sheet> {
    let mut text = arg.text()?.trim().replace('/', "\n");
    if !text.contains('\n') {
        text = Vec::from_iter(text.split_whitespace()).join("\n");
    }
    let (input, known) = (Input::from_text("row", text), Known { size: None, mines });
    let mut sheets = Sheets::new(Sections::new(input, known, true));
    let mut read = || {
        let (_, sheet) = sheets.next()?.context("there is no grid")?;
        ensure!(sheets.next()?.is_none(), "there is more than one grid");
        sheet
    };
    read().map_err(|cause| arg.error(cause))
}

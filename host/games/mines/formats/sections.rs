//! Cuts a text into sections: runs of rows, each with the heading above it.

use anyhow::Result;
use gridlet_core::mines::MAX_SIDE;

use super::heading::Heading;
use super::{Known, padding, signs};
use crate::input::{Grids, Input, Item, Lines, Row, excerpt, tidy};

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
    /// What holds for a board without a heading.
    pub known: Known,
    /// Whether the text may hold nothing but boards, not even a title.
    is_strict: bool,
    /// The heading or the title that ended the last section.
    ahead: Option<Part>,
    /// The line of the last title that got a note.
    noted: usize,
}

/// What the lines come to, once headings are told from titles.
enum Part {
    Heading(Heading),
    Item(Item),
}

impl Sections {
    pub fn new(input: Input, known: Known, is_strict: bool) -> Self {
        let syntax =
            if is_strict { signs::STRICT } else { signs::syntax(&tidy(&input.head_text())) };
        Self { grids: Grids::new(input.lines(), syntax), known, is_strict, ahead: None, noted: 0 }
    }

    pub fn lines(&self) -> &Lines {
        &self.grids.lines
    }

    /// A line such as `1x1` is a row, not a heading, if one of `due` cells is.
    fn next_part(&mut self, due: Option<usize>) -> Result<Option<Part>> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        loop {
            if let Some(item) = self.grids.queued_item() {
                return Ok(Some(Part::Item(item)));
            }
            let Some(line) = self.grids.lines.next_line()?.map(str::to_owned) else {
                return self.grids.ensure_closed(self.lines()).map(|()| None);
            };
            let is_row = due == Some(cells_in(&line)) && line.contains(['x', 'X']);
            if let Some(heading) =
                Heading::of_line(self.lines().number(), &line).filter(|_| !is_row)
            {
                return Ok(Some(Part::Heading(heading)));
            }
            self.grids.push_line(&line);
        }
    }

    pub fn next(&mut self) -> Result<Option<Section>> {
        let (mut heading, mut is_untitled) = (Heading::default(), true);
        let (mut rows, mut fault) = (Vec::<Row>::new(), None);
        let mut texts = Vec::new();
        loop {
            let size = heading.size().ok().flatten().or(self.known.size);
            let due = match size {
                _ if heading.shape.is_none() && rows.is_empty() => None,
                Some(size) => (rows.len() < size.height().into()).then_some(size.width().into()),
                None => rows.first().map(|row| row.cells.len()),
            };
            let Some(part) = self.next_part(due)? else { break };
            // The size vouches for the number of rows.
            if let (Part::Item(Item::Text(text)), None) = (&part, size) {
                texts.drain(..texts.len().saturating_sub(TOO_MANY));
                texts.push((self.lines().number(), text.clone()));
            }
            let has_begun = !rows.is_empty() || fault.is_some();
            let is_over = match &part {
                Part::Heading(next) => has_begun || heading.shape.is_some() && next.shape.is_some(),
                // Where the height is known, a blank line does not end the board early.
                Part::Item(Item::Text(_)) if self.is_strict => false,
                Part::Item(Item::Break | Item::Text(_)) => {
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
                    let cause = format!("the grid has more than {MAX_SIDE} rows");
                    return Err(self.lines().error_at(row.line, cause));
                }
                Part::Item(Item::Row(row)) if row.cells.len() > TOO_MANY => {
                    let cause = format!("the row has more than {MAX_SIDE} cells");
                    fault.get_or_insert((row.line, cause));
                }
                Part::Item(Item::Row(row)) => rows.push(row),
                Part::Item(Item::Bad { line, word }) => {
                    fault.get_or_insert((line, format!("`{}` is not a cell", excerpt(&word))));
                }
                Part::Item(Item::Text(text)) if self.is_strict => {
                    let cause = format!("`{}` is not a row of cells", excerpt(&text));
                    fault.get_or_insert((self.lines().number(), cause));
                }
                Part::Item(Item::Text(_)) => is_untitled = false,
                Part::Item(Item::Break) => {}
            }
        }
        let first_row = rows.first().map(|row| row.line).or(fault.as_ref().map(|&(line, _)| line));
        let Some(line) = heading.line().or(first_row) else { return Ok(None) };
        let width = rows.first().map_or(0, |row| row.cells.len());
        let may_be_row =
            |text: &str| heading.shape.is_none() && width > 0 && cells_in(text) == width;
        for (line, text) in texts.into_iter().filter(|(_, text)| may_be_row(text)) {
            if self.noted < line {
                self.noted = line;
                let note = format!("`{}` may be a row, but is left out as a title", excerpt(&text));
                self.lines().note_at(line, note);
            }
        }
        let rows = match fault {
            Some((line, cause)) => Err(self.lines().error_at(line, cause)),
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
        let claimed = heading.size().map_err(|cause| self.lines().error_at(line, cause))?;
        let expected = claimed.or(self.known.size);
        let mines = claimed.and_then(|size| heading.mines(size).ok()?).or(self.known.mines);
        padding::remove(&mut rows, Known { size: expected, mines }, self.lines())?;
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
            return Err(self.lines().error_at(line, cause));
        }
        let rows = grid?.rows;
        let cause = match (claimed, rows.len()) {
            (Some(size), height) if height != usize::from(size.height()) => {
                format!("the board is {size}, but has {height} rows")
            }
            (_, 0) => "no grid follows this line".into(),
            _ => return Ok(rows),
        };
        Err(self.lines().error_at(line, cause))
    }
}

/// How many cells `line` would have as a row.
fn cells_in(line: &str) -> usize {
    let words: Vec<_> =
        line.split([' ', '\t', ',', ';', '|']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [word] => word.chars().count(),
        // Words make a title.
        _ if words.iter().any(|word| word.chars().count() > 2) => 0,
        _ => words.len(),
    }
}

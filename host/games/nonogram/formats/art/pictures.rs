//! Gathering the rows of text art into pictures.
//!
//! Any rectangle is a picture, so nothing later would catch a row too many or too few. Whatever
//! might be either a row or not is therefore refused here.

use anyhow::{Result, bail};
use gridlet_core::nonogram::{MAX_COLORS, MAX_SIDE};

use super::padding::without_padding;
use super::{BLANKS, INKS, art_color, spaced};
use crate::input::{Grid, GridSyntax, Grids, Item, Lines, Row, excerpt};

/// A board's side, and some padding.
const MOST_CELLS: usize = 2 * MAX_SIDE as usize;

const SYNTAX: GridSyntax =
    GridSyntax { is_cell: |word| cell_color(word).is_some(), run_together: true };

/// In a file, letters would make titles into rows, so colours are numbers there. Those past the
/// limit count too, or `255` would be read as three cells.
pub fn cell_color(word: &str) -> Option<u8> {
    let symbol = word.parse().ok().filter(|&c| BLANKS.contains(c) || INKS.contains(c));
    // A table may have floats in only some of its columns.
    let digits = word.strip_suffix(".0").unwrap_or(word);
    let number = || digits.parse().ok().filter(|_| digits == "0" || !word.starts_with(['0', '+']));
    symbol.and_then(art_color).or_else(number)
}

/// The line at which a picture starts, and its rows of colours.
pub type Picture = (usize, Vec<Vec<u8>>);

/// Rows that follow each other.
struct Paragraph {
    picture: Result<Picture>,
    /// Whether nothing but blank lines part it from the one before.
    follows_gap: bool,
}

pub struct Pictures {
    grids: Grids,
    is_spaced: bool,
    is_line_blank: bool,
    has_ended: bool,
    /// Whether only blank lines have come since the last row.
    is_in_gap: bool,
    ahead: Option<Paragraph>,
    /// Whether the user has been told that a blank line parts two pictures.
    has_told_of_gap: bool,
}

impl Pictures {
    pub fn new(lines: Lines, is_spaced: bool) -> Self {
        let grids = Grids::new(lines, SYNTAX);
        Self {
            grids,
            is_spaced,
            is_line_blank: false,
            has_ended: false,
            is_in_gap: false,
            ahead: None,
            has_told_of_gap: false,
        }
    }

    /// The next picture. The inner error spoils only that one.
    pub fn next_picture(&mut self) -> Result<Option<Result<Picture>>> {
        let first = self.ahead.take().map_or_else(|| self.paragraph(), |ahead| Ok(Some(ahead)))?;
        let (line, mut rows) = match first.map(|paragraph| paragraph.picture) {
            Some(Ok(picture)) => picture,
            other => return Ok(other),
        };
        let (height, mut fault) = (rows.len(), None);
        loop {
            match self.paragraph()? {
                // Pictures of one size are a batch, and single rows are one picture, double-spaced.
                Some(Paragraph { picture: Ok((next, more)), follows_gap: true })
                    if more[0].len() == rows[0].len() && (height == 1 || more.len() != height) =>
                {
                    if more.len() != height {
                        fault.get_or_insert(next);
                    }
                    self.check_room(rows.len(), next)?;
                    rows.extend(more);
                }
                other => {
                    if let Some(Paragraph { picture: Ok((next, more)), follows_gap: true }) = &other
                        && more[0].len() == rows[0].len()
                        && !std::mem::replace(&mut self.has_told_of_gap, true)
                    {
                        let note = "read as two pictures, which the blank line above parts; \
                                    if they are one, delete it";
                        self.grids.lines.note_at(*next, note);
                    }
                    self.ahead = other;
                    break;
                }
            }
        }
        let cause = "this may go on with the picture above, or start another; \
                     delete the blank line, or put a title there";
        let fault = fault.map(|next| self.grids.lines.error_at(next, cause));
        Ok(Some(fault.map_or(Ok((line, rows)), Err)))
    }

    fn check_room(&self, cells: usize, line: usize) -> Result<()> {
        if cells >= MOST_CELLS {
            let cause = format!("the picture is past the limit of {MAX_SIDE}x{MAX_SIDE}");
            bail!(self.grids.lines.error_at(line, cause));
        }
        Ok(())
    }

    fn next_item(&mut self) -> Result<Option<Item>> {
        loop {
            if let Some(item) = self.grids.queued_item() {
                return Ok(Some(item));
            }
            let Some(text) = self.grids.lines.next_line()?.map(str::to_owned) else {
                self.has_ended = true;
                return Ok(None);
            };
            self.is_line_blank = text.trim().is_empty();
            if let Some(cells) = spaced::cells(&text, MOST_CELLS).filter(|_| self.is_spaced) {
                return Ok(Some(Item::Row(Row { line: self.grids.lines.number(), cells })));
            }
            self.grids.push_line(&spaced::with_dotted_strings(&text));
        }
    }

    fn paragraph(&mut self) -> Result<Option<Paragraph>> {
        if self.has_ended {
            return Ok(None);
        }
        let (mut rows, mut has_begun) = (Vec::<Row>::new(), false);
        // The last title, and the first fault, each with its line.
        let (mut title, mut spoiled) = (None::<(usize, String)>, None);
        let mut follows_gap = std::mem::take(&mut self.is_in_gap);
        while let Some(item) = self.next_item()? {
            let line = self.grids.lines.number();
            let is_under = |text: &str, row: &Row| row.line + 1 == line && is_as_long(text, row);
            match item {
                // Among spaced rows a blank line is a row too, but not before them or without end.
                Item::Row(row)
                    if row.cells.is_empty() && !(1..MOST_CELLS).contains(&rows.len()) => {}
                Item::Row(row) => {
                    self.check_room(rows.len().max(row.cells.len()), line)?;
                    let is_above = |(above, text): &(usize, String)| {
                        above + 1 == line && is_as_long(text, &row)
                    };
                    let above = title.take().filter(is_above);
                    spoiled = spoiled.or(above.and_then(|(line, text)| self.doubt(line, &text)));
                    has_begun |= !(self.is_spaced && self.is_line_blank);
                    rows.push(row);
                }
                Item::Bad { line, word } => _ = spoiled.get_or_insert((line, no_cell(&word))),
                Item::Text(text) if rows.last().is_some_and(|row| is_under(&text, row)) => {
                    spoiled.get_or_insert((line, no_cell(&stray_word(&text))));
                }
                Item::Text(text) if !has_begun && spoiled.is_none() => {
                    rows.clear();
                    (title, follows_gap) = (Some((line, text)), false);
                }
                Item::Break if !has_begun && spoiled.is_none() => {}
                Item::Text(_) | Item::Break => {
                    self.is_in_gap = self.is_line_blank;
                    break;
                }
            }
        }
        if self.has_ended
            && let Err(error) = self.grids.ensure_closed(&self.grids.lines)
        {
            return Ok(Some(Paragraph { picture: Err(error), follows_gap }));
        }
        if self.is_spaced {
            spaced::square_off(&mut rows);
        }
        let picture = match spoiled {
            Some((line, cause)) => Err(self.grids.lines.error_at(line, cause)),
            None if !has_begun => return Ok(None),
            None => without_padding(rows, &self.grids.lines)
                .and_then(|rows| self.grids.rectangle(rows))
                .and_then(|grid| self.colors(grid)),
        };
        Ok(Some(Paragraph { picture, follows_gap }))
    }

    /// The fault in taking `text` for a title, when it is right above the first row and as long.
    fn doubt(&self, line: usize, text: &str) -> Option<(usize, String)> {
        const LETTERS: &str = "this may be a title or a row; put a blank line under a title, \
                               and write colours as numbers";
        let words = words(text);
        if has_cells(text) {
            return Some((line, no_cell(&stray_word(text))));
        }
        if words.iter().all(|word| word.chars().count() <= 1) {
            return Some((line, LETTERS.into()));
        }
        if !words.contains(&"") {
            self.grids.lines.note_at(line, "this is read as a title, not as a row");
        }
        None
    }

    fn colors(&self, Grid { line, mut rows }: Grid) -> Result<Picture> {
        let is_number = |cell: &String| cell.starts_with(|c: char| c.is_ascii_digit());
        let is_ink = |cell: &String| cell.contains(|c| INKS.contains(c));
        let mut below = rows.iter().skip(1).flatten();
        if below.clone().any(is_ink) && !below.any(is_number) && rows[0].iter().all(is_number) {
            if !rows[0].iter().zip(1..).all(|(label, column)| *label == column.to_string()) {
                let cause = "these digits may be a title or a row of colours; \
                             delete them, or write the other rows in digits too";
                bail!(self.grids.lines.error_at(line, cause));
            }
            self.grids
                .lines
                .note_at(line, "this is read as the numbers of the columns, not as a row");
            rows.remove(0);
        }
        let color = |cell: &String| cell_color(cell).unwrap_or(0);
        let rows: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(color).collect()).collect();
        if let Some(color) = rows.iter().flatten().find(|&&color| color > MAX_COLORS) {
            let cause = format!("colours go from 1 to {MAX_COLORS}, not {color}");
            bail!(self.grids.lines.error_at(line, cause));
        }
        if rows.first().is_none_or(Vec::is_empty) {
            bail!(self.grids.lines.error_at(line, "the picture has no cells"));
        }
        Ok((line, rows))
    }
}

/// What would be the cells of `text`, if it were a row.
fn words(text: &str) -> Vec<&str> {
    match [',', ';', '\t', ' '].into_iter().find(|&separator| text.contains(separator)) {
        Some(separator) => text.split(separator).map(str::trim).collect(),
        None => text.split_inclusive(|_| true).collect(),
    }
}

fn no_cell(word: &str) -> String {
    format!("`{}` is not a cell", excerpt(word))
}

fn stray_word(text: &str) -> String {
    words(text).into_iter().find(|word| cell_color(word).is_none()).unwrap_or(text).to_owned()
}

fn is_as_long(text: &str, row: &Row) -> bool {
    words(text).len() == row.cells.len()
}

/// Whether `text` has what a title would not: a sign such as `#`, or mostly cells.
fn has_cells(text: &str) -> bool {
    let words = words(text);
    let mut cells = words.iter().filter(|word| cell_color(word).is_some());
    2 * cells.clone().count() > words.len()
        || cells.any(|cell| !cell.contains(char::is_alphanumeric))
}

//! Grids as people lay them out: spaced, run together, separated, tabled, boxed or pasted from code.

mod bars;
#[cfg(test)]
mod tests;
mod words;

use std::collections::VecDeque;

use anyhow::Result;

use self::bars::Bars;
pub use self::words::starts_with_sheet_error;
use self::words::{after_assignment, characters, opens_list, split, without_points};
use super::{Lines, excerpt, tidy};

/// No board has more rows, so a longer run of them is not kept in memory.
const MAX_ROWS: usize = 256;

/// No list of boards nests deeper.
const MAX_NESTING: usize = 64;

/// What a game's cells look like.
#[derive(Clone, Copy)]
pub struct GridSyntax {
    /// Whether a word, in its own letter case, is one cell. An empty cell is never asked about.
    pub is_cell: fn(&str) -> bool,
    /// Whether cells of one character may touch, as in `53..7....`.
    pub run_together: bool,
}

/// The cells of one line, or of one inner list. An empty cell is an empty string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// What a line turned out to be. Comments and ruled lines are passed over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Row(Row),
    /// A blank line, or the end of a list.
    Break,
    /// A title, or other words.
    Text(String),
    /// Mostly cells, but `word` is none.
    Bad {
        line: usize,
        word: String,
    },
}

/// Rows that follow each other, all of one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The line of the first row.
    pub line: usize,
    pub rows: Vec<Vec<String>>,
}

/// Reads rows or whole grids from lines.
pub struct Grids {
    pub lines: Lines,
    syntax: GridSyntax,
    ahead: VecDeque<Item>,
    /// Brackets open at the end of the last line.
    brackets: Vec<u8>,
    /// The first line and the cells so far of a row that goes on over several lines of a list.
    begun: Option<(usize, Vec<String>)>,
    /// The length of the last row, if it had `-` for a cell: then a line of dashes is a row too.
    dashed_width: Option<usize>,
    bars: Bars,
}

impl Grids {
    pub fn new(lines: Lines, syntax: GridSyntax) -> Self {
        Self {
            lines,
            syntax,
            ahead: VecDeque::new(),
            brackets: Vec::new(),
            begun: None,
            dashed_width: None,
            bars: Bars::default(),
        }
    }

    /// Says which widths and heights to expect, which settles whether an empty header is a row.
    pub fn expect(&mut self, fits: impl Fn(usize, usize) -> bool + 'static) {
        self.bars.fits = Some(Box::new(fits));
    }

    /// The next item. Nothing can be read after an error.
    pub fn next_item(&mut self) -> Result<Option<Item>> {
        while self.ahead.is_empty() {
            let Some(line) = self.lines.next_line()?.map(str::to_owned) else { break };
            self.push_line(&line);
        }
        Ok(self.ahead.pop_front())
    }

    /// The next item of the lines that have been read, without reading another.
    pub fn queued_item(&mut self) -> Option<Item> {
        self.ahead.pop_front()
    }

    /// The next run of rows, up to a blank line or a title. The inner error spoils only this grid.
    pub fn next_grid(&mut self) -> Result<Option<Result<Grid>>> {
        let mut rows = Vec::new();
        let (mut fault, mut above) = (None, None);
        loop {
            let Some(item) = self.next_item()? else {
                self.ensure_closed(&self.lines)?;
                break;
            };
            match item {
                Item::Row(row) if rows.len() < MAX_ROWS => rows.push(row),
                Item::Row(row) => {
                    return Err(self.lines.error_at(row.line, "the grid has more than 255 rows"));
                }
                Item::Bad { line, word } => {
                    fault.get_or_insert((line, format!("`{}` is not a cell", excerpt(&word))));
                }
                Item::Break if rows.is_empty() && fault.is_none() => above = None,
                Item::Text(text) if rows.is_empty() && fault.is_none() => above = Some(text),
                Item::Break => break,
                Item::Text(text) => {
                    self.note_if_row(&text, rows.last());
                    break;
                }
            }
        }
        above.iter().for_each(|text| self.note_if_row(text, rows.first()));
        if let Some((line, cause)) = fault {
            return Ok(Some(Err(self.lines.error_at(line, cause))));
        }
        Ok((!rows.is_empty()).then(|| self.rectangle(rows)))
    }

    /// Notes `text` if it could be a row like its `neighbour`: as long, and with a cell that is no letter.
    fn note_if_row(&self, text: &str, neighbour: Option<&Row>) {
        let Some(Row { line, cells }) = neighbour else { return };
        let is_mark = |it: &String| (self.syntax.is_cell)(it) && !it.contains(char::is_alphabetic);
        let mut words = split(text);
        if words.len() == 1 {
            words = characters(text).map(str::to_owned).collect();
        }
        if words.len() == cells.len() && words.iter().any(is_mark) {
            let note = format!("`{}`, next to this row, was not read as a row", excerpt(text));
            self.lines.note_at(*line, note);
        }
    }

    /// Refuses a list that is still open at the end of `lines`, since it was cut short.
    pub fn ensure_closed(&self, lines: &Lines) -> Result<()> {
        if self.is_in_list() {
            return Err(lines.error_at(lines.number().saturating_sub(1), "the list is not closed"));
        }
        Ok(())
    }

    /// Joins rows into a grid, if they have one length.
    pub fn rectangle(&self, mut rows: Vec<Row>) -> Result<Grid> {
        const AMBIGUOUS: &str = "this empty header may or may not be a row of the board; \
                                 if it is, put `.` in a cell of it, and if not, delete it";
        self.bars.restore_edges(&mut rows);
        match self.bars.starts_with_placeholder(&rows) {
            Some(true) => drop(rows.remove(0)),
            Some(false) => {}
            None => return Err(self.lines.error_at(rows[0].line, AMBIGUOUS)),
        }
        let (line, width) = rows.first().map_or((0, 0), |row| (row.line, row.cells.len()));
        if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
            let cause =
                format!("this row has {} cells, but the first has {width}", row.cells.len());
            return Err(self.lines.error_at(row.line, cause));
        }
        Ok(Grid { line, rows: rows.into_iter().map(|row| row.cells).collect() })
    }

    /// Queues the items of a line that the caller has taken from `lines` itself.
    pub fn push_line(&mut self, line: &str) {
        let line = tidy(line);
        let code = self.without_comment(&line);
        if code.trim_matches(' ').is_empty() {
            if line.trim().is_empty() && !self.is_in_list() {
                self.ahead.push_back(Item::Break);
            }
        } else if self.is_in_list() || opens_list(code, self.syntax.is_cell) {
            self.push_list(code);
        } else {
            let is_rule = self.is_ruled(code.trim());
            self.bars.note(self.lines.number(), code, is_rule, self.syntax.is_cell);
            if !is_rule {
                self.push_words(self.lines.number(), split(code), code.trim());
            }
        }
    }

    /// Where `#` is a cell, it starts a comment only before a word.
    fn without_comment<'a>(&self, line: &'a str) -> &'a str {
        let line = line.split_once("//").map_or(line, |(code, _)| code);
        let is_cell = self.syntax.is_cell;
        let starts_comment = |&(at, _): &(usize, &str)| {
            let text = line[at..].trim_start_matches(['#', ' ']);
            let wordy = text.split(' ').next().is_some_and(|word| {
                word.starts_with(char::is_alphabetic) && !is_cell(word) && !self.runs_together(word)
            });
            // A row with a slip in it, as `#O#` or `# O #`, has no word in a sentence.
            let is_word =
                |word: &str| word.matches(char::is_alphabetic).count() > 1 || !word.is_ascii();
            let wordy =
                wordy && line[at..].trim_end().contains(' ') && text.split(' ').any(is_word);
            let is_apart = at == 0 || line[..at].ends_with(char::is_whitespace);
            is_apart && (!is_cell("#") || wordy) && !starts_with_sheet_error(&line[at..])
        };
        line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| &line[..at])
    }

    fn is_ruled(&self, line: &str) -> bool {
        let dashes = line.matches('-').count();
        let is_row =
            self.dashed_width == Some(dashes) && !line.contains('+') && dashes + 2 != line.len();
        let only_rule = line.chars().all(|c| "-+=|*:' \t`.".contains(c));
        let has_rule = ["--", "==", "+-", ":-"].iter().any(|rule| line.contains(rule));
        line.starts_with("```") || (only_rule && has_rule && !is_row)
    }

    /// Each innermost list, or each line of a flat one, is a row.
    fn push_list(&mut self, line: &str) {
        let mut rest = if self.is_in_list() { line } else { after_assignment(line) };
        loop {
            let bracket = rest.find(['[', ']', '{', '}', '(', ')']);
            let inside = &rest[..bracket.unwrap_or(rest.len())];
            let opens = bracket.is_some_and(|at| rest[at..].starts_with(['[', '{', '(']));
            // Text before an opening bracket is code, such as `np.array` or `vec!`.
            if self.is_in_list() && !opens && !inside.contains('=') {
                self.push_list_items(inside);
            }
            let Some(at) = bracket else { return };
            self.end_list_row();
            if opens && self.brackets.len() < MAX_NESTING {
                self.brackets.push(rest.as_bytes()[at]);
            } else if !opens && self.brackets.pop().is_some() && !self.is_in_list() {
                self.ahead.push_back(Item::Break);
            }
            rest = &rest[at + 1..];
        }
    }

    fn is_in_list(&self) -> bool {
        !self.brackets.is_empty()
    }

    fn push_list_items(&mut self, inside: &str) {
        let inside = inside.trim().trim_matches([',', ';', ' ']);
        if inside.is_empty() {
            return;
        }
        let (words, line, is_cell) = (split(inside), self.lines.number(), self.syntax.is_cell);
        // In a list of strings, each string is a row.
        let is_row = |word: &String| word.len() > 2 && !is_cell(word);
        if inside.starts_with(['"', '\'']) && words.iter().any(is_row) {
            self.end_list_row();
            return words.iter().for_each(|word| self.push_words(line, split(word), inside));
        }
        // Indented JSON has one value a line, and NumPy wraps the long rows of a nested list.
        let is_nested = matches!(self.brackets[..], [.., outer, inner] if outer == inner);
        let goes_on =
            is_nested || matches!(&words[..], [word] if is_cell(word) && !word.contains(' '));
        if !goes_on {
            self.end_list_row();
        }
        let (_, begun) = self.begun.get_or_insert((line, Vec::new()));
        begun.extend(words);
        if !goes_on || begun.len() > MAX_ROWS * MAX_ROWS {
            self.end_list_row();
        }
    }

    fn end_list_row(&mut self) {
        if let Some((line, words)) = self.begun.take() {
            let text = words.join(", ");
            self.push_words(line, words, &text);
        }
    }

    /// Queues the row that `words` make, or else `text`.
    fn push_words(&mut self, line: usize, words: Vec<String>, text: &str) {
        let item = self.classify(line, words);
        self.ahead.push_back(item.unwrap_or_else(|| Item::Text(text.to_owned())));
    }

    fn runs_together(&self, word: &str) -> bool {
        self.syntax.run_together && characters(word).all(self.syntax.is_cell)
    }

    /// The row that `words` make, or `None` if they are mostly not cells.
    fn classify(&mut self, line: usize, words: Vec<String>) -> Option<Item> {
        let is_cell = |word: &String| word.is_empty() || (self.syntax.is_cell)(word);
        let words = without_points(&words, self.is_in_list()).unwrap_or(words);
        let (known, unknown): (Vec<_>, Vec<_>) =
            words.iter().filter(|word| !word.is_empty()).partition(|word| is_cell(word));
        // Counted by its letters, a word such as `NaN` would make a short row pass for a title.
        if let Some(&word) = unknown.iter().find(|word| !self.runs_together(word))
            && known.len() > unknown.len()
        {
            return Some(Item::Bad { line, word: word.clone() });
        }
        let apart =
            words.iter().all(is_cell) && (words.len() > 1 || !self.runs_together(&words.concat()));
        let cells: Vec<String> = if apart || !self.syntax.run_together {
            words
        } else {
            let pieces = |word: &String| match word.as_str() {
                "" => vec![String::new()],
                word => characters(word).map(str::to_owned).collect(),
            };
            words.iter().flat_map(pieces).collect()
        };
        let strangers: Vec<_> = cells.iter().filter(|cell| !is_cell(cell)).collect();
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        match strangers.first() {
            None => {
                let dashed = cells.iter().any(|cell| cell == "-");
                self.dashed_width = dashed.then_some(cells.len());
                Some(Item::Row(Row { line, cells }))
            }
            Some(&word) if strangers.len() * 3 <= filled => {
                Some(Item::Bad { line, word: word.clone() })
            }
            Some(_) => None,
        }
    }
}

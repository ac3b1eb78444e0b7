//! Grids as people lay them out: spaced, run together, separated, tabled, boxed or pasted from code.

use std::collections::VecDeque;

use anyhow::Result;

use super::{Lines, excerpt, tidy};

/// No board has more rows, so a longer run of them is not kept in memory.
const MAX_ROWS: usize = 256;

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

/// How the last run of rows began, with the number of its first line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Table {
    /// With bars that have nothing between them.
    EmptyRow(usize),
    /// With such a row, and the rule that makes it a Markdown header.
    EmptyHeader(usize),
    Other,
}

/// Whether a grid may have some width and height.
type Fits = Box<dyn Fn(usize, usize) -> bool>;

/// Reads rows or whole grids from lines.
pub struct Grids {
    pub lines: Lines,
    syntax: GridSyntax,
    ahead: VecDeque<Item>,
    /// Brackets open at the end of the last line.
    depth: usize,
    /// The length of the last row, if it had `-` for a cell: then a line of dashes is a row too.
    dashed_width: Option<usize>,
    table: Table,
    /// The last line that had a `|`.
    last_bars: Option<usize>,
    fits: Option<Fits>,
}

impl Grids {
    pub fn new(lines: Lines, syntax: GridSyntax) -> Self {
        Self {
            lines,
            syntax,
            ahead: VecDeque::new(),
            depth: 0,
            dashed_width: None,
            table: Table::Other,
            last_bars: None,
            fits: None,
        }
    }

    /// Says which widths and heights to expect, which settles whether an empty header is a row.
    pub fn expect(&mut self, fits: impl Fn(usize, usize) -> bool + 'static) {
        self.fits = Some(Box::new(fits));
    }

    /// The next item. Nothing can be read after an error.
    pub fn next_item(&mut self) -> Result<Option<Item>> {
        while self.ahead.is_empty() {
            let Some(line) = self.lines.next_line()?.map(str::to_owned) else { return Ok(None) };
            self.push_line(&line);
        }
        Ok(self.ahead.pop_front())
    }

    /// The next item of the lines that have been read, without reading another.
    pub fn queued_item(&mut self) -> Option<Item> {
        self.ahead.pop_front()
    }

    /// Returns an item to the front of the queue.
    pub fn put_back(&mut self, item: Item) {
        self.ahead.push_front(item);
    }

    /// The next run of rows, up to a blank line or a title. The inner error spoils only this grid.
    pub fn next_grid(&mut self) -> Result<Option<Result<Grid>>> {
        let mut rows = Vec::new();
        let mut fault = None;
        while let Some(item) = self.next_item()? {
            match item {
                Item::Row(row) if rows.len() < MAX_ROWS => rows.push(row),
                Item::Row(row) => {
                    return Err(self.lines.error_at(row.line, "the grid has more than 255 rows"));
                }
                Item::Bad { line, word } => {
                    fault.get_or_insert((line, format!("`{}` is not a cell", excerpt(&word))));
                }
                Item::Break | Item::Text(_) if rows.is_empty() && fault.is_none() => {}
                Item::Break | Item::Text(_) => break,
            }
        }
        if let Some((line, cause)) = fault {
            return Ok(Some(Err(self.lines.error_at(line, cause))));
        }
        Ok((!rows.is_empty()).then(|| self.rectangle(rows)))
    }

    /// Joins rows into a grid, if they have one length.
    pub fn rectangle(&self, mut rows: Vec<Row>) -> Result<Grid> {
        let is_header = |row: &Row| self.table == Table::EmptyHeader(row.line);
        if rows.first().is_some_and(is_header) && !self.is_header_a_row(&rows)? {
            rows.remove(0);
        }
        let (line, width) = rows.first().map_or((0, 0), |row| (row.line, row.cells.len()));
        if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
            let cause =
                format!("this row has {} cells, but the first has {width}", row.cells.len());
            return Err(self.lines.error_at(row.line, cause));
        }
        Ok(Grid { line, rows: rows.into_iter().map(|row| row.cells).collect() })
    }

    /// Markdown demands a header, so an empty one may be there only for form's sake.
    fn is_header_a_row(&self, rows: &[Row]) -> Result<bool> {
        let Some((header, body)) = rows.split_first() else { return Ok(true) };
        let fits = |height| self.fits.as_ref().is_some_and(|fits| fits(header.cells.len(), height));
        if !body.iter().flat_map(|row| &row.cells).any(String::is_empty) {
            return Ok(false);
        }
        if fits(rows.len()) != fits(body.len()) {
            return Ok(fits(rows.len()));
        }
        let cause = "this empty header may or may not be a row of the board; \
                     if it is, put `.` in a cell of it, and if not, delete it";
        Err(self.lines.error_at(header.line, cause))
    }

    /// Queues the items of a line that the caller has taken from `lines` itself.
    pub fn push_line(&mut self, line: &str) {
        let line = tidy(line);
        let code = self.without_comment(&line);
        if code.trim_matches(' ').is_empty() {
            if line.trim().is_empty() && self.depth == 0 {
                self.ahead.push_back(Item::Break);
            }
        } else if self.depth > 0 || opens_list(code) {
            self.push_list(code);
        } else if !self.is_ruled(code.trim()) {
            let item = self.classify(split(code));
            self.ahead.push_back(item.unwrap_or_else(|| Item::Text(code.trim().to_owned())));
        }
        self.note_header(code.trim());
    }

    fn note_header(&mut self, line: &str) {
        let (number, is_made_of) =
            (self.lines.number(), |set: &str| line.chars().all(|c| set.contains(c)));
        match self.table {
            _ if !line.contains('|') => return,
            _ if self.last_bars != number.checked_sub(1) && is_made_of("| ") => {
                self.table = Table::EmptyRow(number)
            }
            Table::EmptyRow(first)
                if first + 1 == number && is_made_of("|-: ") && line.contains('-') =>
            {
                self.table = Table::EmptyHeader(first);
            }
            _ => {}
        }
        self.last_bars = Some(number);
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
            (at == 0 || line[..at].ends_with(char::is_whitespace)) && (!is_cell("#") || wordy)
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
        let mut rest = if self.depth == 0 {
            line.split_once('=').map_or(line, after_assignment)
        } else {
            line
        };
        loop {
            let bracket = rest.find(['[', ']', '{', '}', '(', ')']);
            let inside = &rest[..bracket.unwrap_or(rest.len())];
            let opens = bracket.is_some_and(|at| rest[at..].starts_with(['[', '{', '(']));
            // Text before an opening bracket is code, such as `np.array` or `vec!`.
            if self.depth > 0 && !opens && !inside.contains('=') {
                self.push_list_row(inside);
            }
            let Some(at) = bracket else { return };
            if opens {
                self.depth += 1;
            } else if self.depth > 0 {
                self.depth -= 1;
                self.ahead.extend((self.depth == 0).then_some(Item::Break));
            }
            rest = &rest[at + 1..];
        }
    }

    fn push_list_row(&mut self, inside: &str) {
        let inside = inside.trim().trim_matches([',', ';', ' ']);
        if inside.is_empty() {
            return;
        }
        let words = split(inside);
        // In a list of strings, each string is a row.
        let is_row = |word: &String| !(self.syntax.is_cell)(word) && word.len() > 2;
        let strings = inside.starts_with(['"', '\'']) && words.iter().any(is_row);
        let rows =
            if strings { words.iter().map(|word| split(word)).collect() } else { vec![words] };
        for words in rows {
            let item = self.classify(words);
            self.ahead.push_back(item.unwrap_or_else(|| Item::Text(inside.to_owned())));
        }
    }

    fn runs_together(&self, word: &str) -> bool {
        self.syntax.run_together && characters(word).all(self.syntax.is_cell)
    }

    /// The row that `words` make, or `None` if they are mostly not cells.
    fn classify(&mut self, words: Vec<String>) -> Option<Item> {
        let is_cell = |word: &String| word.is_empty() || (self.syntax.is_cell)(word);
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
        let line = self.lines.number();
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

fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

/// Whether source code opens a list here, unlike a title such as `Puzzle 3 (hard)` or `[Puzzle]`.
fn opens_list(line: &str) -> bool {
    let code = line.split_once('=').map_or(line, after_assignment).trim_start();
    code.find(['[', '{', '(']).is_some_and(|at| {
        let (before, inside) = code.split_at(at);
        let is_call =
            !before.contains(' ') || before.starts_with("new ") || before.starts_with("return ");
        let first_word = inside.trim_start_matches(['[', '{', '(', ']', ' ']);
        is_call && (!first_word.starts_with(char::is_alphabetic) || first_word.starts_with("vec!"))
    })
}

/// The value of an assignment; but a keyword argument, as in `[1, 2], dtype=int`, assigns no list.
fn after_assignment<'a>((target, value): (&'a str, &'a str)) -> &'a str {
    let open = target.matches(['[', '(']).count() > target.matches([']', ')']).count();
    if open { target.rsplit_once(',').map_or(target, |(list, _)| list) } else { value }
}

/// Splits a line at whatever separates its cells.
fn split(line: &str) -> Vec<String> {
    let unquoted = |word: &str| word.trim().trim_matches(['"', '\'']).trim().to_owned();
    let spaced = |text: &str| text.split_whitespace().map(unquoted).collect::<Vec<_>>();
    if let Some(separator) = [';', ',', '\t'].into_iter().find(|&c| line.contains(c)) {
        let fields: Vec<_> = line.split(separator).map(unquoted).collect();
        // Tabs may only indent, or stand between boxes.
        if separator != '\t' || !fields.iter().any(|field| field.contains(' ')) {
            return fields;
        }
    }
    let line = line.trim();
    if !line.contains('|') {
        return spaced(line);
    }
    let inner = line.strip_prefix('|').unwrap_or(line);
    let fields: Vec<_> = inner.strip_suffix('|').unwrap_or(inner).split('|').collect();
    if fields.iter().any(|field| field.trim().contains(' ')) {
        spaced(&fields.join(" "))
    } else {
        fields
            .into_iter()
            .filter(|field| !field.is_empty() || !line.contains(' '))
            .map(unquoted)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Input;

    fn read(text: &str) -> Vec<Result<String, String>> {
        let is_cell = |word: &str| matches!(word, "." | "0" | "1" | "2" | "3" | "4");
        let lines = Input::from_bytes("file", text).lines();
        let mut grids = Grids::new(lines, GridSyntax { is_cell, run_together: true });
        let spell = |grid: Grid| {
            let cell = |cell: &String| {
                if cell.is_empty() || cell == "." { "0".into() } else { cell.clone() }
            };
            grid.rows
                .iter()
                .map(|row| row.iter().map(cell).collect())
                .collect::<Vec<String>>()
                .join("/")
        };
        std::iter::from_fn(|| grids.next_grid().unwrap())
            .map(|grid| grid.map(spell).map_err(|error| error.to_string()))
            .collect()
    }

    #[test]
    fn every_layout_gives_the_same_grid() {
        for text in [
            "1200\n0340",
            "Puzzle 1 (hard)\n\n# a comment\n1 2 . .  // another\n. 3 4 .\n",
            "1,2,,\n,3,4,",
            "\"1\";\"2\";\"\";\"\"\n\"\";\"3\";\"4\";\"\"",
            "1\t2\t\t\n\t3\t4\t",
            "| a | b | c | d |\n|---|---|---|---|\n| 1 | 2 |   |   |\n|   | 3 | 4 |   |",
            "|   |   |   |   |\n|---|---|---|---|\n| 1 | 2 | . | . |\n| . | 3 | 4 | . |",
            "+-----+-----+\n| 1 2 | . . |\n| . 3 | 4 . |\n+-----+-----+",
            "╔═══╤═══╦═══╤═══╗\n║ 1 │ 2 ║   │   ║\n╟───┼───╫───┼───╢\n║   │ 3 ║ 4 │   ║",
            "12|..\n--+--\n.3|4.",
            "１，２，０，０\n０　３　４　０",
            "board = [[1, 2, 0, 0], [0, 3, 4, 0]]",
            "int grid[2][4] = {\n  {1, 2, 0, 0},\n\n  {0, 3, 4, 0},\n};",
            "let grid: [[u8; 4]; 2] = [[1, 2, 0, 0], [0, 3, 4, 0]];",
            "let grid = vec![vec![1, 2, 0, 0], vec![0, 3, 4, 0]];",
            "array([[1, 2, 0, 0],\n       [0, 3, 4, 0]], dtype=int8)",
            "array([[1, 2, 0, 0], [0, 3, 4, 0]], dtype=int8)",
            "[[1 2 0 0]\n [0 3 4 0]]",
            "rows = [\"12..\", \".34.\"]",
            "[['1','2','.','.'],['.','3','4','.']]",
        ] {
            assert_eq!(read(text), [Ok("1200/0340".into())], "{text}");
        }
    }

    #[test]
    fn an_empty_header_over_empty_cells_is_a_row_only_if_the_size_says_so() {
        let text = "|   |   |\n|:-:|:-:|\n| 1 |   |\n|   | 2 |";
        assert!(read(text)[0].as_ref().is_err_and(|error| error.starts_with("file:1: this empty")));
        for height in [2, 3] {
            let syntax = GridSyntax { is_cell: |word| word.len() == 1, run_together: false };
            let mut grids = Grids::new(Input::from_bytes("file", text).lines(), syntax);
            grids.expect(move |_, rows| rows == height);
            assert_eq!(grids.next_grid().unwrap().unwrap().unwrap().rows.len(), height);
        }
    }

    #[test]
    fn a_bad_grid_is_reported_in_its_place() {
        assert_eq!(
            read("12\n345\n\n1234\n12\n\n12\n34"),
            [
                Err("file:2: `5` is not a cell".into()),
                Err("file:5: this row has 2 cells, but the first has 4".into()),
                Ok("12/34".into())
            ]
        );
    }
}

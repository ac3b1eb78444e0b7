//! What each line of a file is: a row of cells, a heading, or something that parts boards.

use std::collections::VecDeque;

use anyhow::{Result, ensure};

use super::exact::{self, apart};
use super::headings::{heading, is_marked_goal, is_title, is_wordy};
use super::json;
use crate::games::slide::labels::{Alphabet, Layout};
use crate::input::{
    GridSyntax, Grids, Input, Item, Lines, MAX_FILE, excerpt, size_title, starts_with_sheet_error,
    tidy,
};

pub struct Row {
    pub line: usize,
    /// The cells, or what is wrong with them.
    pub cells: Result<Vec<String>, String>,
}

pub enum Piece {
    Row(Row),
    /// A whole board, in a line that marks its rows.
    Board(usize, Result<Layout>),
    /// The board after this line is a goal.
    GoalHeading(usize),
    /// A blank line.
    Gap,
    /// Words, or anything else that ends a board for certain.
    Break,
}

pub struct Pieces {
    pub lines: Lines,
    /// Splits the lines that it is handed. It has none of its own.
    grids: Grids,
    pub alphabet: Alphabet,
    ahead: VecDeque<Piece>,
}

impl Pieces {
    /// Without an `alphabet`, letters are read only if the file has no row of numbers.
    pub fn new(input: Input, alphabet: Option<Alphabet>) -> Result<Self> {
        let head = input.head_text();
        let alphabet = alphabet.unwrap_or_else(|| guess_alphabet(&head));
        let (lines, grids) = (input.lines(), splitter(alphabet));
        let mut pieces = Self { lines, grids, alphabet, ahead: VecDeque::new() };
        if head.contains("\":") {
            pieces.push_objects()?;
        }
        Ok(pieces)
    }

    /// The next piece, if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl Fn(&Piece) -> bool) -> Result<Option<Piece>> {
        Ok(if self.peek()?.is_some_and(wanted) { self.ahead.pop_front() } else { None })
    }

    pub fn peek(&mut self) -> Result<Option<&Piece>> {
        while self.ahead.is_empty() {
            match self.lines.next_line()?.map(|line| tidy(line).into_owned()) {
                Some(line) => self.push_line(&line),
                None if self.grids.ensure_closed(&self.lines).is_ok() => return Ok(None),
                // It spoils only the last board of a batch.
                None => {
                    self.grids = splitter(self.alphabet);
                    let cells = Err("the list is not closed".into());
                    self.push(Piece::Row(Row { line: self.lines.number() - 1, cells }));
                }
            }
        }
        Ok(self.ahead.front())
    }

    pub fn put_back(&mut self, pieces: Vec<Piece>) {
        pieces.into_iter().rev().for_each(|piece| self.ahead.push_front(piece));
    }

    pub fn push(&mut self, piece: Piece) {
        self.ahead.push_back(piece);
    }

    fn push_line(&mut self, line: &str) {
        let code = self.without_comment(line);
        if is_marked_goal(line) {
            self.push_heading(true);
        } else if let Some(layout) = exact::tatham_id(line.trim(), self.alphabet) {
            self.push_board(layout);
        } else if code.len() == line.len() || !code.trim().is_empty() {
            self.push_code(code);
        }
    }

    /// Reads all of a file that has keys. In source code that is not JSON, each is a heading.
    fn push_objects(&mut self) -> Result<()> {
        let mut text = String::new();
        while let Some(line) = self.lines.next_line()? {
            text.extend([&tidy(line), "\n"]);
            ensure!(text.len() <= MAX_FILE, self.lines.error("the JSON is too large"));
        }
        match json::values(&text) {
            Ok(values) => values.iter().for_each(|(line, it)| self.push_json(*line, "", it, None)),
            Err(error) if json::gives_a_side(&text) => {
                let cause = format!("this is not JSON, so its size cannot be read: {error}");
                return Err(self.lines.error_at(error.line(), cause));
            }
            Err(_) => {
                let parts = text.split(['"', '\n']).map(|it| it.trim_matches(['{', '}', ':', ' ']));
                parts.for_each(|part| self.push_line(part));
            }
        }
        Ok(())
    }

    fn push_heading(&mut self, is_goal: bool) {
        let line = self.lines.number();
        self.push(if is_goal { Piece::GoalHeading(line) } else { Piece::Break });
    }

    fn push_board(&mut self, layout: Result<Layout>) {
        self.push(Piece::Board(self.lines.number(), layout));
    }

    fn push_code(&mut self, mut line: &str) {
        if let Some((is_goal, rest)) = heading(line) {
            self.push_heading(is_goal);
            line = rest;
        }
        // A spreadsheet pads a line that it keeps in one cell.
        let bare = line.trim_end_matches([',', ';', '\t', ' ']);
        if line.contains('/') && self.is_sliced(line) {
            let board = if bare.contains([',', ';']) { line } else { bare };
            self.push_board(exact::text(board, self.alphabet, None));
        } else if let Some(board) = self.database_board(bare) {
            self.push_board(exact::text(&board, self.alphabet, None));
        } else if self.alphabet.is_for_blocks() && exact::words(line).iter().any(|it| it == "-1") {
            let cells = Err("`-1` names no block; a blank is `0` or `.`".into());
            self.push(Piece::Row(Row { line: self.lines.number(), cells }));
        } else if let Some((width, height)) = size_title(line) {
            // `4x6` may be a row with a blank in it, but `3x3` would repeat a tile.
            match width == height {
                true => self.push(Piece::Break),
                false => self.push_row(&format!("{width}x{height}")),
            }
        } else if self.alphabet.is_for_blocks() && is_title(line, self.alphabet) {
            self.push(self.drop_words(line));
        } else {
            self.push_row(line);
        }
    }

    /// The board of a line of the Rush Hour database: `MOVES BOARD POSITIONS`.
    fn database_board(&self, line: &str) -> Option<String> {
        let mut words = exact::words(line);
        words.retain(|word| word.len() > 12 || word.parse::<u64>().is_err());
        let [board] = <[String; 1]>::try_from(words).ok()?;
        let is_board = board.len() >= 25 && board.len().isqrt().pow(2) == board.len();
        (self.alphabet == Alphabet::Cars && is_board).then_some(board)
    }

    fn push_row(&mut self, text: &str) {
        let line = self.lines.number();
        self.grids.push_line(text);
        while let Some(item) = self.grids.queued_item() {
            let piece = match item {
                Item::Row(row) if self.alphabet == Alphabet::Numbers && is_empty(&row.cells) => {
                    Piece::Gap
                }
                Item::Row(row) => {
                    Piece::Row(Row { line, cells: Ok(apart(row.cells, self.alphabet)) })
                }
                Item::Bad { word, .. } => Piece::Row(Row {
                    line,
                    cells: Err(format!("`{}` is not a tile", excerpt(&word))),
                }),
                Item::Break if text.trim().is_empty() => Piece::Gap,
                Item::Break => Piece::Break,
                Item::Text(text) => self.drop_words(&text),
            };
            self.push(piece);
        }
    }

    /// Tells of words that are short enough to be a row, and have a cell among them.
    fn drop_words(&self, text: &str) -> Piece {
        let words = exact::words(text);
        let is_cell = |word: &String| !word.is_empty() && self.alphabet.parse(word).is_some();
        if words.iter().any(is_cell) && words.iter().all(|word| word.len() <= 3) {
            let note = format!("`{}` is left out, as no row", excerpt(text.trim()));
            self.lines.note_at(self.lines.number(), note);
        }
        Piece::Break
    }

    /// A `#` is a wall only among cells.
    fn without_comment<'a>(&self, line: &'a str) -> &'a str {
        let line = line.split_once("//").map_or(line, |(code, _)| code.trim_end());
        let opening =
            line.trim_start().strip_prefix('#').filter(|_| !starts_with_sheet_error(line));
        match self.alphabet {
            Alphabet::Numbers => match line.find(is_wordy) {
                Some(_) if opening.is_some() => "",
                Some(word) => line[..word].rfind(" #").map_or(line, |mark| line[..mark].trim_end()),
                None => line,
            },
            Alphabet::Letters | Alphabet::Cars => {
                let is_word = |word: &str| word.len() > 1 && self.alphabet.parse(word).is_none();
                let is_prose = |rest: &str| rest.starts_with(' ') && rest.split(' ').any(is_word);
                if opening.is_some_and(is_prose) { "" } else { line }
            }
        }
    }

    /// Whether slashes part the rows of a whole board here, unlike those of `Puzzle 1/3`.
    fn is_sliced(&self, line: &str) -> bool {
        match self.alphabet {
            Alphabet::Numbers => !line.trim_start().starts_with(is_wordy),
            blocks => !line.split('/').any(|row| is_title(row, blocks)),
        }
    }
}

fn splitter(alphabet: Alphabet) -> Grids {
    let is_name = |word: &str| Alphabet::Letters.parse(word).is_some();
    let run_together = alphabet.is_for_blocks();
    let syntax =
        GridSyntax { is_cell: if run_together { is_name } else { is_numbers }, run_together };
    Grids::new(Input::from_bytes("", "").lines(), syntax)
}

pub fn is_empty(cells: &[String]) -> bool {
    cells.iter().all(String::is_empty)
}

/// Whether `word` is one tile, or a row of one-digit tiles run together.
fn is_numbers(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_digit() || "_.xX#".contains(c))
        || Alphabet::Numbers.parse(word).is_some()
}

/// Letters, if the start of a file has some and no row of numbers.
pub fn guess_alphabet(head: &str) -> Alphabet {
    let has_numbers = |line: &str| {
        let digits = line.matches(|c: char| c.is_ascii_digit()).count();
        let letters = line.matches(char::is_alphabetic).count();
        // Indented JSON has one tile a line.
        let lone = line.trim().strip_suffix(',').and_then(|tile| tile.parse::<u16>().ok());
        lone > Some(0) || digits > 1 && (line.contains(['[', '{', '/']) || digits > letters)
    };
    // The numbers around the `x` of `1234x5678` are too long for sides.
    let is_size = |line: &&str| size_title(line).is_some_and(|(a, b)| a.len().max(b.len()) <= 2);
    let head = tidy(head);
    let has_numbers = head.lines().filter(|line| !is_size(line)).any(has_numbers);
    if head.contains(is_wordy) && !has_numbers { Alphabet::Letters } else { Alphabet::Numbers }
}

//! What each line of a file is: a row of cells, a heading, or something that parts boards.

use std::collections::VecDeque;

use anyhow::Result;

use super::exact::{self, apart};
use super::headings::{heading, is_marked_goal, is_title, is_wordy, names_goal};
use super::objects::Object;
use crate::games::slide::labels::{Alphabet, Layout};
use crate::input::{
    GridSyntax, Grids, Input, Item, Lines, excerpt, size_title, starts_with_sheet_error, tidy,
};

/// Keys of a JSON object that cannot change its puzzle.
const PLAIN_KEYS: [&str; 7] = ["title", "name", "author", "description", "comment", "id", "size"];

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
    alphabet: Alphabet,
    ahead: VecDeque<Piece>,
    last: Option<Seen>,
    /// The braces that are open, outermost first. Nothing is handed out until they close.
    objects: Vec<Object>,
}

/// A line of so many cells, which was read as a row unless it was `dropped` as words.
struct Seen {
    line: usize,
    width: usize,
    dropped: Option<String>,
}

impl Pieces {
    pub fn new(input: Input, alphabet: Alphabet) -> Self {
        let (lines, grids) = (input.lines(), splitter(alphabet));
        Self { lines, grids, alphabet, ahead: VecDeque::new(), last: None, objects: Vec::new() }
    }

    /// The next piece, if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl Fn(&Piece) -> bool) -> Result<Option<Piece>> {
        Ok(if self.peek()?.is_some_and(wanted) { self.ahead.pop_front() } else { None })
    }

    pub fn peek(&mut self) -> Result<Option<&Piece>> {
        while self.ahead.is_empty() || !self.objects.is_empty() {
            match self.lines.next_line()?.map(|line| tidy(line).into_owned()) {
                Some(line) => self.push_line(&line),
                None if !self.objects.is_empty() => self.close_object(),
                None if self.grids.ensure_closed(&self.lines).is_ok() => return Ok(None),
                // It spoils only the last board of a batch.
                None => {
                    self.grids = splitter(self.alphabet);
                    let cells = Err("the list is not closed".into());
                    self.ahead.push_back(Piece::Row(Row { line: self.lines.number() - 1, cells }));
                }
            }
        }
        Ok(self.ahead.front())
    }

    pub fn put_back(&mut self, rows: Vec<Row>) {
        rows.into_iter().rev().for_each(|row| self.ahead.push_front(Piece::Row(row)));
    }

    fn push_line(&mut self, line: &str) {
        if is_marked_goal(line) {
            return self.push_heading(true);
        }
        if let Some(layout) = exact::tatham_id(line.trim(), self.alphabet) {
            return self.push_board(layout);
        }
        let code = self.without_comment(line);
        if code.contains("\":") {
            self.push_members(code);
        } else if code.len() == line.len() || !code.trim().is_empty() {
            self.push_code(code);
        }
    }

    /// Each list in a JSON object is a board.
    fn push_members(&mut self, mut rest: &str) {
        while let Some((before, value)) = rest.split_once("\":") {
            let (opening, key) = before.rsplit_once('"').unwrap_or(("", before));
            self.push_brackets(opening);
            self.push_heading(names_goal(key));
            let next_key = value.find("\":").and_then(|end| value[..end].rfind('"'));
            let (value, after) = value.split_at(next_key.unwrap_or(value.len()));
            if self.objects.last_mut().is_some_and(|object| object.read(key, value)) {
                self.push_brackets(value);
            } else if value.trim_start().starts_with('[') {
                self.push_row(value);
            } else {
                let is_plain = PLAIN_KEYS.iter().any(|plain| plain.eq_ignore_ascii_case(key));
                if !is_plain && !value.trim_start().starts_with('{') {
                    let note = format!("the key `{}` is not read", excerpt(key));
                    self.lines.note_at(self.lines.number(), note);
                }
                self.push_brackets(value);
            }
            rest = after;
        }
    }

    /// Keeps count of what is open, in text that holds no board.
    fn push_brackets(&mut self, text: &str) {
        let outside_strings = text.split('"').step_by(2);
        self.push_row(
            &outside_strings
                .flat_map(|part| part.matches(['{', '}', '[', ']']))
                .collect::<String>(),
        );
    }

    fn push_heading(&mut self, is_goal: bool) {
        let line = self.lines.number();
        self.ahead.push_back(if is_goal { Piece::GoalHeading(line) } else { Piece::Break });
    }

    fn push_board(&mut self, layout: Result<Layout>) {
        self.ahead.push_back(Piece::Board(self.lines.number(), layout));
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
            self.ahead.push_back(Piece::Row(Row { line: self.lines.number(), cells }));
        } else if let Some((width, height)) = size_title(line) {
            // `4x6` may be a row with a blank in it, but `3x3` would repeat a tile.
            match width == height {
                true => self.ahead.push_back(Piece::Break),
                false => self.push_row(&format!("{width}x{height}")),
            }
        } else if self.alphabet.is_for_blocks() && is_title(line, self.alphabet) {
            self.drop_words(line);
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
                    let cells = apart(row.cells, self.alphabet);
                    self.see(Seen { line, width: cells.len(), dropped: None });
                    Piece::Row(Row { line, cells: Ok(cells) })
                }
                Item::Bad { word, .. } => Piece::Row(Row {
                    line,
                    cells: Err(format!("`{}` is not a tile", excerpt(&word))),
                }),
                Item::Break if text.trim().is_empty() => Piece::Gap,
                Item::Break => Piece::Break,
                Item::Text(text) => {
                    self.drop_words(&text);
                    continue;
                }
            };
            self.ahead.push_back(piece);
        }
        for brace in text.matches(['{', '}']) {
            match brace {
                "{" => self.objects.push(Object::after(self.ahead.len())),
                _ => self.close_object(),
            }
        }
    }

    fn close_object(&mut self) {
        if let Some(object) = self.objects.pop() {
            object.shape(&mut self.ahead.make_contiguous()[object.first..], self.alphabet);
        }
    }

    fn drop_words(&mut self, text: &str) {
        let (line, cells) = (self.lines.number(), apart(exact::words(text), self.alphabet));
        let is_cell = |word: &String| !word.is_empty() && self.alphabet.parse(word).is_some();
        if cells.iter().any(is_cell) && cells.iter().all(|word| word.len() <= 3) {
            self.see(Seen { line, width: cells.len(), dropped: Some(text.into()) });
        }
        self.ahead.push_back(Piece::Break);
    }

    /// Tells of words that could be a row, since they adjoin one of their width.
    fn see(&mut self, new: Seen) {
        if let Some(old) = &self.last
            && (old.line + 1, old.width) == (new.line, new.width)
            && let ((Some(text), line), (None, _)) | ((None, _), (Some(text), line)) =
                ((&old.dropped, old.line), (&new.dropped, new.line))
        {
            self.lines.note_at(line, format!("`{}` is left out, as no row", excerpt(text.trim())));
        }
        self.last = Some(new);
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
    let syntax = match alphabet {
        Alphabet::Numbers => GridSyntax { is_cell: is_numbers, run_together: false },
        Alphabet::Letters | Alphabet::Cars => GridSyntax {
            is_cell: |word| Alphabet::Letters.parse(word).is_some(),
            run_together: true,
        },
    };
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
    let head = tidy(head);
    let mut lines = head.lines().filter(|line| size_title(line).is_none_or(is_no_size));
    if head.contains(is_wordy) && !lines.any(has_numbers) {
        Alphabet::Letters
    } else {
        Alphabet::Numbers
    }
}

/// Whether the numbers around an `x` are too long for sides, as in `1234x5678`.
fn is_no_size((width, height): (&str, &str)) -> bool {
    width.len().max(height.len()) > 2
}

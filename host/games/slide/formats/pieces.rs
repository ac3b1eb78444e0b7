//! What each line of a file is: a row of cells, a heading, or something that parts boards.

use std::collections::VecDeque;

use anyhow::Result;

use crate::games::slide::labels::Alphabet;
use crate::input::{
    GridSyntax, Grids, Input, Item, Lines, excerpt, size_title, starts_with_sheet_error, tidy,
};

const GOAL_WORDS: [&str; 5] = ["goal", "target", "final", "目标", "目标状态"];
/// Words that may stand beside those in a heading.
const FILLERS: [&str; 7] = ["the", "state", "position", "board", "grid", "layout", "configuration"];

pub struct Row {
    pub line: usize,
    /// The cells, or what is wrong with them.
    pub cells: Result<Vec<String>, String>,
}

pub enum Piece {
    Row(Row),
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
}

impl Pieces {
    pub fn new(input: Input, alphabet: Alphabet) -> Self {
        Self { lines: input.lines(), grids: splitter(alphabet), alphabet, ahead: VecDeque::new() }
    }

    /// The next piece, if it is `wanted`.
    pub fn next_if(&mut self, wanted: impl Fn(&Piece) -> bool) -> Result<Option<Piece>> {
        while self.ahead.is_empty() {
            match self.lines.next_line()?.map(|line| tidy(line).into_owned()) {
                Some(line) => self.push_line(&line),
                None if self.grids.ensure_closed(&self.lines).is_ok() => return Ok(None),
                // It spoils only the last board of a batch.
                None => {
                    self.grids = splitter(self.alphabet);
                    let cells = Err("the list is not closed".into());
                    self.ahead.push_back(Piece::Row(Row { line: self.lines.number() - 1, cells }));
                }
            }
        }
        Ok(if self.ahead.front().is_some_and(wanted) { self.ahead.pop_front() } else { None })
    }

    pub fn put_back(&mut self, rows: Vec<Row>) {
        rows.into_iter().rev().for_each(|row| self.ahead.push_front(Piece::Row(row)));
    }

    fn push_line(&mut self, line: &str) {
        if is_marked_goal(line) {
            return self.push_heading(true);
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
            self.push_heading(words(key).any(is_goal_word));
            let next_key = value.find("\":").and_then(|end| value[..end].rfind('"'));
            let (value, after) = value.split_at(next_key.unwrap_or(value.len()));
            if value.trim_start().starts_with('[') {
                self.push_row(value);
            } else {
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

    fn push_code(&mut self, mut line: &str) {
        if let Some((is_goal, rest)) = heading(line) {
            self.push_heading(is_goal);
            line = rest;
        }
        if line.contains('/') && self.is_sliced(line) {
            self.ahead.push_back(Piece::Break);
            line.split('/').for_each(|row| self.push_row(row.trim()));
            self.ahead.push_back(Piece::Break);
        } else if let Some((width, height)) = size_title(line) {
            // `4x6` may be a row with a blank in it, but `3x3` would repeat a tile.
            match width == height {
                true => self.ahead.push_back(Piece::Break),
                false => self.push_row(&format!("{width}x{height}")),
            }
        } else if self.alphabet == Alphabet::Letters && is_title(line) {
            self.ahead.push_back(Piece::Break);
        } else {
            self.push_row(line);
        }
    }

    fn push_row(&mut self, text: &str) {
        let line = self.lines.number();
        self.grids.push_line(text);
        while let Some(item) = self.grids.queued_item() {
            self.ahead.push_back(match item {
                Item::Row(row) if self.alphabet == Alphabet::Numbers && is_empty(&row.cells) => {
                    Piece::Gap
                }
                Item::Row(row) => Piece::Row(Row { line, cells: Ok(apart(row.cells)) }),
                Item::Bad { word, .. } => Piece::Row(Row {
                    line,
                    cells: Err(format!("`{}` is not a tile", excerpt(&word))),
                }),
                Item::Break if text.trim().is_empty() => Piece::Gap,
                Item::Break | Item::Text(_) => Piece::Break,
            });
        }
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
            Alphabet::Letters => {
                let is_prose =
                    |rest: &str| rest.starts_with(' ') && rest.split(' ').any(|w| w.len() > 1);
                if opening.is_some_and(is_prose) { "" } else { line }
            }
        }
    }

    /// Whether slashes part the rows of a whole board here, unlike those of `Puzzle 1/3`.
    fn is_sliced(&self, line: &str) -> bool {
        match self.alphabet {
            Alphabet::Numbers => !line.trim_start().starts_with(is_wordy),
            Alphabet::Letters => !line.split('/').any(is_title),
        }
    }
}

fn splitter(alphabet: Alphabet) -> Grids {
    let syntax = match alphabet {
        Alphabet::Numbers => GridSyntax { is_cell: is_numbers, run_together: false },
        Alphabet::Letters => GridSyntax {
            is_cell: |word| Alphabet::Letters.parse(word).is_some(),
            run_together: true,
        },
    };
    Grids::new(Input::from_bytes("", "").lines(), syntax)
}

pub fn is_empty(cells: &[String]) -> bool {
    cells.iter().all(String::is_empty)
}

/// Whether `c` is a letter that cannot be a blank.
fn is_wordy(c: char) -> bool {
    c.is_alphabetic() && !matches!(c, 'x' | 'X')
}

/// Whether `word` is one tile, or a row of one-digit tiles run together.
fn is_numbers(word: &str) -> bool {
    word.chars().all(|c| c.is_ascii_digit() || "_.xX#".contains(c))
        || Alphabet::Numbers.parse(word).is_some()
}

/// The cells of a row, which is one word if they are run together.
fn apart(cells: Vec<String>) -> Vec<String> {
    match &cells[..] {
        [word] if word.len() > 1 => word.chars().map(String::from).collect(),
        _ => cells,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_goal_word(word: &str) -> bool {
    GOAL_WORDS.iter().any(|goal| goal.eq_ignore_ascii_case(word))
}

fn is_heading_word(word: &str) -> bool {
    is_goal_word(word) || FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))
}

/// Whether `line` is only a goal's heading, written as a comment or in Markdown: `## Goal`.
fn is_marked_goal(line: &str) -> bool {
    line.trim_start().starts_with(['#', '*', '/'])
        && !line.contains(|c: char| c.is_ascii_digit())
        && words(line).all(is_heading_word)
        && words(line).any(is_goal_word)
}

/// Splits off a label such as `start`, `Goal state:` or `int goal[9] =`, and tells whether it
/// names a goal.
fn heading(line: &str) -> Option<(bool, &str)> {
    if let Some((name, value)) = line.split_once('=')
        && words(name).any(is_goal_word)
        && (value.contains(['[', '{', '(']) || words(name).all(is_heading_word))
    {
        return Some((true, value.trim_start()));
    }
    let (mut rest, mut is_goal) = (line.trim_start(), false);
    let first = words(rest).next().filter(|word| rest.starts_with(word))?.to_lowercase();
    while let Some(word) = words(rest).next().filter(|word| rest.starts_with(word))
        && (is_heading_word(word) || word.eq_ignore_ascii_case("start"))
    {
        is_goal |= is_goal_word(word);
        rest = &rest[word.len()..];
        // `goal_state` is one label, but `goal _ 1 2` starts with a blank.
        let next = rest.strip_prefix('_').filter(|next| next.starts_with(char::is_alphabetic));
        rest = next.unwrap_or(rest).trim_start_matches([':', '=', ' ']);
    }
    // `Target practice` and `Final 3` are only titles, since a board has four cells or more.
    let is_board = rest.contains(['/', '[']) || rest.len() > 3 && !rest.contains(is_wordy);
    (first == "goal" || first == "start" || is_goal && (rest.is_empty() || is_board))
        .then_some((is_goal, rest))
}

/// Tells words from a row of blocks, whose letters stand alone or all touch.
fn is_title(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let words: Vec<_> =
        line.split([' ', '\t', ',', ';', '=']).filter(|word| !word.is_empty()).collect();
    let is_capitalized = |word: &str| {
        word.len() > 4
            && word.starts_with(char::is_uppercase)
            && !word.chars().skip(1).any(char::is_uppercase)
    };
    match words[..] {
        [word] if !line.contains([',', ';']) => {
            is_word(&word.trim_end_matches(':')) && is_capitalized(word)
        }
        _ => words.iter().any(is_word) && !line.contains(['[', '|']),
    }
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

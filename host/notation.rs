//! How people write cells, sizes and symmetries, and the words of a typed command.

use std::collections::VecDeque;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridlet_core::{Cell, Size, Symmetry};

use crate::input::{excerpt, tidy};

/// Our names of the symmetries, and then those that other programs use.
pub const SYMMETRIES: &[(&str, Symmetry)] = &[
    ("none", Symmetry::None),
    ("left-right", Symmetry::LeftRight),
    ("top-bottom", Symmetry::TopBottom),
    ("half-turn", Symmetry::HalfTurn),
    ("quarter-turn", Symmetry::QuarterTurn),
    ("diagonal", Symmetry::Diagonal),
    ("full", Symmetry::Full),
    ("mirror", Symmetry::LeftRight),
    ("flip", Symmetry::TopBottom),
    ("rotational", Symmetry::HalfTurn),
    ("180", Symmetry::HalfTurn),
    ("90", Symmetry::QuarterTurn),
];

/// The lines that `wrap` can join, as places in a pair that has the rows first.
pub const AXES: &[(&str, usize)] =
    &[("rows", 0), ("columns", 1), ("horizontal", 0), ("vertical", 1)];

/// How a game names its cells. Both ways count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `r4c5`, with row 1 at the top.
    RowColumn,
    /// `h8`, with row 1 at the bottom.
    Lettered,
}

impl Notation {
    /// The row and column of `cell`, as people count them.
    pub fn numbers(self, size: Size, cell: Cell) -> (i64, i64) {
        let row = match self {
            Self::RowColumn => i64::from(cell.row) + 1,
            Self::Lettered => i64::from(size.height()) - i64::from(cell.row),
        };
        (row, i64::from(cell.column) + 1)
    }

    pub fn name(self, size: Size, cell: Cell) -> String {
        let (row, column) = self.numbers(size, cell);
        match self {
            Self::RowColumn => cell.to_string(),
            Self::Lettered => format!("{}{row}", column_letters(column)),
        }
    }

    /// The cell that people call `row` and `column`.
    pub fn cell(self, size: Size, row: i64, column: i64) -> Result<Cell> {
        let (height, width) = (i64::from(size.height()), i64::from(size.width()));
        ensure!(
            (1..=height).contains(&row) && (1..=width).contains(&column),
            "row {row}, column {column} is off the board, which has {height} rows and {width} columns"
        );
        let from_top = if self == Self::Lettered { height - row } else { row - 1 };
        Ok(Cell::new(from_top as u8, (column - 1) as u8))
    }

    /// Reads `r4c5`, `4 5` or `4,5`, and `h8` where columns are lettered.
    pub fn parse(self, size: Size, text: &str) -> Result<Cell> {
        let text = tidy(text).trim().to_ascii_lowercase();
        let pair = |(row, column): (&str, &str)| {
            Some((row.trim().parse().ok()?, column.trim().parse().ok()?))
        };
        let named = text.strip_prefix('r').and_then(|rest| rest.split_once('c')).and_then(pair);
        let (row, column) = named
            .or_else(|| text.split_once([' ', ',']).and_then(pair))
            .or_else(|| lettered(&text).filter(|_| self == Self::Lettered))
            .with_context(|| format!("`{}` is not a cell; {}", excerpt(&text), self.advice()))?;
        self.cell(size, row, column)
    }

    fn advice(self) -> &'static str {
        match self {
            Self::RowColumn => "write the row and then the column, as `4 5` or `r4c5`",
            Self::Lettered => "write the column's letter and then the row, as `h8`",
        }
    }
}

/// `a` to `z`, then `aa` and on, for a column counted from 1.
pub fn column_letters(column: i64) -> String {
    let letter = char::from(b'a' + ((column - 1) % 26) as u8);
    if column > 26 {
        format!("{}{letter}", column_letters((column - 1) / 26))
    } else {
        letter.into()
    }
}

fn lettered(text: &str) -> Option<(i64, i64)> {
    let (letters, row) = text.split_at(text.find(|c: char| !c.is_ascii_lowercase())?);
    let value = |column, letter| column * 26 + i64::from(letter - b'a') + 1;
    (1..=2).contains(&letters.len()).then_some(())?;
    Some((row.trim().parse().ok()?, letters.bytes().fold(0, value)))
}

/// Reads `WxH`, or one number for a square.
pub fn parse_size(text: &str, max_side: u8) -> Result<Size> {
    let text = tidy(text);
    let (width, height) = text.split_once(['x', 'X', '×', '*']).unwrap_or((&text, &text));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => size_within(width, height, max_side),
        _ => bail!("`{}` is not a size; write the width and the height, as `9x9`", excerpt(&text)),
    }
}

/// The size of a board that a file or a script claims, in a game that takes any [`Size`].
pub fn size(width: i64, height: i64) -> Result<Size> {
    size_within(width, height, u8::MAX)
}

/// As [`size`], in a game whose boards are smaller.
pub fn size_within(width: i64, height: i64, max_side: u8) -> Result<Size> {
    let side = |side: i64| u8::try_from(side).ok().filter(|&side| side <= max_side);
    side(width).zip(side(height)).and_then(|(width, height)| Size::new(width, height)).with_context(
        || {
            format!(
                "a board of {width}x{height} is past the limits: each side is from 1 to {max_side}"
            )
        },
    )
}

/// Reads a number within `range`; `what` names it in the error.
pub fn parse_number<T>(what: &str, text: &str, range: RangeInclusive<T>) -> Result<T>
where
    T: FromStr + PartialOrd + Display,
{
    tidy(text).trim().parse().ok().filter(|number| range.contains(number)).with_context(|| {
        let (least, most) = range.into_inner();
        format!("{what} must be a number from {least} to {most}, not `{}`", excerpt(text))
    })
}

/// Splits a typed line at spaces. Quotes keep a word whole, and a backslash is only a backslash.
/// A lone `#` or `//` starts a comment.
pub fn split_words(line: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut rest = line.trim();
    while let Some(first) = rest.chars().next() {
        let closers: &[char] = match first {
            '"' | '“' | '”' | '＂' => &['"', '”', '“', '＂'],
            '\'' | '‘' => &['\'', '’'],
            _ => &[],
        };
        let (word, after) = if closers.is_empty() {
            rest.split_once(char::is_whitespace).unwrap_or((rest, ""))
        } else {
            rest[first.len_utf8()..].split_once(closers).context("a quote is not closed")?
        };
        if closers.is_empty() && matches!(&*tidy(word), "#" | "//") {
            break;
        }
        words.push(word.to_owned());
        rest = after.trim_start();
    }
    Ok(words)
}

/// The arguments of a game's command, tidied and in lower case. Commas and semicolons count as spaces.
pub struct Words {
    words: VecDeque<String>,
    notation: Notation,
    size: Size,
}

impl Words {
    pub fn new(words: &[impl AsRef<str>], notation: Notation, size: Size) -> Self {
        let line = words.iter().map(|word| tidy(word.as_ref())).collect::<Vec<_>>().join(" ");
        let line = line.to_lowercase().replace([',', ';', '(', ')'], " ");
        Self { words: line.split_whitespace().map(str::to_owned).collect(), notation, size }
    }

    pub fn peek(&self) -> Option<&str> {
        self.words.front().map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The next word; `what` names it if it is missing.
    pub fn word(&mut self, what: &str) -> Result<String> {
        self.words.pop_front().with_context(|| format!("{what} is missing"))
    }

    /// Every word that is left.
    pub fn rest(&mut self) -> Vec<String> {
        self.words.drain(..).collect()
    }

    pub fn number<T>(&mut self, what: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        parse_number(what, &self.word(what)?, range)
    }

    /// A cell on the board, written as one word or two.
    pub fn cell(&mut self) -> Result<Cell> {
        let text = self.cell_text()?;
        self.notation.parse(self.size, &text)
    }

    /// A cell, or the rectangle that `r1c1-r2c5`, `r1c1 to r2c5` or `1 3-7` spans.
    pub fn cells(&mut self) -> Result<Vec<Cell>> {
        let mut text = self.cell_text()?.replace("..", "-").replace(':', "-");
        if matches!(self.peek(), Some("to" | "-")) {
            self.words.pop_front();
            text = format!("{text}-{}", self.cell_text()?);
        }
        let (from, to) = corners(&text);
        let (a, b) = (self.notation.parse(self.size, &from)?, self.notation.parse(self.size, &to)?);
        let columns = a.column.min(b.column)..=a.column.max(b.column);
        let row_of = |row| columns.clone().map(move |column| Cell::new(row, column));
        Ok((a.row.min(b.row)..=a.row.max(b.row)).flat_map(row_of).collect())
    }

    fn cell_text(&mut self) -> Result<String> {
        let missing = |what| anyhow!("{what} is missing; {}", self.notation.advice());
        let first = self.words.pop_front().ok_or_else(|| missing("the cell"))?;
        if first.contains(char::is_alphabetic) && first.len() > 1 {
            return Ok(first);
        }
        let second = self.words.pop_front().ok_or_else(|| missing("half of the cell"))?;
        Ok(format!("{first} {second}"))
    }

    /// Refuses any word that nobody took.
    pub fn end(&self) -> Result<()> {
        self.peek().map_or(Ok(()), |word| bail!("`{}` is one word too many", excerpt(word)))
    }
}

/// The two corners of a range: either its ends, or a range of rows and one of columns.
fn corners(text: &str) -> (String, String) {
    fn ends(range: &str) -> (&str, &str) {
        range.split_once('-').filter(|(from, _)| !from.is_empty()).unwrap_or((range, range))
    }
    let named = text.strip_prefix('r').and_then(|rest| rest.split_once('c'));
    let is_range = |part: &str| part.chars().all(|c| c.is_ascii_digit() || c == '-');
    match named.or_else(|| text.split_once(' ')) {
        Some((rows, columns)) if is_range(rows) && is_range(columns) => {
            let (rows, columns) = (ends(rows), ends(columns));
            (format!("{} {}", rows.0, columns.0), format!("{} {}", rows.1, columns.1))
        }
        _ => (ends(text).0.to_owned(), ends(text).1.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size::of::<30, 15>();

    fn words(line: &str, notation: Notation) -> Words {
        Words::new(&[line], notation, SIZE)
    }

    #[test]
    fn a_cell_is_read_however_it_is_typed() {
        for line in ["4 5", "R4C5", "4,5", "(4, 5)", "４，５", "ｒ４ｃ５", "4　5"] {
            assert_eq!(words(line, Notation::RowColumn).cell().unwrap(), Cell::new(3, 4), "{line}");
        }
        for line in ["E2", "e 2", "2 5", "r2c5"] {
            assert_eq!(words(line, Notation::Lettered).cell().unwrap(), Cell::new(13, 4), "{line}");
        }
        for line in ["0 1", "16 1", "1 257", "-1 1", "e2", "4", ""] {
            assert!(words(line, Notation::RowColumn).cell().is_err(), "{line}");
        }
    }

    #[test]
    fn every_name_reads_back() {
        for notation in [Notation::RowColumn, Notation::Lettered] {
            for cell in SIZE.cells() {
                assert_eq!(notation.parse(SIZE, &notation.name(SIZE, cell)).unwrap(), cell);
            }
        }
    }

    #[test]
    fn a_range_is_read_however_it_is_typed() {
        let expected = [Cell::new(0, 2), Cell::new(0, 3), Cell::new(1, 2), Cell::new(1, 3)];
        for line in ["r1c3-r2c4", "r2c4 to r1c3", "1-2 3-4", "r1-2c3-4", "1 3 to 2 4", "r1c3..r2c4"]
        {
            assert_eq!(words(line, Notation::RowColumn).cells().unwrap(), expected, "{line}");
        }
    }

    #[test]
    fn quotes_keep_a_word_whole() {
        let split = split_words(r#" --goal "1 2 / 3 0"  C:\it's.sav “a b” "#).unwrap();
        assert_eq!(split, ["--goal", "1 2 / 3 0", r"C:\it's.sav", "a b"]);
        assert!(split_words("save \"open").is_err());
    }
}

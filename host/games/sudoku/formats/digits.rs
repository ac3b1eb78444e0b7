//! The ways in which a cell is spelled.

use anyhow::{Context, Result, ensure};

use gridlet_core::sudoku::Digits;

use super::checked_side;
use crate::games::sudoku::description::Description;
use crate::input::excerpt;

pub const ENTRIES_LEFT_OUT: &str = "the digits that a player entered are left out";

/// `line` with what programs print for blanks made plain, and with spaces for the
/// slashes, or MATLAB's semicolons, that may part the rows of a puzzle.
pub fn respelled(line: &str) -> String {
    let is_matrix = line.contains('[') && !line.contains(',');
    let line = if is_matrix { line.replace(';', " ") } else { line.to_owned() };
    // A comment keeps its slashes, and so do `n/a` and `#DIV/0!`, to be quoted as they are.
    let keeps_slashes =
        line.contains("//") || ["n/a", "N/A", "DIV/0"].iter().any(|word| line.contains(word));
    let line = if keeps_slashes { line } else { line.replace('/', " ") };
    let missing = ["None", "null", "nil", "nan", "NaN"];
    let is_list = line.contains(['[', ',']);
    missing.iter().filter(|_| is_list).fold(line, |line, word| line.replace(word, "0"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// A spreadsheet's cell with nothing in it.
    Nothing,
    Blank,
    /// 0 is a blank, except among hexadecimal digits.
    Number(u8),
    /// From 0 for `A` to 15 for `P`.
    Letter(u8),
    /// The candidates of an empty cell.
    Marks(Digits),
}

impl Symbol {
    pub fn of_word(word: &str) -> Option<Self> {
        match word {
            "" => Some(Self::Nothing),
            "-1" | "null" => Some(Self::Blank),
            "10" | "11" | "12" | "13" | "14" | "15" | "16" => word.parse().ok().map(Self::Number),
            word => word.parse().ok().and_then(Self::of_char),
        }
    }

    pub fn of_char(c: char) -> Option<Self> {
        match c.to_ascii_uppercase() {
            '.' | '_' | 'X' | '*' | '?' | '-' | '□' | '〇' => Some(Self::Blank),
            '0'..='9' => Some(Self::Number(c as u8 - b'0')),
            letter @ 'A'..='P' => Some(Self::Letter(letter as u8 - b'A')),
            _ => None,
        }
    }

    pub const fn is_letter(self) -> bool {
        matches!(self, Self::Letter(_))
    }

    pub const fn is_blank(self) -> bool {
        matches!(self, Self::Nothing | Self::Blank | Self::Number(0))
    }
}

/// The commonest line by far: 81 of `0` to `9` and `.`, and nothing else.
pub fn classic_line(line: &[u8]) -> Option<Description> {
    let line: &[u8; 81] = line.try_into().ok()?;
    // Without an early exit, both passes become a few vector instructions.
    let plain = line.iter().fold(true, |plain, &c| plain & (c.is_ascii_digit() | (c == b'.')));
    plain.then(|| with_givens(9, line.iter().map(|c| c.saturating_sub(b'0')).collect()))
}

/// A whole puzzle with a character for each cell.
pub fn from_word(word: &str) -> Result<Description> {
    if word.contains('+') {
        let is_placed = |rest: &str| rest.starts_with(|c| matches!(c, '1'..='9'));
        ensure!(word.split('+').skip(1).all(is_placed), "a `+` stands before no digit");
        let mut puzzle = from_word(&word.replace('+', ""))?;
        puzzle.notes.push("the digits after `+` count as givens".into());
        return Ok(puzzle);
    }
    let letters = word.chars().count() >= 100;
    let symbol = |(index, c)| {
        Symbol::of_char(c).filter(|symbol| letters || !symbol.is_letter()).with_context(|| {
            format!("`{c}`, character {} of `{}`, is not a cell", index + 1, excerpt(word))
        })
    };
    from_symbols(&word.chars().enumerate().map(symbol).collect::<Result<Vec<_>>>()?)
}

/// A whole puzzle in reading order.
pub fn from_symbols(symbols: &[Symbol]) -> Result<Description> {
    let (count, side) = (symbols.len(), symbols.len().isqrt());
    ensure!(side * side == count, "the puzzle has {count} cells, but a 9x9 sudoku has 81");
    let side = checked_side(side as u64)?;
    let any = |test: fn(Symbol) -> bool| symbols.iter().copied().any(test);
    let only_letters = !any(|symbol| matches!(symbol, Symbol::Number(1..)));
    // Zeros beside another kind of blank are digits, in a grid that runs from 0 to F.
    let from_zero = side == 16
        && any(Symbol::is_letter)
        && any(|symbol| symbol == Symbol::Number(0))
        && any(|symbol| matches!(symbol, Symbol::Blank | Symbol::Nothing));
    let is_past_nine = |symbol: &Symbol| !matches!(symbol, Symbol::Letter(n) if n + 10 > side);
    ensure!(
        !only_letters || from_zero || !any(Symbol::is_letter) || !symbols.iter().all(is_past_nine),
        "`A` may stand for 1 or for 10 here; write the digits as numbers"
    );
    let has_marks = any(|symbol| matches!(symbol, Symbol::Marks(_)));
    ensure!(!has_marks || !any(Symbol::is_blank), "a grid of candidates has no blank cell");
    let mut puzzle = Description::square(side);
    let digit = |(cell, &symbol)| {
        let digit = match symbol {
            Symbol::Nothing | Symbol::Blank | Symbol::Marks(_) => 0,
            Symbol::Number(number) => number + u8::from(from_zero),
            Symbol::Letter(letter) if only_letters && !from_zero => letter + 1,
            Symbol::Letter(letter) => letter + 10 + u8::from(from_zero),
        };
        ensure!(
            digit <= side,
            "{cell} holds {digit}, but a {side}x{side} sudoku goes up to {side}"
        );
        Ok(digit)
    };
    puzzle.givens = Some(puzzle.size().cells().zip(symbols).map(digit).collect::<Result<_>>()?);
    for (cell, &symbol) in puzzle.size().cells().zip(symbols) {
        if let Symbol::Marks(digits) = symbol {
            puzzle.constrain(puzzle.choice(digits), 0, vec![cell]);
        }
    }
    Ok(puzzle)
}

/// A row of up to nine cells, some of which list their candidates: `| 4  159  26 |`.
pub fn candidate_row(line: &str) -> Option<Vec<Symbol>> {
    let words: Vec<_> = line.split([' ', '\t', '|']).filter(|word| !word.is_empty()).collect();
    if !(4..=9).contains(&words.len()) || words.iter().all(|word| word.len() == 1) {
        return None;
    }
    let cell = |word: &&str| {
        let digit = |c: char| c.to_digit(words.len() as u32 + 1).filter(|&digit| digit > 0);
        let digits: Digits = word.chars().map(|c| Some(digit(c)? as u8)).collect::<Option<_>>()?;
        match digits.iter().collect::<Vec<_>>()[..] {
            ref listed if listed.len() < word.len() => None,
            [digit] => Some(Symbol::Number(digit)),
            _ => Some(Symbol::Marks(digits)),
        }
    };
    words.iter().map(cell).collect()
}

pub fn with_givens(side: u8, givens: Vec<u8>) -> Description {
    Description { givens: Some(givens), ..Description::square(side) }
}

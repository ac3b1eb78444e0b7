//! Lines that hold a whole puzzle as one word.

use anyhow::{Result, anyhow};

use super::digits::{self, Symbol};
use crate::games::sudoku::description::Description;
use crate::input::size_title;

/// The puzzle of a line that states its size, as `1..3..2.. # 3x3` does. `A` stands for 10.
pub fn sized(line: &str) -> Option<Description> {
    let (word, size) = line.split_once('#')?;
    let (width, _) = size_title(size).filter(|(width, height)| width == height)?;
    let side = super::checked_side(width.parse().ok()?).ok()?;
    let digit = |c: char| if c == '.' { Some(0) } else { Some(c.to_digit(17)? as u8) };
    let givens: Vec<_> = word.trim().chars().map(digit).collect::<Option<_>>()?;
    let fits = givens.len() == usize::from(side).pow(2) && givens.iter().all(|&it| it <= side);
    fits.then(|| digits::with_givens(side, givens))
}

/// The puzzle in a line that has it as one word, perhaps among a name, a solution and a rating.
pub fn record(line: &str) -> Option<Result<Description>> {
    let fields = line.split(|c: char| c.is_whitespace() || ",;:=|\"'`[](){}#/".contains(c));
    let mut words: Vec<_> = fields.filter(|word| looks_like_puzzle(word)).collect();
    // A hash is shorter than a 9x9 puzzle, and a solution has no blank.
    let is_full = |word: &str| !word.chars().filter_map(Symbol::of_char).any(Symbol::is_blank);
    words.sort_by_key(|word| (word.len() <= 64, is_full(word)));
    let (first, others) = words.split_first()?;
    Some(if others.iter().any(|other| other.len() == first.len() && !is_full(other)) {
        Err(anyhow!("the line has several puzzles; give each a line of its own"))
    } else {
        digits::from_word(first)
    })
}

fn looks_like_puzzle(word: &str) -> bool {
    let word = word.replace('+', "");
    let is_cell = |symbol: &Symbol| word.len() >= 100 || !symbol.is_letter();
    let cells = word.chars().filter_map(Symbol::of_char).filter(is_cell).count();
    let is_ruled = !word.contains(char::is_alphanumeric) && word.contains(['-', '_', '*']);
    !is_ruled && (word.len() >= 81 || word.len() >= 36 && 10 * cells >= 9 * word.len())
}

//! The one-line forms of 9x9 killer and pencil-mark puzzles that forums use, as constraint strings.

use std::collections::BTreeMap;
use std::iter::successors;

use anyhow::{Context, Result, ensure};
use gridlet_core::{Cell, Offset, Size};

const SIZE: Size = Size::of::<9, 9>();
/// The symbols that point to a neighbour in the same cage, laid out as they point.
const POINTERS: &[u8] = b"`^'< >,v.";
/// The symbols of the totals from 0 to 45.
const TOTALS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";

/// The constraint string of a line in one of these forms.
pub fn spelled_out(line: &str) -> Option<Result<String>> {
    let symbols = line.as_bytes();
    let is_mark = |(at, &symbol): (usize, &u8)| {
        matches!(symbol, b'.' | b'0') || symbol == b'1' + (at % 9) as u8
    };
    if let Some(fields) = line.strip_prefix("3x3:") {
        let (flags, cells) = fields.split_once(":k:")?;
        Some(numbered_killer(flags, cells))
    } else if symbols.len() == SIZE.area() * 9 && symbols.iter().enumerate().all(is_mark) {
        Some(pencil_marks(symbols))
    } else {
        let is_known = |it: &u8| *it != b' ' && POINTERS.contains(it) || TOTALS.contains(it);
        let is_pointed = symbols.len() == SIZE.area() && line.contains(['<', '>', '^']);
        (is_pointed && symbols.iter().all(is_known)).then(|| pointed_killer(symbols))
    }
}

/// Nine symbols for each cell: its candidates, and a dot for each other digit.
fn pencil_marks(symbols: &[u8]) -> Result<String> {
    let given = |(cell, marks): (Cell, &[u8])| {
        let digits = marks.iter().filter(|&&mark| mark > b'0');
        let digits: String = digits.flat_map(|&digit| ['_', digit.into()]).collect();
        ensure!(!digits.is_empty(), "{cell} has no candidate");
        Ok(if digits.len() == 2 * marks.len() { String::new() } else { format!("~{cell}{digits}") })
    };
    let givens: Result<String> = SIZE.cells().zip(symbols.chunks(9)).map(given).collect();
    Ok(format!(".Given{}", givens?))
}

/// One cell of each cage has its total, and the others point the way there.
fn pointed_killer(symbols: &[u8]) -> Result<String> {
    let next = |&cell: &Cell| {
        let way = POINTERS.iter().position(|&it| it == symbols[SIZE.index(cell)])? as i8;
        SIZE.step(cell, Offset::new(way / 3 - 1, way % 3 - 1))
    };
    cages(SIZE.cells().map(|cell| {
        let head =
            SIZE.index(successors(Some(cell), next).take(SIZE.area()).last().unwrap_or(cell));
        let total = TOTALS.iter().position(|&it| it == symbols[head]);
        Ok((head, total.with_context(|| format!("the arrows from {cell} lead to no total"))?))
    }))
}

/// For each cell, 256 times its cage's total plus that cage's number, or less if it is in none.
fn numbered_killer(flags: &str, cells: &str) -> Result<String> {
    let numbers = cells.split_terminator(':').map(str::parse::<usize>);
    let numbers: Vec<_> =
        numbers.collect::<Result<_, _>>().context("a killer's cell is no number")?;
    ensure!(numbers.len() == SIZE.area(), "the killer has {} cells, not 81", numbers.len());
    ensure!(matches!(flags, "" | "d"), "a killer may have diagonals (`d`), and no other flag");
    let all = cages(numbers.iter().map(|number| Ok((*number, number / 256))))?;
    let caged = all.split_inclusive('.').filter(|cage| !cage.starts_with("Cage~0~"));
    Ok(caged.chain((flags == "d").then_some("Diagonal~1.Diagonal~-1")).collect())
}

/// The cages, given each cell's cage and that cage's total.
fn cages(cells: impl Iterator<Item = Result<(usize, usize)>>) -> Result<String> {
    let mut cages = BTreeMap::<_, String>::new();
    for (cell, cage) in SIZE.cells().zip(cells) {
        *cages.entry(cage?).or_default() += &format!("~{cell}");
    }
    let cages = cages.iter().map(|((_, total), cells)| format!("Cage~{total}{cells}."));
    Ok(format!(".{}", cages.collect::<String>()))
}

//! The game IDs of Solo, from Simon Tatham's puzzle collection: `3x3k:givens,cages,sums`.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Size;
use gridlet_core::sudoku::Regions;

use super::{checked_side, digits};
use crate::games::sudoku::blocks::{Draft, Module::Grid};
use crate::games::sudoku::description::{Description, Kind, Layout};

/// The puzzle of a line that is an ID, or a link to one.
pub fn from_id(line: &str) -> Option<Result<Description>> {
    let id = line.split_once("solo.html#").map_or(line, |(_, id)| id).trim_matches('"');
    let (parameters, body) = id.split_once([':', '#'])?;
    let is_word =
        |text: &str, also| text.chars().all(|c| c.is_ascii_alphanumeric() || c == also || c == ',');
    let looks_right = parameters.starts_with(|c: char| c.is_ascii_digit())
        && parameters.contains(['x', 'X', 'j', 'J'])
        && is_word(parameters, 'x')
        && is_word(body, '_')
        && !body.is_empty();
    looks_right.then(|| {
        ensure!(
            id.contains(':'),
            "this is one of Solo's random seeds; give its game ID, which has a colon"
        );
        parse(&parameters.to_ascii_lowercase(), &body.to_ascii_lowercase())
    })
}

fn parse(mut parameters: &str, body: &str) -> Result<Description> {
    let height = number(&mut parameters).context("the ID's size is past the limits")?;
    let mut rest = parameters.strip_prefix('x').unwrap_or("");
    let width = number(&mut rest).inspect(|_| parameters = rest);
    // Symmetry (a, m, r) and difficulty (d and a letter) only steered the generator.
    let is_unknown = |&c: &char| !c.is_ascii_digit() && !"jxkamrdtbieu".contains(c);
    if let Some(unknown) = parameters.chars().find(is_unknown) {
        bail!("Solo's option `{unknown}` is not supported");
    }
    let is_jigsaw = parameters.contains('j') || width == Some(1);
    let width = width.unwrap_or(if is_jigsaw { 1 } else { height });
    let side = checked_side(u64::from(width) * u64::from(height))?;

    let mut parts = body.split(',');
    let mut part = |what| parts.next().with_context(|| format!("the ID has no {what}"));
    let givens = numbers(part("givens")?, side)?;
    ensure!(givens.iter().all(|&digit| digit <= side.into()), "the ID has a digit above {side}");
    let mut puzzle =
        digits::with_givens(side, givens.into_iter().map(|digit| digit as u8).collect());
    let boxes = Size::new(width as u8, height as u8);
    puzzle.layout = match is_jigsaw {
        true => Some(Layout::numbered(&areas(part("regions")?, side)?)),
        false => boxes.filter(|&it| Regions::usual(side) != Regions::Boxes(it)).map(Layout::Boxes),
    };
    if parameters.contains('x') {
        puzzle = Draft::for_file(puzzle, |puzzle| {
            [false, true]
                .into_iter()
                .try_for_each(|rising| puzzle.impose(&Grid.call("diagonal", [rising.into()])?))
        })?;
    }
    if parameters.contains('k') {
        let (cages, sums) = (areas(part("cages")?, side)?, numbers(part("sums")?, side)?);
        add_cages(&mut puzzle, &cages, &sums)?;
    }
    ensure!(parts.next().is_none(), "the ID has more parts than its options call for");
    Ok(puzzle)
}

fn add_cages(puzzle: &mut Description, cages: &[usize], sums: &[u16]) -> Result<()> {
    let size = puzzle.size();
    for cage in (0..cages.len()).filter(|&first| cages[first] == first) {
        let cells: Vec<_> = size.cells().filter(|&cell| cages[size.index(cell)] == cage).collect();
        let mut totals = cells.iter().map(|&cell| sums[size.index(cell)]).filter(|&sum| sum != 0);
        let total = totals.next().map(i32::from);
        ensure!(totals.next().is_none(), "the cage at {} has two sums", cells[0]);
        puzzle.constrain(Kind::cage(total), total.unwrap_or(0), cells);
    }
    Ok(())
}

/// Takes a number off the start of `text`.
fn number(text: &mut &str) -> Option<u16> {
    let (digits, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    *text = rest;
    digits.parse().ok()
}

/// A number for each cell. A letter is a run of zeros, and `_` parts two numbers.
fn numbers(mut text: &str, side: u8) -> Result<Vec<u16>> {
    let area = usize::from(side).pow(2);
    let mut cells = Vec::new();
    while let Some(&c) = text.as_bytes().first().filter(|_| cells.len() <= area) {
        if c.is_ascii_digit() {
            cells.push(number(&mut text).context("the ID has a number past the limits")?);
        } else {
            cells.resize(cells.len() + run(c), 0);
            text = &text[1..];
        }
    }
    let fault = if cells.len() < area { "few" } else { "many" };
    ensure!(cells.len() == area, "the ID has too {fault} cells for a {side}x{side} grid");
    Ok(cells)
}

/// 0 for `_`, 1 for `a`, and so on.
fn run(c: u8) -> usize {
    c.saturating_sub(b'a' - 1).into()
}

/// The first cell of each cell's area.
///
/// The inner edges are listed along each row, then down each column, then one more wall. A character
/// is a run of open edges and a wall, but `z` is 25 open edges alone.
fn areas(text: &str, side: u8) -> Result<Vec<usize>> {
    let side = usize::from(side);
    let steps = || (0..side).flat_map(|line| (1..side).map(move |step| (line, step)));
    let across = steps().map(|(row, column)| (row * side + column, 1));
    let down = steps().map(|(column, row)| (row * side + column, side));
    let mut edges = across.chain(down).map(Some).chain([None]);
    let mut first: Vec<usize> = (0..side * side).collect();
    for c in text.bytes() {
        ensure!(!c.is_ascii_digit(), "the ID has a digit among its walls");
        for _ in 0..run(c).min(25) {
            let (cell, back) = edges.next().flatten().context("the ID has too many walls")?;
            let (a, b) = (first[cell], first[cell - back]);
            first.iter_mut().filter(|of| **of == a.max(b)).for_each(|of| *of = a.min(b));
        }
        ensure!(c == b'z' || edges.next().is_some(), "the ID has too many walls");
    }
    ensure!(edges.next().is_none(), "the ID has too few walls");
    Ok(first)
}

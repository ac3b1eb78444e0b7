//! The values within an f-puzzles object.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::{Cell, Offset, Size};
use serde_json::Value;

use super::super::json::{is_unset, spelled};
use crate::input::excerpt;
use crate::notation::Notation;

/// The fields of a cell, and those of a clue, that are read, or left out with a note, or only for looks.
pub const OF_CELLS: &str = "value given region givenPencilMarks centerPencilMarks cornerPencilMarks candidates \
                            c cArray highlight highlightArray parity";
pub const OF_CLUES: &str = "cell cells cloneCells lines direction value values \
                            baseC outlineC fontC size width height angle isNewConstraint fromConstraint";

/// Refuses a field of `item` that says something, and is not among the `known`.
pub fn ensure_known(item: &Value, known: &str) -> Result<()> {
    let is_unknown = |(name, value): &(&String, &Value)| {
        (value.is_boolean() || !is_unset(value)) && known.split(' ').all(|it| it != *name)
    };
    match item.as_object().into_iter().flatten().find(is_unknown) {
        Some((name, _)) => bail!("the field `{}` is not supported", excerpt(name)),
        None => Ok(()),
    }
}

pub fn list<'a>(value: &'a Value, name: &str) -> Result<&'a [Value]> {
    value.as_array().map(Vec::as_slice).with_context(|| format!("`{name}` is not a list"))
}

/// A number, which is mostly written as a string; `None` if the setter left it out.
pub fn number(value: &Value) -> Result<Option<i32>> {
    let text = spelled(value);
    let parse =
        || text.parse().ok().with_context(|| format!("`{}` is not a number", excerpt(&text)));
    (!is_unset(value)).then(parse).transpose()
}

pub fn digit(value: &Value, side: u8) -> Result<u8> {
    let digit = number(value)?.unwrap_or(0);
    ensure!((1..=side.into()).contains(&digit), "{digit} is not a digit from 1 to {side}");
    Ok(digit as u8)
}

pub fn cell(value: &Value, size: Size) -> Result<Cell> {
    Notation::RowColumn.parse(size, &spelled(value))
}

pub fn cells(value: &Value, size: Size) -> Result<Vec<Cell>> {
    let cells = list(value, "cells")?;
    let count = cells.len();
    ensure!((1..=2 * size.area()).contains(&count), "a clue cannot have {count} cells");
    cells.iter().map(|name| cell(name, size)).collect()
}

/// The cells that a clue outside the grid looks at: along its `direction`, or else straight in.
pub fn lane(clue: &Value, size: Size) -> Result<Vec<Cell>> {
    let name = spelled(&clue["cell"]).to_ascii_lowercase();
    let place = name.strip_prefix('r').and_then(|rest| rest.split_once('c'));
    let place =
        place.and_then(|(row, column)| row.parse::<i8>().ok().zip(column.parse::<i8>().ok()));
    let fault = || format!("`{}` is not beside the grid, looking in", excerpt(&name));
    let (row, column) = place.with_context(fault)?;
    let inward = |line: i8| i8::from(line == 0) - i8::from(line == size.width() as i8 + 1);
    let (down, right) = match clue["direction"].as_str() {
        Some("UL") => (-1, -1),
        Some("UR") => (-1, 1),
        Some("DL") => (1, -1),
        Some("DR") => (1, 1),
        _ => (inward(row), inward(column)),
    };
    let enter = |line: i8, step: i8| line.saturating_add(step).saturating_sub(1) as u8;
    let first = Cell::new(enter(row, down), enter(column, right));
    ensure!(size.contains(first) && (inward(row), inward(column)) != (0, 0), fault());
    Ok(std::iter::successors(Some(first), |&cell| size.step(cell, Offset::new(down, right)))
        .collect())
}

//! The JSON of f-puzzles.com, and the links that carry it.

mod constraints;
mod fields;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridlet_core::sudoku::{Regions, Style};
use gridlet_core::{Cell, Size};
use serde_json::{Map, Value};

use self::fields::{digit, list, number};
use super::json::{self, is_unset};
use super::{checked_side, digits, lz_string};
use crate::games::sudoku::description::{Demand, Description, Kind, Layout};
use crate::input::excerpt;

/// Keys that say nothing about the rules, or are read with the grid.
const REMARKS: [&str; 9] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
const MOST_CONSTRAINTS: usize = 4096;

/// The puzzle of a line that is a link, or just its compressed part.
pub fn from_link(line: &str) -> Option<Result<Description>> {
    let is_link = line.contains("://") || line.contains("f-puzzles.com");
    if is_link && line.contains("?id=") && line.contains("f-puzzles") {
        return Some(Err(anyhow!(
            "a short link does not hold its puzzle; use the one with `?load=`"
        )));
    }
    // Every JSON object compresses to the same start.
    let start = line.find("N4Ig").filter(|&start| start == 0 || is_link)?;
    let encoded = [("%2B", "+"), ("%2F", "/"), ("%20", "+"), ("%2b", "+"), ("%2f", "/")]
        .iter()
        .fold(line[start..].to_owned(), |text, (escape, plain)| text.replace(escape, plain));
    let parse = || {
        let text = lz_string::decompress(&encoded, json::LONGEST);
        let text = text.context("the link is damaged, cut short, or past the limit of 1 MB")?;
        from_json(&serde_json::from_str(&text).context("the link holds no f-puzzles data")?)
    };
    Some(parse())
}

pub fn from_json(object: &Map<String, Value>) -> Result<Description> {
    let rows = list(object.get("grid").unwrap_or(&Value::Null), "grid")?;
    let side = checked_side(rows.len() as u64)?;
    if let Some(size) = object.get("size").filter(|size| !is_unset(size)) {
        ensure!(
            number(size)? == Some(side.into()),
            "`size` is {size}, but the grid has {side} rows"
        );
    }
    let mut puzzle = grid(rows, side)?;
    for (key, value) in object {
        if !REMARKS.contains(&key.as_str()) && !is_unset(value) {
            let known = constraints::add(&mut puzzle, object, key, value);
            // No constraint is written as a string, so an unknown one is a remark.
            if !known.with_context(|| format!("in `{}`", excerpt(key)))? && !value.is_string() {
                bail!("the constraint `{}` is not supported", excerpt(key));
            }
        }
    }
    Ok(puzzle)
}

/// The givens, the regions, and the pencil marks that the setter gave.
fn grid(rows: &[Value], side: u8) -> Result<Description> {
    let mut puzzle = digits::with_givens(side, Vec::new());
    let (mut givens, mut regions) = (Vec::new(), Vec::new());
    for (row, cells) in (0..).zip(rows) {
        let cells = list(cells, "grid")?;
        ensure!(
            cells.len() == usize::from(side),
            "row {} has {} cells, not {side}",
            row + 1,
            cells.len()
        );
        for (column, entry) in (0..).zip(cells) {
            let cell = Cell::new(row, column);
            let is_given = entry["given"] == true && !is_unset(&entry["value"]);
            givens.push(if is_given { digit(&entry["value"], side)? } else { 0 });
            regions.push(match entry.get("region") {
                None => Some(usual_region(side, cell).into()),
                Some(region) => number(region)?,
            });
            if let Some(marks) =
                entry["givenPencilMarks"].as_array().filter(|marks| !marks.is_empty())
            {
                let allowed = marks.iter().map(|mark| digit(mark, side)).collect::<Result<_>>()?;
                let kind = Kind::new("given candidates", Style::Hidden, Demand::Digits(allowed));
                puzzle.constrain(kind, 0, vec![cell]);
            }
        }
    }
    puzzle.givens = Some(givens);
    puzzle.layout = layout(&regions, puzzle.size())?;
    Ok(puzzle)
}

fn layout(regions: &[Option<i32>], size: Size) -> Result<Option<Layout>> {
    let side = size.width();
    if size.cells().map(|cell| Some(usual_region(side, cell).into())).eq(regions.iter().copied()) {
        return Ok(None);
    }
    if regions.iter().all(Option::is_none) {
        return Ok(Some(Layout::Latin));
    }
    let region = |(cell, region): (Cell, &Option<i32>)| {
        let region =
            region.and_then(|region| u8::try_from(region).ok()).filter(|&region| region < side);
        region.with_context(|| format!("{cell} is in none of the {side} regions"))
    };
    Ok(Some(Layout::Map(size.cells().zip(regions).map(region).collect::<Result<_>>()?)))
}

/// The width and height of the usual regions, which are rows where no box fits.
fn usual_boxes(side: u8) -> (u8, u8) {
    match Regions::usual(side) {
        Regions::Boxes(boxes) => (boxes.width(), boxes.height()),
        _ => (side, 1),
    }
}

fn usual_region(side: u8, cell: Cell) -> u8 {
    let (width, height) = usual_boxes(side);
    cell.row / height * height + cell.column / width
}

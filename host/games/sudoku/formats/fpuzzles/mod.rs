//! The JSON of f-puzzles.com, and the links that carry it.

mod constraints;
mod drawings;
mod fields;
mod regions;
mod write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridlet_core::Cell;
use serde_json::Value;

use self::fields::{digit, list, number};
use self::regions::RegionCells;
pub use self::write::link;
use super::json::{self, Object, is_unset};
use super::marks::percent_decoded;
use super::{Settings, checked_side, digits, lz_string, remarks};
use crate::games::sudoku::blocks::Draft;
use crate::games::sudoku::description::Description;
use crate::games::sudoku::fog;
use crate::input::excerpt;

/// Keys that say nothing about the rules, or are read with the grid.
const PASSED_OVER: [&str; 6] =
    ["size", "grid", "metadata", "highlightConflicts", "disabledlogic", "truecandidatesoptions"];
/// Keys whose rules go by the places within full regions.
const BY_REGION: [&str; 2] = ["disjointgroups", "boxindexer"];

/// The puzzle of a line that is a link, or just its compressed part.
pub fn from_link(line: &str, settings: Settings) -> Option<Result<Description>> {
    let is_link = line.contains("://") || line.contains("f-puzzles.com");
    if is_link && line.contains("?id=") && line.contains("f-puzzles") {
        let fault = "a short link does not hold its puzzle; use the one with `?load=`";
        return Some(Err(anyhow!(fault)));
    }
    // Every JSON object compresses to the same start.
    let is_bare = |start: usize| matches!(&line[..start], "" | "fpuz" | "fpuzzles");
    let start = line.find("N4Ig").filter(|&start| is_link || is_bare(start))?;
    let encoded = percent_decoded(&line[start..]);
    let parse = || {
        let text = lz_string::decompress(&encoded, json::LONGEST);
        let text = text.context("the link is damaged, cut short, or past the limit of 1 MB")?;
        let object = serde_json::from_str(&text).context("the link holds no f-puzzles data")?;
        from_json(&object, settings)
    };
    Some(parse())
}

pub fn from_json(object: &Object, settings: Settings) -> Result<Description> {
    let rows = list(object.get("grid").unwrap_or(&Value::Null), "grid")?;
    let side = checked_side(rows.len() as u64)?;
    let size = object.get("size").map_or(Ok(None), number)?.unwrap_or(side.into());
    ensure!(size == i32::from(side), "`size` is {size}, but the grid has {side} rows");
    let entries = entries(rows, side)?;
    let (mut puzzle, regions) = (grid(&entries, side)?, RegionCells::read(&entries, side)?);
    regions.lay_out(&mut puzzle);
    // SudokuPad keeps the setter's words, and rules of the whole grid, in an object of their own.
    let metadata = object.get("metadata").and_then(Value::as_object).into_iter().flatten();
    let mut puzzle = Draft::for_file(puzzle, |puzzle| {
        object.iter().chain(metadata).try_for_each(|(key, value)| {
            let has_regions = regions.tile_the_grid(side)
                || is_unset(value)
                || !BY_REGION.contains(&key.as_str());
            ensure!(has_regions, "`{key}` needs every cell in a full region");
            add(puzzle, object, &regions, key, value)
        })
    })?;
    drawings::account_for(&mut puzzle, object, settings.ignores_drawings)?;
    Ok(puzzle)
}

fn add(
    puzzle: &mut Draft,
    object: &Object,
    regions: &RegionCells,
    key: &str,
    value: &Value,
) -> Result<()> {
    if remarks::add(puzzle, key, value) || PASSED_OVER.contains(&key) || key == drawings::UNWRITTEN
    {
        return Ok(());
    }
    if let Some(reach) = ["foglight", "fogofwar"].iter().position(|&light| light == key) {
        let (size, lights) = (puzzle.size(), fields::cells(value, puzzle.size())?);
        let lit = lights.into_iter().flat_map(|light| fog::around(size, light, reach as u8));
        puzzle.remarks.lights.get_or_insert_default().extend(lit.map(|cell| size.index(cell)));
        return Ok(());
    }
    if drawings::KEYS.contains(&key) {
        add_hidden_remarks(puzzle, list(value, key)?);
        if key != "cage" {
            return Ok(());
        }
    }
    let known = constraints::add(puzzle, object, regions, key, value);
    // No constraint is written as a string, so an unknown one is a remark.
    if !known.with_context(|| format!("in `{}`", excerpt(key)))? && !value.is_string() {
        bail!("the constraint `{}` is not supported", excerpt(key));
    }
    Ok(())
}

/// SudokuPad also reads remarks from cages without cells, such as `solution: 1234...`.
fn add_hidden_remarks(puzzle: &mut Description, drawings: &[Value]) {
    for drawing in drawings.iter().filter(|drawing| is_unset(&drawing["cells"])) {
        if let Some((key, text)) = drawing["value"].as_str().and_then(|text| text.split_once(':')) {
            remarks::add(puzzle, key.trim(), &text.into());
        }
    }
}

/// What the grid says of each cell, in reading order.
fn entries(rows: &[Value], side: u8) -> Result<Vec<(Cell, &Value)>> {
    let mut entries = Vec::new();
    for (row, cells) in (0..).zip(rows) {
        let cells = list(cells, "grid")?;
        let count = cells.len();
        ensure!(count == usize::from(side), "row {} has {count} cells, not {side}", row + 1);
        entries.extend((0..).zip(cells).map(|(column, entry)| (Cell::new(row, column), entry)));
    }
    Ok(entries)
}

/// The givens, and the pencil marks that the setter gave.
fn grid(entries: &[(Cell, &Value)], side: u8) -> Result<Description> {
    let is_given = |entry: &Value| entry["given"] == true && !is_unset(&entry["value"]);
    let given = |entry| if is_given(entry) { digit(&entry["value"], side) } else { Ok(0) };
    let givens = entries.iter().map(|&(_, entry)| given(entry)).collect::<Result<_>>()?;
    let mut puzzle = digits::with_givens(side, givens);
    for &(cell, entry) in entries {
        fields::ensure_known(entry, fields::OF_CELLS).with_context(|| format!("in {cell}"))?;
        if let Some(marks @ [_, ..]) = entry["givenPencilMarks"].as_array().map(Vec::as_slice) {
            let allowed = marks.iter().map(|mark| digit(mark, side)).collect::<Result<_>>()?;
            puzzle.constrain(puzzle.choice(allowed), 0, vec![cell]);
        }
    }
    if entries.iter().any(|(_, entry)| !is_given(entry) && !is_unset(&entry["value"])) {
        puzzle.notes.push(digits::ENTRIES_LEFT_OUT.into());
    }
    if entries.iter().any(|(_, entry)| !is_unset(&entry["parity"])) {
        puzzle
            .notes
            .push("the `parity` of cells is left out; `odd` and `even` are the constraints".into());
    }
    let has_marks = |entry: &Value| {
        ["centerPencilMarks", "cornerPencilMarks"].iter().any(|&it| !is_unset(&entry[it]))
    };
    if entries.iter().any(|(_, entry)| has_marks(entry)) {
        puzzle.notes.push("a player's pencil marks are left out".into());
    }
    if entries.iter().any(|(_, entry)| !is_unset(&entry["c"]) || !is_unset(&entry["cArray"])) {
        puzzle.notes.push("the colours of cells are left out".into());
    }
    Ok(puzzle)
}

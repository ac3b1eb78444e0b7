//! What each key of an f-puzzles object demands, in the terms of the scripts' library.

use anyhow::{Result, bail, ensure};
use gridlet_core::sudoku::{Regions, Style};
use rhai::{Array, Dynamic};
use serde_json::Value;

use super::super::json::{Object, is_unset, spelled};
use super::super::marks::{MOST_CONSTRAINTS, Marked, ensure_room};
use super::fields::{self, OF_CLUES, cell, cells, digit, lane, list, number};
use super::regions::RegionCells;
use crate::games::sudoku::blocks::Draft;
use crate::games::sudoku::blocks::Module::{Cages, Grid, Lines, Marks, Outside};
use crate::input::excerpt;
use crate::script::Arg;

const DOTS: [&str; 2] = ["difference", "ratio"];

/// Adds what `key` demands, and says whether that is known.
pub fn add(
    puzzle: &mut Draft,
    object: &Object,
    regions: &RegionCells,
    key: &str,
    value: &Value,
) -> Result<bool> {
    let Value::Array(clues) = value else { return add_everywhere(puzzle, object, key) };
    for clue in clues {
        ensure_room(puzzle)?;
        let known = match key {
            "negative" => add_negative(puzzle, object, &spelled(clue))?,
            _ if clue["lines"].is_array() => add_lines(puzzle, regions, key, clue)?,
            _ => add_clue(puzzle, object, key, clue)?,
        };
        if !known {
            return Ok(false);
        }
        match key {
            // Drawings are judged by where they lie.
            "cage" => {}
            "killercage" => fields::ensure_known(clue, &format!("{OF_CLUES} unique"))?,
            _ => fields::ensure_known(clue, OF_CLUES)?,
        }
        let takes_value = !clue["lines"].is_array() || key == "whispers";
        ensure!(takes_value || is_unset(&clue["value"]), "the field `value` is not supported");
    }
    Ok(true)
}

/// The root that a cosmetic cage shows as `DR7`, which makes it a constraint.
pub fn digital_root(cage: &Value) -> Option<i32> {
    cage["value"]
        .as_str()?
        .trim()
        .strip_prefix("DR")?
        .parse()
        .ok()
        .filter(|_| cage["cells"].is_array())
}

fn add_everywhere(puzzle: &mut Draft, object: &Object, key: &str) -> Result<bool> {
    let rule = match key {
        "antiknight" => Grid.call("anti_knight", []),
        "antiking" => Grid.call("anti_king", []),
        "disjointgroups" => Grid.call("disjoint_groups", []),
        "diagonal+" | "diagonal-" => Grid.call("diagonal", [(key == "diagonal+").into()]),
        "nonconsecutive" => return add_negative(puzzle, object, "difference"),
        _ => return Ok(false),
    };
    puzzle.impose(&rule?).map(|()| true)
}

/// Neighbours without a mark between them lack the relation that the mark would show.
fn add_negative(puzzle: &mut Draft, object: &Object, name: &str) -> Result<bool> {
    let (keys, label, absent): (&[&str], _, _) = match name {
        "xv" => (&["xv"], "no X or V", vec![Marks.call("x", [])?, Marks.call("v", [])?]),
        "difference" => (&DOTS, "non-consecutive", vec![mark(name, &Value::Null)?]),
        "ratio" if clues(object, name).is_empty() => {
            (&DOTS, "no black dot", vec![mark(name, &Value::Null)?])
        }
        "ratio" => {
            let shown = clues(object, name).iter().take(MOST_CONSTRAINTS);
            (
                &DOTS,
                "no black dot",
                shown.map(|dot| mark(name, &dot["value"])).collect::<Result<_>>()?,
            )
        }
        _ => bail!("the negative constraint `{}` is not supported", excerpt(name)),
    };
    let mut marked = Marked::default();
    for mark in keys
        .iter()
        .flat_map(|key| clues(object, key))
        .filter(|it| name != "xv" || !is_unset(&it["value"]))
    {
        cells(&mark["cells"], puzzle.size())?.array_windows().for_each(|&pair| marked.insert(pair));
    }
    marked.exclude(puzzle, label, &absent).map(|()| true)
}

fn add_lines(puzzle: &mut Draft, regions: &RegionCells, key: &str, clue: &Value) -> Result<bool> {
    let (size, mut bulb) = (puzzle.size(), Vec::new());
    let kind = match key {
        "thermometer" | "palindrome" | "renban" | "nabner" => Lines.call(key, []),
        "slowthermometer" => Lines.call("slow_thermometer", []),
        "betweenline" => Lines.call("between", []),
        "regionsumline" => Lines.call("region_sum", []),
        "entropicline" => Lines.call("entropic", []),
        "modularline" => Lines.call("modular", [Dynamic::from_int(3)]),
        "doublearrow" => Lines.call("double_arrow", []),
        "zipperline" => Lines.call("zipper", []),
        "whispers" => {
            let gap = number(&clue["value"])?.unwrap_or((i32::from(size.width()) + 1) / 2);
            Lines.call(key, [i64::from(gap).into()])
        }
        "arrow" => {
            // A pill of two or three cells is read as one number.
            bulb = cells(&clue["cells"], size)?;
            bulb.sort_unstable();
            match bulb.len() {
                1 => Lines.call(key, []),
                2 | 3 => Lines.call("pill_arrow", [(bulb.len() as i64).into()]),
                _ => bail!("a bulb of more than three cells is not supported"),
            }
        }
        _ => return Ok(false),
    }?;
    for line in list(&clue["lines"], "lines")? {
        ensure_room(puzzle)?;
        let mut line = cells(line, size)?;
        // A ring ends with its first cell again.
        if matches!(key, "renban" | "nabner") && line.len() > 1 && line.first() == line.last() {
            line.pop();
        }
        if key == "arrow" {
            line.splice(..1, bulb.iter().copied());
        }
        // Where the puzzle's layout cannot hold its regions, the parts are spelled out.
        if key == "regionsumline" && puzzle.regions() == Regions::None {
            line.retain(|&cell| regions.of(cell).is_some());
            let parts = line.chunk_by(|&a, &b| regions.of(a) == regions.of(b));
            let lengths: Array = parts.map(|part| (part.len() as i64).into()).collect();
            ensure!(!lengths.is_empty(), "a line lies in no region");
            let own = puzzle.place(&Lines.call("equal_sums", [lengths.into()])?, line, None)?;
            (own.label, own.style) = ("region sum line".into(), Style::Line);
        } else {
            puzzle.place(&kind, line, None)?;
        }
    }
    Ok(true)
}

fn add_clue(puzzle: &mut Draft, object: &Object, key: &str, clue: &Value) -> Result<bool> {
    let size = puzzle.size();
    let (own_cells, value) = (|| cells(&clue["cells"], size), || number(&clue["value"]));
    let own_cell = || cell(&clue["cell"], size).map(|cell| vec![cell]);
    match key {
        // No digits add up to 0, so setters write that for a cage without a total.
        "killercage" => {
            let total = value()?.filter(|&total| total != 0);
            let name = match (total, clue["unique"] == false) {
                (Some(_), false) => "killer",
                (None, false) => "all_different",
                (Some(_), true) => "plus",
                (None, true) => {
                    bail!("a cage without a total, whose digits may repeat, says nothing")
                }
            };
            puzzle.place(&Cages.call(name, [])?, own_cells()?, total)?;
        }
        "cage" if let root @ Some(_) = digital_root(clue) => {
            puzzle.place(&Cages.call("digital_root", [])?, own_cells()?, root)?;
        }
        "cage" => {}
        "extraregion" => {
            let kind = puzzle.place(&Cages.call("all_different", [])?, own_cells()?, None)?;
            (kind.label, kind.style) = ("extra region".into(), Style::Shade);
        }
        "xv" if is_unset(&clue["value"]) => {
            puzzle.notes.push("an `xv` without a letter is left out".into())
        }
        "difference" | "ratio" | "xv" => {
            puzzle.place(&mark(key, &clue["value"])?, own_cells()?, None)?;
        }
        "clone" => {
            let (from, to, twins) =
                (own_cells()?, cells(&clue["cloneCells"], size)?, Marks.call("twins", [])?);
            ensure!(from.len() == to.len(), "a clone differs in size from its original");
            for (a, b) in from.into_iter().zip(to).filter(|(a, b)| a != b) {
                puzzle.place(&twins, vec![a, b], None)?;
            }
        }
        "quadruple" => {
            let digits = list(&clue["values"], "values")?;
            ensure!(digits.len() <= 4, "a quadruple has at most four digits");
            let digits = digits.iter().map(|it| Ok(i64::from(digit(it, size.width())?).into()));
            let kind = Cages.call(key, [digits.collect::<Result<Array>>()?.into()])?;
            puzzle.place(&kind, own_cells()?, None)?;
        }
        "odd" | "even" => drop(puzzle.place(&Marks.call(key, [])?, own_cell()?, None)?),
        "minimum" | "maximum" => {
            let alike = clues(object, key).iter().take(size.area());
            let alike: Vec<_> = alike.filter_map(|clue| cell(&clue["cell"], size).ok()).collect();
            let kind = Marks.call(key, [puzzle.script_cells(&alike).into()])?;
            puzzle.place(&kind, own_cell()?, None)?;
        }
        "rowindexer" | "columnindexer" | "boxindexer" => {
            // Where no box fits, the format's regions are the rows.
            let is_by_row = key == "boxindexer" && puzzle.regions() == Regions::None;
            let name = if is_by_row { "columnindexer" } else { key }.replace("indexer", "_indexer");
            let kind = Marks.call(&name, [])?;
            own_cells()?
                .into_iter()
                .try_for_each(|cell| puzzle.place(&kind, vec![cell], None).map(drop))?;
        }
        "sandwichsum" | "littlekillersum" | "xsum" | "skyscraper" => {
            let names = [
                ("sandwichsum", "sandwich"),
                ("littlekillersum", "little_killer"),
                ("xsum", "x_sum"),
            ];
            let name =
                names.into_iter().find(|(known, _)| *known == key).map_or(key, |(_, name)| name);
            if let total @ Some(_) = value()? {
                puzzle.place(&Outside.call(name, [])?, lane(clue, size)?, total)?;
            }
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// A dot, an X or a V.
fn mark(key: &str, value: &Value) -> Result<Arg> {
    let shown = |usual| number(value).map(|it| [i64::from(it.unwrap_or(usual)).into()]);
    match (key, spelled(value).to_ascii_lowercase().as_str()) {
        ("difference", _) => Marks.call("white_dot", shown(1)?),
        ("ratio", _) => Marks.call("black_dot", shown(2)?),
        (_, name @ ("x" | "v")) => Marks.call(name, []),
        _ => bail!("`{}` is neither X nor V", excerpt(&spelled(value))),
    }
}

pub fn clues<'a>(object: &'a Object, key: &str) -> &'a [Value] {
    object.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

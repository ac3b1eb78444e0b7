//! Lines, shapes and texts that f-puzzles only draws. Setters use them for rules of their own.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::super::json::{Object, is_unset, spelled};
use super::super::marks::MOST_CONSTRAINTS;
use super::constraints::digital_root;
use crate::games::sudoku::description::Description;
use crate::input::excerpt;

pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// Our own key, for the names of the rules that a link neither holds nor draws.
pub const UNWRITTEN: &str = "rulesinwords";

/// Cells by name, as a drawing may lie outside the grid.
type Cells = BTreeSet<String>;

/// Refuses a drawing that lies on no constraint, unless such drawings `are_ignored`.
pub fn account_for(puzzle: &mut Description, object: &Object, are_ignored: bool) -> Result<()> {
    if let Some(names) = object.get(UNWRITTEN).and_then(Value::as_array) {
        let names = Vec::from_iter(names.iter().map(spelled)).join(", ");
        let names = excerpt(&names);
        ensure!(
            are_ignored,
            "the link has rules only in words ({names}); the puzzle's ID has them all, and \
             `--ignore-drawings` reads the link without them"
        );
        puzzle.notes.push(format!("rules ignored: {names}"));
    }
    let items = |drawn: bool| {
        let lists = object.iter().filter(move |(key, _)| KEYS.contains(&key.as_str()) == drawn);
        lists.flat_map(|(key, list)| list.as_array().into_iter().flatten().map(move |it| (key, it)))
    };
    let mut constraints: Vec<_> =
        items(false).flat_map(|(key, clue)| parts(clue).map(|part| (key.as_str(), part))).collect();
    constraints.truncate(MOST_CONSTRAINTS);
    // One outline goes around all the indexers of a kind.
    for key in object.keys().filter(|key| key.ends_with("indexer")) {
        let own = constraints.iter().filter(|it| it.0 == key);
        constraints.push((key, own.flat_map(|it| it.1.clone()).collect()));
    }
    constraints.extend(diagonals(object, puzzle.side()));
    let (mut ignored, mut doubtful) = (0, 0);
    for (key, drawing) in
        items(true).filter(|(key, it)| *key != "cage" || digital_root(it).is_none())
    {
        let tag = drawing["fromConstraint"].as_str().unwrap_or_default();
        for cells in shapes(drawing) {
            let hosts: Vec<_> = constraints
                .iter()
                .filter(|(key, own)| cells.is_subset(own) && may_name(tag, key))
                .collect();
            if hosts.is_empty() {
                ensure!(
                    are_ignored,
                    "the `{key}` drawn at {} belongs to no constraint, so it may stand for a rule{}; \
                     `--ignore-drawings` reads the puzzle without it",
                    excerpt(cells.first().map_or("", String::as_str)),
                    if tag.is_empty() { String::new() } else { format!(" ({})", excerpt(tag)) }
                );
                ignored += 1;
            } else if !is_unset(&drawing["value"]) || hosts.iter().all(|(_, own)| *own != cells) {
                doubtful += 1;
            }
        }
    }
    for (count, what) in [(ignored, "ignored"), (doubtful, "taken for a constraint's decoration")] {
        puzzle.notes.extend((count > 0).then(|| format!("drawings {what}: {count}")));
    }
    Ok(())
}

/// Whether a drawing's tag, such as `German Whispers`, is missing or fits the constraint at `key`.
fn may_name(tag: &str, key: &str) -> bool {
    let tag = tag.to_lowercase().replace([' ', '-'], "");
    tag.contains(key) || key.contains(&tag)
}

fn names(cells: &Value) -> Cells {
    let cells = cells.as_array().map_or(std::slice::from_ref(cells), Vec::as_slice);
    cells.iter().filter(|cell| cell.is_string()).map(|cell| spelled(cell).to_lowercase()).collect()
}

/// Each line of a clue or a drawing, and each of its other groups of cells.
fn shapes(item: &Value) -> impl Iterator<Item = Cells> {
    let groups = ["cell", "cells", "cloneCells"].map(|key| &item[key]);
    let lines = item["lines"].as_array().into_iter().flatten();
    lines.chain(groups).map(names).filter(|cells| !cells.is_empty())
}

/// The shapes of a clue, and all of them together.
fn parts(clue: &Value) -> impl Iterator<Item = Cells> {
    shapes(clue).chain([shapes(clue).flatten().collect()])
}

fn diagonals(object: &Object, side: u8) -> impl Iterator<Item = (&str, Cells)> {
    let is_set = |key: &&str| object.get(*key).is_some_and(|value| !is_unset(value));
    ["diagonal-", "diagonal+"].into_iter().filter(is_set).map(move |key| {
        let row = |column| if key == "diagonal+" { side + 1 - column } else { column };
        ("diagonal", (1..=side).map(|column| format!("r{}c{column}", row(column))).collect())
    })
}

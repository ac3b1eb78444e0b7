//! Cells and clues, listed in words and in JSON.

use gridlet_core::Cell;
use gridlet_core::sudoku::{Constraint, Regions, Style, View};
use serde_json::{Value, json};

use crate::games::json_grid;
use crate::phrases::first_few;

/// The most cells that a sentence names.
const MOST_NAMED: usize = 8;

pub fn spaced(items: impl Iterator<Item: ToString>) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

/// The names of `cells`, or of the first few.
pub fn some_names(cells: &[Cell]) -> String {
    first_few(cells, MOST_NAMED, " ")
}

/// An object with the `clues`, the `holes` and the irregular `regions`, where the puzzle has them.
pub fn json(view: View<'_>) -> Value {
    let clue = |clue: Constraint<'_>| {
        let cells: Vec<_> =
            clue.drawn_cells().map(|cell| [cell.row + 1, cell.column + 1]).collect();
        let mut json = json!({ "kind": clue.kind().label(), "cells": cells });
        if clue.kind().is_numbered() {
            json["value"] = clue.value().into();
        }
        json
    };
    let mut json = json!({});
    let is_placed = |clue: &Constraint<'_>| {
        let kind = clue.kind();
        let is_shown = kind.style() != Style::Hidden || kind.is_numbered();
        !clue.is_absence() && !kind.is_general() && (is_shown || kind.placement().is_some())
    };
    let clues: Vec<_> = view.constraints().filter(is_placed).map(clue).collect();
    if !clues.is_empty() {
        json["clues"] = clues.into();
    }
    let holes = view.size().cells().filter(|&cell| view.rules().is_hole(cell));
    let holes: Vec<_> = holes.map(|cell| [cell.row + 1, cell.column + 1]).collect();
    if !holes.is_empty() {
        json["holes"] = json!(holes);
    }
    let has_boxes = matches!(view.rules().regions(), Regions::Boxes(_));
    if let Some(map) = view.regions().filter(|_| !has_boxes) {
        json["regions"] =
            json_grid(view.size(), |cell| u16::from(map[view.size().index(cell)]) + 1);
    }
    json
}

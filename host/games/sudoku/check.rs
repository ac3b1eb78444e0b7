//! What `check` says: the conflicts of a position.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use gridlet_core::Cell;
use gridlet_core::sudoku::{Cause, Conflict, Regions, View};
use serde_json::json;

use super::count::{Count, End, open_cells};
use super::listing::spaced;
use crate::games::Facts;
use crate::phrases::counted;
use crate::work::{Stopped, Work};

pub const UNFIT: &str = "The grid is full, but no choice for its hidden cells fits it.";

/// The cells that are in conflict.
pub fn conflicting(view: View<'_>) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    view.conflicts(|conflict| _ = cells.insert(conflict.cell));
    cells
}

/// As [`check`], but a full grid is valid only if its hidden cells can be filled too.
pub fn check_fully(view: View<'_>, work: &Work) -> Result<(Facts, Vec<Cell>)> {
    let (mut facts, cells) = check(view);
    if view.rules().geometry().hidden > 0 && view.is_complete() && cells.is_empty() {
        match Count::of(view, 1, work)? {
            Count { found: 1.., .. } => {}
            Count { end: End::OutOfTime, .. } => return Err(Stopped::OutOfTime.into()),
            _ => (facts.json["valid"], facts.text) = (false.into(), UNFIT.into()),
        }
    }
    Ok((facts, cells))
}

/// The judgement of a position, and the cells that are in conflict.
pub fn check(view: View<'_>) -> (Facts, Vec<Cell>) {
    let mut faults = BTreeMap::<String, Vec<Cell>>::new();
    view.conflicts(|conflict| {
        faults.entry(fault(view, &conflict)).or_default().push(conflict.cell)
    });
    let cells: Vec<_> = conflicting(view).into_iter().collect();
    let line = |(fault, cells): (_, Vec<_>)| format!("{fault}: {}.", spaced(cells.iter()));
    let lines: Vec<_> = faults.into_iter().map(line).collect();
    let text = match open_cells(view).count() {
        _ if !lines.is_empty() => lines.join("\n"),
        0 => "The grid is complete and valid.".into(),
        empty => format!("No conflicts, with {} to fill.", counted(empty, "cell")),
    };
    let names: Vec<_> = cells.iter().map(Cell::to_string).collect();
    let json =
        json!({ "valid": cells.is_empty(), "complete": view.is_complete(), "conflicts": names });
    (Facts { json, text }, cells)
}

fn fault(view: View<'_>, &Conflict { cell, cause, .. }: &Conflict<'_>) -> String {
    let repeats = |house: &str, index: u8| {
        format!(
            "{} repeats in {house} {}",
            view.rules().number(view.at(cell).unwrap_or(1)),
            u16::from(index) + 1
        )
    };
    match cause {
        Cause::Row => repeats("row", cell.row),
        Cause::Column => repeats("column", cell.column),
        Cause::Constraint(broken) if broken.is_absence() => {
            format!("There is no {} between {}", broken.kind().label(), spaced(broken.cells()))
        }
        Cause::Constraint(broken) if broken.kind().is_general() => {
            format!("The rule `{}` is broken", broken.kind().label())
        }
        Cause::Constraint(broken) => {
            format!("The {} at {} is broken", broken.kind().label(), spaced(broken.cells().take(1)))
        }
        _ => {
            let is_box = matches!(view.rules().regions(), Regions::Boxes(_));
            let region = view.regions().map_or(0, |regions| regions[view.size().index(cell)]);
            repeats(if is_box { "box" } else { "region" }, region)
        }
    }
}

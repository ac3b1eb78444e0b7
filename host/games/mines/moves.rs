//! The core's moves as the host's, and back.

use gridlet_core::Cell;
use gridlet_core::mines::{self, Tile, View};
use serde_json::Value;

use crate::games::Move;

pub fn to_host(m: mines::Move) -> Move {
    let kind = match m {
        mines::Move::Flag(_) => "flag",
        mines::Move::Chord(_) => "chord",
        _ => "open",
    };
    let text = format!("{kind} {}", m.cell());
    Move { kind, cell: Some(m.cell()), value: Value::Null, player: None, text }
}

pub fn to_core(kind: &str, cell: Cell) -> mines::Move {
    match kind {
        "flag" => mines::Move::Flag(cell),
        "chord" => mines::Move::Chord(cell),
        _ => mines::Move::Open(cell),
    }
}

/// The move that opens `cell`, or first takes its flag off.
pub fn towards_opening(view: View<'_>, cell: Cell) -> mines::Move {
    if view.at(cell) == Tile::Flagged { mines::Move::Flag(cell) } else { mines::Move::Open(cell) }
}

pub fn is_covered(view: View<'_>, cell: Cell) -> bool {
    matches!(view.at(cell), Tile::Covered | Tile::Flagged)
}

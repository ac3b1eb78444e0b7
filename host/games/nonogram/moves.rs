//! Moves, between the core's form and the host's.

use anyhow::{Context, Result, bail};
use gridlet_core::nonogram;

use super::palette::letter;
use crate::games::Move;

/// `m` in a puzzle of so many `colors`.
pub fn to_host(m: nonogram::Move, colors: u8) -> Move {
    let (kind, color) = match m.mark() {
        None => ("erase", None),
        Some(0) => ("cross", None),
        color => ("fill", color),
    };
    let suffix = color.filter(|_| colors > 1).map(|color| format!(" {}", letter(color)));
    let text = format!("{kind} {}{}", m.cell(), suffix.unwrap_or_default());
    Move { kind, cell: Some(m.cell()), value: color.into(), player: None, text }
}

pub fn to_core(m: &Move) -> Result<nonogram::Move> {
    let cell = m.cell.context("the move has no cell")?;
    Ok(match m.kind {
        "fill" => nonogram::Move::Fill(cell, m.value.as_u64().unwrap_or(1).try_into()?),
        "cross" => nonogram::Move::Cross(cell),
        "erase" => nonogram::Move::Erase(cell),
        kind => bail!("`{kind}` is not a move in a nonogram"),
    })
}

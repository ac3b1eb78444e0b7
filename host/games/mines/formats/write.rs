//! Writes `.mine` positions and mine maps.

use std::io::Write;

use anyhow::{Result, bail};
use gridlet_core::mines::{Details, Tile, View};

use super::{MineMap, MinesPuzzle, mbf};

pub fn write(board: &MinesPuzzle, format: &str, out: &mut Vec<u8>) -> Result<()> {
    match (format, board.map()) {
        ("mbf", Some(mines)) => mbf::write(mines, out),
        ("map", Some(mines)) => map(mines, out),
        ("mbf" | "map", None) => {
            bail!("`{format}` holds a mine map, but this is a position; use `mine`")
        }
        (_, Some(mines)) if mines.start().is_none() => {
            bail!(
                "`mine` holds what a player sees, so a mine map needs a first click: add --start CELL"
            )
        }
        _ => board.with_view(|view| position(view, out)),
    }
}

fn map(map: &MineMap, out: &mut Vec<u8>) -> Result<()> {
    let Details { start, head_start, salt } = map.details();
    let notes = [
        start.map(|start| format!("start {start}")),
        (head_start > 0).then(|| format!("head-start {head_start}")),
        (salt != 0).then(|| format!("salt {salt}")),
    ];
    writeln!(out, "{}x{}", map.size(), map.mine_count())?;
    if notes.iter().any(Option::is_some) {
        writeln!(out, "{}", notes.into_iter().flatten().collect::<Vec<_>>().join(" "))?;
    }
    for cell in map.size().cells() {
        out.push(if map.is_mine(cell) { b'*' } else { b'.' });
        out.extend((cell.column == map.size().width() - 1).then_some(b'\n'));
    }
    Ok(())
}

fn position(view: View<'_>, out: &mut Vec<u8>) -> Result<()> {
    let size = view.size();
    let words: Vec<_> = (size.cells())
        .map(|cell| match view.at(cell) {
            Tile::Open(shown) => shown.to_string(),
            Tile::Flagged => "F".into(),
            Tile::Hole => "_".into(),
            _ => "H".into(),
        })
        .collect();
    let separator = if words.iter().any(|word| word.len() > 1) { " " } else { "" };
    writeln!(out, "{size}x{}", view.mine_count())?;
    words
        .chunks(size.width().into())
        .try_for_each(|row| Ok(writeln!(out, "{}", row.join(separator))?))
}

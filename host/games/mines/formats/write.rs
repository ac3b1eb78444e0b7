//! Writes `.mine` positions and mine maps.

use std::io::Write;

use anyhow::{Result, bail};
use gridlet_core::Cell;
use gridlet_core::mines::{Details, Shown, Tile, View};

use super::{MineMap, MinesPuzzle, mbf, signs};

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

/// The names of the given cells and of the hidden ones, each after its key, if there are any.
pub fn marked_cells(map: &MineMap) -> impl Iterator<Item = (&'static str, Vec<String>)> {
    let name = |cell: Cell| cell.to_string();
    let lists = [
        ("given", Vec::from_iter(map.given().map(name))),
        ("hidden", Vec::from_iter(map.hidden().map(name))),
    ];
    lists.into_iter().filter(|(_, cells)| !cells.is_empty())
}

fn map(map: &MineMap, out: &mut Vec<u8>) -> Result<()> {
    let Details { start, head_start, salt } = map.details();
    let notes = [
        start.map(|start| format!("start {start}")),
        (head_start > 0).then(|| format!("head-start {head_start}")),
        (salt != 0).then(|| format!("salt {salt}")),
    ];
    let lists = marked_cells(map).map(|(key, cells)| format!("{key} {}", cells.join(" ")));
    let notes: Vec<_> = notes.into_iter().flatten().chain(lists).collect();
    writeln!(out, "{}x{}", map.size(), map.mine_count())?;
    if !notes.is_empty() {
        writeln!(out, "{}", notes.join(" "))?;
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
            Tile::Open(shown) => signs::spelled(&Shown(view.rules(), shown).to_string()),
            Tile::Hidden => signs::HIDDEN.into(),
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

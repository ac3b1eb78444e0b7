//! Writes `.mine` positions and mine maps.

use std::io::Write;

use anyhow::Result;
use gridlet_core::mines::{Tile, View};

use crate::games::mines::engine::MineMap;

pub fn map(map: &MineMap, out: &mut Vec<u8>) -> Result<()> {
    let notes = [
        map.start().map(|start| format!("start {start}")),
        (map.head_start() > 0).then(|| format!("head-start {}", map.head_start())),
        (map.salt() != 0).then(|| format!("salt {}", map.salt())),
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

pub fn position(view: View<'_>, out: &mut Vec<u8>) -> Result<()> {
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

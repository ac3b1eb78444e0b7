//! MBF: the width, the height, the number of mines (two bytes, high first), then each mine's column
//! and row, counted from 0.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::{Cell, Size};

use super::{Content, Details, Sheet, marked_cells};
use crate::games::mines::engine::MineMap;

fn split(bytes: &[u8]) -> Option<(Size, u16, &[u8])> {
    let (&[width, height, high, low], mines) = bytes.split_first_chunk()?;
    Some((Size::new(width, height)?, u16::from_be_bytes([high, low]), mines))
}

fn cells(mines: &[u8]) -> impl Iterator<Item = Cell> {
    mines.as_chunks().0.iter().map(|&[column, row]| Cell::new(row, column))
}

/// Whether a file that begins with `head` could be MBF, which has no signature.
pub fn may_start(head: &[u8]) -> bool {
    split(head).is_some_and(|(size, count, mines)| {
        let on_board = cells(mines).all(|cell| size.contains(cell));
        has_its_length(head)
            || usize::from(count) <= size.area() && mines.len() < 2 * usize::from(count) && on_board
    })
}

pub fn has_its_length(bytes: &[u8]) -> bool {
    split(bytes).is_some_and(|(size, count, mines)| {
        mines.len() == 2 * usize::from(count) && usize::from(count) <= size.area()
    })
}

pub fn read(bytes: &[u8]) -> Result<Sheet> {
    let (size, count, mines) =
        split(bytes).context("an MBF file starts with its width, height and number of mines")?;
    let (length, found) = (4 + 2 * usize::from(count), bytes.len());
    ensure!(
        found == length,
        "an MBF file of {count} mines has {length} bytes, but this has {found}"
    );
    let mut cells: Vec<_> = cells(mines).collect();
    cells.sort_unstable();
    if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
        bail!("the mine at {} is listed twice", pair[0]);
    }
    let content = Content::Map { mines: cells, numbers: Vec::new() };
    Ok(Sheet::new(size, Some(count), content))
}

pub fn write(map: &MineMap, out: &mut Vec<u8>) -> Result<()> {
    let is_bare = map.details() == Details { start: map.start(), ..Details::default() };
    ensure!(
        is_bare && marked_cells(map).next().is_none(),
        "MBF holds only mines, and this puzzle has more; use `map`"
    );
    let size = map.size();
    out.extend([size.width(), size.height()]);
    out.extend(map.mine_count().to_be_bytes());
    let mines = size.cells().filter(|&cell| map.is_mine(cell));
    out.extend(mines.flat_map(|cell| [cell.column, cell.row]));
    Ok(())
}

//! The regions of an f-puzzles grid, which may be irregular, incomplete or missing.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use gridlet_core::Cell;
use gridlet_core::sudoku::{Regions, Style, logic};
use serde_json::Value;

use super::fields::number;
use crate::games::sudoku::description::{Description, Kind, Layout};

/// The cells of each region in reading order, by its number.
pub struct RegionCells(BTreeMap<i32, Vec<Cell>>);

impl RegionCells {
    /// A cell without the key `region` is in its usual box, and one with `null` in none.
    pub fn read(entries: &[(Cell, &Value)], side: u8) -> Result<Self> {
        let mut regions = BTreeMap::<_, Vec<_>>::new();
        for &(cell, entry) in entries {
            let region = entry.get("region").map_or(Ok(Some(usual(side, cell).into())), number)?;
            if let Some(region) = region.filter(|&region| region >= 0) {
                let cells = regions.entry(region).or_default();
                ensure!(cells.len() < side.into(), "the region of {cell} has over {side} cells");
                cells.push(cell);
            }
        }
        Ok(Self(regions))
    }

    /// The number of the region that `cell` is in.
    pub fn of(&self, cell: Cell) -> Option<i32> {
        self.0.iter().find(|(_, cells)| cells.contains(&cell)).map(|(&region, _)| region)
    }

    pub fn tile_the_grid(&self, side: u8) -> bool {
        let side = usize::from(side);
        self.0.values().filter(|cells| cells.len() == side).count() == side
    }

    pub fn lay_out(&self, puzzle: &mut Description) {
        let (side, size) = (puzzle.side(), puzzle.size());
        if !self.tile_the_grid(side) {
            puzzle.layout = Some(Layout::None);
            let kind = Kind::new("region", Style::Cage, logic::distinct());
            self.0.values().for_each(|cells| puzzle.constrain(kind.clone(), 0, cells.clone()));
            return;
        }
        let mut map = vec![0; size.area()];
        for (region, cells) in (0..).zip(self.0.values()) {
            cells.iter().for_each(|&cell| map[size.index(cell)] = region);
        }
        let is_usual = size.cells().map(|cell| usual(side, cell)).eq(map.iter().copied());
        puzzle.layout = (!is_usual).then_some(Layout::Map(map));
    }
}

/// The number of the usual box of `cell`, or of its row where no box fits.
fn usual(side: u8, cell: Cell) -> u8 {
    let Regions::Boxes(boxes) = Regions::usual(side) else { return cell.row };
    cell.row / boxes.height() * boxes.height() + cell.column / boxes.width()
}

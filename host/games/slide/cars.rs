//! The conventions of Rush Hour: what a car is, and which one must get out.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::slide::{BLANK, Difficulty};
use gridlet_core::{Cell, Size};

use super::goal;
use super::labels::{Alphabet, Layout};
use super::variant::SlideVariant;

pub const SIZE: Size = Size::of::<6, 6>();
pub const LEVEL_NAMES: &[&str] = &[LEVELS[0].0, LEVELS[1].0, LEVELS[2].0, LEVELS[3].0];
pub const LEVELS: &[(&str, Difficulty)] = &[
    ("easy", Difficulty::Easy),
    ("medium", Difficulty::Medium),
    ("hard", Difficulty::Hard),
    ("expert", Difficulty::Expert),
];

/// What the red car is called on the game's cards, in lines of 36 characters, and in numbered grids.
const RED_NAMES: [u16; 3] = [b'X' as u16, b'A' as u16, b'1' as u16];

/// The row that `car` drives along, if it lies in one.
fn row_of(layout: &Layout, car: u16) -> Option<u8> {
    let cells = layout.cells_of(car);
    let row = cells.first()?.row;
    cells.iter().all(|cell| cell.row == row).then_some(row)
}

/// Refuses a block that has no length to move along.
pub fn ensure_straight(layout: &Layout) -> Result<()> {
    for car in layout.pieces() {
        let (cells, name) = (layout.cells_of(car), layout.alphabet.name(car));
        ensure!(cells.len() > 1, "car {name} has only one cell; a wall is `x` or `#`");
        let stands = cells.iter().all(|cell| cell.column == cells[0].column);
        ensure!(stands || row_of(layout, car).is_some(), "car {name} is not in one row or column");
    }
    Ok(())
}

fn exit_row(size: Size) -> u8 {
    (size.height() - 1) / 2
}

/// An empty car park, with the red car as far right as walls allow. Its name is the target's, or `A`.
pub fn red_alone(variant: &SlideVariant, size: Size) -> Result<Layout> {
    let (walls, row) = (goal::script_walls(variant, size)?, exit_row(size));
    let pair = |column| [Cell::new(row, column - 1), Cell::new(row, column)];
    let mut pairs = (1..size.width()).rev().map(pair);
    let cells = pairs.find(|cells| cells.iter().all(|cell| !walls.contains(cell)));
    let cells = cells.context("the red car has no room in its row")?;
    let name = variant.targets.first().map(|call| call[0].text()).transpose()?;
    let red =
        name.and_then(|name| Alphabet::Letters.parse(&name.to_uppercase())).unwrap_or(b'A'.into());
    let labels = size.cells().map(|cell| if cells.contains(&cell) { red } else { BLANK }).collect();
    Ok(Layout { size, alphabet: Alphabet::Letters, labels })
}

/// The red car, and the cell of its rear when it is at the right edge.
pub fn exit(layout: &Layout) -> Result<(u16, Cell)> {
    let lane = exit_row(layout.size);
    let is_in_lane = |car: &u16| row_of(layout, *car) == Some(lane);
    let named: Vec<_> = RED_NAMES.into_iter().filter(|&it| row_of(layout, it).is_some()).collect();
    let in_lane: Vec<_> = layout.pieces().into_iter().filter(is_in_lane).collect();
    let red = match (named.iter().copied().find(is_in_lane), &named[..], &in_lane[..]) {
        (Some(car), ..) | (_, &[car], []) | (_, [], &[car]) => car,
        (_, &[car], _) if car == u16::from(b'A') => car,
        _ => bail!(
            "it is not clear which car must get out; name it and its goal, as in `--goal \"B r3c5\"`"
        ),
    };
    let cells = layout.cells_of(red);
    Ok((red, Cell::new(cells[0].row, layout.size.width() - cells.len() as u8)))
}

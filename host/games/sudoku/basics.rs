//! The rules of a grid and its houses, in words.

use gridlet_core::sudoku::{Geometry, Regions};

/// Unless it `has_numbers`, the digits go by the size.
pub fn words(geometry: Geometry, regions: Regions<'_>, has_numbers: bool) -> String {
    let regions = match regions {
        Regions::None => None,
        Regions::Boxes(_) => Some("box"),
        _ => Some("region"),
    };
    let once = match (geometry.has_lines, regions) {
        (true, Some(regions)) => {
            format!(", so that none repeats in a row, a column or a {regions}")
        }
        (true, None) => ", so that none repeats in a row or a column".into(),
        (false, Some(regions)) => format!(", so that none repeats in a {regions}"),
        (false, None) => String::new(),
    };
    let digits = match has_numbers {
        true => format!("from {} to {}", geometry.lowest, geometry.lowest + (geometry.digits - 1)),
        false => "from 1 up to the length of the grid's side".into(),
    };
    format!("Write a digit {digits} in each empty cell{once}.")
}

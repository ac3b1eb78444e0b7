//! The formats that hold just the digits of a grid.

use anyhow::{Result, bail, ensure};
use gridlet_core::sudoku::{Geometry, Regions};

use crate::games::sudoku::listing::spaced;

/// What [`write`] takes, and the format that only a whole puzzle has.
pub const FORMATS: &[&str] = &["line", "grid", "sdk", "fpuzzles"];

/// Appends `digits`, in reading order with 0 for an empty cell, and a final newline.
pub fn write(format: &str, geometry: Geometry, digits: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let (size, has_letters) = (geometry.size, geometry.lowest + geometry.digits <= 36);
    match format {
        "line" if has_letters => puzzle_line(geometry, digits, out),
        "grid" if size.area() == 1 && has_letters => puzzle_line(geometry, digits, out),
        "line" => {
            let numbers = digits.iter().map(|&digit| spelled(geometry, digit, 1));
            out.extend((spaced(numbers) + "\n").bytes());
        }
        "grid" => grid(geometry, digits, out),
        "sdk" => {
            let is_usual =
                size.area() == 81 && (size.width(), geometry.lowest, geometry.digits) == (9, 1, 9);
            ensure!(
                is_usual,
                "an .sdk file holds a 9x9 puzzle of the digits 1 to 9, and this one is {size}"
            );
            digits.chunks(9).for_each(|row| {
                characters(geometry, row, out);
                out.push(b'\n');
            });
        }
        "fpuzzles" => bail!("only a puzzle has a link; `convert` and `generate` print them"),
        _ => bail!("a sudoku cannot be written as `{format}`"),
    }
    Ok(())
}

/// A line that could pass for something else ends with its size.
fn puzzle_line(geometry: Geometry, digits: &[u8], out: &mut Vec<u8>) {
    characters(geometry, digits, out);
    let (size, side) = (geometry.size, geometry.size.width());
    let has_only_letters = || digits.iter().filter(|&&digit| digit != 0).min() > Some(&9);
    if matches!(side, 1..=3 | 5) || side > 9 && has_only_letters() || side != size.height() {
        out.extend(format!(" # {size}").bytes());
    }
    out.push(b'\n');
}

/// A character for each cell, with `A` for 10.
fn characters(geometry: Geometry, digits: &[u8], out: &mut Vec<u8>) {
    let shift = geometry.lowest.wrapping_sub(1);
    // Without a jump, it becomes a few vector instructions.
    out.extend(digits.iter().map(|&digit| {
        let number = digit.wrapping_add(shift);
        let symbol = number.wrapping_add(if number > 9 { b'A' - 10 } else { b'0' });
        if digit == 0 { b'.' } else { symbol }
    }));
}

fn spelled(geometry: Geometry, digit: u8, width: usize) -> String {
    match digit {
        0 => format!("{:>width$}", '.'),
        _ => format!("{:>width$}", digit + geometry.lowest - 1),
    }
}

/// Spaced numbers, with a wider space between the usual boxes, and then a blank line.
fn grid(geometry: Geometry, digits: &[u8], out: &mut Vec<u8>) {
    let (size, width) = (geometry.size, spelled(geometry, geometry.digits, 1).len());
    let stack = if let Regions::Boxes(boxes) = Regions::boxes_of(geometry.digits, size) {
        boxes
    } else {
        size
    };
    for row in digits.chunks(size.width().into()) {
        let cells =
            |cells: &[u8]| spaced(cells.iter().map(|&digit| spelled(geometry, digit, width)));
        let boxes: Vec<_> = row.chunks(stack.width().into()).map(cells).collect();
        out.extend((boxes.join("  ") + "\n").bytes());
    }
    out.push(b'\n');
}

//! The formats that hold just the digits of a grid.

use anyhow::{Result, bail, ensure};
use gridlet_core::sudoku::Regions;

use crate::games::sudoku::listing::spaced;

/// What [`write`] takes.
pub const FORMATS: &[&str] = &["line", "grid", "sdk"];

/// Appends `digits`, in reading order with 0 for an empty cell, and a final newline.
pub fn write(format: &str, side: u8, digits: &[u8], out: &mut Vec<u8>) -> Result<()> {
    match format {
        "line" => puzzle_line(side, digits, out),
        "grid" if side == 1 => puzzle_line(side, digits, out),
        "grid" => grid(side, digits, out),
        "sdk" => {
            ensure!(side == 9, "an .sdk file holds a 9x9 puzzle, and this one is {side}x{side}");
            digits.chunks(9).for_each(|row| {
                characters(row, out);
                out.push(b'\n');
            });
        }
        _ => bail!("a sudoku cannot be written as `{format}`"),
    }
    Ok(())
}

/// A line that could pass for something else ends with its size.
fn puzzle_line(side: u8, digits: &[u8], out: &mut Vec<u8>) {
    characters(digits, out);
    let has_only_letters = || digits.iter().filter(|&&digit| digit != 0).min() > Some(&9);
    if matches!(side, 1..=3 | 5) || side > 9 && has_only_letters() {
        out.extend(format!(" # {side}x{side}").bytes());
    }
    out.push(b'\n');
}

/// A character for each cell, with `A` for 10.
fn characters(digits: &[u8], out: &mut Vec<u8>) {
    out.extend(digits.iter().map(|&digit| match digit {
        0 => b'.',
        1..=9 => b'0' + digit,
        _ => b'A' - 10 + digit,
    }));
}

/// Spaced numbers, with a wider space between the usual boxes, and then a blank line.
fn grid(side: u8, digits: &[u8], out: &mut Vec<u8>) {
    let width = if side > 9 { 2 } else { 1 };
    let stack = if let Regions::Boxes(boxes) = Regions::usual(side) { boxes.width() } else { side };
    let cell = |&digit: &u8| match digit {
        0 => format!("{:>width$}", '.'),
        _ => format!("{digit:>width$}"),
    };
    for row in digits.chunks(side.into()) {
        let boxes = row.chunks(stack.into()).map(|cells| spaced(cells.iter().map(cell)));
        out.extend((boxes.collect::<Vec<_>>().join("  ") + "\n").bytes());
    }
    out.push(b'\n');
}

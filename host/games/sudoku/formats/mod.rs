//! Sudoku files. The format is told from the content, never from the name.

mod digits;
mod fpuzzles;
mod frame;
mod json;
mod kinds;
mod lz_string;
mod rows;
mod tatham;
#[cfg(test)]
mod tests;
mod text;
mod write;
mod xml;

use std::ops::ControlFlow;

use anyhow::{Result, anyhow, ensure};
use gridlet_core::sudoku::MAX_SIDE;

use super::description::Description;
use crate::input::Input;

pub use write::{FORMATS, write};

const CLASSIC_SIDE: u8 = 9;
/// Where a file is open to doubt, these are likelier than the other sides.
const USUAL_SIDES: [u8; 5] = [4, 6, CLASSIC_SIDE, 12, 16];

/// Takes each puzzle, or the fault that spoiled it, with the line that it starts on.
type Found<'a> = &'a mut dyn FnMut(usize, Result<Description>) -> ControlFlow<()>;

/// Hands `sink` what `build` makes of each puzzle, or the fault that spoiled it. `side` is that of
/// the rules, if they fix one. A fault after which nothing can be read is the error.
pub fn read<T>(
    input: Input,
    side: Option<u8>,
    build: &mut dyn FnMut(Description) -> Result<T>,
    sink: &mut dyn FnMut(Result<T>) -> ControlFlow<()>,
) -> Result<()> {
    let name = input.name().to_owned();
    let mut any = false;
    let found: Found = &mut |line, puzzle| {
        any = true;
        let built = puzzle.and_then(|puzzle| fitting(puzzle, side)).and_then(&mut *build);
        sink(built.map_err(|cause| anyhow!("{name}:{line}: {cause:#}")))
    };
    let head = input.head_text();
    if xml::is_xml(&head) {
        xml::read(input, found)?;
    } else if json::is_object(&head) {
        json::read(input, found)?;
    } else {
        text::read(input.lines(), side, found)?;
    }
    ensure!(any, "{name} holds no sudoku");
    Ok(())
}

fn fitting(puzzle: Description, side: Option<u8>) -> Result<Description> {
    let (found, wanted) = (puzzle.side, side.unwrap_or(puzzle.side));
    ensure!(
        found == wanted,
        "the puzzle is {found}x{found}, but the rules are for {wanted}x{wanted}"
    );
    Ok(puzzle)
}

/// The side that a file claims, if a sudoku can have it.
fn checked_side(side: u64) -> Result<u8> {
    ensure!(
        (1..=MAX_SIDE.into()).contains(&side),
        "a sudoku has from 1 to {MAX_SIDE} rows, not {side}"
    );
    Ok(side as u8)
}

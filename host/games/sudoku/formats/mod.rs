//! Sudoku files. The format is told from the content, never from the name.

mod digits;
mod fpuzzles;
mod frame;
mod iss;
mod json;
mod lz_string;
mod marks;
mod records;
mod remarks;
mod rows;
mod shaped;
mod tatham;
#[cfg(test)]
mod tests;
mod text;
mod write;
mod xml;

use std::ops::ControlFlow;

use anyhow::{Result, anyhow, ensure};
use gridlet_core::Size;
use gridlet_core::sudoku::MAX_DIGITS;

use super::description::Description;
use crate::input::Input;

pub use fpuzzles::link;
pub use shaped::is_shaped;
pub use write::{FORMATS, write};

const CLASSIC_SIDE: u8 = 9;
/// Where a file is open to doubt, these are likelier than the other sides.
const USUAL_SIDES: [u8; 5] = [4, 6, CLASSIC_SIDE, 12, 16];

/// Takes each puzzle, or the fault that spoiled it, with the line that it starts on.
type Found<'a> = &'a mut dyn FnMut(usize, Result<Description>) -> ControlFlow<()>;

/// Makes something of a puzzle, and may have a note about it.
type Build<'a, T> = &'a mut dyn FnMut(Description, &dyn Fn(&str)) -> Result<T>;

/// What the user has settled about a file.
#[derive(Clone, Copy, Default)]
pub struct Settings<'a> {
    /// That of the rules or of `--size`.
    pub size: Option<Size>,
    /// The grid of the rules, if it [is shaped](is_shaped).
    pub shaped: Option<&'a Description>,
    pub ignores_drawings: bool,
}

impl Settings<'_> {
    fn side(&self) -> Option<u8> {
        self.size.map(Size::width)
    }
}

/// Hands `sink` what `build` makes of each puzzle, or the fault that spoiled it. A fault after
/// which nothing can be read is the error.
pub fn read<T>(
    input: Input,
    settings: Settings,
    build: Build<T>,
    sink: &mut dyn FnMut(Result<T>) -> ControlFlow<()>,
) -> Result<()> {
    let (name, notes) = (input.name().to_owned(), input.notes.clone());
    let mut any = false;
    let note = |line, note: &str| notes.add(format!("{name}:{line}: {note}"));
    let found: Found = &mut |line, puzzle| {
        any = true;
        let note = |text: &str| note(line, text);
        let built = puzzle.and_then(|puzzle| {
            let (size, wanted) = (puzzle.size(), settings.size.unwrap_or(puzzle.size()));
            ensure!(size == wanted, "the puzzle is {size}, but the rules are for {wanted}");
            puzzle.notes.iter().for_each(|text| note(text));
            build(puzzle, &note)
        });
        sink(built.map_err(|cause| anyhow!("{name}:{line}: {cause:#}")))
    };
    let head = input.head_text();
    if xml::is_xml(&head) {
        xml::read(input, found)?;
    } else if json::is_object(&head) {
        json::read(input, settings, found)?;
    } else {
        text::read(input.lines(), settings, found, &note)?;
    }
    ensure!(any, "{name} holds no sudoku");
    Ok(())
}

/// The side that a file claims, if a sudoku can have it.
fn checked_side(side: u64) -> Result<u8> {
    let fits = (1..=MAX_DIGITS.into()).contains(&side);
    ensure!(fits, "a sudoku has from 1 to {MAX_DIGITS} rows, not {side}");
    Ok(side as u8)
}

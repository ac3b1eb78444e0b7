//! Files of positions: grids of numbers or letters, or one position a line, with optional goals.

mod boards;
mod pieces;

use std::io::Write;

use anyhow::{Context, Result, ensure};
use gridlet_core::Size;
use gridlet_core::slide::BLANK;

pub use self::boards::{Entry, Reader};
use super::labels::{Alphabet, Layout};
use crate::input::{Input, excerpt};

pub const FORMATS: &[&str] = &["grid", "line"];

/// Reads the one board of an option or a script.
pub fn read_one(
    name: &str,
    text: &str,
    alphabet: Option<Alphabet>,
    size: Option<Size>,
) -> Result<Layout> {
    let mut reader = Reader::new(Input::from_bytes(name, text.trim()), alphabet, size);
    let entry =
        reader.next_entry()?.with_context(|| format!("`{}` is not a board", excerpt(text)))?;
    let layout = entry.layout?;
    ensure!(reader.next_entry()?.is_none(), "there is more than one board; part rows with `/`");
    Ok(layout)
}

pub fn write(format: &str, layout: &Layout, out: &mut Vec<u8>) -> Result<()> {
    let Layout { size, alphabet, labels } = layout;
    let is_line = format == "line";
    let width = if is_line { 0 } else { layout.name_width() };
    let name = |&label: &u16| match (alphabet, label) {
        (Alphabet::Numbers, BLANK) => format!("{:>width$}", 0),
        _ => format!("{:>width$}", alphabet.name(label)),
    };
    let gap = if *alphabet == Alphabet::Numbers { " " } else { "" };
    let rows = labels
        .chunks(size.width().into())
        .map(|row| row.iter().map(name).collect::<Vec<_>>().join(gap));
    // Without slashes a line is read as a square, and four cells could be a row of a larger one.
    let is_plain =
        size.width() == size.height() && size.width() > 2 && *alphabet == Alphabet::Numbers;
    let between = if !is_line {
        "\n"
    } else if is_plain {
        " "
    } else {
        " / "
    };
    Ok(writeln!(out, "{}", rows.collect::<Vec<_>>().join(between))?)
}

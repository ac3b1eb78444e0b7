//! Files of positions: grids of numbers or letters, or one position a line, with optional goals.

mod boards;
mod exact;
mod headings;
mod json;
mod pieces;

use std::io::Write;

use anyhow::Result;
use gridlet_core::Size;
use gridlet_core::slide::BLANK;

pub use self::boards::{Entry, Reader};
pub use self::exact::value as read_value;
use super::labels::{Alphabet, Layout};

pub const FORMATS: &[&str] = &["grid", "line"];

/// Reads the one board of an option.
pub fn read_one(text: &str, alphabet: Option<Alphabet>, size: Option<Size>) -> Result<Layout> {
    exact::text(text, alphabet.unwrap_or_else(|| pieces::guess_alphabet(text)), size)
}

pub fn write(format: &str, layout: &Layout, out: &mut Vec<u8>) -> Result<()> {
    let Layout { size, alphabet, labels } = layout;
    // A lone row would pass for a square board on one line, and a lone column for its rows.
    let is_line = format == "line" || size.width() == 1 || size.height() == 1;
    let width = if is_line { 0 } else { layout.name_width() };
    let name = |&label: &u16| match (alphabet, label) {
        (Alphabet::Numbers, BLANK) => format!("{:>width$}", 0),
        _ => format!("{:>width$}", alphabet.name(label)),
    };
    let gap = if *alphabet == Alphabet::Numbers || layout.name_width() > 1 { " " } else { "" };
    let rows = labels
        .chunks(size.width().into())
        .map(|row| row.iter().map(name).collect::<Vec<_>>().join(gap));
    // Without slashes a line is read as a square, and four cells could be a row of a larger one.
    let is_plain =
        size.width() == size.height() && size.width() > 2 && *alphabet == Alphabet::Numbers;
    let between = match (is_line, is_plain) {
        (false, _) => "\n",
        (true, true) => " ",
        (true, false) => " / ",
    };
    let end = if size.height() == 1 { " /" } else { "" };
    Ok(writeln!(out, "{}{end}", rows.collect::<Vec<_>>().join(between))?)
}

//! Nonogram files, told apart by their content.

mod art;
mod clues;
mod counted;
mod image;
mod inks;
mod lists;
mod non;
mod olsak;
mod tatham;
mod xml;

use std::ops::ControlFlow;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::Size;
use gridlet_core::nonogram::Rules;

pub use art::art_color;
pub use clues::lettered_clue;

use super::puzzle::NonogramPuzzle;
use super::sheet::Sheet;
use crate::input::{Input, tidy};

const TRIDDLER: &str =
    "this is a triddler, whose cells are triangles; only square grids are supported";

/// What a reader needs to know besides the file.
#[derive(Clone, Copy)]
pub struct Reading {
    pub rules: Rules<'static>,
    /// The size to which an image is scaled.
    pub size: Option<Size>,
}

/// Takes each puzzle with the line at which it starts, or a fault that says where it is.
type Found<'a> = &'a mut dyn FnMut(Result<(usize, Sheet)>) -> ControlFlow<()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Png,
    Pbm,
    Xml,
    Lists,
    Non,
    Olsak,
    Taai,
    Tatham,
    /// Bare numbers after a size, or else text art.
    Bare,
}

fn detect(input: &Input) -> Format {
    if input.head().starts_with(b"\x89PNG") {
        return Format::Png;
    }
    let text = input.head_text();
    let text = tidy(&text).to_ascii_lowercase();
    let any_line = |test: fn(&str) -> bool| text.lines().map(clues::bare).any(test);
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'));
    match first.unwrap_or_default() {
        first if matches!(first.split_whitespace().next(), Some("p1" | "p4")) => Format::Pbm,
        first if first.starts_with('<') => Format::Xml,
        _ if lists::is_one(&text) => Format::Lists,
        _ if any_line(non::is_key) => Format::Non,
        _ if text.lines().any(olsak::is_heading) => Format::Olsak,
        _ if any_line(counted::is_taai_heading) => Format::Taai,
        _ if any_line(tatham::is_id) => Format::Tatham,
        _ => Format::Bare,
    }
}

/// Reads every puzzle of `input`, and checks it against the rules.
pub fn read(
    input: Input,
    reading: Reading,
    sink: &mut dyn FnMut(Result<NonogramPuzzle>) -> ControlFlow<()>,
) -> Result<()> {
    let (name, mut is_empty) = (input.name().to_owned(), true);
    let found: Found<'_> = &mut |found| {
        is_empty = false;
        sink(found.and_then(|(line, sheet)| {
            checked(sheet, reading).with_context(|| format!("{name}:{line}"))
        }))
    };
    match detect(&input) {
        Format::Png | Format::Pbm => {
            _ = found(read_picture(input, reading).map(|sheet| (1, sheet)));
        }
        Format::Xml => xml::read(&name, &input.xml()?, found)?,
        Format::Lists => lists::read(&name, &input.text()?, found),
        Format::Non => non::read(input.lines(), found)?,
        Format::Olsak => _ = found(olsak::read(input.lines())),
        Format::Taai => counted::read_taai(input.lines(), found)?,
        Format::Tatham => tatham::read(input.lines(), found)?,
        Format::Bare => read_bare(&name, &input.text()?, reading, found)?,
    }
    ensure!(
        !is_empty,
        "{name} holds no nonogram in a known format: .non, webpbn XML, .nin, .mk, .cwd, .g, TAAI, \
         a Tatham ID, lists of rows and columns, PBM, PNG or text art"
    );
    Ok(())
}

fn checked(sheet: Sheet, reading: Reading) -> Result<NonogramPuzzle> {
    let puzzle = NonogramPuzzle::new(reading.rules, sheet)?;
    let (size, asked) = (puzzle.sheet.size, reading.size.unwrap_or(puzzle.sheet.size));
    ensure!(size == asked, "the puzzle is {size}, not {asked}; `--size` scales only pictures");
    Ok(puzzle)
}

/// Reads a size and clues, or else text art, whose first row may well look like a size.
fn read_bare(name: &str, text: &str, reading: Reading, found: Found<'_>) -> Result<()> {
    let drawn = || art::read_one(name, text, reading);
    let puzzle = match counted::read(Input::from_bytes(name, text).lines()).transpose() {
        None => return art::read(name, text, reading, found),
        Some(Err(_)) if art::is_plain(text) => return art::read(name, text, reading, found),
        Some(Err(error)) if art::has_drawn_row(text) => drawn().map_err(|_| error),
        // `1 1` over two more pairs of cells.
        Some(Ok(puzzle)) if puzzle.1.size.area() == 1 => {
            Ok(drawn().ok().filter(|(_, sheet)| sheet.size.width() == 2).unwrap_or(puzzle))
        }
        Some(puzzle) => puzzle,
    };
    _ = found(puzzle);
    Ok(())
}

/// Reads an image or text art, and derives its clues.
pub fn read_picture(input: Input, reading: Reading) -> Result<Sheet> {
    let name = input.name().to_owned();
    let pixels = match detect(&input) {
        Format::Png => image::png(&input.bytes()?),
        Format::Pbm if input.head().starts_with(b"P4") => image::pbm(&input.bytes()?),
        Format::Pbm => image::pbm(tidy(&input.text()?).as_bytes()),
        Format::Bare => return Ok(art::read_one(&name, &input.text()?, reading)?.1),
        _ => bail!("{name} holds clues, not a picture; `convert` and `load` read those"),
    };
    pixels.and_then(|pixels| pixels.sheet(reading)).context(name)
}

pub fn write(format: &str, rules: Rules<'static>, sheet: &Sheet, out: &mut Vec<u8>) -> Result<()> {
    let text = match format {
        "non" => non::write(sheet),
        "xml" => xml::write(sheet),
        _ => bail!("a nonogram cannot be written as `{format}`"),
    };
    // Neither format has a place for the gap, so a comment warns whoever reads the file.
    let gap = rules.gap();
    let remark = format!("Runs of one colour are at least {gap} blanks apart.");
    let remark =
        if format == "non" { format!("# {remark}\n") } else { format!("<!-- {remark} -->\n") };
    out.extend(text.bytes().chain(remark.bytes().filter(|_| gap > 1)));
    Ok(())
}

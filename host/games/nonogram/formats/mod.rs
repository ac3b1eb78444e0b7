//! Nonogram files, told apart by their content.

mod art;
mod clues;
mod counted;
mod image;
mod inks;
mod json;
mod lists;
mod non;
mod olsak;
mod puzzlink;
mod tatham;
mod xml;

use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridlet_core::Size;
use gridlet_core::nonogram::{MAX_COLORS, Rules};

pub use art::art_color;
pub use clues::lettered_clue;

use super::puzzle::NonogramPuzzle;
use super::sheet::Sheet;
use super::terms::Terms;
use crate::input::{Input, Notes, tidy};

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
    /// JSON, or lists from source code.
    Lists,
    Non,
    Olsak,
    Taai,
    /// Tatham IDs and puzz.link links.
    Ids,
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
        first
            if first.starts_with(['{', '['])
                && first.trim_matches(['{', '[', ' ']).chars().next().is_none_or(|c| c == '"') =>
        {
            Format::Lists
        }
        _ if lists::is_one(&text) => Format::Lists,
        _ if any_line(non::is_key) => Format::Non,
        _ if text.lines().any(olsak::is_heading) => Format::Olsak,
        _ if any_line(counted::is_taai_heading) => Format::Taai,
        _ if any_line(tatham::is_id) => Format::Ids,
        _ => Format::Bare,
    }
}

/// Reads every puzzle of `input`, and checks it against the rules.
pub fn read(
    input: Input,
    reading: Reading,
    sink: &mut dyn FnMut(Result<NonogramPuzzle>) -> ControlFlow<()>,
) -> Result<()> {
    let (name, notes, mut is_empty) = (input.name().to_owned(), input.notes.clone(), true);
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
        Format::Xml => xml::read(&name, &input.xml()?, &notes, found)?,
        Format::Non => non::read(input.lines(), found)?,
        Format::Olsak => _ = found(olsak::read(input.lines())),
        Format::Taai => counted::read_taai(input.lines(), found)?,
        Format::Ids => tatham::read(input.lines(), found)?,
        Format::Lists | Format::Bare => match input.text()? {
            text if json::is_one(&text) => json::read(&name, &text, reading, &notes, found)?,
            text if lists::is_one(&tidy(&text).to_ascii_lowercase()) => {
                json::ensure_no_rule(&name, &text)?;
                lists::read(&name, &text, &notes, found)
            }
            text => read_bare(&name, &text, reading, &notes, found)?,
        },
    }
    ensure!(
        !is_empty,
        "{name} holds no nonogram in a known format: .non, webpbn XML, .nin, .mk, .cwd, .g, TAAI, \
         a Tatham ID, a puzz.link link, lists of rows and columns, PBM, PNG or text art"
    );
    Ok(())
}

fn checked(mut sheet: Sheet, reading: Reading) -> Result<NonogramPuzzle> {
    let rules = std::mem::take(&mut sheet.terms).added_to(reading.rules)?;
    let puzzle = NonogramPuzzle::new(rules, sheet)?;
    let (size, asked) = (puzzle.sheet.size, reading.size.unwrap_or(puzzle.sheet.size));
    ensure!(size == asked, "the puzzle is {size}, not {asked}; `--size` scales only pictures");
    Ok(puzzle)
}

/// Reads a size and clues, or else text art, whose first row may well look like a size.
fn read_bare(
    name: &str,
    text: &str,
    reading: Reading,
    notes: &Notes,
    found: Found<'_>,
) -> Result<()> {
    let is_drawn =
        || only(name, |found| art::read(name, text, reading, &Notes::default(), found)).is_ok();
    let is_small = |size: Size| size.width().max(size.height()) <= MAX_COLORS;
    let puzzle = match counted::read(Input::from_text(name, text).lines()).transpose() {
        _ if text.lines().any(art::is_from_screen) => None,
        Some(Err(_)) if art::is_plain(text) || (art::has_drawn_row(text) && is_drawn()) => None,
        // Nobody keeps a puzzle of one cell in a spreadsheet, but a picture may open with two ones.
        Some(Ok((_, sheet)))
            if sheet.size.area() == 1 && (text.contains([',', ';', '\t']) || is_drawn()) =>
        {
            None
        }
        // In a picture, the sides would be colours.
        Some(Ok((line, sheet))) if is_small(sheet.size) && is_drawn() => {
            notes.add(format!(
                "{name}:{line}: read as the size {} and its clues; if it is a picture, use `generate --from`",
                sheet.size
            ));
            Some(Ok((line, sheet)))
        }
        puzzle => puzzle,
    };
    match puzzle {
        Some(puzzle) => _ = found(puzzle),
        None => art::read(name, text, reading, notes, found)?,
    }
    Ok(())
}

/// The picture that `read` finds in a file that should hold just one.
fn only(name: &str, read: impl FnOnce(Found<'_>) -> Result<()>) -> Result<Sheet> {
    let mut puzzles = Vec::new();
    read(&mut |puzzle| {
        puzzles.push(puzzle);
        if puzzles.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    let mut puzzles = puzzles.into_iter().collect::<Result<Vec<_>>>()?;
    let last = puzzles.pop();
    let (line, sheet) =
        last.with_context(|| format!("{name} is not a PNG, a PBM, or text art such as `.##.`"))?;
    ensure!(puzzles.is_empty(), "{name}:{line}: a second picture starts here");
    Ok(sheet)
}

/// Reads an image or text art, and derives its clues.
pub fn read_picture(input: Input, reading: Reading) -> Result<Sheet> {
    let (name, notes) = (input.name().to_owned(), input.notes.clone());
    let has_clues =
        || anyhow!("{name} holds clues, not a picture; `convert` and `load` read those");
    let pixels = match detect(&input) {
        Format::Png => image::png(&input.bytes()?),
        Format::Pbm if input.head().starts_with(b"P4") => image::pbm(&input.bytes()?),
        Format::Pbm => image::pbm(tidy(&input.text()?).as_bytes()),
        Format::Lists | Format::Bare => {
            let text = input.text()?;
            let sheet = only(&name, |found| match &text {
                text if json::is_one(text) => json::read(&name, text, reading, &notes, found),
                text if lists::is_one(&tidy(text).to_ascii_lowercase()) => Err(has_clues()),
                text => art::read(&name, text, reading, &notes, found),
            })?;
            return Some(sheet).filter(|sheet| sheet.picture.is_some()).ok_or_else(has_clues);
        }
        _ => return Err(has_clues()),
    };
    let pixels = pixels.with_context(|| name.clone())?;
    let sheet = pixels.sheet(reading).with_context(|| name.clone())?;
    pixels.losses(&sheet, reading).for_each(|loss| notes.add(format!("{name}: {loss}")));
    Ok(sheet)
}

pub fn write(format: &str, rules: Rules<'static>, sheet: &Sheet, out: &mut Vec<u8>) -> Result<()> {
    let text = match format {
        "non" => non::write(sheet, Terms::of(rules)),
        "xml" => xml::write(sheet, Terms::of(rules)),
        _ => bail!("a nonogram cannot be written as `{format}`"),
    };
    out.extend(text.bytes());
    Ok(())
}

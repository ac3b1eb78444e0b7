//! Pictures drawn in text.

mod padding;
mod pictures;
mod spaced;

use anyhow::{Context, Result, ensure};
use gridlet_core::scene::Rgb;

use self::pictures::Pictures;
use super::image::Pixels;
use super::{Found, Reading};
use crate::games::nonogram::palette::of_letter;
use crate::games::nonogram::sheet::{Sheet, size_of_rows};
use crate::input::{Input, Notes, size_title, tidy};

const BLANKS: &str = ".0-_ ·□░⬜";
const INKS: &str = "#Xx*@█■▓⬛";

/// The colour that a character stands for: blank, plain ink, or a colour's digit or letter.
pub fn art_color(c: char) -> Option<u8> {
    match c {
        _ if BLANKS.contains(c) => Some(0),
        _ if INKS.contains(c) => Some(1),
        '1'..='9' => Some(c as u8 - b'0'),
        _ => of_letter(c),
    }
}

/// Whether `line` has a letter that is no ink.
fn has_words(line: &str) -> bool {
    line.contains(|c: char| c.is_alphabetic() && !INKS.contains(c))
}

fn wordless_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let code = text.lines().map(|line| line.split_once("//").map_or(line, |(code, _)| code));
    code.filter(|line| !has_words(line))
}

/// Whether the only digits, outside titles, are 0 and 1: then they are cells rather than a size.
pub fn is_plain(text: &str) -> bool {
    let mut rows = text.lines().filter(|line| !line.contains(char::is_alphabetic));
    !rows.any(|line| line.contains(|c| ('2'..='9').contains(&c)))
}

/// Whether some line is more like a row of a picture than like a clue: `#.#`, or `1220`.
pub fn has_drawn_row(text: &str) -> bool {
    wordless_lines(text).map(str::trim).any(|line| {
        let is_digits = line.chars().all(|c| c.is_ascii_digit());
        line.len() > 2 && (is_digits || line.contains(|c| INKS.contains(c) || c == '.'))
    })
}

/// `3x3` is a title, unless the other rows mix `x` with numbered colours too.
fn without_size_titles(text: &str) -> String {
    let mixes = |line: &str| {
        let is_row =
            line.chars().all(|c| c.is_ascii_digit() || BLANKS.contains(c) || INKS.contains(c));
        is_row && line.contains(['x', 'X']) && line.contains(|c| ('1'..='9').contains(&c))
    };
    let is_row = text.lines().any(|line| size_title(line).is_none() && mixes(line));
    let kept = |line| if is_row || size_title(line).is_none() { line } else { "title" };
    text.lines().flat_map(|line| [kept(line), "\n"]).collect()
}

/// Whether `line` is the rule under a board's labels, or the verdict under a solution.
pub fn is_from_screen(line: &str) -> bool {
    let is_verdict = line.starts_with("It has ") && line.contains(" solution");
    line.trim_start().starts_with('┄') || line == "The solution is unique." || is_verdict
}

pub fn read(
    name: &str,
    text: &str,
    reading: Reading,
    notes: &Notes,
    found: Found<'_>,
) -> Result<()> {
    ensure!(
        !text.lines().any(is_from_screen),
        "{name} is gridlet's display, whose cells are several characters wide; \
         write it with `--format non` to read it back"
    );
    let mut text = without_size_titles(&tidy(text));
    let is_spaced = spaced::is_spaced(&text);
    // A row of dashes would pass for a ruled line.
    if !is_spaced && !wordless_lines(&text).any(|line| line.contains(['+', '|', '.', '0'])) {
        text = text.replace('-', ".");
    }
    let mut pictures = Pictures::new(Input::from_text(name, text).noting(notes).lines(), is_spaced);
    while let Some(picture) = pictures.next_picture()? {
        let puzzle = picture.and_then(|(line, rows)| {
            Ok((line, sheet(&rows, reading).with_context(|| format!("{name}:{line}"))?))
        });
        if found(puzzle).is_break() {
            break;
        }
    }
    Ok(())
}

/// The puzzle of rows of one length.
pub fn sheet(rows: &[Vec<u8>], reading: Reading) -> Result<Sheet> {
    let size = size_of_rows(rows)?;
    let cells = rows.concat();
    if reading.size.is_none_or(|asked| asked == size) {
        return Sheet::of_picture(size, &cells, reading.rules);
    }
    let colors = cells.into_iter().map(Rgb::stock).collect();
    let (width, height) = (size.width().into(), size.height().into());
    Pixels { width, height, colors, backdrop: Rgb::WHITE }.sheet(reading)
}

//! Olšák's `.g`: free text, a palette after `#d`, then rows and columns after lines with `:`.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::scene::Rgb;

use super::TRIDDLER;
use super::clues::{Section, content};
use super::inks::Inks;
use crate::games::nonogram::palette::parse_rgb;
use crate::games::nonogram::sheet::Sheet;
use crate::input::{Lines, excerpt, tidy};

pub fn is_heading(line: &str) -> bool {
    // A table in Markdown has a rule such as `:---|---:`.
    let is_rule = line.contains("--") && !line.contains(char::is_alphanumeric);
    line.trim_start().starts_with(':') && !is_rule
}

pub fn read(mut file: Lines) -> Result<(usize, Sheet)> {
    let (mut inks, mut sections, mut in_palette) = (Inks::default(), Vec::<Section>::new(), false);
    while let Some(line) = file.next_line()?.map(|line| tidy(line).into_owned()) {
        let mark = line.trim().to_ascii_lowercase();
        if is_heading(&line) {
            sections.push(Section::at(file.number()));
            ensure!(
                sections.len() <= 3,
                file.error("a fourth section: only rows and columns are supported")
            );
        } else if let Some(section) = sections.last_mut() {
            content(&line).map_or(Ok(()), |text| section.push(&file, text))?;
        } else if mark == "#t" || mark.starts_with("#triddler") {
            bail!(file.error(TRIDDLER));
        } else if mark.starts_with("#d") {
            in_palette = true;
        } else if in_palette {
            declare(line.trim_start(), &mut inks).map_err(|cause| file.error(cause))?;
        }
    }
    let mut numbers = sections.iter().skip(2).flat_map(|section| &section.lines);
    if let Some((line, _)) = numbers.find(|(_, text)| text.starts_with(char::is_numeric)) {
        file.note_at(*line, "this follows the end of the columns, and is not read");
    }
    let is_open = sections.len() == 2;
    let [rows, columns, ..] = &mut sections[..] else {
        bail!(
            file.error("the columns are missing: they follow a second line that starts with `:`")
        );
    };
    // A blank line is an empty clue, unless those are spelled out.
    if rows.spells_empty() || columns.spells_empty() {
        rows.lines.retain(|(_, text)| !text.is_empty());
        columns.lines.retain(|(_, text)| !text.is_empty());
    }
    if let Some((line, _)) = columns.lines.get(columns.trimmed()).filter(|_| is_open) {
        let note =
            "each blank line from here on is read as an empty column; end the columns with `: end`";
        file.note_at(*line, note);
    }
    let mut color = |name: &str| match inks.find(if name.is_empty() { "1" } else { name }) {
        Some(color) => Ok(color),
        None if name.is_empty() => inks.declare("1", Some(Rgb::BLACK)),
        None => bail!("colour `{name}` is not in the palette"),
    };
    let located = |cause| file.error_at(rows.start, cause);
    let mut sheet = Sheet::new(rows.parse(&file, &mut color)?, columns.parse(&file, &mut color)?)
        .map_err(located)?;
    inks.apply(&mut sheet).map_err(located)?;
    Ok((rows.start, sheet))
}

/// Reads `m:%  blue`: the name, a character to print (perhaps a space), and the colour.
fn declare(line: &str, inks: &mut Inks) -> Result<()> {
    let mut characters = line.chars();
    let (Some(name), Some(':')) = (characters.next(), characters.next()) else { return Ok(()) };
    characters.next();
    let word = characters.as_str().split_whitespace().next();
    let word = word.with_context(|| format!("`{}` names no colour", excerpt(line)))?;
    ensure!(
        !word.contains(['/', '\\']),
        "`{}` is a triangle; only whole cells are supported",
        excerpt(word)
    );
    match name {
        '0' => inks.paper = parse_rgb(word),
        name => drop(inks.declare(&name.to_string(), parse_rgb(word))?),
    }
    Ok(())
}

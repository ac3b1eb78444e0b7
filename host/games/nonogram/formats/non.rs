//! `.non`: keys and their values, then a section of rows and one of columns.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Context, Result, bail};
use gridlet_core::nonogram::Rules;

use super::Found;
use super::clues::{Section, bare, content, words};
use super::inks::Inks;
use super::xml::unescape;
use crate::games::nonogram::palette::{Palette, Rgb, letter};
use crate::games::nonogram::sheet::{CREDITS, Sheet, spell_clue};
use crate::input::{Lines, excerpt, tidy};
use crate::notation::{self, parse_number};
use crate::render::printable;

/// The keys that a puzzle has at most once, besides the credits.
const KEYS: [&str; 6] = ["width", "height", "rows", "columns", "goal", "givens"];

/// A line's key, in lower case, and the rest of it as it was written.
fn split_key(line: &str) -> (String, &str) {
    let line = line.trim_start_matches(|c: char| !c.is_alphanumeric() && !"#/?-".contains(c));
    let (key, value) = line.split_at(line.find(|c: char| !c.is_alphabetic()).unwrap_or(line.len()));
    (tidy(key).to_lowercase(), value)
}

fn setting(value: &str) -> String {
    bare(content(value).unwrap_or_default().trim_start_matches([':', '='])).to_owned()
}

/// Whether a line shows that its file is in this format.
pub fn is_key(line: &str) -> bool {
    let (key, value) = split_key(line);
    line.starts_with(&key)
        && !value.contains('[')
        && KEYS[..4].contains(&key.as_str())
        && setting(value).chars().all(|c| c.is_ascii_digit())
}

/// One puzzle's lines, sorted by key.
#[derive(Default)]
struct Entry {
    start: usize,
    values: BTreeMap<String, (usize, String)>,
    colors: Vec<(usize, String)>,
    rows: Section,
    columns: Section,
}

pub fn read(mut file: Lines, found: Found<'_>) -> Result<()> {
    let (mut entry, mut section) = (Entry::default(), String::new());
    while let Some(line) = file.next_line()?.map(str::to_owned) {
        let (key, value) = split_key(&line);
        if key.is_empty() {
            match (section.as_str(), content(&line)) {
                ("rows", Some(text)) => entry.rows.push(&file, text)?,
                ("columns", Some(text)) => entry.columns.push(&file, text)?,
                _ => {}
            }
            continue;
        }
        let is_known = KEYS.contains(&key.as_str()) || CREDITS.iter().any(|(name, _)| *name == key);
        let has_clues =
            ["rows", "columns", "goal"].iter().any(|&key| entry.values.contains_key(key));
        if is_known && has_clues && entry.values.contains_key(&key) {
            let finished = std::mem::take(&mut entry);
            if found(finished.sheet(&file)).is_break() {
                return Ok(());
            }
        }
        let here = (file.number(), value.to_owned());
        match key.as_str() {
            "rows" => entry.rows = Section::at(here.0),
            "columns" => entry.columns = Section::at(here.0),
            "color" | "colour" if entry.colors.len() < 256 => entry.colors.push(here.clone()),
            _ => {}
        }
        if is_known {
            entry.start = if entry.values.is_empty() { here.0 } else { entry.start };
            entry.values.insert(key.clone(), here);
        }
        section = key;
    }
    let _ = found(entry.sheet(&file));
    Ok(())
}

impl Entry {
    fn sheet(&self, file: &Lines) -> Result<(usize, Sheet)> {
        let mut inks = Inks::default();
        for (line, value) in &self.colors {
            declare(&tidy(value), &mut inks).map_err(|cause| file.error_at(*line, cause))?;
        }
        let height = self.side("height", "rows", &self.rows, file)?;
        let width = self.side("width", "columns", &self.columns, file)?;
        let size =
            notation::size(width, height).map_err(|cause| file.error_at(self.start, cause))?;

        let mut clues = |key: &str, section: &Section, count: u8| {
            if !self.values.contains_key(key) {
                bail!(file.error_at(self.start, format!("the puzzle has no `{key}` section")));
            }
            section
                .clone()
                .fit(count.into(), key, file)?
                .parse(file, &mut |name| ink(name, &mut inks))
        };
        let has_clues = self.values.contains_key("rows") || self.values.contains_key("columns");
        let clues = (has_clues || !self.values.contains_key("goal")).then(|| {
            Sheet::new(
                clues("rows", &self.rows, size.height())?,
                clues("columns", &self.columns, size.width())?,
            )
        });
        let clues = clues.transpose()?;
        let goal = self.cells("goal", size.area(), &mut inks, file)?;
        let picture: Option<Vec<_>> = goal.and_then(|cells| cells.into_iter().collect());
        let located = |cause| file.error_at(self.start, cause);
        let mut sheet = match clues {
            Some(sheet) => Sheet { picture, ..sheet },
            None => Sheet::of_picture(size, &picture.unwrap_or_default(), Rules::CLASSIC)
                .map_err(located)?,
        };
        if let Some(givens) = self.cells("givens", size.area(), &mut inks, file)? {
            sheet.set_givens(&givens)?;
        }
        inks.apply(&mut sheet).map_err(located)?;
        for (key, _) in CREDITS {
            if let Some((_, value)) = self.values.get(key) {
                sheet.look.credit(key, &unescape(unquoted(value)));
            }
        }
        Ok((self.start, sheet))
    }

    /// The number after `key`, or after `heading`, or else the number of clues.
    fn side(&self, key: &str, heading: &str, section: &Section, file: &Lines) -> Result<i64> {
        let stated = |key| self.values.get(key).map(|(line, value)| (*line, setting(value)));
        match stated(key).or(stated(heading).filter(|(_, value)| !value.is_empty())) {
            Some((line, value)) => parse_number(&format!("the {key}"), &value, 1..=255)
                .map_err(|cause| file.error_at(line, cause)),
            None if section.written() == 0 => {
                bail!(
                    file.error_at(
                        self.start,
                        format!("the puzzle has no `{key}`, and no {heading}")
                    )
                )
            }
            None if section.spells_empty() => Ok(section.written() as i64),
            None => Ok(section.trimmed() as i64),
        }
    }

    /// One character a cell: `0` is blank, `?` is open, and the rest are colours.
    fn cells(
        &self,
        key: &str,
        count: usize,
        inks: &mut Inks,
        file: &Lines,
    ) -> Result<Option<Vec<Option<u8>>>> {
        let Some((line, value)) = self.values.get(key) else { return Ok(None) };
        let text: String = words(tidy(value).trim_start_matches([':', '='])).collect();
        let found = text.chars().count();
        if found != count {
            bail!(
                file.error_at(
                    *line,
                    format!("`{key}` has {found} cells, but the board has {count}")
                )
            );
        }
        let cell = |c: char| match c {
            '?' => Ok(None),
            '0' | '.' => Ok(Some(0)),
            '1' | '#' => ink("", inks).map(Some),
            c => ink(&c.to_string(), inks).map(Some),
        };
        text.chars()
            .map(cell)
            .collect::<Result<_>>()
            .map(Some)
            .map_err(|cause| file.error_at(*line, cause))
    }
}

/// A run without a letter has the colour that a goal calls `1`.
fn ink(name: &str, inks: &mut Inks) -> Result<u8> {
    let name = if name.is_empty() { "1" } else { name };
    match inks.find(name) {
        Some(color) => Ok(color),
        None if name == "1" => inks.declare(name, Some(Rgb::BLACK)),
        None if name.starts_with(char::is_alphabetic) => inks.find_or_add(name),
        None => bail!("`{name}` is not a colour"),
    }
}

/// Reads `a #ff0000`. Colour `0` is the background.
fn declare(value: &str, inks: &mut Inks) -> Result<()> {
    let mut parts = words(value.trim_start_matches([':', '=']));
    let (name, rgb) = (parts.next().unwrap_or_default(), parts.next().and_then(Rgb::parse));
    let rgb = rgb.with_context(|| {
        format!("`{}` is not a letter and a colour, such as `a #ff0000`", excerpt(value.trim()))
    })?;
    match name {
        "0" => inks.paper = Some(rgb),
        name => drop(inks.declare(name, Some(rgb))?),
    }
    Ok(())
}

fn unquoted(value: &str) -> &str {
    let value = value.trim_matches(|c: char| c.is_whitespace() || ",;:=|".contains(c));
    value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value)
}

pub fn write(sheet: &Sheet) -> String {
    let palette = &sheet.look.palette;
    let in_color = sheet.colors() > 1 || *palette != Palette::default();
    // The width comes first, since a repeated key is what starts the next puzzle of a file.
    let mut text = format!("width {}\nheight {}\n", sheet.size.width(), sheet.size.height());
    let mut line =
        |line: std::fmt::Arguments<'_>| writeln!(text, "{line}").expect("a string takes any text");
    for (key, value) in CREDITS.iter().filter_map(|(key, _)| sheet.look.credits.get_key_value(*key))
    {
        let value =
            printable(value).replace('&', "&amp;").replace('"', "&quot;").replace('\n', " ");
        line(format_args!("{key} \"{value}\""));
    }
    if let Some(paper) = palette.paper {
        line(format_args!("color 0 {paper}"));
    }
    for color in (1..=sheet.colors()).filter(|_| in_color) {
        line(format_args!("color {} {}", letter(color), palette.rgb(color)));
    }
    for (heading, clues) in [("rows", &sheet.rows), ("columns", &sheet.columns)] {
        line(format_args!("\n{heading}"));
        clues.iter().for_each(|clue| line(format_args!("{}", spell_clue(clue, in_color, ","))));
    }
    let symbol = |value: Option<u8>| match value {
        None => '?',
        Some(0) => '0',
        Some(color) if in_color || color > 1 => letter(color),
        Some(_) => '1',
    };
    if !sheet.givens.is_empty() {
        line(format_args!(
            "\ngivens \"{}\"",
            sheet.given_cells().into_iter().map(symbol).collect::<String>()
        ));
    }
    if let Some(picture) = &sheet.picture {
        line(format_args!(
            "\ngoal \"{}\"",
            picture.iter().map(|&color| symbol(Some(color))).collect::<String>()
        ));
    }
    text + "\n"
}

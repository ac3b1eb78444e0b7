//! One puzzle of a `.non` file, from its lines.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::nonogram::Rules;
use gridlet_core::scene::Rgb;
use html_escape::decode_html_entities;

use super::setting;
use crate::games::nonogram::formats::art_color;
use crate::games::nonogram::formats::clues::{Section, parse_clue, words};
use crate::games::nonogram::formats::inks::Inks;
use crate::games::nonogram::palette::parse_rgb;
use crate::games::nonogram::sheet::{CREDITS, Clue, Sheet};
use crate::games::nonogram::terms::Terms;
use crate::input::{Lines, excerpt, tidy};
use crate::notation::{self, parse_number};

/// One puzzle's lines, sorted by key.
#[derive(Default)]
pub struct Entry {
    pub start: usize,
    pub values: BTreeMap<String, (usize, String)>,
    pub colors: Vec<(usize, String)>,
    pub rows: Section,
    pub columns: Section,
    /// The first line after the clues that could as well open the next puzzle.
    pub loose: Option<usize>,
}

impl Entry {
    pub fn has_clues(&self) -> bool {
        ["rows", "columns", "goal"].iter().any(|&key| self.values.contains_key(key))
    }

    /// Whether it has all that a puzzle needs.
    pub fn is_whole(&self) -> bool {
        let has = |key| self.values.contains_key(key);
        (has("rows") && self.columns.written() > 0 && self.rows.written() > 0) || has("goal")
    }

    /// Whether `word` is a colour that clues may name, as in `red 2 blue 1`.
    pub fn is_color_name(&self, word: &str) -> bool {
        self.colors.iter().any(|(_, value)| {
            parts(value).next().is_some_and(|name| name.eq_ignore_ascii_case(word))
        })
    }

    pub fn sheet(&self, file: &Lines) -> Result<(usize, Sheet)> {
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
            let lines = section.clone().fit(count.into(), key, file)?.lines;
            let read = |(line, text): &(usize, String)| {
                clue(text, &mut inks).map_err(|cause| file.error_at(*line, cause))
            };
            lines.iter().map(read).collect::<Result<Vec<_>>>()
        };
        let has_clues = self.values.contains_key("rows") || self.values.contains_key("columns");
        let clues = (has_clues || !self.values.contains_key("goal")).then(|| {
            let rows = clues("rows", &self.rows, size.height())?;
            Sheet::new(rows, clues("columns", &self.columns, size.width())?)
        });
        let clues = clues.transpose()?;
        // Where the clues have one colour, any sign that is not a blank stands for it.
        let is_plain = clues.is_some() && inks.count() == 1;
        let goal = self.cells("goal", size.area(), file, |c| match c {
            c if is_plain => Ok((art_color(c) != Some(0)).into()),
            c => cell(c, &mut inks),
        })?;
        let picture: Option<Vec<_>> = goal.and_then(|cells| cells.into_iter().collect());
        if let (None, Some((line, _))) = (&picture, self.values.get("goal")) {
            file.note_at(*line, "the goal has open cells, and is not read");
        }
        let located = |cause| file.error_at(self.start, cause);
        let mut sheet = match clues {
            Some(sheet) => Sheet { picture, ..sheet },
            None => Sheet::of_picture(size, &picture.unwrap_or_default(), Rules::CLASSIC)
                .map_err(located)?,
        };
        if let Some(givens) = self.cells("givens", size.area(), file, |c| cell(c, &mut inks))? {
            sheet.set_givens(&givens)?;
        }
        let term = |key: &str| self.values.get(key).map(|(_, value)| setting(value));
        sheet.terms = Terms::read(term).map_err(located)?;
        inks.apply(&mut sheet).map_err(located)?;
        for (key, _) in CREDITS {
            if let Some((_, value)) = self.values.get(key) {
                sheet.look.credit(key, &decode_html_entities(unquoted(value)));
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
                let cause = format!("the puzzle has no `{key}`, and no {heading}");
                Err(file.error_at(self.start, cause))
            }
            None => {
                let written = &section.lines[..section.trimmed()];
                let blank = written.iter().find(|(_, text)| text.is_empty());
                if let Some((line, _)) = blank.filter(|_| !section.spells_empty()) {
                    let cause = format!(
                        "this blank line may be an empty clue; write `0` for one, or state the `{key}`"
                    );
                    bail!(file.error_at(*line, cause));
                }
                Ok(section.written() as i64)
            }
        }
    }

    /// One character a cell: `?` is open, and `color` reads the rest.
    fn cells(
        &self,
        key: &str,
        count: usize,
        file: &Lines,
        mut color: impl FnMut(char) -> Result<u8>,
    ) -> Result<Option<Vec<Option<u8>>>> {
        let Some((line, value)) = self.values.get(key) else { return Ok(None) };
        let text: String = words(tidy(value).trim_start_matches([':', '='])).collect();
        let found = text.chars().count();
        let cause = format!("`{key}` has {found} cells, but the board has {count}");
        ensure!(found == count, file.error_at(*line, cause));
        let cells = text.chars().map(|c| (c != '?').then(|| color(c)).transpose());
        cells.collect::<Result<_>>().map(Some).map_err(|cause| file.error_at(*line, cause))
    }
}

fn cell(c: char, inks: &mut Inks) -> Result<u8> {
    match c {
        '0' | '.' => Ok(0),
        '1' | '#' => ink("", inks),
        c => ink(&c.to_string(), inks),
    }
}

/// Reads `2a,1b`, or `red 2 blue 1`.
fn clue(text: &str, inks: &mut Inks) -> Result<Clue> {
    let (mut clue, mut words) = (Clue::new(), words(text));
    while let Some(word) = words.next() {
        clue.extend(match inks.find(word).filter(|_| word.starts_with(char::is_alphabetic)) {
            Some(color) => {
                let length = words.next().with_context(|| format!("no length follows `{word}`"))?;
                parse_clue(length, &mut |suffix| {
                    ensure!(suffix.is_empty(), "`{word} {length}` has two colours");
                    Ok(color)
                })?
            }
            None => parse_clue(word, &mut |name| ink(name, inks))?,
        });
    }
    Ok(clue)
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

fn parts(value: &str) -> impl Iterator<Item = &str> {
    words(value.trim_start_matches([':', '=']))
}

/// Reads `a #ff0000`, or `red FF0000 r` with the sign that a goal has for it. Colour `0` is the background.
fn declare(value: &str, inks: &mut Inks) -> Result<()> {
    let mut parts = parts(value);
    let (name, rgb) = (parts.next().unwrap_or_default(), parts.next().and_then(parse_rgb));
    let rgb = rgb.with_context(|| {
        format!("`{}` is not a letter and a colour, such as `a #ff0000`", excerpt(value.trim()))
    })?;
    match name {
        "0" => inks.paper = Some(rgb),
        name => {
            let color = inks.declare(name, Some(rgb))?;
            inks.signs.extend(parts.next().and_then(|sign| sign.parse().ok()).zip(Some(color)));
        }
    }
    Ok(())
}

fn unquoted(value: &str) -> &str {
    let value = value.trim_matches(|c: char| c.is_whitespace() || ",;:=|".contains(c));
    value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value)
}

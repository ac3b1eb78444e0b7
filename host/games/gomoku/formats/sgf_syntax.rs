//! The text of an SGF file: its charset, trees and properties.

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, WINDOWS_1252};

use crate::input::{Input, excerpt};

/// More values than any game has, captures and all.
const MOST_VALUES: usize = 10_000;

/// One value of a property, and its line.
pub struct Property<'a> {
    pub name: String,
    pub value: &'a str,
    pub line: usize,
}

/// The text in the charset that `CA` names, or else in the standard's default, ISO-8859-1.
pub fn decode(input: Input) -> Result<String> {
    let (name, notes) = (input.name().to_owned(), input.notes.clone());
    let bytes = input.bytes()?;
    let ascii = String::from_utf8_lossy(&bytes);
    let is_property = |&(at, _): &(usize, _)| ascii[..at].trim_end().ends_with([';', ']']);
    let value =
        ascii.match_indices("CA[").find(is_property).map(|(at, key)| &ascii[at + key.len()..]);
    let label = value.and_then(|value| value.split(']').next()).unwrap_or("ISO-8859-1");
    let encoding = Encoding::for_label_no_replacement(label.as_bytes()).unwrap_or_else(|| {
        notes.add(format!("{name}: the charset `{}` is unknown, and was left out", excerpt(label)));
        WINDOWS_1252
    });
    // A label that was readable as ASCII is not in UTF-16, whatever it says.
    Input::from_bytes(&name, bytes).in_encoding(encoding.output_encoding()).text()
}

pub struct Scanner<'a> {
    rest: &'a str,
    pub line: usize,
    /// The line of the first variation that branched off a main line.
    pub variation: Option<usize>,
}

impl<'a> Scanner<'a> {
    pub const fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, variation: None }
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        self.line += usize::from(next == '\n');
        Some(next)
    }

    /// Moves past the bracket that opens the next game.
    pub fn find_game(&mut self) -> bool {
        while let Some(next) = self.next() {
            if next == '(' && self.rest.trim_start().starts_with(';') {
                return true;
            }
        }
        false
    }

    /// Reads to the end of the game. The main line is all that comes before the first closing bracket.
    pub fn main_line(&mut self, wanted: &[&str]) -> Result<Vec<Property<'a>>> {
        let (mut properties, mut name) = (Vec::new(), String::new());
        let (mut depth, mut is_main, mut has_value) = (1_usize, true, false);
        while depth > 0 {
            match self.next().context("the game is cut short")? {
                '(' if is_main => depth += 1,
                '(' => (depth, self.variation) = (depth + 1, self.variation.or(Some(self.line))),
                ')' => (depth, is_main) = (depth - 1, false),
                '[' => {
                    let (line, value) = (self.line, self.value()?);
                    has_value = true;
                    let name = short_name(&name);
                    if is_main && wanted.contains(&name.as_str()) {
                        ensure!(properties.len() < MOST_VALUES, "the game is too long");
                        properties.push(Property { name, value, line });
                    }
                }
                letter if letter.is_ascii_alphabetic() => {
                    if std::mem::take(&mut has_value) {
                        name.clear();
                    }
                    if name.len() < 16 {
                        name.push(letter);
                    }
                }
                _ => {}
            }
        }
        Ok(properties)
    }

    fn value(&mut self) -> Result<&'a str> {
        let start = self.rest;
        loop {
            match self.next().context("a value is never closed")? {
                ']' => return Ok(start[..start.len() - self.rest.len() - 1].trim()),
                '\\' => _ = self.next(),
                _ => {}
            }
        }
    }
}

/// Old files spell names out, as `AddBlack`, and then only the capitals count.
fn short_name(name: &str) -> String {
    let capitals = name.replace(char::is_lowercase, "");
    if capitals.is_empty() { name.to_uppercase() } else { capitals }
}

//! The lines that may stand above a grid.

use anyhow::{Result, bail};
use gridlet_core::Size;

use super::Sheet;
use crate::games::mines::NOTATION;
use crate::input::{excerpt, tidy};
use crate::notation::{self, parse_number};

/// Each part has the number of its line, and is judged only once its grid has been read.
#[derive(Default)]
pub struct Heading {
    /// The numbers of `30x16x99`, or of `30x16`.
    pub shape: Option<(usize, Vec<String>)>,
    /// The words of `start r5c5`, then perhaps `head-start 1`, `salt 7`, `given r1c1 r2c4` and
    /// `hidden r3c3`.
    pub start: Option<(usize, Vec<String>)>,
}

impl Heading {
    /// The heading that the line numbered `number` is, if it is one.
    pub fn of_line(number: usize, line: &str) -> Option<Self> {
        let line = tidy(line).to_lowercase().replace('×', "x");
        let line = line.split('#').next()?.split("//").next()?;
        let line = line.trim_matches(|c: char| c.is_whitespace() || ",;\"|".contains(c));
        let is_number = |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());

        let parts: Vec<_> = line.split('x').map(|part| part.trim().to_owned()).collect();
        if matches!(parts.len(), 2 | 3) && parts.iter().all(|part| is_number(part)) {
            return Some(Self { shape: Some((number, parts)), start: None });
        }
        let words =
            line.split([' ', '\t', ',', ';', '"', ':', '=']).filter(|word| !word.is_empty());
        let words: Vec<_> = words.map(str::to_owned).collect();
        let is_start = match &words[..] {
            [key, cell, ..] if key == "start" => {
                let row = cell.strip_prefix('r').and_then(|rest| rest.split_once('c'));
                row.is_some_and(|(row, _)| is_number(row))
            }
            [key, _] => key == "salt",
            _ => false,
        };
        is_start.then_some(Self { shape: None, start: Some((number, words)) })
    }

    /// The number of its first line, if it has any.
    pub fn line(&self) -> Option<usize> {
        self.shape.as_ref().or(self.start.as_ref()).map(|&(line, _)| line)
    }

    /// The size that it claims.
    pub fn size(&self) -> Result<Option<Size>> {
        let side = |text: &String| text.parse().unwrap_or(i64::MAX);
        let size = |(_, parts): &(_, Vec<_>)| notation::size(side(&parts[0]), side(&parts[1]));
        self.shape.as_ref().map(size).transpose()
    }

    /// The mines that it claims for a board of `size`.
    pub fn mines(&self, size: Size) -> Result<Option<u16>> {
        let text = self.shape.as_ref().and_then(|(_, parts)| parts.get(2));
        text.map(|text| parse_number("the number of mines", text, 0..=size.area() as u16))
            .transpose()
    }
}

/// Applies the `words` of a start line.
pub fn read_start(sheet: &mut Sheet, words: &[String]) -> Result<()> {
    let (Sheet { size, details, given, hidden, .. }, mut words) = (sheet, words.iter().peekable());
    while let Some(key) = words.next() {
        if let "given" | "hidden" = key.as_str() {
            let cells = if key == "given" { &mut *given } else { &mut *hidden };
            while let Some(cell) = words.next_if(|word| word.starts_with('r')) {
                cells.push(NOTATION.parse(*size, cell)?);
            }
            continue;
        }
        let value = words.next().map_or("", String::as_str);
        match key.as_str() {
            "start" => details.start = Some(NOTATION.parse(*size, value)?),
            "salt" => details.salt = parse_number("the salt", value, 0..=u32::MAX)?,
            "head-start" => {
                details.head_start = parse_number("the head start", value, 0..=u8::MAX)?
            }
            word => bail!(
                "`{}` is not `start`, `head-start`, `salt`, `given` or `hidden`",
                excerpt(word)
            ),
        }
    }
    Ok(())
}

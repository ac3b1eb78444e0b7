//! Formats that are only numbers: `.nin`, `.mk`, `.cwd`, and the TAAI tournament's.

use anyhow::Result;

use super::Found;
use super::clues::{Section, black, content, words};
use crate::games::nonogram::sheet::Sheet;
use crate::input::{Lines, tidy};
use crate::notation;

/// The side of a tournament puzzle.
const TAAI_SIDE: usize = 25;

/// The numbers of a line that has nothing else.
fn numbers(text: &str) -> Option<Vec<i64>> {
    words(text).map(|word| word.parse().ok().filter(|_| !word.starts_with('0'))).collect()
}

/// Reads a size and then clues. None if the file does not open with a size.
pub fn read(mut file: Lines) -> Result<Option<(usize, Sheet)>> {
    let (mut header, mut start) = (Vec::new(), 0);
    let mut is_stacked = false;
    while header.len() < 2 {
        let Some(line) = file.next_line()? else { return Ok(None) };
        let text = content(line).unwrap_or_default();
        match numbers(&text) {
            Some(found) if found.len() + header.len() <= 2 => {
                is_stacked |= found.len() == 1;
                start = if header.is_empty() { file.number() } else { start };
                header.extend(found);
            }
            None if header.is_empty() && text.contains(char::is_alphabetic) => {}
            _ => return Ok(None),
        }
    }

    let (mut body, mut before_mark) = (Section::at(start), None);
    while let Some(line) = file.next_line()? {
        let is_mark = words(&tidy(line)).eq(["#"]);
        match content(line) {
            Some(text) => body.push(&file, text)?,
            None if is_mark && before_mark.is_none() && !body.lines.is_empty() => {
                before_mark = Some(std::mem::replace(&mut body, Section::at(file.number())));
            }
            None => {}
        }
    }

    // Only `.nin` puts the width first.
    let is_nin = !is_stacked && before_mark.is_none();
    let (width, height) = if is_nin { (header[0], header[1]) } else { (header[1], header[0]) };
    let size = notation::size(width, height).map_err(|cause| file.error_at(start, cause))?;
    let (width, height) = (usize::from(size.width()), usize::from(size.height()));
    let (rows, columns) = match before_mark {
        Some(rows) => (rows.fit(height, "rows", &file)?, body.fit(width, "columns", &file)?),
        None => {
            let is_parted = body.lines.get(height).is_some_and(|(_, text)| text.is_empty());
            if is_stacked && is_parted {
                body.lines.remove(height);
            }
            let what = format!("clues ({height} rows, then {width} columns)");
            let mut rows = body.fit(height + width, &what, &file)?;
            let columns = Section { start, lines: rows.lines.split_off(height) };
            (rows, columns)
        }
    };
    let sheet = Sheet::new(rows.parse(&file, &mut black)?, columns.parse(&file, &mut black)?)?;
    Ok(Some((start, sheet)))
}

pub fn is_taai_heading(line: &str) -> bool {
    line.strip_prefix('$').is_some_and(|number| number.trim().parse::<u64>().is_ok())
}

/// Reads puzzles that are each `$n`, the columns, and as many rows.
pub fn read_taai(mut file: Lines, found: Found<'_>) -> Result<()> {
    let mut body: Option<Section> = None;
    loop {
        let text = match file.next_line()?.map(content) {
            Some(None) => continue,
            text => text.flatten(),
        };
        match text {
            Some(text) if !is_taai_heading(&text) => match &mut body {
                Some(body) => body.push(&file, text)?,
                None if numbers(&text).is_some_and(|found| !found.is_empty()) => {
                    file.note_at(file.number(), "this comes before the first `$`, and is not read");
                }
                None => {}
            },
            heading => {
                let finished = body.replace(Section::at(file.number()));
                if finished.is_some_and(|body| found(taai(body, &file)).is_break())
                    || heading.is_none()
                {
                    return Ok(());
                }
            }
        }
    }
}

fn taai(body: Section, file: &Lines) -> Result<(usize, Sheet)> {
    let is_usual = body.written() <= 2 * TAAI_SIDE && body.lines.len() + 1 >= 2 * TAAI_SIDE;
    let side = if is_usual { TAAI_SIDE } else { body.trimmed().div_ceil(2) };
    let start = body.start;
    let mut columns = body.fit(2 * side, "clues", file)?.parse(file, &mut black)?;
    let sheet = Sheet::new(columns.split_off(side), columns);
    Ok((start, sheet.map_err(|cause| file.error_at(start, cause))?))
}

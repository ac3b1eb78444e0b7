//! The IDs of Simon Tatham's Pattern: `WxH:1.2/3/...`, columns first, one to a line. Links
//! to puzz.link may stand among them.

use anyhow::{Context, Result, ensure};
use gridlet_core::nonogram::MAX_SIDE;

use super::clues::{bare, black, content, parse_clue};
use super::{Found, puzzlink};
use crate::games::nonogram::sheet::Sheet;
use crate::input::{Lines, tidy};
use crate::notation::parse_size;

/// The size and the description of an ID, which a link has after its `#`.
fn split(line: &str) -> Option<(&str, &str)> {
    let id = if line.contains("://") { line.rsplit_once('#')?.1 } else { line };
    let (size, description) = id.split_once(':')?;
    let (width, height) = size.split_once(['x', 'X'])?;
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    (is_number(width) && is_number(height)).then_some((size, description))
}

pub fn is_id(line: &str) -> bool {
    let has_clues = |word| split(word).is_some_and(|(_, description)| description.contains('/'));
    !line.starts_with('#')
        && line.split_whitespace().any(|word| has_clues(word) || puzzlink::path(word).is_some())
}

pub fn read(mut file: Lines, found: Found<'_>) -> Result<()> {
    while let Some(line) = file.next_line()? {
        // Within an ID, `//` is an empty clue and no comment.
        let line = tidy(line);
        let words = line.split_whitespace().take_while(|word| !word.starts_with(['#', '/']));
        let is_puzzle = |word: &&str| split(word).is_some() || puzzlink::path(word).is_some();
        let ids: Vec<_> = words.map(bare).filter(is_puzzle).map(str::to_owned).collect();
        let line = ids.first().cloned().or_else(|| content(&line)).unwrap_or_default();
        let is_title =
            !line.contains('/') && (line.is_empty() || line.contains(char::is_alphabetic));
        if is_title && ids.is_empty() {
            continue;
        }
        if ids.len() > 1 {
            file.note_at(file.number(), "only the first puzzle of this line is read");
        }
        let puzzle = puzzlink::path(&line)
            .map_or_else(|| parse(&line), puzzlink::parse)
            .map(|sheet| (file.number(), sheet));
        if found(puzzle.map_err(|cause| file.error(cause))).is_break() {
            break;
        }
    }
    Ok(())
}

fn parse(line: &str) -> Result<Sheet> {
    let (size, description) = split(line).context("this is not an ID such as `2x2:1/2/2/1`")?;
    let size = parse_size(size, MAX_SIDE)?;
    let (clues, givens) = description.split_once(',').unwrap_or((description, ""));
    let (width, found) = (usize::from(size.width()), clues.split('/').count());
    let expected = width + usize::from(size.height());
    ensure!(found == expected, "a {size} puzzle has {expected} clues, but this has {found}");
    let clues = clues.split('/').map(|clue| parse_clue(&clue.replace('.', " "), &mut black));
    let mut columns = clues.collect::<Result<Vec<_>>>()?;
    let mut sheet = Sheet::new(columns.split_off(width), columns)?;

    // Each letter skips open cells and then gives one, filled if it is a capital; `z` only skips.
    let mut index = 0;
    for letter in givens.chars() {
        ensure!(letter.is_ascii_alphabetic(), "`{letter}` has no place among the givens");
        index += usize::from(letter.to_ascii_lowercase() as u8 - b'a');
        ensure!(index <= size.area(), "the givens run past the end of the board");
        if !letter.eq_ignore_ascii_case(&'z') && index < size.area() {
            sheet.givens.push((size.cell(index), letter.is_ascii_uppercase().into()));
            index += 1;
        }
    }
    Ok(sheet)
}

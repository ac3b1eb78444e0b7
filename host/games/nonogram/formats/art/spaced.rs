//! Art whose blanks are spaces, so that each character is a cell.

use super::{INKS, wordless_lines};
use crate::input::Row;

fn is_drawn(text: &str) -> bool {
    text.chars().all(|c| c == ' ' || INKS.contains(c))
}

/// What `line` draws, without a comment or the bars of a frame.
fn drawn(line: &str) -> Option<&str> {
    let line = match line.split_once("//") {
        Some((code, _)) => Some(code.trim_end()).filter(|code| !code.is_empty())?,
        None => line,
    };
    let framed = line.trim().strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
    Some(framed.unwrap_or(line)).filter(|line| is_drawn(line))
}

/// Whether `text` spells no blank out, and parts no cells by anything else.
pub fn is_spaced(text: &str) -> bool {
    let is_rule = |line: &str| line.chars().all(|c| "-+=` ".contains(c));
    let rows = wordless_lines(text).filter_map(drawn).filter(|row| !row.trim().is_empty());
    let mut others = wordless_lines(text).filter(|line| drawn(line).is_none());
    // Between solid rows, dashes are blanks rather than a rule.
    let has_spaces = rows.clone().any(|row| row.contains(' '));
    rows.count() > 0 && others.all(|line| has_spaces && is_rule(line))
}

/// The cells of `line`, if it is a row or a blank line. No board is as wide as `most`.
pub fn cells(line: &str, most: usize) -> Option<Vec<String>> {
    let cell = |c| if c == ' ' { ".".into() } else { "#".into() };
    Some(drawn(line)?.chars().take(most).map(cell).collect())
}

/// Pads `rows` to one length. Unless they have it already, the space around them is
/// taken for an accident.
pub fn square_off(rows: &mut Vec<Row>) {
    while rows.pop_if(|row| row.cells.is_empty()).is_some() {}
    if rows.iter().any(|row| row.cells.len() != rows[0].cells.len()) {
        for row in &mut *rows {
            while row.cells.pop_if(|cell| cell == ".").is_some() {}
        }
        while rows.pop_if(|row| row.cells.is_empty()).is_some() {}
        rows.drain(..rows.iter().take_while(|row| row.cells.is_empty()).count());
    }
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    rows.iter_mut().for_each(|row| row.cells.resize(width, ".".into()));
}

/// `line` with dots for the spaces in its strings, if those are rows: `["# #", " # "]`.
pub fn with_dotted_strings(line: &str) -> String {
    let quote = if line.contains('"') { "\"" } else { "'" };
    let mut parts: Vec<_> = line.split(quote).map(str::to_owned).collect();
    if parts.iter().skip(1).step_by(2).all(|string| is_drawn(string)) {
        parts.iter_mut().skip(1).step_by(2).for_each(|string| *string = string.replace(' ', "."));
    }
    parts.join(quote)
}

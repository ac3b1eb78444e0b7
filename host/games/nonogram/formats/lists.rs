//! Clues pasted from source code or JSON: `rows = [[1, 2], [3]]`, and the same for the columns.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Found;
use super::clues::lettered_clue;
use crate::games::nonogram::sheet::{Clue, Sheet};
use crate::input::tidy;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Each list whose name starts with `prefix`, from its opening bracket on. `text` is in lower case.
fn named<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.match_indices(prefix).filter_map(|(at, _)| {
        // A name is short, so only so much is looked at for the value.
        let near = &text[at..text.floor_char_boundary(at + 80)];
        let line = near.lines().next()?;
        let (name, _) = line.split_once('=').or_else(|| line.split_once(':'))?;
        let value = text[at + name.len() + 1..].trim_start().trim_start_matches("vec!");
        let is_name = !name.contains(',') && !name.contains("color");
        (is_name && value.starts_with(OPENERS)).then_some(value)
    })
}

pub fn is_one(text: &str) -> bool {
    // Rows of strings, without columns, are a picture.
    let is_strings = |list: &str| list[1..].trim_start().starts_with(['"', '\'']);
    let text = without_comments(text);
    named(&text, "row").any(|list| !is_strings(list)) || named(&text, "col").next().is_some()
}

/// `text` with the lines emptied that are only a comment, which may hold an older list.
fn without_comments(text: &str) -> String {
    let is_comment = |line: &str| line.starts_with('#') || line.starts_with("//");
    text.lines()
        .flat_map(|line| [if is_comment(line.trim_start()) { "" } else { line }, "\n"])
        .collect()
}

pub fn read(name: &str, text: &str, found: Found<'_>) {
    let text = without_comments(&tidy(text).to_ascii_lowercase());
    let (mut rows, mut columns) = (named(&text, "row"), named(&text, "col"));
    let (mut line, mut counted) = (1, 0);
    loop {
        let (rows, columns) = (rows.next(), columns.next());
        let Some(rest) = rows.or(columns) else { return };
        let at = (text.len() - rest.len()).max(counted);
        line += text[counted..at].matches('\n').count();
        counted = at;
        let sheet = || {
            ensure!(
                !text.contains("_colors"),
                "the colours of these clues cannot be read; use the puzzle's ID"
            );
            let rows = parse(rows.context("the rows are missing")?)?;
            Sheet::new(rows, parse(columns.context("the columns are missing")?)?)
        };
        let puzzle = sheet().map(|sheet| (line, sheet));
        if found(puzzle.map_err(|cause| anyhow!("{name}:{line}: {cause:#}"))).is_break() {
            return;
        }
    }
}

/// Reads a list of lists, from its opening bracket.
fn parse(text: &str) -> Result<Vec<Clue>> {
    let (mut clues, mut depth) = (Vec::new(), 0);
    for piece in text.split_inclusive(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)) {
        let code = piece.lines().map(|line| line.split(['#', '/']).next().unwrap_or_default());
        let inside = code.collect::<Vec<_>>().join(" ").replace(OPENERS, "").replace(CLOSERS, "");
        ensure!(
            depth != 1 || !inside.contains(|c: char| c.is_ascii_digit()),
            "each clue must be a list of its own"
        );
        match (depth, piece.ends_with(OPENERS)) {
            (0 | 1, true) => depth += 1,
            (_, true) => bail!("the lists nest more than two deep"),
            (2, false) => {
                clues.push(lettered_clue(&inside.replace("null", "?").replace("none", "?"))?);
                ensure!(clues.len() <= 255, "the clues are past the limit of a 255x255 board");
                depth = 1;
            }
            _ if piece.ends_with(CLOSERS) => return Ok(clues),
            _ => break,
        }
    }
    bail!("a list is not closed")
}

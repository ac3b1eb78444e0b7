//! Clues pasted from source code: `rows = [[1, 2], [3]]`, and the same for the columns.

use std::cmp::Reverse;
use std::collections::HashSet;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Found;
use super::clues::lettered_clue;
use crate::games::nonogram::sheet::{Clue, Sheet};
use crate::input::{Notes, tidy};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// What the name of a list of clues has in it.
pub const ROW_NAMES: [&str; 2] = ["row", "horizontal"];
pub const COLUMN_NAMES: [&str; 2] = ["col", "vertical"];

/// Some programs name clues by the way in which they are laid out, not by the way their lines run.
pub const AXES_NOTE: &str = "`horizontal` is read as the rows, and `vertical` as the columns; \
                             to settle it, call them `rows` and `columns`";

pub fn is_axis(name: &str) -> bool {
    name.contains(ROW_NAMES[1]) || name.contains(COLUMN_NAMES[1])
}

/// Each list of numbers that is given a name, from its opening bracket on.
fn assigned(text: &str) -> impl Iterator<Item = &str> {
    let values = text.match_indices(['=', ':']).map(|(at, _)| value_at(text, at));
    let is_filler = |c: char| c.is_whitespace() || OPENERS.contains(&c) || "],-".contains(c);
    values.filter(move |value| {
        value.starts_with(OPENERS)
            && value.trim_start_matches(is_filler).starts_with(|c: char| c.is_ascii_digit())
    })
}

/// What follows the `=` or `:` at `at`.
fn value_at(text: &str, at: usize) -> &str {
    text[at + 1..].trim_start().trim_start_matches("vec!")
}

/// Each list with one of `names` in its name, from its opening bracket on. `text` is in lower case.
fn named<'a>(text: &'a str, names: [&'a str; 2]) -> Vec<&'a str> {
    let places = names.into_iter().flat_map(|name| text.match_indices(name));
    let lists = places.filter_map(|(at, _)| {
        // A name is short, so only so much is looked at for the value.
        let near = &text[at..text.floor_char_boundary(at + 80)];
        let line = near.lines().next()?;
        let (name, _) = line.split_once('=').or_else(|| line.split_once(':'))?;
        let value = value_at(text, at + name.len());
        let is_name = !name.contains(',') && !name.contains("colo");
        (is_name && value.starts_with(OPENERS)).then_some(value)
    });
    let mut lists: Vec<_> = lists.collect();
    lists.sort_by_key(|rest| Reverse(rest.len()));
    lists.dedup_by_key(|rest| rest.len());
    lists
}

pub fn is_one(text: &str) -> bool {
    // Rows of strings, without columns, are a picture.
    let is_strings = |list: &str| list[1..].trim_start().starts_with(['"', '\'']);
    let text = without_comments(text);
    named(&text, ROW_NAMES).into_iter().any(|list| !is_strings(list))
        || !named(&text, COLUMN_NAMES).is_empty()
        || assigned(&text).nth(1).is_some()
}

/// `text` with the lines emptied that are only a comment, which may hold an older list.
fn without_comments(text: &str) -> String {
    let is_comment = |line: &str| line.starts_with('#') || line.starts_with("//");
    text.lines()
        .flat_map(|line| [if is_comment(line.trim_start()) { "" } else { line }, "\n"])
        .collect()
}

pub fn read(name: &str, text: &str, notes: &Notes, found: Found<'_>) {
    let text = without_comments(&tidy(text).to_ascii_lowercase());
    let (rows, columns) = (named(&text, ROW_NAMES), named(&text, COLUMN_NAMES));
    let read: HashSet<_> = rows.iter().chain(&columns).map(|rest| rest.len()).collect();
    if let Some(other) = assigned(&text).find(|rest| !read.contains(&rest.len())) {
        let line = 1 + text[..text.len() - other.len()].matches('\n').count();
        if read.is_empty() {
            _ = found(Err(anyhow!(
                "{name}:{line}: these lists may be clues or pictures; call clues `rows` and \
                 `columns`, and give pictures no names"
            )));
            return;
        }
        notes.add(format!("{name}:{line}: this list is neither rows nor columns, and is not read"));
    }
    if !named(&text, [ROW_NAMES[1], COLUMN_NAMES[1]]).is_empty() {
        notes.add(format!("{name}: {AXES_NOTE}"));
    }
    let (mut rows, mut columns) = (rows.into_iter(), columns.into_iter());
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
                "the colours of these clues are read only from valid JSON"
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

//! JSON objects: those of f-puzzles, and those that just wrap a grid.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Deserializer, Map, Value};

use super::digits::{self, Symbol};
use super::{Found, Settings, fpuzzles, remarks};
use crate::games::sudoku::description::Description;
use crate::input::{Input, excerpt};

/// The most bytes of JSON, which takes far more room once it is parsed.
pub const LONGEST: usize = 1 << 20;
const GRID_KEYS: [&str; 4] = ["puzzle", "givens", "board", "grid"];
/// Keys that cannot be a rule.
const LABELS: &str = "id name date source url comment difficulty level rating seed size";

pub type Object = Map<String, Value>;

pub fn is_object(head: &str) -> bool {
    let head = uncommented(head);
    let after_key = || {
        let key = head.trim_start().strip_prefix('{')?.trim_start().strip_prefix('"')?;
        Some(key.split_once('"')?.1)
    };
    after_key().is_some_and(|rest| rest.trim_start().starts_with(':'))
}

pub fn read(input: Input, settings: Settings, found: Found) -> Result<()> {
    let name = input.name().to_owned();
    let text = input.text()?;
    ensure!(text.len() <= LONGEST, "{name} is past the limit of {} MB of JSON", LONGEST >> 20);
    let text = uncommented(&text);
    let mut objects = Deserializer::from_str(&text).into_iter::<Object>();
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = text.len() - text[objects.byte_offset()..].trim_start().len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let Some(object) = objects.next() else { return Ok(()) };
        let object =
            object.map_err(|error| anyhow!("{name}:{}: bad JSON: {error}", error.line()))?;
        let is_fpuzzles = object.get("grid").is_some_and(|grid| grid[0][0].is_object());
        let puzzle =
            if is_fpuzzles { fpuzzles::from_json(&object, settings) } else { wrapped(&object) };
        if found(line, puzzle).is_break() {
            return Ok(());
        }
    }
}

/// `text` with its lines of comment and its Markdown fences left blank.
fn uncommented(text: &str) -> String {
    let is_comment =
        |line: &str| ["//", "#", "```"].iter().any(|start| line.trim_start().starts_with(start));
    text.split_inclusive('\n').map(|line| if is_comment(line) { "\n" } else { line }).collect()
}

/// A grid among a title, a solution and the like. A list that could be a rule is refused.
fn wrapped(object: &Object) -> Result<Description> {
    let entry = GRID_KEYS.iter().find_map(|&key| object.get_key_value(key));
    let (grid_key, givens) =
        entry.context("the object has no `puzzle`, `givens`, `board` or `grid`")?;
    let mut puzzle = grid(givens).with_context(|| format!("in `{grid_key}`"))?;
    for (key, value) in object {
        if key != grid_key && !remarks::add(&mut puzzle, key, value) {
            let is_word = value.is_string() || value.is_number();
            ensure!(is_word, "`{}` is not supported in plain JSON", excerpt(key));
            if !LABELS.split(' ').any(|label| label == key) {
                puzzle.notes.push(format!("`{}` is left out", excerpt(key)));
            }
        }
    }
    Ok(puzzle)
}

/// The digits of a string, a flat list or a list of rows.
pub fn grid(value: &Value) -> Result<Description> {
    let rows = match value {
        Value::String(word) => return digits::from_word(word.trim()),
        Value::Array(rows) => rows,
        _ => bail!("a grid is a list or a string"),
    };
    let mut cells = Vec::new();
    for row in rows {
        let words = match row {
            Value::Array(cells) => cells.iter().map(spelled).collect(),
            Value::String(row) if row.len() > 2 => row.chars().map(String::from).collect(),
            cell => vec![spelled(cell)],
        };
        let (width, height) = (words.len(), rows.len());
        ensure!(
            [1, height].contains(&width),
            "a row has {width} cells, but there are {height} rows"
        );
        for word in words {
            let fault = || format!("`{}` is not a cell", excerpt(&word));
            cells.push(Symbol::of_word(&word).with_context(fault)?);
        }
    }
    digits::from_symbols(&cells)
}

/// A value as a person would type it.
pub fn spelled(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        // This way, 5.0 is 5.
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        _ => value.to_string(),
    }
}

/// Whether a value says nothing: null, false or empty.
pub fn is_unset(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => matches!(text.trim(), "" | "false"),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

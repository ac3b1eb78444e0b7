//! JSON, read strictly: clues by name, or a picture.

use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridlet_core::nonogram::{MAX_COLORS, Run};
use serde_json::{Deserializer, Map, Value};

use super::clues::lettered_clue;
use super::lists::{AXES_NOTE, COLUMN_NAMES, ROW_NAMES, is_axis};
use super::{Found, Reading, art, art_color};
use crate::games::nonogram::palette::{Palette, parse_rgb};
use crate::games::nonogram::sheet::{CREDITS, Clue, Sheet, size_of_rows};
use crate::games::nonogram::terms::Terms;
use crate::input::{Notes, excerpt, with_whole_numbers};

const PICTURES: [&str; 6] = ["goal", "solution", "picture", "grid", "image", "pixels"];
/// Keys that say nothing of the puzzle itself, most of them from gridlet's own answers.
const REMARKS: [&str; 10] = [
    "id",
    "seed",
    "status",
    "count",
    "differences",
    "warning",
    "reason",
    "name",
    "description",
    "difficulty",
];

/// Whether `text` opens with an object or a nested array. A flat one is only a row of art.
pub fn is_one(text: &str) -> bool {
    match Deserializer::from_str(text).into_iter().next() {
        Some(Ok(Value::Array(items))) => items.iter().any(|it| it.is_array() || it.is_object()),
        first => matches!(first, Some(Ok(Value::Object(_)))),
    }
}

/// Refuses what is nearly JSON if it has a rule, which the reader of lists would pass over.
pub fn ensure_no_rule(name: &str, text: &str) -> Result<()> {
    let is_key = |key: &&str| {
        ['"', '\''].iter().any(|quote| text.contains(&format!("{quote}{key}{quote}:")))
    };
    match (Terms::KEYS.into_iter().find(is_key), serde_json::from_str::<Value>(text)) {
        (Some(key), Err(error)) => bail!("{name}: `{key}` is read only from valid JSON: {error}"),
        _ => Ok(()),
    }
}

pub fn read(
    name: &str,
    text: &str,
    reading: Reading,
    notes: &Notes,
    found: Found<'_>,
) -> Result<()> {
    let mut values = Deserializer::from_str(text).into_iter::<Value>();
    let (mut line, mut counted) = (1, 0);
    loop {
        let start = text.len() - text[values.byte_offset()..].trim_start().len();
        line += text[counted..start].matches('\n').count();
        counted = start;
        let Some(value) = values.next() else { return Ok(()) };
        let value = value.map_err(|error| anyhow!("{name}:{}: {error}", error.line()))?;
        let note = |note: String| notes.add(format!("{name}:{line}: {note}"));
        let mut take = |sheet: Result<Sheet>| {
            found(sheet.map(|sheet| (line, sheet)).with_context(|| format!("{name}:{line}")))
        };
        if visit(&with_whole_numbers(value), reading, &note, &mut take).is_break() {
            return Ok(());
        }
    }
}

/// Finds the puzzles of `value`, which may be wrapped in arrays and objects.
fn visit(
    value: &Value,
    reading: Reading,
    note: &dyn Fn(String),
    take: &mut dyn FnMut(Result<Sheet>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let is_wrapper = |value: &Value| value.is_object() || value[0].is_object();
    match value {
        Value::Object(object) => {
            let mut keys = Keys { left: object.clone(), note };
            if let Some(sheet) = keys.sheet(reading).transpose() {
                return take(sheet.inspect(|_| keys.note_rest()));
            }
            if !object.values().any(is_wrapper) {
                let cause =
                    format!("no key among {} names clues or a picture", quoted(object.keys()));
                return take(Err(anyhow!("{cause}; call them `rows` and `columns`, or `picture`")));
            }
            keys.left.retain(|_, value| !is_wrapper(value));
            keys.note_rest();
            let mut inner = object.values().filter(|value| is_wrapper(value));
            inner.try_for_each(|value| visit(value, reading, note, take))
        }
        Value::Array(items) if items.len() == 2 && value[0][0].is_array() => take(Err(anyhow!(
            "these may be clues or two pictures; put them in objects, as `rows` and `columns` or \
             each as a `picture`"
        ))),
        Value::Array(items) if value[0].is_object() || value[0][0].is_array() => {
            items.iter().try_for_each(|item| visit(item, reading, note, take))
        }
        _ => take(picture(value).and_then(|rows| art::sheet(&rows, reading))),
    }
}

fn quoted<'a>(keys: impl Iterator<Item = &'a String>) -> String {
    keys.take(12).map(|key| format!("`{}`", excerpt(key))).collect::<Vec<_>>().join(", ")
}

/// The keys of an object that have not been read yet.
struct Keys<'a> {
    left: Map<String, Value>,
    note: &'a dyn Fn(String),
}

impl Keys<'_> {
    fn take(&mut self, key: &str) -> Option<Value> {
        self.left.shift_remove(key).filter(|value| !value.is_null())
    }

    /// The one array whose key has one of `names` in it.
    fn lines(&mut self, names: [&str; 2]) -> Result<Option<Value>> {
        let is_named = |key: &str| !key.contains("colo") && names.iter().any(|it| key.contains(it));
        let arrays = self.left.iter().filter(|(_, value)| value.is_array()).map(|(key, _)| key);
        let keys: Vec<_> = arrays.filter(|key| is_named(&key.to_lowercase())).cloned().collect();
        ensure!(keys.len() < 2, "{} may each be the same clues; keep one", quoted(keys.iter()));
        Ok(keys.first().and_then(|key| self.take(key)))
    }

    /// The puzzle, unless no key names clues or a picture.
    fn sheet(&mut self, reading: Reading) -> Result<Option<Sheet>> {
        let has_axes = self.left.keys().any(|key| is_axis(&key.to_lowercase()));
        let (rows, columns) = (self.lines(ROW_NAMES)?, self.lines(COLUMN_NAMES)?);
        let drawn = PICTURES.iter().find(|&&key| self.left.get(key).is_some_and(Value::is_array));
        let drawn = drawn.and_then(|key| self.take(key));
        let mut sheet = match (rows, columns, drawn) {
            (Some(rows), Some(columns), drawn) => {
                let rows = clues(&rows, self.take("row_colors")).context("the rows")?;
                let columns = clues(&columns, self.take("column_colors")).context("the columns")?;
                let mut sheet = Sheet::new(rows, columns)?;
                sheet.picture = drawn.map(|it| cells(picture(&it)?, &sheet)).transpose()?;
                has_axes.then(|| (self.note)(AXES_NOTE.into()));
                sheet
            }
            (None, None, Some(drawn)) => art::sheet(&picture(&drawn)?, reading)?,
            (Some(rows), None, None) if rows[0].is_string() => {
                art::sheet(&picture(&rows)?, reading)?
            }
            (None, None, None) => return Ok(None),
            (None, ..) => bail!("the rows are missing"),
            _ => bail!("the columns are missing"),
        };
        for (key, side) in [("width", sheet.size.width()), ("height", sheet.size.height())] {
            if let Some(stated) = self.take(key).filter(|_| reading.size.is_none()) {
                let (agrees, size) = (whole(&stated) == Some(side.into()), sheet.size);
                ensure!(agrees, "`{key}` is {stated}, but the puzzle is {size}");
            }
        }
        self.add_givens(&mut sheet)?;
        self.add_look(&mut sheet)?;
        sheet.terms = Terms::read(|key| {
            self.left.get(key).map(|value| value.to_string().replace(['[', ']'], ""))
        })?;
        self.left.retain(|key, _| !Terms::KEYS.contains(&key.as_str()));
        Ok(Some(sheet))
    }

    fn add_givens(&mut self, sheet: &mut Sheet) -> Result<()> {
        if let Some(givens) = self.take("givens") {
            let given = |cell: &Value| (!cell.is_null()).then(|| color(cell)).transpose();
            let rows = each(&givens, |row| each(row, given)).context("`givens`")?;
            sheet.set_givens(&cells(rows, sheet).context("`givens`")?)?;
        } else if let Some(content) = self.take("content") {
            // As the npm package nonogram-solver has it.
            let known = |cell: &Value| match whole(cell) {
                Some(0) => Ok(None),
                Some(1) => Ok(Some(1)),
                Some(-1) => Ok(Some(0)),
                _ => Err(expected("1 (filled), -1 (blank) or 0 (open)", cell)),
            };
            sheet.set_givens(&each(&content, known).context("`content`")?)?;
        }
        Ok(())
    }

    fn add_look(&mut self, sheet: &mut Sheet) -> Result<()> {
        if let Some(palette) = self.take("palette") {
            let rgb = |it: &Value| {
                it.as_str().and_then(parse_rgb).ok_or_else(|| expected("a colour", it))
            };
            sheet.look.palette = Palette::new(None, each(&palette, rgb).context("`palette`")?);
        }
        for (key, other) in CREDITS {
            if let Some(Value::String(text)) = self.take(key).or_else(|| self.take(other)) {
                sheet.look.credit(key, &text);
            }
        }
        Ok(())
    }

    fn note_rest(&self) {
        let unread = quoted(self.left.keys().filter(|key| !REMARKS.contains(&key.as_str())));
        if !unread.is_empty() {
            (self.note)(format!("not read: {unread}"));
        }
    }
}

fn expected(what: &str, value: &Value) -> anyhow::Error {
    anyhow!("expected {what}, but found {}", excerpt(&value.to_string()))
}

fn each<T>(array: &Value, read: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    array.as_array().ok_or_else(|| expected("an array", array))?.iter().map(read).collect()
}

/// Programs that count in floats write `2.0`.
fn whole(value: &Value) -> Option<i64> {
    value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

fn color(value: &Value) -> Result<u8> {
    let number = value.as_bool().map(i64::from).or(whole(value));
    let symbol = || art_color(value.as_str()?.parse().ok()?);
    let color = number.and_then(|number| number.try_into().ok()).or_else(symbol);
    let what = || format!("a colour from 0 to {MAX_COLORS}");
    color.filter(|&color| color <= MAX_COLORS).ok_or_else(|| expected(&what(), value))
}

fn clues(lines: &Value, colors: Option<Value>) -> Result<Vec<Clue>> {
    let runs = |run: &Value| match (run, whole(run)) {
        (Value::Null, _) => Ok(vec![Run::hidden(1)]),
        (Value::String(text), _) => lettered_clue(text),
        (_, Some(0)) => Ok(Vec::new()),
        (_, Some(length @ 1..=255)) => Ok(vec![Run::new(length as u8, 1)]),
        _ => Err(expected("a length from 1 to 255", run)),
    };
    let mut clues = each(lines, |line| match line {
        Value::String(text) => lettered_clue(text),
        _ => Ok(each(line, runs)?.concat()),
    })?;
    if let Some(colors) = colors {
        let colors = each(&colors, |line| each(line, color))?;
        let fits = colors.iter().map(Vec::len).eq(clues.iter().map(Vec::len));
        ensure!(fits && !colors.concat().contains(&0), "each run needs one colour, from 1");
        for (run, color) in clues.iter_mut().flatten().zip(colors.concat()) {
            *run = Run::new(run.length().unwrap_or(0), color);
        }
    }
    Ok(clues)
}

/// Rows that are each an array of cells, or a text of them.
fn picture(rows: &Value) -> Result<Vec<Vec<u8>>> {
    let rows = each(rows, |row| match row {
        Value::String(text) => text.chars().map(|c| color(&c.to_string().into())).collect(),
        _ => each(row, color),
    })?;
    size_of_rows(&rows).map(|_| rows)
}

/// The cells of `rows` in reading order, if they cover the board of `sheet`.
fn cells<T: Clone>(rows: Vec<Vec<T>>, sheet: &Sheet) -> Result<Vec<T>> {
    let is_whole = |row: &Vec<T>| row.len() == sheet.columns.len();
    let fits = rows.len() == sheet.rows.len() && rows.iter().all(is_whole);
    ensure!(fits, "the grid is not {}, as the clues are", sheet.size);
    Ok(rows.concat())
}

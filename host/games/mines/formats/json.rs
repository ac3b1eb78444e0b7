//! Boards as JSON objects, with the keys that gridlet writes.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::{Cell, Size};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::signs::Sign;
use super::{Content, Details, Sheet, signs};
use crate::games::mines::NOTATION;
use crate::notation::{self, parse_number};

#[derive(Deserialize)]
pub struct Object {
    /// A mine map, or the number of mines.
    mines: Option<Value>,
    mine_count: Option<Value>,
    #[serde(alias = "grid")]
    board: Option<Value>,
    numbers: Option<Value>,
    start: Option<(u8, u8)>,
    #[serde(default)]
    head_start: u8,
    #[serde(default)]
    given: Vec<String>,
    #[serde(default)]
    hidden: Vec<String>,
    #[serde(flatten)]
    pub unread: Map<String, Value>,
}

/// Whether a text that begins with `head` is an object, unlike the `{{0, 1}, ...` of C.
pub fn may_start(head: &str) -> bool {
    head.trim_start().strip_prefix('{').is_some_and(|rest| {
        let key = rest.trim_start().strip_prefix('"').and_then(|key| key.split_once('"'));
        key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
    })
}

impl Object {
    /// `total` is the number of mines, if an option gives it.
    pub fn sheet(&self, total: Option<u16>) -> Result<Sheet> {
        let map = self.mines.as_ref().filter(|mines| mines.is_array());
        let count = self.mines.as_ref().filter(|_| map.is_none()).map(mine_count).transpose()?;
        let named = self.mine_count.as_ref().map(mine_count).transpose()?;
        ensure!(count.zip(named).is_none_or(|(a, b)| a == b), "`mines` and `mine_count` differ");
        let mines = count.or(named);
        let (size, content) = match (map, &self.board) {
            (Some(map), _) => self.map(map)?,
            (None, Some(board)) => {
                let (size, rows) = grid(board).context("`board`")?;
                (size, signs::interpret(size, &rows, mines.or(total))?)
            }
            (None, None) => bail!("the object has neither a `board` nor a map of `mines`"),
        };
        let cell =
            |(row, column): (u8, u8)| Some(Cell::new(row.checked_sub(1)?, column.checked_sub(1)?));
        let start =
            self.start.map(|start| cell(start).context("`start` counts from 1")).transpose()?;
        let details = Details { start, head_start: self.head_start, salt: 0 };
        let cells = |names: &[String]| {
            names.iter().map(|name| NOTATION.parse(size, name)).collect::<Result<_>>()
        };
        let (given, hidden) =
            (cells(&self.given).context("`given`")?, cells(&self.hidden).context("`hidden`")?);
        Ok(Sheet { size, mines, content, details, given, hidden })
    }

    /// The mines of `map`, with the numbers that the other keys show.
    fn map(&self, map: &Value) -> Result<(Size, Content)> {
        let (size, rows) = grid(map).context("`mines`")?;
        let Content::Map { mines, mut numbers } = signs::interpret(size, &rows, None)? else {
            bail!("`mines` must be rows of 0 and 1");
        };
        for shown in self.board.iter().chain(&self.numbers) {
            let (other, rows) = grid(shown)?;
            ensure!(other == size, "`mines` is {size}, but another grid is {other}");
            let cells = size.cells().zip(rows.concat());
            let signs = cells.filter_map(|(cell, word)| Some((cell, signs::sign(&word)?)));
            numbers
                .extend(signs.filter(|(_, sign)| matches!(sign, Sign::Number(_) | Sign::Label(_))));
        }
        Ok((size, Content::Map { mines, numbers }))
    }
}

fn mine_count(count: &Value) -> Result<u16> {
    parse_number("the number of mines", count.to_string().trim_end_matches(".0"), 0..=u16::MAX)
}

/// An array of rows, each an array of cells or a string of them.
fn grid(rows: &Value) -> Result<(Size, Vec<Vec<String>>)> {
    // Where `null` is a covered cell, a `?` is a hidden number.
    let mut cells = rows.as_array().into_iter().flatten().filter_map(Value::as_array).flatten();
    let has_nulls = cells.any(Value::is_null);
    let word = |cell: &Value| match cell.as_str().map_or_else(|| cell.to_string(), str::to_owned) {
        word if word == "?" && has_nulls => signs::HIDDEN.into(),
        word if signs::is_sign(&word) => word,
        text => signs::spelled(&text),
    };
    let row = |row: &Value| match row {
        Value::Array(cells) => Some(cells.iter().map(word).collect()),
        Value::String(cells) => {
            Some(cells.chars().filter(|&c| c != ' ').map(|c| word(&c.to_string().into())).collect())
        }
        _ => None,
    };
    let rows: Option<Vec<Vec<_>>> = rows.as_array().and_then(|rows| rows.iter().map(row).collect());
    let rows = rows.context("a grid must be an array of rows")?;
    let width = rows.first().map_or(0, Vec::len);
    for (number, row) in (1..).zip(&rows) {
        let cells = row.len();
        ensure!(cells == width, "row {number} has {cells} cells, but the first has {width}");
    }
    Ok((notation::size(width as i64, rows.len() as i64)?, rows))
}

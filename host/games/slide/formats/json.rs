//! JSON objects. Each list in one is a board, and its other members may give a size.

use anyhow::Result;
use gridlet_core::Size;
use gridlet_core::slide::MAX_SIDE;
use serde_json::{Deserializer, Map, Value};

use super::exact;
use super::headings::names_goal;
use super::pieces::{Piece, Pieces};
use crate::input::excerpt;
use crate::notation;

/// Keys that need no note.
const PLAIN_KEYS: [&str; 7] = ["title", "name", "author", "description", "comment", "id", "size"];
const WIDTH_KEYS: [&str; 3] = ["width", "columns", "cols"];
const HEIGHT_KEYS: [&str; 2] = ["height", "rows"];

/// The values of `text`, each with the line on which it ends.
pub fn values(text: &str) -> serde_json::Result<Vec<(usize, Value)>> {
    let mut stream = Deserializer::from_str(text).into_iter();
    let (mut values, mut line, mut start) = (Vec::new(), 1, 0);
    while let Some(value) = stream.next() {
        line += text[start..stream.byte_offset()].matches('\n').count();
        start = stream.byte_offset();
        values.push((line, value?));
    }
    Ok(values)
}

/// Whether `text` has a key that gives a side of the board.
pub fn gives_a_side(text: &str) -> bool {
    let text = text.to_lowercase();
    WIDTH_KEYS.iter().chain(&HEIGHT_KEYS).any(|key| text.contains(&format!("\"{key}\":")))
}

impl Pieces {
    /// Queues the boards in `value`. A flat list has the `size` of its object, or is a square.
    pub fn push_json(&mut self, line: usize, key: &str, value: &Value, size: Option<Size>) {
        let is_board = |item: &Value| {
            let row = item.as_array().map_or(&[][..], Vec::as_slice);
            let has_all_cells = size.is_some_and(|it| it.area() == row.len() && it.height() > 1);
            // Each position of a batch has every tile of a square, as a row of gridlet's own may too.
            let is_position = row.len() > 1
                && row.len().isqrt().pow(2) == row.len()
                && (0..row.len()).all(|tile| row.contains(&tile.into()))
                && key != "puzzle"
                && !names_goal(key);
            item.is_object() || row.iter().any(Value::is_array) || has_all_cells || is_position
        };
        match value {
            Value::Object(members) => match size_in(members) {
                Ok(own) => {
                    members.iter().for_each(|(key, it)| self.push_json(line, key, it, own.or(size)))
                }
                Err(cause) => self.push(Piece::Board(line, Err(cause))),
            },
            Value::Array(items) if items.iter().any(is_board) => {
                items.iter().for_each(|item| self.push_json(line, key, item, size));
            }
            Value::Array(items)
                if key != "size" && (items.len() > 1 || items.iter().any(Value::is_array)) =>
            {
                self.push(if names_goal(key) { Piece::GoalHeading(line) } else { Piece::Break });
                let rows: Option<Vec<_>> =
                    items.iter().map(|it| it.as_str().filter(|it| it.len() > 2)).collect();
                let text = rows.map_or_else(|| value.to_string(), |rows| rows.join("/"));
                self.push(Piece::Board(
                    line,
                    exact::text(&text.replace("null", "0"), self.alphabet, size),
                ));
            }
            _ if [&PLAIN_KEYS[..], &WIDTH_KEYS, &HEIGHT_KEYS]
                .concat()
                .contains(&&*key.to_lowercase()) => {}
            _ => self.lines.note_at(line, format!("the key `{}` is not read", excerpt(key))),
        }
    }
}

/// The size that `members` give. With one side alone, the length of their list gives the other.
fn size_in(members: &Map<String, Value>) -> Result<Option<Size>> {
    let side = |keys: &[&str]| -> Option<i64> {
        let (_, value) = members.iter().find(|(key, _)| keys.contains(&&*key.to_lowercase()))?;
        value.to_string().trim_matches('"').trim_end_matches(".0").parse().ok()
    };
    let cells = members.values().filter_map(Value::as_array).map(|it| it.len() as i64).max();
    let other = |side: i64| cells?.checked_div(side).filter(|&other| other > 1);
    let written = members.get("size").map(Value::to_string).unwrap_or_default();
    let sides = written.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
    let sides = match (side(&WIDTH_KEYS), side(&HEIGHT_KEYS)) {
        (Some(width), height) => Some(width).zip(height.or(other(width))),
        (None, Some(height)) => other(height).zip(Some(height)),
        (None, None) => <[i64; 2]>::try_from(sides.collect::<Vec<_>>()).ok().map(Into::into),
    };
    sides.map(|(width, height)| notation::size_within(width, height, MAX_SIDE)).transpose()
}

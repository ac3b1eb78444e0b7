//! Positions as JSON objects, such as gridlet prints: `puzzle` or `board`, `to_move` and `moves`.

use anyhow::{Context, Result, anyhow, ensure};
use gridlet_core::gomoku::{MAX_SIDE, Move, Point, PointName};
use gridlet_core::{Game, Size};
use serde_json::{Deserializer, Map, Value};

use super::{Boards, Sink, grid};
use crate::games::gomoku::COLORS;
use crate::games::gomoku::puzzle::GomokuPuzzle;
use crate::input::{Input, excerpt, tidy};
use crate::notation::size_within;

const BOARD_KEYS: [&str; 2] = ["puzzle", "board"];
/// The other keys that are read, and those that say nothing of the position.
const OTHER_KEYS: [&str; 7] = ["to_move", "moves", "id", "seed", "title", "name", "comment"];

pub fn is_json(head: &str) -> bool {
    let start: String = head.split_whitespace().collect();
    start.starts_with("{\"")
        && BOARD_KEYS.iter().any(|key| start.contains(&format!("\"{key}\":[[")))
}

pub fn read(input: Input, boards: &Boards<'_>, sink: Sink<'_>) -> Result<()> {
    let (file, text) = (input.name().to_owned(), input.text()?);
    let (mut objects, mut line) = (Deserializer::from_str(&text).into_iter(), 1);
    let mut start = 0;
    while let Some(object) = objects.next() {
        let object = object.with_context(|| format!("{file} is not valid JSON"))?;
        let taken = &text[start..objects.byte_offset()];
        let first = line + taken[..taken.len() - taken.trim_start().len()].matches('\n').count();
        let record = position(&object, first, boards);
        if sink(record.map_err(|error| anyhow!("{file}:{first}: {error:#}"))).is_break() {
            break;
        }
        (start, line) = (objects.byte_offset(), line + taken.matches('\n').count());
    }
    Ok(())
}

fn position(object: &Map<String, Value>, line: usize, boards: &Boards<'_>) -> Result<GomokuPuzzle> {
    let is_unread = |key: &&str| !BOARD_KEYS.contains(key) && !OTHER_KEYS.contains(key);
    let unread: Vec<_> = object.keys().map(String::as_str).filter(is_unread).collect();
    if !unread.is_empty() {
        boards.note(line, format!("these keys were left out: {}", excerpt(&unread.join(", "))));
    }
    let board =
        BOARD_KEYS.iter().find_map(|&key| object.get(key)).context("there is no `board`")?;
    let (size, points) = points(board)?;
    let side = |name: &Value| {
        let name = tidy(name.as_str()?).trim().to_lowercase();
        COLORS.iter().find(|color| name == color.0).map(|color| color.1)
    };
    let to_move = object.get("to_move").filter(|name| !name.is_null());
    let to_move =
        to_move.map(|name| side(name).context("`to_move` must be black or white")).transpose()?;
    let position = boards.grid(size, points.into_iter(), to_move, line)?;

    let Some(moves) = object.get("moves").filter(|moves| **moves != Value::Array(Vec::new()))
    else {
        return Ok(position);
    };
    let shown = position.end.view();
    let is_same = |record: &GomokuPuzzle| {
        let reached = record.end.view();
        (reached.points(), reached.to_move()) == (shown.points(), shown.to_move())
    };
    let record = replay(moves, boards.empty(size)?).filter(is_same);
    Ok(record.unwrap_or_else(|| {
        boards.note(line, "`moves` does not lead to the board from an empty one, and was left out");
        position
    }))
}

fn points(board: &Value) -> Result<(Size, Vec<Point>)> {
    let rows = board.as_array().and_then(|rows| rows.iter().map(Value::as_array).collect());
    let rows: Vec<_> = rows.context("the board must be an array of rows")?;
    let width = rows.first().map_or(0, |row| row.len());
    ensure!(rows.iter().all(|row| row.len() == width), "the rows differ in length");
    let point = |value: &Value| {
        let word = match (value.as_str(), value.as_f64()) {
            (Some(word), _) => word.trim().to_owned(),
            (_, Some(number)) => number.to_string(),
            _ => value.to_string(),
        };
        grid::point(&word).with_context(|| format!("`{}` is not a point", excerpt(&word)))
    };
    let size = size_within(width as i64, rows.len() as i64, MAX_SIDE)?;
    Ok((size, rows.into_iter().flatten().map(point).collect::<Result<_>>()?))
}

fn replay(moves: &Value, mut record: GomokuPuzzle) -> Option<GomokuPuzzle> {
    for name in moves.as_array()? {
        let cell = PointName::parse(name.as_str()?)?.cell(record.end.view().size())?;
        record.push(Move::Place(cell)).ok()?;
    }
    Some(record)
}

//! Positions and games as JSON objects, such as gridlet prints.

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::gomoku::{MAX_SIDE, Point, PointName};
use gridlet_core::{Game, Size};
use serde_json::{Deserializer, Map, Value};

use super::{Boards, Sink, grid, moves};
use crate::games::gomoku::puzzle::GomokuPuzzle;
use crate::games::gomoku::{COLORS, parse, position};
use crate::input::{Input, excerpt, tidy};
use crate::notation::{parse_size, size_within};

type Object = Map<String, Value>;

/// The keys that say nothing of the position.
const IDLE_KEYS: [&str; 5] = ["id", "seed", "title", "name", "comment"];

/// Whether the text starts with an object, or with a list of them.
pub fn is_json(head: &str) -> bool {
    let start: String = head.split_whitespace().collect();
    let key = start.strip_prefix('[').unwrap_or(&start).strip_prefix("{\"");
    key.and_then(|key| key.split_once('"')).is_some_and(|(_, rest)| rest.starts_with(':'))
}

pub fn read(input: Input, boards: &Boards<'_>, sink: Sink<'_>) -> Result<()> {
    let text = input.text()?;
    let (mut objects, mut line, mut start) = (Deserializer::from_str(&text).into_iter(), 1, 0);
    while let Some(object) = objects.next() {
        let object =
            object.map_err(|it| boards.error(it.line(), format!("not valid JSON: {it}")))?;
        let taken = &text[start..objects.byte_offset()];
        let first = line + taken[..taken.len() - taken.trim_start().len()].matches('\n').count();
        let record = |game| record(game, first, boards).map_err(|it| boards.error(first, it));
        if games(object).into_iter().map(record).try_for_each(&mut *sink).is_break() {
            break;
        }
        (start, line) = (objects.byte_offset(), line + taken.matches('\n').count());
    }
    Ok(())
}

/// An object for each game. Those of a list under `games` share the keys beside it.
fn games(value: Value) -> Vec<Object> {
    let (shared, games) = match value {
        Value::Array(games) => (Map::new(), games),
        Value::Object(mut object) if object.get("games").is_some_and(Value::is_array) => {
            let games = object.shift_remove("games").and_then(|it| it.as_array().cloned());
            (object, games.unwrap_or_default())
        }
        game => (Map::new(), vec![game]),
    };
    let keys = |game| match game {
        Value::Object(own) => own,
        moves => Object::from_iter([("moves".to_owned(), moves)]),
    };
    games.into_iter().map(|game| shared.clone().into_iter().chain(keys(game)).collect()).collect()
}

fn record(mut object: Object, line: usize, boards: &Boards<'_>) -> Result<GomokuPuzzle> {
    object.retain(|key, value| !value.is_null() && !IDLE_KEYS.contains(&key.as_str()));
    let mut take = |keys: &[&str]| keys.iter().find_map(|&key| object.shift_remove(key));
    let board = take(&["puzzle", "board"]).as_ref().map(points).transpose()?;
    let lists =
        COLORS.map(|(color, side)| (board.is_none().then(|| take(&[color])).flatten(), side));
    let [moves, size, rules, to_move] =
        [&["moves"][..], &["size"], &["rule", "rules"], &["to_move"]]
            .map(|keys| take(keys).as_ref().map(words));
    let unread = excerpt(&object.keys().cloned().collect::<Vec<_>>().join(", ")).into_owned();
    let is_shown = board.is_some() || lists.iter().any(|list| list.0.is_some());
    if !is_shown && moves.is_none() {
        bail!("there is no `board`, `moves`, `black` or `white` among the keys: {unread}");
    } else if !unread.is_empty() {
        boards.note(line, format!("these keys were left out: {unread}"));
    }

    let claimed = size.map(|size| parse_size(&size, MAX_SIDE)).transpose()?;
    let size = board.as_ref().map(|board| board.0).or(claimed).unwrap_or(boards.usual_size());
    ensure!(claimed.is_none_or(|it| it == size), "the board is {size}, but `size` says otherwise");
    let rules = boards.rules_named(size, rules.as_deref().map(|name| (line, name)))?;
    let to_move = to_move.map(|side| parse("a colour", &side, &COLORS)).transpose()?;
    let moves = moves.filter(|moves| !moves.is_empty()).map(|moves| moves.to_lowercase());
    let replay = |moves: &str| {
        let mut record = boards.start(position(rules, [], None)?);
        moves::play_all(&mut record, moves).map(|()| record)
    };

    if let Some(moves) = moves.as_deref().filter(|_| !is_shown) {
        let record = replay(moves)?;
        let is_right =
            record.is_over() || to_move.is_none_or(|it| it == record.end.view().to_move());
        ensure!(is_right, "`to_move` is not the side whose turn it is after `moves`");
        return Ok(record);
    }
    let mut points = board.map_or(vec![Point::Empty; size.area()], |board| board.1);
    for (list, side) in lists {
        for name in list.as_ref().map(words).unwrap_or_default().split_whitespace() {
            let cell = PointName::parse(name).and_then(|name| name.cell(size));
            let cell = cell.with_context(|| format!("`{}` is not a point", excerpt(name)))?;
            let former = std::mem::replace(&mut points[size.index(cell)], side.into());
            ensure!(former == Point::Empty, "{name} is listed twice");
        }
    }
    let shown = boards.grid(rules, points.into_iter(), to_move, line)?;
    let Some(moves) = moves else { return Ok(shown) };
    let is_same = |record: &GomokuPuzzle| {
        let [reached, shown] = [record, &shown].map(|it| it.end.view());
        (reached.points(), reached.to_move()) == (shown.points(), shown.to_move())
    };
    Ok(replay(&moves).ok().filter(is_same).unwrap_or_else(|| {
        boards.note(line, "`moves` does not lead to the board from an empty one, and was left out");
        shown
    }))
}

/// A string or a number, or those of a list with spaces between them.
fn words(value: &Value) -> String {
    match value {
        Value::String(text) => tidy(text).trim().to_owned(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(" "),
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}

fn points(board: &Value) -> Result<(Size, Vec<Point>)> {
    let rows = board.as_array().and_then(|rows| rows.iter().map(Value::as_array).collect());
    let rows: Vec<_> = rows.context("the board must be an array of rows")?;
    let width = rows.first().map_or(0, |row| row.len());
    ensure!(rows.iter().all(|row| row.len() == width), "the rows differ in length");
    let point = |value: &Value| {
        let word = words(value);
        grid::point(&word).with_context(|| format!("`{}` is not a point", excerpt(&word)))
    };
    let size = size_within(width as i64, rows.len() as i64, MAX_SIDE)?;
    Ok((size, rows.into_iter().flatten().map(point).collect::<Result<_>>()?))
}

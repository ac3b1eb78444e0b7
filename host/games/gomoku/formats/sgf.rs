//! The Smart Game Format. A point is two letters, the column and then the row, from the top left. Of
//! each game, the main line is read.

use std::fmt::Write;

use anyhow::{Result, bail, ensure};
use gridlet_core::gomoku::{MAX_SIDE, Move, Point};
use gridlet_core::{Cell, Game, Player, Size};

use super::sgf_syntax::{Property, Scanner, decode};
use super::{Boards, Sink, rules};
use crate::games::gomoku::puzzle::{CHOICES, GomokuPuzzle};
use crate::games::gomoku::{color, name, parse, position};
use crate::input::{Input, excerpt};
use crate::notation::parse_size;

/// The properties that bear on the position.
const WANTED: [&str; 12] = ["GM", "KM", "HA", "RU", "SZ", "AB", "AW", "AE", "PL", "B", "W", SWAP];
/// Our own property, for a choice in Swap2.
const SWAP: &str = "SWAP";

pub fn is_sgf(head: &str) -> bool {
    head.match_indices('(').any(|(at, _)| head[at + 1..].trim_start().starts_with(';'))
}

pub fn read(input: Input, boards: &Boards<'_>, sink: Sink<'_>) -> Result<()> {
    let text = decode(input)?;
    let mut scanner = Scanner::new(&text);
    while scanner.find_game() {
        let line = scanner.line;
        let main = scanner.main_line(&WANTED).map_err(|error| boards.error(scanner.line, error))?;
        if let Some(line) = scanner.variation {
            boards.note(line, "only the main line is read, and variations were left out");
        }
        if sink(replay(&main, line, boards)).is_break() {
            break;
        }
    }
    Ok(())
}

fn find<'a>(properties: &'a [Property<'a>], name: &str) -> Option<&'a Property<'a>> {
    properties.iter().find(|property| property.name == name)
}

/// Refuses the record of another game. Some programs for gomoku write `GM[1]`, which is Go, or
/// `GM[5]`, but then on 15x15 and without komi or handicap.
fn check_game(root: &[Property<'_>], line: usize, boards: &Boards<'_>) -> Result<()> {
    const REMEDY: &str = "if it is five in a row, make that GM[4]";
    let value = |name| find(root, name).map(|property| property.value);
    let is_set = |name| value(name).and_then(|it| it.parse().ok()).is_some_and(|it: f64| it != 0.0);
    let is_go = is_set("KM") || is_set("HA");
    match value("GM") {
        Some("4") => {}
        None => ensure!(!is_go, "this is a game of Go, with komi or a handicap; if not, add GM[4]"),
        Some(game @ ("1" | "5")) if !is_go && value("SZ") == Some("15") => {
            let note = format!("GM[{game}] is another game, but on 15x15 it is read as GM[4]");
            boards.note(line, note);
        }
        Some("1") => bail!("this is a game of Go, by its GM[1]; {REMEDY}"),
        Some(game) => bail!("this is another game, by its GM[{}]; {REMEDY}", excerpt(game)),
    }
    Ok(())
}

fn replay(properties: &[Property<'_>], line: usize, boards: &Boards<'_>) -> Result<GomokuPuzzle> {
    let is_move = |property: &Property<'_>| property.name.len() == 1;
    let (setup, moves) =
        properties.split_at(properties.iter().take_while(|it| !is_move(it)).count());
    check_game(setup, line, boards).map_err(|error| boards.error(line, error))?;
    let size = find(setup, "SZ").map_or(Ok(boards.usual_size()), |it| {
        parse_size(&it.value.replace(':', "x"), MAX_SIDE)
            .map_err(|error| boards.error(it.line, error))
    })?;
    let mut points = Vec::new();
    for Property { name, value, line } in setup {
        let Some(code) = ["AE", "AB", "AW"].iter().position(|it| it == name) else { continue };
        let cells = rectangle(value, size).map_err(|error| boards.error(*line, error))?;
        points.retain(|(cell, _)| !cells.contains(cell));
        points.extend(cells.into_iter().map(|cell| (cell, Point::from_code(code as u8))));
    }
    let to_move = moves.first().map(|it| &*it.name).or(find(setup, "PL").map(|it| it.value));
    let named = find(setup, "RU").filter(|rules| !rules.value.is_empty());
    let rules = boards.rules_named(size, named.map(|rules| (rules.line, rules.value)));
    let start = rules.and_then(|rules| position(rules, points, to_move.and_then(player)));
    let mut record = boards.start(start.map_err(|error| boards.error(line, error))?);
    let last_stone = moves.iter().rposition(|it| is_move(it) && !is_pass(it, size));
    for (index, property) in moves.iter().enumerate() {
        if !is_pass(property, size) || Some(index) < last_stone {
            play(&mut record, property).map_err(|error| boards.error(property.line, error))?;
        } else if !record.is_over() {
            boards.note(property.line, "the passes that end the record were left out");
        }
    }
    Ok(record)
}

/// Old files pass with `tt`, where that is off the board.
fn is_pass(property: &Property<'_>, size: Size) -> bool {
    player(&property.name).is_some()
        && (property.value.is_empty() || (property.value == "tt" && cell("tt", size).is_err()))
}

fn play(record: &mut GomokuPuzzle, property: &Property<'_>) -> Result<()> {
    let view = record.end.view();
    let Property { name: key, value, .. } = property;
    let Some(player) = player(key) else {
        return match key.as_str() {
            "AB" | "AW" | "AE" | "SZ" => bail!("{key} changes the board after the first move"),
            SWAP if view.rules().has_swap2() => record.push(parse("a choice", value, &CHOICES)?),
            _ => Ok(()),
        };
    };
    let side = color(player);
    ensure!(!is_pass(property, view.size()), "{side} passes, which these rules do not allow");
    let cell = cell(value, view.size())?;
    let is_in_turn = player == view.to_move() || record.is_over();
    ensure!(is_in_turn, "{side} plays {} out of turn", name(&view, cell));
    record.push(Move::Place(cell))
}

fn player(letter: &str) -> Option<Player> {
    parse("a colour", letter, &[("B", Player::Black), ("W", Player::White)]).ok()
}

fn cell(value: &str, size: Size) -> Result<Cell> {
    let [column @ b'a'..=b'z', row @ b'a'..=b'z'] = *value.to_ascii_lowercase().as_bytes() else {
        bail!("`{}` is not a point", excerpt(value));
    };
    let cell = Cell::new(row - b'a', column - b'a');
    ensure!(size.contains(cell), "`{value}` is off the {size} board");
    Ok(cell)
}

/// A point, or all those between two corners.
fn rectangle(value: &str, size: Size) -> Result<Vec<Cell>> {
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to) = (cell(from, size)?, cell(to, size)?);
    let row = |row| (from.column..=to.column).map(move |column| Cell::new(row, column));
    Ok((from.row..=to.row).flat_map(row).collect())
}

pub fn write(record: &GomokuPuzzle) -> Result<String> {
    let letters =
        |cell: Cell| format!("[{}{}]", char::from(b'a' + cell.column), char::from(b'a' + cell.row));
    let initial = |player| if player == Player::Black { 'B' } else { 'W' };
    let (view, setup) = (record.start.view(), record.setup()?);
    let is_blocked = setup.iter().any(|stone| stone.1 == Point::Blocked);
    ensure!(!is_blocked, "SGF cannot hold blocked points; `grid` can");

    let (width, height) = (view.size().width(), view.size().height());
    let size = if width == height { width.to_string() } else { format!("{width}:{height}") };
    let mut text = format!("(;FF[4]GM[4]SZ[{size}]");
    text.extend(rules::name(view.rules()).map(|name| format!("RU[{name}]")));
    match record.end.winner() {
        Some(winner) => write!(text, "RE[{}+]", initial(winner))?,
        None if record.is_over() => text += "RE[0]",
        None => {}
    }
    for player in [Player::Black, Player::White] {
        let stones = setup.iter().filter(|stone| stone.1 == player.into());
        let points: String = stones.map(|stone| letters(stone.0)).collect();
        if !points.is_empty() {
            write!(text, "A{}{points}", initial(player))?;
        }
    }
    if !setup.is_empty() || view.to_move() == Player::White {
        write!(text, "PL[{}]", initial(view.to_move()))?;
    }
    let mut stones = record.stones().enumerate();
    for m in record.moves.iter().copied() {
        if let Some((word, _)) = CHOICES.iter().find(|choice| choice.1 == m) {
            write!(text, ";{SWAP}[{word}]")?;
        } else if let Some((index, (cell, player))) = stones.next() {
            let gap = if index % 10 == 0 { "\n" } else { "" };
            write!(text, "{gap};{}{}", initial(player), letters(cell))?;
        }
    }
    Ok(text + ")\n")
}

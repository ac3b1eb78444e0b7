//! Piskvork's records: a header with the size, a line `x,y,milliseconds` for each stone, counted from
//! 1 at the top left, and a trailer.

use std::fmt::Write;

use anyhow::{Context, Error, Result, ensure};
use gridlet_core::gomoku::Move;
use gridlet_core::{Cell, Game};

use super::{Boards, Sink, claimed_size, rules};
use crate::games::gomoku::puzzle::GomokuPuzzle;
use crate::input::{Lines, excerpt, tidy};

const HEADER: &str = "piskvorky ";
const RULES: &str = "rules=";
/// More than any game has, captures and all.
const MOST_LINES: usize = 10_000;

pub fn is_psq(head: &str) -> bool {
    head.lines().any(|line| plain(line).starts_with(HEADER))
}

fn plain(line: &str) -> String {
    tidy(line).replace('"', "").replace([';', '\t'], ",").trim_matches([' ', ',']).to_lowercase()
}

pub fn read(mut lines: Lines, boards: &Boards<'_>, sink: Sink<'_>) -> Result<()> {
    // The rules come after the stones, so a game's lines are gathered first.
    let mut game = Vec::new();
    loop {
        let line = lines.next_line()?.map(str::to_owned);
        let is_header = line.as_ref().is_some_and(|line| plain(line).starts_with(HEADER));
        if (is_header || line.is_none()) && !game.is_empty() {
            let record = replay(&std::mem::take(&mut game), boards);
            if sink(record.map_err(|(line, error)| lines.error_at(line, error))).is_break() {
                return Ok(());
            }
        }
        let Some(line) = line else { return Ok(()) };
        let is_blank = plain(&line).is_empty() || plain(&line).starts_with('#');
        if is_header || !(game.is_empty() || is_blank) {
            ensure!(game.len() < MOST_LINES, lines.error("the game is too long"));
            game.push((lines.number(), line));
        }
    }
}

fn replay(lines: &[(usize, String)], boards: &Boards<'_>) -> Result<GomokuPuzzle, (usize, Error)> {
    let (first, header) = &lines[0];
    let named = lines.iter().find_map(|(number, line)| Some((*number, rules_name(line)?)));
    let mut record = start(&plain(header), named, boards).map_err(|error| (*first, error))?;
    let mut is_trailer = false;
    for (number, line) in &lines[1..] {
        add_line(&mut record, &plain(line), &mut is_trailer).map_err(|error| (*number, error))?;
    }
    Ok(record)
}

/// The rules that a trailer names: as we write them, or as the league in Gomocup's `1,Renju`.
fn rules_name(line: &str) -> Option<&str> {
    let line = line.trim_matches([' ', '"', ',', ';', '\t']);
    let league = line.split_once([',', ';', '\t']).map(|(_, name)| name.trim_matches([' ', '"']));
    line.strip_prefix(RULES).or(league.filter(|name| rules::code(name).is_some()))
}

fn start(header: &str, named: Option<(usize, &str)>, boards: &Boards<'_>) -> Result<GomokuPuzzle> {
    let size = header[HEADER.len()..].split(',').next().and_then(|size| size.split_once('x'));
    let (width, height) = size.context("the header has no size")?;
    boards.empty(claimed_size(width, height)?, named)
}

fn add_line(record: &mut GomokuPuzzle, line: &str, is_trailer: &mut bool) -> Result<()> {
    let numbers: Option<Vec<i64>> =
        line.split(',').map(|number| number.trim().parse().ok()).collect();
    match numbers.as_deref() {
        // Some trailers have pairs of numbers, but a stone there means that a line was damaged.
        Some([_, _]) if *is_trailer => Ok(()),
        Some(&[x, y] | &[x, y, _]) => {
            ensure!(!*is_trailer, "this stone follows a line that is not one");
            let index = |from_one: i64| u8::try_from(from_one.checked_sub(1)?).ok();
            let cell = index(y).zip(index(x)).map(|(row, column)| Cell::new(row, column));
            let cell = cell.filter(|&cell| record.end.view().size().contains(cell));
            record.push(Move::Place(cell.with_context(|| format!("{x},{y} is off the board"))?))
        }
        _ => {
            let is_damaged = !*is_trailer
                && line.starts_with(|c: char| c.is_ascii_digit())
                && line.contains(',');
            ensure!(!is_damaged, "`{}` is not a stone", excerpt(line));
            *is_trailer = true;
            Ok(())
        }
    }
}

pub fn write(record: &GomokuPuzzle) -> Result<String> {
    ensure!(
        record.moves.iter().all(|m| matches!(m, Move::Place(_))),
        "PSQ cannot hold the choices of Swap2; `moves` and `sgf` can"
    );
    let mut text = format!("Piskvorky {}, 11:11, 0\n", record.end.view().size());
    for (cell, _) in record.stones() {
        writeln!(text, "{},{},0", cell.column + 1, cell.row + 1)?;
    }
    text += "-1\n";
    text.extend(rules::name(record.end.rules()).map(|name| format!("{RULES}{name}\n")));
    Ok(text)
}

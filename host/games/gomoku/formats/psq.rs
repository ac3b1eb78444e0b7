//! Piskvork's records: a header with the size, a line `x,y,milliseconds` for each stone, counted from
//! 1 at the top left, and a trailer.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use gridlet_core::gomoku::{MAX_SIDE, Move};
use gridlet_core::{Cell, Game};

use super::{Boards, Sink, rules};
use crate::games::gomoku::puzzle::GomokuPuzzle;
use crate::input::{Input, excerpt, tidy};
use crate::notation::parse_size;

const HEADER: &str = "piskvorky ";
const RULES: &str = "rules=";
/// More than any game has, captures and all.
const MOST_LINES: usize = 10_000;

pub fn is_header(line: &str) -> bool {
    plain(line).to_ascii_lowercase().starts_with(HEADER)
}

/// A line without what a spreadsheet adds.
fn plain(line: &str) -> String {
    tidy(line).replace('"', "").replace([';', '\t'], ",").trim_matches([' ', ',']).to_owned()
}

pub fn read(input: Input, boards: &Boards<'_>, sink: Sink<'_>) -> Result<()> {
    // The rules come after the stones, so a game's lines are gathered first.
    let (mut lines, mut game) = (input.lines(), Vec::new());
    loop {
        let line = lines.next_line()?.map(plain);
        let is_new = line.as_deref().is_none_or(is_header);
        if is_new && !game.is_empty() && sink(replay(&std::mem::take(&mut game), boards)).is_break()
        {
            return Ok(());
        }
        let Some(line) = line else { return Ok(()) };
        if is_new || !(game.is_empty() || line.is_empty() || line.starts_with('#')) {
            ensure!(game.len() < MOST_LINES, lines.error("the game is too long"));
            game.push((lines.number(), line));
        }
    }
}

fn replay(lines: &[(usize, String)], boards: &Boards<'_>) -> Result<GomokuPuzzle> {
    let ((first, header), mut is_trailer) = (&lines[0], false);
    let named = lines.iter().find_map(|(number, line)| Some((*number, rules_name(line)?)));
    let size = parse_size(header[HEADER.len()..].split(',').next().unwrap_or_default(), MAX_SIDE);
    let start = size.and_then(|size| boards.empty(size, named));
    let mut record = start.map_err(|error| boards.error(*first, error))?;
    for (number, line) in &lines[1..] {
        add_line(&mut record, line, &mut is_trailer).map_err(|it| boards.error(*number, it))?;
    }
    Ok(record)
}

/// The rules that a trailer names: as we write them, or as the league in Gomocup's `1,Renju`.
fn rules_name(line: &str) -> Option<&str> {
    let league = line.split_once(',').map(|(_, name)| name.trim());
    line.strip_prefix(RULES).or(league.filter(|name| rules::code(name).is_some()))
}

fn add_line(record: &mut GomokuPuzzle, line: &str, is_trailer: &mut bool) -> Result<()> {
    let numbers: Option<Vec<i64>> = line.split(',').map(|it| it.trim().parse().ok()).collect();
    match numbers.as_deref() {
        // Some trailers have pairs of numbers, but a stone there means that a line was damaged.
        Some([_, _]) if *is_trailer => {}
        Some(&[x, y] | &[x, y, _]) => {
            ensure!(!*is_trailer, "this stone follows a line that is not one");
            let index = |from_one: i64| u8::try_from(from_one.checked_sub(1)?).ok();
            let cell = index(y).zip(index(x)).map(|(row, column)| Cell::new(row, column));
            let cell = cell.filter(|&cell| record.end.view().size().contains(cell));
            record.push(Move::Place(cell.with_context(|| format!("{x},{y} is off the board"))?))?;
        }
        _ => {
            let is_like_stone =
                line.starts_with(|c: char| c.is_ascii_digit()) && line.contains(',');
            ensure!(*is_trailer || !is_like_stone, "`{}` is not a stone", excerpt(line));
            *is_trailer = true;
        }
    }
    Ok(())
}

pub fn write(record: &GomokuPuzzle) -> Result<String> {
    let has_choice = record.moves.iter().any(|m| m.cell().is_none());
    ensure!(!has_choice, "PSQ cannot hold the choices of Swap2; `moves` and `sgf` can");
    let mut text = format!("Piskvorky {}, 11:11, 0\n", record.end.view().size());
    for (cell, _) in record.stones() {
        writeln!(text, "{},{},0", cell.column + 1, cell.row + 1)?;
    }
    text += "-1\n";
    text.extend(rules::name(record.end.rules()).map(|name| format!("{RULES}{name}\n")));
    Ok(text)
}

//! What each key of an f-puzzles object demands.

use anyhow::{Result, bail, ensure};
use gridlet_core::sudoku::{Style, logic};
use gridlet_core::{Cell, Offset};
use serde_json::Value;

use super::super::json::{Object, spelled};

use super::MOST_CONSTRAINTS;
use super::fields::{cell, cells, digit, lane, list, number};
use crate::games::sudoku::blocks::named;
use crate::games::sudoku::description::{Description, Fixed, Kind, Place};
use crate::input::excerpt;

const DOTS: [&str; 2] = ["difference", "ratio"];

/// Adds what `key` demands, and says whether that is known.
pub fn add(puzzle: &mut Description, object: &Object, key: &str, value: &Value) -> Result<bool> {
    let Value::Array(clues) = value else { return add_everywhere(puzzle, object, key) };
    for clue in clues {
        ensure_room(puzzle)?;
        let known = match key {
            "negative" => add_negative(puzzle, object, &spelled(clue))?,
            _ if clue["lines"].is_array() => add_lines(puzzle, key, clue)?,
            _ => add_clue(puzzle, object, key, clue)?,
        };
        if !known {
            return Ok(false);
        }
    }
    Ok(true)
}

fn ensure_room(puzzle: &Description) -> Result<()> {
    let has_room = puzzle.constraints.len() < MOST_CONSTRAINTS;
    ensure!(has_room, "there are over {MOST_CONSTRAINTS} constraints");
    Ok(())
}

fn add_everywhere(puzzle: &mut Description, object: &Object, key: &str) -> Result<bool> {
    let side = puzzle.side();
    let mut differ = |label, offsets: &[(i8, i8)]| {
        let offsets = offsets.iter().map(|&(down, right)| Offset::new(down, right)).collect();
        let kind = relation(side, label, Style::Hidden, |a, b| a != b);
        puzzle.constraints.push(Fixed { kind, value: 0, place: Place::Offsets(offsets) });
    };
    match key {
        "antiknight" => differ("anti-knight", &[(1, 2), (2, 1), (1, -2), (2, -1)]),
        "antiking" => differ("anti-king", &[(1, 1), (1, -1)]),
        "diagonal+" | "diagonal-" => puzzle.add_diagonal(key == "diagonal+"),
        "nonconsecutive" => return add_negative(puzzle, object, "difference"),
        _ => return Ok(false),
    }
    Ok(true)
}

/// Neighbours without a mark between them lack the relation that the mark would show.
fn add_negative(puzzle: &mut Description, object: &Object, name: &str) -> Result<bool> {
    let (side, size) = (puzzle.side(), puzzle.size());
    let (marks, label, absent): (&[&str], _, _) = match name {
        "xv" => (&["xv"], "no X or V", vec![named(side, "x()")?, named(side, "v()")?]),
        "difference" => (&DOTS, "non-consecutive", vec![mark(side, name, &Value::Null)?]),
        "ratio" => {
            let shown = clues(object, name).iter().map(|dot| mark(side, name, &dot["value"]));
            let mut dots = shown.take(MOST_CONSTRAINTS).collect::<Result<Vec<_>>>()?;
            if dots.is_empty() {
                dots.push(mark(side, name, &Value::Null)?);
            }
            (&DOTS, "no black dot", dots)
        }
        _ => bail!("the negative constraint `{}` is not supported", excerpt(name)),
    };
    let shows = |pair| absent.iter().any(|mark: &Kind| logic::relates(&mark.logic, side, pair));
    let kind = relation(side, label, Style::Hidden, |a, b| !shows([a, b]));
    let marks = marks.iter().flat_map(|key| clues(object, key)).take(MOST_CONSTRAINTS);
    let marked = marks.map(|mark| cells(&mark["cells"], size)).collect::<Result<Vec<_>>>()?;
    for (a, step) in size.cells().flat_map(|a| [(a, Offset::new(0, 1)), (a, Offset::new(1, 0))]) {
        let is_bare = |b: &Cell| !marked.iter().any(|mark| mark.contains(&a) && mark.contains(b));
        if let Some(b) = size.step(a, step).filter(is_bare) {
            puzzle.constrain(kind.clone(), 0, vec![a, b]);
        }
    }
    Ok(true)
}

fn add_lines(puzzle: &mut Description, key: &str, clue: &Value) -> Result<bool> {
    let (side, size) = (puzzle.side(), puzzle.size());
    for line in list(&clue["lines"], "lines")? {
        ensure_room(puzzle)?;
        let mut line = cells(line, size)?;
        let drawn = |label| relation(side, label, Style::Line, |_, _| true);
        match key {
            "thermometer" => relate(puzzle, named(side, "thermometer()")?, &line),
            "slowthermometer" => relate(puzzle, named(side, "slow_thermometer()")?, &line),
            "whispers" => {
                let gap = number(&clue["value"])?.unwrap_or((i32::from(side) + 1) / 2);
                relate(puzzle, named(side, &format!("whispers({gap})"))?, &line);
            }
            "renban" => {
                // A ring ends with its first cell again.
                if line.len() > 1 && line.first() == line.last() {
                    line.pop();
                }
                let rule = format!("renban() + #{{ length: {} }}", line.len().min(side.into()));
                puzzle.constrain(named(side, &rule)?, 0, line);
            }
            "palindrome" => {
                relate(puzzle, drawn(key), &line);
                let ends =
                    line.iter().copied().zip(line.iter().copied().rev()).take(line.len() / 2);
                equate(puzzle, key, ends);
            }
            "betweenline" => {
                relate(puzzle, drawn("between line"), &line);
                line.rotate_right(1);
                puzzle.constrain(named(side, "between_ends()")?, 0, line);
            }
            "arrow" => {
                // A pill of two or three cells is read as one number.
                let mut bulb = cells(&clue["cells"], size)?;
                bulb.sort_unstable();
                ensure!(bulb.len() <= 3, "a bulb of more than three cells is not supported");
                let weights = &[-100, -10, -1, 1][3 - bulb.len()..];
                bulb.extend(line.drain(1..));
                puzzle.constrain(Kind::new(key, Style::Arrow, logic::sum(weights)), 0, bulb);
            }
            _ => return Ok(false),
        }
    }
    Ok(true)
}

fn add_clue(puzzle: &mut Description, object: &Object, key: &str, clue: &Value) -> Result<bool> {
    let (side, size) = (puzzle.side(), puzzle.size());
    let (own_cells, value) = (|| cells(&clue["cells"], size), || number(&clue["value"]));
    match key {
        // No digits add up to 0, so setters write that for a cage without a total.
        "killercage" => {
            let total = value()?.filter(|&total| total != 0);
            puzzle.constrain(Kind::cage(total), total.unwrap_or(0), own_cells()?);
        }
        "extraregion" => {
            let kind = Kind::new("extra region", Style::Shade, logic::distinct());
            puzzle.constrain(kind, 0, own_cells()?);
        }
        "difference" | "ratio" | "xv" => {
            relate(puzzle, mark(side, key, &clue["value"])?, &own_cells()?)
        }
        "clone" => {
            let (from, to) = (own_cells()?, cells(&clue["cloneCells"], size)?);
            ensure!(from.len() == to.len(), "a clone differs in size from its original");
            equate(puzzle, key, from.into_iter().zip(to));
        }
        "quadruple" => {
            let digits = list(&clue["values"], "values")?;
            ensure!(digits.len() <= 4, "a quadruple has at most four digits");
            let digits = digits.iter().map(|it| digit(it, side)).collect::<Result<Vec<_>>>()?;
            puzzle.constrain(named(side, &format!("quadruple({digits:?})"))?, 0, own_cells()?);
        }
        "odd" | "even" => {
            let (first, style) = if key == "odd" { (1, Style::Circle) } else { (2, Style::Square) };
            let demand = logic::digits((first..=side).step_by(2).collect());
            let kind = Kind::new(&format!("{key} cell"), style, demand);
            puzzle.constrain(kind, 0, vec![cell(&clue["cell"], size)?]);
        }
        "minimum" | "maximum" => add_extreme(puzzle, object, key, cell(&clue["cell"], size)?),
        "sandwichsum" | "littlekillersum" => {
            let kind = match key {
                "sandwichsum" => Kind::new("sandwich", Style::Outside, logic::sandwich([1, side])),
                _ => Kind::new("little killer", Style::Outside, logic::sum(&[])),
            };
            if let Some(total) = value()? {
                puzzle.constrain(kind.numbered(), total, lane(clue, size)?);
            }
        }
        _ => return Ok(false),
    }
    Ok(true)
}

/// A dot, an X or a V.
fn mark(side: u8, key: &str, value: &Value) -> Result<Kind> {
    let rule = match (key, spelled(value).to_ascii_uppercase().as_str()) {
        ("difference", _) => format!("white_dot({})", number(value)?.unwrap_or(1)),
        ("ratio", _) => format!("black_dot({})", number(value)?.unwrap_or(2)),
        (_, "X") => "x()".into(),
        (_, "V") => "v()".into(),
        (_, other) => bail!("`{}` is neither X nor V", excerpt(other)),
    };
    named(side, &rule)
}

/// The cell is below, or above, each neighbour that is not marked likewise.
fn add_extreme(puzzle: &mut Description, object: &Object, key: &str, at: Cell) {
    let size = puzzle.size();
    let is_least = key == "minimum";
    let kind = relation(puzzle.side(), key, Style::Hidden, |a, b| a != b && (a < b) == is_least);
    let marks = clues(object, key).iter().take(size.area());
    let marked: Vec<_> = marks.filter_map(|clue| cell(&clue["cell"], size).ok()).collect();
    for (down, right) in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
        let other = size.step(at, Offset::new(down, right));
        if let Some(other) = other.filter(|other| !marked.contains(other)) {
            puzzle.constrain(kind.clone(), 0, vec![at, other]);
        }
    }
    let letter = Style::Letter(if is_least { b'<' } else { b'>' });
    puzzle.constrain(Kind::new(key, letter, logic::distinct()), 0, vec![at]);
}

/// Relates each cell of a line to the next. A line that meets itself goes on as a new constraint.
fn relate(puzzle: &mut Description, kind: Kind, line: &[Cell]) {
    let mut part: Vec<Cell> = Vec::new();
    for &cell in line {
        if let Some(&last) = part.last().filter(|_| part.contains(&cell)) {
            puzzle.constrain(kind.clone(), 0, std::mem::replace(&mut part, vec![last]));
        }
        part.push(cell);
    }
    puzzle.constrain(kind, 0, part);
}

fn relation(side: u8, label: &str, style: Style, holds: impl Fn(u8, u8) -> bool) -> Kind {
    Kind::new(label, style, logic::relation(side, holds))
}

fn equate(puzzle: &mut Description, label: &str, pairs: impl Iterator<Item = (Cell, Cell)>) {
    let kind = relation(puzzle.side(), label, Style::Hidden, |a, b| a == b);
    pairs.filter(|(a, b)| a != b).for_each(|(a, b)| puzzle.constrain(kind.clone(), 0, vec![a, b]));
}

fn clues<'a>(object: &'a Object, key: &str) -> &'a [Value] {
    object.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

//! Writing a puzzle as a link for SudokuPad.

mod compress;
mod keys;
mod sketch;

use anyhow::Result;
use gridlet_core::sudoku::{Constraint, Regions, Style, View};
use gridlet_core::{Cell, Size};
use serde_json::{Value, json};

use self::keys::Keys;
use self::sketch::Sketch;
use super::super::json::Object;
use super::drawings::UNWRITTEN;
use crate::games::json_grid;
use crate::games::sudoku::count::Count;
use crate::games::sudoku::puzzle::SudokuPuzzle;
use crate::render::{OwnedClue, Picture};
use crate::work::Work;

const SITE: &str = "https://sudokupad.app/fpuzzles";
const HOLE: &str = "#B0B0B0";

/// Appends the link. Its own `title` and `rules` go with any that the puzzle's setter gave.
pub fn link(puzzle: &SudokuPuzzle, title: &str, rules: &str, out: &mut Vec<u8>) -> Result<()> {
    let object = puzzle.with_view(|view| object(puzzle, view, title, rules))?;
    out.extend(
        [SITE, &compress::compress(&Value::from(object).to_string()), "\n"].concat().bytes(),
    );
    Ok(())
}

fn object(puzzle: &SudokuPuzzle, view: View<'_>, title: &str, rules: &str) -> Result<Object> {
    let (size, remarks) = (view.size(), &puzzle.remarks);
    let mut object = Object::from_iter([
        ("size".into(), size.width().max(size.height()).into()),
        ("grid".into(), grid(view)),
    ]);
    let (mut keys, mut sketch) = (Keys::new(view, &object), Sketch::default());
    let picture = Picture::of(&view);
    let (mut unplaced, mut unseen) = (Vec::from_iter(view.constraints()), Vec::new());
    let key_of = |clue: &OwnedClue| {
        let is_drawn_so = |it: &Constraint<'_>| {
            !it.is_absence()
                && it.kind().label() == clue.name
                && it.drawn_cells().eq(clue.cells.iter().copied())
        };
        let constraint = unplaced.iter().position(is_drawn_so).map(|index| unplaced.remove(index));
        let keyed = constraint.and_then(|constraint| keys.of_clue(&constraint, clue));
        unseen.extend(constraint.filter(|_| keyed.is_none() && clue.look.style == Style::Hidden));
        keyed
    };
    let clues = Vec::from_iter(picture.clues.iter().zip(picture.clues.iter().map(key_of)));
    // A kind has one look, so a key that suits only some of its clues is not taken.
    let is_drawn = |name: &str| clues.iter().any(|(it, key)| it.name == name && key.is_none());
    for &(clue, ref keyed) in &clues {
        let keyed = keyed.clone().filter(|_| !is_drawn(&clue.name));
        match keyed {
            Some((key, Value::Bool(true))) => drop(object.insert(key.into(), true.into())),
            Some((key, entry)) => {
                add(&mut object, key, entry);
                sketch.add(&mut object, &picture, clue, Some(key));
            }
            None => sketch.add(&mut object, &picture, clue, None),
        }
    }
    keys.add_general(&mut object);
    let unwritten = keys.lacking(&object, unplaced.into_iter().chain(unseen));
    object.extend((!unwritten.is_empty()).then(|| (UNWRITTEN.into(), Value::from_iter(unwritten))));
    if let Some(lights) = &remarks.lights {
        let lights = Vec::from_iter(lights.iter().map(|&index| size.cell(index)));
        object.insert("foglight".into(), names(&lights).into());
    }
    if !is_latin(view) {
        object.insert("metadata".into(), json!({ "norowcol": true }));
    }
    let title = if remarks.title.is_empty() { title } else { &remarks.title };
    let words = [vec![remarks.rules.clone(), rules.to_owned()], sketch.legend].concat();
    let words: Vec<_> = words.iter().map(|it| it.trim()).filter(|it| !it.is_empty()).collect();
    let texts = [("title", title), ("author", &remarks.author), ("ruleset", &words.join("\n"))];
    object.extend(
        texts
            .into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(key, text)| (key.into(), text.into())),
    );
    let count = Count::of(view, 2, &Work::default())?;
    if count.status() == "unique" {
        let number =
            |&digit| if digit == 0 { json!(".") } else { view.rules().number(digit).into() };
        object.insert("solution".into(), count.digits.iter().map(number).collect());
    }
    Ok(object)
}

/// Whether it is the kind of grid that the format means: a square, whose lines each hold the digits from 1.
fn is_latin(view: View<'_>) -> bool {
    let (rules, size) = (view.rules(), view.size());
    rules.geometry().is_latin()
        && rules.number(1) == 1
        && !size.cells().any(|cell| rules.is_hole(cell))
}

fn grid(view: View<'_>) -> Value {
    let (rules, size) = (view.rules(), view.size());
    let is_usual = is_latin(view)
        && view.regions().is_some()
        && rules.regions() == Regions::usual(size.width());
    json_grid(size, |cell| {
        let mut entry = match view.at(cell) {
            Some(digit) => json!({ "value": rules.number(digit), "given": true }),
            None if rules.is_hole(cell) => json!({ "c": HOLE }),
            None => json!({}),
        };
        if !is_usual {
            entry["region"] = view
                .regions()
                .filter(|_| !rules.is_hole(cell))
                .map(|map| map[size.index(cell)])
                .into();
        }
        entry
    })
}

/// Puts `entry` at the end of the list under `key`.
fn add(object: &mut Object, key: &str, entry: Value) {
    if let Value::Array(list) = object.entry(key).or_insert(json!([])) {
        list.push(entry);
    }
}

fn name(cell: Cell) -> String {
    cell.to_string().to_uppercase()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}

/// The place before the first cell of a clue that stands outside, and the way from there.
fn outside(clue: &OwnedClue) -> Option<(String, [i32; 2])> {
    let (first, way) = (clue.cells.first()?, clue.look.direction?);
    let next = Size::of::<3, 3>().step(Cell::new(1, 1), way)?;
    let [down, right] = [next.row, next.column].map(|it| i32::from(it) - 1);
    Some((
        format!("R{}C{}", i32::from(first.row) + 1 - down, i32::from(first.column) + 1 - right),
        [down, right],
    ))
}

//! Constraints that files name, and that the scripts' library does not define.

use gridlet_core::sudoku::{Regions, Style, logic};
use gridlet_core::{Cell, Size};

use crate::games::sudoku::description::{Description, Kind, Layout};

/// The layout of `boxes`, unless the side implies them.
pub fn unusual_boxes(side: u8, boxes: Size) -> Option<Layout> {
    (Regions::usual(side) != Regions::Boxes(boxes)).then_some(Layout::Boxes(boxes))
}

pub fn add_diagonal(puzzle: &mut Description, rising: bool) {
    let last = puzzle.side - 1;
    let cell = |column| Cell::new(if rising { last - column } else { column }, column);
    let kind = Kind::new("diagonal", Style::Line, logic::distinct());
    puzzle.constrain(kind, 0, (0..=last).map(cell).collect());
}

pub fn add_cage(puzzle: &mut Description, total: Option<i32>, cells: Vec<Cell>) {
    let kind = match total {
        Some(_) => Kind::new("cage", Style::Cage, logic::cage()).numbered(),
        None => Kind::new("cage", Style::Cage, logic::distinct()),
    };
    puzzle.constrain(kind, total.unwrap_or(0), cells);
}

pub fn relation(side: u8, label: &str, style: Style, holds: impl Fn(u8, u8) -> bool) -> Kind {
    Kind::new(label, style, logic::relation(side, holds))
}

/// The relation of two digits that have none of the relations of `marks`.
pub fn absence(side: u8, label: &str, marks: &[Kind]) -> Kind {
    relation(side, label, Style::Hidden, |a, b| {
        !marks.iter().any(|mark| logic::relates(&mark.logic, side, [a, b]))
    })
}

/// Two ends, and then digits that lie strictly between them.
pub fn between(side: u8) -> Kind {
    let step = |&ends: &(u8, u8), digit: u8| match ends {
        (0, _) => Some((digit, 0)),
        (first, 0) => Some((first.min(digit), first.max(digit))),
        (low, high) => (low < digit && digit < high).then_some(ends),
    };
    Kind::new("between line", Style::Hidden, machine(side, (0, 0), step, |_| true))
}

/// Cells among which each of `digits` appears, as often as it is listed.
pub fn quadruple(side: u8, mut digits: Vec<u8>) -> Kind {
    digits.sort_unstable();
    let step = |missing: &Vec<u8>, digit| {
        let mut missing = missing.clone();
        missing.iter().position(|&other| other == digit).map(|at| missing.remove(at));
        Some(missing)
    };
    let listed: Vec<_> = digits.iter().map(u8::to_string).collect();
    let label = format!("quadruple {}", listed.join(" "));
    Kind::new(&label, Style::WhiteDot, machine(side, digits, step, Vec::is_empty))
}

/// Tabulates a machine of few states.
fn machine<S: PartialEq + Clone>(
    side: u8,
    start: S,
    step: impl Fn(&S, u8) -> Option<S>,
    accept: impl Fn(&S) -> bool,
) -> impl Iterator<Item = u8> {
    let (mut seen, mut states) = (vec![start], Vec::new());
    while let Some(state) = seen.get(states.len()).cloned() {
        let mut number = |next: S| {
            let known = seen.iter().position(|other| *other == next);
            known.unwrap_or_else(|| {
                seen.push(next);
                seen.len() - 1
            }) as u16
        };
        let next: Vec<_> = (1..=side).map(|digit| step(&state, digit).map(&mut number)).collect();
        states.push((accept(&state).then_some(0), next));
    }
    logic::machine(states)
}

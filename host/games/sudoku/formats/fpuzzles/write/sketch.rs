//! Drawing the clues that SudokuPad does not draw by itself, and saying what the drawings mean.

use gridlet_core::scene::{Cells, Style};
use serde_json::{Value, json};

use super::{Object, add, name, names, outside};
use crate::games::sudoku::description::RELATION;
use crate::games::sudoku::listing::spaced;
use crate::render::{OwnedClue, Picture};

/// The keys whose clues it draws.
const DRAWN: [&str; 14] = [
    "arrow",
    "betweenline",
    "difference",
    "even",
    "extraregion",
    "killercage",
    "littlekillersum",
    "odd",
    "palindrome",
    "quadruple",
    "ratio",
    "sandwichsum",
    "thermometer",
    "xv",
];
const COLORS: [(&str, &str); 6] = [
    ("green", "#67F067"),
    ("purple", "#F067F0"),
    ("blue", "#2ECBFF"),
    ("orange", "#FFB266"),
    ("teal", "#33BBAA"),
    ("red", "#FF8080"),
];
const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";
const GREY: &str = "#CFCFCF";
/// By the step down and the step right, each from -1.
const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "", "→"], ["↙", "↓", "↘"]];

#[derive(Default)]
pub(super) struct Sketch {
    /// Lines for the rules: what each look stands for, and the clues that have none.
    pub(super) legend: Vec<String>,
    /// The names of the kinds that have taken a colour.
    colored: Vec<String>,
}

impl Sketch {
    /// Draws `clue`, unless its `key` does that.
    pub(super) fn add(
        &mut self,
        object: &mut Object,
        picture: &Picture,
        clue: &OwnedClue,
        key: Option<&str>,
    ) {
        if key.is_some_and(|key| DRAWN.contains(&key)) {
            return;
        }
        let (look, drawings) = self.drawings(picture, clue);
        for (kind, mut drawing) in drawings {
            if let Some(key) = key {
                drawing["fromConstraint"] = key.into();
            }
            add(object, kind, drawing);
        }
        let line = match look {
            Some(look) => format!("{look}: {}.", clue.name),
            None if clue.cells.is_empty() || is_everywhere(picture, clue) => {
                // Without a label of its own, only the variant's words can say what it is.
                if clue.name == RELATION {
                    return;
                }
                format!("In the whole grid: {}.", clue.name)
            }
            None => format!(
                "Not drawn: {} on {}.",
                spaced([clue.name.clone(), clue.label().to_string()].iter()).trim(),
                spaced(clue.cells.iter())
            ),
        };
        if !self.legend.contains(&line) {
            self.legend.push(line);
        }
    }

    fn color(&mut self, name: &str) -> (&'static str, &'static str) {
        let known = self.colored.iter().position(|it| it == name);
        self.colored.extend(known.is_none().then(|| name.into()));
        COLORS[known.unwrap_or(self.colored.len() - 1) % COLORS.len()]
    }

    /// What its look is called, if it has one, and its drawings under their keys.
    fn drawings(
        &mut self,
        picture: &Picture,
        clue: &OwnedClue,
    ) -> (Option<String>, Vec<(&'static str, Value)>) {
        let (cells, label) = (names(&clue.cells), clue.label().to_string());
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else {
            return (None, Vec::new());
        };
        let shape = |kind, cells: &[String], fill: &str, edge: &str, size: f64| {
            let entry = json!({ "cells": cells, "baseC": fill, "outlineC": edge, "fontC": BLACK, "width": size, "height": size });
            (kind, entry)
        };
        let text = |cells: &[String], text: &str, size: f64| {
            ("text", json!({ "cells": cells, "value": text, "fontC": BLACK, "size": size }))
        };
        let line = |color: &str, width: f64| {
            ("line", json!({ "lines": [cells], "outlineC": color, "width": width }))
        };
        let each = |kind, fill: &str, size| {
            Vec::from_iter(cells.chunks(1).map(|cell| shape(kind, cell, fill, "#00000000", size)))
        };
        // Two thirds in the first cell, which leaves its middle free for a digit.
        let start = [first.clone(), first.clone(), cells.get(1).unwrap_or(first).clone()];
        let (look, mut drawings, place) = match clue.look.style {
            Style::Cage => {
                let cage =
                    json!({ "cells": cells, "value": label, "outlineC": BLACK, "fontC": BLACK });
                return (Some(format!("Cage {}", clue.text).trim().into()), vec![("cage", cage)]);
            }
            Style::Outside => {
                let Some((place, [down, right])) = outside(clue) else { return (None, Vec::new()) };
                let is_in_hole = picture.board.size.cells().any(|cell| name(cell) == place);
                let is_plain = down * right == 0 && !is_in_hole;
                let arrow =
                    if is_plain { "" } else { ARROWS[(down + 1) as usize][(right + 1) as usize] };
                // A hole may have a clue for each way.
                let at = if is_in_hole {
                    vec![place.clone(), place.clone(), place, first.clone()]
                } else {
                    vec![place]
                };
                let drawn =
                    text(&at, &format!("{label}{arrow}"), if is_plain { 1.0 } else { 0.55 });
                return (Some(format!("Number outside {}", clue.text).trim().into()), vec![drawn]);
            }
            Style::Line => {
                let (color, code) = self.color(&clue.name);
                (format!("The {color} line"), vec![line(code, 0.3)], &start[..])
            }
            Style::DirectedLine => {
                let (color, code) = self.color(&clue.name);
                let head = shape("rectangle", std::slice::from_ref(last), code, code, 0.5);
                let look = format!("The {color} line, towards its square");
                (look, vec![line(code, 0.2), head], &start[..])
            }
            Style::RingedLine => {
                let (color, code) = self.color(&clue.name);
                let ring = |end| shape("circle", std::slice::from_ref(end), WHITE, code, 0.8);
                let drawings = vec![line(code, 0.2), ring(first), ring(last)];
                (format!("The {color} line with rings"), drawings, &start[..])
            }
            Style::Thermometer => {
                let (color, code) = self.color(&clue.name);
                let bulb = shape("circle", &cells[..1], &format!("{code}99"), code, 0.8);
                (
                    format!("The {color} line, from its bulb"),
                    vec![line(code, 0.35), bulb],
                    &start[..],
                )
            }
            style @ (Style::Arrow | Style::Pill(_)) => {
                let (color, code) = self.color(&clue.name);
                let rings = if let Style::Pill(length) = style { length.into() } else { 1 };
                let ring = |cell| shape("circle", cell, "#FFFFFF00", code, 0.8);
                let head = shape("rectangle", std::slice::from_ref(last), code, code, 0.2);
                let ends = cells.chunks(1).take(rings).map(ring).chain([head]);
                let drawings = [line(code, 0.15)].into_iter().chain(ends).collect();
                (format!("The {color} line, from its ring"), drawings, &start[..])
            }
            Style::Shade => {
                let (color, code) = self.color(&clue.name);
                let outline = (
                    "cage",
                    json!({ "cells": cells, "value": label, "outlineC": code, "fontC": BLACK }),
                );
                let tint = format!("{code}55");
                return (
                    Some(format!("The {color} cells")),
                    [each("rectangle", &tint, 1.0), vec![outline]].concat(),
                );
            }
            Style::WhiteDot => (
                "White dot".into(),
                vec![shape(
                    "circle",
                    &cells,
                    WHITE,
                    BLACK,
                    if label.is_empty() { 0.3 } else { 0.6 },
                )],
                &cells[..],
            ),
            Style::BlackDot => {
                ("Black dot".into(), vec![shape("circle", &cells, BLACK, BLACK, 0.3)], &start[..])
            }
            Style::Circle => {
                ("Circle".into(), each("circle", &format!("{GREY}99"), 0.7), &start[..])
            }
            Style::Square => {
                ("Square".into(), each("rectangle", &format!("{GREY}99"), 0.7), &start[..])
            }
            style @ Style::Letter(letter) => {
                let turned = style.letter(Cells::Listed(&clue.cells)).unwrap_or(letter.into());
                (
                    format!("The sign {}", char::from(letter)),
                    vec![text(&cells, &turned.to_string(), 0.8)],
                    &start[..],
                )
            }
            _ => return (None, Vec::new()),
        };
        drawings.extend((!label.is_empty()).then(|| text(place, &label, 0.45)));
        (Some(format!("{look} {}", clue.text).trim().into()), drawings)
    }
}

/// Whether it is one of so many pairs that they must be a rule of the whole grid.
fn is_everywhere(picture: &Picture, clue: &OwnedClue) -> bool {
    let alike = picture.clues.iter().filter(|other| other.name == clue.name);
    clue.cells.len() == 2 && alike.count() > picture.board.size.area() / 2
}

//! A sudoku fit to print.

use gridlet_core::sudoku::{Constraint, Style, View};
use gridlet_core::{Cell, Offset};

use super::key::{self, Family};
use crate::render::{Align, Drawing, Pen, Point};

/// The colours of plain lines, a family each.
const INKS: [&str; 4] = ["#7cc98a", "#c9a0e8", "#f0b070", "#86b8e8"];
const GREY: &str = "#ccc";
const RING: Pen<'_> = Pen { fill: "white", ..Pen::line("#888", 0.04) };
const HOLLOW: Pen<'_> = Pen { fill: "white", ..Pen::line("black", 0.025) };
const DASHES: Pen<'_> = Pen { dashed: true, ..Pen::line("black", 0.02) };
/// How far inside its cells a cage is outlined.
const INSET: f64 = 0.09;

/// The puzzle of `view` with `digits` in its cells, a key to its constraints, and `words` below.
pub fn board(view: View<'_>, digits: &[u8], words: &[String]) -> Drawing {
    let (mut drawing, size, families) = (Drawing::default(), view.size(), key::families(view));
    let inked = || families.iter().zip(INKS.into_iter().cycle());
    let members =
        || inked().flat_map(|(family, ink)| family.members.iter().map(move |it| (it, ink)));

    for (shaded, _) in members().filter(|(it, _)| it.kind().style() == Style::Shade) {
        shaded.cells().for_each(|cell| drawing.square(cell, Pen::solid("#e4e4e4")));
    }
    members().for_each(|(constraint, ink)| under_grid(&mut drawing, constraint, ink));
    drawing.grid(size, None);
    region_borders(&mut drawing, view);
    for family in &families {
        family.members.iter().for_each(|it| over_grid(&mut drawing, it, family.inscription(it)));
    }
    for (cell, digit) in size.cells().zip(digits).filter(|&(_, &digit)| digit != 0) {
        let color = if view.is_given(cell) { "black" } else { "#1d5fbf" };
        let height = if size.width() > 9 { 0.5 } else { 0.6 };
        drawing.text(Drawing::centre(cell), &digit.to_string(), height, Align::Middle, color);
    }
    let has_outside = families.iter().any(|family| family.kind.style() == Style::Outside);
    let below = f64::from(size.height()) + if has_outside { 1.0 } else { 0.5 };
    let below = key(&mut drawing, below, inked());
    // A full line of words is about as wide as the grid.
    let height = f64::from(size.width().max(6)) / 40.0;
    for (index, line) in (0..).zip(words) {
        let y = below + 1.4 * height * f64::from(index);
        drawing.text((0.0, y), line, height, Align::Start, "black");
    }
    drawing
}

/// Draws the key from the height `y` on, and returns the height below it.
fn key<'a>(
    drawing: &mut Drawing,
    mut y: f64,
    families: impl Iterator<Item = (&'a Family<'a>, &'a str)>,
) -> f64 {
    for (family, ink) in families {
        for line in family.key() {
            let at = (0.3, y);
            match family.kind.style() {
                Style::Line => drawing.line(&[(0.05, y), (0.55, y)], Pen::line(ink, 0.16)),
                Style::Thermometer | Style::Circle => drawing.circle(at, 0.15, Pen::solid(GREY)),
                Style::Arrow => drawing.circle(at, 0.15, RING),
                Style::Square | Style::Shade => {
                    drawing.rectangle((0.15, y - 0.15), (0.3, 0.3), Pen::solid(GREY))
                }
                Style::Cage => drawing.rectangle((0.05, y - 0.15), (0.5, 0.3), DASHES),
                Style::WhiteDot => drawing.circle(at, 0.11, HOLLOW),
                Style::BlackDot => drawing.circle(at, 0.11, Pen::solid("black")),
                Style::Letter(letter) => {
                    drawing.text(at, &char::from(letter).to_string(), 0.3, Align::Middle, "black")
                }
                _ => {}
            }
            drawing.text((0.8, y), &line, 0.28, Align::Start, "#444");
            y += 0.4;
        }
    }
    y
}

fn region_borders(drawing: &mut Drawing, view: View<'_>) {
    let (size, Some(map)) = (view.size(), view.regions()) else { return };
    for cell in size.cells() {
        let (x, y) = (f64::from(cell.column) + 1.0, f64::from(cell.row) + 1.0);
        for (offset, from) in [(Offset::new(0, 1), (x, y - 1.0)), (Offset::new(1, 0), (x - 1.0, y))]
        {
            if size
                .step(cell, offset)
                .is_some_and(|next| map[size.index(next)] != map[size.index(cell)])
            {
                drawing.line(&[from, (x, y)], Pen::THICK);
            }
        }
    }
}

/// The point `distance` from `from` on the way to `to`.
fn toward(from: Point, to: Point, distance: f64) -> Point {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let share = distance / dx.hypot(dy).max(f64::EPSILON);
    (from.0 + dx * share, from.1 + dy * share)
}

fn arrowhead(drawing: &mut Drawing, from: Point, tip: Point, length: f64, pen: Pen<'_>) {
    let base = toward(tip, from, length);
    let (dx, dy) = (tip.0 - base.0, tip.1 - base.1);
    drawing.line(&[(base.0 - dy, base.1 + dx), tip, (base.0 + dy, base.1 - dx)], pen);
}

fn under_grid(drawing: &mut Drawing, constraint: &Constraint<'_>, ink: &str) {
    let mut points: Vec<_> = constraint.cells().map(Drawing::centre).collect();
    let start = points[0];
    match constraint.kind().style() {
        Style::Line => drawing.line(&points, Pen::line(ink, 0.16)),
        Style::Thermometer => {
            drawing.line(&points, Pen::line(GREY, 0.28));
            drawing.circle(start, 0.38, Pen::solid(GREY));
        }
        Style::Arrow => {
            if let [.., before, tip] = &mut points[..] {
                *tip = toward(*tip, *before, -0.2);
                arrowhead(drawing, *before, *tip, 0.16, Pen { fill: "none", ..RING });
            }
            drawing.line(&points, Pen { fill: "none", ..RING });
            drawing.circle(start, 0.38, RING);
        }
        Style::Circle => points.iter().for_each(|&at| drawing.circle(at, 0.38, Pen::solid(GREY))),
        Style::Square => {
            for (x, y) in points {
                drawing.rectangle((x - 0.36, y - 0.36), (0.72, 0.72), Pen::solid(GREY));
            }
        }
        _ => {}
    }
}

fn over_grid(drawing: &mut Drawing, constraint: &Constraint<'_>, number: Option<String>) {
    let (cells, style) = (constraint.cells().collect::<Vec<_>>(), constraint.kind().style());
    match style {
        Style::Hidden => {}
        Style::WhiteDot | Style::BlackDot | Style::Letter(_) => {
            mark(drawing, &cells, style, number)
        }
        Style::Outside => {
            outside(drawing, cells[0], key::heading(constraint), &number.unwrap_or_default());
        }
        _ => {
            let mut first = cells[0];
            if style == Style::Cage {
                outline(drawing, &cells);
                first = cells.iter().copied().fold(first, Cell::min);
            }
            if let Some(number) = number {
                let (x, y) = (f64::from(first.column) + 0.05, f64::from(first.row) + 0.05);
                drawing.rectangle(
                    (x, y),
                    (0.04 + 0.15 * number.chars().count() as f64, 0.25),
                    Pen::solid("white"),
                );
                drawing.text((x + 0.02, y + 0.12), &number, 0.24, Align::Start, "black");
            }
        }
    }
}

/// A number before the `first` cell, with an arrow if it looks along a diagonal.
fn outside(drawing: &mut Drawing, first: Cell, (right, down): (i8, i8), number: &str) {
    let (x, y) = Drawing::centre(first);
    let back = |steps: f64| (x - steps * f64::from(right), y - steps * f64::from(down));
    if right == 0 || down == 0 {
        return drawing.text(back(0.9), number, 0.42, Align::Middle, "black");
    }
    let (tail, tip, pen) = (back(0.71), back(0.55), Pen::line("black", 0.025));
    drawing.line(&[tail, tip], pen);
    arrowhead(drawing, tail, tip, 0.07, pen);
    drawing.text((back(0.8).0, back(0.87).1), number, 0.3, Align::Middle, "black");
}

/// A dot or a letter amid its cells, or in the corner of a lone one.
fn mark(drawing: &mut Drawing, cells: &[Cell], style: Style, number: Option<String>) {
    let count = cells.len() as f64;
    let sum = cells
        .iter()
        .map(|&cell| Drawing::centre(cell))
        .fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
    let aside = if cells.len() == 1 { 0.3 } else { 0.0 };
    let at = (sum.0 / count + aside, sum.1 / count - aside);
    let (pen, color, letter) = match style {
        Style::Letter(letter) => {
            (Pen::solid("white"), "black", Some(key::letter(letter, cells).to_string()))
        }
        Style::BlackDot => (Pen::solid("black"), "white", None),
        _ => (HOLLOW, "black", None),
    };
    let text = number.or(letter);
    drawing.circle(at, if text.is_some() { 0.19 } else { 0.11 }, pen);
    if let Some(text) = text {
        drawing.text(at, &text, 0.34 / (text.chars().count() as f64).sqrt(), Align::Middle, color);
    }
}

/// Dashes just inside the outer edges of `cells`.
fn outline(drawing: &mut Drawing, cells: &[Cell]) {
    for &cell in cells {
        let has = |right: i8, down: i8| {
            let (row, column) =
                (cell.row.checked_add_signed(down), cell.column.checked_add_signed(right));
            row.zip(column).is_some_and(|(row, column)| cells.contains(&Cell::new(row, column)))
        };
        let (x, y) = Drawing::centre(cell);
        for (out_x, out_y) in
            [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(x, y)| !has(x, y))
        {
            let ends = [(-out_y, out_x), (out_y, -out_x)].map(|(along_x, along_y)| {
                // An edge stops short of an outer corner, and runs past an inner one.
                let reach = match (has(along_x, along_y), has(along_x + out_x, along_y + out_y)) {
                    (false, _) => 0.5 - INSET,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + INSET,
                };
                let shift =
                    |out: i8, along: i8| f64::from(out) * (0.5 - INSET) + f64::from(along) * reach;
                (x + shift(out_x, along_x), y + shift(out_y, along_y))
            });
            drawing.line(&ends, DASHES);
        }
    }
}

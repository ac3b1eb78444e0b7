//! The board in print: a diagram with the stones numbered in the order of play.

use std::collections::BTreeMap;

use gridlet_core::gomoku::{Point, PointName, View};
use gridlet_core::{Cell, Game};

use super::answer::forbidden;
use super::explain;
use super::puzzle::GomokuPuzzle;
use crate::render::{Align, Drawing, Pen};

const RED: Pen<'_> = Pen::line("#c00", 0.07);

pub fn record(record: &GomokuPuzzle) -> Drawing {
    let view = record.end.view();
    let mut drawing = Drawing::default();
    drawing.title = explain::standing(record).replace(" (X)", "").replace(" (O)", "");
    lines(&mut drawing, &view);

    let numbers: BTreeMap<_, _> = record.stones().map(|stone| stone.0).zip(1..).collect();
    for cell in view.size().cells() {
        let (fill, ink) = match view.at(cell) {
            Point::Empty => continue,
            Point::Blocked => {
                drawing.square(cell, Pen::solid("#999"));
                continue;
            }
            Point::Black => ("black", "white"),
            Point::White => ("white", "black"),
        };
        drawing.circle(Drawing::centre(cell), 0.45, Pen { fill, ..Pen::line("black", 0.04) });
        if let Some(number) = numbers.get(&cell) {
            drawing.text(Drawing::centre(cell), &u32::to_string(number), 0.42, Align::Middle, ink);
        }
    }
    for cell in view.deciding_line() {
        drawing.circle(Drawing::centre(cell), 0.47, RED);
    }
    for (x, y) in forbidden(&view).into_iter().map(Drawing::centre) {
        drawing.line(&[(x - 0.2, y - 0.2), (x + 0.2, y + 0.2)], RED);
        drawing.line(&[(x - 0.2, y + 0.2), (x + 0.2, y - 0.2)], RED);
    }
    drawing
}

/// Stones stand on the crossings, or in the squares under gravity.
fn lines(drawing: &mut Drawing, view: &View<'_>) {
    let (size, has_squares) = (view.size(), view.rules().has_gravity());
    let (width, height) = (f64::from(size.width()), f64::from(size.height()));
    // On a torus the lines run on past the last crossing.
    let margin = if view.rules().has_wrap() { 0.0 } else { 0.5 };
    if has_squares {
        drawing.grid(size, None);
    }
    for column in 0..size.width() {
        let (x, label) =
            (f64::from(column) + 0.5, PointName::of(Cell::new(0, column), size).letter());
        drawing.text((x, height + 0.4), &label.to_string(), 0.45, Align::Middle, "#555");
        if !has_squares {
            drawing.line(&[(x, margin), (x, height - margin)], Pen::THIN);
        }
    }
    for row in 0..size.height() {
        let (y, label) = (f64::from(row) + 0.5, size.height() - row);
        drawing.text((-0.2, y), &label.to_string(), 0.45, Align::End, "#555");
        if !has_squares {
            drawing.line(&[(margin, y), (width - margin, y)], Pen::THIN);
        }
    }
}

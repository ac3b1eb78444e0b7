//! Cages, lines, dots and the clues beside the board.

use super::{Align, Painter, Pen, Point, Shape, Surface, UNIT};
use crate::scene::{Cells, Clue, Label, Rgb, Style, Tone};
use crate::slices::Slice;
use crate::{Cell, Offset};

const GREY: Pen = Pen::solid(Rgb::grey(0xCC));
const SHADE: Pen = Pen::solid(Rgb::grey(0xE4));
const SHAFT: Pen = Pen::line(Rgb::grey(0x88), 40);
const RING: Pen = SHAFT.filled(Rgb::WHITE);
const HOLLOW: Pen = Pen::line(Rgb::BLACK, 25).filled(Rgb::WHITE);
const DASHES: Pen = Pen { is_dashed: true, ..Pen::line(Rgb::BLACK, 20) };
const FENCE: Pen = Pen::line(Rgb::BLACK, 110);
const GATE: Pen = Pen { is_dashed: true, ..Pen::line(Rgb::new(0xC02020), 70) };
const LEAP: Pen = Pen::line(Rgb::new(0x1D5FBF), 30);
const BULB: i32 = 380;
const DOT: i32 = 110;
const BARB: i32 = 140;

/// Plain lines have a colour and a width for each family, so that they differ in grey too.
fn stroke(family: u8) -> Pen {
    const STROKES: [(u32, i32); 4] =
        [(0x7CC98A, 160), (0xC9A0E8, 240), (0xF0B070, 90), (0x86B8E8, 320)];
    let (color, width) = STROKES.at(family % 4);
    Pen::line(Rgb::new(color), width)
}

pub(super) fn sample(style: Style, family: u8, at: Point, surface: &mut dyn Surface) {
    let corners =
        |x: i32, y: i32| [(-x, -y), (x, -y), (x, y), (-x, y)].map(|(x, y)| at + Point::new(x, y));
    let (wide, square, reach) = (corners(250, 150), corners(150, 150), Point::new(200, 0));
    let mut bytes = [0; 4];
    let (shape, pen) = match style {
        Style::Line | Style::DirectedLine | Style::RingedLine => {
            (Shape::Line(at - reach, at + reach), stroke(family))
        }
        Style::Fence => (Shape::Line(at - reach, at + reach), FENCE),
        Style::Gate => (Shape::Line(at - reach, at + reach), GATE),
        Style::Leap => (Shape::Circle(at, 150), LEAP),
        Style::Thermometer | Style::Circle => (Shape::Circle(at, 150), GREY),
        Style::Arrow | Style::Pill(_) => (Shape::Circle(at, 150), RING),
        Style::Square => (Shape::Polygon(&square), GREY),
        Style::Shade => (Shape::Polygon(&square), SHADE),
        Style::Cage => (Shape::Polygon(&wide), DASHES),
        Style::WhiteDot => (Shape::Circle(at, DOT), HOLLOW),
        Style::BlackDot => (Shape::Circle(at, DOT), Pen::solid(Rgb::BLACK)),
        Style::Letter(letter) => {
            let label = Label::text(char::from(letter).encode_utf8(&mut bytes));
            (Shape::Text { at, label, height: 300, align: Align::Middle }, Pen::solid(Rgb::BLACK))
        }
        _ => return,
    };
    surface.draw(shape, pen);
}

impl Painter<'_> {
    pub(super) fn clue_under_lines(&mut self, clue: &Clue<'_>) {
        let Some(start) = clue.cells.get(0).map(|cell| self.centre(cell)) else { return };
        match clue.style {
            Style::Line => self.path(clue.cells, stroke(clue.family)),
            Style::Thermometer => {
                self.path(clue.cells, Pen { stroke: GREY.fill, width: 280, ..GREY });
                self.circle(start, BULB, GREY);
            }
            Style::DirectedLine => {
                let pen = stroke(clue.family);
                self.path(clue.cells, pen);
                self.head(clue.cells, 260, Pen { width: pen.width.min(130), ..pen });
            }
            Style::RingedLine => {
                let pen = stroke(clue.family);
                self.path(clue.cells, pen);
                for end in [Some(start), clue.cells.iter().last().map(|cell| self.centre(cell))] {
                    let ring = Pen { stroke: pen.stroke, width: 60, ..RING };
                    self.circle(end.unwrap_or(start), BULB, ring);
                }
            }
            Style::Arrow | Style::Pill(_) => {
                self.path(clue.cells, SHAFT);
                self.head(clue.cells, BARB, SHAFT);
                self.circle(start, BULB, RING);
                if let Style::Pill(length) = clue.style {
                    let (outer, inner) = (2 * BULB + SHAFT.width, 2 * BULB - SHAFT.width);
                    for pen in [Pen { width: outer, ..SHAFT }, Pen::line(Rgb::WHITE, inner)] {
                        self.path_of(clue.cells, length.into(), pen);
                    }
                }
            }
            Style::Outside => {
                if let Some(hole) = self.hole_before(clue).map(|cell| self.centre(cell)) {
                    let corner = Point::new(UNIT / 2, UNIT / 2);
                    self.line(hole - corner, hole + corner, Pen::THIN);
                }
            }
            Style::Shade | Style::Circle | Style::Square => {
                for cell in clue.cells.iter() {
                    match clue.style {
                        Style::Shade => self.square(self.centre(cell), UNIT / 2, SHADE),
                        Style::Square => self.square(self.centre(cell), 360, GREY),
                        _ => self.circle(self.centre(cell), BULB, GREY),
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn clue_over_lines(&mut self, clue: &Clue<'_>) {
        let Some(first) = clue.cells.get(0) else { return };
        let way = clue.direction.unwrap_or(Offset::new(0, 1));
        let (start, ink) = (self.centre(first), self.ink(clue.tone));
        let before = |distance| start - Point::along(way, distance);
        match clue.style {
            Style::Hidden => {}
            Style::WhiteDot | Style::BlackDot | Style::Letter(_) => self.dot(clue),
            Style::Outside if way.down != 0 && way.right != 0 => {
                self.fit(before(1080), clue.label, 380, 700, ink);
                self.arrow(before(820), way, [340, BARB], Pen::line(ink, 30));
            }
            // A hole is halved by its diagonal, for one clue across and one down, as in kakuro.
            Style::Outside if self.hole_before(clue).is_some() => {
                let aside = Point::along(Offset::new(way.right, way.down), 200);
                self.fit(before(780) - aside, clue.label, 340, 420, ink);
            }
            Style::Outside => self.fit(before(900), clue.label, 420, 660, ink),
            Style::Stacked(depth) => {
                let at = before(1100 + UNIT * i32::from(depth));
                if let Tone::Color(_) = clue.tone {
                    self.square(at, 460, Pen::THIN.filled(ink));
                    // The swatch shows the colour, so the letter that names it goes.
                    let text = clue.label.text.trim_end_matches(|c: char| c.is_ascii_lowercase());
                    self.fit(at, Label { text, ..clue.label }, 580, 850, ink.contrast());
                } else {
                    self.fit(at, clue.label, 580, 850, ink);
                }
            }
            Style::Passage => {
                let (out, side) = (Point::along(way, -150), Point::along(way, 100).turned());
                let corners = [side, out, Point::default() - side].map(|at| (at.x, at.y));
                self.polygon(before(600), corners, Pen::solid(Rgb::grey(0x77)));
            }
            Style::Fence | Style::Gate => {
                let (middle, half) = (before(UNIT / 2), Point::along(way, UNIT / 2).turned());
                let pen = if clue.style == Style::Fence { FENCE } else { GATE };
                self.line(middle - half, middle + half, pen);
            }
            Style::Leap => {
                let end = clue.cells.get(1).map_or(start, |cell| self.centre(cell));
                self.line(start, end, LEAP);
                self.circle(start, BULB, LEAP.filled(Rgb::WHITE));
                self.circle(end, DOT, Pen { fill: LEAP.stroke, ..LEAP });
            }
            Style::Cage => {
                clue.cells.iter().for_each(|cell| self.cage_edges(cell, clue.cells));
                self.corner_label(clue.cells.iter().fold(first, Cell::min), clue.label, ink);
            }
            _ => self.corner_label(first, clue.label, ink),
        }
    }

    /// The cell of the board in which a clue stands that looks along a row or a column.
    fn hole_before(&self, clue: &Clue<'_>) -> Option<Cell> {
        let way = clue.direction.filter(|way| way.down == 0 || way.right == 0)?;
        self.board.size.step(clue.cells.get(0)?, way.reversed())
    }

    fn path(&mut self, cells: Cells<'_>, pen: Pen) {
        self.path_of(cells, usize::MAX, pen);
    }

    fn path_of(&mut self, cells: Cells<'_>, length: usize, pen: Pen) {
        for (from, to) in cells.iter().zip(cells.iter().take(length).skip(1)) {
            self.line(self.centre(from), self.centre(to), pen);
        }
    }

    /// Ends a path in an arrowhead.
    fn head(&mut self, cells: Cells<'_>, barb: i32, pen: Pen) {
        let Some((before, last)) = cells.iter().zip(cells.iter().skip(1)).last() else { return };
        self.arrow(self.centre(last), before.heading(last), [barb + 60, barb], pen);
    }

    fn arrow(&mut self, from: Point, way: Offset, [length, barb]: [i32; 2], pen: Pen) {
        let is_diagonal = way.down != 0 && way.right != 0;
        let step =
            |length: i32| Point::along(way, if is_diagonal { length * 7 / 10 } else { length });
        let (tip, barb) = (from + step(length), step(barb));
        for end in [from, tip - barb + barb.turned(), tip - barb - barb.turned()] {
            self.line(end, tip, pen);
        }
    }

    fn corner_label(&mut self, cell: Cell, label: Label<'_>, ink: Rgb) {
        if label != Label::NONE {
            let corner = self.centre(cell) - Point::new(450, 450);
            let extent = Point::new(40 + 150 * label.length() as i32, 250);
            self.rectangle(corner, corner + extent, Pen::solid(Rgb::WHITE));
            self.text(corner + Point::new(20, 120), label, 240, Align::Start, ink);
        }
    }

    /// A dot or a letter amid its cells, or in the corner of a lone one.
    fn dot(&mut self, clue: &Clue<'_>) {
        let add = |(sum, count), cell| (sum + self.centre(cell), count + 1);
        let (sum, count) = clue.cells.iter().fold((Point::default(), 0), add);
        let (aside, mean) = (if count == 1 { 300 } else { 0 }, |sum: i32| sum / i32::max(count, 1));
        let at = Point::new(mean(sum.x) + aside, mean(sum.y) - aside);
        let mut bytes = [0; 4];
        let letter = clue.style.letter(clue.cells).map_or("", |it| it.encode_utf8(&mut bytes));
        let label = if clue.label == Label::NONE { Label::text(letter) } else { clue.label };
        let (pen, ink) = match clue.style {
            Style::WhiteDot => (HOLLOW, Rgb::BLACK),
            Style::BlackDot => (Pen::solid(Rgb::BLACK), Rgb::WHITE),
            _ => (Pen::solid(Rgb::WHITE), Rgb::BLACK),
        };
        let room = if label.length() > 2 { 540 } else { 300 };
        self.circle(at, if label == Label::NONE { DOT } else { room / 2 + 40 }, pen);
        if label != Label::NONE {
            self.fit(at, label, 340, room, ink);
        }
    }

    /// Dashes just inside those edges of `cell` that are the cage's.
    fn cage_edges(&mut self, cell: Cell, cage: Cells<'_>) {
        const INSET: i32 = 90;
        let size = self.board.size;
        let has = |way| size.step(cell, way).is_some_and(|other| cage.iter().any(|it| it == other));
        for out in [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(down, right)| Offset::new(down, right))
        {
            if has(out) {
                continue;
            }
            let side = Offset::new(out.right, -out.down);
            let [from, to] = [side, side.reversed()].map(|along| {
                let corner = Offset::new(along.down + out.down, along.right + out.right);
                // An edge stops short of an outer corner, and runs past an inner one.
                let reach = match (has(along), has(corner)) {
                    (false, _) => -INSET,
                    (true, false) => 0,
                    (true, true) => INSET,
                };
                self.centre(cell)
                    + Point::along(out, UNIT / 2 - INSET)
                    + Point::along(along, UNIT / 2 + reach)
            });
            self.line(from, to, DASHES);
        }
    }
}

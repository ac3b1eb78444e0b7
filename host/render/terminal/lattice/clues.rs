//! Lines, dots, totals and the clues around the board.

use anstyle::Style;
use gridlet_core::scene::{Cells, Label, Scene, Style as Look};
use gridlet_core::{Cell, Offset};
use unicode_width::UnicodeWidthStr;

use super::{Lattice, Place, place};
use crate::render::terminal::{Span, passage_arrow};
use crate::render::{OwnedClue, Picture, style};

const INKS: [Style; 4] = [style::ORANGE, style::GREEN, style::PURPLE, style::TEAL];
/// The strokes of plain lines, across and down. Each family has its own, so as not to rest on colour.
const STROKES: [(&str, &str); 3] = [("≈", "≀"), ("=", "‖"), ("~", "¦")];

/// How the key shows the family of `clue`.
pub fn sample(clue: &OwnedClue) -> Span {
    let text = match clue.look.style {
        Look::Cage => "┌─┐".into(),
        Look::Line => strokes(clue).0.repeat(3),
        Look::DirectedLine => format!("{}→", strokes(clue).0.repeat(2)),
        Look::RingedLine => format!("(){}", strokes(clue).0),
        Look::Thermometer => "()═".into(),
        Look::Arrow => "()→".into(),
        Look::Pill(_) => "()()→".into(),
        Look::Shade => "░░░".into(),
        Look::Circle | Look::Leap => "( )".into(),
        Look::Fence => "███".into(),
        Look::Gate => "╍╍╍".into(),
        Look::Square => "⌊ ⌉".into(),
        look => symbol(look, &[]).map(String::from).unwrap_or_default(),
    };
    (text, ink(clue))
}

fn hue(clue: &OwnedClue) -> usize {
    let shift = if clue.look.style == Look::Arrow { 3 } else { 0 };
    (usize::from(clue.look.family) + shift) % INKS.len()
}

fn ink(clue: &OwnedClue) -> Style {
    match clue.look.style {
        look if look.is_line() => INKS[hue(clue)],
        Look::Shade => style::GREY,
        Look::WhiteDot | Look::BlackDot => style::ON_PAPER,
        _ => style::PLAIN,
    }
}

fn strokes(clue: &OwnedClue) -> (&'static str, &'static str) {
    match clue.look.style {
        Look::Thermometer => ("═", "║"),
        Look::Arrow | Look::Pill(_) => ("─", "│"),
        _ => STROKES[usize::from(clue.look.family) % STROKES.len()],
    }
}

fn symbol(look: Look, cells: &[Cell]) -> Option<char> {
    match look {
        Look::WhiteDot => Some('○'),
        Look::BlackDot => Some('●'),
        _ => look.letter(Cells::Listed(cells)),
    }
}

/// The columns and the lines that clues take before the board.
pub(super) fn margins(picture: &Picture) -> (usize, usize) {
    let stack_pitch = stack_pitch(picture);
    let margin = |clue: &OwnedClue| match (clue.look.style, clue.look.direction.unwrap_or_default())
    {
        (Look::Outside, way)
            if clue
                .cells
                .first()
                .is_some_and(|&it| picture.board.size.step(it, way.reversed()).is_some()) =>
        {
            (0, 0)
        }
        (Look::Outside, _) => (outside_text(clue).width() + 1, 1),
        (Look::Stacked(depth), Offset { right: 0, .. }) => (0, usize::from(depth) + 1),
        (Look::Stacked(depth), _) => (stack_pitch * (usize::from(depth) + 1), 0),
        _ => (0, 0),
    };
    picture.clues.iter().map(margin).fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)))
}

fn stack_pitch(picture: &Picture) -> usize {
    1 + picture.clues.iter().map(|clue| clue.label().length()).max().unwrap_or(0)
}

impl Lattice<'_> {
    pub(super) fn clues(&mut self) {
        // Marks and totals go over the lines that they meet.
        let (lines, marks): (Vec<_>, Vec<_>) = self
            .picture
            .clues
            .iter()
            .partition(|clue| clue.look.style.is_line() || clue.look.style == Look::Shade);
        let stack_pitch = stack_pitch(self.picture);
        for clue in lines.into_iter().chain(marks).filter(|clue| !clue.cells.is_empty()) {
            match clue.look.style {
                Look::Hidden | Look::Gate => {}
                Look::Fence => self.fence(clue),
                Look::Outside => self.outside(clue),
                Look::Stacked(depth) => self.stacked(clue, depth.into(), stack_pitch),
                Look::Passage => self.passage(clue),
                Look::WhiteDot | Look::BlackDot | Look::Letter(_) => self.dot(clue),
                _ => self.on_cells(clue),
            }
        }
    }

    fn on_cells(&mut self, clue: &OwnedClue) {
        let (look, cells, ink) = (clue.look.style, &clue.cells[..], ink(clue));
        let ends = [cells[0], cells[cells.len() - 1]];
        let (ringed, ring) = match look {
            Look::Pill(length) => (&cells[..cells.len().min(length.into())], ["(", ")"]),
            Look::RingedLine => (&ends[..], ["(", ")"]),
            Look::Thermometer | Look::Arrow | Look::Leap => (&cells[..1], ["(", ")"]),
            Look::Circle => (cells, ["(", ")"]),
            Look::Shade => (cells, ["░", "░"]),
            Look::Square => (cells, ["⌊", "⌉"]),
            _ => (&cells[..0], ["", ""]),
        };
        for &cell in ringed {
            let ((x, y), width) =
                (self.at(place(cell)), self.figure_width.min(self.zoom.width - 2));
            self.canvas.put(x - width.div_ceil(2), y, ring[0], ink);
            self.canvas.put(x + width / 2 + 1, y, ring[1], ink);
            let (spot, (_, bulb)) = (self.spot(cell), style::BANDS[hue(clue)]);
            match look {
                _ if !self.is_on_screen => {}
                Look::Thermometer => self.canvas.tint(spot.columns(), spot.lines(), bulb),
                look if look.is_line() => self.canvas.tint(x - 1..x + 2, y..y + 1, bulb),
                _ => self.canvas.tint(spot.columns(), spot.lines(), style::SHADE),
            }
        }
        if look.is_line() {
            cells.windows(2).for_each(|pair| self.link(pair[0], pair[1], clue));
        }
        let first = if look == Look::Cage { cells.iter().min() } else { cells.first() };
        if let Some(&first) = first.filter(|_| clue.label() != Label::NONE) {
            let (spot, label) = (self.spot(first), clue.label().to_string());
            // With no line above its cell, a long label begins on the border to its left.
            let (x, y) = match self.zoom.has_gaps {
                true => (spot.x, spot.y - 1),
                false => (spot.x - usize::from(label.width() > 1), spot.y),
            };
            self.canvas.put(x, y, &label, ink);
        }
    }

    fn dot(&mut self, clue: &OwnedClue) {
        let (cells, label) = (&clue.cells, clue.label());
        let sum = cells.iter().map(|&cell| place(cell)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        let (across, down) = (sum.0 / cells.len() as i32, sum.1 / cells.len() as i32);
        let symbol = symbol(clue.look.style, cells).filter(|_| label.number.is_none());
        // A mark on one cell goes above it, as the digit needs the cell itself.
        let at = self.at((across, down - (across & down & 1)));
        self.centre(at, &format!("{}{label}", String::from_iter(symbol)), ink(clue));
    }

    /// Joins the middles of two cells that touch. An arrow says its way at each step.
    fn link(&mut self, from: Cell, to: Cell, clue: &OwnedClue) {
        let (a, b) = (place(from), place(to));
        let (dx @ -1..=1, dy @ -1..=1) = ((b.0 - a.0) / 2, (b.1 - a.1) / 2) else { return };
        let stroke = match (dx, dy) {
            (_, 0) => strokes(clue).0,
            (0, _) => strokes(clue).1,
            _ if dx == dy => "╲",
            _ => "╱",
        };
        let head = ["↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"][(3 * dy + dx + 4) as usize];
        let (start, end) = (self.at(a), self.at(b));
        let steps = if dy == 0 { start.0.abs_diff(end.0) } else { start.1.abs_diff(end.1) };
        let along =
            |from: usize, to: usize, step| (from * (steps - step) + to * step + steps / 2) / steps;
        // Across, the strokes leave room for a figure and its ring.
        let clear = if dy == 0 { self.figure_width / 2 + 2 } else { 1 }.min(steps / 2);
        let has_heads = matches!(clue.look.style, Look::Arrow | Look::Pill(_) | Look::DirectedLine);
        let head_step = if dy == 0 { steps - clear } else { steps / 2 };
        for step in (0..=steps).filter(|_| steps > 0) {
            let (x, y) = (along(start.0, end.0, step), along(start.1, end.1, step));
            let piece = match (stroke, self.canvas.glyph(x, y).character) {
                _ if step < clear || steps - step < clear => "",
                _ if has_heads && step == head_step => head,
                ("╲", Some('╱')) | ("╱", Some('╲')) => "╳",
                _ => stroke,
            };
            self.canvas.put(x, y, piece, ink(clue));
            if self.is_on_screen {
                let reach = usize::from(dy != 0);
                self.canvas.tint(x - reach..x + reach + 1, y..y + 1, style::BANDS[hue(clue)].0);
            }
        }
    }

    /// Where a clue's cells would have one more before their first, but only `across` half cells aside.
    pub(super) fn before(&self, clue: &OwnedClue, lines: i32) -> Place {
        let (first, way) = (place(clue.cells[0]), clue.look.direction.unwrap_or_default());
        (first.0 - i32::from(way.right), first.1 - lines * i32::from(way.down))
    }

    fn outside(&mut self, clue: &OwnedClue) {
        let (text, (across, row)) = (outside_text(clue), self.before(clue, 2));
        let ((x, y), width) = (self.at((across, row)), text.width());
        // Above and below the grid there is no border to keep clear of, and little room.
        let gap = usize::from((0..2 * i32::from(self.picture.board.size.height())).contains(&row));
        let way = clue.look.direction.unwrap_or_default();
        // A hole may hold a clue for each way, so that for the cells below stands on their border.
        let is_in_hole = self.picture.board.size.step(clue.cells[0], way.reversed()).is_some();
        let y =
            if is_in_hole && way == Offset::new(1, 0) { self.at((across, row + 1)).1 } else { y };
        let x = match way.right {
            1 => x.saturating_sub(width + gap),
            -1 => x + 2 * gap,
            _ => x - (width / 2).min(x),
        };
        self.canvas.put(x, y, &text, style::STRONG);
    }

    fn stacked(&mut self, clue: &OwnedClue, depth: usize, pitch: usize) {
        let ((x, y), label) = (self.at(self.before(clue, 2)), clue.label().to_string());
        let ink = style::of(clue.look.tone, |color| self.picture.color(color));
        match clue.look.direction.unwrap_or_default().right {
            0 => self.centre((x, y - depth), &label, ink),
            _ => _ = self.canvas.put(x - depth * pitch - label.width() - 1, y, &label, ink),
        }
    }

    /// A heavy border alone is hard to tell from those between tiles.
    fn fence(&mut self, clue: &OwnedClue) {
        let (spot, (x, y)) = (self.spot(clue.cells[0]), self.at(self.before(clue, 1)));
        if clue.look.direction.is_some_and(|way| way.down == 0) {
            spot.lines().for_each(|y| _ = self.canvas.put(x, y, "█", ink(clue)));
        } else if self.zoom.has_gaps {
            self.canvas.put(spot.x, y, &"█".repeat(spot.columns().len()), ink(clue));
        }
    }

    fn passage(&mut self, clue: &OwnedClue) {
        let way = clue.look.direction.unwrap_or_default();
        self.centre(self.at(self.before(clue, 1)), passage_arrow(way), style::STRONG);
    }
}

/// A label outside the grid, with an arrow if it looks along a diagonal.
fn outside_text(clue: &OwnedClue) -> String {
    let (label, Offset { right, down }) = (clue.label(), clue.look.direction.unwrap_or_default());
    match (right, down) {
        (1, 1) => format!("{label}↘"),
        (1, -1) => format!("{label}↗"),
        (-1, 1) => format!("↙{label}"),
        (-1, -1) => format!("↖{label}"),
        _ => label.to_string(),
    }
}

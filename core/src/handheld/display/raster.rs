//! A scene's shapes as pixels. The primitives of `embedded-graphics` would link its panics.

use core::fmt::{self, Write};

use super::canvas::{Area, Canvas, Font, PALE};
use crate::scene::{Align, Label, Pen, Point, Rgb, Shape, Surface, UNIT};
use crate::slices::Slice;

/// The parts of a pixel in which the centres of circles and texts are placed.
const FINE: i32 = 16;
/// A cell narrower than this has no room for a line between it and its neighbour's digit.
const ROOMY: i32 = 10;
const MOST_CORNERS: usize = 8;

pub(super) struct Raster<'c, 'a> {
    pub canvas: &'c mut Canvas<'a>,
    /// The pixel of the board's top left corner.
    pub origin: Point,
    /// The pixels of a cell.
    pub pitch: i32,
    /// Whether pale pieces are black, with white labels. As a pattern they would run together.
    pub has_dark_pieces: bool,
}

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().skip(1).chain(corners.first()).copied())
}

/// The whole pixel nearest to `fine` parts of one.
const fn nearest(fine: i32) -> i32 {
    (fine + FINE / 2).div_euclid(FINE)
}

impl Raster<'_, '_> {
    /// A length of the scene, in fine parts of a pixel.
    const fn length(&self, units: i32) -> i32 {
        (units * self.pitch * FINE).div_euclid(UNIT)
    }

    const fn fine(&self, Point { x, y }: Point) -> Point {
        Point::new(self.origin.x * FINE + self.length(x), self.origin.y * FINE + self.length(y))
    }

    pub const fn pixel(&self, point: Point) -> Point {
        let Point { x, y } = self.fine(point);
        Point::new(nearest(x), nearest(y))
    }

    /// Whether anything within a cell of `point` can be seen. It takes no division, which is slow.
    fn is_near(&self, Point { x, y }: Point) -> bool {
        let Area { left, top, right, bottom } = self.canvas.clip.grown(2 * self.pitch);
        let has = |from, to, origin: i32, at: i32| {
            ((from - origin) * UNIT..(to - origin) * UNIT).contains(&(at * self.pitch))
        };
        has(left, right, self.origin.x, x) && has(top, bottom, self.origin.y, y)
    }

    fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let Some(color) = pen.stroke else { return };
        let (from, to, width) = (self.pixel(from), self.pixel(to), nearest(self.length(pen.width)));
        let (across, down) = (to.x - from.x, to.y - from.y);
        let steps = across.abs().max(down.abs());
        let reach = Area::new(from.x.min(to.x), from.y.min(to.y), across.abs() + 1, down.abs() + 1);
        if reach.grown(width).within(self.canvas.clip).is_none() {
            return;
        }
        // In black and white the lines of a grid are dotted, so that heavy ones stand out.
        let is_dotted = self.canvas.is_mono && pen.width <= 20 && color != Rgb::BLACK;
        let period = if self.pitch < ROOMY { self.pitch } else { 2 };
        let mut phase = 0;
        for step in 0..=steps {
            let along = |by: i32| match by {
                0 => 0,
                _ if by.abs() == steps => step * by.signum(),
                _ => nearest((by * step * FINE).checked_div(steps).unwrap_or(0)),
            };
            let at = from + Point::new(along(across), along(down));
            let is_gap = is_dotted && phase != 0 && step != steps;
            phase = if phase + 1 == period { 0 } else { phase + 1 };
            match width {
                _ if pen.is_dashed && (at.x + at.y) & 3 == 0 => {}
                ..=2 => {
                    let dot = Area::new(at.x, at.y, width.max(1), width.max(1));
                    self.canvas.fill(dot, if is_gap { Rgb::WHITE } else { color });
                }
                _ => {
                    let centre = Point::new(at.x * FINE, at.y * FINE);
                    self.disc(centre, width * FINE / 2, Pen::solid(color));
                }
            }
        }
    }

    fn polygon(&mut self, corners: &[Point], pen: Pen) {
        if let Some(color) = pen.fill.filter(|_| corners.iter().any(|&corner| self.is_near(corner)))
        {
            let mut pixels = [Point::default(); MOST_CORNERS];
            for (pixel, &corner) in pixels.iter_mut().zip(corners) {
                *pixel = if self.has_dark_pieces {
                    self.off_the_grid(corner)
                } else {
                    self.pixel(corner)
                };
            }
            let is_piece = self.has_dark_pieces && color.lightness() >= PALE;
            self.fill(pixels.span(0..corners.len()), if is_piece { Rgb::BLACK } else { color });
        }
        edges(corners).for_each(|(from, to)| self.line(from, to, pen));
    }

    /// The pixel of `point`, or the next if that would close the gap between two cells.
    fn off_the_grid(&self, point: Point) -> Point {
        let (Point { x, y }, fine) = (self.pixel(point), self.fine(point));
        let nudged =
            |pixel: i32, fine: i32, origin: i32| match (pixel - origin).checked_rem(self.pitch) {
                Some(0) => pixel + (fine - pixel * FINE).signum(),
                _ => pixel,
            };
        Point::new(nudged(x, fine.x, self.origin.x), nudged(y, fine.y, self.origin.y))
    }

    /// Fills a convex polygon, its edges included, a row at a time.
    fn fill(&mut self, corners: &[Point], color: Rgb) {
        let Some(&first) = corners.first() else { return };
        let (top, bottom) = corners
            .iter()
            .fold((first.y, first.y), |(top, bottom), it| (top.min(it.y), bottom.max(it.y)));
        for y in top.max(self.canvas.clip.top)..self.canvas.clip.bottom.min(bottom + 1) {
            let (mut left, mut right) = (i32::MAX, i32::MIN);
            for (a, b) in edges(corners).filter(|(a, b)| a.y.min(b.y) <= y && y <= a.y.max(b.y)) {
                let along = ((b.x - a.x) * (y - a.y) * FINE).checked_div(b.y - a.y);
                let x = a.x + along.map_or(0, nearest);
                (left, right) = (left.min(x), right.max(x));
            }
            let row = Area { left, top: y, right: right + 1, bottom: y + 1 };
            self.canvas.fill_from((first.x, first.y), row, color);
        }
    }

    /// A circle whose outline ends at `outer` fine parts from `centre`.
    fn disc(&mut self, centre: Point, outer: i32, pen: Pen) {
        let rim = pen.stroke.map_or(0, |_| self.length(pen.width).max(FINE));
        for y in nearest(centre.y - outer)..=nearest(centre.y + outer) {
            let chord = |radius: i32| {
                let square = radius * radius.abs() - (y * FINE - centre.y).pow(2);
                let half = u32::try_from(square).ok()?.isqrt() as i32;
                let (left, right) = (centre.x - half + FINE - 1, centre.x + half + FINE);
                let (left, right) = (left.div_euclid(FINE), right.div_euclid(FINE));
                Some(Area { left, top: y, right, bottom: y + 1 })
            };
            let Some(whole) = chord(outer) else { continue };
            let inside = chord(outer - rim).unwrap_or(Area { left: whole.right, ..whole });
            pen.fill.into_iter().for_each(|color| self.canvas.fill(inside, color));
            if let Some(color) = pen.stroke {
                self.canvas.fill(Area { right: inside.left, ..whole }, color);
                self.canvas.fill(Area { left: inside.right, ..whole }, color);
            }
        }
    }

    fn text(&mut self, at: Point, label: Label<'_>, height: i32, align: Align, mut color: Rgb) {
        let (size, centre) = (self.length(height), self.fine(at));
        // Pencil marks lie so close that they need more room than other text does.
        let least = if height <= 250 && align == Align::Middle { 6 * FINE } else { 3 * FINE };
        if size < least {
            let Point { x, y } = self.pixel(at);
            return self.canvas.fill(Area::new(x, y, 1, 1), color);
        }
        let zoom = (size / FINE + 2) / 10;
        let font = if size < 15 * FINE / 2 { Font::SMALL } else { Font::large(zoom.max(1)) };
        let (width, rise) = font.extent(label.length() as i32);
        let before = match align {
            Align::Start => 0,
            Align::Middle => (width - 1) * FINE / 2,
            Align::End => (width - 1) * FINE,
        };
        // A label in a corner keeps clear of the line above it.
        let top = nearest(centre.y - (rise - 1) * FINE / 2 - 1) + i32::from(align == Align::Start);
        let area = Area::new(nearest(centre.x - before), top, width, rise);
        if self.canvas.is_mono && color != Rgb::WHITE {
            // Red is for mistakes, which are shown in reverse.
            let Rgb([red, green, _]) = color;
            color = if red > 0xB0 && green < 0x40 || self.has_dark_pieces {
                Rgb::WHITE
            } else {
                Rgb::BLACK
            };
            let has_margin = color == Rgb::WHITE && !self.has_dark_pieces || self.pitch >= ROOMY;
            self.canvas.fill(area.grown(has_margin.into()), color.contrast());
        }
        // Drawing cannot fail.
        let _ = write!(Typesetter { canvas: self.canvas, area, font, color }, "{label}");
    }
}

impl Surface for Raster<'_, '_> {
    fn draw(&mut self, shape: Shape<'_>, pen: Pen) {
        match shape {
            Shape::Line(from, to) => self.line(from, to, pen),
            Shape::Polygon(corners) => self.polygon(corners, pen),
            Shape::Circle(at, _) | Shape::Text { at, .. } if !self.is_near(at) => {}
            Shape::Circle(centre, radius) => {
                let outer = self.length(radius + pen.width / 2).max(if self.pitch > ROOMY {
                    9 * FINE / 4
                } else {
                    3 * FINE / 4
                });
                self.disc(self.fine(centre), outer, pen);
            }
            Shape::Text { at, label, height, align } => {
                self.text(at, label, height, align, pen.fill.unwrap_or(Rgb::BLACK));
            }
        }
    }
}

/// Draws characters in a row, from the left of `area`.
struct Typesetter<'c, 'a> {
    canvas: &'c mut Canvas<'a>,
    area: Area,
    font: Font,
    color: Rgb,
}

impl Write for Typesetter<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            self.canvas.glyph(character, self.area.left, self.area.top, self.font, self.color);
            self.area.left += self.font.advance();
        }
        Ok(())
    }
}

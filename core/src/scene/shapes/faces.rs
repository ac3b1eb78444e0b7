//! What is in the cells.

use super::{Align, Painter, Pen, Point, TRIANGLE, UNIT};
use crate::bits::Bits;
use crate::scene::{Face, Figure, Ground, Label, Rgb, Tiling, Tone};
use crate::{Cell, Offset, Player};

const RED: Rgb = Rgb::new(0xCC0000);
const HIGHLIGHT: Rgb = Rgb::new(0xFFD787);
const HALF: i32 = UNIT / 2;

type Faces<'a> = &'a dyn Fn(Cell) -> Face;

impl Painter<'_> {
    pub(super) fn grounds(&mut self, faces: Faces<'_>) {
        // On a larger board, holes are the space between grids.
        let are_holes_shaded = self.board.digits.is_some() && self.board.size.area() <= 16 * 16;
        for cell in self.board.size.cells() {
            let face = faces(cell);
            let fill = match (face.figure, face.ground) {
                (_, Ground::Hole) if are_holes_shaded => Some(Rgb::grey(0xE4)),
                (_, Ground::Hole) => continue,
                (_, Ground::Tile | Ground::Block { .. }) => {
                    self.piece(cell, faces);
                    continue;
                }
                (Figure::Ink(color), _) => Some(self.scene.color(color.max(1))),
                (Figure::Wall, _) => Some(Rgb::grey(0x66)),
                (Figure::Risk(percent), _) => Some(Rgb::heat(percent)),
                (Figure::Stone(..), _) => None,
                _ if face.is_highlighted => Some(HIGHLIGHT),
                (_, Ground::Cover(weight)) => {
                    Some(Rgb::grey(if weight == 1 { 0xDD } else { 0xBB }))
                }
                (Figure::Clear, _) => Some(self.scene.color(0)).filter(|&it| it != Rgb::WHITE),
                _ => None,
            };
            let has_outline =
                matches!(self.board.tiling, Tiling::Squares | Tiling::Hexagons | Tiling::Triangles)
                    && self.board.boxes.is_none();
            let pen =
                if has_outline { Some(Pen { fill, ..Pen::THIN }) } else { fill.map(Pen::solid) };
            pen.into_iter().for_each(|pen| self.outline(cell, pen));
        }
    }

    fn outline(&mut self, cell: Cell, pen: Pen) {
        /// From the centre of a hexagon to its corners.
        const R: i32 = 577;
        let hexagon =
            [(0, -R), (HALF, -R / 2), (HALF, R / 2), (0, R), (-HALF, R / 2), (-HALF, -R / 2)];
        match self.board.tiling {
            Tiling::Hexagons => self.polygon(self.centre(cell), hexagon, pen),
            Tiling::Triangles => {
                let Point { x, y } = TRIANGLE;
                let base = if Tiling::Triangles.points_up(cell) { y } else { -y };
                self.polygon(self.centre(cell), [(-x, base), (x, base), (0, -2 * base)], pen);
            }
            _ => self.square(self.centre(cell), HALF, pen),
        }
    }

    /// The part of a piece on `cell`, and what joins it to the parts after it.
    fn piece(&mut self, cell: Cell, faces: Faces<'_>) {
        const REACH: Point = Point::new(HALF - 60, HALF - 60);
        let (face, size) = (faces(cell), self.board.size);
        let pen = Pen::solid(match face.ground {
            _ if face.is_highlighted => HIGHLIGHT,
            Ground::Block { is_target: true } => Rgb::new(0xE8A598),
            _ => Rgb::grey(0xDC),
        });
        let part = |down, right| {
            let is_joined = |other: &Cell| {
                *other == cell || face.ground != Ground::Tile && faces(*other).figure == face.figure
            };
            size.step(cell, Offset::new(down, right)).filter(is_joined)
        };
        let (right, below) = (part(0, 1), part(1, 0));
        let ends = [right.or(Some(cell)), below, right.and(below).and(part(1, 1))];
        for end in ends.into_iter().flatten() {
            self.rectangle(self.centre(cell) - REACH, self.centre(end) + REACH, pen);
        }
    }

    pub(super) fn figures(&mut self, faces: Faces<'_>) {
        for cell in self.board.size.cells() {
            let (face, at) = (faces(cell), self.centre(cell));
            self.figure(at, face);
            if let Ground::Cover(weight @ (..=0 | 2..)) = face.ground {
                let label = Label { number: Some(weight.into()), text: "×" };
                self.text(at + Point::new(420, 300), label, 220, Align::End, Rgb::grey(0x33));
            }
            // These hide the ground that would show it.
            if face.is_highlighted && matches!(face.figure, Figure::Stone(..)) {
                self.circle(at, 470, Pen::line(RED, 70));
            } else if face.is_highlighted && matches!(face.figure, Figure::Ink(_) | Figure::Risk(_))
            {
                self.circle(at, 280, Pen::line(HIGHLIGHT, 120));
            }
            if face.has_cursor {
                self.outline(cell, Pen::line(self.ink(Tone::Entered), 100));
            }
        }
    }

    fn figure(&mut self, at: Point, Face { figure, tone, ground, .. }: Face) {
        let (ink, height) = (self.ink(tone), if ground == Ground::Paper { 600 } else { 500 });
        match figure {
            Figure::Number(number) => self.fit(at, Label::number(number.into()), height, 650, ink),
            Figure::Letter(letter) => {
                let mut bytes = [0; 4];
                self.fit(
                    at,
                    Label::text(char::from(letter).encode_utf8(&mut bytes)),
                    height,
                    650,
                    ink,
                );
            }
            Figure::Text(text) => self.fit(at, Label::text(text.as_str()), height, 720, ink),
            Figure::Candidates(digits) => self.candidates(at, digits),
            Figure::Cross => self.cross(at, 250, Pen::line(ink, 60)),
            Figure::Forbidden => self.cross(at, 200, Pen::line(RED, 70)),
            Figure::Flag => {
                self.polygon(at, [(-120, -300), (280, -120), (-120, 60)], Pen::solid(RED));
                let pole = (at + Point::new(-120, -300), at + Point::new(-120, 300));
                self.line(pole.0, pole.1, Pen::line(Rgb::BLACK, 50));
                if tone == Tone::Wrong {
                    self.cross(at, 330, Pen::line(Rgb::BLACK, 50));
                }
            }
            Figure::Mine | Figure::Risk(100..) => self.circle(at, 240, Pen::solid(ink)),
            Figure::Start => self.circle(at, 200, Pen::line(ink, 70)),
            Figure::Risk(0) => self.fit(at, Label::text("safe"), 320, 800, ink),
            Figure::Risk(percent) => {
                self.fit(at, Label { number: Some(percent.into()), text: "%" }, 340, 800, ink);
            }
            Figure::Stone(player, number) => {
                let fill = if player == Player::Black { Rgb::BLACK } else { Rgb::WHITE };
                self.circle(at, 450, Pen::line(Rgb::BLACK, 40).filled(fill));
                match number {
                    0 if tone == Tone::Recent => self.circle(at, 120, Pen::solid(fill.contrast())),
                    0 => {}
                    _ => self.fit(at, Label::number(number.into()), 420, 700, fill.contrast()),
                }
            }
            Figure::Empty | Figure::Clear | Figure::Ink(_) | Figure::Wall => {}
        }
    }

    /// Each digit has a place of its own in the cell.
    fn candidates(&mut self, at: Point, digits: u16) {
        let (least, greatest) = self.board.digits.unwrap_or((1, 9));
        let (across, pitch) = if greatest - least >= 9 { (4, 200) } else { (3, 250) };
        let first = -pitch * (across - 1) / 2;
        for index in digits.ones().map(|index| index as i32) {
            let place =
                Point::new(first + pitch * (index % across), first + pitch * (index / across));
            let label = Label::number(index + i32::from(least));
            self.fit(at + place, label, pitch, pitch, self.ink(Tone::Entered));
        }
    }

    fn cross(&mut self, at: Point, half: i32, pen: Pen) {
        for arm in [Point::new(half, half), Point::new(half, -half)] {
            self.line(at - arm, at + arm, pen);
        }
    }
}

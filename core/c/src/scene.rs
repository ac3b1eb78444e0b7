//! Faces and shapes, as `gridlet.h` lays them out.

use core::ffi::c_void;

use gridlet_core::Player;
use gridlet_core::scene::{Align, Face, Figure, Ground, Label, Pen, Rgb, Shape, Surface, Tone};

use crate::text;

#[repr(C)]
pub struct FlatFace {
    figure: u8,
    is_covered: bool,
    is_given: bool,
    is_wrong: bool,
    is_highlighted: bool,
    value: u16,
    text: [u8; 16],
}

impl From<Face> for FlatFace {
    fn from(face: Face) -> Self {
        let (figure, value) = match face.figure {
            _ if face.ground == Ground::Hole => (13, 0),
            Figure::Number(number) => (1, number),
            Figure::Letter(_) | Figure::Text(_) => (2, 0),
            Figure::Candidates(marks) => (3, marks),
            Figure::Ink(color) => (4, color.into()),
            Figure::Cross => (5, 0),
            Figure::Flag => (6, 0),
            Figure::Mine => (7, 0),
            Figure::Start => (8, 0),
            Figure::Stone(Player::Black, _) => (9, 0),
            Figure::Stone(Player::White, _) => (10, 0),
            Figure::Forbidden => (11, 0),
            Figure::Wall => (12, 0),
            _ => (0, 0),
        };
        Self {
            figure,
            is_covered: matches!(face.ground, Ground::Cover(_)),
            is_given: face.tone == Tone::Given,
            is_wrong: matches!(face.tone, Tone::Wrong | Tone::Fatal),
            is_highlighted: face.is_highlighted,
            value,
            text: match face.figure {
                Figure::Letter(letter) => text::array(char::from(letter)),
                Figure::Text(words) => text::array(words.as_str()),
                _ => [0; _],
            },
        }
    }
}

#[repr(C)]
pub struct FlatShape {
    kind: u8,
    count: u8,
    is_dashed: bool,
    points: [[i32; 2]; 8],
    size: i32,
    stroke_width: i32,
    stroke: i32,
    fill: i32,
    text: [u8; 32],
}

pub type Draw = extern "C" fn(*mut c_void, &FlatShape);

pub struct ShapeSink {
    pub draw: Draw,
    pub context: *mut c_void,
}

impl Surface for ShapeSink {
    fn draw(&mut self, shape: Shape<'_>, pen: Pen) {
        let (kind, corners, size, label): (_, &[_], _, _) = match shape {
            Shape::Line(from, to) => (0, &[from, to], 0, Label::NONE),
            Shape::Polygon(corners) => (1, corners, 0, Label::NONE),
            Shape::Circle(centre, radius) => (2, &[centre], radius, Label::NONE),
            Shape::Text { at, label, height, align: Align::Start } => (3, &[at], height, label),
            Shape::Text { at, label, height, align: Align::Middle } => (4, &[at], height, label),
            Shape::Text { at, label, height, align: Align::End } => (5, &[at], height, label),
        };
        let mut points = [[0; 2]; _];
        points.iter_mut().zip(corners).for_each(|(point, corner)| *point = [corner.x, corner.y]);
        let number = |Rgb([red, green, blue])| i32::from_be_bytes([0, red, green, blue]);
        let flat = FlatShape {
            kind,
            count: corners.len().min(points.len()) as u8,
            is_dashed: pen.is_dashed,
            points,
            size,
            stroke_width: pen.width,
            stroke: pen.stroke.map_or(-1, number),
            fill: pen.fill.map_or(-1, number),
            text: text::array(label),
        };
        (self.draw)(self.context, &flat);
    }
}

//! Shapes that are kept until it is known how large they are, and so where they go.

use gridlet_core::scene::{self, Align, Label, Pen, Point, Rgb, Shape, Surface, UNIT};
use unicode_width::UnicodeWidthStr;

use crate::render::{Picture, printable, wrap};

/// The length of a dash, and of the gap after it.
pub(super) const DASH: i32 = 80;

/// A [`Shape`] that owns its parts.
pub(super) enum Element {
    Line(Point, Point),
    Polygon(Vec<Point>),
    Circle(Point, i32),
    /// Its point is on its baseline.
    Text {
        at: Point,
        text: String,
        height: i32,
        align: Align,
    },
}

/// Elements, and the rectangle that they cover.
#[derive(Default)]
pub(super) struct Drawing {
    pub elements: Vec<(Element, Pen)>,
    pub least: Point,
    pub most: Point,
}

/// A drawing on a page, scaled and then moved.
pub(super) struct Placed {
    pub drawing: Drawing,
    pub scale: f32,
    pub shift: Point,
}

pub(super) type Page = Vec<Placed>;

/// About how wide `text` is in a font of `height`.
pub(super) fn text_width(text: &str, height: i32) -> i32 {
    height * 3 / 5 * text.width() as i32
}

impl Surface for Drawing {
    fn draw(&mut self, shape: Shape<'_>, pen: Pen) {
        let element = match shape {
            Shape::Line(from, to) => {
                self.cover(&[from, to]);
                Element::Line(from, to)
            }
            Shape::Polygon(corners) => {
                self.cover(corners);
                Element::Polygon(corners.to_vec())
            }
            Shape::Circle(at, radius) => {
                self.cover(&[at - Point::new(radius, radius), at + Point::new(radius, radius)]);
                Element::Circle(at, radius)
            }
            Shape::Text { at, label, height, align } => {
                let text = printable(&label.to_string()).replace('\n', " ");
                let width = text_width(&text, height);
                let before = match align {
                    Align::Start => 0,
                    Align::Middle => width / 2,
                    Align::End => width,
                };
                let corner = at - Point::new(before, height / 2);
                self.cover(&[corner, corner + Point::new(width, height)]);
                Element::Text { at: at + Point::new(0, height * 36 / 100), text, height, align }
            }
        };
        self.elements.push((element, pen));
    }
}

impl Drawing {
    /// The picture with its key and its words below it, in the measure of its scene.
    pub fn of(picture: &Picture) -> Self {
        const WORD_COLUMNS: i32 = 48;
        let mut drawing = Self::default();
        scene::draw(picture, &mut drawing);
        let (width, mut y) = (drawing.most.x.max(4 * UNIT), drawing.most.y + UNIT / 2);
        for (clue, line) in picture.key() {
            let (style, family) = (clue.look.style, clue.look.family);
            scene::draw_sample(style, family, Point::new(300, y), &mut drawing);
            for line in wrap(&line, (width / text_width(" ", 280)) as usize) {
                drawing.text(Point::new(800, y), &line, 280, Align::Start);
                y += 400;
            }
        }
        let height = width * 5 / 3 / WORD_COLUMNS;
        for line in picture.words.iter().flat_map(|words| wrap(words, WORD_COLUMNS as usize)) {
            drawing.text(Point::new(0, y), &line, height, Align::Start);
            y += height * 7 / 5;
        }
        drawing
    }

    pub fn extent(&self) -> Point {
        self.most - self.least
    }

    /// The size of its smallest font.
    pub fn finest_print(&self) -> i32 {
        let height = |(element, _): &(Element, Pen)| match element {
            Element::Text { height, .. } => Some(*height),
            _ => None,
        };
        self.elements.iter().filter_map(height).min().unwrap_or(UNIT)
    }

    pub fn text(&mut self, at: Point, text: &str, height: i32, align: Align) {
        if !text.is_empty() {
            let label = Label::text(text);
            self.draw(Shape::Text { at, label, height, align }, Pen::solid(Rgb::BLACK));
        }
    }

    fn cover(&mut self, points: &[Point]) {
        for &Point { x, y } in points {
            self.least = Point::new(self.least.x.min(x), self.least.y.min(y));
            self.most = Point::new(self.most.x.max(x), self.most.y.max(y));
        }
    }
}

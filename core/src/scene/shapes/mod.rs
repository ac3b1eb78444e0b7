//! A scene as lines, polygons, circles and texts, for paper and for pixels.

mod board;
mod clues;
mod faces;

use core::ops::{Add, Sub};

use super::{Board, Label, Rgb, Scene, Style, Tiling, Tone};
use crate::slices::Slice;
use crate::{Cell, Offset};

/// The width of a cell, in the measure of points, radii and pens.
pub const UNIT: i32 = 1000;

/// From the centre of a triangle to a corner of its base. It is wider than a unit, to hold a figure.
const TRIANGLE: Point = Point::new(750, 433);

/// Right and down from the board's top left corner. Clues and labels may lie before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// To the right.
    pub x: i32,
    /// Down.
    pub y: i32,
}

impl Point {
    /// The point `x` to the right and `y` down.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// `distance` along each axis that `offset` moves on.
    fn along(offset: Offset, distance: i32) -> Self {
        let step = |by: i8| i32::from(by.signum()) * distance;
        Self::new(step(offset.right), step(offset.down))
    }

    /// A quarter turn about the origin.
    const fn turned(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// One thing to draw.
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    /// From one point to another, with round ends.
    Line(Point, Point),
    /// A convex polygon.
    Polygon(&'a [Point]),
    /// A centre and a radius.
    Circle(Point, i32),
    /// Text in the colour of the pen's fill, centred vertically on its point.
    Text {
        /// Where it is.
        at: Point,
        /// What it says.
        label: Label<'a>,
        /// The size of its font.
        height: i32,
        /// Which part of it lies at the point.
        align: Align,
    },
}

/// Which part of a text lies at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    Start,
    /// Its middle.
    Middle,
    /// Its right end.
    End,
}

/// How a shape is outlined and filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    /// The colour of the outline.
    pub stroke: Option<Rgb>,
    /// The width of the outline.
    pub width: i32,
    /// The colour inside.
    pub fill: Option<Rgb>,
    /// Whether the outline has gaps.
    pub is_dashed: bool,
}

impl Pen {
    const THIN: Self = Self::line(Rgb::grey(0x77), 20);
    const THICK: Self = Self::line(Rgb::BLACK, 60);

    /// Only an outline.
    pub const fn line(stroke: Rgb, width: i32) -> Self {
        Self { stroke: Some(stroke), width, fill: None, is_dashed: false }
    }

    /// Only a filling.
    pub const fn solid(fill: Rgb) -> Self {
        Self { stroke: None, width: 0, fill: Some(fill), is_dashed: false }
    }

    const fn filled(self, fill: Rgb) -> Self {
        Self { fill: Some(fill), ..self }
    }
}

/// What a renderer implements. Later shapes cover earlier ones.
pub trait Surface {
    /// Draws `shape`.
    fn draw(&mut self, shape: Shape<'_>, pen: Pen);
}

/// Draws all of `scene`.
pub fn draw(scene: &dyn Scene, surface: &mut dyn Surface) {
    let board = scene.board();
    let mut painter = Painter { scene, board, surface, origin: Point::default(), shrink: 0 };
    let face = |cell| scene.face(cell);
    painter.grounds(&face);
    scene.clues(&mut |clue| painter.clue_under_lines(clue));
    painter.lines();
    painter.names();
    scene.clues(&mut |clue| painter.clue_over_lines(clue));
    painter.figures(&face);
    if board.has_goal {
        let left = UNIT * i32::from(board.size.width()) + 800;
        painter.text(Point::new(left, 200), Label::text("goal"), 300, Align::Start, Rgb::BLACK);
        let (mut painter, goal) =
            (Painter { origin: Point::new(left, 500), shrink: 1, ..painter }, |at| scene.goal(at));
        painter.grounds(&goal);
        painter.lines();
        painter.figures(&goal);
    }
}

/// Draws a clue of `style` and `family` for a key, half a cell wide, around `centre`.
pub fn draw_sample(style: Style, family: u8, centre: Point, surface: &mut dyn Surface) {
    clues::sample(style, family, centre, surface);
}

/// Draws a board with its corner at `origin`, and halved `shrink` times.
struct Painter<'a> {
    scene: &'a dyn Scene,
    board: Board,
    surface: &'a mut dyn Surface,
    origin: Point,
    shrink: u8,
}

impl Board {
    /// Where [`draw`] puts the middle of `cell`.
    pub fn centre(self, cell: Cell) -> Point {
        /// Rows of hexagons lie closer than their width.
        const HEXAGON_PITCH: i32 = 866;
        let (column, row) = (i32::from(cell.column), i32::from(cell.row));
        match self.tiling {
            Tiling::Hexagons => {
                Point::new(UNIT * column + UNIT / 2 * (1 + row % 2), HEXAGON_PITCH * row + UNIT / 2)
            }
            Tiling::Triangles => {
                let thirds = 3 * row + 1 + i32::from(Tiling::Triangles.points_up(cell));
                Point::new(TRIANGLE.x * (column + 1), TRIANGLE.y * thirds)
            }
            _ => Point::new(UNIT * column + UNIT / 2, UNIT * row + UNIT / 2),
        }
    }
}

impl Painter<'_> {
    fn centre(&self, cell: Cell) -> Point {
        self.board.centre(cell)
    }

    fn ink(&self, tone: Tone) -> Rgb {
        const HUES: [u32; 6] = [0x1D5FBF, 0x1E7B2E, 0xC02020, 0x6A2FA0, 0xA85400, 0x00706A];
        match tone {
            Tone::Entered => Rgb::new(HUES[0]),
            Tone::Right => Rgb::new(HUES[1]),
            Tone::Wrong | Tone::Fatal => Rgb::new(HUES[2]),
            Tone::Faint => Rgb::grey(0x88),
            Tone::Hue(hue) => Rgb::new(HUES.at(hue % 6)),
            Tone::Color(color) => self.scene.color(color),
            Tone::Plain | Tone::Given | Tone::Recent => Rgb::BLACK,
        }
    }

    fn place(&self, Point { x, y }: Point) -> Point {
        self.origin + Point::new(x >> self.shrink, y >> self.shrink)
    }

    fn draw(&mut self, shape: Shape<'_>, pen: Pen) {
        self.surface.draw(shape, Pen { width: pen.width >> self.shrink, ..pen });
    }

    fn line(&mut self, from: Point, to: Point, pen: Pen) {
        self.draw(Shape::Line(self.place(from), self.place(to)), pen);
    }

    /// A polygon whose `corners` are measured from `at`.
    fn polygon<const N: usize>(&mut self, at: Point, corners: [(i32, i32); N], pen: Pen) {
        self.draw(Shape::Polygon(&corners.map(|(x, y)| self.place(at + Point::new(x, y)))), pen);
    }

    /// The rectangle that two opposite corners span.
    fn rectangle(&mut self, a: Point, b: Point, pen: Pen) {
        self.polygon(Point::default(), [(a.x, a.y), (b.x, a.y), (b.x, b.y), (a.x, b.y)], pen);
    }

    fn square(&mut self, centre: Point, half: i32, pen: Pen) {
        self.rectangle(centre - Point::new(half, half), centre + Point::new(half, half), pen);
    }

    fn circle(&mut self, centre: Point, radius: i32, pen: Pen) {
        self.draw(Shape::Circle(self.place(centre), radius >> self.shrink), pen);
    }

    fn text(&mut self, at: Point, label: Label<'_>, height: i32, align: Align, color: Rgb) {
        let (at, height) = (self.place(at), height >> self.shrink);
        self.draw(Shape::Text { at, label, height, align }, Pen::solid(color));
    }

    /// Centred text, made smaller where it would be wider than `room`.
    fn fit(&mut self, at: Point, label: Label<'_>, height: i32, room: i32, color: Rgb) {
        let fitting = (room * 5 / 3).checked_div(label.length() as i32).unwrap_or(height);
        self.text(at, label, height.min(fitting), Align::Middle, color);
    }
}

//! How large a scene is drawn, and which part of it is seen.

use super::canvas::{Area, Canvas};
use super::raster::Raster;
use crate::Cell;
use crate::scene::{self, Board, Clue, Face, Figure, Label, Pen, Point, Rgb, Scene, Shape};
use crate::scene::{Style, Surface, Tiling, Tone, UNIT};

/// The pixels of a cell beyond which nothing is gained.
const LARGEST: i32 = 48;
const CURSOR: Rgb = Rgb::new(0x1D5FBF);

/// Which part of a scene is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    All,
    /// All but the goal.
    Play,
    /// Nothing that stands beside the board, but for single clues.
    Board,
    Goal,
}

/// A scene as a display shows it.
#[derive(Clone, Copy)]
pub(super) struct Viewport<'s> {
    scene: &'s dyn Scene,
    board: Board,
    /// The cells of a hint.
    pub highlights: &'s [Cell],
    part: Part,
    is_mono: bool,
    /// Only cells whose centres lie in this have their faces asked for, which is slow in some games.
    seen: Area,
    /// Whether it is drawn too small for its clues.
    hides_clues: bool,
    /// The box around its shapes, in the scene's units.
    bounds: Area,
    /// The fewest pixels of a cell at which it can be read.
    pub legible: i32,
}

impl<'s> Viewport<'s> {
    pub fn new(scene: &'s dyn Scene, part: Part, is_mono: bool) -> Self {
        let board @ Board { size, .. } = scene.board();
        // Stones lie on the last lines, and so reach past them.
        let far = board.centre(Cell::new(size.height() - 1, size.width() - 1));
        let bounds = Area::new(0, 0, far.x + UNIT / 2, far.y + UNIT / 2);
        let mut blank = Self {
            scene,
            board,
            highlights: &[],
            part,
            is_mono,
            seen: Area::new(0, 0, 0, 0),
            hides_clues: false,
            bounds,
            legible: 0,
        };
        scene::draw(&{ blank }, &mut blank.bounds);
        Self { legible: blank.least_pitch(), ..blank }
    }

    fn sees(&self, cell: Cell) -> bool {
        let Point { x, y } = self.board.centre(cell);
        Area::new(x, y, 1, 1).within(self.seen).is_some()
    }

    fn least_pitch(&self) -> i32 {
        let of_text = |label: Label<'_>| 4 * label.length().min(5) as i32 + 3;
        let board = self.board();
        let mut least = match board {
            Board { has_goal: true, .. } => 24,
            Board { is_lettered: true, .. } => 10,
            // Ink and crosses need less room than digits.
            Board { has_stacks: true, .. } => 4,
            Board { tiling: Tiling::Hexagons | Tiling::Triangles, .. } => 12,
            Board { digits: Some((_, most)), .. } => of_text(Label::number(most.into())),
            _ => 7,
        };
        for cell in board.size.cells().filter(|_| board.digits.is_none()) {
            least = least.max(match self.scene.face(cell).figure {
                Figure::Number(number) => of_text(Label::number(number.into())),
                Figure::Text(text) => of_text(Label::text(text.as_str())) + 4,
                _ => 0,
            });
        }
        self.scene.clues(&mut |clue| {
            least = least.max(match clue.style {
                Style::Hidden | Style::Shade | Style::Passage => 0,
                Style::Fence | Style::Gate | Style::Leap => 0,
                Style::Stacked(_) if self.part != Part::Board => of_text(clue.label) - 2,
                Style::Stacked(_) if self.is_mono && matches!(clue.tone, Tone::Color(_)) => 7,
                Style::Stacked(_) => 0,
                Style::Outside => 12,
                _ if clue.label != Label::NONE => 20,
                _ => 15,
            });
        });
        least
    }

    /// The most pixels of a cell at which all of it fits `area`.
    pub fn fitting(&self, area: Area) -> i32 {
        let most = |pixels: i32, units: i32| ((pixels - 1) * UNIT).checked_div(units).unwrap_or(0);
        let (across, down) =
            (most(area.width(), self.bounds.width()), most(area.height(), self.bounds.height()));
        across.min(down).clamp(2, LARGEST)
    }

    /// Draws it in the clip of `canvas`, scrolled so that `cursor` is as near the middle as can be.
    pub fn draw(&self, canvas: &mut Canvas<'_>, pitch: i32, cursor: Option<Cell>) {
        let (board, clip, bounds) = (self.board(), canvas.clip, self.bounds);
        let focus = cursor.map_or(Point::default(), |cell| board.centre(cell));
        let origin = |first: i32, last: i32, units: [i32; 3]| {
            let [from, to, focus] = units.map(|it| (it * pitch + UNIT / 2).div_euclid(UNIT));
            let (at_start, at_end) = (first - from, last - to);
            match at_start <= at_end {
                true => (at_start + at_end) / 2,
                false => ((first + last) / 2 - focus).min(at_start).max(at_end),
            }
        };
        let origin = Point::new(
            origin(clip.left, clip.right - 1, [bounds.left, bounds.right, focus.x]),
            origin(clip.top, clip.bottom - 1, [bounds.top, bounds.bottom, focus.y]),
        );
        let [left, top, right, bottom] = [
            clip.left - origin.x,
            clip.top - origin.y,
            clip.right - origin.x,
            clip.bottom - origin.y,
        ]
        .map(|pixels| (pixels * UNIT).checked_div(pitch).unwrap_or(0));
        let seen = Area { left, top, right, bottom }.grown(UNIT);
        let view = Self { seen, hides_clues: pitch < self.legible && !board.has_stacks, ..*self };
        let has_dark_pieces = self.is_mono && board.tiling == Tiling::Tray;
        let mut raster = Raster { canvas, origin, pitch, has_dark_pieces };
        scene::draw(&view, &mut raster);

        let outline = |raster: &Raster<'_, '_>, cell| {
            let corner = raster.pixel(board.centre(cell) - Point::new(UNIT / 2, UNIT / 2));
            Area::new(corner.x, corner.y, pitch + 1, pitch + 1)
        };
        if self.is_mono && self.part != Part::Goal {
            let stands_out = |cell: &Cell| {
                self.highlights.contains(cell)
                    || view.sees(*cell) && self.scene.face(*cell).is_highlighted
            };
            for cell in board.size.cells().filter(stands_out) {
                let area = outline(&raster, cell);
                brackets(raster.canvas, area);
            }
        }
        if let Some(area) = cursor.map(|cell| outline(&raster, cell)) {
            canvas.frame(area, CURSOR);
            // A second frame tells it from a heavy line, and a pale one from the ink beside it.
            canvas.frame(area.grown(1), if pitch < 7 { Rgb::WHITE } else { CURSOR });
            if has_dark_pieces {
                canvas.frame(area.grown(-1), Rgb::WHITE);
                canvas.frame(area.grown(-2), Rgb::WHITE);
            }
        }
    }
}

/// Marks the corners of `area`, where there is no colour to highlight it with.
fn brackets(canvas: &mut Canvas<'_>, area: Area) {
    let arm = (area.width() / 3).max(2);
    canvas.frame(area, Rgb::WHITE);
    for (x, left) in [(area.left, area.left), (area.right - 1, area.right - arm)] {
        for (y, top) in [(area.top, area.top), (area.bottom - 1, area.bottom - arm)] {
            canvas.fill(Area::new(left, y, arm, 1), Rgb::BLACK);
            canvas.fill(Area::new(x, top, 1, arm), Rgb::BLACK);
        }
    }
}

impl Scene for Viewport<'_> {
    fn board(&self) -> Board {
        let board = self.board;
        let has_goal = board.has_goal && self.part == Part::All;
        let is_lettered = board.is_lettered && matches!(self.part, Part::All | Part::Play);
        Board { has_goal, is_lettered, ..board }
    }

    fn face(&self, cell: Cell) -> Face {
        let mut face = match self.part {
            _ if !self.sees(cell) => return Face::EMPTY,
            Part::Goal => self.scene.goal(cell),
            _ => self.scene.face(cell),
        };
        face.is_highlighted |= self.highlights.contains(&cell);
        if self.is_mono {
            face.is_highlighted = false;
            if let Tone::Hue(_) | Tone::Color(_) = face.tone {
                face.tone = Tone::Plain;
            }
            // The letter that the clues give a colour.
            if let Figure::Ink(color @ 1..=26) = face.figure {
                face.figure = Figure::Letter(b'a' + color - 1);
            }
        }
        face
    }

    fn region(&self, cell: Cell) -> u16 {
        self.scene.region(cell)
    }

    fn goal(&self, cell: Cell) -> Face {
        self.scene.goal(cell)
    }

    fn clues(&self, visit: &mut dyn FnMut(&Clue<'_>)) {
        self.scene.clues(&mut |clue| match (self.part, clue.style, clue.tone) {
            _ if self.hides_clues => {}
            (Part::Goal, ..) | (Part::Board, Style::Stacked(_), _) => {}
            (.., Tone::Color(_)) if self.is_mono => visit(&Clue { tone: Tone::Given, ..*clue }),
            _ => visit(clue),
        });
    }

    fn color(&self, color: u8) -> Rgb {
        if self.is_mono { Rgb::stock(color.min(1)) } else { self.scene.color(color) }
    }
}

/// Grows to take in each shape.
impl Surface for Area {
    fn draw(&mut self, shape: Shape<'_>, _: Pen) {
        let mut take = |Point { x, y }, across: i32, down: i32| {
            (self.left, self.right) = (self.left.min(x - across), self.right.max(x + across));
            (self.top, self.bottom) = (self.top.min(y - down), self.bottom.max(y + down));
        };
        match shape {
            Shape::Line(from, to) => [from, to].into_iter().for_each(|end| take(end, 0, 0)),
            Shape::Polygon(corners) => corners.iter().for_each(|&corner| take(corner, 0, 0)),
            Shape::Circle(centre, radius) => take(centre, radius, radius),
            Shape::Text { at, label, height, align } => {
                let half = height * label.length() as i32 * 2 / 5;
                let shift = match align {
                    scene::Align::Start => half,
                    scene::Align::Middle => 0,
                    scene::Align::End => -half,
                };
                take(at + Point::new(shift, 0), half, height * 3 / 5);
            }
        }
    }
}

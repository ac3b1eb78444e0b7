//! A grid with a gap around every cell, for borders, lines and dots, at any size.
//!
//! Places are counted in half cells: the top left corner is `(0, 0)`, and the first cell `(1, 1)`.

mod borders;
mod clues;
mod marks;

use anstyle::Style;
use gridlet_core::Cell;
use gridlet_core::scene::{Face, Figure, Ground, Scene, Style as Look, Tiling};
use unicode_width::UnicodeWidthStr;

pub(super) use self::clues::sample;
pub(super) use self::marks::Marks;
use super::{Figures, Zoom};
use crate::notation::column_letters;
use crate::render::{Canvas, Picture, Spot, style};

/// Half cells right and down.
type Place = (i32, i32);

/// The narrowest cell that has room for a ring around its digit and a line on either side.
const TEXT_WIDTH: usize = 5;

/// Without a `zoom` it is for plain text: one line high, and as wide as its figures are.
pub(super) fn paint(picture: &Picture, figures: &Figures<'_>, zoom: Option<Zoom>) -> Canvas {
    let mut lattice = Lattice::new(picture, figures, zoom);
    lattice.borders();
    lattice.labels();
    lattice.clues();
    let marks = Marks::places(picture, lattice.zoom).filter(|_| zoom.is_some());
    picture.board.size.cells().for_each(|cell| lattice.cell(cell, figures, marks.as_deref()));
    lattice.underlines();
    lattice.canvas
}

struct Lattice<'a> {
    canvas: Canvas,
    picture: &'a Picture,
    zoom: Zoom,
    is_on_screen: bool,
    /// The columns of a figure, and its line within its cell.
    figure_width: usize,
    figure_line: usize,
    /// The column of the left border.
    left: usize,
    /// The first line of each row, and of one more.
    tops: Vec<usize>,
    groups: Vec<Option<usize>>,
}

fn place(cell: Cell) -> Place {
    (2 * i32::from(cell.column) + 1, 2 * i32::from(cell.row) + 1)
}

impl<'a> Lattice<'a> {
    fn new(picture: &'a Picture, figures: &Figures<'_>, asked: Option<Zoom>) -> Self {
        let size = picture.board.size;
        let figure_width = figures.widest().max(size.width().to_string().len());
        let for_text = Zoom { width: TEXT_WIDTH.max(figure_width + 2), height: 1, has_gaps: true };
        let (zoom, marks) = (asked.unwrap_or(for_text), Marks::of(picture));
        // Under a cage's total there is more room than beside it.
        let is_lowered = !zoom.has_gaps && marks.label_width > 0 && !marks.has_links;
        let (margin, lines) = clues::margins(picture);
        let has_label_line = (zoom.has_gaps || lines > 0) && !picture.board.has_stacks;
        let label_width =
            if picture.board.has_stacks { 0 } else { 1 + figure_count(size.height()) };
        let mut lattice = Self {
            canvas: Canvas::default(),
            picture,
            zoom,
            is_on_screen: asked.is_some(),
            figure_width,
            figure_line: (zoom.height - 1) / 2 + usize::from(is_lowered),
            left: label_width + margin,
            tops: vec![usize::from(has_label_line && zoom.has_gaps) + lines + 1],
            groups: picture.groups(),
        };
        for row in 1..=size.height() {
            let rule = usize::from(lattice.has_rule(row));
            lattice.tops.push(lattice.tops[usize::from(row) - 1] + zoom.height + rule);
        }
        lattice.canvas.pinned = (lattice.left, lattice.tops[0] - 1);
        lattice
    }

    /// The column and the line of the middle of a place. A gap without a line of its own is the
    /// last line of the cells above it.
    fn at(&self, (across, down): Place) -> (usize, usize) {
        let (pitch, last) = (self.zoom.width as i32 + 1, 2 * (self.tops.len() as i32 - 1));
        let is_shifted = self.picture.board.tiling == Tiling::Hexagons && down % 4 == 3;
        let x = self.left as i32 + (across + i32::from(is_shifted)) * pitch / 2;
        let inside = down.clamp(0, last);
        let top = self.tops[inside as usize / 2] as i32;
        let y = if inside % 2 == 1 { top + self.figure_line as i32 } else { top - 1 };
        (x.max(0) as usize, (y + down - inside).max(0) as usize)
    }

    /// Writes `text` around a column.
    fn centre(&mut self, (x, y): (usize, usize), text: &str, style: Style) {
        self.canvas.put(x.saturating_sub(text.width().saturating_sub(1) / 2), y, text, style);
    }

    fn spot(&self, cell: Cell) -> Spot {
        let (across, down) = place(cell);
        let (x, y) = (self.at((across - 1, down)).0 + 1, self.tops[usize::from(cell.row)]);
        Spot { cell, x, y, width: self.zoom.width, height: self.zoom.height }
    }

    /// The cell at `place`, if one is there.
    fn cell_at(&self, (across, down): Place) -> Option<Cell> {
        let half = |at: i32| u8::try_from(at).ok().map(|at| at / 2);
        let cell = Cell::new(half(down)?, half(across)?);
        let is_there = self.picture.board.size.contains(cell)
            && self.picture.face(cell).ground != Ground::Hole;
        is_there.then_some(cell)
    }

    fn labels(&mut self) {
        let board = self.picture.board;
        let (right, below) = self.at(place(Cell::new(board.size.height(), board.size.width())));
        // Clues are numbers too, so labels keep to the other sides.
        let (x, y) = match (board.has_stacks, self.zoom.has_gaps) {
            (true, _) => (right - self.zoom.width / 2 + 1, below),
            (_, true) => (0, 0),
            (_, false) => (0, self.tops[0] - 1),
        };
        for column in 0..board.size.width() {
            let number = i64::from(column) + 1;
            let label = if board.is_lettered { column_letters(number) } else { number.to_string() };
            self.centre((self.at(place(Cell::new(0, column))).0, y), &label, style::FAINT);
        }
        for row in 0..board.size.height() {
            let (number, width) = (board.row_number(row), figure_count(board.size.height()));
            let (_, y) = self.at(place(Cell::new(row, 0)));
            self.canvas.put(x, y, &format!("{number:>width$}"), style::FAINT);
        }
    }

    fn cell(&mut self, cell: Cell, figures: &Figures<'_>, marks: Option<&[(usize, usize)]>) {
        let (spot, middle) = (self.spot(cell), self.at(place(cell)));
        let (text, style) = figures.span(cell, spot.width);
        let Face { figure, ground, .. } = self.picture.face(cell);
        let is_crossing = matches!(self.picture.board.tiling, Tiling::Crossings { .. });
        // A stone takes in the gap above it, if only that centres it on its crossing.
        let rise = usize::from(is_crossing && spot.height.is_multiple_of(2));
        self.canvas.spots.push(Spot { y: spot.y - rise, height: spot.height + rise, ..spot });
        match (figure, marks) {
            (Figure::Candidates(digits), Some(places)) => {
                for (index, mark) in figures.marks(digits) {
                    let (right, down) = places[index];
                    self.canvas.put(spot.x + right, spot.y + down, &mark.to_string(), style);
                }
            }
            (Figure::Ink(_) | Figure::Wall, _) => {
                spot.lines().for_each(|y| _ = self.canvas.put(spot.x, y, &text, style));
            }
            (Figure::Empty, _) if is_crossing && self.is_on_screen => {}
            (Figure::Empty, _) if ground == Ground::Paper && self.is_on_screen => {
                self.centre(middle, "·", style);
            }
            _ if self.is_inner_part(cell) => {}
            _ => self.centre(middle, &text, style),
        }
    }

    /// Whether `cell` is part of a block whose name stands in another.
    fn is_inner_part(&self, cell: Cell) -> bool {
        let index = self.picture.board.size.index(cell);
        matches!(self.picture.face(cell).ground, Ground::Block { .. })
            && self.groups[..index].contains(&self.groups[index])
    }

    fn has_look(&self, look: Look) -> bool {
        self.picture.clues.iter().any(|clue| clue.look.style == look)
    }
}

fn figure_count(number: u8) -> usize {
    number.to_string().len()
}

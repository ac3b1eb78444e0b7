//! The board on paper.

use gridlet_core::slide::{BLANK, Direction, View, WALL};
use gridlet_core::{Cell, Size};

use super::labels::{Alphabet, Layout};
use crate::render::{Align, Drawing, Pen, Point};

/// The gap between a tile and the edge of its cell.
const MARGIN: f64 = 0.06;
const GOAL_SCALE: f64 = 0.5;

/// A board set down with its top left corner at `origin`.
struct Sheet<'a> {
    layout: &'a Layout,
    goal: &'a Layout,
    origin: Point,
    scale: f64,
}

pub fn board_and_goal(view: View<'_>) -> Drawing {
    let rules = view.rules();
    let (size, board, goal) =
        (rules.size(), Layout::new(rules, view.labels()), Layout::goal(rules));
    let mut drawing = Drawing::default();
    let beside = f64::from(size.width()) + 0.8;
    Sheet { layout: &board, goal: &goal, origin: (0.0, 0.0), scale: 1.0 }.draw(&mut drawing);
    Sheet { layout: &goal, goal: &goal, origin: (beside, 0.5), scale: GOAL_SCALE }
        .draw(&mut drawing);
    drawing.text((beside, 0.2), "goal", 0.3, Align::Start, "black");
    for (cell, direction) in size.cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
        if rules.is_joined(cell, direction) && size.step(cell, direction.offset()).is_none() {
            arrowhead(&mut drawing, cell, direction);
        }
    }
    drawing
}

/// Writes `lines` under a board of `size`.
pub fn caption(drawing: &mut Drawing, size: Size, lines: &[String]) {
    let height = f64::from(size.width()) / 28.0;
    for (nth, line) in (0..).zip(lines) {
        let y = f64::from(size.height()) + 0.6 + f64::from(nth) * 1.4 * height;
        drawing.text((0.0, y), line, height, Align::Start, "black");
    }
}

/// Marks where a line leaves the board, to come back on the other side.
fn arrowhead(drawing: &mut Drawing, cell: Cell, direction: Direction) {
    let ((x, y), offset) = (Drawing::centre(cell), direction.offset());
    let (dx, dy) = (f64::from(offset.right), f64::from(offset.down));
    let at = |out: f64, side: f64| (x + dx * out + dy * side, y + dy * out + dx * side);
    drawing.polygon(&[at(0.6, -0.1), at(0.75, 0.0), at(0.6, 0.1)], Pen::solid("#777"));
}

impl Sheet<'_> {
    fn point(&self, (x, y): Point) -> Point {
        (self.origin.0 + x * self.scale, self.origin.1 + y * self.scale)
    }

    /// Fills the cells from `first` to `last`, less a margin.
    fn fill(&self, drawing: &mut Drawing, [first, last]: [Cell; 2], margin: f64, pen: Pen<'_>) {
        let corner = self.point((f64::from(first.column) + margin, f64::from(first.row) + margin));
        let side = |cells: u8| (f64::from(cells + 1) - 2.0 * margin) * self.scale;
        drawing.rectangle(
            corner,
            (side(last.column - first.column), side(last.row - first.row)),
            pen,
        );
    }

    fn draw(&self, drawing: &mut Drawing) {
        let Layout { size, alphabet, .. } = *self.layout;
        for cell in size.cells() {
            match self.layout.at(cell) {
                BLANK => {}
                WALL => self.fill(drawing, [cell; 2], 0.0, Pen::solid("#444")),
                label => {
                    let stands_out =
                        alphabet == Alphabet::Letters && self.goal.labels.contains(&label);
                    let pen = Pen::solid(if stands_out { "#e8a598" } else { "#dcdcdc" });
                    self.fill(drawing, [cell, self.joined(cell, 0, 1)], MARGIN, pen);
                    self.fill(drawing, [cell, self.joined(cell, 1, 0)], MARGIN, pen);
                    self.fill(drawing, [cell, self.joined(cell, 1, 1)], MARGIN, pen);
                }
            }
        }
        let height = self.scale * if self.layout.name_width() > 2 { 0.36 } else { 0.5 };
        for cell in size.cells().filter(|&cell| !matches!(self.layout.at(cell), BLANK | WALL)) {
            let name = alphabet.name(self.layout.at(cell));
            drawing.text(self.point(Drawing::centre(cell)), &name, height, Align::Middle, "black");
        }
        let last = Cell::new(size.height() - 1, size.width() - 1);
        self.fill(
            drawing,
            [Cell::new(0, 0), last],
            -MARGIN / 2.0,
            Pen::line("black", 0.06 * self.scale),
        );
    }

    /// The cell `down` and `right` of `cell` if its block covers all between, and else `cell`.
    fn joined(&self, cell: Cell, down: u8, right: u8) -> Cell {
        let far = Cell::new(cell.row + down, cell.column + right);
        let corners = [far, Cell::new(cell.row, far.column), Cell::new(far.row, cell.column)];
        let is_same = |other| {
            self.layout.size.contains(other) && self.layout.at(other) == self.layout.at(cell)
        };
        if self.layout.alphabet == Alphabet::Letters && corners.into_iter().all(is_same) {
            far
        } else {
            cell
        }
    }
}

//! Drawing and retouching a picture, within the symmetry and the gap of the rules.

use core::ops::{Range, RangeInclusive};

use crate::nonogram::line::stretches;
use crate::nonogram::{Line, Puzzle};
use crate::random::{XorShiftRng, below};
use crate::{Budget, Cell, Offset, Size};

/// The share of a finished picture that is filled.
const FILL_PERCENT: RangeInclusive<usize> = 40..=65;

const NEIGHBORS: [Offset; 4] =
    [Offset::new(0, -1), Offset::new(0, 1), Offset::new(-1, 0), Offset::new(1, 0)];

/// All that a job keeps of its canvas between steps.
pub struct CanvasState {
    pub rng: XorShiftRng,
    pub filled: usize,
    /// The per cent of the cells that drawing aims to fill.
    pub aim: usize,
    /// Picks the hidden lengths of this picture.
    pub seed: u32,
}

pub struct Canvas<'a, 'p, const CELLS: usize> {
    pub puzzle: &'p mut Puzzle<'a, CELLS>,
    pub state: &'p mut CanvasState,
    pub budget: &'p mut Budget,
}

impl<const CELLS: usize> Canvas<'_, '_, CELLS> {
    pub const fn size(&self) -> Size {
        self.puzzle.size
    }

    /// One cell and three cannot be filled within the range, so half, rounded up, always counts.
    pub fn is_balanced(&self) -> bool {
        let area = self.size().area();
        let range = FILL_PERCENT.start() * area..=FILL_PERCENT.end() * area;
        range.contains(&(100 * self.state.filled))
            || (area <= 3 && self.state.filled == area.div_ceil(2))
    }

    /// Whether it is filled less than `margin` per cent over its aim.
    fn wants_ink(&self, margin: usize) -> bool {
        100 * self.state.filled < (self.state.aim + margin) * self.size().area()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        below(&mut self.state.rng, bound)
    }

    pub fn random_cell(&mut self) -> Cell {
        let row = self.below(self.size().height().into()) as u8;
        Cell::new(row, self.below(self.size().width().into()) as u8)
    }

    /// Paints an ellipse of up to `radius`, in ink or in blank as the balance needs.
    pub fn stroke(&mut self, radius: u8) {
        let color = if self.wants_ink(0) { 1 + self.below(self.puzzle.colors.into()) } else { 0 };
        let center = self.random_cell();
        // Each half axis is from about half of the radius to all of it.
        let mut reach = || (self.below(usize::from(radius) + 2) as u8 + radius) as i8 / 2;
        let (tall, wide) = (reach().min(radius as i8), reach().min(radius as i8));
        let square = |n: i8| i32::from(n) * i32::from(n);
        let (height, width) = (square(2 * tall + 1), square(2 * wide + 1));
        for down in -tall..tall + 1 {
            for right in -wide..wide + 1 {
                // The ellipse's equation, multiplied out so that it needs no division.
                let is_inside =
                    4 * (square(down) * width + square(right) * height) <= width * height;
                let cell = self.size().step(center, Offset::new(down, right));
                if let Some(cell) = cell.filter(|_| is_inside) {
                    self.paint(cell, color as u8);
                }
            }
        }
        self.budget.charge(8);
    }

    /// How well it would do to flip `cell`: best if that smooths an edge and helps the balance.
    pub fn appeal(&self, cell: Cell) -> usize {
        let color = self.puzzle.color_at(cell);
        let unlike = self.neighbors(cell).filter(|&other| other != color).count();
        // Ink says more than blank does, so it is preferred until the picture is well over its aim.
        2 * unlike + if (color == 0) == self.wants_ink(10) { 3 } else { 0 }
    }

    /// Gives `cell` the colour of an unlike neighbour, or else turns blank to ink and ink to blank.
    pub fn flip(&mut self, cell: Cell) {
        let old = self.puzzle.color_at(cell);
        let color = self.neighbors(cell).find(|&other| other != old).unwrap_or((old == 0).into());
        // A hole narrower than the gap would only be closed again.
        let side = if color == 0 { self.puzzle.rules.gap() } else { 1 };
        let ends = |from: u8, limit: u8| from..from.saturating_add(side).min(limit);
        for row in ends(cell.row, self.size().height()) {
            for column in ends(cell.column, self.size().width()) {
                self.paint(Cell::new(row, column), color);
            }
        }
    }

    /// Gives `cell` away, and says whether that is news.
    pub fn give(&mut self, cell: Cell) -> bool {
        let slot = self.puzzle.clues().slot(cell);
        self.puzzle.set_answer(cell, slot.color(), true);
        !slot.is_given()
    }

    /// The blanks of the first gap of `line` that is too narrow, and the colour around them.
    pub fn narrow_gap(&self, line: Line) -> Option<(Range<u8>, u8)> {
        let color_at = |at| self.puzzle.color_at(line.cell(at));
        stretches(line.length(self.size()), color_at).find_map(|run| {
            let blanks = run.gap.filter(|&blanks| blanks < self.puzzle.rules.gap())?;
            Some((run.start - blanks..run.start, run.color))
        })
    }

    /// Fills the first gap of `line` that is too narrow, if it has one.
    pub fn close_gap(&mut self, line: Line) -> bool {
        self.budget.charge(line.length(self.size()).into());
        let Some((blanks, color)) = self.narrow_gap(line) else { return false };
        blanks.for_each(|at| self.paint(line.cell(at), color));
        true
    }

    /// Writes the clue of `line` afresh.
    pub fn describe(&mut self, line: Line) {
        self.puzzle.describe(line, self.state.seed);
        self.budget.charge(4 * u32::from(line.length(self.size())));
    }

    /// Paints `cell` and its images, and rewrites their clues.
    pub fn recolor(&mut self, cell: Cell, color: u8) {
        self.paint(cell, color);
        let images = self.puzzle.rules.symmetries().images(self.size(), cell);
        images.flat_map(Line::through).for_each(|line| self.describe(line));
    }

    pub fn drop_unused_colors(&mut self) {
        let slots = self.puzzle.slots.iter().take(self.size().area());
        self.puzzle.colors = slots.fold(1, |most, slot| slot.color().max(most));
    }

    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = u8> {
        let cells = NEIGHBORS.iter().filter_map(move |&offset| self.size().step(cell, offset));
        cells.map(|cell| self.puzzle.color_at(cell))
    }

    fn paint(&mut self, cell: Cell, color: u8) {
        for image in self.puzzle.rules.symmetries().images(self.size(), cell) {
            let old = self.puzzle.clues().slot(image);
            self.state.filled += usize::from(color != 0);
            self.state.filled -= usize::from(old.color() != 0);
            self.puzzle.set_answer(image, color, old.is_given());
            self.budget.charge(2);
        }
    }
}

//! A labelled grid of cells, with lines around its boxes.

use gridlet_core::Cell;
use gridlet_core::scene::{Board, Tiling};
use unicode_width::UnicodeWidthStr;

use super::Span;
use crate::notation::column_letters;
use crate::render::{Canvas, Spot, style};

/// The layout of a grid. Start from [`Grid::new`] and set what differs.
pub(super) struct Grid {
    pub board: Board,
    /// Columns for a cell's text, which is set to the right. A space stands between cells.
    pub cell_width: usize,
    pub has_labels: bool,
    /// The clues of each row, and of each column.
    pub left: Vec<Vec<Span>>,
    pub top: Vec<Vec<Span>>,
}

impl Grid {
    pub fn new(board: Board) -> Self {
        Self { board, cell_width: 1, has_labels: true, left: Vec::new(), top: Vec::new() }
    }

    pub fn paint(&self, mut content: impl FnMut(Cell) -> Span) -> Canvas {
        let mut canvas = Canvas::default();
        let left = self.row_head_width();
        let top = self.top.iter().map(Vec::len).max().unwrap_or(0) + self.label_lines();
        canvas.pinned = (left, top);
        self.paint_rules(&mut canvas);
        self.paint_column_heads(&mut canvas);
        self.paint_row_heads(&mut canvas);
        for cell in self.board.size.cells() {
            let shift = if self.board.tiling == Tiling::Hexagons && cell.row % 2 == 1 {
                self.cell_width.div_ceil(2)
            } else {
                0
            };
            let (x, y) = (left + self.x(cell.column) + shift, top + self.y(cell.row));
            self.put_right(&mut canvas, x, y, &content(cell));
            canvas.spots.push(Spot { cell, x, y, width: self.cell_width, height: 1 });
        }
        canvas
    }

    fn x(&self, column: u8) -> usize {
        let rules = self.board.boxes.map_or(0, |block| usize::from(column / block.width()) + 1);
        1 + usize::from(column) * (self.cell_width + 1) + 2 * rules
    }

    fn y(&self, row: u8) -> usize {
        usize::from(row) + self.board.boxes.map_or(0, |block| usize::from(row / block.height()) + 1)
    }

    fn put_right(&self, canvas: &mut Canvas, x: usize, y: usize, (text, style): &Span) {
        let padding = " ".repeat(self.cell_width.saturating_sub(text.width()));
        let excess = text.width().saturating_sub(self.cell_width);
        canvas.put(x.saturating_sub(excess), y, &format!("{padding}{text}"), *style);
    }

    fn row_label_width(&self) -> usize {
        if self.has_labels { self.board.size.height().to_string().len() } else { 0 }
    }

    fn row_head_width(&self) -> usize {
        let width = |clue: &Vec<Span>| clue.iter().map(|(text, _)| text.width() + 1).sum::<usize>();
        self.row_label_width() + self.left.iter().map(width).max().unwrap_or(0)
    }

    fn column_label(&self, column: u8) -> String {
        match (self.has_labels, self.board.is_lettered) {
            (false, _) => String::new(),
            (_, true) => column_letters(i64::from(column) + 1),
            (_, false) => (u16::from(column) + 1).to_string(),
        }
    }

    /// Labels wider than a cell are stacked, a character to a line.
    fn label_lines(&self) -> usize {
        let widest = self.column_label(self.board.size.width() - 1).len();
        if widest > self.cell_width { widest } else { widest.min(1) }
    }

    fn paint_column_heads(&self, canvas: &mut Canvas) {
        let ((left, top), lines) = (canvas.pinned, self.label_lines());
        for column in 0..self.board.size.width() {
            let (x, label) = (left + self.x(column), self.column_label(column));
            let stacked = format!("{label:>lines$}").chars().map(String::from).collect();
            for (y, part) in if lines == 1 { vec![label] } else { stacked }.into_iter().enumerate()
            {
                self.put_right(canvas, x, y, &(part, style::FAINT));
            }
            let clue = self.top.get(usize::from(column)).into_iter().flatten();
            for (up, span) in clue.rev().enumerate() {
                self.put_right(canvas, x, top - 1 - up, span);
            }
        }
    }

    fn paint_row_heads(&self, canvas: &mut Canvas) {
        let ((left, top), width) = (canvas.pinned, self.row_label_width());
        for row in 0..self.board.size.height() {
            let y = top + self.y(row);
            if self.has_labels {
                let number = self.board.row_number(row);
                canvas.put(0, y, &format!("{number:>width$}"), style::FAINT);
            }
            let mut x = left + 1;
            for (text, style) in self.left.get(usize::from(row)).into_iter().flatten().rev() {
                x -= text.width() + 1;
                canvas.put(x, y, text, *style);
            }
        }
    }

    fn paint_rules(&self, canvas: &mut Canvas) {
        let Some(block) = self.board.boxes else { return };
        let (left, top) = canvas.pinned;
        let (width, height) = (self.board.size.width(), self.board.size.height());
        let mut xs: Vec<_> =
            (0..width).step_by(block.width().into()).map(|column| self.x(column) - 2).collect();
        let mut ys: Vec<_> =
            (0..height).step_by(block.height().into()).map(|row| self.y(row) - 1).collect();
        let (right, bottom) = (self.x(width - 1) + self.cell_width + 1, self.y(height - 1) + 1);
        xs.push(right);
        ys.push(bottom);
        let third = |at, first, last| usize::from(at > first) + usize::from(at == last);
        for y in 0..=bottom {
            for x in xs[0]..=right {
                let crossings = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
                let piece = match (xs.contains(&x), ys.contains(&y)) {
                    (true, true) => crossings[third(y, 0, bottom)][third(x, xs[0], right)],
                    (true, false) => "│",
                    (false, true) => "─",
                    (false, false) => continue,
                };
                canvas.put(left + x, top + y, piece, style::FAINT);
            }
        }
    }
}

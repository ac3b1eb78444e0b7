//! The lines of a board, and the names of its rows and columns.

use super::{Align, Painter, Pen, Point, UNIT};
use crate::scene::{Ground, Label, Rgb, Tiling};
use crate::{Cell, Offset};

impl Painter<'_> {
    pub(super) fn lines(&mut self) {
        let size = self.board.size;
        let far = Point::new(UNIT * i32::from(size.width()), UNIT * i32::from(size.height()));
        match self.board.tiling {
            Tiling::Crossings { is_endless } => {
                self.rule(far, UNIT / 2, (1, 1), if is_endless { 0 } else { UNIT / 2 }, Pen::THIN);
            }
            Tiling::Tray => {
                return self.rectangle(Point::new(-30, -30), far + Point::new(30, 30), Pen::THICK);
            }
            // A board without a frame may have holes, so each cell is outlined with its ground.
            _ if self.board.boxes.is_none() => {}
            _ => self.rule(far, 0, (1, 1), 0, Pen::THIN),
        }
        if let Some(boxes) = self.board.boxes {
            self.rule(far, 0, (boxes.width(), boxes.height()), 0, Pen::THICK);
            self.rectangle(Point::default(), far, Pen::THICK);
        }
        if self.board.has_regions {
            size.cells().for_each(|cell| self.region_borders(cell));
        }
    }

    /// Lines down and across, from `first` and then every so many cells, that stop `short` of the edges.
    fn rule(&mut self, far: Point, first: i32, (columns, rows): (u8, u8), short: i32, pen: Pen) {
        let places = |step: u8, end: i32| {
            let next = move |at: &i32| Some(at + UNIT * i32::from(step));
            core::iter::successors(Some(first), next).take_while(move |&at| at < end)
        };
        for x in places(columns, far.x) {
            self.line(Point::new(x, short), Point::new(x, far.y - short), pen);
        }
        for y in places(rows, far.y) {
            self.line(Point::new(short, y), Point::new(far.x - short, y), pen);
        }
    }

    /// Without a frame the board may have holes, which lie in no region.
    fn region_borders(&mut self, cell: Cell) {
        let (scene, has_frame) = (self.scene, self.board.boxes.is_some());
        let is_solid = |&cell: &Cell| has_frame || scene.face(cell).ground != Ground::Hole;
        for (down, right) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let way = Offset::new(down, right);
            let is_border = match self.board.size.step(cell, way).filter(is_solid) {
                Some(next) => next > cell && scene.region(next) != scene.region(cell),
                None => !has_frame,
            };
            if is_border && is_solid(&cell) {
                let half = Point::along(way, UNIT / 2);
                let middle = self.centre(cell) + half;
                self.line(middle - half.turned(), middle + half.turned(), Pen::THICK);
            }
        }
    }

    /// Only lettered boards print them, since only their moves are written down.
    pub(super) fn names(&mut self) {
        const GREY: Rgb = Rgb::grey(0x55);
        let (board, bottom) = (self.board, UNIT * i32::from(self.board.size.height()));
        if !board.is_lettered {
            return;
        }
        for (column, letter) in (0..board.size.width()).zip('a'..='z') {
            let at = Point::new(self.centre(Cell::new(0, column)).x, bottom + 400);
            self.text(at, Label::text(letter.encode_utf8(&mut [0; 4])), 450, Align::Middle, GREY);
        }
        for row in 0..board.size.height() {
            let at = Point::new(-200, self.centre(Cell::new(row, 0)).y);
            self.text(at, Label::number(board.row_number(row).into()), 450, Align::End, GREY);
        }
    }
}

//! A picture on the play screen: as large as the window allows, and on a paper of its own, so that
//! black and white are the same on a dark terminal as on a light one.

use gridlet_core::scene::Tiling;

use super::lattice::{self, Marks};
use super::{Figures, focus, grounds};
use crate::render::{Canvas, Picture};

/// The inside of a cell, in columns and lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Whether there is a line between any two rows, and not only between boxes.
    pub(super) has_gaps: bool,
}

/// The lines from one row to the next, at most.
const LARGEST: usize = 6;

impl Picture {
    /// The sizes of cell that may fit a window, the best first. They never depend on the moves.
    pub fn zooms(&self, (columns, lines): (usize, usize)) -> Vec<Zoom> {
        let has_gaps = !self.board.has_stacks;
        // A character is half as wide as it is high.
        let square =
            |pitch| Zoom { width: 2 * pitch - 1, height: pitch - usize::from(has_gaps), has_gaps };
        let mut zooms: Vec<_> = (3..=LARGEST).rev().map(square).collect();
        if self.board.digits.is_some() {
            zooms.extend([Marks::of(self).packed(), Zoom { width: 5, height: 1, has_gaps }]);
        }
        zooms.push(square(2));
        let (size, widest) = (self.board.size, Figures::steady(self).widest());
        zooms.retain(|zoom| {
            self.board.tiling != Tiling::Triangles
                && zoom.width >= widest
                && usize::from(size.width()) * (zoom.width + 1) <= columns
                && usize::from(size.height()) * zoom.height <= lines
        });
        zooms.sort_by_key(|&zoom| Marks::places(self, zoom).is_none());
        zooms
    }

    /// Whether each pencil mark has a place of its own at `zoom`.
    pub fn shows_marks(&self, zoom: Option<Zoom>) -> bool {
        zoom.is_some_and(|zoom| Marks::places(self, zoom).is_some())
    }

    /// The board and its goal, with the cursor. Without a `zoom`, as small as it can be.
    pub fn on_screen(&self, zoom: Option<Zoom>) -> Canvas {
        let figures = Figures::steady(self);
        let mut canvas = match zoom {
            None => self.small(&figures),
            Some(_) => lattice::paint(self, &figures, zoom),
        };
        grounds::paint(self, &mut canvas, zoom.is_some());
        focus::highlights(self, &figures, &mut canvas);
        focus::cursor(self, &mut canvas);
        self.add_goal(&mut canvas);
        grounds::paper(&mut canvas);
        canvas
    }
}

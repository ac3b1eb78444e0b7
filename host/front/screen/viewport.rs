//! The part of a large board that is in view.

use std::ops::Range;

use gridlet_core::Cell;

use crate::render::{Canvas, Spot};

/// Cells that stay in view beyond the cursor, in columns and in lines.
const LOOKAHEAD: (usize, usize) = (4, 2);

/// How far the board is scrolled.
#[derive(Default)]
pub(super) struct Viewport {
    across: Axis,
    down: Axis,
}

/// One direction of scrolling: the first `pinned` places stay, and `skipped` after them are hidden.
#[derive(Default)]
struct Axis {
    /// Clues that would take most of the screen lose their far end.
    cut: usize,
    pinned: usize,
    skipped: usize,
}

impl Axis {
    /// Scrolls no more than it must to keep `focus` in a window of `room` on a board of `extent`.
    fn follow(&mut self, focus: Range<usize>, pinned: usize, extent: usize, room: usize) {
        self.cut = if extent > room { pinned.saturating_sub(room * 2 / 3) } else { 0 };
        self.pinned = pinned - self.cut;
        let least = focus.end.saturating_sub(room + self.cut);
        let most = focus.start.saturating_sub(pinned);
        self.skipped =
            self.skipped.min(most).max(least).min(extent.saturating_sub(room + self.cut));
    }

    /// The place on the board that shows at `place` in the window.
    fn source(&self, place: usize) -> usize {
        place + self.cut + if place < self.pinned { 0 } else { self.skipped }
    }

    /// Where a cell's place on the board shows, unless it has scrolled out.
    fn target(&self, place: usize, room: usize) -> Option<usize> {
        place
            .checked_sub(self.cut + self.skipped)
            .filter(|target| (self.pinned..room).contains(target))
    }
}

impl Viewport {
    /// As much of `board` as fits, with the cursor in it.
    pub fn show(
        &mut self,
        board: &Canvas,
        cursor: Cell,
        (width, height): (usize, usize),
    ) -> Canvas {
        let Self { across, down } = self;
        let cursor = board.spots.iter().find(|spot| spot.cell == cursor);
        let (x, y, cell_width) = cursor.map_or((0, 0, 0), |spot| (spot.x, spot.y, spot.width));
        across.follow(
            x.saturating_sub(LOOKAHEAD.0)..x + cell_width + LOOKAHEAD.0,
            board.pinned.0,
            board.width(),
            width,
        );
        down.follow(
            y.saturating_sub(LOOKAHEAD.1)..y + 1 + LOOKAHEAD.1,
            board.pinned.1,
            board.height(),
            height,
        );

        let mut window = Canvas::default();
        for y in 0..height.min(board.height()) {
            for x in 0..width.min(board.width()) {
                *window.glyph_mut(x, y) = board.glyph(across.source(x), down.source(y));
            }
        }
        let place = |spot: &Spot| {
            Some(Spot {
                x: across.target(spot.x, width)?,
                y: down.target(spot.y, height)?,
                ..*spot
            })
        };
        window.spots = board.spots.iter().filter_map(place).collect();
        window
    }
}

//! Fits a board and its words into a window of any size. No move or message changes the fit.

use gridlet_core::Cell;

use super::panel::Panel;
use super::viewport::Viewport;
use crate::render::{Canvas, Picture, Zoom};

/// The most columns of words, for longer lines are hard to read.
const WIDEST_PANEL: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub zoom: Option<Zoom>,
    window: (usize, usize),
    /// The room of the board, and whether the words stand beside it or under it.
    board: (usize, usize),
    is_beside: bool,
}

impl Layout {
    /// The largest board that leaves room for words, or else the smallest, which scrolls.
    pub fn fitting(picture: &Picture, window @ (columns, lines): (usize, usize)) -> Self {
        // The least that the words get beside the board, and under it with the title.
        let (beside, under) = ((columns * 2 / 9).max(18), (lines / 6).max(6).min(lines / 2));
        let fit = |zoom| {
            let canvas = picture.on_screen(zoom);
            let (width, height) = (canvas.width(), canvas.height());
            let (fits_beside, fits_under) =
                (width + 1 + beside <= columns, height + under <= lines);
            let is_beside = fits_beside && (height <= lines || !fits_under);
            let room = if is_beside { lines } else { lines - under };
            let board = (width.min(columns), height.min(room));
            (Self { zoom, window, board, is_beside }, board == (width, height))
        };
        let mut zoomed = picture.zooms(window).into_iter().map(|zoom| fit(Some(zoom)));
        zoomed.find(|&(_, is_whole)| is_whole).unwrap_or_else(|| fit(None)).0
    }

    /// Whether all of `board` is in view.
    pub fn holds(self, board: &Canvas) -> bool {
        board.width() <= self.board.0 && board.height() <= self.board.1
    }

    pub fn compose(
        self,
        board: &Canvas,
        cursor: Cell,
        viewport: &mut Viewport,
        panel: &mut Panel,
    ) -> Canvas {
        let ((columns, lines), (width, height)) = (self.window, self.board);
        let mut frame = viewport.show(board, cursor, self.board);
        match self.is_beside {
            true => {
                let room = ((columns - width - 1).min(WIDEST_PANEL), lines);
                frame.paste(width + 1, 0, &panel.paint(room));
            }
            false => frame.paste(0, height, &panel.paint((columns, lines - height))),
        }
        frame
    }
}

#[cfg(test)]
mod tests {
    use gridlet_core::scene::{Board, Cells, Clue, Face, Label, Scene, Style};
    use gridlet_core::{Offset, Size};

    use super::*;

    struct LongClues(Size);

    impl Scene for LongClues {
        fn board(&self) -> Board {
            Board { has_stacks: true, ..Board::new(self.0) }
        }

        fn face(&self, _: Cell) -> Face {
            Face::EMPTY
        }

        fn clues(&self, visit: &mut dyn FnMut(&Clue<'_>)) {
            for cell in self.0.cells().filter(|cell| (cell.row == 0) != (cell.column == 0)) {
                let direction =
                    Some(Offset::new((cell.row == 0).into(), (cell.column == 0).into()));
                for style in (0..14).map(Style::Stacked) {
                    let label = Label::number(12);
                    visit(&Clue { label, direction, ..Clue::new(style, Cells::Listed(&[cell])) });
                }
            }
        }
    }

    #[test]
    fn the_cursor_stays_in_view_on_any_screen() {
        let size = Size::of::<60, 40>();
        let picture = Picture::of(&LongClues(size));
        for window in [(80, 24), (40, 20), (300, 80), (1, 1)] {
            let (mut viewport, layout) = (Viewport::default(), Layout::fitting(&picture, window));
            let board = picture.on_screen(layout.zoom);
            for cursor in size.cells().step_by(97).chain([Cell::new(39, 59), Cell::new(0, 0)]) {
                let mut panel = Panel { message: "some words ".repeat(99), ..Panel::default() };
                let frame = layout.compose(&board, cursor, &mut viewport, &mut panel);
                let is_shown = frame.spots.iter().any(|spot| spot.cell == cursor);
                assert!(
                    frame.height() <= window.1 && is_shown == (window.0 > 1),
                    "{cursor} on {window:?}"
                );
            }
        }
    }
}

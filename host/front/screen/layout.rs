//! Fits a board and its words onto a screen of any size.

use gridlet_core::Cell;
use unicode_width::UnicodeWidthStr;

use crate::render::{Canvas, Spot, style, wrap};

/// The words stand beside the board if they get enough columns, and otherwise under it.
const WIDE_PANEL: usize = 30;
const NARROW_PANEL: usize = 20;
/// The lines that the words usually take under the board.
const WORD_LINES: usize = 5;
/// Cells that stay in view beyond the cursor, in columns and in lines.
const LOOKAHEAD: (usize, usize) = (4, 2);

/// Everything that the screen shows.
pub(super) struct Layout {
    pub title: String,
    pub clock: String,
    pub board: Canvas,
    pub cursor: Cell,
    pub caption: String,
    pub message: String,
    /// Lines of keys, with two spaces between keys.
    pub legend: String,
}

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
    fn follow(&mut self, focus: std::ops::Range<usize>, pinned: usize, extent: usize, room: usize) {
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

impl Layout {
    pub fn compose(&self, (width, height): (usize, usize), viewport: &mut Viewport) -> Canvas {
        let mut frame = Canvas::default();
        frame.put(0, 0, &self.title, style::STRONG);
        frame.put(
            width.saturating_sub(self.clock.width()).max(self.title.width() + 2),
            0,
            &self.clock,
            style::PLAIN,
        );

        let room = height.saturating_sub(1);
        let spare = room.saturating_sub(self.board.height());
        // A narrow panel is hard to read, but better than scrolling the board.
        let least = if spare < WORD_LINES { NARROW_PANEL } else { WIDE_PANEL };
        // A key at the board's top right leaves room under it.
        let mut corners = (0..=room / 3).map(|y| (self.board.width_from(y) + 2, y));
        let panel = corners.find(|(x, _)| x + least <= width && self.board.width() <= width);
        if let Some((x, y)) = panel {
            frame.paste(0, 1, &self.visible_board((width, room), viewport));
            frame.paste(x, 1 + y, &self.words(width - x, room - y, least == WIDE_PANEL));
        } else {
            let words = self.words(width, spare.max(room / 3), false);
            let board = self.visible_board((width, room - words.height()), viewport);
            frame.paste(0, 1, &board);
            frame.paste(0, 1 + board.height(), &words);
        }
        frame
    }

    /// The caption, message and legend in at most `height` lines. The legend gives way first,
    /// and then the caption.
    fn words(&self, width: usize, height: usize, is_airy: bool) -> Canvas {
        let legend = self.legend.lines().flat_map(|line| pack(line, width)).collect();
        let (mut caption, message) = (wrap(&self.caption, width), wrap(&self.message, width));
        caption.truncate(height.saturating_sub(message.len() + 2 * usize::from(is_airy)).max(1));
        let parts = [(caption, style::PLAIN), (message, style::STRONG), (legend, style::FAINT)];
        let mut lines = Vec::new();
        for (part, style) in parts.into_iter().filter(|(part, _)| !part.is_empty()) {
            lines.extend(is_airy.then(|| (String::new(), style)));
            lines.extend(part.into_iter().map(|line| (line, style)));
        }
        let mut canvas = Canvas::default();
        for (y, (line, style)) in lines.iter().take(height).enumerate() {
            canvas.put(0, y, line, *style);
        }
        canvas
    }

    fn visible_board(
        &self,
        (width, height): (usize, usize),
        Viewport { across, down }: &mut Viewport,
    ) -> Canvas {
        let board = &self.board;
        let cursor = board.spots.iter().find(|spot| spot.cell == self.cursor);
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

/// Breaks a line of the legend between keys, never inside one.
fn pack(keys: &str, width: usize) -> Vec<String> {
    let glued = keys
        .split("  ")
        .map(|key| key.trim().replace(' ', "\u{A0}"))
        .collect::<Vec<_>>()
        .join("  ");
    wrap(&glued, width).iter().map(|line| line.trim().replace('\u{A0}', " ")).collect()
}

#[cfg(test)]
mod tests {
    use gridlet_core::scene::{Board, Cells, Clue, Face, Label, Scene, Style};
    use gridlet_core::{Offset, Size};

    use super::*;
    use crate::render::Picture;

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
        let board = Picture::of(&LongClues(size)).canvas();
        for screen in [(80, 24), (40, 20), (300, 80), (1, 1)] {
            let mut viewport = Viewport::default();
            for cursor in size.cells().step_by(97).chain([Cell::new(39, 59), Cell::new(0, 0)]) {
                let text = || "some words".to_owned();
                let layout = Layout {
                    title: text(),
                    clock: text(),
                    board: board.clone(),
                    cursor,
                    caption: text(),
                    message: text(),
                    legend: text(),
                };
                let frame = layout.compose(screen, &mut viewport);
                let is_shown = frame.spots.iter().any(|spot| spot.cell == cursor);
                assert!(
                    frame.height() <= screen.1 && is_shown == (screen.0 > 1),
                    "{cursor} on {screen:?}"
                );
            }
        }
    }
}

//! Any game on any display of `embedded-graphics`, in one colour or many.
//!
//! Paper is white, which is `BinaryColor::On`. Later shapes cover earlier ones, so a display without a
//! frame buffer flickers.

mod canvas;
mod panel;
mod raster;
mod text;
mod viewport;

use core::fmt;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::DrawTarget;

use self::canvas::{Area, Canvas, Font, with_canvas};
use self::text::Text;
use self::viewport::{Part, Viewport};
use super::Handheld;
use super::cursor::arrows_are_moves;
use crate::Cell;
use crate::scene::{Rgb, Scene};

/// The most cells of a hint that stand out.
const HIGHLIGHTS: usize = 64;
/// The characters in a line of the panel beside the board, and the lines of one below it.
const PANEL: (i32, i32) = (15, 5);

/// Draws all of `scene`, as large as fits. If that is too small to read, it draws the part around
/// `cursor` larger.
///
/// # Errors
///
/// If the display fails.
pub fn draw_scene<D: DrawTarget<Color: From<Rgb888>>>(
    display: &mut D,
    scene: &dyn Scene,
    cursor: Option<Cell>,
) -> Result<(), D::Error> {
    with_canvas(display, |canvas| {
        let view = Viewport::new(scene, Part::All, canvas.is_mono);
        view.draw(canvas, view.fitting(canvas.clip).max(view.legible), cursor);
    })
}

/// Draws a list to choose from, such as a menu of games, scrolled so that `chosen` is seen.
///
/// # Errors
///
/// If the display fails.
pub fn draw_list<D: DrawTarget<Color: From<Rgb888>>>(
    display: &mut D,
    items: impl Iterator<Item: fmt::Display>,
    chosen: usize,
) -> Result<(), D::Error> {
    with_canvas(display, |canvas| {
        let font = Font::large((canvas.clip.width() / 200).max(1));
        let mut text = Text::new(canvas, font, 0);
        let first = (chosen + 1).saturating_sub(text.rows() as usize);
        for (place, item) in items.enumerate().skip(first) {
            text.item(place == chosen, format_args!("{item}"));
        }
        text.finish();
    })
}

/// Draws only `words`, such as an error.
///
/// # Errors
///
/// If the display fails.
pub fn draw_text<D: DrawTarget<Color: From<Rgb888>>>(
    display: &mut D,
    words: &dyn fmt::Display,
) -> Result<(), D::Error> {
    with_canvas(display, |canvas| {
        Text::new(canvas, Font::large(1), 0).say(format_args!("{words}"));
    })
}

impl Handheld<'_> {
    /// Draws the board with the cursor and the hint's cells, and beside it the menu, the hint's words
    /// or the clues at the cursor. A board that is too small to read is drawn larger, and scrolls.
    ///
    /// # Errors
    ///
    /// If the display fails.
    pub fn draw<D: DrawTarget<Color: From<Rgb888>>>(
        &mut self,
        display: &mut D,
    ) -> Result<(), D::Error> {
        with_canvas(display, |canvas| self.paint(canvas))
    }

    fn paint(&mut self, canvas: &mut Canvas<'_>) {
        let screen = canvas.clip;
        let font = match screen.width().min(screen.height()) {
            ..=128 => Font::SMALL,
            side => Font::large((side / 240).max(1)),
        };
        self.cursor.enter(self.round);
        let mut highlights = heapless::Vec::<Cell, HIGHLIGHTS>::new();
        self.round.hint_cells(&mut |cell| _ = highlights.push(cell));

        let mut hidden = None;
        self.round.scene(&mut |scene| {
            if self.paint_board(canvas, scene, &highlights, font) {
                hidden = Some(self.paint_panel(canvas, Some(scene), font));
            }
        });
        if !self.round.state().has_game() {
            hidden = Some(self.paint_panel(canvas, None, font));
        }
        // Only now is it known how far the text can be scrolled.
        if let Some(spare @ ..0) = hidden.filter(|_| self.scroll > 0) {
            self.scroll = self.scroll.saturating_sub(spare.unsigned_abs() as u16);
            canvas.clip = screen;
            canvas.fill(screen, Rgb::WHITE);
            self.paint(canvas);
        }
    }

    /// Says whether it has left room for the panel, which is then the clip of `canvas`.
    #[inline(never)]
    fn paint_board(
        &self,
        canvas: &mut Canvas<'_>,
        scene: &dyn Scene,
        highlights: &[Cell],
        font: Font,
    ) -> bool {
        let (screen, board) = (canvas.clip, scene.board());
        let (beside, panel) = divide(screen, font);
        let mut view = Viewport::new(scene, Part::Play, canvas.is_mono);
        if view.fitting(beside) < view.legible && (board.has_stacks || board.is_lettered) {
            view = Viewport::new(scene, Part::Board, canvas.is_mono);
        }
        view.highlights = highlights;
        // A board that is too large takes the panel's room too, while that has nothing it needs.
        let keeps_panel = board.has_stacks
            || board.has_goal
            || view.fitting(beside) >= view.legible.min(view.fitting(screen))
                && (self.is_overview || view.fitting(beside) >= view.legible);
        let fitting = view.fitting(if keeps_panel { beside } else { screen });
        let pitch = if self.is_overview { fitting } else { fitting.max(view.legible) };
        let has_panel = keeps_panel || self.has_words();
        canvas.clip = if has_panel { beside } else { screen };
        view.draw(
            canvas,
            pitch,
            Some(self.cursor.cell()).filter(|_| !arrows_are_moves(self.round)),
        );
        if !has_panel && self.round.state().is_busy() {
            canvas.clip =
                Area { left: (screen.right - 3 * font.advance() - 2).max(screen.left), ..screen };
            Text::new(canvas, font, 0).item(true, format_args!("..."));
        }
        canvas.clip = panel;
        has_panel
    }

    /// Returns the lines of text that lie past the bottom, or less than none if there is room to spare.
    fn paint_panel(&self, canvas: &mut Canvas<'_>, scene: Option<&dyn Scene>, font: Font) -> i32 {
        let is_idle = !self.has_words() && !self.round.state().is_busy();
        if let Some(scene) = scene.filter(|scene| scene.board().has_goal && is_idle) {
            self.paint_goal(canvas, scene, font);
            return 0;
        }
        self.paint_words(canvas, scene, font)
    }

    #[inline(never)]
    fn paint_goal(&self, canvas: &mut Canvas<'_>, scene: &dyn Scene, font: Font) {
        let title = if self.cursor.is_holding() { "moving" } else { "goal" };
        Text::new(canvas, font, 0).item(true, format_args!("{title}"));
        canvas.clip.top += font.leading() + 1;
        let goal = Viewport::new(scene, Part::Goal, canvas.is_mono);
        goal.draw(canvas, goal.fitting(canvas.clip).min(4 * font.leading()), None);
    }

    #[inline(never)]
    fn paint_words(&self, canvas: &mut Canvas<'_>, scene: Option<&dyn Scene>, font: Font) -> i32 {
        let is_scrolled = self.shows_rules || self.round.hint().is_some();
        let mut text = Text::new(canvas, font, if is_scrolled { self.scroll.into() } else { 0 });
        self.write_panel(&mut text, scene);
        let hidden = text.finish();
        if is_scrolled { hidden } else { 0 }
    }
}

/// The parts of `screen` for the board and for the panel.
fn divide(screen: Area, font: Font) -> (Area, Area) {
    if screen.width() > screen.height() {
        let edge = (screen.right - PANEL.0 * font.advance() - 1).max(screen.left);
        (Area { right: edge - 1, ..screen }, Area { left: edge, ..screen })
    } else {
        let spare = screen.height() - screen.width();
        let edge = (screen.bottom - spare.max(PANEL.1 * font.leading())).max(screen.top);
        (Area { bottom: edge - 1, ..screen }, Area { top: edge, ..screen })
    }
}

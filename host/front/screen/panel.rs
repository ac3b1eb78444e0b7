//! The words beside or under the board. What does not fit scrolls.

use unicode_width::UnicodeWidthStr;

use crate::render::{Canvas, Picture, style, wrap};

pub(super) const KEYS: &str = "h hint  tab take it  u undo  y redo  r restart  p pause  S solve  n new  : command  ? help  q quit";
const FEW_KEYS: &str = "? help  q quit";
const SCROLL_KEYS: &str = "PgDn more  q quit";
/// With so many lines, blank ones part the paragraphs.
const AIRY: usize = 16;

#[derive(Default)]
pub(super) struct Panel {
    pub title: String,
    pub clock: String,
    pub caption: String,
    pub message: String,
    /// The picture whose key is shown.
    pub picture: Option<Picture>,
    /// The game's own keys, with two spaces between them.
    pub keys: String,
    /// The lines that have scrolled out above; until the player scrolls, those before the message.
    pub scroll: Option<usize>,
    /// As it was last painted: how many lines can scroll out, and how many show.
    pub overflow: usize,
    pub page: usize,
}

impl Panel {
    pub fn paint(&mut self, (width, height): (usize, usize)) -> Canvas {
        let mut canvas = Canvas::default();
        canvas.push_text(&wrap(&self.title, width).join("\n"), style::STRONG);
        let last_line = wrap(&self.title, width).pop().unwrap_or_default();
        let is_shared = last_line.width() + 2 + self.clock.width() <= width;
        let y = canvas.height().saturating_sub(usize::from(is_shared));
        canvas.put(width.saturating_sub(self.clock.width()), y, &self.clock, style::PLAIN);

        let gap = usize::from(height >= AIRY);
        let (body, message_line) = self.body(width, gap);
        let room = height.saturating_sub(canvas.height() + 2 * gap);
        let legends = [[&*self.keys, KEYS], [&self.keys, FEW_KEYS], ["", FEW_KEYS]];
        let mut legends = legends.into_iter().map(|it| it.map(|keys| pack(keys, width)).concat());
        let legend = legends.find(|legend| body.height() + legend.len() <= room);
        let legend = legend.unwrap_or_else(|| pack(SCROLL_KEYS, width));

        self.page = room.saturating_sub(legend.len()).min(body.height());
        self.overflow = body.height() - self.page;
        let scroll = self.scroll.unwrap_or(message_line).min(self.overflow);
        self.scroll = Some(scroll);
        canvas.paste(0, canvas.height() + gap, &body.lines(scroll..scroll + self.page));
        canvas.push_text(&format!("{}{}", "\n".repeat(gap), legend.join("\n")), style::FAINT);
        canvas.lines(0..height)
    }

    /// The caption, the message and the key, and the line at which the message starts.
    fn body(&self, width: usize, gap: usize) -> (Canvas, usize) {
        let paragraph = |text: &str, style| {
            let mut canvas = Canvas::default();
            canvas.push_text(&wrap(text, width).join("\n"), style);
            canvas
        };
        let key = self.picture.as_ref().map(|picture| picture.key_canvas(width));
        let (caption, mut body) = (paragraph(&self.caption, style::PLAIN), Canvas::default());
        let message_line = if self.message.is_empty() { 0 } else { caption.height() + gap };
        let parts = [caption, paragraph(&self.message, style::STRONG), key.unwrap_or_default()];
        for part in parts.iter().filter(|part| part.height() > 0) {
            body.paste(0, if body.height() > 0 { body.height() + gap } else { 0 }, part);
        }
        (body, message_line)
    }
}

/// Breaks a line of keys between them, never inside one.
fn pack(keys: &str, width: usize) -> Vec<String> {
    let glued: Vec<_> = keys.split("  ").map(|key| key.trim().replace(' ', "\u{A0}")).collect();
    wrap(&glued.join("  "), width).iter().map(|line| line.trim().replace('\u{A0}', " ")).collect()
}

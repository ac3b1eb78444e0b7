//! Lines of text, broken between words.

use core::fmt;

use super::canvas::{Area, Canvas, Font};
use crate::scene::Rgb;

/// A longer word is broken.
const LONGEST_WORD: usize = 20;

/// Writes down the clip of a canvas. What does not fit is counted, but not drawn.
pub(super) struct Text<'c, 'a> {
    canvas: &'c mut Canvas<'a>,
    font: Font,
    area: Area,
    /// The line being written, from the first that is seen.
    line: i32,
    column: i32,
    word: heapless::Vec<char, LONGEST_WORD>,
    color: Rgb,
}

impl<'c, 'a> Text<'c, 'a> {
    /// Starts `scroll` lines above the clip.
    pub fn new(canvas: &'c mut Canvas<'a>, font: Font, scroll: i32) -> Self {
        let Area { left, top, .. } = canvas.clip;
        let area = Area { left: left + 1, top: top + 1, ..canvas.clip };
        let word = heapless::Vec::new();
        Self { canvas, font, area, line: -scroll, column: 0, word, color: Rgb::BLACK }
    }

    /// The lines that can be seen at once.
    pub fn rows(&self) -> i32 {
        (self.area.height() + 1).checked_div(self.font.leading()).unwrap_or(0)
    }

    /// Writes a paragraph, and ends its line.
    pub fn say(&mut self, words: fmt::Arguments<'_>) {
        // Drawing cannot fail.
        let _ = fmt::write(self, words);
        self.end_line();
    }

    /// Writes one line of a list, in reverse if it is chosen.
    pub fn item(&mut self, is_chosen: bool, words: fmt::Arguments<'_>) {
        if is_chosen {
            let (clip, top) = (self.canvas.clip, self.top() - 1);
            self.canvas.fill(Area { top, bottom: top + self.font.leading(), ..clip }, Rgb::BLACK);
            self.color = Rgb::WHITE;
        }
        // It is cut off, not broken.
        let right = core::mem::replace(&mut self.area.right, i32::MAX / 2);
        self.say(words);
        (self.color, self.area.right) = (Rgb::BLACK, right);
    }

    pub fn end_line(&mut self) {
        self.end_word();
        (self.line, self.column) = (self.line + i32::from(self.column > 0), 0);
    }

    /// Returns the lines that lie past the bottom, and if there are any, marks the corner.
    pub fn finish(mut self) -> i32 {
        self.end_line();
        let (hidden, Area { right, bottom, .. }) = (self.line - self.rows(), self.area);
        for row in (0..2).filter(|_| hidden > 0) {
            let step = Area::new(right - 3 + row, bottom - 2 + row, 3 - 2 * row, 1);
            self.canvas.fill(step, Rgb::BLACK);
        }
        hidden
    }

    fn top(&self) -> i32 {
        self.area.top + self.line * self.font.leading()
    }

    fn has_room(&self, characters: usize) -> bool {
        (self.column + characters as i32) * self.font.advance() <= self.area.width() + 1
    }

    fn end_word(&mut self) {
        if self.word.is_empty() {
            return;
        }
        if self.column > 0 && !self.has_room(self.word.len()) {
            (self.line, self.column) = (self.line + 1, 0);
        }
        let is_seen = (0..self.rows()).contains(&self.line);
        for &character in self.word.iter().filter(|_| is_seen) {
            let left = self.area.left + self.column * self.font.advance();
            self.canvas.glyph(character, left, self.top(), self.font, self.color);
            self.column += 1;
        }
        self.column += 1 + if is_seen { 0 } else { self.word.len() as i32 };
        self.word.clear();
    }
}

impl fmt::Write for Text<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            let is_long =
                (self.word.len() as i32 + 1) * self.font.advance() > self.area.width() + 1;
            if character.is_whitespace() || is_long || self.word.is_full() {
                self.end_word();
            }
            if !character.is_whitespace() {
                // There is room now.
                let _ = self.word.push(character);
            }
        }
        Ok(())
    }
}

//! A sheet of styled characters that knows where the board's cells are.

use std::fmt::Write;
use std::ops::Range;

use anstyle::Style;
use gridlet_core::Cell;
use unicode_width::UnicodeWidthChar;

use super::{printed, style};

/// One column of one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    /// `None` in the second column of a wide character.
    pub character: Option<char>,
    pub style: Style,
}

impl Glyph {
    pub const BLANK: Self = Self { character: Some(' '), style: style::PLAIN };
}

/// Where a cell of the board is drawn, for the cursor, the mouse and highlights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub cell: Cell,
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Spot {
    pub fn columns(self) -> Range<usize> {
        self.x..self.x + self.width
    }

    pub fn lines(self) -> Range<usize> {
        self.y..self.y + self.height
    }

    pub fn middle_line(self) -> usize {
        self.y + (self.height - 1) / 2
    }

    /// The column and the line of each of its glyphs.
    pub fn glyphs(self) -> impl Iterator<Item = (usize, usize)> {
        self.lines().flat_map(move |y| self.columns().map(move |x| (x, y)))
    }
}

/// It grows to hold whatever is put on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Canvas {
    lines: Vec<Vec<Glyph>>,
    pub spots: Vec<Spot>,
    /// The columns and lines of clues and labels, which stay in view when the board scrolls.
    pub pinned: (usize, usize),
}

impl Canvas {
    pub fn from_text(text: &str) -> Self {
        let mut canvas = Self::default();
        canvas.push_text(text, style::PLAIN);
        canvas
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    pub fn glyph(&self, x: usize, y: usize) -> Glyph {
        self.lines.get(y).and_then(|line| line.get(x)).copied().unwrap_or(Glyph::BLANK)
    }

    pub fn glyph_mut(&mut self, x: usize, y: usize) -> &mut Glyph {
        self.lines.resize(self.height().max(y + 1), Vec::new());
        let line = &mut self.lines[y];
        line.resize(line.len().max(x + 1), Glyph::BLANK);
        &mut line[x]
    }

    /// Writes one line of text from column `x`, and returns the column after it. The background
    /// stays, unless `style` has its own.
    pub fn put(&mut self, mut x: usize, y: usize, text: &str, style: Style) -> usize {
        for character in text.chars().map(printed) {
            for column in 0..character.width().unwrap_or(0) {
                let glyph = self.glyph_mut(x, y);
                let style = style.bg_color(style.get_bg_color().or(glyph.style.get_bg_color()));
                *glyph = Glyph { character: (column == 0).then_some(character), style };
                x += 1;
            }
        }
        x
    }

    /// Gives a background of the fixed palette to those glyphs of a rectangle that have none.
    pub fn tint(&mut self, columns: Range<usize>, lines: Range<usize>, color: u8) {
        for (x, y) in lines.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let style = &mut self.glyph_mut(x, y).style;
            *style = style.bg_color(style.get_bg_color().or(Some(color.into())));
        }
    }

    /// A copy of some lines, without spots.
    pub fn lines(&self, range: Range<usize>) -> Self {
        let lines = self.lines.iter().take(range.end).skip(range.start).cloned().collect();
        Self { lines, ..Self::default() }
    }

    /// Adds lines of text below everything else.
    pub fn push_text(&mut self, text: &str, style: Style) {
        for line in text.lines() {
            self.lines.push(Vec::new());
            self.put(0, self.height() - 1, line, style);
        }
    }

    /// Copies `other`, spots and all, with its corner at `x`, `y`.
    pub fn paste(&mut self, x: usize, y: usize, other: &Self) {
        self.lines.resize(self.height().max(y + other.height()), Vec::new());
        for (down, line) in other.lines.iter().enumerate() {
            for (right, &glyph) in line.iter().enumerate() {
                *self.glyph_mut(x + right, y + down) = glyph;
            }
        }
        self.spots.extend(other.spots.iter().map(|spot| Spot {
            x: spot.x + x,
            y: spot.y + y,
            ..*spot
        }));
    }

    /// Adds a picture on the right that is not part of the board, such as a goal or a key.
    pub fn push_aside(&mut self, other: Self) {
        self.paste(self.width() + 3, 0, &Self { spots: Vec::new(), ..other });
    }

    /// A copy that keeps only emphasis.
    pub fn without_color(&self) -> Self {
        let mut plain = self.clone();
        plain
            .lines
            .iter_mut()
            .flatten()
            .for_each(|glyph| glyph.style = style::PLAIN.effects(glyph.style.get_effects()));
        plain
    }

    /// The lines, each ended by a newline; with escape codes only if `styled`.
    pub fn render(&self, styled: bool) -> String {
        (0..self.height()).map(|y| self.render_line(y, styled) + "\n").collect()
    }

    pub fn render_line(&self, y: usize, styled: bool) -> String {
        let line = self.lines.get(y).map_or(&[][..], Vec::as_slice);
        let shows =
            |glyph: &Glyph| glyph.character != Some(' ') || (styled && glyph.style != style::PLAIN);
        let end = line.iter().rposition(shows).map_or(0, |last| last + 1);
        if !styled {
            return line[..end].iter().filter_map(|glyph| glyph.character).collect();
        }
        let mut rendered = String::new();
        for run in line[..end].chunk_by(|a, b| a.style == b.style) {
            let text: String = run.iter().filter_map(|glyph| glyph.character).collect();
            let style = run[0].style;
            write!(rendered, "{style}{text}{style:#}").expect("a string takes any text");
        }
        rendered
    }
}

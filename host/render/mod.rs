//! Pictures of boards: characters for the terminal, and shapes for SVG.

mod canvas;
mod drawing;
mod grid;
mod style;

use unicode_width::UnicodeWidthStr;

pub use canvas::{Canvas, Glyph, Spot};
pub use drawing::{Align, Drawing, Pen, Point, page};
pub use grid::{GridPainter, Span};
pub use style::{Color, Style};

/// `text` without the control characters by which a file could steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_unprintable(c) && c != '\n' { stand_in(c) } else { c }).collect()
}

fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

fn stand_in(c: char) -> char {
    if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER }
}

/// `text` as the content of an XML element or attribute.
pub fn escape_xml(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Breaks each line of `text` to fit `width` columns: at spaces, and inside a word that is longer.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        // Chinese has no spaces, and an ID is one long word.
        let pieces = paragraph.split_inclusive(' ').flat_map(|word| {
            let is_long = word.trim_end().width() > width;
            word.split_inclusive(move |_| is_long)
        });
        for piece in pieces {
            if !line.is_empty() && line.width() + piece.trim_end().width() > width {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
            }
            line.push_str(piece);
        }
        lines.push(line);
    }
    lines
}

#[test]
fn lines_break_at_spaces_or_else_anywhere() {
    assert_eq!(wrap("one two three", 7), ["one two", "three"]);
    assert_eq!(wrap("相邻数字不同", 5), ["相邻", "数字", "不同"]);
}

#[test]
fn text_from_files_stays_text() {
    assert_eq!(printable("a\u{1b}[2J\tb\n"), "a\u{FFFD}[2J b\n");
    assert_eq!(escape_xml("<a b=\"&\">\0"), "&lt;a b=&quot;&amp;&quot;&gt;\u{FFFD}");
}

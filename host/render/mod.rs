//! Renders any game's scene: in characters for the terminal, and on pages.

mod canvas;
mod key;
mod paper;
mod picture;
pub mod style;
mod terminal;

pub use canvas::{Canvas, Glyph, Spot};
pub use paper::{Booklet, MOST_PER_PAGE, Medium, PageSize};
pub use picture::{OwnedClue, Picture};
pub use terminal::Zoom;

/// `text` without the control characters by which a file could steer a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(printed).collect()
}

fn printed(c: char) -> char {
    if is_unprintable(c) && c != '\n' { stand_in(c) } else { c }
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
    html_escape::encode_double_quoted_attribute(&printable(text)).into_owned()
}

/// Breaks each line of `text` to fit `width` columns: at spaces, and inside a word that is longer.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    text.lines().flat_map(|line| textwrap::wrap(line, &options)).map(Into::into).collect()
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

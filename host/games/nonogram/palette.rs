//! The colours of a puzzle.

use gridlet_core::scene::Rgb;
use serde::{Deserialize, Serialize};

/// The names of the stock colours, from 0.
const STOCK: [&str; 17] = [
    "white", "black", "red", "blue", "green", "orange", "purple", "brown", "pink", "gray",
    "yellow", "cyan", "olive", "navy", "lime", "maroon", "teal",
];
const OTHERS: [(&str, u32); 4] =
    [("grey", 0x8A8A8A), ("magenta", 0xE020E0), ("violet", 0xB070F0), ("gold", 0xE0B000)];

/// Reads a common name, or three or six hexadecimal digits with or without `#`.
pub fn parse_rgb(text: &str) -> Option<Rgb> {
    let text = text.trim();
    let stock = STOCK.into_iter().zip((0..).map(Rgb::stock));
    let mut named = stock.chain(OTHERS.map(|(name, number)| (name, Rgb::new(number))));
    if let Some((_, rgb)) = named.find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        return Some(rgb);
    }
    let digit = |c: char| c.to_digit(16).map(|digit| digit as u8);
    match *text.trim_start_matches('#').chars().map(digit).collect::<Option<Vec<_>>>()? {
        [r, g, b] => Some(Rgb([r, g, b].map(|digit| 17 * digit))),
        [r, s, g, h, b, c] => Some(Rgb([r << 4 | s, g << 4 | h, b << 4 | c])),
        _ => None,
    }
}

/// The colours that a file asked for. Where it asked for none, the stock ones serve.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Palette {
    pub paper: Option<Rgb>,
    pub inks: Vec<Rgb>,
}

impl Palette {
    /// Leaves out what is stock anyway, so that equal puzzles get equal IDs.
    pub fn new(paper: Option<Rgb>, inks: Vec<Rgb>) -> Self {
        let is_stock = inks.iter().zip(1..).all(|(&ink, color)| ink == Rgb::stock(color));
        let inks = if is_stock { Vec::new() } else { inks };
        Self { paper: paper.filter(|&paper| paper != Rgb::WHITE), inks }
    }

    /// How `color` looks; 0 is the paper.
    pub fn rgb(&self, color: u8) -> Rgb {
        match usize::from(color).checked_sub(1) {
            None => self.paper.unwrap_or(Rgb::WHITE),
            Some(index) => self.inks.get(index).copied().unwrap_or(Rgb::stock(color)),
        }
    }
}

/// What players and files call `color`: `a` for the first.
pub fn letter(color: u8) -> char {
    char::from(b'a' + color - 1)
}

/// The colour that a [`letter`] stands for, in either case.
pub fn of_letter(letter: char) -> Option<u8> {
    let letter = letter.to_ascii_lowercase();
    ('a'..='p').contains(&letter).then(|| letter as u8 - b'a' + 1)
}

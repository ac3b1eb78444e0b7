//! Boards of labels, and how labels are written.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use gridlet_core::slide::{BLANK, BlockName, MAX_SIDE, Motion, Rules, WALL};
use gridlet_core::{Cell, Size};
use serde_json::Value;

use crate::games::json_grid;
use crate::input::excerpt;
use crate::notation;

pub const MAX_TILE: u16 = 9999;

/// What the labels of a board stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// The numbers of tiles.
    Numbers,
    /// The names of blocks: a letter each, or a number up to 99.
    Letters,
    /// Letters as Rush Hour files have them, where `x` is a wall and `o` a blank. Once read, they
    /// are [`Letters`](Self::Letters).
    Cars,
}

impl Alphabet {
    pub fn of(rules: Rules<'_>) -> Self {
        if rules.motion() == Motion::Blocks { Self::Letters } else { Self::Numbers }
    }

    pub fn is_for_blocks(self) -> bool {
        self != Self::Numbers
    }

    /// Whether `c` is a small letter that would name a block.
    pub fn is_small_name(self, c: char) -> bool {
        c.is_lowercase() && c != 'x' && (c, self) != ('o', Self::Cars)
    }

    pub fn parse(self, word: &str) -> Option<u16> {
        match (self, word.as_bytes()) {
            (_, b"" | b"0" | b"00" | b"_" | b"__" | b"." | b"-" | b"*") => Some(BLANK),
            (_, b"#" | b"##") => Some(WALL),
            (Self::Numbers, b"x" | b"X" | b"None" | b"null") => Some(BLANK),
            (Self::Numbers, [b'0'..=b'9', ..]) => word
                .strip_suffix(".0")
                .unwrap_or(word)
                .parse()
                .ok()
                .filter(|&tile| tile <= MAX_TILE),
            (Self::Numbers, _) => None,
            (Self::Cars, b"x") => Some(WALL),
            (Self::Cars, b"o") => Some(BLANK),
            (_, &[name] | &[b'0', name @ b'1'..=b'9']) if name.is_ascii_alphanumeric() => {
                Some(name.into())
            }
            (_, [b'1'..=b'9', b'0'..=b'9']) => {
                word.parse().ok().map(|name: u16| BlockName::NUMBERED + name)
            }
            _ => None,
        }
    }

    /// Whether `label` can be written, and read back.
    pub fn has(self, label: u16) -> bool {
        self.parse(&self.name(label)) == Some(label)
    }

    pub fn name(self, label: u16) -> String {
        match (self, label) {
            (_, BLANK) => ".".into(),
            (_, WALL) => "#".into(),
            (Self::Numbers, _) => label.to_string(),
            _ => BlockName(label).to_string(),
        }
    }

    pub fn json(self, label: u16) -> Value {
        if label == BLANK || self == Self::Numbers && label != WALL {
            label.into()
        } else {
            self.name(label).into()
        }
    }
}

/// A position or a goal, not yet checked against any rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub size: Size,
    pub alphabet: Alphabet,
    pub labels: Vec<u16>,
}

impl Layout {
    pub fn new(rules: Rules<'_>, labels: &[u16]) -> Self {
        Self { size: rules.size(), alphabet: Alphabet::of(rules), labels: labels.to_vec() }
    }

    pub fn goal(rules: Rules<'_>) -> Self {
        Self::new(rules, &rules.goal().collect::<Vec<_>>())
    }

    /// Reads the cells of a board of `width`, in reading order.
    pub fn parse(alphabet: Alphabet, width: usize, cells: &[String]) -> Result<Self> {
        let height = cells.len().checked_div(width).unwrap_or(0);
        let size = notation::size_within(width as i64, height as i64, MAX_SIDE)?;
        let label = |word: &String| {
            alphabet.parse(word).with_context(|| format!("`{}` is not a tile", excerpt(word)))
        };
        let mut layout =
            Self { size, alphabet, labels: cells.iter().map(label).collect::<Result<_>>()? };
        if alphabet.is_for_blocks() {
            layout.alphabet = Alphabet::Letters;
            layout.refuse_cars()?;
            layout.tidy_names();
        }
        Ok(layout)
    }

    /// Among capitals, a small `o` or `x` is more likely Rush Hour's blank or wall than a block.
    fn refuse_cars(&self) -> Result<()> {
        let names = || self.labels.iter().filter_map(|&label| u8::try_from(label).ok());
        let has = |name: u8| names().any(|other| other == name);
        let is_in_capitals = names().any(|name| name.is_ascii_uppercase())
            && names().all(|name| !name.is_ascii_lowercase() || b"ox".contains(&name));
        let is_doubtful = |name: u8| is_in_capitals && has(name) && !has(name.to_ascii_uppercase());
        const ADVICE: &str = "write it so or as a capital, or use the variant `rush-hour`";
        ensure!(!is_doubtful(b'o'), "`o` may be a block or a blank, `.`; {ADVICE}");
        ensure!(
            !is_doubtful(b'x') || !self.labels.contains(&BLANK),
            "`x` may be a block or a wall, `#`; {ADVICE}"
        );
        Ok(())
    }

    /// Letter case counts only where a letter occurs in both, and `x` is the blank if nothing else is.
    fn tidy_names(&mut self) {
        let upper =
            |label: u16| u8::try_from(label).map_or(label, |name| name.to_ascii_uppercase().into());
        let has_twin = |&label: &u16| upper(label) != label && self.labels.contains(&upper(label));
        if !self.labels.iter().any(has_twin) {
            self.labels.iter_mut().for_each(|label| *label = upper(*label));
        }
        let is_blank = |label| upper(label) == u16::from(b'X');
        if !self.labels.contains(&BLANK) {
            self.labels.iter_mut().filter(|it| is_blank(**it)).for_each(|x| *x = BLANK);
        }
    }

    pub fn at(&self, cell: Cell) -> u16 {
        self.labels[self.size.index(cell)]
    }

    pub fn cells_of(&self, label: u16) -> Vec<Cell> {
        self.size.cells().filter(|&cell| self.at(cell) == label).collect()
    }

    /// The labels of the tiles or blocks.
    pub fn pieces(&self) -> BTreeSet<u16> {
        self.labels.iter().copied().filter(|label| !matches!(*label, BLANK | WALL)).collect()
    }

    /// The columns that the longest name takes.
    pub fn name_width(&self) -> usize {
        self.labels.iter().map(|&label| self.alphabet.name(label).len()).max().unwrap_or(1)
    }

    pub fn json(&self) -> Value {
        json_grid(self.size, |cell| self.alphabet.json(self.at(cell)))
    }
}

//! What one cell shows.

use crate::Player;
use crate::slices::Slice;

/// A figure on a ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// What is in the cell.
    pub figure: Figure,
    /// What that is to the player.
    pub tone: Tone,
    /// What lies under it.
    pub ground: Ground,
    /// Whether a hint or a winning line points to the cell.
    pub is_highlighted: bool,
    /// Whether the player's cursor is on it.
    pub has_cursor: bool,
}

impl Face {
    /// An empty cell.
    pub const EMPTY: Self = Self::new(Figure::Empty, Tone::Faint);

    /// `figure` on paper.
    pub const fn new(figure: Figure, tone: Tone) -> Self {
        Self { figure, tone, ground: Ground::Paper, is_highlighted: false, has_cursor: false }
    }

    /// On another ground.
    #[must_use]
    pub const fn on(self, ground: Ground) -> Self {
        Self { ground, ..self }
    }
}

/// What is in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// Nothing yet.
    Empty,
    /// Nothing, and nothing more to be done there.
    Clear,
    /// A digit, a count or a tile's number.
    Number(u16),
    /// An ASCII letter or digit that names a piece.
    Letter(u8),
    /// A clue that is no number, such as `1,1,3`.
    Text(ShortText),
    /// Pencil marks, with the lowest bit for the least of the board's [digits](super::Board::digits).
    Candidates(u16),
    /// Ink all over the cell, of the colour with this number; 0 where there is only black.
    Ink(u8),
    /// A mark that the cell stays blank.
    Cross,
    /// A mark that the cell hides a mine.
    Flag,
    /// A mine.
    Mine,
    /// The place to start.
    Start,
    /// A risk in percent, of which 0 and 100 are certain.
    Risk(u8),
    /// A stone and, unless that is 0, the number of its move.
    Stone(Player, u16),
    /// A point where the side to move may not play.
    Forbidden,
    /// A cell that nothing enters.
    Wall,
}

/// A text of a few bytes, held in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortText {
    length: u8,
    bytes: [u8; Self::CAPACITY],
}

impl ShortText {
    /// The most bytes.
    pub const CAPACITY: usize = 12;

    /// `text`, if it fits.
    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; Self::CAPACITY];
        bytes.get_mut(..text.len())?.copy_from(text.as_bytes());
        Some(Self { length: text.len() as u8, bytes })
    }

    /// The text.
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(self.bytes.span(0..self.length.into())).unwrap_or_default()
    }
}

/// What a figure or a clue is to the player. A renderer gives each its look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Nothing special.
    Plain,
    /// Part of the puzzle.
    Given,
    /// Written by the player.
    Entered,
    /// Of no more concern, as a finished clue is.
    Faint,
    /// Where it belongs.
    Right,
    /// Against the rules, or mistaken.
    Wrong,
    /// What lost the game.
    Fatal,
    /// The last move.
    Recent,
    /// One of a series that hues tell apart, from 0.
    Hue(u8),
    /// In one of the puzzle's own [colours](super::Scene::color).
    Color(u8),
}

/// What lies under a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// The board itself.
    Paper,
    /// Nothing: the cell is no part of the board.
    Hole,
    /// A cover, under which a mine counts this much.
    Cover(i8),
    /// A piece of one cell.
    Tile,
    /// A piece that takes in the neighbours with the same figure.
    Block {
        /// Whether the goal has a place for it.
        is_target: bool,
    },
}

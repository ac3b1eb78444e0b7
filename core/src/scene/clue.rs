//! What is drawn across cells, between them and beside the board.

use core::fmt;

use super::Tone;
use crate::{Cell, Offset, Size};

/// A clue, as it looks.
#[derive(Clone, Copy, Debug)]
pub struct Clue<'a> {
    /// How it is drawn.
    pub style: Style,
    /// Its cells, in order.
    pub cells: Cells<'a>,
    /// What is written on it.
    pub label: Label<'a>,
    /// For one beside the board, the way from it to its first cell and on.
    pub direction: Option<Offset>,
    /// What it is to the player.
    pub tone: Tone,
    /// What a key calls its kind. One without a name needs no key.
    pub name: &'a str,
    /// The same for clues of one kind, and small, so that it can choose a colour or a stroke.
    pub family: u8,
    /// Whether every clue of its kind that would hold is shown.
    pub is_exhaustive: bool,
}

impl<'a> Clue<'a> {
    /// A clue without words.
    pub const fn new(style: Style, cells: Cells<'a>) -> Self {
        Self {
            style,
            cells,
            label: Label::NONE,
            direction: None,
            tone: Tone::Given,
            name: "",
            family: 0,
            is_exhaustive: false,
        }
    }
}

/// How a clue is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Style {
    /// Not at all; a key lists it.
    #[default]
    Hidden,
    /// A dashed outline.
    Cage,
    /// A line through the cells.
    Line,
    /// A line with a bulb on its first cell.
    Thermometer,
    /// A line with a ring on its first cell and a head on its last.
    Arrow,
    /// The same, whose ring takes in so many cells: two or three.
    Pill(u8),
    /// A line with a head on its last cell, for a rule that reads differently backwards.
    DirectedLine,
    /// A line with a ring at each end.
    RingedLine,
    /// A hollow dot amid the cells.
    WhiteDot,
    /// A filled dot amid the cells.
    BlackDot,
    /// The label, outside the grid, before the first cell. A diagonal one has an arrow.
    Outside,
    /// A tint on each cell.
    Shade,
    /// A circle in each cell.
    Circle,
    /// A square in each cell.
    Square,
    /// A printable ASCII character amid the cells. `>` and `<` turn, so as to read from the first.
    Letter(u8),
    /// One of a row of labels before the first cell, with so many between it and the board.
    Stacked(u8),
    /// A gap in the edge before the first cell, through which pieces pass.
    Passage,
    /// A bar along the edge before the first cell, which nothing crosses.
    Fence,
    /// A dashed bar there, which only a [target](super::Ground::Block) crosses.
    Gate,
    /// A ring on the first cell, and a line to the second, where its piece can go.
    Leap,
}

impl Style {
    /// Whether it runs from each cell to the next.
    pub const fn is_line(self) -> bool {
        use Style::{Arrow, DirectedLine, Line, Pill, RingedLine, Thermometer};
        matches!(self, Line | Thermometer | Arrow | Pill(_) | DirectedLine | RingedLine)
    }

    /// Whether it shows which of its cells is the first.
    pub const fn is_directed(self) -> bool {
        use Style::{Arrow, DirectedLine, Letter, Outside, Pill, Thermometer};
        matches!(self, Thermometer | Arrow | Pill(_) | DirectedLine | Outside | Letter(b'<' | b'>'))
    }

    /// The character of a [`Letter`](Self::Letter) on `cells`.
    pub fn letter(self, cells: Cells<'_>) -> Option<char> {
        const TURNS: [char; 4] = ['>', '∨', '<', '∧'];
        let Self::Letter(letter) = self else { return None };
        let start = TURNS.iter().position(|&turn| turn == letter.into());
        let turned = start.zip(cells.get(0).zip(cells.get(1))).filter(|_| cells.get(2).is_none());
        let Some((start, (from, to))) = turned else { return Some(letter.into()) };
        let turns = usize::from(from.row != to.row) + 2 * usize::from(to < from);
        TURNS.get((start + turns) % 4).copied()
    }
}

/// Some cells, wherever they are kept.
#[derive(Clone, Copy, Debug)]
pub enum Cells<'a> {
    /// As they are.
    Listed(&'a [Cell]),
    /// By their places in reading order, on a board of this size.
    Indexed(&'a [u8], Size),
    /// The same, in two bytes each, the low one first.
    Wide(&'a [[u8; 2]], Size),
}

impl Cells<'_> {
    /// The cell at `position`.
    pub fn get(self, position: usize) -> Option<Cell> {
        match self {
            Self::Listed(cells) => cells.get(position).copied(),
            Self::Indexed(indices, size) => Some(size.cell((*indices.get(position)?).into())),
            Self::Wide(indices, size) => {
                Some(size.cell(u16::from_le_bytes(*indices.get(position)?).into()))
            }
        }
    }

    /// Each cell, in order.
    pub fn iter(self) -> impl Iterator<Item = Cell> + Clone {
        (0..usize::MAX).map_while(move |position| self.get(position))
    }
}

/// A number and then a text, either of which may be missing: `12`, `12×` or `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label<'a> {
    /// What comes first.
    pub number: Option<i32>,
    /// What follows it.
    pub text: &'a str,
}

impl<'a> Label<'a> {
    /// No label.
    pub const NONE: Self = Self::text("");

    /// Only a number.
    pub const fn number(number: i32) -> Self {
        Self { number: Some(number), text: "" }
    }

    /// Only a text.
    pub const fn text(text: &'a str) -> Self {
        Self { number: None, text }
    }

    /// The number of its characters.
    pub fn length(self) -> usize {
        let digits = |n: i32| n.unsigned_abs().checked_ilog10().unwrap_or(0) + 1 + u32::from(n < 0);
        self.number.map_or(0, digits) as usize + self.text.chars().count()
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.iter().try_for_each(|number| write!(f, "{number}"))?;
        f.write_str(self.text)
    }
}

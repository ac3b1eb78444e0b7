//! Moves in terms that no game owns, so that a front end can take and show any of them.

use crate::Cell;

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Verb {
    /// Fills a cell with the colour of the value.
    Fill,
    /// Marks a cell as blank.
    Cross,
    /// Takes a mark away.
    Erase,
    /// Moves a piece up. The value is its label.
    Up,
    /// Moves a piece down.
    Down,
    /// Moves a piece to the left.
    Left,
    /// Moves a piece to the right.
    Right,
    /// Moves a piece by some other step. The value is its label, or tells where it goes.
    Move,
    /// Writes the value as a digit.
    Set,
    /// Toggles the pencil marks that the value has a bit for, the lowest for 1.
    Note,
    /// Fills in all pencil marks once (0), keeps them up (1) or clears them (2).
    Notes,
    /// Opens a cell.
    Open,
    /// Toggles a flag.
    Flag,
    /// Toggles a question mark.
    Unsure,
    /// Opens the cells around a number.
    Chord,
    /// Places a stone.
    Place,
    /// Chooses black (0) or white (1).
    Take,
    /// Leaves the choice of colour to the other player.
    Defer,
}

impl Verb {
    /// The word that is typed for it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Cross => "cross",
            Self::Erase => "erase",
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
            Self::Move => "move",
            Self::Set => "set",
            Self::Note => "note",
            Self::Notes => "notes",
            Self::Open => "open",
            Self::Flag => "flag",
            Self::Unsure => "unsure",
            Self::Chord => "chord",
            Self::Place => "place",
            Self::Take => "take",
            Self::Defer => "defer",
        }
    }
}

/// A move of any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Action {
    /// What it does.
    pub verb: Verb,
    /// Where, if that needs saying.
    pub cell: Option<Cell>,
    /// What the verb says it is; otherwise 0.
    pub value: u16,
}

impl Action {
    /// `verb` on `cell`, with `value`.
    pub const fn at(verb: Verb, cell: Cell, value: u16) -> Self {
        Self { verb, cell: Some(cell), value }
    }

    /// `verb` on no cell, with `value`.
    pub const fn alone(verb: Verb, value: u16) -> Self {
        Self { verb, cell: None, value }
    }
}

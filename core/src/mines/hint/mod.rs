//! A safe cell and the clues that prove it, or else the best guess.

mod hinter;

use core::fmt;

pub use hinter::Hinter;

use super::game::Move;

/// A move worth making.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hint {
    /// Opens a cell or, if a flag is in the way, takes that off.
    pub next: Move,
    /// Why that cell.
    pub reason: Reason,
}

/// Why a [`Hint`] chose its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// The puzzle promises that it is a safe first click.
    Start,
    /// [`Hinter::clues`] and [`Hinter::limits`] prove it safe, with no help from the rest.
    Clues,
    /// It is safe because of the number of mines, together with [`Hinter::clues`].
    MineCount {
        /// The mines that nearby clues do not pin down.
        left: u16,
    },
    /// No cell is certainly safe.
    Guess {
        /// The chance that this one is a mine.
        risk: f64,
    },
    /// No nearby clues prove a cell safe, and there was no count, or no room for one.
    RoughGuess {
        /// An estimate of the chance that this one is a mine.
        risk: f64,
    },
}

/// Why there is no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum HintError {
    /// A mine is open, or every safe cell is.
    GameOver,
    /// No layout of the mines fits the numbers.
    NoSolution,
    /// The workspace is shorter than [`Workspace::words`](super::Workspace::words).
    OutOfWorkspace,
}

impl fmt::Display for HintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameOver => "the game is over",
            Self::NoSolution => "no layout of the mines fits this position",
            Self::OutOfWorkspace => "the workspace is too small for the board",
        })
    }
}

impl core::error::Error for HintError {}

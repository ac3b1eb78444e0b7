//! A safe cell and the clues that prove it, or else the best guess.

mod argument;
mod hinter;
mod words;

pub use hinter::{Hinter, Hinting};
pub use words::{List, Percent};

use super::game::Move;
use crate::Cell;

/// A move worth making. As [`Advice`](crate::Advice) it has its words, and the first of its clues.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hint {
    /// Opens a cell or, if a flag is in the way, takes that off.
    pub next: Move,
    /// Why that cell.
    pub reason: Reason,
    clues: Cited,
    mines: Cited,
    /// The set of the limits that the proof needs too.
    limits: u64,
}

/// The first cells of a list, and its length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Cited {
    first: [Cell; 12],
    count: usize,
}

impl Cited {
    fn add(&mut self, cell: Cell) {
        self.first.get_mut(self.count).into_iter().for_each(|place| *place = cell);
        self.count += 1;
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.first.iter().copied().take(self.count)
    }
}

impl Hint {
    /// The first of the covered cells that a [`Reason::Clues`] proves to be mines on its way.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.mines.cells()
    }
}

/// Why a [`Hint`] chose its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reason {
    /// The puzzle promises that it is a safe first click.
    Start,
    /// Some clues and limits prove it safe, with no help from the rest.
    Clues,
    /// It is safe because of the number of mines, together with the clues.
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

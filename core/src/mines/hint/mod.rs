//! A safe cell and the clues that prove it, or else the best guess.

mod argument;
mod focus;
mod hinter;
mod words;

pub use hinter::{Hinter, Hinting};
pub use words::{List, Percent, Shown};

use super::{Move, View};
use crate::Cell;

/// A move worth making. As [`Advice`](crate::Advice) it has its words, and the first of its clues.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hint {
    /// Opens a cell or, if a flag is in the way, takes that off.
    pub next: Move,
    /// Why that cell.
    pub reason: Reason,
    pub(super) grounds: Grounds,
    /// The mines that the proof goes by.
    pub(super) mines: Cited,
    /// What proves those, if the `grounds` are only those of the last step.
    pub(super) earlier: Option<Grounds>,
}

/// The steps that a hint may still take before it settles for any proof, however long. Finding a safe
/// cell comes out of them, but goes on for as long as it takes.
#[derive(Clone, Copy)]
pub(super) struct Allowance(Option<u32>);

impl Allowance {
    pub const ENDLESS: Self = Self(None);

    pub fn spend(&mut self, steps: u32) {
        self.0 = self.0.map(|left| left.saturating_sub(steps));
    }

    pub fn is_spent(self) -> bool {
        self.0 == Some(0)
    }
}

impl Default for Allowance {
    /// That of the least effort, which is some 11 million instructions of a Cortex-M0.
    fn default() -> Self {
        Self(Some(80_000))
    }
}

/// What a proof rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Grounds {
    pub clues: Cited,
    /// A set of limits.
    pub limits: u64,
    /// Whether it takes the number of mines, where the reason does not say so.
    pub total: bool,
}

/// The first cells of a list, and its length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Cited {
    first: [Cell; 9],
    count: u16,
}

impl FromIterator<Cell> for Cited {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut cited = Self::default();
        cells.into_iter().for_each(|cell| cited.add(cell));
        cited
    }
}

impl Cited {
    fn add(&mut self, cell: Cell) {
        self.first.get_mut(usize::from(self.count)).into_iter().for_each(|place| *place = cell);
        self.count += 1;
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.first.iter().copied().take(self.count.into())
    }
}

impl Hint {
    /// One that cites nothing.
    pub(super) fn bare(view: View<'_>, cell: Cell, reason: Reason) -> Self {
        let (grounds, mines) = Default::default();
        Self { next: view.towards_opening(cell), reason, grounds, mines, earlier: None }
    }

    /// The set of the limits that it rests on, with the first of the rules in the lowest bit.
    pub fn limits(&self) -> u64 {
        self.grounds.limits | self.earlier.map_or(0, |earlier| earlier.limits)
    }

    /// The first of the covered cells that the hint proves to be mines on its way.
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

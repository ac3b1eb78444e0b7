//! The steps of a chain, and its end.

use super::House;
use crate::Cell;

/// One step of a chain: what follows if the removed candidate were true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Link {
    /// The cell.
    pub cell: Cell,
    /// The digit.
    pub digit: u8,
    /// Why it would, or would not, be there.
    pub ground: Ground,
}

/// Why a [`Link`] follows from those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Ground {
    /// The digit is there by assumption.
    Assumed,
    /// The digit is there as the cell's last candidate.
    LastDigit,
    /// The digit is there as its last place in this house.
    LastPlace(House),
    /// The digit is not there, as the cell holds this one.
    Holds(u8),
    /// The digit is not there, as this cell holds it.
    Sees(Cell),
    /// The digit is not there, by the constraint at this place.
    Rule(u16),
}

/// Where a chain ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Contradiction {
    /// The cell both holds the digit and cannot.
    Both(Cell, u8),
    /// The cell has no digit left.
    NoDigit(Cell),
    /// The house has no place left for the digit.
    NoPlace(House, u8),
    /// The constraint at this place cannot hold.
    Rule(u16),
}

//! The steps of a chain and its end, as data and in words.

use core::fmt::{self, Display, Formatter};

use super::{Explanation, House};
use crate::Cell;
use crate::slices::Append;
use crate::sudoku::words::{and, or};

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

impl Explanation<'_> {
    /// The steps of a chain, each with its cell: one for each digit that would be placed, and for each
    /// cell that a clue would narrow. What a placed digit rules out goes unsaid.
    pub fn walk(self) -> impl Iterator<Item = (Cell, impl Display)> {
        let together = |a: &Link, b: &Link| {
            matches!(a.ground, Ground::Rule(_)) && (a.cell, a.ground) == (b.cell, b.ground)
        };
        self.links.chunk_by(together).filter_map(move |links| {
            let link = links
                .first()
                .filter(|it| !matches!(it.ground, Ground::Holds(_) | Ground::Sees(_)))?;
            Some((link.cell, fmt::from_fn(move |f| self.stride(*link, links, f))))
        })
    }

    /// The contradiction that a chain ends in.
    pub fn impasse(self) -> impl Display {
        fmt::from_fn(move |f| self.deduction.contradiction.map_or(Ok(()), |end| self.end(end, f)))
    }

    pub(super) fn chain(self, f: &mut Formatter<'_>) -> fmt::Result {
        self.walk().try_for_each(|(_, stride)| write!(f, "{stride},\n  "))?;
        self.impasse().fmt(f)
    }

    /// Tells `link`, which is the first of the `links` of one step.
    fn stride(self, link: Link, links: &[Link], f: &mut Formatter<'_>) -> fmt::Result {
        let (cell, digit) = (link.cell, self.number(link.digit));
        match link.ground {
            Ground::LastDigit => {
                let after = self.after(link, |earlier| earlier.cell == cell);
                write!(f, "{cell} would be {digit}, its last candidate{after}")
            }
            Ground::LastPlace(house) => {
                let is_rival = |it: &Link| {
                    it.digit == link.digit && self.cells_of(house).any(|cell| cell == it.cell)
                };
                let (house, after) = (self.house(house), self.after(link, is_rival));
                write!(f, "{cell} would be {digit}, the last place for it in {house}{after}")
            }
            Ground::Rule(index) => {
                let digits = or(links.iter().map(|link| self.number(link.digit)));
                let is_on_it =
                    |it: &Link| self.cells_of(House::Rule(index)).any(|cell| cell == it.cell);
                let (rule, after) = (self.rule(index), self.after(link, is_on_it));
                write!(f, "{cell} could not be {digits}, by the {rule}{after}")
            }
            _ => write!(f, "if {cell} were {digit}"),
        }
    }

    /// Names the steps behind those removals before `link` that are `relevant` to it.
    fn after(self, link: Link, relevant: impl Fn(&Link) -> bool) -> impl Display {
        let mut causes = heapless::Vec::<Cell, 16>::new();
        for removal in self.links.iter().take_while(|&&it| it != link).filter(|it| relevant(it)) {
            match removal.ground {
                _ if causes.is_full() => {}
                Ground::Sees(cell) if !causes.contains(&cell) => causes.append(cell),
                Ground::Rule(_) if removal.cell == link.cell => {}
                Ground::Holds(_) | Ground::Rule(_) if !causes.contains(&removal.cell) => {
                    causes.append(removal.cell)
                }
                _ => {}
            }
        }
        fmt::from_fn(move |f| match causes.is_empty() {
            true => Ok(()),
            false => write!(f, " after {}", and(self.cells_where(|cell| causes.contains(cell)))),
        })
    }

    fn end(self, end: Contradiction, f: &mut Formatter<'_>) -> fmt::Result {
        match end {
            Contradiction::Both(cell, digit) => {
                let about = self.links.iter().filter(|it| (it.cell, it.digit) == (cell, digit));
                let (mut grounds, digit) = (about.map(|link| link.ground), self.number(digit));
                match grounds.find(|it| matches!(it, Ground::Sees(_) | Ground::Holds(_))) {
                    Some(Ground::Sees(other)) => {
                        write!(f, "but {cell} and {other} cannot both be {digit}")
                    }
                    Some(Ground::Holds(other)) => {
                        write!(f, "but {cell} cannot be both {digit} and {}", self.number(other))
                    }
                    _ => write!(f, "so {cell} both would and could not be {digit}"),
                }
            }
            Contradiction::NoDigit(cell) => write!(f, "and {cell} would have no candidate left"),
            Contradiction::NoPlace(house, digit) => {
                write!(
                    f,
                    "and {} would have no place left for {}",
                    self.house(house),
                    self.number(digit)
                )
            }
            Contradiction::Rule(index) => {
                write!(f, "and the {} could not be completed", self.rule(index))
            }
        }
    }
}

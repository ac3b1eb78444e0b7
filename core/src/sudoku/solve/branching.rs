//! Where to guess: at the choice with the most recent dead ends for its few options (dom/wdeg).
//!
//! A choice is the digit of a cell, or the place of a digit in a house.

use super::Carved;
use super::cells::CellSet;
use super::domains::{Domains, most_houses};
use crate::Arena;

use crate::slices::Slice;
use crate::sudoku::digits::is_fixed;

/// What a dead end adds to the weight of its cells, shared among them.
const DEAD_END: u16 = 16;
/// All weight is halved after this many dead ends.
const HALF_LIFE: u32 = 256;

/// What failed at a dead end.
#[derive(Clone, Copy)]
pub(super) enum Culprit<const BLOCKS: usize> {
    Cells(CellSet<BLOCKS>),
    /// A house, and a digit that has no place left in it.
    Homeless(usize, usize),
}

/// The weighted degrees of the choices.
pub(super) struct Weights<'w> {
    cells: &'w mut [u16],
    /// The dead ends of each digit in each house, house by house.
    digits: &'w mut [u8],
    dead_ends: &'w mut u32,
}

impl<'w> Weights<'w> {
    pub(super) const fn memory(side: usize, area: usize) -> usize {
        Arena::bytes_for::<u16>(area)
            + Arena::bytes_for::<u8>(most_houses(side, area) * side)
            + Arena::bytes_for::<u32>(1)
    }

    pub(super) fn carve(arena: &mut Arena<'w>, side: usize, area: usize) -> Carved<Self> {
        let digits = arena.take(most_houses(side, area) * side)?;
        Ok(Self { cells: arena.take(area)?, digits, dead_ends: arena.take_one()? })
    }

    /// Forgets every dead end.
    pub(super) fn reset(&mut self) {
        self.cells.fill(DEAD_END);
        self.digits.fill(0);
        *self.dead_ends = 0;
    }

    /// A cell starts with more weight the more `tied` it is to others.
    pub(super) fn tie(&mut self, cell: u16, tied: usize) {
        self.cells.put(cell, DEAD_END + tied.min(1000) as u16);
    }

    #[cfg(not(target_os = "none"))]
    pub(super) fn of(&self, cell: u16) -> u16 {
        self.cells.at(cell)
    }

    pub(super) fn record<const BLOCKS: usize>(
        &mut self,
        culprit: Culprit<BLOCKS>,
        guessed: Option<u16>,
        domains: &Domains<'_, BLOCKS>,
    ) {
        let cells = match culprit {
            Culprit::Cells(cells) => cells,
            Culprit::Homeless(house, digit) => {
                let choice = house * domains.places.len() + digit;
                self.digits.update(choice, |n| *n = n.saturating_add(1));
                domains.house(house)
            }
        };
        let mut add = |cell, more| self.cells.update(cell, |n| *n = n.saturating_add(more));
        let share = DEAD_END.checked_div(cells.size() as u16).unwrap_or(0);
        cells.for_each(|cell| add(cell, share));
        guessed.into_iter().for_each(|cell| add(cell, DEAD_END / 4));

        *self.dead_ends = self.dead_ends.wrapping_add(1);
        if self.dead_ends.is_multiple_of(HALF_LIFE) {
            self.cells.iter_mut().for_each(|weight| *weight = *weight / 2 + 1);
            self.digits.iter_mut().for_each(|weight| *weight /= 2);
        }
    }

    /// The cell to guess in and the digits worth trying there, unless every cell is fixed. `options`
    /// says which of an open cell's candidates count, if any do.
    pub(super) fn choose<const N: usize>(
        &self,
        domains: &Domains<'_, N>,
        options: impl Fn(u16, u16) -> u16,
    ) -> Option<(u16, u16)> {
        // The best has the most weight over the square of its number of options.
        let (mut best, mut most, mut over) = (None, 0, 1);
        for ((cell, &mask), &weight) in domains.cells().zip(&*domains.masks).zip(&*self.cells) {
            let (weight, mask) =
                (u32::from(weight), if is_fixed(mask) { 0 } else { options(cell, mask) });
            if mask != 0 && is_fixed(mask) {
                return Some((cell, mask));
            }
            if mask != 0 && weight * over > most * 4 {
                let square = mask.count_ones().pow(2);
                if weight * over > most * square {
                    (best, most, over) = (Some((cell, mask)), weight, square);
                }
            }
        }
        if *self.dead_ends == 0 {
            return best;
        }
        let mut rows = &*self.digits;
        for house in domains.houses() {
            let weights = rows.split_off(..domains.places.len())?;
            for (digit, (places, &weight)) in domains.places.iter().zip(weights).enumerate() {
                let weight = u32::from(weight) * u32::from(2 * DEAD_END);
                if weight * over > most * 4 {
                    let square = places.common(house).pow(2) as u32;
                    if square > 1 && weight * over > most * square {
                        let cell = (*places & *house).max_by_key(|&cell| self.cells.at(cell))?;
                        if options(cell, 1 << digit) != 0 {
                            (best, most, over) = (Some((cell, 1 << digit)), weight, square);
                        }
                    }
                }
            }
        }
        best
    }
}

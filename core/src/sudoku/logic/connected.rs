//! Cells that hang together. The table has the 16-bit mask of the digits, the width of a grid, and
//! each cell's index in that grid.

use core::iter::zip;

use super::{Demand, Logic, encode, words};
use crate::bits::BitSet;
use crate::connected::Group;
use crate::sudoku::{Digits, MAX_CELLS};

/// The cells that hold one of the `digits` are joined by their sides, or there are none. The cells lie
/// at these `indices` in the reading order of a grid of `width`.
pub fn connected(
    digits: Digits,
    width: u8,
    indices: impl IntoIterator<Item = u16>,
) -> impl Iterator<Item = u8> {
    encode(Connected::TAG, words([digits.bits(), width.into()].into_iter().chain(indices)))
}

#[derive(Clone, Copy)]
pub(super) struct Connected<'a>(pub(super) &'a Demand<'a>);

impl Connected<'_> {
    fn indices(self) -> impl Iterator<Item = usize> {
        (2..self.0.table.len() / 2).map(move |at| self.0.word(at).into())
    }

    fn narrow_within<const WORDS: usize>(self, masks: &mut [u16]) -> Option<()> {
        let (digits, width) = (self.0.word(0), usize::from(self.0.word(1)));
        let those = |is_meant: &dyn Fn(u16) -> bool| -> BitSet<WORDS> {
            zip(self.indices(), &*masks)
                .filter(|&(_, &mask)| is_meant(mask))
                .map(|it| it.0)
                .collect()
        };
        let (sure, possible) =
            (those(&|mask| mask & !digits == 0), those(&|mask| mask & digits != 0));
        let Some(root) = sure.into_iter().next() else { return Some(()) };
        let neighbors = |cell: usize| {
            let column = cell.checked_rem(width).unwrap_or(0);
            let (left, right) =
                ((column > 0).then(|| cell - 1), (column + 1 < width).then_some(cell + 1));
            let around = [left, right, cell.checked_sub(width), Some(cell + width)];
            around.into_iter().flatten().filter(|&next| next < 64 * WORDS).collect()
        };
        let mut group = Group { roots: BitSet::only(root), sure, possible, neighbors };
        group.possible = group.reachable()?;
        let (mut suspects, mut members) = (group.possible - sure, sure);
        while !suspects.is_empty() {
            members |= group.next_cut(&mut suspects).into_iter().collect();
        }
        for (cell, mask) in zip(self.indices(), masks) {
            if members.contains(cell) {
                *mask &= digits;
            } else if !group.possible.contains(cell) {
                *mask &= !digits;
            }
        }
        Some(())
    }
}

impl<'a> Logic<'a> for Connected<'a> {
    const TAG: u8 = 13;

    fn is_sound(self) -> bool {
        let is_rising = zip(self.indices(), self.indices().skip(1)).all(|(a, b)| a < b);
        self.0.table.len() >= 4 && is_rising && self.indices().all(|index| index < MAX_CELLS)
    }

    fn has_right_size(self) -> bool {
        self.0.size + 2 == self.0.table.len() / 2
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        match self.0.word(self.0.size + 1) {
            ..128 => self.narrow_within::<2>(masks),
            _ => self.narrow_within::<{ MAX_CELLS / 64 }>(masks),
        }
        .map(|()| 0)
    }

    fn cost(self) -> u32 {
        40 * self.0.size as u32
    }
}

//! Two sets of cells with the same digits. There is no table.

use core::array::from_fn;

use super::tally::Counters;
use super::{Demand, Logic, MAX_DISTINCT, encode};
use crate::slices::Slice;

/// The first half of the cells holds each digit as often as the second.
pub fn same() -> impl Iterator<Item = u8> {
    encode(Same::TAG, [])
}

#[derive(Clone, Copy)]
pub(super) struct Same<'a>(pub(super) &'a Demand<'a>);

impl<'a> Logic<'a> for Same<'a> {
    const TAG: u8 = 11;

    fn is_sound(self) -> bool {
        self.0.table.is_empty()
    }

    fn has_right_size(self) -> bool {
        self.0.size.is_multiple_of(2)
    }

    fn may_repeat_cells(self) -> bool {
        true
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        let (first, second) = masks.split_at_mut_checked(masks.len() / 2)?;
        let (a, b) = (Counters::of(first), Counters::of(second));
        let bounds: [_; MAX_DISTINCT] = from_fn(|digit| {
            (a.sure.at(digit).max(b.sure.at(digit)), a.possible.at(digit).min(b.possible.at(digit)))
        });
        let needed = bounds
            .iter()
            .try_fold(0, |sum, &(least, most)| (least <= most).then_some(sum + least))?;
        // Once the digits that either half holds fill it, no other has a place.
        let spare = (first.len() as u16).checked_sub(needed)?;
        let bounds = bounds.map(|(least, most)| (least, most.min(least + spare)));
        a.narrow(first, &bounds)?;
        b.narrow(second, &bounds).map(|()| 0)
    }

    fn cost(self) -> u32 {
        4 * self.0.size as u32
    }
}

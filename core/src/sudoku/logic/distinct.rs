//! Digits that differ. There is no table.

use super::{Demand, Form, Logic, encode, pool};
use crate::sudoku::digits::is_fixed;

/// The digits differ.
pub fn distinct() -> impl Iterator<Item = u8> {
    encode(Distinct::TAG, [])
}

#[derive(Clone, Copy)]
pub(super) struct Distinct<'a>(pub(super) &'a Demand<'a>);

impl<'a> Logic<'a> for Distinct<'a> {
    const TAG: u8 = 0;
    const CAN_BE_PLAIN: bool = true;

    fn is_sound(self) -> bool {
        self.0.table.is_empty()
    }

    fn is_distinct(self) -> bool {
        true
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        let placed = |masks: &[u16]| {
            let mut fixed = masks.iter().filter(|&&mask| is_fixed(mask));
            fixed.try_fold(0, |seen, &mask| (mask != 0 && seen & mask == 0).then_some(seen | mask))
        };
        let (taken, pool) = (placed(masks)?, pool(masks));
        masks.iter_mut().filter(|mask| !is_fixed(**mask)).for_each(|mask| *mask &= !taken);
        let spare = (pool.count_ones() as usize).checked_sub(masks.len())?;
        placed(masks).map(|_| if spare == 0 { pool } else { 0 })
    }

    fn form(self) -> Form<'a> {
        Form::Nothing
    }
}

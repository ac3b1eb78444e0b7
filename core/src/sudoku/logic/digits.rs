//! Cells that hold only some digits. The table is their 16-bit mask.

use super::{Demand, Form, Logic, encode, keep};
use crate::sudoku::Digits;
use crate::sudoku::digits::bit;

/// The cells hold only the `allowed` digits.
pub fn digits(allowed: Digits) -> impl Iterator<Item = u8> {
    encode(Limit::TAG, allowed.bits().to_le_bytes())
}

#[derive(Clone, Copy)]
pub(super) struct Limit<'a>(pub(super) &'a Demand<'a>);

impl<'a> Logic<'a> for Limit<'a> {
    const TAG: u8 = 1;
    const CAN_BE_PLAIN: bool = true;

    fn is_sound(self) -> bool {
        self.0.table.len() == 2
    }

    fn fits(self, _before: u8, digit: u8, _after: u8) -> bool {
        self.0.word(0) & bit(digit) != 0
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        masks.iter_mut().try_for_each(|mask| keep(mask, self.0.word(0))).map(|()| 0)
    }

    fn form(self) -> Form<'a> {
        Form::Domain(self.0.word(0))
    }
}

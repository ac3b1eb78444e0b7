//! How many cells hold one of some digits. The table has their 16-bit mask, the least and the most.

use core::ops::RangeInclusive;

use super::{Demand, Logic, encode, pool, words};
use crate::sudoku::Digits;
use crate::sudoku::digits::{bit, is_fixed};

/// The number of cells that hold one of the `digits`, less the constraint's value, is in `range`.
pub fn count(digits: Digits, range: RangeInclusive<u16>) -> impl Iterator<Item = u8> {
    encode(Count::TAG, words([digits.bits(), *range.start(), *range.end()]))
}

#[derive(Clone, Copy)]
pub(super) struct Count<'a>(pub(super) &'a Demand<'a>);

impl<'a> Logic<'a> for Count<'a> {
    const TAG: u8 = 9;

    fn is_sound(self) -> bool {
        self.0.table.len() == 6
    }

    fn may_repeat_cells(self) -> bool {
        true
    }

    fn value(self, digits: &[u8]) -> Option<i32> {
        let counted = digits.iter().filter(|&&digit| self.0.word(0) & bit(digit) != 0).count();
        Some(counted as i32 - i32::from(self.0.word(1)))
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        let counted = self.0.word(0);
        let [least, most] = [1, 2].map(|at| self.0.value.saturating_add(self.0.word(at).into()));
        let (sure, possible) = masks.iter().fold((0, 0), |(sure, possible), mask| {
            (sure + i32::from(mask & !counted == 0), possible + i32::from(mask & counted != 0))
        });
        if sure.max(least) > possible.min(most) {
            return None;
        }
        if sure == most || possible == least {
            let kept = if sure == most { !counted } else { counted };
            masks.iter_mut().filter(|mask| **mask & kept != 0).for_each(|mask| *mask &= kept);
        }
        Some(Some(pool(masks) & counted).filter(|&left| least > 0 && is_fixed(left)).unwrap_or(0))
    }

    fn cost(self) -> u32 {
        self.0.size as u32
    }
}

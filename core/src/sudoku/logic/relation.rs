//! A relation between each digit and the next. The table has, for each digit, the 16-bit mask of
//! those that may follow it.

use super::{Demand, Form, Logic, encode, keep, words};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::Digits;
use crate::sudoku::digits::bit;

/// Among so many `digits`, `holds` is true of each digit and the next.
pub fn relation(digits: u8, holds: impl Fn(u8, u8) -> bool) -> impl Iterator<Item = u8> {
    let followers = move |first| Digits::from_iter((1..=digits).filter(|&next| holds(first, next)));
    encode(Relation::TAG, words((1..=digits).map(followers).map(Digits::bits)))
}

#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Relation<'a>(pub(super) &'a Demand<'a>);

impl Relation<'_> {
    pub(in crate::sudoku) const CODE: u8 = <Self as Logic>::TAG;

    /// The digits that may follow the digit `index + 1`. It may include digits beyond the grid's.
    #[inline]
    pub(in crate::sudoku) fn row(self, index: usize) -> u16 {
        self.0.word(index) ^ u16::from(self.0.is_absence).wrapping_neg()
    }

    fn holds(self, first: u8, second: u8) -> bool {
        first == 0 || second == 0 || self.row(usize::from(first) - 1) & bit(second) != 0
    }
}

impl<'a> Logic<'a> for Relation<'a> {
    const TAG: u8 = 2;
    const CAN_BE_PLAIN: bool = true;

    fn is_sound(self) -> bool {
        self.0.table.len() == 2 * usize::from(self.0.digits)
    }

    fn is_plain(self) -> bool {
        let all = self.0.all();
        (0..self.0.digits).all(|index| self.row(index.into()) == all ^ 1 << index)
    }

    fn may_repeat_cells(self) -> bool {
        true
    }

    fn is_distinct(self) -> bool {
        self.0.size == 2 && (1..self.0.digits + 1).all(|digit| !self.holds(digit, digit))
    }

    fn fits(self, before: u8, digit: u8, after: u8) -> bool {
        self.holds(before, digit) && self.holds(digit, after)
    }

    /// One sweep along the cells and one back leave only digits that some whole chain uses.
    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        for next in 1..masks.len() {
            let followers = masks.at(next - 1).ones().fold(0, |mask, index| mask | self.row(index));
            keep(masks.get_mut(next)?, followers)?;
        }
        for next in (1..masks.len()).rev() {
            let leaders =
                masks.at(next - 1).ones().filter(|&at| self.row(at) & masks.at(next) != 0);
            let leaders = leaders.fold(0, |mask, index| mask | 1 << index);
            keep(masks.get_mut(next - 1)?, leaders)?;
        }
        Some(0)
    }

    fn form(self) -> Form<'a> {
        Form::Arcs(self)
    }
}

//! The sum between two digits. The table is the 16-bit mask of those two.

use super::distinct::Distinct;
use super::{Combinations, Demand, Logic, MAX_DISTINCT, encode, sets};
use crate::slices::Slice;
use crate::sudoku::Digits;
use crate::sudoku::digits::bit;

/// The digits differ and include both `ends`. Those between the two add up to the constraint's value.
pub fn sandwich(ends: [u8; 2]) -> impl Iterator<Item = u8> {
    encode(Sandwich::TAG, Digits::from_iter(ends).bits().to_le_bytes())
}

#[derive(Clone, Copy)]
pub(super) struct Sandwich<'a>(pub(super) &'a Demand<'a>);

impl<'a> Logic<'a> for Sandwich<'a> {
    const TAG: u8 = 7;

    fn is_sound(self) -> bool {
        let are_ends = |ends: u16| ends <= self.0.all() && ends.count_ones() == 2;
        self.0.table.len() == 2 && are_ends(self.0.word(0))
    }

    fn is_distinct(self) -> bool {
        true
    }

    fn may_hold(self, digits: &[u8]) -> Option<bool> {
        Some(self.value(digits).map_or_else(|| digits.contains(&0), |sum| sum == self.0.value))
    }

    /// There is one as soon as both ends are there, and no cell between them is empty.
    fn value(self, digits: &[u8]) -> Option<i32> {
        let is_end = |digit| self.0.word(0) & bit(digit) != 0;
        let mut sum = 0;
        let after_end = digits.iter().copied().skip_while(|&digit| !is_end(digit)).skip(1);
        for digit in after_end.take_while(|&digit| digit != 0) {
            if is_end(digit) {
                return Some(sum);
            }
            sum += i32::from(digit) + self.0.shift();
        }
        None
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        Distinct(self.0).narrow(masks)?;
        let total = |size: usize| self.0.value.saturating_sub(size as i32 * self.0.shift());
        place_ends(self.0.word(0), total, masks)
    }
}

/// Tries each pair of places for the `ends`, with each combination between them that makes the
/// `total` for its size.
fn place_ends(ends: u16, total: impl Fn(usize) -> i32, masks: &mut [u16]) -> Option<u16> {
    let mut support = [0; MAX_DISTINCT];
    let other_end = |mask: u16| if mask & ends == ends { ends } else { ends & !mask };
    let fillers = masks.iter().fold(0, |pool, mask| pool | mask) & !ends;
    // With every filler in use, those that are not between the ends are outside them.
    let uses_all = fillers.count_ones() as usize + 2 == masks.len();
    let must_be_end = |mask: &u16| mask & !ends == 0;

    for (first, &left) in masks.iter().enumerate() {
        let mut pool = 0;
        for (last, &right) in masks.iter().enumerate().skip(first + 1).filter(|_| left & ends != 0)
        {
            let (before, after) = (masks.span(0..first), masks.span(last + 1..masks.len()));
            if right & ends != 0 && right & other_end(left) != 0 && !after.iter().any(must_be_end) {
                let inner = masks.span(first + 1..last);
                let mut outer = [0; MAX_DISTINCT];
                let mut outer_support = [0; MAX_DISTINCT];
                outer.iter_mut().zip(before.iter().chain(after)).for_each(|(to, &mask)| *to = mask);
                let outer = outer.span(0..before.len() + after.len());

                let mut fits = false;
                for set in Combinations::new(pool & !ends, inner.len(), total(inner.len())) {
                    let mut beside = outer_support;
                    let rest = fillers & !set;
                    let leaves_enough = if uses_all {
                        sets::arrange(rest, outer, &mut beside)
                    } else {
                        beside.iter_mut().for_each(|mask| *mask |= rest);
                        outer.iter().all(|mask| mask & rest != 0)
                    };
                    if leaves_enough && sets::arrange(set, inner, support.span_mut(first + 1..last))
                    {
                        (fits, outer_support) = (true, beside);
                    }
                }
                if fits {
                    support.update(first, |mask| *mask |= other_end(right));
                    support.update(last, |mask| *mask |= other_end(left));
                    for (place, beside) in
                        (0..first).chain(last + 1..masks.len()).zip(outer_support)
                    {
                        support.update(place, |mask| *mask |= beside);
                    }
                }
            }
            if must_be_end(&right) {
                break;
            }
            pool |= right;
        }
        if must_be_end(&left) {
            break;
        }
    }
    masks.iter_mut().zip(support).for_each(|(mask, support)| *mask &= support);
    masks.iter().all(|&mask| mask != 0).then_some(ends)
}

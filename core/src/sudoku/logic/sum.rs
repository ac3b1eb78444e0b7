//! A weighted sum. The table has a signed byte for each cell, the last for all further cells.

use super::{Demand, Form, Logic, encode, keep};
use crate::sudoku::digits::{highest, lowest, up_to};

/// The digits, each times its weight, add up to the constraint's value. The last weight stands for
/// all further cells, so `[-1, 1]` makes an arrow, and none at all a plain sum.
pub fn sum(weights: &[i8]) -> impl Iterator<Item = u8> {
    encode(Sum::TAG, weights.iter().map(|&weight| weight as u8))
}

#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Sum<'a>(pub(super) &'a Demand<'a>);

impl Sum<'_> {
    /// The weight of each cell.
    pub(in crate::sudoku) fn weights(self) -> impl Iterator<Item = i8> {
        let Demand { table, size, .. } = *self.0;
        (0..size).map(move |at| table.get(at).or(table.last()).map_or(1, |&it| it as i8))
    }

    /// What the digits, counted from 1, must come to.
    #[inline]
    pub(in crate::sudoku) fn total(self) -> i32 {
        self.0.value.saturating_sub(self.excess())
    }

    /// By how much the sum of the numbers exceeds that of the digits.
    #[inline]
    fn excess(self) -> i32 {
        match self.0.shift() {
            0 => 0,
            shift => shift * self.weights().map(i32::from).sum::<i32>(),
        }
    }

    /// The least and the most that it comes to, given the lowest and the highest digit of each cell.
    fn bounds(self, digits: impl Iterator<Item = (i32, i32)>) -> (i32, i32) {
        self.weights().zip(digits).fold((0, 0), |(least, most), (weight, (low, high))| {
            let (a, b) = (i32::from(weight) * low, i32::from(weight) * high);
            (least + a.min(b), most + a.max(b))
        })
    }

    fn reach(self, digits: &[u8]) -> (i32, i32) {
        let range =
            |digit: i32| if digit == 0 { (1, self.0.digits.into()) } else { (digit, digit) };
        self.bounds(digits.iter().map(|&digit| range(digit.into())))
    }
}

impl<'a> Logic<'a> for Sum<'a> {
    const TAG: u8 = 3;

    fn is_sound(self) -> bool {
        true
    }

    fn may_hold(self, digits: &[u8]) -> Option<bool> {
        let (least, most) = self.reach(digits);
        Some((least..=most).contains(&self.total()))
    }

    fn value(self, digits: &[u8]) -> Option<i32> {
        Some(self.reach(digits).0 + self.excess())
    }

    /// Keeps each term within what the least and the most of the others allow, until nothing changes.
    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        loop {
            let (least, most) =
                self.bounds(masks.iter().map(|&mask| (lowest(mask), highest(mask))));
            let total = Some(self.total()).filter(|total| (least..=most).contains(total))?;
            let mut is_settled = true;
            for (weight, mask) in self.weights().zip(&mut *masks) {
                let allowed = within_slack(*mask, weight.into(), total - least, most - total);
                is_settled &= *mask & !allowed == 0;
                keep(mask, allowed)?;
            }
            if is_settled {
                return Some(0);
            }
        }
    }

    fn form(self) -> Form<'a> {
        Form::Linear(self)
    }
}

/// The digits whose term is at most `rise` above the least that `mask` gives, and at most `fall`
/// below the most.
#[inline]
pub(in crate::sudoku) fn within_slack(mask: u16, weight: i32, rise: i32, fall: i32) -> u16 {
    let (up, down) = if weight < 0 { (fall, rise) } else { (rise, fall) };
    let steps = |slack: i32| match weight.unsigned_abs() {
        1 => slack,
        by => (slack as u32).checked_div(by).unwrap_or(16) as i32,
    };
    up_to(lowest(mask) + steps(up)) & !up_to(highest(mask) - steps(down) - 1)
}

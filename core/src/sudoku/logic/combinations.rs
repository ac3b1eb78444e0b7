//! The ways to make a total from different digits.

use crate::sudoku::digits::{highest, lowest, up_to};

/// The sum of all sixteen digits.
const MOST_TOTAL: i32 = 16 * 17 / 2;

/// The sets of `size` digits from `pool` that add up to `total`.
#[derive(Clone)]
pub(in crate::sudoku) struct Combinations {
    pool: u16,
    /// The digits taken, from the highest down.
    taken: u16,
    /// The digits that may be taken next.
    open: u16,
    /// How many digits are still to take, and their total.
    missing: i32,
    rest: i32,
    done: bool,
}

impl Combinations {
    pub(in crate::sudoku) fn new(pool: u16, size: usize, total: i32) -> Self {
        let done = !(0..=MOST_TOTAL).contains(&total);
        Self { pool, taken: 0, open: pool, missing: size as i32, rest: total, done }
    }

    /// Puts back the last digit taken, so that only lower ones can take its place.
    fn retreat(&mut self) {
        self.done = self.taken == 0;
        let digit = lowest(self.taken);
        self.taken &= self.taken.wrapping_sub(1);
        self.open = self.pool & up_to(digit - 1);
        self.missing += 1;
        self.rest += digit;
    }
}

impl Iterator for Combinations {
    type Item = u16;

    fn next(&mut self) -> Option<u16> {
        while !self.done {
            if self.missing == 0 {
                let found = (self.rest == 0).then_some(self.taken);
                self.retreat();
                if found.is_some() {
                    return found;
                }
                continue;
            }
            // The other missing digits add up to at least 1 + 2 + ..., and are all below this one.
            let others = self.missing * (self.missing - 1) / 2;
            let digit = highest(self.open & up_to(self.rest - others));
            if digit < self.missing || digit * self.missing - others < self.rest {
                self.retreat();
            } else {
                self.taken |= 1 << (digit - 1);
                self.open = self.pool & up_to(digit - 1);
                self.missing -= 1;
                self.rest -= digit;
            }
        }
        None
    }
}

#[test]
fn lists_what_trying_every_set_finds() {
    use std::vec::Vec;
    let total = |set: u16| crate::sudoku::Digits::from_bits(set).iter().map(i32::from).sum::<i32>();
    for pool in [0x1FF, 0b1_0110_1101, 0xF00F, 0] {
        let subsets: Vec<u16> = (0..=pool).rev().filter(|set| set & !pool == 0).collect();
        for (size, sum) in (0..10).flat_map(|size| (-1..70).map(move |sum| (size, sum))) {
            let fits = |&&set: &&u16| set.count_ones() as usize == size && total(set) == sum;
            assert!(Combinations::new(pool, size, sum).eq(subsets.iter().filter(fits).copied()));
        }
    }
}

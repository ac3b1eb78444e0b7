//! How many different digits some cells hold. There is no table.

use super::{Demand, Form, Logic, encode, keep, pool};
use crate::slices::Slice;
use crate::sudoku::digits::{highest, is_fixed, lowest, up_to};

/// The number in the first cell says how many different digits the others hold.
pub fn variety() -> impl Iterator<Item = u8> {
    encode(Variety::TAG, [])
}

#[derive(Clone, Copy)]
pub(super) struct Variety<'a>(pub(super) &'a Demand<'a>);

impl Variety<'_> {
    /// The most of the counted cells that are known to differ.
    fn largest_group(self) -> i32 {
        let mut sizes = [0_u8; 64];
        self.0.groups.iter().skip(1).for_each(|&group| sizes.update(group, |size| *size += 1));
        sizes.into_iter().max().unwrap_or(0).into()
    }
}

impl<'a> Logic<'a> for Variety<'a> {
    const TAG: u8 = 12;

    fn is_sound(self) -> bool {
        self.0.table.is_empty()
    }

    fn may_repeat_cells(self) -> bool {
        true
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        let ((counter, masks), shift) = (masks.split_first_mut()?, self.0.shift());
        let held = masks.iter().filter(|&&mask| is_fixed(mask)).fold(0, |held, mask| held | mask);
        // Cells whose candidates have nothing in common each bring a digit of their own.
        let (apart, taken) =
            masks.iter().fold((held.count_ones() as i32, held), |(count, taken), &mask| {
                if mask & taken == 0 { (count + 1, taken | mask) } else { (count, taken) }
            });
        let (pool, newcomers) =
            (pool(masks), masks.iter().filter(|&&mask| mask & !held != 0).count());
        let (if_all_new, if_all_used) =
            (held.count_ones() as i32 + newcomers as i32, pool.count_ones() as i32);
        let (least, most) = (apart.max(self.largest_group()), if_all_new.min(if_all_used));
        keep(counter, up_to(most - shift) & !up_to(least - shift - 1))?;

        let (fewest, greatest) = (lowest(*counter) + shift, highest(*counter) + shift);
        for mask in masks.iter_mut() {
            if fewest == if_all_new && *mask & !held != 0 {
                *mask &= !held;
            }
            keep(mask, if greatest == apart { taken } else { pool })?;
        }
        Some(if fewest == if_all_used { pool } else { 0 })
    }

    fn form(self) -> Form<'a> {
        Form::Grouped
    }

    fn cost(self) -> u32 {
        10 + self.0.size as u32
    }
}

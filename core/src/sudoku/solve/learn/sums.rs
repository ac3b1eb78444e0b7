//! Why a weighted sum cannot be made.

use core::ops::Range;

use super::super::linear::Term;
use super::super::program::Rule;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::{highest, lowest, up_to};
use crate::sudoku::logic::Relaxation;

/// Gives back candidates as long as the sum is too high, is too low, or skips its total.
pub(super) fn relax(rule: &Rule<'_>, relaxation: &mut Relaxation<'_>) {
    for sign in [1, -1] {
        let side = Side { rule, sign };
        let least: i32 = side.groups().map(|group| side.least(group, relaxation.masks)).sum();
        if let slack @ 0.. = least.saturating_sub(rule.value.saturating_mul(sign)) - 1 {
            return side.relax(slack, relaxation);
        }
    }
    relax_gaps(rule, relaxation);
}

/// A sum times `sign`, which is too high.
#[derive(Clone, Copy)]
struct Side<'a> {
    rule: &'a Rule<'a>,
    sign: i32,
}

impl Side<'_> {
    fn weight(self, place: usize) -> i32 {
        self.sign * Term(self.rule.data.at(place)).weight()
    }

    /// The places of each group of cells that differ.
    fn groups(self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.rule.data.iter().enumerate().filter(|it| Term(*it.1).ends_group());
        ends.scan(0, |start, (last, _)| Some(core::mem::replace(start, last + 1)..last + 1))
    }

    /// The least that a `group` adds: each cell takes the first digit within its bound that is free.
    fn least(self, group: Range<usize>, masks: &[u16]) -> i32 {
        let (weight, mut taken, mut total) = (self.weight(group.start), 0_u32, 0);
        for &mask in masks.span(group) {
            let bound = if weight < 0 { mask.leading_zeros() } else { mask.trailing_zeros() };
            let free = (!taken & !0 << bound).trailing_zeros() % 32;
            taken |= 1 << free;
            total += if weight < 0 { 16 - free as i32 } else { free as i32 + 1 };
        }
        weight * total
    }

    /// Spends the `slack` on whole cells first, and then on single digits.
    fn relax(self, mut slack: i32, relaxation: &mut Relaxation<'_>) {
        let mut try_out = |masks: &mut [u16], place: usize, wider: u16| {
            let group = self.groups().find(|group| place < group.end).unwrap_or_default();
            let (mask, before) = (masks.at(place), self.least(group.clone(), masks));
            masks.put(place, wider);
            let cost = before - self.least(group, masks);
            if cost <= slack {
                slack -= cost
            } else {
                masks.put(place, mask)
            }
            masks.at(place) == wider
        };
        for (place, mask) in relaxation.masks.iter_mut().enumerate() {
            let harmless = match self.weight(place) {
                ..0 => up_to(highest(*mask)),
                _ => !up_to(lowest(*mask) - 1),
            };
            *mask |= relaxation.widest.at(place) & harmless;
        }
        relaxation.in_order(|masks, place, widest| _ = try_out(masks, place, widest));
        relaxation.in_order(|masks, place, widest| {
            while let lost @ 1.. = widest & !masks.at(place) {
                let next = if self.weight(place) < 0 { lowest(lost) } else { highest(lost) };
                if !try_out(masks, place, masks.at(place) | 1 << (next - 1)) {
                    break;
                }
            }
        });
    }
}

/// Goes by the sets of totals that the cells can make, counted from the least, if those are small.
fn relax_gaps(rule: &Rule<'_>, relaxation: &mut Relaxation<'_>) {
    let widest = relaxation.widest;
    let weight = |place: usize| Term(rule.data.at(place)).weight();
    let least = |place: usize| {
        let ends = [lowest(widest.at(place)), highest(widest.at(place))];
        weight(place) * ends.at(usize::from(weight(place) < 0))
    };
    let wanted = rule.value.saturating_sub((0..widest.len()).map(least).sum());
    let Some(wanted) = u32::try_from(wanted).ok().and_then(|it| 1_u128.checked_shl(it)) else {
        return;
    };
    let with = |totals: u128, place: usize, digit: usize| {
        totals.unbounded_shl((weight(place) * (digit as i32 + 1) - least(place)) as u32)
    };
    relaxation.in_order(|masks, place, widest| {
        let others = masks.iter().enumerate().filter(|it| it.0 != place);
        let totals = others.fold(1, |totals, (other, mask)| {
            mask.ones().fold(0, |all, digit| all | with(totals, other, digit))
        });
        let misses = widest.ones().filter(|&digit| with(totals, place, digit) & wanted == 0);
        masks.update(place, |mask| misses.for_each(|digit| *mask |= 1 << digit));
    });
}

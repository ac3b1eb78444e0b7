//! How often each digit occurs. The table has a 32-bit set of counts for each digit.

use core::iter::zip;

use super::{Demand, Form, Logic, MAX_DISTINCT, encode, keep};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::is_fixed;

/// A set of counts, in which the last stands for all higher ones too.
type Counts = u128;
const LAST: u16 = Counts::BITS as u16 - 1;

/// Each digit occurs as often as one of its `counts` says: bit `n` allows `n` times, and bit 31 any
/// more too.
pub fn tally(counts: impl IntoIterator<Item = u32>) -> impl Iterator<Item = u8> {
    encode(Tally::TAG, counts.into_iter().flat_map(u32::to_le_bytes))
}

/// Two counters a digit: the cells that hold it, and those that hold it or may.
#[derive(Default)]
pub(super) struct Counters {
    pub(super) sure: [u16; MAX_DISTINCT],
    pub(super) possible: [u16; MAX_DISTINCT],
}

impl Counters {
    pub(super) fn of(masks: &[u16]) -> Self {
        let mut counters = Self::default();
        for &mask in masks {
            let (is_sure, all) =
                (u16::from(is_fixed(mask)), zip(&mut counters.sure, &mut counters.possible));
            for (digit, (sure, possible)) in all.enumerate() {
                *possible += mask >> digit & 1;
                *sure += mask >> digit & is_sure;
            }
        }
        counters
    }

    /// Narrows the `masks` that were counted, given the fewest and the most cells of each digit.
    pub(super) fn narrow(&self, masks: &mut [u16], bounds: &[(u16, u16)]) -> Option<()> {
        let (mut full, mut forced) = (0, 0);
        for (digit, &(least, most)) in bounds.iter().enumerate() {
            full |= u16::from(self.sure.at(digit) == most) << digit;
            forced |= u16::from(self.possible.at(digit) == least) << digit;
        }
        masks.iter_mut().filter(|mask| !is_fixed(**mask)).try_for_each(|mask| {
            match *mask & forced {
                0 => keep(mask, !full),
                digit => keep(mask, if is_fixed(digit) { digit } else { 0 }),
            }
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tally<'a>(pub(super) &'a Demand<'a>);

impl Tally<'_> {
    /// The groups in which the digit at `index` has a place, and those in which it has several.
    fn hosts(self, masks: &[u16], index: usize) -> (u64, u64) {
        let holders =
            zip(masks, self.0.groups).map(|(mask, group)| u64::from(mask >> index & 1) << group);
        holders.fold((0, 0), |(once, twice), group| (once | group, twice | once & group))
    }

    /// The most cells that can hold that digit together, as each group has it once.
    fn room(self, masks: &[u16], index: usize) -> u16 {
        match self.0.groups {
            [] => u16::MAX,
            _ => self.hosts(masks, index).0.count_ones() as u16,
        }
    }

    /// If a digit needs every group that has a place for it, a lone place in one of them has it.
    fn fill_groups(self, masks: &mut [u16], index: usize, least: u16) {
        let (once, twice) = self.hosts(masks, index);
        let lone = if once.count_ones() == least.into() { once & !twice } else { 0 };
        for (mask, group) in zip(masks, self.0.groups) {
            if lone >> group & u64::from(*mask >> index) & 1 != 0 {
                *mask = 1 << index;
            }
        }
    }
}

impl<'a> Logic<'a> for Tally<'a> {
    const TAG: u8 = 10;

    fn is_sound(self) -> bool {
        self.0.table.len() == 4 * usize::from(self.0.digits)
    }

    fn may_repeat_cells(self) -> bool {
        true
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        let (counters, mut options) = (Counters::of(masks), [0; MAX_DISTINCT]);
        let options = options.span_mut(0..self.0.digits.into());
        for (index, (options, &allowed)) in
            zip(&mut *options, self.0.table.as_chunks().0).enumerate()
        {
            let least = counters.sure.at(index).min(LAST);
            let most = counters.possible.at(index).min(self.room(masks, index)).min(LAST);
            let within = Counts::MAX << least & Counts::MAX >> (LAST - most);
            *options =
                Some(i32::from_le_bytes(allowed) as Counts & within).filter(|&it| it != 0)?;
        }
        if masks.len() < LAST.into() {
            add_up(options, masks.len())?;
        }
        let (mut bounds, mut required) = ([(0, 0); MAX_DISTINCT], 0);
        for (index, (bounds, options)) in zip(&mut bounds, &*options).enumerate() {
            let most = Some(LAST - options.leading_zeros() as u16).filter(|&most| most < LAST);
            *bounds = (options.trailing_zeros() as u16, most.unwrap_or(u16::MAX));
            required |= u16::from(bounds.0 > 0) << index;
        }
        counters.narrow(masks, bounds.span(0..options.len()))?;
        required.ones().for_each(|index| self.fill_groups(masks, index, bounds.at(index).0));
        Some(required)
    }

    fn form(self) -> Form<'a> {
        Form::Grouped
    }
}

/// Keeps those `options` of each digit with which the counts can add up to `total`.
fn add_up(options: &mut [Counts], total: usize) -> Option<()> {
    let mut reached = [1; MAX_DISTINCT + 1];
    for (index, options) in options.iter().enumerate() {
        let before: Counts = reached.at(index);
        reached.put(index + 1, options.ones().fold(0, |sums, count| sums | before << count));
    }
    let mut wanted: Counts = 1 << total;
    for (index, options) in options.iter_mut().enumerate().rev() {
        let useful = options.ones().filter(|count| reached.at(index) << count & wanted != 0);
        (*options, wanted) =
            useful.fold((0, 0), |(kept, rest), it| (kept | 1 << it, rest | wanted >> it));
    }
    (wanted != 0).then_some(())
}

//! Digits that differ and form one of some sets. The table has a 16-bit mask and a 32-bit value for each.

use super::{Demand, Form, Logic, MAX_DISTINCT, encode};
use crate::slices::Slice;
use crate::sudoku::Digits;
use crate::sudoku::digits::is_fixed;

const ENTRY: usize = 6;

/// The digits differ, and form one of the `sets` that are listed with the constraint's value.
pub fn sets(sets: impl IntoIterator<Item = (Digits, i32)>) -> impl Iterator<Item = u8> {
    let entry = |(set, value): (Digits, i32)| {
        set.bits().to_le_bytes().into_iter().chain(value.to_le_bytes())
    };
    encode(Sets::TAG, sets.into_iter().flat_map(entry))
}

#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Sets<'a>(pub(super) &'a Demand<'a>);

impl Sets<'_> {
    fn entries(self) -> impl Iterator<Item = (u16, i32)> {
        let entries = self.0.table.as_chunks::<ENTRY>().0.iter();
        entries.map(|&[a, b, value @ ..]| (u16::from_le_bytes([a, b]), i32::from_le_bytes(value)))
    }

    /// The sets that have the constraint's value, and a digit for each of its cells.
    pub(in crate::sudoku) fn matching(self) -> impl Iterator<Item = u16> {
        let (size, value) = (self.0.size as u32, self.0.value);
        let matches = move |(set, of): (u16, i32)| of == value && set.count_ones() == size;
        self.entries().filter(move |&entry| matches(entry)).map(|(set, _)| set)
    }
}

impl<'a> Logic<'a> for Sets<'a> {
    const TAG: u8 = 5;

    fn is_sound(self) -> bool {
        let all = self.0.all();
        self.0.table.len().is_multiple_of(ENTRY) && self.entries().all(|(set, _)| set <= all)
    }

    fn is_distinct(self) -> bool {
        true
    }

    fn may_hold(self, digits: &[u8]) -> Option<bool> {
        let used = Digits::from_iter(digits.iter().copied()).bits();
        Some(self.matching().any(|set| used & !set == 0))
    }

    fn value(self, digits: &[u8]) -> Option<i32> {
        let used = Digits::from_iter(digits.iter().copied()).bits();
        self.entries().find(|&(set, _)| set == used).map(|(_, value)| value)
    }

    fn may_grow(self, digits: &[u8], wanted: usize) -> bool {
        let used = Digits::from_iter(digits.iter().copied()).bits();
        let most = wanted.max(self.0.size) as u32;
        self.entries().any(|(set, _)| used & !set == 0 && set.count_ones() <= most)
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        narrow_to_sets(self.matching(), masks)
    }

    fn form(self) -> Form<'a> {
        Form::Sets(self)
    }
}

/// Keeps the candidates that fit one of `sets`, and returns the digits in all sets that still fit.
#[inline]
pub(in crate::sudoku) fn narrow_to_sets(
    sets: impl Iterator<Item = u16>,
    masks: &mut [u16],
) -> Option<u16> {
    let mut support = [0; MAX_DISTINCT];
    let support = support.get_mut(..masks.len())?;
    let (pool, placed) = masks.iter().fold((0, 0), |(pool, placed), &mask| {
        (pool | mask, placed | if is_fixed(mask) { mask } else { 0 })
    });
    let mut required = None;
    for set in sets.filter(|set| set & !pool == 0 && placed & !set == 0) {
        if arrange(set, masks, support) {
            required = Some(required.unwrap_or(set) & set);
        }
    }
    masks.copy_from(support);
    required
}

/// Adds to `support` where the digits of `set` can go, one to a cell, judging by one round of naked
/// and hidden singles. Returns false, and adds nothing, if that shows that they cannot.
#[inline]
pub(super) fn arrange(set: u16, masks: &[u16], support: &mut [u16]) -> bool {
    let (mut once, mut twice, mut placed, mut stuck) = (0, 0, 0, false);
    for mask in masks.iter().map(|mask| mask & set) {
        let single = if is_fixed(mask) { mask } else { 0 };
        stuck |= (mask == 0) | (placed & single != 0);
        placed |= single;
        twice |= once & mask;
        once |= mask;
    }
    if stuck || once != set {
        return false;
    }
    let hidden = once & !twice;
    let left = |mask: u16| match mask & set {
        mask if is_fixed(mask) => mask,
        mask if mask & hidden == 0 => mask & !placed,
        mask if is_fixed(mask & hidden) => mask & hidden,
        _ => 0,
    };
    if masks.iter().any(|&mask| left(mask) == 0) {
        return false;
    }
    support.iter_mut().zip(masks).for_each(|(support, &mask)| *support |= left(mask));
    true
}

//! Constraints within a constraint: branches of which one must hold, each with parts that all must.
//!
//! The table has the 16-bit number of cells, and then the parts. Each is a byte of flags, a 32-bit
//! value, the 16-bit number of its cells, their 16-bit places, a 32-bit length, and its logic.

use core::iter::zip;
use core::num::NonZeroU32;

use super::{Demand, Form, Logic, encode, keep, words};
use crate::slices::Slice;
use crate::sudoku::records::Indices;
use crate::sudoku::scratch::{with_copy, with_scratch};
use crate::sudoku::{MAX_CELLS, solve};

const STARTS_BRANCH: u8 = 1;
const TAKES_VALUE: u8 = 2;
/// How deep these may lie within each other. Each level takes stack.
const MAX_DEPTH: u8 = 8;

/// A constraint within an [`either`].
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// What it demands, as a function of this module encodes it.
    pub logic: &'a [u8],
    /// Its cells, by their places among those of the whole.
    pub places: &'a [u16],
    /// Its value, unless that is the whole constraint's.
    pub value: Option<i32>,
}

/// On `size` cells, all the parts hold of at least one of the `branches`. Each has a part.
pub fn either<'a, Branch: IntoIterator<Item = Part<'a>>>(
    size: u16,
    branches: impl IntoIterator<Item = Branch>,
) -> impl Iterator<Item = u8> {
    let part = |(index, Part { logic, places, value }): (usize, Part<'a>)| {
        let flags =
            (u8::from(index == 0) * STARTS_BRANCH) | (u8::from(value.is_none()) * TAKES_VALUE);
        let places = words([places.len() as u16].into_iter().chain(places.iter().copied()));
        let logic = (logic.len() as u32).to_le_bytes().into_iter().chain(logic.iter().copied());
        [flags].into_iter().chain(value.unwrap_or(0).to_le_bytes()).chain(places).chain(logic)
    };
    let parts =
        branches.into_iter().flat_map(|branch| branch.into_iter().enumerate()).flat_map(part);
    encode(Either::TAG, words([size]).chain(parts))
}

#[derive(Clone, Copy)]
pub(super) struct Either<'a>(pub(super) &'a Demand<'a>);

/// A part as it is read.
pub(in crate::sudoku) struct Inner<'a> {
    flags: u8,
    pub(in crate::sudoku) demand: Demand<'a>,
    pub(in crate::sudoku) places: Indices<'a>,
}

/// The parts that are left to read.
#[derive(Clone, Copy)]
pub(in crate::sudoku) struct Parts<'a> {
    whole: &'a Demand<'a>,
    rest: &'a [u8],
}

impl<'a> Iterator for Parts<'a> {
    type Item = Inner<'a>;

    #[inline]
    fn next(&mut self) -> Option<Inner<'a>> {
        let (&[flags, value @ .., low, high], rest) = self.rest.split_first_chunk::<7>()?;
        let (size, mut rest) = (u16::from_le_bytes([low, high]).into(), Indices::wide(rest));
        let (places, length) = (rest.split_off(size)?, rest.next_long()?);
        let (&tag, table) = rest.bytes.split_off(..length as usize)?.split_first()?;
        self.rest = rest.bytes;
        let value =
            if flags & TAKES_VALUE == 0 { i32::from_le_bytes(value) } else { self.whole.value };
        let demand = Demand { tag, table, size, value, groups: &[], ..*self.whole };
        Some(Inner { flags, demand, places })
    }
}

impl<'a> Parts<'a> {
    /// The next part of a reading that has so many bytes `left`. It starts and ends with `None`.
    pub(in crate::sudoku) fn resume(&mut self, left: &mut Option<NonZeroU32>) -> Option<Inner<'a>> {
        let length = self.rest.len();
        self.rest = self.rest.span(left.map_or(0, |left| length - left.get() as usize)..length);
        let part = self.next();
        *left = NonZeroU32::new(self.rest.len() as u32);
        part
    }

    /// The next part, unless its branch has ended.
    #[inline]
    fn next_in_branch(&mut self) -> Option<Inner<'a>> {
        self.rest.first().filter(|&flags| flags & STARTS_BRANCH == 0).and_then(|_| self.next())
    }

    /// The parts of the branch that starts here.
    fn branch(mut self) -> impl Iterator<Item = Inner<'a>> {
        core::iter::successors(self.next(), move |_| self.next_in_branch())
    }

    /// Narrows `masks` by the branch that starts here, until nothing changes.
    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        loop {
            let (mut required, mut is_settled) = (0, true);
            for (index, Inner { demand, places, .. }) in self.branch().enumerate() {
                let mut narrow = |own: &mut [u16]| {
                    zip(&mut *own, places).for_each(|(mask, place)| *mask = masks.at(place));
                    required |= demand.narrow(own)?;
                    zip(places, own).try_for_each(|(place, &mut left)| {
                        let mask = masks.get_mut(usize::from(place))?;
                        is_settled &= index == 0 || *mask & !left == 0;
                        keep(mask, left)
                    })
                };
                with_scratch(demand.size, &mut narrow)?;
            }
            if is_settled || self.branch().filter(|part| !part.demand.is_plain()).count() < 2 {
                return Some(required);
            }
        }
    }
}

impl<'a> Either<'a> {
    fn parts(self) -> Parts<'a> {
        Parts { whole: self.0, rest: self.0.table.get(2..).unwrap_or_default() }
    }

    /// The parts from the start of each branch on.
    fn branches(self) -> impl Iterator<Item = Parts<'a>> {
        core::iter::successors(Some(self.parts()), |&(mut parts)| {
            parts.next()?;
            while parts.next_in_branch().is_some() {}
            Some(parts).filter(|parts| !parts.rest.is_empty())
        })
    }

    fn is_sound_within(self, depth: u8) -> bool {
        let is_sound = |Inner { demand, mut places, .. }: Inner<'_>| {
            let is_sound = match demand.tag {
                Self::TAG => depth > 0 && Either(&demand).is_sound_within(depth - 1),
                _ => demand.is_sound() == Some(true),
            };
            let is_sized = (1..=solve::spare(self.0.word(0).into())).contains(&demand.size);
            is_sound && is_sized && demand.has_right_size() && places.all(|it| it < self.0.word(0))
        };
        let mut parts = self.parts();
        let is_sized = !parts.rest.is_empty() && usize::from(self.0.word(0)) <= MAX_CELLS;
        is_sized && parts.all(is_sound) && parts.rest.is_empty()
    }
}

impl<'a> Logic<'a> for Either<'a> {
    const TAG: u8 = 15;

    fn is_sound(self) -> bool {
        self.is_sound_within(MAX_DEPTH)
    }

    fn has_right_size(self) -> bool {
        self.0.size == self.0.word(0).into()
    }

    fn may_repeat_cells(self) -> bool {
        true
    }

    /// That of the first branch which can hold, as the first of its parts to take a value reads it.
    fn value(self, digits: &[u8]) -> Option<i32> {
        self.branches().find_map(|branch| {
            let Inner { demand, places, .. } =
                branch.branch().find(|it| it.flags & TAKES_VALUE != 0)?;
            let value = with_copy(places.map(|at| digits.at(at)), |own| demand.value_of(own))?;
            let branch = Parts { whole: &Demand { value, ..*self.0 }, ..branch };
            self.0.with_masks(digits, |masks| branch.narrow(masks)).and(Some(value))
        })
    }

    fn may_grow(self, digits: &[u8], _wanted: usize) -> bool {
        let whole = Demand { size: self.0.word(0).into(), ..*self.0 };
        self.parts().any(|part| part.flags & TAKES_VALUE != 0) || whole.may_start_with(digits)
    }

    /// A candidate stays if it survives in some branch (constructive disjunction).
    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        with_scratch(2 * masks.len(), |scratch| {
            let (support, trial) = scratch.split_at_mut_checked(masks.len())?;
            let mut required = None;
            for branch in self.branches() {
                trial.copy_from(masks);
                let Some(needed) = branch.narrow(trial) else { continue };
                required = Some(required.unwrap_or(needed) & needed);
                zip(&mut *support, &*trial).for_each(|(support, left)| *support |= left);
                if required == Some(0) && support == masks {
                    break;
                }
            }
            masks.copy_from(support);
            required
        })
    }

    fn form(self) -> Form<'a> {
        if self.branches().nth(1).is_none() { Form::Parts(self.parts()) } else { Form::Narrowing }
    }

    fn inner_parts(self) -> u32 {
        self.parts().fold(0, |all, part| all | part.demand.parts())
    }

    fn cost(self) -> u32 {
        self.0.table.len() as u32
    }
}

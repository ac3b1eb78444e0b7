//! What a kind of constraint demands, read in place from its table.

use super::digits::bit;
use crate::slices::Slice;

/// The codes of [`Logic`] in the tables.
pub(super) mod tag {
    pub const DISTINCT: u8 = 0;
    pub const DIGITS: u8 = 1;
    pub const RELATION: u8 = 2;
    pub const SUM: u8 = 3;
    pub const CAGE: u8 = 4;
    pub const SETS: u8 = 5;
    pub const MACHINE: u8 = 6;
    pub const SANDWICH: u8 = 7;
}

/// What a constraint demands of its cells.
#[derive(Clone, Copy)]
pub(super) enum Logic<'a> {
    /// The digits differ.
    Distinct,
    /// Each digit is in this mask.
    Digits(u16),
    /// Each digit is related to the next.
    Relation(Relation<'a>),
    /// The weighted digits add up to the value.
    Sum(Weights<'a>),
    /// The digits differ and add up to the value.
    Cage,
    /// The digits differ and form a set listed with the value.
    Sets(Sets<'a>),
    /// The digits lead the machine to a state with the value.
    Machine(Machine<'a>),
    /// The digits differ, the two of this mask are among them, and those between the two add up to
    /// the value.
    Sandwich(u16),
}

impl<'a> Logic<'a> {
    #[inline]
    pub(super) fn read(tag: u8, table: &'a [u8], side: u8) -> Self {
        match tag {
            tag::DIGITS => Self::Digits(word(table, 0)),
            tag::RELATION => Self::Relation(Relation { rows: table, flip: 0 }),
            tag::SUM => Self::Sum(Weights(table)),
            tag::CAGE => Self::Cage,
            tag::SETS => Self::Sets(Sets(table)),
            tag::MACHINE => Self::Machine(Machine { table, side }),
            tag::SANDWICH => Self::Sandwich(word(table, 0)),
            _ => Self::Distinct,
        }
    }
}

/// The 16-bit number at `index`.
#[inline]
fn word(bytes: &[u8], index: usize) -> u16 {
    u16::from_le_bytes(bytes.as_chunks().0.at(index))
}

/// For each digit, the mask of the digits that may follow it.
#[derive(Clone, Copy)]
pub(super) struct Relation<'a> {
    rows: &'a [u8],
    flip: u16,
}

impl Relation<'_> {
    /// The relation that holds exactly where this one does not.
    pub(super) const fn negated(self) -> Self {
        Self { rows: self.rows, flip: !self.flip }
    }

    /// The digits that may follow the digit `index + 1`. It may include digits beyond the board's.
    #[inline]
    pub(super) fn row(self, index: usize) -> u16 {
        word(self.rows, index) ^ self.flip
    }

    pub(super) fn holds(self, first: u8, second: u8) -> bool {
        self.row(usize::from(first).wrapping_sub(1)) & bit(second) != 0
    }

    /// Whether no digit may follow itself.
    pub(super) fn forbids_equal(self) -> bool {
        (1..=(self.rows.len() / 2) as u8).all(|digit| !self.holds(digit, digit))
    }
}

/// A signed weight for each cell. The last stands for all further cells.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a>(&'a [u8]);

impl Weights<'_> {
    #[inline]
    pub(super) fn of(self, position: usize) -> i32 {
        self.0.get(position).or(self.0.last()).map_or(1, |&weight| i32::from(weight as i8))
    }
}

/// Sets of digits, each a 16-bit mask and a 32-bit value.
#[derive(Clone, Copy)]
pub(super) struct Sets<'a>(&'a [u8]);

impl Sets<'_> {
    pub(super) const ENTRY: usize = 6;

    pub(super) fn iter(self) -> impl Iterator<Item = (u16, i32)> + Clone {
        let entries = self.0.as_chunks::<{ Sets::ENTRY }>().0.iter();
        entries.map(|&[a, b, value @ ..]| (u16::from_le_bytes([a, b]), i32::from_le_bytes(value)))
    }

    /// The sets of `size` digits that have `value`.
    pub(super) fn matching(self, size: usize, value: i32) -> impl Iterator<Item = u16> + Clone {
        self.iter()
            .filter(move |&(set, of)| of == value && set.count_ones() as usize == size)
            .map(|(set, _)| set)
    }
}

/// A state machine that starts in state 0. Each state has a 32-bit value and, for each digit, a
/// 16-bit next state.
#[derive(Clone, Copy)]
pub(super) struct Machine<'a> {
    table: &'a [u8],
    side: u8,
}

impl<'a> Machine<'a> {
    /// The value of a state in which a line may not end.
    pub(super) const UNFINISHED: i32 = i32::MIN;
    /// The next state after a digit that may not come.
    pub(super) const REJECT: u16 = u16::MAX;

    pub(super) const fn stride(self) -> usize {
        4 + 2 * self.side as usize
    }

    pub(super) const fn states(self) -> usize {
        self.table.len() / self.stride()
    }

    /// The next states of `state`, by digit.
    #[inline]
    pub(super) fn row(self, state: usize) -> &'a [[u8; 2]] {
        let start = state * self.stride();
        self.table.span(start + 4..start + self.stride()).as_chunks().0
    }

    pub(super) fn step(self, state: usize, digit: u8) -> Option<usize> {
        let next = u16::from_le_bytes(*self.row(state).get(usize::from(digit).wrapping_sub(1))?);
        (next != Self::REJECT).then_some(next.into())
    }

    pub(super) fn value(self, state: usize) -> Option<i32> {
        let value = i32::from_le_bytes(*self.table.get(state * self.stride()..)?.first_chunk()?);
        (value != Self::UNFINISHED).then_some(value)
    }
}

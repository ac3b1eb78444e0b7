//! Counts the layouts in which some cells are connected, by a transfer matrix.
//!
//! The *border* is the counted cells that touch an uncounted one. A key gives each a label, which is
//! the same for those that are joined so far. A group that leaves the border can never be joined again.

use bytemuck::{Pod, Zeroable};

use super::profile::WORDS;
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::mines::board::{Cells, holds};
use crate::mines::deduce::Knowledge;
use crate::slices::Slice;

const MOST_CELLS: usize = 60;
const LABEL_BITS: u32 = 6;
/// The labels of a cell that is no member, of one that is joined to the edge, and of a new group.
const NONE: u8 = 0;
const OUTSIDE: u8 = 1;
const NEW: u8 = 63;

/// A key, read or written as a row of fields that do not straddle its words.
#[derive(Default)]
pub(super) struct Fields {
    pub key: [u32; WORDS],
    pub used: u32,
}

impl Fields {
    /// The word and the shift of the next field.
    #[inline]
    pub fn skip(&mut self, width: u32) -> (usize, u32) {
        let fits = self.used % 32 + width <= 32;
        let start = if fits { self.used } else { self.used.next_multiple_of(32) };
        self.used = start + width;
        (start as usize / 32 % WORDS, start % 32)
    }

    #[inline]
    pub fn read(&mut self, width: u32) -> u32 {
        let (word, shift) = self.skip(width);
        self.key.at(word) >> shift & ((1 << width) - 1)
    }

    #[inline]
    pub fn write(&mut self, value: u32, width: u32) {
        let (word, shift) = self.skip(width);
        self.key.update(word, |word| *word |= (value & ((1 << width) - 1)) << shift);
    }
}

/// The border of one connection, and what the cell in hand does to it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Links {
    /// Sets of places on the border as it was, with the cell in hand after them.
    touching: u64,
    kept: u64,
    border: [u16; MOST_CELLS],
    /// Its length before and after.
    lengths: [u8; 2],
    limit: u8,
    /// These are 0 or 1.
    of_mines: u8,
    to_edge: u8,
    is_on_edge: u8,
    is_last: u8,
    unused: u8,
}

impl Links {
    pub fn new(limit: u8) -> Self {
        Self { limit, ..Self::zeroed() }
    }

    /// The cells that it has just looked at.
    pub fn border_length(&self) -> u32 {
        1 + u32::from(self.lengths[0])
    }

    /// Takes `cell` in hand, which is marked as counted, and lays out its part of the next `key`.
    pub fn advance(
        &mut self,
        known: &Knowledge<'_>,
        cell: u16,
        is_last: bool,
        key: &mut Fields,
    ) -> Result<(), OutOfWorkspace> {
        let limit = known.board.rules.limit(self.limit);
        let connection = limit.and_then(|limit| limit.connection()).ok_or(OutOfWorkspace)?;
        let (length, mut near) = (usize::from(self.lengths[1]), Cells::new());
        self.is_on_edge = known.board.touching(cell, connection, &mut near).into();
        (self.of_mines, self.to_edge) = (connection.of_mines.into(), connection.to_edge.into());
        *self.border.get_mut(length).ok_or(OutOfWorkspace)? = cell;
        (self.touching, self.kept, self.is_last) = (0, 0, is_last.into());
        self.lengths = [length as u8, 0];
        for place in 0..=length {
            let (other, mut around) = (self.border.at(place), Cells::new());
            self.touching |= u64::from(holds(&near, other)) << place;
            known.board.touching(other, connection, &mut around);
            let may_be_member = known.is_mine(other) != Some(!connection.of_mines);
            if may_be_member && around.iter().any(|&next| known.link(next) == 0) {
                self.kept |= 1 << place;
                self.border.put(self.lengths[1], other);
                self.lengths[1] += 1;
                key.skip(LABEL_BITS);
            }
        }
        key.skip(1);
        Ok(())
    }

    /// Writes the labels after the cell in hand, unless they can no longer all be joined.
    pub fn apply(&self, is_mine: bool, before: &mut Fields, after: &mut Fields) -> Option<()> {
        let (mut all, length) = ([NONE; MOST_CELLS], usize::from(self.lengths[0]));
        let labels = all.span_mut(0..length + 1);
        labels.iter_mut().take(length).for_each(|label| *label = before.read(LABEL_BITS) as u8);
        let mut is_complete = before.read(1) == 1;
        let set_of = |labels: &[u8], places: u64| {
            places.ones().fold(0u64, |set, at| set | 1 << labels.at(at)) & !(1 << NONE)
        };
        if u8::from(is_mine) == self.of_mines {
            let joined = set_of(labels, self.touching) | u64::from(self.is_on_edge) << OUTSIDE;
            let label = joined.ones().next().map_or(NEW, |lowest| lowest as u8);
            labels.iter_mut().filter(|old| joined >> **old & 1 == 1).for_each(|old| *old = label);
            labels.put(length, (!is_complete).then_some(label)?);
        }
        let going_on = set_of(labels, self.kept);
        let ended = set_of(labels, !self.kept & ((2 << length) - 1)) & !going_on & !(1 << OUTSIDE);
        if ended != 0 {
            is_complete =
                (self.to_edge == 0 && ended.is_power_of_two() && going_on == 0).then_some(true)?;
        }
        // Groups are numbered as they come, so that like borders have one key.
        let (mut numbers, mut last) = ([NONE; NEW as usize + 1], OUTSIDE);
        numbers.put(OUTSIDE, OUTSIDE);
        for label in self.kept.ones().map(|place| labels.at(place)) {
            if label != NONE && numbers.at(label) == NONE {
                last += 1;
                numbers.put(label, last);
            }
            after.write(numbers.at(label).into(), LABEL_BITS);
        }
        after.write((is_complete && self.is_last == 0).into(), 1);
        Some(())
    }
}

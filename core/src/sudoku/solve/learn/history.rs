//! When and why each candidate was removed (the implication graph).

use bytemuck::{Pod, Zeroable};

use super::super::Carved;
use super::super::domains::Candidate;
use crate::Arena;
use crate::slices::Slice;

/// What removed some candidates, or met a contradiction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Guess,
    /// This cell was fixed, and its peers lost its digit.
    Peer(u16),
    /// A cell, and the table of an arc from it.
    Arc(u16, u16),
    /// A house, and the index of a digit that needs a place there.
    House(u16, u16),
    /// A rule of the program, by its offset.
    Rule(u16),
    Clause(u32),
}

/// One narrowing, as each of its removals remembers it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Removal {
    /// Its own place in the trail, and that of the narrowing's first removal.
    pub(super) place: u16,
    pub(super) start: u16,
    /// The number of guesses before it.
    pub(super) level: u16,
    cause: [u16; 3],
}

impl Removal {
    #[inline]
    pub(super) const fn cause(&self) -> Cause {
        match self.cause {
            [0, ..] => Cause::Guess,
            [1, cell, _] => Cause::Peer(cell),
            [2, cell, table] => Cause::Arc(cell, table),
            [3, house, digit] => Cause::House(house, digit),
            [4, rule, _] => Cause::Rule(rule),
            [_, low, high] => Cause::Clause(low as u32 | (high as u32) << 16),
        }
    }
}

pub(super) struct History<'w> {
    /// By cell and digit. Only those of candidates that are gone mean anything.
    removals: &'w mut [[Removal; 16]],
    /// The length of the trail before each guess.
    starts: &'w mut [u16],
}

impl<'w> History<'w> {
    pub(super) const fn memory(area: usize) -> usize {
        Arena::bytes_for::<[Removal; 16]>(area) + Arena::bytes_for::<u16>(16 * area)
    }

    pub(super) fn carve(arena: &mut Arena<'w>, area: usize) -> Carved<Self> {
        Ok(Self { removals: arena.take(area)?, starts: arena.take(16 * area)? })
    }

    #[inline]
    pub(super) fn of(&self, cell: u16, digit: usize) -> Removal {
        self.removals.as_flattened().at(16 * usize::from(cell) + digit)
    }

    /// Notes that `cause` removed the candidates of the `trail` from `start` on.
    #[inline]
    pub(super) fn record(&mut self, trail: &[Candidate], start: u16, level: u16, cause: Cause) {
        let cause = match cause {
            Cause::Guess => [0; 3],
            Cause::Peer(cell) => [1, cell, 0],
            Cause::Arc(cell, table) => [2, cell, table],
            Cause::House(house, digit) => [3, house, digit],
            Cause::Rule(rule) => [4, rule, 0],
            Cause::Clause(clause) => [5, clause as u16, (clause >> 16) as u16],
        };
        for (place, lost) in (start..).zip(trail.span(start.into()..trail.len())) {
            let index = 16 * usize::from(lost.cell()) + lost.digit();
            self.removals.as_flattened_mut().put(index, Removal { place, start, level, cause });
        }
    }

    /// The length of the trail before the guess that began `level`, which is not 0.
    #[inline]
    pub(super) fn start(&self, level: u16) -> u16 {
        self.starts.at(level - 1)
    }

    pub(super) fn begin(&mut self, level: u16, start: u16) {
        self.starts.put(level - 1, start);
    }
}

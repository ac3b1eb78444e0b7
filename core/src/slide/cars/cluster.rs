//! The positions of one layout, by breadth-first search.

use super::park::{Park, Position};
use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;

/// The steps of a budget that it takes to find the moves of one car.
const STEPS_PER_CAR: u32 = 4;
/// Numbers of positions take 16 bits.
const MAX_POSITIONS: usize = 1 << 15;
pub(super) const UNKNOWN: u8 = u8::MAX;

/// How many positions have been expanded, and how many found.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub(super) done: usize,
    pub(super) found: usize,
}

/// A layout, and the positions that it reaches before the target's way is clear, in the order of
/// their arrival. What lies beyond those is on no shortest solution.
pub(super) struct Cluster<'w> {
    pub(super) park: &'w mut Park,
    /// Another layout, for the caller to keep.
    pub(super) spare: &'w mut Park,
    pub(super) positions: &'w mut [Position],
    /// The moves that each takes, if that is known.
    pub(super) distances: &'w mut [u8],
    /// A hash table of 0, or one more than the number of a position. At most half are in use.
    slots: &'w mut [u16],
}

impl<'w> Cluster<'w> {
    pub(super) const fn memory(positions: usize) -> usize {
        2 * size_of::<Park>() + positions * (size_of::<Position>() + 1 + 2 * size_of::<u16>())
    }

    /// The most positions that fit in `bytes`: a power of two.
    pub(super) fn most(bytes: usize) -> usize {
        let halves = core::iter::successors(Some(MAX_POSITIONS), |most| Some(most / 2));
        halves.take_while(|&most| most > 8).find(|&it| Self::memory(it) <= bytes).unwrap_or(8)
    }

    /// With room for `most` positions, which is a power of two.
    pub(super) fn carve(mut arena: Arena<'w>, most: usize) -> Result<Self, OutOfWorkspace> {
        let (park, spare, positions) = (arena.take_one()?, arena.take_one()?, arena.take(most)?);
        Ok(Self {
            park,
            spare,
            positions,
            distances: arena.take(most)?,
            slots: arena.take(2 * most)?,
        })
    }

    /// Starts from the layout's own position.
    pub(super) fn start(&mut self) -> Cursor {
        self.slots.fill(0);
        self.positions.put(0_usize, self.park.position);
        self.slots.put(slot(self.slots, self.positions, self.park.position), 1);
        Cursor { done: 0, found: 1 }
    }

    /// Adds what a step makes of the next position or, if its way is clear, notes the moves that
    /// the target needs, of up to `reach` cells each. Tells whether there was room.
    pub(super) fn expand(&mut self, at: &mut Cursor, reach: u8) -> bool {
        let position = self.positions.at(at.done);
        let (taken, mut has_room) = (self.park.taken(position), true);
        let steps = self.park.run_out(position, taken);
        self.distances.put(at.done, steps.map_or(UNKNOWN, |it| it.div_ceil(reach.max(1))));
        at.done += 1;
        if steps.is_none() {
            self.park.moves(position, taken, 1, |next| {
                let slot = slot(self.slots, self.positions, next);
                match self.positions.get_mut(at.found) {
                    _ if self.slots.at(slot) != 0 => {}
                    Some(room) => {
                        (*room, at.found) = (next, at.found + 1);
                        self.slots.put(slot, at.found as u16);
                    }
                    None => has_room = false,
                }
            });
        }
        has_room
    }

    /// Gives each position that is a move from this `number` the next distance, unless it has one.
    pub(super) fn spread(&mut self, number: usize, reach: u8) {
        let (position, distance) = (self.positions.at(number), self.distances.at(number) + 1);
        self.park.moves(position, self.park.taken(position), reach, |next| {
            if let Some(next) = self.slots.at(slot(self.slots, self.positions, next)).checked_sub(1)
            {
                self.distances.update(next, |known| *known = distance.min(*known));
            }
        });
    }

    /// The number of the position from which this `number` was first reached.
    pub(super) fn parent(&self, number: usize) -> usize {
        let (position, mut first) = (self.positions.at(number), u16::MAX);
        self.park.moves(position, self.park.taken(position), 1, |next| {
            first =
                first.min(self.slots.at(slot(self.slots, self.positions, next)).wrapping_sub(1));
        });
        first.into()
    }

    /// What it costs to start, or to look at the moves of a position.
    pub(super) fn cost(&self) -> u32 {
        STEPS_PER_CAR * self.park.len() as u32
    }
}

/// The slot that holds `position`, or else the one that would.
#[inline]
fn slot(slots: &[u16], positions: &[Position], position: Position) -> usize {
    let folded = position as u32 ^ ((position >> 32) as u32).wrapping_mul(0x85EB_CA6B);
    let mixed = (folded ^ folded >> 15).wrapping_mul(0x9E37_79B1);
    let mut slot = ((mixed >> 16) as usize * slots.len()) >> 16;
    while slots.at(slot).checked_sub(1).is_some_and(|number| positions.at(number) != position) {
        slot = (slot + 1) & slots.len().wrapping_sub(1);
    }
    slot
}

//! The candidates, kept both by cell and by digit, with a trail to undo their removal.
//!
//! A digit is here its index: 0 stands for 1. A method that returns `None` has met a contradiction.

use bytemuck::{Pod, Zeroable};

use super::Carved;
use super::cells::CellSet;
use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::slices::Slice;

/// The houses that there is room for: for each cell a row, a column, a region and one more.
pub(super) const fn most_houses(digits: usize, cells: usize) -> usize {
    match (4 * cells).checked_div(digits) {
        Some(houses) => houses,
        None => 0,
    }
}

/// A set of houses has a bit for each of so many. Further houses share them.
const HOUSE_BITS: usize = u64::BITS as usize;

/// A cell and a digit's index, in 16 bits.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Candidate(u16);

impl Candidate {
    #[inline]
    pub(super) const fn new(cell: u16, digit: usize) -> Self {
        Self(cell << 4 | digit as u16)
    }

    #[inline]
    pub(super) const fn cell(self) -> u16 {
        self.0 >> 4
    }

    #[inline]
    pub(super) const fn digit(self) -> usize {
        self.0 as usize % 16
    }
}

pub(super) struct Domains<'w, const BLOCKS: usize> {
    pub(super) side: u8,
    pub(super) counts: &'w mut Counts,
    /// Each cell's candidates.
    pub(super) masks: &'w mut [u16],
    /// Each digit's possible cells.
    pub(super) places: &'w mut [CellSet<BLOCKS>],
    /// The cells from which each cell must differ.
    pub(super) peers: &'w mut [CellSet<BLOCKS>],
    /// The sets of cells that hold every digit.
    houses: &'w mut [CellSet<BLOCKS>],
    houses_of: &'w mut [u64],
    /// The cells that lost a candidate since their constraints last heard of it.
    pub(super) changed: &'w mut CellSet<BLOCKS>,
    /// For each digit, the houses in which it lost a place since they were last looked at.
    thinned: &'w mut [u64],
    /// Each candidate removed.
    trail: &'w mut [Candidate],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Counts {
    pub(super) removals: u16,
    houses: u16,
    thinned_digits: u16,
    /// Not 0 if a contradiction showed before any search.
    pub(super) contradictions: u16,
    /// A digit, and the bits of the houses that were still to be looked at when a slice ended.
    pub(super) paused: [u64; 2],
}

/// The bytes of [`Domains`] whose sets have so many `blocks`.
pub(super) const fn memory(side: usize, area: usize, blocks: usize) -> usize {
    Arena::bytes_for::<Counts>(1)
        + Arena::bytes_for::<u16>(area)
        + Arena::bytes_for::<usize>(blocks * (1 + side + area + most_houses(side, area)))
        + Arena::bytes_for::<u64>(side + area)
        + Arena::bytes_for::<Candidate>(area * side)
}

impl<'w, const BLOCKS: usize> Domains<'w, BLOCKS> {
    pub(super) fn carve(arena: &mut Arena<'w>, side: usize, area: usize) -> Carved<Self> {
        let sets = arena.take(1 + side + area + most_houses(side, area))?;
        let (changed, sets) = sets.split_first_mut().ok_or(OutOfWorkspace)?;
        let (places, sets) = sets.split_at_mut_checked(side).ok_or(OutOfWorkspace)?;
        let (peers, houses) = sets.split_at_mut_checked(area).ok_or(OutOfWorkspace)?;
        let (houses_of, thinned) = (arena.take(area)?, arena.take(side)?);
        let (counts, masks) = (arena.take_one()?, arena.take(area)?);
        let (trail, side) = (arena.take(area * side)?, side as u8);
        Ok(Self { side, counts, masks, places, peers, houses, houses_of, changed, thinned, trail })
    }

    /// Starts again with `all` digits everywhere, and no house or peer.
    pub(super) fn reset(&mut self, all: u16) {
        let everywhere = CellSet::of(self.cells());
        self.masks.fill(all);
        self.places.fill(everywhere);
        self.peers.fill(CellSet::EMPTY);
        self.houses_of.fill(0);
        *self.counts = Counts::zeroed();
        self.undo(0);
        *self.changed = everywhere;
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = u16> + use<BLOCKS> {
        0..self.masks.len() as u16
    }

    /// Notes, before a search, whether something that must hold does.
    pub(super) fn demand(&mut self, holds: bool) {
        self.counts.contradictions |= u16::from(!holds);
    }

    /// Leaves only `allowed` in `cell`, before a search.
    pub(super) fn restrict(&mut self, cell: u16, allowed: u16) {
        let is_possible = self.keep(cell, allowed).is_some();
        self.demand(is_possible);
    }

    pub(super) fn houses(&self) -> &[CellSet<BLOCKS>] {
        self.houses.span(0..self.counts.houses.into())
    }

    /// Makes `cells` differ. If they are as many as the digits they are a house too, which only
    /// speeds the search up, so houses beyond the room for them are left out.
    pub(super) fn add_distinct(&mut self, cells: CellSet<BLOCKS>) {
        let is_house = cells.size() == self.side.into()
            && usize::from(self.counts.houses) < self.houses.len()
            && !self.houses().contains(&cells);
        let house = if is_house { 1 << (usize::from(self.counts.houses) % HOUSE_BITS) } else { 0 };
        for cell in cells {
            let mut others = cells;
            others.toggle(cell);
            self.peers.update(cell, |peers| *peers = *peers | others);
            self.houses_of.update(cell, |houses| *houses |= house);
        }
        if is_house {
            self.houses.put(self.counts.houses, cells);
            self.counts.houses += 1;
        }
    }

    pub(super) fn add_peers(&mut self, a: u16, b: u16) {
        self.peers.update(a, |peers| peers.insert(b));
        self.peers.update(b, |peers| peers.insert(a));
    }

    #[inline]
    pub(super) fn are_peers(&self, a: u16, b: u16) -> bool {
        self.peers.get(usize::from(a)).is_some_and(|peers| peers.contains(b))
    }

    /// Leaves only `allowed` in `cell`.
    #[inline]
    pub(super) fn keep(&mut self, cell: u16, allowed: u16) -> Option<()> {
        let mask = self.masks.at(cell);
        if mask & !allowed == 0 { Some(()) } else { self.remove(cell, mask & !allowed) }
    }

    /// Removes `lost`, all of which are candidates of `cell`.
    fn remove(&mut self, cell: u16, lost: u16) -> Option<()> {
        let mask = self.masks.get_mut(usize::from(cell)).filter(|mask| **mask != lost)?;
        *mask ^= lost;
        self.changed.insert(cell);
        self.counts.thinned_digits |= lost;
        let houses = self.houses_of.at(cell);
        for digit in lost.ones() {
            self.places.update(digit, |places| places.toggle(cell));
            self.thinned.update(digit, |thinned| *thinned |= houses);
            self.trail.put(self.counts.removals, Candidate::new(cell, digit));
            self.counts.removals += 1;
        }
        Some(())
    }

    /// Removes `digit` from all of `cells` that have it.
    fn ban(&mut self, digit: usize, cells: CellSet<BLOCKS>) -> Option<()> {
        let losers = cells & self.places.at(digit);
        if losers.is_empty() {
            return Some(());
        }
        let (mut houses, mut emptied) = (0, false);
        for cell in losers {
            self.masks.update(cell, |mask| *mask ^= 1 << digit);
            emptied |= self.masks.at(cell) == 0;
            houses |= self.houses_of.at(cell);
            self.trail.put(self.counts.removals, Candidate::new(cell, digit));
            self.counts.removals += 1;
        }
        self.places.update(digit, |places| *places = *places - losers);
        *self.changed = *self.changed | losers;
        self.thinned.update(digit, |thinned| *thinned |= houses);
        self.counts.thinned_digits |= 1 << digit;
        (!emptied).then_some(())
    }

    /// Removes `digit`, the last candidate of `cell`, from its peers.
    #[inline]
    pub(super) fn spread(&mut self, cell: u16, digit: usize) -> Option<()> {
        self.ban(digit, self.peers.at(cell))?;
        if usize::from(self.counts.houses) <= HOUSE_BITS {
            let settled = self.houses_of.at(cell);
            self.thinned.update(digit, |thinned| *thinned &= !settled);
        }
        Some(())
    }

    /// Uses that `digit` is somewhere among `cells`: no cell that sees all its places there has it,
    /// and a lone place has nothing else.
    pub(super) fn require(&mut self, digit: usize, cells: CellSet<BLOCKS>) -> Option<()> {
        let everywhere = self.places.at(digit);
        let mut places = cells & everywhere;
        let first = places.next()?;
        if places.is_empty() {
            return self.keep(first, 1 << digit);
        }
        let mut seeing_all = (everywhere - cells) & self.peers.at(first);
        while !seeing_all.is_empty() {
            let Some(place) = places.next() else { return self.ban(digit, seeing_all) };
            seeing_all = seeing_all & self.peers.at(place);
        }
        Some(())
    }

    /// Looks for `digit` in the houses that have `bit`. The error is one that has no place for it.
    #[inline]
    pub(super) fn require_in(&mut self, digit: usize, bit: usize) -> Result<(), usize> {
        let mut house = bit;
        while house < self.counts.houses.into() {
            self.require(digit, self.house(house)).ok_or(house)?;
            house += HOUSE_BITS;
        }
        Ok(())
    }

    /// Takes a digit that lost places, with the bits of the houses in which it did.
    #[inline]
    pub(super) fn next_thinned(&mut self) -> Option<(usize, u64)> {
        let digit = self.counts.thinned_digits.ones().next()?;
        self.counts.thinned_digits &= self.counts.thinned_digits - 1;
        Some((digit, core::mem::take(self.thinned.get_mut(digit)?)))
    }

    #[inline]
    pub(super) fn house(&self, index: usize) -> CellSet<BLOCKS> {
        self.houses.at(index)
    }

    /// The candidates that are gone, in the order in which they went.
    #[cfg(not(target_os = "none"))]
    #[inline]
    pub(super) fn trail(&self) -> &[Candidate] {
        self.trail.span(0..self.counts.removals.into())
    }

    /// The candidate at `place` in the trail, even if it has since been put back.
    #[cfg(not(target_os = "none"))]
    #[inline]
    pub(super) fn removed(&self, place: u16) -> Candidate {
        self.trail.at(place)
    }

    /// Puts candidates back until `removals` are left, and forgets what was waiting to be looked at.
    pub(super) fn undo(&mut self, removals: u16) {
        for lost in self.trail.span(removals.into()..self.counts.removals.into()) {
            let (cell, digit) = (lost.cell(), lost.digit());
            self.masks.update(cell, |mask| *mask |= 1 << digit);
            self.places.update(digit, |places| places.insert(cell));
        }
        self.counts.removals = removals;
        *self.changed = CellSet::EMPTY;
        self.thinned.fill(0);
        (self.counts.thinned_digits, self.counts.paused) = (0, [0; 2]);
    }
}

//! The regions into which a group of tiles cuts the other cells. Within one, the blank moves freely.

use super::rank::{Cells, MAX_AREA, sets};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::slide::Rules;

/// For each cell, the set of those that are a step away.
pub(super) struct Neighbors(pub [u64; MAX_AREA]);

impl Neighbors {
    pub fn of(rules: &Rules<'_>) -> Self {
        let (size, mut all) = (rules.size(), [0; MAX_AREA]);
        for (cell, neighbors) in size.cells().zip(&mut all) {
            let steps = rules.directions().filter_map(|direction| rules.step(cell, direction));
            *neighbors = steps.fold(0, |set, next| set | 1 << (size.index(next) % MAX_AREA));
        }
        Self(all)
    }

    /// The regions that `taken` leaves of the cells that a step leads to.
    pub fn regions(&self, taken: Cells) -> impl Iterator<Item = Cells> {
        let mut left = self.0.iter().fold(0, |all, next| all | next) & !taken.0;
        core::iter::from_fn(move || {
            let (before, mut edge) = (left, left & left.wrapping_neg());
            while edge != 0 {
                left &= !edge;
                edge = edge.ones().fold(0, |next, cell| next | self.0.at(cell)) & left;
            }
            (before != 0).then_some(Cells(before ^ left))
        })
    }

    /// The regions that all the sets of `tiles` cells leave.
    pub fn count_regions(&self, area: usize, tiles: u8) -> u64 {
        let all = core::iter::successors(Some(Cells::first(tiles)), |cells| Some(cells.next()));
        let counts = all.map(|taken| self.regions(taken).count() as u64);
        counts.take(sets(area, tiles) as usize).sum()
    }
}

/// Numbers the regions of all the sets of one size. A set's row has the number of its first region,
/// then for each cell how many later its own comes.
#[derive(Clone, Copy, Default)]
pub(super) struct Directory<'a> {
    pub rows: &'a [u8],
    pub area: usize,
}

impl Directory<'_> {
    pub const fn row_length(area: usize) -> usize {
        size_of::<u32>() + area
    }

    pub fn write(row: &mut [u8], first: usize, regions: impl Iterator<Item = Cells>) {
        row.fill(0);
        row.copy_from(&(first as u32).to_le_bytes());
        for (later, region) in (0..).zip(regions) {
            region.0.ones().for_each(|cell| row.put(size_of::<u32>() + cell, later));
        }
    }

    #[inline(always)]
    pub fn first_region(self, set: usize) -> Option<usize> {
        let row = self.rows.get(set * Self::row_length(self.area)..)?;
        Some(u32::from_le_bytes(*row.first_chunk()?) as usize)
    }

    #[inline(always)]
    pub fn region(self, set: usize, blank: u8) -> usize {
        let later = set * Self::row_length(self.area) + size_of::<u32>() + usize::from(blank);
        self.first_region(set).unwrap_or_default().wrapping_add(self.rows.at(later).into())
    }
}

//! Numbering the placements of a group of tiles, without gaps.

use crate::bits::Bits;
use crate::slices::Slice;

/// The most tiles in a group, and the most cells that they can lie on.
pub(in crate::slide) const MAX_GROUP: u8 = 8;
pub(super) const MAX_AREA: usize = 64;

const GROUP: usize = MAX_GROUP as usize;
const FACTORIALS: [u16; GROUP + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];
const EACH_BYTE: u64 = u64::from_le_bytes([1; GROUP]);

/// The ways to choose `slot + 1` cells below `cell`. The last row is for tiles that a group lacks.
#[expect(clippy::indexing_slicing, reason = "evaluated when compiling")]
static BINOMIALS: [[u32; GROUP]; MAX_AREA + 1] = {
    let (mut table, mut entry) = ([[0; GROUP]; MAX_AREA + 1], GROUP);
    while entry < MAX_AREA * GROUP {
        let (cell, slot) = (entry / GROUP, entry % GROUP);
        let with_it = if slot == 0 { 1 } else { table[cell - 1][slot - 1] };
        table[cell][slot] = table[cell - 1][slot] + with_it;
        entry += 1;
    }
    table
};

/// The sets of `tiles` cells on a board of `area`.
pub(super) fn sets(area: usize, tiles: u8) -> u64 {
    let without_last = |tiles: u8| match tiles.checked_sub(1) {
        Some(slot) => u64::from(BINOMIALS.at(area - 1).at(slot)),
        None => 1,
    };
    without_last(tiles) + tiles.checked_sub(1).map_or(0, without_last)
}

/// The orders in which `tiles` can lie on one set of cells.
pub(super) fn orders(tiles: u8) -> usize {
    FACTORIALS.at(tiles).into()
}

/// The cell of each tile of a group, a byte each.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(in crate::slide) struct Placement(u64);

impl Placement {
    pub const EMPTY: Self = Self(MAX_AREA as u64 * EACH_BYTE);

    /// The tiles on cells 0, 1 and so on, in the `order` that [`rank`](Self::rank) gives.
    pub(super) fn in_order(tiles: u8, mut order: usize) -> Self {
        let mut cells = Self::EMPTY.cells();
        for tile in 0..tiles {
            let choices = core::num::NonZeroUsize::MIN.saturating_add(tile.into());
            let cell = tile - (order % choices) as u8;
            cells.iter_mut().take(tile.into()).for_each(|it| *it += u8::from(*it >= cell));
            cells.put(tile, cell);
            order /= choices;
        }
        Self::of(cells)
    }

    pub(super) const fn of(cells: [u8; GROUP]) -> Self {
        Self(u64::from_le_bytes(cells))
    }

    pub(super) const fn cells(self) -> [u8; GROUP] {
        self.0.to_le_bytes()
    }

    /// With the tile of this number on `cell`.
    #[inline(always)]
    pub const fn with(self, tile: u8, cell: u8) -> Self {
        let shift = 8 * (tile % MAX_GROUP);
        Self(self.0 & !(0xFF << shift) | (cell as u64) << shift)
    }

    /// The number of its set of cells, and that of the order of the tiles on them.
    #[inline(always)]
    pub(super) fn rank(self) -> (usize, usize) {
        let (mut set, mut order) = (0, 0);
        for (tile, cell) in self.cells().into_iter().enumerate() {
            // One subtraction compares all the tiles with this one, and one product counts them up.
            let not_higher = (u64::from(cell | 0x80) * EACH_BYTE).wrapping_sub(self.0) >> 7;
            let counts = (not_higher & EACH_BYTE).wrapping_mul(EACH_BYTE).to_le_bytes();
            let slot = usize::from(counts[GROUP - 1]).wrapping_sub(1) % GROUP;
            let higher_before = (tile + 1).wrapping_sub(counts.at(tile).into());
            set += BINOMIALS.as_flattened().at(usize::from(cell) * GROUP + slot) as usize;
            order += higher_before * usize::from(FACTORIALS.at(tile));
        }
        (set, order)
    }
}

/// A set of cells, as bits. Their numbers rise with the bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells(pub u64);

impl Cells {
    /// The first set of `count` cells.
    pub const fn first(count: u8) -> Self {
        Self((1 << count) - 1)
    }

    /// The set with the next number, by Gosper's method.
    pub const fn next(self) -> Self {
        let carried = self.0.wrapping_add(self.0 & self.0.wrapping_neg());
        Self(carried | ((self.0 ^ carried) >> 2).wrapping_shr(self.0.trailing_zeros()))
    }

    pub fn rank(self) -> usize {
        self.0.ones().zip(0_usize..).map(|(cell, slot)| BINOMIALS.at(cell).at(slot) as usize).sum()
    }

    /// How many of its cells lie before `cell`.
    pub const fn slot(self, cell: usize) -> usize {
        (self.0 & ((1 << cell) - 1)).count_ones() as usize
    }
}

#[test]
fn placements_are_numbered_without_gaps() {
    let mut cells = Cells::first(4);
    for set in 0..sets(9, 4) as usize {
        let list: heapless::Vec<_, 4> = cells.0.ones().collect();
        for order in 0..orders(4) {
            let slots = (0..4).zip(Placement::in_order(4, order).cells());
            let place = |it: Placement, (tile, slot)| it.with(tile, list[usize::from(slot)] as u8);
            assert_eq!(slots.fold(Placement::EMPTY, place).rank(), (set, order));
        }
        assert_eq!(cells.rank(), set);
        cells = cells.next();
    }
    assert_eq!((sets(9, 4), cells.0), (126, 0b10_0000_0111));
}

//! The engine's board: a square of `16 * BLOCKS` spots, in blocks that suit vector instructions.
//!
//! The side has at least one row and one column to spare. Those hold a wall, so a step off any edge
//! meets it, and an index that is [kept within](within) the square needs no bounds check.

use bytemuck::{Pod, Zeroable};

use crate::slices::Slice;
use crate::{Cell, Size};

/// An index into a [`Plane`].
pub(super) type Spot = usize;

/// The sizes of plane, by their blocks. The smallest that holds a board is the quickest.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::gomoku) enum Planes {
    /// For sides of up to 15.
    #[default]
    Narrow = 16,
    /// For sides of up to 19.
    Middle = 25,
    /// For any board.
    Wide = 64,
}

impl Planes {
    pub const fn holding(size: Size) -> Self {
        match (size.width(), size.height()) {
            (..=15, ..=15) => Self::Narrow,
            (..=19, ..=19) => Self::Middle,
            _ => Self::Wide,
        }
    }

    /// Those on which a game of `POINTS` is searched. They may be too small for `size`.
    #[inline(always)]
    pub const fn linked<const POINTS: usize>(size: Size) -> Self {
        // Each size is another copy of the search, and a small chip has the flash for one.
        match POINTS {
            ..=225 => Self::Narrow,
            226..=361 if cfg!(target_os = "none") => Self::Middle,
            _ => Self::holding(size),
        }
    }

    /// Whether the planes of a game of `POINTS` hold a board of `size`.
    pub const fn suit<const POINTS: usize>(size: Size) -> bool {
        Self::holding(size) as u8 <= Self::linked::<POINTS>(size) as u8
    }

    /// The fewest points of a game that links them.
    pub const fn least_points(self) -> usize {
        match self {
            Self::Narrow => 0,
            Self::Middle => 226,
            Self::Wide => 362,
        }
    }
}

/// `spot` if it is on the plane, and otherwise a wall or some spot behind one.
#[inline(always)]
pub(super) const fn within<const BLOCKS: usize>(spot: Spot) -> Spot {
    match spot {
        _ if const { BLOCKS.is_power_of_two() } => spot % (16 * BLOCKS),
        _ if spot < 16 * BLOCKS => spot,
        _ => 16 * BLOCKS - 1,
    }
}

pub(super) const fn stride<const BLOCKS: usize>() -> usize {
    const { (16 * BLOCKS).isqrt() }
}

pub(super) const fn spot<const BLOCKS: usize>(cell: Cell) -> Spot {
    cell.row as usize * stride::<BLOCKS>() + cell.column as usize
}

pub(super) const fn cell<const BLOCKS: usize>(spot: Spot) -> Cell {
    // A Cortex-M0 cannot divide.
    let row = (spot * const { 65536_usize.div_ceil(stride::<BLOCKS>()) }) >> 16;
    Cell::new(row as u8, (spot - row * stride::<BLOCKS>()) as u8)
}

/// A byte for each spot, aligned so that they can be read a word at a time.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Plane<const BLOCKS: usize>([[u64; 2]; BLOCKS]);

impl<const BLOCKS: usize> Plane<BLOCKS> {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }

    #[inline(always)]
    pub fn get(&self, spot: Spot) -> u8 {
        self.bytes().at(within::<BLOCKS>(spot))
    }

    #[inline(always)]
    pub fn set(&mut self, spot: Spot, value: u8) {
        bytemuck::bytes_of_mut(self).put(within::<BLOCKS>(spot), value);
    }

    /// Adds `change` to a spot's byte, which wraps around.
    #[inline(always)]
    pub fn add(&mut self, spot: Spot, change: u8) {
        self.set(spot, self.get(spot).wrapping_add(change));
    }

    pub fn fill(&mut self, value: u8) {
        bytemuck::bytes_of_mut(self).fill(value);
    }

    /// The bits that are set anywhere.
    #[inline]
    pub fn union(&self) -> u8 {
        let all = self.0.as_flattened().iter().fold(0, |all, word| all | word);
        [32, 16, 8].iter().fold(all, |all, shift| all | all >> shift) as u8
    }

    /// The spots of a block whose byte is at least `least`, and perhaps others if that is over 128.
    pub fn at_least(&self, block: usize, least: u8) -> u16 {
        let Some(words) = self.0.get(block) else { return 0 };
        let lack = LOW * u32::from(128_u8.saturating_sub(least));
        let mut spots = 0;
        for &word in bytemuck::cast_ref::<_, [u32; 4]>(words) {
            let word = u32::from_le(word);
            spots = spots >> 4 | gather(((word & (LOW * 0x7F)) + lack) | word) << 12;
        }
        spots
    }

    /// The spots that have any of `bits`.
    pub fn having(&self, bits: u8) -> Spots<BLOCKS> {
        let any = |&bytes: &[u8; 4]| {
            let kept = u32::from_le_bytes(bytes) & (LOW * u32::from(bits));
            gather(((kept & (LOW * 0x7F)) + LOW * 0x7F) | kept)
        };
        let mut spots = Spots::NONE;
        for (set, block) in spots.0.iter_mut().zip(&self.0) {
            if (block[0] | block[1]) & u64::from_le_bytes([bits; 8]) != 0 {
                let fours = bytemuck::bytes_of(block).as_chunks().0;
                *set = fours.iter().rev().fold(0, |set, four| set << 4 | any(four));
            }
        }
        spots
    }
}

/// The lowest bit of each byte of a word.
const LOW: u32 = 0x0101_0101;

/// The highest bit of each byte of `word`, side by side.
#[inline(always)]
const fn gather(word: u32) -> u16 {
    ((word >> 7 & LOW).wrapping_mul(0x1020_4080) >> 28) as u16
}

/// A set of spots.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Spots<const BLOCKS: usize>(pub [u16; BLOCKS]);

impl<const BLOCKS: usize> Spots<BLOCKS> {
    pub const NONE: Self = Self([0; BLOCKS]);

    #[inline]
    pub fn contains(&self, spot: Spot) -> bool {
        self.0.at(spot / 16) >> (spot % 16) & 1 == 1
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn insert(&mut self, spot: Spot) {
        self.0.update(within::<BLOCKS>(spot) / 16, |block| *block |= 1 << (spot % 16));
    }

    #[inline]
    pub fn remove(&mut self, spot: Spot) {
        self.0.update(within::<BLOCKS>(spot) / 16, |block| *block &= !(1 << (spot % 16)));
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, block| all | block) == 0
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(block, other)| *block |= other);
    }

    pub fn keep(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(block, other)| *block &= other);
    }

    pub fn iter(&self) -> impl Iterator<Item = Spot> {
        let (mut next_block, mut rest) = (0, 0_u16);
        core::iter::from_fn(move || {
            while rest == 0 {
                rest = *self.0.get(next_block)?;
                next_block += 1;
            }
            let lowest = rest & rest.wrapping_neg();
            rest ^= lowest;
            Some(16 * (next_block - 1) + position_of(lowest))
        })
    }
}

/// Which bit `bit` is. A Cortex-M0 multiplies in one instruction, and cannot count zeros.
#[inline(always)]
fn position_of(bit: u16) -> usize {
    const BY_DE_BRUIJN: [u8; 16] = [0, 1, 2, 5, 3, 9, 6, 11, 15, 4, 8, 10, 14, 7, 13, 12];
    BY_DE_BRUIJN.at(bit.wrapping_mul(0x09AF) >> 12).into()
}

//! The engine's board: a square of `16 * BLOCKS` spots, in blocks that suit vector instructions.
//!
//! The side is a power of two with at least one row and one column to spare. Those hold a wall, so a
//! step off any edge meets it, and a masked index needs no bounds check.

use bytemuck::{Pod, Zeroable};

use crate::Cell;
use crate::slices::Slice;

/// An index into a [`Plane`].
pub(super) type Spot = usize;

pub(super) const fn stride<const BLOCKS: usize>() -> usize {
    const { (16 * BLOCKS).isqrt() }
}

pub(super) const fn spot<const BLOCKS: usize>(cell: Cell) -> Spot {
    cell.row as usize * stride::<BLOCKS>() + cell.column as usize
}

pub(super) const fn cell<const BLOCKS: usize>(spot: Spot) -> Cell {
    Cell::new((spot / stride::<BLOCKS>()) as u8, (spot % stride::<BLOCKS>()) as u8)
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
        self.bytes().at(spot % (16 * BLOCKS))
    }

    #[inline(always)]
    pub fn set(&mut self, spot: Spot, value: u8) {
        bytemuck::bytes_of_mut(self).put(spot % (16 * BLOCKS), value);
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

    /// The spots that have any of `bits`.
    pub fn having(&self, bits: u8) -> Spots<BLOCKS> {
        const LOW: u32 = 0x0101_0101;
        let gather = |&bytes: &[u8; 4]| {
            let kept = u32::from_le_bytes(bytes) & (LOW * u32::from(bits));
            let any = (((kept & (LOW * 0x7F)) + LOW * 0x7F) | kept) >> 7 & LOW;
            (any | any >> 7 | any >> 14 | any >> 21) as u16 & 15
        };
        let mut spots = Spots::NONE;
        for (set, block) in spots.0.iter_mut().zip(&self.0) {
            if (block[0] | block[1]) & u64::from_le_bytes([bits; 8]) != 0 {
                let fours = bytemuck::bytes_of(block).as_chunks().0;
                *set = fours.iter().rev().fold(0, |set, four| set << 4 | gather(four));
            }
        }
        spots
    }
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
        self.0.update(spot / 16 % BLOCKS, |block| *block |= 1 << (spot % 16));
    }

    #[inline]
    pub fn remove(&mut self, spot: Spot) {
        self.0.update(spot / 16 % BLOCKS, |block| *block &= !(1 << (spot % 16)));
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

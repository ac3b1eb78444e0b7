//! The weights of the network, which `cargo bench --bench gomoku -- train` fits to the engine's own
//! games, and its last two layers.

use bytemuck::{Pod, Zeroable};

use crate::gomoku::engine::worth::PAIR_COUNT;
use crate::slices::Slice;

/// The numbers that describe a point, a patch or the board.
pub const LANES: usize = 16;
/// The units of the hidden layer.
pub const UNITS: usize = 16;
/// The points along the side of a patch.
pub const PATCH: usize = 3;
/// What the sum over the windows is multiplied by.
pub const POOLING: f32 = 1.0 / 16.0;

/// All the weights, as they lie in their file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    /// For the side to move and the other, and the three pairs of shapes at a point.
    pub pairs: [[[[f32; LANES]; PAIR_COUNT]; 3]; 2],
    /// What a window must exceed to count. None is negative, so the size of the board is of no account.
    pub thresholds: [f32; LANES],
    /// From each lane to each unit.
    pub hidden: [[f32; UNITS]; LANES],
    /// By the strongest threat that the side to move could make, then by its opponent's.
    pub biases: [[[f32; UNITS]; 8]; 8],
    /// From each unit to the result.
    pub output: [f32; UNITS],
}

/// Those in use.
#[expect(clippy::indexing_slicing, reason = "evaluated when compiling")]
pub static WEIGHTS: Weights = {
    let bytes = include_bytes!("weights.bin").as_chunks().0;
    let (mut numbers, mut index) = ([0.0; size_of::<Weights>() / size_of::<f32>()], 0);
    while index < numbers.len() {
        numbers[index] = f32::from_le_bytes(bytes[index]);
        index += 1;
    }
    bytemuck::must_cast(numbers)
};

impl Weights {
    /// The hidden layer, for a board that is described by `pooled`.
    #[inline(always)]
    pub fn activate(&self, pooled: [f32; LANES], [mine, theirs]: [usize; 2]) -> [f32; UNITS] {
        let mut units = self.biases.at(mine).at(theirs);
        for (input, weights) in pooled.into_iter().zip(&self.hidden) {
            units.iter_mut().zip(weights).for_each(|(unit, weight)| *unit += input * weight);
        }
        units.map(|unit| if unit > 0.0 { unit } else { 0.0 })
    }

    /// What those add to the logarithm of the odds.
    #[inline(always)]
    pub fn conclude(&self, units: [f32; UNITS]) -> f32 {
        units.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum()
    }
}

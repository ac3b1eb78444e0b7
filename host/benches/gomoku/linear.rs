//! Samples as the plain estimate and the appeal of moves see them.

use gridlet_core::gomoku::tuning::{self, Features};

use crate::samples;

pub const PAIRS: usize = tuning::PAIRS[0].len();

/// A position, and the chance that the side to move wins it.
pub struct Outcome {
    /// How often each weight applies, by side, table and pair.
    pub counts: Vec<(u16, u16)>,
    pub ranks: [usize; 2],
    pub target: f32,
}

/// Three pairs for each side, then two bearings.
pub type MoveFeatures = [u8; 8];

/// The moves of a position, and the one chosen.
pub struct Decision {
    /// Moves that look the same are counted together.
    pub moves: Vec<(MoveFeatures, u8)>,
    pub chosen: MoveFeatures,
}

pub fn read(games: &str) -> (Vec<Outcome>, Vec<Decision>) {
    let (mut outcomes, mut decisions) = (Vec::new(), Vec::new());
    samples::read(games, |sample| {
        let outcome =
            |target| Outcome { counts: counts(sample.points), ranks: sample.ranks, target };
        outcomes.extend(sample.target.map(outcome));
        let candidates = sample.points.iter().filter(|point| point.is_candidate);
        if let Some(chosen) = candidates.clone().find(|point| Some(point.cell) == sample.chosen) {
            decisions.push(Decision { moves: moves(candidates), chosen: pack(chosen) });
        }
    });
    (outcomes, decisions)
}

fn counts(points: &[Features]) -> Vec<(u16, u16)> {
    let mut counts = [0; 6 * PAIRS];
    for point in points {
        for (table, pair) in point.pairs.as_flattened().iter().enumerate() {
            counts[table * PAIRS + pair] += 1;
        }
    }
    (0..).zip(counts).filter(|&(_, count)| count > 0).collect()
}

fn pack(point: &Features) -> MoveFeatures {
    let mut features = point.pairs.as_flattened().iter().chain(&point.bearings);
    [(); 8].map(|()| features.next().map_or(0, |&feature| feature as u8))
}

fn moves<'a>(points: impl Iterator<Item = &'a Features>) -> Vec<(MoveFeatures, u8)> {
    let mut all: Vec<_> = points.map(pack).collect();
    all.sort_unstable_by_key(|&features| u64::from_le_bytes(features));
    all.chunk_by(PartialEq::eq).map(|alike| (alike[0], alike.len() as u8)).collect()
}

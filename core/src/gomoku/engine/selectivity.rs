//! How much of the tree the search leaves out. The numbers come from matches.

use super::score::Score;
use crate::slices::Slice;

/// How far to look, in sixteenths of a ply.
pub(super) type Depth = i16;

pub(super) const PLY: Depth = 16;

pub(super) const HISTORY_GAIN: i32 = 8;
pub(super) const HISTORY_LOSS: i32 = 4;
pub(super) const HISTORY_SHIFT: i32 = 4;
/// The half-width of the first window around the last iteration's score.
pub(super) const ASPIRATION: i32 = 40;
/// The longest chain of fours that is tried at a leaf.
pub(super) const LONGEST_CHAIN: i32 = 14;
/// What a position without a remembered best move gives up.
pub(super) const UNFAMILIAR: i32 = 10;
/// What the answer to a three costs, in place of a whole ply.
pub(super) const DEFENCE_COST: i32 = 12;
/// When so many moves have lost, a player takes it that the rest do.
pub(super) const HOPELESS_AFTER: i32 = 28;

/// By how much an estimate must beat the window for a search to `depth` to be skipped.
pub(super) fn futility_margin(depth: Depth) -> Score {
    (56 * i32::from(depth) / 16) as Score
}

/// By how much an estimate must miss the window for only fours to be tried.
pub(super) fn razor_margin(depth: Depth) -> Option<Score> {
    let depth = i32::from(depth);
    (depth <= 64).then_some((40 + 56 * depth / 16) as Score)
}

/// Whether to leave out a move that follows `tried` others and has `gap` less appeal than the best.
pub(super) fn is_late(depth: Depth, tried: u16, gap: u8) -> bool {
    let depth = i32::from(depth);
    i32::from(tried) >= 3 + 20 * depth / 256 || i32::from(gap) > 16 + 5 * depth / 16
}

/// How much less deeply such a move is searched at first.
pub(super) fn reduction(depth: Depth, tried: u16, gap: u8) -> Depth {
    /// Sixteen times the natural logarithms of 1 to 24.
    const LOGARITHMS: [u8; 24] = [
        0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50,
        51,
    ];
    let logarithm = |index: usize| i32::from(LOGARITHMS.at(index.min(LOGARITHMS.len() - 1)));
    let lateness = logarithm(tried.into()) + i32::from(gap);
    (logarithm((depth / PLY).max(1) as usize - 1) * lateness / 32) as Depth
}

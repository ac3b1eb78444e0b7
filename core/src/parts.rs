//! The optional parts of a game's code, as a set of bits. A firmware links only those that it names.
//!
//! `gridlet export` names a variant's parts for you. Bit 0 means the same in every game; the others
//! are each game's own, and may change between releases.

/// Every part, which serves any variant.
pub const ALL: u32 = u32::MAX;

/// The making of new puzzles, which an export with puzzles of its own does without.
pub const GENERATOR: u32 = 1;

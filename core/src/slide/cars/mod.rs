//! Car parks, as in Rush Hour: designing them, and hints for them in little memory.
//!
//! A car keeps to its lane, so a position is only how far along it each car stands. That takes a
//! quarter of the room of a position of blocks.

mod cluster;
mod design;
mod guide;
mod park;

use self::cluster::Cluster;
pub(super) use self::design::Designing;
pub(super) use self::guide::Guiding;
use self::park::{MAX_SIDE, Park};
use super::Rules;

/// How many moves a new layout of cars takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Difficulty {
    /// 5 moves.
    Easy,
    /// 9 moves.
    #[default]
    Medium,
    /// 18 moves.
    Hard,
    /// 30 moves.
    Expert,
}

impl Difficulty {
    /// The length of the shortest solution.
    pub const fn moves(self) -> u32 {
        match self {
            Self::Easy => 5,
            Self::Medium => 9,
            Self::Hard => 18,
            Self::Expert => 30,
        }
    }

    /// The bytes of workspace to design such a layout, and for quick hints in it: under 7 KB up to
    /// `Hard`.
    pub const fn memory(self) -> usize {
        Cluster::memory(design::most_positions(self.moves()))
    }
}

/// Whether a [`Park`] can hold the layouts of `rules`.
pub(super) fn suit(rules: &Rules<'_>) -> bool {
    rules.size().width().max(rules.size().height()) <= MAX_SIDE
        && rules.joined() == [0; 2]
        && rules.pieces().count() == 1
        && Park::target(rules).is_some()
}

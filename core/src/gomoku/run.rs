//! Rows of stones, which are what the rules judge.

use super::rules::layout;
use crate::{Offset, Player};

/// The way that a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Direction {
    /// Along a row.
    Horizontal,
    /// Along a column.
    Vertical,
    /// Down and to the right.
    Falling,
    /// Up and to the right.
    Rising,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Horizontal, Self::Vertical, Self::Falling, Self::Rising];

    /// One step along the line.
    pub const fn offset(self) -> Offset {
        // A byte for each direction, since a `match` is several times the code on a small chip.
        let shift = 8 * self as u32;
        let (down, right) =
            (i32::from_le_bytes([0, 1, 1, -1_i8 as u8]), i32::from_le_bytes([1, 0, 1, 1]));
        Offset::new((down >> shift) as i8, (right >> shift) as i8)
    }
}

/// Each direction, for black and then for white.
pub(super) fn views() -> impl Iterator<Item = (Player, Direction)> + Clone {
    (0..8_usize).map(|view| {
        let player = if view % 2 == 0 { Player::Black } else { Player::White };
        (player, Direction::ALL.get(view / 2).copied().unwrap_or(Direction::Horizontal))
    })
}

/// An unbroken row of one player's stones, as the rules judge it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Run {
    /// Who makes it. The stones are that player's, unless [colours](super::Colors) are shared.
    pub player: Player,
    /// The way that they run.
    pub direction: Direction,
    /// How many they are, up to [`LONGEST`](Self::LONGEST).
    pub length: u8,
    /// How many of the two ends touch an opposing stone. The edge does not count.
    pub blocked: u8,
}

impl Run {
    /// Longer runs, which only a wrapped board has room for, are judged as of this length.
    pub const LONGEST: u8 = 31;

    /// Every run that the rules can tell apart.
    pub fn all() -> impl Iterator<Item = Self> {
        views().flat_map(|(player, direction)| {
            let run = move |length, blocked| Self { player, direction, length, blocked };
            (0..3).flat_map(move |blocked| (1..=Self::LONGEST).map(move |it| run(it, blocked)))
        })
    }

    /// The byte and the bit that stand for this run in a run table.
    pub(super) fn position(self) -> (usize, u8) {
        let set = (self.player as usize * 4 + self.direction as usize) * 3;
        let length = self.length.min(Self::LONGEST);
        ((set + usize::from(self.blocked)) * 4 + usize::from(length / 8), 1 << (length % 8))
    }
}

/// What making a run does to its maker. If one stone does both, it wins. The number says
/// where such runs are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Wins = layout::WINS as isize,
    Loses = layout::LOSES as isize,
}

impl Verdict {
    pub const fn winner(self, maker: Player) -> Player {
        if matches!(self, Self::Wins) { maker } else { maker.opponent() }
    }
}

//! How well the computer plays, and how far a search may go.

use core::ops::RangeInclusive;

use super::plane::{Planes, Spots, spot};
use super::search::RootPolicy;
use super::workspace::scratch;
use crate::bits::Bits;
use crate::gomoku::MAX_SIDE;
use crate::slices::Slice;
use crate::{Cell, Size};

/// The bytes of tables that hold the shapes of any rules, and the most that a search can use.
const TABLES: (usize, usize) = (1_120_000, 1 << 24);
const TABLES_A_NODE: usize = 48;

/// The strength of an [`Engine`](crate::gomoku::Engine).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Level {
    /// Takes a win and blocks a four, but plans nothing and overlooks some threes.
    Beginner,
    /// Answers every threat, and looks two moves ahead.
    Easy,
    /// Looks four moves ahead, and errs a little.
    Medium,
    /// Searches 20,000 positions a move, which suits a small chip.
    Hard,
    /// Searches a million positions a move.
    Expert,
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[Self::Beginner, Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }

    /// The most positions that the threat search takes for a move. The other searches, whose steps
    /// are cheaper, take a multiple of this.
    pub const fn nodes(self) -> u32 {
        match self {
            Self::Beginner | Self::Easy => 2000,
            Self::Medium => 8000,
            Self::Hard => 20_000,
            Self::Expert => 1_000_000,
        }
    }

    /// The plies that it looks ahead, and what it prefers, if it holds back.
    pub(super) const fn handicap(self) -> Option<(u8, RootPolicy)> {
        match self {
            Self::Beginner => Some((1, RootPolicy::Noisy(3600))),
            Self::Easy => Some((2, RootPolicy::Noisy(400))),
            Self::Medium => Some((4, RootPolicy::Noisy(100))),
            Self::Hard | Self::Expert => None,
        }
    }
}

/// What a search is asked to do. They count until its first step.
#[derive(Clone, Debug)]
pub struct Settings {
    /// How well it chooses a move.
    pub level: Level,
    /// The most positions to search, in place of the level's.
    pub nodes: Option<u32>,
    /// The most moves that it looks ahead, from 2 to [`ALL_PLIES`](Self::ALL_PLIES).
    pub plies: u16,
    /// The most iterations of the threat search, each of which looks a move further.
    pub depth: u16,
    /// The positions that an exact proof may always spend on finding a quicker end than its first.
    pub shortening: u32,
    /// Varies the errors of the lower levels, and the Swap2 opening.
    pub seed: u32,
    /// Whether it forgets what earlier searches left in the workspace, so that its result depends
    /// only on the position. Otherwise it builds on them while the rules stay the same.
    pub is_afresh: bool,
    /// Whether a small neural network helps to choose moves of five in a row on a plain board. It
    /// needs [more memory](Self::memory), and is not linked on bare metal.
    pub has_network: bool,
    /// The most steps of a [`Budget`](crate::Budget) for guessing a move. Unlike positions, they cost
    /// about the same under any rules.
    pub(in crate::gomoku) steps: Option<u32>,
    /// A bit for each point, by rows.
    excluded: [u32; MAX_SIDE as usize],
}

impl Default for Settings {
    /// What a small chip can afford.
    fn default() -> Self {
        let (level, plies, excluded) = (Level::Hard, Self::CHIP_PLIES, [0; _]);
        Self {
            level,
            nodes: None,
            plies,
            depth: u16::MAX,
            shortening: 2000,
            seed: 0,
            is_afresh: false,
            has_network: false,
            steps: None,
            excluded,
        }
    }
}

impl Settings {
    /// Those of [`Effort::Least`](crate::Effort).
    pub const FEW_PLIES: u16 = 8;
    /// How many plies a search looks ahead by default.
    pub const CHIP_PLIES: u16 = 32;
    /// As many plies as play can use.
    pub const DEEP_PLIES: u16 = 100;
    /// Enough plies for a win that fills any board.
    pub const ALL_PLIES: u16 = (MAX_SIDE as u16).pow(2) + 4;

    /// The bytes of tables that are enough for the network.
    pub const NETWORK_TABLES: usize = 7 << 19;

    /// Keeps a win from starting on these points, and a move off them unless no other is legal.
    pub fn exclude(&mut self, cells: &[Cell]) {
        for cell in cells.iter().filter(|cell| cell.row.max(cell.column) < MAX_SIDE) {
            self.excluded.update(cell.row, |row| *row |= 1 << cell.column);
        }
    }

    /// The bytes of workspace for a board of `size`: from enough for any rules, to as many as the
    /// search can use.
    pub fn memory(&self, size: Size) -> RangeInclusive<usize> {
        let scratch = self.scratch(size);
        let tables = (self.nodes() as usize).saturating_mul(TABLES_A_NODE);
        let least = if self.has_network { Self::NETWORK_TABLES } else { TABLES.0 };
        scratch + least..=scratch + tables.clamp(least, TABLES.1)
    }

    /// The bytes of such a workspace that are not tables.
    pub fn scratch(&self, size: Size) -> usize {
        scratch(Planes::holding(size), self.plies())
    }

    pub(in crate::gomoku) fn nodes(&self) -> u32 {
        self.nodes.unwrap_or(self.level.nodes())
    }

    pub(in crate::gomoku) fn plies(&self) -> u16 {
        self.plies.clamp(2, Self::ALL_PLIES)
    }

    /// Whether a search has had its `steps`.
    pub(in crate::gomoku) fn is_exhausted(&self, steps: u32) -> bool {
        self.steps.is_some_and(|most| steps >= most)
    }

    pub(in crate::gomoku) fn is_excluded(&self, cell: Cell) -> bool {
        self.excluded.at(cell.row) >> cell.column & 1 == 1
    }

    /// The spots that the root may choose from.
    pub(super) fn allowed<const BLOCKS: usize>(&self, size: Size) -> Spots<BLOCKS> {
        let mut allowed = Spots([u16::MAX; BLOCKS]);
        for (row, columns) in (0..size.height()).zip(&self.excluded) {
            for column in (columns & ((1 << size.width()) - 1)).ones() {
                allowed.remove(spot::<BLOCKS>(Cell::new(row, column as u8)));
            }
        }
        allowed
    }
}

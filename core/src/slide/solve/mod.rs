//! Solving: at once, then ever shorter, until the answer is proved optimal.

mod beam;
mod deepen;
mod estimate;
mod packed;
mod search;
mod shorten;
pub(super) mod sweep;
mod tables;

use core::fmt;

pub use self::search::Solving;
pub(super) use self::tables::SearchTables;
pub use self::tables::search_memory;
use super::graph::Step;
use super::{BLANK, Move, Patterns, View};
use crate::{Bound, Workspace};

/// A workspace for every job on boards of up to 4x4, but for the search of blocks.
pub type ClassicWorkspace = Workspace<{ search_memory(16) }>;

/// The measures of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Solution {
    /// Its length, as the rules' [`Metric`](super::Metric) counts.
    pub moves: u32,
    /// Its length in single steps.
    pub steps: u32,
    /// Whether it is proved that none has fewer moves.
    pub is_optimal: bool,
}

impl Solution {
    const fn unproved(moves: usize, steps: usize) -> Self {
        Self { moves: moves as u32, steps: steps as u32, is_optimal: false }
    }
}

/// Finds a solution, and shortens it until it is proved optimal or the workspace allows no more.
///
/// Beyond 4x4 a proof can take longer than anyone will wait. Stop when time is up, and take the
/// best [`so_far`](Self::so_far).
pub type Solver<'a> = Bound<'a, Solving<'a>, View<'a>>;

impl<'a> Solver<'a> {
    /// Uses `patterns`, if they were built for these rules. Call it before the work starts.
    pub const fn with_patterns(mut self, patterns: Option<Patterns<'a>>) -> Self {
        self.job.deepen.patterns = patterns;
        self
    }

    /// The shortest solution found so far.
    pub fn so_far(&self) -> Option<Solution> {
        self.job.solution()
    }

    /// The steps of the shortest solution found [so far](Self::so_far).
    pub fn moves(&mut self) -> impl Iterator<Item = Move> {
        let count = self.so_far().map_or(0, |best| best.steps as usize);
        let (rules, mut arena) = (self.subject.rules, self.arena.lend());
        let path = SearchTables::carve(rules, &mut arena).and_then(|_| arena.take::<Step>(count));
        path.unwrap_or_default().iter().map(move |step| step.to_move(&rules))
    }
}

/// Why there is no solution to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SolveError {
    /// It is proved that there is none.
    NoSolution(Unsolvable),
    /// The workspace is too small to tell.
    OutOfWorkspace,
    /// A [`QuickHinter`](super::QuickHinter) cannot tell, but a [`Solver`] may.
    NeedsSearch,
}

/// Why a position cannot reach the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Unsolvable {
    /// It is an odd number of swaps from a position that can, and moves make only even numbers.
    Parity,
    /// Some tiles can only go round in a ring, and are in the wrong order.
    RingOrder,
    /// Six tiles on a hexagon with a path across it are in an order that they cannot take.
    Hexagon,
    /// This tile, or the blank, cannot get to its place.
    Trapped(u16),
    /// Every position that it can reach has been tried.
    Exhausted,
}

impl From<Unsolvable> for SolveError {
    fn from(reason: Unsolvable) -> Self {
        Self::NoSolution(reason)
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSolution(reason) => write!(f, "the goal cannot be reached: {reason}"),
            Self::OutOfWorkspace => f.write_str("the search ran out of memory"),
            Self::NeedsSearch => f.write_str("only a search can solve this position"),
        }
    }
}

impl core::error::Error for SolveError {}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Parity => {
                "the parity is wrong; two tiles would have to be lifted out and swapped"
            }
            Self::RingOrder => "some tiles can only go round in a ring, and their order is wrong",
            Self::Hexagon => "six tiles can take only one in six of their orders, and not this one",
            Self::Trapped(BLANK) => "the blank cannot get to its place",
            Self::Trapped(tile) => return write!(f, "tile {tile} cannot get to its place"),
            Self::Exhausted => "every position that can be reached has been tried",
        })
    }
}

//! Solving: at once, then ever shorter, until the answer is proved optimal.

mod deepen;
mod packed;
pub(super) mod path;
pub(super) mod search;
mod shorten;
pub(super) mod sweep;

use core::fmt;

use self::search::Search;
use super::hint::Guide;
use super::{BLANK, Move, Patterns, QuickWorkspace, Rules, View};
use crate::{Budget, Progress, Task};

/// The state of the solvers for boards of up to `CELLS` cells, and the memory that they search in.
///
/// The memory is an array, a slice or a `Vec` of bytes. It must hold a solution, at two bytes a
/// step; the rest makes solutions shorter. A few kilobytes serve 4x4. Blocks need 16 bytes more
/// than the number of cells for each position that can be reached, or 1 MB for Klotski.
pub struct Workspace<const CELLS: usize, M> {
    pub(super) search: Search<CELLS>,
    pub(super) guide: Option<Guide>,
    pub(super) memory: M,
}

/// A workspace for every task on boards of up to 4x4, but for the search of blocks.
pub type ClassicWorkspace = Workspace<16, [u8; 6 * 1024]>;

impl<const CELLS: usize, const BYTES: usize> Workspace<CELLS, [u8; BYTES]> {
    /// An empty workspace.
    pub const fn new() -> Self {
        Self::with_memory([0; BYTES])
    }
}

impl<const CELLS: usize, const BYTES: usize> Default for Workspace<CELLS, [u8; BYTES]> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const CELLS: usize, M> AsMut<QuickWorkspace<CELLS>> for Workspace<CELLS, M> {
    fn as_mut(&mut self) -> &mut QuickWorkspace<CELLS> {
        &mut self.search.quick
    }
}

impl<const CELLS: usize, M: AsMut<[u8]>> Workspace<CELLS, M> {
    /// A workspace around `memory`, whose contents do not matter.
    pub const fn with_memory(memory: M) -> Self {
        Self { search: Search::new(), guide: None, memory }
    }

    /// Its parts, for work that leaves no solution behind for a hinter.
    pub(super) fn parts(&mut self) -> (&mut Search<CELLS>, &mut [u8]) {
        self.guide = None;
        (&mut self.search, self.memory.as_mut())
    }
}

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

/// Finds a solution, and shortens it until it is proved optimal or the workspace allows no more.
///
/// Beyond 4x4 a proof can take longer than anyone will wait. Stop when time is up, and take the
/// best [`so_far`](Self::so_far).
pub struct Solver<'a, const CELLS: usize> {
    rules: Rules<'a>,
    patterns: Option<Patterns<'a>>,
    search: &'a mut Search<CELLS>,
    memory: &'a mut [u8],
}

impl<'a, const CELLS: usize> Solver<'a, CELLS> {
    /// Starts on the position of `view`.
    pub fn new(view: View<'a>, workspace: &'a mut Workspace<CELLS, impl AsMut<[u8]>>) -> Self {
        let (search, memory) = workspace.parts();
        search.start(view.labels());
        Self { rules: view.rules(), patterns: None, search, memory }
    }

    /// Uses `patterns`, if they were built for these rules. Call it before the work starts.
    #[must_use]
    pub fn with_patterns(self, patterns: Option<Patterns<'a>>) -> Self {
        Self { patterns: patterns.filter(|patterns| patterns.suit(&self.rules)), ..self }
    }

    /// The shortest solution found so far.
    pub fn so_far(&self) -> Option<Solution> {
        self.search.solution()
    }

    /// The steps of the shortest solution found [so far](Self::so_far).
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let count = self.so_far().map_or(0, |best| best.steps as usize);
        path::steps(self.memory, count).map(|step| step.to_move(&self.rules))
    }
}

impl<const CELLS: usize> Task for Solver<'_, CELLS> {
    type Output = Result<Solution, SolveError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        loop {
            match self.search.result() {
                Some(result) => return Progress::Done(result),
                None if budget.is_spent() => return Progress::Paused,
                None => budget.charge(self.search.work(&self.rules, self.patterns, self.memory)),
            }
        }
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
            Self::Trapped(BLANK) => "the blank cannot get to its place",
            Self::Trapped(tile) => return write!(f, "tile {tile} cannot get to its place"),
            Self::Exhausted => "every position that can be reached has been tried",
        })
    }
}

//! Exact odds.
//!
//! The unknown cells under some clue or limit fall into components. Each is swept group by group
//! ([`frontier`]) into a graph of partial layouts ([`diagram`]), and the components are joined by
//! their numbers of mines ([`totals`]). Only positive numbers are added and multiplied, so nothing
//! cancels, and a count is 0 only when there is no such layout.

mod counter;
mod diagram;
mod frontier;
mod sample;
mod totals;
mod wide;

use core::fmt;

pub(super) use counter::{Counter, Goal};
pub(super) use sample::Sample;
pub(super) use wide::Wide;

use super::deduce::Knowledge;
use super::deduce::mark::OPEN;
use super::view::View;
use super::workspace::Workspace;
use crate::task::done;
use crate::{Budget, Cell, Progress, Task};

/// Why a position has no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SolveError {
    /// No layout of the mines fits the numbers.
    NoSolution,
    /// The count does not fit the workspace.
    OutOfWorkspace,
}

/// What a [`Solver`] has found, besides each cell's [`risk`](Solver::risk).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Solution {
    /// The number of layouts that fit. It is exact below 2^53, rounded above, and infinite beyond `f64`.
    pub count: f64,
}

impl Solution {
    /// Whether only one layout fits, so that every cell is certain.
    pub const fn is_unique(&self) -> bool {
        self.count < 1.5
    }
}

/// Finds each covered cell's chance of being a mine, when all the layouts that fit the numbers, the
/// limits and the total of mines are equally likely. Flags are not trusted.
///
/// ```
/// use gridlet_core::mines::{ClassicWorkspace, Position, Rules, Solver};
/// use gridlet_core::{Cell, Size, Task};
///
/// let mut position = Position::<9>::new(Rules::CLASSIC, Size::of::<3, 3>(), 1)?;
/// position.open(Cell::new(0, 1), 1)?;
/// let mut workspace = ClassicWorkspace::new();
/// let mut solver = Solver::new(position.view(), &mut workspace);
/// solver.finish()?;
/// assert_eq!(solver.risk(Cell::new(1, 1)), Some(0.2));
/// assert_eq!(solver.risk(Cell::new(2, 2)), Some(0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<'w> {
    /// The position, until it is loaded.
    view: Option<View<'w>>,
    known: Knowledge<'w>,
    counter: Counter<'w>,
}

impl<'w> Solver<'w> {
    /// Prepares to count the layouts of `view`.
    pub fn new(view: View<'w>, workspace: impl Into<Workspace<'w>>) -> Self {
        let (known, rest) = Knowledge::new(*view.board, workspace.into().words);
        Self { view: Some(view), known, counter: Counter::new(rest, Goal::Risks) }
    }

    /// The chance of a mine in a covered `cell`, once the task has succeeded. It is 0 only if the
    /// cell is certainly safe, and 1 only if it is certainly a mine.
    pub fn risk(&self, cell: Cell) -> Option<f64> {
        let index = self.known.board.locate(cell).ok()?;
        (self.counter.has_risks() && !self.known.has(index, OPEN))
            .then(|| self.counter.risk(&self.known, index))
    }
}

impl Task for Solver<'_> {
    type Output = Result<Solution, SolveError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        if let Some(view) = self.view {
            if let Err(full) = self.known.load(view, 0) {
                return Progress::Done(Err(full.into()));
            }
            self.view = None;
            budget.charge(view.squares.len() as u32 / 2);
        }
        let counted = done!(self.counter.advance(&mut self.known, budget));
        Progress::Done(
            counted.map(|()| Solution { count: self.counter.layouts().share_of(Wide::ONE) }),
        )
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "no layout of the mines fits this position",
            Self::OutOfWorkspace => "this position is too complex to count exactly",
        })
    }
}

impl core::error::Error for SolveError {}

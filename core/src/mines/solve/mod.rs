//! Exact odds.
//!
//! The unknown cells under some clue or limit fall into components. Each is swept group by group
//! ([`frontier`], [`profile`]) into a graph of partial layouts ([`diagram`]), and the components are joined by
//! their numbers of mines ([`totals`]). Only positive numbers are added and multiplied, so nothing
//! cancels, and a count is 0 only when there is no such layout.

mod automaton;
mod cases;
mod counter;
mod deal;
mod diagram;
mod frontier;
mod links;
mod pool;
mod profile;
mod sources;
mod sweep;
mod totals;
mod wide;

use core::fmt;

pub(super) use counter::{Count, Counter};
pub use deal::{Dealer, Dealing};
pub(super) use sweep::Goal;
pub(super) use wide::Wide;

use self::cases::Cases;
use super::deduce::mark::OPEN;
use super::view::View;
use crate::arena::OutOfWorkspace;
use crate::task::done;
use crate::{Arena, Bound, Budget, Cell, Job, Progress};

/// Why a position has no odds, or no hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SolveError {
    /// No layout of the mines fits the numbers.
    NoSolution,
    /// The work does not fit the workspace.
    OutOfWorkspace,
    /// For a hint: a mine is open, or every safe cell is.
    GameOver,
}

/// Finds each covered cell's chance of being a mine, when all the layouts that fit the numbers, the
/// limits and the total of mines are equally likely. Flags are not trusted.
///
/// It yields the number of those layouts: exact below 2^53, rounded above, and infinite beyond `f64`.
///
/// ```
/// use gridlet_core::mines::{ClassicWorkspace, Position, Rules, Solver, Tile};
/// use gridlet_core::{Cell, Size, Task};
///
/// let tiles = [Tile::Covered, Tile::Open(1)];
/// let position = Position::<9>::new(Rules::CLASSIC, Size::of::<3, 3>(), 1, tiles)?;
/// let mut workspace = ClassicWorkspace::new();
/// let mut solver = Solver::new(position.view(), &mut workspace);
/// solver.finish()?;
/// assert_eq!(solver.risk(Cell::new(1, 1)), Some(0.2));
/// assert_eq!(solver.risk(Cell::new(2, 2)), Some(0.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Solver<'w> = Bound<'w, Solving, View<'w>>;

/// The job of a [`Solver`].
#[derive(Default)]
pub struct Solving {
    is_loaded: bool,
    count: Count,
    is_patient: bool,
    cases: Option<Cases>,
}

impl Solver<'_> {
    /// Takes more time in place of more memory where at most 25 cells are covered, so that such a
    /// position is counted under any rules.
    pub const fn patiently(mut self, is_patient: bool) -> Self {
        self.job.is_patient = is_patient;
        self
    }

    /// The chance of a mine in a covered `cell`, once the task has succeeded. It is 0 only if the
    /// cell is certainly safe, and 1 only if it is certainly a mine.
    pub fn risk(&mut self, cell: Cell) -> Option<f64> {
        let index = self.subject.board.locate(cell).ok()?;
        self.risks().nth(index.into())?
    }

    /// The same for every cell, in reading order.
    pub fn risks(&mut self) -> impl Iterator<Item = Option<f64>> {
        let (view, board, cases) = (self.subject, self.subject.board, self.job.cases.as_ref());
        let counter =
            self.job.count.resume(board, self.arena.lend()).ok().filter(Counter::has_risks);
        (0..board.area()).map(move |cell| {
            if let Some(cases) = cases {
                return cases.risk(view, cell);
            }
            let is_covered = |it: &&Counter<'_>| !it.known.has(cell, OPEN) && !board.is_hole(cell);
            Some(counter.as_ref().filter(is_covered)?.risk(cell))
        })
    }
}

impl Solving {
    fn count<'w>(
        &'w mut self,
        goal: Goal,
        view: View<'w>,
        arena: Arena<'w>,
        budget: &mut Budget,
    ) -> Progress<Result<Counter<'w>, SolveError>> {
        let mut counter = or_fail!(self.count.resume(view.board, arena));
        if !core::mem::replace(&mut self.is_loaded, true) {
            counter.known.load(view, 0);
            counter.restart(goal);
            budget.charge(view.squares.len() as u32 / 2);
        }
        Progress::Done(done!(counter.advance(budget)).map(|()| counter))
    }
}

impl Job<View<'_>> for Solving {
    type Output = Result<f64, SolveError>;

    fn step(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let cases = match &mut self.cases {
            Some(cases) => cases,
            None => {
                let counter = done!(self.count(Goal::Risks, view, arena.lend(), budget));
                let counted = counter.map(|counter| counter.layouts().share_of(Wide::ONE));
                let may_split = self.is_patient && counted == Err(SolveError::OutOfWorkspace);
                match may_split.then(|| Cases::after(0, view)).flatten() {
                    Some(cases) => self.cases.insert(cases),
                    None => return Progress::Done(counted),
                }
            }
        };
        let counted = done!(cases.advance(&mut self.count, view, arena, budget));
        Progress::Done(counted.map(|()| cases.layouts.into()))
    }
}

impl From<OutOfWorkspace> for SolveError {
    fn from(_: OutOfWorkspace) -> Self {
        Self::OutOfWorkspace
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoSolution => "no layout of the mines fits this position",
            Self::OutOfWorkspace => "this position is too complex for the memory at hand",
            Self::GameOver => "the game is over",
        })
    }
}

impl core::error::Error for SolveError {}

//! The deductions of a position, one after another.

use super::key::Key;
use super::ladder::{Halt, Ladder, Truth};
use super::{Deduction, HintError, Link, Rating, Reason};
use crate::slices::Slice;
use crate::sudoku::digits::bit;
use crate::sudoku::{Digits, View, Workspace};
use crate::task::done;
use crate::{Budget, Cell, Progress, Task};

/// Finds the easiest deduction in a position, after any mistake in it.
///
/// Once it is done, advancing it again takes the deduction as made and finds the next, until the
/// error is [`HintError::GameOver`]. Pencil marks count only while they are kept up automatically.
///
/// ```
/// use gridlet_core::sudoku::{Deducer, Puzzle, Rules, SmallWorkspace, Reason};
/// use gridlet_core::{Cell, Task};
///
/// let line = b"003070600900005804000406203000061902700090308029348015076003020008010507350907080";
/// let puzzle = Puzzle::<81, 0>::with_givens(Rules::CLASSIC, &line.map(|digit| digit - b'0'))?;
/// let mut workspace = SmallWorkspace::new();
/// let deduction = Deducer::new(puzzle.view(), &mut workspace).finish()?;
/// assert_eq!(deduction.reason(), Reason::HiddenSingle);
/// assert_eq!(deduction.placement(), Some((Cell::new(1, 1), 6)));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub struct Deducer<'a, const SIDE: usize, const BLOCKS: usize, const ROOM: usize> {
    view: View<'a>,
    key: Key<'a, SIDE, BLOCKS, ROOM>,
    stage: Stage,
    unique: bool,
    pub(super) ladder: Ladder,
}

#[derive(Clone, Copy)]
enum Stage {
    SolvingGivens,
    /// Of several solutions, one that fits the player's digits is sought.
    SolvingPosition,
    Checking,
    Deducing,
}

impl<'a, const SIDE: usize, const BLOCKS: usize, const ROOM: usize>
    Deducer<'a, SIDE, BLOCKS, ROOM>
{
    /// A deducer for the position in `view`.
    pub fn new(view: View<'a>, workspace: &'a mut Workspace<SIDE, BLOCKS, ROOM>) -> Self {
        let (key, ladder) = (Key::new(view, workspace), Ladder::new(Rating::MAX));
        Self { view, key, stage: Stage::SolvingGivens, unique: false, ladder }
    }

    /// Whether the puzzle has just one solution. That is known once there is a deduction.
    pub const fn is_unique(&self) -> bool {
        self.unique
    }

    /// The candidates of `cell` from which the last deduction was made, or its digit.
    pub fn candidates(&mut self, cell: Cell) -> Digits {
        let marks = self
            .view
            .index(cell)
            .map(|cell| self.ladder.marks(self.view, self.key.parts().1, cell));
        Digits::from_bits(marks.unwrap_or(0))
    }

    /// Hands `visit` the steps of the last deduction in order, if that is a chain.
    pub fn links(&mut self, mut visit: impl FnMut(Link)) {
        self.ladder.links(self.view, self.key.parts().1, &mut visit);
    }

    /// Writes the player's first mistake to the deduction, if there is one.
    fn find_mistake<const FULL: bool>(&mut self) -> bool {
        let (view, solution) = (self.view, self.key.parts().0);
        let is_wrong = |&cell: &usize| ![0, solution.at(cell)].contains(&view.digits.at(cell));
        let is_struck = |&cell: &usize| {
            view.auto_notes
                && view.digits.at(cell) == 0
                && view.notes.at(cell) & bit(solution.at(cell)) != 0
        };
        // A clash is the easiest mistake to see.
        let mut clash = None;
        if FULL {
            view.conflicts(|conflict| clash = clash.or(view.index(conflict.cell).filter(is_wrong)));
        }
        let mut cells = 0..view.digits.len();
        let wrong = clash.or_else(|| cells.clone().find(is_wrong));
        let Some(cell) = wrong.or_else(|| cells.find(is_struck)) else { return false };
        let reason = if wrong.is_some() { Reason::WrongDigit } else { Reason::WrongMark };
        let deduction = &mut self.ladder.deduction;
        deduction.size = view.size();
        deduction.begin(reason, bit(view.digits.at(cell)));
        deduction.add_cell(cell);
        true
    }

    /// Leaves the next deduction in the ladder. Unless `FULL`, it uses only the basic techniques.
    pub(super) fn search<const FULL: bool>(
        &mut self,
        budget: &mut Budget,
    ) -> Progress<Result<(), HintError>> {
        loop {
            let found = match done!(self.key.solve(budget)) {
                Ok(found) => found,
                Err(error) => return Progress::Done(Err(error)),
            };
            self.stage = match self.stage {
                Stage::SolvingGivens if found == 0 => {
                    return Progress::Done(Err(HintError::NoSolution));
                }
                Stage::SolvingGivens if found == 1 => {
                    self.unique = true;
                    Stage::Checking
                }
                Stage::SolvingGivens => {
                    // A mark that one solution needs may be rightly struck out for another.
                    self.view.auto_notes = false;
                    self.key.solve_again(self.view);
                    Stage::SolvingPosition
                }
                Stage::SolvingPosition => Stage::Checking,
                Stage::Checking if budget.is_spent() => return Progress::Paused,
                Stage::Checking => {
                    budget.charge(300);
                    if self.find_mistake::<FULL>() {
                        return Progress::Done(Ok(()));
                    }
                    Stage::Deducing
                }
                Stage::Deducing => {
                    let (solution, memory) = self.key.parts();
                    let truth = Truth { solution, unique: self.unique };
                    let climbed =
                        done!(self.ladder.climb::<FULL>(self.view, truth, memory, budget));
                    let error = |halt| {
                        if halt == Halt::Solved {
                            HintError::GameOver
                        } else {
                            HintError::OutOfWorkspace
                        }
                    };
                    return Progress::Done(climbed.map_err(error));
                }
            };
        }
    }
}

impl<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Task
    for Deducer<'_, SIDE, BLOCKS, ROOM>
{
    type Output = Result<Deduction, HintError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        let found = done!(self.search::<true>(budget));
        Progress::Done(found.map(|()| self.ladder.deduction.clone()))
    }
}

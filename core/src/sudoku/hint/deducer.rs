//! The deductions of a position, one after another.

use super::finder::{Bookmark, Finder};
use super::ladder::{Ladder, Truth};
use super::marks::PencilMarks;
use super::rungs::Rung;
use super::scratch::Scratch;
use super::{Deduction, Evidence, HintError, Link, Rating, Reason};
use crate::slices::{Append, Slice};
use crate::sudoku::digits::bit;
use crate::sudoku::solve::{Counting, Lender, lender, solution};
use crate::sudoku::{Digits, View, parts};
use crate::task::done;
use crate::{Arena, Bound, Budget, Cell, Job, Progress};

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
pub type Deducer<'a, 'w> = Bound<'w, Deducing, View<'a>>;

/// The job of a [`Deducer`].
pub struct Deducing {
    counting: Counting,
    stage: Stage,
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

impl Deducer<'_, '_> {
    /// Whether the puzzle has just one solution. That is known once there is a deduction.
    pub const fn is_unique(&self) -> bool {
        self.job.ladder.deduction.is_unique
    }

    /// The candidates of `cell` from which the last deduction was made, or its digit.
    pub fn candidates(&mut self, cell: Cell) -> Digits {
        let found =
            self.job.found(self.subject, &mut self.arena.lend()).zip(self.subject.index(cell));
        Digits::from_bits(found.map_or(0, |((marks, _), index)| marks.candidates(index)))
    }

    /// Hands `visit` the steps of the last deduction in order, if that is a chain.
    pub fn links(&mut self, mut visit: impl FnMut(Link)) {
        let trail = self.job.ladder.chains.trail;
        self.inspect(|marks, scratch, _, _| {
            trail
                .iter()
                .flat_map(|it| it.needed(scratch.trail))
                .for_each(|it| visit(it.link(marks)));
        });
    }

    /// What the last deduction rests on, if that is one from clues. This is not sliced, but bounded.
    pub fn evidence(&mut self) -> Evidence {
        self.inspect(Evidence::of).unwrap_or_default()
    }

    /// Once it has taken so many steps of a [`Budget`], it knows only singles and gives digits away.
    pub const fn with_patience(mut self, steps: u32) -> Self {
        self.job.ladder.effort = Some(steps);
        self
    }

    fn inspect<T>(
        &mut self,
        look: impl for<'a, 'm> FnOnce(&PencilMarks<'a, 'm>, &mut Scratch<'a, 'm>, Rung, &Deduction) -> T,
    ) -> Option<T> {
        let (mut arena, mut finder) =
            (self.arena.lend(), Finder::new(&self.subject, &Bookmark::START));
        let (marks, rung) = self.job.found(self.subject, &mut arena)?;
        let mut scratch = Scratch::carve::<true>(&marks, &mut finder, arena).ok()?;
        Some(look(&marks, &mut scratch, rung?, &self.job.ladder.deduction))
    }
}

impl Default for Deducing {
    fn default() -> Self {
        let (counting, ladder) = (Counting::new(2), Ladder::new(Rating::MAX));
        Self { counting, stage: Stage::SolvingGivens, ladder }
    }
}

impl Deducing {
    fn found<'a, 'm>(
        &self,
        view: View<'a>,
        arena: &mut Arena<'m>,
    ) -> Option<(PencilMarks<'a, 'm>, Option<Rung>)> {
        solution(view.rules, arena).ok()?;
        self.ladder.found(view, arena)
    }

    /// Writes the player's first mistake to the deduction, if there is one.
    #[inline(never)]
    fn find_mistake<const FULL: bool>(&mut self, view: &View<'_>, solution: &[u8]) -> bool {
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
        lend: Lender,
        view: &View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), HintError>> {
        if let Err(error) = done!(self.solve(lend, view, arena.lend(), budget)) {
            return Progress::Done(Err(error));
        }
        self.deduce::<FULL>(view, arena, budget)
    }

    /// Finds a solution to go by, unless that is done.
    #[inline(never)]
    fn solve(
        &mut self,
        lend: Lender,
        view: &View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), HintError>> {
        while let Stage::SolvingGivens | Stage::SolvingPosition = self.stage {
            let is_first = matches!(self.stage, Stage::SolvingGivens);
            let start = if is_first { view.unplayed() } else { *view };
            self.stage = match done!(self.counting.step_with(lend, &start, arena.lend(), budget)) {
                Err(_) => return Progress::Done(Err(HintError::OutOfWorkspace)),
                Ok(0) if is_first => return Progress::Done(Err(HintError::NoSolution)),
                Ok(2) => {
                    self.counting.restart(1);
                    Stage::SolvingPosition
                }
                Ok(_) => {
                    self.ladder.deduction.is_unique = is_first;
                    Stage::Checking
                }
            };
        }
        Progress::Done(Ok(()))
    }

    #[inline(never)]
    fn deduce<const FULL: bool>(
        &mut self,
        view: &View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), HintError>> {
        let solution = solution(view.rules, &mut arena).unwrap_or_default();
        let truth = Truth { solution, unique: self.ladder.deduction.is_unique };
        // A mark that one solution needs may be rightly struck out for another.
        let view = &View { auto_notes: view.auto_notes && truth.unique, ..*view };
        if matches!(self.stage, Stage::Checking) {
            if budget.is_spent() {
                return Progress::Paused;
            }
            budget.charge(300);
            if self.find_mistake::<FULL>(view, solution) {
                return Progress::Done(Ok(()));
            }
            self.stage = Stage::Deducing;
        }
        let climbed = done!(self.ladder.climb::<FULL>(view, truth, arena, budget, &mut |_| true));
        Progress::Done(climbed.map(|_| ()))
    }
}

impl Job<View<'_>> for Deducing {
    type Output = Result<Deduction, HintError>;

    fn step(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let lend = lender::<{ parts::ALL }>(&view.rules);
        Progress::Done(done!(self.search::<true>(lend, &view, arena.lend(), budget)).map(|()| {
            let mut deduction = self.ladder.deduction.clone();
            if let Some((marks, _)) = self.found(view, &mut arena) {
                for &cell in &deduction.cells {
                    deduction.marks.append(marks.candidates(cell.into()));
                }
            }
            deduction
        }))
    }
}

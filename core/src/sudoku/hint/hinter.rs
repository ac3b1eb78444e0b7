//! The next move.

use core::fmt;

use super::{Deducing, Deduction, Evidence, Explanation, House, Rating, Reason};
use crate::slices::Slice;
use crate::sudoku::solve::{Lender, lender};
use crate::sudoku::{Move, Sudoku, View, parts};
use crate::task::done;
use crate::{Advice, Arena, Bound, Budget, Cell, Effort, Job, Progress};

/// A move that is right, and how to see that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hint {
    /// Erases a mistake if there is one, and otherwise places a digit.
    pub next: Move,
    /// The hardest of the deductions that lead to it.
    pub reason: Reason,
    /// The hardest of those before the last, which only remove candidates.
    preparation: Option<Reason>,
    /// The last of them, which is about one cell, one digit and at most one house.
    last: (Reason, u16, u16, Option<House>),
    is_unique: bool,
    is_cut_short: bool,
}

impl Hint {
    fn with_explanation<T>(&self, view: View<'_>, tell: impl FnOnce(Explanation<'_>) -> T) -> T {
        let (reason, cell, digit, house) = self.last;
        let mut deduction = Deduction::new(view.size());
        deduction.place(reason, cell.into(), digit);
        house.into_iter().for_each(|house| deduction.add_house(house));
        (deduction.is_unique, deduction.is_cut_short) = (self.is_unique, self.is_cut_short);
        tell(Explanation { view, deduction: &deduction, links: &[], evidence: &Evidence::NONE })
    }
}

impl<const CELLS: usize, const CLUES: usize> Advice<Sudoku<'_, CELLS, CLUES>> for Hint {
    fn advised(&self) -> Move {
        self.next
    }

    fn cells(&self, view: View<'_>, visit: &mut dyn FnMut(Cell)) {
        self.with_explanation(view, |explanation| explanation.pattern(visit));
    }

    fn explain(&self, view: View<'_>, out: &mut dyn fmt::Write) -> fmt::Result {
        self.with_explanation(view, |told| {
            match self.preparation {
                Some(Reason::Rule(index)) => {
                    write!(out, "Some candidates must go first, as by the {}. ", told.rule(index))?;
                }
                Some(hardest) => {
                    let name = hardest.name();
                    write!(out, "Some candidates must go first (hardest step: {name}). ")?;
                }
                None => {}
            }
            write!(out, "{}", told.of_move())
        })
    }
}

/// Makes the easiest deductions until they come to a move. A [`Deducer`](super::Deducer) shows each.
pub type Hinter<'a, 'w> = Bound<'w, Hinting, View<'a>>;

impl Hinter<'_, '_> {
    /// With [`Effort::Least`], it knows only singles, locked candidates and what one clue says of its
    /// own cells. Any more effort uses every technique. Where those do not help, or the search has gone
    /// on too long for the effort, it gives a digit away as [`Reason::Trial`].
    #[inline(always)]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { job: Hinting::new(effort), ..self }
    }
}

/// The job of a [`Hinter`].
pub struct Hinting {
    deducing: Deducing,
    /// Behind a pointer, so that only the techniques that are asked for are linked.
    search: Climb,
    /// The hardest deduction so far.
    hardest: Option<(Rating, Reason)>,
    hint: Option<Hint>,
}

type Climb =
    fn(&mut Deducing, Lender, &View<'_>, Arena<'_>, &mut Budget) -> Progress<Result<(), HintError>>;

impl Hinting {
    #[inline(always)]
    pub(in crate::sudoku) fn new(effort: Effort) -> Self {
        let search = match effort {
            Effort::Least => Deducing::search::<false>,
            Effort::Usual | Effort::Most => Deducing::search::<true>,
        };
        let mut deducing = Deducing::default();
        deducing.ladder.is_sweeping = effort == Effort::Least;
        deducing.ladder.effort = match effort {
            Effort::Least => Some(80_000),
            Effort::Usual => Some(50_000_000),
            Effort::Most => None,
        };
        Self { deducing, search, hardest: None, hint: None }
    }
}

impl Default for Hinting {
    #[inline(always)]
    fn default() -> Self {
        Self::new(Effort::default())
    }
}

impl Job<View<'_>> for Hinting {
    type Output = Result<Hint, HintError>;

    fn step(
        &mut self,
        view: View<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        self.step_with::<{ parts::ALL }>(&view, arena, budget)
    }
}

impl Hinting {
    /// For rules that were read for `PARTS`.
    #[inline(never)]
    pub(in crate::sudoku) fn step_with<const PARTS: u32>(
        &mut self,
        view: &View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Hint, HintError>> {
        let lend = lender::<PARTS>(&view.rules);
        loop {
            if let Some(hint) = self.hint {
                return Progress::Done(Ok(hint));
            }
            let searched = (self.search)(&mut self.deducing, lend, view, arena.lend(), budget);
            if let Err(error) = done!(searched) {
                return Progress::Done(Err(error));
            }
            self.take_deduction();
        }
    }

    #[inline(never)]
    fn take_deduction(&mut self) {
        let (found, earlier) = (&self.deducing.ladder.deduction, self.hardest);
        let harder = earlier.filter(|(rating, _)| rating.tenths() > found.rating.tenths());
        let (_, reason) = *self.hardest.insert(harder.unwrap_or((found.rating, found.reason)));
        let (cell, house) = (found.cells.at(0_usize), found.houses.first().copied());
        let (last, is_unique) = ((found.reason, cell, found.digits, house), found.is_unique);
        let is_cut_short = found.is_cut_short;
        let preparation = earlier.map(|(_, reason)| reason);
        self.hint = found.to_move().map(|next| Hint {
            next,
            reason,
            preparation,
            last,
            is_unique,
            is_cut_short,
        });
    }
}

/// Why there is no hint or rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum HintError {
    /// Nothing is left to deduce.
    GameOver,
    /// The puzzle has no solution.
    NoSolution,
    /// The puzzle has several solutions, and so no rating.
    Multiple,
    /// The grid or its constraints are too large for the workspace.
    OutOfWorkspace,
}

impl fmt::Display for HintError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::GameOver => "the puzzle is solved",
            Self::NoSolution => "the puzzle has no solution",
            Self::Multiple => "the puzzle has more than one solution",
            Self::OutOfWorkspace => "the puzzle is too large for the workspace",
        })
    }
}

impl core::error::Error for HintError {}

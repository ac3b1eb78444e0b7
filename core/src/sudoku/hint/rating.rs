//! How hard a puzzle is.

use core::fmt;

use super::HintError;
use super::key::{Key, unplayed};
use super::ladder::{Halt, Ladder, Truth};
use crate::sudoku::{View, Workspace};
use crate::task::done;
use crate::{Budget, Progress, Task};

/// The difficulty of a deduction on the scale of Sudoku Explainer. That of a puzzle is the
/// difficulty of its hardest step, when the easiest is always taken. It displays as `4.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rating(u8);

impl Rating {
    /// The rating of whatever is beyond dynamic chains, and so a lower bound.
    pub const TRIAL: Self = Self(98);
    pub(super) const MAX: Self = Self(u8::MAX);

    /// The rating of so many tenths.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The band that it falls in.
    pub fn difficulty(self) -> Difficulty {
        let mut bands = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].into_iter();
        bands.find(|band| self <= band.ceiling()).unwrap_or(Difficulty::Expert)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// A band of ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Difficulty {
    /// Up to 1.5: hidden singles.
    Easy,
    /// Up to 2.8: naked singles, locked candidates and a variant's rules one at a time.
    Medium,
    /// Up to 4.4: subsets, small fish and wings.
    Hard,
    /// 4.5 and more: unique rectangles and chains.
    Expert,
}

impl Difficulty {
    /// The highest rating in the band.
    pub(in crate::sudoku) const fn ceiling(self) -> Rating {
        match self {
            Self::Easy => Rating(15),
            Self::Medium => Rating(28),
            Self::Hard => Rating(44),
            Self::Expert => Rating::MAX,
        }
    }
}

/// Rates a puzzle from its givens. It must have one solution.
pub struct Rater<'a, const SIDE: usize, const BLOCKS: usize, const ROOM: usize> {
    view: View<'a>,
    key: Key<'a, SIDE, BLOCKS, ROOM>,
    grading: Grading,
}

impl<'a, const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Rater<'a, SIDE, BLOCKS, ROOM> {
    /// A rater for the puzzle in `view`.
    pub fn new(view: View<'a>, workspace: &'a mut Workspace<SIDE, BLOCKS, ROOM>) -> Self {
        Self {
            view: unplayed(view),
            key: Key::new(view, workspace),
            grading: Grading::new(Rating::MAX),
        }
    }
}

impl<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Task
    for Rater<'_, SIDE, BLOCKS, ROOM>
{
    type Output = Result<Rating, HintError>;

    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output> {
        Progress::Done(match done!(self.key.solve(budget)) {
            Ok(0) => Err(HintError::NoSolution),
            Ok(1) => {
                let (solution, memory) = self.key.parts();
                done!(self.grading.advance(self.view, solution, memory, budget))
                    .ok_or(HintError::OutOfWorkspace)
            }
            Ok(_) => Err(HintError::Multiple),
            Err(error) => Err(error),
        })
    }
}

/// Rates a puzzle whose one solution is known. It borrows nothing, so a generator can keep it beside
/// the puzzle.
#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Grading(Ladder);

impl Grading {
    /// Stops as soon as the rating is known to be above `ceiling`, with one that is.
    pub(in crate::sudoku) fn new(ceiling: Rating) -> Self {
        Self(Ladder::new(ceiling))
    }

    /// Gives `None` if `memory`, which must be left alone between calls, is too small.
    pub(in crate::sudoku) fn advance(
        &mut self,
        view: View<'_>,
        solution: &[u8],
        memory: &mut [u16],
        budget: &mut Budget,
    ) -> Progress<Option<Rating>> {
        let Self(ladder) = self;
        loop {
            match done!(ladder.climb::<true>(
                view,
                Truth { solution, unique: true },
                memory,
                budget
            )) {
                Ok(()) => ladder.enough = ladder.enough.max(ladder.deduction.rating),
                Err(Halt::Solved) => return Progress::Done(Some(ladder.enough)),
                Err(Halt::Ceiling(rating)) => return Progress::Done(Some(rating)),
                Err(Halt::NoRoom) => return Progress::Done(None),
            }
            if ladder.enough > ladder.ceiling || ladder.enough == Rating::TRIAL {
                return Progress::Done(Some(ladder.enough));
            }
        }
    }
}

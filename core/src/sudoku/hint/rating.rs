//! How hard a puzzle is.

use core::fmt;

use super::HintError;
use super::ladder::Ladder;
use crate::sudoku::View;
use crate::sudoku::solve::Counting;
use crate::task::done;
use crate::{Arena, Bound, Budget, Job, Progress};

/// The difficulty of a deduction on the scale of Sudoku Explainer. That of a puzzle is the
/// difficulty of its hardest step, when the easiest is always taken. It displays as `4.2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rating(u8);

impl Rating {
    /// The rating of whatever is beyond dynamic chains, and so a lower bound.
    pub const TRIAL: Self = Self(98);
    pub(in crate::sudoku) const MAX: Self = Self(u8::MAX);
    /// The hardest of the techniques that are so cheap that a pass over them is worth finishing.
    pub(super) const SWEPT: Self = Self(28);

    /// The rating of so many tenths.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The band that it falls in, which is never [`Difficulty::Gentle`].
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
    /// The easy puzzles that have many givens and are rated up to 1.2, for children.
    Gentle,
    /// Up to 1.5: hidden singles and, in a variant, naked singles and what one clue says of its cells.
    Easy,
    /// Up to 2.8: naked singles, locked candidates, and a clue with the houses that it crosses.
    Medium,
    /// Up to 4.4: subsets, small fish, wings, sums over houses, and clues that meet.
    Hard,
    /// 4.5 and more: unique rectangles and chains.
    Expert,
}

impl Difficulty {
    /// The highest rating in the band.
    pub(in crate::sudoku) const fn ceiling(self) -> Rating {
        match self {
            Self::Gentle => Rating(12),
            Self::Easy => Rating(15),
            Self::Medium => Rating(28),
            Self::Hard => Rating(44),
            Self::Expert => Rating::MAX,
        }
    }
}

/// Rates a puzzle from its givens. It must have one solution.
pub type Rater<'a, 'w> = Bound<'w, Grading, View<'a>>;

/// The job of a [`Rater`].
pub struct Grading {
    /// `None` once the one solution is known.
    counting: Option<Counting>,
    ladder: Ladder,
}

impl Rater<'_, '_> {
    /// Stops as soon as the puzzle is known to be harder than `difficulty`, with a rating above it.
    pub fn up_to(mut self, difficulty: Difficulty) -> Self {
        self.job.ladder = Ladder::new(difficulty.ceiling());
        self
    }
}

impl Default for Grading {
    fn default() -> Self {
        Self { counting: Some(Counting::new(2)), ladder: Ladder::new(Rating::MAX) }
    }
}

impl Job<View<'_>> for Grading {
    type Output = Result<Rating, HintError>;

    fn step(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let view = view.unplayed();
        if let Some(counting) = &mut self.counting {
            match done!(counting.step(&view, arena.lend(), budget)) {
                Ok(1) => self.counting = None,
                Ok(0) => return Progress::Done(Err(HintError::NoSolution)),
                Ok(_) => return Progress::Done(Err(HintError::Multiple)),
                Err(_) => return Progress::Done(Err(HintError::OutOfWorkspace)),
            }
        }
        self.ladder.grade(view, arena, budget, &mut |_| false)
    }
}

//! What a generator is asked for.

use super::refine::{Refine, Refining};
use crate::Symmetry;
use crate::sudoku::{Difficulty, Kind, Rating, Reason, Regions, Rules, Style};

/// The hardest step of an expert puzzle under a variant's rules. Longer chains are not for people.
const VARIANT_CEILING: Rating = Rating::from_tenths(72);

/// The hardest step that is dug for under clues on whole lines, which have too many fillings to try often.
const LANE_CEILING: Rating = Rating::from_tenths(34);

/// What a [`Generator`](super::Generator) is asked for.
///
/// A firmware that sets nothing but the symmetry links no rating. Its puzzles are of any difficulty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The pattern of the givens.
    pub symmetry: Symmetry,
    pub(super) plan: Option<Plan>,
}

/// All that is asked beyond one solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// Behind a pointer, so that the deductions are linked only where there is a plan.
    pub(super) refine: Refine,
    pub(super) difficulty: Option<Difficulty>,
    pub(super) technique: Option<Reason>,
    pub(super) most_givens: Option<u16>,
    pub(super) is_minimal: bool,
    pub(super) attempts: u32,
}

impl Options {
    /// Sets the pattern of the givens.
    #[must_use]
    pub const fn with_symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Asks for a rating in the band of `difficulty`. Levels of one seed have different solutions.
    #[must_use]
    pub const fn with_difficulty(self, difficulty: Difficulty) -> Self {
        self.with(Plan { difficulty: Some(difficulty), ..self.plan() })
    }

    /// Asks for a puzzle whose hardest step is the `technique` of that [name](Reason::name). For a
    /// rare one, it settles in the end for a puzzle that needs harder ones too.
    #[must_use]
    pub const fn needing(self, technique: Reason) -> Self {
        self.with(Plan { technique: Some(technique), ..self.plan() })
    }

    /// Asks for at most so many givens. To get there, it may place more clues than their kind's count.
    #[must_use]
    pub const fn with_most_givens(self, givens: u16) -> Self {
        self.with(Plan { most_givens: Some(givens), ..self.plan() })
    }

    /// Asks for a puzzle that has several solutions without any one given or clue.
    #[must_use]
    pub const fn minimal(self) -> Self {
        self.with(Plan { is_minimal: true, ..self.plan() })
    }

    /// Gives up after so many puzzles that are not as asked, in place of 1,000.
    #[must_use]
    pub const fn with_attempts(self, attempts: u32) -> Self {
        self.with(Plan { attempts, ..self.plan() })
    }

    const fn with(self, plan: Plan) -> Self {
        Self { plan: Some(plan), ..self }
    }

    const fn plan(self) -> Plan {
        match self.plan {
            Some(plan) => plan,
            None => Plan {
                refine: Refining::step,
                difficulty: None,
                technique: None,
                most_givens: None,
                is_minimal: false,
                attempts: super::ATTEMPTS,
            },
        }
    }
}

impl Plan {
    /// Whether it asks for few givens, so that none may be added.
    pub(super) const fn is_sparing(&self) -> bool {
        self.is_minimal || self.most_givens.is_some()
    }

    /// The hardest step that is allowed, if that is limited.
    pub(super) fn ceiling(&self, rules: Rules<'_>) -> Option<Rating> {
        let is_variant = rules.kind_count() > 0 || rules.regions() == Regions::Jigsaw;
        let of_level = self.difficulty.map(|level| match level {
            Difficulty::Expert if is_variant => VARIANT_CEILING,
            level => level.ceiling(),
        });
        self.technique.and_then(Reason::ratings).map(|ratings| *ratings.end()).or(of_level)
    }

    /// The ceiling, if givens and clues go for as long as the techniques up to it solve the puzzle.
    /// Otherwise they go for as long as a search finds one solution, which is faster than chains.
    pub(super) fn deductive_ceiling(&self, rules: Rules<'_>) -> Option<Rating> {
        let is_searched = self.is_minimal || rules == Rules::CLASSIC;
        let ceiling =
            self.ceiling(rules).filter(|&it| !is_searched && it <= Difficulty::Hard.ceiling())?;
        let is_lane = |kind: Kind<'_>| kind.style() == Style::Outside && kind.placement().is_some();
        let has_lanes = self.technique.is_none() && rules.is_latin() && rules.kinds().any(is_lane);
        Some(if has_lanes { ceiling.min(LANE_CEILING) } else { ceiling })
    }
}

//! The techniques, from easiest to hardest.

use super::chains::Family;
use super::classes::{self, MOST_CLASSES};
use super::fillings::Search;
use super::ladder::Truth;
use super::marks::{Census, PencilMarks};
use super::scratch::Scratch;
use super::subjects::Subject;
use super::totals::Leftover;
use super::{Deduction, Reason, clue, singles, subsets, unique};

/// A technique, or the part of one that has a rating of its own. A `direct` one counts only if it
/// leaves a hidden single.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rung {
    FullHouse,
    HiddenSingle {
        regions: bool,
    },
    /// Without regions, a variant's lines are where a player looks first.
    LineSingle,
    /// Whoever solves a variant keeps marks from the start, and so sees these sooner.
    NakedSingle {
        in_variant: bool,
    },
    Locked {
        regions: bool,
        direct: bool,
    },
    Naked(u8),
    /// Without regions there is no pointing, and a naked pair takes its place in a variant.
    EarlyPair,
    Hidden {
        size: u8,
        direct: bool,
    },
    Fish(u8),
    Wing(Reason),
    Rectangle,
    Bug,
    Chains(Family),
    LastOfClue,
    Clue,
    /// For a clue with too many cells to try its fillings.
    LargeNeeds,
    /// With the dead ends that one candidate may take.
    Fillings(Subject, u8),
    Classes,
}

/// Each rung with its rating in tenths. Those for variants are placed by their nearest kin.
static RUNGS: [(u8, Rung); 55] = [
    (10, Rung::FullHouse),
    (12, Rung::HiddenSingle { regions: true }),
    (12, Rung::LastOfClue),
    (12, Rung::LineSingle),
    (15, Rung::HiddenSingle { regions: false }),
    (15, Rung::NakedSingle { in_variant: true }),
    (15, Rung::Clue),
    (17, Rung::Locked { regions: true, direct: true }),
    (20, Rung::Hidden { size: 2, direct: true }),
    (23, Rung::NakedSingle { in_variant: false }),
    (24, Rung::Fillings(Subject::Crossing, 8)),
    (25, Rung::Hidden { size: 3, direct: true }),
    (26, Rung::Locked { regions: true, direct: false }),
    (27, Rung::Fillings(Subject::Total(Leftover::One), 8)),
    (28, Rung::Locked { regions: false, direct: false }),
    (28, Rung::Fillings(Subject::Needs, 8)),
    (28, Rung::LargeNeeds),
    (28, Rung::EarlyPair),
    (30, Rung::Naked(2)),
    (31, Rung::Fillings(Subject::Total(Leftover::Few), 16)),
    (32, Rung::Fish(2)),
    (33, Rung::Classes),
    (34, Rung::Hidden { size: 2, direct: false }),
    (35, Rung::Fillings(Subject::Crowding, 16)),
    (35, Rung::Chains(Family::Clash)),
    (36, Rung::Naked(3)),
    (38, Rung::Fish(3)),
    (39, Rung::Fillings(Subject::Overlap, 16)),
    (40, Rung::Hidden { size: 3, direct: false }),
    (40, Rung::Chains(Family::Houses(2))),
    (42, Rung::Wing(Reason::XyWing)),
    (43, Rung::Chains(Family::Grouped(2))),
    (44, Rung::Wing(Reason::XyzWing)),
    (45, Rung::Rectangle),
    (46, Rung::Fillings(Subject::Total(Leftover::Mixed), 32)),
    (48, Rung::Fillings(Subject::Rivals, 32)),
    (50, Rung::Naked(4)),
    (52, Rung::Fish(4)),
    (54, Rung::Hidden { size: 4, direct: false }),
    (54, Rung::Chains(Family::Houses(3))),
    (55, Rung::Wing(Reason::Wing(4))),
    (56, Rung::Bug),
    (57, Rung::Chains(Family::Grouped(3))),
    (58, Rung::Fillings(Subject::Crowding, 250)),
    (59, Rung::Fillings(Subject::Total(Leftover::Many), 64)),
    (60, Rung::Chains(Family::Short)),
    (63, Rung::Wing(Reason::Wing(5))),
    (66, Rung::Wing(Reason::Wing(6))),
    (66, Rung::Chains(Family::X)),
    (66, Rung::Chains(Family::Xy)),
    (70, Rung::Chains(Family::Alternating)),
    (72, Rung::Fillings(Subject::Rivals, 250)),
    (75, Rung::Chains(Family::Nishio)),
    (80, Rung::Chains(Family::Forcing)),
    (85, Rung::Chains(Family::Dynamic)),
];

/// Those of the least effort.
static BASIC_RUNGS: [(u8, Rung); 7] = [
    (12, Rung::HiddenSingle { regions: true }),
    (15, Rung::HiddenSingle { regions: false }),
    (15, Rung::NakedSingle { in_variant: true }),
    (15, Rung::Clue),
    (23, Rung::NakedSingle { in_variant: false }),
    (26, Rung::Locked { regions: true, direct: false }),
    (28, Rung::Locked { regions: false, direct: false }),
];

pub(super) const fn rungs<const FULL: bool>() -> &'static [(u8, Rung)] {
    if FULL { &RUNGS } else { &BASIC_RUNGS }
}

/// What one piece of work on a rung has come to.
pub(super) enum Look {
    Found,
    /// The same unit needs more work.
    Busy,
    /// The unit to go on with.
    Next(usize),
}

impl Rung {
    pub(super) const fn is_single(self) -> bool {
        matches!(
            self,
            Self::FullHouse
                | Self::HiddenSingle { .. }
                | Self::LineSingle
                | Self::NakedSingle { .. }
        )
    }

    pub(super) fn applies<const FULL: bool>(self, board: &PencilMarks) -> bool {
        let (Census { is_variant, has_large, .. }, has_clues) =
            (board.census, !board.census.clues().is_empty());
        match self {
            Self::NakedSingle { in_variant } => in_variant == is_variant,
            _ if !FULL => true,
            Self::Locked { direct: true, .. } | Self::Hidden { direct: true, .. } => !is_variant,
            Self::Fish(_) | Self::Rectangle | Self::Bug => board.view.rules.is_latin(),
            Self::Chains(Family::Clash) | Self::LargeNeeds => has_large,
            Self::EarlyPair | Self::LineSingle => is_variant && board.view.regions().is_none(),
            Self::Chains(Family::Short) => has_clues,
            _ => true,
        }
    }

    /// How many units it looks at one by one, and the steps that each piece of work costs.
    pub(super) fn extent<const FULL: bool>(
        self,
        board: &PencilMarks,
        truth: Truth,
    ) -> (usize, u32) {
        let (Census { houses, constraints, .. }, area) = (board.census, board.marks.len());
        let if_unique = |units| if truth.unique && constraints == 0 { units } else { 0 };
        let clues = board.census.clues().len();
        match self {
            Self::FullHouse | Self::HiddenSingle { .. } | Self::LineSingle => (houses, 3),
            Self::NakedSingle { .. } => (area, 1),
            Self::Locked { .. } => (houses, 50),
            Self::LastOfClue | Self::Clue | Self::LargeNeeds => (clues, 6),
            _ if !FULL => (0, 0),
            Self::Naked(_) | Self::EarlyPair | Self::Hidden { .. } => (houses, 60),
            Self::Fish(_) => (2 * board.side, 60),
            Self::Wing(_) => (houses, 200),
            Self::Rectangle => (if_unique(area), 40),
            Self::Bug => (if_unique(board.side), 40),
            Self::Fillings(subject, _) => (subject.units(board), 6),
            Self::Classes => (clues * MOST_CLASSES, 6),
            Self::Chains(_) => (1, 8),
        }
    }

    /// Does a piece of the work on `unit`, which is the first unless it `is_busy`. Chains have their own.
    pub(super) fn look<'a, 'm, const FULL: bool>(
        self,
        (board, scratch): (&PencilMarks<'a, 'm>, &mut Scratch<'a, 'm>),
        (unit, is_busy): (usize, bool),
        deduction: &mut Deduction,
    ) -> Look {
        let index = board.census.clues().start + unit;
        let begun = |outcome: Result<(), usize>| outcome.map_or_else(Look::Next, |()| Look::Busy);
        let found = match self {
            Self::HiddenSingle { regions } if board.is_region(unit) != regions => false,
            Self::Locked { regions, .. } if board.is_region(unit) != regions => false,
            Self::HiddenSingle { .. } | Self::LineSingle => {
                singles::hidden_single(board, unit, deduction)
            }
            Self::NakedSingle { .. } => singles::naked_single(board, unit, deduction),
            Self::Locked { direct, .. } => singles::locked::<FULL>(board, unit, direct, deduction),
            Self::Clue if !FULL => match clue::whole(board, scratch, (index, is_busy), deduction) {
                Some(found) => found,
                None => return Look::Busy,
            },
            Self::Clue => clue::alone(board, scratch, (index, false), deduction),
            _ if !FULL => false,
            Self::FullHouse => singles::full_house(board, unit, deduction),
            Self::Naked(size) => subsets::naked(board, unit, size, deduction),
            Self::EarlyPair => subsets::naked(board, unit, 2, deduction),
            Self::Hidden { size, direct } => subsets::hidden(board, unit, size, direct, deduction),
            Self::Fish(size) => subsets::fish(board, unit, size, deduction),
            Self::Wing(reason) => subsets::wing(board, unit, reason, deduction),
            Self::Rectangle => unique::rectangle(board, unit, deduction),
            Self::Bug => unique::bug(board, unit, deduction),
            Self::LastOfClue => clue::alone(board, scratch, (index, true), deduction),
            Self::LargeNeeds => clue::needs(board, scratch, index, deduction),
            Self::Fillings(subject, _) if !is_busy => {
                return begun(subject.begin(board, scratch, unit, deduction));
            }
            Self::Fillings(_, patience) => {
                let search = Search::new(board, scratch);
                let found =
                    search.map_or(Some(false), |mut it| it.work(patience.into(), deduction));
                let Some(found) = found else { return Look::Busy };
                found
            }
            Self::Classes if !is_busy => return begun(classes::begin(board, scratch, unit)),
            Self::Classes => {
                let Some(found) = classes::work(board, scratch, deduction) else {
                    return Look::Busy;
                };
                found
            }
            Self::Chains(_) => false,
        };
        if found { Look::Found } else { Look::Next(unit + 1) }
    }
}

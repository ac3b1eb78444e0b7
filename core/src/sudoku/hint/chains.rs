//! Chains: of all the candidates that refute themselves, the one that does so most simply.

use super::marks::PencilMarks;
use super::scratch::Scratch;
use super::trail::{Reach, RuleUse, Trail, Walk};
use super::{Deduction, House, Rating, Reason};
use crate::slices::Slice;

/// The most steps that a short chain tells, and the most rounds of inference that it is given.
const SHORT_STEPS: usize = 8;
const SHORT_ROUNDS: u16 = 7;

/// A family of chains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    /// A candidate that at once breaks a constraint.
    Clash,
    /// One digit through at most so many houses, with two places in each.
    Houses(u8),
    /// The same, with any number of places.
    Grouped(u8),
    /// A few steps of any kind.
    Short,
    X,
    Xy,
    Alternating,
    Nishio,
    Forcing,
    Dynamic,
}

impl Family {
    fn reach(self) -> Reach {
        let dynamic = matches!(self, Self::Grouped(_) | Self::Nishio | Self::Dynamic | Self::Short);
        let any_digit =
            !matches!(self, Self::Houses(_) | Self::Grouped(_) | Self::X | Self::Nishio);
        let houses = self != Self::Xy;
        let rules = match self {
            Self::Clash => RuleUse::Ending,
            Self::Dynamic | Self::Short => RuleUse::Steps,
            _ => RuleUse::None,
        };
        let rounds = if self == Self::Short { SHORT_ROUNDS } else { u16::MAX - 1 };
        Reach { any_digit, houses, joins: dynamic || self == Self::Forcing, dynamic, rules, rounds }
    }
}

/// The search through one family. A candidate is numbered `16 * cell + digit index`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chains {
    candidate: usize,
    pub(super) trail: Option<Trail>,
    /// The rating, the length and the candidate of the simplest chain so far.
    best: Option<(u8, usize, usize)>,
    /// Whether the best is being followed again, to be shown.
    repeating: bool,
}

impl Chains {
    /// Does one piece of the search, and says whether it has found a chain once that is known. The
    /// deduction comes with the family's lowest rating; a chain rated `enough` or less ends the search.
    /// If it `is_tired`, it makes do with the best so far.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn work<'a, 'm>(
        &mut self,
        (board, scratch): (&PencilMarks<'a, 'm>, &mut Scratch<'a, 'm>),
        (family, enough, is_tired): (Family, Rating, bool),
        deduction: &mut Deduction,
    ) -> Option<bool> {
        let (cell, digit) = (self.candidate / 16, self.candidate % 16);
        let Some(trail) = &mut self.trail else { return self.start_next(board, is_tired) };
        if (Walk { trail, board, scratch, reach: family.reach() }).refute(cell, digit)? {
            deduction.begin(Reason::XChain, 1 << digit);
            trail.houses(scratch.trail).for_each(|house| deduction.add_house(board.name(house)));
            let length = trail.needed(scratch.trail).count();
            let told = trail.told(scratch.trail);
            if let Some((reason, extra)) = classify(family, &deduction.houses, [length, told]) {
                let rating = Rating::from_tenths(deduction.rating.tenths() + extra);
                if self.repeating || rating <= enough {
                    (deduction.reason, deduction.rating) = (reason, rating);
                    deduction.contradiction = trail.contradiction(board);
                    trail.rules(scratch.trail).for_each(|index| deduction.add_clue(index));
                    deduction.add_cell(cell);
                    deduction.remove(cell, 1 << digit);
                    return Some(true);
                }
                let found = (extra, length, self.candidate);
                self.best = Some(self.best.map_or(found, |best| best.min(found)));
            }
        }
        (self.trail, self.candidate) = (None, self.candidate + 1);
        None
    }

    fn start_next(&mut self, board: &PencilMarks, is_tired: bool) -> Option<bool> {
        if is_tired || self.candidate / 16 >= board.marks.len() {
            let Some((_, _, best)) = self.best.take() else { return Some(false) };
            (self.candidate, self.repeating) = (best, true);
        }
        let cell = self.candidate / 16;
        match board.marks.at(cell) >> (self.candidate % 16) {
            0 => self.candidate = 16 * (cell + 1),
            later => {
                self.candidate += later.trailing_zeros() as usize;
                self.trail = Some(Trail::default());
            }
        }
        None
    }
}

/// The technique of a chain that belongs to `family`, and the tenths that it adds to the rating.
fn classify(family: Family, houses: &[House], [length, told]: [usize; 2]) -> Option<(Reason, u8)> {
    use House::{Column, Row};
    let long = |reason| Some((reason, length_tenths(length)));
    match (family, houses) {
        (Family::Houses(most) | Family::Grouped(most), _) if houses.len() > most.into() => None,
        (Family::Houses(2), [Row(_), Row(_)]) => Some((Reason::Skyscraper, 0)),
        (Family::Houses(2), [Column(_), Column(_)]) => Some((Reason::Skyscraper, 0)),
        (Family::Houses(2), [Row(_), Column(_)] | [Column(_), Row(_)]) => Some((Reason::Kite, 1)),
        (Family::Houses(2), _) => Some((Reason::TurbotFish, 2)),
        (Family::Grouped(2), _) => Some((Reason::TurbotFish, 0)),
        (Family::Houses(_), _) => Some((Reason::XChain, 0)),
        (Family::Grouped(_), _) => Some((Reason::Nishio, 0)),
        (Family::Clash, _) => Some((Reason::Clash, 0)),
        (Family::Short, _) => (told <= SHORT_STEPS).then_some((Reason::ShortChain, told as u8)),
        (Family::X, _) => long(Reason::XChain),
        (Family::Xy, _) => long(Reason::XyChain),
        (Family::Alternating, _) => long(Reason::Chain),
        (Family::Nishio, _) => long(Reason::Nishio),
        (Family::Forcing, _) => long(Reason::ForcingChain),
        (Family::Dynamic, _) => long(Reason::DynamicChain),
    }
}

/// Sudoku Explainer adds a tenth for each of these lengths that a chain, less its two ends, exceeds.
fn length_tenths(length: usize) -> u8 {
    const LENGTHS: [u8; 12] = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192];
    LENGTHS.iter().filter(|&&limit| length > usize::from(limit) + 2).count() as u8
}

//! Choosing the cells whose fillings are tried: those of a clue, of two that meet, or of a sum.

use bytemuck::Zeroable;

use super::marks::PencilMarks;
use super::scope::{Fillings, Scope};
use super::scratch::{Glance, Scratch, overlay};
use super::totals::{self, Leftover};
use super::{Deduction, Reason};
use crate::slices::Slice;
use crate::sudoku::{Constraint, Style};

/// Two clues that share no cell are taken together if so many pairs of their cells are rivals.
const LEAST_RIVALRIES: usize = 3;

/// Whose cells are filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// One clue, for what its own cells lose by the houses that it crosses.
    Crossing,
    /// One clue, for what other cells lose.
    Needs,
    /// One clue, which must leave a place for each digit and a digit for each cell around it.
    Crowding,
    /// Two clues with a cell in common.
    Overlap,
    /// Two clues that compete for the digits of a house, or overlap.
    Rivals,
    Total(Leftover),
}

impl Subject {
    pub(super) fn units(self, board: &PencilMarks) -> usize {
        let clues = board.census.clues().len();
        match self {
            Self::Overlap | Self::Rivals => clues * clues,
            Self::Total(leftover) => totals::units(board, leftover),
            _ => clues,
        }
    }

    /// Sets up the search of one unit. If that has nothing to search, the error is the next unit.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn begin(
        self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        unit: usize,
        deduction: &mut Deduction,
    ) -> Result<(), usize> {
        let (mut scope, clues) = (Scope::zeroed(), board.census.clues());
        let reason = match self {
            Self::Total(leftover) => {
                totals::scope(board, scratch, (unit, leftover), &mut scope, deduction)
            }
            Self::Overlap | Self::Rivals => {
                let first = unit.checked_div(clues.len()).unwrap_or(0);
                let pair = [first, unit - first * clues.len()].map(|it| clues.start + it);
                if !scratch.constraints.get(clues.start + first).is_some_and(|it| leads(board, &it))
                {
                    return Err((first + 1) * clues.len());
                }
                self.pair(board, scratch, pair, &mut scope)
            }
            _ => self.single(board, scratch, clues.start + unit, &mut scope),
        };
        let reason = reason.ok_or(unit + 1)?;
        scope.add_limits(
            board,
            matches!(self, Self::Crowding | Self::Rivals | Self::Total(Leftover::Many)),
        );
        scratch.cost += 100;
        if scope.clue_count > 0 {
            deduction.begin(reason, 0);
            scope
                .clues
                .iter()
                .take(scope.clue_count.into())
                .for_each(|&it| deduction.add_clue(it.into()));
        }
        let fillings: &mut Fillings = overlay(scratch.trail).ok_or(unit + 1)?;
        (fillings.scope, fillings.target, fillings.is_outside) = (scope, [0; 2], 0);
        scratch.off.fill(0);
        for (place, &cell) in scope.cells().iter().enumerate() {
            let marks = board.marks.at(cell);
            scratch.on.put(cell, place as u16);
            for peer in board.peers(cell.into()).filter(|_| self != Self::Crossing) {
                scratch.off.update(peer, |off| *off |= marks & board.marks.at(peer));
            }
        }
        let own = |cell| if self == Self::Needs { 0 } else { board.marks.at(cell) };
        scope.cells().iter().for_each(|&cell| scratch.off.put(cell, own(cell)));
        Ok(())
    }

    fn single(
        self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        index: usize,
        scope: &mut Scope,
    ) -> Option<Reason> {
        let constraint = scratch.constraints.get(index)?;
        let (glance, reason) = match self {
            Self::Crossing => (Some(Glance::Crossing), Reason::Crossing(index as u16)),
            Self::Needs => (Some(Glance::Needs), Reason::RuleNeeds(index as u16)),
            _ => (None, Reason::Crowding(index as u16)),
        };
        let is_news = glance.is_none_or(|it| scratch.is_news(board, (index, &constraint), it));
        (is_news && !board.knows_all_of(&constraint)).then_some(())?;
        scope.add_clue(board, (index, &constraint))?;
        (scope.size > 1).then_some(reason)
    }

    fn pair(
        self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        [first, second]: [usize; 2],
        scope: &mut Scope,
    ) -> Option<Reason> {
        let (a, b) = (scratch.constraints.get(first)?, scratch.constraints.get(second)?);
        let is_open = |&cell: &u16| board.marks.at(cell) != 0;
        let pairs = a.indices().filter(is_open).flat_map(|x| b.indices().map(move |y| (x, y)));
        let are_rivals = |&(x, y): &(u16, u16)| {
            board.sees(x.into(), y.into()) && board.marks.at(x) & board.marks.at(y) != 0
        };
        scratch.cost += (a.indices().len() * b.indices().len() / 4) as u32;
        let meet = match pairs.clone().any(|(x, y)| x == y) {
            true => first < second && !board.knows_all_of(&b) || !leads(board, &b),
            false => {
                self == Self::Rivals
                    && first < second
                    && leads(board, &b)
                    && pairs.filter(are_rivals).count() >= LEAST_RIVALRIES
            }
        };
        (meet && !board.knows_all_of(&b) && b.indices().filter(is_open).count() > 1)
            .then_some(())?;
        scope.add_clue(board, (first, &a))?;
        scope.add_clue(board, (second, &b))?;
        Some(Reason::Meeting(first as u16, second as u16))
    }
}

/// Whether a constraint is worth pairing with others. Two of the countless pairs of a rule of the
/// whole grid are left to chains.
fn leads(board: &PencilMarks, constraint: &Constraint<'_>) -> bool {
    let is_drawn = !constraint.is_absence() && constraint.kind().style() != Style::Hidden;
    constraint.indices().filter(|&cell| board.marks.at(cell) != 0).count() > 1
        && (constraint.indices().len() > 2 || is_drawn)
        && !board.knows_all_of(constraint)
}

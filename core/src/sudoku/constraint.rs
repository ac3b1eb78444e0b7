//! A kind of constraint fixed to cells, whether by the rules or by a puzzle.

use super::Kind;
use super::digits::{Tally, bit, up_to};
use super::logic::Logic;
use crate::{Cell, Size};

/// One cage, line, dot or other demand on some cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constraint<'a> {
    kind: Kind<'a>,
    value: i32,
    cells: Cells<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cells<'a> {
    Listed(&'a [u8]),
    /// One of the pairs at an offset.
    Pair([u8; 2]),
    /// An edge without a mark.
    Unmarked([u8; 2]),
}

impl<'a> Constraint<'a> {
    pub(super) const fn new(kind: Kind<'a>, value: i32, cells: &'a [u8]) -> Self {
        Self { kind, value, cells: Cells::Listed(cells) }
    }

    pub(super) const fn pair(kind: Kind<'a>, cells: [u8; 2]) -> Self {
        Self { kind, value: 0, cells: Cells::Pair(cells) }
    }

    pub(super) const fn absence(kind: Kind<'a>, cells: [u8; 2]) -> Self {
        Self { kind, value: 0, cells: Cells::Unmarked(cells) }
    }

    /// Its kind, which has its label and its style.
    pub const fn kind(&self) -> Kind<'a> {
        self.kind
    }

    /// Its number, such as the total of a cage; 0 if it needs none.
    pub const fn value(&self) -> i32 {
        self.value
    }

    /// Its cells, in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let size = Size::new(self.kind.side, self.kind.side);
        self.indices().iter().filter_map(move |&index| Some(size?.cell(index.into())))
    }

    /// Whether it stands for the lack of a mark whose kind is all given, and so demands the opposite
    /// of that kind.
    pub const fn is_absence(&self) -> bool {
        matches!(self.cells, Cells::Unmarked(_))
    }

    /// Whether some digits may satisfy it, taken alone. It is never wrongly `false`.
    pub fn is_satisfiable(&self) -> bool {
        self.narrow(&mut [up_to(self.kind.side.into()); 256]).is_some()
    }

    /// Its cells, by their place in reading order.
    pub(super) const fn indices(&self) -> &[u8] {
        match &self.cells {
            Cells::Listed(cells) => cells,
            Cells::Pair(pair) | Cells::Unmarked(pair) => pair,
        }
    }

    pub(super) fn logic(&self) -> Logic<'a> {
        match self.kind.logic() {
            Logic::Relation(relation) if self.is_absence() => Logic::Relation(relation.negated()),
            logic => logic,
        }
    }

    /// Whether no digit may repeat among its cells.
    pub(super) fn is_distinct(&self) -> bool {
        match self.logic() {
            Logic::Distinct | Logic::Cage | Logic::Sets(_) | Logic::Sandwich(_) => true,
            Logic::Relation(relation) => self.indices().len() == 2 && relation.forbids_equal(),
            Logic::Digits(_) | Logic::Sum(_) | Logic::Machine(_) => false,
        }
    }

    /// Hands each filled cell that plainly breaks it to `visit`. `digit` gives 0 for an empty cell.
    /// When no cell is empty, none is visited exactly if the constraint holds.
    pub(super) fn offenders(&self, digit: &dyn Fn(u8) -> u8, visit: &mut dyn FnMut(u8)) {
        let cells = self.indices();
        let logic = self.logic();
        let repeated = if self.is_distinct() {
            Tally::of(cells.iter().map(|&cell| digit(cell))).repeated
        } else {
            0
        };
        let hopeless = repeated == 0 && !self.may_reach_value(digit);
        for (position, &cell) in cells.iter().enumerate() {
            let here = digit(cell);
            let beside = |at: usize| cells.get(at).map(|&other| digit(other)).filter(|&d| d != 0);
            let misfit = match logic {
                Logic::Digits(allowed) => allowed & bit(here) == 0,
                Logic::Relation(relation) => {
                    beside(position.wrapping_sub(1)).is_some_and(|last| !relation.holds(last, here))
                        || beside(position + 1).is_some_and(|next| !relation.holds(here, next))
                }
                _ => false,
            };
            if here != 0 && (hopeless || misfit || repeated & bit(here) != 0) {
                visit(cell);
            }
        }
    }

    /// Whether the digits so far leave the value within reach, as far as a glance can tell.
    fn may_reach_value(&self, digit: &dyn Fn(u8) -> u8) -> bool {
        let digits = self.indices().iter().map(|&cell| digit(cell));
        let is_full = digits.clone().all(|digit| digit != 0);
        let within = |weight: &dyn Fn(usize) -> i32| {
            let (mut least, mut most) = (0, 0);
            for (position, digit) in digits.clone().enumerate() {
                let (low, high) = if digit == 0 { (1, self.kind.side) } else { (digit, digit) };
                let (a, b) =
                    (weight(position) * i32::from(low), weight(position) * i32::from(high));
                least += a.min(b);
                most += a.max(b);
            }
            (least..=most).contains(&self.value)
        };
        match self.logic() {
            Logic::Distinct | Logic::Digits(_) | Logic::Relation(_) => true,
            Logic::Sum(weights) => within(&|position| weights.of(position)),
            Logic::Cage => within(&|_| 1),
            Logic::Sets(sets) => {
                let used = Tally::of(digits.clone()).seen;
                sets.matching(digits.len(), self.value).any(|set| used & !set == 0)
            }
            Logic::Machine(machine) => digits
                .take_while(|&digit| digit != 0)
                .try_fold(0, |state, digit| machine.step(state, digit))
                .is_some_and(|state| !is_full || machine.value(state) == Some(self.value)),
            Logic::Sandwich(ends) => {
                filling(digits, ends).map_or(!is_full, |sum| sum == self.value)
            }
        }
    }
}

/// The sum between the two `ends`, if both are there and no cell between them is empty.
pub(super) fn filling(digits: impl Iterator<Item = u8>, ends: u16) -> Option<i32> {
    let mut sum = None;
    for digit in digits {
        match (sum, ends & bit(digit) != 0) {
            (Some(_), true) => return sum,
            (Some(_), false) if digit == 0 => return None,
            (Some(so_far), false) => sum = Some(so_far + i32::from(digit)),
            (None, is_end) => sum = is_end.then_some(0),
        }
    }
    None
}

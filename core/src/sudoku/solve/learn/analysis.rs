//! From a dead end to a nogood that has one cell left of the last guess's consequences (the first
//! unique implication point).

use super::super::Carved;
use super::super::cells::CellSet;
use super::Learner;
use super::clauses::Literal;
use super::history::Cause;
use super::propagate::Conflict;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::{Arena, Budget};

/// How many causes deep a removal may follow from the others of a nogood, and be dropped.
const DEPTH: u8 = 6;

/// Removals that cannot all be.
pub(super) struct Nogood<'w> {
    /// The digits that each cell loses.
    pub(super) lost: &'w mut [u16],
    /// The removals that are known to follow from those, and those that are not found to.
    implied: &'w mut [u16],
    essential: &'w mut [u16],
    /// Not 0 for the cells whose activity it has raised.
    is_bumped: &'w mut [u8],
    /// The literals of the clause that it comes to.
    pub(super) literals: &'w mut [u32],
}

impl<'w> Nogood<'w> {
    pub(super) const fn memory(area: usize) -> usize {
        3 * Arena::bytes_for::<u16>(area)
            + Arena::bytes_for::<u8>(area)
            + Arena::bytes_for::<u32>(area)
    }

    pub(super) fn carve(arena: &mut Arena<'w>, area: usize) -> Carved<Self> {
        let (lost, implied, essential) = (arena.take(area)?, arena.take(area)?, arena.take(area)?);
        Ok(Self {
            lost,
            implied,
            essential,
            is_bumped: arena.take(area)?,
            literals: arena.take(area)?,
        })
    }
}

/// The cells of a nogood that lose a digit at its highest `level`.
pub(super) struct Front<const BLOCKS: usize> {
    level: u16,
    cells: CellSet<BLOCKS>,
}

impl<const BLOCKS: usize> Learner<'_, '_, BLOCKS> {
    /// Learns from `conflict`, jumps back to where that would have helped, and heeds it there. Returns
    /// `None` if no guess is to blame.
    pub(super) fn learn(&mut self, conflict: Conflict, budget: &mut Budget) -> Option<()> {
        self.nogood.lost.fill(0);
        self.nogood.is_bumped.fill(0);
        let mut front = Front { level: self.state.level, cells: CellSet::EMPTY };
        let mut place = self.engine.domains.counts.removals;
        self.explain_conflict(conflict, &mut front, budget);
        let pivot = loop {
            if front.cells.is_empty() {
                front = self.highest_front()?;
            }
            place = place.checked_sub(1)?;
            let candidate = self.engine.domains.removed(place);
            let (cell, digit) = (candidate.cell(), candidate.digit());
            if self.nogood.lost.at(cell) >> digit & 1 == 0 {
                continue;
            }
            if front.cells.size() == 1 && self.outlives(cell, place) {
                break cell;
            }
            self.explain_removal(cell, digit, &mut front, budget);
            if self.latest(cell).is_none_or(|(level, _)| level < front.level) {
                front.cells = front.cells - CellSet::of([cell]);
            }
        };
        self.shorten(pivot, budget);
        self.assert(pivot)
    }

    /// Adds to the nogood that `cell` loses `digits`.
    #[inline]
    pub(super) fn blame(&mut self, cell: u16, digits: u16, front: &mut Front<BLOCKS>) {
        let (known, digits) = (self.nogood.lost.at(cell), digits & self.root.at(cell));
        if digits & !known == 0 {
            return;
        }
        self.nogood.lost.put(cell, known | digits);
        let bump = self.state.bump;
        let Some(activity) = self.activities.get_mut(usize::from(cell)) else { return };
        if self.nogood.is_bumped.at(cell) == 0 {
            activity.whole += bump;
            self.nogood.is_bumped.put(cell, 1);
        }
        let share = bump / u64::from(digits.count_ones().max(1));
        for digit in (digits & !known).ones() {
            activity.digits.update(digit, |it| *it += share);
            if self.history.of(cell, digit).level == front.level {
                front.cells.insert(cell);
            }
        }
    }

    /// The level and the digit of the last of the nogood's removals from `cell`.
    fn latest(&self, cell: u16) -> Option<(u16, usize)> {
        let digit =
            self.nogood.lost.at(cell).ones().max_by_key(|&it| self.history.of(cell, it).place)?;
        Some((self.history.of(cell, digit).level, digit))
    }

    fn highest_front(&self) -> Option<Front<BLOCKS>> {
        let level_of = |cell| self.latest(cell).map(|(level, _)| level);
        let level = self.engine.domains.cells().filter_map(level_of).max()?;
        let cells = self.engine.domains.cells().filter(|&cell| level_of(cell) == Some(level));
        Some(Front { level, cells: CellSet::of(cells) })
    }

    /// Whether `cell` had a candidate outside the nogood after the removal at `place`. Otherwise a clause
    /// that ended with it might remove nothing.
    fn outlives(&self, cell: u16, place: u16) -> bool {
        let others = self.root.at(cell) & !self.nogood.lost.at(cell);
        others & self.engine.domains.masks.at(cell) != 0
            || others.ones().any(|digit| self.history.of(cell, digit).place > place)
    }

    /// Drops the removals that follow from the others.
    fn shorten(&mut self, pivot: u16, budget: &mut Budget) {
        self.nogood.implied.copy_from(self.nogood.lost);
        self.nogood.essential.fill(0);
        for cell in self.engine.domains.cells().filter(|&cell| cell != pivot) {
            for digit in self.nogood.lost.at(cell).ones() {
                budget.charge(10);
                if self.follows(cell, digit, DEPTH) {
                    self.nogood.lost.update(cell, |lost| *lost ^= 1 << digit);
                }
            }
        }
    }

    /// Whether the cause of a removal rests on nothing but the nogood.
    fn follows(&mut self, cell: u16, digit: usize, depth: u8) -> bool {
        let cause = self.history.of(cell, digit).cause();
        self.all_of_reason(cause, Some((cell, 1 << digit)), |this, cell, digits| {
            let unknown = digits & this.root.at(cell) & !this.nogood.implied.at(cell);
            unknown == 0
                || depth > 0
                    && unknown & this.nogood.essential.at(cell) == 0
                    && unknown.ones().all(|digit| {
                        let follows = this.follows(cell, digit, depth - 1);
                        let known = if follows {
                            &mut this.nogood.implied
                        } else {
                            &mut this.nogood.essential
                        };
                        known.update(cell, |digits| *digits |= 1 << digit);
                        follows
                    })
        })
    }

    /// Keeps the nogood as a clause, and goes back to the level at which it narrows `pivot`.
    fn assert(&mut self, pivot: u16) -> Option<()> {
        let (mut length, mut levels, mut second) = (1, 0_u128, (0, 0));
        let digits = self.nogood.lost.at(pivot);
        self.nogood.literals.put(0_usize, Literal::new(pivot, digits).0);
        for cell in self.engine.domains.cells().filter(|&cell| cell != pivot) {
            let Some((level, digit)) = self.latest(cell) else { continue };
            self.nogood.literals.put(length, Literal::new(cell, self.nogood.lost.at(cell)).0);
            if level > second.0 {
                second = (level, digit);
                self.nogood.literals.exchange(1_usize, length);
            }
            levels |= 1 << (level % 128);
            length += 1;
        }
        self.jump_to(second.0);
        let start = self.engine.domains.counts.removals;
        let mut cause = Cause::Guess;
        if length > 1 {
            let first = (digits & self.engine.domains.masks.at(pivot)).trailing_zeros() as usize;
            let (literals, glue) = (self.nogood.literals.span(0..length), levels.count_ones());
            cause = Cause::Clause(self.clauses.add(
                &mut self.state.clauses,
                literals,
                [first, second.1],
                glue,
            ));
        }
        let outcome = self.engine.domains.keep(pivot, digits);
        self.note(cause, start, outcome).ok()
    }
}

//! A mine map in the making, and the local search that keeps it within the rules.

use crate::mines::board::{Cells, Source};
use crate::mines::deduce::mark::{KNOWN, LAID, MOVED, PINNED, SUSPECT};
use crate::mines::deduce::{Knowledge, Marked};
use crate::mines::rules::MAX_SHAPE;
use crate::mines::sets::{only, up_to};
use crate::random::{self, XorShiftRng};
use crate::{Budget, Cell};

/// The cells that one piece of work scatters mines on.
const SCATTERED_AT_ONCE: u16 = 64;
/// The most cells that are looked at for one that can mend the number of mines.
const SAMPLES_FOR_TOTAL: u32 = 200;

/// What a flip costs.
mod cost {
    /// If deductions have used the cell.
    pub const KNOWN: i32 = 4;
    /// For each mine by which it takes an area further from its limit.
    pub const STRAIN: i32 = 8;
    /// If it undoes the flip before.
    pub const REPEAT: i32 = 16;
    /// A random cost below this gets the search out of a dead end.
    pub const NOISE: u16 = 10;
}

pub(super) struct Layout<'w> {
    /// The map is in the `LAID` marks. Holes are `PINNED`, and so is the start.
    pub known: Knowledge<'w>,
    pub draft: &'w mut Draft,
    pub rng: &'w mut XorShiftRng,
    /// Of the piece of work in hand.
    pub budget: Budget,
}

/// What a [`Layout`] keeps outside the arena, from one step to the next.
#[derive(Default)]
pub(super) struct Draft {
    /// The mines beyond the board's number.
    surplus: i32,
    /// While scattering: the cells to come that may take a mine.
    pub room: u16,
    suspects: Marked<SUSPECT>,
    /// The cells that a repair has pinned for the time being.
    pub held: Cells,
    /// The cells that are not holes.
    pub playable: u16,
    last_flipped: Option<u16>,
}

/// A uniformly random number below `bound`.
pub(super) fn below(rng: &mut XorShiftRng, bound: u16) -> u16 {
    random::below(rng, bound.into()) as u16
}

impl Layout<'_> {
    /// Takes every mine away, and spares `start` and, for an `opening`, its neighbours.
    pub fn clear(&mut self, start: u16, opening: bool) {
        let Self { known, draft, .. } = self;
        known.forget(0);
        (draft.playable, draft.suspects) = (known.state.unknown, Marked::default());
        (draft.room, draft.surplus) = (draft.playable.saturating_sub(1), -known.state.mines_left);
        draft.held.clear();
        known.set(start, PINNED);
        if opening {
            for &cell in known.board.neighbors(start, &mut Cells::new()) {
                known.set(cell, PINNED);
                draft.room = draft.room.saturating_sub(1);
            }
        }
    }

    /// Lays mines uniformly on some cells `from` this one on, and returns the next if there is one.
    pub fn scatter(&mut self, from: u16) -> Option<u16> {
        let Self { known, draft, .. } = self;
        let end = known.board.area().min(from + SCATTERED_AT_ONCE);
        for cell in from..end {
            if known.has(cell, KNOWN | PINNED) {
                known.set(cell, PINNED);
            } else {
                let mine = i32::from(below(self.rng, draft.room)) < -draft.surplus;
                known.set(cell, if mine { LAID } else { 0 });
                (draft.room, draft.surplus) =
                    (draft.room.saturating_sub(1), draft.surplus + i32::from(mine));
            }
            if known.board.rules.has_limits() {
                draft.suspects.insert(known.marks, cell);
            }
        }
        self.budget.charge(2 * u32::from(end - from));
        (end < known.board.area()).then_some(end)
    }

    /// Adds or removes the mine in `cell`.
    pub fn flip(&mut self, cell: u16) {
        self.known.toggle(cell, LAID | MOVED);
        self.draft.surplus += if self.known.has(cell, LAID) { 1 } else { -1 };
        self.known.reconsider(cell);
        if self.known.board.rules.has_limits() {
            self.draft.suspects.insert(self.known.marks, cell);
        }
        self.draft.last_flipped = Some(cell);
    }

    /// Keeps the flips since the last call, or takes them back.
    pub fn conclude_trial(&mut self, keep: bool) {
        let undone = if keep { MOVED } else { MOVED | LAID };
        let moved = self.known.marks.iter_mut().filter(|word| **word & MOVED != 0);
        moved.for_each(|word| *word ^= undone);
    }

    /// Unpins what a repair held.
    pub fn release(&mut self) {
        while let Some(cell) = self.draft.held.pop() {
            self.known.unset(cell, PINNED);
        }
    }

    pub fn is_settled(&self) -> bool {
        self.draft.surplus == 0 && self.draft.suspects.is_empty()
    }

    /// Takes a step towards the limits and the number of mines. Tells whether something was amiss.
    #[inline(never)]
    pub fn settle(&mut self) -> bool {
        let flip = match self.draft.suspects.take(self.known.marks) {
            None => self.pick_for_total(),
            Some(cell) => {
                let Some(area) = self.broken_area(cell) else { return false };
                self.draft.suspects.insert(self.known.marks, cell);
                self.pick_within(area)
            }
        };
        match flip {
            Some(cell) => self.flip(cell),
            None => self.release(),
        }
        true
    }

    fn broken_area(&mut self, cell: u16) -> Option<Source> {
        self.known
            .board
            .areas_through(cell)
            .find(|&area| self.shortfall(area, &mut Cells::new()) != 0)
    }

    /// The mines to add to `area`, or to remove if negative, to reach a count that it allows.
    fn shortfall(&mut self, area: Source, cells: &mut Cells) -> i32 {
        self.budget.charge(6);
        let allowed = self.known.board.members(area, cells);
        let mines = cells.iter().filter(|&&cell| self.known.has(cell, LAID)).count();
        // Of two counts that are as near, the one that helps the total is tried first.
        let sign = if self.draft.surplus <= 0 { 1 } else { -1 };
        let mut change = 0;
        while allowed & up_to(cells.len()) & only(mines as i32 + change) == 0
            && change.abs() <= MAX_SHAPE as i32
        {
            change = if change * sign > 0 { -change } else { sign - change };
        }
        change
    }

    /// How far the areas through `cell` are from their limits.
    fn strain(&mut self, cell: u16) -> i32 {
        let areas = self.known.board.areas_through(cell);
        areas.map(|area| self.shortfall(area, &mut Cells::new()).abs()).sum()
    }

    /// What flipping `cell` would add to that.
    pub fn added_strain(&mut self, cell: u16) -> i32 {
        let before = self.strain(cell);
        self.known.toggle(cell, LAID);
        let after = self.strain(cell);
        self.known.toggle(cell, LAID);
        after - before
    }

    /// How bad it is to flip `cell`: for the limits first, then for the deductions made so far.
    fn cost(&mut self, cell: u16) -> i32 {
        let mut cost = cost::KNOWN * i32::from(self.known.has(cell, KNOWN));
        if self.known.board.rules.has_limits() {
            cost +=
                cost::STRAIN * self.added_strain(cell) + i32::from(below(self.rng, cost::NOISE));
            cost += cost::REPEAT * i32::from(self.draft.last_flipped == Some(cell));
        }
        cost
    }

    fn can_become(&self, cell: u16, mine: bool) -> bool {
        !self.known.has(cell, PINNED) && self.known.has(cell, LAID) != mine
    }

    fn pick_within(&mut self, area: Source) -> Option<u16> {
        let mut cells = Cells::new();
        let mine = self.shortfall(area, &mut cells) > 0;
        cells.retain(|&cell| self.can_become(cell, mine));
        cells.iter().copied().min_by_key(|&cell| self.cost(cell))
    }

    /// Samples the whole board, so that what a repair displaces does not gather anywhere.
    fn pick_for_total(&mut self) -> Option<u16> {
        let mut best = None;
        for _ in 0..SAMPLES_FOR_TOTAL {
            self.budget.charge(1);
            let cell = below(self.rng, self.known.board.area());
            if self.can_become(cell, self.draft.surplus < 0) {
                let candidate = (self.cost(cell), cell);
                best = best.filter(|&(cost, _)| cost <= candidate.0).or(Some(candidate));
                if candidate.0 < cost::KNOWN {
                    break;
                }
            }
        }
        best.map(|(_, cell)| cell)
    }

    /// Proposes to swap two cells, or the sides of a rectangle, and does so if the limits allow. A
    /// swap is as likely as its reverse, so the layout tends to a uniformly random one.
    #[inline(never)]
    pub fn mix(&mut self) {
        let board = self.known.board;
        let [a, b] = [below(self.rng, board.area()), below(self.rng, board.area())];
        let corner =
            |row, column| board.index(Cell::new(board.cell(row).row, board.cell(column).column));
        let swaps: &[[u16; 2]] = if below(self.rng, 2) == 0 {
            &[[a, b]]
        } else {
            &[[a, corner(a, b)], [b, corner(b, a)]]
        };
        let differ = |&[a, b]: &[u16; 2]| self.known.has(a, LAID) != self.known.has(b, LAID);
        let cells = swaps.as_flattened();
        if !swaps.iter().all(differ) || cells.iter().any(|&cell| self.known.has(cell, PINNED)) {
            return;
        }
        cells.iter().for_each(|&cell| self.known.toggle(cell, LAID));
        if cells.iter().any(|&cell| self.broken_area(cell).is_some()) {
            cells.iter().for_each(|&cell| self.known.toggle(cell, LAID));
        }
    }
}

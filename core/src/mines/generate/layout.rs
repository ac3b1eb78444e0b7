//! A mine map in the making, and how far it is from its limits.

use super::settle::Settling;
use crate::mines::areas::Areas;
use crate::mines::board::{Cells, Source, holds};
use crate::mines::deduce::mark::{KNOWN, LAID, MOVED, PINNED, SUSPECT};
use crate::mines::deduce::{Knowledge, Marked};
use crate::mines::rules::MAX_SHAPE;
use crate::mines::sets::up_to;
use crate::random::{self, XorShiftRng};
use crate::task::done;
use crate::{Budget, Progress};

/// The cells that one piece of work scatters mines on.
const SCATTERED_AT_ONCE: u16 = 64;

pub(super) struct Layout<'w> {
    /// The map is in the `LAID` marks. Holes are `PINNED`, and so is the start.
    pub known: Knowledge<'w>,
    pub draft: &'w mut Draft,
    pub rng: &'w mut XorShiftRng,
}

/// What a [`Layout`] keeps outside the arena, from one step to the next.
#[derive(Default)]
pub(super) struct Draft {
    /// The mines beyond the board's number.
    pub surplus: i32,
    /// While scattering: the cells to come that may take a mine.
    pub room: u16,
    pub suspects: Marked<SUSPECT>,
    /// The cells that a repair has pinned for the time being.
    pub held: Cells,
    /// The cells that are not holes.
    pub playable: u16,
    pub last_flipped: Option<u16>,
    pub settling: Settling,
    /// How far the question in hand has come with the areas through its cell, and their strain.
    survey: (Areas, i32),
}

/// A uniformly random number below `bound`.
pub(super) fn below(rng: &mut XorShiftRng, bound: u16) -> u16 {
    random::below(rng, bound.into()) as u16
}

impl Layout<'_> {
    /// Takes every mine away, and spares `start` and, for an `opening`, its neighbours.
    pub fn clear(&mut self, start: u16, opening: bool, budget: &mut Budget) {
        let Self { known, draft, .. } = self;
        budget.charge(known.board.steps_per_pass() + known.board.steps_per_look());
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
    pub fn scatter(&mut self, from: u16, budget: &mut Budget) -> Option<u16> {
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
        budget.charge(2 * u32::from(end - from));
        (end < known.board.area()).then_some(end)
    }

    /// Adds or removes the mine in `cell`.
    pub fn flip(&mut self, cell: u16, budget: &mut Budget) {
        budget.charge(1 + self.known.board.steps_per_look());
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

    /// An area through `cell` that breaks its limit, and whether it wants more mines. After a pause,
    /// the same must be asked again.
    pub fn broken_area(
        &mut self,
        cell: u16,
        budget: &mut Budget,
    ) -> Progress<Option<(Source, bool)>> {
        while let Some((area, [shortfall, _])) = done!(self.next_area(cell, budget)) {
            if shortfall != 0 {
                self.draft.survey = Default::default();
                return Progress::Done(Some((area, shortfall > 0)));
            }
        }
        self.draft.survey = Default::default();
        Progress::Done(None)
    }

    /// Likewise, how much further from their limits flipping `cell` would take its areas.
    pub fn added_strain(&mut self, cell: u16, budget: &mut Budget) -> Progress<i32> {
        while let Some((_, [before, after])) = done!(self.next_area(cell, budget)) {
            self.draft.survey.1 += after.abs() - before.abs();
        }
        Progress::Done(core::mem::take(&mut self.draft.survey).1)
    }

    /// The next area through `cell`, with its shortfall as it is and if the cell were flipped.
    #[inline(never)]
    fn next_area(
        &mut self,
        cell: u16,
        budget: &mut Budget,
    ) -> Progress<Option<(Source, [i32; 2])>> {
        if budget.is_spent() {
            return Progress::Paused;
        }
        let Self { known, draft, .. } = self;
        Progress::Done(draft.survey.0.next(&known.board, cell, 0, budget).map(|area| {
            let mut cells = Cells::new();
            let allowed = known.board.members(area, &mut cells, budget) & up_to(cells.len());
            let mines = cells.iter().filter(|&&cell| known.has(cell, LAID)).count() as u32;
            let flipped = match holds(&cells, cell) {
                true if known.has(cell, LAID) => mines - 1,
                is_member => mines + u32::from(is_member),
            };
            budget.charge(2);
            (area, [mines, flipped].map(|mines| shortfall(allowed, mines, draft.surplus <= 0)))
        }))
    }
}

/// The mines to add, or to remove if negative, to come to one of the set of `allowed` counts. Of two
/// that are as near, it takes the higher if the board `lacks_mines`.
fn shortfall(allowed: u64, mines: u32, lacks_mines: bool) -> i32 {
    let too_far = MAX_SHAPE as u32 + 1;
    let above = allowed >> mines;
    if above & 1 == 1 {
        return 0;
    }
    let (up, down) = (
        above.trailing_zeros().min(too_far),
        (allowed << (63 - mines)).leading_zeros().min(too_far),
    );
    if up < down + u32::from(lacks_mines) { up as i32 } else { -(down as i32) }
}

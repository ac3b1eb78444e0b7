//! Tracing a contradiction back to the steps that it rests on.

use super::{Cause, NEEDED, Step, Walk};
use crate::slices::Slice;
use crate::sudoku::hint::scratch::{Scratch, gather};
use crate::sudoku::scratch::with_copy;

impl Walk<'_, '_, '_> {
    /// Looks at one more step, going backwards.
    pub(super) fn trace(&mut self) -> Option<bool> {
        if let Some((rule, place)) = self.trail.traced_rule.zip(self.trail.doubted_place) {
            self.trail.doubted_place = self.doubt(rule, place.into()).map(|()| place + 1);
            self.trail.traced_rule = self.trail.doubted_place.and(Some(rule));
            return None;
        }
        let Some(index) = self.trail.next.checked_sub(1) else { return Some(true) };
        let step = self.scratch.trail.at(index);
        // What one use of a constraint removes rests on what came before, not on each other.
        if self.trail.traced_rule.is_some_and(|traced| Some(traced) != step.rule()) {
            self.trail.doubted_place = Some(0);
            return None;
        }
        self.trail.next = index;
        let needed = if step.places() { &self.scratch.on } else { &self.scratch.off };
        if needed.at(step.cell()) >> step.digit() & 1 != 0 {
            self.scratch.trail.update(index, |step| step.0 |= NEEDED);
            self.trail.traced_rule = step.rule();
            self.need_grounds(step);
        }
        None
    }

    /// Marks what the cell at `place` of a constraint had lost as needed, unless the constraint does
    /// as much without that. `None` once it has no more cells.
    fn doubt(&mut self, rule: u16, place: usize) -> Option<()> {
        let (board, scratch, trail) = (self.board, &mut *self.scratch, &*self.trail);
        let constraint = scratch.constraints.get(rule.into())?;
        let (cells, demand) = (constraint.indices(), constraint.demand());
        if place == 0 {
            scratch.changed.fill(0);
            for step in scratch.trail.span(0..trail.next).iter().filter(|step| !step.places()) {
                scratch.changed.update(step.cell(), |lost| *lost |= 1 << step.digit());
            }
            gather(scratch.grid, cells, |cell| board.candidates(cell) & !scratch.changed.at(cell));
            scratch.cost += trail.next as u32 / 4;
        }
        let cell = { cells }.nth(place)?;
        let (left, all) = (scratch.grid.at(place), board.candidates(cell.into()));
        scratch.grid.put(place, all);
        let own = scratch
            .trail
            .span(trail.next..trail.length)
            .iter()
            .take_while(|it| it.rule() == Some(rule));
        let does_as_much = |masks: &mut [u16]| {
            let is_gone = |step: &Step, masks: &[u16]| {
                let mut places = cells.zip(masks).filter(|it| step.cell() == it.0.into());
                step.0 & NEEDED == 0 || places.any(|(_, mask)| mask >> step.digit() & 1 == 0)
            };
            demand.narrow(masks).is_none()
                || trail.next < trail.length && own.clone().all(|it| is_gone(it, masks))
        };
        if left != all {
            scratch.cost += demand.steps();
            if !with_copy(scratch.grid.span(0..cells.len()).iter().copied(), does_as_much) {
                scratch.grid.put(place, left);
                scratch.off.update(cell, |needed| *needed |= all & !left);
            }
        }
        Some(())
    }

    /// Marks the steps that `step` follows from as needed.
    pub(super) fn need_grounds(&mut self, step: Step) {
        let (cell, detail) = (step.cell(), step.detail());
        let (Scratch { on, off, .. }, digit) = (&mut *self.scratch, 1 << step.digit());
        match step.cause() {
            Cause::Assumed | Cause::Rule => {}
            Cause::LastDigit => off.update(cell, |set| *set |= !digit),
            Cause::LastPlace => {
                let others =
                    self.board.cells(detail.into()).iter().filter(|&&it| cell != it.into());
                others.for_each(|&other| off.update(other, |set| *set |= digit));
            }
            Cause::Holds => on.update(cell, |set| *set |= 1 << detail),
            Cause::Sees => on.update(detail, |set| *set |= digit),
        }
    }
}

//! Changes a layout where deduction is stuck.

use super::layout::{Layout, below};
use crate::mines::board::{Cells, Source};
use crate::mines::deduce::mark::{CLUE, KNOWN, LAID, MINE, PINNED};
use crate::mines::deduce::{Condition, find_from};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

/// How many stuck clues are weighed, to find one that a small change frees.
const SAMPLES: u8 = 4;

/// How far a repair has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Repair {
    samples: u8,
    /// The fewest flips that a clue has needed, and that clue.
    best: Option<(u8, u16)>,
    /// Its unknown cells that have had their turn, and whether any has been flipped.
    passed: u8,
    has_flipped: bool,
}

impl Layout<'_> {
    /// Makes the unknown neighbours of some clue all mines or all safe, which it then shows.
    #[inline(never)]
    pub fn repair(&mut self, repair: &mut Repair, budget: &mut Budget) -> Progress<()> {
        let known = &self.known;
        // Filling a clue draws mines from the unknown part, and clearing one pushes them there. To
        // do whichever brings that part back to the board's density keeps the spread even.
        let fill = known.state.mines_left.unsigned_abs() * u32::from(self.draft.playable)
            > u32::from(known.board.mines) * u32::from(known.state.unknown);
        let mut condition = Condition::default();
        while repair.samples < SAMPLES {
            let from = below(self.rng, known.board.area());
            let Some(clue) = find_from(known.marks, from.into(), CLUE, budget) else { break };
            budget.charge(2 + known.read(Source::clue(clue as u16), &mut condition));
            let flips =
                condition.cells.iter().filter(|&&cell| known.has(cell, LAID) != fill).count() as u8;
            repair.best =
                repair.best.filter(|&(fewest, _)| fewest <= flips).or(Some((flips, clue as u16)));
            repair.samples += 1;
            if budget.is_spent() {
                return Progress::Paused;
            }
        }
        let Some((flips, clue)) = repair.best else {
            self.breach(budget);
            return Progress::Done(());
        };
        let steps = known.read(Source::clue(clue), &mut condition);
        let cells = condition.cells.as_slice();
        if flips > 0 && known.board.rules.is_truthful() {
            done!(self.fill(cells, fill, repair, budget));
        }
        if !repair.has_flipped {
            // A full or empty neighbourhood is forbidden here, or does not show.
            self.release();
            let cell = cells.at(below(self.rng, cells.len() as u16));
            self.change(cell, None, budget);
        }
        budget.charge(steps);
        Progress::Done(())
    }

    /// Makes `cells` mines or not, as far as that strains no limit.
    fn fill(
        &mut self,
        cells: &[u16],
        mine: bool,
        repair: &mut Repair,
        budget: &mut Budget,
    ) -> Progress<()> {
        while let Some(&cell) = cells.get(usize::from(repair.passed)) {
            let flips = self.known.has(cell, LAID) != mine;
            if !flips || done!(self.added_strain(cell, budget)) <= 0 {
                self.change(cell, Some(mine), budget);
                repair.has_flipped |= flips;
            }
            repair.passed += 1;
        }
        Progress::Done(())
    }

    /// No clue reaches the unknown cells: takes a mine out of the wall around them.
    fn breach(&mut self, budget: &mut Budget) {
        let known = &self.known;
        let (area, from) = (known.board.area(), below(self.rng, known.board.area()));
        budget.charge(u32::from(area) / 8 + known.board.steps_per_look());
        let unknown = (from..area).chain(0..from).find(|&cell| !known.has(cell, KNOWN));
        let Some(cell) = unknown else { return };
        let mut watchers = Cells::new();
        known.board.watchers(cell, &mut watchers);
        match watchers.get(usize::from(below(self.rng, watchers.len() as u16))) {
            Some(&wall) if known.has(wall, MINE) => self.change(wall, None, budget),
            Some(_) => {}
            // No number can ever count this cell, so only the total can tell what it is.
            None => self.change(cell, None, budget),
        }
    }

    /// Makes `cell` a mine or not, or flips it, and holds it so while the layout settles.
    fn change(&mut self, cell: u16, mine: Option<bool>, budget: &mut Budget) {
        if self.known.has(cell, PINNED) || self.draft.held.push(cell).is_err() {
            return;
        }
        self.known.set(cell, PINNED);
        if mine != Some(self.known.has(cell, LAID)) {
            self.flip(cell, budget);
        }
    }
}

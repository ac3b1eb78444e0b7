//! Changes a layout where deduction is stuck.

use super::layout::{Layout, below};
use crate::mines::board::{Cells, Source};
use crate::mines::deduce::mark::{CLUE, KNOWN, LAID, MINE, PINNED};
use crate::mines::deduce::{Condition, find_from};
use crate::slices::Slice;

/// How many stuck clues are weighed, to find one that a small change frees.
const SAMPLES: usize = 4;

impl Layout<'_> {
    /// Makes the unknown neighbours of some clue all mines or all safe, which it then shows.
    #[inline(never)]
    pub fn repair(&mut self) {
        let known = &self.known;
        // Filling a clue draws mines from the unknown part, and clearing one pushes them there. To
        // do whichever brings that part back to the board's density keeps the spread even.
        let fill = known.state.mines_left.unsigned_abs() * u32::from(self.draft.playable)
            > u32::from(known.board.mines) * u32::from(known.state.unknown);
        let (mut condition, mut best) = (Condition::default(), None);
        for _ in 0..SAMPLES {
            let from = below(self.rng, known.board.area());
            let Some(clue) = find_from(known.marks, from.into(), CLUE) else { break };
            let clue = clue as u16;
            self.budget.charge(6 + u32::from(clue.abs_diff(from)) / 32);
            known.read(Source::clue(clue), &mut condition);
            let changes =
                condition.cells.iter().filter(|&&cell| known.has(cell, LAID) != fill).count();
            best = best.filter(|&(fewest, _)| fewest <= changes).or(Some((changes, clue)));
        }
        let Some((changes, clue)) = best else { return self.breach() };
        known.read(Source::clue(clue), &mut condition);
        let cells = condition.cells.as_slice();
        self.budget.charge(6 * cells.len() as u32);
        let mut changed = false;
        if changes > 0 && self.known.board.rules.is_truthful() {
            for &cell in cells {
                let flips = self.known.has(cell, LAID) != fill;
                if !flips || self.added_strain(cell) <= 0 {
                    self.change(cell, Some(fill));
                    changed |= flips;
                }
            }
        }
        if !changed {
            // A full or empty neighbourhood is forbidden here, or does not show.
            self.release();
            let cell = cells.at(below(self.rng, cells.len() as u16));
            self.change(cell, None);
        }
    }

    /// No clue reaches the unknown cells: takes a mine out of the wall around them.
    fn breach(&mut self) {
        let known = &self.known;
        let (area, from) = (known.board.area(), below(self.rng, known.board.area()));
        self.budget.charge(u32::from(area) / 8);
        let unknown = (from..area).chain(0..from).find(|&cell| !known.has(cell, KNOWN));
        let Some(cell) = unknown else { return };
        let mut watchers = Cells::new();
        known.board.watchers(cell, &mut watchers);
        match watchers.get(usize::from(below(self.rng, watchers.len() as u16))) {
            Some(&wall) if known.has(wall, MINE) => self.change(wall, None),
            Some(_) => {}
            // No number can ever count this cell, so only the total can tell what it is.
            None => self.change(cell, None),
        }
    }

    /// Makes `cell` a mine or not, or flips it, and holds it so while the layout settles.
    fn change(&mut self, cell: u16, mine: Option<bool>) {
        if self.known.has(cell, PINNED) || self.draft.held.push(cell).is_err() {
            return;
        }
        self.known.set(cell, PINNED);
        if mine != Some(self.known.has(cell, LAID)) {
            self.flip(cell);
        }
    }
}

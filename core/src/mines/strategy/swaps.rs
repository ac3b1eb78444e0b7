//! Finds coin tosses: mines that could trade places with safe cells, and no number would change.
//!
//! That takes a swap which every open cell sees as no change, and mines in all the covered cells
//! that would see one. Pairs, boxes and chains of pairs are all of this kind.

use super::Planner;
use crate::mines::board::Cells;
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{KNOWN, MINE, OPEN};
use crate::mines::solve::Goal;
use crate::slices::{Append, Slice};

/// The most cells in a swap, and so the depth of the search.
const LONGEST: usize = 12;
/// Beyond this many cells, a swap grows only where a clue leaves no choice.
const BOX: usize = 4;
/// The most covered cells that must turn out to be mines.
const MOST_WALLS: usize = 3;
/// Swaps that seem less likely than this are not counted.
const UNLIKELY: f32 = 0.004;

/// Cells that trade places, each with whether it is a mine before the trade.
type Swap = heapless::Vec<(u16, bool), LONGEST>;
/// The swaps counted from one seed, each as the sum of a hash of its cells.
type Seen = heapless::Vec<u32, 16>;

impl Planner<'_> {
    /// Credits each cell with the coin tosses that guessing it would spare. Returns a cell that is
    /// safe unless it is part of one: nothing is gained by putting that guess off.
    pub(super) fn find_coin_tosses(&mut self) -> Option<u16> {
        if !self.known.board.rules.is_plain() {
            return None;
        }
        let known = self.known;
        let mut seeds = (0..known.board.area()).filter(|&cell| known.is_frontier(cell));
        seeds.find_map(|seed| self.extend(&mut Swap::new(), (seed, true), &mut Seen::new()))
    }

    /// Tries `swap` with one more cell.
    fn extend(
        &mut self,
        swap: &mut Swap,
        (cell, mine): (u16, bool),
        seen: &mut Seen,
    ) -> Option<u16> {
        // A swap is found from the first of its cells that a clue touches.
        let early =
            swap.first().is_some_and(|&(seed, _)| cell < seed && self.known.is_frontier(cell));
        if early || self.known.has(cell, KNOWN) || holds(swap, cell) {
            return None;
        }
        self.allowance.spend(100)?;
        swap.push((cell, mine)).ok()?;
        let found = self.complete(swap, seen);
        swap.pop();
        found
    }

    fn complete(&mut self, swap: &mut Swap, seen: &mut Seen) -> Option<u16> {
        let (known, mut walls) = (self.known, heapless::Vec::<u16, { MOST_WALLS + 1 }>::new());
        for (watcher, change) in changes(known, swap)? {
            if change != 0 && known.has(watcher, OPEN) {
                let mut cells = Cells::new();
                known.board.neighbors(watcher, &mut cells);
                cells.retain(|&cell| !known.has(cell, KNOWN) && !holds(swap, cell));
                if swap.len() >= BOX && cells.len() != 1 {
                    return None;
                }
                return cells.iter().find_map(|&cell| self.extend(swap, (cell, change < 0), seen));
            }
            if change != 0 && !known.has(watcher, MINE) && !holds(swap, watcher) && !walls.is_full()
            {
                walls.append(watcher);
            }
        }
        let mines = swap.iter().filter(|&&(_, mine)| mine).count();
        if 2 * mines == swap.len()
            && walls.len() <= MOST_WALLS
            && let Some(cell) = self.weigh(swap, &walls, seen)
        {
            return Some(cell);
        }
        if swap.len() >= BOX {
            return None;
        }
        // In a box, each cell is next to all the others.
        let mut cells = Cells::new();
        known.board.neighbors(swap.first()?.0, &mut cells);
        for &(member, _) in swap.iter().skip(1) {
            let mut neighbors = Cells::new();
            known.board.neighbors(member, &mut neighbors);
            cells.retain(|cell| neighbors.contains(cell));
        }
        cells.iter().find_map(|&cell| self.extend(swap, (cell, 2 * mines <= swap.len()), seen))
    }

    /// Counts how often `swap` is a coin toss with its first cell a mine, and credits its cells.
    fn weigh(&mut self, swap: &Swap, walls: &[u16], seen: &mut Seen) -> Option<u16> {
        let doubt = |&(cell, _): &(u16, bool)| self.risk(cell).min(1.0 - self.risk(cell));
        let at_most = swap.iter().map(doubt).fold(1.0, f32::min);
        let hash =
            |&(cell, mine): &(u16, bool)| (u32::from(cell) << 1 | u32::from(mine)).wrapping_pow(3);
        let name = swap.iter().map(hash).fold(0, u32::wrapping_add);
        let likelihood = at_most * walls.iter().map(|&wall| self.risk(wall)).product::<f32>();
        if likelihood < UNLIKELY || seen.contains(&name) || seen.push(name).is_err() {
            return None;
        }
        let cells = swap.iter().copied().chain(walls.iter().map(|&wall| (wall, true)));
        let assume = |known: &mut Knowledge<'_>| {
            cells.clone().for_each(|(cell, mine)| known.decide(cell, mine))
        };
        let share = self.suppose(Goal::Layouts, assume, |_| ())?.0 as f32;
        for (cell, _) in cells {
            self.spared.update(cell, |spared| *spared += share);
        }
        swap.iter().map(|&(cell, _)| cell).find(|&cell| share > self.risk(cell) * 0.999_99)
    }
}

fn holds(swap: &Swap, cell: u16) -> bool {
    swap.iter().any(|&(member, _)| member == cell)
}

/// Each cell that watches the swap, with the mines that it loses by it.
fn changes(known: &Knowledge<'_>, swap: &Swap) -> Option<heapless::Vec<(u16, i8), 96>> {
    let mut changes = heapless::Vec::<(u16, i8), 96>::new();
    for &(cell, mine) in swap {
        let lost = if mine { 1 } else { -1 };
        let mut watchers = Cells::new();
        known.board.watchers(cell, &mut watchers);
        for &watcher in watchers.iter().filter(|&&watcher| !known.has(watcher, MINE)) {
            match changes.iter_mut().find(|(other, _)| *other == watcher) {
                Some((_, change)) => *change += lost,
                None => changes.push((watcher, lost)).ok()?,
            }
        }
    }
    Some(changes)
}

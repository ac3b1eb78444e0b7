//! Perfect play over a list of all the layouts that remain.

use core::slice::IterMut;

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::{Allowance, Planner};
use crate::bits::Bits;
use crate::mines::board::{Cells, Source};
use crate::mines::deduce::mark::CLUE;
use crate::mines::deduce::{Condition, Knowledge};
use crate::mines::sets::{only, up_to};
use crate::mines::solve::Wide;
use crate::slices::Slice;

const MOST_LAYOUTS: f64 = 1000.0;
/// A layout is a set of at most this many cells. That also bounds the depth of both searches.
const MOST_CELLS: usize = 64;
/// The layouts that a search may look at, counting repeats.
const EFFORT: u32 = 2_000_000;
/// What a cell shows takes four bits, and this value is a mine.
const MINED: u32 = 15;

type Unknown = Vec<u16, MOST_CELLS>;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Layout {
    mines: u64,
    /// What each cell shows.
    words: [u32; 8],
}

/// An entry of the transposition table: a set of layouts wins exactly `wins`, or no more than that.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Memo {
    hash: u64,
    wins: u32,
    is_exact: u32,
}

impl Planner<'_> {
    pub(super) fn solve_endgame(&mut self) -> Option<u16> {
        let count = self.counter.layouts().share_of(Wide::ONE) + 0.5;
        if count > MOST_LAYOUTS || !self.known.board.rules.is_plain() {
            return None;
        }
        let count = count as usize;
        // Group by group, so that a clash shows early, and the free cells last.
        let mut cells = Unknown::new();
        self.unknown_cells().try_for_each(|cell| cells.push(cell)).ok()?;
        for end in 1..cells.len() {
            let group = |cell: &u16| self.known.link(*cell).wrapping_sub(1);
            let place = cells.span(0..end).partition_point(|it| group(it) <= group(&cells.at(end)));
            (place..end).for_each(|earlier| cells.exchange(earlier, end));
        }

        let mut arena = self.spare.lend();
        let (all, lists) = (arena.take(count).ok()?, arena.take(count * MOST_CELLS).ok()?);
        let (layouts, memos) =
            (arena.take(count).ok()?, arena.take((16 * count).next_power_of_two()).ok()?);
        let (room, allowance) =
            (layouts.iter_mut(), Allowance::new(EFFORT, self.allowance.is_late));
        let (neighbors, clues, watchers) = (Vec::new(), Vec::new(), [0; MOST_CELLS]);
        let mut lister = Lister { neighbors, clues, watchers, room, allowance };
        lister.load(self.known, &cells)?;
        lister.list(0, 0, self.known.state.mines_left)?;
        drop(lister);
        memos.fill(Memo::default());
        all.iter_mut().zip(0..).for_each(|(slot, index)| *slot = index);
        let mut search = Expectimax { layouts, memos, allowance };
        cells.get(search.best_move(all, 0, lists)?.1?).copied()
    }
}

/// Lists the layouts, by backtracking.
struct Lister<'s> {
    /// For each cell, the set of its neighbours.
    neighbors: Vec<u64, MOST_CELLS>,
    /// For each clue, the set of its cells and the set of counts that it allows.
    clues: Vec<(u64, u64), 128>,
    /// For each cell, the set of the clues that count it.
    watchers: [u128; MOST_CELLS],
    room: IterMut<'s, Layout>,
    allowance: Allowance<'s>,
}

impl Lister<'_> {
    fn load(&mut self, known: &Knowledge<'_>, cells: &[u16]) -> Option<()> {
        let set = |members: &[u16]| {
            let bits =
                members.iter().filter_map(|member| cells.iter().position(|cell| cell == member));
            bits.fold(0u64, |set, bit| set | 1 << bit)
        };
        for &cell in cells {
            let neighbors = set(known.board.neighbors(cell, &mut Cells::new()));
            self.neighbors.push(neighbors).ok().filter(|()| neighbors.count_ones() < MINED)?;
        }
        let mut condition = Condition::default();
        for clue in (0..known.board.area()).filter(|&cell| known.has(cell, CLUE)) {
            known.read(Source::clue(clue), &mut condition);
            let (members, index) = (set(&condition.cells), self.clues.len());
            self.clues.push((members, condition.allowed)).ok()?;
            members.ones().for_each(|cell| self.watchers.update(cell, |set| *set |= 1 << index));
        }
        Some(())
    }

    /// Lists the ways to put `left` more mines on the cells from `next` on.
    fn list(&mut self, next: usize, mines: u64, left: i32) -> Option<()> {
        self.allowance.spend(1)?;
        if !(0..=(self.neighbors.len() - next) as i32).contains(&left) {
            return Some(());
        }
        if next == self.neighbors.len() {
            let found = self.describe(mines);
            return self.room.next().map(|layout| *layout = found);
        }
        for (mines, left) in [(mines, left), (mines | only(next as i32), left - 1)] {
            let fits = |clue| {
                let (cells, allowed) = self.clues.as_slice().at(clue);
                let undecided = (cells & !up_to(next)).count_ones();
                allowed >> (cells & mines).count_ones() & up_to(undecided as usize) != 0
            };
            if self.watchers.at(next).ones().all(fits) {
                self.list(next + 1, mines, left)?;
            }
        }
        Some(())
    }

    fn describe(&self, mines: u64) -> Layout {
        let mut words = [0; 8];
        for (cell, neighbors) in self.neighbors.iter().enumerate() {
            let shown =
                if mines >> cell & 1 == 1 { MINED } else { (neighbors & mines).count_ones() };
            words.update(cell / 8, |word| *word |= shown << (cell % 8 * 4));
        }
        Layout { mines, words }
    }
}

/// Sets of layouts are lists of their indices. A search returns `None` when its allowance is spent.
struct Expectimax<'w> {
    layouts: &'w [Layout],
    memos: &'w mut [Memo],
    allowance: Allowance<'w>,
}

impl Expectimax<'_> {
    /// In how many of `set` perfect play wins. If that is `floor` or less, it may be overstated
    /// up to `floor`.
    fn wins(&mut self, set: &[u32], floor: usize, lists: &mut [u32]) -> Option<usize> {
        if set.len() <= floor.max(1) {
            return Some(set.len());
        }
        let mix = |hash: u64, &index: &u32| {
            (hash.rotate_left(29) ^ u64::from(index)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = set.iter().fold(u64::MAX, mix);
        let bucket = (hash >> 32) as usize & (self.memos.len() - 1);
        let memo = self.memos.at(bucket);
        if memo.hash == hash && (memo.is_exact == 1 || memo.wins as usize <= floor) {
            return Some(memo.wins as usize);
        }
        let (wins, _) = self.best_move(set, floor, lists)?;
        self.memos.put(bucket, Memo { hash, wins: wins as u32, is_exact: (wins > floor).into() });
        Some(wins)
    }

    /// As [`wins`](Self::wins), with the cell to open if one does better than luck.
    fn best_move(
        &mut self,
        set: &[u32],
        floor: usize,
        lists: &mut [u32],
    ) -> Option<(usize, Option<usize>)> {
        self.allowance.spend(set.len() as u32 + 8)?;
        let mut survivors = self.survey(set);
        let mut best = (floor.max(1), None);
        loop {
            let safest = survivors.iter().copied().zip(0..MOST_CELLS).max();
            let Some((safe, cell)) = safest.filter(|&(safe, _)| usize::from(safe) > best.0) else {
                return Some(best);
            };
            survivors.put(cell, 0);
            let wins = self.open(set, cell, best.0, lists)?;
            if wins > best.0 {
                best = (wins, Some(cell));
            }
            // What can be learnt for free is never worse than anything else.
            if usize::from(safe) == set.len() {
                return Some(best);
            }
        }
    }

    /// For each cell, the layouts in which it is safe; 0 if it shows the same in all of them.
    fn survey(&self, set: &[u32]) -> [u16; MOST_CELLS] {
        let (mut ever, mut always, mut survivors) =
            ([0; 8], [!0; 8], [set.len() as u16; MOST_CELLS]);
        for &index in set {
            let layout = self.layouts.at(index as usize);
            for ((ever, always), word) in ever.iter_mut().zip(&mut always).zip(layout.words) {
                let mined = (word & word >> 1 & word >> 2 & word >> 3 & 0x1111_1111) * MINED;
                (*ever, *always) = (*ever | word & !mined, *always & word);
            }
            layout.mines.ones().for_each(|cell| survivors.update(cell, |safe| *safe -= 1));
        }
        for (cell, safe) in survivors.iter_mut().enumerate() {
            if shown(&ever, cell) == shown(&always, cell) {
                *safe = 0;
            }
        }
        survivors
    }

    /// As [`wins`](Self::wins), when `cell` is opened first.
    fn open(&mut self, set: &[u32], cell: usize, floor: usize, lists: &mut [u32]) -> Option<usize> {
        self.allowance.spend(set.len() as u32)?;
        let number = |&index: &u32| shown(&self.layouts.at(index as usize).words, cell);
        let mut sizes = [0usize; 16];
        set.iter().for_each(|index| sizes.update(number(index), |size| *size += 1));
        let (mut ends, mut total) = ([0; 16], 0);
        for (end, size) in ends.iter_mut().zip(sizes) {
            (*end, total) = (total, total + size);
        }
        let (sorted, lists) = lists.split_at_mut_checked(set.len())?;
        for index in set {
            ends.update(number(index), |end| {
                sorted.put(*end, *index);
                *end += 1;
            });
        }
        let mut at_most = set.len() - sizes.at(MINED as usize);
        for (end, size) in ends.into_iter().zip(sizes).take(MINED as usize) {
            if size > 1 && at_most > floor {
                let others = at_most - size;
                let part = sorted.span(end - size..end);
                at_most = others + self.wins(part, floor.saturating_sub(others), lists)?;
            }
        }
        Some(at_most)
    }
}

fn shown(words: &[u32; 8], cell: usize) -> usize {
    (words.at(cell / 8) >> (cell % 8 * 4) & MINED) as usize
}

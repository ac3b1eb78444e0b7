//! The three techniques: a clue alone, two that overlap, and one against all that overlap it.

use super::condition::Condition;
use super::knowledge::Knowledge;
use super::knowledge::mark::CLUE;
use crate::bits::Bits;
use crate::mines::board::{Cells, Source, holds};
use crate::mines::sets::{only, up_to};
use crate::slices::{Append, Slice};
use crate::{Budget, Progress};

/// The most unknown cells whose every layout is tried.
const MOST_TRIED: usize = 8;

/// A clue, then those that it is compared with. Any beyond these are left out.
type Sources = heapless::Vec<Source, 40>;
/// Ways to put mines on the cells of a condition, each way a set of those cells.
struct Layouts {
    bits: [u32; (1 << MOST_TRIED) / 32],
    len: u32,
}

impl Layouts {
    /// The first `len` sets.
    fn first(len: usize) -> Self {
        let word =
            |index: usize| len.checked_sub(32 * index + 1).map_or(0, |last| up_to(last) as u32);
        Self { bits: core::array::from_fn(word), len: len as u32 }
    }

    /// It shifts its way along, as a small chip is slow to find the lowest set bit.
    fn retain(&mut self, mut keep: impl FnMut(u8) -> bool) {
        for (index, word) in self.bits.iter_mut().enumerate() {
            let (mut left, mut set) = (*word, 32 * index);
            while left != 0 {
                if left & 1 == 1 && !keep(set as u8) {
                    (*word, self.len) = (*word & !(1 << (set % 32)), self.len - 1);
                }
                (left, set) = (left >> 1, set + 1);
            }
        }
    }
}

impl Knowledge<'_> {
    /// Draws all that follows from clues and limits taken one at a time.
    pub fn propagate(&mut self, budget: &mut Budget) -> Progress<()> {
        let mut condition = Condition::default();
        while !budget.is_spent() {
            let Some(cell) = self.dequeue() else { return Progress::Done(()) };
            budget.charge(1);
            if self.has(cell, CLUE) {
                if self.apply_alone(Source::clue(cell), &mut condition, budget) {
                    self.unset(cell, CLUE);
                } else {
                    self.state.fresh.insert(self.marks, cell);
                }
            }
            if self.board.rules.has_limits() {
                self.apply_limits(cell, &mut condition, budget);
            }
        }
        Progress::Paused
    }

    #[inline(never)]
    fn apply_limits(&mut self, cell: u16, condition: &mut Condition, budget: &mut Budget) {
        for source in self.areas_of(cell) {
            budget.charge(6);
            if !self.apply_alone(source, condition, budget) && !condition.is_idle() {
                self.refresh_around(&condition.cells, budget);
            }
        }
    }

    /// Makes the clues on `cells` due for comparison.
    fn refresh_around(&mut self, cells: &[u16], budget: &mut Budget) {
        for &cell in cells {
            budget.charge(3);
            for &watcher in self.board.watchers(cell, &mut Cells::new()) {
                if self.has(watcher, CLUE) {
                    self.state.fresh.insert(self.marks, watcher);
                }
            }
        }
    }

    /// Decides the cells of a condition that leaves no choice. Tells whether it is used up.
    #[inline]
    fn apply_alone(
        &mut self,
        source: Source,
        condition: &mut Condition,
        budget: &mut Budget,
    ) -> bool {
        self.read(source, condition);
        budget.charge(self.board.steps_per_look());
        self.state.contradictory |= condition.allowed == 0;
        let full = condition.allowed == only(condition.span as i32);
        if !full && condition.allowed != 1 {
            return false;
        }
        for &cell in &condition.cells {
            self.decide(cell, full == (self.weight_in(condition, cell) > 0));
            budget.charge(self.board.steps_per_look());
        }
        true
    }

    /// Compares one changed clue with those around it. Tells whether there was one to compare.
    pub fn compare_next(&mut self, budget: &mut Budget) -> bool {
        let Some(cell) = self.state.fresh.take(self.marks) else { return false };
        budget.charge(2);
        if self.has(cell, CLUE) && self.compare(Source::clue(cell), budget) {
            // Its other partners have not had their turn.
            self.state.fresh.insert(self.marks, cell);
        }
        true
    }

    /// Makes every clue due for comparison again. A change marks only the clues that count the
    /// cell, which is enough for pairs, but not for larger groups.
    pub fn refresh(&mut self) {
        for cell in 0..self.board.area() {
            if self.has(cell, CLUE) {
                self.state.fresh.insert(self.marks, cell);
            }
        }
    }

    /// Whether pairs of clues are the only technique beyond single ones. They are for the classic
    /// rules, where they are what players look for.
    pub fn compares_only_pairs(&self) -> bool {
        let rules = &self.board.rules;
        rules.king_moves && rules.is_plain()
    }

    /// Tells whether anything was decided.
    #[inline(never)]
    fn compare(&mut self, source: Source, budget: &mut Budget) -> bool {
        let (mut center, mut partner) = (Condition::default(), Condition::default());
        self.read(source, &mut center);
        let mut sources = Sources::new();
        sources.append(source);
        self.add_sources(&center.cells, &mut sources);
        budget.charge(self.board.steps_per_look() * center.cells.len() as u32);
        let tries_all = !self.compares_only_pairs() && center.cells.len() <= MOST_TRIED;
        let mut layouts = Layouts::first(if tries_all { 1 << center.cells.len() } else { 0 });
        let unknown = self.state.unknown;
        for &other in sources.iter().skip(usize::from(!tries_all)) {
            self.read(other, &mut partner);
            budget.charge(14 + 2 * layouts.len);
            if !center.weighted && !partner.weighted {
                self.apply_pair(&center, &partner);
            }
            if self.state.unknown != unknown {
                break;
            }
            if tries_all {
                self.keep_fitting(&mut layouts, &center, &partner);
            }
        }
        if tries_all && self.state.unknown == unknown {
            self.apply_layouts(&center, layouts);
        }
        budget.charge(5 * u32::from(unknown - self.state.unknown));
        self.state.unknown != unknown
    }

    #[inline(never)]
    fn add_sources(&self, cells: &[u16], sources: &mut Sources) {
        for &cell in cells {
            self.sources_of(cell, |source| {
                if !sources.is_full() && !sources.contains(&source) {
                    sources.append(source);
                }
            });
        }
    }

    /// Splits two conditions into the cells that they share and those that they do not, and decides
    /// each part that must be all mines or all safe.
    fn apply_pair(&mut self, a: &Condition, b: &Condition) {
        let shared = a.cells.iter().filter(|&&cell| holds(&b.cells, cell)).count();
        let (only_a, only_b) = (a.cells.len() - shared, b.cells.len() - shared);
        let (mut in_a, mut in_both, mut in_b) = (0, 0, 0);
        for mines in 0..shared + 1 {
            let rest_a = a.allowed >> mines & up_to(only_a);
            let rest_b = b.allowed >> mines & up_to(only_b);
            if rest_a != 0 && rest_b != 0 {
                (in_a, in_both, in_b) = (in_a | rest_a, in_both | 1 << mines, in_b | rest_b);
            }
        }
        self.state.contradictory |= in_both == 0;
        let parts = [
            (in_a, only_a, a, b, false),
            (in_b, only_b, b, a, false),
            (in_both, shared, a, b, true),
        ];
        for &(counts, size, own, other, is_shared) in &parts {
            if size > 0 && (counts == 1 || counts == only(size as i32)) {
                for cell in own.cells.iter().filter(|&&it| holds(&other.cells, it) == is_shared) {
                    self.decide(*cell, counts != 1);
                }
            }
        }
    }

    /// Drops the layouts of `center` that leave `other` no way out.
    fn keep_fitting(&self, layouts: &mut Layouts, center: &Condition, other: &Condition) {
        let (mut weights, mut base, mut outside) = ([0; MOST_TRIED], 0, 1u64);
        for &cell in &other.cells {
            let weight = self.weight_in(other, cell);
            match center.cells.iter().position(|&shared| shared == cell) {
                Some(bit) => {
                    weights.put(bit, weight);
                    base -= weight.min(0);
                }
                None => outside |= outside << weight.unsigned_abs(),
            }
        }
        // The sum of a layout is looked up in two halves.
        let mut halves = [[base as i8; 16], [0; 16]];
        for (sums, weights) in halves.iter_mut().zip(weights.as_chunks::<4>().0) {
            for (bit, &weight) in weights.iter().enumerate() {
                for set in 0..1_usize << bit {
                    let sum = sums.at(set) + weight as i8;
                    sums.put(set | 1 << bit, sum);
                }
            }
        }
        // The sums from which the cells outside can still reach one that is allowed.
        let fitting = outside.ones().fold(0, |sums, more| sums | other.allowed >> more);
        let [low, high] = &halves;
        layouts
            .retain(|mines| fitting & only((low.at(mines & 15) + high.at(mines >> 4)).into()) != 0);
    }

    /// Decides the cells on which all the layouts agree.
    fn apply_layouts(&mut self, center: &Condition, mut layouts: Layouts) {
        self.state.contradictory |= layouts.len == 0;
        let (mut ever, mut always) = (0, u8::MAX);
        layouts.retain(|mines| {
            (ever, always) = (ever | mines, always & mines);
            true
        });
        for (bit, &cell) in (0..MOST_TRIED).zip(&center.cells) {
            if (always | !ever) >> bit & 1 == 1 {
                self.decide(cell, ever >> bit & 1 == 1);
            }
        }
    }
}

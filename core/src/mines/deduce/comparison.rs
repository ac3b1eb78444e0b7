//! What follows from a clue together with one that overlaps it, or with all that do.

use super::condition::Condition;
use super::knowledge::Knowledge;
use super::knowledge::mark::CLUE;
use crate::bits::Bits;
use crate::mines::areas::Areas;
use crate::mines::board::{Cells, Source, holds};
use crate::mines::sets::{only, up_to};
use crate::slices::{Append, Slice};
use crate::{Budget, Progress};

/// The most unknown cells whose every layout is tried.
const MOST_TRIED: usize = 8;

/// How far a clue has come with the clues and areas that share its unknown cells.
pub(super) struct Comparison {
    clue: u16,
    /// Those that it has met, itself included. Any beyond these are left out.
    met: heapless::Vec<Source, 40>,
    /// Which of its unknown cells it has come to, and which of the areas through that.
    place: u8,
    areas: Areas,
    /// Those of its layouts that all of them allow, if it tries every one.
    layouts: Option<Layouts>,
}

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
    /// Compares one changed clue with those around it. Tells whether there was one to compare.
    pub fn compare_next(&mut self, budget: &mut Budget) -> Progress<bool> {
        let clue = match &self.state.comparison {
            Some(comparison) => Some(comparison.clue),
            None => self.state.fresh.take(self.marks, budget),
        };
        match clue {
            Some(clue) if self.has(clue, CLUE) => self.compare(clue, budget).map(|()| true),
            _ => Progress::Done(clue.is_some()),
        }
    }

    /// Makes every clue due for comparison again. A change marks only the clues that count the
    /// cell, which is enough for pairs, but not for larger groups.
    pub fn refresh(&mut self, budget: &mut Budget) {
        budget.charge(u32::from(self.board.area()) / 4);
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

    #[inline(never)]
    fn compare(&mut self, clue: u16, budget: &mut Budget) -> Progress<()> {
        let (mut center, unknown) = (Condition::default(), self.state.unknown);
        let steps = self.read(Source::clue(clue), &mut center);
        let mut slot = self.state.comparison.take();
        let comparison = slot.get_or_insert_with(|| {
            budget.charge(steps);
            self.begin_comparison(clue, &center, budget)
        });
        if self.meet_all(comparison, &center, budget) == Progress::Paused {
            self.state.comparison = slot;
            return Progress::Paused;
        }
        if let Some(layouts) = comparison.layouts.as_mut().filter(|_| self.state.unknown == unknown)
        {
            self.apply_layouts(&center, layouts, budget);
        }
        if self.state.unknown != unknown {
            // Its other partners have not had their turn.
            self.state.fresh.insert(self.marks, clue);
        }
        Progress::Done(())
    }

    fn begin_comparison(&self, clue: u16, center: &Condition, budget: &mut Budget) -> Comparison {
        let tries_all = !self.compares_only_pairs() && center.cells.len() <= MOST_TRIED;
        let mut layouts = tries_all.then(|| Layouts::first(1 << center.cells.len()));
        layouts.iter_mut().for_each(|layouts| self.keep_fitting(layouts, center, center, budget));
        let mut met = heapless::Vec::new();
        met.append(Source::clue(clue));
        Comparison { clue, met, place: 0, areas: Areas::default(), layouts }
    }

    /// Goes on until something is decided, or all partners are met.
    fn meet_all(
        &mut self,
        comparison: &mut Comparison,
        center: &Condition,
        budget: &mut Budget,
    ) -> Progress<()> {
        let (unknown, mut partner) = (self.state.unknown, Condition::default());
        while let Some(&cell) = center.cells.get(usize::from(comparison.place)) {
            let mut watchers = Cells::new();
            let mut watchers = self.board.watchers(cell, &mut watchers).iter();
            loop {
                if self.state.unknown != unknown || comparison.met.is_full() {
                    return Progress::Done(());
                } else if budget.is_spent() {
                    return Progress::Paused;
                }
                let is_new = |source: &Source| comparison.met.iter().all(|met| met != source);
                let clues = watchers.by_ref().filter(|&&watcher| self.has(watcher, CLUE));
                let source = clues.map(|&clue| Source::clue(clue)).find(is_new).or_else(|| {
                    comparison.areas.next(&self.board, cell, self.state.muted_limits, budget)
                });
                let Some(source) = source else { break };
                budget.charge(1 + comparison.met.len() as u32 / 16);
                if source.limit().is_none() || is_new(&source) {
                    comparison.met.append(source);
                    budget.charge(self.read(source, &mut partner));
                    self.meet(center, &partner, &mut comparison.layouts, budget);
                }
            }
            budget.charge(2 * self.board.steps_per_look());
            (comparison.place, comparison.areas) = (comparison.place + 1, Areas::default());
        }
        Progress::Done(())
    }

    #[inline]
    fn meet(
        &mut self,
        center: &Condition,
        partner: &Condition,
        layouts: &mut Option<Layouts>,
        budget: &mut Budget,
    ) {
        if partner.is_idle() {
            return;
        }
        let unknown = self.state.unknown;
        if !center.weighted && !partner.weighted {
            self.apply_pair(center, partner, budget);
        }
        if let Some(layouts) = layouts.as_mut().filter(|_| self.state.unknown == unknown) {
            self.keep_fitting(layouts, center, partner, budget);
        }
    }

    /// Splits two conditions into the cells that they share and those that they do not, and decides
    /// a part that must be all mines or all safe.
    fn apply_pair(&mut self, a: &Condition, b: &Condition, budget: &mut Budget) {
        let shared = a.cells.iter().filter(|&&cell| holds(&b.cells, cell)).count();
        budget.charge((3 + shared + a.cells.len() * b.cells.len() / 12) as u32);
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
                let is_mine = |_: &Self, _, cell| {
                    (holds(&other.cells, cell) == is_shared).then_some(counts != 1)
                };
                self.decide_some(&own.cells, is_mine, budget);
                return;
            }
        }
    }

    /// Drops the layouts of `center` that leave `other` no way out.
    fn keep_fitting(
        &self,
        layouts: &mut Layouts,
        center: &Condition,
        other: &Condition,
        budget: &mut Budget,
    ) {
        budget.charge(6 + (other.cells.len() + other.span / 2) as u32 + layouts.len / 2);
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
    fn apply_layouts(&mut self, center: &Condition, layouts: &mut Layouts, budget: &mut Budget) {
        budget.charge(2 + layouts.len / 4);
        self.state.contradictory |= layouts.len == 0;
        let (mut ever, mut always) = (0, u8::MAX);
        layouts.retain(|mines| {
            (ever, always) = (ever | mines, always & mines);
            true
        });
        let is_mine =
            |_: &Self, bit, _| ((always | !ever) >> bit & 1 == 1).then_some(ever >> bit & 1 == 1);
        self.decide_some(&center.cells, is_mine, budget);
    }
}

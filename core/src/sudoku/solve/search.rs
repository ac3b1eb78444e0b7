//! Depth-first search: a guess puts a digit in a cell, and its opposite rules that out.

use bytemuck::{Pod, Zeroable};

use super::Propagator;
use super::cells::CellSet;
use super::domains::Candidate;
use crate::bits::Bits;
use crate::random::Rng;
use crate::slices::Slice;
use crate::sudoku::digits::{bit, is_fixed, lowest};
use crate::sudoku::parts::{HIDDEN, QUEUED, WIDE, has};
use crate::task::done;
use crate::{Budget, Progress};

/// A digit tried in a cell, and the number of removals before it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Guess {
    removals: u16,
    candidate: Candidate,
}

/// Which digit a guess tries.
#[derive(Clone, Copy)]
pub(in crate::sudoku) enum Order {
    Lowest,
    /// One drawn by a xorshift generator in this state, which is not 0.
    Random(u32),
    /// That of the solution last found, near which another is most likely.
    Familiar,
}

impl Order {
    pub(in crate::sudoku) fn random(rng: &mut impl Rng) -> Self {
        Self::Random(rng.next_u32() | 1)
    }
}

/// A search in progress. Its domains and its guesses are in the workspace.
pub(in crate::sudoku) struct Backtracking {
    pub(in crate::sudoku) found: u32,
    pub(super) limit: u32,
    pub(super) order: Order,
    /// The cells whose digits it has been given.
    pub(super) entered: u16,
    depth: usize,
    dead_ends: u32,
    /// The number of dead ends at which it gives up.
    patience: Option<u32>,
    next_restart: u32,
    pub(super) is_over: bool,
    /// The number of removals before the first guess.
    root: Option<u16>,
    hidden: Hidden,
}

/// How a search keeps from counting a grid again with other digits in its hidden cells.
#[derive(Clone, Copy)]
enum Hidden {
    /// It guesses anywhere, and passes over the first solution when it meets that again: so many times
    /// yet. That is fastest, and enough to tell one solution from several.
    Anywhere(u8),
    /// It guesses in hidden cells only once the grid is full, and has counted so many grids that way.
    Last(u32),
}

impl Backtracking {
    const FIRST_RESTART: u32 = 100;

    /// A search for up to `limit` solutions.
    pub(in crate::sudoku) const fn new(limit: u32, order: Order, patience: Option<u32>) -> Self {
        Self {
            found: 0,
            limit,
            order,
            entered: 0,
            depth: 0,
            dead_ends: 0,
            patience,
            next_restart: Self::FIRST_RESTART,
            is_over: false,
            root: None,
            hidden: Hidden::Anywhere(64),
        }
    }

    /// Whether it keeps failing deep down. Once it has counted a solution it may not start again.
    fn is_lost(&self, side: u8) -> bool {
        self.found == 0 && self.dead_ends >= self.next_restart && self.depth > 2 * usize::from(side)
    }
}

impl<const BLOCKS: usize, const PARTS: u32> Propagator<'_, BLOCKS, PARTS> {
    pub(super) fn backtrack(
        &mut self,
        search: &mut Backtracking,
        budget: &mut Budget,
    ) -> Progress<Option<u32>> {
        while !search.is_over && self.domains.counts.contradictions == 0 {
            if let Err(culprit) = done!(self.propagate(budget)) {
                let guessed =
                    search.depth.checked_sub(1).map(|last| self.guesses.at(last).candidate.cell());
                self.weights.record(culprit, guessed, &self.domains);
                search.dead_ends = search.dead_ends.saturating_add(1);
                if Some(search.dead_ends) == search.patience {
                    return Progress::Done(None);
                }
                self.back_up(search);
            } else if search.is_lost(self.domains.side) {
                // An early wrong guess can hide a vast barren subtree. The weights are kept, so the
                // next descent starts where the trouble is.
                search.next_restart = search.dead_ends.saturating_mul(2);
                search.depth = 0;
                self.undo(self.guesses.at(0_usize).removals);
            } else if self.has_hidden() && self.is_first_again(search) {
                self.pass_over(search);
            } else if let Some((cell, digits)) = self.choose(search) {
                self.guess(cell, digits, search);
            } else {
                self.count_solution(search);
            }
            budget.charge(100);
        }
        Progress::Done(Some(search.found))
    }

    fn choose(&self, search: &Backtracking) -> Option<(u16, u16)> {
        let (domains, area) = (&self.domains, self.rules.size().area() as u16);
        if !self.has_hidden() {
            return self.weights.choose(domains, |_, mask| mask);
        }
        if let Hidden::Last(_) = search.hidden {
            let visible = self.weights.choose(domains, |cell, mask| mask * u16::from(cell < area));
            return visible.or_else(|| self.weights.choose(domains, |_, mask| mask));
        }
        // Of the labels that are still to be had, one stands for all.
        let [first, end] = self.program.state.labels;
        let spare = (first..end).fold(0, |pool, cell| pool | domains.masks.at(cell));
        let spare = spare.checked_ilog2().map_or(0, |last| self.twins(last as usize));
        let spare = spare & spare.wrapping_sub(1);
        self.weights
            .choose(domains, |cell, mask| mask & !(spare * u16::from((first..end).contains(&cell))))
    }

    /// The labels that nothing tells from `label` so far.
    pub(super) fn twins(&self, label: usize) -> u16 {
        let [first, end] = self.program.state.labels;
        let (cells, places) = (CellSet::of(first..end), &*self.domains.places);
        let is_twin = |other: &usize| places.at(*other) & cells == places.at(label) & cells;
        (0..places.len()).filter(is_twin).fold(0, |twins, other| twins | 1 << other)
    }

    fn has_hidden(&self) -> bool {
        has(PARTS, HIDDEN) && self.solution.len() > self.rules.size().area()
    }

    /// Whether the grid is full of the solution that has been counted, whatever its hidden cells hold.
    fn is_first_again(&self, search: &Backtracking) -> bool {
        let mut cells =
            self.domains.masks.iter().zip(&*self.solution).take(self.rules.size().area());
        matches!(search.hidden, Hidden::Anywhere(_))
            && search.found > 0
            && cells.all(|(&mask, &digit)| is_fixed(mask) && (digit == 0 || mask == bit(digit)))
    }

    fn pass_over(&mut self, search: &mut Backtracking) {
        if let Hidden::Anywhere(left @ 1..) = &mut search.hidden {
            *left -= 1;
            self.back_up(search);
        } else {
            self.count_afresh(search);
        }
    }

    fn count_afresh(&mut self, search: &mut Backtracking) {
        (search.hidden, search.depth) = (Hidden::Last(0), 0);
        search.root.into_iter().for_each(|root| self.undo(root));
    }

    fn guess(&mut self, cell: u16, mask: u16, search: &mut Backtracking) {
        let digit = match &mut search.order {
            Order::Familiar if mask & bit(self.solution.at(cell)) != 0 => self.solution.at(cell),
            Order::Familiar | Order::Lowest => lowest(mask) as u8,
            Order::Random(state) => {
                *state ^= *state << 13;
                *state ^= *state >> 17;
                *state ^= *state << 5;
                let place = ((*state >> 8) * mask.count_ones()) >> 24;
                mask.ones().nth(place as usize).unwrap_or(0) as u8 + 1
            }
        };
        let removals = self.domains.counts.removals;
        let candidate = Candidate::new(cell, usize::from(digit) - 1);
        self.guesses.put(search.depth, Guess { removals, candidate });
        search.root.get_or_insert(removals);
        search.depth += 1;
        // A guess cannot empty an open cell.
        self.domains.keep(cell, bit(digit));
    }

    /// Takes back the last guess, and rules it out.
    fn back_up(&mut self, search: &mut Backtracking) {
        while search.depth > 0 && search.found < search.limit {
            search.depth -= 1;
            let Guess { removals, candidate } = self.guesses.at(search.depth);
            self.undo(removals);
            let (cell, digit) = (candidate.cell(), candidate.digit());
            let [first, end] = if has(PARTS, HIDDEN) { self.program.state.labels } else { [0; 2] };
            let refuted = if (first..end).contains(&cell) { self.twins(digit) } else { 1 << digit };
            if self.domains.keep(cell, !refuted).is_some() {
                return;
            }
        }
        search.is_over = true;
    }

    fn count_solution(&mut self, search: &mut Backtracking) {
        if search.found == 0 && !matches!(search.order, Order::Familiar) {
            for (cell, (digit, &mask)) in
                self.solution.iter_mut().zip(&*self.domains.masks).enumerate()
            {
                *digit = if has(PARTS, WIDE) && self.rules.is_hole_at(cell) {
                    0
                } else {
                    lowest(mask) as u8
                };
            }
        }
        if let (true, Hidden::Last(counted)) = (has(PARTS, HIDDEN), &mut search.hidden) {
            *counted += 1;
            search.found = search.found.max(*counted);
            let is_visible =
                |guess: &Guess| usize::from(guess.candidate.cell()) < self.rules.size().area();
            search.depth =
                self.guesses.iter().take(search.depth).take_while(|it| is_visible(it)).count();
        } else {
            search.found += 1;
            if self.has_hidden() && (2..search.limit).contains(&search.found) {
                return self.count_afresh(search);
            }
        }
        self.back_up(search);
    }

    pub(super) fn undo(&mut self, removals: u16) {
        self.domains.undo(removals);
        if has(PARTS, QUEUED) {
            self.program.sleep();
        }
    }
}

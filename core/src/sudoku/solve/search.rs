//! Depth-first search: a guess puts a digit in a cell, and its opposite rules that out.

use bytemuck::{Pod, Zeroable};

use super::Propagator;
use crate::bits::Bits;
use crate::random::Rng;
use crate::slices::Slice;
use crate::sudoku::digits::{bit, lowest};
use crate::task::done;
use crate::{Budget, Progress};

/// A digit tried in a cell, and the number of removals before it.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Guess {
    removals: u16,
    cell: u8,
    digit: u8,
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
    depth: usize,
    dead_ends: u32,
    /// The number of dead ends at which it gives up.
    patience: Option<u32>,
    next_restart: u32,
    pub(super) is_over: bool,
}

impl Backtracking {
    const FIRST_RESTART: u32 = 100;

    /// A search for up to `limit` solutions.
    pub(in crate::sudoku) const fn new(limit: u32, order: Order, patience: Option<u32>) -> Self {
        let next_restart = Self::FIRST_RESTART;
        Self {
            found: 0,
            limit,
            order,
            depth: 0,
            dead_ends: 0,
            patience,
            next_restart,
            is_over: false,
        }
    }

    /// Whether it keeps failing deep down. Once it has counted a solution it may not start again.
    fn is_lost(&self, side: u8) -> bool {
        self.found == 0 && self.dead_ends >= self.next_restart && self.depth > 2 * usize::from(side)
    }
}

impl<const BLOCKS: usize, const FULL: bool> Propagator<'_, BLOCKS, FULL> {
    pub(super) fn backtrack(
        &mut self,
        search: &mut Backtracking,
        budget: &mut Budget,
    ) -> Progress<Option<u32>> {
        while !search.is_over && self.domains.counts.contradictions == 0 {
            if let Err(culprit) = done!(self.propagate(budget)) {
                let guessed = search.depth.checked_sub(1).map(|last| self.guesses.at(last).cell);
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
            } else if let Some((cell, digits)) = self.weights.choose(&self.domains) {
                self.guess(cell, digits, search);
            } else {
                self.count_solution(search);
                self.back_up(search);
            }
            budget.charge(100);
        }
        Progress::Done(Some(search.found))
    }

    fn guess(&mut self, cell: u8, mask: u16, search: &mut Backtracking) {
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
        self.guesses.put(search.depth, Guess { removals, cell, digit });
        search.depth += 1;
        // Neither a guess nor its opposite can empty an open cell.
        self.domains.keep(cell, bit(digit));
    }

    /// Takes back the last guess, and rules it out.
    fn back_up(&mut self, search: &mut Backtracking) {
        search.is_over = search.depth == 0 || search.found >= search.limit;
        if search.is_over {
            return;
        }
        search.depth -= 1;
        let guess = self.guesses.at(search.depth);
        self.undo(guess.removals);
        self.domains.keep(guess.cell, !bit(guess.digit));
    }

    fn count_solution(&mut self, search: &mut Backtracking) {
        if search.found == 0 && !matches!(search.order, Order::Familiar) {
            for (digit, &mask) in self.solution.iter_mut().zip(&*self.domains.masks) {
                *digit = lowest(mask) as u8;
            }
        }
        search.found += 1;
    }

    pub(super) fn undo(&mut self, removals: u16) {
        self.domains.undo(removals);
        if FULL {
            self.program.sleep();
        }
    }
}

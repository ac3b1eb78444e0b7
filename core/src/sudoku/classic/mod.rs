//! The fast solver for classic 9x9 puzzles. Bare-metal targets do not have it.
//!
//! A search needs about 40 KB of stack. It uses NEON, AVX2 or AVX-512 where the
//! processor has them, and gives the same answers everywhere.

#![expect(clippy::indexing_slicing, reason = "every index is a constant, or a remainder by 3")]

mod board;
mod guess;
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[allow(dead_code, reason = "NEON needs it only to be compared with")]
mod portable;
#[cfg(test)]
mod tests;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod x86;

use heapless::Vec;

use self::board::{Board, three};
use self::guess::{Choice, Guess};
use self::lanes::{Lanes, Square};
use crate::slices::{Append, Slice};
use crate::{Budget, Progress, Task};

/// A guess taken as right fixes a digit in a box, and two of those fix it in a band or stack.
const MOST_OPEN_GUESSES: usize = 2 * 9 * 6;
/// Either answer to a guess removes a digit from one of the 54 triads, which keep three each.
const MOST_GUESSES: usize = 54 * 6;
/// There is a guess for each digit, box and direction.
const DISTINCT_GUESSES: usize = 9 * 9 * 2;
/// More dead ends in a row than the hardest known puzzles have.
const PATIENCE: u32 = 2000;
const STEPS_PER_BOARD: u32 = 8;

/// The newest vector instructions that a search may use, if the processor has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(dead_code, reason = "each kind of processor names only some")]
pub enum Instructions {
    /// None: the lanes are packed in 64-bit integers.
    Portable = 1,
    /// NEON, on 64-bit ARM.
    Neon,
    /// AVX2.
    Avx2,
    /// AVX-512, with its bit count.
    Avx512,
}

/// Whether no solution of `givens` has another digit than `digit` in the cell at `index`.
pub(super) fn is_forced(givens: &[u8; 81], index: usize, digit: u8) -> bool {
    BandSearch::new(givens, 1).exclude(index, digit).finish() == 0
}

/// Counts the solutions of a classic puzzle up to a limit, and keeps the first.
#[derive(Clone)]
pub struct BandSearch {
    start: Board<Square>,
    limit: u32,
    found: u32,
    solution: [u8; 81],
    /// The guesses that lead to the current board, and whether each has proved wrong. A paused
    /// search keeps no boards: it follows this path back down when it resumes.
    path: Vec<(Guess, bool), MOST_GUESSES>,
    /// Dead ends since the last solution.
    dead_ends: u32,
    /// Guesses that led straight to a dead end, the latest last.
    suspects: Vec<Guess, DISTINCT_GUESSES>,
    done: bool,
    #[allow(dead_code, reason = "not every processor has a choice")]
    instructions: Instructions,
}

impl BandSearch {
    /// A search from `givens`, in reading order with 0 for an empty cell.
    #[inline]
    pub fn new(givens: &[u8; 81], limit: u32) -> Self {
        Self {
            start: board::from_givens(givens),
            limit,
            found: 0,
            solution: [0; 81],
            path: Vec::new(),
            dead_ends: 0,
            suspects: Vec::new(),
            done: limit == 0,
            instructions: Instructions::Avx512,
        }
    }

    /// Forbids `digit` in the cell at `index`. Call it before the search starts.
    fn exclude(&mut self, index: usize, digit: u8) -> &mut Self {
        board::exclude(&mut self.start, index, digit);
        self
    }

    /// Lets tests and benchmarks run the paths of older processors.
    #[cfg(any(test, feature = "internals"))]
    pub fn restrict(&mut self, instructions: Instructions) -> &mut Self {
        self.instructions = instructions;
        self
    }

    /// The solutions counted so far.
    pub(super) fn found(&self) -> u32 {
        self.found
    }

    /// The first solution, once there is one.
    pub fn solution(&self) -> &[u8; 81] {
        &self.solution
    }

    #[inline(always)]
    fn run<L: Lanes>(&mut self, budget: &mut Budget) -> Progress<u32> {
        // Neither this nor the path can overflow: see their capacities.
        let mut untried = Vec::<(Board<L>, usize), MOST_OPEN_GUESSES>::new();
        let mut board = three!(|row| three!(|column| L::load(self.start[row][column])));
        for (depth, &(guess, proved_wrong)) in self.path.iter().enumerate() {
            board::settle(&mut board);
            let [right, wrong] = guess.split(&board);
            board = if proved_wrong { wrong } else { right };
            if !proved_wrong {
                untried.append((wrong, depth));
            }
        }
        while !budget.is_spent() {
            budget.charge(STEPS_PER_BOARD);
            let possible = board::settle(&mut board);
            let choice =
                if possible { guess::choose(&board, &self.suspects) } else { Choice::Impossible };
            match choice {
                Choice::Try(guess) => {
                    let [right, wrong] = guess.split(&board);
                    untried.append((wrong, self.path.len()));
                    self.path.append((guess, false));
                    board = right;
                    continue;
                }
                Choice::Solved => self.count_solution(&board),
                Choice::Impossible => self.count_dead_end(),
            }
            let Some((wrong, depth)) = untried.pop().filter(|_| self.found < self.limit) else {
                self.done = true;
                return Progress::Done(self.found);
            };
            self.path.truncate(depth + 1);
            self.path.update(depth, |(_, proved_wrong)| *proved_wrong = true);
            board = wrong;
        }
        Progress::Paused
    }

    #[inline(always)]
    fn count_solution<L: Lanes>(&mut self, board: &Board<L>) {
        if self.found == 0 {
            board::write_digits(board, &mut self.solution);
        }
        self.found += 1;
        self.dead_ends = 0;
        self.suspects.clear();
    }

    /// A sparse grid can hide a contradiction below many guesses that have no part in it, and meet
    /// it again under each of their combinations. Once the search seems stuck, it makes the guesses
    /// that failed last first (conflict ordering), which lifts the contradiction to the top.
    #[inline(always)]
    fn count_dead_end(&mut self) {
        if self.dead_ends < PATIENCE {
            self.dead_ends += 1;
        } else if let Some(&(guess, _)) = self.path.last() {
            self.suspects.retain(|&suspect| suspect != guess);
            self.suspects.append(guess);
        }
    }
}

impl Task for BandSearch {
    /// The number of solutions, up to the limit.
    type Output = u32;

    fn advance(&mut self, budget: &mut Budget) -> Progress<u32> {
        if self.done {
            return Progress::Done(self.found);
        }
        cfg_select! {
            all(target_arch = "x86_64", target_feature = "sse2") => x86::advance(self, budget),
            all(target_arch = "aarch64", target_feature = "neon", target_endian = "little") => {
                match self.instructions {
                    #[cfg(any(test, feature = "internals"))]
                    Instructions::Portable => self.run::<portable::Portable>(budget),
                    _ => self.run::<neon::Neon>(budget),
                }
            }
            _ => self.run::<portable::Portable>(budget),
        }
    }
}

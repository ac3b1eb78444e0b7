use std::vec::Vec;

use super::*;
use crate::random::{self, Rng};

const PATHS: [Instructions; 3] = [Instructions::Portable, Instructions::Avx2, Instructions::Avx512];

fn fits(grid: &[u8; 81], cell: usize, digit: u8) -> bool {
    let houses = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    let sees = |other| houses(cell).iter().zip(houses(other)).any(|(&a, b)| a == b);
    (0..81).all(|other| other == cell || grid[other] != digit || !sees(other))
}

/// Counts solutions by plain backtracking, at most 81 calls deep.
fn brute_force(grid: &mut [u8; 81]) -> u32 {
    let options = |cell| (1..=9).filter(|&digit| fits(grid, cell, digit)).collect::<Vec<_>>();
    let empty = (0..81).filter(|&cell| grid[cell] == 0).map(|cell| (cell, options(cell)));
    let Some((cell, digits)) = empty.min_by_key(|(_, digits)| digits.len()) else {
        return u32::from((0..81).all(|cell| fits(grid, cell, grid[cell])));
    };
    let count = digits.into_iter().map(|digit| {
        grid[cell] = digit;
        brute_force(grid)
    });
    let count = count.sum();
    grid[cell] = 0;
    count
}

fn scattered(rng: &mut impl Rng, tries: usize, digits: usize) -> [u8; 81] {
    let mut grid = [0; 81];
    for _ in 0..tries {
        let (cell, digit) = (random::below(rng, 81), 1 + random::below(rng, digits) as u8);
        if fits(&grid, cell, digit) {
            grid[cell] = digit;
        }
    }
    grid
}

/// Part of a random full grid, now and then with a wrong digit.
fn random_puzzle(rng: &mut impl Rng) -> [u8; 81] {
    let mut search = BandSearch::new(&scattered(rng, 4, 9), 1);
    assert_eq!(search.finish(), 1);
    let mut grid = search.solution().map(|digit| digit * u8::from(random::below(rng, 100) < 44));
    if random::below(rng, 3) == 0 {
        grid[random::below(rng, 81)] = 1 + random::below(rng, 9) as u8;
    }
    grid
}

#[test]
fn every_path_counts_as_brute_force_does() {
    let mut rng = random::seeded(1);
    let mut kinds = [0; 3];
    for _ in 0..150 {
        let mut grid = random_puzzle(&mut rng);
        let expected = brute_force(&mut grid);
        kinds[expected.min(2) as usize] += 1;
        let firsts = PATHS.map(|path| {
            let mut search = BandSearch::new(&grid, u32::MAX);
            assert_eq!(search.restrict(path).finish(), expected, "{path:?} {grid:?}");
            *search.solution()
        });
        assert_eq!(firsts, [firsts[0]; 3]);
        for (cell, &digit) in firsts[0].iter().enumerate().filter(|_| expected > 0) {
            assert!(fits(&firsts[0], cell, digit) && [0, digit].contains(&grid[cell]));
        }
    }
    assert!(kinds.iter().all(|&count| count > 5), "{kinds:?}");
}

#[test]
fn pausing_after_every_board_changes_nothing() {
    let mut rng = random::seeded(2);
    for _ in 0..100 {
        let mut whole = BandSearch::new(&random_puzzle(&mut rng), 50);
        let mut sliced = whole.clone();
        while sliced.advance(&mut Budget::new(1)) == Progress::Paused {}
        assert_eq!((sliced.finish(), sliced.solution), (whole.finish(), whole.solution));
    }
}

#[test]
fn excluding_a_digit_loses_just_the_solutions_that_have_it() {
    let mut rng = random::seeded(3);
    for _ in 0..100 {
        let mut grid = random_puzzle(&mut rng);
        let cell = random::below(&mut rng, 81);
        let digit = core::mem::take(&mut grid[cell]).max(1);
        let all = BandSearch::new(&grid, u32::MAX).finish();
        let without = BandSearch::new(&grid, u32::MAX).exclude(cell, digit).finish();
        grid[cell] = digit;
        assert_eq!(without + BandSearch::new(&grid, u32::MAX).finish(), all);
    }
}

#[test]
fn sparse_grids_with_hidden_contradictions_do_not_stall() {
    let mut rng = random::seeded(4);
    let mut stuck = 0;
    for round in 0..40_000 {
        let mut search = BandSearch::new(&scattered(&mut rng, 10 + round % 12, 3 + round % 3), 2);
        let progress = search.advance(&mut Budget::new(100_000 * STEPS_PER_BOARD));
        assert_ne!(progress, Progress::Paused, "round {round}");
        stuck += u32::from(!search.suspects.is_empty());
    }
    assert!(stuck > 0, "no grid needed conflict ordering");
}

//! The classic solver against published puzzles, and the grids that have broken other solvers.

use gridlet_core::sudoku::internals::{BandSearch, Instructions};
use gridlet_core::{Budget, Task};

use crate::support::corpus;

const PATHS: [Instructions; 3] = [Instructions::Portable, Instructions::Avx2, Instructions::Avx512];

fn grid(line: &str) -> [u8; 81] {
    std::array::from_fn(|cell| line.as_bytes().get(cell).map_or(0, |c| c.saturating_sub(b'0')))
}

/// The count on every path, each of which must need at most `steps`.
fn count_within(steps: u32, line: &str, limit: u32) -> [Option<u32>; 3] {
    let count =
        |path| BandSearch::new(&grid(line), limit).restrict(path).advance(&mut Budget::new(steps));
    PATHS.map(|path| count(path).done())
}

#[test]
fn equal_givens_in_a_house_need_no_guess() {
    for line in ["5.......5", "55", "5.........5", &format!("5{}5", ".".repeat(71))] {
        assert_eq!(count_within(1, line, 2), [Some(0); 3], "{line}");
    }
}

#[test]
fn a_grid_without_a_clash_may_still_have_no_solution() {
    // From Peter Norvig's essay on solving sudoku.
    let line = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    assert_eq!(count_within(1, line, 2), [Some(0); 3]);
    let line = ".....1.3...1.......3.................13....2..............1...3.....3..1.........";
    assert_eq!(count_within(200_000, line, 2), [Some(0); 3]);
}

#[test]
fn a_vast_number_of_solutions_is_counted_only_to_the_limit() {
    let norvig =
        ".....6....59.....82....8....45........3........6..3.54...325..6..................";
    for line in ["", "1", norvig] {
        assert_eq!(count_within(1000, line, 2), [Some(2); 3], "{line}");
        assert_eq!(count_within(100_000, line, 1000), [Some(1000); 3], "{line}");
        assert_eq!(count_within(1, line, 0), [Some(0); 3], "{line}");
    }
}

#[test]
fn a_number_that_is_no_digit_has_no_solution() {
    for number in [10, 16, 255] {
        let mut givens = [0; 81];
        givens[40] = number;
        assert_eq!(BandSearch::new(&givens, 2).finish(), 0);
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn every_path_answers_the_corpus() {
    let read = |name: &str| corpus(&format!("{name}.txt"));
    for set in ["easy", "clue17", "top1465", "hardest11plus", "hardest1106"] {
        for (puzzle, solution) in read(set).lines().zip(read(&format!("{set}.solutions")).lines()) {
            for path in PATHS {
                let mut search = BandSearch::new(&grid(puzzle), 2);
                assert_eq!(search.restrict(path).finish(), 1, "{puzzle}");
                assert_eq!(search.solution(), &grid(solution), "{puzzle}");
            }
        }
    }
    for puzzle in read("multiple").lines() {
        assert_eq!(count_within(u32::MAX, puzzle, 2), [Some(2); 3], "{puzzle}");
    }
}

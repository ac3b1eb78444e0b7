//! The solver, against published counts and brute force.

use gridlet_core::random::{below, seeded, shuffle};
use gridlet_core::sudoku::{
    LEAST_MEMORY, LargeWorkspace, Regions, Rules, SmallWorkspace, SolveError, Solver, logic,
};
use gridlet_core::{Budget, Cell, Offset, Progress, Task, Workspace};

use crate::model::{latin_squares, random_kind};
use crate::support::{HARD, Large, PLAIN, classic_in_disguise, count, digits, in_slices, rules};

#[test]
fn random_rules_have_the_solutions_that_brute_force_finds() {
    let mut rng = seeded(1);
    let mut solvable = 0;
    for (side, start) in [(4, vec![]), (5, vec![2, 5, 1, 3, 4])] {
        let mut squares = Vec::new();
        latin_squares(side.into(), &mut start.clone(), &mut squares);
        assert_eq!(squares.len(), if side == 4 { 576 } else { 161_280 / 120 });
        for _ in 0..700 {
            let sample = &squares[below(&mut rng, squares.len())];
            let mut judges = Vec::new();
            let rules = rules(side, Regions::None, |builder| {
                for _ in 0..=below(&mut rng, 3) {
                    let mut cells: Vec<u8> = (0..side * side).collect();
                    let pool = if below(&mut rng, 3) == 0 { side.into() } else { cells.len() };
                    cells.reverse();
                    shuffle(&mut rng, &mut cells[..pool]);
                    cells.truncate(1 + below(&mut rng, 7));
                    let of = move |cells: &[u8], grid: &[u8]| -> Vec<u8> {
                        cells.iter().map(|&cell| grid[usize::from(cell)]).collect()
                    };
                    let (kind, value, judge) =
                        random_kind(builder, side, &of(&cells, sample), &mut rng);
                    let named: Vec<_> =
                        cells.iter().map(|at| Cell::new(at / side, at % side)).collect();
                    builder.constrain(kind, value, &named);
                    judges.push(move |grid: &[u8]| judge(&of(&cells, grid)));
                }
            });
            let holds = |grid: &[u8]| judges.iter().all(|judge| judge(grid));
            let expected = squares.iter().filter(|grid| holds(grid)).count() as u32;
            let mut givens = start.clone();
            givens.resize(sample.len(), 0);
            let puzzle = Large::with_givens(rules, &givens).unwrap();
            assert_eq!(count(puzzle.view(), u32::MAX), expected, "{rules:?}");
            for grid in &squares[..20] {
                assert_eq!(Large::with_givens(rules, grid).unwrap().view().is_valid(), holds(grid));
            }
            solvable += u32::from(expected > 0);
        }
    }
    assert!(solvable > 500, "only {solvable} of the rules could be satisfied");
}

#[test]
fn implied_sums_lose_no_solution() {
    let (mut rng, mut squares) = (seeded(2), Vec::new());
    latin_squares(4, &mut Vec::new(), &mut squares);
    let boxed = rules(4, Regions::usual(4), |_| {});
    squares.retain(|grid| Large::with_givens(boxed, grid).unwrap().view().is_valid());
    assert_eq!((squares.len(), count(Large::new(boxed).unwrap().view(), 999)), (288, 288));
    for _ in 0..300 {
        let sample = &squares[below(&mut rng, 288)];
        let groups: Vec<_> = (0..16).map(|cell| (cell + below(&mut rng, 6)) / 3).collect();
        let members =
            |group| (0..16_u8).filter(|&at| groups[usize::from(at)] == group).collect::<Vec<_>>();
        let sum = |group, grid: &[u8]| {
            members(group).iter().map(|&at| i32::from(grid[usize::from(at)])).sum()
        };
        let rules = rules(4, Regions::usual(4), |builder| {
            let kind = builder.kind(PLAIN, logic::sum(&[]));
            for group in (0..6).filter(|group| groups.contains(group)) {
                let cells: Vec<_> =
                    members(group).iter().map(|at| Cell::new(at / 4, at % 4)).collect();
                builder.constrain(kind, sum(group, sample), &cells);
            }
        });
        let fits = |grid: &&Vec<u8>| (0..6).all(|group| sum(group, grid) == sum(group, sample));
        let expected = squares.iter().filter(fits).count() as u32;
        assert_eq!(count(Large::new(rules).unwrap().view(), 999), expected);
    }
}

#[test]
fn the_miracle_has_72_grids() {
    let miracle = rules(9, Regions::usual(9), |builder| {
        let differ = builder.kind(PLAIN, logic::relation(9, |a, b| a != b));
        let apart = builder.kind(PLAIN, logic::relation(9, |a, b| a.abs_diff(b) != 1));
        for (down, right) in [(1, 2), (2, 1), (1, -2), (2, -1), (1, 1), (1, -1)] {
            builder.constrain_all(differ, Offset::new(down, right));
        }
        builder.constrain_all(apart, Offset::new(0, 1));
        builder.constrain_all(apart, Offset::new(1, 0));
    });
    let puzzle = Large::new(miracle).unwrap();
    let mut workspace = SmallWorkspace::new();
    let mut solver = Solver::new(puzzle.view(), &mut workspace).with_limit(999);
    assert_eq!(in_slices(&mut solver, 7).unwrap().count, 72);
    let mut cramped = Workspace::<LEAST_MEMORY>::new();
    assert_eq!(Solver::new(puzzle.view(), &mut cramped).finish(), Err(SolveError::OutOfWorkspace));
}

#[test]
fn awkward_positions_take_few_steps() {
    let answer = |rules, givens: &str| {
        let puzzle = Large::with_givens(rules, &digits(&format!("{givens:.<81}"))).unwrap();
        let mut workspace = LargeWorkspace::new();
        let progress =
            Solver::new(puzzle.view(), &mut workspace).advance(&mut Budget::new(2_000_000));
        progress.done().map(|solved| solved.unwrap().count)
    };
    let barren = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4";
    assert_eq!(answer(classic_in_disguise(), "11"), Some(0));
    assert_eq!(answer(classic_in_disguise(), barren), Some(0));
    assert_eq!(answer(classic_in_disguise(), "1"), Some(2));
    // A snake through the first `length` cells, which reads the same from both ends.
    for length in 41..=81 {
        let snake = |at: u8| Cell::new(at / 9, if at % 18 < 9 { at % 9 } else { 8 - at % 9 });
        let palindrome = rules(9, Regions::usual(9), |builder| {
            let same = builder.kind(PLAIN, logic::relation(9, |a, b| a == b));
            (0..length / 2)
                .for_each(|at| builder.constrain(same, 0, &[snake(at), snake(length - 1 - at)]));
        });
        assert!(answer(palindrome, "").is_some(), "{length}");
    }
}

#[test]
fn the_fast_path_and_the_general_one_agree() {
    let mut workspace = SmallWorkspace::new();
    let mut solve = |rules, givens: &str, limit| {
        let puzzle = Large::with_givens(rules, &digits(givens)).unwrap();
        let mut solver = Solver::new(puzzle.view(), &mut workspace).with_limit(limit);
        assert_eq!((solver.job.so_far().count, solver.digits()), (0, None));
        let solution = in_slices(&mut solver, 5).unwrap();
        assert_eq!(
            (solver.job.so_far(), solver.digits().is_some()),
            (solution, solution.count > 0)
        );
        let only = solver.digits().filter(|_| solution.is_unique()).map(<[u8]>::to_vec);
        (solution.count, solution.is_complete, only)
    };
    let (loose, broken) = (HARD.replacen('8', ".", 1), HARD.replacen('.', "2", 1));
    for (givens, limit, count, is_complete) in [
        (HARD, 2, 1, true),
        (HARD, 1, 1, false),
        (HARD, 0, 1, false),
        (&loose, 10, 10, false),
        (&broken, 2, 0, true),
    ] {
        let fast = solve(Rules::CLASSIC, givens, limit);
        assert_eq!((fast.0, fast.1), (count, is_complete), "{givens} up to {limit}");
        assert_eq!(fast, solve(classic_in_disguise(), givens, limit));
    }
}

#[test]
fn a_long_sum_is_bounded_by_the_boxes_within_it() {
    // A box, and seven cells around its corner that hold at least 16 and at most 54.
    let block: Vec<_> = (5..9).flat_map(|row| (5..9).map(move |at| Cell::new(row, at))).collect();
    for (total, solutions) in [(52, 0), (60, 0), (61, 2), (99, 2), (100, 0)] {
        let rules = rules(9, Regions::usual(9), |builder| {
            let sum = builder.kind(PLAIN, logic::sum(&[]));
            builder.constrain(sum, total, &block);
        });
        let (puzzle, mut workspace) = (Large::new(rules).unwrap(), SmallWorkspace::new());
        let counted = Solver::new(puzzle.view(), &mut workspace).advance(&mut Budget::new(1 << 20));
        assert!(matches!(counted, Progress::Done(Ok(it)) if it.count == solutions), "{total}");
    }
}

use gridlet_core::nonogram::{
    Difficulty, Line, Puzzle, PuzzleError, Rules, Run, SolveError, Solver, memory,
};
use gridlet_core::random::{below, seeded};
use gridlet_core::{Arena, Budget, Cell, Effort, Size, Task};

use crate::support::*;

fn from_lengths(rows: &[&[u8]], columns: &[&[u8]]) -> Result<Small, PuzzleError> {
    Small::from_clues(
        Rules::CLASSIC,
        Size::new(columns.len() as u8, rows.len() as u8).unwrap(),
        |line| {
            let lengths = match line {
                Line::Row(row) => rows[usize::from(row)],
                Line::Column(column) => columns[usize::from(column)],
            };
            lengths.iter().map(|&length| Run::new(length, 1))
        },
    )
}

#[test]
fn of_the_65536_pictures_of_4x4_52362_are_unique() {
    let size = Size::of::<4, 4>();
    let mut words = words(size, 1);
    let unique = (0..=u16::MAX).filter(|bits| {
        let puzzle = Puzzle::<16>::from_picture(Rules::CLASSIC, size, |cell| {
            (bits >> size.index(cell) & 1) as u8
        });
        learning(&puzzle.unwrap(), &mut words).finish().unwrap().is_unique()
    });
    assert_eq!(unique.count(), 52_362);
}

#[test]
#[ignore = "long"]
fn long_both_searches_count_as_brute_force_does_under_random_rules() {
    let mut rng = seeded(1);
    let mut seen = [0; 3];
    for _ in 0..2500 {
        let puzzle = random_case(&mut rng);
        let (size, expected) = (puzzle.size(), brute_force(&puzzle));
        seen[expected.len().min(2)] += 1;
        let mut words = words(size, puzzle.clues().colors());
        for effort in [Effort::Usual, Effort::Most] {
            let solver = Solver::new(puzzle.view(), Arena::new(&mut words)).with_effort(effort);
            let mut solver = solver.with_limit(u32::MAX);
            let outcome = solver.finish().unwrap();
            assert_eq!((outcome.count as usize, outcome.is_complete), (expected.len(), true));
            let mut found: Vec<_> = solver.solutions().map(<[u8]>::to_vec).collect();
            found.dedup();
            assert_eq!(found.len(), expected.len().min(2));
            assert!(found.iter().all(|grid| expected.contains(grid)));
        }
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

/// Boards on which the learning search meets thousands of conflicts, with room for its clauses and
/// with next to none.
#[test]
fn learning_loses_no_solution_and_counts_none_twice() {
    let mut rng = seeded(2);
    for round in 0..60 {
        let (size, colors) = (Size::of::<11, 11>(), 1 + round % 3);
        let rules = rules(|rules| rules.hide(|_| true).hide_share(10 * (colors - 1)));
        let puzzle: Small = under(rules, &noise(&mut rng, size, colors, 27)).unwrap();
        let count = |words: &mut [u64], effort| {
            let outcome = Solver::new(puzzle.view(), Arena::new(words)).with_effort(effort);
            outcome.with_limit(3000).finish().map(|outcome| outcome.count)
        };
        let mut words = words(size, colors);
        let expected = count(&mut words, Effort::Usual).unwrap();
        assert_eq!(count(&mut words, Effort::Most), Ok(expected));
        let mut cramped = (0..).map(|step| count(&mut words[..32 * step], Effort::Most));
        assert_eq!(cramped.find(Result::is_ok), Some(Ok(expected)));
    }
}

#[test]
fn a_clue_of_one_in_every_line_has_factorial_many_solutions() {
    let puzzle = from_lengths(&[&[1][..]; 7], &[&[1][..]; 7]).unwrap();
    let mut words = words(puzzle.size(), 1);
    let solver = learning(&puzzle, &mut words);
    assert_eq!(solver.with_limit(10_000).finish().unwrap().count, 5040);
}

/// Wolter's n-Dom family: one solution, and nothing for line logic to do.
#[test]
fn dominoes_are_proved_unique_by_search() {
    let clue = |index: usize, pair: &'static [u8]| match index {
        0 => &[3][..],
        1..14 if index.is_multiple_of(2) => pair,
        _ => &[1],
    };
    let rows: Vec<_> = (0..15).map(|index| clue(index, &[3, 1])).collect();
    let columns: Vec<_> = (0..15).rev().map(|index| clue(index, &[1, 3])).collect();
    let outcome = solve(&from_lengths(&rows, &columns).unwrap());
    assert_eq!((outcome.is_unique(), outcome.difficulty), (true, Difficulty::Search));
}

#[test]
fn hard_random_puzzles_get_true_solutions_however_the_budget_is_sliced() {
    let (mut rng, size) = (seeded(3), Size::of::<25, 25>());
    for colors in [1, 1, 1, 1, 2, 2] {
        let mut puzzle: Small = noise(&mut rng, size, colors, 42 - 6 * usize::from(colors));
        let mut words = vec![0; Arena::words(memory(size, colors, Effort::Most))];
        let [whole, sliced] = [u32::MAX, 1 + below(&mut rng, 50) as u32].map(|steps| {
            let mut solver = learning(&puzzle, &mut words);
            let outcome = in_slices(&mut solver, steps).unwrap();
            (outcome, solver.solutions().next().unwrap().to_vec())
        });
        assert_eq!(whole, sliced);
        assert_eq!(puzzle.set_picture(|cell| whole.1[size.index(cell)]), Ok(()));
    }
}

#[test]
fn lines_of_every_width_of_state_set_are_solved() {
    let mut rng = seeded(4);
    for (length, colors) in [(31, 1), (63, 1), (127, 1), (255, 1), (40, 16), (130, 3), (255, 16)] {
        for (size, percent) in [(Size::new(length, 3), 100), (Size::new(2, length), 93)] {
            let size = size.unwrap();
            let mut puzzle: Small = noise(&mut rng, size, colors, percent);
            let mut words = vec![0; Arena::words(memory(size, colors, Effort::Most))];
            let mut solver = learning(&puzzle, &mut words);
            solver.finish().unwrap();
            let found = solver.solutions().next().unwrap().to_vec();
            assert_eq!(puzzle.set_picture(|cell| found[size.index(cell)]), Ok(()));
        }
    }
}

#[test]
fn an_empty_row_in_a_colour_puzzle_is_blank() {
    let outcome = solve(&picture::<9>("12. ... .21"));
    assert_eq!((outcome.is_unique(), outcome.difficulty), (true, Difficulty::Line));
}

#[test]
fn an_ambiguous_puzzle_on_which_line_logic_stalls_shows_where_it_differs() {
    let puzzle: Small = picture("#..# .#.#");
    let mut words = words(puzzle.size(), 1);
    let mut solver = learning(&puzzle, &mut words);
    assert_eq!(solver.finish().unwrap().count, 2);
    let mut found: Vec<_> = solver.solutions().collect();
    found.sort();
    assert_eq!(found, [[0, 1, 0, 1, 1, 0, 0, 1], [1, 0, 0, 1, 0, 1, 0, 1]]);
}

#[test]
fn a_small_workspace_is_no_verdict() {
    let puzzle: Small = picture("#. .#");
    let mut words = [0; Arena::words(memory(Size::of::<2, 2>(), 1, Effort::Usual)) - 1];
    let mut solver = Solver::new(puzzle.view(), Arena::new(&mut words));
    assert_eq!(solver.finish(), Err(SolveError::OutOfWorkspace));
}

#[test]
fn impossible_clues_are_refused_with_the_numbers() {
    let message = |rows, columns| from_lengths(rows, columns).unwrap_err().to_string();
    assert_eq!(
        message(&[&[2], &[1]], &[&[1], &[1]]),
        "the rows fill 3 cells, but the columns fill 2"
    );
    assert_eq!(
        message(&[&[1, 1], &[]], &[&[1], &[1]]),
        "the clue of row 1 needs 3 cells, but the line has 2"
    );
    assert!(from_lengths(&[&[0], &[0]], &[&[2], &[2]]).is_ok(), "hidden lengths can make it up");
    let corner = Cell::new(0, 0);
    assert_eq!(picture::<4>("#. .#").give(corner, 0), Err(PuzzleError::Given(corner)));
}

#[test]
fn beliefs_lead_the_search_through_sparse_noise() {
    let (size, rng) = (Size::of::<40, 40>(), &mut seeded(3));
    let mut words = vec![0; Arena::words(memory(size, 1, Effort::Most))];
    let mut solved = 0;
    for _ in 0..10 {
        let puzzle = noise::<1600>(rng, size, 1, 42);
        let mut solver = learning(&puzzle, &mut words);
        let solution = solver.advance(&mut Budget::new(40_000_000)).done();
        solved += usize::from(solution.is_some_and(|it| it.unwrap().count == 2));
        for cells in solver.solutions() {
            let fits = |line: Line| {
                let cells: Vec<_> = line.cells(size).map(|cell| cells[size.index(cell)]).collect();
                fits(&cells, &Vec::from_iter(puzzle.clues().runs(line)), 1)
            };
            assert!(Line::all(size).all(fits));
        }
    }
    assert!(solved >= 6, "only {solved} of 10 were solved");
}

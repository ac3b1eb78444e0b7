//! The general blocks against brute force: solving, play, hints and generation.

use std::rc::Rc;

use gridlet_core::random::{below, seeded};
use gridlet_core::sudoku::{
    Digits, Generator, Geometry, Hinter, LargeWorkspace, Move, Options, Regions, Rules, Solver,
    Sudoku, logic,
};
use gridlet_core::{Game, Save, Size, Status, Task};

use crate::mixes::{Drawn, Mix, build, fillings, is_joined, random_mix};
use crate::support::{Large, count, in_slices};

#[test]
fn random_mixes_have_the_solutions_that_brute_force_finds() {
    let (mut rng, mut solvable, mut workspace) = (seeded(1), 0, LargeWorkspace::new());
    for round in 0..1500 {
        let Mix { rules, solutions } = random_mix(&mut rng);
        let (puzzle, expected) = (Large::new(rules).unwrap(), solutions.len() as u32);
        for limit in [2, 3, u32::MAX] {
            let mut solver = Solver::new(puzzle.view(), &mut workspace).with_limit(limit);
            assert_eq!(
                in_slices(&mut solver, 500).unwrap().count,
                expected.min(limit),
                "round {round}"
            );
            let first = solver.digits();
            assert!(
                first.is_none_or(|first| solutions.iter().any(|it| it.starts_with(first))),
                "round {round}"
            );
        }
        solvable += u32::from(expected > 0);
    }
    assert!(solvable > 600, "only {solvable} of the mixes could be satisfied");
}

#[test]
fn a_full_grid_wins_exactly_if_it_is_a_solution() {
    let (mut rng, mut outcomes) = (seeded(2), [0; 2]);
    for round in 0..400 {
        let Mix { rules, solutions } = random_mix(&mut rng);
        let (size, mut workspace) = (rules.size(), LargeWorkspace::new());
        let Some(near) = solutions.get(below(&mut rng, solutions.len().max(1))) else { continue };
        let mut game = Sudoku::new(Large::new(rules).unwrap());
        let changed = below(&mut rng, 2 * size.area());
        for (index, cell) in size.cells().enumerate().filter(|&(_, cell)| !rules.is_hole(cell)) {
            assert!(changed < index || game.view().is_valid(), "round {round}");
            let digit =
                if index == changed { near[index] % rules.digit_count() + 1 } else { near[index] };
            game.play(Move::Set(cell, digit)).unwrap();
        }
        let mut solver = Solver::new(game.view(), &mut workspace);
        solver.finish().unwrap();
        let hidden = solver.hidden().to_vec();
        game.set_hidden(&hidden);
        let is_solution = solutions.iter().any(|it| it.starts_with(game.view().digits()));
        assert_eq!(game.status() == Status::Won, is_solution, "round {round}");
        outcomes[usize::from(is_solution)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 20), "{outcomes:?}");
}

#[test]
fn a_puzzle_of_any_mix_is_unique_is_won_by_hints_and_is_saved() {
    let (mut rng, mut workspace) = (seeded(3), LargeWorkspace::new());
    for round in 0..300 {
        let Mix { rules, solutions } = random_mix(&mut rng);
        let made: Result<Large<'_>, _> =
            Generator::new(rules, Options::default(), seeded(round), &mut workspace).finish();
        assert_eq!(made.is_ok(), !solutions.is_empty(), "round {round}");
        let Ok(puzzle) = made else { continue };
        let fits = |grid: &&Vec<u8>| {
            puzzle.view().givens().iter().zip(*grid).all(|(a, b)| [0, *b].contains(a))
        };
        assert_eq!(solutions.iter().filter(fits).count(), 1, "round {round}");
        let (mut game, mut buffer) =
            (Sudoku::empty(rules).unwrap(), [0; Sudoku::<256, 4096>::MAX_SAVE]);
        game.restore(Sudoku::new(puzzle).save(&mut buffer).unwrap()).unwrap();
        for _ in 0..rules.size().area() {
            if let Ok(hint) = Hinter::new(game.view(), &mut workspace).finish() {
                Sudoku::<256, 4096>::play(&mut game, hint.next).unwrap();
            }
        }
        assert_eq!(game.status(), Status::Won, "round {round}");
    }
}

/// The last states of these machines are left by few digits or none, which lets a sweep stop early.
#[test]
fn a_long_line_that_its_start_decides_has_the_solutions_that_brute_force_finds() {
    let (mut rng, mut geometry) = (seeded(5), Geometry::new(Size::of::<13, 1>()));
    (geometry.digits, geometry.has_lines) = (2, false);
    let cells = Vec::from_iter(0..13);
    for round in 0..60 {
        let next: Vec<_> = (0..4)
            .map(|state| [0; 2].map(|_| (state + below(&mut rng, 3)).min(2 + state % 2)))
            .collect();
        let edges = |state: usize| {
            [1, 2].map(|it| (Digits::of(it), next[state][usize::from(it) - 1] as u16))
        };
        let logic = logic::machine((0..4).map(|state| (Some(state as i32 % 2), edges(state))));
        let line = Drawn {
            logic: logic.collect(),
            value: 1,
            cells: cells.clone(),
            judge: Rc::new(|_| true),
        };
        let mut givens = cells.iter().map(|_| below(&mut rng, 3) as u8).collect::<Vec<_>>();
        let puzzle = Large::with_givens(build(geometry, &[], Regions::None, &[line]), &givens);
        let (open, mut expected) = (Vec::from_iter((0..13).filter(|&it| givens[it] == 0)), 0);
        fillings(&mut givens, &open, 2, &mut |grid| {
            expected +=
                grid.iter().fold(0, |state, &it| next[state][usize::from(it) - 1]) as u32 % 2;
        });
        assert_eq!(count(puzzle.unwrap().view(), u32::MAX), expected, "round {round}");
    }
}

#[test]
fn regions_are_found_as_brute_force_finds_them() {
    let (mut rng, size) = (seeded(4), Size::of::<3, 3>());
    let mut tilings = Vec::new();
    fillings(&mut [0; 9], &[0, 1, 2, 3, 4, 5, 6, 7, 8], 3, &mut |labels| {
        let region = |label| (0..9).filter(|&cell| labels[cell] == label).collect::<Vec<_>>();
        let is_first = labels[0] == 1 && labels.iter().find(|&&label| label != 1) == Some(&2);
        if is_first && (1..=3).map(region).all(|cells| cells.len() == 3 && is_joined(&cells, 3)) {
            tilings.push(labels.to_vec());
        }
    });
    assert_eq!(tilings.len(), 10);
    let mut geometry = Geometry::new(size);
    geometry.hidden = 9 + 20;
    let edges: Vec<_> = (0..9)
        .filter(|it| it % 3 < 2)
        .map(|it| (it, it + 1))
        .chain((0..6).map(|it| (it, it + 3)))
        .chain([0, 1, 3, 4].map(|it| (it, it + 4)))
        .chain([1, 2, 4, 5].map(|it| (it, it + 2)))
        .collect();
    let drawn = |logic: Vec<u8>, cells| Drawn { logic, value: 0, cells, judge: Rc::new(|_| true) };
    for round in 0..60 {
        geometry.has_lines = round % 4 == 0;
        let (a, b, edge) = (below(&mut rng, 4), 4 + below(&mut rng, 5), below(&mut rng, 20));
        let (is_shared, is_open) = (below(&mut rng, 3) == 0, below(&mut rng, 2) == 0);
        let all = [
            drawn(logic::partition(size, 3).collect(), (0..38).collect()),
            drawn(logic::relation(3, |x, y| (x == y) == is_shared).collect(), vec![9 + a, 9 + b]),
            drawn(logic::digits(Digits::of(1 + u8::from(is_open))).collect(), vec![18 + edge]),
        ];
        let (from, to) = edges[edge];
        let mut allowed = tilings.clone();
        allowed.retain(|it| (it[a] == it[b]) == is_shared && (it[from] == it[to]) == is_open);
        let mut expected = 0;
        fillings(&mut [1; 9], &[1, 2, 3, 4, 5, 6, 7, 8], 3, &mut |grid| {
            let are_apart = |of: &dyn Fn(usize) -> usize| {
                (0..9).all(|x| (0..x).all(|y| of(x) != of(y) || grid[x] != grid[y]))
            };
            let has_lines =
                !geometry.has_lines || are_apart(&|it| it / 3) && are_apart(&|it| it % 3);
            expected += u32::from(
                has_lines && allowed.iter().any(|labels| are_apart(&|it| labels[it].into())),
            );
        });
        let puzzle = Large::with_givens(
            build(geometry, &[], Regions::None, &all),
            &[1, 0, 0, 0, 0, 0, 0, 0, 0],
        );
        let view = puzzle.as_ref().unwrap().view();
        assert_eq!(
            [count(view, 2), count(view, 9999)],
            [expected.min(2), expected],
            "round {round}"
        );
    }
}

#[test]
fn the_machines_of_release_0_1_are_read() {
    // On a 2x2 grid, the first row must be 1 and then 2: three states, each with a value and two digits.
    let state = |value: i32, next: [u16; 2]| {
        value.to_le_bytes().into_iter().chain(next.map(u16::to_le_bytes).concat())
    };
    let (none, no) = (i32::MIN, u16::MAX);
    let dense = [6]
        .into_iter()
        .chain(state(none, [1, no]))
        .chain(state(none, [no, 2]))
        .chain(state(0, [no, no]));
    let line =
        Drawn { logic: dense.collect(), value: 0, cells: vec![0, 1], judge: Rc::new(|_| true) };
    let rules: Rules<'_> = build(Geometry::new(Size::of::<2, 2>()), &[], Regions::None, &[line]);
    let (puzzle, mut workspace) = (Large::new(rules).unwrap(), LargeWorkspace::new());
    let mut solver = Solver::new(puzzle.view(), &mut workspace);
    assert!(solver.finish().unwrap().is_unique());
    assert_eq!(solver.digits(), Some(&[1, 2, 2, 1][..]));
}

use std::collections::{BTreeMap, HashSet, VecDeque};

use gridlet_core::random::{self, below};
use gridlet_core::slide::*;
use gridlet_core::{Budget, Game, Progress, Status, Task};

use crate::model::Model;
use crate::support::*;

#[test]
fn random_small_variants_agree_with_brute_force() {
    let (mut rng, mut memory) = (random::seeded(1), memory(1 << 20));
    let mut verdicts = [0; 2];
    for seed in 0..400 {
        let model = Model::random(&mut rng, 1..5, 7);
        let Some(rules) = model.rules() else { continue };
        let distances = model.distances();
        let bytes = rules.has_one_blank().then(|| patterns(rules, 1 + seed as u8 % 3));
        let patterns = bytes.as_ref().map(|bytes| Patterns::new(&rules, bytes).unwrap());
        let mut starts: Vec<_> =
            (0..4).map(|_| game(rules, &model.any_position(&mut rng))).collect();
        match shuffled(rules, seed) {
            Ok(start) => {
                assert!(distances[start.view().labels()] > 0, "{model:?}");
                starts.push(start);
            }
            Err(_) => assert_eq!(distances.len(), 1, "{model:?}"),
        }
        for start in starts {
            let truth = distances.get(start.view().labels()).map(|&distance| (distance, true));
            verdicts[usize::from(truth.is_some())] += 1;
            for patterns in [None, patterns] {
                let result = solve(&start, patterns, &mut memory);
                assert_ne!(result, Err(SolveError::OutOfWorkspace), "{model:?}");
                assert_eq!(
                    result.ok().map(|s| (s.moves, s.is_optimal)),
                    truth,
                    "{model:?} {:?}",
                    start.view()
                );
            }
            match solve_quickly(&start) {
                Ok(moves) => assert!(play_out(&start, moves) >= truth.unwrap().0),
                Err(SolveError::NeedsSearch) => {
                    assert!(model.lines.is_none() && !rules.has_one_blank(), "{model:?}")
                }
                Err(_) => assert_eq!(truth, None, "{model:?}"),
            }
        }
        let mut histogram = BTreeMap::new();
        distances.values().for_each(|&distance| *histogram.entry(distance).or_insert(0) += 1);
        let counted = census(&game(rules, &model.goal));
        assert_eq!(counted, histogram.into_values().collect::<Vec<_>>(), "{model:?}");
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn the_eight_puzzle_has_its_published_counts() {
    let rules = tiles("123/456/78.");
    let counts = census(&game(rules, &picture("123/456/78.").2));
    assert_eq!((counts.iter().sum::<usize>(), counts.len() - 1, counts[31]), (181_440, 31, 2));
    let hardest = game(rules, &picture("867/254/3.1").2);
    assert_eq!(
        solve(&hardest, None, &mut memory(4096)).map(|s| (s.moves, s.is_optimal)),
        Ok((31, true))
    );
    let tutorial = game(rules, &picture("283/1.4/765").2);
    assert_eq!(solve(&tutorial, None, &mut memory(4096)), Err(Unsolvable::Parity.into()));
}

#[test]
fn the_classic_klotski_layout_takes_its_published_moves() {
    for (metric, moves) in [(Metric::Moves, 81), (Metric::Straight, 90), (Metric::Steps, 116)] {
        let start = klotski("HAAI/HAAI/JBBK/JNOK/P..Q", metric);
        let solution = solve(&start, None, &mut memory(1 << 20)).unwrap();
        assert_eq!((solution.moves, solution.is_optimal), (moves, true));
    }
    let start = klotski("HAAI/HAAI/JBBK/JNOK/P..Q", Metric::Moves);
    assert_eq!(census(&start).iter().sum::<usize>(), 25_955);
    assert_eq!(solve(&start, None, &mut memory(1 << 16)), Err(SolveError::OutOfWorkspace));
    let stuck = klotski("HAAI/HAAI/BBBB/NO../PQ..", Metric::Moves);
    assert_eq!(solve(&stuck, None, &mut memory(1 << 20)), Err(Unsolvable::Exhausted.into()));
}

/// The fewest steps to the goal by the game's own moves, with every block told apart.
fn fewest_steps(start: &Board) -> Option<u32> {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(game) = queue.pop_front() {
        if game.status() == Status::Won {
            return Some(game.view().steps());
        }
        game.legal_moves(|m| {
            let mut next = game.clone();
            next.play(m).unwrap();
            if seen.insert(next.view().labels().to_vec()) {
                queue.push_back(next);
            }
        });
    }
    None
}

#[test]
fn blocks_of_any_shape_agree_with_brute_force() {
    let cases = [
        ("AAB./ACB./.C..", "..../..AA/..A."),
        ("AAB./..B./CC.#", "..AA/..../...#"),
        ("AB../AB.C/DDD.", "..BA/..BA/...."),
        ("AAAA/B..C/B#.C", "..../AAAA/.#.."),
    ];
    let mut verdicts = [0; 2];
    for ((layout, goal), options) in
        cases.into_iter().flat_map(|case| (0..8).map(move |n| (case, n)))
    {
        let builder = builder(4, 3).blocks(Metric::Steps).wrap(options & 1 != 0, options & 2 != 0);
        let builder = if options & 4 != 0 { builder.lengthwise() } else { builder };
        let start = game(builder.finish_with_goal(picture(goal).2).unwrap(), &picture(layout).2);
        let found = solve(&start, None, &mut memory(1 << 20)).ok().map(|solution| solution.moves);
        assert_eq!(found, fewest_steps(&start), "{layout} {options}");
        verdicts[usize::from(found.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 5), "{verdicts:?}");
}

#[test]
fn a_solution_only_gets_shorter_and_is_always_valid() {
    for builder in [builder(6, 6), builder(10, 10), builder(4, 4).lines(!0, !0)] {
        let (start, mut memory) =
            (shuffled(builder.finish().unwrap(), 9).unwrap(), memory(1 << 20));
        let mut solver = Solver::new(start.view(), &mut memory);
        let mut lengths = Vec::new();
        for _ in 0..40 {
            let _ = solver.advance(&mut Budget::new(1_000_000));
            lengths.extend(solver.so_far().map(|_| play_out(&start, solver.moves())));
        }
        let quick = solve_quickly(&start).unwrap().len() as u32;
        assert!(
            lengths.is_sorted_by(|a, b| a >= b) && *lengths.last().unwrap() < quick,
            "{lengths:?}"
        );
        assert!(!solver.so_far().unwrap().is_optimal);
    }
}

#[test]
fn a_beam_takes_a_third_off_the_quick_solution() {
    let start = shuffled(builder(10, 10).finish().unwrap(), 1).unwrap();
    let quick = solve_quickly(&start).unwrap().len() as u32;
    assert!(3 * best_after(&start, 10_000_000, &mut memory(4 << 20)) < 2 * quick);
}

#[test]
fn a_beam_keeps_to_walls_wraps_and_equal_tiles_however_it_is_sliced() {
    let mut rng = random::seeded(3);
    for seed in 0..60 {
        let model = Model::random(&mut rng, 3..9, MAX_CELLS);
        let rules = model.rules().filter(|rules| rules.has_one_blank());
        let Some(Ok(start)) = rules.map(|rules| shuffled(rules, seed)) else { continue };
        let paths = [300, 1_000_000].map(|slice| {
            let mut memory = memory(1 << 17);
            let mut solver = Solver::new(start.view(), &mut memory);
            let mut found = Vec::new();
            for _ in 0..1_000_000 / slice {
                let _ = solver.advance(&mut Budget::new(slice));
                found.extend(solver.so_far().filter(|it| found.last() != Some(it)));
            }
            assert_eq!(play_out(&start, solver.moves()), found.last().unwrap().moves);
            found
        });
        // Small slices overdraw more often, so they get further along the same series.
        assert!(paths[1].iter().all(|it| paths[0].contains(it)), "{model:?}");
    }
}

#[test]
fn slicing_changes_nothing() {
    fn sliced<T: Task>(task: &mut T, steps: u32) -> T::Output {
        loop {
            if let Progress::Done(result) = task.advance(&mut Budget::new(steps)) {
                return result;
            }
        }
    }
    let results = [1, 300, u32::MAX].map(|steps| {
        let mut memory = memory(8192);
        let like = Puzzle::<12>::solved(builder(4, 3).finish().unwrap()).unwrap();
        let start = Slide::<12>::new(
            sliced(
                &mut Generator::new(
                    like.rules(),
                    Options::default(),
                    random::seeded(4),
                    &mut memory,
                ),
                steps,
            )
            .unwrap(),
        );
        let hint = sliced(&mut Hinter::new(start.view(), &mut memory).with_effort(5_000), steps);
        let options = Options::default().with_distance(24);
        let rng = random::seeded(4);
        let far = sliced(&mut Generator::<12>::new(like.rules(), options, rng, &mut memory), steps);
        let mut solver = Solver::new(start.view(), &mut memory);
        let solution = sliced(&mut solver, steps);
        (start.clone(), hint, far, solution, solver.moves().collect::<Vec<_>>())
    });
    assert!(results[0] == results[1] && results[1] == results[2]);
}

#[test]
fn damaged_patterns_never_give_a_wrong_solution() {
    let rules = tiles("123/456/78.");
    let mut bytes = patterns(rules, 4);
    assert!(Patterns::new(&tiles("123/8.4/765"), &bytes).is_err());
    assert!(Patterns::new(&rules, &bytes[..bytes.len() - 1]).is_err());
    let mut rng = random::seeded(7);
    for seed in 0..20 {
        for _ in 0..200 {
            let index = 14 + below(&mut rng, bytes.len() - 14);
            bytes[index] = [0, 255][seed as usize % 2];
        }
        let patterns = Patterns::new(&rules, &bytes).ok();
        solve(&shuffled(rules, seed).unwrap(), patterns, &mut memory(1 << 16)).unwrap();
    }
}

#[test]
fn the_fast_path_agrees_with_the_general_search() {
    let torus = builder(4, 4).wrap(true, true).finish_with_goal(picture("abcd/e#fg/hijk/lmn.").2);
    let rules = torus.unwrap();
    let (large, small) = (patterns(rules, 6), patterns(rules, 4));
    let [large, small] = [&large, &small].map(|bytes| Patterns::new(&rules, bytes).ok());
    for seed in 0..12 {
        let start = shuffled(rules, seed).unwrap();
        let fast = solve(&start, large, &mut memory(16 << 20)).unwrap();
        assert!(fast.is_optimal && fast.moves > 20);
        assert_eq!(Ok(fast), solve(&start, small, &mut memory(1 << 16)));
    }
}

#[test]
fn the_fast_path_takes_any_board_of_up_to_25_cells() {
    let boards = ["123/456/78.", "aab/b.c/cdd", "abcde/fghi.", "abcde/fghij/klmno/pqrst/uvwx."];
    for rules in boards.map(tiles) {
        let bytes = patterns(rules, 5);
        let patterns = Patterns::new(&rules, &bytes).ok();
        let distance = (rules.size().area() as u32 + 10).min(34);
        for seed in 0..4 {
            let like = Puzzle::solved(rules).unwrap();
            let start = at_distance(&like, distance, seed, &mut memory(1 << 20)).unwrap();
            let found = solve(&start, patterns, &mut memory(16 << 20)).unwrap();
            assert_eq!((found.moves, found.is_optimal), (distance, true));
        }
    }
}

#[test]
fn the_patterns_of_version_1_still_guide_the_search() {
    let rules = tiles("123/456/78.");
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/0.1/eight-puzzle.patterns");
    let (bytes, mut memory) = (std::fs::read(path).unwrap(), memory(1 << 16));
    let patterns = Patterns::new(&rules, &bytes).unwrap();
    let mut slices = [0, 0];
    for start in (0..20).map(|seed| shuffled(rules, seed).unwrap()) {
        let [plain, guided] = [None, Some(patterns)].map(|patterns| {
            let mut solver = Solver::new(start.view(), &mut memory).with_patterns(patterns);
            loop {
                slices[usize::from(patterns.is_some())] += 1;
                if let Progress::Done(solution) = solver.advance(&mut Budget::new(300)) {
                    return solution.unwrap();
                }
            }
        });
        assert!(plain.is_optimal && guided == plain);
    }
    assert!(2 * slices[1] < slices[0], "{slices:?}");
}

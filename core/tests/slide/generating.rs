use std::collections::HashMap;

use gridlet_core::random::{self};
use gridlet_core::slide::*;
use gridlet_core::{Game, Task};

use crate::support::*;

#[test]
fn shuffles_are_uniform() {
    let torus = builder(3, 2).wrap(true, false).finish_with_goal([1, 1, 2, 2, 3, 0]).unwrap();
    let turning = builder(3, 2).lines(1, 1).finish().unwrap();
    for rules in [tiles("123/45."), tiles("123/4#5/67."), tiles("12#/345/#6."), torus, turning] {
        let goal = Slide::empty(rules).unwrap();
        let unsolved = census(&goal).iter().sum::<usize>() - 1;
        let mut counts = HashMap::new();
        for seed in 0..50 * unsolved as u64 {
            *counts
                .entry(shuffled(rules, seed).unwrap().view().labels().to_vec())
                .or_insert(0.0) += 1.0;
        }
        let chi_squared: f64 =
            counts.values().map(|count: &f64| (count - 50.0).powi(2) / 50.0).sum();
        assert_eq!(counts.len(), unsolved);
        assert!(
            chi_squared < unsolved as f64 + 4.0 * (2.0 * unsolved as f64).sqrt(),
            "{chi_squared}"
        );
    }
}

#[test]
fn a_distance_is_exact_or_refused() {
    let mut memory = memory(16 << 20);
    let solved = |rules| Puzzle::solved(rules).unwrap();
    let eight = solved(tiles("123/456/78."));
    let blocks = klotski("HAAI/HAAI/JBBK/JNOK/P..Q", Metric::Moves).puzzle().clone();
    let cases = [
        (eight.clone(), vec![0, 1, 17, 31]),
        (solved(Rules::CLASSIC), vec![30, 41]),
        (solved(builder(9, 9).finish().unwrap()), vec![60]),
        (solved(builder(3, 3).lines(!0, !0).finish().unwrap()), vec![5]),
        (solved(tiles("123/4#5/67.")), vec![28]),
        (blocks, vec![1, 90]),
    ];
    for (like, distances) in cases {
        for distance in distances {
            let start = at_distance(&like, distance, 5, &mut memory).unwrap();
            assert_eq!(
                solve(&start, None, &mut memory).map(|s| (s.moves, s.is_optimal)),
                Ok((distance, true))
            );
        }
    }
    for (like, most) in [(eight, 31), (solved(Rules::CLASSIC), 80)] {
        let made = at_distance(&like, most + 1, 5, &mut memory);
        assert_eq!(made, Err(GenerateError::TooFar { most }));
    }
}

#[test]
fn blocks_are_shuffled_only_if_they_can_be_solved() {
    let shuffle = |layout, bytes| {
        let like = klotski(layout, Metric::Moves);
        let options = Options::default().with_layout(like.view().labels());
        let made =
            Generator::<20>::new(like.rules(), options, random::seeded(3), &mut memory(bytes))
                .finish();
        made.map(|made| game(like.rules(), made.labels()))
    };
    let (classic, stuck) = ("HAAI/HAAI/JBBK/JNOK/P..Q", "HAAI/HAAI/BBBB/NO../PQ..");
    let made = shuffle(classic, 2 << 20).unwrap();
    assert_ne!(made.view().labels(), picture(classic).2);
    assert!(solve(&made, None, &mut memory(2 << 20)).unwrap().moves > 0);
    assert_eq!(shuffle(stuck, 2 << 20), Err(GenerateError::Layout(Unsolvable::Exhausted.into())));
    assert_eq!(shuffle(classic, 4096), Err(GenerateError::Layout(SolveError::OutOfWorkspace)));
}

//! Public positions with known answers, which are not part of the project.

use gridlet_core::Game;
use gridlet_core::slide::*;

use crate::support::*;

/// The rows of a table in the corpus, without its heading.
fn corpus(name: &str) -> Vec<Vec<String>> {
    let folder = std::env::var("GRIDLET_CORPUS").expect("GRIDLET_CORPUS names the corpus");
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let text = std::fs::read_to_string(root.join(folder).join("slide").join(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn numbers<T: std::str::FromStr<Err: std::fmt::Debug>>(text: &str) -> Vec<T> {
    text.split([' ', 'x']).map(|number| number.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn korfs_hundred_come_out_at_their_lengths() {
    let (bytes, mut memory) = (patterns(Rules::CLASSIC, 7), memory(16 << 20));
    let patterns = Patterns::new(&Rules::CLASSIC, &bytes).ok();
    let mut total = 0;
    for row in corpus("korf100.tsv") {
        let solution =
            solve(&game(Rules::CLASSIC, &numbers(&row[4])), patterns, &mut memory).unwrap();
        assert_eq!((solution.moves.to_string(), solution.is_optimal), (row[2].clone(), true));
        total += solution.moves;
    }
    assert_eq!(total, 5305);
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn the_longest_walk_ends_at_a_position_on_record() {
    let like = Puzzle::solved(Rules::CLASSIC).unwrap();
    for seed in 0..4 {
        let far = at_distance(&like, 80, seed, &mut memory(0)).unwrap();
        assert!(
            corpus("fifteen80.tsv")
                .iter()
                .any(|row| numbers::<u16>(&row[0]) == far.view().labels())
        );
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn small_boards_and_klotski_match_the_corpus() {
    let mut memory = memory(8 << 20);
    for row in corpus("small_hardest.tsv") {
        let size = numbers(&row[0]);
        let start = game(builder(size[0], size[1]).finish().unwrap(), &numbers(&row[1]));
        assert_eq!(solve(&start, None, &mut memory).unwrap().moves.to_string(), row[2]);
    }
    for row in corpus("klotski.tsv") {
        for (metric, column) in [(Metric::Steps, 3), (Metric::Straight, 4), (Metric::Moves, 5)] {
            let solution = solve(&klotski(&row[1], metric), None, &mut memory).unwrap();
            assert_eq!(solution.moves.to_string(), row[column], "{} {metric:?}", row[0]);
        }
        assert_eq!(
            census(&klotski(&row[1], Metric::Steps)).iter().sum::<usize>().to_string(),
            row[6]
        );
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn a_beam_comes_within_a_twentieth_of_korfs_24_puzzles() {
    let (rules, mut memory) = (builder(5, 5).finish().unwrap(), memory(64 << 20));
    let (mut found, mut fewest) = (0, 0);
    for row in corpus("korf24.tsv").into_iter().step_by(10) {
        found += best_after(&game(rules, &numbers(&row[1])), 100_000_000, &mut memory);
        fewest += row[2].parse::<u32>().unwrap();
    }
    assert!((fewest..=fewest + fewest / 20).contains(&found), "{found} against {fewest}");
}

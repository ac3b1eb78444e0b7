//! How long a puzzle of each sudoku variant takes to make, at each level up to hard: the median of
//! whole runs of `gridlet generate`, and its ratio to that of a classic puzzle of the same level.

mod support;

use std::time::Duration;

const SEEDS: u64 = 5;
const LEVELS: [&str; 4] = ["gentle", "easy", "medium", "hard"];

fn median(variant: &str, level: &str) -> Duration {
    let time = |seed: u64| {
        let arguments =
            ["generate", variant, "--difficulty", level, "--json", "--seed", &seed.to_string()];
        let (puzzle, time) = support::time_program(support::gridlet().args(arguments));
        assert!(puzzle.contains(level), "{variant} made no {level} puzzle");
        time
    };
    let mut times: Vec<_> = (0..SEEDS).map(time).collect();
    times.sort();
    times[times.len() / 2]
}

fn main() {
    let classic = LEVELS.map(|level| median("sudoku", level));
    let mut slowest = (Duration::ZERO, String::new());
    println!("{:<16}{}", "", LEVELS.map(|level| format!("{level:>18}")).concat());
    for (_, name) in gridlet::variant::shipped().filter(|(game, _)| game.name == "sudoku") {
        print!("{name:<16}");
        for (level, classic) in LEVELS.into_iter().zip(classic) {
            let time = median(&format!("sudoku/{name}"), level);
            print!("{time:>10.0?} ({:>4.0}x)", time.div_duration_f64(classic));
            if !["16x16", "samurai"].contains(&name) {
                slowest = slowest.max((time, format!("{level} {name}")));
            }
        }
        println!();
    }
    println!("Up to 9x9, the slowest is {}, at {:.0?}.", slowest.1, slowest.0);
}

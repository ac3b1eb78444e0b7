//! Mines beside its peers: `cargo bench --bench mines [generate] [odds] [autoplay] [puzzles]`.
//!
//! - `SGT_MINES` is the path of `sgt-mines`.
//! - `MS_TOOLLIB` is that of a program around the `ms_toollib` crate. Given a number of repeats and
//!   `.mine` files, it prints a line for each file: the seconds of CPU time that one call of
//!   `mark_board` and `cal_probability_enum` takes, which is its fastest way on these positions.

mod support;

use std::process::Command;
use std::time::Duration;

use gridlet_core::mines::{Position, Rules, Solver, Tile};
use gridlet_core::{Arena, Size, Task};
use support::{compare, corpus, gridlet, is_wanted, peer, time, time_program};

fn main() {
    for (name, run) in [
        ("generate", generate as fn()),
        ("odds", odds),
        ("autoplay", autoplay),
        ("puzzles", puzzles),
    ] {
        if is_wanted(name) {
            run();
        }
    }
}

fn generate() {
    const BOARDS: usize = 500;
    let count = BOARDS.to_string();
    let arguments = ["generate", "mines", "--difficulty", "expert", "--seed", "1", "--jobs", "1"];
    let (boards, ours) = time_program(gridlet().args(arguments).args(["--count", &count]));
    assert_eq!(boards.matches("30x16x99").count(), BOARDS);
    let Some(sgt) = peer("SGT_MINES") else {
        return println!("{BOARDS} no-guess boards: {ours:.2?}");
    };
    let (boards, theirs) = time_program(Command::new(sgt).args(["--generate", &count, "30x16n99"]));
    assert_eq!(boards.lines().count(), BOARDS);
    compare("500 no-guess expert boards", ours, "sgt-mines", theirs);
}

fn read_position(text: &str) -> Position<'static, 480> {
    let (header, rows) = text.split_once('\n').expect("a header");
    let header: Vec<u8> = header.trim().split('x').flat_map(str::parse).collect();
    let size = Size::new(header[0], header[1]).expect("a size");
    let tile =
        |sign: char| sign.to_digit(10).map_or(Tile::Covered, |shown| Tile::Open(shown as u8));
    let tiles = rows.split_whitespace().flat_map(str::chars).map(tile);
    Position::new(Rules::CLASSIC, size, header[2].into(), tiles).expect("a board")
}

fn odds() {
    const REPEATS: u32 = 300;
    let (program, mut workspace) = (peer("MS_TOOLLIB"), vec![0; 1 << 18]);
    for (kind, count) in [("intermediate", 16), ("expert", 28)] {
        let paths: Vec<_> =
            (1..=count).map(|n| corpus(&format!("mines/positions/{kind}-{n:02}.mine"))).collect();
        let mut solve = |position: &Position<'_, 480>| {
            let mut solver = Solver::new(position.view(), Arena::new(&mut workspace));
            solver.finish().expect("exact odds");
            Vec::from_iter(solver.risks())
        };
        let positions =
            paths.iter().map(|path| read_position(&std::fs::read_to_string(path).expect("a file")));
        let timed = positions.map(|position| {
            time(|| (0..REPEATS).map(|_| solve(&position)).collect::<Vec<_>>()).1 / REPEATS
        });
        let ours = median_and_worst(timed);
        let Some(program) = &program else {
            println!("{kind} odds, median and worst: {ours:.2?}");
            continue;
        };
        let (lines, _) = time_program(Command::new(program).arg(REPEATS.to_string()).args(&paths));
        assert_eq!(lines.lines().count(), paths.len());
        let theirs = median_and_worst(
            lines.lines().map(|line| Duration::from_secs_f64(line.parse().expect("seconds"))),
        );
        compare(&format!("{kind} odds, median"), ours[0], "ms_toollib", theirs[0]);
        compare(&format!("{kind} odds, worst"), ours[1], "ms_toollib", theirs[1]);
    }
}

fn median_and_worst(times: impl Iterator<Item = Duration>) -> [Duration; 2] {
    let mut times: Vec<_> = times.collect();
    times.sort();
    [times[times.len() / 2], times[times.len() - 1]]
}

fn autoplay() {
    const GAMES: u32 = 2000;
    let arguments = ["autoplay", "mines", "--difficulty", "expert", "--seed", "1", "--jobs", "1"];
    let (summary, spent) =
        time_program(gridlet().args(arguments).args(["--games", &GAMES.to_string()]));
    println!("an expert game takes {:.2?}: {}", spent / GAMES, summary.trim());
}

/// The slowest median among the fourteen rules of "14 Minesweeper Variants", at that game's sizes.
fn puzzles() {
    const RULES: &str = "quad connected no-triplet outside dual snake balanced checkerboard liar \
                         wall negation cross partition eyesight";
    for (side, usual) in [(5, 10), (6, 14), (7, 20), (8, 26)] {
        for level in ["easy", "medium", "hard"] {
            let median = |rule: &str| {
                let mines =
                    if rule == "balanced" { (usual + side / 2) / side * side } else { usual };
                let board = format!("--size {side}x{side} --mines {mines} --difficulty {level}");
                let times = (1..=5).map(|seed| {
                    let command = format!("generate {rule} {board} --seed {seed}");
                    time_program(gridlet().args(command.split(' '))).1
                });
                median_and_worst(times)[0]
            };
            let slowest = RULES.split(' ').map(|rule| (median(rule), rule)).max();
            let (spent, rule) = slowest.expect("a rule");
            println!("{side}x{side} {level}: at most {spent:.0?}, for {rule}");
        }
    }
}

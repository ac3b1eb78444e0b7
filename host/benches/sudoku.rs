//! Classic sudoku: solving with a proof of uniqueness, making minimal puzzles, and large batches.
//!
//! `TDOKU` and `SUDOKU_CRATE` name programs around the two peers. `PEER solve FILE` counts the
//! solutions of each line up to 2, and prints `unique`, `multiple` or `none`. `PEER generate N`, for
//! the crate, prints so many minimal puzzles without symmetry.

mod support;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use gridlet_core::Task;
use gridlet_core::sudoku::internals::{BandSearch, Instructions};
use support::{compare, corpus, gridlet, is_wanted, peer, time, time_program};
use tempfile::NamedTempFile;

/// Each set, and how often it is repeated so that starting a program does not count.
const SETS: [(&str, usize); 6] = [
    ("easy", 20),
    ("clue17", 10),
    ("top1465", 20),
    ("hardest11plus", 1),
    ("hardest1106", 15),
    ("multiple", 50),
];

fn main() {
    let (tdoku, sudoku_crate) = (peer("TDOKU"), peer("SUDOKU_CRATE"));
    let peers = [("tdoku", &tdoku), ("the crate", &sudoku_crate)];
    let peers: Vec<_> =
        peers.into_iter().filter_map(|(name, path)| Some((name, path.clone()?))).collect();
    // Batches come first: a child's peak memory counts what this process held when it started.
    if is_wanted("batch") {
        batch();
    }
    for (set, copies) in SETS.into_iter().filter(|(set, _)| is_wanted(&format!("solve {set}"))) {
        solve(set, copies, &peers);
    }
    if is_wanted("generate") {
        generate(sudoku_crate.as_deref());
    }
}

fn repeated(set: &str, copies: usize) -> NamedTempFile {
    let text = fs::read(corpus(&format!("sudoku/{set}.txt"))).unwrap();
    let mut file = NamedTempFile::new().unwrap();
    (0..copies).for_each(|_| file.write_all(&text).unwrap());
    file
}

fn solve(set: &str, copies: usize, peers: &[(&str, PathBuf)]) {
    let file = repeated(set, copies);
    let text = fs::read_to_string(&file).unwrap();
    let grid = |line: &str| std::array::from_fn(|cell| line.as_bytes()[cell].saturating_sub(b'0'));
    let grids: Vec<[u8; 81]> = text.lines().map(grid).collect();
    let (count, verdict) = if set == "multiple" { (2, "multiple\n") } else { (1, "unique\n") };
    let verdicts = verdict.repeat(grids.len());

    let run = |(name, path): &(&'_ str, PathBuf)| {
        let (output, time) = time_program(Command::new(path).arg("solve").arg(file.path()));
        assert!(output == verdicts, "{name} is wrong on {set}");
        (time, name.to_string())
    };
    let fastest = peers.iter().map(run).min();
    let report = |what: &str, ours: Duration| match &fastest {
        Some((theirs, name)) => compare(&format!("{set}, {what}"), ours, name, *theirs),
        None => println!("{set}, {what}: {:.2?} a puzzle", ours / grids.len() as u32),
    };

    let arguments = ["solve", "sudoku", "--format", "line", "--jobs", "1"];
    let (output, ours) = time_program(gridlet().args(arguments).arg(file.path()));
    let solutions = fs::read_to_string(corpus(&format!("sudoku/{set}.solutions.txt")));
    assert!(
        output == solutions.map_or(verdicts.clone(), |text| text.repeat(copies)),
        "wrong on {set}"
    );
    report("program", ours);
    // A path that the processor lacks falls back to the next.
    for path in [Instructions::Avx512, Instructions::Avx2, Instructions::Portable] {
        let is_right = |givens| BandSearch::new(givens, 2).restrict(path).finish() == count;
        let (right, ours) = time(|| grids.iter().all(is_right));
        assert!(right, "{path:?} is wrong on {set}");
        report(&format!("{path:?}"), ours);
    }
}

fn generate(peer: Option<&Path>) {
    const COUNT: u32 = 5000;
    let count = COUNT.to_string();
    let arguments =
        ["generate", "sudoku", "--seed", "1", "--format", "line", "--jobs", "1", "--count"];
    let (output, ours) = time_program(gridlet().args(arguments).arg(&count));
    assert_eq!(output.lines().count(), COUNT as usize);
    output.lines().take(200).for_each(assert_minimal);
    match peer {
        Some(peer) => {
            let (_, theirs) = time_program(Command::new(peer).args(["generate", &count]));
            compare("minimal puzzles", ours, "the crate", theirs);
        }
        None => println!("minimal puzzles: {:.2?} each", ours / COUNT),
    }
}

fn assert_minimal(line: &str) {
    let givens: [u8; 81] = std::array::from_fn(|cell| line.as_bytes()[cell].saturating_sub(b'0'));
    for (cell, &digit) in givens.iter().enumerate() {
        let mut fewer = givens;
        fewer[cell] = 0;
        assert_eq!(BandSearch::new(&fewer, 2).finish(), if digit == 0 { 1 } else { 2 }, "{line}");
    }
}

/// A million puzzles, on one thread and on all: the time on the clock, and the memory.
fn batch() {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    for set in ["easy", "top1465"] {
        let puzzles = fs::read_to_string(corpus(&format!("sudoku/{set}.txt"))).unwrap();
        let file = repeated(set, 1_000_000_usize.div_ceil(puzzles.lines().count()));
        let [one, all] = [1, threads].map(|jobs| {
            let mut command = gridlet();
            command.args(["solve", "sudoku", "--format", "line", "--jobs", &jobs.to_string()]);
            let started = Instant::now();
            let status = command.stdin(File::open(&file).unwrap()).stdout(Stdio::null()).status();
            assert!(status.unwrap().success());
            started.elapsed()
        });
        let gain = one.div_duration_f64(all);
        println!(
            "a million of {set}: {one:.2?} on one thread, {gain:.2} times as fast on {threads}"
        );
    }
    let children =
        nix::sys::resource::getrusage(nix::sys::resource::UsageWho::RUSAGE_CHILDREN).unwrap();
    println!("the most memory of any batch: {} MB", children.max_rss() / 1024);
}

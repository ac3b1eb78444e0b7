//! Shortest solutions beside two peers, and short ones of larger boards.
//!
//! `KOCIEMBA` and `CLAUSECKER` each name a program that reads positions, one a line with the blank's
//! home last, and prints the length of each one's shortest solution. Their tables are built before.

mod support;

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use serde_json::Value;
use tempfile::TempDir;

fn column(file: &str, index: usize) -> Vec<String> {
    let text = std::fs::read_to_string(support::corpus(file)).expect("the corpus has the file");
    text.lines().skip(1).filter_map(|line| Some(line.split('\t').nth(index)?.to_owned())).collect()
}

/// Gives each of `positions` so many `seconds`, with the cache in `home`.
fn solve(home: &Path, positions: &[String], seconds: &str) -> (Vec<Value>, Duration) {
    let file = home.join("positions");
    std::fs::write(&file, positions.join("\n")).expect("the folder can be written");
    let mut command = support::gridlet();
    command.args(["solve", "slide", "--json", "--jobs", "1", "--time", seconds]);
    let (output, time) = support::time_program(command.arg(file).env("GRIDLET_HOME", home));
    (output.lines().map(|line| serde_json::from_str(line).expect(line)).collect(), time)
}

fn lengths(home: &Path, positions: &[String], seconds: &str) -> Vec<u64> {
    let (answers, _) = solve(home, positions, seconds);
    answers.iter().map(|answer| answer["length"].as_u64().expect("it was solved")).collect()
}

/// Proves `fewest` for each position, within each of the time `limits`, and then the peer does.
fn prove(name: &str, positions: &[String], fewest: &[String], limits: &[&str], peer: &str) {
    let home = TempDir::new().expect("a temporary folder can be made");
    let ours = limits.iter().map(|limit| {
        let (_, cold) = solve(home.path(), &positions[..1], limit);
        println!("{name}, --time {limit}: the first, with no such tables cached, {cold:.2?}");
        let (answers, time) = solve(home.path(), positions, limit);
        let proved = answers.iter().filter(|answer| answer["optimal"] == true);
        assert_eq!(proved.map(|it| it["length"].to_string()).collect::<Vec<_>>(), fewest);
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).expect("the usage can be read");
        (format!("{name}, --time {limit}, {} MB so far", usage.max_rss() >> 10), time)
    });
    let ours: Vec<_> = ours.collect();
    let Some(program) = support::peer(peer) else {
        return ours.iter().for_each(|(name, time)| println!("{name}: {time:.2?}"));
    };
    let input = File::open(home.path().join("positions")).expect("it has just been written");
    let (output, theirs) = support::time_program(Command::new(program).stdin(input));
    assert_eq!(output.lines().collect::<Vec<_>>(), fewest);
    ours.iter().for_each(|(name, time)| support::compare(name, *time, peer, theirs));
}

fn twenty_four(home: &Path) {
    let fewest = column("slide/korf24.tsv", 2).into_iter().filter_map(|it| it.parse::<f64>().ok());
    let (fewest, positions) = (fewest.collect::<Vec<_>>(), column("slide/korf24.tsv", 1));
    for seconds in ["0.5", "2"] {
        let found = lengths(home, &positions, seconds).into_iter().map(|it| it as f64);
        let excess = found.clone().sum::<f64>() / fewest.iter().sum::<f64>() - 1.0;
        let worst = found.zip(&fewest).map(|(it, fewest)| it / fewest - 1.0).fold(0.0, f64::max);
        let (excess, worst) = (100.0 * excess, 100.0 * worst);
        println!("24-puzzles in {seconds} s: {excess:.1}% over the optimum, {worst:.1}% at worst");
    }
}

fn large(home: &Path) {
    for (size, moment) in [("10x10", "0.005"), ("16x16", "0.03")] {
        let mut command = support::gridlet();
        command.args(["generate", "slide", "--size", size, "--count", "3", "--seed", "1"]);
        let positions = [support::time_program(&mut command).0];
        // So little time is enough only for the quick solution.
        let [quick, found] = [moment, "2"].map(|time| lengths(home, &positions, time));
        println!("{size}: {quick:?} moves at once, {found:?} in 2 s");
    }
}

fn main() {
    let home = TempDir::new().expect("a temporary folder can be made");
    if support::is_wanted("korf") {
        let [positions, fewest] = [4, 2].map(|index| column("slide/korf100.tsv", index));
        prove("Korf's 100", &positions, &fewest, &["60"], "KOCIEMBA");
    }
    if support::is_wanted("eighty") {
        let positions: Vec<_> = column("slide/fifteen80.tsv", 0).into_iter().step_by(4).collect();
        let fewest = vec!["80".to_owned(); positions.len()];
        prove("80 moves", &positions, &fewest, &["60", "600"], "KOCIEMBA");
    }
    if support::is_wanted("forty") {
        let [positions, fewest] = [1, 2].map(|index| column("slide/korf24.tsv", index));
        prove("Instance 40", &positions[39..40], &fewest[39..40], &["60", "600"], "CLAUSECKER");
    }
    if support::is_wanted("twenty-four") {
        twenty_four(home.path());
    }
    if support::is_wanted("large") {
        large(home.path());
    }
}

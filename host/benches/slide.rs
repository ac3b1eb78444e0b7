//! Optimal solutions of the fifteen puzzle, beside the `slidy` crate, and short ones of larger boards.
//!
//! `SLIDY` names a program that reads positions, 16 numbers a line, and prints the length of each
//! one's shortest solution. The part `eighty` runs only if named, as do `eighty-1` to `eighty-17`.

mod support;

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

fn column(file: &str, index: usize) -> Vec<String> {
    let text = std::fs::read_to_string(support::corpus(file)).expect("the corpus has the file");
    text.lines().skip(1).filter_map(|line| Some(line.split('\t').nth(index)?.to_owned())).collect()
}

/// Solves `positions` with the cache in `home`, and returns the proved lengths.
fn solve(home: &Path, positions: &[String]) -> (Vec<String>, Duration) {
    let file = home.join("positions");
    std::fs::write(&file, positions.join("\n")).expect("the folder can be written");
    let mut command = support::gridlet();
    command.args(["solve", "slide", "--json", "--jobs", "1", "--time", "3600"]);
    let (output, time) = support::time_program(command.arg(file).env("GRIDLET_HOME", home));
    let answers = output.lines().map(|line| serde_json::from_str::<Value>(line).expect(line));
    let proved = answers.filter(|answer| answer["optimal"] == true);
    (proved.map(|answer| answer["length"].to_string()).collect(), time)
}

fn korf(home: &Path) {
    let (positions, lengths) = (column("slide/korf100.tsv", 4), column("slide/korf100.tsv", 2));
    let ours = ["Korf's 100, cold", "Korf's 100, tables cached"].map(|name| {
        let (found, time) = solve(home, &positions);
        assert_eq!(found, lengths);
        (name, time)
    });
    let usage = nix::sys::resource::getrusage(nix::sys::resource::UsageWho::RUSAGE_CHILDREN);
    println!("peak memory: {} MB", usage.expect("the usage can be read").max_rss() >> 10);
    let Some(peer) = support::peer("SLIDY") else {
        return ours.iter().for_each(|(name, time)| println!("{name}: {time:.2?}"));
    };
    let input = File::open(home.join("positions")).expect("it has just been written");
    let (output, theirs) = support::time_program(Command::new(peer).stdin(input));
    assert_eq!(output.lines().collect::<Vec<_>>(), lengths);
    ours.iter().for_each(|&(name, time)| support::compare(name, time, "slidy", theirs));
}

/// The lengths of the solutions that `seconds` each are enough for.
fn lengths(home: &Path, positions: &str, seconds: &str) -> Vec<u64> {
    let file = home.join("positions");
    std::fs::write(&file, positions).expect("the folder can be written");
    let mut command = support::gridlet();
    command.args(["solve", "slide", "--json", "--jobs", "1", "--time", seconds]);
    let (output, _) = support::time_program(command.arg(file).env("GRIDLET_HOME", home));
    let length = |line| serde_json::from_str::<Value>(line).ok()?["length"].as_u64();
    output.lines().map(|line| length(line).expect(line)).collect()
}

fn twenty_four(home: &Path) {
    let fewest = column("slide/korf24.tsv", 2).into_iter().filter_map(|it| it.parse::<f64>().ok());
    let found = lengths(home, &column("slide/korf24.tsv", 1).join("\n"), "2");
    let excess = found.iter().sum::<u64>() as f64 / fewest.sum::<f64>() - 1.0;
    println!("Korf and Felner's 24-puzzles, in 2 s each: {:.1}% over the optimum", 100.0 * excess);
}

fn large(home: &Path) {
    for size in ["10x10", "16x16"] {
        let mut command = support::gridlet();
        command.args(["generate", "slide", "--size", size, "--count", "3", "--seed", "1"]);
        let (positions, _) = support::time_program(&mut command);
        // So little time is enough only for the quick solution.
        let [quick, found] = ["0.03", "2"].map(|time| lengths(home, &positions, time));
        println!("{size}: {quick:?} moves at once, {found:?} in 2 s");
    }
}

fn eighty(home: &Path) {
    let is_named = |name: &str| std::env::args().any(|word| word == name);
    for (number, position) in (1..).zip(column("slide/fifteen80.tsv", 0)) {
        if is_named("eighty") || is_named(&format!("eighty-{number}")) {
            // Has the tables built, outside the time taken.
            solve(home, &column("slide/korf100.tsv", 4)[..1]);
            let (found, time) = solve(home, std::slice::from_ref(&position));
            assert_eq!(found, ["80"]);
            println!("eighty-{number:<2} {position:<40} {time:.1?}");
        }
    }
}

fn main() {
    let home = TempDir::new().expect("a temporary folder can be made");
    if support::is_wanted("korf") {
        korf(home.path());
    }
    if support::is_wanted("twenty-four") {
        twenty_four(home.path());
    }
    if support::is_wanted("large") {
        large(home.path());
    }
    eighty(home.path());
}

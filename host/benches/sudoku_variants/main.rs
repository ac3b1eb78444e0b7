//! The corpus's variant puzzles, beside Interactive-Sudoku-Solver.
//!
//! `GRIDLET_ISS` names a checkout of that solver, whose own benchmark runs under `node`. Each side
//! proves the solution unique, and the best of some runs counts, so that both are warm. Our time includes
//! setting the solver up; the peer's is that of its search alone. The puzzles of `iss.tsv` are also timed
//! in the whole program, from its start through reading the file to the answer.

mod corpus;
#[path = "../support/mod.rs"]
mod support;

use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use gridlet::games::{Puzzle, Search};
use gridlet::input::Input;
use gridlet::options::Options;
use gridlet::variant::{self, Variant};
use gridlet::work::Work;
use serde_json::Value;

const RUNS: u32 = 20;

fn main() -> Result<()> {
    let peer = support::peer("GRIDLET_ISS");
    let mut files: Vec<_> =
        support::corpus("sudoku/variants").read_dir()?.flatten().map(|file| file.path()).collect();
    files.sort();
    let mut ratios = Vec::new();
    for file in &files {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        if !support::is_wanted(&name) {
            continue;
        }
        let puzzle: Value = serde_json::from_slice(&std::fs::read(file)?)?;
        let ours = time_ours(&puzzle).context(name.to_string())?;
        let Some(peer) = &peer else {
            println!("{name:<28} gridlet {ours:>10.2?}");
            continue;
        };
        let theirs = time_peer(peer, &peer_input(&puzzle), RUNS).context(name.to_string())?;
        support::compare(&name, ours, "ISS", theirs);
        ratios.push(theirs.div_duration_f64(ours));
    }
    summarize(&ratios);
    peer.map_or(Ok(()), |peer| compare_published(&peer))
}

/// The peer's own examples, as far as it finishes them.
fn compare_published(peer: &Path) -> Result<()> {
    let table = std::fs::read_to_string(support::corpus("sudoku/iss.tsv"))?;
    let (file, mut ratios) = (tempfile::NamedTempFile::new()?, [Vec::new(), Vec::new()]);
    let classic = variant::load("sudoku", &Default::default())?;
    for row in table.lines().skip(1) {
        let [name, _, _, seconds, _, _, puzzle] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("a row of iss.tsv does not have seven fields");
        };
        let Some(seconds) = seconds.parse::<f64>().ok().filter(|_| support::is_wanted(name)) else {
            continue;
        };
        // A long run is warm for most of its time.
        let runs = if seconds < 0.3 { 5 } else { 1 };
        std::fs::write(&file, puzzle)?;
        let mut solve = support::gridlet();
        let (answer, whole) =
            support::time_program(solve.args(["solve", "sudoku", "--json"]).arg(file.path()));
        ensure!(serde_json::from_str::<Value>(&answer)?["status"] == "unique", "{name}: {answer}");
        let (_, ours) = time_solving(&*read(&classic, file.path())?, runs)?;
        let theirs = time_peer(peer, puzzle, runs).context(name.to_owned())?;
        support::compare(name, ours, "ISS", theirs);
        support::compare("  in the whole program", whole, "ISS", theirs);
        ratios[0].push(theirs.div_duration_f64(ours));
        ratios[1].push(theirs.div_duration_f64(whole));
    }
    ratios.iter().for_each(|ratios| summarize(ratios));
    Ok(())
}

fn read(variant: &Variant, file: &Path) -> Result<Box<dyn Puzzle>> {
    let mut first = None;
    variant.adapter.read(Input::open(file)?, &Options::default(), &mut |puzzle| {
        first = Some(puzzle);
        ControlFlow::Break(())
    })?;
    first.context("the file has no puzzle")?
}

fn summarize(ratios: &[f64]) {
    if let Some(least) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("{mean:.1} times as fast in geometric mean, and {least:.2} times at the least");
    }
}

fn time_ours(puzzle: &Value) -> Result<Duration> {
    let script = tempfile::Builder::new().suffix(".rhai").tempfile()?;
    std::fs::write(&script, corpus::script(puzzle))?;
    let variant = variant::load(&script.path().to_string_lossy(), &Default::default())?;
    let own =
        variant.adapter.puzzle(&Options::default())?.context("the script carries a puzzle")?;
    let (solution, best) = time_solving(&*own, RUNS)?;
    ensure!(solution == puzzle["solution"], "wrong answer");
    Ok(best)
}

/// The one solution, and the best time of so many `runs`.
fn time_solving(puzzle: &dyn Puzzle, runs: u32) -> Result<(Value, Duration)> {
    let (options, work) = (Options::default(), Work::default());
    // The peer reads the wall clock, and the CPU clock is too coarse for microseconds.
    (0..runs).try_fold((Value::Null, Duration::MAX), |(_, best), _| {
        let start = Instant::now();
        let answer = puzzle.solve(&options, &Search::new(&work))?;
        let (took, mut json) = (start.elapsed(), answer.json());
        ensure!(json["status"] == "unique", "the answer is {json}");
        Ok((json["solution"].take(), best.min(took)))
    })
}

fn time_peer(checkout: &Path, puzzle: &str, runs: u32) -> Result<Duration> {
    let mut node = Command::new("node");
    node.arg(checkout.join("tools/perf/benchmark_puzzles.js"));
    node.args(["--max-backtracks", "none", "--json", "--repeat", &runs.to_string()]);
    let (output, _) = support::time_program(node.args(["--input", puzzle]));
    let row = &serde_json::from_str::<Value>(&output)?[0];
    ensure!(row["status"] == "unique", "the peer says {row}");
    // It rounds to 0.1 ms.
    Ok(Duration::from_secs_f64(
        row["ms"].as_f64().context("the peer gave no time")?.max(0.05) / 1e3,
    ))
}

/// The puzzle in the peer's notation.
fn peer_input(puzzle: &Value) -> String {
    let name = |[row, column]: [u8; 2]| {
        let symbol = |index: u8| char::from_digit(index.into(), 17).unwrap_or('?');
        format!("~R{}C{}", symbol(row), symbol(column))
    };
    let grid =
        |key| serde_json::from_value::<Vec<Vec<u8>>>(puzzle[key].clone()).unwrap_or_default();
    let mut parts = vec![format!("Shape~{0}x{0}", puzzle["size"])];
    if puzzle.get("regions").is_some() {
        let map: String = grid("regions").concat().iter().map(u8::to_string).collect();
        parts.push(format!("NoBoxes.Jigsaw~{map}"));
    }
    for (row, digits) in (1..).zip(grid("givens")) {
        let givens = (1..).zip(digits).filter(|&(_, digit)| digit != 0);
        parts.extend(givens.map(|(column, digit)| format!("{}_{digit}", name([row, column]))));
    }
    for constraint in corpus::constraints(puzzle) {
        let (cells, sum) = (corpus::cells(constraint), &constraint["sum"]);
        let list: String = cells.iter().copied().map(name).collect();
        parts.push(match constraint["type"].as_str().unwrap_or_default() {
            "sandwich" if cells[0][0] == cells[1][0] => format!("Sandwich~{sum}~R{}", cells[0][0]),
            "sandwich" => format!("Sandwich~{sum}~C{}", cells[0][1]),
            "cage" => format!("Cage~{sum}{list}"),
            "sum" => format!("Sum~{sum}{list}"),
            "whisper" => format!("Whisper~{}{list}", constraint["min_diff"]),
            "non_consecutive" => "AntiConsecutive".into(),
            "all_kropki_dots_given" => "StrictKropki".into(),
            // The rest have our names in camel case.
            kind => kind
                .split('_')
                .map(|word| word[..1].to_uppercase() + &word[1..])
                .chain([list])
                .collect(),
        });
    }
    format!(".{}", parts.join("."))
}

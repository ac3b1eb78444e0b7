//! The corpus's variant puzzles, beside Interactive-Sudoku-Solver.
//!
//! `GRIDLET_ISS` names a checkout of that solver, whose own benchmark runs under `node`. Each side
//! proves the solution unique. For the puzzles of `variants/`, the best of some runs counts, so that
//! both are warm, and our time includes setting the solver up. Those of `iss.tsv` are solved once, and
//! our time is that of the whole program. The peer's time is always that of its search alone.

mod corpus;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use gridlet::options::Options;
use gridlet::variant;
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
    let (file, mut ratios) = (tempfile::NamedTempFile::new()?, Vec::new());
    for row in table.lines().skip(1) {
        let [name, _, _, seconds, _, _, puzzle] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("a row of iss.tsv does not have seven fields");
        };
        if seconds.starts_with('>') || !support::is_wanted(name) {
            continue;
        }
        std::fs::write(&file, puzzle)?;
        let mut solve = support::gridlet();
        solve.args(["solve", "sudoku", "--json", "--time", "600"]).arg(file.path());
        let (answer, ours) = support::time_program(&mut solve);
        ensure!(serde_json::from_str::<Value>(&answer)?["status"] == "unique", "{name}: {answer}");
        let theirs = time_peer(peer, puzzle, 1).context(name.to_owned())?;
        support::compare(name, ours, "ISS", theirs);
        ratios.push(theirs.div_duration_f64(ours));
    }
    summarize(&ratios);
    Ok(())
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
    let options = Options::default();
    let own = variant.adapter.puzzle(&options)?.context("the script carries a puzzle")?;
    // The peer reads the wall clock, and the CPU clock is too coarse for microseconds.
    (0..RUNS).try_fold(Duration::MAX, |best, _| {
        let start = Instant::now();
        let answer = own.solve(&options, &gridlet::games::Search::new(&Work::default()))?;
        let (took, json) = (start.elapsed(), answer.json());
        ensure!(
            json["status"] == "unique" && json["solution"] == puzzle["solution"],
            "wrong answer"
        );
        Ok(best.min(took))
    })
}

fn time_peer(checkout: &Path, puzzle: &str, runs: u32) -> Result<Duration> {
    let mut node = Command::new("node");
    node.arg(checkout.join("tools/perf/benchmark_puzzles.js"));
    node.args(["--max-backtracks", "none", "--json", "--repeat", &runs.to_string()]);
    let (output, _) = support::time_program(node.args(["--input", puzzle]));
    let row = &serde_json::from_str::<Value>(&output)?[0];
    ensure!(row["status"] == "unique", "the peer says {row}");
    Ok(Duration::from_secs_f64(row["ms"].as_f64().context("the peer gave no time")? / 1e3))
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

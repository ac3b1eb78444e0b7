//! Nonogram solving and generation against the peers, as CPU time of whole programs.
//!
//! `PBNSOLVE`, `NONOGRID` (with its `sat` and `xml` features), `LALAFROGKK` (with `MODE` 2 and
//! `NUM_OF_QUESTIONS` 1) and `SGT_PATTERN` hold their paths, and `EARLIER` that of another
//! build of gridlet.

mod support;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use support::{compare, corpus, gridlet, is_wanted, peer, time_program};

/// The seconds that a peer gets for one puzzle. Running out counts as if it had finished.
const CAP: &str = "10";

fn main() {
    for set in ["survey", "nonogram-db", "number-loom", "rand30"] {
        if is_wanted(set) {
            folder(set);
        }
    }
    let parts: [(&str, fn()); 3] = [("taai", taai), ("hardest", hardest), ("generate", generate)];
    parts.iter().filter(|(name, _)| is_wanted(name)).for_each(|(_, part)| part());
}

/// The status of each puzzle, and the time of the one run that solves them all.
fn solve(files: &[PathBuf], seconds: &str) -> (Vec<String>, Duration) {
    let options = ["--json", "--jobs", "1", "--time", seconds];
    let (output, time) =
        time_program(gridlet().args(["solve", "nonogram"]).args(files).args(options));
    let status =
        |line| serde_json::from_str::<Value>(line).unwrap()["status"].as_str().unwrap().to_owned();
    (output.lines().map(status).collect(), time)
}

/// The status that each file of the corpus should get, where it is known.
fn expected() -> HashMap<PathBuf, &'static str> {
    let table = std::fs::read_to_string(corpus("nonogram/expected.tsv")).unwrap();
    let entry = |row: &str| {
        let fields: Vec<_> = row.split('\t').collect();
        let (_, status) = [("1", "unique"), ("2+", "multiple")]
            .into_iter()
            .find(|(count, _)| *count == fields[3])?;
        Some((corpus("nonogram").join(fields[0]), status))
    };
    table.lines().filter_map(entry).collect()
}

fn folder(set: &str) {
    let (expected, folder) = (expected(), corpus("nonogram").join(set));
    let mut files: Vec<_> =
        expected.keys().filter(|file| file.starts_with(&folder)).cloned().collect();
    files.sort();
    let (statuses, together) = solve(&files, CAP);
    assert!(statuses.iter().eq(files.iter().map(|file| expected[file])), "{statuses:?}");
    let apart = files.chunks(1).map(|file| solve(file, CAP).1).sum();

    // A peer takes one file a run, and its own limit costs no extra process.
    for (name, options) in [("PBNSOLVE", ["-u", "-x10"]), ("NONOGRID", ["-m2", "-t10"])] {
        let Some(program) = peer(name) else { continue };
        let attempt = |file: &Path| {
            let (output, time) = time_program(Command::new(&program).args(options).arg(file));
            (!output.is_empty() || time.as_secs() >= 9).then_some(time)
        };
        // nonogrid cannot read every `.non` file, so it gets those as XML.
        let run = |file: &PathBuf| {
            let time = attempt(file).or_else(|| attempt(as_xml(file).path()));
            time.unwrap_or_else(|| panic!("{name} failed on {file:?}"))
        };
        let theirs = files.iter().map(run).sum();
        compare(&format!("{set}, one run"), together, name, theirs);
        compare(&format!("{set}, a run a file"), apart, name, theirs);
    }
}

fn as_xml(file: &Path) -> tempfile::NamedTempFile {
    let (xml, _) =
        time_program(gridlet().args(["convert", "nonogram", "--format", "xml"]).arg(file));
    let copy = tempfile::Builder::new().suffix(".xml").tempfile().unwrap();
    std::fs::write(&copy, xml).unwrap();
    copy
}

fn taai() {
    let file = corpus("nonogram/taai2011-sample.txt");
    let (statuses, ours) = solve(std::slice::from_ref(&file), CAP);
    assert_eq!(statuses, ["multiple"; 50]);
    let Some(program) = peer("LALAFROGKK") else { return };
    let folder = tempfile::tempdir().unwrap();
    let (mut theirs, mut unfinished) = (Duration::ZERO, 0);
    for puzzle in std::fs::read_to_string(file).unwrap().split('$').skip(1) {
        std::fs::write(folder.path().join("input.txt"), format!("${puzzle}")).unwrap();
        theirs +=
            time_program(Command::new("timeout").arg(CAP).arg(&program).current_dir(&folder)).1;
        let log = std::fs::read_to_string(folder.path().join("log.txt")).unwrap();
        unfinished += usize::from(!log.contains("total time"));
    }
    compare("taai", ours, "LALAFROGKK", theirs);
    println!("LALAFROGKK left {unfinished} unfinished");
}

/// These take long searches, whose luck varies, so each is also turned and mirrored.
fn hardest() {
    let earlier = peer("EARLIER");
    for name in ["knotty", "faase"] {
        let file = corpus(&format!("nonogram/survey/{name}.non"));
        let (json, _) =
            time_program(gridlet().args(["convert", "nonogram", "--format", "json"]).arg(&file));
        let clues: Value = serde_json::from_str(&json).unwrap();
        let mut sides = ["rows", "columns"].map(|side| clues[side].as_array().unwrap().clone());
        let times = (0..8).map(|motion| {
            let image = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
            let [rows, columns] = &mut sides;
            serde_json::to_writer(&image, &json!({ "rows": rows, "columns": columns })).unwrap();
            if motion % 2 == 0 {
                std::mem::swap(rows, columns);
            } else {
                rows.reverse();
                columns.iter_mut().for_each(|runs| runs.as_array_mut().unwrap().reverse());
            }
            let (statuses, time) = solve(&[image.path().to_owned()], "600");
            assert_eq!(statuses, ["multiple"]);
            time
        });
        let times: Vec<_> = times.collect();
        println!("{name} and its images: {times:.2?}");
        let Some(program) = &earlier else { continue };
        let options = ["solve", "nonogram", "--time", "600"];
        let (_, theirs) = time_program(Command::new(program).args(options).arg(file));
        compare(name, times[0], "EARLIER", theirs);
    }
}

fn generate() {
    let Some(program) = peer("SGT_PATTERN") else { return };
    let ours = |size: &str, count: u32| {
        let options = format!("generate nonogram --size {size} --count {count} --seed 1 --jobs 1");
        let (output, time) = time_program(gridlet().args(options.split(' ')));
        assert_eq!(output.matches("goal").count(), count as usize);
        time / count
    };
    let theirs = |program: &Path, size: &str, count: u32| {
        let (output, time) =
            time_program(Command::new(program).args(["--generate", &count.to_string(), size]));
        assert_eq!(output.lines().count(), count as usize);
        time / count
    };
    compare("a 30x30", ours("30x30", 2000), "SGT_PATTERN", theirs(&program, "30x30#1", 200));
    compare(
        "a 50x50, against a 40x40",
        ours("50x50", 500),
        "SGT_PATTERN",
        theirs(&program, "40x40#1", 12),
    );
}

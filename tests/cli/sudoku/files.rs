//! Other people's files, and gridlet's own.

use serde_json::{Value, json};

use crate::round_trip::assert_read_back_except;
use crate::support::{Ran, Sandbox};

const SOLUTION: &str = "1234341221434321";

/// An f-puzzles object with these keys, and an empty 4x4 grid unless they have one.
fn fpuzzle(mut keys: Value) -> String {
    if keys["grid"].is_null() {
        keys["grid"] = json!(vec![vec![json!({}); 4]; 4]);
    }
    keys.to_string()
}

/// An f-puzzles grid with an entry made from each of 16 characters.
fn entries(cells: &str, entry: impl Fn(Option<u32>) -> Value) -> Value {
    let cells: Vec<_> = cells.chars().map(|c| entry(c.to_digit(10))).collect();
    json!(cells.chunks(4).collect::<Vec<_>>())
}

fn solve(file: &str, options: &str) -> Ran {
    Sandbox::new().pipe(&format!("solve sudoku --json --limit 999 {options}"), file)
}

fn count(file: &str) -> Value {
    solve(file, "").ok().json()[0]["count"].take()
}

#[test]
#[ignore = "long"]
fn long_what_is_written_reads_back() {
    // A link only draws the rules that it has no key for; its own tests read it back.
    assert_read_back_except("sudoku", &["--size 2x2", "--size 5x5"], &["fpuzzles"]);
}

#[test]
fn regions_may_be_irregular_or_incomplete() {
    let grid = |map| entries(map, |region| json!({ "region": region }));
    // Of the 576 Latin squares, a third have one digit in two cells that share no line.
    assert_eq!(count(&fpuzzle(json!({ "grid": grid("7....7..........") }))), 384);
    // With columns as regions, the groups are the rows, which say nothing new.
    let columns = grid("0123012301230123");
    assert_eq!(count(&fpuzzle(json!({ "grid": columns, "disjointgroups": true }))), 576);
    solve(&fpuzzle(json!({ "grid": grid("00000...........") })), "").refused("over 4 cells");
}

#[test]
fn a_field_is_read_or_refused_by_name() {
    let cage = |more: &str| {
        fpuzzle(json!({ "killercage": [{ "cells": ["R1C1", "R2C3"], "value": "4", more: false }] }))
    };
    // Two cells that share no house are 1 and 3 in 24 grids, and both 2 in 36.
    assert_eq!(count(&cage("unique")), 24 + 36);
    solve(&cage("rising"), "").refused("the field `rising`");
    let grid = entries("................", |_| json!({ "twice": 2 }));
    solve(&fpuzzle(json!({ "grid": grid })), "").refused("the field `twice`");
    let line = json!([{ "lines": [["R1C1", "R1C2"]], "value": "2" }]);
    solve(&fpuzzle(json!({ "modularline": line })), "").refused("the field `value`");
    assert_eq!(count(&fpuzzle(json!({ "xv": [{ "cells": ["R1C1", "R1C2"] }] }))), 288);
}

#[test]
fn rules_by_region_go_by_the_rows_where_no_box_fits_and_pass_over_cells_in_none() {
    let three = |keys: Value| {
        let mut keys = keys;
        keys["grid"] = json!(vec![vec![json!({}); 3]; 3]);
        count(&keys.to_string())
    };
    // Of the 12 squares, half have equal digits on a falling diagonal.
    assert_eq!(three(json!({ "regionsumline": [{ "lines": [["R1C1", "R2C2"]] }] })), 6);
    let indexer = |key: &str| three(json!({ key: [{ "cells": ["R1C2"] }] }));
    assert_eq!(indexer("boxindexer"), indexer("columnindexer"));
    let grid = entries("0.....1.........", |region| json!({ "region": region }));
    let line = json!([{ "lines": [["R1C1", "R1C2", "R2C3"]] }]);
    assert_eq!(count(&fpuzzle(json!({ "grid": grid, "regionsumline": line }))), 576 / 3);
}

#[test]
fn a_drawing_is_decoration_only_on_a_constraint() {
    let thermometer = json!([{ "lines": [["R2C1", "R2C2", "R2C3"]] }]);
    let with = |line: Value| fpuzzle(json!({ "thermometer": thermometer, "line": [line] }));
    let backwards = solve(&with(json!({ "lines": [["R2C3", "R2C2", "R2C1"]] })), "").ok();
    assert_eq!((&backwards.json()[0]["count"], &*backwards.stderr), (&json!(288 / 6), ""));
    for line in [
        json!({ "lines": [["R3C1", "R3C2"]], "isNewConstraint": true }),
        json!({ "lines": thermometer[0]["lines"], "fromConstraint": "Entropic Line" }),
    ] {
        solve(&with(line.clone()), "").refused("`--ignore-drawings`");
        let ignored = solve(&with(line), "--ignore-drawings").ok();
        assert_eq!(ignored.json()[0]["count"], 288 / 6);
        assert!(ignored.stderr.contains("drawings ignored: 1"));
    }
}

#[test]
fn a_cage_of_zero_has_no_total() {
    let cage = json!([{ "cells": ["R1C1", "R1C2"], "value": "0" }]);
    assert_eq!(count(&fpuzzle(json!({ "killercage": cage }))), 288);
}

#[test]
fn the_files_solution_is_compared() {
    let compare = |givens: &str, solution: &str| {
        let grid = entries(givens, |digit| json!({ "value": digit, "given": true }));
        let ran =
            solve(&fpuzzle(json!({ "grid": grid, "metadata": { "solution": solution } })), "");
        (ran.json()[0]["file_solution"].take(), ran.stderr.contains("breaks the rules"))
    };
    assert_eq!(compare("12343412214343..", SOLUTION), (json!("same"), false));
    assert_eq!(compare("12343412214343..", "1234341221434312"), (json!("different"), true));
    let mut either = [SOLUTION, "1234341241232341"].map(|it| compare("12343412.1.3.3.1", it).0);
    either.sort_by_key(Value::to_string);
    assert_eq!(either, ["another", "same"]);
}

#[test]
fn the_setters_words_survive_an_id_and_a_save() {
    let file = fpuzzle(json!({ "title": "Dusk", "ruleset": "Corners are <odd>." }));
    let sandbox = Sandbox::new();
    let bare = format!("fpuzzles{}", lz_str::compress_to_base64(&file));
    let id = sandbox.pipe("convert sudoku --format id", bare).ok().stdout;
    sandbox.write("id.txt", id).pipe("", "load sudoku id.txt\nset 1 1 1\nsave game.json\n").ok();
    for ran in [sandbox.run("solve sudoku id.txt"), sandbox.pipe("", "restore game.json\n")] {
        let shown = ran.ok().stdout;
        assert!(shown.contains("Dusk\nThe setter's rules: Corners are <odd>."), "{shown}");
    }
    assert!(sandbox.run("convert sudoku id.txt --format svg").ok().stdout.contains("&lt;odd&gt;"));
}

#[test]
fn candidates_limit_their_cells() {
    let open = "1234 1234 | 1234 1234\n".repeat(3);
    // Renaming digits shares the 288 grids equally among the 24 first rows.
    assert_eq!(count(&format!("12 12 | 3 4\n{open}")), 2 * 288 / 24);
}

#[test]
fn a_players_digits_are_named() {
    let line = format!("{:.<81}", "5.3");
    let convert = |file: String| Sandbox::new().pipe("convert sudoku --format line", file).ok();
    let placed = convert(line.replace('3', "+3"));
    assert!(placed.stdout.trim() == line && placed.stderr.contains("count as givens"));
    let cells = format!("5|0|0|0|7|0|0|1|3|0|0|0|{}", "0|12|0|1|".repeat(78));
    let export = convert(format!("<opensudoku><game data='version: 4\n{cells}'/></opensudoku>"));
    assert!(export.stdout.trim() == line && export.stderr.contains("are left out"));
    let sdk = convert(format!("[Puzzle]\n{line}\n\n[State]\n{}\n", line.replacen('.', "3", 1)));
    assert!(sdk.stdout.trim() == line && sdk.stderr.contains(":4: `[State]` is left out"));
}

//! What is drawn or linked can be solved from that alone.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::grid;
use crate::support::Sandbox;

fn clue_cells(sandbox: &Sandbox, arguments: &str) -> (Value, Vec<Vec<Vec<i64>>>) {
    let puzzle = sandbox.run(&format!("generate {arguments} --json")).ok().json().remove(0);
    let cells = puzzle["clues"].as_array().unwrap().iter().map(|it| grid(&it["cells"])).collect();
    (puzzle, cells)
}

#[test]
fn no_two_clues_stand_in_one_place() {
    let sandbox = Sandbox::new();
    for seed in 0..6 {
        let arguments =
            format!("little-killer+sandwich --size 6 --difficulty gentle --seed {seed}");
        let (_, clues) = clue_cells(&sandbox, &arguments);
        let stand = |cells: &Vec<Vec<i64>>| [0, 1].map(|axis| 2 * cells[0][axis] - cells[1][axis]);
        assert_eq!(BTreeSet::from_iter(clues.iter().map(stand)).len(), clues.len(), "{seed}");
    }
    let read = sandbox.pipe("convert sudoku --format svg", ".Shape~4x4.XSum~R1~3.Sandwich~5~R1");
    assert!(read.ok().stdout.contains("sandwich 5: r1c1"));
}

#[test]
fn a_rule_that_goes_one_way_shows_which() {
    let sandbox = Sandbox::new();
    let script = |kind| format!("sudoku().size(6).clues(#{{ label: \"slope\", {kind} }})");
    let rules = [
        ("relate: |a, b| b <= a + 1", true),
        ("relate: |a, b| abs(a - b) <= 2", false),
        ("rules: |cells| sudoku().relate(cells[0], cells[-1], |a, b| a < b)", true),
        ("line: #{ start: 0, step: |last, digit| if digit != last + 1 { digit } }", true),
    ];
    for (rule, has_way) in rules {
        sandbox.write("line.rhai", script(format!("shape: \"line\", {rule}")));
        let shown = sandbox.pipe("", "new line.rhai --seed 1\n").ok().stdout;
        assert_eq!(shown.contains("→ slope"), has_way, "{rule}\n{shown}");
    }

    let dot = "shape: \"edge\", style: \"white dot\", relate: |a, b| a >= b + 2";
    let (_, dots) = clue_cells(sandbox.write("dot.rhai", script(dot.into())), "dot.rhai --seed 1");
    assert!(dots.iter().all(|cells| cells[0] < cells[1]), "{dots:?}");
}

#[test]
fn a_link_keeps_its_fog_and_is_never_read_without_a_rule() {
    let sandbox = Sandbox::new();
    let link = |source: &str| sandbox.pipe("convert sudoku --format fpuzzles", source).ok().stdout;
    for source in [".Shape~5x5.AntiTaxicab", ".Shape~4x4.Or.~R1C1_1.~R2C2_2.End"] {
        sandbox.pipe("solve sudoku", link(source)).refused("rules only in words");
    }
    let count = |text: &str| sandbox.pipe("solve sudoku --limit 999 --json", text).json().remove(0);
    assert_eq!(
        count(&link(".Shape~4x4.AntiKnight"))["count"],
        count(".Shape~4x4.AntiKnight")["count"]
    );

    let given = |digit| json!({ "value": digit, "given": true });
    let rows = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3]].map(|row| json!(row.map(given)));
    let rows = [&rows[..], &[json!([{}, {}, {}, {}])]].concat();
    let fogged = json!({ "size": 4, "grid": rows, "foglight": ["R4C1"] }).to_string();
    let id = |text: &str| sandbox.pipe("convert sudoku --format id", text).ok().stdout;
    let board = |text: &str| sandbox.pipe("", format!("new {}", id(text))).ok().stdout;
    let covers = |text: &str| board(text).matches(['░', '▒', '▓', '#']).count();
    assert!(covers(&fogged) > 0 && covers(&link(&fogged)) == covers(&fogged), "{}", board(&fogged));
}

#[test]
fn the_words_of_a_puzzle_name_its_own_digits_and_houses() {
    let sandbox = Sandbox::new();
    let id =
        sandbox.pipe("convert sudoku --format id", ".Shape~4x4~0-3.NoBoxes.~R1C1_0").ok().stdout;
    let shown = sandbox.pipe("", format!("new {id}")).ok().stdout;
    assert!(shown.contains("from 0 to 3") && !shown.contains("box"), "{shown}");
}

//! Classic sudoku through the program: files, batches, hints and ratings.

use serde_json::{Value, json};

use crate::support::{Sandbox, corpus};

const EASY: &str =
    "..3.7.6..9....58.4...4.62.3....619.27...9.3.8.29348.15.76..3.2...8.1.5.735.9.7.8.";
const SOLVED: &str =
    "483279651962135874517486293835761942741592368629348715176853429298614537354927186";
/// It takes chains.
const HARD: &str =
    ".94.........7..9.8.3....62.2...5..7....1....2...8.3.5..81.....75......6...7..2...";

fn solve_lines(input: impl AsRef<[u8]>) -> (i32, Vec<String>) {
    let ran = Sandbox::new().pipe("solve sudoku --format line", input);
    (ran.code, ran.stdout.lines().map(str::to_owned).collect())
}

#[test]
fn grids_that_broke_other_solvers_are_answered() {
    for (start, code, answer) in [
        ("5.......5", 1, "none"),
        (".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4", 1, "none"),
        (".....1.3...1.......3.................13....2..............1...3.....3..1", 1, "none"),
        (".....6....59.....82....8....45........3........6..3.54...325..6", 0, "multiple"),
        ("", 0, "multiple"),
    ] {
        assert_eq!(solve_lines(format!("{start:.<81}")), (code, vec![answer.into()]), "{start}");
    }
}

/// The first `length` cells of a line that winds through the rows.
fn palindrome(length: usize) -> Value {
    let cell = |step| (step / 9, if step / 9 % 2 == 0 { step % 9 } else { 8 - step % 9 });
    let line: Vec<_> = (0..length)
        .map(cell)
        .map(|(row, column): (usize, _)| format!("R{}C{}", row + 1, column + 1))
        .collect();
    json!({ "size": 9, "grid": vec![vec![json!({}); 9]; 9], "palindrome": [{ "lines": [line] }] })
}

#[test]
fn a_palindrome_over_most_of_the_grid_is_answered() {
    // The two cells beside the middle of the line share a row or a box.
    for length in [60, 71, 72, 80, 81] {
        assert_eq!(solve_lines(palindrome(length).to_string()), (1, vec!["none".into()]));
    }
}

#[test]
fn a_batch_keeps_its_order_around_a_bad_line() {
    let lines = [EASY, &EASY[1..], HARD, &"1".repeat(81)].repeat(3000).join("\n");
    let sandbox = Sandbox::new();
    sandbox.write("batch.txt", lines);
    let [one, many] = [1, 4].map(|jobs| {
        let arguments = format!("solve sudoku batch.txt --format line --jobs {jobs}");
        sandbox.run(&arguments).refused("batch.txt:2: the puzzle has 80 cells").stdout
    });
    assert!(one == many);
    let answers: Vec<_> = one.lines().collect();
    assert_eq!([answers[0], answers[1], answers[3]], [SOLVED, "invalid", "none"]);
    assert!(answers == answers[..4].repeat(3000));
}

#[test]
fn each_format_reads_back() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzle", EASY);
    for format in ["line", "grid", "sdk", "json", "text"] {
        let written = sandbox.run(&format!("convert sudoku puzzle --format {format}")).ok();
        assert_eq!(solve_lines(&written.stdout), (0, vec![SOLVED.into()]), "{}", written.stdout);
    }
}

/// The solutions of a 4x4 grid with one more f-puzzles key, against a count over all 288 grids.
#[test]
fn fpuzzles_constraints_mean_what_they_say() {
    type Holds = fn(&dyn Fn(usize) -> i32) -> bool;
    let lines = |cells: &[&str]| json!([{ "lines": [cells] }]);
    let pair = |value: &str| json!([{ "cells": ["R1C2", "R1C3"], "value": value }]);
    let bend = ["R1C2", "R2C3", "R3C3"];
    fn edges(test: impl Fn(usize, usize) -> bool) -> bool {
        (1..=4).all(|line| {
            (1..4).all(|at| {
                test(10 * line + at, 10 * line + at + 1)
                    && test(10 * at + line, 10 * at + line + 10)
            })
        })
    }
    fn differ(at: &dyn Fn(usize) -> i32, cells: &[usize]) -> bool {
        cells.iter().all(|&a| cells.iter().all(|&b| a == b || at(a) != at(b)))
    }
    let cases: [(Value, Holds); 22] = [
        (json!({ "diagonal+": true }), |at| differ(at, &[41, 32, 23, 14])),
        (json!({ "diagonal-": true }), |at| differ(at, &[11, 22, 33, 44])),
        (json!({ "disjointgroups": true }), |at| {
            [11, 12, 21, 22].iter().all(|&c| differ(at, &[c, c + 2, c + 20, c + 22]))
        }),
        (json!({ "thermometer": lines(&bend) }), |at| at(12) < at(23) && at(23) < at(33)),
        (json!({ "slowthermometer": lines(&bend) }), |at| at(12) <= at(23) && at(23) <= at(33)),
        (json!({ "palindrome": lines(&bend) }), |at| at(12) == at(33)),
        (json!({ "betweenline": lines(&bend) }), |at| (at(12) - at(23)) * (at(23) - at(33)) > 0),
        (json!({ "whispers": lines(&bend) }), |at| {
            (at(12) - at(23)).abs() > 1 && (at(23) - at(33)).abs() > 1
        }),
        (json!({ "renban": lines(&bend) }), |at| {
            differ(at, &[12, 23, 33]) && (at(12) + at(23) + at(33)) % 3 == 0
        }),
        (json!({ "arrow": [{ "lines": [bend], "cells": ["R1C2"] }] }), |at| {
            at(12) == at(23) + at(33)
        }),
        (json!({ "killercage": [{ "cells": bend, "value": "7" }] }), |at| {
            at(12) * at(23) * at(33) == 8 && differ(at, &[12, 23, 33])
        }),
        (json!({ "extraregion": [{ "cells": bend }] }), |at| differ(at, &[12, 23, 33])),
        (json!({ "difference": pair("2") }), |at| (at(12) - at(13)).abs() == 2),
        (json!({ "ratio": pair("") }), |at| at(12) == 2 * at(13) || at(13) == 2 * at(12)),
        (json!({ "xv": pair("V") }), |at| at(12) + at(13) == 5),
        (json!({ "negative": ["xv"] }), |at| edges(|a, b| at(a) + at(b) != 5)),
        (json!({ "odd": [{ "cell": "R1C1" }], "even": [{ "cell": "R2C3" }] }), |at| {
            at(11) % 2 == 1 && at(23) % 2 == 0
        }),
        (json!({ "minimum": [{ "cell": "R1C1" }, { "cell": "R1C2" }] }), |at| {
            at(11) < at(21) && at(12) < at(22).min(at(13))
        }),
        (json!({ "clone": [{ "cells": ["R1C1"], "cloneCells": ["R3C4"] }] }), |at| {
            at(11) == at(34)
        }),
        (
            json!({ "littlekillersum": [{ "cell": "R0C1", "direction": "DR", "value": "6" }] }),
            |at| at(12) + at(23) + at(34) == 6,
        ),
        (json!({ "sandwichsum": [{ "cell": "R2C0", "value": "5" }] }), |at| at(22) * at(23) == 6),
        (
            json!({ "quadruple": [{ "cells": ["R2C2", "R2C3", "R3C2", "R3C3"], "values": [1, 1] }] }),
            |at| [22, 23, 32, 33].iter().filter(|&&cell| at(cell) == 1).count() == 2,
        ),
    ];
    let grids = small_grids();
    assert_eq!(grids.len(), 288);
    for (mut object, holds) in cases {
        let fits = |grid: &&Vec<i32>| holds(&|cell| grid[(cell / 10 - 1) * 4 + cell % 10 - 1]);
        object["grid"] = json!(vec![vec![json!({}); 4]; 4]);
        let ran = Sandbox::new().pipe("solve sudoku --json --limit 1000", object.to_string());
        assert_eq!(
            ran.json()[0]["count"],
            grids.iter().filter(fits).count(),
            "{object} {}",
            ran.stderr
        );
    }
}

fn small_grids() -> Vec<Vec<i32>> {
    let sees = |a: usize, b: usize| {
        a / 4 == b / 4 || a % 4 == b % 4 || (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2)
    };
    (0..16).fold(vec![Vec::new()], |grids, cell| {
        let longer =
            grids.iter().flat_map(|grid| (1..=4).map(move |digit| [&grid[..], &[digit]].concat()));
        longer
            .filter(|grid| (0..cell).all(|other| !sees(cell, other) || grid[other] != grid[cell]))
            .collect()
    })
}

#[test]
fn a_hint_comes_in_steps_and_after_any_mistake() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzle", EASY);
    let text = sandbox
        .pipe("", "load sudoku puzzle\nhint\nhint\nhint\nset 1 1 5\nhint\nhint\n")
        .ok()
        .stdout;
    let mut rest = &text[..];
    for step in [
        "Look at box 1.",
        "Hidden single: 6 has only one place left in box 1.",
        "So r2c2 is 6.",
        "Check the digits that you entered in box 1.",
        "Wrong digit: r1c1 is not 5.",
    ] {
        rest = rest.split_once(step).unwrap_or_else(|| panic!("no `{step}` in {text}")).1;
    }
}

#[test]
fn a_cage_is_explained_by_its_sums() {
    let cage = json!([{ "cells": ["R1C1", "R1C2"], "value": "8" }]);
    let sandbox = Sandbox::new();
    sandbox.write(
        "puzzle",
        json!({ "grid": vec![vec![json!({}); 9]; 9], "killercage": cage }).to_string(),
    );
    let text = sandbox.pipe("", "load sudoku puzzle\nhint\nhint\nhint\n").ok().stdout;
    assert!(
        text.contains(
            "cage of 8 on r1c1 and r1c2, 2 different digits add up to 8, as 1+7, 2+6 or 3+5."
        ),
        "{text}"
    );
    assert!(text.contains("So r1c1 and r1c2 cannot be 4, 8 or 9."), "{text}");
}

#[test]
fn following_hints_wins_with_and_without_marks() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzle", HARD);
    let script = r#"
        for marks in [false, true] {
            let g = load_game("sudoku", "puzzle");
            if marks { g.notes("auto"); }
            while g.state == "playing" { g.play(g.hint().move); }
            print(`${g.state} ${g.history.some(|m| m.kind == "note")}`);
        }"#;
    assert_eq!(sandbox.script(script).ok().stdout, "won false\nwon true\n");
}

#[test]
fn the_explained_path_places_every_digit_and_ends_at_the_rating() {
    let sandbox = Sandbox::new();
    let answer = sandbox.pipe("solve sudoku --explain --json", HARD).ok().json().remove(0);
    let steps = answer["steps"].as_array().unwrap();
    assert!(steps.iter().any(|step| step["reason"] == "dynamic chains"), "{steps:?}");
    let placed = steps.iter().filter(|step| step["places"].is_object());
    assert_eq!(placed.count(), HARD.matches('.').count());
    assert_eq!(answer["rating"], sandbox.pipe("rate sudoku --json", HARD).ok().json()[0]["rating"]);
    let text = sandbox.pipe("solve sudoku --explain", EASY).ok().stdout;
    assert!(text.contains("1. [1.2] Hidden single: 6 has only one place left in box 1."), "{text}");
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn every_sample_file_is_read_and_has_one_solution_for_each_puzzle() {
    for (name, puzzles) in [
        ("ascii_simple_sudoku.txt", 1),
        ("euler96_grids.txt", 50),
        ("fpuzzles_arrow_thermo_king.json", 1),
        ("fpuzzles_arrow_thermo_king.url.txt", 1),
        ("fpuzzles_killer_knight.json", 1),
        ("fpuzzles_killer_knight.url.txt", 1),
        ("fpuzzles_thermo_kropki.json", 1),
        ("fpuzzles_thermo_kropki.url.txt", 1),
        ("grid_9x9.csv", 1),
        ("gs6-medium.opensudoku", 100),
        ("norvig_hardest.txt", 11),
        ("norvig_top95.txt", 95),
        ("one_per_line.csv", 4),
        ("puzzle_bank_records.txt", 5),
        ("qqwing.csv", 3),
        ("qqwing_readable.txt", 2),
        ("sdkpuzzle1.sdk", 1),
        ("sdmpuzzle1.sdm", 8),
        ("snow2005.sdm", 100),
        ("sspuzzle1.ss", 1),
        ("sspuzzle2.ss", 1),
        ("tatham_solo_ids.txt", 7),
        ("underscore_blocks.txt", 50),
    ] {
        let file = std::fs::read(corpus("sudoku/formats").join(name)).unwrap();
        let answers = Sandbox::new().pipe("solve sudoku --json", file).ok().json();
        let statuses: Vec<_> = answers.iter().map(|answer| &answer["status"]).collect();
        assert_eq!(statuses, vec!["unique"; puzzles], "{name}");
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn the_published_solutions_come_out() {
    let read = |name| std::fs::read_to_string(corpus(&format!("sudoku/{name}.txt"))).unwrap();
    for (set, solutions) in [("top1465", "top1465.solutions"), ("clue17", "clue17.solutions")] {
        assert!(
            solve_lines(read(set)) == (0, read(solutions).lines().map(str::to_owned).collect())
        );
    }
}

//! Sudoku: play, generation, and variants through scripts.

mod files;
mod hooks;
mod library;
mod setting;
mod sharing;
#[path = "../../../host/benches/sudoku_variants/corpus.rs"]
mod variant_corpus;

use std::time::Duration;

use gridlet::games::save_bytes;
use gridlet::variant;
use gridlet::work::Work;
use gridlet_core::sudoku::{Difficulty, Generator, Rules, SmallWorkspace, Sudoku};
use gridlet_core::{Task, random};
use serde_json::{Value, json};

use crate::support::{Sandbox, corpus, with_large_stack};

const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

fn grid(json: &Value) -> Vec<Vec<i64>> {
    serde_json::from_value(json.clone()).unwrap()
}

/// The answer to the puzzle that `script` carries.
fn solved(script: &str, options: &str) -> Value {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("own.rhai", script).run(&format!("solve own.rhai --json {options}"));
    ran.json().pop().unwrap_or_else(|| panic!("{}", ran.stderr))
}

/// A generated puzzle and its one solution.
fn generated(sandbox: &Sandbox, variant: &str) -> (Value, Vec<Vec<i64>>) {
    let made = sandbox.run(&format!("generate {variant} --seed 5 --json")).ok();
    let name = variant.split(' ').next().unwrap();
    let answer = &sandbox.pipe(&format!("solve {name} --json"), &made.stdout).ok().json()[0];
    assert_eq!(answer["status"], "unique", "{variant}");
    (made.json().remove(0), grid(&answer["solution"]))
}

/// The value of each of a puzzle's clues, and its digits in `solution`.
fn clues(puzzle: &Value, solution: &[Vec<i64>]) -> Vec<(i64, Vec<i64>)> {
    let digit = |cell: &Vec<i64>| solution[cell[0] as usize - 1][cell[1] as usize - 1];
    let read = |clue: &Value| {
        (clue["value"].as_i64().unwrap_or(0), grid(&clue["cells"]).iter().map(digit).collect())
    };
    puzzle["clues"].as_array().unwrap().iter().map(read).collect()
}

#[test]
fn a_player_sets_notes_and_checks() {
    let sandbox = Sandbox::new();
    let replies = sandbox.write("hard.txt", HARD).repl(&[
        "load sudoku hard.txt",
        "set 1 1 2",
        "set r1c9 8",
        "check",
        "candidates r1c2",
        "allows r1c2 8",
        "note r1c2 14",
        "note r1c2 4 6",
        "notes auto",
        "set r1c2 10",
        "solve",
    ]);
    assert_eq!(replies[1]["error"], "r1c1 is a given, and cannot be changed");
    assert_eq!(replies[3]["conflicts"], json!(["r1c1", "r1c9", "r7c9"]));
    assert_eq!(replies[4]["candidates"], json!([1, 2, 4, 6]));
    assert_eq!(replies[5]["allows"], false);
    assert_eq!(replies[7]["notes"][0][1], json!([1, 6]));
    assert_eq!(replies[8]["notes"][0][1], json!([1, 2, 4, 6]));
    assert_eq!(replies[9]["error"], "`10` is not a digit from 1 to 9");
    assert_eq!(replies[10]["state"], "won");
    assert_eq!(replies[10]["board"][0], json!([8, 1, 2, 7, 5, 3, 6, 4, 9]));
}

#[test]
fn an_empty_grid_is_filled_by_its_seed() {
    let fill = |variant, seed| {
        let new = format!("new {variant} --empty --seed {seed}");
        let replies = Sandbox::new().repl(&[&new, "solve"]);
        assert!(grid(&replies[0]["board"]).concat().iter().all(|&digit| digit == 0));
        assert_eq!(replies[1]["state"], "won");
        replies[1]["board"].clone()
    };
    assert_eq!(fill("sudoku", 1), fill("sudoku", 1));
    assert_ne!(fill("sudoku", 1), fill("sudoku", 2));
    fill("kropki", 1);
}

#[test]
fn scripts_give_the_published_counts() {
    assert_eq!(solved(r#"sudoku().size(4).givens("")"#, "--limit 999")["count"], 288);
    assert_eq!(solved(r#"sudoku().size(4).no_boxes().givens("")"#, "--limit 999")["count"], 576);
    assert_eq!(solved(r#"variant("miracle").givens("")"#, "--limit 999")["count"], 72);
}

#[test]
fn the_general_blocks_count_as_the_manual_says() {
    let count = |script: &str| {
        solved(&format!(r#"sudoku(){script}.givens("")"#), "--limit 99999")["count"].take()
    };
    let bits = ".grid(3, 2).digits(0..=1).no_houses()";
    assert_eq!(count(&format!(r#"{bits}.count("r1c1-r2c3", [1], 2..=3)"#)), 15 + 20);
    assert_eq!(count(&format!(r#"{bits}.count("r1c1-r2c3", [1], [0, 6])"#)), 2);
    // The connected sets of a ladder of three rungs, and the empty one.
    assert_eq!(count(&format!("{bits}.connected([1])")), 40 + 1);
    assert_eq!(
        count(&format!(r#"{bits}.holes(|row, column| column == 2).connected([1])"#)),
        3 + 3 + 1
    );
    let either =
        r#"either([sudoku().sum("r1c1 r1c2", 2), sudoku().relate("r1c1", "r2c3", |a, b| a < b)])"#;
    assert_eq!(count(&format!("{bits}.{either}")), 16 + 16);
    assert_eq!(count(&format!(r#"{bits}.hidden("any", 9).sum("any.1-3 r1c1", 4)"#)), 32);
    assert_eq!(count(&format!(r#"{bits}.line("r1c1-r2c3", "1*0+")"#)), 6);
    let guess =
        "#{ start: 0, steps: |state, digit| [state, state + digit], accept: |state| state == 5 }";
    assert_eq!(count(&format!(r#"{bits}.line("r1c1-r2c3", {guess})"#)), 6 + 1);
    // Only 4 3 2 1 gives 20, and 288 grids share the 24 first rows equally.
    let weighted = "#{ start: 0, step: |sum, digit, cell| sum + digit * cell.column, accept: |sum| sum == 20 }";
    assert_eq!(count(&format!(r#".size(4).line("r1c1-r1c4", {weighted})"#)), 288 / 24);
}

#[test]
fn a_grid_with_the_digit_0_is_played_written_and_read() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "own.rhai",
        r#"sudoku().grid(3, 2).digits(0..=2).givens("01. ...").sum("r2c1 r2c2", 3)"#,
    );
    let replies = sandbox.repl(&["new own.rhai", "set r2c3 0", "candidates r1c3", "solve"]);
    assert_eq!(replies[1]["board"], json!([[0, 1, null], [null, null, 0]]));
    assert_eq!(replies[2]["candidates"], json!([2]));
    assert_eq!(
        (&replies[3]["board"], &replies[3]["state"]),
        (&json!([[0, 1, 2], [1, 2, 0]]), &json!("won"))
    );
    for format in ["line", "grid"] {
        let written = sandbox.run(&format!("convert own.rhai --format {format}")).ok().stdout;
        let answer = sandbox.pipe("solve own.rhai - --json", written.repeat(2)).ok().json();
        assert_eq!((answer.len(), &answer[1]["solution"]), (2, &replies[3]["board"]));
    }
}

#[test]
fn a_machine_counts_as_the_block_that_it_imitates() {
    let count = |rule: &str| {
        let answer = solved(&format!(r#"sudoku().size(4).givens("").{rule}"#), "--limit 999");
        answer["count"].as_u64().filter(|count| (1..288).contains(count)).unwrap()
    };
    let cells = r#""r1c1 r2c2-r2c3 r3c4""#;
    let adding = "#{ start: 0, step: |sum, digit| sum + digit, accept: |sum| sum == 9 }";
    assert_eq!(count(&format!("line({cells}, {adding})")), count(&format!("sum({cells}, 9)")));
    let rising = "#{ start: 0, step: |last, digit| if digit > last { digit } }";
    assert_eq!(count(&format!(r#"line("r1c3-r1c1", {rising})"#)), 288 / 6);
    assert_eq!(count(r#"relate("r1c1 r1c2 r2c2 r2c1 r1c1", |a, b| a % 2 != b % 2)"#), 288 / 3);
}

#[test]
fn a_cell_counts_in_a_sum_as_often_as_it_is_named() {
    // Two cells of a row hold each of their 12 pairs in 24 grids. Only 4 + 4 + 1 makes 9.
    let script = r#"sudoku().size(4).givens("").sum("r2c2 r2c3 r2c2", 9)"#;
    let answer = solved(script, "--limit 999");
    assert_eq!((&answer["count"], &answer["solution"][1][1]), (&json!(24), &json!(4)));
}

#[test]
fn clues_that_are_drawn_alike_are_told_apart() {
    let script = r#"sudoku().size(4).givens("")
        .digit_set("r1c1 r1c2", |d| d[0] == 1).label("low").style("cage")
        .cage("r2c1 r2c2", 6).label("plus")
        .sum("r3c4 r4c3", 5).style("outside")"#;
    let sandbox = Sandbox::new();
    let shown = sandbox.write("own.rhai", script).pipe("", "new own.rhai\n").ok().stdout;
    for part in ["┏a━", "6+", "a low", "+ plus", "↙5", "sum"] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    let page = sandbox.run("convert own.rhai --format svg").ok().stdout;
    assert!(page.contains(">6+<") && page.contains(">a<"), "{page}");
}

#[test]
fn generated_clues_are_true_of_the_solution() {
    type Holds = fn(i64, &[i64]) -> bool;
    let variants: [(&str, Holds); 6] = [
        ("killer", |total, digits| digits.iter().sum::<i64>() == total),
        ("thermo", |_, digits| digits.is_sorted_by(|a, b| a < b)),
        ("arrow", |_, digits| digits.iter().sum::<i64>() == 2 * digits[0]),
        ("whispers", |_, digits| digits.is_sorted_by(|a, b| a.abs_diff(*b) >= 5)),
        ("xv", |_, digits| [5, 10].contains(&(digits[0] + digits[1]))),
        ("sandwich", |total, digits| {
            digits.split(|digit| [1, 9].contains(digit)).nth(1).unwrap().iter().sum::<i64>()
                == total
        }),
    ];
    for (variant, holds) in variants {
        let (puzzle, solution) = generated(&Sandbox::new(), variant);
        let clues = clues(&puzzle, &solution);
        assert!(clues.len() >= 5, "{variant}");
        assert!(clues.iter().all(|(value, digits)| holds(*value, digits)), "{variant}: {clues:?}");
        if variant == "killer" {
            assert_eq!(clues.iter().map(|(total, _)| total).sum::<i64>(), 405);
        }
    }
}

#[test]
#[ignore = "long"]
fn long_a_small_workspace_makes_the_hosts_puzzle_of_every_shipped_variant() {
    with_large_stack(|| {
        let sudokus =
            variant::shipped().filter(|(game, name)| game.name == "sudoku" && *name != "16x16");
        for (_, name) in sudokus {
            let adapter =
                variant::load(&format!("sudoku/{name}"), &Default::default()).unwrap().adapter;
            let rules = Rules::from_tables(adapter.tables(&Default::default()).unwrap()).unwrap();
            for seed in (0..2).filter(|_| rules.size().area() <= 81) {
                let (rng, mut workspace) = (random::seeded(seed), SmallWorkspace::new());
                let made = Generator::new(rules, Default::default(), rng, &mut workspace)
                    .with_difficulty(Difficulty::Medium)
                    .finish();
                let game = Sudoku::<81, 512>::new(made.expect(name));
                let work = Work::new(Duration::MAX);
                let on_host = adapter.generator(&Default::default()).unwrap()(seed, &work).unwrap();
                assert_eq!(save_bytes(&game).unwrap(), on_host.export().unwrap(), "{name}");
            }
        }
    });
}

#[test]
fn givens_are_read_however_they_are_written() {
    for givens in [
        r#""12.. 3... ..4. ....""#,
        r#""1 2 -1 -1 / 3 -1 -1 -1 / -1 -1 4 -1 / -1 -1 -1 -1""#,
        r#"["12|00", "30|00", "--+--", "00|40", "00|00"]"#,
        "[[1, 2, 0, 0], [3, 0, 0, 0], [0, 0, 4, 0], [0, 0, 0, 0]]",
    ] {
        let sandbox = Sandbox::new();
        let replies =
            sandbox.write("own.rhai", format!("sudoku().givens({givens})")).repl(&["new own.rhai"]);
        assert_eq!(
            replies[0]["board"],
            json!([[1, 2, 0, 0], [3, 0, 0, 0], [0, 0, 4, 0], [0, 0, 0, 0]])
        );
    }
}

#[test]
fn a_kind_of_clue_of_the_users_own_is_placed() {
    let sandbox = Sandbox::new();
    let kind = r#"label: "product", shape: "cage", digit_set: |set| set.reduce(|a, b| a * b, 1)"#;
    sandbox.write("product.rhai", format!("sudoku().clues(#{{ {kind} }})"));
    let (puzzle, solution) = generated(&sandbox, "product.rhai --size 6x6");
    let clues = clues(&puzzle, &solution);
    assert!(clues.len() >= 6);
    assert!(clues.iter().all(|(value, digits)| digits.iter().product::<i64>() == *value));
}

#[test]
fn what_cannot_be_generated_or_written_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("generate sudoku --size 4x4 --difficulty expert").refused("no expert 4x4 puzzle");
    sandbox.run("generate miracle --size 4x4").refused("no grid satisfies these rules");
    sandbox.run("generate sudoku --size 9x6 --symmetry diagonal").refused("needs a square grid");
    sandbox.run("generate 6x6 --size 9x9").refused("this variant is 6x6");
    sandbox.run("generate killer --format line").refused("would drop this puzzle's clues");
    sandbox.pipe("solve jigsaw", HARD).refused("a jigsaw needs regions");
}

#[test]
fn an_authors_mistakes_are_named_at_their_call() {
    let endless = "#{ start: 0, step: |number, digit| 10 * number + digit }";
    for (call, cause) in [
        (r#"cage("r1c1 r1c2", 2)"#, "no digits from 1 to 9 satisfy this rule"),
        (r#"relate("r1c1", "r1c2", |a, b| a > b + 8)"#, "no digits from 1 to 9 satisfy"),
        (r#"line("r1c1-r1c3", #{ start: 0, step: |s, d| { s += d } })"#, "`()` rejects"),
        (&format!(r#"line("r1c1-r1c9", {endless})"#), "more than 30000 states"),
        (r#"cage("r1c1 r1c1", 5)"#, "each named once"),
        (r#"distinct(["r1c1", "r10c1"])"#, "off the board"),
        ("givens([[1, 2, 3], [0, 0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])", "a row of 4 numbers"),
        (r#"givens("123")"#, "has 81 cells, but this has 3"),
        ("jigsaw().no_boxes()", "cannot be combined with `jigsaw`"),
        ("size(6).boxes(2, 2)", "a box must have as many cells as a row"),
        (r#"clues(#{ label: "x", shape: "cage", length: 3..=2, cage: true })"#, "is empty"),
        (r#"clues(#{ label: "x", shape: "cage", cgae: true })"#, "did you mean `cage`"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("own.rhai", format!("sudoku()\n.{call}"));
        sandbox.run("generate own.rhai").refused(cause).refused("own.rhai:2");
    }
}

#[test]
fn cages_lines_and_dots_are_drawn() {
    let script = r#"sudoku().size(4).givens("1... .... .... ...2")
        .cage("r1c2 r1c3", 7)
        .relate("r3c1 r3c2 r4c3", |a, b| a < b).label("thermometer").style("thermometer")
        .relate("r2c4", "r3c4", |a, b| abs(a - b) == 1).label("dot").style("white dot")
        .relate("r2c1", "r1c1", |a, b| a > b).label("greater").style(">")"#;
    let picture = [
        "     1     2     3     4      ┌─┐ cage",
        "  ┏━━━━━━7━━━━┳━━━━━━━━━━━┓   ()═ thermometer",
        "1 ┃  1  │  .  ╏  .  │  .  ┃   ○   dot",
        "  ┃  ∧  └─────┃─────┘     ┃   >   greater",
        "2 ┃  .     .  ┃  .     .  ┃",
        "  ┣━━━━━━━━━━━╋━━━━━━━━○━━┫",
        "3 ┃ (.)═══ .  ┃  .     .  ┃",
        "  ┃           ╲           ┃",
        "4 ┃  .     .  ┃  .     2  ┃",
        "  ┗━━━━━━━━━━━┻━━━━━━━━━━━┛\n",
    ];
    let shown = Sandbox::new().write("own.rhai", script).pipe("", "new own.rhai\n").ok().stdout;
    assert!(shown.starts_with(&picture.join("\n")), "{shown}");
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn the_published_variant_puzzles_are_solved_and_unique() {
    let files: Vec<_> = corpus("sudoku/variants").read_dir().unwrap().flatten().collect();
    assert_eq!(files.len(), 24);
    for file in files {
        let puzzle: Value = serde_json::from_slice(&std::fs::read(file.path()).unwrap()).unwrap();
        let answer = solved(&variant_corpus::script(&puzzle), "--time 600");
        assert_eq!(answer["status"], "unique", "{file:?}");
        assert_eq!(answer["solution"], puzzle["solution"], "{file:?}");
    }
}

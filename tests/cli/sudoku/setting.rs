//! Every variant makes a good puzzle, and a setter can work on one.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::grid;
use crate::support::{Sandbox, corpus, variants_of};

const SINGLES: [&str; 3] = ["last cell", "hidden single", "naked single"];
/// A full grid but for its last cell.
const NEARLY_FULL: &str =
    "48392165796734582125187649354813297672956413813679824537268951481425376969541738.";

fn made(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.run(&format!("generate {arguments} --json")).ok().json().remove(0)
}

fn asked(sandbox: &Sandbox, question: &str, puzzle: &Value) -> Value {
    let id = puzzle["id"].as_str().unwrap();
    sandbox.pipe(&format!("{question} --json"), id).ok().json().remove(0)
}

fn texts(list: &Value, key: &str) -> BTreeSet<String> {
    let each = list.as_array().into_iter().flatten().map(|it| it[key].clone());
    let each = each.flat_map(|it| it.as_array().cloned().unwrap_or(vec![it]));
    each.filter_map(|it| it.as_str().map(String::from)).collect()
}

fn givens(puzzle: &Value) -> Vec<i64> {
    grid(&puzzle["puzzle"]).concat()
}

/// Checks all that is promised of a puzzle at `level`, and returns its solution.
fn check_promises(sandbox: &Sandbox, variant: &str, level: &str, seed: u8) -> Value {
    let puzzle = made(sandbox, &format!("{variant} --seed {seed} --difficulty {level}"));
    let (answer, at) = (
        asked(sandbox, &format!("solve {variant} --explain"), &puzzle),
        format!("{variant} {level}"),
    );
    assert_eq!(
        (&answer["status"], &puzzle["difficulty"]),
        (&json!("unique"), &json!(level)),
        "{at}"
    );
    let (least, most) = match level {
        "gentle" => (1.0, 1.2),
        "easy" => (1.0, 1.5),
        "medium" => (1.7, 2.8),
        _ => (3.0, 4.4),
    };
    assert!((least..=most).contains(&answer["rating"].as_f64().unwrap()), "{at}");
    let steps = &answer["steps"];
    assert_eq!(texts(steps, "text").into_iter().find(|it| it.chars().count() > 400), None, "{at}");

    let clues = texts(steps, "clues");
    let mut beyond = texts(steps, "reason")
        .into_iter()
        .filter(|it| !SINGLES.contains(&&**it) && !clues.contains(it));
    let is_plain = ["sudoku", "sudoku/6x6", "sudoku/16x16"].contains(&variant);
    assert!(is_plain || beyond.next().is_some() == (most > 1.5), "{at}");
    let is_house = |kind: &String| ["diagonal", "window", "row", "column"].contains(&&**kind);
    assert!(
        texts(&puzzle["clues"], "kind").iter().all(|it| clues.contains(it) || is_house(it)),
        "{at}"
    );

    let side = grid(&puzzle["puzzle"]).len();
    if !is_plain && puzzle["holes"].is_null() {
        let boxes = if puzzle["regions"].is_null() && side == 9 { "" } else { ".no_boxes()" };
        let line: String = givens(&puzzle).iter().map(i64::to_string).collect();
        sandbox.write("bare.rhai", format!("sudoku().size({side}){boxes}.givens(\"{line}\")"));
        assert_eq!(sandbox.run("solve bare.rhai --json").json()[0]["status"], "multiple", "{at}");
    }
    answer["solution"].clone()
}

fn check_every_variant(levels: &[&str], has_large: bool) {
    let sandbox = Sandbox::new();
    for variant in variants_of(gridlet::games::find("sudoku").unwrap()) {
        if has_large || !["sudoku/16x16", "sudoku/samurai"].contains(&&*variant) {
            let solutions =
                levels.iter().map(|level| check_promises(&sandbox, &variant, level, 3).to_string());
            assert_eq!(BTreeSet::from_iter(solutions).len(), levels.len(), "{variant}");
        }
    }
}

#[test]
#[ignore = "long"]
fn long_every_variant_needs_its_rule_at_each_level() {
    check_every_variant(&["gentle", "easy", "medium"], false);
}

#[test]
#[ignore = "slow"]
fn every_variant_makes_a_hard_puzzle() {
    check_every_variant(&["hard"], true);
}

#[test]
fn a_small_gentle_puzzle_needs_its_rule_whatever_the_seed() {
    let sandbox = Sandbox::new();
    for (variant, seed) in ["sudoku/towers", "sudoku/futoshiki"].into_iter().cycle().zip(0..16) {
        check_promises(&sandbox, variant, "gentle", seed);
    }
}

#[test]
fn the_default_level_is_for_people() {
    let sandbox = Sandbox::new();
    assert_eq!(made(&sandbox, "arrow --seed 1")["difficulty"], "medium");
    assert_eq!(made(&sandbox, "sudoku --size 4 --seed 1")["difficulty"], "easy");
    assert!(
        sandbox
            .run("generate sudoku --seed 1 --format svg")
            .ok()
            .stdout
            .to_lowercase()
            .contains("medium")
    );
    assert_eq!(sandbox.repl(&["new sudoku --seed 1", "rate"])[1]["difficulty"], "medium");
    let classic = made(&sandbox, "sudoku --seed 1");
    assert_eq!(asked(&sandbox, "analyze sudoku", &classic)["redundant"], json!([]));
    assert!(
        givens(&made(&sandbox, "sudoku --difficulty gentle --seed 1"))
            .iter()
            .filter(|&&it| it > 0)
            .count()
            >= 40
    );
}

#[test]
fn givens_and_clues_are_spared_on_request() {
    let sandbox = Sandbox::new();
    for variant in ["killer", "thermo --size 6"] {
        let puzzle = made(&sandbox, &format!("{variant} --max-givens 0 --seed 1"));
        assert!(givens(&puzzle).iter().all(|&digit| digit == 0), "{variant}");
    }
    for variant in ["killer", "killer --difficulty easy", "kenken"] {
        let puzzle = made(&sandbox, &format!("{variant} --seed 1"));
        let mut cages = puzzle["clues"].as_array().unwrap().iter();
        assert!(givens(&puzzle).iter().all(|&digit| digit == 0), "{variant}");
        assert!(cages.all(|cage| grid(&cage["cells"]).len() > 1), "{variant}");
    }
    for variant in ["whispers", "renban", "anti-knight"] {
        sandbox.run(&format!("generate {variant} --max-givens 0")).refused("needs a given");
    }
    let minimal = made(&sandbox, "killer --size 6 --minimal --seed 1");
    assert_eq!(asked(&sandbox, "analyze killer", &minimal)["redundant"], json!([]));
    let covered = made(&sandbox, "killer --size 6 --difficulty easy --seed 1");
    assert!(
        asked(&sandbox, "analyze killer", &covered)["redundant"].to_string().contains("cage r")
    );
    sandbox.run("generate sudoku --max-givens 16").refused("at least 17 givens");
}

#[test]
fn a_technique_is_explained_and_can_be_practised() {
    let sandbox = Sandbox::new();
    for (variant, technique) in
        [("sudoku", "X-wing"), ("sudoku", "naked pair"), ("killer", "innies and outies")]
    {
        let word = technique.to_lowercase().replace(' ', "-");
        let puzzle = made(&sandbox, &format!("{variant} --needs {word} --seed 1"));
        let path = asked(&sandbox, &format!("solve {variant} --explain"), &puzzle);
        let is_hardest =
            |step: &Value| step["reason"] == technique && step["rating"] == path["rating"];
        assert!(path["steps"].as_array().unwrap().iter().any(is_hardest), "{technique}");
        assert!(
            sandbox.repl(&[&format!("help {word}")])[0]["help"]
                .as_str()
                .unwrap()
                .contains(technique)
        );
    }
    sandbox.run("generate sudoku --needs x-wong").refused("X-wing");
    sandbox.run("generate sudoku --needs x-wing --difficulty easy").refused("is hard");
}

#[test]
fn an_unfinished_puzzle_is_analyzed_listed_and_explained() {
    let sandbox = Sandbox::new();
    // A 4x4 grid has 288 solutions, of which one in 24 has this first row and half of those a 3 below its 1.
    let draft = "12343...........";
    let all = &sandbox.pipe("solve sudoku --all --json", draft).ok().json()[0];
    let grids: BTreeSet<_> =
        all["solutions"].as_array().unwrap().iter().map(|it| grid(it).concat()).collect();
    assert_eq!((grids.len(), &all["complete"]), (6, &json!(true)));
    let analysis = &sandbox.pipe("analyze sudoku --json", draft).ok().json()[0];
    let seen = |cell: usize| Vec::from_iter(BTreeSet::from_iter(grids.iter().map(|it| it[cell])));
    assert_eq!(
        analysis["candidates"],
        json!((0..16).map(seen).collect::<Vec<_>>().chunks(4).collect::<Vec<_>>())
    );
    assert_eq!(analysis["differences"].as_array().unwrap().len(), 4);
    let some = &sandbox.pipe("solve sudoku --all --limit 4 --json", draft).ok().json()[0];
    assert_eq!((&some["count"], &some["complete"]), (&json!(4), &json!(false)));
    let path = &sandbox.pipe("solve sudoku --explain --json", draft).ok().json()[0];
    assert_eq!(
        (&path["steps"][0]["places"], &path["left"][1][2]),
        (&json!({ "cell": "r2c2", "digit": 4 }), &json!([1, 2]))
    );
    let spare = &sandbox.pipe("analyze sudoku --json", NEARLY_FULL).ok().json()[0]["redundant"];
    assert_eq!(spare.as_array().unwrap().len(), 80);
}

#[test]
fn typed_digits_are_analyzed_and_fixed_as_givens() {
    let lines = [
        "new sudoku --empty --size 4",
        "set r1c1 1",
        "analyze",
        "fix",
        "erase r1c1",
        "answer r1c2",
    ];
    let replies = Sandbox::new().repl(&lines);
    assert_eq!(replies[2]["candidates"][0], json!([[1], [2, 3, 4], [2, 3, 4], [2, 3, 4]]));
    assert!(replies[4]["error"].as_str().unwrap().contains("is a given"));
    assert!((2..=4).contains(&replies[5]["digit"].as_i64().unwrap()));
    let clash = Sandbox::new().repl(&[lines[0], lines[1], "set r1c2 1", "fix"]);
    assert!(clash[3]["error"].as_str().unwrap().contains("breaks a rule"));
}

#[test]
fn a_hint_states_its_facts_and_marks_respect_the_clues() {
    let sandbox = Sandbox::new();
    let script = r#"sudoku().cage("r4c2 r4c3", 7).cage("r9c8 r9c9", 4).givens("r7c2=5")"#;
    sandbox.write("cage.rhai", script.replace("r7c2=5", &format!("{:.>56}{:.>25}", 5, "")));
    let path = sandbox.run("solve cage.rhai --explain").ok().stdout;
    assert!(path.contains("Here r4c2 cannot be 5."), "{path}");
    let replies = sandbox.repl(&["new cage.rhai", "notes auto", "game.notes[8][8]"]);
    assert!(replies[2].to_string().contains("[1,3]"), "{}", replies[2]);
}

#[test]
fn a_hint_recalls_a_rule_that_its_tables_give_no_words_for() {
    let sandbox = Sandbox::new();
    let script = r#"sudoku().size(4).about("The line starts with its highest digit.")
        .line("r1c1 r1c2 r1c3", #{ start: 0, step: |top, it| if top == 0 { it } else if it < top { top } })
        .givens("...4............")"#;
    let replies = sandbox.write("top.rhai", script).repl(&["new top.rhai", "hint"]);
    assert!(
        replies[1]["text"].as_str().unwrap().contains("starts with its highest"),
        "{}",
        replies[1]
    );
}

#[test]
fn a_link_reads_back_as_the_same_puzzle() {
    let sandbox = Sandbox::new();
    let keyless = ["kenken", "futoshiki", "kakuro", "samurai"].map(|name| format!("sudoku/{name}"));
    for variant in variants_of(gridlet::games::find("sudoku").unwrap()) {
        let puzzle = made(&sandbox, &format!("{variant} --difficulty easy --seed 2"));
        let link = sandbox
            .pipe(&format!("convert {variant} --format fpuzzles"), puzzle["id"].as_str().unwrap());
        let link = link.ok().stdout;
        assert!(link.starts_with("https://sudokupad.app/fpuzzlesN4Ig"), "{link}");
        let read = sandbox.pipe("solve sudoku --json", &link).json().remove(0);
        if keyless.contains(&variant) {
            assert_eq!(
                read["status"], "invalid",
                "what is only drawn is not passed over in {variant}"
            );
        } else {
            assert_eq!(
                (&read["status"], &read["file_solution"]),
                (&json!("unique"), &json!("same")),
                "{variant}: {read}"
            );
            assert!(
                read["title"].as_str().unwrap().to_lowercase().contains("sudoku")
                    && read["rules"].is_string()
            );
        }
    }
}

#[test]
fn the_words_of_a_script_travel_with_its_puzzles() {
    let sandbox = Sandbox::new();
    let words = "Neighbours never add up to 10.";
    let script =
        format!("sudoku().about(\"{words}\").relate_all([[0, 1], [1, 0]], |a, b| a + b != 10)");
    let id =
        sandbox.write("own.rhai", script).run("generate own.rhai --seed 1 --format id").ok().stdout;
    assert!(sandbox.run("export own.rhai --format rust").ok().stdout.contains(words));
    let stranger = Sandbox::new();
    assert!(stranger.pipe("", format!("new {id}")).ok().stdout.contains(words));
    let link = stranger.pipe("convert sudoku --format fpuzzles", &id).ok().stdout;
    assert!(
        stranger.pipe("convert sudoku --ignore-drawings --json", link).ok().json()[0]["rules"]
            .as_str()
            .unwrap()
            .contains(words)
    );
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn most_showcase_puzzles_are_solved_without_long_chains() {
    let (sandbox, table) =
        (Sandbox::new(), std::fs::read_to_string(corpus("sudoku/iss.tsv")).unwrap());
    let rows =
        table.lines().map(|line| Vec::from_iter(line.split('\t'))).filter(|row| row[2] == "yes");
    let puzzles: String = rows.map(|row| format!("{}\n", row[6])).collect();
    let ratings = sandbox.pipe("rate sudoku --json --time 5", puzzles).json();
    let beyond = ratings
        .iter()
        .filter(|it| it["rating"].as_f64().is_none_or(|rating| rating >= 8.5))
        .count();
    assert!(ratings.len() == 46 && beyond <= 15, "{beyond} of {}", ratings.len());
}

//! The named rules, the files that name them, and fog of war.

use serde_json::{Value, json};

use super::{HARD, clues, generated, grid};
use crate::support::{Sandbox, corpus};

fn answers(options: &str, puzzles: &str) -> Vec<Value> {
    Sandbox::new().pipe(&format!("solve sudoku --json {options}"), puzzles).json()
}

/// Each line of the file has what Interactive Sudoku Solver counts, and its constraint string.
#[test]
fn each_kind_of_constraint_has_the_solutions_that_its_own_solver_counts() {
    let rows = include_str!("counts.txt").lines().map(|line| line.split_once(' ').unwrap());
    let (counts, puzzles): (Vec<_>, Vec<_>) = rows.unzip();
    let answers = answers("--limit 5000", &puzzles.join("\n"));
    assert_eq!(answers.len(), puzzles.len());
    for ((answer, count), puzzle) in answers.iter().zip(counts).zip(puzzles) {
        assert_eq!(answer["count"].to_string(), count, "{puzzle}: {answer}");
    }
}

#[test]
fn a_link_holds_a_constraint_string() {
    let link = "https://example.org/solver/?q=.Shape%7E2x2.%7ER1C1_2";
    assert_eq!(answers("", link)[0]["solution"], json!([[2, 1], [1, 2]]));
}

#[test]
fn a_files_puzzle_is_won_only_if_its_hidden_cells_can_be_filled() {
    let puzzle = ".Shape~2x2.Var~A~~1.Thermo~R1C1~VA1";
    assert!(is_won_by(puzzle, &[1, 2, 2, 1]));
    assert!(!is_won_by(puzzle, &[2, 1, 1, 2]));
}

#[test]
fn what_a_constraint_string_gets_wrong_is_named() {
    for (text, cause) in [
        (".Teleport~R1C1", "`Teleport` is not supported"),
        (".Thermo~R1C1~Q7", "`Q7` is not a cell"),
        (".Or.~R1C1_1", "`.End` is missing"),
        (&format!("9{}", "^".repeat(80)), "lead to no total"),
        ("3x3::k:2305:2305:", "2 cells, not 81"),
    ] {
        Sandbox::new().pipe("solve sudoku", text).refused(cause);
    }
}

#[test]
fn the_one_line_forms_of_killers_and_pencil_marks_are_read() {
    let solution = grid(&answers("", HARD)[0]["solution"]);
    let digits = solution.concat();
    // The first two cells share a cage, and each other has one to itself.
    let mut pointed: String = digits.iter().map(i64::to_string).collect();
    pointed.replace_range(..2, &format!("{}<", digits[0] + digits[1]));
    let numbered = digits.iter().zip(0..).map(|(digit, cage)| format!("{}:", 256 * digit + cage));
    let marks = HARD.chars().flat_map(|given| {
        ('1'..='9').map(move |digit| if given == '.' || given == digit { digit } else { '.' })
    });
    for line in [pointed, format!("3x3::k:{}", numbered.collect::<String>()), marks.collect()] {
        assert_eq!(grid(&answers("", &line)[0]["solution"]), solution, "{line}");
    }
}

#[test]
fn generated_clues_say_what_their_variant_promises() {
    type Judge = fn(i64, &[i64]) -> bool;
    let seen: Judge = |value, digits| {
        let is_seen = |at: &usize| digits[..*at].iter().all(|&before| before < digits[*at]);
        (0..digits.len()).filter(is_seen).count() as i64 == value
    };
    let sum: Judge = |value, digits| digits.iter().sum::<i64>() == value;
    let judges: [(_, Judge); _] = [
        ("towers", seen),
        ("skyscraper", seen),
        ("kakuro", sum),
        ("little-killer", sum),
        ("x-sums", |value, digits| digits[..digits[0] as usize].iter().sum::<i64>() == value),
        ("futoshiki", |_, digits| digits[0] > digits[1]),
        ("palindrome", |_, digits| digits.iter().eq(digits.iter().rev())),
        ("entropic", |_, digits| {
            digits.windows(3).all(|it| it.iter().map(|it| 1 << ((it - 1) / 3)).sum::<i64>() == 7)
        }),
    ];
    for (variant, holds) in judges {
        let (puzzle, solution) = generated(&Sandbox::new(), variant);
        let clues = clues(&puzzle, &solution);
        assert!(!clues.is_empty(), "{variant}");
        assert!(clues.iter().all(|(value, digits)| holds(*value, digits)), "{variant}: {clues:?}");
    }
}

#[test]
fn only_a_right_digit_clears_the_fog() {
    let cell =
        |value: u8| if value == 0 { json!({}) } else { json!({"value": value, "given": true}) };
    let givens = [[0, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]];
    let file = json!({"size": 4, "grid": givens.map(|row| row.map(cell)), "foglight": ["R1C1"]});
    let replies = Sandbox::new().write("fog.json", file.to_string()).repl(&[
        "load sudoku fog.json",
        "set r1c1 2",
        "set r1c1 1",
    ]);
    let seen = |reply: usize| (&replies[reply]["fog"][1][1], &replies[reply]["board"][1][1]);
    let (covered, clear) = ((&json!(true), &json!(0)), (&json!(false), &json!(4)));
    assert_eq!([seen(0), seen(1), seen(2)], [covered, covered, clear]);
    assert_eq!(replies[2]["fog"][2][2], true);
}

#[test]
fn a_covered_given_passes_for_an_empty_cell() {
    let cell =
        |value: u8| if value == 0 { json!({}) } else { json!({"value": value, "given": true}) };
    let givens = [[0, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]];
    let file = json!({"size": 4, "grid": givens.map(|row| row.map(cell)), "foglight": ["R1C1"]});
    let moves = ["note r4c1 12", "set r4c1 1", "erase r4c1", "set r4c1 4", "undo", "set r4c1 4"];
    let lines =
        [&["load sudoku fog.json"], &moves[..], &["save game.json", "restore game.json"]].concat();
    let replies = Sandbox::new().write("fog.json", file.to_string()).repl(&lines);
    assert_eq!(replies[1]["notes"][3][0], json!([1, 2]));
    let seen = |reply: usize| json!([replies[reply]["board"][3][0], replies[reply]["board"][2][0]]);
    assert_eq!(
        [2, 3, 4, 5, 8].map(seen),
        [[1, 0], [0, 0], [4, 2], [0, 0], [4, 2]].map(|it| json!(it))
    );
}

#[test]
fn fog_covers_much_of_the_grid_and_can_be_played_to_a_win() {
    for variant in ["towers", "thermo --size 6"] {
        let start = format!("new {variant} --fog --seed 2");
        let replies = Sandbox::new().repl(&[&[&*start], &["answer"; 36][..]].concat());
        let fog =
            replies[0]["fog"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        assert!(fog.clone().filter(|&it| it == true).count() * 4 > fog.count(), "{variant}");
        assert!(replies.iter().any(|reply| reply["state"] == "won"), "{variant}");
    }
}

#[test]
fn the_regions_that_were_found_are_shown() {
    // The two cells on the left share a region.
    let puzzle = ".Shape~2x2.ChaosConstruction.NoBoxes.~R1C1_1.SameValues~2~CC1~CC3";
    assert_eq!(answers("", puzzle)[0]["regions"], json!([[1, 2], [1, 2]]));
}

#[test]
fn help_knows_the_names_of_constraint_strings() {
    let names = include_str!("counts.txt").split(['.', '\n']).filter_map(|it| it.split('~').next());
    let mut names: Vec<_> =
        names.filter(|it| it.starts_with(char::is_uppercase) && *it != "End").collect();
    names.sort_unstable();
    names.dedup();
    let lines: Vec<_> =
        names.iter().chain(&["fog", "chaos"]).map(|it| format!("help {it}")).collect();
    let replies = Sandbox::new().repl(&Vec::from_iter(lines.iter().map(String::as_str)));
    lines
        .iter()
        .zip(replies)
        .for_each(|(line, reply)| assert!(reply["help"].is_string(), "{line}"));
}

/// The search is cut short. Where it has found nothing by then, the published solution is played.
#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn every_published_puzzle_is_read_and_accepts_its_solution_and_no_other() {
    let mut total = 0;
    for (file, solution_at) in [("iss", 4), ("fpuzzles", 1)] {
        let table = std::fs::read_to_string(corpus(&format!("sudoku/{file}.tsv"))).unwrap();
        for row in table.lines().skip(1) {
            let fields: Vec<_> = row.split('\t').collect();
            let (name, puzzle, solution) =
                (fields[0], fields[fields.len() - 1], fields[solution_at]);
            let expected: Vec<i64> = match solution.contains(' ') {
                true => solution.split(' ').map(|digit| digit.parse().unwrap()).collect(),
                false => solution.chars().map(|digit| digit.to_digit(17).unwrap().into()).collect(),
            };
            let answer = &answers("--time 0.1", puzzle)[0];
            let status = answer["status"].as_str().unwrap();
            assert!(["unique", "unknown"].contains(&status), "{name}: {answer}");
            if answer["solution"].is_null() {
                assert!(is_won_by(puzzle, &expected), "{name}");
            } else {
                let found: String =
                    grid(&answer["solution"]).concat().iter().map(i64::to_string).collect();
                assert_eq!(found, solution.replace(' ', ""), "{name}");
            }
            total += 1;
        }
    }
    assert_eq!(total, 175 + 30);
}

/// Whether a player wins `puzzle` by entering the `solution`.
fn is_won_by(puzzle: &str, solution: &[i64]) -> bool {
    let sandbox = Sandbox::new();
    let board = &sandbox.write("puzzle.txt", puzzle).repl(&["load sudoku puzzle.txt"])[0]["board"];
    let width = board[0].as_array().unwrap().len();
    let set = |(at, digit)| format!("set r{}c{} {digit}", at / width + 1, at % width + 1);
    let sets: Vec<_> = solution.iter().enumerate().map(set).collect();
    let lines = ["load sudoku puzzle.txt"].into_iter().chain(sets.iter().map(String::as_str));
    let replies = sandbox.repl(&lines.collect::<Vec<_>>());
    replies.iter().any(|reply| reply["state"] == "won")
}

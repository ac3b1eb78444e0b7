//! The REPL's commands, errors and Rhai.

use gridlet::commands::{COMMANDS, command_names};
use gridlet::games::GAMES;
use serde_json::json;

use crate::support::Sandbox;

#[test]
fn no_mistake_ends_the_repl_or_changes_the_game() {
    let mistakes = [
        ("nwe sudoku", "did you mean `new`?"),
        ("new soduku", "did you mean `sudoku`?"),
        ("new mines --mnies 3", "did you mean `--mines`?"),
        ("new sudoku --mines 3", "sudoku takes no option `mines`"),
        ("new mines --size 0x9", "each side is from 1 to 255"),
        ("new torus", "write one of slide/torus, mines/torus, gomoku/torus"),
        ("fill 1 1", "`fill` is a command of nonogram, but this game is gomoku"),
        ("place z99", "off the board"),
        ("place a1 a2", "one word too many"),
        ("redo", "nothing to redo"),
        ("load sudoku missing.txt", "cannot read missing.txt"),
        ("restore \"open", "a quote is not closed"),
        ("save no/such/folder.json", "does not exist"),
        ("game.place(\"a1\"); game.wdith", "did you mean `width`?"),
        ("1 +", "incomplete"),
        ("play", "needs a terminal"),
    ];
    let mut lines = vec!["new gomoku", "place h8"];
    lines.extend(mistakes.iter().flat_map(|&(mistake, _)| [mistake, "show"]));
    let replies = Sandbox::new().repl(&lines);
    for (pair, (mistake, cause)) in replies[2..].chunks(2).zip(mistakes) {
        assert_eq!(pair[0]["ok"], false, "{mistake}");
        assert!(pair[0]["error"].as_str().unwrap().contains(cause), "{mistake}: {}", pair[0]);
        assert_eq!(pair[1]["board"], replies[1]["board"], "{mistake}");
    }
}

#[test]
fn commands_are_read_however_they_are_typed() {
    let sandbox = Sandbox::new();
    let clean = sandbox.repl(&["new mines --size 8x7 --seed 4", "open 4 5"]);
    for typed in [
        ["NEW Minesweeper --SIZE 8X7 --seed=4", "  Open R4C5 "],
        ["ｎｅｗ　扫雷　－－ｓｉｚｅ　８×７ --seed ４", "open ４，５"],
        ["new mines --Size＝8x7 --seed 4 // small", "open 4; 5  # the middle"],
    ] {
        assert_eq!(sandbox.repl(&typed), clean, "{typed:?}");
    }
    let comments = sandbox.repl(&["#no space", "＃ wide", "// Rhai's", "#{ a: 1 }.a"]);
    assert!(comments.iter().all(|reply| reply["ok"] == true) && comments[3]["value"] == 1);
    assert_eq!(
        sandbox.run("ＧＥＮＥＲＡＴＥ 数独 －－ＳＥＥＤ ４").ok().stdout,
        sandbox.run("generate sudoku --seed 4").ok().stdout
    );
    let notepad: Vec<u8> = "\u{FEFF}new mines --size 8x7 --seed 4\r\nopen 4 5"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(sandbox.pipe("--json", notepad).ok().json(), clean);
}

#[test]
fn the_games_answer_to_their_usual_names() {
    let names = [
        ("picross", "nonogram"),
        ("数织", "nonogram"),
        ("fifteen", "slide"),
        ("华容道", "slide"),
        ("数独", "sudoku"),
        ("扫雷", "mines"),
        ("五子棋", "gomoku"),
    ];
    for (alias, name) in names {
        assert_eq!(Sandbox::new().repl(&[&format!("new {alias}")])[0]["game"], name);
    }
}

#[test]
fn rhai_keeps_its_state_spans_lines_and_sees_the_game() {
    let replies = Sandbox::new().repl(&[
        "fn twice(x) {",
        "    2 * x",
        "}",
        "let score = twice(20);",
        "score + 2",
        "let game = new_game(\"tic-tac-toe\");",
        "place b2",
        "print(game.history[0].player); game.at(2, 2)",
        "",
    ]);
    assert_eq!(replies[0], json!({ "ok": true, "pending": true }));
    assert_eq!(replies[4]["value"], 42);
    assert_eq!((&replies[7]["output"], &replies[7]["value"]), (&json!("black"), &json!(1)));
    assert_eq!(replies[8]["state"], "playing");
}

#[test]
fn unfinished_rhai_swallows_no_command_and_is_an_error_at_the_end() {
    let ran = Sandbox::new().pipe("--json", "let a = (\nnew slide\nlet b = [");
    assert_eq!(ran.json()[1]["state"], "playing");
    assert!(ran.code == 2 && ran.stderr.contains("never finished"), "{ran:?}");
}

#[test]
fn help_has_an_example_for_each_command_and_each_example_is_that_command() {
    let lines: Vec<_> = command_names().map(|name| format!("help {name}")).collect();
    let replies = Sandbox::new().repl(&lines.iter().map(String::as_str).collect::<Vec<_>>());
    for (name, reply) in command_names().zip(replies) {
        assert!(reply["help"].as_str().unwrap().contains(&format!("Example: {name}")), "{reply}");
    }
}

#[test]
fn every_command_is_a_method_of_a_game() {
    let own =
        GAMES.iter().flat_map(|game| game.commands.iter().map(|command| (game.name, command.name)));
    let common = COMMANDS
        .iter()
        .map(|command| ("slide", command.name))
        .filter(|(_, name)| !["new", "quit"].contains(name));
    for (game, name) in own.chain(common) {
        let ran = Sandbox::new().script(&format!("let g = new_game(\"{game}\", #{{ time: 0.2 }}); try {{ g.{name}() }} catch (error) {{ print(type_of(error)) }}"));
        // A method that is missing throws a map; one that refuses throws its reason.
        assert!(ran.code == 0 && !ran.stdout.contains("map"), "{name}: {ran:?}");
    }
}

#[test]
fn a_pipe_gets_no_colours() {
    let ran = Sandbox::new().pipe("", "new sudoku\nhint\nnew mines\nopen 5 5\n").ok();
    assert!(ran.stdout.lines().count() > 30 && !ran.stdout.contains('\u{1b}'), "{}", ran.stdout);
}

//! Verdicts, proofs, hints and the opponent under a variant's hooks.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// Whoever holds both lower corners wins.
const CORNERS: &str = r#"gomoku().size(7).outcome(|game| {
    let stone = game.at(1, 1);
    if stone != 0 && stone == game.at(1, 7) { ["black", "white"][stone - 1] }
})"#;
/// Black has an open three on row 4 of a 7x7 board.
const THREE: &str = "c4 a7 d4 g7 e4 d7";

fn ask(question: &str, script: &str, moves: &str) -> Value {
    let arguments = format!("{question} own.rhai --json --time 9999");
    Sandbox::new().write("own.rhai", script).pipe(&arguments, moves).json().remove(0)
}

fn play(script: &str, moves: &str, command: &str) -> Value {
    let lines = ["load own.rhai game --time 9999", command];
    Sandbox::new().write("own.rhai", script).write("game", moves).repl(&lines).remove(1)
}

#[test]
fn a_game_that_a_hook_ended_has_the_usual_keys() {
    let ended =
        json!({ "winner": "black", "forbidden": [], "state": "won", "to_move": null, "line": [] });
    assert_eq!(ask("check", CORNERS, "a1 d4 g1"), ended);
    let reply = play(CORNERS, "a1 d4 g1", "check");
    assert_eq!((&reply["winner"], &reply["state"]), (&json!("black"), &json!("won")));
}

#[test]
fn a_win_in_one_is_found_and_taken() {
    let win = ask("solve", CORNERS, "a1 d4");
    assert_eq!((&win["move"], &win["stones"]), (&json!("g1"), &json!(1)));
    assert_eq!(ask("rate", CORNERS, "a1 d4")["difficulty"], "easy");
    assert_eq!(play(CORNERS, "a1 d4", "hint")["reason"], "wins");
    for command in ["ai beginner", "solve"] {
        assert_eq!(play(CORNERS, "a1 d4", command)["winner"], "black", "{command}");
    }
}

#[test]
fn a_loss_in_one_is_blocked() {
    assert_eq!(play(CORNERS, "d4 d5 a1", "ai beginner")["last"], "g1");
    let hint = play(CORNERS, "d4 d5 a1", "hint");
    assert_eq!((&hint["cells"], &hint["reason"]), (&json!(["g1"]), &json!("blocks win")));
}

#[test]
fn a_win_is_claimed_only_if_it_holds_against_every_defence() {
    let harmless = "gomoku().size(7).forbid(|game, m| m.row == 1)";
    assert_eq!(ask("solve", harmless, THREE)["stones"], 3);
    assert_eq!(play(harmless, THREE, "solve")["winner"], "black");
    assert_eq!(ask("check", harmless, THREE)["forbidden"].as_array().unwrap().len(), 7);

    // White holds one corner, so the open four comes too late.
    let late = "c4 a1 d4 g7 e4 d7";
    assert_eq!(play(CORNERS, late, "hint")["cells"], json!(["g1"]));
    // One hook closes the first stone of the win, and another its last.
    let row = |closed: &str| {
        format!("gomoku().size(9, 1).wins(|run| run.length >= 4).forbid(|game, m| {closed})")
    };
    for (closed, status) in [
        ("false", "win"),
        ("m.column == 3 || m.column == 6", "draw"),
        ("game.history.len() == 6", "draw"),
    ] {
        assert_eq!(ask("solve", &row(closed), "d1 a1 e1 i1")["status"], status, "{closed}");
    }
}

#[test]
fn the_computer_takes_its_whole_turn() {
    let script = "gomoku().stones_per_turn(2).forbid(|game, m| m.row == 8)";
    assert_eq!(play(script, "start", "ai easy")["to_move"], "white");
}

#[test]
fn a_small_board_is_solved_and_played_through_the_hooks() {
    // The rules alone have no line of three but the hook has, so this is tic-tac-toe.
    let script = r#"gomoku().size(3).wins(|run| run.length == 3 && run.diagonal).outcome(|game| {
        let b = game.board;
        for i in 0..3 {
            for line in [b[i], [b[0][i], b[1][i], b[2][i]]] {
                if line == [1, 1, 1] { return "black"; }
                if line == [2, 2, 2] { return "white"; }
            }
        }
    })"#;
    for (moves, status) in [("b2 a1", "draw"), ("b2 b1", "win"), ("b2 b1 a1", "loss")] {
        assert_eq!(ask("solve", script, moves)["status"], status, "{moves}");
    }
    // Against opposite corners, only a side holds.
    let side = play(script, "a1 b2 c3", "ai hard")["last"].clone();
    assert!(["a2", "b1", "b3", "c2"].contains(&side.as_str().unwrap()), "{side}");
    let given = script.replace(".size(3)", r#".size(3).givens("X../.O./..X")"#);
    let review = Sandbox::new().write("own.rhai", &given).repl(&[
        "new own.rhai --time 9999",
        "place a1",
        "review",
    ]);
    assert_eq!(review[2]["mistakes"][0]["move"], "a1");
}

//! Answers and hints under a variant's hooks.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// Clues that both diagonals of a 2x2 board fit.
const DIAGONALS: &str = "nonogram().clues([1, 1], [1, 1])";
const TEE: &str = r####"nonogram().picture("### .#. .#.")"####;
const NO_CORNER: &str = r#".forbid(|game, m| if m.text == "fill r1c1" { "not there" })"#;
const NO_OTHER_CORNER: &str = r#".forbid(|game, m| if m.text == "fill r1c2" { "not there" })"#;
const BOTTOM_UP: &str = r#".forbid(|game, m|
    if m.kind == "fill" && m.row < 3 && game.at(m.row + 1, m.column) == () { "start below" })"#;
const FIVE_MOVES: &str = r#".outcome(|game| if game.history.len() > 5 { "lost" })"#;

fn ask(question: &str, puzzle: &str, hooks: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("own.rhai", format!("{puzzle}{hooks}"));
    sandbox.run(&format!("{question} own.rhai --json")).json().remove(0)
}

#[test]
fn only_what_the_hooks_bear_out_is_claimed() {
    let tee = json!([[1, 1, 1], [0, 1, 0], [0, 1, 0]]);
    for (puzzle, hooks, status, solution, rating) in [
        (TEE, BOTTOM_UP, "unique", tee.clone(), json!("line")),
        (TEE, FIVE_MOVES, "unknown", tee, Value::Null),
        (TEE, NO_CORNER, "unknown", Value::Null, Value::Null),
        (DIAGONALS, NO_CORNER, "unknown", json!([[0, 1], [1, 0]]), Value::Null),
        (DIAGONALS, NO_OTHER_CORNER, "unknown", json!([[1, 0], [0, 1]]), Value::Null),
    ] {
        let answer = ask("solve", puzzle, hooks);
        assert_eq!(
            (&answer["status"], &answer["solution"]),
            (&json!(status), &solution),
            "{hooks}"
        );
        assert_eq!(ask("rate", puzzle, hooks)["rating"], rating, "{hooks}");
    }
    assert_eq!(ask("check", TEE, BOTTOM_UP)["complete"], true);
    assert_eq!(ask("check", TEE, NO_CORNER)["complete"], false);
    // Of the 24 ways to place four rooks, 18 leave a corner empty.
    let rooks = ask("solve --limit 99", "nonogram().clues([1, 1, 1, 1], [1, 1, 1, 1])", NO_CORNER);
    assert_eq!((&rooks["status"], &rooks["count"]), (&json!("multiple"), &json!(18)));
}

#[test]
fn hints_and_solve_win_under_hooks() {
    for (puzzle, hooks, opening) in [
        (TEE, BOTTOM_UP, ""),
        (TEE, FIVE_MOVES, ""),
        (DIAGONALS, NO_CORNER, "g.fill(2, 2);"),
        (DIAGONALS, NO_OTHER_CORNER, "g.cross(1, 1);"),
    ] {
        let source = format!(
            "let v = {puzzle}{hooks};
             let g = new_game(v); {opening} g.solve(); print(g.state);
             let g = new_game(v); {opening}
             for turn in 0..12 {{ if g.state == \"playing\" {{ g.play(g.hint().move.text); }} }}
             print(g.state);"
        );
        assert_eq!(Sandbox::new().script(&source).ok().stdout, "won\nwon\n", "{hooks}");
    }
}

#[test]
fn check_in_play_claims_only_what_the_hooks_bear_out() {
    const EARLY_WIN: &str = r#".outcome(|game| if game.history.len() > 0 { "won" })"#;
    for (hooks, opening, expected) in [
        (NO_CORNER, "g.fill(1, 2);", "true false"),
        (NO_CORNER, "g.fill(2, 2);", " false"),
        (EARLY_WIN, "g.fill(2, 2);", "true true"),
    ] {
        let source = format!(
            "let g = new_game({DIAGONALS}{hooks}); {opening}
             let verdict = g.check(); print(`${{verdict.valid}} ${{verdict.complete}}`);"
        );
        assert_eq!(Sandbox::new().script(&source).ok().stdout.trim_end(), expected, "{opening}");
    }
}

#[test]
fn a_hint_never_advises_what_a_hook_forbids() {
    let hint = |puzzle: &str, hooks: &str| {
        Sandbox::new().script(&format!("print(new_game({puzzle}{hooks}).hint().text);"))
    };
    hint(TEE, NO_CORNER).refused("no way to win was found");
    // The top row is certain, but none of it may be filled yet.
    let text = hint(TEE, BOTTOM_UP).ok().stdout;
    assert!(text.contains("a way to win has `"), "{text}");
}

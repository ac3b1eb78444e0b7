//! Answers under a variant's hooks.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// The first click leaves the top right corner, which the numbers prove safe.
const PUZZLE: &str = r#"mines().givens("...*. ..... .....").start("r3c1")"#;
const TOSS: &str = r#"mines().givens("... ..*").start("r1c1")"#;

fn answer(command: &str, script: &str) -> Value {
    Sandbox::new().write("v.rhai", script).run(&format!("{command} v.rhai --json")).json().remove(0)
}

#[test]
fn a_map_is_solved_and_rated_only_as_far_as_the_hooks_bear_it_out() {
    for (hook, is_winnable) in [
        ("forbid(|game, m| m.row == 9)", true),
        ("outcome(|game| ())", true),
        ("forbid(|game, m| m.row == 1 && m.column == 5)", false),
        (r#"outcome(|game| if game.board[0][4] != () { "lost" })"#, false),
    ] {
        let script = format!("{PUZZLE}.{hook}");
        let status = if is_winnable { "exact" } else { "unknown" };
        assert_eq!(answer("solve", &script)["status"], status, "{hook}");
        for command in ["rate", "check"] {
            let no_guess = &answer(command, &script)["no_guess"];
            assert_eq!(no_guess, &json!(is_winnable.then_some(true)), "{command} {hook}");
        }
    }
}

#[test]
fn a_hook_that_wins_early_can_spare_the_guess() {
    let rate = |hook| answer("rate", &format!("{TOSS}.{hook}"))["no_guess"].clone();
    assert_eq!(rate("forbid(|game, m| false)"), false);
    assert_eq!(rate(r#"outcome(|game| if game.board[0][1] != () { "won" })"#), true);
}

#[test]
fn advice_names_no_cell_that_a_hook_rules_out() {
    for hook in [
        "forbid(|game, m| m.column == 1)",
        r#"outcome(|game| if game.board[0][0] != () { "lost" })"#,
    ] {
        let (sandbox, script) =
            (Sandbox::new(), format!(r#"mines().givens("5x1x1 ?1?1?").{hook}"#));
        assert_eq!(answer("rate", &script)["safe"], json!(["r1c5"]), "{hook}");
        sandbox.write("v.rhai", script);
        let replies = sandbox.repl(&["new v.rhai", "hint", "solve", "open 1 3"]);
        assert_eq!(replies[1]["cells"], json!(["r1c5"]), "{hook}");
        assert_eq!(replies[3]["state"], "lost");
        assert_eq!(replies[3]["safe_move_existed"], Value::Null);
    }
}

#[test]
fn solve_finds_the_order_that_a_hook_demands() {
    let sandbox = Sandbox::new();
    let hook = "forbid(|game, m| m.column == 1 && game.board[0][2] == ())";
    sandbox.write("v.rhai", format!(r#"mines().givens(".*.").{hook}"#));
    assert_eq!(sandbox.repl(&["new v.rhai", "solve"])[1]["state"], "won");
    sandbox.run("autoplay v.rhai --games 1").refused("`forbid`");
}

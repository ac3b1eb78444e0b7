//! Answers and hints under hooks.

use serde_json::json;

use super::solved;
use crate::support::Sandbox;

/// Its two solutions have 2 or 4 in r3c1.
const TWO_WAYS: &str = r#"sudoku().givens("1234 3412 .1.3 .3.1")"#;
const EMPTY: &str = r#"sudoku().size(4).givens("")"#;

fn forbidding(puzzle: &str, condition: &str) -> String {
    format!(r#"{puzzle}.forbid(|game, m| m.kind == "set" && ({condition}))"#)
}

#[test]
fn only_solutions_that_can_be_entered_count() {
    let answer = |script: &str| {
        let answer = solved(script, "--limit 999");
        json!([answer["status"], answer["count"], answer["refused"]])
    };
    assert_eq!(answer(&forbidding(EMPTY, "false")), json!(["multiple", 288, null]));
    let corner = forbidding(EMPTY, "m.row == 4 && m.column == 4 && m.value != 2");
    assert_eq!(answer(&corner), json!(["multiple", 72, 216]));
    assert_eq!(answer(&forbidding(TWO_WAYS, "m.value == 2")), json!(["unknown", 0, 2]));
    // A hook that only orders the moves takes no solution away.
    let ordered = forbidding(TWO_WAYS, "m.value == 2 && game.history.len() < 2");
    assert_eq!(answer(&ordered), json!(["multiple", 2, null]));
}

#[test]
fn a_rating_needs_a_solution_that_can_be_entered() {
    for (digit, status) in [(3, "unique"), (1, "unknown")] {
        let puzzle = r#"sudoku().givens("1234 3412 2143 43..")"#;
        let sandbox = Sandbox::new();
        sandbox.write("own.rhai", forbidding(puzzle, &format!("m.value == {digit}")));
        assert_eq!(sandbox.run("rate own.rhai --json").json()[0]["status"], status);
    }
}

#[test]
fn hints_and_solve_lead_to_the_solution_that_the_hooks_allow() {
    for (banned, left) in [(2, 4), (4, 2)] {
        let is_banned = format!("m.row == 4 && m.column == 3 && m.value == {banned}");
        let losing =
            format!(r#"{TWO_WAYS}.outcome(|g| if g.board[3][2] == {banned} {{ "lost" }})"#);
        for variant in [forbidding(TWO_WAYS, &is_banned), losing] {
            let script = r#"
                let g = new_game("own.rhai");
                for turn in 0..4 { g.play(g.hint().move); }
                let h = new_game("own.rhai");
                h.solve();
                print(`${g.state} ${g.board[2][0]} ${h.state} ${h.board[2][0]}`);"#;
            let shown = Sandbox::new().write("own.rhai", &variant).script(script).ok().stdout;
            assert_eq!(shown, format!("won {left} won {left}\n"), "{variant}");
        }
    }
}

#[test]
fn a_hint_never_advises_a_forbidden_move() {
    let hints = |condition: &str| {
        let sandbox = Sandbox::new();
        sandbox
            .write("own.rhai", forbidding(r#"sudoku().givens("2143 3412 1234 4...")"#, condition));
        sandbox.script(r#"let g = new_game("own.rhai"); for i in 0..5 { print(g.hint()); }"#)
    };
    assert!(hints("m.value == 3").stderr.contains("no way was found to enter a solution"));
    let shown = hints("m.value == 3 && game.history.is_empty()").ok().stdout;
    assert!(
        shown.contains("`set r4c3 2` leads to a solution") && !shown.contains("is 3"),
        "{shown}"
    );
}

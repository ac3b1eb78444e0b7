//! Answers and hints under hooks.

use std::collections::{HashSet, VecDeque};

use serde_json::json;

use super::solved;
use crate::support::Sandbox;

/// A script in which no tile of a 3x3 board crosses between r2c1 and r2c2.
fn fenced(tiles: [u8; 9]) -> String {
    format!(
        r#"slide().givens({tiles:?}).forbid(|game, m| {{
            let along = m.kind == "right" && m.column == 1 || m.kind == "left" && m.column == 2;
            if m.row == 2 && along {{ "There is a fence." }}
        }})"#
    )
}

/// The length of the shortest solution with that fence, by breadth-first search.
fn distance(tiles: [u8; 9]) -> usize {
    let (mut seen, mut queue) = (HashSet::from([tiles]), VecDeque::from([(tiles, 0)]));
    loop {
        let (tiles, moves) = queue.pop_front().unwrap();
        if tiles == [1, 2, 3, 4, 5, 6, 7, 8, 0] {
            return moves;
        }
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        let is_beside = |&cell: &usize| {
            (cell / 3).abs_diff(blank / 3) + (cell % 3).abs_diff(blank % 3) == 1
                && ![[3, 4], [4, 3]].contains(&[cell, blank])
        };
        for cell in (0..9).filter(is_beside) {
            let mut next = tiles;
            next.swap(cell, blank);
            queue.extend(seen.insert(next).then_some((next, moves + 1)));
        }
    }
}

fn with_script(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("own.rhai", script);
    sandbox
}

#[test]
#[ignore = "long"]
fn long_a_fence_gets_the_shortest_path_around_it_and_hints_that_arrive() {
    for tiles in
        [[1, 2, 3, 0, 4, 6, 7, 5, 8], [4, 1, 3, 7, 2, 6, 0, 5, 8], [5, 4, 2, 1, 0, 3, 7, 8, 6]]
    {
        let sandbox = with_script(&fenced(tiles));
        let answer = solved(&sandbox, "own.rhai", "");
        assert_eq!(
            (&answer["length"], &answer["optimal"]),
            (&json!(distance(tiles)), &json!(true))
        );
        let typed = format!("move {}", answer["moves"].as_str().unwrap());
        assert_eq!(sandbox.repl(&["new own.rhai", &typed])[1]["state"], "won");
        let program = r#"let game = new_game("own.rhai");
            while game.state == "playing" && game.moves < 200 { game.play(game.hint().move); }
            print(game.state);"#;
        assert_eq!(sandbox.script(program).ok().stdout, "won\n");
    }
}

#[test]
fn what_hooks_remember_is_part_of_the_position() {
    // Tile 3 is locked until the others have made two moves, which must be taken back.
    let sandbox = with_script(
        r#"slide().givens("1 2 / 0 3").memory(0)
            .after_move(|game, m| min(game.memory + 1, 2))
            .forbid(|game, m| m.value == 3 && game.memory < 2)"#,
    );
    let answer = solved(&sandbox, "own.rhai", "");
    assert_eq!((&answer["moves"], &answer["optimal"]), (&json!("DUL"), &json!(true)));
}

#[test]
fn a_proof_takes_account_of_what_hooks_read() {
    let answer = |tool: &str, rule: &str| {
        let script = format!(r#"slide().givens("1 2 / 0 3").forbid(|game, m| {rule})"#);
        with_script(&script).run(&format!("{tool} own.rhai --json")).json().remove(0)
    };
    assert_eq!(answer("solve", "m.value == 3")["status"], "none");
    assert_eq!(answer("check", "m.value == 3")["solvable"], false);
    let counted = answer("solve", "m.value == 3 && game.moves < 4");
    assert_eq!((&counted["moves"], &counted["optimal"]), (&json!("DUDUL"), &json!(true)));
    let recalled = answer("rate", "m.value == 3 && game.history.len() < 2");
    assert_eq!((&recalled["rating"], &recalled["optimal"]), (&json!(3), &json!(false)));
}

#[test]
fn a_hook_may_set_a_goal_of_its_own() {
    // The second start cannot reach the usual goal.
    for start in ["4 1 3 / 7 2 6 / 0 5 8", "4 1 3 / 7 2 6 / 0 8 5"] {
        let sandbox = with_script(&format!(
            r#"slide().givens("{start}").outcome(|game| if game.at(1, 1) == 1 {{ "won" }})"#
        ));
        let answer = solved(&sandbox, "own.rhai", "");
        assert_eq!((&answer["moves"], &answer["optimal"]), (&json!("DDL"), &json!(true)));
        assert_eq!(sandbox.repl(&["new own.rhai", "move DDL"])[1]["state"], "won");
        let far = sandbox.repl(&["new own.rhai --distance 9 --seed 1"]);
        assert_ne!(far[0]["board"], sandbox.repl(&["new own.rhai"])[0]["board"]);
    }
}

#[test]
fn hooks_that_never_interfere_leave_the_proof() {
    let sandbox = with_script(r#"variant("klotski").forbid(|game, m| game.moves > 500)"#);
    let answer = solved(&sandbox, "own.rhai", "");
    assert_eq!((&answer["length"], &answer["optimal"]), (&json!(81), &json!(true)));
}

#[test]
fn blocks_count_their_moves_around_a_hook() {
    // A may not go down in its own column, so B makes way.
    let sandbox = with_script(
        r#"slide().blocks("AB. ... ...").target("A", "r3c1")
            .forbid(|game, m| m.value == "A" && m.kind == "down" && m.column == 1)"#,
    );
    let answer = solved(&sandbox, "own.rhai", "");
    assert_eq!((&answer["length"], &answer["optimal"]), (&json!(2), &json!(true)));
}

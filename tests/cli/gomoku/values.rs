//! Exact values, reviews, problems, and the variants that go beyond runs of one's own.

use serde_json::{Value, json};

use super::{answer, convert};
use crate::support::Sandbox;

fn keys(replies: &[Value], key: &str) -> Vec<Value> {
    replies.iter().map(|reply| reply[key].clone()).collect()
}

#[test]
fn solve_proves_a_win_a_draw_or_a_loss() {
    let values = answer("solve tic-tac-toe", "start\nb2 b1\nb2 b1 a1");
    assert_eq!(keys(&values, "status"), ["draw", "win", "loss"]);
    assert_eq!(keys(&values, "stones"), [Value::Null, json!(5), json!(4)]);
    // Only the centre wins a game of notakto.
    assert_eq!(answer("solve notakto", "start")[0]["move"], "b2");
    let script =
        "gomoku().size(4, 4).wins(|run| false).wins_shape([[0, 0], [0, 1], [1, 0], [1, 1]])";
    let ran = Sandbox::new()
        .write("own.rhai", script)
        .pipe("solve own.rhai --json", "start\na1 d4 a2 d3 b1 c1");
    assert_eq!(keys(&ran.ok().json(), "status"), ["draw", "win"]);
}

#[test]
fn under_gravity_digits_are_columns() {
    for file in ["4453", "4 4 5 3", "[4, 4, 5, 3]", "d d e c", "1. 4 4\n2. 5 3"] {
        assert_eq!(convert("connect-four", file, "moves"), "d1 d2 e1 c1\n", "{file}");
    }
    assert_eq!(convert("connect-four", "1212\n321\n123\n4", "moves").lines().count(), 4);
    let scored =
        Sandbox::new().pipe("convert connect-four --format moves", "4453 11\n12 0\n7 -1").ok();
    assert_eq!(scored.stdout, "d1 d2 e1 c1\na1 b1\ng1\n");
    assert!(scored.stderr.contains("taken for a score"));
    let grid = format!("{}1212120", "0000000\n".repeat(5));
    assert_eq!(answer("convert connect-four", &grid).len(), 1);
    Sandbox::new().pipe("check connect-four", "448").refused("column 8 is off the board");
}

#[test]
fn the_new_variants_end_as_their_rules_say() {
    for (game, moves, winner) in [
        ("square-four", "a1 g7 a2 g5 b1 e7 b2", "black"),
        ("notakto", "a1 b1 c1", "white"),
        ("yavalath", "c5 e9 d5 e1 e5", "white"),
        ("yavalath", "c9 g1 c8 i5 d6 c1 d7", "black"),
        ("order-and-chaos", "a1o b1o c1o d1o f6x e1o", "black"),
        ("omok", "a1 f8 a15 g8 o1 h6 o15 h7 c1 h8", "black"),
    ] {
        assert_eq!(answer(&format!("check {game}"), moves)[0]["winner"], winner, "{game}: {moves}");
    }
    let board = answer("convert yavalath", "start")[0]["puzzle"].to_string();
    assert_eq!(board.matches('0').count(), 61);
    let replies =
        Sandbox::new().write("game", "j10 k10 a1 l10 a3 m10 n10").repl(&["load keryo-pente game"]);
    assert_eq!(replies[0]["captured"]["black"], 3);
    let cylinder = Sandbox::new();
    cylinder
        .write("own.rhai", r#"gomoku().size(5).wrap("horizontal").wins(|run| run.length >= 3)"#);
    let ended =
        cylinder.pipe("check own.rhai --json", "a1 c3 e1 c5 b1\na1 c3 a5 c5 a2").ok().json();
    assert_eq!(keys(&ended, "state"), ["won", "playing"]);
}

#[test]
fn a_chosen_colour_is_typed_saved_and_written() {
    let lines = [
        "new order-and-chaos",
        "place c3 o",
        "place d4x",
        "place e5",
        "save game",
        "restore game",
        "record",
    ];
    let replies = Sandbox::new().repl(&lines);
    assert!(replies[3]["error"].as_str().unwrap().contains("which stone"));
    assert_eq!((&replies[5]["board"][3][2], &replies[5]["board"][2][3]), (&json!(2), &json!(1)));
    assert!(replies[6]["record"].as_str().unwrap().ends_with("c3o d4x\n"));
    Sandbox::new().pipe("convert order-and-chaos --format sgf", "c3o").refused("choice of colour");
}

#[test]
fn a_review_names_the_moves_that_lost_or_missed_a_win() {
    // Only a corner holds the draw, and then b3 lets the win go.
    let mistakes = &answer("review tic-tac-toe", "b2 b1 b3 a1 c1 a3 a2 c2 c3")[0]["mistakes"];
    let mistakes = mistakes.as_array().unwrap();
    assert_eq!(
        (keys(mistakes, "number"), keys(mistakes, "move")),
        (vec![json!(2), json!(3)], vec![json!("b1"), json!("b3")])
    );
    assert!(["a1", "a3", "c1", "c3"].contains(&mistakes[0]["better"].as_str().unwrap()));
    assert_eq!(answer("review tic-tac-toe", "b2 a1 c3 a3 a2 c2")[0]["mistakes"], json!([]));

    // White leaves an open three alone.
    let sandbox = Sandbox::new();
    let replies = sandbox
        .write("game", "(;GM[4]AB[hh][ih]AW[hg][ig];B[jh];W[aa];B[kh])")
        .repl(&["load gomoku game --time 9999", "review"]);
    let mistake = replies[1]["mistakes"].as_array().unwrap().last().unwrap();
    assert_eq!((&mistake["number"], &mistake["move"]), (&json!(2), &json!("a15")));
}

#[test]
fn a_hint_says_when_the_game_is_lost_and_ranks_the_best_moves() {
    let ask = |moves, command| {
        Sandbox::new().write("game", moves).repl(&["load tic-tac-toe game", command]).remove(1)
    };
    let hint = ask("b2 b1 a1", "hint");
    assert!(hint["status"] == "loss" && hint["text"].as_str().unwrap().contains("lost"), "{hint}");
    let ranked = keys(ask("b2", "hint 20")["moves"].as_array().unwrap(), "status");
    assert_eq!(ranked, [["draw"; 4], ["loss"; 4]].concat());
}

#[test]
fn a_problem_asks_defends_and_answers_a_wrong_move() {
    let (sandbox, new) = (Sandbox::new(), "new gomoku --difficulty easy --seed 2 --time 9999");
    assert!(sandbox.pipe("", new).ok().stdout.contains("to play and win, in at most"));
    let replies = sandbox.repl(&[new, "place a1", "undo", "ai", "ai", "ai"]);
    assert_eq!(
        keys(&replies[1..3], "problem").iter().map(|it| &it["wrong"]).collect::<Vec<_>>(),
        [&json!("a1"), &Value::Null]
    );
    assert_eq!(replies[3]["to_move"], replies[0]["to_move"]);
    assert!(replies.iter().any(|reply| reply["winner"] == replies[0]["to_move"]));

    let problem =
        sandbox.run("generate connect-four --difficulty medium --seed 1 --time 9999").ok().stdout;
    assert_eq!(answer("rate connect-four", &problem)[0]["difficulty"], "medium");
    let solved = sandbox.pipe("solve connect-four --format moves", &problem).ok().stdout;
    assert_eq!(
        answer("check connect-four", &solved)[0]["winner"],
        answer("check connect-four", &problem)[0]["to_move"]
    );
}

#[test]
fn a_finished_game_has_its_value_and_a_late_review_says_what_it_left() {
    let ended = answer("solve tic-tac-toe", "a1 b1 a2 b2 a3\nb2 a1 c3 a3 a2 c2 b1 b3 c1");
    assert_eq!(keys(&ended, "status"), ["loss", "draw"]);
    assert_eq!(answer("review connect-four --time 0", "4455667")[0]["unjudged"], 7);
    let page = Sandbox::new().run("generate tic-tac-toe --seed 1 --format svg --time 9999").ok();
    assert!(page.stdout.contains("to play and win"));
}

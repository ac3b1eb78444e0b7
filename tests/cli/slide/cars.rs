//! Rush Hour, in the forms that its puzzles come in.

use serde_json::json;

use super::solved;
use crate::support::Sandbox;

/// The truck B must go down, after C has made room, before A can leave.
const LINE: &str = "ooooBoooooBoAAooBoooooooooooCCoooooo";

#[test]
fn every_form_of_a_car_park_reads_alike() {
    let sandbox = Sandbox::new();
    for text in [
        LINE,
        &LINE.replace('o', "."),
        &LINE.to_lowercase(),
        &format!("03 {LINE} 112"),
        &format!("moves,board,cluster\n3,{LINE},112"),
        "Dooooo\nDooooo\nAAooBo\nooooBo\nooooBo\noooCCo",
        "AA..O.\n....O.\nXX..O.\n......\n....CC\n......",
        "0 0 0 0 12 0\n0 0 0 0 12 0\n1 1 0 0 12 0\n0 0 0 0 0 0\n0 0 0 0 10 10\n0 0 0 0 0 0",
        "[[0,0,0,0,1,0],[0,0,0,0,1,0],[2,2,0,0,1,0],[0,0,0,0,0,0],[0,0,0,0,3,3],[0,0,0,0,0,0]]",
    ] {
        let ran = sandbox.pipe("solve rush-hour --json", text).ok();
        let lengths: Vec<_> = ran.json().iter().map(|answer| answer["length"].clone()).collect();
        assert_eq!((lengths, &*ran.stderr), (vec![json!(3)], ""), "{text}");
    }
}

#[test]
fn a_wall_stays_and_a_car_does_not_turn() {
    let sandbox = Sandbox::new();
    for line in ["ooooBoooooBoAAooBooooooooooooooooo", "ooooooooooooAAoBBooooooooooooooooo"] {
        let ran = sandbox.pipe("solve rush-hour --json", format!("{line}xo"));
        assert_eq!((ran.code, &ran.json()[0]["status"]), (1, &json!("none")), "{line}");
    }
    let blocks = sandbox.pipe("solve slide", "AA.x\n....");
    blocks.refused("`x` may be a block or a wall");
    for (file, cause) in [
        ("..../AA.B/..../....", "car B has only one cell"),
        ("..BB/AA.B/..../....", "car B is not in one row or column"),
        ("1 1 0 0\n2 2 0 0\n0 0 0 0\n0 0 0 0", "it is not clear which car must get out"),
        ("NaN,0,0,0\n1,1,0,0\n0,0,0,0", ":2: this row has 4 cells, but the first has 6"),
        ("0 0 -1\n-1 -1 -1", "`-1` names no block"),
    ] {
        sandbox.pipe("solve rush-hour", file).refused(cause);
    }
}

#[test]
fn numbered_cars_keep_their_numbers() {
    let (sandbox, park) = (Sandbox::new(), "0 0 0 14 / 1 1 0 14 / 0 0 0 0 / 0 0 0 0");
    let replies = sandbox.repl(&[&format!("new rush-hour --start \"{park}\""), "move 14 D2 1 R2"]);
    assert_eq!((&replies[1]["state"], &replies[1]["board"][3][3]), (&json!("won"), &json!("14")));
    let written = sandbox.pipe("convert rush-hour --format grid", park).ok().stdout;
    assert_eq!(solved(&sandbox, "rush-hour", &written)["moves"], "DDRR");
}

#[test]
fn a_new_car_park_takes_the_moves_that_were_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("own.rhai", r#"variant("rush-hour").walls(["r1c1"]).fence("r5c3", "r5c4")"#);
    for (game, options, length) in [
        ("rush-hour", "", 9),
        ("rush-hour", "--size 4x4", 4),
        ("rush-hour", "--difficulty easy", 5),
        ("rush-hour", "--distance 17", 17),
        ("rush-hour", "--distance 9 --size 8x7", 9),
        ("own.rhai", "--distance 12", 12),
    ] {
        let made =
            sandbox.run(&format!("generate {game} {options} --count 2 --seed 1 --format line"));
        let parks = made.ok().stdout;
        let answers = sandbox.pipe(&format!("solve {game} --json"), &parks).ok().json();
        assert_eq!(answers.iter().map(|it| &it["length"]).collect::<Vec<_>>(), [length; 2]);
        assert_ne!(parks.lines().next(), parks.lines().nth(2));
    }
    sandbox.run("generate rush-hour --size 9x9").refused("at most 8x8");
}

#[test]
fn a_hint_counts_moves_and_says_how_far() {
    let new = "new rush-hour --start \"...B./AA.B./...../...../.....\" --goal \"A r2c4\"";
    let hint = Sandbox::new().repl(&[new, "hint"]).remove(1);
    assert_eq!(
        hint["text"],
        "Move block B down 2 cells. A shortest solution takes 2 moves from here."
    );
}

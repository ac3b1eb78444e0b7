//! Boards with neighbours of their own, fences and gates.

use serde_json::{Value, json};

use super::solved;
use crate::support::Sandbox;

const KNIGHT: &str = "slide().size(3, 3).neighbors([[1, 2], [2, 1], [1, -2], [2, -1]])";

fn with_script(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("own.rhai", script);
    sandbox
}

#[test]
fn knights_on_three_by_three_go_round_a_ring() {
    let sandbox = with_script(KNIGHT);
    // Seven tiles in each of their rotations, with the blank on any of the ring's eight cells.
    let depths = sandbox.repl(&["new own.rhai", "depths"]).remove(1);
    let counts = depths["depths"].as_array().unwrap().iter().filter_map(Value::as_u64);
    assert_eq!(counts.sum::<u64>(), 7 * 8);

    let start = "1 0 3 / 4 5 6 / 7 8 2";
    let answer = solved(&sandbox, "own.rhai", start);
    assert_eq!((&answer["moves"], &answer["cells"]), (&json!("2"), &json!(["r3c3"])));
    let new = format!("new own.rhai --start \"{start}\"");
    let replies = sandbox.repl(&[&new, "up", "move 5", "hint", "move 7", "undo", "move 2 to r1c2"]);
    assert_eq!(replies[1]["ok"], false);
    assert!(replies[2]["error"].as_str().unwrap().contains("can reach no blank"));
    assert!(replies[3]["text"].as_str().unwrap().starts_with("Move tile 2 from r3c3 to r1c2."));
    assert_eq!((&replies[3]["move"]["value"], &replies[4]["board"][0][1]), (&json!(2), &json!(7)));
    assert_eq!(replies[6]["state"], "won");
}

#[test]
fn a_fence_is_as_good_as_a_hook_that_forbids_the_step() {
    let start = r#"slide().givens("4 1 3 / 7 2 6 / 0 5 8")"#;
    let hook = r#"forbid(|game, m| m.column == 2 && (m.row == 1 && m.kind == "down" || m.row == 2 && m.kind == "up"))"#;
    let lengths = [r#"fence("r1c2", [2, 2])"#, hook].map(|rule| {
        solved(&with_script(&format!("{start}.{rule}")), "own.rhai", "")["length"].clone()
    });
    assert_eq!(lengths[0], lengths[1]);
    let sandbox = with_script(r#"slide().givens("1 0 / 3 2").fence("r1c2", "r2c2")"#);
    sandbox.run("solve own.rhai").stdout.find("the goal cannot be reached").unwrap();
}

#[test]
fn leaps_among_several_blanks_are_printed_typed_and_saved() {
    let sandbox = with_script(&format!("{KNIGHT}.blanks(2).equal([1, 2])"));
    for seed in 1..4 {
        let new = format!("new own.rhai --distance 9 --seed {seed}");
        let solution = sandbox.repl(&[&new, "solve"]).remove(1)["solution"].clone();
        let typed = format!("move {}", solution.as_str().unwrap());
        let replies = sandbox.repl(&[
            &new,
            &typed,
            "save game.json --force",
            "new slide",
            "restore game.json",
        ]);
        assert_eq!((&replies[4]["state"], &replies[4]["moves"]), (&json!("won"), &json!(9)));
    }
}

#[test]
fn only_the_target_passes_a_gate() {
    // B can make way for A only by leaving through the gate.
    let script = r#"slide().blocks("AB. ##. ...").target("A", "r1c3")"#;
    assert_eq!(solved(&with_script(script), "own.rhai", "")["length"], 2);
    for gate in [r#"gate("r1c3", "r2c3")"#, r#"gate(["r2c3"])"#] {
        let sandbox = with_script(&format!("{script}.{gate}"));
        assert_eq!(sandbox.run("solve own.rhai --json").json()[0]["status"], "none");
        let open = solved(&sandbox, "own.rhai --goal \"A r3c1\"", "BA.\n##.\n...");
        assert_eq!(open["moves"], "RDDLL");
    }
}

#[test]
fn fences_and_leaps_are_drawn() {
    let sandbox = with_script(&format!(r#"{KNIGHT}.fence("r1c1", "r2c3")"#));
    let shown =
        |game, format| sandbox.run(&format!("generate {game} --format {format}")).ok().stdout;
    assert!(shown("maze", "text").contains("█████"));
    assert!(shown("maze", "svg").contains("fence"));
    let knights = shown("own.rhai", "text");
    assert!(knights.contains("can move to a blank") && knights.contains("r1c1 r2c3"), "{knights}");
    assert!(shown("own.rhai", "svg").contains("2 up and 1 left"));
}

#[test]
fn a_graph_that_cannot_be_is_refused_by_its_cause() {
    for (script, cause) in [
        (r#"slide().fence("r1c1", "r2c2")"#, "r1c1 and r2c2 are not neighbors"),
        (r#"slide().fence("r1c1", "r1c9")"#, "r1c9"),
        ("slide().neighbors([])", "at least one offset"),
        ("slide().neighbors([[0, 0]])", "not its own neighbor"),
        ("slide().neighbors([[5, 5]])", "nothing can move"),
        (r#"slide().rotate().fence("r1c1", "r1c2")"#, "cannot have fences"),
        (r#"slide().gate(["r1c1"])"#, "only blocks can have gates"),
        (r#"variant("klotski").neighbors([[1, 1]])"#, "blocks move only"),
        (r#"variant("klotski").fence("r1c2", "r1c3")"#, "lies across a fence"),
    ] {
        with_script(script).run("generate own.rhai").refused(cause);
    }
}

//! The player's record.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn numbers(tally: &Value) -> Value {
    ["played", "won", "lost", "drawn", "streak", "best_streak"]
        .iter()
        .map(|key| tally[key].clone())
        .collect()
}

#[cfg(feature = "slide")]
#[test]
fn games_count_once_and_a_game_left_unfinished_breaks_a_streak() {
    const NEW: &str = "new slide 1 2 3 / 4 5 6 / 7 0 8";
    let sandbox = Sandbox::new();
    let old = std::fs::read(crate::support::project("tests/fixtures/0.1/best-times.json")).unwrap();
    let kept = sandbox.write("home/data/best-times.json", old).repl(&["times"])[0]["times"].take();
    let stats =
        |lines: &[&str]| sandbox.repl(&[lines, &["stats"]].concat()).pop().unwrap()["stats"].take();
    let tally = |lines: &[&str]| numbers(&stats(lines)["slide 3x3"]);
    assert_eq!(tally(&[NEW, NEW, "8", "undo", "8", NEW, "8"]), json!([2, 2, 0, 0, 2, 2]));
    assert_eq!(tally(&[NEW, "7"]), json!([3, 2, 0, 0, 2, 2]));
    assert_eq!(tally(&["resume", "7", "8"]), json!([3, 3, 0, 0, 3, 3]));
    assert_eq!(tally(&[NEW, "7", NEW, "8"]), json!([5, 4, 0, 0, 1, 3]));
    assert_eq!(tally(&[NEW, "solve"]), json!([6, 4, 0, 0, 1, 3]));
    assert_eq!(tally(&[NEW, "solve", "undo", "8"]), json!([7, 5, 0, 0, 1, 3]));
    let stats = stats(&[]);
    for (category, time) in kept.as_object().unwrap() {
        assert!(stats[category]["best_time"].as_f64().unwrap() <= time.as_f64().unwrap());
    }
}

#[cfg(feature = "gomoku")]
#[test]
fn each_opponent_has_a_record_and_two_people_have_none() {
    let mut lines =
        vec!["new tic-tac-toe", "a1", "b1", "a2", "b2", "a3", "new tic-tac-toe --opponent hard"];
    // Whichever of these are free, they neither block nor win.
    lines.extend(["a2", "c2", "b1", "b3", "a1", "c1", "a3", "c3", "stats"]);
    let stats = Sandbox::new().repl(&lines).pop().unwrap()["stats"].take();
    assert_eq!(stats.as_object().unwrap().len(), 1, "{stats}");
    assert_eq!(numbers(&stats["gomoku/tic-tac-toe 3x3 opponent=hard"]), json!([1, 0, 1, 0, 0, 0]));
}

#[cfg(feature = "nonogram")]
#[test]
fn the_challenge_has_a_high_score() {
    let sandbox = Sandbox::new();
    let mut lines: Vec<String> = Vec::new();
    for seed in 1..=5 {
        let picture =
            sandbox.repl(&[&format!("new nonogram 3x3 --seed {seed}"), "solve"]).remove(1);
        lines.push(format!("new nonogram --challenge 3x3 --seed {seed}"));
        let cells = (0..9).filter(|cell| picture["board"][cell / 3][cell % 3] == 1);
        lines.extend(cells.map(|cell| format!("{} {}", cell / 3 + 1, cell % 3 + 1)));
    }
    lines.push("stats".into());
    let replies = sandbox.repl(&lines.iter().map(String::as_str).collect::<Vec<_>>());
    let [.., last, stats] = &replies[..] else { unreachable!() };
    assert!(last["message"].as_str().unwrap().contains("A new high score"), "{last}");
    assert_eq!(stats["stats"]["nonogram challenge"]["high_score"], last["score"]);
}

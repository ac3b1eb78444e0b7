//! The built-in pictures.

use std::collections::BTreeSet;

use crate::support::Sandbox;

#[test]
fn hundreds_of_titled_pictures_are_each_unique_and_easy() {
    let sandbox = Sandbox::new();
    for (size, count) in [("10x10", 100), ("15x15", 200), ("25x20", 200)] {
        let command =
            format!("generate nonogram --pictures --size {size} --count {count} --format id");
        let ids = sandbox.run(&command).ok().stdout;
        for rating in sandbox.pipe("rate nonogram --json", &ids).ok().json() {
            assert!(rating["status"] == "unique" && rating["difficulty"] == "easy", "{rating}");
        }
        let solved = sandbox.pipe("solve nonogram", &ids).ok().stdout;
        let is_title = |line: &&str| line.starts_with(char::is_uppercase) && !line.ends_with('.');
        assert_eq!(solved.lines().filter(is_title).collect::<BTreeSet<_>>().len(), count, "{size}");
    }
}

#[test]
fn a_picture_is_named_only_on_a_win() {
    let replies = Sandbox::new().repl(&[
        "new nonogram --seed 1",
        "save a.json",
        "restore a.json",
        "solve",
        "new nonogram --random",
        "solve",
        "new nonogram 9x9",
        "solve",
        "new mirrored",
        "solve",
        "new nonogram --pictures 9x9",
    ]);
    let title = replies[3]["title"].as_str().unwrap();
    assert!(!replies[0].to_string().contains(title));
    assert!(
        [5, 7, 9]
            .iter()
            .all(|&line| replies[line]["state"] == "won" && replies[line]["title"].is_null())
    );
    assert!(replies[10]["error"].as_str().unwrap().contains("no built-in picture"));
}

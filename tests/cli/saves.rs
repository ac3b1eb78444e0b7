//! Nothing is lost: saves, kept games and best times.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn a_save_opens_after_its_scripts_have_gone() {
    let sandbox = Sandbox::new();
    sandbox.write("count.rhai", "fn next(n) { n + 1 }");
    sandbox.write("v.rhai", r#"import "count" as count; gomoku().size(5, 5).memory(0).after_move(|game, m| count::next(game.memory))"#);
    let saved = sandbox
        .repl(&["new v.rhai", "place a1", "place b2", "undo", "save my game.json"])
        .remove(4);
    assert!(sandbox.read("my game.json").contains("fn next(n)"));
    sandbox.shell("rm *.rhai").ok();
    let replies = sandbox.repl(&["restore \"my game.json\"", "redo", "place c3", "new"]);
    assert_eq!((&replies[0]["board"], &replies[0]["memory"]), (&saved["board"], &json!(1)));
    assert_eq!((&replies[2]["memory"], &replies[3]["memory"]), (&json!(3), &json!(0)));
}

#[test]
fn a_damaged_or_newer_save_is_refused_and_the_game_stays() {
    let sandbox = Sandbox::new();
    sandbox.repl(&["new gomoku", "place h8", "save good.json"]);
    let good = sandbox.read("good.json");
    for (text, cause) in [
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.replace("h8", "h9"), "checksum"),
        (good.replace("\"version\": 2", "\"version\": 3"), "newer release"),
        (String::new(), "not a save"),
        ("[".repeat(100_000), "not a save"),
    ] {
        let replies = sandbox.write("bad.json", text).repl(&[
            "new slide --seed 1",
            "restore bad.json",
            "show",
        ]);
        assert!(replies[1]["error"].as_str().unwrap().contains(cause), "{}", replies[1]);
        assert_eq!(replies[2]["board"], replies[0]["board"]);
    }
    sandbox.write(
        "notepad.json",
        format!("\u{FEFF}{}", good.replace('\n', "\r\n").replace("  ", "\t")),
    );
    assert_eq!(sandbox.repl(&["restore notepad.json"])[0]["board"][7][7], 1);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let sandbox = Sandbox::new();
    sandbox.repl(&["new gomoku", "save game.json"]);
    let old = sandbox.read("game.json");
    // A limit on file size fails a write as a full disk does; without the trap it kills the writer.
    let ran = sandbox.shell("trap '' XFSZ; ulimit -f 1; printf 'new sudoku\\nsolve\\nsave game.json\\n' | gridlet --json");
    assert!(ran.json()[2]["error"].as_str().unwrap().contains("cannot write game.json"), "{ran:?}");
    assert_ne!(sandbox.shell("ulimit -c 0 -f 1; printf 'new sudoku\\nsolve\\nsave game.json\\n' | gridlet; exit $?").code, 0);
    assert_eq!(sandbox.read("game.json"), old);

    let drafts = || sandbox.shell("ls -A | grep -c draft").stdout;
    assert_eq!(drafts(), "1\n");
    sandbox.write(".gridletconfig", "mine").repl(&["new gomoku", "save other.json"]);
    assert_eq!((drafts(), sandbox.read(".gridletconfig")), ("0\n".into(), "mine".into()));
}

#[test]
fn leaving_keeps_the_game_and_two_copies_keep_their_own() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.repl(&["resume"])[0]["error"], "there is no kept game to resume");
    sandbox.shell("printf 'new gomoku\\nplace a15\\n' | gridlet & printf 'new sudoku\\nnotes fill\\nquit\\n' | gridlet; wait").ok();
    let replies = sandbox.repl(&["resume", "resume"]);
    let gomoku = replies.iter().find(|reply| reply["game"] == "gomoku").unwrap();
    assert!(
        gomoku["board"][0][0] == 1 && replies.iter().any(|reply| reply["game"] == "sudoku"),
        "{replies:?}"
    );
}

#[test]
fn only_unaided_wins_are_best_times_and_copies_add_to_each_other() {
    let sandbox = Sandbox::new();
    let win = |width: usize| {
        let tiles: Vec<_> = (1..2 * width - 1).map(|tile| tile.to_string()).collect();
        sandbox.write(
            &format!("{width}.txt"),
            format!(
                "{}\n{} 0 {}",
                tiles[..width].join(" "),
                tiles[width..].join(" "),
                2 * width - 1
            ),
        );
        format!("printf 'load slide {width}.txt\\nleft\\n' | gridlet &")
    };
    sandbox.shell(&format!("{} wait", (3..9).map(win).collect::<String>())).ok();
    let replies = sandbox.repl(&["new slide", "solve", "times"]);
    assert_eq!(replies[1]["state"], "won");
    let categories: Vec<_> = replies[2]["times"].as_object().unwrap().keys().cloned().collect();
    assert_eq!(categories, (3..9).map(|width| format!("slide {width}x2")).collect::<Vec<_>>());
}

#[test]
fn a_new_game_sets_an_unfinished_one_aside() {
    let replies =
        Sandbox::new().repl(&["new gomoku", "place h8", "new slide", "new mines", "resume"]);
    assert!(replies[2]["message"].as_str().unwrap().contains("`resume` goes back"));
    assert_eq!(replies[4]["board"], replies[1]["board"]);
}

#[test]
fn hooks_that_a_program_built_are_saved_without_running_it_again() {
    let sandbox = Sandbox::new();
    let made = sandbox.repl(&[
        "fn price(m) { m.row }",
        "fn price(m) { m.column }",
        "let v = gomoku().size(5, 5).memory(0).after_move(|game, m| game.memory + price(m));",
        r#"for row in [1, 3] { v = v.forbid(|game, m| if m.row == row { `Row ${row} is closed.` }) }"#,
        r#"let game = new_game(v); game.place("b2"); game.save("first.json"); print("ran")"#,
        // The hook keeps the function that it was built with.
        "fn price(m) { 100 }",
        "save second.json",
    ]);
    assert!(made.iter().all(|reply| reply["ok"] == true), "{made:?}");
    sandbox.repl(&["restore first.json", "fn price(m) { 7 }", "save third.json"]);
    for restore in ["restore first.json", "restore second.json", "restore third.json", "resume"] {
        let replies = sandbox.repl(&[restore, "place a1", "place a3", "place d2", "undo"]);
        assert_eq!((&replies[0]["memory"], &replies[0]["output"]), (&json!(2), &json!(null)));
        assert_eq!(replies[1]["error"], "Row 1 is closed.", "{restore}");
        assert_eq!(replies[2]["error"], "Row 3 is closed.", "{restore}");
        assert_eq!(replies[3]["memory"], 6, "{restore}");
    }
    sandbox
        .script(r#"let f = |m| m.row; new_game(gomoku().score(|game| { f; 0 })).save("a.json")"#)
        .refused("captured more than plain data");
}

#[test]
fn only_force_replaces_what_is_not_a_save() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "mine").repl(&["new sudoku", "save game.json"]);
    for (line, cause) in [
        ("save notes.txt", "not a save"),
        ("game.save(\"notes.txt\")", "not a save"),
        ("write notes.txt line", "`--force`"),
        ("write game.json line", "`--force`"),
        ("save notes.txt --froce", "only `--force`"),
        ("save .", "is a folder"),
    ] {
        let reply = sandbox.repl(&["new sudoku", line]).remove(1);
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(cause)), "{reply}");
    }
    assert_eq!(sandbox.read("notes.txt"), "mine");
    sandbox.repl(&["new gomoku", "save game.json", "new sudoku", "write notes.txt line --force"]);
    assert_eq!(sandbox.read("notes.txt").len(), 82);
    sandbox.repl(&["restore game.json", "game.save(\"notes.txt\", #{ force: true })"]);
    assert_eq!(sandbox.repl(&["restore notes.txt"])[0]["game"], "gomoku");
}

#[test]
fn idle_finished_and_resumed_games_push_no_unfinished_one_out() {
    let sandbox = Sandbox::new();
    sandbox.repl(&["new gomoku", "place a15"]);
    for lines in ["new slide", "resume"] {
        sandbox.shell(&format!("for run in $(seq 22); do echo {lines} | gridlet; done")).ok();
        assert_eq!(sandbox.repl(&["resume"])[0]["board"][0][0], 1, "{lines}");
    }
    let finish = "printf 'new slide --size 2x2\\nsolve\\n' | gridlet";
    sandbox.shell(&format!("for run in $(seq 22); do {finish}; done")).ok();
    assert_eq!(sandbox.repl(&["resume 21"])[0]["board"][0][0], 1);
}

#[test]
fn an_empty_home_counts_as_unset() {
    let sandbox = Sandbox::new();
    let play =
        "printf 'new gomoku\\nplace h8\\n' | GRIDLET_HOME= XDG_DATA_HOME= HOME=$PWD/me gridlet";
    sandbox.shell(play).ok();
    assert!(sandbox.path("me").exists() && !sandbox.path("data").exists());
}

#[test]
fn a_save_grows_only_as_the_typed_game_does() {
    let sandbox = Sandbox::new();
    let mut lines = vec!["new nonogram --size 60x60 --seed 1"];
    lines.extend(["cross 1-60 1-60", "erase r1c1 to r60c59"].repeat(3));
    lines.extend(["save ranges.json", "restore ranges.json", "save ranges.json", "undo 3"]);
    let replies = sandbox.repl(&lines);
    assert_eq!(
        (&replies[8]["board"], &replies[10]["board"]),
        (&replies[6]["board"], &replies[3]["board"])
    );
    assert!(sandbox.read("ranges.json").len() < 10_000);

    let diary = "gomoku().memory(#{ seen: [] }).after_move(|game, m| { \
        let memory = game.memory; memory.seen.push(m.text); memory[m.text] = 1; memory })";
    let program = |moves| {
        format!(
            r#"let g = new_game("diary.rhai", #{{ size: 15 }});
            for i in 0..{moves} {{ g.place(1 + i / 15, 1 + i % 15) }}
            let memory = g.memory; g.undo(7); g.save("diary.json");
            g = restore_game("diary.json"); print(g.memory.seen.len());
            g.redo(9); print(g.memory == memory);"#
        )
    };
    let length = |moves: usize| {
        let printed = sandbox.write("diary.rhai", diary).script(&program(moves)).ok().stdout;
        assert_eq!(printed, format!("{}\ntrue\n", moves - 7));
        sandbox.read("diary.json").len()
    };
    assert!(length(60) < 2 * length(30));
}

#[test]
fn undo_finds_its_way_back_through_a_long_game() {
    let program = r#"let g = new_game("slide", #{ seed: 1 });
        let boards = [g.board];
        for i in 0..700 { let moves = g.legal_moves(); g.play(moves[i * i % 7 % moves.len()]); boards.push(g.board) }
        for count in [1, 187, 1, 255, 300] { g.undo(count); print(`${g.history.len()} ${g.board == boards[g.history.len()]}`) }
        g.redo(513); print(g.board == boards[513]);"#;
    let printed = Sandbox::new().script(program).ok().stdout;
    assert_eq!(printed, "699 true\n512 true\n511 true\n256 true\n0 true\ntrue\n");
}

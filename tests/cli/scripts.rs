//! Variant scripts: combining, modules, parameters, hooks, errors and limits.

use serde_json::json;

use crate::support::Sandbox;

const HOOKED: &str = r#"gomoku()
    .forbid(|game, m| if m.row == 1 { "The first row is closed." })
    .memory(0)
    .after_move(|game, m| if m.column == 15 { 1 / 0 } else { game.memory + 1 })
    .score(|game| 100 - game.memory)
    .outcome(|game| if game.memory >= 3 { "draw" })"#;

#[test]
fn hooks_forbid_score_and_end_and_undo_carries_their_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("hooked.rhai", HOOKED);
    let replies = sandbox.repl(&[
        "new hooked.rhai",
        "place a1",
        "place a2",
        "place o2",
        "show",
        "place a3",
        "place a4",
        "place a5",
        "undo",
    ]);
    assert_eq!(replies[1]["error"], "The first row is closed.");
    assert!(replies[3]["error"].as_str().unwrap().contains("hooked.rhai:4:"), "{}", replies[3]);
    assert_eq!((&replies[4]["board"], &replies[4]["score"]), (&replies[2]["board"], &json!(99)));
    assert_eq!((&replies[6]["state"], &replies[7]["ok"]), (&json!("draw"), &json!(false)));
    assert_eq!((&replies[8]["state"], &replies[8]["memory"]), (&json!("playing"), &json!(2)));
    sandbox
        .run("export hooked.rhai --format bin")
        .refused("`forbid`, `after_move`, `score`, `outcome`");
}

#[test]
fn the_computer_and_hints_obey_hooks() {
    let printed = Sandbox::new().script(
        r#"let g = new_game(gomoku().forbid(|game, m| if m.row > 2 { "Too high." }), #{ time: 0.05 });
        print(g.legal_moves().len());
        for turn in 0..4 { g.ai(); g.play(g.hint().move); }
        print(g.history.all(|m| m.row <= 2));"#,
    );
    assert_eq!(printed.ok().stdout, "30\ntrue\n");
}

#[test]
fn a_hook_cannot_change_the_game_and_keeps_the_values_of_its_own_turn() {
    let sandbox = Sandbox::new();
    sandbox
        .script(r#"new_game(gomoku().forbid(|game, m| game.place("a1"))).place("h8")"#)
        .refused("no function `place`");
    let closed_rows = r#"let v = gomoku();
        for row in 1..=14 { v = v.forbid(|game, m| if m.row == row { "Closed." }); }
        print(new_game(v).legal_moves().len());"#;
    assert_eq!(sandbox.script(closed_rows).ok().stdout, "15\n");
}

#[test]
fn scripts_share_modules_take_parameters_and_reload() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "rules/lib/runs.rhai",
        "fn at_least(n) { |run| enough(run, n) }\nfn enough(run, n) { run.length >= n }",
    );
    sandbox.write("rules/short.rhai", r#"import "lib/runs" as runs; gomoku().size(5, 5).wins(runs::at_least(param("length", 3)))"#);
    let moves = ["place a1", "place a3", "place b1"];
    let state = |start: &str| sandbox.repl(&[&[start], &moves[..]].concat())[3]["state"].clone();
    assert_eq!(state("new rules/short.rhai"), "playing");
    assert_eq!(state("new rules/short.rhai --param length=2"), "won");
    sandbox.run("generate rules/short.rhai --param lenght=2").refused("did you mean `length`?");
    sandbox.run("generate rules/short.rhai --param length=long").refused("same type");

    // The script is edited between the two commands.
    let edit = "(echo new rules/short.rhai; echo place a1; until ls home/data/kept/*.json >/dev/null 2>&1; do sleep 0.1; done; \
                echo 'gomoku().size(7, 7)' > rules/short.rhai; echo reload) | gridlet --json";
    std::fs::remove_dir_all(sandbox.path("home")).unwrap();
    let heights: Vec<_> = sandbox
        .shell(edit)
        .ok()
        .json()
        .iter()
        .map(|reply| reply["board"].as_array().unwrap().len())
        .collect();
    assert_eq!(heights, [5, 5, 7]);
}

#[test]
fn variants_combine_unless_they_conflict() {
    let sandbox = Sandbox::new();
    sandbox.write("both.rhai", r#"variant("killer").and(variant("anti-knight"))"#);
    let solve = |name| {
        sandbox
            .shell(&format!(
                "gridlet generate {name} --seed 1 --format id | gridlet solve sudoku --json"
            ))
            .ok()
            .json()
            .remove(0)
    };
    let answer = solve("killer+anti-knight");
    assert_eq!((&answer["status"], &answer), (&json!("unique"), &solve("both.rhai")));
    let grid = &answer["solution"];
    for (row, column) in (0..8).flat_map(|row| (0..7).map(move |column| (row, column))) {
        assert_ne!(grid[row][column], grid[row + 1][column + 2]);
    }
    sandbox.run("generate 6x6+16x16").refused("both set `size`");
    sandbox.run("generate killer+knight").refused("sudoku cannot be combined with one of mines");
}

#[test]
fn an_error_has_a_file_a_line_a_caret_and_a_near_name() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.rhai", "sudoku()\n    .distnct([\"r1c1\"])\n");
    let expected = "error: there is no function `distnct` that takes (Variant, array); did you mean `distinct`?
 --> typo.rhai:2:6
  |
2 |     .distnct([\"r1c1\"])
  |      ^^^^^^^
";
    assert_eq!(sandbox.run("generate typo.rhai").refused("").stderr, expected);
    for (script, cause) in [
        ("sudoku(", "bad.rhai:1:"),
        ("sudoku();\nlet v = 1;", "last value must be its variant"),
        ("sudoku().gravity()", "sudoku has no such building block"),
        ("sudoku().distinct([\"r1c1\", \"r1c10\"])", "off the board"),
        ("sudoku().relate_all([[0, 1]], |a| true)", "must take 2 arguments"),
        ("let limit = 3;\nsudoku().relate_all([[0, 1]], |a, b| a > limt)", "did you mean `limit`?"),
        ("gomoku().wins(|run| run.lenght > 4)", "did you mean `length`?"),
        ("let v = gomoku(); v.score(|game| v.width)", "copy it first"),
    ] {
        sandbox.write("bad.rhai", script).run("generate bad.rhai").refused(cause);
    }
}

#[test]
fn a_variant_reads_no_file_but_its_own_modules() {
    let sandbox = Sandbox::new();
    sandbox.write("outside.rhai", "sudoku()");
    let absolute = format!("import {:?} as m;", sandbox.path("outside"));
    for (script, cause) in [
        ("import \"../outside\" as m;", "only from its own folder"),
        (absolute.as_str(), "only from its own folder"),
        ("variant(\"../outside.rhai\")", "only from its own folder"),
        ("load_game(\"sudoku\", \"outside.rhai\")", "no function `load_game`"),
        ("import \"v\" as m;", "loads itself"),
        ("variant(\"v.rhai\")", "loads itself"),
    ] {
        sandbox.write("own/v.rhai", script).run("generate own/v.rhai").refused(cause);
    }
}

#[test]
fn runaway_scripts_stop_at_a_stated_limit() {
    let sandbox = Sandbox::new();
    for (script, cause) in [
        ("loop {}", "3000000 operations"),
        ("try { [1, 2].map(|x| { loop {} }) } catch {}", "3000000 operations"),
        ("[2, 1].sort(|a, b| { loop {} }); 1", "3000000 operations"),
        (
            "sudoku().relate_all([[0, 1]], |a, b| { for i in 0..100_000 {} true })",
            "3000000 operations",
        ),
        ("fn down(n) { down(n + 1) } down(0)", "200 nested calls"),
        ("let s = \"x\"; loop { s += s }", "512 MB of memory"),
        ("let a = [1]; loop { a += a }", "512 MB of memory"),
        ("let a = []; a.pad(9_000_000_000, 0)", "items or characters"),
        ("let s = \"\"; s.pad(1_000_000, 'a'); s.replace(\"a\", s)", "items or characters"),
        ("let s = \"\"; s.pad(9000, 'a'); loop { print(s) }", "16 MB of output"),
        ("let f = || 0; loop { let g = f; f = || g; }", "limit"),
        ("let s = \"\"; s.pad(3_000_000, 'a'); (s + s).to_chars()", "items or characters"),
        ("sleep(1e30)", "cannot sleep"),
        ("let m = #{}; m.f = || m; m.to_json()", "plain data"),
        (&"[".repeat(5000), "complexity"),
    ] {
        sandbox.write("s.rhai", script).run("run s.rhai --operations 3000000").refused(cause);
    }
    assert_eq!(sandbox.script("let s = \"a\"; s.pad(9, \"\"); print(s)").ok().stdout, "a\n");
}

#[test]
fn a_script_that_stops_leaves_the_repl_and_its_game() {
    let ran = Sandbox::new().pipe(
        "--json --operations 10000",
        "new gomoku\ngame.place(8, 8); loop {}\ngame.history.len()\n",
    );
    let replies = ran.ok().json();
    assert_eq!((&replies[1]["ok"], &replies[2]["value"]), (&json!(false), &json!(0)));
}

#[test]
fn exported_rust_keeps_a_scripts_words_inside_a_literal() {
    let sandbox = Sandbox::new();
    sandbox.write("v.rhai", r#"mines().about("\"; compile_error!(\"x\"); //\n*/ \u202E")"#);
    sandbox.shell("gridlet export v.rhai --format rust > v.rs && rustc --crate-type lib --emit metadata -D warnings v.rs").ok();
    assert!(sandbox.read("v.rs").contains("compile_error"));
}

#[test]
fn a_scripts_own_puzzle_is_solved_only_if_none_is_piped() {
    let sandbox = Sandbox::new();
    sandbox.write("own.rhai", r#"slide().size(2, 2).givens("1 2 / 0 3")"#);
    for (input, length) in [("", 1), ("\n", 1), ("0 2\n1 3\n", 2)] {
        assert_eq!(sandbox.pipe("solve own.rhai --json", input).ok().json()[0]["length"], length);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn work_goes_on_and_scripts_stop_under_a_cap_on_memory() {
    let sandbox = Sandbox::new();
    for game in gridlet::games::GAMES {
        let options = "--jobs 2 --json --time 5";
        let make = format!("gridlet generate {} --seed 1 --count 2 {options}", game.name);
        let ran = sandbox
            .shell(&format!("ulimit -v 300000; {make} | gridlet check {} {options}", game.name));
        assert_eq!(ran.ok().json().len(), 2);
    }
    for script in [
        "let s = \"x\"; loop { s += s }",
        "let a = []; loop { a.push([1, 2, 3]) }",
        "let f = || 0; loop { let g = f; f = || g; }",
    ] {
        sandbox
            .write("s.rhai", script)
            .shell("ulimit -v 300000; gridlet run s.rhai")
            .refused("MB of memory");
    }
}

#[test]
#[cfg(feature = "gomoku")]
fn a_puzzle_from_an_id_keeps_to_the_rules_that_it_brought() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "four.rhai",
        r#"gomoku().size(6, 6).wins(|run| run.length >= 4).about("Four win.")"#,
    );
    let id = sandbox.run("generate four.rhai --seed 1 --format id").ok().stdout;
    let replies = sandbox.repl(&[&format!("new {}", id.trim()), "rules", "new", "reload"]);
    assert!(replies[1]["message"].as_str().unwrap().starts_with("Four win."));
    for refusal in &replies[2..] {
        assert!(refusal["error"].as_str().unwrap().contains("without the script"));
    }
    let page = sandbox.pipe("convert gomoku --format svg", id).ok().stdout;
    assert!(page.contains("Four win.") && !page.contains("Five"));
}

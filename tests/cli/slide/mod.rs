//! The sliding puzzles, from the command line and the REPL.

mod cars;
mod graphs;
mod hooks;
mod reading;

use serde_json::{Value, json};

use crate::support::{Sandbox, corpus};

fn solved(sandbox: &Sandbox, arguments: &str, input: &str) -> Value {
    sandbox.pipe(&format!("solve {arguments} --json --time 3600"), input).ok().json().remove(0)
}

fn rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(corpus(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

#[test]
fn the_tutorial_start_reaches_only_the_spiral_goal() {
    let replies = Sandbox::new().repl(&[
        r#"new slide --start "2 8 3 / 1 0 4 / 7 6 5""#,
        r#"new slide --start "2 8 3 / 1 0 4 / 7 6 5" --goal "1 2 3 / 8 0 4 / 7 6 5""#,
        "up",
        "up",
        "undo",
        "hint",
        "solve",
    ]);
    assert!(replies[0]["error"].as_str().unwrap().contains("parity"));
    assert_eq!(replies[1]["misplaced"], 3);
    assert_eq!(replies[2]["board"], json!([[2, 8, 3], [1, 6, 4], [7, 0, 5]]));
    assert!(replies[3]["error"].as_str().unwrap().contains("no tile can move up"));
    assert_eq!(replies[4]["moves"], 0);
    assert_eq!((&replies[5]["reason"], &replies[5]["remaining"]), (&json!("shortest"), &json!(4)));
    assert_eq!(replies[5]["steps"], json!([replies[5]["text"]]));
    assert_eq!((&replies[6]["state"], &replies[6]["moves"]), (&json!("won"), &json!(4)));
}

#[test]
fn moves_are_letters_counts_or_tiles() {
    let start = r#"new slide --start "1 2 3 / 4 5 6 / 0 7 8""#;
    let sandbox = Sandbox::new();
    for command in
        ["move LL", "move l2", "move 8", "move 7 8", "move r3c3", "left 2", "ｍｏｖｅ　Ｌ２"]
    {
        let reply = &sandbox.repl(&[start, command])[1];
        assert_eq!((&reply["state"], &reply["moves"]), (&json!("won"), &json!(2)), "{command}");
    }
    for command in ["move D3", "move 5", "move 9", "move DX", "move", "left 0", "move L99999999999"]
    {
        let replies = sandbox.repl(&[start, command, "show"]);
        assert_eq!(
            (&replies[1]["ok"], &replies[2]["moves"]),
            (&json!(false), &json!(0)),
            "{command}"
        );
    }
}

#[test]
fn every_way_of_writing_a_position_reads_alike() {
    let sandbox = Sandbox::new();
    for text in [
        "1 2 3\n4 0 5\n7 8 6",
        "Puzzle 1/3\n\n# 2 moves\n1 2 3\n4 _ 5 // the blank\n7 8 6\n",
        "1 2 3 4 x 5 7 8 6",
        "1 2 3 / 4 . 5 / 7 8 6",
        "123405786",
        "123\n4X5\n786",
        "1,2,3\r\n4,,5\r\n7,8,6\r\n",
        "My puzzle,,,\n,,,\n1,2,3,\n4,,5,\n7,8,6,\n,,,",
        "1.0,2.0,3.0\n4.0,,5.0\n7.0,8.0,6.0",
        "1, 2, 3, 4, 0, 5, 7, 8, 6,",
        "1 2 3\n\n4 0 5\n\n7 8 6",
        "1\t2\t3\n4\t\t5\n7\t8\t6",
        "| a | b | c |\n|---|---|---|\n| 1 | 2 | 3 |\n| 4 |   | 5 |\n| 7 | 8 | 6 |",
        "┌───┬───┬───┐\n│ 1 │ 2 │ 3 │\n│ 4 │   │ 5 │\n│ 7 │ 8 │ 6 │\n└───┴───┴───┘",
        "start = [[1, 2, 3], [4, 0, 5], [7, 8, 6]]\ngoal = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]",
        "board = [1, 2, 3, 4, 0, 5, 7, 8, 6]",
        "１，２，３\n４，０，５\n７，８，６",
        "Goal:\n2 3 4\n5 6 7\n8 9 0\nStart:\n2 3 4\n5 0 6\n8 9 7",
        "3\n1 2 3\n4 0 5\n7 8 6",
        "3 3\n\n1 2 3\n4 0 5\n7 8 6",
        "4x3\n1 2 3 4\n5 6 0 7\n9 10 11 8",
        "8x2\n1 2 3 4 5 6 0 7 9 10 11 12 13 14 15 8",
        "Target practice\n1 2 3 4 0 5 7 8 6  # 2 moves",
        "1x3\n426\nGoal state:\n136\n42x",
        &format!("{:#}", json!({"start": [[1, 2, 3], [4, 0, 5], [7, 8, 6]], "title": "a [b"})),
        "{\n\"start\": [1, 2, 3, 4, 0, 5, 7, 8, 6], \"size\": 3}",
        "board = [[1, 2, 3], [4, None, 5], [7, 8, 6]]",
        "2 3 4\n5 0 6\n8 9 7\n## Goal\n2 3 4\n5 6 7\n8 9 0",
        "Initial state\n2 3 4\n5 0 6\n8 9 7\nFinal state\n2 3 4\n5 6 7\n8 9 0",
        "int start[9] = {2,3,4,5,0,6,8,9,7};\nint goal[9] = {2,3,4,5,6,7,8,9,0};",
        r#"{"size": 3, "start": [[2,3,4],[5,0,6],[8,9,7]], "goal": [[2,3,4],[5,6,7],[8,9,0]]}"#,
    ] {
        let answers = sandbox.pipe("solve slide --json", text).ok().json();
        assert_eq!(
            answers.iter().map(|answer| &answer["moves"]).collect::<Vec<_>>(),
            ["LU"],
            "{text}"
        );
    }
    for text in [
        "HAAI\nHAAI\nJBBK\nJNOK\nP..Q",
        "Classic layout\n# a comment\nh a a i\nh a a i\nj b b k\nj n o k\np _ _ q",
        "HAAI/HAAI/JBBK/JNOK/PxxQ",
        "Klotski,,,\n1,2,2,3\n1,2,2,3\n4,5,5,6\n4,7,8,6\n9,,,a",
        "4x5\nHAAI\nHAAI\n\nJBBK\nJNOK\nP..Q",
        "HAAI\n\nHAAI\n\nJBBK\n\nJNOK\n\nP..Q",
        "hardest\nHAAI\nHAAI\nJBBK\nJNOK\nP..Q\ngoal\n....\n....\n....\n\n.AA.\n.AA.",
        "H,A,A,I,\nH,A,A,I,\n,,,,\nJ,B,B,K,\nJ,N,O,K,\nP,.,.,Q,",
    ] {
        let answers = sandbox.pipe("solve klotski - --json", text).ok().json();
        assert_eq!((answers.len(), &answers[0]["length"]), (1, &json!(81)), "{text}");
    }
}

#[test]
fn a_bad_position_is_refused_by_its_cause_and_the_batch_goes_on() {
    let lines = "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 5 7 0 8\n1 2 3 4 5 6 7 0\n1 2 3 4 5 6 7 o 8\n2 1 3 4 5 6 7 8 0\n";
    let ran = Sandbox::new().pipe("solve slide --json", lines);
    let ran = ran.refused(":2: tile 5 is repeated, and tile 6 is missing");
    let ran = ran
        .refused(":3: the line has 8 cells, one too few; is tile 8 missing")
        .refused(":4: `o` is not a tile");
    let statuses: Vec<_> = ran.json().iter().map(|answer| answer["status"].clone()).collect();
    assert_eq!(statuses, ["solved", "invalid", "invalid", "invalid", "none"]);
    Sandbox::new().run("generate slide --size 17x4").refused("each side is from 1 to 16");
}

#[test]
fn a_doubtful_row_or_goal_spoils_its_position() {
    let sandbox = Sandbox::new();
    for (file, cause) in [
        ("1 2\n0 3\ngoal\n1 2\n3", ":5: in the goal: this row has 1 cells"),
        ("goal\n1 2\n3\nstart\n1 2\n0 3", ":3: in the goal: this row has 1 cells"),
        ("1 2\n0 3\ngoal", ":3: in the goal: no board follows"),
        ("[[1, 2],\n [3, 0],\n [4, 5", ":3: the list is not closed"),
        ("Easy\nBAAC\n.AA.\n....", ":1: `Easy` may be a title or a row of blocks"),
        (&"1 2 3\n".repeat(17), "3x17 is past the limits: each side is from 1 to 16"),
    ] {
        let answers = sandbox.pipe("solve slide --json", file).refused(cause).json();
        assert_eq!((answers.len(), &answers[0]["status"]), (1, &json!("invalid")), "{file}");
    }
}

#[test]
fn layouts_that_share_names_are_parted_by_a_blank_line() {
    let answers = Sandbox::new().pipe("solve slide --json", "BAAC\n....\n\n.AAB\n..C.").ok().json();
    assert_eq!(answers.iter().map(|answer| &answer["length"]).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_target_gives_way_to_a_goal_and_takes_a_block_across_an_edge() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.rhai", r#"slide().blocks("AA.. B...").target("A", "r2c3").wrap("rows")"#);
    let goal = |file: &str| {
        sandbox.pipe("convert ring.rhai - --format json", file).ok().json()[0]["goal"].clone()
    };
    assert_eq!(goal("A..A\nB..."), json!([[0, 0, 0, 0], [0, 0, "A", "A"]]));
    assert_eq!(goal("AA..\nB...\ngoal\n..AA\n...."), json!([[0, 0, "A", "A"], [0, 0, 0, 0]]));
}

#[test]
fn a_printed_solution_can_be_typed_back() {
    let sandbox = Sandbox::new();
    sandbox.write("pairs.rhai", "slide().size(3, 3).blanks(2).equal([1, 2, 3])");
    for game in
        ["klotski", "loopover --size 3x3", "slide/torus", "pairs.rhai", "knights-move --size 4x3"]
    {
        let file = sandbox.run(&format!("generate {game} --seed 3")).ok().stdout;
        let solution = sandbox.write("file", file).run(&format!("solve {game} file --format line"));
        let replies = sandbox.repl(&[
            &format!("load {game} file"),
            &format!("move {}", solution.ok().stdout.trim()),
        ]);
        assert_eq!(replies[1]["state"], "won", "{game}");
    }
}

#[test]
fn a_distance_is_exact_or_there_is_none() {
    let sandbox = Sandbox::new();
    let puzzle = sandbox.run("generate slide --distance 31 --seed 1").ok().stdout;
    assert_eq!(solved(&sandbox, "slide", &puzzle)["length"], 31);
    assert!(
        sandbox.run("generate slide --distance 32").stderr.contains("none is more than 31 moves")
    );
    assert!(!sandbox.path("home/cache").exists(), "a 3x3 needs no table");
}

#[test]
fn levels_and_paper_get_short_distances() {
    let sandbox = Sandbox::new();
    for (game, length) in [("slide", 5), ("loopover", 3)] {
        let puzzle = sandbox.run(&format!("generate {game} --difficulty easy")).ok().stdout;
        assert_eq!(solved(&sandbox, game, &puzzle)["length"], length);
    }
    assert!(sandbox.run("generate slide --format svg").ok().stdout.contains("in 9 moves"));
    sandbox.run("generate slide --size 2x2 --format svg").ok();
}

#[test]
fn klotski_takes_its_published_moves() {
    let sandbox = Sandbox::new();
    assert_eq!(solved(&sandbox, "klotski", "")["length"], 81);
    let near = sandbox.run("generate klotski --distance 10 --seed 1").ok().stdout;
    assert_eq!(solved(&sandbox, "klotski", &near)["length"], 10);
    assert_eq!(solved(&sandbox, "klotski --metric steps", "")["length"], 116);
    assert_eq!(solved(&sandbox, "klotski --param layout=峰回路转", "")["length"], 138);
    sandbox.run("solve klotski --param layout=nope").refused("winding-path");
}

#[test]
fn options_that_conflict_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for (script, cause) in [
        (r#"slide().blocks("AA ..").rotate()"#, "cannot rotate"),
        ("slide().rotate().blanks(2)", "has no blank"),
        ("slide().size(4, 4).goal([[1, 2], [3, 0]])", "the goal is 2x2"),
        ("slide().equal([1, 12])", "no tile 12"),
        ("slide().goal([[1, 2], [3, 4]])", "no blank"),
        (r#"slide().blocks("AA. B..").target("A", "r1c3")"#, "does not fit"),
    ] {
        sandbox.write("bad.rhai", script).run("generate bad.rhai").refused(cause);
    }
}

#[test]
fn tables_are_cached_shared_and_rebuilt_if_damaged() {
    let sandbox = Sandbox::new();
    let hardest = "0 3 2 1 / 8 7 6 5 / 4 11 10 9";
    let length = || solved(&sandbox, "slide", hardest)["length"].clone();
    let first = std::thread::scope(|scope| {
        [scope.spawn(length), scope.spawn(length)].map(|run| run.join().unwrap())
    });
    assert_eq!(first, [53, 53]);
    let files: Vec<_> =
        sandbox.path("home/cache").read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    let [file] = &files[..] else { panic!("{files:?}") };
    let sound = std::fs::read(file).unwrap();
    let mut damaged = sound.clone();
    damaged[sound.len() / 2..][..100_000].fill(99);
    std::fs::write(file, damaged).unwrap();
    assert_eq!(length(), 53);
    assert!(std::fs::read(file).unwrap() == sound);
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_on_memory_costs_only_speed() {
    let sandbox = Sandbox::new();
    sandbox.write("tiles", "0 3 2 1 / 8 7 6 5 / 4 11 10 9\n".repeat(2));
    sandbox.write("blocks", "HAAI/HAAI/JBBK/JNOK/P..Q\n".repeat(2));
    for (file, length) in [("tiles", 53), ("blocks", 81)] {
        let line =
            format!("ulimit -v 300000; gridlet solve slide {file} --jobs 2 --json --time 3600");
        let answers = sandbox.shell(&line).ok().json();
        assert_eq!(answers.iter().map(|it| &it["length"]).collect::<Vec<_>>(), [length; 2]);
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn scripts_give_the_counts_of_the_corpus() {
    let scripts = [
        r#"variant("slide/torus")"#,
        r#"variant("walls").size(3, 3)"#,
        "slide().equal([7, 8])",
        r#"variant("loopover").size(3, 2)"#,
        r#"variant("loopover").size(3, 3)"#,
    ];
    let rows = rows("slide/variants_bfs.tsv");
    assert_eq!(rows.len(), scripts.len());
    for (row, script) in rows.iter().zip(scripts) {
        let program = format!("for count in new_game({script}).depths() {{ print(count) }}");
        let counts = Sandbox::new().script(&program).ok().stdout;
        assert_eq!(counts.trim().replace('\n', " "), row[4], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn every_traditional_layout_is_shipped() {
    let script =
        std::fs::read_to_string(crate::support::project("scripts/slide/klotski.rhai")).unwrap();
    for row in rows("slide/klotski.tsv") {
        assert!(script.contains(&row[1].replace('/', " ")), "{}", row[0]);
        assert_eq!(solved(&Sandbox::new(), "klotski -", &row[1])["length"].to_string(), row[2]);
    }
}

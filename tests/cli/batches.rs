//! What holds for every batch: order, exit status, limits and pipes.

use gridlet::games::GAMES;

use crate::support::Sandbox;

#[test]
fn threads_keep_the_order_and_a_bad_puzzle_keeps_its_place() {
    let sandbox = Sandbox::new();
    let made = sandbox.run("generate sudoku --seed 1 --count 300 --format line").ok().stdout;
    assert_eq!(
        sandbox.run("generate sudoku --seed 1 --count 300 --format line --jobs 3").ok().stdout,
        made
    );
    let mut lines: Vec<_> = made.lines().collect();
    lines[7] = &lines[7][..80];
    sandbox.write("batch.txt", lines.join("\n"));
    let alone = sandbox
        .run("solve sudoku batch.txt missing.txt batch.txt --format line")
        .refused("batch.txt:8:");
    let answers: Vec<_> = alone.stdout.lines().collect();
    assert_eq!(
        (answers.len(), answers[7], answers[300], answers[308]),
        (601, "invalid", "invalid", "invalid")
    );
    assert_eq!(
        sandbox.run("solve sudoku batch.txt missing.txt batch.txt --format line --jobs 4").stdout,
        alone.stdout
    );
}

#[test]
fn the_exit_status_tells_what_happened() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pipe("solve slide", "1 2 3\n4 5 6\n7 0 8").code, 0);
    assert_eq!(sandbox.pipe("solve slide", "2 8 3\n1 0 4\n7 6 5").code, 1);
    sandbox.pipe("solve slide", "").refused("holds no slide puzzle");
    sandbox.run("solve sudoku --limit 0").refused("--limit");
    sandbox.run("generate sudoku --format png").refused("no format `png`");
    sandbox.run("generate mines --size 3x3 --mines 10").refused("mines");
    sandbox.run("frobnicate").refused("frobnicate");
    assert_eq!(
        sandbox.run("--version").ok().stdout,
        format!("gridlet {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let sandbox = Sandbox::new();
    sandbox.write("talk.rhai", "loop { print(1) }");
    for line in [
        "gridlet generate sudoku --count 100000000",
        "gridlet generate sudoku --count 100000000 --jobs 2",
        "gridlet run talk.rhai",
        "(yes help || true) | gridlet",
    ] {
        assert_eq!(sandbox.shell(&format!("{line} | head -n 1")).ok().stderr, "", "{line}");
    }
}

#[test]
fn an_endless_line_is_refused_by_every_game() {
    for game in GAMES {
        Sandbox::new()
            .shell(&format!(
                "tr '\\0' 1 < /dev/zero | gridlet solve {}; exit ${{PIPESTATUS[1]}}",
                game.name
            ))
            .refused("");
    }
}

#[test]
fn an_edited_puzzle_is_not_silently_taken_for_its_id() {
    let sandbox = Sandbox::new();
    let mut puzzle = sandbox.run("generate slide --seed 1 --json").ok().json().remove(0);
    puzzle["puzzle"].as_array_mut().unwrap().reverse();
    sandbox.pipe("solve slide", puzzle.to_string()).refused("`puzzle` does not match the `id`");
}

#[test]
fn a_size_above_a_grid_is_a_title() {
    let sandbox = Sandbox::new();
    let lettered = "| a | b | c |\n|---|---|---|\n";
    for (command, title, grid) in [
        ("solve nonogram", "3x3\n", "###\n.#.\n##.\n"),
        ("solve slide", "3x3\n", "1 2 3\n4 0 6\n7 5 8\n"),
        ("check tic-tac-toe", lettered, "| 2 | 1 | 0 |\n| 1 | 0 | 0 |\n| 0 | 0 | 0 |\n"),
    ] {
        let answer = |text: &str| sandbox.pipe(&format!("{command} --json"), text).ok().json();
        assert_eq!(answer(&format!("{title}{grid}")), answer(grid), "{command}");
    }
    sandbox.pipe("solve nonogram", "99999x99999\n").refused("");
}

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            Sandbox::new().run(&format!("completions {shell}")).ok().stdout.contains("autoplay"),
            "{shell}"
        );
    }
}

#[test]
fn each_printed_page_states_the_rules_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("v.rhai", r#"slide().size(3).about("</text> & more")"#);
    let svg = sandbox.run("generate v.rhai --count 7 --format svg").ok().stdout;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.is_text());
    assert_eq!(texts.filter(|node| node.text() == Some("</text> & more")).count(), 2);
}

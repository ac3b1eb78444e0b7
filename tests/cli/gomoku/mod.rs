//! Gomoku at the REPL, in files and in scripts.

mod files;
mod hooks;
mod protocol;
mod values;

use serde_json::{Value, json};

use crate::support::{Sandbox, corpus};

const BLACK_WINS: &str = "h8 h9 i8 i9 j8 j9 k8 k9 l8";
/// Black's h8 would make two open threes.
const DOUBLE_THREE: &str = "f8 a1 g8 a15 h6 o1 h7 o15";

fn answer(arguments: &str, file: &str) -> Vec<Value> {
    Sandbox::new().pipe(&format!("{arguments} --json"), file).ok().json()
}

fn convert(game: &str, file: &str, format: &str) -> String {
    Sandbox::new()
        .write("in", file)
        .run(&format!("convert {game} in --format {format}"))
        .ok()
        .stdout
}

#[test]
fn two_people_play_to_a_win_whose_line_is_shown() {
    let moves: Vec<_> = BLACK_WINS.split(' ').map(|point| format!("place {point}")).collect();
    let mut lines = vec!["new gomoku"];
    lines.extend(moves.iter().map(String::as_str).chain(["place a1", "undo", "place h8"]));
    let replies = Sandbox::new().repl(&lines);
    let [.., won, late, undone, taken] = &replies[..] else { panic!() };
    assert_eq!((&won["state"], &won["winner"]), (&json!("won"), &json!("black")));
    assert_eq!(won["line"], json!(["h8", "i8", "j8", "k8", "l8"]));
    assert_eq!((&won["board"][7][7], &won["board"][6][7]), (&json!(1), &json!(2)));
    assert_eq!((&late["ok"], &undone["state"]), (&json!(false), &json!("playing")));
    assert_eq!(taken["error"], "that point is taken");
}

#[test]
fn the_computer_replies_and_a_save_remembers_it() {
    let stones = |reply: &Value| reply["board"].to_string().matches(['1', '2']).count();
    let replies = Sandbox::new().repl(&[
        "new connect6 --opponent easy --side white",
        "place a1",
        "place a3",
        "save game",
        "new gomoku",
        "restore game",
        "ai easy",
    ]);
    assert_eq!(replies.iter().map(stones).collect::<Vec<_>>(), [1, 2, 5, 5, 0, 5, 9]);
}

#[test]
fn with_no_time_the_hint_and_the_computer_still_block() {
    let lines = ["load gomoku game --time 0", "hint", "ai"];
    let replies = Sandbox::new().write("game", "h8 g8 i8 a1 j8 a15 k8").repl(&lines);
    assert_eq!((&replies[1]["reason"], &replies[2]["last"]), (&json!("blocks win"), &json!("l8")));
}

#[test]
fn under_gravity_a_column_is_enough() {
    let replies =
        Sandbox::new().repl(&["new connect-four", "place d", "place 4", "place d3", "place d6"]);
    assert_eq!(replies[3]["last"], "d3");
    assert_eq!(replies[4]["ok"], false);
    assert_eq!(answer("check connect-four", "d e d e d e d")[0]["winner"], "black");
}

#[test]
fn renju_marks_and_refuses_a_foul_but_a_record_may_end_with_one() {
    assert_eq!(answer("check renju", DOUBLE_THREE)[0]["forbidden"], json!(["h8"]));
    assert_eq!(answer("check renju", &format!("{DOUBLE_THREE} h8"))[0]["winner"], "white");
    let ran = Sandbox::new().write("game", DOUBLE_THREE).pipe("", "load renju game\nplace h8\n");
    assert!(ran.stdout.contains(" 8 . . . . . X X ! ."), "{}", ran.stdout);
    assert!(ran.stderr.contains("a double three"), "{}", ran.stderr);
}

#[test]
fn a_record_is_stepped_through_with_undo_and_redo() {
    let replies = Sandbox::new().write("game", BLACK_WINS).repl(&[
        "load gomoku game",
        "undo",
        "undo",
        "redo",
    ]);
    assert_eq!(
        replies.iter().map(|reply| &reply["last"]).collect::<Vec<_>>(),
        ["l8", "k9", "k8", "k9"]
    );
}

#[test]
fn every_format_reads_back() {
    for (game, moves) in
        [("gomoku", "a1 o15 b2 c14\n"), ("connect6", "j10 a1 a2 s19\n"), ("gomoku", "start\n")]
    {
        for format in ["moves", "psq", "sgf", "id"] {
            let read = convert(game, &convert(game, moves, format), "id");
            assert_eq!(read, convert(game, moves, "id"), "{format}");
        }
        for format in ["grid", "text"] {
            assert_eq!(
                convert(game, &convert(game, moves, format), "grid"),
                convert(game, moves, "grid")
            );
        }
    }
    assert_eq!(convert("gomoku", "b15", "sgf"), "(;FF[4]GM[4]SZ[15]\n;B[ba])\n");
    assert_eq!(convert("gomoku", "b15", "psq"), "Piskvorky 15x15, 11:11, 0\n2,1,0\n-1\n");
    let swap2 = "h8 h9 i8 defer a1 b2 black c3\n";
    assert_eq!(convert("swap2", swap2, "moves"), swap2);
}

#[test]
fn a_game_is_read_however_it_is_written() {
    for file in [
        "h8 i9 j10",
        "\u{FEFF}My game\r\n\r\n# a comment\r\nH8, I9, J10\r\n",
        "h8i9j10",
        "Black: h8, White: i9, Black: j10",
        "g1: h8 i9 j10 = 1-0",
        "1. h8 i9 2.j10 *",
        "1. h8 i9\n2. j10\n",
        "moves = [\n  \"h8\",\n  'i9', \"j10\",\n];",
        "| h8 | i9 | j10 |",
        "ｈ８，ｉ９　ｊ１０",
        "(;GM[1]SZ[15]C[a \\] (note)];B[hh];(;W[ig];B[jf])(;W[aa]))",
    ] {
        assert_eq!(convert("gomoku", file, "moves"), "h8 i9 j10\n", "{file}");
    }
    for file in [
        "X.O\n.X.\n...",
        "1,0,2\n,1,\n0,0,0",
        "board = [[1, 0, 2], [0, 1, 0], [0, 0, 0]]",
        "x.o.x....",
        "X.O\n\n.X.\n\n...",
        " X |   | O \n---+---+---\n   | X |   \n---+---+---\n   |   |   ",
        "1.0,0.0,2.0\n0.0,1.0,0.0\n0.0,0.0,0.0",
        "X+O\n+X+\n+++",
        "[[1, None, 2], [0, 1, null], [0, 0, 0]]",
        "3 X . O\n2 . X .\n1 . . .\n  a b c",
        "| | | |\n|---|---|---|\n| X | | O |\n| | X | |\n| | | |",
        ",,,\n1,0,2,\n0,1,0,\n0,0,0,",
    ] {
        assert_eq!(convert("tic-tac-toe", file, "grid"), "X . O\n. X .\n. . .\n\n", "{file}");
    }
}

#[test]
fn no_row_and_no_game_is_lost() {
    let board = convert("gomoku", ".....\n.XO..\n.....\n.....\n.....", "grid");
    for file in ["-----\n-XO--\n-----\n-----\n-----", ".....\n.XO..\n\n.....\n.....\n....."] {
        assert_eq!(convert("gomoku", file, "grid"), board, "{file}");
    }
    for file in ["games = [['h8', 'i9'], ['a1']]", "games = [\n  ['h8',\n   'i9'],\n  ['a1'],\n]"] {
        assert_eq!(convert("gomoku", file, "moves"), "h8 i9\na1\n", "{file}");
    }
    let cut_short = Sandbox::new().pipe("check tic-tac-toe --json", "X..\n...\n...\n\n[[0, 1");
    assert_eq!(cut_short.refused("not closed").json()[0]["to_move"], "white");
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    for (file, cause) in [
        ("h8\nh8 i9 oops", "2: `oops` is not a move"),
        ("h8 h8", "move 2, h8: that point is taken"),
        ("h8 p16", "p16 is off the 15x15 board"),
        (&format!("{BLACK_WINS} a1"), "the game is over"),
        ("XXXXX\nOOOOO", "both players have won"),
        (&"...............\n".repeat(14), "add `--size 15x14`"),
        (".....\n.XO..\n\n.....", "add `--size 5x3`"),
        ("NaN,0,0,0,0\n0,1,2,0,0", "1: `NaN` is not a cell"),
        ("moves = [\n'h8',", "never closed"),
        ("Piskvorky 99999x99999, 11:11, 0", "from 1 to 26"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n7,7,0", "3: `9,x,0` is not a stone"),
        ("(;SZ[15];B[hh];B[ii])", "black plays i7 out of turn"),
        ("(;SZ[15];B[hh]", "cut short"),
    ] {
        Sandbox::new().pipe("check gomoku", file).refused(cause);
    }
}

#[test]
fn any_position_is_judged_and_a_win_is_proved() {
    assert_eq!(answer("check gomoku", "XXXXX\n.....")[0]["winner"], "black");
    let win = &answer("solve gomoku", DOUBLE_THREE)[0];
    assert_eq!((&win["status"], &win["stones"]), (&json!("win"), &json!(5)));
    let ran = Sandbox::new().pipe("solve gomoku --json --time 0", "h8");
    assert_eq!((ran.code, &ran.json()[0]["status"]), (1, &json!("unknown")));
}

#[test]
fn a_forced_win_may_be_as_long_as_the_board_allows() {
    // A corridor winds through 169 points that are two apart, with a black stone at each end. Black
    // takes one after another, white must fill each gap, and the last leaves two gaps.
    let script = r#"gomoku().size(25)
        .wins(|run| run.length >= 3 && !run.diagonal)
        .blocked(|row, column| row % 2 == 0 && column != if row % 4 == 2 { 25 } else { 1 })"#;
    let sandbox = Sandbox::new();
    sandbox.write("corridor.rhai", script).write("game", "(;GM[4]AB[ay][ya]PL[B])");
    let win = &sandbox.run("solve corridor.rhai game --json --time 9999").ok().json()[0];
    assert_eq!((&win["means"], &win["stones"]), (&json!("fours"), &json!(2 * 167 + 1)));
}

#[test]
fn a_hint_says_when_the_only_block_is_forbidden() {
    // White's four on the h file ends at h8, where black would make two threes.
    let game = "f8 h4 g8 h5 i9 h6 j10 h7 h3 a1";
    let hint = &Sandbox::new().write("game", game).repl(&["load renju game", "hint"])[1];
    assert_eq!(hint["reason"], "resists");
    assert!(hint["text"].as_str().unwrap().ends_with("wins at h8, which black may not block."));
}

#[test]
fn swap2_opens_any_game_of_one_stone_a_turn() {
    let overline = "a1 a9 b1 white b9 c1 c9 e1 e9 f1 o9 d1";
    for game in ["swap2", "standard+swap2", "swap2+caro"] {
        assert_eq!(answer(&format!("check {game}"), overline)[0]["winner"], Value::Null);
    }
    for game in ["renju+swap2", "swap2+renju"] {
        assert_eq!(answer(&format!("check {game}"), overline)[0]["winner"], "white");
    }
    assert_eq!(answer("check connect-four+swap2", "a b a black b a b a")[0]["winner"], "black");
}

#[test]
fn a_generated_problem_has_the_win_that_was_asked_for() {
    let problems = Sandbox::new()
        .run("generate gomoku --difficulty easy --seed 1 --count 3 --time 9999")
        .ok()
        .stdout;
    let ratings = answer("rate gomoku", &problems);
    assert_eq!(ratings.iter().map(|rating| &rating["difficulty"]).collect::<Vec<_>>(), ["easy"; 3]);
}

#[test]
fn a_script_makes_a_game_that_we_do_not_ship() {
    let sandbox = Sandbox::new();
    sandbox.write("squava.rhai", "gomoku().size(5).wins(|run| run.length >= 4).loses(|run| run.length == 3).blocked([\"e5\"])");
    let winners = sandbox
        .pipe("check squava.rhai --json", "a1 a5 b1 c5 c1\na1 a5 b1 c5 d1 a3 c1")
        .ok()
        .json();
    assert_eq!([&winners[0]["winner"], &winners[1]["winner"]], ["white", "black"]);
    sandbox.pipe("check squava.rhai", "e5").refused("blocked");
    for (script, cause) in [
        ("gomoku().gravity().renju()", "renju cannot be combined with gravity"),
        ("gomoku().wins(|run| run.length > 99)", "no run that fits"),
        ("gomoku().wins(|run| run.lenght > 4)", "lenght"),
    ] {
        sandbox.write("bad.rhai", script).pipe("check bad.rhai", "h8").refused(cause);
    }
}

#[test]
fn the_computer_obeys_a_hook() {
    let sandbox = Sandbox::new();
    sandbox.write("closed.rhai", "gomoku().forbid(|game, m| if m.row == 8 { \"Closed.\" })");
    for reply in
        &sandbox.repl(&["new closed.rhai", "ai hard", "ai hard", "ai hard", "ai hard"])[1..]
    {
        assert_eq!((&reply["ok"], &reply["board"][7]), (&json!(true), &json!(vec![0; 15])));
    }
}

#[test]
fn connect_four_has_the_published_positions() {
    use gridlet_core::Game;
    use gridlet_core::gomoku::{Gomoku, Puzzle, Rules};

    let export = Sandbox::new().run("export connect-four --format bin").ok().bytes;
    let tables =
        gridlet_core::Export::open(gridlet_core::GameKind::Gomoku, &export).unwrap().tables();
    let mut layer =
        vec![Gomoku::<42>::new(Puzzle::new(Rules::from_tables(tables).unwrap()).unwrap())];
    for published in [7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275] {
        let mut next = std::collections::HashMap::new();
        for game in &layer {
            game.legal_moves(|m| {
                let mut child = game.clone();
                child.play(m).unwrap();
                next.insert(
                    child
                        .view()
                        .points()
                        .iter()
                        .fold(0_u128, |key, &point| key << 2 | point as u128),
                    child,
                );
            });
        }
        layer = next.into_values().collect();
        assert_eq!(layer.len(), published);
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn every_recorded_game_replays_to_its_result() {
    let read =
        |path: &str| std::fs::read_to_string(corpus(&format!("gomoku/games/{path}"))).unwrap();
    let winners = |game: &str, file: &str| -> String {
        let initial =
            |verdict: &Value| verdict["winner"].as_str().unwrap_or("-")[..1].to_uppercase();
        answer(&format!("check {game}"), file).iter().map(initial).collect()
    };
    let column = |table: &str, rule: &str, index: usize, end: &str| -> String {
        let rows = table.lines().skip(1).filter(|row| row.starts_with(rule));
        rows.map(|row| row.split('\t').nth(index).unwrap().to_owned() + end).collect()
    };
    let (playok, local) = (read("playok-swap2.tsv"), read("local-games.pos.tsv"));
    assert_eq!(winners("swap2", &column(&playok, "", 6, "\n")), column(&playok, "", 3, ""));
    for (game, rule, sgf) in [("gomoku", "0", "freestyle"), ("renju", "4", "renju")] {
        assert_eq!(winners(game, &column(&local, rule, 4, "\n")), column(&local, rule, 3, ""));
        let sgf = read(&format!("sgf/local-{sgf}15.sgf"));
        assert_eq!(
            winners(game, &sgf),
            sgf.split("RE[").skip(1).map(|result| &result[..1]).collect::<String>()
        );
    }
    for (game, file, winner) in [
        ("gomoku", "2019-Freestyle1-0_0_10_2", "W"),
        ("caro", "2023-Caro-0_0_3_2", "W"),
        ("caro", "2023-Caro-0_3_0_1", "B"),
        ("gomoku", "gomocuponline-1x0-16_2", "W"),
    ] {
        assert_eq!(winners(game, &read(&format!("psq/{file}.psq"))), winner, "{file}");
    }
}

#[test]
fn words_around_a_grid_are_not_taken_for_moves() {
    let id = |text| convert("gomoku", text, "id");
    for text in [
        "c1,c2,c3,c4,c5\n0,0,0,0,0\n0,1,2,0,0\n0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0",
        "const G: [[u8; 5]; 5] = [[0,0,0,0,0], [0,1,2,0,0], [0,0,0,0,0], [0,0,0,0,0], [0,0,0,0,0]];",
    ] {
        assert_eq!(id(text), id(".....\n.XO..\n.....\n.....\n....."), "{text}");
    }
}

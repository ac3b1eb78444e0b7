//! What the readers make of a file, and what they say of it.

use serde_json::json;

use super::{BLACK_WINS, DOUBLE_THREE, answer, convert};
use crate::round_trip::assert_read_back_except;
use crate::support::Sandbox;

#[test]
#[ignore = "long"]
fn long_positions_read_back_at_any_size() {
    // These two hold games, in which the stones of a position get an order.
    assert_read_back_except("gomoku", &["--size 20x10", "--size 6x1"], &["moves", "psq"]);
}

#[test]
fn a_position_as_moves_reads_back_the_same_or_is_refused() {
    let sandbox = Sandbox::new();
    let state = |game: &str, file: &str| {
        let reply = &sandbox.write("in", file).repl(&[&format!("load {game} in")])[0];
        ["board", "to_move", "stones_left", "phase", "seat"].map(|key| reply[key].clone())
    };
    for game in ["swap2", "connect6", "pente", "connect-four"] {
        for stones in 2..=4 {
            let made = format!("generate {game} --stones {stones} --seed 1 --format");
            let wanted = state(game, &sandbox.run(&format!("{made} id")).ok().stdout);
            for format in ["moves", "psq"] {
                let written = sandbox.run(&format!("{made} {format}"));
                let is_refused = written.code != 0 && game == "swap2" && stones < 4;
                assert!(is_refused || state(game, &written.stdout) == wanted, "{made} {format}");
            }
        }
    }
}

#[test]
fn a_record_carries_its_size_its_rules_and_its_choices() {
    let sandbox = Sandbox::new();
    sandbox.write("own.rhai", "gomoku().wins(|run| run.length == 4).wrap().blocked([\"c3\"])");
    for (game, size, moves, formats) in [
        ("gomoku", "--size 9x7", "a1 i7", &["moves", "psq", "sgf"][..]),
        ("renju", "", DOUBLE_THREE, &["psq", "sgf"]),
        ("connect6", "", "j10 a1 a2", &["psq", "sgf"]),
        ("own.rhai", "--size 8x8", "a1 h8", &["psq", "sgf"]),
        ("renju+swap2", "", "h8 h9 i8 defer a1 b2 black c3", &["sgf"]),
    ] {
        let spelled = |id: String| id.split_once(':').unwrap().1.to_owned();
        let write =
            |format| sandbox.pipe(&format!("convert {game} {size} --format {format}"), moves);
        for &format in formats {
            let read = |game| {
                sandbox.pipe(&format!("convert {game} --format id"), write(format).ok().stdout)
            };
            assert_eq!(read(game).ok().stderr, "", "{game} as {format}");
            assert_eq!(spelled(read("gomoku").ok().stdout), spelled(write("id").ok().stdout));
        }
    }
    sandbox.pipe("convert swap2 --format psq", "h8 h9 i8 black").refused("choices of Swap2");
    assert_eq!(sandbox.pipe("convert gomoku --format psq", "h8 h9\ni8 i9").code, 2);
}

#[test]
fn sgf_is_in_its_own_charset() {
    // In Shift JIS the second byte of this name is a backslash, and in GBK `\xE8]` is one character.
    for root in [&b"PB[Andr\xE8]"[..], b"PB[\x95\x5C]CA[Shift_JIS]", b"CA[GBK]PB[\xE8]]"] {
        let file = [b"(;GM[4]SZ[15]", root, b";B[hh];W[ig])"].concat();
        assert_eq!(
            Sandbox::new().pipe("convert gomoku --format moves", file).ok().stdout,
            "h8 i9\n"
        );
    }
}

#[test]
fn a_list_of_strings_of_moves_is_a_list_of_games() {
    for file in [r#"["h8i9", "a1"]"#, "{\"games\": [\n \"h8 i9\",\n \"a1\"\n]}"] {
        assert_eq!(convert("gomoku", file, "moves"), "h8 i9\na1\n", "{file}");
    }
}

#[test]
fn json_without_an_id_is_read_by_its_keys() {
    let mut game = answer("convert gomoku", BLACK_WINS).remove(0);
    game.as_object_mut().unwrap().remove("id");
    assert_eq!(convert("gomoku", &format!("{game:#}"), "moves").trim(), BLACK_WINS);
    let position = json!({ "board": [[1, 0, 0], [0, 2, 0], [0, 0, 0]], "to_move": "white" });
    assert_eq!(answer("check tic-tac-toe", &position.to_string())[0]["to_move"], "white");
}

#[test]
fn options_name_the_sides_of_a_grid() {
    let grid = "OO.\nX..\n...";
    for (options, to_move, top) in [("--black o", "white", 1), ("--to-move white", "white", 2)] {
        let ran = Sandbox::new().pipe(&format!("convert tic-tac-toe --json {options}"), grid).ok();
        let read = &ran.json()[0];
        assert_eq!((&read["to_move"], &read["puzzle"][0][0]), (&json!(to_move), &json!(top)));
        assert_eq!(ran.stderr, "");
    }
    for format in ["grid", "text"] {
        let written = convert("tic-tac-toe --to-move white", grid, format);
        assert_eq!(answer("check tic-tac-toe", &written)[0]["to_move"], "white", "{format}");
    }
    Sandbox::new().pipe("check gomoku --to-move white", "h8 i9").refused("only for a position");
}

#[test]
fn what_is_guessed_or_left_out_is_noted() {
    for (game, file, note) in [
        ("tic-tac-toe", "OO.\nX..\n...", "`--black o`"),
        ("tic-tac-toe", "XX.\n...\n...", "`--to-move COLOR`"),
        ("gomoku", "P Q Q P .\n. . . . .\n. . . . .", "was not read as a row"),
        ("tic-tac-toe", "White to play\nXO.\n...\n...", "`White to play` was left out"),
        ("gomoku", "h8\ni9\nj10", "each line is read as a game"),
        ("gomoku", "(;GM[4];B[hh];W[tt];B[])", "passes"),
        ("gomoku", "(;GM[4];B[hh](;W[aa])(;W[bb]))", "variations"),
        ("gomoku", "(;GM[4]RU[4];B[hh])", "the file's own rules"),
        ("caro", "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n1,Renju", "replaces the file's rules"),
        ("tic-tac-toe", r#"{"board": [[0,0,0],[0,0,0],[0,0,0]], "komi": 4}"#, "left out: komi"),
    ] {
        let stderr = Sandbox::new().pipe(&format!("check {game}"), file).ok().stderr;
        assert!(stderr.contains(note) && stderr.lines().count() == 1, "{file}: {stderr}");
    }
}

#[test]
fn the_record_of_another_game_is_refused() {
    for (root, cause) in [
        ("GM[1]SZ[19]", "a game of Go"),
        ("GM[1]SZ[15]KM[7.5]", "a game of Go"),
        ("HA[2]", "a game of Go"),
        ("GM[11]SZ[15]", "another game"),
    ] {
        Sandbox::new().pipe("check gomoku", format!("(;{root};B[dd])")).refused(cause);
    }
    Sandbox::new().pipe("check gomoku", "(;GM[4];B[hh];W[];B[aa])").refused("white passes");
}

#[test]
fn every_json_object_is_read_by_its_keys_or_refused() {
    let check = |file: &str| Sandbox::new().pipe("check gomoku --json", file);
    let renju = json!({ "moves": DOUBLE_THREE.split(' ').collect::<Vec<_>>(), "rule": "renju" });
    assert_eq!(check(&renju.to_string()).ok().json()[0]["forbidden"], json!(["h8"]));
    assert_eq!(
        convert("gomoku", r#"{"moves":["c3","q17"],"size":17}"#, "moves"),
        "17x17: c3 q17\n"
    );
    assert_eq!(
        convert("gomoku", r#"[{"moves":"c3 d4"},{"black":["e5"],"white":["f6"]}]"#, "moves"),
        "c3 d4\ne5 f6\n"
    );
    let read = Sandbox::new()
        .pipe("convert gomoku --format moves", r#"{"moves":"c3 d4","best":"e5"}"#)
        .ok();
    assert!(read.stdout == "c3 d4\n" && read.stderr.contains("left out: best"), "{}", read.stderr);
    check(r#"{"moves":["c3","d4"],"to_move":"white"}"#).refused("`to_move` is not");
    check(r#"{"stones":["c3","d4"]}"#).refused("among the keys: stones");
    check(r#"{"black":["c3"],"white":["c3"]}"#).refused("listed twice");
}

#[test]
fn a_game_over_several_lines_is_not_taken_for_many_in_silence() {
    for file in ["black,white\nc3,a1\nd3,a2\ne3,", "Black White\nc3 a1\nd3 a2\ne3"] {
        assert_eq!(convert("gomoku", file, "moves"), "c3 a1 d3 a2 e3\n");
    }
    let check = |file: &str| Sandbox::new().pipe("check gomoku", file);
    for file in ["c3,a1\nd3,a2\ne3,a3", "c3 a1\nd3 a2\ne3"] {
        assert!(check(file).ok().stderr.contains("each line is read as a game"), "{file}");
    }
    assert_ne!(check("Black: c3 d3 e3\nWhite: a1 a2 a3").code, 0);
    assert!(check(&format!("renju: {DOUBLE_THREE}")).ok().stdout.contains("Forbidden: h8"));
    assert!(check("pente: j10 s19").ok().stderr.contains("own rules, `pente`"));
    assert_eq!(Sandbox::new().pipe("check pente", "pente: j10").ok().stderr, "");
    assert!(check("tic-tac-toe:\na1 b1 a2 b2 a3").ok().stdout.contains("wins"));
}

#[test]
fn our_own_short_openings_are_read_without_a_note() {
    for stones in 0..=2 {
        let made = Sandbox::new().run(&format!("generate gomoku --stones {stones} --count 4")).ok();
        let read = Sandbox::new().pipe("check gomoku --json", made.stdout).ok();
        assert_eq!((read.json().len(), read.stderr.as_str()), (4, ""));
    }
}

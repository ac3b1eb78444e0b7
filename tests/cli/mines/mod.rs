//! Mines, from the command line and the REPL.

mod hooks;
mod readings;
mod rules;

use gridlet_core::mines::{Options, Rules};
use gridlet_core::{Export, GameKind};
use serde_json::{Value, json};

use crate::support::{Sandbox, corpus};

/// One mine in each of the two covered columns.
const POSITION: &str = "4x2x2\n01??\n01??\n";
const MAP: &str = "..*.\n....\n*...\n";

fn numbers(grid: &Value) -> Vec<Vec<i64>> {
    serde_json::from_value(grid.clone()).unwrap()
}

#[test]
fn a_position_gives_the_same_odds_however_it_is_typed() {
    let sandbox = Sandbox::new();
    let expected = json!([[null, null, 0.5, 0.5], [null, null, 0.5, 0.5]]);
    for text in [
        POSITION,
        "\u{FEFF}My game\r\n\r\n4X2X2\r\n01Hh\r\n\r\n01Ff",
        "4x2x2\n0.0,1.0,?,?,\n0.0,1.0,?,?,\n",
        "4x2x2,,,\n0,1,,\n0,1,,\n",
        "# odds?\n4 × 2 × 2\n| . | 1 | ? | ? |\n| . | 1 | ? | ? |\n",
        "４ｘ２ｘ２\n０　１　？　？\n０　１　？　？\n",
        "4x2x2\nboard = [\"01??\", \"01??\"]\n",
        "4x2x2\nboard = [[0, 1, None, None],\n  [0, 1, null, null]]\n",
        "4x2x2\n# as gridlet shows it\n. 1 # #\n. 1 # #\n",
        "4x2x2\n| | | | |\n|---|---|---|---|\n| 0 | 1 | | |\n| 0 | 1 | | |\n",
    ] {
        let answer = &sandbox.pipe("solve mines --json", text).ok().json()[0];
        assert_eq!(
            (&answer["status"], &answer["probabilities"]),
            (&json!("exact"), &expected),
            "{text}"
        );
    }
    let answer = &sandbox.pipe("solve mines --json --mines 2", "01??\n01??").ok().json()[0];
    assert_eq!(answer["probabilities"], expected);
}

#[test]
fn faulty_boards_are_reported_in_their_place() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("4x2x2\n01??\n01?\n", ":3: this row has 3 cells"),
        ("4x3x2\n01??\n01??\n", ":1: the board is 4x3, but has 2 rows"),
        ("4x2x2\n01??\n01?Q\n", ":3: `Q` is not a cell"),
        ("4x2x2\n01??\n.1??\n", "r2c1 is blank"),
        ("NaN,0,1\n0,0,0\n", ":1: `NaN` is not a cell"),
        ("3x2x1\n1..\n...\n", ":1: a `1` may be a mine or a number"),
        ("3x2x2\n100\n000\n", "the map has 1 mine, not 2"),
        ("1 2 3 4\n. . * .\n", "the mines do not fit what r1c1 shows"),
        ("4x3\n..*.\n....\n", ":1: the board is 4x3, but has 2 rows"),
        ("4x2x9\n01??\n01??\n", "the number of mines must be"),
        ("99999x99999x5\n01??\n", "past the limits"),
        ("4x3x3\n..*.\n....\n*...\n", "the map has 2 mines, not 3"),
        ("01??\n01??\n", "the number of mines is missing"),
    ] {
        let ran = sandbox.pipe("solve mines --json", format!("{text}{POSITION}")).refused(cause);
        let statuses: Vec<_> = ran.json().iter().map(|answer| answer["status"].clone()).collect();
        assert_eq!(statuses, ["invalid", "exact"], "{text}");
    }
    let ran = sandbox.pipe("solve mines --json", "4x2x4\n01??\n01??\n");
    assert_eq!((ran.code, &ran.json()[0]["status"]), (1, &json!("none")));
}

#[test]
fn a_map_is_the_same_however_it_is_typed() {
    for (text, options) in [
        ("4x3\n..*.\n\n....\n*...\n", ""),
        ("..*.\n\n....\n*...\n", "--size 4x3"),
        ("#### 2024\n01*1\n1211\n*100\n", ""),
        ("[[False, False, True, False], [0, 0, 0, 0], [True, 0, 0, 0]]", ""),
        ("4x3x2\n   |   | * |\n---+---+---+---\n   |   |   |\n * |   |   |\n", ""),
        ("00*0\n0000\n*000\n", ""),
        ("FALSE,FALSE,TRUE,FALSE\n0,0,0,0\nTRUE,0,0,0\n", ""),
        ("| | | | |\n|---|---|---|---|\n|.|.|*|.|\n|.|.|.|.|\n|*|.|.|.|\n", ""),
        ("| | | | |\n|---|---|---|---|\n| | | * | |\n| | | | |\n| * | | | |\n", "--size 4x3"),
    ] {
        let ran = Sandbox::new()
            .write("in", text)
            .run(&format!("convert mines in --format map {options}"));
        assert_eq!(ran.ok().stdout, format!("4x3x2\n{MAP}"), "{text}");
    }
}

#[test]
fn a_blank_line_parts_two_maps_only_where_their_shapes_say_so() {
    let heights = |blocks: &[usize], width: usize| {
        let row = format!("*{}\n", ".".repeat(width - 1));
        let blocks: Vec<_> = blocks.iter().map(|&height| row.repeat(height)).collect();
        let ran = Sandbox::new().pipe("check mines --json", blocks.join("\n"));
        assert_eq!(ran.code == 2, ran.stderr.contains("a blank line may part two boards"));
        ran.json().iter().map(|answer| answer["mine_count"].as_u64()).collect::<Vec<_>>()
    };
    assert_eq!(heights(&[4, 5, 9], 9), [Some(9); 2]);
    assert_eq!(heights(&[1; 9], 9), [Some(9)]);
    assert_eq!(heights(&[3, 13, 16], 30), [Some(16); 2]);
    assert_eq!(heights(&[3, 3, 3], 4), [Some(3); 3]);
    assert_eq!(heights(&[3, 3, 3], 9), [None; 3]);
    assert_eq!(heights(&[1, 2], 4), [None]);
    assert_eq!(heights(&[4, 2], 4), [Some(4), None]);
}

#[test]
fn a_list_that_is_cut_short_spoils_only_itself() {
    let text = "[[0, 1], [0, 0]]\n[[0, 1],\n [0, 0],\n [1, 0";
    let ran = Sandbox::new().pipe("check mines --json", text).refused("the list is not closed");
    assert_eq!(ran.json()[0]["mine_count"], 1);
}

#[test]
fn a_script_wraps_the_lines_that_it_names_and_keeps_the_total_of_its_givens() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.rhai", r#"mines().size(4).wrap("rows").givens("*... .... .... ....")"#);
    let shown = &sandbox.run("solve ring.rhai --json").ok().json()[0]["numbers"];
    assert_eq!((&shown[0][3], &shown[3][0]), (&json!(1), &json!(0)));
    sandbox.write("own.rhai", format!("mines().givens({POSITION:?})"));
    assert_eq!(sandbox.run("solve own.rhai --json").ok().json()[0]["layouts"], json!(4));
}

#[test]
fn a_limit_holds_where_its_shape_wraps_onto_itself() {
    // No two of three mines touch on a ring of n cells in n / (n - 3) * C(n - 3, 3) ways.
    let script = "mines().size(9, 1).wrap().limit([[0, 0], [0, 1], [1, 0], [1, 1]], 0..=1)";
    let ran =
        Sandbox::new().write("v.rhai", script).pipe("solve v.rhai --json", "9x1x3\n?????????");
    assert_eq!(ran.ok().json()[0]["layouts"], json!(30));
}

#[test]
fn an_export_is_for_the_size_that_was_asked() {
    let sandbox = Sandbox::new();
    for (request, board) in [
        ("mines --size 30x16", "30x16x99"),
        ("mines --size 9x9", "9x9x10"),
        ("knight --size 5x7", "5x7x"),
        ("balanced --size 6x6", "6x6x12"),
    ] {
        let bytes = sandbox.run(&format!("export {request} --format bin")).ok().bytes;
        let export = Export::open(GameKind::Mines, &bytes).unwrap();
        let rules = Rules::from_tables(export.tables()).unwrap();
        let (size, mines) = Options::default().board(rules);
        let usual = format!("{size}x{mines}");
        assert!(usual.starts_with(board), "{usual}");
    }
    sandbox
        .write("own.rhai", r#"mines().givens(".* ..")"#)
        .run("export own.rhai --size 5x5")
        .refused("this puzzle is 2x2");
}

#[test]
fn the_mines_stay_through_undo() {
    let lines = [
        "new mines --seed 2",
        "flag 1 1",
        "open 5 5",
        "id",
        "undo",
        "flag 9 9",
        "undo",
        "open 1 9",
        "undo",
        "redo",
        "id",
    ];
    let replies = Sandbox::new().repl(&lines);
    assert_eq!((&replies[3]["id"], &replies[6]["flags"]), (&replies[10]["id"], &json!(["r1c1"])));
    assert_eq!(replies[7]["board"], replies[9]["board"]);
}

#[test]
fn odds_rule_out_a_best_time() {
    let play = |help| {
        Sandbox::new()
            .write("map", ".*\n")
            .pipe("", format!("load mines map\n{help}open 1 1\n"))
            .ok()
            .stdout
    };
    assert!(play("").contains("best time") && !play("odds\n").contains("best time"));
}

#[test]
fn maps_convert_between_formats() {
    let sandbox = Sandbox::new();
    let mbf = [4, 3, 0, 2, 2, 0, 0, 2];
    sandbox.write("stars", MAP).write("ones", "0 0 1 0\n0 0 0 0\n1 0 0 0").write("binary", mbf);
    for file in ["stars", "ones", "binary"] {
        assert_eq!(sandbox.run(&format!("convert mines {file} --format mbf")).ok().bytes, mbf);
    }
    assert_eq!(
        sandbox.run("convert mines binary --format map").ok().stdout,
        format!("4x3x2\n{MAP}")
    );
    assert_eq!(
        sandbox.run("convert mines stars --format mine --start r3c4").ok().stdout,
        "4x3x2\nHHHH\nH211\nH100\n"
    );
    sandbox.run("convert mines stars --format mine").refused("needs a first click");
    sandbox
        .write("cut.mbf", &mbf[..7])
        .run("solve mines cut.mbf")
        .refused("has 8 bytes, but this has 7");
}

#[test]
fn the_first_click_is_safe_anywhere_and_a_loss_is_judged() {
    let sandbox = Sandbox::new();
    let made = &sandbox
        .run("generate mines --difficulty expert --seed 5 --start r16c1 --json")
        .ok()
        .json()[0];
    let mines = numbers(&made["mines"]);
    assert_eq!((mines.concat().iter().sum::<i64>(), &made["start"]), (99, &json!([16, 1])));
    let mine = mines.concat().iter().position(|&mine| mine == 1).unwrap();
    let fatal = format!("open {} {}", mine / 30 + 1, mine % 30 + 1);
    let replies = sandbox.repl(&[
        "new mines --size 30x16 --seed 5",
        "open 16 1",
        "open 16 1",
        "open 17 1",
        &fatal,
        "open 16 2",
    ]);
    assert_eq!((&replies[1]["board"][15][0], &replies[1]["mines"]), (&json!(0), &Value::Null));
    for (reply, error) in [(2, "already open"), (3, "off the board"), (5, "over")] {
        assert!(replies[reply]["error"].as_str().unwrap().contains(error), "{}", replies[reply]);
    }
    assert_eq!((&replies[4]["state"], &replies[4]["mines"]), (&json!("lost"), &made["mines"]));
    assert_eq!(replies[4]["safe_move_existed"], true);

    sandbox.write("toss", "start r1c1\n...\n..*\n");
    let shown = sandbox.pipe("", "load mines toss\nopen 1 1\nhint\nopen 2 3\n").ok().stdout;
    for text in ["with a risk of 50.0%", "There was no safe move", "3BV 2.", "Time: "] {
        assert!(shown.contains(text), "{shown}");
    }
}

#[test]
fn a_hint_names_the_number_of_mines_when_that_is_the_reason() {
    let sandbox = Sandbox::new();
    let shown = sandbox.write("row", "5x1x1\n?1?1?").pipe("", "load mines row\nhint\n").ok().stdout;
    assert!(
        shown.contains("r1c1 is safe because of the number of mines: with 1 mine left"),
        "{shown}"
    );
}

/// The mines of an 8x8 `grid` at `offsets` from each place where they all fit.
fn shape_counts(grid: &[Vec<i64>], offsets: &[(usize, usize)]) -> Vec<i64> {
    let at = |row: usize, column: usize| grid.get(row)?.get(column);
    let count = |place: usize| {
        offsets.iter().map(|(down, right)| at(place / 8 + down, place % 8 + right)).sum()
    };
    (0..64).filter_map(|place| -> Option<i64> { count(place) }).collect()
}

#[test]
fn shipped_variants_keep_their_limits_and_need_no_guess() {
    let sandbox = Sandbox::new();
    for name in [
        "knight",
        "cross",
        "hex",
        "mines/torus",
        "liar",
        "checkerboard",
        "quad",
        "no-triplet",
        "liar+knight",
        "balanced",
    ] {
        let maps = sandbox.run(&format!("generate {name} --seed 1 --count 3")).ok().stdout;
        let verdicts = sandbox.pipe(&format!("check {name} --json"), maps).ok().json();
        assert!(
            verdicts.len() == 3 && verdicts.iter().all(|verdict| verdict["no_guess"] == true),
            "{name}"
        );
    }
    let counts = |name: &str, offsets: &[(usize, usize)]| {
        let made = &sandbox.run(&format!("generate {name} --seed 4 --json")).ok().json()[0];
        shape_counts(&numbers(&made["mines"]), offsets)
    };
    assert!(counts("quad", &[(0, 0), (0, 1), (1, 0), (1, 1)]).iter().all(|&mines| mines > 0));
    for line in [
        [(0, 0), (0, 1), (0, 2)],
        [(0, 0), (1, 0), (2, 0)],
        [(0, 0), (1, 1), (2, 2)],
        [(0, 2), (1, 1), (2, 0)],
    ] {
        assert!(counts("no-triplet", &line).iter().all(|&mines| mines < 3));
    }
    assert_eq!(counts("balanced", &Vec::from_iter((0..8).map(|column| (0, column)))), [2; 8]);
    assert_eq!(counts("balanced", &Vec::from_iter((0..8).map(|row| (row, 0)))), [2; 8]);
}

#[test]
fn each_neighbourhood_counts_its_own_cells() {
    let sandbox = Sandbox::new();
    sandbox.write("map", ".*..\n....\n....\n");
    for (name, expected) in [
        ("knight", "0*00 0001 1010"),
        ("cross", "1*11 0100 0100"),
        ("hex", "1*10 1100 0000"),
        ("mines/torus", "1*10 1110 1110"),
        ("checkerboard", "2*20 2220 0000"),
    ] {
        let answer = &sandbox.run(&format!("solve {name} map --json")).ok().json()[0];
        let spelled = answer["numbers"].to_string().replace("null", "*").replace("],[", " ");
        assert_eq!(spelled.replace(['[', ']', ','], ""), expected, "{name}");
    }
}

#[test]
fn faulty_scripts_get_a_caret_under_the_block() {
    let sandbox = Sandbox::new();
    for (block, cause) in [
        ("clue(|count| count - 1)", "count is 0 has no number"),
        ("clue(|count| 10 * count)", "a number from 0 to 63"),
        ("weights(|row, column| -1)", "`clue` must say"),
        ("weights(|row, column| 9)", "ranges over more than 60"),
        ("neighbors([])", "at least one other cell"),
        ("holes(|row, column| true)", "no cell is left"),
        ("limit([[0, 0], [0, 1]], 3)", "no number of mines satisfies"),
        ("limit([[0, 0]], \"equal\")", "is for \"rows\""),
        ("pattern([[0, 0]], |m| false)", "no number of mines satisfies"),
        ("pattern([[0, 0]], |m| 1)", "true or false"),
        ("pattern_clue(|m| m)", "a whole number or a line of text"),
        ("pattern_clue(|m| `${m}`)", "at most 240 different texts"),
        ("connected(\"mines\", #{ diagonl: true })", "did you mean `diagonal`"),
        ("sight([[0, 1]]).neighbors([[1, 0]])", "cannot be combined with `neighbors`"),
    ] {
        sandbox.write("v.rhai", format!("mines()\n    .{block}"));
        sandbox.run("generate v.rhai").refused(cause).refused("v.rhai:2");
    }
}

#[test]
fn impossible_requests_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("generate mines --size 50x50 --mines 2000").refused("without guessing");
    sandbox.run("generate mines --size 50x50 --mines 2000 --guess").ok();
    sandbox.run("generate mines --mines 81").refused("room for 80");
    sandbox.run("generate balanced --mines 17").refused("a multiple of 8");
    sandbox.run("generate quad --mines 10").refused("within the rules' limits");
}

#[test]
fn autoplay_counts_its_wins() {
    // From a corner of 2x2 with one mine, two of the three others must be guessed: a third is won.
    let answer = &Sandbox::new()
        .run("autoplay mines --size 2x2 --mines 1 --games 900 --seed 1 --json")
        .ok()
        .json()[0];
    assert_eq!(answer["games"], 900);
    assert!((250..350).contains(&answer["wins"].as_u64().unwrap()), "{answer}");
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn the_corpus_is_read_and_solved() {
    let folder =
        std::fs::read_dir(corpus("mines/positions")).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = folder.filter(|path| path.extension().unwrap() == "mine").collect();
    let all: String =
        paths.iter().map(|path| std::fs::read_to_string(path).unwrap() + "\n").collect();
    let answers = Sandbox::new().pipe("solve mines --json", all).ok().json();
    assert_eq!(answers.len(), 60);
    for (path, answer) in paths.iter().zip(answers) {
        let exact = std::fs::read_to_string(path.with_extension("exact")).unwrap();
        let mut counts = exact.split_whitespace().skip(1).map(|count| count.parse::<f64>().ok());
        let layouts = counts.next().flatten().unwrap();
        let risks: Vec<Vec<Option<f64>>> =
            serde_json::from_value(answer["probabilities"].clone()).unwrap();
        for (risk, count) in risks.concat().into_iter().zip(counts) {
            assert!(
                count.is_none_or(|count| (risk.unwrap() - count / layouts).abs() < 1e-9),
                "{path:?}"
            );
        }
    }
}

#[test]
fn a_rule_is_refused_on_a_board_where_it_would_mean_something_else() {
    for (name, cause) in [
        ("triangle+dual", "only among square cells"),
        ("hex+snake", "only among square cells"),
        ("outside+mines/torus", "no edge"),
        ("eyesight+mines/torus", "cannot be combined with `wrap`"),
    ] {
        Sandbox::new().run(&format!("generate {name}")).refused(cause);
    }
}

#[test]
fn the_usual_number_of_mines_gives_way_to_the_rule() {
    let sandbox = Sandbox::new();
    let pairs = "mines().pattern([[0, 0], [0, 1], [0, -1]], |m| m[0] == 0 || m[1] + m[2] == 1)";
    let made = sandbox.write("pairs.rhai", pairs).run("generate pairs.rhai --size 5x5 --seed 1");
    assert_eq!(made.ok().stdout.matches('*').count(), 4);
    sandbox.run("generate pairs.rhai --size 5x5 --mines 3").refused("no way to lay");
}

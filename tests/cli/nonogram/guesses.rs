//! Files that have, or seem to have, more than one reading.

use serde_json::json;

use super::{BOAT, BOAT_NON, boat, png, solve};
use crate::round_trip::assert_read_back;
use crate::support::Sandbox;

const CLUES: &str = r#""rows": [[1], [2], [], [2, 2]], "columns": [[1], [2, 1], [1], [1], [1]]"#;

#[test]
#[ignore = "long"]
fn long_what_is_written_is_read_back() {
    assert_read_back("nonogram", &["--size 1x1", "--size 7x1", "--size 1x4", "--size 30x12"]);
}

#[test]
fn a_solution_is_read_back_or_refused() {
    let solved = |format| Sandbox::new().pipe(&format!("solve nonogram --format {format}"), BOAT);
    for format in ["non", "xml", "json"] {
        assert_eq!(solve(solved(format).ok().bytes)["solution"], boat());
    }
    Sandbox::new().pipe("solve nonogram", solved("text").bytes).refused("is gridlet's display");
}

#[test]
fn native_forms_are_read_without_a_note() {
    let white_on_clear =
        png(5, 4, |x, y| [255, 255, 255, 255 * u8::from(boat()[y as usize][x as usize] == 1)]);
    let texts = [
        format!("{{{CLUES}}}"),
        format!("{{\"puzzles\": [{{{}}}]}}", CLUES.replace("2]", "2.0]")),
        format!("{{\"status\": \"unique\", \"solution\": {}}}", boat()),
        "rows = [[1.0], [2.0], [], [2, 2]]\ncols = [[1], [2, 1], [1], [1], [1]]".into(),
        ":rows ---\n1\n2\n\n2 2\n:columns ---\n1\n2 1\n1\n1\n1\n".into(),
        "https://puzz.link/p?nonogram/5/4/1g121g1g1g1h2k22g".into(),
        format!("My boat\n{BOAT_NON}goal \"0x000022000000033077\"\n====\n"),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([white_on_clear]) {
        let ran = Sandbox::new().pipe("solve nonogram --json", &file).ok();
        let answer = json!({"status": "unique", "count": 1, "solution": boat()});
        assert_eq!((ran.json(), ran.stderr), (vec![answer], String::new()));
    }
    let named = "color sky 00f s\ncolor sun ff0 u\nrows\nsun 1 sky 2\ncolumns\nsun 1\nsky 1\nsky 1\n\
                 goal \"uss\"";
    assert_eq!(solve(named), json!({"status": "unique", "count": 1, "solution": [[2, 1, 1]]}));
    let known = r#"{"rows": [[1], [1]], "columns": [[1], [1]], "content": [0, 0, -1, 0]}"#;
    assert_eq!(solve(known), json!({"status": "unique", "count": 1, "solution": [[1, 0], [0, 1]]}));
}

#[test]
fn what_is_left_out_or_chosen_is_noted() {
    let axes = CLUES.replace("rows", "horizontal").replace("columns", "vertical");
    for (file, note) in [
        (format!("{{{CLUES}, \"torus\": true}}"), ":1: not read: `torus`"),
        (format!("{{{axes}}}"), "`horizontal` is read as the rows"),
        (axes.clone(), "`horizontal` is read as the rows"),
        (format!("{CLUES}\nknown = [1, 0]"), ":2: this list is neither"),
        (format!("{BOAT_NON}maxrule 2\n"), ":14: the key `maxrule` is not read"),
        (format!("{BOAT_NON}by Ann\n{BOAT_NON}"), ":14: this is read as part of the puzzle above"),
        (format!("{BOAT}\n{BOAT}"), ":6: read as two pictures"),
        (format!("12345\n{BOAT}"), ":1: this is read as the numbers of the columns"),
        (",0,1,0,0,0,\n,0,1,1,0,0,\n,0,0,0,0,0,\n,1,1,0,1,1,".into(), "columns are left out"),
    ] {
        let ran = Sandbox::new().pipe("solve nonogram --json", &file).ok();
        assert_eq!(ran.json()[0]["solution"], boat(), "{file}");
        assert!(ran.stderr.contains(note), "{file}\n{}", ran.stderr);
    }
}

#[test]
fn two_fair_readings_are_refused() {
    for (file, cause) in [
        ("1;1;\n1;;\n;1;", "the empty last column may be blanks"),
        ("bab\n1.2\n221", ":1: this may be a title or a row"),
        ("rows\n1\n\n1\ncolumns\n1,1", ":3: this blank line may be an empty clue"),
        ("top = [[1], [2]]\nside = [[2], [1]]", "these lists may be clues or pictures"),
        (r#"{"top": [[1], [2]], "side": [[2], [1]]}"#, "no key among `top`, `side`"),
        ("[[[1], [2]], [[2], [1]]]", "these may be clues or two pictures"),
        (
            r#"{"rows": [[1.5]], "columns": [[1]]}"#,
            "expected a length from 1 to 255, but found 1.5",
        ),
    ] {
        Sandbox::new().pipe("solve nonogram", file).refused(cause);
    }
}

#[test]
fn credits_stay_with_their_puzzle_and_keep_their_letters() {
    let convert = |file: &[u8]| Sandbox::new().pipe("convert nonogram - --format non", file).ok();
    let bundle = convert(format!("{BOAT_NON}====\nby \"Zo&euml;\"\n{BOAT_NON}").as_bytes());
    let authors: Vec<_> = bundle.stdout.split("width").map(|it| it.contains("Zoë")).collect();
    assert_eq!((authors, &*bundle.stderr), (vec![false, false, true], ""));
    let xml = b"<?xml version='1.0' encoding='ISO-8859-1'?><puzzleset><puzzle><title>\xC5se &amp; \
                Fran&ccedil;ois</title><solution><image>|X|</image></solution></puzzle></puzzleset>";
    assert!(convert(xml).stdout.contains("title \"Åse &amp; François\""));
}

#[test]
fn files_carry_the_rules_of_solving_and_play() {
    let sandbox = Sandbox::new();
    let rules = "gap(2).lives(4).points(#{ right: 2, wrong: -3 })";
    sandbox.write("own.rhai", format!("nonogram().{rules}.clues([[1, 1]], [1, 0, 0, 1])"));
    let original = sandbox.run("convert own.rhai --format json").ok().json().remove(0);
    assert_eq!((&original["gap"], &original["points"]), (&json!(2), &json!([0, 2, -3, 0])));
    let mut without_id = original.clone();
    without_id.as_object_mut().unwrap().shift_remove("id");
    let written = |format| sandbox.run(&format!("convert own.rhai --format {format}")).ok().stdout;
    for file in [written("non"), written("xml"), without_id.to_string()] {
        let read = sandbox.pipe("convert nonogram - --format json", &file).ok();
        assert_eq!((&read.json()[0], &*read.stderr), (&original, ""), "{file}");
        sandbox.pipe("solve three-lives", &file).refused("`lives 4`, but this variant has 3");
    }
}

#[test]
fn colours_and_givens_are_read_from_json_without_an_id() {
    let sandbox = Sandbox::new();
    sandbox.write("own.rhai", "nonogram().size(6, 4).colors(3).reveal(2).hide_share(20)");
    let mut made = sandbox.run("generate own.rhai --seed 1 --json").ok().json().remove(0);
    let solution = solve(made.to_string());
    made.as_object_mut().unwrap().shift_remove("id");
    assert!(made["row_colors"].is_array() && made["givens"].is_array());
    assert_eq!(solve(format!("{made:#}")), solution);
}

#[test]
fn a_stray_letter_among_cells_is_no_comment() {
    for art in ["###/#.#/#O#", "#o#/###/#.#", "ooo/#o#/###", "#q10/##10/##10"] {
        Sandbox::new().pipe("solve nonogram", art.replace('/', "\n")).refused("");
    }
}

#[test]
fn the_display_of_any_size_is_known_for_what_it_is() {
    let sandbox = Sandbox::new();
    for size in ["1x5", "2x2", "5x1", "12x1"] {
        let shown = sandbox.run(&format!("generate nonogram --size {size} --seed 1 --format text"));
        sandbox.pipe("solve nonogram", shown.ok().stdout).refused("gridlet's display");
    }
}

//! Files that can be read in more than one way, other programs' files, and our own.

use serde_json::json;

use super::MAP;
use crate::round_trip::assert_read_back_except;
use crate::support::{Ran, Sandbox};

fn convert(text: &str, options: &str) -> Ran {
    Sandbox::new().pipe(&format!("convert mines --format {options}"), text)
}

#[test]
fn empty_rows_and_columns_are_cells_where_nothing_else_is_covered() {
    for (text, options, position) in [
        ("0,2,\n0,2,\n", "--mines 2", "3x2x2\n02H\n02H\n"),
        ("0,1,\n0,1,\n", "--mines 1", "3x2x1\n01H\n01H\n"),
        ("0;0;0\n1;2;1\n;;\n", "--mines 2", "3x3x2\n000\n121\nHHH\n"),
        ("0,1,,\n0,1,,\n", "--mines 2", "4x2x2\n01HH\n01HH\n"),
        ("0,1,,\n0,1,,\n", "--mines 1 --size 3x2", "3x2x1\n01H\n01H\n"),
        ("?,1,\n?,1,\n", "--mines 1 --size 3x2", "3x2x1\nH10\nH10\n"),
        ("?,1,\n?,1,\n", "--mines 1 --size 2x2", "2x2x1\nH1\nH1\n"),
    ] {
        let ran = convert(text, &format!("mine {options}")).ok();
        assert_eq!(ran.stdout, position, "{text}");
        assert_eq!(ran.stderr.contains("is read as cells"), !options.contains("--size"), "{text}");
    }
}

#[test]
fn two_fair_readings_are_refused() {
    for (text, options, cause) in [
        ("?,1,\n?,1,\n", "--mines 1", "give the size with `--size`"),
        ("0,0,1,\n0,0,0,\n", "--mines 1", "give the size with `--size`"),
        ("*,.,.\n,,\n.,.,*\n", "", "this empty row may or may not"),
        ("1..\n...\n", "--mines 1", "a `1` may be a mine or a number"),
        ("..x\n...\n", "--mines 1", "an `x` may be a mine"),
        ("0,1,,\n0,1,,\n", "", "the number of mines is missing"),
    ] {
        convert(text, &format!("id {options}")).refused(cause);
    }
}

#[test]
fn what_is_left_out_is_noted() {
    for (text, note) in [
        (".,.,*,.,\n.,.,.,.,\n*,.,.,.,\n", ":1: the empty last column is left out"),
        (".,.,*,.\n.,.,.,.\n*,.,.,.\n,,,\n", ":4: this empty row is left out"),
        ("oooo\n..*.\n....\n*...\n", ":1: `oooo` may be a row"),
        (r#"{"mines": ["..*.", "....", "*..."], "torus": true}"#, "left out `torus`"),
    ] {
        let ran = convert(text, "map").ok();
        assert_eq!(ran.stdout, format!("4x3x2\n{MAP}"));
        assert!(ran.stderr.contains(note) && ran.stderr.lines().count() == 1, "{}", ran.stderr);
    }
    assert!(convert("*..\n\n...\n..*\n", "map").ok().stderr.contains("within one 3x3 board"));
    assert!(convert(&[MAP; 3].join("\n"), "map").ok().stderr.contains("several boards"));
    assert_eq!(convert(&format!("Hard 30x16x99\n{MAP}"), "map").ok().stderr, "");
}

#[test]
fn crosses_and_hashes_cover_cells() {
    for (text, position) in [
        ("xx10\nXX10\n", "4x2x2\nHH10\nHH10\n"),
        ("x x 1 .\nx x 1 .\n", "4x2x2\nHH10\nHH10\n"),
        ("xxx\n1x1\nxxx\n", "3x3x2\nHHH\n1H1\nHHH\n"),
        ("##1\n##1\n111\n", "3x3x2\nHH1\nHH1\n111\n"),
    ] {
        assert_eq!(convert(text, "mine --mines 2").ok().stdout, position, "{text}");
    }
}

#[test]
fn tathams_ids_are_read() {
    for id in ["4x3:3,1,208", "4x3n2:3,1,u208", "https://example.org/mines.html#4x3:3,1,208"] {
        assert_eq!(convert(id, "map").ok().stdout, format!("4x3x2\nstart r2c4\n{MAP}"));
    }
    // The masking's published example, 1234567 in hexadecimal.
    assert_eq!(
        convert("7x4:m07fa650", "map").ok().stdout,
        convert("7x4:1234567", "map").ok().stdout
    );
    convert("4x3:3,1,2080", "map").refused("has 3 digits");
    convert("4x3:4,1,208", "map").refused("the first click's column");
    convert("9x9n10#12345", "map").refused("a random seed");
}

#[test]
fn structured_boards_are_read_strictly() {
    let object = json!({ "mine_count": 1, "board": [[0, 1, null], [0, 1, null]] });
    assert_eq!(convert(&format!("{object:#}"), "mine").ok().stdout, "3x2x1\n01H\n01H\n");
    convert(r#"{"mines": 1, "board": [["a", "b"], [1, null]]}"#, "mine")
        .refused("`a` is not a cell");
    convert(r#"{"mines": [[0, 1]], "board": [[2, null]]}"#, "map").refused("do not fit");

    let sandbox = Sandbox::new();
    sandbox
        .write("v.rhai", r#"mines().givens("ooo .*. ...")"#)
        .run("solve v.rhai")
        .refused("`ooo` is not a row");
    sandbox.write("v.rhai", r##"mines().givens("#1 ##").mines(1)"##);
    assert_eq!(sandbox.run("solve v.rhai --json").ok().json()[0]["layouts"], json!(3));
}

#[test]
fn a_liars_map_is_never_given_other_numbers() {
    // A liar shows a count of one as 0 or 2, and a map's salt picks which.
    let read = [0, 2].map(|first| {
        let ran = Sandbox::new().pipe("solve liar --json", format!("{first}*.1"));
        (ran.code == 0).then(|| ran.json()[0]["numbers"][0][0] == first)
    });
    assert!(read.contains(&Some(true)) && read.contains(&None), "{read:?}");
}

#[test]
#[ignore = "long"]
fn long_what_is_written_is_read_back() {
    let sizes = ["--size 1x7 --guess", "--size 12x3 --guess", "--size 2x2 --guess"];
    assert_read_back_except("mines", &sizes, &["mine", "mbf"]);
}

#[test]
fn partial_formats_keep_their_part() {
    let sandbox = Sandbox::new();
    for (name, size) in
        [("mines", "2x1"), ("mines", "1x7"), ("mines", "40x30"), ("checkerboard", "12x3")]
    {
        let generate = |format| {
            sandbox
                .run(&format!(
                    "generate {name} --size {size} --guess --start r1c1 --seed 3 --format {format}"
                ))
                .ok()
        };
        let read = |format, options| {
            sandbox
                .pipe(&format!("convert {name} --json {options}"), generate(format).bytes)
                .ok()
                .json()
                .remove(0)
        };
        let made = generate("json").json().remove(0);
        assert_eq!(read("mine", "")["board"], made["board"]);
        assert_eq!(read("mbf", "--start r1c1")["id"], made["id"]);
    }
    let ran = sandbox.run("generate mines --count 2 --format mbf").refused("holds one puzzle");
    assert!(ran.bytes.is_empty());
}

#[test]
fn a_part_does_not_pass_for_the_whole_puzzle() {
    let sandbox = Sandbox::new();
    for format in ["mbf", "mine"] {
        let made = sandbox.run(&format!("generate mines --seed 1 --format {format}")).ok();
        assert!(made.stderr.contains("`map` keeps"), "{}", made.stderr);
        sandbox.write(format, made.bytes);
    }
    assert!(sandbox.run("check mines mbf").stderr.contains("holds no safe first click"));
    assert_eq!(sandbox.run("check mines mbf --start r5c5").ok().stderr, "");
    assert!(sandbox.pipe("", "load mines mine\n").ok().stdout.contains("dealt at random"));
    sandbox.run("convert mines mine --format map").refused("this is a position");
}

#[test]
fn a_mistyped_row_of_hashes_is_no_comment() {
    for rows in ["###/#.#/#O#", "#o#/###/#.#", "ooo/#o#/###", "#q10/##10/##10"] {
        let ran = Sandbox::new().pipe("solve mines --mines 2", rows.replace('/', "\n"));
        assert_eq!((ran.code, ran.stdout.as_str()), (2, "invalid\n"), "{rows}");
    }
}

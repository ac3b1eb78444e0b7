//! What is read exactly, and what the reader of loose text says about its choices.

use serde_json::{Value, json};

use crate::round_trip::assert_read_back;
use crate::support::Sandbox;

#[test]
#[ignore = "long"]
fn long_every_variant_size_and_format_reads_back() {
    assert_read_back("slide", &["--size 2x2", "--size 4x1", "--size 1x12", "--size 16x16"]);
}

#[test]
fn equal_tiles_and_several_blanks_read_back() {
    let sandbox = Sandbox::new();
    for (rules, size) in [
        ("blanks(2)", "2x3"),
        ("blanks(3)", "4x2"),
        ("blanks(2)", "3x3"),
        ("equal([2, 4, 5])", "2x3"),
        ("equal([1, 2, 3, 4, 5, 6]).blanks(9)", "9x2"),
        ("equal([2, 3]).rotate()", "1x5"),
    ] {
        sandbox.write("own.rhai", format!("slide().default_size(6, 6).{rules}"));
        let make = |format| {
            let options = format!("--size {size} --count 60 --seed 1 --format {format}");
            sandbox.run(&format!("generate own.rhai {options}")).ok().stdout
        };
        for format in ["grid", "line"] {
            let read = sandbox.pipe("convert own.rhai --format id", make(format)).ok();
            assert_eq!((read.stdout, &*read.stderr), (make("id"), ""), "{rules} as {format}");
        }
    }
}

#[test]
fn no_row_of_an_array_or_an_option_is_a_title() {
    let (sandbox, goal) = (Sandbox::new(), json!([[2, 3], [1, 2], [3, 4], [5, 0]]));
    let made = |arguments: &str| -> Value {
        sandbox.run(&format!("generate {arguments} --json")).ok().json()[0]["goal"].clone()
    };
    sandbox.write("own.rhai", format!("slide().goal({goal})"));
    assert_eq!(made("own.rhai"), goal);
    assert_eq!(made(r#"slide --goal "2 3 / 1 2 / 3 4 / 5 0""#), goal);
    assert_eq!(made(&format!("slide --goal {goal}")), goal);
    sandbox.write("own.rhai", "slide().goal([[1, 2, 3, 0]])");
    assert_eq!(made("own.rhai"), json!([[1, 2, 3, 0]]));
    sandbox.run(r#"solve slide --start "3 / 1 2 3 / 4 5 6 / 7 0 8""#).refused("row 2");
}

#[test]
fn an_id_of_tathams_fifteen_has_its_width_first() {
    for id in ["3x2:4,1,2,5,0,3", "https://example.org/fifteen.html#3x2:4,1,2,5,0,3"] {
        let read = Sandbox::new().pipe("convert slide --format json", id).ok().json();
        assert_eq!(read[0]["puzzle"], json!([[4, 1, 2], [5, 0, 3]]));
    }
}

#[test]
fn what_is_left_out_is_named() {
    for (file, note) in [
        ("2 2\n1 2\n0 3", ":1: `2 2` is read as the size"),
        ("1 2 3 4\n5 6 0 7\n8 A B C", ":3: `8 A B C` is left out"),
        (".,A,A,.,\n.,.,.,.,", ":1: an empty row or column is left out"),
        (r#"{"start": [1, 2, 0, 3], "moves": []}"#, ":1: the key `moves` is not read"),
        (r#"{"start": [1, 2, 0, 3], "wrap": true}"#, ":1: the key `wrap` is not read"),
    ] {
        let stderr = Sandbox::new().pipe("solve slide", file).ok().stderr;
        assert!(stderr.contains(note), "{file}: {stderr}");
    }
}

#[test]
fn a_json_object_gives_its_lists_their_shape() {
    let (flat, wide) = ("[1, 2, 3, 4, 5, 6, 7, 0, 9, 10, 11, 12, 13, 14, 15, 8]", 8);
    let widths = |file: &str| {
        let read = Sandbox::new().pipe("convert slide --format json", file).ok();
        assert_eq!(read.stderr, "", "{file}");
        read.json().iter().map(|it| it["puzzle"][0].as_array().unwrap().len()).collect::<Vec<_>>()
    };
    for size in
        [r#""width": 8, "height": 2"#, r#""size": "8x2""#, r#""size": [8, 2]"#, r#""Rows": "2""#]
    {
        assert_eq!(widths(&format!(r#"{{"board": {flat}, {size}}}"#)), [wide]);
        assert_eq!(
            widths(&format!("{{\n{size},\n\"board\": {}\n}}", flat.replace(' ', "\n"))),
            [wide]
        );
        assert_eq!(
            widths(&format!(r#"[{{"board": {flat}, {size}}}, {{"board": {flat}}}]"#)),
            [wide, 4]
        );
    }
    assert_eq!(widths(r#"{"board": [[1, 2, 3], [4, 0, 5]], "width": 3, "height": 2}"#), [3]);
    assert_eq!(widths(&format!(r#"{{"puzzles": [{flat}, {flat}]}}"#)), [4, 4]);
    let loose = format!(r#"{{"board": {flat}, "width": 8,}}"#);
    Sandbox::new().pipe("solve slide", loose).refused("this is not JSON");
    let wrong = format!(r#"{{"board": {flat}, "width": 5, "height": 3}}"#);
    let stderr = Sandbox::new().pipe("convert slide --format json", wrong).stderr;
    assert!(stderr.contains("16 cells, but a 5x3 board has 15"), "{stderr}");
}

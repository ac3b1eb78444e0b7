use std::ops::ControlFlow;

use gridlet_core::random;
use serde_json::json;

use super::*;
use crate::games::sudoku::description::{Fixed, Layout, Place};

const LINE: &str =
    "..3.7.6..9....58.4...4.62.3....619.27...9.3.8.29348.15.76..3.2...8.1.5.735.9.7.8.";

fn puzzles(text: &str) -> Vec<Result<Description, String>> {
    let mut all = Vec::new();
    let mut keep = |puzzle: Result<_>| {
        all.push(puzzle.map_err(|error| error.to_string()));
        ControlFlow::Continue(())
    };
    let input = Input::from_bytes("f", text);
    let outcome = read(input, Settings::default(), &mut |puzzle, _| Ok(puzzle), &mut keep);
    all.extend(outcome.err().map(|error| Err(format!("{error:#}"))));
    all
}

fn written(format: &str, side: u8, digits: &[u8]) -> String {
    let mut out = Vec::new();
    write(format, Description::square(side).geometry, digits, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// Each puzzle as a line, or its fault.
fn lines(text: &str) -> Vec<String> {
    let line = |puzzle: Description| written("line", puzzle.side(), &puzzle.givens.unwrap());
    let spell = |puzzle: Result<_, String>| puzzle.map_or_else(|fault| fault, line).trim().into();
    puzzles(text).into_iter().map(spell).collect()
}

/// The puzzle with `blank` for an empty cell, and these between cells and between rows.
fn laid_out(blank: &str, cells: &str, rows: &str) -> String {
    let cell = |&c: &u8| if c == b'.' { blank.to_owned() } else { char::from(c).to_string() };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(cells);
    LINE.as_bytes().chunks(9).map(row).collect::<Vec<_>>().join(rows)
}

fn each_row(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(index, row)| change(index, row) + "\n").collect()
}

#[test]
fn every_layout_gives_the_same_puzzle() {
    let (grid, csv) = (laid_out(".", "", "\n"), laid_out("", ",", "\n"));
    let full = LINE.replace('.', "1");
    for text in [
        LINE.replace('.', "0"),
        LINE.replace('.', "-"),
        format!("# mine\n\n  {LINE}  # easy\n"),
        format!(
            "id,solution,puzzle\n0123456789012345678901234567890123456789,{full},\"{LINE}\",1.2"
        ),
        format!("puzzle = '{LINE}';"),
        format!("https://example.org/play?sudoku={LINE}"),
        format!("<opensudoku><name>a</name>\n<game data='{LINE}'/></opensudoku>"),
        json!({"title": "a", "puzzle": LINE, "solution": [1]}).to_string(),
        format!("{{\"board\": [[{}]]}}", laid_out("null", ",", "],[")),
        format!("// mine\n```json\n{{\"grid\": [[{}.0]]}}\n```", laid_out("0", ".0,", ".0],[")),
        grid.replacen('\n', "\n \n", 1),
        format!("Title,,,,,,,,\n,,,,,,,,\nname,puzzle\na,{LINE}"),
        laid_out(".", "", "/"),
        laid_out("0", " ", " "),
        laid_out("x", "", "\n\n"),
        laid_out("_", " ", "\n"),
        laid_out("", "\t", "\n"),
        format!("| {} |", laid_out(" ", " | ", " |\n| ")),
        format!("[[{}]]", laid_out("-1", ", ", "], [")),
        format!("[[{}]]", laid_out("None", ", ", "],\n [")),
        format!("[[{}.]]", laid_out("0", ". ", ".]\n [")),
        format!("array([[{}.]])", laid_out("0", "., ", ".],\n [")),
        format!("board = [\n  [\"{}\"],\n]", laid_out(".", "\",\"", "\"],\n  [\"")),
        format!("[Puzzle]\n{grid}\n[State]\n{}", grid.replace('.', "1")),
        format!("Daily 2024-01-15\n{grid}"),
        format!("Daily 2024-01-15\n\n{grid}"),
        format!("Grid 01\n{grid}\n"),
        format!("Title,,,,,,,,\n,,,,,,,,\n{csv}\n,,,,,,,,"),
        format!(",0,1,2,3,4,5,6,7,8\n{}", each_row(&csv, |index, row| format!("{index},{row}"))),
        format!("  123456789\n{}", each_row(&grid, |index, row| format!("{} {row}", index + 1))),
        each_row(&csv, |_, row| format!("{row},")),
        each_row(&grid, |index, row| format!("{row}{}", if index % 3 == 2 { "\n" } else { "" })),
        format!("[\n[\n{}\n]\n]", laid_out("0", ",\n", "\n],\n[\n")),
        format!("9x9\n{LINE}"),
        format!("2024-01-15,,,,,,,,\n{csv}"),
        format!("A = [{}];", laid_out("0", " ", "; ")),
        format!("{}.000e+00", laid_out("0", ".000e+00 ", ".000e+00\n")),
        each_row(&grid, |index, row| format!("{} {row}", char::from(b'A' + index as u8))),
    ] {
        assert_eq!(lines(&text), [LINE], "{text}");
    }
}

/// The rows of `line` as a spreadsheet writes them.
fn sheet(line: &str) -> String {
    let cell = |&c: &u8| if c == b'.' { String::new() } else { char::from(c).to_string() };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n";
    line.as_bytes().chunks(line.len().isqrt()).map(row).collect()
}

#[test]
fn margins_are_no_part_of_a_grid() {
    let hollow: String = (0..9).map(|row| format!(".{}.", &LINE[9 * row + 1..][..7])).collect();
    let (counting, late) = (format!("123456789{}", &LINE[9..]), format!("{:.>81}", &LINE[9..]));
    for line in [LINE, &hollow, &counting, &late] {
        let (csv, empty) = (sheet(line), ",".repeat(8));
        let numbered = each_row(&csv, |index, row| format!("{},{row}", index + 1));
        let labelled = format!(",1,2,3,4,5,6,7,8,9\n{numbered}");
        for (text, count) in [
            (format!("Title,{empty}\n,{empty}\n{labelled}"), 1),
            (labelled.replace('\n', ",\n"), 1),
            (format!("{empty}\n{csv}"), 1),
            (csv.replace('\n', "\n\n"), 1),
            (format!("{csv}{empty}\n{csv}"), 2),
            (format!("{csv}{empty}\n").repeat(9), 9),
        ] {
            assert_eq!(lines(&text), vec![line; count], "{text}");
        }
    }
    let inset = |line: &str| {
        let rows = each_row(&sheet(line), |_, row| format!(",{row}"));
        lines(&format!("{}\n{rows}", ",".repeat(line.len().isqrt()))).remove(0)
    };
    assert_eq!(inset(LINE), LINE);
    assert_eq!(inset(&format!("G{:.>255}", 1)), format!("G{:.>255}", 1));
    assert!(inset(&hollow).contains("may or may not be part of the grid"));
    assert!(inset("1..2.3....4.2...").contains("may be 4x4 or 5x5"));
    let cut = sheet(&hollow.replace('9', ".")).lines().take(8).collect::<Vec<_>>().join("\n");
    assert_eq!(lines(&cut), ["f:1: the grid has 8 rows of 9 cells, so it is not square"]);
}

#[test]
fn a_grid_that_is_too_large_is_refused_by_the_limit() {
    let grid = |side: usize| format!("{side} {}\n", ". ".repeat(side - 1)).repeat(side);
    assert_eq!(
        lines(&grid(17).replace("17", "1")),
        ["f:1: a sudoku has from 1 to 16 rows, not 17"]
    );
    assert!(lines(&grid(25))[0].ends_with("a sudoku is at most 16x16"));
    assert!(lines(&format!("{:.<25}", "12.3"))[0].contains("`--size 5x5`"));
    assert!(lines(&format!("{:.<16}\n", "12").repeat(16))[0].contains("`--size` says which"));
    assert!(lines(&format!("{:.<256}", "AB"))[0].contains("for 1 or for 10"));
}

#[test]
fn a_bad_puzzle_is_reported_in_its_place() {
    let grid = laid_out(".", "", "\n");
    let list = |bad: &str| lines(&format!("{LINE}\n{bad}\n{LINE}"));
    let grids = |bad: &str| lines(&format!("{grid}\n\n{bad}\n\n{grid}"));
    for (found, fault) in [
        (list(&LINE[1..]), "f:2: the puzzle has 80 cells, but a 9x9 sudoku has 81"),
        (list(&format!("{},{}", &LINE[1..], LINE.replace('.', "1"))), "f:2: the puzzle has 80"),
        (list(&LINE[..64].replace('9', ".")), "f:2: the puzzle has 64 cells"),
        (list(&LINE.replacen('3', "k", 1)), "f:2: `k`, character 3 of"),
        (list("no puzzle"), "f:2: `no puzzle` is not a puzzle"),
        (list("12345"), "f:2: a lone row of length 5"),
        (list("1"), "f:2: a lone row of length 1"),
        (list(&format!("{LINE} {LINE}")), "f:2: the line has several puzzles"),
        (list("3x3:3e2"), "f:2: the ID has too few cells"),
        (list("99x99:a"), "f:2: a sudoku has from 1 to 16 rows"),
        (list("https://f-puzzles.com/?load=N4Igzgl"), "f:2: the link is damaged"),
        (grids(&grid[10..]), "f:11: the grid has 8 rows of 9 cells"),
        (grids(&grid[..60]), "f:11: the grid has 6 rows of 9 cells"),
        (grids(&grid.replacen("9..", "9.", 1)), "f:12: this row has 8 cells, but others have 9"),
        (grids(&grid.replacen('3', "z", 1)), "f:11: `z` is not a cell"),
        (
            grids(&laid_out("0", ",", "\n").replacen('5', "#DIV/0!", 1)),
            "f:12: `#DIV/0!` is not a cell",
        ),
        (grids("1..5\n....\n....\n...."), "f:11: r1c4 holds 5, but a 4x4 sudoku goes up to 4"),
    ] {
        let is_in_place =
            matches!(&found[..], [a, bad, b] if a == LINE && b == LINE && bad.starts_with(fault));
        assert!(is_in_place, "{fault}: {found:?}");
    }
    let unclosed = format!("[[{}", laid_out("0", ",", "],\n["));
    assert!(matches!(&lines(&unclosed)[..], [fault] if fault.ends_with("the list is not closed")));
    assert_eq!(lines("# nothing\n"), ["f holds no sudoku"]);
}

#[test]
fn what_is_written_reads_back() {
    let mut rng = random::seeded(1);
    for side in (1..=16).cycle().take(260) {
        let mut digit = |_| {
            random::below(&mut rng, 2 * usize::from(side)).saturating_sub(usize::from(side) - 1)
                as u8
        };
        let digits: Vec<u8> = (0..usize::from(side).pow(2)).map(&mut digit).collect();
        for format in FORMATS.iter().filter(|&&it| it != "fpuzzles" && (it != "sdk" || side == 9)) {
            let text = written(format, side, &digits).repeat(2);
            let givens: Vec<_> =
                puzzles(&text).into_iter().map(|puzzle| puzzle.map(|p| p.givens)).collect();
            assert_eq!(givens, vec![Ok(Some(digits.clone())); 2], "{text}");
        }
    }
}

#[test]
fn large_grids_are_read_in_each_alphabet() {
    let expected = format!("G123456789ABCDEF{}", ".".repeat(240));
    for first in ["G123456789abcdef", "F0123456789ABCDE", "PABCDEFGHIJKLMNO"] {
        let grid = format!("{first}\n{}", "................\n".repeat(15));
        assert_eq!(lines(&grid), [&*expected], "{first}");
        let cells = |row: &str| row.chars().map(|c| format!(" {c} |")).collect::<String>();
        let table = each_row(&grid, |_, row| format!("|{}", cells(row))).replace('.', " ");
        assert_eq!(lines(&table), [&*expected], "{table}");
    }
}

#[test]
fn a_solo_id_keeps_its_regions_and_cages() {
    // Two rows of two squares as regions, and a cage for each row.
    let puzzle = puzzles("4jxk:1n2,aaaaaaaaaaaaaaaa,llll").remove(0);
    assert_eq!(puzzle, Err("f:1: the ID has too many walls".into()));
    let puzzle = puzzles("4jxk:1n2,abbbbbbba,l____________,10c10c10c10c").remove(0).unwrap();
    assert_eq!(
        puzzle.layout,
        Some(Layout::Map(vec![0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]))
    );
    let summary = |fixed: &Fixed| match &fixed.place {
        Place::Cells(cells) => {
            format!("{} {} {} {}", fixed.kind.label, fixed.value, cells[0], cells[3])
        }
        Place::Offsets(_) => String::new(),
    };
    let constraints: Vec<_> = puzzle.constraints.iter().take(3).map(summary).collect();
    assert_eq!(constraints, ["diagonal 0 r1c1 r4c4", "diagonal 0 r4c1 r1c4", "cage 10 r1c1 r1c4"]);
}

#[test]
fn links_decompress_as_the_reference_compresses() {
    let mut rng = random::seeded(2);
    for length in (0..200).map(|step| 7 * step) {
        let letters = ['a', 'a', 'a', 'b', '{', 'é', '数', '😀'];
        let kinds = 1 + random::below(&mut rng, letters.len());
        let text: String = (0..length).map(|_| letters[random::below(&mut rng, kinds)]).collect();
        assert_eq!(lz_string::decompress(&lz_str::compress_to_base64(&text), 9999), Some(text));
    }
    assert_eq!(lz_string::decompress(&lz_str::compress_to_base64(&"a".repeat(500)), 400), None);
}

#[test]
fn what_cannot_be_followed_is_refused_by_name() {
    let grid = vec![vec![json!({}); 4]; 4];
    let line = json!([{"lines": [["R1C1", "R1C2"]]}]);
    for (object, fault) in [
        (json!({"grid": grid, "lockout": line}), "the constraint `lockout` is not supported"),
        (json!({"grid": grid, "fog": true}), "the constraint `fog` is not supported"),
        (json!({"grid": grid, "negative": ["quads"]}), "negative constraint `quads`"),
        (json!({"grid": grid, "line": line}), "`--ignore-drawings` reads the puzzle"),
        (json!({"grid": grid, "odd": [{"cell": "R5C1"}]}), "in `odd`: row 5, column 1 is off"),
        (json!({"puzzle": LINE, "cages": [1]}), "`cages` is not supported"),
    ] {
        let found = lines(&object.to_string());
        assert!(found[0].contains(fault), "{found:?}");
    }
}

#[test]
fn xml_that_would_swell_or_recurse_is_refused() {
    let entities = "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>";
    assert!(lines(entities)[0].contains("DTD"));
    for tag in ["<a>", "<a b='/>'>", "<a><!-- </a> -->"] {
        assert!(lines(&tag.repeat(100_000))[0].contains("more than 64 deep"), "{tag}");
    }
}

#[test]
fn empty_rows_and_columns_between_boxes_are_left_out() {
    let spaced = |_, row: &str| format!("{},{},{}", &row[..6], &row[6..12], &row[12..]);
    let columns = each_row(&laid_out("0", ",", "\n"), spaced);
    let band = |index, row: &str| match index {
        3 | 6 => format!(",,,,,,,,,,\n{row}"),
        _ => row.to_owned(),
    };
    assert_eq!(lines(&columns), [LINE]);
    assert_eq!(lines(&each_row(&columns, band)), [LINE]);
}

#[test]
fn a_spreadsheet_error_is_no_comment() {
    let spoilt = laid_out("0", ",", "\n").replacen('0', "#REF!", 1);
    assert_eq!(lines(&spoilt), ["f:1: `#REF!` is not a cell"]);
}

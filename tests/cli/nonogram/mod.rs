//! Nonograms through the command line, the REPL and scripts.

mod gallery;
mod guesses;
mod hooks;

use gridlet_core::{Export, GameKind};
use serde_json::{Value, json};

use crate::support::{Sandbox, corpus};

/// A picture that is neither square nor symmetric, and has an empty row.
const BOAT: &str = ".#...\n.##..\n.....\n##.##\n";
const BOAT_NON: &str = "width 5\nheight 4\nrows\n1\n2\n0\n2,2\ncolumns\n1\n2,1\n1\n1\n1\n";
const FLAG_NON: &str = "width 3\nheight 3\ncolor r #ff0000\ncolor g #0f0\n\
                        rows\n2r,1g\n\n1g,2r\ncolumns\n1r,1g\n1r,1r\n1g,1r\n";

fn boat() -> Value {
    json!([[0, 1, 0, 0, 0], [0, 1, 1, 0, 0], [0, 0, 0, 0, 0], [1, 1, 0, 1, 1]])
}

fn solve(file: impl AsRef<[u8]>) -> Value {
    Sandbox::new().pipe("solve nonogram --json", file).ok().json().remove(0)
}

fn png(width: u32, height: u32, color_at: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: Vec<_> =
        (0..width * height).flat_map(|at| color_at(at % width, at / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

#[test]
fn every_format_gives_the_same_puzzle() {
    let lines = |clues: &[&[u8]]| {
        let counts =
            |clue: &&[u8]| clue.iter().map(|n| format!("<count>{n}</count>")).collect::<String>();
        clues.iter().map(|clue| format!("<line>{}</line>", counts(clue))).collect::<String>()
    };
    let xml = format!(
        "<?xml version=\"1.0\"?>\n<!DOCTYPE pbn SYSTEM \"pbn.dtd\">\n<puzzleset><puzzle>\
         <copyright>&copy; 2000</copyright><clues type=\"rows\">{}</clues>\
         <clues type=\"columns\">{}</clues></puzzle></puzzleset>",
        lines(&[&[1], &[2], &[], &[2, 2]]),
        lines(&[&[1], &[2, 1], &[1], &[1], &[1]]),
    );
    let texts = [
        BOAT_NON,
        &BOAT_NON.replace("\n0\n", "\n\n"),
        &BOAT_NON.replace('\n', "\r\n\r\n").to_uppercase(),
        "My boat\nRows:\n1\n2\n0\n２，２\n\nColumns:\n1\n2 1 # the mast\n1\n1\n1",
        "width 5\nheight 4\ngoal \"01000011000000011011\"",
        &xml,
        "5 4\n1\n2\n0\n2 2\n1\n2 1\n1\n1\n1\n",
        "A boat\n5;4\n1;\n2;\n;\n\"2\";\"2\"\n1;\n2;1\n1;\n1;\n1;\n",
        "4 5\n1\n2\n0\n2 2\n#\n1\n2 1\n1\n1\n1\n",
        "4\n5\n1\n2\n\n2 2\n\n1\n2 1\n1\n1\n1\n",
        "Any text.\n#d\n 0:  white\n a:# black\n: rows\n1a\n2a\n\n2a 2a\n: columns\n1a\n2a 1a\n1a\n1a\n1a\n: end",
        "5x4:1/2.1/1/1/1/1/2//2.2",
        "row_clues = [[1], [2], [], [2, 2]]\ncol_clues = [\n  [1], [2, 1],\n  [1], [1], [1],\n]",
        "P1\n# a boat\n5 4\n01000 01100\n00000 11011",
        BOAT,
        " #\n ##\n\n## ##",
        "-X---\n-XX--\n-----\nXX-XX",
        "01000\n01100\n00000\n11011",
        ",1,,,\n,1,1,,\n,,,,\n1,1,,1,1",
        "A boat\n\n # \n ## // the sail\n \n## ## \n\n",
        "# a boat\n　＃\n　＃＃\n\n＃＃　＃＃",
        "┌─────┐\n│ █   │\n│ ██  │\n│     │\n│██ ██│\n└─────┘",
        "rows = [' #   ', ' ##  ',\n  '     ', '## ##']",
        &format!("{:#}", boat()),
        &BOAT.replace('\n', "\n\n"),
        &format!("12345\n{BOAT}"),
        "Boat,,,,,\n,,,,,\n0,1.0,0,0,0,\n0,1,1,0,0.0,\n,,,,,\n0,0,0,0,0,\n1,1,0,1,1,",
        "# rows = [[2], [1], [], [2, 2]]\nrows = [[1], [2], [], [2, 2]]\n\
         cols = [[1], [2, 1], [1], [1], [1]]",
    ];
    let is_ink = |x, y| boat()[y as usize][x as usize] == 1;
    let binaries = [
        b"P4\n5 4\n\x40\x60\x00\xD8".to_vec(),
        png(5, 4, |x, y| [0, 0, 90, if is_ink(x, y) { 255 } else { 0 }]),
        format!("\u{FEFF}{BOAT_NON}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for file in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(binaries) {
        let answer = solve(&file);
        assert_eq!(
            (&answer["status"], &answer["solution"]),
            (&json!("unique"), &boat()),
            "{}",
            file.escape_ascii()
        );
    }
    assert_eq!(solve("$1\r\n2\r\n\r\n1\r\n1\r\n")["solution"], json!([[1, 0], [1, 0]]));
    assert_eq!(solve("2x2:1/1/1/1,Bc")["solution"], json!([[0, 1], [1, 0]]));
}

#[test]
fn art_that_opens_like_a_size_or_a_rule_is_still_art() {
    for (file, rows) in [
        ("1 1\n1 0\n0 1", json!([[2], [1], [1]])),
        ("1122\n2211", json!([[2, 2], [2, 2]])),
        ("No. 1 of ten\n---\n#-#", json!([[], [1, 1]])),
    ] {
        let puzzles = Sandbox::new().pipe("convert nonogram - --format json", file).ok().json();
        assert_eq!((puzzles.len(), &puzzles[0]["rows"]), (1, &rows), "{file}");
    }
}

#[test]
fn a_line_that_may_or_may_not_be_a_row_of_art_is_refused() {
    let sandbox = Sandbox::new();
    for (file, cause) in [
        ("#.#\n.#.\n\n##.", ":4: this may go on with the picture above"),
        ("#o#\no#o\n###", ":1: `o` is not a cell"),
        ("#.#\nooo\n###", ":2: `o` is not a cell"),
        ("NaN,1,0\n0,1,1", ":1: `NaN` is not a cell"),
        ("[[1, 0],\n [0, 1],\n [1, 1", ":3: the list is not closed"),
        ("#N/A,1,0\n0,1,1", ":1: `#N/A` is not a cell"),
        ("2024\n#.##\n.#..", ":1: these digits may be a title"),
        ("255,0,0\n0,255,0", ":1: colours go from 1 to 16, not 255"),
        ("|   |   |\n|---|---|\n| # |   |\n|   | # |", ":1: this empty header"),
    ] {
        sandbox.pipe("solve nonogram", file).refused(cause);
    }
    sandbox.write("two.txt", format!("{BOAT}\n{BOAT}"));
    assert_eq!(sandbox.run("solve nonogram two.txt --json").ok().json().len(), 2);
    sandbox.run("generate nonogram --from two.txt").refused("two.txt:6: a second picture");
    sandbox.pipe("solve nonogram --size 3x3", BOAT_NON).refused("the puzzle is 5x4, not 3x3");
}

#[test]
fn a_batch_streams_past_the_limit_of_a_whole_file() {
    let padded = format!("{BOAT_NON}# {}\n", "-".repeat(500_000));
    assert_eq!(
        Sandbox::new().pipe("solve nonogram --json", padded.repeat(40)).ok().json().len(),
        40
    );
}

#[test]
fn a_board_of_15x15_has_its_labels_on_top_and_room_for_words_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "bars.txt",
        "#.#.#.#.#.#.#.#\n.#.#.#.#.#.#.#.\n".repeat(2) + "...............\n".repeat(11).as_str(),
    );
    let board = sandbox.run("convert nonogram bars.txt --format text").ok().stdout;
    assert!(board.lines().nth(1).unwrap().ends_with("1 2 3 4 5 6 7 8 9 0 1 2 3 4 5"), "{board}");
    assert!(board.lines().all(|line| line.chars().count() <= 58), "{board}");
}

#[test]
fn colours_hidden_lengths_givens_and_titles_survive_every_writer() {
    let title = "a <b> & \"c\"";
    let file =
        format!("title {title}\n{}givens \"r????????\"\n", FLAG_NON.replace("2r,1g", "?r,1g"));
    let sandbox = Sandbox::new();
    let describe = |file: &str| sandbox.pipe("convert nonogram - --format json", file).ok().json();
    let original = describe(&file);
    assert_eq!(
        (&original[0]["title"], &original[0]["rows"][0]),
        (&json!(title), &json!([null, 1]))
    );
    assert_eq!(solve(&file)["solution"], json!([[1, 1, 2], [0, 0, 0], [2, 1, 1]]));
    for format in ["non", "xml", "id"] {
        let written = sandbox.pipe(&format!("convert nonogram - --format {format}"), &file).ok();
        assert_eq!(describe(&written.stdout), original, "{format}");
    }
    let svg = sandbox.pipe("convert nonogram - --format svg", &file).ok().stdout;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(svg.descendants().any(|node| node.text() == Some(title)));
}

#[test]
fn bad_files_are_refused_with_place_and_cause() {
    let nested = format!("<puzzleset>{}", "<a>".repeat(100_000));
    let mut vast = png(1, 1, |_, _| [0; 4]);
    vast[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    let checksum = crc32fast::hash(&vast[12..29]);
    vast[29..33].copy_from_slice(&checksum.to_be_bytes());
    let cases: [(&[u8], &str); 12] = [
        (b"2 2\n2\n1\n1\n1\n", ":1: the rows fill 3 cells, but the columns fill 2"),
        (b"width 2\nheight 2\nrows\n1\n1\n1\ncolumns\n1\n1", ":3: expected 2 rows, but found 3"),
        (b"width 2\nheight 1\nrows\n1.5\ncolumns\n1\n1", ":4: `1.5` is not the length of a run"),
        (b"width 2\nheight 1\nrows\n2\n", "no `columns` section"),
        (b"2 1\n1 1\n1\n1\n", "the clue of row 1 needs 3 cells, but the line has 2"),
        (b"99999 99999\n1\n", "each side is from 1 to 255"),
        (b"P4\n99999 99999\n", "each side is from 1 to 4096"),
        (&vast, "an image of 65536x65536 is past the limits"),
        (b"<!DOCTYPE p [<!ENTITY a \"b\">]><puzzleset/>", "declares XML entities"),
        (nested.as_bytes(), "more than 32 deep"),
        (b"<puzzleset><puzzle type=\"triddler\"/></puzzleset>", "triddler"),
        (b"hello", "no nonogram in a known format"),
    ];
    for (file, cause) in cases {
        Sandbox::new().pipe("solve nonogram", file).refused(cause);
    }
}

#[test]
fn a_batch_goes_on_after_a_bad_puzzle() {
    let ran = Sandbox::new()
        .pipe("solve nonogram --json", "2x2:1/1/1/1\n2x2:1/1/1\n2x2:2/0/2/0\n1x1:1/1");
    let answers = ran.refused(":2: a 2x2 puzzle has 4 clues, but this has 3").json();
    let statuses: Vec<_> = answers.iter().map(|answer| answer["status"].clone()).collect();
    assert_eq!(statuses, ["multiple", "invalid", "none", "unique"]);
    assert_eq!(answers[0]["differences"], json!(["r1c1", "r1c2", "r2c1", "r2c2"]));
}

#[test]
fn a_wrong_goal_is_reported_and_ignored() {
    let file = format!("{BOAT_NON}goal 11000011000000011011\n");
    let answer = solve(&file);
    assert_eq!((&answer["solution"], answer["warning"].is_string()), (&boat(), true));
    let verdict = Sandbox::new().pipe("check nonogram --json", &file).json().remove(0);
    assert_eq!(verdict["broken"], json!(["row 1", "column 1"]));
}

#[test]
fn generated_puzzles_are_read_back_unique_and_rated_as_asked() {
    let sandbox = Sandbox::new();
    for (game, options, rating) in [
        ("nonogram", "--size 12x7", "line"),
        ("nonogram", "--colors 4 --format xml", "line"),
        ("nonogram", "--difficulty medium", "probing"),
        ("nonogram", "--difficulty hard", "search"),
        ("blotted", "", "line"),
        ("mirrored", "", "line"),
        ("wide-gap", "", "line"),
    ] {
        let made = sandbox.run(&format!("generate {game} --seed 1 --count 2 {options}")).ok();
        let rated = sandbox.pipe(&format!("rate {game} --json"), made.bytes).ok().json();
        assert_eq!(rated.len(), 2);
        assert!(
            rated.iter().all(|it| it["status"] == "unique" && it["rating"] == rating),
            "{game} {options}"
        );
    }
}

#[test]
fn a_picture_becomes_a_puzzle_and_givens_make_it_unique() {
    let sandbox = Sandbox::new();
    let ink = |x: u32, y: u32| [[200, 0, 0, 255], [250, 250, 250, 255]][(x / 8 != y / 8) as usize];
    sandbox.write("diagonal.png", png(24, 24, ink));
    let make = |options: &str| {
        sandbox.run(&format!("generate nonogram --from diagonal.png --size 3x3 {options}")).ok()
    };
    let plain = make("--json");
    assert!(plain.stderr.contains("--givens makes it unique"), "{}", plain.stderr);
    assert_eq!(
        (&plain.json()[0]["status"], &plain.json()[0]["rows"]),
        (&json!("multiple"), &json!([[1], [1], [1]]))
    );
    let given = make("--givens");
    assert!(given.stderr.contains("unique. Cells given away: 2."), "{}", given.stderr);
    let answer = solve(given.bytes);
    assert_eq!(
        (&answer["status"], &answer["solution"]),
        (&json!("unique"), &json!([[1, 0, 0], [0, 1, 0], [0, 0, 1]]))
    );

    sandbox.write(
        "bands.png",
        png(3, 1, |x, _| [[255; 4], [0, 0, 255, 255], [255, 0, 0, 255]][x as usize]),
    );
    let bands = sandbox.run("generate nonogram --from bands.png --colors 5 --json").ok().json();
    assert_eq!(bands[0]["palette"], json!(["#ff0000", "#0000ff"]));
}

#[test]
fn a_range_is_one_turn_and_colours_are_played_by_letter_or_number() {
    let sandbox = Sandbox::new();
    sandbox.write("flag.non", FLAG_NON);
    let replies = sandbox.repl(&[
        "load nonogram flag.non",
        "fill 1 1",
        "fill r1c1-r1c3 a",
        "undo",
        "cross 2 1-3",
        "fill 1 1-2 1",
        "fill 1 3 B",
        "fill 3 1 2",
        "fill 3 2-3 a",
    ]);
    assert!(replies[1]["error"].as_str().unwrap().contains("the colour is missing"));
    assert_eq!(replies[2]["broken"], json!(["row 1", "column 3"]));
    assert_eq!(replies[3]["board"][0], json!([null, null, null]));
    assert_eq!(
        (&replies[8]["state"], &replies[8]["board"]),
        (&json!("won"), &json!([[1, 1, 2], [0, 0, 0], [2, 1, 1]]))
    );
}

#[test]
fn the_challenge_outlives_undo_saves_and_rounds() {
    let sandbox = Sandbox::new();
    sandbox.write("tee.txt", "###\n.#.\n.#.");
    let round = ["new nonogram --from tee.txt --size 3x3", "fill 1 1-3", "fill 2-3 2"];
    let mut lines = vec!["new nonogram --challenge --from tee.txt --size 3x3"];
    lines.extend(["fill 1 1", "undo", "fill 1 1", "fill 3 3", "restart", "save round.json"]);
    lines.extend([
        "new nonogram --casual",
        "restore round.json",
        "fill 1 1",
        "solve",
        "undo",
        "fill 1 2-3",
    ]);
    lines.push("new nonogram --size 7x7");
    (0..5).for_each(|_| lines.extend(round));
    lines.push("new nonogram");
    let replies = sandbox.repl(&lines);
    let scores: Vec<_> = replies.iter().map(|reply| reply["score"].as_i64().unwrap_or(0)).collect();
    assert_eq!(scores[..13], [500, 510, 510, 510, 500, 500, 500, 0, 500, 500, 500, 500, 500]);
    assert_eq!((&replies[10]["wins"], &replies[13]["ok"]), (&json!(0), &json!(false)));
    let [.., last, after] = &replies[..] else { panic!() };
    assert_eq!((&last["score"], &last["challenge_over"]), (&json!(1500), &json!(true)));
    assert!(after["score"].is_null());
}

#[test]
fn a_hinted_cell_earns_nothing_even_after_undo() {
    let sandbox = Sandbox::new();
    sandbox.write("bar.txt", "###\n#..\n#..");
    let new = "new nonogram --challenge --from bar.txt --size 3x3";
    let replies = sandbox.repl(&[new, "cross 3 3", "hint", "undo", "fill 1 1-3", "fill 2 1"]);
    assert_eq!(replies[2]["cells"], json!(["r1c1", "r1c2", "r1c3"]));
    assert_eq!((&replies[4]["score"], &replies[5]["score"]), (&json!(510), &json!(520)));
}

#[test]
fn an_export_has_the_size_that_was_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("fixed.rhai", "nonogram().gap(2).size(7, 9)");
    let export = |what: &str| sandbox.run(&format!("export {what} --format bin")).ok().bytes;
    let tables = |what| Export::open(GameKind::Nonogram, &export(what)).unwrap().tables().to_vec();
    assert_eq!(tables("wide-gap --size 7x9"), tables("fixed.rhai"));
}

#[test]
fn scripts_carry_puzzles_rules_and_scores() {
    let source = r##"
        let v = nonogram().picture("#.. .#. ..#").givens(["r1c1", "r2c2"])
            .hide(|run| run.line == "row").lives(2).points(#{ right: 5, wrong: -1 });
        let g = new_game(v);
        g.cross(1, 2);
        g.fill(1, 3);
        print(`${g.rows[0]} ${g.at(1, 1)} ${g.lives} ${g.score}`);
        g.cross(3, 3);
        print(g.state);
        let g = new_game(nonogram().gap(2).clues([[1, 1]], [1, [], "0", "?"]));
        g.solve();
        print(g.board);
    "##;
    assert_eq!(Sandbox::new().script(source).ok().stdout, "[()] 1 1 4\nlost\n[[1, 0, 0, 1]]\n");
}

#[test]
fn scripts_that_cannot_hold_are_refused_at_the_call() {
    for (calls, cause) in [
        (r#"size(4, 5).symmetry("diagonal")"#, "needs a square size"),
        (r##"gap(2).picture("#.#")"##, "the clue of row 1 needs 4 cells"),
        (r##"picture("#. #")"##, "row 2 has 1 cells, but the first has 2"),
        (r##"picture("#.").givens(".#")"##, "differs from the picture"),
        (r##"picture("#. .#").givens("# ...")"##, "row 1 has 1 cells, but the board is 2x2"),
        (r##"givens("#.")"##, "givens need a `picture` or `clues`"),
        ("hide(|run| run.length)", "expected true or false"),
        ("points(#{ rigth: 1 })", "did you mean `right`"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("bad.rhai", format!("nonogram().{calls}"));
        sandbox.run("generate bad.rhai").refused(cause).refused("bad.rhai:1");
    }
}

/// The runs of each line of `grid`, as the `rows` of a puzzle list them.
fn run_lengths(grid: &[Vec<u8>]) -> Value {
    let runs = |line: &Vec<u8>| {
        line.chunk_by(|a, b| a == b).filter(|run| run[0] > 0).map(<[u8]>::len).collect::<Value>()
    };
    grid.iter().map(runs).collect()
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn the_corpus_gets_its_known_verdicts_and_true_solutions() {
    let (sandbox, table) =
        (Sandbox::new(), std::fs::read_to_string(corpus("nonogram/expected.tsv")).unwrap());
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let rows: Vec<_> = rows.collect();
    let mut files: Vec<_> =
        rows.iter().map(|row| corpus("nonogram").join(row[0].split('#').next().unwrap())).collect();
    files.dedup();
    let run = |arguments: &str| {
        let output = sandbox.command(arguments).args(&files).output().unwrap();
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    };
    let (answers, puzzles): (Vec<Value>, Vec<Value>) =
        (run("solve nonogram --json --time 600"), run("convert nonogram --format json"));
    assert_eq!((answers.len(), puzzles.len()), (rows.len(), rows.len()));
    for ((row, answer), puzzle) in rows.iter().zip(answers).zip(puzzles) {
        assert_eq!(
            answer["status"],
            if row[3] == "1" { "unique" } else { "multiple" },
            "{}",
            row[0]
        );
        let grid: Vec<Vec<u8>> = serde_json::from_value(answer["solution"].clone()).unwrap();
        let turned: Vec<_> =
            (0..grid[0].len()).map(|at| grid.iter().map(|row| row[at]).collect()).collect();
        assert_eq!(format!("{}x{}", turned.len(), grid.len()), row[1]);
        assert_eq!(
            (&run_lengths(&grid), &run_lengths(&turned)),
            (&puzzle["rows"], &puzzle["columns"])
        );
    }
}

#[test]
#[ignore = "needs GRIDLET_CORPUS"]
fn the_sample_of_every_format_is_read() {
    let sandbox = Sandbox::new();
    for entry in std::fs::read_dir(corpus("nonogram/formats")).unwrap() {
        let path = entry.unwrap().path();
        let status = match path.file_name().unwrap().to_str().unwrap() {
            name if name.starts_with("triddler") => "invalid",
            "made-unsolvable.nin" => "none",
            "made-two-solutions.nin" | "taai-crlf.txt" => "multiple",
            _ => "unique",
        };
        let answers = sandbox.pipe("solve nonogram --json", std::fs::read(&path).unwrap()).json();
        assert!(
            !answers.is_empty() && answers.iter().all(|answer| answer["status"] == status),
            "{path:?}"
        );
    }
}

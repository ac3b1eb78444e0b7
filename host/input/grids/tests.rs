use super::*;
use crate::input::Input;

fn read(text: &str) -> Vec<Result<String, String>> {
    let is_cell = |word: &str| matches!(word, "." | "0" | "1" | "2" | "3" | "4");
    let lines = Input::from_bytes("file", text).lines();
    let mut grids = Grids::new(lines, GridSyntax { is_cell, run_together: true });
    let spell = |grid: Grid| {
        let cell = |cell: &String| {
            if cell.is_empty() || cell == "." { "0".into() } else { cell.clone() }
        };
        grid.rows
            .iter()
            .map(|row| row.iter().map(cell).collect())
            .collect::<Vec<String>>()
            .join("/")
    };
    std::iter::from_fn(|| grids.next_grid().unwrap())
        .map(|grid| grid.map(spell).map_err(|error| error.to_string()))
        .collect()
}

#[test]
fn every_layout_gives_the_same_grid() {
    for text in [
        "1200\n0340",
        "Puzzle 1 (hard)\n\n# a comment\n1 2 . .  // another\n. 3 4 .\n",
        "1,2,,\n,3,4,",
        "\"1\";\"2\";\"\";\"\"\n\"\";\"3\";\"4\";\"\"",
        "1\t2\t\t\n\t3\t4\t",
        "| a | b | c | d |\n|---|---|---|---|\n| 1 | 2 |   |   |\n|   | 3 | 4 |   |",
        "|   |   |   |   |\n|---|---|---|---|\n| 1 | 2 | . | . |\n| . | 3 | 4 | . |",
        "+-----+-----+\n| 1 2 | . . |\n| . 3 | 4 . |\n+-----+-----+",
        "╔═══╤═══╦═══╤═══╗\n║ 1 │ 2 ║   │   ║\n╟───┼───╫───┼───╢\n║   │ 3 ║ 4 │   ║",
        " 1 | 2 |   |\n---+---+---+---\n   | 3 | 4 |   ",
        "1.0,2.0,,0.0\n0.0,3.0,4.0,",
        "1E+00,2E+00,0E+00,0E+00\n0,3,4,0",
        "1.0e+00 2.0e+00 0.0e+00 0.0e+00\n0.00 3.00 4.00 0.00",
        "[\n [\n  1,\n  2,\n  0,\n  0\n ],\n [\n  0,\n  3,\n  4,\n  0\n ]\n]",
        "array([[1, 2, 0,\n        0],\n       [0, 3, 4,\n        0]])",
        "array([1, 2, 0, 0,\n       0, 3, 4, 0])",
        "a = np.array([[1, 2, 0, 0], [0, 3, 4, 0]], dtype=int)",
        "grid := [2][4]int{{1, 2, 0, 0},\n {0, 3, 4, 0}}",
        "[[1. 2. 0. 0.]\n [0. 3. 4. 0.]]",
        "12|..\n--+--\n.3|4.",
        "１，２，０，０\n０　３　４　０",
        "board = [[1, 2, 0, 0], [0, 3, 4, 0]]",
        "int grid[2][4] = {\n  {1, 2, 0, 0},\n\n  {0, 3, 4, 0},\n};",
        "let grid: [[u8; 4]; 2] = [[1, 2, 0, 0], [0, 3, 4, 0]];",
        "let grid = vec![vec![1, 2, 0, 0], vec![0, 3, 4, 0]];",
        "array([[1, 2, 0, 0],\n       [0, 3, 4, 0]], dtype=int8)",
        "array([[1, 2, 0, 0], [0, 3, 4, 0]], dtype=int8)",
        "[[1 2 0 0]\n [0 3 4 0]]",
        "rows = [\"12..\", \".34.\"]",
        "[['1','2','.','.'],['.','3','4','.']]",
    ] {
        assert_eq!(read(text), [Ok("1200/0340".into())], "{text}");
    }
}

#[test]
fn an_empty_header_over_empty_cells_is_a_row_only_if_the_size_says_so() {
    let text = "|   |   |\n|:-:|:-:|\n| 1 |   |\n|   | 2 |";
    assert!(read(text)[0].as_ref().is_err_and(|error| error.starts_with("file:1: this empty")));
    for height in [2, 3] {
        let syntax = GridSyntax { is_cell: |word| word.len() == 1, run_together: false };
        let mut grids = Grids::new(Input::from_bytes("file", text).lines(), syntax);
        grids.expect(move |_, rows| rows == height);
        assert_eq!(grids.next_grid().unwrap().unwrap().unwrap().rows.len(), height);
    }
}

#[test]
fn a_spoilt_first_row_is_neither_title_nor_comment() {
    for word in ["NaN", "#N/A", "#DIV/0!"] {
        let error = format!("file:1: `{word}` is not a cell");
        assert_eq!(read(&format!("{word},0,0\n1,2,3")), [Err(error)]);
    }
}

#[test]
fn a_bad_grid_is_reported_in_its_place() {
    assert_eq!(
        read("12\n345\n\n1234\n12\n\n12\n34"),
        [
            Err("file:2: `5` is not a cell".into()),
            Err("file:5: this row has 2 cells, but the first has 4".into()),
            Ok("12/34".into())
        ]
    );
}

#[test]
fn a_list_that_was_cut_short_is_refused() {
    let syntax = GridSyntax { is_cell: |word| word.len() == 1, run_together: false };
    let mut grids = Grids::new(Input::from_bytes("file", "[[1, 2],\n [3, ").lines(), syntax);
    assert_eq!(grids.next_grid().unwrap_err().to_string(), "file:2: the list is not closed");
}

#[test]
fn where_a_hash_is_a_cell_a_row_with_a_slip_is_no_comment() {
    let syntax = GridSyntax { is_cell: |word| matches!(word, "#" | "."), run_together: true };
    let read = |text| {
        Grids::new(Input::from_text("file", text).lines(), syntax).next_grid().unwrap().unwrap()
    };
    for text in ["#O#\n#.#", "# O #\n# . #", "#.#\n#O#"] {
        assert!(read(text).unwrap_err().to_string().ends_with("`O` is not a cell"), "{text}");
    }
    assert_eq!(read("# a boat\n#.#  # the mast\n###").unwrap().rows.len(), 2);
}

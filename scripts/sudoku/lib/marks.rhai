// Kinds of clue on a cell or between two. Each function returns a kind for `clue` or `clues`.

/// The two digits differ by `gap`, which is 1 in kropki.
fn white_dot(gap) {
    #{
        label: if gap == 1 { "white dot" } else { `white dot ${gap}` },
        shape: "edge",
        style: "white dot",
        relate: |a, b| abs(a - b) == gap,
    }
}

/// One digit is the other times `ratio`, which is 2 in kropki.
fn black_dot(ratio) {
    #{
        label: if ratio == 2 { "black dot" } else { `black dot ${ratio}` },
        shape: "edge",
        style: "black dot",
        relate: |a, b| a == ratio * b || b == ratio * a,
    }
}

/// The two digits add up to 10.
fn x() {
    #{ label: "X", shape: "edge", style: "X", relate: |a, b| a + b == 10 }
}

/// The two digits add up to 5.
fn v() {
    #{ label: "V", shape: "edge", style: "V", relate: |a, b| a + b == 5 }
}

/// The first digit is greater than the second.
fn greater_than() {
    #{ label: "inequality", shape: "edge", style: ">", relate: |a, b| a > b }
}

/// The two cells hold the same digit.
fn twins() {
    #{ label: "clone", relate: |a, b| a == b }
}

/// The cell holds one of the `digits`.
fn one_of(digits) {
    #{ label: digits.reduce(|label, digit| `${label} ${digit}`, "choice of"), candidates: digits }
}

/// The cell holds an odd digit.
fn odd() {
    #{ label: "odd cell", shape: "cell", candidates: |digit| digit % 2 == 1 }
}

/// The cell holds an even digit.
fn even() {
    #{ label: "even cell", shape: "cell", style: "square", candidates: |digit| digit % 2 == 0 }
}

// `holds` is true of the cell and each neighbour that is not among those that are marked `alike`.
fn extreme(label, style, alike, holds) {
    let rules = |cells, board| {
        let all = [];
        for step in [[-1, 0], [0, -1], [0, 1], [1, 0]] {
            let other = [cells[0][0] + step[0], cells[0][1] + step[1]];
            if other in board.cells && other !in alike { all.push(sudoku().relate(cells[0], other, holds)); }
        }
        all
    };
    #{ label: label, shape: every_cell(), style: style, rules: rules }
}

// A shape for rules that go by where their one cell lies.
fn every_cell() {
    |board| board.cells
}

/// The digit is less than its neighbours, apart from those in the cells `alike`, each as `[row, column]`.
fn minimum(alike) {
    extreme("minimum", "<", alike, |a, b| a < b)
}

/// The digit is greater than its neighbours, apart from those in the cells `alike`, each as `[row, column]`.
fn maximum(alike) {
    extreme("maximum", ">", alike, |a, b| a > b)
}

// The digit in the cell says where in its house, `house_of(cell, board)`, the cell's own place is written.
fn indexer(label, house_of) {
    let rules = |cells, board| {
        let house = house_of.call(cells[0], board);
        let target = house.index_of(cells[0]) + 1;
        // The state counts down to the one cell that holds the target.
        let step = |left, digit| switch left {
            -1 => if digit > 0 { digit },
            1 => if digit == target { 0 },
            _ => if digit != target { max(left - 1, 0) },
        };
        sudoku().line([cells[0]] + house, #{ start: -1, step: step, accept: |left| left == 0 })
    };
    #{ label: label, shape: every_cell(), style: "shade", rules: rules }
}

/// The digit says in which column its row has the number of this column, as in 1-5-9 sudoku.
fn column_indexer() {
    indexer("column indexer", |cell, board| {
        let row = [];
        for column in 1..=board.width { row.push([cell[0], column]); }
        row
    })
}

/// The digit says in which row its column has the number of this row.
fn row_indexer() {
    indexer("row indexer", |cell, board| {
        let column = [];
        for row in 1..=board.height { column.push([row, cell[1]]); }
        column
    })
}

/// The digit says at which place its box has the number of this place, both in reading order.
fn box_indexer() {
    indexer("box indexer", |cell, board| {
        let region = [];
        for other in board.cells {
            if board.regions[other[0] - 1][other[1] - 1] == board.regions[cell[0] - 1][cell[1] - 1] { region.push(other); }
        }
        region
    })
}

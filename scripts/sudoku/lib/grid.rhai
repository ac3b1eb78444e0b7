// Rules of the whole grid. Each function returns a variant, to use as it is or with `and`.

/// The digits of a long diagonal differ: the `rising` one from the bottom left, or the other.
fn diagonal(rising) {
    let cells = |side| {
        let all = [];
        for column in 1..=side { all.push([if rising { side + 1 - column } else { column }, column]); }
        all
    };
    sudoku().distinct(cells).label("diagonal").style("line")
}

/// Digits a knight's move apart differ.
fn anti_knight() {
    sudoku().relate_all([[1, 2], [2, 1], [1, -2], [2, -1]], |a, b| a != b).label("knight's move rule")
}

/// Digits in cells that share a corner differ. Cells that share a side share a row or a column already.
fn anti_king() {
    sudoku().relate_all([[1, 1], [1, -1]], |a, b| a != b).label("king's move rule")
}

/// Digits in cells that share a side never differ by 1.
fn non_consecutive() {
    sudoku().relate_all([[0, 1], [1, 0]], |a, b| abs(a - b) != 1).label("non-consecutive rule")
}

/// A digit is never that many steps, along rows and columns, from the same digit.
fn anti_taxicab() {
    sudoku().rules("taxicab rule", |board| board.digits.map(|distance| {
        let offsets = [];
        for step in 0..distance { offsets += [[step, distance - step], [distance - step, -step]]; }
        if distance > 0 { sudoku().relate_all(offsets, |a, b| a != distance || b != distance) }
    }))
}

// The cells of a rectangle.
fn block(top, left, width, height) {
    let cells = [];
    for row in top..top + height {
        for column in left..left + width { cells.push([row, column]); }
    }
    cells
}

/// The digits differ in each window of this size. Windows lie one cell from the edge and from each other.
fn windoku(width, height) {
    sudoku().rules(|board| {
        let all = [];
        for top in range(2, board.height - height + 1, height + 1) {
            for left in range(2, board.width - width + 1, width + 1) {
                all.push(sudoku().distinct(block(top, left, width, height)).label("window").style("shade"));
            }
        }
        all
    })
}

// The cells of each row, of each column, and of each box or region.
fn houses(board) {
    let all = [[], [], []];
    for cell in board.cells {
        let region = board.regions[cell[0] - 1][cell[1] - 1];
        for (number, family) in if region == () { cell } else { cell + [region] } {
            all[family].pad(number, []);
            all[family][number - 1].push(cell);
        }
    }
    all.map(|family| family.filter(|house| house != []))
}

/// The digits differ at each place of the boxes or regions: in their first cells, their second, and so on.
fn disjoint_groups() {
    sudoku().rules("disjoint group", |board| {
        let groups = [];
        for region in houses(board)[2] {
            groups.pad(region.len(), []);
            for (cell, place) in region { groups[place].push(cell); }
        }
        groups.map(|group| sudoku().distinct(group))
    })
}

// Every square of four cells holds a digit of each class, which `class_of` numbers from 0 to 2.
fn in_every_square(label, class_of) {
    let machine = #{ start: 0, step: |seen, digit| seen | 1 << class_of.call(digit), accept: |seen| seen == 7 };
    sudoku().rules(label, |board| {
        let all = [];
        let is_whole = board.cells.len() == board.width * board.height;
        for cell in board.cells {
            let square = block(cell[0], cell[1], 2, 2);
            let fits = cell[0] < board.height && cell[1] < board.width;
            for corner in if is_whole { [] } else { square } { fits = fits && corner in board.cells; }
            if fits { all.push(sudoku().line(square, machine)); }
        }
        all
    })
}

/// Every square of four cells holds a low, a middle and a high digit: one each of 123, 456 and 789.
fn global_entropy() {
    in_every_square("low, middle and high in every square", |digit| if digit < 4 { 0 } else if digit < 7 { 1 } else { 2 })
}

/// Every square of four cells holds one each of 147, 258 and 369.
fn global_mod() {
    in_every_square("147, 258 and 369 in every square", |digit| digit % 3)
}

/// Every 5 has a 1 directly above it or a 9 directly below it.
fn dutch_flatmates() {
    let step = |above, digit| if above != "lone 5" || digit == 9 {
        if digit == 1 { "1" } else if digit == 5 && above != "1" { "lone 5" } else { "" }
    };
    let machine = #{ start: "", step: step, accept: |last| last != "lone 5" };
    sudoku().rules("Dutch flatmates", |board| houses(board)[1].map(|column| sudoku().line(column, machine)))
}

/// The largest of the rows, columns and regions all hold the same digits, where there are more to choose from.
fn same_houses() {
    same_houses_with([])
}

// The same, where `more` lists the cells of further regions.
fn same_houses_with(more) {
    sudoku().rules("same digits in each house", |board| {
        let all = houses(board).reduce(|all, family| all + family, more);
        let size = all.reduce(|size, house| max(size, house.len()), 0);
        all.retain(|house| house.len() == size);
        let pairs = [];
        for (house, index) in if size < board.digits.len() { all } else { [] } {
            for other in all.extract(0, index) { pairs.push(sudoku().same_digits(house, other)); }
        }
        pairs
    })
}

/// With one digit more than the side, from 0: each row, column and box holds a 0 and lacks one other digit.
/// No two houses of a sort lack the same, and the three houses of a 0 lack three different ones.
fn doppelganger() {
    sudoku().rules("doppelganger", |board| {
        let names = ["row_lacks", "column_lacks", "box_lacks"];
        let all = [];
        for (family, sort) in houses(board).filter(|family| family != []) {
            let name = names[sort];
            all.push(sudoku().hidden(name, family.len()).distinct(name).candidates(name, |digit| digit != 0));
            for (house, index) in family { all.push(sudoku().distinct(house + [[name, 1, index + 1]])); }
        }
        for cell in board.cells {
            let region = board.regions[cell[0] - 1][cell[1] - 1];
            let lacked = [[names[0], 1, cell[0]], [names[1], 1, cell[1]]];
            if region != () { lacked.push([names[2], 1, region]); }
            all.push(sudoku().either([sudoku().candidates(cell, |digit| digit != 0), sudoku().distinct(lacked)]));
        }
        all
    })
}

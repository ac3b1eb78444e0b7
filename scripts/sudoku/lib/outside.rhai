// Kinds of clue that stand outside the grid and look in. Each function returns a kind for `clue` or
// `clues`. But for the little killer, the cells are a row or a column, whose digits differ.

/// The digits along the diagonal, which may repeat, add up to the number.
fn little_killer() {
    #{ label: "little killer", shape: "diagonal", sum: true }
}

/// The digits between the lowest and the highest of the grid add up to the number.
fn sandwich() {
    #{ label: "sandwich", shape: "lane", sandwich: true }
}

/// The first digit says how many digits, itself included, add up to the number.
fn x_sum() {
    let numbered = |cells, total, board| {
        let options = [];
        for length in max(board.lowest, 1)..=min(board.highest, cells.len()) {
            options.push(sudoku().candidates(cells[0], [length]).cage(cells.extract(0, length), total));
        }
        sudoku().either(options)
    };
    #{ label: "X-sum", shape: "side", numbered: numbered }
}

/// The number counts the digits that are higher than all before them. A 0 is no building.
fn skyscraper() {
    // The state is the highest so far, and how many are seen.
    let step = |view, digit| if digit > view[0] { [digit, view[1] + 1] } else if digit < view[0] || digit == 0 { view };
    #{ label: "skyscraper clue", shape: "side", line: #{ start: [0, 0], step: step, value: |view| view[1] } }
}

/// The number is the first digit that is lower than one before it.
fn hidden_skyscraper() {
    // The state is the last digit, until it is the hidden one in an array.
    let step = |last, digit| if type_of(last) == "array" { last } else if digit < last { [digit] } else if digit > last { digit };
    let value = |last| if type_of(last) == "array" { last[0] };
    #{ label: "hidden skyscraper", shape: "side", line: #{ start: -1, step: step, value: value } }
}

/// The first digit says in which cell the number is.
fn numbered_room() {
    let numbered = |cells, number, board| {
        let options = [];
        for place in max(board.lowest, 1)..=min(board.highest, cells.len()) {
            options.push(sudoku().candidates(cells[0], [place]).sum(cells[place - 1], number));
        }
        sudoku().either(options)
    };
    #{ label: "numbered room", shape: "side", numbered: numbered }
}

// For each side of the grid, its rows or columns as they are read from there.
fn sides(board) {
    let all = [[], [], [], []];
    for lane in 1..=board.width {
        for side in 0..4 {
            let cells = [];
            for step in 1..=board.width {
                let along = if side % 2 == 0 { step } else { board.width + 1 - step };
                cells.push(if side < 2 { [lane, along] } else { [along, lane] });
            }
            all[side].push(cells);
        }
    }
    all
}

// A cell of each array in turn.
fn interleaved(first, second) {
    let all = [];
    for (cell, index) in first { all += [cell, second[index]]; }
    all
}

// As `interleaved`, in words, for `cells` and a row or a column from `side`. `#` stands for its number.
fn beside_rival(cells, side) {
    let names = "";
    for (cell, index) in cells {
        let along = if side % 2 == 0 { index + 1 } else { cells.len() - index };
        names += if side < 2 { ` r${cell[0]}c${cell[1]} r#c${along}` } else { ` r${cell[0]}c${cell[1]} r${along}c#` };
    }
    names
}

// A machine that reads whether a rival is the lesser, as `lesser` or the next digit, and then a number
// and its rival, a digit of each in turn. A rival with another first digit is none. The state is that
// answer, whether the digits are the first, and the number's digit; or `true` once all is well.
fn ranking(lesser, may_tie) {
    let step = |state, digit| switch if state == true { -1 } else { state.len() } {
        -1 => true,
        0 => if digit <= lesser + 1 { [digit == lesser, true] },
        2 => state + [digit],
        _ => if digit == state[2] { [state[0], false] } else if state[1] || (digit < state[2]) == state[0] { true },
    };
    #{ start: [], step: step, accept: |state| state == true || may_tie && state.len() == 2 && !state[0] }
}

/// Read as numbers from all four sides, the rows and columns are ranked from 1 up, and the clue is this
/// one's rank. Unless it `may_tie`, no other is equal to it.
fn full_rank(may_tie) {
    // One number from each side starts with each digit, so the rank is a first digit and a place among four.
    let numbered = |cells, rank, board| {
        if board.width != board.height || board.width != board.digits.len() { throw "ranks need a Latin square"; }
        if cells.len() != board.width { throw "a rank is that of a whole row or column"; }
        if type_of(rank) == "string" { throw "the generator cannot place a rank; fix one with `clue`"; }
        let own = if cells[0][0] == cells[-1][0] { if cells[0][1] == 1 { 0 } else { 1 } } else if cells[0][0] == 1 { 2 } else { 3 };
        let first = board.lowest + (rank - 1) / 4;
        let answers = `ranks beside ${cells[0]} ${cells[-1]}`;
        let machine = ranking(board.lowest, may_tie);
        let all = [sudoku().hidden(answers, 3).candidates(cells[0], |digit| digit == first)];
        let asked = [];
        for side in 0..4 {
            if side == own { continue; }
            asked.push([answers, 1, asked.len() + 1]);
            let names = beside_rival(cells, side);
            for lane in 1..=board.width {
                let own_names = names;
                own_names.replace("#", `${lane}`);
                all.push(sudoku().line([asked[-1], own_names], machine));
            }
        }
        all + [sudoku().count(asked, [board.lowest], (rank - 1) % 4)]
    };
    #{ label: "full rank", style: "outside", numbered: numbered }
}

/// A rule of the whole grid: no two rows or columns are the same number, read from any side.
fn no_rank_ties() {
    // The state is the digit that waits for its counterpart, -1 if none does, or `true` once two differ.
    let step = |held, digit| if held == true { true } else if held < 0 { digit } else if held == digit { -1 } else { true };
    let differ = #{ start: -1, step: step, accept: |held| held == true };
    sudoku().rules("no ties in rank", |board| {
        let all = [];
        let sides = sides(board);
        // Reading both from their other ends would compare the same cells again.
        for pair in [[0, 1], [0, 2], [0, 3], [2, 3]] {
            for first in sides[pair[0]] {
                for second in sides[pair[1]] { all.push(sudoku().line(interleaved(first, second), differ)); }
            }
        }
        all
    })
}

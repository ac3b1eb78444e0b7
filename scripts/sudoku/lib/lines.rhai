// Kinds of clue along a line. Each function returns a kind for `clue` or `clues`, to which `+` adds such
// fields as `count`. The shipped variants and the file readers take their meaning from here.

/// Digits rise from the bulb.
fn thermometer() {
    #{ label: "thermometer", shape: "line", style: "thermometer", relate: |a, b| a < b }
}

/// Digits rise from the bulb, or stay the same.
fn slow_thermometer() {
    #{ label: "slow thermometer", shape: "line", style: "thermometer", relate: |a, b| a <= b }
}

/// Neighbours on the line differ by `gap` or more: 5 for German whispers, and 4 for Dutch ones.
fn whispers(gap) {
    #{ label: "whisper line", shape: "line", relate: |a, b| abs(a - b) >= gap }
}

/// The line holds a run of consecutive digits, in any order.
fn renban() {
    // The digits come in rising order.
    #{ label: "renban line", shape: "line", digit_set: |digits| digits[-1] - digits[0] == digits.len() - 1 }
}

/// No two digits of the line are equal or consecutive.
fn nabner() {
    all_pairs("nabner line", |a, b| abs(a - b) > 1)
}

/// `holds(a, b)` is true of each digit on the line and the next.
fn pairs(label, holds) {
    #{ label: label, shape: "line", relate: holds }
}

/// `holds(a, b)` is true of every two digits on the line.
fn all_pairs(label, holds) {
    let rules = |cells, board| {
        // Where the digits must differ, listing their sets says more than the pairs do one by one.
        if cells.len() > 2 && !board.digits.some(|digit| holds.call(digit, digit)) {
            return sudoku().digit_set(cells, |digits| {
                for (a, index) in digits {
                    for b in digits.extract(index + 1) {
                        if !holds.call(a, b) { return false; }
                    }
                }
                true
            });
        }
        let all = [];
        for (a, index) in cells {
            for b in cells.extract(index + 1) { all.push(sudoku().relate(a, b, holds)); }
        }
        all
    };
    #{ label: label, shape: "line", rules: rules }
}

// The same by a table, in which `followers[a]` lists the digits that may follow `a`.
fn all_listed_pairs(label, followers) {
    all_pairs(label, |a, b| b in followers[a])
}

// The classes of the digits repeat along the cells, with `period` different ones in turn.
fn in_turn(cells, period, class_of) {
    let differ = |a, b| class_of.call(a) != class_of.call(b);
    let agree = |a, b| class_of.call(a) == class_of.call(b);
    let all = [];
    for (cell, index) in cells {
        for (other, gap) in cells.extract(index + 1, period) {
            all.push(sudoku().relate(cell, other, if gap + 1 < period { differ } else { agree }));
        }
    }
    all
}

/// Every `modulus` cells in a row leave different remainders by it: for 3, one each of 147, 258 and 369.
fn modular(modulus) {
    #{ label: `modular line ${modulus}`, shape: "line", rules: |cells| in_turn(cells, modulus, |digit| digit % modulus) }
}

/// Every three cells in a row hold a low, a middle and a high digit: one each of 123, 456 and 789.
fn entropic() {
    let rules = |cells, board| {
        let third = (board.digits.len() + 1) / 3;
        let middle = board.lowest + third;
        let high = board.highest - third + 1;
        in_turn(cells, 3, |digit| if digit < middle { 0 } else if digit < high { 1 } else { 2 })
    };
    #{ label: "entropic line", shape: "line", rules: rules }
}

// The arrays of cells in `parts` all have one sum. A lone cell is that sum, which says the most.
fn balanced(parts) {
    let pivots = parts.filter(|part| part.len() == 1).extract(0, 1);
    let all = [];
    for (part, index) in parts {
        for other in if pivots == [] { parts.extract(0, index) } else { pivots } {
            let weights = [];
            weights.pad(other.len(), -1);
            if part != other { all.push(sudoku().sum(other + part, weights + [1], 0)); }
        }
    }
    all
}

/// The cells fall into parts of these `lengths`, which all have the same sum.
fn equal_sums(lengths) {
    let rules = |cells| {
        let parts = [];
        for length in lengths { parts.push(cells.drain(0, length)); }
        balanced(parts)
    };
    #{ label: lengths.reduce(|label, length| `${label} ${length}`, "equal sums of"), rules: rules }
}

/// The borders of the regions cut the line into parts, which all have the same sum.
fn region_sum() {
    let rules = |cells, board| {
        let parts = [];
        let last = -1;
        for cell in cells {
            let region = if cell.len() == 2 { board.regions[cell[0] - 1][cell[1] - 1] };
            if region == last { parts[-1].push(cell); } else { parts.push([cell]); }
            last = region;
        }
        balanced(parts)
    };
    #{ label: "region sum line", style: "line", rules: rules }
}

// A line whose ends differ by `gap` or more, and whose other digits `fit(digit, low, high)` those ends.
fn ended(label, gap, fit) {
    let step = |ends, digit| switch ends.len() {
        0 => [digit],
        1 => if abs(ends[0] - digit) >= gap { [min(ends[0], digit), max(ends[0], digit)] },
        _ => if fit.call(digit, ends[0], ends[1]) { ends },
    };
    let rules = |cells| if cells.len() > 1 {
        sudoku().line([cells[-1]] + cells.extract(0, cells.len() - 1), #{ start: [], step: step })
    };
    #{ label: label, shape: "line", style: "ringed line", rules: rules }
}

/// The digits along the line lie strictly between those at its two ends.
fn between() {
    ended("between line", 0, |digit, low, high| low < digit && digit < high)
}

/// The two ends differ by `gap` or more, and the other digits are above both or below both.
fn lockout(gap) {
    ended(`lockout line ${gap}`, max(gap, 1), |digit, low, high| digit < low || high < digit)
}

// The two cells at each distance from the middle.
fn mirrored(cells) {
    let all = [];
    for index in 0..cells.len() / 2 { all.push([cells[index], cells[-1 - index]]); }
    all
}

/// The line reads the same from both ends.
fn palindrome() {
    let rules = |cells| mirrored(cells).map(|pair| sudoku().same_digits(pair[0], pair[1]));
    #{ label: "palindrome", shape: "line", rules: rules }
}

/// Every two digits at one distance from the middle have the same sum, which a middle cell holds.
fn zipper() {
    let rules = |cells| balanced(mirrored(cells) + if cells.len() % 2 == 1 { [[cells[cells.len() / 2]]] } else { [] });
    #{ label: "zipper line", shape: "line", rules: rules }
}

// A machine that cuts its digits into parts which each make `total`.
fn cutting(total) {
    let step = |sum, digit| if sum + digit == total { 0 } else if sum + digit < total { sum + digit };
    #{ start: 0, step: step, accept: |sum| sum == 0 }
}

/// The line can be cut into parts that each add up to `total`.
fn sum_line(total) {
    #{ label: `line of ${total}s`, shape: "line", line: cutting(total) }
}

/// The same for a line whose last cell joins its first, so that a part may run across.
fn sum_loop(total) {
    let rules = |cells, board| {
        let cuts = [];
        // Without a 0, no part has more cells than its total.
        for cut in 0..if board.lowest > 0 { min(total, cells.len()) } else { cells.len() } {
            cuts.push(sudoku().line(cells.extract(cut) + cells.extract(0, cut), cutting(total)));
        }
        sudoku().either(cuts)
    };
    #{ label: `loop of ${total}s`, style: "line", rules: rules }
}

/// The digits along the arrow add up to the digit in its circle, and may repeat.
fn arrow() {
    // The circle counts against the rest, for a total of 0.
    #{ label: "arrow", shape: "line", style: "arrow", sum: #{ weights: [-1, 1], shown: false } }
}

/// The digits at the two ends add up to the same as those between them.
fn double_arrow() {
    let rules = |cells| {
        let between = cells.extract(1, cells.len() - 2);
        sudoku().sum([cells[0], cells[-1]] + between, if between == [] { [-1] } else { [-1, -1, 1] }, 0)
    };
    #{ label: "double arrow", shape: "line", style: "ringed line", rules: rules }
}

/// The first `size` cells, two or three, are read as one number, to which the rest add up.
fn pill_arrow(size) {
    let rules = |cells, board| [
        sudoku().sum(cells, [-100, -10, -1, 1].extract(3 - size, cells.len()), 0),
        if board.highest > 9 { sudoku().candidates(cells.extract(1, size - 1), |digit| digit <= 9) },
    ];
    #{ label: `arrow with a pill of ${size}`, shape: "line", style: `pill of ${size}`, rules: rules }
}

/// The first digit comes again, as many cells past the second as the second digit says.
fn value_indexing() {
    let rules = |cells, board| {
        let options = [];
        for (cell, index) in cells.extract(2, board.highest) {
            options.push(sudoku().candidates(cells[1], |digit| digit == index + 1).same_digits(cells[0], cell));
        }
        sudoku().either(options)
    };
    #{ label: "indexing arrow", shape: "line", style: "arrow", length: 4..=6, rules: rules }
}

/// The digits, read in order, match a regular expression.
fn regex(pattern) {
    #{ label: `line matching ${pattern.sub_string(0, 200)}`, shape: "line", line: pattern }
}

/// A state machine accepts the digits in order. With `steps` for `step`, it may branch.
fn automaton(label, machine) {
    #{ label: label, shape: "line", line: machine }
}

// Kinds of clue on a set of cells, in any order. Each function returns a kind for `clue` or `clues`.

/// The digits differ, and add up to the cage's number.
fn killer() {
    #{ label: "cage", shape: "cage", cage: true }
}

/// The digits differ.
fn all_different() {
    #{ label: "cage", shape: "cage", distinct: true }
}

/// The digits, which may repeat, add up to the cage's number.
fn plus() {
    #{ label: "plus", shape: "cage", sum: true }
}

/// The digits, each times its weight, add up to the clue's number.
fn weighted_sum(weights) {
    let label = `sum weighted ${weights}`;
    #{ label: if label.len() < 200 { label } else { "weighted sum" }, sum: #{ weights: weights } }
}

/// The two digits differ by the cage's number.
fn minus() {
    #{ label: "minus", shape: "cage", length: 2, digit_set: |digits| digits[1] - digits[0] }
}

/// The digits, which may repeat, multiply to the cage's number.
fn times() {
    #{ label: "times", shape: "cage", line: #{ start: 1, step: |product, digit| product * digit, value: |product| product } }
}

/// The greater digit is the lesser times the cage's number.
fn divide() {
    let quotient = |digits| if digits[0] > 0 && digits[1] % digits[0] == 0 { digits[1] / digits[0] };
    #{ label: "divide", shape: "cage", length: 2, digit_set: quotient }
}

/// The digits differ, and adding up the figures of their sum again and again gives the cage's number.
fn digital_root() {
    #{ label: "digital root cage", shape: "cage", digit_set: |digits| (digits.reduce(|sum, digit| sum + digit, 0) - 1) % 9 + 1 }
}

/// The digits differ, and no one or more of them add up to `total`.
fn rellik(total) {
    let avoids = |digits| {
        let sums = [];
        for digit in digits {
            for sum in sums + [0] {
                if sum + digit <= total && sum + digit !in sums { sums.push(sum + digit); }
            }
        }
        total !in sums
    };
    #{ label: `cage without ${total}`, shape: "cage", digit_set: avoids }
}

/// The digits differ. As many are odd as even, and as many low as high; a middle digit is neither.
fn equality() {
    let rules = |cells, board| {
        let middle = board.lowest + board.highest;
        sudoku().digit_set(cells, |digits| {
            let parity = 0;
            let height = 0;
            for digit in digits {
                if 2 * digit == middle { return false; }
                parity += 2 * (digit % 2) - 1;
                height += sign(2 * digit - middle);
            }
            parity == 0 && height == 0
        })
    };
    #{ label: "equality cage", shape: "cage", rules: rules }
}

/// The digits differ, and those between the least and the greatest of them add up to the clue's number.
fn lunchbox() {
    let numbered = |cells, total, board| {
        let options = [];
        for low in board.digits {
            for high in low + max(cells.len(), 2) - 1..=board.highest {
                options.push(sudoku().candidates(cells, low..=high).sandwich(cells, total, [low, high]));
            }
        }
        sudoku().distinct(cells).either(options)
    };
    #{ label: "lunchbox", shape: "line", numbered: numbered }
}

// Each of the `digits` occurs as `fits(count, times)` allows, if they list it so many times.
fn holding(label, digits, fits) {
    let rules = |cells, board| {
        for digit in digits {
            if digit !in board.digits { throw `${digit} is not a digit from ${board.lowest} to ${board.highest}`; }
        }
        sudoku().tally(cells, |digit, count| {
            let times = 0;
            for other in digits { if other == digit { times += 1; } }
            times == 0 || fits.call(count, times)
        })
    };
    #{ label: digits.extract(0, 40).reduce(|label, digit| `${label} ${digit}`, label), shape: "cage", rules: rules }
}

/// The cells hold each of the `digits`, at least as often as it is listed.
fn at_least(digits) {
    holding("cage with at least", digits, |count, times| count >= times)
}

/// The cells hold each of the `digits` exactly as often as it is listed, and any others.
fn exactly(digits) {
    holding("cage with exactly", digits, |count, times| count == times)
}

/// The four cells around a corner hold each of the `digits`, at least as often as it is listed.
fn quadruple(digits) {
    holding("quadruple", digits, |count, times| count >= times) + #{ shape: "corner" }
}

/// The four cells around a corner hold the four different digits that its circle shows, each 9 at most.
fn full_quadruple() {
    let spelled = |digits| if digits[0] > 0 && digits[-1] <= 9 { digits.reduce(|number, digit| 10 * number + digit, 0) };
    #{ label: "quadruple", shape: "corner", digit_set: spelled }
}

/// The text is read aloud in pairs: "1223" says that the cells hold one 2 and two 3s.
fn look_and_say(text) {
    let rules = |cells| sudoku().tally(cells, |digit, count| {
        for index in range(0, text.len(), 2) {
            if `${text[index + 1]}` == `${digit}` && `${text[index]}` != `${count}` { return false; }
        }
        true
    });
    #{ label: `look-and-say cage ${text}`, shape: "cage", rules: rules }
}

/// The cells fall into so many `sets` of one size, which all hold the same digits, each as often.
fn same_values(sets) {
    let rules = |cells| {
        let size = cells.len() / sets;
        if size * sets != cells.len() { throw `${cells.len()} cells do not make ${sets} sets of one size`; }
        let all = [];
        for set in 1..sets {
            for other in max(set - 8, 0)..set {
                all.push(sudoku().same_digits(cells.extract(set * size, size), cells.extract(other * size, size)));
            }
        }
        all
    };
    #{ label: `${sets} sets of the same digits`, rules: rules }
}

/// A digit in one of these circles says how many of them hold that digit.
fn counting_circles() {
    #{ label: "counting circles", style: "circle", rules: |cells| sudoku().tally(cells, |digit, count| count == 0 || count == digit) }
}

/// The first digit says how many different digits the other cells hold.
fn count_distinct() {
    #{ label: "count of different digits", shape: "line", style: "arrow", rules: |cells| sudoku().count_digits(cells.extract(1), cells[0]) }
}

/// Some of the cells hold the `digits`, and are joined by their sides. They are `size` many, unless that is 0.
fn connected_digits(digits, size) {
    let rules = |cells| sudoku().connected(cells, digits).count(cells, digits, if size == 0 { 1..=cells.len() } else { size });
    #{ label: digits.reduce(|label, digit| `${label} ${digit}`, "joined group of"), rules: rules }
}

// The named rules. Each function returns a kind of clue for `clues`, to which `+` adds such fields
// as `count`. The shipped variants and the file readers both take their meaning from here.

fn thermometer() {
    #{ label: "thermometer", shape: "line", style: "thermometer", relate: |a, b| a < b }
}

fn slow_thermometer() {
    #{ label: "slow thermometer", shape: "line", style: "thermometer", relate: |a, b| a <= b }
}

fn whispers(gap) {
    #{ label: "whisper line", shape: "line", relate: |a, b| abs(a - b) >= gap }
}

fn renban() {
    #{
        label: "renban line",
        shape: "line",
        // The digits come in rising order.
        digit_set: |digits| digits[-1] - digits[0] == digits.len() - 1,
    }
}

// Its two ends come first.
fn between_ends() {
    let step = |ends, digit| switch ends.len() {
        0 => [digit],
        1 => [min(ends[0], digit), max(ends[0], digit)],
        _ => if ends[0] < digit && digit < ends[1] { ends },
    };
    #{ label: "between line", shape: "line", style: "hidden", line: #{ start: [], step: step } }
}

fn quadruple(digits) {
    digits.sort();
    let step = |missing, digit| {
        if digit in missing { missing.remove(missing.index_of(digit)); }
        missing
    };
    let label = digits.reduce(|label, digit| `${label} ${digit}`, "quadruple");
    #{ label: label, shape: "corner", line: #{ start: digits, step: step, accept: |missing| missing == [] } }
}

fn white_dot(gap) {
    #{
        label: if gap == 1 { "white dot" } else { `white dot ${gap}` },
        shape: "edge",
        style: "white dot",
        relate: |a, b| abs(a - b) == gap,
    }
}

fn black_dot(ratio) {
    #{
        label: if ratio == 2 { "black dot" } else { `black dot ${ratio}` },
        shape: "edge",
        style: "black dot",
        relate: |a, b| a == ratio * b || b == ratio * a,
    }
}

fn x() {
    #{ label: "X", shape: "edge", style: "X", relate: |a, b| a + b == 10 }
}

fn v() {
    #{ label: "V", shape: "edge", style: "V", relate: |a, b| a + b == 5 }
}

// Chaos construction, in which the regions are to be found, and the clues that speak of them.

/// The grid falls into regions of `size` cells, joined by their sides, whose digits differ. Add `no_boxes()`.
/// The hidden cells `region.r1c1` and so on name each cell's region.
fn chaos_construction(size) {
    sudoku().partition("region", size)
}

// A hidden cell that holds the lowest digit if `a` and `b` are in different regions, and else the next one.
// Cells that touch have one already. For others, it comes with the `rules` that make it so.
fn link(a, b, lowest) {
    let down = b[0] - a[0];
    let right = b[1] - a[1];
    if max(abs(down), abs(right)) == 1 {
        let way = if down == 0 { "right" } else if right == 0 { "below" } else if down == right { "falling" } else { "rising" };
        return #{ cell: [`region_${way}`, min(a[0], b[0]), min(a[1], b[1])], rules: () };
    }
    let name = if `${a}` < `${b}` { `link ${a} ${b}` } else { `link ${b} ${a}` };
    // The state is the first label in an array, and then the answer.
    let step = |state, digit| switch state {
        "start" => [digit],
        "answered" => (),
        _ => if type_of(state) == "array" { if state[0] == digit { lowest + 1 } else { lowest } } else if state == digit { "answered" },
    };
    let cells = [["region"] + a, ["region"] + b, [name, 1, 1]];
    #{ cell: cells[2], rules: sudoku().hidden(name, 1).line(cells, #{ start: "start", step: step }) }
}

// The digit in `cell` is 1, less `offset`, plus what the `counters` exceed the lowest digit by.
fn counted(cell, counters, offset, lowest) {
    sudoku().sum([cell] + counters, [-1, 1].extract(0, 1 + counters.len()), counters.len() * lowest - 1 + offset)
}

// The cells from `cell` to the edge, in each of the four directions.
fn rays(cell, board) {
    let all = [];
    for step in [[0, -1], [0, 1], [-1, 0], [1, 0]] {
        let ray = [];
        let next = cell;
        while next[0] in 1..=board.height && next[1] in 1..=board.width {
            ray.push(next);
            next = [next[0] + step[0], next[1] + step[1]];
        }
        all.push(ray);
    }
    all
}

/// The digit, plus `offset`, counts the cells along the `arms` up to the border of their first cell's region.
/// All arms start with that cell, which counts once. Without any, they go four ways from the digit.
fn chaos_arrow(offset, arms) {
    let rules = |cells, board| {
        let lowest = board.lowest;
        // It reads the length of a run, and then sees so many links joined, and the next one not.
        let step = |left, digit| switch left {
            -2 => digit - lowest,
            -1 => -1,
            _ => if digit == lowest + min(left, 1) { left - 1 },
        };
        let all = [];
        let lengths = [];
        for arm in if arms == [] { rays(cells[0], board) } else { arms } {
            if arm.len() < 2 { continue; }
            let name = `run ${arm}`;
            let links = [];
            for index in 1..arm.len() { links.push(link(arm[index - 1], arm[index], lowest)); }
            lengths.push([name, 1, 1]);
            let read = [lengths[-1]] + links.map(|link| link.cell);
            all += links.map(|link| link.rules);
            all.push(sudoku().hidden(name, 1).line(read, #{ start: -2, step: step, accept: |left| left <= 0 }));
        }
        all + [counted(cells[0], lengths, offset, lowest)]
    };
    #{ label: "region arrow", style: "circle", rules: rules }
}

/// The digit, plus `offset`, counts the cells `among` these that lie in the first one's region.
/// Without any, they are the digit's own cell and those around it.
fn chaos_count(offset, among) {
    let rules = |cells, board| {
        let counted = if among == [] { [cells[0]] } else { among };
        for other in if among == [] { board.cells } else { [] } {
            if max(abs(other[0] - cells[0][0]), abs(other[1] - cells[0][1])) == 1 { counted.push(other); }
        }
        let links = [];
        for other in counted.extract(1) { links.push(link(counted[0], other, board.lowest)); }
        links.map(|link| link.rules) + [counted(cells[0], links.map(|link| link.cell), offset, board.lowest)]
    };
    #{ label: "region count", style: "square", rules: rules }
}

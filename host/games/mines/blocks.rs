//! The building blocks of mines variants.

use super::variant::MinesVariant;
use crate::games::Block;

pub fn all() -> Vec<Block> {
    let rule = |signature, about| Block::rule(signature, about, MinesVariant::add);
    let setting = |signature, about| Block::setting(signature, about, MinesVariant::add);
    vec![
        setting("size(width, height)", "Fix the size of the board."),
        setting("size(side)", "Fix the size of a square board."),
        rule("default_size(width, height)", "Set the size for when `--size` names none."),
        rule(
            "mines(count)",
            "Set the number of mines for when `--mines` names none. It is for the size set so far; \
             other sizes get the same density.",
        ),
        rule("mines_multiple(step)", "Allow only numbers of mines that are a multiple of `step`."),
        setting(
            "neighbors(offsets)",
            "Set the cells that a clue counts: an array of `[rows down, columns right]`, or a \
             closure `|row, column|` that returns offsets or cell names for each cell.",
        ),
        setting(
            "neighbors(closure, period)",
            "Set the cells that a clue counts, for a block of `[width, height]` that repeats.",
        ),
        rule("wrap()", "Join opposite edges, making a torus."),
        rule(
            "wrap(lines)",
            "Join the ends of the \"rows\" or of the \"columns\", which makes a cylinder.",
        ),
        rule("hex_rows()", "Draw rows 2, 4, 6... half a cell to the right, as hexagons."),
        rule("triangles()", "Draw the cells as triangles, of which the first points up."),
        rule(
            "holes(cells)",
            "Take cells out of the board: an array of cells, or a closure `|row, column|` that is \
             true for a hole.",
        ),
        setting(
            "weights(weight)",
            "Set what a mine adds to the clues that see it: a closure `|row, column|` that returns \
             a whole number, which may be 0 or negative. The total of mines counts each as one.",
        ),
        setting(
            "weights(weight, period)",
            "Set what a mine adds, for a block of `[width, height]` that repeats.",
        ),
        setting(
            "clue(shows)",
            "Set what a cell may show: a closure `|count|` that returns a number, or an array of \
             which the puzzle picks one. Negatives are dropped.",
        ),
        setting(
            "pattern_clue(shows)",
            "Make a clue depend on which neighbours are mines: a closure `|m|` that returns a \
             number or a text. `m` has 1 for a mine and 0 otherwise, in the order of the offsets. \
             Off the board is 0.",
        ),
        setting(
            "sight(directions)",
            "Make a clue count its own cell, and the safe cells in each direction up to the first \
             mine. A direction is `[rows down, columns right]`.",
        ),
        setting("hidden(percent)", "Show `?` in place of this share of the numbers."),
        rule("meaning(text)", "Say what a number means, in words that hints put after \"Here\"."),
        rule(
            "pattern(offsets, holds)",
            "Make a closure `|m|` hold at every cell. `m` has 1 for a mine and 0 otherwise, in the \
             order of the offsets. Off the board is 0.",
        ),
        rule(
            "pattern(offsets, holds, label)",
            "Make a closure hold at every cell, with a sentence for hints to quote.",
        ),
        rule(
            "connected(cells)",
            "Join all the \"mines\", or all the \"safe\" cells, by their sides.",
        ),
        rule(
            "connected(cells, options)",
            "Join them as a map says: `diagonal` by their corners too, and `edge` each to the edge \
             of the board in place of each other. Hints quote its `label`.",
        ),
        rule(
            "limit(shape, mines)",
            "Limit the mines in a shape: offsets, which apply wherever they fit; cell names; \
             \"rows\"; or \"columns\". `mines` is a number, an array or range of them, a closure \
             `|mines|` that is true for those allowed, or \"equal\" for rows and columns.",
        ),
        rule(
            "limit(shape, mines, label)",
            "Limit the mines in a shape, with a sentence for hints to quote.",
        ),
        setting(
            "givens(map)",
            "Give the script a puzzle of its own: rows of `.` and `*`, or of a position's numbers \
             and `?`, with spaces between the rows.",
        ),
        setting("start(cell)", "Name the cell to open first in the script's own puzzle."),
    ]
}

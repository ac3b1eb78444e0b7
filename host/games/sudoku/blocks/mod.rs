//! The building blocks of sudoku scripts.

mod clues;
mod constraints;
mod demands;
mod grid;
mod machine;
mod named;

use anyhow::Result;

pub use self::constraints::Draft;
pub use self::named::named;
use super::variant::SudokuVariant;
use crate::games::Block;
use crate::script::Call;

/// Reads one call of a block into the description of a grid of known size.
pub type Step = fn(&mut Draft, &Call) -> Result<()>;

/// A block that is read once the size is known.
macro_rules! rule {
    ($signature:literal, $step:expr, $about:literal) => {
        Block::rule($signature, $about, |variant: &mut SudokuVariant, call| {
            variant.defer($step, call)
        })
    };
}

pub fn all() -> Vec<Block> {
    vec![
        Block::setting(
            "size(side)",
            "Set the number of rows, columns and digits, up to 16.",
            grid::size,
        ),
        Block::setting(
            "size(width, height)",
            "Set the size of the grid, which is square.",
            grid::size,
        ),
        Block::setting("boxes(width, height)", "Set the shape of a box.", grid::boxes),
        Block::setting(
            "regions(map)",
            "Put irregular regions in place of boxes: a text with one symbol for each cell, or rows of numbers.",
            grid::regions,
        ),
        Block::setting(
            "jigsaw()",
            "Give each puzzle regions of its own, which the generator draws.",
            grid::jigsaw,
        ),
        Block::setting(
            "no_boxes()",
            "Leave out the boxes, so that only rows and columns hold each digit once.",
            grid::no_boxes,
        ),
        Block::setting(
            "givens(digits)",
            "Carry a puzzle: a text with `.` or 0 for an empty cell, or rows of numbers. \"\" is an empty grid.",
            grid::givens,
        ),
        rule!(
            "candidates(cells, digits)",
            Draft::candidates,
            "Allow only these digits in the cells."
        ),
        rule!("distinct(cells)", Draft::distinct, "Make the digits of the cells differ."),
        rule!(
            "relate(first, second, holds)",
            Draft::relate_pair,
            "Require `holds(a, b)` of the digits of two cells."
        ),
        rule!(
            "relate(cells, holds)",
            Draft::relate_chain,
            "Require `holds(a, b)` of each digit along the cells and the next."
        ),
        rule!(
            "relate_all(offsets, holds)",
            Draft::relate_all,
            "Require `holds(a, b)` of the digit in every cell and the digit at each offset from it."
        ),
        rule!(
            "sum(cells, total)",
            Draft::sum,
            "Make the digits, which may repeat, add up to the total."
        ),
        rule!(
            "sum(cells, weights, total)",
            Draft::sum,
            "Make the digits, each times its weight, add up to the total. The last weight stands for all further cells."
        ),
        rule!("cage(cells, total)", Draft::cage, "Make the digits differ and add up to the total."),
        rule!(
            "digit_set(cells, holds)",
            Draft::digit_set,
            "Make the digits differ, and require `holds(digits)` of them in rising order."
        ),
        rule!(
            "sandwich(cells, total)",
            Draft::sandwich,
            "Make the digits differ, and those between the lowest digit of the grid and the highest add up to the total."
        ),
        rule!(
            "line(cells, machine)",
            Draft::line,
            "Require a state machine to accept the digits in order: `#{ start, step: |state, digit| .., accept: |state| .. }`. A step to `()` rejects."
        ),
        rule!(
            "label(text)",
            Draft::label,
            "Name the constraint that was added last, for hints and the key."
        ),
        rule!(
            "style(name)",
            Draft::style,
            "Draw the constraint that was added last as: hidden, cage, line, thermometer, arrow, white dot, black dot, outside, shade, circle, square, or one letter."
        ),
        rule!(
            "clues(kind)",
            Draft::clue_kind,
            "Declare a kind of clue that the generator places: a map of `label`, `shape`, `style`, `length`, `count`, `all_given`, and its rule."
        ),
        rule!(
            "clue(label, cells)",
            Draft::clue,
            "Fix a clue of a kind that `clues` declared to these cells."
        ),
        rule!(
            "clue(label, cells, value)",
            Draft::clue,
            "Fix a clue that shows a number to these cells."
        ),
    ]
}

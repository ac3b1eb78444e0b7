//! The building blocks of sudoku scripts.

mod clues;
mod constraints;
mod demands;
mod grid;
mod machine;
mod named;

use anyhow::Result;

pub use self::named::named;
use super::description::Description;
use super::variant::SudokuVariant;
use crate::games::Block;
use crate::script::Call;

/// Reads one call of a block into the description of a grid of known size.
pub type Step = fn(&mut Description, &Call) -> Result<()>;

/// Each block's help, signature and code. A setting acts at once, and a rule once the size is known.
macro_rules! blocks {
    ($($(#[doc = $about:literal])+ $sort:ident $signature:literal => $code:expr;)*) => {
        vec![$(Block::$sort($signature, concat!($($about),+).trim(), blocks!(@$sort $code))),*]
    };
    (@setting $apply:expr) => { $apply };
    (@rule $step:expr) => { |variant: &mut SudokuVariant, call| variant.defer($step, call) };
}

pub fn all() -> Vec<Block> {
    blocks! {
        /// Set the number of rows, columns and digits, up to 16.
        setting "size(side)" => grid::size;
        /// Set the size of the grid, which is square.
        setting "size(width, height)" => grid::size;
        /// Set the shape of a box.
        setting "boxes(width, height)" => grid::boxes;
        /// Put irregular regions in place of boxes: a text with one symbol for each cell, or rows of
        /// numbers.
        setting "regions(map)" => grid::regions;
        /// Give each puzzle regions of its own, which the generator draws.
        setting "jigsaw()" => grid::jigsaw;
        /// Leave out the boxes, so that only rows and columns hold each digit once.
        setting "no_boxes()" => grid::no_boxes;
        /// Carry a puzzle: a text with `.` or 0 for an empty cell, or rows of numbers. "" is an empty
        /// grid.
        setting "givens(digits)" => grid::givens;
        /// Allow only these digits in the cells.
        rule "candidates(cells, digits)" => Description::candidates;
        /// Make the digits of the cells differ.
        rule "distinct(cells)" => Description::distinct;
        /// Require `holds(a, b)` of the digits of two cells.
        rule "relate(first, second, holds)" => Description::relate_pair;
        /// Require `holds(a, b)` of each digit along the cells and the next.
        rule "relate(cells, holds)" => Description::relate_chain;
        /// Require `holds(a, b)` of the digit in every cell and the digit at each offset from it.
        rule "relate_all(offsets, holds)" => Description::relate_all;
        /// Make the digits, which may repeat, add up to the total.
        rule "sum(cells, total)" => Description::sum;
        /// Make the digits, each times its weight, add up to the total. The last weight stands for all
        /// further cells.
        rule "sum(cells, weights, total)" => Description::sum;
        /// Make the digits differ and add up to the total.
        rule "cage(cells, total)" => Description::cage;
        /// Make the digits differ, and require `holds(digits)` of them in rising order.
        rule "digit_set(cells, holds)" => Description::digit_set;
        /// Make the digits differ, and those between the lowest digit of the grid and the highest add
        /// up to the total.
        rule "sandwich(cells, total)" => Description::sandwich;
        /// Require a state machine to accept the digits in order:
        /// `#{ start, step: |state, digit| .., accept: |state| .. }`. A step to `()` rejects.
        rule "line(cells, machine)" => Description::line;
        /// Name the constraint that was added last, for hints and the key.
        rule "label(text)" => Description::label;
        /// Draw the constraint that was added last as: hidden, cage, line, thermometer, arrow, white
        /// dot, black dot, outside, shade, circle, square, or one letter.
        rule "style(name)" => Description::style;
        /// Declare a kind of clue that the generator places: a map of `label`, `shape`, `style`,
        /// `length`, `count`, `all_given`, and its rule.
        rule "clues(kind)" => Description::clue_kind;
        /// Fix a clue of a kind that `clues` declared to these cells.
        rule "clue(label, cells)" => Description::clue;
        /// Fix a clue that shows a number to these cells.
        rule "clue(label, cells, value)" => Description::clue;
    }
}

//! The building blocks of sudoku scripts.

mod cells;
mod clues;
mod constraints;
mod counting;
mod demands;
mod draft;
mod grid;
mod library;
mod machine;
mod nesting;
mod pattern;
mod shapes;
pub mod states;

use anyhow::Result;

pub use self::draft::Draft;
pub use self::grid::{Grid, read_givens};
pub use self::library::Module;
use super::variant::SudokuVariant;
use crate::games::Block;
use crate::script::Call;

/// Reads one call of a block into the description of a grid of known size.
type Step = fn(&mut Draft, &Call) -> Result<()>;

/// What a block does, and when. Later sorts may rely on earlier ones, whatever the order of the calls.
#[derive(Clone, Copy)]
enum Sort {
    /// Says what grid there is to be, before there is a draft.
    Grid(fn(&mut Grid, &Call) -> Result<()>),
    /// Takes cells out or adds hidden ones.
    Cells(Step),
    /// Sets the regions or the givens, which may imply the size.
    Setting(Step),
    Rule(Step),
}

/// Each block's help, sort, signature and code.
macro_rules! blocks {
    ($($(#[doc = $about:literal])+ $sort:ident $signature:literal => $code:expr;)*) => {
        &[$(($signature, concat!($($about),+), Sort::$sort($code))),*]
    };
}

const BLOCKS: &[(&str, &str, Sort)] = blocks! {
    /// Set the number of rows and of columns.
    Grid "size(side)" => Grid::set_size;
    /// Set the size of the grid.
    Grid "size(width, height)" => Grid::set_size;
    /// Set the size of the grid, up to 32 by 32. The digits are as many as its longer side, unless
    /// `digits` says otherwise.
    Grid "grid(width, height)" => Grid::set_size;
    /// Set the size for when neither a file nor `--size` gives one.
    Grid "default_size(width, height)" => Grid::set_default_size;
    /// Set the digits: a range of up to 16 numbers, which may start at 0.
    Grid "digits(range)" => Grid::set_digits;
    /// Leave out the rule for rows and columns, and the boxes unless a block asks for them.
    Grid "no_houses()" => Grid::drop_houses;
    /// Take cells out of the grid: those listed, or those of which `|row, column|` is true.
    Cells "holes(cells)" => Draft::holes;
    /// Add a hidden cell for each cell, which constraints may name as `name.r1c2`, but no player fills.
    Cells "hidden(name)" => Draft::hidden;
    /// Add so many hidden cells, from `name.1` on.
    Cells "hidden(name, count)" => Draft::hidden;
    /// Add a grid of hidden cells.
    Cells "hidden(name, width, height)" => Draft::hidden;
    /// Have the solver find regions, joined by their sides, whose digits differ. The hidden cells `name`
    /// label them. Those of `name_right`, `name_below`, `name_falling` and `name_rising` hold the second
    /// digit where two cells that touch that way are in the same one.
    Cells "partition(name)" => Draft::partition;
    /// The same, for regions of so many cells.
    Cells "partition(name, size)" => Draft::partition;
    /// Set the shape of a box.
    Setting "boxes(width, height)" => Draft::boxes;
    /// Put irregular regions in place of boxes: a text with one symbol for each cell, or rows of numbers.
    Setting "regions(map)" => Draft::region_map;
    /// Give each puzzle regions of its own, which the generator draws.
    Setting "jigsaw()" => Draft::jigsaw;
    /// Leave out the boxes, so that only rows and columns hold each digit once.
    Setting "no_boxes()" => Draft::no_boxes;
    /// Carry a puzzle: a text with `.` for an empty cell, or rows of numbers. "" is an empty grid.
    Setting "givens(digits)" => Draft::givens;
    /// Allow only these digits in the cells.
    Rule "candidates(cells, digits)" => Draft::candidates;
    /// Make the digits of the cells differ.
    Rule "distinct(cells)" => Draft::distinct;
    /// Require `holds(a, b)` of the digits of two cells.
    Rule "relate(first, second, holds)" => Draft::relate_pair;
    /// Require `holds(a, b)` of each digit along the cells and the next.
    Rule "relate(cells, holds)" => Draft::relate_chain;
    /// Require `holds(a, b)` of the digit in every cell and the digit at each offset from it.
    Rule "relate_all(offsets, holds)" => Draft::relate_all;
    /// Make the digits, which may repeat, add up to the total.
    Rule "sum(cells, total)" => Draft::sum;
    /// Make the digits, each times its weight, add up to the total. The last weight stands for all
    /// further cells.
    Rule "sum(cells, weights, total)" => Draft::sum;
    /// Make the digits differ and add up to the total.
    Rule "cage(cells, total)" => Draft::cage;
    /// Make the digits differ, and require `holds(digits)` of them in rising order.
    Rule "digit_set(cells, holds)" => Draft::digit_set;
    /// Make the digits differ, and those between the lowest digit of the grid and the highest add up to
    /// the total.
    Rule "sandwich(cells, total)" => Draft::sandwich;
    /// The same, between the two digits of `ends`.
    Rule "sandwich(cells, total, ends)" => Draft::sandwich;
    /// Require a state machine to accept the digits in order:
    /// `#{ start, step: |state, digit| .., accept: |state| .. }`. A step to `()` rejects. A third parameter
    /// of `step` gives the cell. A regular expression serves as a machine too.
    Rule "line(cells, machine)" => Draft::line;
    /// Require a machine that has a `value` to end with this one.
    Rule "line(cells, machine, value)" => Draft::line;
    /// Make so many of the cells hold one of the digits: a number, a range or an array.
    Rule "count(cells, digits, number)" => Draft::count;
    /// Require `holds(digit, count)` of how often each digit occurs in the cells.
    Rule "tally(cells, holds)" => Draft::tally;
    /// Make two sets of cells hold the same digits, each as often.
    Rule "same_digits(cells, others)" => Draft::same_digits;
    /// Make the digit in `counter` the number of different digits in the cells.
    Rule "count_digits(cells, counter)" => Draft::count_digits;
    /// Make the cells that hold these digits join by their sides, unless there are none.
    Rule "connected(digits)" => Draft::connected;
    /// The same among some cells, which may be hidden ones of one name.
    Rule "connected(cells, digits)" => Draft::connected;
    /// Require at least one of the variants in the array, which have only constraints. An array within
    /// it stands for all its variants together.
    Rule "either(branches)" => Draft::either;
    /// Add the constraints that `make(board)` returns, as a variant or an array of them. The board has
    /// `width`, `height`, `lowest`, `highest`, `digits`, `cells` and `regions`.
    Rule "rules(make)" => Draft::rules;
    /// The same, for a rule of the whole grid, of which a key gives only the label.
    Rule "rules(label, make)" => Draft::rules;
    /// Name the constraint that was added last, for hints and the key.
    Rule "label(text)" => Draft::label;
    /// Draw the constraint that was added last as: hidden, cage, line, directed line, ringed line,
    /// thermometer, arrow, pill of 2, pill of 3, white dot, black dot, outside, shade, circle, square, or one letter.
    Rule "style(name)" => Draft::style;
    /// Declare a kind of clue that the generator places: a map of `label`, `shape`, `style`, `length`,
    /// `count`, `all_given`, and its rule.
    Rule "clues(kind)" => Draft::clue_kind;
    /// Fix a clue to these cells. Its kind is such a map, or the label of one that `clues` declared.
    Rule "clue(kind, cells)" => Draft::clue;
    /// Fix a clue that shows a number to these cells.
    Rule "clue(kind, cells, value)" => Draft::clue;
};

/// What `call` does, unless it is no block's.
fn sort_of(call: &Call) -> Option<Sort> {
    let (name, count) = (call.name(), call.arguments().len());
    let takes = |signature: &str| {
        let parameters = signature.strip_prefix(name).and_then(|rest| rest.strip_prefix('('));
        parameters.is_some_and(|list| list.matches(',').count() + usize::from(list != ")") == count)
    };
    BLOCKS.iter().find(|(signature, ..)| takes(signature)).map(|&(.., sort)| sort)
}

pub fn all() -> Vec<Block> {
    fn apply(variant: &mut SudokuVariant, call: &Call) -> Result<()> {
        match sort_of(call) {
            Some(Sort::Grid(set)) => set(variant.grid_mut(), call),
            _ => variant.grid_mut().imply(call).map(|()| variant.calls.push(call.clone())),
        }
    }
    let block = |&(signature, about, sort): &(_, &'static str, _)| match sort {
        Sort::Grid(_) | Sort::Setting(_) => Block::setting(signature, about.trim(), apply),
        Sort::Cells(_) | Sort::Rule(_) => Block::rule(signature, about.trim(), apply),
    };
    BLOCKS.iter().map(block).collect()
}

//! Singles and locked candidates.
//!
//! Like every technique, each function looks at one unit of the board, and says whether it has
//! written a deduction to `deduction`.

use super::marks::PencilMarks;
use super::{Deduction, Reason};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::is_fixed;

pub(super) fn full_house(board: &PencilMarks, house: usize, deduction: &mut Deduction) -> bool {
    let found = is_fixed(board.places(house, u16::MAX)) && hidden_single(board, house, deduction);
    deduction.reason = Reason::FullHouse;
    found
}

pub(super) fn hidden_single(board: &PencilMarks, house: usize, deduction: &mut Deduction) -> bool {
    let lone = lone_digits(board.cells(house).iter().map(|&cell| board.marks.at(cell)));
    let digit = lone & lone.wrapping_neg();
    digit != 0 && {
        deduction.begin(Reason::HiddenSingle, digit);
        board.show(deduction, house, board.places(house, digit));
        deduction.places = true;
        true
    }
}

pub(super) fn naked_single(board: &PencilMarks, cell: usize, deduction: &mut Deduction) -> bool {
    let marks = board.marks.at(cell);
    marks != 0 && is_fixed(marks) && {
        deduction.place(Reason::NakedSingle, cell, marks);
        true
    }
}

/// A digit whose places in `house` all see some other candidates. If `direct`, removing those must
/// leave a hidden single in a region. Unless `FULL`, it is never direct and names only this house.
#[cfg_attr(target_os = "none", inline(never))]
pub(super) fn locked<const FULL: bool>(
    board: &PencilMarks,
    house: usize,
    direct: bool,
    deduction: &mut Deduction,
) -> bool {
    let is_region = board.is_region(house);
    let reason = if is_region { Reason::Pointing } else { Reason::Claiming };
    let open = board.marks_in(house).iter().fold(0, |open, marks| open | marks);
    let found = open.ones().any(|digit| {
        deduction.begin(reason, 1 << digit);
        board.show(deduction, house, board.places(house, 1 << digit));
        board.remove_seen(deduction, 0, 1 << digit);
        let mut affected =
            deduction.removals.iter().flat_map(|&(cell, _)| board.houses_of(cell.into()));
        let reveals = |other| board.is_region(other) && leaves_single(board, other, deduction);
        deduction.removes_any() && (!(FULL && direct) || affected.any(reveals))
    });
    let involved = deduction.cells.iter().chain(deduction.removals.iter().map(|(cell, _)| cell));
    let holds_all = |&other: &usize| involved.clone().all(|&cell| board.is_in(cell.into(), other));
    if let Some(other) = (0..if FULL && found { board.census.houses } else { 0 }).find(holds_all) {
        deduction.add_house(board.name(other));
    }
    found
}

/// Whether the deduction's removals leave a hidden single in `house`.
pub(super) fn leaves_single(board: &PencilMarks, house: usize, deduction: &Deduction) -> bool {
    let after = |&cell: &u16| board.marks.at(cell) & !deduction.removed_from(cell.into());
    lone_digits(board.cells(house).iter().map(after)) != 0
}

/// The digits that are in exactly one of the sets.
fn lone_digits(sets: impl Iterator<Item = u16>) -> u16 {
    let (once, twice) = sets.fold((0, 0), |(once, twice), set| (once | set, twice | once & set));
    once & !twice
}

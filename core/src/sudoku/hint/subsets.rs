//! Subsets, fish and wings: each looks for some sets whose union is small.

use core::array::from_fn;

use super::marks::PencilMarks;
use super::singles::leaves_single;
use super::{Deduction, Reason};
use crate::bits::Bits;
use crate::slices::Slice;

/// Offers `accept` each choice of `size` of the `sets` that are not empty, as a mask, if their union
/// has `width` members. Stops when one is accepted.
pub(super) fn find_union(
    sets: &[u16],
    [size, width]: [u8; 2],
    accept: &mut dyn FnMut(u16, u16) -> bool,
) -> bool {
    /// Recurses once for each set still to choose, which is at most five times.
    fn extend(
        sets: &[u16],
        [left, width]: [u8; 2],
        [chosen, union]: [u16; 2],
        accept: &mut dyn FnMut(u16, u16) -> bool,
    ) -> bool {
        if left == 0 {
            return union.count_ones() == width.into() && accept(chosen, union);
        }
        sets.iter().enumerate().skip(left as usize - 1).any(|(index, &set)| {
            let so_far = [chosen | 1 << index, union | set];
            set != 0
                && (union | set).count_ones() <= width.into()
                && extend(sets.span(0..index), [left - 1, width], so_far, accept)
        })
    }
    extend(sets, [size, width], [0, 0], accept)
}

pub(super) fn naked(board: &PencilMarks, house: usize, size: u8, found: &mut Deduction) -> bool {
    find_union(&board.marks_in(house), [size; 2], &mut |places, digits| {
        found.begin(Reason::NakedSubset(size), digits);
        board.show(found, house, places);
        digits.ones().for_each(|digit| board.remove_seen(found, 0, 1 << digit));
        found.removes_any()
    })
}

/// If `direct`, the subset must leave a hidden single in its house.
pub(super) fn hidden(
    board: &PencilMarks,
    house: usize,
    size: u8,
    direct: bool,
    found: &mut Deduction,
) -> bool {
    let places = for_each_line(board, |digit| board.places(house, 1 << digit));
    find_union(&places, [size; 2], &mut |digits, places| {
        found.begin(Reason::HiddenSubset(size), digits);
        board.show(found, house, places);
        for cell in board.cells_at(house, places) {
            found.remove(cell, board.marks.at(cell) & !digits);
        }
        found.removes_any() && (!direct || leaves_single(board, house, found))
    })
}

/// `unit` is twice the digit's index, plus 1 for a fish that is based on columns.
pub(super) fn fish(board: &PencilMarks, unit: usize, size: u8, found: &mut Deduction) -> bool {
    let digit = 1 << (unit / 2);
    let (base, cover) = if unit.is_multiple_of(2) { (0, board.side) } else { (board.side, 0) };
    let places = for_each_line(board, |line| board.places(base + line, digit));
    find_union(&places, [size; 2], &mut |lines, crossing| {
        found.begin(Reason::Fish(size), digit);
        lines.ones().for_each(|line| board.show(found, base + line, places.at(line)));
        for house in crossing.ones().map(|line| cover + line) {
            found.add_house(board.name(house));
            for cell in board.cells_at(house, board.places(house, digit) & !lines) {
                found.remove(cell, digit);
            }
        }
        found.removes_any()
    })
}

/// Cells of `house` with one digit more than their number, and a cell with two of those digits.
pub(super) fn wing(
    board: &PencilMarks,
    house: usize,
    reason: Reason,
    found: &mut Deduction,
) -> bool {
    let size = if let Reason::Wing(size) = reason { size } else { 3 };
    let too_full = |marks: u16| reason == Reason::XyWing && marks.count_ones() > 2;
    let marks = board.marks_in(house).map(|marks| if too_full(marks) { 0 } else { marks });
    find_union(&marks, [size - 1, size], &mut |places, digits| {
        board.marks.iter().enumerate().any(|(tip, &pair)| {
            if pair & !digits != 0 || pair.count_ones() != 2 || board.is_in(tip, house) {
                return false;
            }
            // The tip's digits that it denies to every other cell of the wing, were it to hold them.
            let unseen = board.cells_at(house, places).filter(|&cell| !board.sees(tip, cell));
            let denied = unseen.fold(pair, |denied, cell| denied & !board.marks.at(cell));
            let certain = match denied {
                0 => return false,
                _ if denied == pair => digits,
                _ => pair & !denied,
            };
            found.begin(reason, digits);
            board.show(found, house, places);
            found.add_cell(tip);
            certain.ones().for_each(|digit| board.remove_seen(found, 0, 1 << digit));
            found.removes_any()
        })
    })
}

/// A set for each line or digit.
fn for_each_line(board: &PencilMarks, set: impl Fn(usize) -> u16) -> [u16; 16] {
    from_fn(|index| if index < board.side { set(index) } else { 0 })
}

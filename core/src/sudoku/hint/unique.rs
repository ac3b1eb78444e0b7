//! Deductions from the puzzle having one solution. They hold only without further constraints.

use super::marks::PencilMarks;
use super::subsets::find_union;
use super::{Deduction, Reason};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::is_fixed;

/// Rectangles that have `corner`, with just two candidates, as a corner.
pub(super) fn rectangle(board: &PencilMarks, corner: usize, deduction: &mut Deduction) -> bool {
    let pair = board.marks.at(corner);
    if pair.count_ones() != 2 {
        return false;
    }
    let at = board.view.size().cell(corner);
    let (row, column) = (usize::from(at.row), board.side + usize::from(at.column));
    let partners = |line| {
        let has_pair = move |&cell: &usize| cell != corner && board.marks.at(cell) & pair == pair;
        board.cells(line).iter().map(|&cell| usize::from(cell)).filter(has_pair)
    };
    let together = |a, b| board.view.regions.at(a) == board.view.regions.at(b);
    partners(row).any(|across| {
        partners(column).any(|down| {
            let opposite = down + across - corner;
            let swappable = together(corner, across) && together(down, opposite)
                || together(corner, down) && together(across, opposite);
            swappable
                && board.marks.at(opposite) & pair == pair
                && avoid(board, [corner, across, down, opposite], pair, deduction)
        })
    })
}

/// What follows from one of the `corners` holding a digit outside the `pair`.
fn avoid(board: &PencilMarks, corners: [usize; 4], pair: u16, deduction: &mut Deduction) -> bool {
    let extras = corners.iter().fold(0, |extras, &cell| extras | board.marks.at(cell)) & !pair;
    let begin = |deduction: &mut Deduction, kind| {
        deduction.begin(Reason::UniqueRectangle(kind), pair);
        corners.iter().for_each(|&cell| deduction.add_cell(cell));
    };
    let mut roof = corners.into_iter().filter(|&cell| board.marks.at(cell) != pair);
    let roof = [roof.next(), roof.next(), roof.next()];
    if let [Some(cell), None, _] = roof {
        begin(deduction, 1);
        deduction.remove(cell, pair);
        return true;
    }
    begin(deduction, 2);
    if is_fixed(extras) {
        board.remove_seen(deduction, 0, extras);
    }
    let ([Some(a), Some(b), None], false) = (roof, deduction.removes_any()) else {
        return deduction.removes_any();
    };
    board.houses_of(a).filter(|&house| board.is_in(b, house)).any(|house| {
        let confined = |&digit: &usize| board.places(house, 1 << digit).count_ones() == 2;
        if let Some(digit) = pair.ones().find(confined) {
            begin(deduction, 4);
            deduction.add_house(board.name(house));
            [a, b].into_iter().for_each(|cell| deduction.remove(cell, pair & !(1 << digit)));
            return true;
        }
        subset_with_roof(board, house, [a, b], extras, deduction, &|found| begin(found, 3))
    })
}

/// The two cells of the `roof` act as one that holds the `extras`, in a naked subset of `house`.
fn subset_with_roof(
    board: &PencilMarks,
    house: usize,
    roof: [usize; 2],
    extras: u16,
    deduction: &mut Deduction,
    begin: &dyn Fn(&mut Deduction),
) -> bool {
    let mut marks = board.marks_in(house);
    let mut others = 0;
    for (place, (set, &cell)) in marks.iter_mut().zip(board.cells(house)).enumerate() {
        let is_other = *set != 0 && !roof.contains(&cell.into());
        *set = if is_other { *set | extras } else { 0 };
        others |= u16::from(is_other) << place;
    }
    (1..=3).any(|size| {
        find_union(&marks, [size, size + 1], &mut |places, digits| {
            begin(deduction);
            board.show(deduction, house, places);
            for cell in board.cells_at(house, others & !places) {
                deduction.remove(cell, board.marks.at(cell) & digits);
            }
            deduction.removes_any()
        })
    })
}

/// A board that is a bivalue universal grave but for the digit at `index`, in a few cells.
pub(super) fn bug(board: &PencilMarks, index: usize, deduction: &mut Deduction) -> bool {
    let digit = 1 << index;
    deduction.begin(Reason::Bug, digit);
    for (cell, &marks) in board.marks.iter().enumerate() {
        match marks.count_ones() {
            0 | 2 => {}
            3 if marks & digit != 0 && !deduction.cells.is_full() => deduction.add_cell(cell),
            _ => return false,
        }
    }
    let is_grave = |house| {
        let spare = |&cell: &u16| if deduction.cells.contains(&cell) { digit } else { 0 };
        let sets = board.cells(house).iter().map(|cell| board.marks.at(*cell) & !spare(cell));
        let [once, twice, more] = sets.fold([0; 3], |[once, twice, more], set| {
            [once | set, twice | once & set, more | twice & set]
        });
        once == twice && more == 0
    };
    if deduction.cells.is_empty() || !(0..board.census.houses).all(is_grave) {
        return false;
    }
    deduction.places = deduction.cells.len() == 1;
    if !deduction.places {
        board.remove_seen(deduction, 0, digit);
    }
    deduction.places || deduction.removes_any()
}

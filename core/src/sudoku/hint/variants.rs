//! Deductions from a variant's constraints.

use super::marks::{PencilMarks, Scratch};
use super::{Deduction, Reason};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::{bit, lowest};

/// The most lines that are added up together, and the most cells that they may leave over.
const MOST_LINES: usize = 4;
const MOST_LEFT_OVER: usize = 4;

/// What the constraint at `index` removes from its own cells, or with `beyond` from others.
pub(super) fn rule(
    board: &PencilMarks,
    scratch: &mut Scratch,
    index: usize,
    beyond: bool,
    deduction: &mut Deduction,
) -> bool {
    let Some(constraint) = scratch.constraints.get(index) else { return false };
    let cells = constraint.indices().map(usize::from);
    let masks = scratch.grid.span_mut(0..cells.len());
    masks.iter_mut().zip(cells.clone()).for_each(|(mask, cell)| *mask = board.candidates(cell));
    let Some(needed) = constraint.demand().narrow(masks) else { return false };
    if !beyond {
        deduction.begin(Reason::Rule(index as u16), 0);
        for (cell, &kept) in cells.zip(&*masks) {
            deduction.add_cell(cell);
            deduction.remove(cell, board.marks.at(cell) & !kept);
        }
        return deduction.removes_any();
    }
    let placed = cells.clone().fold(0, |placed, cell| placed | board.filled.at(cell));
    (needed & !placed).ones().map(|digit| 1 << digit).any(|digit| {
        deduction.begin(Reason::RuleNeeds(index as u16), digit);
        let places = cells.clone().filter(|&cell| board.marks.at(cell) & digit != 0);
        places.for_each(|cell| deduction.add_cell(cell));
        board.remove_seen(deduction, 0, digit);
        deduction.removes_any()
    })
}

/// The units of [`total`]: each house, with the cages inside it or all that touch it, and for lines
/// also with their next few.
pub(super) fn totals(board: &PencilMarks) -> usize {
    if board.census.has_sums { board.plain_houses() * MOST_LINES * 2 } else { 0 }
}

/// Houses have a known sum. Taking cages away from it leaves that of a few cells.
pub(super) fn total(
    board: &PencilMarks,
    scratch: &mut Scratch,
    unit: usize,
    deduction: &mut Deduction,
) -> bool {
    let (first, more) = (unit / 2 / MOST_LINES, unit / 2 % MOST_LINES);
    let (houses, outside) = (first..=first + more, unit % 2 == 1);
    let end = if first < board.side { board.side } else { 2 * board.side };
    if more > 0 && first + more >= end {
        return false;
    }
    // How often each cell counts in `sum`, modulo 2^16.
    let weights = scratch.grid.span_mut(0..board.marks.len());
    let is_inside = |cell: u16| houses.clone().any(|house| board.is_in(cell.into(), house));
    weights.fill(0);
    houses.clone().flat_map(|house| board.cells(house)).for_each(|&cell| weights.put(cell, 1));
    let mut sum = ((more + 1) * board.side * (board.side + 1) / 2) as i32;
    for (cage, total) in board.view.constraints().filter_map(|it| Some((it, it.demand().total()?)))
    {
        let inside = cage.indices().filter(|&cell| is_inside(cell)).count();
        if inside == cage.indices().len() || outside && inside > 0 {
            sum = sum.saturating_sub(total);
            cage.indices().for_each(|cell| weights.update(cell, |w| *w = w.wrapping_sub(1)));
        }
    }

    let sign = if outside { -1 } else { 1 };
    deduction.begin(Reason::Trial, 0);
    for (cell, &weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight != 0) {
        let weight = i32::from(weight as i16);
        match board.filled.at(cell) {
            0 if weight != sign || deduction.cells.len() == MOST_LEFT_OVER => return false,
            0 => deduction.add_cell(cell),
            digit => sum = sum.saturating_sub(weight * lowest(digit)),
        }
    }
    let Ok(sum) = u8::try_from(sum.saturating_mul(sign)) else { return false };
    deduction.reason = Reason::Total(sum);
    houses.for_each(|house| deduction.add_house(board.name(house)));
    let (cells, mut used) = (deduction.cells.clone(), [0; MOST_LEFT_OVER]);
    fillings(board, &cells, sum, [0; MOST_LEFT_OVER], 0, &mut used);
    for (&cell, used) in cells.iter().zip(used) {
        deduction.remove(cell.into(), board.marks.at(cell) & !used);
    }
    deduction.removes_any()
}

/// Adds to `used` each way to give the `cells` from `next` on the `sum`. Recurses once for each.
fn fillings(
    board: &PencilMarks,
    cells: &[u16],
    sum: u8,
    mut chosen: [u16; MOST_LEFT_OVER],
    next: usize,
    used: &mut [u16; MOST_LEFT_OVER],
) {
    let Some(&cell) = cells.get(next) else {
        return used.iter_mut().zip(chosen).for_each(|(used, digit)| *used |= digit);
    };
    let seen =
        cells.iter().zip(chosen).filter(|&(&other, _)| board.sees(cell.into(), other.into()));
    let mut digits = seen.fold(board.marks.at(cell), |digits, (_, taken)| digits & !taken);
    if next + 1 == cells.len() {
        digits &= bit(sum);
    }
    for index in digits.ones() {
        chosen.put(next, 1 << index);
        if let Some(rest) = sum.checked_sub(index as u8 + 1) {
            fillings(board, cells, rest, chosen, next + 1, used);
        }
    }
}

//! What one constraint says, taken alone.

use super::marks::PencilMarks;
use super::scratch::{Glance, Scratch, gather};
use super::{Deduction, Reason};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::is_fixed;
use crate::sudoku::logic::{Demand, Form};

/// The most cells that lose candidates in one deduction from clues, which keeps it short to tell.
pub(super) const MOST_TARGETS: usize = 5;

/// The empty cells that a clue along a whole line may have left, and still be nearly complete.
const LAST_OF_LANE: usize = 3;

/// What the constraint at `index` removes from its own cells. One that has parts takes them singly.
/// If it `must_place`, it is nearly complete and leaves a cell only one digit.
pub(super) fn alone<const FULL: bool>(
    board: &PencilMarks,
    scratch: &mut Scratch,
    (index, must_place): (usize, bool),
    deduction: &mut Deduction,
) -> bool {
    let Some(constraint) = scratch.constraints.get(index) else { return false };
    let glance = if must_place { Glance::Last } else { Glance::Alone };
    if !scratch.is_news(board, (index, &constraint), glance) {
        return false;
    }
    let (demand, cells) = (constraint.demand(), constraint.indices());
    deduction.begin(Reason::Rule(index as u16), 0);
    deduction.add_clue(index);
    if FULL && let Form::Parts(mut parts) = demand.form() {
        return parts.any(|part| {
            let own = part.places.map(|place| cells.at(place.into()));
            narrow::<FULL>(board, scratch, (&part.demand, own), must_place, deduction)
        });
    }
    narrow::<FULL>(board, scratch, (&demand, cells), must_place, deduction)
}

fn narrow<const FULL: bool>(
    board: &PencilMarks,
    scratch: &mut Scratch,
    (demand, cells): (&Demand<'_>, impl ExactSizeIterator<Item = u16> + Clone),
    must_place: bool,
    deduction: &mut Deduction,
) -> bool {
    let open = cells.clone().filter(|&cell| board.marks.at(cell) != 0);
    if FULL && must_place && open.count() > if cells.len() >= board.side { LAST_OF_LANE } else { 1 }
    {
        return false;
    }
    let masks = gather(scratch.grid, cells.clone(), |cell| board.candidates(cell));
    scratch.cost +=
        if FULL { demand.steps() } else { demand.steps().max(4 * masks.len().pow(2) as u32) };
    if demand.narrow(masks).is_none() {
        return false;
    }
    let narrowed = cells.map(usize::from).zip(&*scratch.grid);
    let mut narrowed = narrowed.filter(|&(cell, kept)| board.marks.at(cell) & !kept != 0);
    if FULL && must_place {
        let Some((cell, &digit)) = narrowed.find(|it| is_fixed(*it.1)) else { return false };
        deduction.add_cell(cell);
        (deduction.digits, deduction.places) = (digit, true);
        return true;
    }
    for (cell, &kept) in narrowed.take(MOST_TARGETS) {
        deduction.add_cell(cell);
        deduction.remove(cell, board.marks.at(cell) & !kept);
    }
    deduction.removes_any()
}

/// A digit that narrowing shows the constraint at `index` to need, and that other cells so lose.
#[cfg_attr(target_os = "none", inline(never))]
pub(super) fn needs(
    board: &PencilMarks,
    scratch: &mut Scratch,
    index: usize,
    deduction: &mut Deduction,
) -> bool {
    let Some(constraint) = scratch.constraints.get(index) else { return false };
    let cells = constraint.indices().map(usize::from);
    if cells.clone().filter(|&cell| board.marks.at(cell) != 0).count() <= super::scope::MOST_OPEN {
        return false;
    }
    let masks = gather(scratch.grid, constraint.indices(), |cell| board.candidates(cell));
    scratch.cost += constraint.demand().steps();
    let needed = constraint.demand().narrow(masks).unwrap_or(0);
    let placed = cells.clone().fold(0, |placed, cell| placed | board.filled.at(cell));
    (needed & !placed).ones().map(|digit| 1 << digit).any(|digit| {
        deduction.begin(Reason::RuleNeeds(index as u16), digit);
        deduction.add_clue(index);
        let places = cells.clone().filter(|&cell| board.marks.at(cell) & digit != 0);
        places.clone().for_each(|cell| deduction.add_cell(cell));
        if places.count() == deduction.cells.len() {
            board.remove_seen(deduction, 0, digit);
        }
        deduction.removes_any()
    })
}

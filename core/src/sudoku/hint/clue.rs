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
pub(super) fn alone(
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
    if let Form::Parts(mut parts) = demand.form() {
        return parts.any(|part| {
            let own = part.places.map(|place| cells.at(place.into()));
            narrow(board, scratch, (&part.demand, own), must_place, deduction)
        });
    }
    narrow(board, scratch, (&demand, cells), must_place, deduction)
}

fn narrow(
    board: &PencilMarks,
    scratch: &mut Scratch,
    (demand, cells): (&Demand<'_>, impl ExactSizeIterator<Item = u16> + Clone),
    must_place: bool,
    deduction: &mut Deduction,
) -> bool {
    let open = cells.clone().filter(|&cell| board.marks.at(cell) != 0);
    if must_place && open.count() > if cells.len() >= board.side { LAST_OF_LANE } else { 1 } {
        return false;
    }
    let masks = gather(scratch.grid, cells.clone(), |cell| board.candidates(cell));
    scratch.cost += demand.steps();
    if demand.narrow(masks).is_none() {
        return false;
    }
    if must_place {
        let mut narrowed = cells.zip(&*masks);
        let is_news =
            |&(cell, &kept): &(u16, &u16)| board.marks.at(cell) & !kept != 0 && is_fixed(kept);
        let Some((cell, &digit)) = narrowed.find(is_news) else { return false };
        deduction.add_cell(cell.into());
        (deduction.digits, deduction.places) = (digit, true);
        return true;
    }
    remove(board, cells.zip(&*masks), deduction)
}

/// What the constraint at `index` removes from its own cells, taken whole, unless that takes another
/// call. If it `is_busy`, this is such a call.
pub(super) fn whole(
    board: &PencilMarks,
    scratch: &mut Scratch,
    (index, is_busy): (usize, bool),
    deduction: &mut Deduction,
) -> Option<bool> {
    let Some(constraint) = scratch.constraints.get(index) else { return Some(false) };
    let (demand, cells) = (constraint.demand(), constraint.indices());
    if !is_busy {
        if { cells }.all(|cell| board.marks.at(cell) == 0) {
            return Some(false);
        }
        gather(scratch.grid, cells, |cell| board.candidates(cell));
        scratch.cost += demand.steps().max(4 * demand.size.pow(2) as u32);
    }
    let holds = demand.narrow_some(scratch.grid, &mut scratch.done).is_some();
    deduction.begin(Reason::Rule(index as u16), 0);
    deduction.add_clue(index);
    (scratch.done == 0).then(|| holds && remove(board, cells.zip(&*scratch.grid), deduction))
}

/// Leaves in some cells only the digits that are kept, and says whether that is news.
fn remove<'k>(
    board: &PencilMarks,
    kept: impl Iterator<Item = (u16, &'k u16)>,
    deduction: &mut Deduction,
) -> bool {
    let lost = kept.map(|(cell, kept)| (usize::from(cell), board.marks.at(cell) & !kept));
    for (cell, digits) in lost.filter(|it| it.1 != 0).take(MOST_TARGETS) {
        deduction.add_cell(cell);
        deduction.remove(cell, digits);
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

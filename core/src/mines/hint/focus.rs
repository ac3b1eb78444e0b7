//! The part of a board that an argument may use.

use crate::mines::board::{BoardRules, Cells};
use crate::mines::deduce::Knowledge;
use crate::mines::deduce::mark::{MUTED, OPEN};
use crate::mines::rules::{HIDDEN, flag};
use crate::{Budget, Progress};

/// From the `next` cell on, mutes the clues that count no covered cell or are out of the `reach` of the
/// `target`, and the limits through the covered cells beyond those.
#[inline(never)]
pub(super) fn select(
    known: &mut Knowledge<'_>,
    next: &mut u16,
    (target, reach): (u16, u8),
    budget: &mut Budget,
) -> Progress<()> {
    while *next < known.board.area() {
        if budget.is_spent() {
            return Progress::Paused;
        }
        let (cell, apart) = (*next, distance(&known.board, *next, target));
        let is_used = match known.has(cell, OPEN) {
            true => {
                apart <= reach && known.shown(cell) != HIDDEN && counts_covered(known, cell, budget)
            }
            false => apart <= reach.saturating_add(1),
        };
        known.unset(cell, MUTED);
        known.set(cell, if is_used { 0 } else { MUTED });
        budget.charge(1);
        *next += 1;
    }
    Progress::Done(())
}

fn counts_covered(known: &Knowledge<'_>, clue: u16, budget: &mut Budget) -> bool {
    let mut cells = Cells::new();
    budget.charge(known.board.steps_per_look());
    known.board.count(clue, |_| false, &mut cells);
    cells.iter().any(|&other| !known.has(other, OPEN))
}

/// The king's moves between two cells.
pub(super) fn distance(board: &BoardRules<'_>, from: u16, to: u16) -> u8 {
    let (from, to) = (board.cell(from), board.cell(to));
    let along = |apart: u8, side: u8, wrap: u8| {
        if board.rules.has(wrap) { apart.min(side - apart) } else { apart }
    };
    let down = along(from.row.abs_diff(to.row), board.size.height(), flag::WRAP_VERTICALLY);
    let across =
        along(from.column.abs_diff(to.column), board.size.width(), flag::WRAP_HORIZONTALLY);
    down.max(across)
}

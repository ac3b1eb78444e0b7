//! The local search that brings a layout within its limits and to its number of mines, and the walk
//! that shuffles it within them. Both can pause after any one area.

use super::layout::{Layout, below};
use crate::mines::board::{Cells, Source};
use crate::mines::deduce::mark::{KNOWN, LAID, PINNED};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Cell, Progress};

/// The most cells that are looked at for one that can mend the number of mines.
const SAMPLES_FOR_TOTAL: u8 = 200;

/// What a flip costs.
mod cost {
    /// If deductions have used the cell.
    pub const KNOWN: i32 = 4;
    /// For each mine by which it takes an area further from its limit.
    pub const STRAIN: i32 = 8;
    /// If it undoes the flip before.
    pub const REPEAT: i32 = 16;
    /// A random cost below this gets the search out of a dead end.
    pub const NOISE: u16 = 10;
}

/// How far the choice of the next flip has come.
#[derive(Default)]
pub(super) struct Settling {
    aim: Aim,
    /// The cells that have been tried, and the cheapest with its cost.
    tried: u8,
    best: Option<(i32, u16)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Aim {
    #[default]
    None,
    /// To find an area through this cell that is broken.
    Check(u16),
    /// To give this area one more mine, or one less.
    Area(Source, bool),
    /// To mend the number of mines, perhaps by this cell.
    Total(u16),
}

/// Two cells that are being swapped, or the corners of a rectangle.
#[derive(Clone, Copy, Default)]
pub(super) struct Swap {
    cells: [u16; 4],
    count: u8,
    /// Those whose areas are found to allow it.
    checked: u8,
}

impl Layout<'_> {
    pub fn is_settled(&self) -> bool {
        let draft = &self.draft;
        draft.surplus == 0 && draft.suspects.is_empty() && draft.settling.aim == Aim::None
    }

    /// Takes a step towards the limits and the number of mines. Tells whether something was amiss.
    #[inline(never)]
    pub fn settle(&mut self, budget: &mut Budget) -> Progress<bool> {
        loop {
            self.draft.settling.aim = match self.draft.settling.aim {
                Aim::None => match self.draft.suspects.take(self.known.marks, budget) {
                    Some(cell) => Aim::Check(cell),
                    None => Aim::Total(self.any_cell()),
                },
                Aim::Check(cell) => {
                    let Some((area, mine)) = done!(self.broken_area(cell, budget)) else {
                        self.draft.settling.aim = Aim::None;
                        return Progress::Done(false);
                    };
                    self.draft.suspects.insert(self.known.marks, cell);
                    Aim::Area(area, mine)
                }
                Aim::Area(area, mine) => break done!(self.weigh_within(area, mine, budget)),
                Aim::Total(_) if budget.is_spent() => return Progress::Paused,
                // It samples the whole board, so that what a repair displaces does not gather anywhere.
                Aim::Total(cell) => {
                    done!(self.weigh(cell, self.draft.surplus < 0, budget));
                    budget.charge(2);
                    let Settling { tried, best, .. } = self.draft.settling;
                    if tried == SAMPLES_FOR_TOTAL || best.is_some_and(|it| it.0 < cost::KNOWN) {
                        break;
                    }
                    Aim::Total(self.any_cell())
                }
            };
        }
        match core::mem::take(&mut self.draft.settling).best {
            Some((_, cell)) => self.flip(cell, budget),
            None => self.release(),
        }
        Progress::Done(true)
    }

    fn any_cell(&mut self) -> u16 {
        below(self.rng, self.known.board.area())
    }

    fn weigh_within(&mut self, area: Source, mine: bool, budget: &mut Budget) -> Progress<()> {
        let mut cells = Cells::new();
        let (_, steps) =
            Budget::new(0).measure(|it| self.known.board.members(area, &mut cells, it));
        while let Some(&cell) = cells.get(usize::from(self.draft.settling.tried)) {
            done!(self.weigh(cell, mine, budget));
        }
        budget.charge(steps);
        Progress::Done(())
    }

    /// Finds how bad it is to make `cell` a mine or not, if that is a change that may be made: for the
    /// limits first, then for the deductions made so far.
    fn weigh(&mut self, cell: u16, mine: bool, budget: &mut Budget) -> Progress<()> {
        if !self.known.has(cell, PINNED) && self.known.has(cell, LAID) != mine {
            let mut cost = cost::KNOWN * i32::from(self.known.has(cell, KNOWN));
            if self.known.board.rules.has_limits() {
                cost += cost::STRAIN * done!(self.added_strain(cell, budget));
                cost += i32::from(below(self.rng, cost::NOISE));
                cost += cost::REPEAT * i32::from(self.draft.last_flipped == Some(cell));
            }
            let best = &mut self.draft.settling.best;
            *best = best.filter(|&(least, _)| least <= cost).or(Some((cost, cell)));
        }
        self.draft.settling.tried += 1;
        Progress::Done(())
    }

    /// Swaps two cells or the sides of a rectangle on trial, unless those that it draws are alike. A
    /// swap is as likely as its reverse, so the layout tends to a uniformly random one.
    #[inline(never)]
    pub fn propose_swap(&mut self, budget: &mut Budget) -> Swap {
        budget.charge(6);
        let ([a, b], board) = ([self.any_cell(), self.any_cell()], &self.known.board);
        let corner =
            |row, column| board.index(Cell::new(board.cell(row).row, board.cell(column).column));
        let swap = match below(self.rng, 2) {
            0 => Swap { cells: [a, b, a, b], count: 2, checked: 0 },
            _ => Swap { cells: [a, corner(a, b), b, corner(b, a)], count: 4, checked: 0 },
        };
        let may_swap = |&[a, b]: &[u16; 2]| {
            let known = &self.known;
            known.has(a, LAID) != known.has(b, LAID)
                && !known.has(a, PINNED)
                && !known.has(b, PINNED)
        };
        if !swap.cells.as_chunks().0.iter().all(may_swap) {
            return Swap::default();
        }
        self.toggle(&swap);
        swap
    }

    /// Takes `swap` back if it breaks a limit.
    pub fn conclude_swap(&mut self, swap: &mut Swap, budget: &mut Budget) -> Progress<()> {
        while swap.checked < swap.count {
            if done!(self.broken_area(swap.cells.at(swap.checked), budget)).is_some() {
                self.toggle(swap);
                break;
            }
            swap.checked += 1;
        }
        Progress::Done(())
    }

    fn toggle(&mut self, swap: &Swap) {
        (0..swap.count).for_each(|at| self.known.toggle(swap.cells.at(at), LAID));
    }
}

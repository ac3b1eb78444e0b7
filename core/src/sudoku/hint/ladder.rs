//! The techniques from easiest to hardest, and the resumable climb that takes the first to apply.

use super::chains::{Chains, Family};
use super::marks::{self, Census, PencilMarks, Scratch};
use super::{Deduction, HintError, Rating, Reason, singles, subsets, unique, variants};
use crate::slices::Slice;
use crate::sudoku::digits::bit;
use crate::sudoku::{View, solve};
use crate::task::done;
use crate::{Arena, Budget, Progress, Size};

/// A technique, or the part of one that has a rating of its own. A `direct` one counts only if it
/// leaves a hidden single.
#[derive(Clone, Copy, Debug)]
enum Rung {
    FullHouse,
    HiddenSingle { regions: bool },
    NakedSingle,
    Locked { regions: bool, direct: bool },
    Naked(u8),
    Hidden { size: u8, direct: bool },
    Fish(u8),
    Wing(Reason),
    Rectangle,
    Bug,
    Chains(Family),
    Rule { beyond: bool },
    Total,
}

/// Each rung with its rating in tenths. Those for variants are placed by their nearest kin.
const RUNGS: [(u8, Rung); 39] = [
    (10, Rung::FullHouse),
    (12, Rung::HiddenSingle { regions: true }),
    (15, Rung::HiddenSingle { regions: false }),
    (17, Rung::Locked { regions: true, direct: true }),
    (20, Rung::Hidden { size: 2, direct: true }),
    (23, Rung::NakedSingle),
    (24, Rung::Rule { beyond: false }),
    (25, Rung::Hidden { size: 3, direct: true }),
    (26, Rung::Locked { regions: true, direct: false }),
    (28, Rung::Locked { regions: false, direct: false }),
    (28, Rung::Rule { beyond: true }),
    (30, Rung::Naked(2)),
    (31, Rung::Total),
    (32, Rung::Fish(2)),
    (34, Rung::Hidden { size: 2, direct: false }),
    (35, Rung::Chains(Family::Clash)),
    (36, Rung::Naked(3)),
    (38, Rung::Fish(3)),
    (40, Rung::Hidden { size: 3, direct: false }),
    (40, Rung::Chains(Family::Houses(2))),
    (42, Rung::Wing(Reason::XyWing)),
    (43, Rung::Chains(Family::Grouped(2))),
    (44, Rung::Wing(Reason::XyzWing)),
    (45, Rung::Rectangle),
    (50, Rung::Naked(4)),
    (52, Rung::Fish(4)),
    (54, Rung::Hidden { size: 4, direct: false }),
    (54, Rung::Chains(Family::Houses(3))),
    (55, Rung::Wing(Reason::Wing(4))),
    (56, Rung::Bug),
    (57, Rung::Chains(Family::Grouped(3))),
    (63, Rung::Wing(Reason::Wing(5))),
    (66, Rung::Wing(Reason::Wing(6))),
    (66, Rung::Chains(Family::X)),
    (66, Rung::Chains(Family::Xy)),
    (70, Rung::Chains(Family::Alternating)),
    (75, Rung::Chains(Family::Nishio)),
    (80, Rung::Chains(Family::Forcing)),
    (85, Rung::Chains(Family::Dynamic)),
];

/// What is known of the puzzle from solving it.
#[derive(Clone, Copy)]
pub(super) struct Truth<'s> {
    pub(super) solution: &'s [u8],
    pub(super) unique: bool,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Start,
    Houses,
    Constraints,
    Cells(usize),
    /// A rung, and the unit of it.
    Climbing(usize, usize),
    /// The deduction is complete, and not yet applied.
    Found,
}

/// Makes one deduction after another. The board is in memory that each call is handed anew.
#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Ladder {
    stage: Stage,
    census: Census,
    pub(super) chains: Chains,
    pub(super) deduction: Deduction,
    /// No rung rated above this is tried.
    pub(super) ceiling: Rating,
    /// A chain rated this or less is taken without looking for a simpler one.
    pub(super) enough: Rating,
}

impl Ladder {
    pub(in crate::sudoku) fn new(ceiling: Rating) -> Self {
        Self {
            stage: Stage::Start,
            census: Census::default(),
            chains: Chains::default(),
            deduction: Deduction::new(Size::of::<1, 1>()),
            ceiling,
            enough: Rating::from_tenths(0),
        }
    }

    /// Applies the last deduction, and leaves the next in `self.deduction`. Returns its rating, or
    /// one above the ceiling if it found none up to there.
    /// Unless `FULL`, it skips all but the basic rungs, and links none of their code.
    #[inline(never)]
    pub(super) fn climb<const FULL: bool>(
        &mut self,
        view: View<'_>,
        truth: Truth<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Rating, HintError>> {
        let Ok((mut board, mut scratch)) = marks::carve(view, self.census, arena) else {
            return Progress::Done(Err(HintError::OutOfWorkspace));
        };
        while !budget.is_spent() {
            let Stage::Climbing(rung, unit) = self.stage else {
                budget.charge(self.prepare::<FULL>(&mut board, &mut scratch));
                self.census = board.census;
                continue;
            };
            if (rung, unit) == (0, 0) && !(0..view.digits.len()).any(|cell| board.is_open(cell)) {
                return Progress::Done(Err(HintError::GameOver));
            }
            let next = RUNGS.get(rung);
            self.deduction.rating =
                next.map_or(Rating::TRIAL, |&(tenths, _)| Rating::from_tenths(tenths));
            if self.deduction.rating > self.ceiling {
                return Progress::Done(Ok(self.deduction.rating));
            }
            let (found, is_last) = match next {
                Some(&(_, rung)) if !rung.applies::<FULL>(&board) => (false, true),
                Some(&(_, Rung::Chains(family))) if FULL => {
                    budget.charge(8);
                    let memory = (&board, &mut scratch);
                    match self.chains.work(memory, family, self.enough, &mut self.deduction) {
                        Some(found) => (found, true),
                        None => continue,
                    }
                }
                Some(&(_, rung)) => {
                    let (units, steps) = rung.extent(&board, truth);
                    budget.charge(steps);
                    let found = unit < units
                        && rung.look::<FULL>(&board, &mut scratch, unit, &mut self.deduction);
                    (found, unit + 1 >= units)
                }
                None => (trial::<FULL>(&board, truth, &mut self.deduction), true),
            };
            if found {
                self.stage = Stage::Found;
                return Progress::Done(Ok(self.deduction.rating));
            }
            let (rung, unit) = if is_last { (rung + 1, 0) } else { (rung, unit + 1) };
            (self.stage, self.chains) = (Stage::Climbing(rung, unit), Chains::default());
        }
        Progress::Paused
    }

    /// Does one piece of getting the board ready for a climb, and returns its cost.
    fn prepare<const FULL: bool>(&mut self, board: &mut PencilMarks, scratch: &mut Scratch) -> u32 {
        const CLIMB: Stage = Stage::Climbing(0, 0);
        let (next, steps) = match self.stage {
            Stage::Start => {
                board.clear();
                self.deduction.size = board.view.size();
                (Stage::Houses, 30)
            }
            Stage::Houses if usize::from(board.census.groups) < board.view.group_count() => {
                let index = board.census.groups.into();
                board.add_group(board.view.group(index).iter().copied(), index);
                board.census.groups += 1;
                board.census.plain_houses = board.census.houses as u16;
                (Stage::Houses, 60)
            }
            Stage::Houses | Stage::Constraints => {
                let index = board.census.constraints;
                let Some(constraint) = scratch.constraints.get(index) else {
                    self.stage = Stage::Cells(0);
                    return 1;
                };
                if constraint.demand().is_distinct() {
                    board.add_group(constraint.indices(), index);
                }
                board.census.constraints += 1;
                board.census.has_sums |= FULL && constraint.demand().total().is_some();
                (Stage::Constraints, 10)
            }
            Stage::Cells(cell) if cell < board.marks.len() => {
                board.read_cell(cell);
                (Stage::Cells(cell + 1), 5)
            }
            Stage::Cells(_) | Stage::Climbing(..) => (CLIMB, 1),
            Stage::Found => {
                board.apply(&self.deduction);
                self.chains = Chains::default();
                (CLIMB, 15)
            }
        };
        self.stage = next;
        steps
    }

    /// Climbs to the solution or the ceiling, and returns the highest rating on the way.
    pub(in crate::sudoku) fn grade(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Rating, HintError>> {
        let solution = solve::solution(view.rules, &mut arena).unwrap_or_default();
        let truth = Truth { solution, unique: true };
        while self.enough <= self.ceiling && self.enough != Rating::TRIAL {
            match done!(self.climb::<true>(view, truth, arena.lend(), budget)) {
                Ok(rating) => self.enough = self.enough.max(rating),
                Err(HintError::GameOver) => break,
                Err(error) => return Progress::Done(Err(error)),
            }
        }
        Progress::Done(Ok(self.enough))
    }

    /// The marks and the scratch space as the current deduction sees them, if there is one.
    pub(super) fn found<'a, 'm>(
        &self,
        view: View<'a>,
        arena: Arena<'m>,
    ) -> Option<(PencilMarks<'a, 'm>, Scratch<'a, 'm>)> {
        marks::carve(view, self.census, arena).ok().filter(|_| matches!(self.stage, Stage::Found))
    }
}

impl Rung {
    fn applies<const FULL: bool>(self, board: &PencilMarks) -> bool {
        match self {
            Self::HiddenSingle { .. } | Self::NakedSingle => true,
            Self::Locked { direct, .. } => FULL || !direct,
            Self::Fish(_) | Self::Rectangle | Self::Bug | Self::Total => {
                FULL && board.view.rules.is_latin()
            }
            Self::Chains(Family::Clash) => FULL && board.census.constraints > 0,
            _ => FULL,
        }
    }

    /// How many units it looks at one by one, and the steps that each costs.
    fn extent(self, board: &PencilMarks, truth: Truth) -> (usize, u32) {
        let (Census { houses, constraints, .. }, area) = (board.census, board.marks.len());
        let if_unique = |units| if truth.unique && constraints == 0 { units } else { 0 };
        match self {
            Self::FullHouse | Self::HiddenSingle { .. } => (houses, 3),
            Self::NakedSingle => (area, 1),
            Self::Locked { .. } => (houses, 50),
            Self::Naked(_) | Self::Hidden { .. } => (houses, 60),
            Self::Fish(_) => (2 * board.side, 60),
            Self::Wing(_) => (houses, 200),
            Self::Rectangle => (if_unique(area), 40),
            Self::Bug => (if_unique(board.side), 40),
            Self::Rule { .. } => (constraints, 60),
            Self::Total => (variants::totals(board), 200),
            Self::Chains(_) => (0, 0),
        }
    }

    fn look<const FULL: bool>(
        self,
        board: &PencilMarks,
        scratch: &mut Scratch,
        unit: usize,
        deduction: &mut Deduction,
    ) -> bool {
        match self {
            Self::HiddenSingle { regions } if board.is_region(unit) != regions => false,
            Self::Locked { regions, .. } if board.is_region(unit) != regions => false,
            Self::HiddenSingle { .. } => singles::hidden_single(board, unit, deduction),
            Self::NakedSingle => singles::naked_single(board, unit, deduction),
            Self::Locked { direct, .. } => singles::locked::<FULL>(board, unit, direct, deduction),
            _ if !FULL => false,
            Self::FullHouse => singles::full_house(board, unit, deduction),
            Self::Naked(size) => subsets::naked(board, unit, size, deduction),
            Self::Hidden { size, direct } => subsets::hidden(board, unit, size, direct, deduction),
            Self::Fish(size) => subsets::fish(board, unit, size, deduction),
            Self::Wing(reason) => subsets::wing(board, unit, reason, deduction),
            Self::Rectangle => unique::rectangle(board, unit, deduction),
            Self::Bug => unique::bug(board, unit, deduction),
            Self::Rule { beyond } => variants::rule(board, scratch, unit, beyond, deduction),
            Self::Total => variants::total(board, scratch, unit, deduction),
            Self::Chains(_) => false,
        }
    }
}

/// Gives away the empty cell that has the fewest candidates or, unless `FULL`, the first.
fn trial<const FULL: bool>(board: &PencilMarks, truth: Truth, deduction: &mut Deduction) -> bool {
    let mut empty = (0..board.marks.len()).filter(|&cell| board.is_open(cell));
    let options = |&cell: &usize| board.marks.at(cell).count_ones();
    let cell = if FULL { empty.min_by_key(options) } else { empty.next() }.unwrap_or(0);
    deduction.place(Reason::Trial, cell, bit(truth.solution.at(cell)));
    true
}

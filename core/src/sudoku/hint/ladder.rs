//! The resumable climb that takes the easiest technique to apply.

use super::chains::Chains;
use super::finder::{Bookmark, Finder};
use super::marks::{Census, PencilMarks};
use super::rungs::{Look, Rung, rungs};
use super::scope::MOST_OPEN;
use super::scratch::Scratch;
use super::{Deduction, HintError, Rating, Reason, totals};
use crate::slices::Slice;
use crate::sudoku::digits::bit;
use crate::sudoku::{Regions, View, solve};
use crate::{Arena, Budget, Progress, Size};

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
    Climbing,
    /// The deduction is complete, and not yet applied.
    Found,
}

/// Sees each deduction, and says whether the climb stops at it.
pub(in crate::sudoku) type Stop<'s> = &'s mut dyn FnMut(&Deduction) -> bool;

/// Makes one deduction after another. The board is in memory that each call is handed anew.
#[derive(Clone, Debug)]
pub(in crate::sudoku) struct Ladder {
    stage: Stage,
    rung: usize,
    unit: usize,
    /// Whether work on the unit has begun, and whether the rung has found anything in this pass.
    is_busy: bool,
    has_found: bool,
    /// As in [`Scratch`].
    done: u16,
    census: Census,
    bookmark: Bookmark,
    pub(super) chains: Chains,
    pub(super) deduction: Deduction,
    /// No rung rated above this is tried.
    ceiling: Rating,
    /// The hardest deduction that the climb has not stopped at. A chain that is no harder is taken
    /// without looking for a simpler one.
    hardest: Rating,
    /// Whether it finishes a pass over a rung before it goes back to easier ones. That is faster, and
    /// comes to the same digits.
    pub(super) is_sweeping: bool,
    /// The steps that are left, if they are limited. After those it knows only singles.
    pub(super) effort: Option<u32>,
    /// A bit for each kind of clue that has been used, by its number modulo 64.
    pub(in crate::sudoku) used_kinds: u64,
}

impl Ladder {
    pub(in crate::sudoku) fn new(ceiling: Rating) -> Self {
        Self {
            stage: Stage::Start,
            rung: 0,
            unit: 0,
            is_busy: false,
            has_found: false,
            done: 0,
            census: Census::default(),
            bookmark: Bookmark::START,
            chains: Chains::default(),
            deduction: Deduction::new(Size::of::<1, 1>()),
            ceiling,
            hardest: Rating::from_tenths(0),
            is_sweeping: false,
            effort: None,
            used_kinds: 0,
        }
    }

    /// One that only tells how far the techniques up to `ceiling` get, in a puzzle that may have
    /// several solutions.
    pub(in crate::sudoku) fn probing(ceiling: Rating) -> Self {
        Self { hardest: ceiling, is_sweeping: true, ..Self::new(ceiling) }
    }

    /// Climbs to the solution, the ceiling or a `stop`, and returns the highest rating on the way.
    pub(in crate::sudoku) fn grade(
        &mut self,
        view: View<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
        stop: Stop<'_>,
    ) -> Progress<Result<Rating, HintError>> {
        let solution = solve::solution(view.rules, &mut arena).unwrap_or_default();
        let (truth, ceiling) = (Truth { solution, unique: !self.is_sweeping }, self.ceiling);
        let stop =
            &mut |it: &Deduction| stop(it) || it.rating > ceiling || it.rating == Rating::TRIAL;
        self.climb::<true>(&view, truth, arena, budget, stop).map(|climbed| match climbed {
            Ok(rating) => Ok(self.hardest.max(rating)),
            Err(HintError::GameOver) => Ok(self.hardest),
            Err(error) => Err(error),
        })
    }

    /// Applies the last deduction, and goes on to one to `stop` at, which it leaves in
    /// `self.deduction`. Returns its rating, or one above the ceiling if it found none up to there.
    /// Unless `FULL`, it skips all but the basic rungs, and links none of their code.
    #[inline(never)]
    pub(super) fn climb<const FULL: bool>(
        &mut self,
        view: &View<'_>,
        truth: Truth<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
        stop: Stop<'_>,
    ) -> Progress<Result<Rating, HintError>> {
        let no_room = Progress::Done(Err(HintError::OutOfWorkspace));
        let mut finder = Finder::new(view, &self.bookmark);
        let Ok(board) = &mut PencilMarks::carve(*view, self.census, &mut arena) else {
            return no_room;
        };
        let Ok(scratch) = &mut Scratch::carve::<FULL>(board, &mut finder, arena) else {
            return no_room;
        };
        let mut outcome = None;
        scratch.done = self.done;
        while outcome.is_none() && !budget.is_spent() {
            // The way to a clue depends on where the slices end, so it does not count as effort.
            if self
                .next_clue::<FULL>(&board.census)
                .is_some_and(|index| !scratch.constraints.approach(index))
            {
                budget.charge(100);
                continue;
            }
            outcome = match self.stage {
                Stage::Climbing => self.try_rung::<FULL>(board, scratch, truth, stop),
                _ => self.prepare::<FULL>(board, scratch).err().map(Err),
            };
            let cost = core::mem::take(&mut scratch.cost);
            self.effort = self.effort.map(|left| left.saturating_sub(cost));
            budget.charge(if scratch.done == 0 { cost } else { 300 });
        }
        (self.census, self.done) = (board.census, scratch.done);
        self.bookmark = scratch.constraints.last;
        outcome.map_or(Progress::Paused, Progress::Done)
    }

    /// The constraint that the next piece of work looks at, if it takes them one by one.
    fn next_clue<const FULL: bool>(&self, census: &Census) -> Option<usize> {
        let is_next = matches!(
            (self.stage, rungs::<FULL>().get(self.rung)),
            (Stage::Climbing, Some((_, Rung::Clue)))
        );
        census.clues().nth(self.unit).filter(|_| is_next)
    }

    /// Does one piece of work on the present rung.
    #[cfg_attr(target_os = "none", inline(never))]
    fn try_rung<'a, 'm, const FULL: bool>(
        &mut self,
        board: &PencilMarks<'a, 'm>,
        scratch: &mut Scratch<'a, 'm>,
        truth: Truth<'_>,
        stop: Stop<'_>,
    ) -> Option<Result<Rating, HintError>> {
        let (next, is_tired) = (rungs::<FULL>().get(self.rung), self.effort == Some(0));
        let rating = next.map_or(Rating::TRIAL, |&(tenths, _)| Rating::from_tenths(tenths));
        self.deduction.rating = rating;
        if rating > self.ceiling {
            return Some(Ok(rating));
        }
        let (units, steps) = match next {
            Some(&(_, rung)) if !self.is_busy && self.unit == 0 && !rung.applies::<FULL>(board) => {
                (0, 0)
            }
            Some(&(_, rung)) => rung.extent::<FULL>(board, truth),
            None => (1, 10),
        };
        scratch.cost += steps;
        let look = match next.map(|&(_, rung)| rung) {
            _ if self.unit >= units => Look::Next(units),
            Some(Rung::Chains(family)) if FULL => {
                let settings = (family, self.hardest, is_tired);
                match self.chains.work((board, scratch), settings, &mut self.deduction) {
                    Some(found) => {
                        if found {
                            Look::Found
                        } else {
                            Look::Next(units)
                        }
                    }
                    None => Look::Busy,
                }
            }
            Some(rung) if is_tired && !rung.is_single() && scratch.done == 0 => Look::Next(units),
            Some(rung) => {
                rung.look::<FULL>((board, scratch), (self.unit, self.is_busy), &mut self.deduction)
            }
            None => trial::<FULL>(board, truth, is_tired, &mut self.deduction),
        };
        self.is_busy = matches!(look, Look::Busy);
        match look {
            Look::Busy => {}
            Look::Next(unit) if unit < units => self.unit = unit,
            Look::Next(_) => self.go_to(if self.has_found { 0 } else { self.rung + 1 }),
            Look::Found => {
                self.stage = Stage::Found;
                if stop(&self.deduction) {
                    return Some(Ok(self.deduction.rating));
                }
                self.hardest = self.hardest.max(self.deduction.rating);
            }
        }
        None
    }

    fn go_to(&mut self, rung: usize) {
        (self.rung, self.unit, self.has_found, self.chains) = (rung, 0, false, Chains::default());
    }

    /// Does one piece of getting the board ready for a climb.
    #[cfg_attr(target_os = "none", inline(never))]
    fn prepare<const FULL: bool>(
        &mut self,
        board: &mut PencilMarks,
        scratch: &mut Scratch,
    ) -> Result<(), HintError> {
        let (next, steps) = match self.stage {
            Stage::Start => {
                board.clear();
                scratch.memos.fill(0);
                self.deduction.size = board.view.size();
                let regions = board.view.rules.regions();
                board.census.is_variant = matches!(regions, Regions::Jigsaw | Regions::Fixed(_));
                (Stage::Houses, 30)
            }
            Stage::Houses if usize::from(board.census.groups) < board.view.group_count() => {
                let index = board.census.groups.into();
                board.add_group(board.view.group(index).iter().copied(), index);
                board.census.groups += 1;
                board.census.plain_houses = board.census.houses as u16;
                (Stage::Houses, 60)
            }
            Stage::Houses | Stage::Constraints => match read_constraint::<FULL>(board, scratch) {
                Some(steps) => (Stage::Constraints, steps),
                None => (Stage::Cells(0), 1),
            },
            Stage::Cells(cell) if cell < board.marks.len() => {
                board.read_cell(cell);
                (Stage::Cells(cell + 1), 5)
            }
            Stage::Cells(_) | Stage::Climbing => (Stage::Climbing, 1),
            Stage::Found => {
                self.apply::<FULL>(board, scratch);
                (Stage::Climbing, 15)
            }
        };
        (self.stage, scratch.cost) = (next, steps);
        let is_over =
            |board: &PencilMarks| !(0..board.view.digits.len()).any(|it| board.is_open(it));
        if matches!(next, Stage::Climbing) && is_over(board) {
            self.stage = Stage::Cells(usize::MAX);
            return Err(HintError::GameOver);
        }
        Ok(())
    }

    fn apply<const FULL: bool>(&mut self, board: &mut PencilMarks, scratch: &mut Scratch) {
        board.apply(&self.deduction);
        for &index in self.deduction.clues.iter().filter(|_| FULL) {
            scratch.forget(index);
            let clue = scratch.constraints.get(index.into()).filter(|it| !it.is_absence());
            self.used_kinds |= clue.map_or(0, |clue| 1 << (clue.kind().id().0 % 64));
        }
        if self.is_sweeping && self.deduction.rating <= Rating::SWEPT {
            self.has_found = true;
        } else {
            self.go_to(0);
        }
    }

    /// The candidates that [`grade`](Self::grade) has left in `arena`, with none for a filled cell.
    pub(in crate::sudoku) fn candidates<'m>(
        &self,
        view: View<'_>,
        mut arena: Arena<'m>,
    ) -> &'m [u16] {
        let board = solve::solution(view.rules, &mut arena)
            .and_then(|_| PencilMarks::carve(view, self.census, &mut arena));
        board.map_or(&[], |board| board.marks)
    }

    /// The marks as the current deduction sees them, if there is one, and its rung.
    pub(super) fn found<'a, 'm>(
        &self,
        view: View<'a>,
        arena: &mut Arena<'m>,
    ) -> Option<(PencilMarks<'a, 'm>, Option<Rung>)> {
        let board = PencilMarks::carve(view, self.census, arena).ok()?;
        matches!(self.stage, Stage::Found)
            .then_some((board, rungs::<true>().get(self.rung).map(|it| it.1)))
    }
}

/// Takes the next constraint into the census, if there is one, and returns the steps of that.
fn read_constraint<const FULL: bool>(
    board: &mut PencilMarks,
    scratch: &mut Scratch,
) -> Option<u32> {
    let index = board.census.constraints;
    let constraint = scratch.constraints.get(index)?;
    if constraint.demand().is_distinct() {
        board.add_group(constraint.indices(), index);
    }
    let is_clue = !board.knows_all_of(&constraint);
    let census = &mut board.census;
    (census.constraints, census.is_variant) = (index + 1, true);
    if is_clue {
        let first = if census.clues().is_empty() { index } else { census.clues().start };
        census.clue_span = [first as u16, index as u16 + 1];
        census.has_large |= constraint.indices().len() > MOST_OPEN;
        if FULL && !census.has_sums && !constraint.is_absence() {
            totals::sums(&constraint, &mut |_, _| census.has_sums = true);
        }
    }
    Some(15 + constraint.indices().len().min(board.side).pow(2) as u32 / 2)
}

/// Gives away the empty cell that has the fewest candidates or, unless `FULL`, the first.
fn trial<const FULL: bool>(
    board: &PencilMarks,
    truth: Truth,
    is_tired: bool,
    found: &mut Deduction,
) -> Look {
    let mut empty = (0..board.marks.len()).filter(|&cell| board.is_open(cell));
    let options = |&cell: &usize| board.marks.at(cell).count_ones();
    let cell = if FULL { empty.min_by_key(options) } else { empty.next() }.unwrap_or(0);
    found.place(Reason::Trial, cell, bit(truth.solution.at(cell)));
    found.is_cut_short = is_tired || !FULL;
    Look::Found
}

//! From a puzzle's rules and clues to domains and a program, a piece at a time.

use core::num::NonZeroU32;

use super::cells::CellSet;
use super::implied::Union;
use super::{Propagator, Size, SolveError};
use crate::sudoku::cursor::Cursor;
use crate::sudoku::logic::Form;
use crate::sudoku::parts::{ARCS, LISTED, NESTED, QUEUED, WIDE, has};
use crate::sudoku::scratch::with_scratch;
use crate::sudoku::{Constraint, Kind, Style, View};
use crate::{Budget, Progress};

/// How far the setup has come.
pub(in crate::sudoku) struct Setup {
    stage: Stage,
    cursor: Cursor,
    /// Whether the absences of marks count.
    pub(in crate::sudoku) is_marked: bool,
    /// Whether the rules' own constraints count, or only the puzzle's clues.
    pub(in crate::sudoku) has_fixed: bool,
    /// The bytes that are left of a constraint whose parts are being taken in.
    parts_left: Option<NonZeroU32>,
    /// The words up to which sums are implied, where a search must go the same way in every workspace.
    room: Option<u16>,
}

impl Setup {
    pub(in crate::sudoku) const fn new(is_marked: bool, room: Option<u16>) -> Self {
        let (stage, cursor) = (Stage::Start, Cursor::START);
        Self { stage, cursor, is_marked, has_fixed: true, parts_left: None, room }
    }
}

/// Whether each of its places takes a clue, by which its digits differ, as in kakuro.
fn is_run(kind: &Kind<'_>) -> bool {
    let is_everywhere =
        kind.style() == Style::Outside && kind.placement().is_some_and(|it| it.count == 0);
    is_everywhere && kind.demand(3, 0).is_distinct()
}

#[derive(Clone, Copy)]
enum Stage {
    Start,
    /// The number of rows, columns and regions that are done.
    Houses(u16),
    /// Learning from each constraint which cells differ.
    Peers,
    /// Putting each constraint in the program.
    Rules,
    Implied(Union),
    /// The number of cells that have been weighed.
    Weights(u16),
}

impl<const BLOCKS: usize, const PARTS: u32> Propagator<'_, BLOCKS, PARTS> {
    pub(super) fn take_in(
        &mut self,
        setup: &mut Setup,
        view: &View<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), SolveError>> {
        while !budget.is_spent() {
            setup.stage = match setup.stage {
                Stage::Start => {
                    self.reset();
                    budget.charge(200);
                    Stage::Houses(0)
                }
                _ if PARTS != 0
                    && (self.program.has_overflowed()
                        || setup.room.is_some() && self.program.is_crowded()) =>
                {
                    return Progress::Done(Err(SolveError::OutOfWorkspace));
                }
                Stage::Houses(done) if usize::from(done) < view.group_count() => {
                    self.add_group(view, done.into());
                    budget.charge(60 * Self::HEFT);
                    Stage::Houses(done + 1)
                }
                Stage::Houses(_) => {
                    if has(PARTS, LISTED) && !setup.is_marked {
                        self.add_runs();
                    }
                    Stage::Peers
                }
                Stage::Peers | Stage::Rules => self.take_constraint(setup, view, budget),
                Stage::Implied(next) if Self::IMPLIES => {
                    let all = Size { words: self.program.capacity(), rules: usize::MAX };
                    let room = setup.room.map_or(all, |words| Size::of_words(words.into()));
                    self.imply(next, room, budget).map_or(Stage::Weights(0), Stage::Implied)
                }
                Stage::Weights(cell) if PARTS != 0 && usize::from(cell) < self.solution.len() => {
                    budget.charge(self.weigh(cell));
                    Stage::Weights(cell + 1)
                }
                Stage::Implied(_) | Stage::Weights(_) => return Progress::Done(Ok(())),
            };
        }
        Progress::Paused
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn add_group(&mut self, view: &View<'_>, index: usize) {
        let cells = view.group(index);
        self.domains.add_distinct(CellSet::of(cells.iter().copied()));
        if has(PARTS, WIDE) && self.rules.is_wide {
            self.add_near_house(&cells);
        }
    }

    /// A grid that is to have its clues placed must suit every run that takes one.
    #[cfg_attr(target_os = "none", inline(never))]
    fn add_runs(&mut self) {
        for kind in self.rules.kinds().filter(is_run) {
            kind.place_indices().for_each(|run| self.domains.add_distinct(CellSet::of(run)));
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn reset(&mut self) {
        self.domains.reset(self.all);
        self.weights.reset();
        if PARTS != 0 {
            self.program.reset();
            self.cages().fill(0);
        }
    }

    /// Weighs a cell by the arcs and the rules on it, and returns the steps that this took. A hole is filled.
    #[cfg_attr(target_os = "none", inline(never))]
    fn weigh(&mut self, cell: u16) -> u32 {
        if has(PARTS, WIDE) && self.rules.is_hole_at(cell.into()) {
            self.domains.restrict(cell, 1);
            return 10;
        }
        let mut tied = if has(PARTS, ARCS) { 2 * self.program.arcs(cell).count() } else { 0 };
        if has(PARTS, QUEUED) {
            self.program.rules(cell).for_each(|rule| tied += 10 - rule.cells.len().min(9));
        }
        self.weights.tie(cell, tied);
        2 + tied as u32 / 2
    }

    /// Uses the next constraint of a pass over them all, and returns the stage to go on with.
    #[cfg_attr(target_os = "none", inline(never))]
    fn take_constraint(&mut self, setup: &mut Setup, view: &View, budget: &mut Budget) -> Stage {
        if !setup.has_fixed {
            setup.cursor.pass_fixed(view.rules);
        }
        let mut ahead = setup.cursor;
        let next = ahead.next(view.rules, view.clues);
        match (setup.stage, next.as_ref().filter(|next| setup.is_marked || !next.is_absence())) {
            (_, Some(constraint)) => {
                self.take_part(setup, constraint, budget);
                if setup.parts_left.is_none() {
                    setup.cursor = ahead;
                }
            }
            (Stage::Peers, None) if PARTS != 0 => {
                setup.cursor = Cursor::START;
                return Stage::Rules;
            }
            _ if Self::IMPLIES && self.cages().iter().any(|&cage| cage != 0) => {
                return Stage::Implied(Union::FIRST);
            }
            _ => return Stage::Weights(0),
        }
        setup.stage
    }

    /// Takes in the next part of `constraint`, or all of it if it has none.
    fn take_part(&mut self, setup: &mut Setup, constraint: &Constraint<'_>, budget: &mut Budget) {
        let (whole, cells, mut part) = (constraint.demand(), constraint.indices(), None);
        if has(PARTS & self.rules.parts, NESTED)
            && let Form::Parts(mut parts) = whole.form()
        {
            part = parts.resume(&mut setup.parts_left);
        }
        let demand = part.as_ref().map_or(&whole, |part| &part.demand);
        budget.charge(30 * demand.size as u32);
        with_scratch(demand.size, |own| {
            let mut places = part.as_ref().map(|part| part.places);
            for (at, cell) in own.iter_mut().enumerate() {
                *cell = cells.at(places.as_mut().and_then(Iterator::next).map_or(at, usize::from));
            }
            match setup.stage {
                Stage::Rules if PARTS != 0 => self.add_rule(demand, own),
                _ => self.add_peers(demand, own),
            }
        });
    }
}

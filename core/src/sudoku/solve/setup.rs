//! From a puzzle's rules and clues to domains and a program, a piece at a time.

use super::cells::CellSet;
use super::implied::Union;
use super::linear::Term;
use super::program::{Rows, Tag};
use super::{Propagator, SolveError};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::cursor::Cursor;
use crate::sudoku::logic::{Combinations, Demand, Form, MAX_DISTINCT, Relation};
use crate::sudoku::{Constraint, View};
use crate::{Budget, Progress};

/// How far the setup has come.
pub(in crate::sudoku) struct Setup {
    stage: Stage,
    cursor: Cursor,
    /// Whether the absences of marks count.
    pub(in crate::sudoku) is_marked: bool,
    /// The words up to which sums are implied, if not all that there are.
    room: Option<usize>,
}

impl Setup {
    pub(in crate::sudoku) const fn new(is_marked: bool, room: Option<usize>) -> Self {
        Self { stage: Stage::Start, cursor: Cursor::START, is_marked, room }
    }
}

#[derive(Clone, Copy)]
enum Stage {
    Start,
    /// The number of rows, columns and regions that are done.
    Houses(u8),
    /// Learning from each constraint which cells differ.
    Peers,
    /// Putting each constraint in the program.
    Rules,
    Implied(Union),
    Done,
}

impl<const BLOCKS: usize, const FULL: bool> Propagator<'_, BLOCKS, FULL> {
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
                _ if FULL && self.program.has_overflowed() => {
                    return Progress::Done(Err(SolveError::OutOfWorkspace));
                }
                Stage::Houses(done) if done < 3 * self.domains.side => {
                    self.domains.add_distinct(CellSet::of(view.house(done.into())));
                    budget.charge(60);
                    Stage::Houses(done + 1)
                }
                Stage::Houses(_) => Stage::Peers,
                Stage::Peers | Stage::Rules => self.take_constraint(setup, view, budget),
                Stage::Implied(next) if FULL => {
                    let room = setup.room.unwrap_or(self.program.capacity());
                    self.imply(next, room, budget).map_or(Stage::Done, Stage::Implied)
                }
                Stage::Implied(_) | Stage::Done => return Progress::Done(Ok(())),
            };
        }
        Progress::Paused
    }

    fn reset(&mut self) {
        self.domains.reset(self.all);
        if FULL {
            self.program.reset();
            self.cages.fill(0);
        }
    }

    /// Uses the next constraint of a pass over them all, and returns the stage to go on with.
    fn take_constraint(&mut self, setup: &mut Setup, view: &View, budget: &mut Budget) -> Stage {
        let next = setup.cursor.next(view.rules, view.clues);
        let next = next.filter(|next| setup.is_marked || !next.is_absence());
        budget.charge(next.as_ref().map_or(0, |next| 30 * next.indices().len() as u32));
        match (setup.stage, &next) {
            (Stage::Peers, Some(constraint)) => self.add_peers(constraint),
            (_, Some(constraint)) if FULL => self.add_rule(constraint),
            (Stage::Peers, None) if FULL => {
                setup.cursor = Cursor::START;
                return Stage::Rules;
            }
            _ if FULL && self.cages.iter().any(|&cage| cage != 0) => {
                return Stage::Implied(Union::FIRST);
            }
            _ => return Stage::Done,
        }
        setup.stage
    }

    /// Takes in all that a plain constraint says.
    fn add_peers(&mut self, constraint: &Constraint<'_>) {
        let (demand, cells) = (constraint.demand(), constraint.indices());
        match demand.form::<FULL>() {
            Form::Domain(allowed) => {
                cells.iter().for_each(|&cell| self.domains.restrict(cell, allowed))
            }
            Form::Arcs(relation) if FULL => self.add_chain_peers(relation, cells),
            Form::Arcs(_) => cells.array_windows().for_each(|&[a, b]| self.domains.add_peers(a, b)),
            _ if demand.is_distinct() => {
                self.domains.demand(cells.len() <= self.domains.side.into());
                self.domains.add_distinct(CellSet::of(cells.iter().copied()));
            }
            _ => {}
        }
    }

    /// Cells differ if no digit leads back to itself over the links between them, as all along a
    /// thermometer.
    fn add_chain_peers(&mut self, relation: Relation<'_>, cells: &[u8]) {
        let step = self.rows(relation);
        let mut leads_to = step;
        for distance in 1..cells.len().min(MAX_DISTINCT) {
            if distance > 1 {
                leads_to = leads_to.map(|row| row.ones().fold(0, |any, via| any | step.at(via)));
            }
            if leads_to.iter().enumerate().all(|(digit, row)| row >> digit & 1 == 0) {
                for (&a, &b) in cells.iter().zip(cells.iter().skip(distance)) {
                    self.domains.add_peers(a, b);
                }
            }
        }
    }

    fn rows(&self, relation: Relation<'_>) -> Rows {
        let mut rows = [0; 16];
        for (digit, row) in rows.iter_mut().enumerate().take(self.domains.side.into()) {
            *row = relation.row(digit) & self.all;
        }
        rows
    }

    fn add_rule(&mut self, constraint: &Constraint<'_>) {
        let demand @ Demand { cells, value, .. } = constraint.demand();
        match demand.form::<true>() {
            Form::Nothing | Form::Domain(_) => {}
            Form::Arcs(relation) => {
                let rows = self.rows(relation);
                cells.array_windows().for_each(|&[a, b]| self.add_link(a, b, rows));
            }
            Form::Linear(sum) => {
                let rule = self.add_sum(&mut cells.iter().copied().zip(sum.weights()), value);
                self.note_cage(rule, cells, demand.is_total());
            }
            Form::Sets(sets) => {
                _ = self.program.add_rule(Tag::Sets, 0, cells, &mut sets.matching())
            }
            Form::Narrowing => {
                let kind = constraint.kind().id().0.into();
                self.program.add_rule(Tag::Narrowing, value, cells, &mut core::iter::once(kind));
            }
        }
    }

    fn add_link(&mut self, a: u8, b: u8, mut rows: Rows) {
        let (differ, mut is_equality) = (u16::from(self.domains.are_peers(a, b)), true);
        // It may say nothing, or no more than that they differ.
        if (0..self.domains.side).all(|digit| rows.at(digit) | differ << digit == self.all) {
            return;
        }
        for (digit, row) in rows.iter_mut().enumerate() {
            *row &= !(differ << digit);
            is_equality &= *row & !(1 << digit) == 0;
        }
        if is_equality && differ == 0 {
            // Equal cells differ from the same cells.
            for peer in self.domains.peers.at(a) | self.domains.peers.at(b) {
                self.domains.add_peers(a, peer);
                self.domains.add_peers(b, peer);
            }
        }
        let mut back = [0; 16];
        for (digit, row) in rows.iter().enumerate() {
            row.ones().for_each(|other| back.update(other, |row| *row |= 1 << digit));
        }
        self.program.add_arc(a, b, rows);
        self.program.add_arc(b, a, back);
    }

    /// Adds the rule that the `terms`, each a cell and its weight, make `total`, and returns it.
    pub(super) fn add_sum(&mut self, terms: &mut dyn Iterator<Item = (u8, i8)>, total: i32) -> u16 {
        let mut count = 0;
        for (cell, weight) in terms {
            self.spare_cells.put(count, cell);
            self.spare_masks.put(count, Term::new(weight, false).0);
            count += 1;
        }
        let cells = self.spare_cells.span_mut(0..count);
        let terms = self.spare_masks.span_mut(0..count);
        let (mut start, mut groups) = (0, 0);
        while start < count {
            let mut house = None;
            if count > self.domains.side.into() {
                // In a long sum, a group is the most that one house holds: a whole box is worth 45,
                // where its three rows are worth anything from 18.
                let rest = CellSet::of(cells.span(start..count).iter().copied());
                house = self.domains.houses().iter().copied().max_by_key(|&it| (it & rest).size());
                let is_in_house = |&at: &usize| house.is_some_and(|it| it.contains(cells.at(at)));
                let first = (start..count).find(is_in_house).unwrap_or(start);
                cells.exchange(start, first);
                terms.exchange(start, first);
            }
            // Gather after the cell at `start` those of its weight that differ from all so far.
            let peers = self.domains.peers.at(cells.at(start));
            let (mut end, mut differing) = (start + 1, house.map_or(peers, |house| house & peers));
            for next in start + 1..count {
                if terms.at(next) == terms.at(start) && differing.contains(cells.at(next)) {
                    differing = differing & self.domains.peers.at(cells.at(next));
                    cells.exchange(end, next);
                    terms.exchange(end, next);
                    end += 1;
                }
            }
            terms.update(end - 1, |term| *term = Term::new(Term(*term).weight() as i8, true).0);
            (start, groups) = (end, groups + 1);
        }
        let weight = Term(terms.at(0_usize)).weight();
        if groups == 1 && weight.abs() == 1 {
            let total = total.saturating_mul(weight);
            let mut sets = Combinations::new(self.all, count, total);
            self.program.add_rule(Tag::Sets, total, cells, &mut sets)
        } else {
            self.program.add_rule(Tag::Linear, total, cells, &mut terms.iter().copied())
        }
    }
}

//! From a puzzle's rules and clues to domains and a program, a piece at a time.

use core::num::NonZeroU32;

use super::cells::CellSet;
use super::implied::Union;
use super::linear::Term;
use super::program::{Rows, Tag};
use super::{Propagator, Size, SolveError};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::cursor::Cursor;
use crate::sudoku::logic::{Combinations, Demand, Form, MAX_DISTINCT, Relation};
use crate::sudoku::parts::{
    ARCS, GROUPS, HIDDEN, LISTED, NARROWING, NESTED, QUEUED, SETS, SUMS, WIDE, has,
};
use crate::sudoku::scratch::{with_copy, with_scratch};
use crate::sudoku::{Constraint, Kind, Style, View, logic};
use crate::{Budget, Progress};

/// A rule whose narrowing takes more steps than this lets the others go first.
const COSTLY: u32 = 500;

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

    /// Takes in all that a plain constraint says.
    #[cfg_attr(target_os = "none", inline(never))]
    fn add_peers(&mut self, demand: &Demand<'_>, cells: &[u16]) {
        match demand.form() {
            Form::Domain(allowed) => {
                cells.iter().for_each(|&cell| self.domains.restrict(cell, allowed))
            }
            Form::Arcs(relation) if has(PARTS & self.rules.parts, ARCS) => {
                self.add_chain_peers(relation, cells)
            }
            Form::Arcs(_) => cells.array_windows().for_each(|&[a, b]| self.domains.add_peers(a, b)),
            Form::Parts(parts) if has(PARTS, NESTED) => parts.for_each(|part| {
                with_copy(part.places.map(|at| cells.at(at)), |own| {
                    self.add_peers(&part.demand, own)
                });
            }),
            _ if demand.is_distinct() => {
                self.domains.demand(cells.len() <= self.domains.side.into());
                self.domains.add_distinct(CellSet::of(cells.iter().copied()));
            }
            _ => {}
        }
    }

    /// Cells differ if no digit leads back to itself over the links between them, as all along a
    /// thermometer.
    #[cfg_attr(target_os = "none", inline(never))]
    fn add_chain_peers(&mut self, relation: Relation<'_>, cells: &[u16]) {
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

    fn add_rule(&mut self, demand: &Demand<'_>, cells: &mut [u16]) {
        match demand.form() {
            Form::Nothing if has(PARTS, WIDE) && self.rules.is_wide => self.add_near_house(cells),
            Form::Arcs(relation) if has(PARTS & self.rules.parts, ARCS) => {
                cells.array_windows().for_each(|&[a, b]| self.add_link(a, b, relation));
            }
            Form::Linear(sum) if has(PARTS, SUMS) => {
                let terms = self.spare.iter_mut().zip(sum.weights());
                terms.for_each(|(term, weight)| *term = Term::new(weight, false).0);
                let rule = self.add_sum(cells, sum.total());
                if Self::IMPLIES {
                    self.note_cage(rule, cells, demand.total().is_some());
                }
            }
            Form::Sets(sets) if has(PARTS, SETS) => {
                _ = self.program.add_rule(Tag::Sets, 0, cells, &mut sets.matching())
            }
            Form::Parts(parts) if has(PARTS, NESTED) => parts.for_each(|part| {
                with_copy(part.places.map(|at| cells.at(at)), |own| {
                    self.add_rule(&part.demand, own)
                });
            }),
            Form::Narrowing if has(PARTS, NARROWING) => self.add_narrowing(demand, cells, &[]),
            Form::Grouped if has(PARTS, GROUPS) => with_scratch(cells.len(), |groups| {
                let is_grouped = self.group(cells, groups).is_some();
                self.add_narrowing(demand, cells, if is_grouped { groups } else { &[] });
            }),
            Form::Labelled(places) if has(PARTS, HIDDEN) => {
                let labels = cells.span(places);
                if let (&[first, .., last], true) =
                    (labels, labels.is_sorted_by(|a, b| a + 1 == *b))
                {
                    self.program.state.labels = [first, last + 1];
                }
                self.add_narrowing(demand, cells, &[]);
            }
            _ => {}
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn add_narrowing(&mut self, demand: &Demand<'_>, cells: &[u16], groups: &[u16]) {
        let (table, length) = (demand.table.as_ptr().addr(), demand.table.len());
        let start = if length == 0 { 0 } else { table - self.rules.tables().as_ptr().addr() };
        let head =
            [demand.tag.into(), start, start >> 16, length, length >> 16].map(|it| it as u16);
        let settled = core::iter::repeat_n(0, 1 + cells.len());
        let mut data = head.into_iter().chain(settled).chain(groups.iter().copied());
        let tag = if demand.cost() > COSTLY { Tag::Costly } else { Tag::Narrowing };
        self.program.add_rule(tag, demand.value, cells, &mut data);
    }

    /// Cells that differ, and are short of a house, act as one once they have no digit to spare.
    fn add_near_house(&mut self, cells: &[u16]) {
        if (4..self.domains.side.into()).contains(&cells.len()) {
            let tag = logic::distinct().next().unwrap_or(0);
            self.add_narrowing(&self.rules.demand(tag, &[], cells.len()), cells, &[]);
        }
    }

    /// Numbers the `cells` so that those of a number differ, with few numbers, unless that takes too many.
    #[cfg_attr(target_os = "none", inline(never))]
    fn group(&self, cells: &[u16], groups: &mut [u16]) -> Option<()> {
        let mut rest = CellSet::of(cells.iter().copied());
        (rest.size() == cells.len()).then_some(())?;
        for number in 0..64 {
            let houses = self.domains.houses().iter().map(|&house| house & rest);
            let mut group = houses.max_by_key(CellSet::size).unwrap_or_default();
            for cell in rest - group {
                if (group - self.domains.peers.at(cell)).is_empty() {
                    group.insert(cell);
                }
            }
            let members = cells.iter().zip(&mut *groups).filter(|(cell, _)| group.contains(**cell));
            members.for_each(|(_, of)| *of = number);
            rest = rest - group;
            if rest.is_empty() {
                return Some(());
            }
        }
        None
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn add_link(&mut self, a: u16, b: u16, relation: Relation<'_>) {
        let mut rows = self.rows(relation);
        if a == b {
            let own = rows.iter().enumerate().fold(0, |own, (digit, row)| own | row & 1 << digit);
            return self.domains.restrict(a, own);
        }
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
        self.program.add_link(a, b, &mut rows);
    }

    /// Adds the rule that the `cells` make `total`, and returns it. Their [`Term`]s are in the spare words.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn add_sum(&mut self, cells: &mut [u16], total: i32) -> u16 {
        let (count, terms) = (cells.len(), self.spare.span_mut(0..cells.len()));
        let (mut start, mut groups) = (0, 0);
        while Self::HAS_LINEAR && start < count {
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
        if !Self::HAS_LINEAR || groups == 1 && weight.abs() == 1 {
            let total = total.saturating_mul(weight);
            let mut sets = Combinations::new(self.all, count, total);
            self.program.add_rule(Tag::Sets, total, cells, &mut sets)
        } else {
            self.program.add_rule(Tag::Linear, total, cells, &mut terms.iter().copied())
        }
    }
}

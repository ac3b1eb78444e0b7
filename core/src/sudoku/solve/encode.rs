//! From one constraint to what the search runs: cells that differ, links and rules.

use super::Propagator;
use super::cells::CellSet;
use super::linear::Term;
use super::program::{Rows, Tag};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::logic::{self, Combinations, Demand, Form, MAX_DISTINCT, Relation};
use crate::sudoku::parts::{ARCS, GROUPS, HIDDEN, NARROWING, NESTED, SETS, SUMS, WIDE, has};
use crate::sudoku::scratch::{with_copy, with_scratch};

/// A rule whose narrowing takes more steps than this lets the others go first.
const COSTLY: u32 = 500;

impl<const BLOCKS: usize, const PARTS: u32> Propagator<'_, BLOCKS, PARTS> {
    /// Takes in all that a plain constraint says.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn add_peers(&mut self, demand: &Demand<'_>, cells: &[u16]) {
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

    pub(super) fn add_rule(&mut self, demand: &Demand<'_>, cells: &mut [u16]) {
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
    pub(super) fn add_near_house(&mut self, cells: &[u16]) {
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

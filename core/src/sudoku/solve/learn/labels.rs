//! What is known from the start of the labels that name regions.

use super::super::program::Tag;
use super::Learner;
use super::clauses::Literal;
use crate::slices::Slice;
use crate::sudoku::MAX_DIGITS;
use crate::sudoku::digits::bit;
use crate::sudoku::logic::{self, MAX_PARTITIONED};

impl<const BLOCKS: usize> Learner<'_, '_, BLOCKS> {
    /// Labels that must differ, or must be equal, settle the link between their cells.
    pub(super) fn link_labels(&mut self) {
        let (program, domains) = (&self.engine.program, &mut self.engine.domains);
        let rules = program.rules(program.state.labels.at(0_usize));
        for rule in rules.filter(|rule| matches!(rule.tag, Tag::Narrowing | Tag::Costly)) {
            let Some(demand) = rule.demand(self.engine.rules) else { continue };
            for places in logic::linked_labels(&demand) {
                let [a, b, link] = places.map(|place| rule.cells.at(place));
                let is_equality = |table| {
                    let mut digits = (1..=domains.side).map(bit);
                    digits.all(|digit| program.support(table, digit) & !digit == 0)
                };
                if program.arcs(a).any(|(_, to, table)| to == b && is_equality(table)) {
                    domains.restrict(link, logic::OPEN);
                }
                if domains.are_peers(a, b) {
                    domains.restrict(link, logic::WALL);
                }
            }
        }
    }

    /// Of labels that could be swapped, each must first come before the next (value precedence).
    pub(super) fn order_labels(&mut self) -> Option<()> {
        let mut earlier_twins = [None; MAX_DIGITS as usize];
        for label in 0..self.engine.domains.side.into() {
            earlier_twins
                .put(label, (self.engine.twins(label) & ((1 << label) - 1)).checked_ilog2());
        }
        let order = self.scattered_labels();
        for (turn, &cell) in order.iter().enumerate() {
            for (label, twin) in earlier_twins.iter().enumerate() {
                let Some(twin) = twin else { continue };
                for (literal, &before) in self.nogood.literals.iter_mut().zip(order.span(0..turn)) {
                    *literal = Literal::new(before, 1 << twin).0;
                }
                self.nogood.literals.put(turn, Literal::new(cell, !(1 << label)).0);
                self.impose(turn + 1)?;
            }
        }
        Some(())
    }

    /// The cells that hold labels. Each is far from those before it, and so likely to be of another
    /// region, and has many constraints.
    fn scattered_labels(&self) -> heapless::Vec<u16, MAX_PARTITIONED> {
        let ([first, end], size) = (self.engine.program.state.labels, self.engine.rules.size());
        let weight =
            |at| u32::from(self.engine.weights.of(at) + self.engine.weights.of(first + at));
        let (mut order, mut distances) = (heapless::Vec::new(), [size.width(); MAX_PARTITIONED]);
        while let Some(next) = (0..end - first)
            .filter(|&at| distances.at(at) > 0)
            .max_by_key(|&at| u32::from(distances.at(at)) * weight(at))
            && order.push(first + next).is_ok()
        {
            for (other, distance) in distances.iter_mut().enumerate().take((end - first).into()) {
                let (a, b) = (size.cell(next.into()), size.cell(other));
                *distance = (a.row.abs_diff(b.row) + a.column.abs_diff(b.column)).min(*distance);
            }
        }
        order
    }
}

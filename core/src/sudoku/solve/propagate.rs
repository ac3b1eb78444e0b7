//! Drawing every consequence of the removals so far, the cheapest first.

use super::Engine;
use super::blame::Culprit;
use super::cells::CellSet;
use super::program::Tag;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::is_fixed;
use crate::sudoku::logic::Logic;
use crate::sudoku::narrow::{machine, sandwich, sets};
use crate::sudoku::{KindId, Rules};
use crate::{Budget, Progress};

impl<const SIDE: usize, const BLOCKS: usize, const ROOM: usize> Engine<SIDE, BLOCKS, ROOM> {
    /// Stops at the first contradiction.
    pub(in crate::sudoku) fn propagate(
        &mut self,
        rules: Rules<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<(), Culprit<BLOCKS>>> {
        while !budget.is_spent() {
            let outcome = if let Some(cell) = self.board.changed.next() {
                budget.charge(6);
                self.pass_on(cell)
            } else if let Some((digit, houses)) = self.board.next_thinned() {
                houses.ones().try_for_each(|house| {
                    budget.charge(3);
                    let cells = self.board.house(house);
                    self.board.require(digit, cells).ok_or(Culprit::Homeless { house, digit })
                })
            } else if ROOM > 0
                && let Some(rule) = self.program.next_woken()
            {
                self.run(rule, rules, budget).ok_or_else(|| {
                    let cells = self.program.rule(rule).map(|rule| rule.cells).unwrap_or_default();
                    Culprit::Cells(CellSet::of(cells.iter().map(|&cell| cell as u8)))
                })
            } else {
                return Progress::Done(Ok(()));
            };
            if outcome.is_err() {
                return Progress::Done(outcome);
            }
        }
        Progress::Paused
    }

    /// Tells the peers, arcs and rules of `cell` that it changed.
    #[inline]
    fn pass_on(&mut self, cell: u8) -> Result<(), Culprit<BLOCKS>> {
        let mask = self.board.masks.at(cell);
        if is_fixed(mask) {
            let digit = mask.trailing_zeros() as usize % 16;
            self.board.spread(cell, digit).ok_or_else(|| Culprit::Cells(CellSet::of([cell])))?;
        }
        for (_, other, table) in self.program.arcs(cell) {
            let support = self.program.support(table, mask);
            self.board
                .keep(other, support)
                .ok_or_else(|| Culprit::Cells(CellSet::of([cell, other])))?;
        }
        self.program.wake(cell);
        Ok(())
    }

    fn run(&mut self, offset: u16, rules: Rules<'_>, budget: &mut Budget) -> Option<()> {
        let rule = self.program.rule(offset)?;
        let board = &mut self.board;
        let cells = || rule.cells.iter().map(|&cell| cell as u8);
        let (size, datum) = (rule.cells.len() as u32, rule.data.at(0_usize));
        if rule.tag == Tag::Linear {
            budget.charge(3 * size);
            return board.narrow_sum(&rule);
        }
        let masks = self.spare_masks.span_mut(0..rule.cells.len());
        let mut placed = 0;
        for (mask, cell) in masks.iter_mut().zip(cells()) {
            *mask = board.masks.at(cell);
            placed |= if is_fixed(*mask) { *mask } else { 0 };
        }
        let required = match rule.tag {
            Tag::Sandwich => {
                budget.charge(300);
                sandwich::narrow(datum, rule.value, masks)?
            }
            Tag::Machine
                if let Logic::Machine(states) = rules.kind(KindId(datum as u8)).logic() =>
            {
                budget.charge(size * (2 + states.states() as u32));
                machine::narrow(states, rule.value, masks).map(|()| 0)?
            }
            _ => {
                budget.charge(size * (2 + rule.data.len() as u32 / 2));
                sets::narrow(rule.data.iter().copied(), masks)?
            }
        };
        masks.iter().zip(cells()).try_for_each(|(&mask, cell)| board.keep(cell, mask))?;
        if required & !placed == 0 {
            return Some(());
        }
        let cells = CellSet::of(cells());
        (required & !placed).ones().try_for_each(|digit| board.require(digit, cells))
    }
}

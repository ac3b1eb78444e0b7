//! A clue or an area as an automaton over its cells, in whatever order they are counted.

use bytemuck::{Pod, Zeroable};

use super::pool::{Pool, Table};
use super::profile::rank_of;
use crate::Budget;
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::mines::board::Source;
use crate::mines::deduce::Knowledge;
use crate::mines::demand::{Demand, Filling, Places};
use crate::slices::Slice;

/// In place of a state: the demand cannot hold.
pub(super) const BROKEN: u16 = u16::MAX;

/// A clue or an area whose first cell has been counted.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Automaton {
    /// The set of its places that are still to be counted.
    pub unknown: u64,
    pub source: u32,
    /// For each state, the mines of one filling that leads to it.
    pub states: Table<u64>,
    pub state_count: u32,
    /// The first of its unknown cells, by rank.
    pub next: u32,
}

/// What the cell in hand does to an automaton.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Transition {
    /// For each state, the next if the cell is safe and if it is a mine.
    pub next: Table<[u16; 2]>,
    /// Those of its field before and after.
    pub widths: [u8; 2],
    /// 0 if it does not look at the cell, and so has no table.
    pub is_touched: u16,
}

impl Automaton {
    /// Counts `cell` in, and merges the states that then cannot be told apart.
    pub fn advance(
        &mut self,
        known: &Knowledge<'_>,
        pool: &mut Pool<'_>,
        cell: u16,
        budget: &mut Budget,
    ) -> Result<Transition, OutOfWorkspace> {
        let width = |states: u32| (u32::BITS - states.saturating_sub(1).leading_zeros()) as u8;
        let (mut places, source) = (Places::new(), Source(self.source));
        let demand = known.board.demand(source, known.shown(source.cell()), &mut places);
        let cell_at = |place: usize| demand.places.at(place).cell;
        let here: u64 =
            self.unknown.ones().filter(|&at| cell_at(at) == cell).map(|at| 1 << at).sum();
        let (before, count) = (self.states, self.state_count);
        let mut transition = Transition { widths: [width(count); 2], ..Transition::default() };
        budget.charge(10);
        if here == 0 {
            return Ok(transition);
        }
        self.unknown &= !here;
        let ranks = self.unknown.ones().map(|place| rank_of(&known.board, cell_at(place)));
        self.next = ranks.min().unwrap_or(0).into();
        (transition.next, transition.is_touched) = (pool.borrow(count as usize)?, 1);
        (self.states, self.state_count) = (pool.allocate(0)?, 0);
        for state in 0..count as usize {
            let mines = pool.get(before, state);
            let next =
                [self.state_of(&demand, pool, mines)?, self.state_of(&demand, pool, mines | here)?];
            pool.set(transition.next, state, next);
            budget.charge(4 * self.state_count);
        }
        transition.widths[1] = width(self.state_count);
        Ok(transition)
    }

    /// The number of the state that `mines` lead to, which is added if it is new.
    fn state_of(
        &mut self,
        demand: &Demand<'_>,
        pool: &mut Pool<'_>,
        mines: u64,
    ) -> Result<u16, OutOfWorkspace> {
        let filling = Filling { mines, unknown: self.unknown };
        if !demand.may_hold(filling) {
            return Ok(BROKEN);
        }
        let is_alike =
            |&state: &u32| demand.is_alike(filling, pool.get(self.states, state as usize));
        let state = (0..self.state_count).find(is_alike).unwrap_or(self.state_count);
        if state == self.state_count {
            pool.push(mines)?;
            self.state_count += 1;
        }
        u16::try_from(state).ok().filter(|&state| state != BROKEN).ok_or(OutOfWorkspace)
    }
}

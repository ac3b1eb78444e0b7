//! A clue or an area as an automaton over its cells, in whatever order they are counted.

use bytemuck::{Pod, Zeroable};

use super::pool::{Pool, Table};
use super::profile::rank_of;
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::mines::board::Source;
use crate::mines::deduce::Knowledge;
use crate::mines::demand::{Demand, Filling, Places};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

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

/// How far an automaton has come with the cell in hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Merging {
    /// The places of that cell.
    here: u64,
    /// Its states before it, and how many they are.
    before: (Table<u64>, u32),
    next: Table<[u16; 2]>,
    /// The entries of that table which are known.
    ways: usize,
    /// For the next: the states that it is unlike, the broken one first, and how far it is with another.
    unlike: u32,
    filling: u64,
}

impl Automaton {
    /// Counts `cell` in, and merges the states that then cannot be told apart.
    pub fn advance(
        &mut self,
        paused: &mut Option<Merging>,
        (known, cell): (&Knowledge<'_>, u16),
        pool: &mut Pool<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Transition, OutOfWorkspace>> {
        let width = |states: u32| (u32::BITS - states.saturating_sub(1).leading_zeros()) as u8;
        let (mut places, source) = (Places::new(), Source(self.source));
        let demand = known.board.demand(source, known.shown(source.cell()), &mut places);
        let merging = match paused {
            Some(merging) => merging,
            None => {
                budget.charge(known.board.steps_per_demand(&demand));
                let Some(merging) = or_fail!(self.begin(&demand, (known, cell), pool)) else {
                    let widths = [width(self.state_count); 2];
                    return Progress::Done(Ok(Transition { widths, ..Transition::default() }));
                };
                paused.insert(merging)
            }
        };
        let Merging { here, before: (states, count), next, .. } = *merging;
        while merging.ways < 2 * count as usize {
            let mines =
                pool.get(states, merging.ways / 2) | if merging.ways % 2 == 1 { here } else { 0 };
            let state = or_fail!(done!(self.state_of(&demand, mines, merging, pool, budget)));
            pool.set(next.cast(), merging.ways, state);
            (merging.ways, merging.unlike) = (merging.ways + 1, 0);
            if budget.is_spent() {
                return Progress::Paused;
            }
        }
        *paused = None;
        let widths = [count, self.state_count].map(width);
        Progress::Done(Ok(Transition { next, widths, is_touched: 1 }))
    }

    /// Takes `cell` out of those that are unknown, unless it does not look at it.
    fn begin(
        &mut self,
        demand: &Demand<'_>,
        (known, cell): (&Knowledge<'_>, u16),
        pool: &mut Pool<'_>,
    ) -> Result<Option<Merging>, OutOfWorkspace> {
        let cell_at = |place: usize| demand.places.at(place).cell;
        let here: u64 =
            self.unknown.ones().filter(|&at| cell_at(at) == cell).map(|at| 1 << at).sum();
        if here == 0 {
            return Ok(None);
        }
        self.unknown &= !here;
        let ranks = self.unknown.ones().map(|place| rank_of(&known.board, cell_at(place)));
        self.next = ranks.min().unwrap_or(0).into();
        let (before, next) =
            ((self.states, self.state_count), pool.borrow(self.state_count as usize)?);
        (self.states, self.state_count) = (pool.allocate(0)?, 0);
        Ok(Some(Merging { here, before, next, ..Merging::default() }))
    }

    /// The number of the state that `mines` lead to, which is added if it is new.
    fn state_of(
        &mut self,
        demand: &Demand<'_>,
        mines: u64,
        merging: &mut Merging,
        pool: &mut Pool<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<u16, OutOfWorkspace>> {
        let filling = Filling { mines, unknown: self.unknown };
        while merging.unlike <= self.state_count {
            let state = merging.unlike.checked_sub(1);
            let other = state.map(|state| pool.get(self.states, state as usize));
            if done!(demand.is_alike(filling, other, &mut merging.filling, budget)) {
                return Progress::Done(Ok(state.map_or(BROKEN, |state| state as u16)));
            }
            merging.unlike += 1;
            if budget.is_spent() {
                return Progress::Paused;
            }
        }
        let state = self.state_count as u16;
        self.state_count += 1;
        Progress::Done(
            pool.push(mines).and((state != BROKEN).then_some(state).ok_or(OutOfWorkspace)),
        )
    }
}

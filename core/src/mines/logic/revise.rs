//! What each rule forces in a state.

use super::model::{Laid, Model};
use super::state::State;
use crate::bits::{BitSet, Bits};
use crate::connected::Group;
use crate::mines::demand::{Demand, Filling, Forcing, Tally};
use crate::mines::limit::Connection;
use crate::mines::rules::Reading;
use crate::mines::sets::{Counts, only, up_to};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

/// What a rule forces, unless it cannot hold.
pub(super) type Revised<const W: usize> = Progress<Option<State<W>>>;

impl<const W: usize> Model<'_, W> {
    fn clue(&self, cell: usize) -> Demand<'_> {
        let tally = match self.extras.reading {
            Reading::Sum => Tally::Sum,
            Reading::Table => {
                Tally::Table(self.extras.table(&self.board.rules, self.board.cell(cell as u16)))
            }
            Reading::Sight => Tally::Sight,
        };
        let places =
            self.places.span(cell * self.places_per_clue..(cell + 1) * self.places_per_clue);
        Demand { places, tally, allowed: self.allowed.at(cell) }
    }

    /// The undecided cells that the number in `cell` may depend on.
    #[inline]
    pub fn awaited_by(&self, cell: usize, state: &State<W>) -> BitSet<W> {
        match self.extras.reading {
            Reading::Sight => self.in_sight(cell, state, usize::MAX),
            _ => self.scopes.at(cell) - state.decided(),
        }
    }

    /// Those of them that are best decided next.
    #[inline]
    pub fn next_for(&self, cell: usize, state: &State<W>) -> BitSet<W> {
        match self.extras.reading {
            Reading::Sight => self.in_sight(cell, state, 1),
            _ => self.scopes.at(cell) - state.decided(),
        }
    }

    /// The first undecided cells along each ray, at most so many, that the sight can still reach.
    fn in_sight(&self, cell: usize, state: &State<W>, most: usize) -> BitSet<W> {
        let demand = self.clue(cell);
        let Filling { mines, unknown } = demand.filling(|cell| state.is_mine(cell));
        let Counts { set, base } = demand.allowed;
        let sure = demand.visible(mines | unknown);
        let seen = 1 + sure.count_ones() as i32;
        let spare = (base + set.checked_ilog2().unwrap_or(0) as i32 - seen).max(0) as usize;
        let (mut cells, mut beyond) = (BitSet::EMPTY, 0);
        let (mut unsure, mut unknown) = (demand.visible(mines) & !sure, unknown);
        for place in demand.places {
            beyond = if place.weight == 1 { 0 } else { beyond };
            if unsure & unknown & 1 == 1 && beyond < most && beyond <= spare {
                cells.insert(place.cell.into());
            }
            (beyond, unsure, unknown) = (beyond + (unsure & 1) as usize, unsure >> 1, unknown >> 1);
        }
        cells
    }

    /// What the number in `cell` forces.
    #[inline]
    pub fn revise_clue(
        &self,
        cell: usize,
        state: &State<W>,
        forcing: &mut Forcing,
        budget: &mut Budget,
    ) -> Revised<W> {
        match self.places_per_clue {
            0 => Progress::Done(revise_count(
                self.scopes.at(cell),
                self.allowed.at(cell),
                state,
                budget,
            )),
            _ => revise(&self.clue(cell), state, forcing, budget),
        }
    }

    /// Likewise the `nth` area of a limit, which `allows` this set of counts.
    #[inline]
    pub fn revise_area(
        &self,
        (laid, nth, allows): (&Laid<'_>, usize, u64),
        state: &State<W>,
        forcing: &mut Forcing,
        budget: &mut Budget,
    ) -> Revised<W> {
        let allowed = Counts { set: allows, base: 0 };
        let (first, length) = (laid.first_place, laid.places_per_area());
        if length == 0 {
            return Progress::Done(revise_count(
                self.scopes.at(laid.scopes.0 + nth),
                allowed,
                state,
                budget,
            ));
        }
        let places = self.places.span(first + nth * length..first + (nth + 1) * length);
        let demand = Demand { places, tally: Tally::Table(laid.limit.table()), allowed };
        revise(&demand, state, forcing, budget)
    }

    /// Likewise the number of mines.
    pub fn revise_total(&self, state: &State<W>) -> Option<State<W>> {
        let unknown = *self.cells - state.decided();
        let left = usize::from(self.board.mines).checked_sub(state.mines().len())?;
        let spare = unknown.len().checked_sub(left)?;
        Some(State::of(if left.min(spare) == 0 { unknown } else { BitSet::EMPTY }, left > 0))
    }

    /// Likewise a connection, which rules out the cells that it cannot reach.
    pub fn revise_links(
        &self,
        laid: &Laid<'_>,
        how: Connection,
        state: &State<W>,
        budget: &mut Budget,
    ) -> Option<State<W>> {
        let (sure, others) = if how.of_mines {
            (state.mines(), state.safe())
        } else {
            (state.safe(), state.mines())
        };
        let roots = if how.to_edge { self.edge(laid) } else { sure.take(1).collect() };
        if roots.is_empty() && !how.to_edge {
            return Some(State::default());
        }
        let (possible, neighbors) =
            (*self.cells - others, |cell| self.scopes.at(laid.scopes.0 + cell));
        budget.charge((W * self.board.size.area() / 2) as u32);
        let reached = Group { roots, sure, possible, neighbors }.reachable()?;
        Some(State::of(possible - reached, !how.of_mines))
    }

    /// The cells that a connection joins to the outside.
    pub fn edge(&self, laid: &Laid<'_>) -> BitSet<W> {
        self.scopes.at(laid.end().0 - 1)
    }
}

#[inline]
fn revise_count<const W: usize>(
    scope: BitSet<W>,
    allowed: Counts,
    state: &State<W>,
    budget: &mut Budget,
) -> Option<State<W>> {
    budget.charge(3 * W as u32);
    let unknown = scope - state.decided();
    let room = unknown.len();
    let more = allowed.over((scope & state.mines()).len() as i32) & up_to(room);
    let is_forced = more == 1 || more == only(room as i32);
    (more != 0).then(|| State::of(if is_forced { unknown } else { BitSet::EMPTY }, more != 1))
}

fn revise<const W: usize>(
    demand: &Demand<'_>,
    state: &State<W>,
    forcing: &mut Forcing,
    budget: &mut Budget,
) -> Revised<W> {
    let forced = done!(demand.forced(demand.filling(|cell| state.is_mine(cell)), forcing, budget));
    budget.charge((2 + 2 * W + demand.places.len()) as u32);
    let forced =
        forced.map(|[safe, mines]| State::new(cells_at(demand, safe), cells_at(demand, mines)));
    // Across joined edges, two places may be one cell.
    Progress::Done(forced.filter(|forced| !forced.safe().meets(&forced.mines())))
}

fn cells_at<const W: usize>(demand: &Demand<'_>, places: u64) -> BitSet<W> {
    places.ones().map(|place| usize::from(demand.places.at(place).cell)).collect()
}

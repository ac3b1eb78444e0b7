//! What each rule forces in a state.

use super::model::{Laid, Model};
use super::state::State;
use crate::bits::{BitSet, Bits};
use crate::connected::spread;
use crate::mines::demand::{Demand, Forcing, Place, Rays, Tally};
use crate::mines::limit::Connection;
use crate::mines::rules::Reading;
use crate::mines::sets::{Counts, only, up_to};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

/// What a rule forces, unless it cannot hold.
pub(super) type Revised<const W: usize> = Progress<Option<State<W>>>;

impl<const W: usize> Model<'_, W> {
    fn places_of(&self, cell: usize) -> &[Place] {
        self.places.span(cell * self.places_per_clue..(cell + 1) * self.places_per_clue)
    }

    fn clue(&self, cell: usize) -> Demand<'_> {
        let places = self.places_of(cell);
        let tally = match self.extras.reading {
            Reading::Sum => Tally::Sum,
            Reading::Table => {
                Tally::Table(self.extras.table(&self.board.rules, self.board.cell(cell as u16)))
            }
            Reading::Sight => Tally::Sight(Rays::of(places)),
        };
        Demand { places, tally, allowed: self.allowed.at(cell) }
    }

    /// The undecided cells that the number in `cell` may depend on.
    #[inline]
    pub fn awaited_by(&self, cell: usize, state: &State<W>) -> BitSet<W> {
        match self.extras.reading {
            Reading::Sight => self.in_sight(cell, state, u32::MAX),
            _ => self.scopes.at(cell) - state.decided(),
        }
    }

    /// Those of them that are best decided next.
    #[inline]
    pub fn next_for(&self, cell: usize, state: &State<W>) -> BitSet<W> {
        match self.extras.reading {
            Reading::Sight => self.in_sight(cell, state, 0),
            _ => self.scopes.at(cell) - state.decided(),
        }
    }

    /// The first undecided cell along each ray, and those up to so many `further` that the sight can
    /// still reach.
    fn in_sight(&self, cell: usize, state: &State<W>, further: u32) -> BitSet<W> {
        let demand = self.clue(cell);
        let Tally::Sight(rays) = &demand.tally else { return BitSet::EMPTY };
        let filling = demand.filling(|cell| state.is_mine(cell));
        let Counts { set, base } = demand.allowed;
        let most = base + set.checked_ilog2().unwrap_or(0) as i32;
        let spare = (most - rays.count(filling.mines | filling.unknown)).max(0) as u32;
        cells_at(&demand, rays.unknown_within(filling, further.min(spare)))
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

    /// Likewise a connection, which rules out the cells that it cannot reach. It floods from the
    /// start if the `front` is empty, as it is but after a pause.
    pub fn revise_links(
        &self,
        (laid, how): (&Laid<'_>, Connection),
        state: &State<W>,
        [reached, front]: &mut [BitSet<W>; 2],
        budget: &mut Budget,
    ) -> Revised<W> {
        let (sure, others) = if how.of_mines {
            (state.mines(), state.safe())
        } else {
            (state.safe(), state.mines())
        };
        if sure.is_empty() && !how.to_edge {
            return Progress::Done(Some(State::default()));
        }
        let possible = *self.cells - others;
        if front.is_empty() {
            *front = if how.to_edge { self.edge(laid) & possible } else { sure.take(1).collect() };
            *reached = *front;
        }
        while !front.is_empty() && *reached != possible {
            if budget.is_spent() {
                return Progress::Paused;
            }
            let cells =
                spread(reached, front, &possible, |cell| self.scopes.at(laid.scopes.0 + cell));
            budget.charge((W * (2 + cells) / 2) as u32);
        }
        *front = BitSet::EMPTY;
        let is_whole = (sure - *reached).is_empty();
        Progress::Done(is_whole.then(|| State::of(possible - *reached, !how.of_mines)))
    }

    /// Whether so many more `cells` can be anything, but for what the numbers say.
    pub fn binds_only_by_numbers(&self, cells: usize, state: &State<W>) -> bool {
        let (mines, safe) = (state.mines().len() + cells, state.safe().len() + cells);
        let total = usize::from(self.board.mines);
        !self.board.rules.has_limits() && mines < total && safe + total < self.cells.len()
    }

    /// Whether revising the number in `cell` finds all that it forces: it looks at no cell twice.
    pub fn is_revised_fully(&self, cell: usize) -> bool {
        let places = self.places_of(cell).iter().filter(|place| place.weight != 0);
        places.count() <= self.scopes.at(cell).len()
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

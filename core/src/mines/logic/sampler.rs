//! Finds a random layout that keeps the rules, whatever they are.
//!
//! A search that makes random choices either succeeds soon or is stuck for long, so it is begun
//! again and again, and in different styles. Swaps that keep the rules then blur their traces.

use super::search::{Heeded, Outcome, Search};
use super::state::State;
use crate::bits::BitSet;
use crate::random::{XorShiftRng, below};
use crate::slices::Slice;
use crate::task::done;
use crate::{Budget, Progress};

/// The searches after which the rules are taken to allow no layout.
const MOST_RESTARTS: u16 = 1500;
const CHOICES_PER_CELL: u16 = 3;
const SWAPS_PER_CELL: u16 = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Sampling {
    restarts: u16,
    /// Once there is a layout: the swaps still to propose.
    swaps: Option<u16>,
    is_searching: bool,
}

/// One of `cells`, at random.
pub(super) fn pick<const W: usize>(mut cells: BitSet<W>, rng: &mut XorShiftRng) -> Option<usize> {
    cells.nth(below(rng, cells.len()))
}

impl Sampling {
    /// Puts in `layout` one that has no mine in `spared`, and tells whether it found any.
    pub fn advance<const W: usize>(
        &mut self,
        search: &mut Search<'_, W>,
        (layout, spared): (&mut State<W>, BitSet<W>),
        rng: &mut XorShiftRng,
        budget: &mut Budget,
    ) -> Progress<bool> {
        let (cells, area) = (*search.model.cells, search.model.board.area());
        while self.swaps != Some(0) {
            if !core::mem::replace(&mut self.is_searching, true) {
                (*search.numbers, search.run.heeded) = (BitSet::EMPTY, Heeded::ALL);
                match self.swaps {
                    None => search.begin(State::of(spared, false), cells, CHOICES_PER_CELL * area),
                    Some(_) => {
                        let sides =
                            [layout.mines(), layout.safe() - spared].map(|side| pick(side, rng));
                        budget.charge(10 + u32::from(area) / 3);
                        let pair: BitSet<W> = sides.into_iter().flatten().collect();
                        let mines = (layout.mines() | pair) - (layout.mines() & pair);
                        search.begin(State::new(cells - mines, mines), pair, 0);
                    }
                }
            }
            let outcome = done!(search.advance(budget, &mut |search, budget| Progress::Done(
                choose(search, self.restarts, rng, budget)
            )));
            self.is_searching = false;
            if outcome == Outcome::Found {
                *layout = *search.state;
            }
            match (&mut self.swaps, outcome) {
                (Some(swaps), _) => *swaps -= 1,
                (None, Outcome::Found) => self.swaps = Some(SWAPS_PER_CELL * area),
                (None, Outcome::Abandoned) if self.restarts < MOST_RESTARTS => self.restarts += 1,
                (None, _) => return Progress::Done(false),
            }
        }
        Progress::Done(true)
    }
}

/// Scatters the mines or, where they are connected, grows them. If that fails, later searches also
/// try packing them from the top down.
fn choose<const W: usize>(
    search: &Search<'_, W>,
    restarts: u16,
    rng: &mut XorShiftRng,
    budget: &mut Budget,
) -> Option<(usize, bool)> {
    let (model, mines, mut unknown) = (&search.model, search.state.mines(), search.unknown());
    budget.charge(6 + model.board.rules.limit_count() + (unknown.len() / 3) as u32);
    let left = usize::from(model.board.mines).saturating_sub(mines.len());
    let (style, draw) =
        (if restarts < 4 { 0 } else { usize::from(restarts % 4) }, below(rng, unknown.len()));
    if style > 1 {
        return Some((unknown.next()?, 2 * draw < (1 + style) * left));
    }
    let links = model.limits().find(|laid| laid.limit.connection().is_some_and(|how| how.of_mines));
    let front = links.map_or(BitSet::EMPTY, |laid| {
        budget.charge((W * mines.len()) as u32);
        unknown
            & mines.fold(model.edge(&laid), |all, mine| all | model.scopes.at(laid.scopes.0 + mine))
    });
    let cell = pick(if front.is_empty() { unknown } else { front }, rng)?;
    Some((cell, draw < (1 + style) * left))
}

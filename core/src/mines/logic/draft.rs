//! A logic puzzle in the making, and games that are played in it.

use super::player::Player;
use super::sampler::pick;
use super::search::Run;
use super::state::State;
use super::steps::{Stepping, Steps};
use crate::arena::OutOfWorkspace;
use crate::bits::BitSet;
use crate::connected::spread;
use crate::mines::board::{BoardRules, Cells};
use crate::mines::puzzle::{Details, Spot};
use crate::random::{XorShiftRng, below};
use crate::slices::Slice;
use crate::task::done;
use crate::{Arena, Budget, Progress};

/// How many cells are weighed for each that is given.
const SAMPLES: usize = 4;

pub(super) struct Draft<'w, const W: usize> {
    pub steps: Steps<'w, W>,
    start: usize,
    /// Whether a cell that is found to be safe shows its number, as it does not on paper.
    opens: bool,
    /// The cells that the first click opens, and those of them that a stuck player has added.
    pub given: &'w mut BitSet<W>,
    pub added: &'w mut BitSet<W>,
    hidden: &'w mut BitSet<W>,
    /// The cells whose numbers open their neighbours.
    clearing: &'w mut BitSet<W>,
    opened: &'w mut BitSet<W>,
    /// Those of them that the player has yet to see.
    opening: &'w mut BitSet<W>,
}

impl<'w, const W: usize> Draft<'w, W> {
    pub fn resume<'m: 'w>(
        board: &'w BoardRules<'w>,
        stepping: &'w mut (Run, Stepping),
        (start, opens): (usize, bool),
        arena: &mut Arena<'m>,
    ) -> Result<Self, OutOfWorkspace> {
        let steps = Steps::resume(board, stepping, arena)?;
        let [given, added, hidden, clearing, opened, opening] =
            arena.take_one::<[BitSet<W>; 6]>()?;
        Ok(Self { steps, start, opens, given, added, hidden, clearing, opened, opening })
    }

    pub const fn board(&self) -> &'w BoardRules<'w> {
        self.steps.search.model.board
    }

    /// The work that has been done on all drafts so far.
    pub const fn nodes(&self) -> u32 {
        self.steps.search.run.nodes
    }

    /// The start and, for an `opening`, the cells that it counts.
    pub fn around_start(&self, opening: bool) -> BitSet<W> {
        let near =
            if opening { self.steps.search.model.scopes.at(self.start) } else { BitSet::EMPTY };
        near | BitSet::only(self.start)
    }

    pub fn load(&mut self, spots: &[Spot], details: &Details) {
        let (cells, board) = (*self.steps.search.model.cells, self.board());
        let those = |what| cells.filter(|&cell| spots.at(cell).is(what)).collect::<BitSet<W>>();
        let safe = cells - those(Spot::MINE);
        let near = safe.filter(|&cell| details.gives(board.cell(cell as u16))).collect();
        *self.steps.truth = State::new(safe, cells - safe);
        (*self.given, *self.hidden) = (those(Spot::GIVEN) | near, those(Spot::HIDDEN));
        *self.added = BitSet::EMPTY;
    }

    pub fn store(&self, spots: &mut [Spot]) {
        let (mines, given) = (self.steps.truth.mines(), *self.given - BitSet::only(self.start));
        spots.fill(Spot(0));
        for (cells, what) in
            [(mines, Spot::MINE), (given, Spot::GIVEN), (*self.hidden, Spot::HIDDEN)]
        {
            cells.for_each(|cell| spots.update(cell, |spot| spot.0 |= what));
        }
    }

    /// Begins on a new layout, and hides as many of its numbers as the rules say, or this `percent`.
    pub fn hide(&mut self, percent: u8, rng: &mut XorShiftRng, budget: &mut Budget) {
        let percent = percent.max(self.steps.search.model.extras.hidden);
        (*self.given, *self.added) = (BitSet::only(self.start), BitSet::EMPTY);
        let others = self.steps.truth.safe() - *self.given;
        *self.hidden = others.filter(|_| below(rng, 100) < percent.into()).collect();
        budget.charge(self.board().area().into());
    }

    /// Works out what `cell` shows if it is safe.
    #[inline(never)]
    pub fn number(&mut self, cell: u16, salt: u32, budget: &mut Budget) {
        let (board, mines) = (self.board(), self.steps.truth.mines());
        let count = board.count(cell, |other| mines.contains(other.into()), &mut Cells::new());
        let (shown, only) = (board.rules.shown(count, cell, salt), BitSet::only(cell.into()));
        self.steps.search.model.allowed.put(cell, board.rules.counts_for(shown));
        *self.clearing -= only;
        if board.rules.clears(shown) {
            *self.clearing |= only - *self.hidden;
        }
        budget.charge(8 + 3 * board.steps_per_look());
    }

    pub fn begin_game(&mut self, player: Player) {
        (*self.opened, *self.steps.known, *self.steps.shown) = Default::default();
        self.steps.begin(player);
        self.open(*self.given);
    }

    /// Plays until the puzzle is solved, which it then says, or the player is stuck.
    pub fn play(&mut self, budget: &mut Budget) -> Progress<bool> {
        loop {
            done!(self.see_opened(budget));
            if self.steps.unknown().is_empty() {
                return Progress::Done(true);
            }
            let Some(known) = done!(self.steps.advance(budget)) else {
                return Progress::Done(false);
            };
            *self.steps.known = known;
            budget.charge(4 * W as u32);
            self.open(if self.opens { known.safe() } else { BitSet::EMPTY });
        }
    }

    /// Opens `cells`, and has the next step looked for afresh.
    fn open(&mut self, cells: BitSet<W>) {
        *self.opening = cells - *self.opened;
        *self.opened |= cells;
        self.steps.begin_again();
    }

    /// Shows the player the cells that have been opened, and the regions that follow from them.
    fn see_opened(&mut self, budget: &mut Budget) -> Progress<()> {
        let Self { steps: Steps { search, known, shown, .. }, opened, opening, .. } = self;
        while !opening.is_empty() {
            if budget.is_spent() {
                return Progress::Paused;
            }
            **known = known.with(State::of(**opening, false));
            **shown |= **opening - *self.hidden;
            **opening &= *self.clearing;
            let cells =
                spread(opened, opening, search.model.cells, |cell| search.model.scopes.at(cell));
            budget.charge((W * (8 + cells) / 2) as u32);
        }
        Progress::Done(())
    }

    /// Adds a given that tells a stuck player something. One whose unknown cells are counted by other
    /// numbers too is likeliest to lead somewhere.
    pub fn give(&mut self, rng: &mut XorShiftRng, budget: &mut Budget) {
        let (unknown, scopes) = (self.steps.unknown(), &self.steps.search.model.scopes);
        let counted = self.steps.search.model.counted_by(*self.steps.shown);
        let covered = self.steps.truth.safe() - *self.opened;
        let tells = |&cell: &usize| !(scopes.at(cell) & unknown).is_empty();
        let telling: BitSet<W> = (covered - *self.hidden).filter(tells).collect();
        let samples = (0..SAMPLES).filter_map(|_| pick(telling, rng));
        let best = samples.min_by_key(|&cell| ((scopes.at(cell) & unknown) - counted).len());
        let cell: BitSet<W> = best.or_else(|| pick(covered & unknown, rng)).into_iter().collect();
        (*self.given, *self.added) = (*self.given | cell, *self.added | cell);
        self.open(cell);
        budget.charge((2 * W * self.board().size.area()) as u32);
    }
}

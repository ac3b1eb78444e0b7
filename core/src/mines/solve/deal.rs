//! Puts mines behind a position, so that it can be played on.
//!
//! It walks a count backwards. Every choice, of the mines in a component or of the edge into a
//! node, is weighted by the layouts that lead up to it.

use super::diagram::{Layer, Place};
use super::pool::{Pool, Table};
use super::totals::Component;
use super::{Counter, Goal, SolveError, Solving, Wide};
use crate::arena::OutOfWorkspace;
use crate::mines::deduce::mark::{KNOWN, MINE};
use crate::mines::puzzle::Spot;
use crate::mines::{Position, Puzzle};
use crate::random::{self, Rng, XorShiftRng};
use crate::task::done;
use crate::{Arena, Bound, Budget, Job, Progress};

/// Picks one of the layouts that fit a position, each as likely as another. Play goes on from there
/// with [`Mines::resume`](crate::mines::Mines::resume).
pub type Dealer<'a, 'w, const CELLS: usize> = Bound<'w, Dealing, &'w Position<'a, CELLS>>;

/// The job of a [`Dealer`].
pub struct Dealing {
    solving: Solving,
    /// Begun once the count is done.
    sample: Option<Sample>,
    rng: XorShiftRng,
}

impl<'a, 'w, const CELLS: usize> Dealer<'a, 'w, CELLS> {
    /// Prepares to deal mines for `position`.
    pub fn new(
        position: &'w Position<'a, CELLS>,
        rng: XorShiftRng,
        workspace: impl Into<Arena<'w>>,
    ) -> Self {
        let job = Dealing { solving: Solving::default(), sample: None, rng };
        Self { job, subject: position, arena: workspace.into() }
    }
}

impl<'a, const CELLS: usize> Job<&Position<'a, CELLS>> for Dealing {
    type Output = Result<Puzzle<'a, CELLS>, SolveError>;

    fn step(
        &mut self,
        position: &Position<'a, CELLS>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let Self { solving, sample, rng } = self;
        let mut counter =
            or_fail!(done!(solving.count(Goal::Layouts, position.view(), arena, budget)));
        let sample = match sample {
            Some(sample) => sample,
            None => sample.insert(or_fail!(Sample::new(&mut counter, rng))),
        };
        done!(sample.advance(&mut counter.pool, rng, budget));
        let mut puzzle = Puzzle::empty(position.board, true);
        sample.scatter(&mut counter, rng, &mut puzzle.spots);
        Progress::Done(Ok(puzzle))
    }
}

struct Sample {
    /// The cells and the mines still to deal: first of the free cells, then of each group.
    shares: Table<[u16; 2]>,
    groups_left: u32,
    component: Component,
    /// The row drawn in the series of the components that are not done.
    row: usize,
    next_layer: Table<Layer>,
    /// Where the walk has got to in the component.
    place: Place,
}

impl Sample {
    /// Draws how many mines lie on the free cells, after a count of
    /// [`Goal::Layouts`].
    fn new(counter: &mut Counter<'_>, rng: &mut XorShiftRng) -> Result<Self, OutOfWorkspace> {
        let Counter { known, pool, sweep } = counter;
        let (series, frontier) = (sweep.series, &sweep.frontier);
        let groups_left = u32::from(frontier.groups);
        pool.clear_top();
        let shares = pool.allocate(1 + groups_left as usize)?;
        let rows = (0..series.len as usize).map(|row| (row, pool.get(series.numbers, row)));
        let row = choose(rng, rows);
        let free_mines = sweep.most.saturating_sub(series.fewest as u16 + row as u16);
        pool.set(shares, 0, [known.state.unknown.saturating_sub(frontier.counted), free_mines]);
        Ok(Self {
            shares,
            groups_left,
            // An empty component stands after the last one.
            component: Component { first_group: groups_left, ..sweep.component },
            row,
            next_layer: sweep.diagram.layer.previous,
            place: Place::default(),
        })
    }

    /// Draws the mines of each group, from the last to the first.
    fn advance(
        &mut self,
        pool: &mut Pool<'_>,
        rng: &mut XorShiftRng,
        budget: &mut Budget,
    ) -> Progress<()> {
        while self.groups_left > 0 {
            if budget.is_spent() {
                return Progress::Paused;
            }
            if self.groups_left == self.component.first_group {
                self.component = pool.get(self.component.previous, 0);
                budget.charge(20 * self.component.end.len() as u32);
                let column = choose(rng, self.component.splits(pool, self.row));
                self.row = self.row.saturating_sub(column);
                self.place = Place { node: 0, mines: self.component.end.fewest() + column };
            }
            let layer = pool.get(self.next_layer, 0);
            budget.charge(20 * layer.parent_count);
            let parent = choose(rng, layer.ways_to(pool, self.place));
            let mines = self.place.mines.saturating_sub(parent.mines);
            pool.set(self.shares, self.groups_left as usize, [layer.cells as u16, mines as u16]);
            (self.place, self.next_layer) = (parent, layer.previous);
            self.groups_left -= 1;
        }
        Progress::Done(())
    }

    /// Spreads each group's mines over its cells at random, and writes the whole `map`.
    fn scatter(&self, counter: &mut Counter<'_>, rng: &mut XorShiftRng, map: &mut [Spot]) {
        let Counter { known, pool, .. } = counter;
        for (cell, spot) in (0..known.board.area()).zip(map) {
            let mut mine = known.has(cell, MINE);
            if !known.has(cell, KNOWN) {
                let group = usize::from(known.link(cell));
                let [cells, mines] = pool.get(self.shares, group);
                mine = random::below(rng, cells.into()) < mines.into();
                let left = [cells.saturating_sub(1), mines - u16::from(mine)];
                pool.set(self.shares, group, left);
            }
            *spot = Spot(mine.into());
        }
    }
}

/// One of `items`, with chances in proportion to their weights.
fn choose<T: Default>(rng: &mut XorShiftRng, items: impl Iterator<Item = (T, Wide)>) -> T {
    let (mut chosen, mut total) = (T::default(), Wide::default());
    for (item, weight) in items.filter(|(_, weight)| !weight.is_zero()) {
        total = total + weight;
        let draw = f64::from(rng.next_u32()) / (f64::from(u32::MAX) + 1.0);
        if draw < weight.share_of(total) {
            chosen = item;
        }
    }
    chosen
}

//! Search by layers. With room for every position it is breadth-first and exact; with a limit on
//! the width of a layer it is a beam search, which keeps the positions nearest to the target.

pub(super) mod blocks;
mod piece;
mod visited;

use core::ops::Range;

use self::blocks::Block;
use self::piece::Piece;
use self::visited::{Origin, Visited};
use super::SearchTables;
use crate::Arena;
use crate::slices::Slice;
use crate::slide::graph::Step;
use crate::slide::quick::TileGraph;
use crate::slide::{BLANK, Motion, Rules};

pub(super) const SCORES: usize = 64;
pub(crate) const UNLIMITED: usize = usize::MAX;

/// What a piece of work came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    Working,
    /// [`Sweep::layer`] is complete.
    Layer,
    /// The last position added meets the target.
    Found,
    /// Nothing is left to try.
    Exhausted,
    Full,
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Idle,
    /// Emptying the hash table from this slot on.
    Clear(usize),
    /// Filling in the distances to the target cells of this code.
    Measure(usize),
    /// Keeping, as the first layer, the positions in this range that meet the target.
    Sift(usize, usize),
    /// Counting the scores of this position's children, to choose the cut.
    Count(usize),
    Expand(usize),
}

/// How much of the search to do.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope {
    /// The most positions to store.
    pub(crate) capacity: usize,
    /// About the most positions in a layer, or [`UNLIMITED`], which also does without scores.
    pub(crate) width: usize,
    /// The most moves that a solution may have.
    pub(crate) depth: usize,
    /// Whether it stops at the target.
    pub(crate) seeks: bool,
}

impl Scope {
    const fn is_scored(self) -> bool {
        self.width != UNLIMITED
    }

    /// The bytes of the table of distances.
    const fn distances(self, area: usize) -> usize {
        if self.is_scored() { area * area } else { 0 }
    }
}

/// A search from the source of the [`SearchTables`] toward their target.
#[derive(Default)]
pub(crate) struct Sweep {
    pub(crate) layer: Range<usize>,
    pub(crate) depth: usize,
    /// Whether no position has been dropped for want of width.
    pub(crate) is_exact: bool,
    /// Whether the table of distances has been filled in before.
    pub(super) is_measured: bool,
    scope: Scope,
    /// How many positions are stored.
    count: usize,
    phase: Phase,
    blank: Option<u8>,
    /// The lowest score in the histogram.
    floor: u16,
    /// Children above this score are dropped, and those at it once the layer is wide enough.
    cut: u16,
}

impl Sweep {
    /// Starts from `source`, with `bytes` of memory. Returns how many positions fit in it.
    pub(crate) fn start(&mut self, rules: &Rules<'_>, scope: Scope, bytes: usize) -> usize {
        let area = rules.size().area();
        let most = Visited::most(area, bytes.saturating_sub(scope.distances(area)));
        (self.scope, self.count) = (Scope { capacity: scope.capacity.min(most), ..scope }, 0);
        self.blank = rules.home(BLANK).map(|cell| cell as u8);
        (self.layer, self.depth, self.is_exact) = (0..0, 0, true);
        self.phase = Phase::Clear(0);
        most
    }

    /// Starts again, from all the positions found that meet the target.
    pub(crate) fn turn_back(&mut self) {
        (self.layer, self.depth) = (0..self.count, 0);
        self.count = 0;
        self.phase = Phase::Clear(0);
    }

    /// The table of distances, and the positions.
    fn carve<'a>(&self, area: usize, mut arena: Arena<'a>) -> Option<(&'a mut [u8], Visited<'a>)> {
        let distances = arena.take(self.scope.distances(area)).ok()?;
        let mut visited = Visited::carve(arena, area, self.scope.capacity)?;
        visited.count = self.count;
        Some((distances, visited))
    }

    /// Does one piece of work.
    pub(crate) fn work(&mut self, tables: &mut SearchTables<'_>, arena: Arena<'_>) -> Event {
        let Some((distances, visited)) = self.carve(tables.labels.len(), arena) else {
            return Event::Full;
        };
        let mut piece = Piece { tables, distances, visited, seeks: self.scope.seeks, cost: 4 };
        let event = piece.work(self).unwrap_or_else(|event| event);
        piece.tables.quick.board.spent += piece.cost;
        self.count = piece.visited.count;
        event
    }

    /// Rearranges `labels`, which have the pieces of the start, as in a stored position.
    pub(crate) fn recall(
        &self,
        tables: &mut SearchTables<'_>,
        arena: Arena<'_>,
        node: usize,
        labels: &mut [u16],
    ) {
        let Some((_, visited)) = self.carve(tables.labels.len(), arena) else { return };
        tables.position.copy_from(visited.position(node));
        if tables.rules.motion() == Motion::Blocks {
            return blocks::relabel(tables, labels);
        }
        for (label, &code) in labels.iter_mut().zip(&*tables.position) {
            *label = tables.rules.goal_at(code);
        }
    }

    /// Writes the steps to the position last found so that they end at `end`, and returns where
    /// they start, if they fit.
    pub(super) fn trace(
        &self,
        tables: &mut SearchTables<'_>,
        arena: Arena<'_>,
        path: &mut [Step],
        mut end: usize,
    ) -> Option<usize> {
        let SearchTables { rules, quick, position, parts, .. } = tables;
        let TileGraph { links, flood, .. } = &mut quick.board;
        let (_, visited) = self.carve(links.area(), arena)?;
        let mut node = self.count.checked_sub(1)?;
        let mut prepend =
            |step| end.checked_sub(1).map(|index| path.put(index, step)).map(|()| end -= 1);
        while node != 0 {
            let Origin { parent, change: [cell, way], .. } = visited.origin(node);
            node = parent as usize;
            if rules.motion() != Motion::Blocks {
                prepend(Step { cell, way })?;
                continue;
            }
            position.copy_from(visited.position(node));
            let mut block = Block::new(parts);
            block.lift(links, position, cell);
            block.roam(links, flood, position);
            for (to, from) in flood.trail(way).zip(flood.trail(way).skip(1)) {
                prepend(links.step(from, to))?;
            }
        }
        Some(end)
    }
}

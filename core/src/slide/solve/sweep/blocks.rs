//! Positions of blocks in a form where blocks of one shape are interchangeable.
//!
//! A cell's code has a bit for each neighbour in the same block and, above those, the block's kind:
//! 1 for any that the goal ignores, and a number of its own for each that the goal places.

use crate::slices::Slice;
use crate::slide::cell_set::CellSet;
use crate::slide::graph::{Flood, Links};
use crate::slide::puzzle::offset_between;
use crate::slide::rules::GRAPH;
use crate::slide::solve::SearchTables;
use crate::slide::{BLANK, Barrier, Direction, Metric, Rules, WALL};

const KIND_SHIFT: u8 = 4;
const IGNORED: u8 = 1;
const VERTICAL: u8 = 0b0011;
const HORIZONTAL: u8 = 0b1100;

pub(crate) fn encode(links: &Links<'_>, label_on: &dyn Fn(u8) -> u16, cell: u8) -> u8 {
    let label = label_on(cell);
    if label == BLANK || label == WALL {
        return 0;
    }
    let place = links.rules.pieces().position(|piece| piece == label);
    let kind = place.map_or(IGNORED, |place| IGNORED + 1 + place as u8);
    let joins = links.around(cell).iter().map(|&next| next != cell && label_on(next) == label);
    joins.rfold(kind, |code, is_joined| code << 1 | u8::from(is_joined))
}

/// Sets `labels` to the position at hand. Each block keeps the label that it has at the start.
pub(super) fn relabel(tables: &mut SearchTables<'_>, labels: &mut [u16]) {
    let SearchTables { rules, labels: old, quick, position, parts, .. } = tables;
    let (links, mut block) = (&quick.board.links, Block::new(parts));
    labels.iter_mut().filter(|label| **label != WALL).for_each(|label| *label = BLANK);
    for anchor in links.cells() {
        if position.at(anchor) == 0 {
            continue;
        }
        block.lift(links, position, anchor);
        let was_there = |[cell, code]: [u8; 2]| encode(links, &|x| old.at(x), cell) == code;
        let is_twin =
            |&cell: &u8| !labels.contains(&old.at(cell)) && block.at(rules, cell).all(was_there);
        let label = links.cells().find(is_twin).map_or(BLANK, |cell| old.at(cell));
        block.at(rules, anchor).for_each(|[cell, _]| labels.put(cell, label));
    }
}

/// Whether `position` has each block that `goal` places.
pub(super) fn meets(position: &[u8], goal: &[u8]) -> bool {
    let kind = |code: &u8| code >> KIND_SHIFT;
    position.iter().zip(goal).all(|(held, wanted)| *wanted == 0 || kind(held) == kind(wanted))
}

/// A block lifted off the board.
pub(super) struct Block<'w> {
    /// Each cell and its code. The first is the anchor.
    parts: &'w mut [[u8; 2]],
    count: usize,
    /// The cells of all the blocks that have been lifted.
    pub(super) seen: CellSet,
}

impl<'w> Block<'w> {
    pub(super) const fn new(parts: &'w mut [[u8; 2]]) -> Self {
        Self { parts, count: 0, seen: CellSet::EMPTY }
    }

    pub(super) fn parts(&self) -> &[[u8; 2]] {
        self.parts.span(0..self.count)
    }

    /// Takes the block on `anchor` out of `position`.
    pub(super) fn lift(&mut self, links: &Links<'_>, position: &mut [u8], anchor: u8) {
        self.count = 0;
        let mut take = |block: &mut Self, cell| {
            if block.seen.insert(cell) {
                block.parts.put(block.count, [cell, position.at(cell)]);
                block.count += 1;
                position.put(cell, 0);
            }
        };
        take(self, anchor);
        let mut done = 0;
        while let Some(&[cell, code]) = self.parts().get(done) {
            for direction in Direction::ALL.into_iter().filter(|&way| code >> way.bits() & 1 != 0) {
                take(self, links.next(cell, direction));
            }
            done += 1;
        }
    }

    /// Each cell and its code when the anchor is on `anchor`.
    fn at(&self, rules: &Rules<'_>, anchor: u8) -> impl Iterator<Item = [u8; 2]> {
        let (size, [origin, _]) = (rules.size(), self.parts.at(0_usize));
        let shift = (anchor != origin)
            .then(|| offset_between(size.cell(origin.into()), size.cell(anchor.into())));
        let shifted =
            move |cell: u8, by| size.index(size.step_wrapping(size.cell(cell.into()), by));
        let moved = move |cell| shift.map_or(cell, |by| shifted(cell, by) as u8);
        self.parts().iter().map(move |&[cell, code]| [moved(cell), code])
    }

    pub(super) fn put(&self, rules: &Rules<'_>, position: &mut [u8], anchor: u8) {
        self.at(rules, anchor).for_each(|[cell, code]| position.put(cell, code));
    }

    pub(super) fn erase(&self, rules: &Rules<'_>, position: &mut [u8], anchor: u8) {
        self.at(rules, anchor).for_each(|[cell, _]| position.put(cell, 0));
    }

    /// Floods the cells that one move can take the anchor to.
    pub(super) fn roam(&self, links: &Links<'_>, flood: &mut Flood<'_>, position: &[u8]) {
        let (rules, [origin, code]) = (&links.rules, self.parts.at(0_usize));
        let joins = self.parts().iter().fold(0, |joins, [_, code]| joins | code);
        let is_sideways = |direction: Direction| {
            let along = if direction.is_horizontal() { HORIZONTAL } else { VERTICAL };
            joins & (HORIZONTAL | VERTICAL) != 0 && joins & along == 0
        };
        let level = |cell: u8, direction: Direction| {
            let cell = rules.size().cell(cell.into());
            if direction.is_horizontal() { cell.row } else { cell.column }
        };
        let (metric, is_lengthwise) = (rules.metric(), rules.is_lengthwise());
        let goes_on = |from, direction| match metric {
            Metric::Steps => from == origin,
            Metric::Straight => level(from, direction) == level(origin, direction),
            Metric::Moves => true,
        };
        let (has_barriers, is_ignored) = (rules.has_flag(GRAPH), code >> KIND_SHIFT == IGNORED);
        let is_barred = |cell: u8, way| {
            let barrier = rules.barrier(rules.size().cell(cell.into()), way);
            barrier.is_some_and(|(barrier, _)| barrier == Barrier::Fence || is_ignored)
        };
        let allows = |from, way, to| {
            let direction = Direction::from_bits(way);
            let has_room = |[cell, code]: [u8; 2]| {
                let next = links.next(cell, direction);
                let is_torn = |way: Direction| code >> way.bits() & 1 != 0 && is_barred(next, way);
                let is_stopped =
                    || is_barred(cell, direction) || Direction::ALL.into_iter().any(is_torn);
                next != cell && position.at(next) == 0 && !(has_barriers && is_stopped())
            };
            position.at(to) == 0
                && goes_on(from, direction)
                && !(is_lengthwise && is_sideways(direction))
                && self.at(rules, from).all(has_room)
        };
        flood.start([origin]).spread(links, &allows, &|_| false);
    }
}

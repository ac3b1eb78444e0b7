//! Which cells a step joins: the neighbours of a cell, less what walls and fences close.
//!
//! The ways of a board are numbered. Way `2 * n` goes by its offset `n`, and the next goes back.

use super::rules::GRAPH;
use super::{Direction, MAX_SIDE, Motion, Rules, WALL};
use crate::slices::Slice;
use crate::{Cell, Offset, Size};

/// The most offsets that rules can have, not counting their reverses.
pub const MAX_OFFSETS: usize = 16;
/// The usual offsets, which number the ways as [`Direction::ALL`] does.
pub(super) const SIDES: [[u8; 2]; 2] = [[u8::MAX, 0], [0, u8::MAX]];
/// Blocks have only those two. So many bits above their fences lie their gates.
pub(super) const GATE_SHIFT: usize = SIDES.len();

/// What stands between two neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Barrier {
    /// Nothing crosses it.
    Fence,
    /// Only a block that the goal places crosses it.
    Gate,
}

/// The cell at `offset` from `cell`, where the ends of the `joined` rows and columns meet.
pub(super) fn shifted(size: Size, joined: [u16; 2], cell: Cell, offset: Offset) -> Option<Cell> {
    size.step(cell, offset).or_else(|| {
        let is_inside = |down, right| size.step(cell, Offset::new(down, right)).is_some();
        let is_joined = |lines: u16, line: u8| lines >> (line % MAX_SIDE) & 1 != 0;
        let may_cross = (is_joined(joined[0], cell.row) || is_inside(0, offset.right))
            && (is_joined(joined[1], cell.column) || is_inside(offset.down, 0));
        may_cross.then(|| size.step_wrapping(cell, offset))
    })
}

impl<'a> Rules<'a> {
    /// Every way that something can go on this board, each just before or after its reverse.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + Clone + use<'a> {
        let rules = *self;
        (0..self.ways()).map(move |way| rules.direction(way as u8))
    }

    /// Where a step in `direction` leads from `cell`, if anywhere. A line that turns carries its
    /// tiles over walls.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        (self.mechanics.step)(self, cell, direction)
    }

    pub(super) fn step_on_graph(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let is_open = |cell| self.goal_at(self.size().index(cell)) != WALL;
        let turns = self.motion() == Motion::Lines;
        if !self.size().contains(cell)
            || !is_open(cell)
            || turns && !self.is_joined(cell, direction)
        {
            return None;
        }
        let (mut next, mut marks) = self.cross(cell, direction)?;
        while turns && !is_open(next) {
            (next, marks) = self.cross(next, direction)?;
        }
        (next != cell && is_open(next) && marks & 1 == 0).then_some(next)
    }

    /// What stands in `direction` from `cell`, if anything, and the cell beyond it.
    pub fn barrier(&self, cell: Cell, direction: Direction) -> Option<(Barrier, Cell)> {
        (self.has_flag(GRAPH) && self.size().contains(cell)).then_some(())?;
        let (next, marks) = self.cross(cell, direction)?;
        let is_gate = self.motion() == Motion::Blocks && marks >> GATE_SHIFT & 1 != 0;
        let barrier = if marks & 1 != 0 { Barrier::Fence } else { Barrier::Gate };
        (marks & 1 != 0 || is_gate).then_some((barrier, next))
    }

    /// The neighbour in `direction`, and the marks of the edge to it, from the lowest bit up.
    fn cross(&self, cell: Cell, direction: Direction) -> Option<(Cell, u16)> {
        let (size, offset) = (self.size(), direction.offset());
        let next = shifted(size, self.joined(), cell, offset)?;
        if !self.has_flag(GRAPH) {
            return (!direction.is_leap()).then_some((next, 0));
        }
        let way = (0..self.ways()).find(|&way| self.offset(way) == offset)?;
        // An edge is marked at one end only, so that it cannot be open one way.
        let marks = self.marks(size.index(if way % 2 == 0 { cell } else { next }));
        Some((next, marks >> (way / 2 % MAX_OFFSETS)))
    }

    pub(super) fn ways(&self) -> usize {
        2 * self.offsets().len()
    }

    pub(super) fn direction(&self, way: u8) -> Direction {
        Direction::of(self.offset(way.into()))
    }

    fn offset(&self, way: usize) -> Offset {
        let [down, right] = self.offsets().at(way / 2);
        let offset = Offset::new(down as i8, right as i8);
        if way.is_multiple_of(2) { offset } else { offset.reversed() }
    }
}

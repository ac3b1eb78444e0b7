//! Writing the tables of a variant.

use heapless::Vec;

use super::edges::{GATE_SHIFT, SIDES, shifted};
use super::rules::{CARS, GRAPH, LENGTHWISE};
use super::{BLANK, MAX_OFFSETS, MAX_SIDE, Metric, Motion, Rules, RulesError};
use crate::tables::TableWriter;
use crate::{Cell, Offset, Size};

/// Makes [`Rules`]. Left alone, it makes the fifteen puzzle.
///
/// ```
/// use gridlet_core::Size;
/// use gridlet_core::slide::{Rules, RulesBuilder};
///
/// let mut buffer = [0; Rules::MAX_TABLES];
/// let torus = RulesBuilder::new(&mut buffer).size(Size::of::<3, 3>()).wrap(true, true).finish()?;
/// assert!(torus.goal().eq([1, 2, 3, 4, 5, 6, 7, 8, 0]));
/// # Ok::<(), gridlet_core::slide::RulesError>(())
/// ```
#[must_use]
pub struct RulesBuilder<'a> {
    buffer: &'a mut [u8],
    size: Size,
    motion: Motion,
    metric: Metric,
    flags: u8,
    joined: [u16; 2],
    neighbors: &'a [Offset],
    fences: &'a [[Cell; 2]],
    gates: &'a [[Cell; 2]],
}

impl<'a> RulesBuilder<'a> {
    /// Starts rules that will live in `buffer`, for which [`Rules::MAX_TABLES`] bytes are enough.
    pub const fn new(buffer: &'a mut [u8]) -> Self {
        Self {
            buffer,
            size: Rules::CLASSIC.size(),
            motion: Motion::Tiles,
            metric: Metric::Steps,
            flags: 0,
            joined: [0; 2],
            neighbors: &[],
            fences: &[],
            gates: &[],
        }
    }

    /// Sets the size of the board.
    pub const fn size(mut self, size: Size) -> Self {
        self.size = size;
        self
    }

    /// Joins the ends of the rows, of the columns, or of both.
    pub const fn wrap(mut self, rows: bool, columns: bool) -> Self {
        self.joined = [u16::MAX * rows as u16, u16::MAX * columns as u16];
        self
    }

    /// Makes a move turn a whole line: one of the `rows` or `columns`, each a set of bits.
    pub const fn lines(mut self, rows: u16, columns: u16) -> Self {
        self.motion = Motion::Lines;
        self.joined = [rows, columns];
        self
    }

    /// Makes cells with the same label move as one block, and counts moves by `metric`.
    pub const fn blocks(mut self, metric: Metric) -> Self {
        self.motion = Motion::Blocks;
        self.metric = metric;
        self
    }

    /// Lets a block that is one cell thick move only along its length, like a car.
    pub const fn lengthwise(mut self) -> Self {
        self.flags |= LENGTHWISE;
        self
    }

    /// Makes the blocks cars, which move [`lengthwise`](Self::lengthwise), and has a generator
    /// [design](Rules::designs_cars) a layout of them for each puzzle.
    pub const fn cars(mut self) -> Self {
        self.flags |= LENGTHWISE | CARS;
        self
    }

    /// Lets a tile move into a blank at one of these `offsets` from it, or at the reverse of one, in
    /// place of those beside it.
    pub const fn neighbors(mut self, offsets: &'a [Offset]) -> Self {
        self.neighbors = offsets;
        self
    }

    /// Closes the edge between each of these pairs of neighbours.
    pub const fn fences(mut self, pairs: &'a [[Cell; 2]]) -> Self {
        self.fences = pairs;
        self
    }

    /// Closes those edges to all blocks but the ones that the goal places.
    pub const fn gates(mut self, pairs: &'a [[Cell; 2]]) -> Self {
        self.gates = pairs;
        self
    }

    /// Finishes with the usual goal: the tiles in reading order, then any blank.
    ///
    /// # Errors
    ///
    /// As [`finish_with_goal`](Self::finish_with_goal).
    pub fn finish(self) -> Result<Rules<'a>, RulesError> {
        let area = self.size.area() as u16;
        let blank = (self.motion != Motion::Lines).then_some(area);
        self.finish_with_goal((1..=area).map(|tile| if Some(tile) == blank { BLANK } else { tile }))
    }

    /// Finishes with `goal`: a label, [`BLANK`] or [`WALL`](super::WALL) for each cell in reading
    /// order. Tiles with the same label are interchangeable.
    ///
    /// # Errors
    ///
    /// If the buffer is too small, or the options describe no game.
    pub fn finish_with_goal(
        self,
        goal: impl IntoIterator<Item = u16>,
    ) -> Result<Rules<'a>, RulesError> {
        let (width, height) = (self.size.width(), self.size.height());
        if width.max(height) > MAX_SIDE {
            return Err(RulesError::TooLarge);
        }
        if !self.gates.is_empty() && self.motion != Motion::Blocks {
            return Err(RulesError::NoBlocks);
        }
        let own = self.own_offsets()?;
        let is_graph = !(own.is_empty() && self.fences.is_empty() && self.gates.is_empty());
        let flags = self.flags | if is_graph { GRAPH } else { 0 };
        let mut writer = TableWriter::new(self.buffer);
        writer.bytes(&[width, height, self.motion as u8, self.metric as u8, flags]);
        self.joined.into_iter().for_each(|lines| writer.u16(lines));
        let (mut goal, area) = (goal.into_iter(), self.size.area());
        let written = goal.by_ref().take(area).map(|label| writer.u16(label)).count();
        if written < area || goal.next().is_some() {
            return Err(RulesError::GoalSize);
        }
        let offsets = if own.is_empty() { &SIDES } else { own.as_slice() };
        let marks = |cell: Cell, pair: &[Cell; 2]| {
            let joins = |&[down, right]: &[u8; 2]| {
                let next =
                    shifted(self.size, self.joined, cell, Offset::new(down as i8, right as i8));
                next.is_some_and(|next| next != cell && [[cell, next], [next, cell]].contains(pair))
            };
            offsets.iter().rfold(0, |marks, offset| marks << 1 | u16::from(joins(offset)))
        };
        let is_edge = |pair: &[Cell; 2]| {
            pair.iter().any(|&cell| self.size.contains(cell) && marks(cell, pair) != 0)
        };
        if let Some(&pair) = self.fences.iter().chain(self.gates).find(|pair| !is_edge(pair)) {
            return Err(RulesError::NotNeighbors(pair));
        }
        for cell in self.size.cells().filter(|_| is_graph) {
            let all = |pairs: &[[Cell; 2]]| pairs.iter().fold(0, |all, it| all | marks(cell, it));
            writer.u16(all(self.fences) | all(self.gates) << GATE_SHIFT);
        }
        writer.bytes(own.as_flattened());
        Rules::from_tables(writer.finish()?)
    }

    /// Of each offset and its reverse, the one that points up or left, in order. The usual two
    /// give none, so that the same board has the same tables however it was described.
    fn own_offsets(&self) -> Result<Vec<[u8; 2], MAX_OFFSETS>, RulesError> {
        let firsts = self.neighbors.iter().map(|&offset| offset.min(offset.reversed()));
        let after = |last: &Offset| firsts.clone().filter(|offset| offset > last).min();
        let mut own = Vec::new();
        for Offset { down, right } in core::iter::successors(firsts.clone().min(), after) {
            own.push([down as u8, right as u8]).map_err(|_| RulesError::Offsets)?;
        }
        Ok(if own == SIDES { Vec::new() } else { own })
    }
}

//! Regions that the solver has to find, as in chaos construction. The table has the width and the
//! height of the grid, and the size of a region.
//!
//! Cells that are known to share a region form a *shard*. Each must be able to grow to a whole region,
//! through edges that may be open, without meeting a digit twice.

use core::iter::zip;

use super::{Demand, Form, Logic, MAX_DISTINCT, encode, keep};
use crate::Size;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::digits::{is_fixed, up_to};

/// A set of cells.
type Board = u128;
/// The most cells of a grid that can be partitioned.
pub const MAX_PARTITIONED: usize = Board::BITS as usize;
/// The masks of an edge between two regions, and of one within a region.
const WALL: u16 = 1;
const OPEN: u16 = 2;

/// A grid of `size` falls into regions of so many `cells`, joined by their sides, whose digits differ.
///
/// The constraint's cells are those of the grid; a label for each, which names its region; the edge
/// right of each cell but those of the last column; and the edge below each but those of the last row.
/// An edge holds 1 between two regions, and 2 within one. The solver takes the labels to be
/// interchangeable, so other constraints may only ask which of them are equal.
pub fn partition(size: Size, cells: u8) -> impl Iterator<Item = u8> {
    encode(Partition::TAG, [size.width(), size.height(), cells])
}

#[derive(Clone, Copy)]
pub(super) struct Partition<'a>(pub(super) &'a Demand<'a>);

impl Partition<'_> {
    /// The width and the area of the grid, and the cells of a region.
    fn measures(self) -> [usize; 3] {
        let [width, height, size] = [0_usize, 1, 2].map(|at| usize::from(self.0.table.at(at)));
        [width, width * height, size]
    }

    /// The cell before each edge, and 0 if the edge is to its right or 1 if below.
    fn edges(self) -> impl Iterator<Item = (usize, usize)> {
        let [width, area, _] = self.measures();
        let rows = (0..usize::from(self.0.table.at(1_usize))).map(move |row| row * width);
        let across = rows.flat_map(move |first| first..first + width - 1).map(|cell| (cell, 0));
        across.chain((0..area - width).map(|cell| (cell, 1)))
    }
}

impl<'a> Logic<'a> for Partition<'a> {
    const TAG: u8 = 14;

    fn is_sound(self) -> bool {
        self.0.table.len() == 3 && {
            let ([width, area, size], digits) = (self.measures(), usize::from(self.0.digits));
            let fits = (1..=MAX_PARTITIONED).contains(&area) && width < MAX_PARTITIONED;
            fits && (2..=digits).contains(&size)
                && area.is_multiple_of(size)
                && area <= size * digits
        }
    }

    fn has_right_size(self) -> bool {
        let [width, area, _] = self.measures();
        self.0.size + width + usize::from(self.0.table.at(1_usize)) == 4 * area
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        let [width, area, size] = self.measures();
        let (digits, rest) = masks.split_at_mut_checked(area)?;
        let (labels, edges) = rest.split_at_mut_checked(area)?;
        let (mut open, mut passable) = (Edges::none(width), Edges::none(width));
        let mut walls = Edges::none(width);
        for ((cell, way), mask) in zip(self.edges(), &mut *edges) {
            keep(mask, WALL | OPEN)?;
            open.add_if(*mask == OPEN, cell, way);
            walls.add_if(*mask == WALL, cell, way);
            passable.add_if(*mask != WALL, cell, way);
        }
        let regions = area.checked_div(size)?;
        labels.iter_mut().try_for_each(|mask| keep(mask, up_to(regions as i32)))?;
        let is_house = size == self.0.digits.into();
        let mut state = State { size, is_house, digits, labels, open, passable, walls };
        state.narrow(regions)?;
        for ((cell, way), mask) in zip(self.edges(), edges) {
            keep(mask, if state.open.has(cell, way) { OPEN } else { WALL | OPEN })?;
            keep(mask, if state.passable.has(cell, way) { WALL | OPEN } else { WALL })?;
        }
        Some(0)
    }

    fn form(self) -> Form<'a> {
        let [_, area, _] = self.measures();
        Form::Labelled(area..2 * area)
    }

    fn cost(self) -> u32 {
        10 * self.0.size as u32
    }
}

/// Some edges: those to the right of cells, and those below.
#[derive(Clone, Copy)]
struct Edges {
    width: usize,
    ways: [Board; 2],
}

impl Edges {
    const fn none(width: usize) -> Self {
        Self { width, ways: [0; 2] }
    }

    fn add_if(&mut self, is_meant: bool, cell: usize, way: usize) {
        self.ways.update(way, |cells| *cells |= Board::from(is_meant) << cell);
    }

    fn has(&self, cell: usize, way: usize) -> bool {
        self.ways.at(way) >> cell & 1 != 0
    }

    /// The cells that one of these edges leads to from `cells`.
    #[inline]
    const fn across(&self, cells: Board) -> Board {
        let [right, down] = self.ways;
        (cells & right) << 1
            | cells >> 1 & right
            | (cells & down) << self.width
            | cells >> self.width & down
    }

    /// Those of these edges that have one end in `a` and the other in `b`.
    fn between(&self, a: Board, b: Board) -> [Board; 2] {
        let [right, down] = self.ways;
        let spanning = |step| a & b >> step | b & a >> step;
        [right & spanning(1), down & spanning(self.width)]
    }

    /// All that can be reached from `cells` without leaving `within`.
    #[inline]
    fn flood(&self, mut cells: Board, within: Board) -> Board {
        loop {
            match self.across(cells) & within & !cells {
                0 => return cells,
                more => cells |= more,
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Shard {
    cells: Board,
    /// The labels that it may have, and the digits that are fixed in it.
    labels: u16,
    held: u16,
}

/// The cells of the shards that hold each digit, that may have each label, and that have each size
/// or more.
#[derive(Default)]
struct Index {
    holding: [Board; MAX_DISTINCT],
    labelled: [Board; MAX_DISTINCT],
    at_least: [Board; MAX_DISTINCT + 1],
}

struct State<'m> {
    size: usize,
    /// Whether a region holds every digit.
    is_house: bool,
    digits: &'m mut [u16],
    labels: &'m mut [u16],
    open: Edges,
    walls: Edges,
    /// The edges that may be open.
    passable: Edges,
}

impl State<'_> {
    fn narrow(&mut self, regions: usize) -> Option<()> {
        let everywhere = Board::MAX >> (MAX_PARTITIONED - self.digits.len());
        let mut named = [0; MAX_DISTINCT];
        for (cell, &label) in self.labels.iter().enumerate().filter(|(_, label)| is_fixed(**label))
        {
            named.update(label.trailing_zeros() as usize % 16, |cells| *cells |= 1 << cell);
        }
        let mut shards = heapless::Vec::<Shard, MAX_PARTITIONED>::new();
        let (mut index, mut unseen) = (Index::default(), everywhere);
        let seeds = named.into_iter().filter(|&cells| cells != 0);
        for seed in seeds.chain((0..self.digits.len()).map(|cell| 1 << cell)) {
            if seed & unseen != 0 {
                let shard = self.shard(self.open.flood(seed, everywhere), &mut index)?;
                unseen &= !shard.cells;
                shards.push(shard).ok()?;
            }
        }
        for size in (1..self.size).rev() {
            let larger = index.at_least.at(size + 1);
            index.at_least.update(size, |cells| *cells |= larger);
        }
        shards.iter().try_for_each(|&shard| self.grow(shard, &index))?;

        // Whatever walls close off is made of whole regions.
        let mut unseen = everywhere;
        while unseen != 0 {
            let part = self.passable.flood(first(unseen), everywhere);
            (part.count_ones() as usize).is_multiple_of(self.size).then_some(())?;
            unseen &= !part;
        }
        let has_room = |cells: &Board| cells.count_ones() as usize >= self.size;
        index.labelled.iter().take(regions).all(has_room).then_some(())
    }

    /// Makes `cells` agree with each other, and enters them in the `index`.
    fn shard(&mut self, cells: Board, index: &mut Index) -> Option<Shard> {
        let (mut labels, mut held) = (u16::MAX, 0);
        for cell in cells.ones() {
            let digit = Some(self.digits.at(cell)).filter(|&mask| is_fixed(mask)).unwrap_or(0);
            (held & digit == 0).then_some(())?;
            (labels, held) = (labels & self.labels.at(cell), held | digit);
        }
        let size = Some(cells.count_ones() as usize).filter(|&size| size <= self.size)?;
        (self.walls.across(cells) & cells == 0).then_some(())?;
        for cell in cells.ones() {
            keep(self.labels.get_mut(cell)?, labels)?;
            let mask = self.digits.get_mut(cell)?;
            keep(mask, if is_fixed(*mask) { u16::MAX } else { !held })?;
        }
        self.join(cells, cells);
        held.ones().for_each(|digit| index.holding.update(digit, |all| *all |= cells));
        labels.ones().for_each(|label| index.labelled.update(label, |all| *all |= cells));
        index.at_least.update(size, |all| *all |= cells);
        Some(Shard { cells, labels, held })
    }

    /// Finds how far a shard can grow, and draws the consequences.
    fn grow(&mut self, Shard { cells, labels, held }: Shard, index: &Index) -> Option<()> {
        let missing = self.size - cells.count_ones() as usize;
        let union = |sets: &[Board], of: u16| of.ones().fold(0, |all, at| all | sets.at(at));
        let rivals = union(&index.holding, held) | index.at_least.at(missing + 1);
        let shunned = self.open.flood(self.walls.across(cells), !cells);
        let welcome = union(&index.labelled, labels) & !rivals & !shunned | cells;
        let closed = self.passable.between(cells, !welcome);
        zip(&mut self.passable.ways, closed).for_each(|(edges, closed)| *edges &= !closed);

        let doors = self.passable.across(cells) & !cells;
        if missing > 0 && doors & !self.open.flood(first(doors), welcome) == 0 {
            (doors != 0).then_some(())?;
            self.join(cells, doors);
        }
        if missing + 1 == self.size && !is_fixed(labels) {
            return Some(());
        }
        // Parts that only their label joins must meet, within the cells that are missing.
        let mut reach = cells;
        (0..missing).for_each(|_| reach |= self.passable.across(reach) & welcome);
        let is_whole = self.passable.flood(first(cells), reach) & cells == cells;
        (is_whole && reach.count_ones() as usize >= self.size).then_some(())?;
        if reach.count_ones() as usize == self.size {
            self.join(reach, reach);
        }
        if is_fixed(labels) {
            let beyond = union(&index.labelled, labels) & !reach;
            beyond.ones().try_for_each(|cell| keep(self.labels.get_mut(cell)?, !labels))?;
        }
        if self.is_house { self.place_digits(reach, labels, held) } else { Some(()) }
    }

    /// Each digit that a region has not `held` yet needs a cell within its `reach`.
    fn place_digits(&mut self, reach: Board, labels: u16, held: u16) -> Option<()> {
        let masks = reach.ones().map(|cell| self.digits.at(cell));
        let (once, twice) =
            masks.fold((0, 0), |(once, twice), mask| (once | mask, twice | once & mask));
        (once == up_to(self.size as i32)).then_some(())?;
        let lone = once & !twice & !held;
        for cell in reach.ones().take_while(|_| lone != 0) {
            if self.digits.at(cell) & lone != 0 {
                keep(self.digits.get_mut(cell)?, lone)?;
                keep(self.labels.get_mut(cell)?, labels)?;
            }
        }
        Some(())
    }

    /// Opens the edges between `a` and `b`.
    fn join(&mut self, a: Board, b: Board) {
        zip(&mut self.open.ways, self.passable.between(a, b))
            .for_each(|(open, more)| *open |= more);
    }
}

/// The first of some cells, if there is one.
const fn first(cells: Board) -> Board {
    cells & cells.wrapping_neg()
}

//! The heuristic of iterative deepening, kept up as tiles slide.
//!
//! The estimate is the sum of one table entry for each group of tiles. Without pattern databases
//! it is the sum of the tiles' distances from home. Where the goal is symmetric, the
//! mirrored position is looked up as well, and the larger sum counts.

use bytemuck::{Pod, Zeroable};

use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;
use crate::slide::cell_set::CellSet;
use crate::slide::graph::Links;
use crate::slide::{BLANK, Patterns, Rules, WALL, patterns};
use crate::symmetry::Motions;

/// In the two diagonals, and in the two middle lines.
const REFLECTIONS: [Motions; 4] =
    [Motions(1 << 4), Motions(1 << 7), Motions(1 << 2), Motions(1 << 1)];

/// Where a tile counts in the index of its group.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Digit {
    stride: u32,
    group: u32,
}

pub(crate) struct Estimator<'w> {
    /// The goal cell of the tile on each cell.
    pub(super) tiles: &'w mut [u8],
    /// Whether there are pattern databases, without which the tables below are not used.
    pub(super) has_groups: bool,
    pub(super) mirror: &'w mut [u8],
    /// For each tile, in the position and in its mirror image.
    digits: &'w mut [[Digit; 2]],
    /// For each group, likewise.
    indices: &'w mut [[u32; 2]],
}

impl<'w> Estimator<'w> {
    pub(super) fn carve(arena: &mut Arena<'w>, area: usize) -> Result<Self, OutOfWorkspace> {
        let (tiles, mirror) = (arena.take(area)?, arena.take(area)?);
        let (digits, indices) = (arena.take(area)?, arena.take(area)?);
        Ok(Self { tiles, has_groups: false, mirror, digits, indices })
    }

    /// Starts on `labels`, and returns the estimates of the position and of its mirror image.
    pub(super) fn start(
        &mut self,
        links: &Links<'_>,
        labels: &[u16],
        patterns: Option<Patterns<'_>>,
        table: &[u8],
    ) -> [usize; 2] {
        let (rules, mut taken) = (&links.rules, CellSet::EMPTY);
        for (cell, &label) in links.cells().zip(labels) {
            let home =
                links.cells().find(|&home| rules.goal_at(home) == label && taken.insert(home));
            self.tiles.put(cell, home.unwrap_or_default());
            self.mirror.put(cell, cell);
        }
        self.has_groups = patterns.is_some();
        let Some(patterns) = patterns else {
            let tiles = links.cells().filter(|&cell| !matches!(labels.at(cell), BLANK | WALL));
            return [tiles.map(|cell| self.distance(table, cell, cell) as usize).sum(); 2];
        };
        self.find_mirror(rules, links, rules.blank_home());
        let groups = self.assign_digits(rules, links, patterns.group);
        let entry = |index: &[u32; 2], side: usize| usize::from(table.at(index.at(side) as usize));
        [0, 1].map(|side| self.indices.iter().take(groups).map(|index| entry(index, side)).sum())
    }

    /// Looks for a reflection of the board that keeps its steps and the blank's home.
    fn find_mirror(&mut self, rules: &Rules<'_>, links: &Links<'_>, home: u8) {
        let size = rules.size();
        let is_tile_alone = |cell: u8| rules.home(rules.goal_at(cell)) == Some(cell.into());
        let can_move = |&cell: &u8| links.neighbors(cell).next().is_some();
        if !links.cells().filter(can_move).all(is_tile_alone) {
            return;
        }
        for reflection in REFLECTIONS.into_iter().filter(|it| it.suit(size)) {
            let images = |cell: u8| reflection.images(size, size.cell(cell.into()));
            let image = |cell| images(cell).next().map_or(cell, |to| size.index(to) as u8);
            let is_wall = |cell| rules.goal_at(cell) == WALL;
            let are_linked = |from, to| links.around(image(from)).contains(&image(to));
            let is_kept = |cell| {
                is_wall(cell) == is_wall(image(cell))
                    && links.neighbors(cell).all(|to| are_linked(cell, to))
            };
            if image(home) == home && links.cells().all(is_kept) {
                links.cells().for_each(|cell| self.mirror.put(cell, image(cell)));
                return;
            }
        }
    }

    /// Sets the digits and the indices, and returns the number of groups.
    fn assign_digits(&mut self, rules: &Rules<'_>, links: &Links<'_>, group: u8) -> usize {
        let area = links.area() as u32;
        self.digits.fill([Digit::default(); 2]);
        let (mut groups, mut members, mut stride, mut offset) = (0, 0, 0, 0);
        for tile in patterns::tiles(rules) {
            if members == 0 {
                offset += stride;
                self.indices.put(groups, [offset; 2]);
                (groups, members, stride) = (groups + 1, group, 1);
            }
            let digit = Digit { stride, group: groups as u32 - 1 };
            self.digits.update(tile, |[plain, _]| *plain = digit);
            self.digits.update(self.mirror.at(tile), |[_, mirrored]| *mirrored = digit);
            (members, stride) = (members - 1, stride * area);
        }
        links.cells().for_each(|cell| self.shift(self.tiles.at(cell), self.places(cell)));
        groups
    }

    /// How far the tile on `cell` would be from home on `place`.
    #[inline]
    fn distance(&self, table: &[u8], cell: u8, place: u8) -> u32 {
        table.at(usize::from(self.tiles.at(cell)) * self.tiles.len() + usize::from(place)).into()
    }

    #[inline]
    fn places(&self, cell: u8) -> [u32; 2] {
        [cell.into(), self.mirror.at(cell).into()]
    }

    #[inline]
    fn distances(&self, from: u8, to: u8) -> [u32; 2] {
        let ([a, b], [c, d]) = (self.places(from), self.places(to));
        [c.wrapping_sub(a), d.wrapping_sub(b)]
    }

    #[inline]
    fn shift(&mut self, tile: u8, distances: [u32; 2]) {
        for (side, Digit { stride, group }) in self.digits.at(tile).into_iter().enumerate() {
            let change = |index: &mut u32| {
                *index = index.wrapping_add(stride.wrapping_mul(distances.at(side)))
            };
            self.indices.update(group as usize, |indices| indices.update(side, change));
        }
    }

    /// What becomes of `estimates` when the tile on `from` slides to `to`.
    #[inline(always)]
    pub(super) fn after(&self, table: &[u8], estimates: [u8; 2], from: u8, to: u8) -> [u32; 2] {
        if !self.has_groups {
            let [old, new] = [from, to].map(|place| self.distance(table, from, place));
            return [(u32::from(estimates[0]) + new).wrapping_sub(old); 2];
        }
        let (digits, distances) = (self.digits.at(self.tiles.at(from)), self.distances(from, to));
        let estimate = |side: usize| {
            let Digit { stride, group } = digits.at(side);
            let old = self.indices.at(group as usize).at(side);
            let new = old.wrapping_add(stride.wrapping_mul(distances.at(side)));
            let entry = |index| u32::from(table.at(index as usize));
            (u32::from(estimates.at(side)) + entry(new)).wrapping_sub(entry(old))
        };
        [estimate(0), estimate(1)]
    }

    #[inline(always)]
    pub(super) fn slide(&mut self, from: u8, to: u8) {
        let tile = self.tiles.at(from);
        if self.has_groups {
            self.shift(tile, self.distances(from, to));
        }
        self.tiles.put(to, tile);
    }
}

//! The heuristic of iterative deepening, kept up as tiles slide.
//!
//! The estimate is the sum of one table entry for each group of tiles. Without pattern databases
//! it is the sum of the tiles' distances from home. Where the goal is symmetric, the
//! mirrored position is looked up as well, and the larger sum counts.

use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;
use crate::slide::cell_set::CellSet;
use crate::slide::graph::Links;
use crate::slide::patterns::Placement;
use crate::slide::{BLANK, Patterns, Rules, WALL};
use crate::symmetry::Motions;

/// In the two diagonals, and in the two middle lines.
const REFLECTIONS: [Motions; 4] =
    [Motions(1 << 4), Motions(1 << 7), Motions(1 << 2), Motions(1 << 1)];

/// What the estimate is read from.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// From each cell to each other.
    Distances(&'a [u8]),
    Patterns(&'a Patterns<'a>),
}

pub(crate) struct Estimator<'w> {
    /// The goal cell of the tile on each cell.
    pub(super) tiles: &'w mut [u8],
    /// The rest is used only with pattern databases.
    pub(super) mirror: &'w mut [u8],
    /// For each tile, its group and its number in that: in the position and in its mirror image.
    pub(super) members: &'w mut [[[u8; 2]; 2]],
    /// For each group, likewise.
    pub(super) placements: &'w mut [[Placement; 2]],
}

impl<'w> Estimator<'w> {
    pub(super) fn carve(arena: &mut Arena<'w>, area: usize) -> Result<Self, OutOfWorkspace> {
        let (tiles, mirror) = (arena.take(area)?, arena.take(area)?);
        Ok(Self { tiles, mirror, members: arena.take(area)?, placements: arena.take(area)? })
    }

    /// Starts on `labels`, and returns the estimates of the position and of its mirror image.
    pub(super) fn start(
        &mut self,
        links: &Links<'_>,
        labels: &[u16],
        blank: u8,
        source: Source<'_>,
    ) -> [usize; 2] {
        let (rules, mut taken) = (&links.rules, CellSet::EMPTY);
        for (cell, &label) in links.cells().zip(labels) {
            let home =
                links.cells().find(|&home| rules.goal_at(home) == label && taken.insert(home));
            self.tiles.put(cell, home.unwrap_or_default());
            self.mirror.put(cell, cell);
        }
        let tiles = links.cells().filter(|&cell| !matches!(labels.at(cell), BLANK | WALL));
        let patterns = match source {
            Source::Patterns(patterns) => patterns,
            Source::Distances(table) => {
                return [tiles.map(|cell| usize::from(self.distance(table, cell, cell))).sum(); 2];
            }
        };
        self.find_mirror(rules, links, rules.blank_home());
        for (tile, member) in patterns.members(rules) {
            self.members.update(tile, |[plain, _]| *plain = member);
            self.members.update(self.mirror.at(tile), |[_, mirrored]| *mirrored = member);
        }
        self.placements.fill([Placement::EMPTY; 2]);
        tiles.for_each(|cell| self.place(self.tiles.at(cell), cell));
        let distance = |group: u8, side: usize| {
            let at = (self.placements.at(group).at(side), self.images(blank).at(side));
            usize::from(patterns.distance(links, group, at))
        };
        [0, 1].map(|side| (0..patterns.groups()).map(|group| distance(group, side)).sum())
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

    /// How far the tile on `cell` would be from home on `place`.
    #[inline]
    fn distance(&self, table: &[u8], cell: u8, place: u8) -> u8 {
        table.at(usize::from(self.tiles.at(cell)) * self.tiles.len() + usize::from(place))
    }

    /// A cell, and its mirror image.
    #[inline]
    pub(super) fn images(&self, cell: u8) -> [u8; 2] {
        [cell, self.mirror.at(cell)]
    }

    fn place(&mut self, tile: u8, cell: u8) {
        let sides = self.members.at(tile).into_iter().zip(self.images(cell));
        for (side, ([group, number], cell)) in sides.enumerate() {
            let place = |it: &mut Placement| *it = it.with(number, cell);
            self.placements.update(group, |both| both.update(side, place));
        }
    }

    /// What becomes of `estimates` when the tile on `from` slides to `to`.
    #[inline(always)]
    pub(super) fn after(
        &self,
        source: Source<'_>,
        estimates: [u8; 2],
        from: u8,
        to: u8,
    ) -> [u8; 2] {
        match source {
            Source::Distances(table) => {
                let [old, new] = [from, to].map(|place| self.distance(table, from, place));
                [estimates[0].wrapping_sub(old).saturating_add(new); 2]
            }
            Source::Patterns(patterns) => [0, 1].map(|side: usize| {
                let [group, number] = self.members.at(self.tiles.at(from)).at(side);
                let (from, to) = (self.images(from).at(side), self.images(to).at(side));
                let old = self.placements.at(group).at(side);
                let change = patterns.change(group, [(old, to), (old.with(number, to), from)]);
                estimates.at(side).saturating_add_signed(change)
            }),
        }
    }

    #[inline(always)]
    pub(super) fn slide(&mut self, source: Source<'_>, from: u8, to: u8) {
        let tile = self.tiles.at(from);
        if let Source::Patterns(_) = source {
            self.place(tile, to);
        }
        self.tiles.put(to, tile);
    }
}

//! What a beam steers by: a score that is 0 at the goal, and is no bound on the moves left.
//!
//! It grows faster than a tile's distance from home. So the farthest tiles go first, and the near
//! ones are not packed in their way.

use crate::slices::Slice;
use crate::slide::quick::TileGraph;
use crate::slide::rules::GRAPH;
use crate::slide::solve::SearchTables;
use crate::slide::{BLANK, WALL};
use crate::{Arena, Cell};

/// For each step from home, for the square of the distance, and off for any tile that is not home.
const STEP: u32 = 10;
const SQUARE: u32 = 3;
const REBATE: u32 = 5;
/// For two tiles that are in their own row or column, but in the wrong order.
const CONFLICT: u32 = 30;
/// On larger boards, tiles that belong far from the blank's home count more, so that the last ones
/// to be mended lie together.
const MAX_EVEN_AREA: usize = 36;

pub(super) struct Potential<'w> {
    /// The score of each code on each cell.
    weights: &'w mut [u16],
    /// The row and the column of each cell.
    places: &'w mut [[u8; 2]],
    width: usize,
    /// What a conflict counts: 0 where there are other ways past a tile.
    conflict: u32,
    blank: u8,
}

/// Whether the board is a bare rectangle of different tiles.
pub(super) fn is_plain(SearchTables { rules, goal, .. }: &SearchTables<'_>) -> bool {
    let are_different = (0..=u8::MAX).zip(&**goal).all(|(cell, &code)| code == cell);
    are_different
        && rules.joined() == [0; 2]
        && !rules.has_flag(GRAPH)
        && rules.home(WALL).is_none()
}

impl<'w> Potential<'w> {
    pub(super) fn carve(
        tables: &SearchTables<'_>,
        is_plain: bool,
        arena: &mut Arena<'w>,
    ) -> Option<Self> {
        let (size, area) = (tables.rules.size(), tables.labels.len());
        Some(Self {
            weights: arena.take(area * area).ok()?,
            places: arena.take(area).ok()?,
            width: size.width().into(),
            conflict: u32::from(is_plain)
                * if area > MAX_EVEN_AREA { 2 * CONFLICT } else { CONFLICT },
            blank: tables.rules.blank_home(),
        })
    }

    /// Fills in the weights of `code`, as so many `sixteenths` of the usual ones.
    pub(super) fn weigh(&mut self, tables: &mut SearchTables<'_>, code: u8, mut sixteenths: u32) {
        let SearchTables { rules, quick, goal, .. } = tables;
        let (TileGraph { links, flood, .. }, size) = (&mut quick.board, rules.size());
        flood.fill(links, links.cells().filter(|&cell| goal.at(cell) == code));
        let Cell { row, column } = size.cell(code.into());
        self.places.put(code, [row, column]);
        if links.area() > MAX_EVEN_AREA {
            let farthest = u32::from(size.width()) + u32::from(size.height());
            let far = u32::from(flood.distance(self.blank)).min(farthest);
            sixteenths += (2 * sixteenths * far).checked_div(farthest).unwrap_or(0);
        }
        let is_tile = !matches!(rules.goal_at(code), BLANK | WALL);
        for (number, cell) in links.cells().zip(size.cells()) {
            let steps = u32::from(flood.distance(number)) * u32::from(is_tile);
            let [down, right] =
                [cell.row.abs_diff(row), cell.column.abs_diff(column)].map(u32::from);
            let square = if self.conflict > 0 {
                down * down + right * right
            } else {
                steps.min(32).pow(2) * 2 / 3
            };
            let weight = if steps == 0 { 0 } else { STEP * steps + SQUARE * square - REBATE };
            self.weights.put(
                usize::from(code) * links.area() + usize::from(number),
                (weight * sixteenths / 16) as u16,
            );
        }
    }

    pub(super) fn of(&self, tiles: &[u8]) -> u32 {
        let score = |(cell, &code): (u8, &u8)| {
            // Each conflict is met from both its tiles.
            let conflicts = [0, 1].map(|axis| self.conflicts(tiles, code, cell, axis));
            self.weight(code, cell) + self.conflict * (conflicts[0] + conflicts[1]) / 2
        };
        (0..=u8::MAX).zip(tiles).filter(|it| *it.1 != self.blank).map(score).sum()
    }

    /// What becomes of the `score` of `tiles` when the tile on `from` slides to `to`.
    #[inline(always)]
    pub(super) fn after(&self, tiles: &[u8], score: u32, from: u8, to: u8) -> u32 {
        let (code, axis) = (tiles.at(from), usize::from(from.abs_diff(to) == 1 && self.width > 1));
        let on = |cell| {
            self.weight(code, cell) + self.conflict * self.conflicts(tiles, code, cell, axis)
        };
        score + on(to) - on(from)
    }

    #[inline(always)]
    fn weight(&self, code: u8, cell: u8) -> u32 {
        self.weights.at(usize::from(code) * self.places.len() + usize::from(cell)).into()
    }

    /// How many tiles the one of `code` would have to pass, were it on `cell`, in its row (`axis`
    /// 0) or in its column.
    #[inline(always)]
    fn conflicts(&self, tiles: &[u8], code: u8, cell: u8, axis: usize) -> u32 {
        let line = self.places.at(cell).at(axis);
        if self.conflict == 0 || line != self.places.at(code).at(axis) {
            return 0;
        }
        let (mut other, stride, end) = match axis {
            0 => (usize::from(line) * self.width, 1, (usize::from(line) + 1) * self.width),
            _ => (line.into(), self.width, tiles.len()),
        };
        let mut count = 0;
        while other < end {
            let tile = tiles.at(other);
            let belongs =
                (self.places.at(tile).at(axis) == line) & (tile != self.blank) & (tile != code);
            count += u32::from(belongs & ((other < cell.into()) != (tile < code)));
            other += stride;
        }
        count
    }
}

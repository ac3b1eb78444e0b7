//! What a stone would decide, kept up to date at every empty point.

use bytemuck::{Pod, Zeroable};

use super::{Field, Stone};
use crate::Player;
use crate::gomoku::engine::scramble;
use crate::gomoku::run::{Verdict, views};
use crate::gomoku::{Colors, Direction, Point, Rules, Run};
use crate::slices::Slice;

/// Four bits say that black wins by a stone, that black loses by it, and the same of white.
const fn bit(verdict: Verdict, maker: Player) -> u32 {
    1 << (2 * maker as u32 + matches!(verdict, Verdict::Loses) as u32)
}

/// Marks have four such bits for each direction, and then for figures.
const BY_FIGURE: usize = Direction::ALL.len();
const EVERY_WAY: u32 = 0x1_1111;

/// What a black and a white stone on one point would decide.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Marks([u32; 2]);

impl Marks {
    pub fn verdict(self, color: Player, maker: Player) -> Option<Verdict> {
        let has =
            |&verdict: &Verdict| self.0.at(color as usize) & (EVERY_WAY * bit(verdict, maker)) != 0;
        [Verdict::Wins, Verdict::Loses].into_iter().find(has)
    }

    /// Whether some stone here would bring `verdict` on `maker`.
    pub const fn may(self, verdict: Verdict, maker: Player) -> bool {
        (self.0[0] | self.0[1]) & (EVERY_WAY * bit(verdict, maker)) != 0
    }

    fn wins(self) -> [u16; 2] {
        [
            self.may(Verdict::Wins, Player::Black).into(),
            self.may(Verdict::Wins, Player::White).into(),
        ]
    }
}

/// The four bits of each run, by its direction, its blocked ends and its length.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct RunTable([[[u8; 32]; 3]; 4]);

impl RunTable {
    pub fn fill(&mut self, rules: &Rules<'_>) {
        bytemuck::write_zeroes(self);
        for (player, direction) in views() {
            for verdict in [Verdict::Wins, Verdict::Loses] {
                let rows = self.0.iter_mut().skip(direction as usize).flatten();
                for (row, lengths) in rows.zip(rules.lengths(verdict, player, direction)) {
                    for (length, bits) in row.iter_mut().enumerate() {
                        *bits |= ((lengths >> length & 1) * bit(verdict, player)) as u8;
                    }
                }
            }
        }
    }

    fn get(&self, direction: usize, blocked: usize, length: usize) -> u32 {
        let length = length.min(Run::LONGEST.into());
        self.0.as_flattened().as_flattened().at((3 * direction + blocked) * 32 + length).into()
    }
}

impl Field<'_> {
    /// Places or removes a stone.
    pub(super) fn set(&mut self, point: usize, content: Point) {
        let stone = self.now.points.at(point) | content as u8;
        let (color, is_freed) = (usize::from(stone >> 1), content == Point::Empty);
        self.now.points.put(point, content as u8);
        self.saved.now.key ^= scramble(u32::from(Stone::new(point, color).0) + 1);
        // A point keeps its marks under a stone. They hold again when that is taken back.
        let marks = self.now.marks.at(point);
        if is_freed {
            self.recount(Marks::default(), marks)
        } else {
            self.recount(marks, Marks::default())
        }
        if is_freed && self.saved.traits.has_captures {
            self.survey(point);
        }
        self.renew_runs(point, color);
        if self.saved.traits.counts_blocked_ends {
            self.renew_runs(point, 1 - color);
        }
        if self.rules.has_shapes() {
            self.renew_figures(point, color);
        }
    }

    /// Works out the marks of an empty point from nothing.
    pub(super) fn survey(&mut self, point: usize) {
        for color in 0..2 {
            (0..Direction::ALL.len()).for_each(|direction| self.mark_run(point, color, direction));
            self.mark_figures(point, color);
        }
    }

    /// Marks the ends of the runs of `color` that touch `point`.
    fn renew_runs(&mut self, point: usize, color: usize) {
        for direction in 0..Direction::ALL.len() {
            for side in 0..2 {
                let (_, end) = self.stretch(point, color, direction, side);
                if self.is_empty(end) {
                    self.mark_run(end, color, direction);
                }
            }
        }
    }

    /// Marks the points that a figure through `point` alone lacks.
    fn renew_figures(&mut self, point: usize, color: usize) {
        let (rules, size) = (self.rules, self.rules.size());
        for figure in rules.figures() {
            for anchor in figure.anchors(rules, size.cell(point)) {
                let mut lacking = figure
                    .at(rules, anchor)
                    .map(|cell| cell.map_or(size.area(), |cell| size.index(cell)))
                    .filter(|&it| it != point && self.now.points.at(it) != color as u8 + 1);
                let only = lacking.next().filter(|&it| self.is_empty(it));
                if let Some(only) = only.filter(|&only| lacking.all(|it| it == only)) {
                    drop(lacking);
                    self.mark_figures(only, color);
                }
            }
        }
    }

    /// How many stones of `color` follow `from` on one side, and the point after them.
    #[inline(always)]
    fn stretch(&self, from: usize, color: usize, direction: usize, side: usize) -> (usize, usize) {
        let next = self.next.as_flattened().as_flattened();
        let (mut stones, mut point) = (0, from);
        loop {
            point = next.at(8 * point + 2 * direction + side).into();
            if self.now.points.at(point) != color as u8 + 1 || point == from {
                return (stones, point);
            }
            stones += 1;
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn mark_run(&mut self, point: usize, color: usize, direction: usize) {
        let (ahead, front) = self.stretch(point, color, direction, 0);
        // A run right around the board would be met from both sides.
        let (behind, back) =
            if front == point { (0, point) } else { self.stretch(point, color, direction, 1) };
        let opposes = |end| usize::from(self.now.points.at(end) == 2 - color as u8);
        let bits = self.runs.get(direction, opposes(front) + opposes(back), ahead + 1 + behind);
        self.mark(point, color, direction, bits);
    }

    fn mark_figures(&mut self, point: usize, color: usize) {
        if let Some(extras) = self.rules.extras.filter(|_| self.rules.has_shapes()) {
            let (cell, stone) = (self.rules.size().cell(point), Point::from_code(color as u8 + 1));
            let found = (extras.figure)(&self.goban(), cell, stone);
            let bits = found.map_or(0, |(it, _)| bit(it, Player::Black) | bit(it, Player::White));
            self.mark(point, color, BY_FIGURE, bits);
        }
    }

    #[inline(always)]
    fn mark(&mut self, point: usize, color: usize, way: usize, bits: u32) {
        let old = self.now.marks.at(point);
        let makers = match self.rules.colors() {
            Colors::Own => 3 << (2 * color),
            Colors::One if color == 1 => 0,
            Colors::One | Colors::Either => 15,
        };
        let change = (old.0.at(color) >> (4 * way) ^ bits) & makers;
        if change != 0 {
            let mut new = old;
            new.0.update(color, |marks| *marks ^= change << (4 * way));
            self.now.marks.put(point, new);
            self.recount(old, new);
        }
    }

    fn recount(&mut self, old: Marks, new: Marks) {
        let (wins, old, new) = (&mut self.saved.now.wins, old.wins(), new.wins());
        *wins = [wins[0] + new[0] - old[0], wins[1] + new[1] - old[1]];
    }
}

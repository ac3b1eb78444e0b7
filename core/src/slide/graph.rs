//! The board as the solvers see it: cells numbered in reading order, and the steps between them.

use bytemuck::{Pod, Zeroable};

use super::{Direction, Motion, Move, Rules};
use crate::slices::Slice;

/// Where each step leads. One that the rules forbid leads back to its own cell.
pub(super) struct Links<'w> {
    pub(super) rules: Rules<'w>,
    /// A row for each cell, with an entry for each of the rules' ways.
    next: &'w mut [u8],
    ways: usize,
    area: usize,
}

impl<'w> Links<'w> {
    /// The bytes of the table for `rules`.
    pub(super) fn length(rules: &Rules<'_>) -> usize {
        rules.size().area() * rules.ways()
    }

    pub(super) fn new(rules: Rules<'w>, next: &'w mut [u8]) -> Self {
        Self { rules, next, ways: rules.ways(), area: rules.size().area() }
    }

    pub(super) fn read(&mut self) {
        self.cells().for_each(|cell| self.read_row(cell));
    }

    pub(super) fn read_row(&mut self, cell: u8) {
        let (size, first) = (self.rules.size(), usize::from(cell) * self.ways);
        let from = size.cell(cell.into());
        for (way, direction) in self.rules.directions().enumerate() {
            self.next.put(
                first + way,
                size.index(self.rules.step(from, direction).unwrap_or(from)) as u8,
            );
        }
    }

    pub(super) const fn area(&self) -> usize {
        self.area
    }

    /// What it costs, in steps of a budget, to visit every cell and its neighbours.
    pub(super) const fn cost(&self) -> u32 {
        self.next.len() as u32 / 2
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = u8> + Clone + use<> {
        (0..self.area()).map(|cell| cell as u8)
    }

    #[inline]
    pub(super) fn around(&self, cell: u8) -> &[u8] {
        let first = usize::from(cell) * self.ways;
        self.next.span(first..first + self.ways)
    }

    /// For blocks and lines, whose ways are the usual four.
    #[inline]
    pub(super) fn next(&self, cell: u8, direction: Direction) -> u8 {
        self.ahead(Step::new(cell, direction))
    }

    #[inline]
    pub(super) fn ahead(&self, step: Step) -> u8 {
        self.next.at(usize::from(step.cell) * self.ways + usize::from(step.way))
    }

    pub(super) fn neighbors(&self, cell: u8) -> impl Iterator<Item = u8> {
        self.around(cell).iter().copied().filter(move |&next| next != cell)
    }

    /// The line that `step` turns: its own cell, then those ahead of it.
    pub(super) fn line(&self, step: Step) -> impl Iterator<Item = u8> {
        core::iter::successors(Some(step.cell), move |&cell| {
            Some(self.ahead(Step { cell, ..step })).filter(|&next| next != step.cell)
        })
    }

    /// Makes `step` on a board of `tiles`.
    pub(super) fn advance(&self, tiles: &mut [u8], step: Step) {
        match self.rules.motion() {
            Motion::Lines => self.line(step).for_each(|cell| tiles.exchange(step.cell, cell)),
            _ => tiles.exchange(step.cell, self.ahead(step)),
        }
    }

    /// The step from one cell to its neighbour.
    pub(super) fn step(&self, from: u8, to: u8) -> Step {
        let way = self.around(from).iter().position(|&next| next == to).unwrap_or_default();
        Step { cell: from, way: way as u8 }
    }

    /// Adds `step` to the first `length` of `path`, or takes back the one that it undoes. Returns
    /// the new length.
    pub(super) fn extend(&self, path: &mut [Step], length: usize, step: Step) -> usize {
        if length > 0 && path.at(length - 1) == self.reverse(step) {
            return length - 1;
        }
        path.put(length, step);
        length + 1
    }

    /// The step that undoes `step`.
    pub(super) fn reverse(&self, step: Step) -> Step {
        Step { cell: self.ahead(step), way: step.way ^ 1 }
    }
}

/// A [`Move`] whose cell is a number.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Step {
    pub(super) cell: u8,
    /// The number that the rules give its direction.
    pub(super) way: u8,
}

impl Step {
    pub(super) const fn new(cell: u8, direction: Direction) -> Self {
        Self { cell, way: direction.bits() }
    }

    pub(super) fn to_move(self, rules: &Rules<'_>) -> Move {
        Move::new(rules.size().cell(self.cell.into()), rules.direction(self.way))
    }
}

/// Breadth-first search over cells.
pub(super) struct Flood<'w> {
    distance: &'w mut [u8],
    parent: &'w mut [u8],
    queue: &'w mut [u8],
    count: usize,
}

/// Only the last cell of a maze that winds through the largest board is this far.
pub(super) const UNREACHED: u8 = u8::MAX;

impl<'w> Flood<'w> {
    pub(super) const fn new([distance, parent, queue]: [&'w mut [u8]; 3]) -> Self {
        Self { distance, parent, queue, count: 0 }
    }

    /// Starts again, from `sources`.
    pub(super) fn start(&mut self, sources: impl IntoIterator<Item = u8>) -> &mut Self {
        self.distance.fill(UNREACHED);
        self.count = 0;
        sources.into_iter().for_each(|source| self.reach(source, source, 0));
        self
    }

    /// Finds how far each cell is from the nearest of `sources`.
    pub(super) fn fill(&mut self, links: &Links<'_>, sources: impl IntoIterator<Item = u8>) {
        self.start(sources).spread(links, &|_, _, _| true, &|_| false);
    }

    fn reach(&mut self, cell: u8, parent: u8, distance: u8) {
        self.distance.put(cell, distance);
        self.parent.put(cell, parent);
        self.queue.put(self.count, cell);
        self.count += 1;
    }

    /// Spreads by the steps that `allows` (from, way, to), to the nearest cell that `ends` it.
    pub(super) fn spread(
        &mut self,
        links: &Links<'_>,
        allows: &dyn Fn(u8, u8, u8) -> bool,
        ends: &dyn Fn(u8) -> bool,
    ) -> Option<u8> {
        let mut done = 0;
        while let Some(&cell) = self.reached().get(done) {
            if ends(cell) {
                return Some(cell);
            }
            for (way, &next) in (0..).zip(links.around(cell)) {
                let is_new = self.distance(next) == UNREACHED && self.count < self.queue.len();
                if is_new && allows(cell, way, next) {
                    self.reach(next, cell, self.distance(cell).saturating_add(1));
                }
            }
            done += 1;
        }
        None
    }

    pub(super) fn distance(&self, cell: u8) -> u8 {
        self.distance.at(cell)
    }

    /// The cells reached, nearest first.
    pub(super) fn reached(&self) -> &[u8] {
        self.queue.span(0..self.count)
    }

    /// The cells from `end` back to the source, both included.
    pub(super) fn trail(&self, end: u8) -> impl Iterator<Item = u8> {
        let cells = core::iter::successors(Some(end), |&cell| Some(self.parent.at(cell)));
        cells.take(usize::from(self.distance(end)) + 1)
    }
}

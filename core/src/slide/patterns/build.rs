//! Filling pattern databases by breadth-first search from the goal.

use core::mem::swap;
use core::ops::Range;

use heapless::Vec;

use super::{HEADER, MAX_GROUP, Patterns, VERSION, entries, groups, tiles};
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::checksum::crc32;
use crate::slices::{Append, Slice};
use crate::slide::Rules;
use crate::slide::graph::Links;
use crate::{Arena, Bound, Budget, FormatError, Job, Progress};

const PIECE: usize = 256;
const RUN: usize = 8;
const UNSEEN: u8 = u8::MAX;

/// Writes the bytes of [`Patterns`].
///
/// On boards of up to 16 cells it follows the blank too, as a set of cells for each placement, so
/// that tiles must make room for it.
pub type PatternBuilder<'a> = Bound<'a, Tabulating<'a>, Rules<'a>>;

/// The job of a [`PatternBuilder`].
pub struct Tabulating<'a> {
    group: u8,
    bytes: &'a mut [u8],
    table: Table,
    phase: Phase,
    written: usize,
}

/// The table being filled.
#[derive(Default)]
struct Table {
    /// Its tiles, how many came before them, and where it lies.
    labels: Vec<u16, { MAX_GROUP as usize }>,
    tiles_before: usize,
    place: Range<usize>,
    /// The next entry to look at.
    cursor: usize,
    /// Whether the present and the next layer have changed places.
    is_turned: bool,
}

#[derive(Clone, Copy)]
enum Phase {
    Open,
    Seed,
    /// At this depth, and whether a placement has been found at it.
    Spread(u8, bool),
}

/// What lies in the arena while a table is filled.
struct Frontier<'w> {
    links: Links<'w>,
    /// The cells beside those in the low byte of a set, and beside those in its high byte.
    beside: &'w mut [[u16; 256]; 2],
    /// For each placement, sets of the blank's cells.
    seen: &'w mut [u16],
    /// Those that wait at the present depth, and at the next.
    current: &'w mut [u16],
    next: &'w mut [u16],
}

impl<'w> Frontier<'w> {
    fn carve(rules: &Rules<'w>, group: u8, mut arena: Arena<'w>) -> Result<Self, OutOfWorkspace> {
        let size = largest(rules, group).ok_or(OutOfWorkspace)?;
        let (links, beside) =
            (Links::new(*rules, arena.take(Links::length(rules))?), arena.take_one()?);
        let (seen, current, next) = (arena.take(size)?, arena.take(size)?, arena.take(size)?);
        Ok(Self { links, beside, seen, current, next })
    }

    fn read(&mut self) {
        self.links.read();
        for (first, sets) in [0, 8].into_iter().zip(self.beside.iter_mut()) {
            for (set, beside) in (0..=u8::MAX).zip(sets) {
                let cells = set.ones().map(|bit| first + bit).filter(|&it| it < self.links.area());
                let next = cells.flat_map(|cell| self.links.neighbors(cell as u8));
                *beside = next.fold(0, |set, cell| set | 1 << (cell % 16));
            }
        }
    }
}

/// The entries of the largest table.
fn largest(rules: &Rules<'_>, group: u8) -> Option<usize> {
    Some(entries(rules, groups(rules, group).next()?)? as usize)
}

impl<'a> PatternBuilder<'a> {
    /// The bytes of workspace that a build needs, or `None` where [`Patterns::size`] is.
    pub fn memory(rules: &Rules<'_>, group: u8) -> Option<usize> {
        let sets = Patterns::size(rules, group).and_then(|_| largest(rules, group))?;
        let fixed = Arena::bytes_for::<u8>(Links::length(rules)) + size_of::<[[u16; 256]; 2]>();
        sets.next_multiple_of(4).checked_mul(3 * size_of::<u16>())?.checked_add(fixed)
    }

    /// Starts on tables for `rules` with `group` tiles to a group. It fails unless `bytes` is
    /// exactly [`Patterns::size`] long, and the workspace has the [`memory`](Self::memory).
    pub fn new(
        rules: Rules<'a>,
        group: u8,
        bytes: &'a mut [u8],
        workspace: impl Into<Arena<'a>>,
    ) -> Self {
        let table = Table { place: HEADER..HEADER, ..Table::default() };
        let job = Tabulating { group, bytes, table, phase: Phase::Open, written: 0 };
        Self { job, subject: rules, arena: workspace.into() }
    }

    /// How many entries are filled, and about how many will be.
    pub fn progress(&self) -> (u64, u64) {
        let area = self.subject.size().area() as u64;
        let placements = |tiles| (0..tiles).map(|taken| area - u64::from(taken)).product::<u64>();
        (self.job.written as u64, groups(&self.subject, self.job.group).map(placements).sum())
    }
}

impl Tabulating<'_> {
    /// Turns to the next table, if there is one.
    fn open(&mut self, rules: &Rules<'_>) -> bool {
        self.table.tiles_before += self.table.labels.len();
        self.table.labels.clear();
        let members = tiles(rules).skip(self.table.tiles_before).take(self.group.into());
        members.for_each(|cell| self.table.labels.append(rules.goal_at(cell)));
        let size = entries(rules, self.table.labels.len() as u8).unwrap_or_default() as usize;
        self.table.place = self.table.place.end..self.table.place.end + size;
        !self.table.labels.is_empty()
    }

    /// The cell of each tile in the placement numbered `index`.
    fn cells(&self, index: usize, area: usize) -> impl Iterator<Item = u8> + Clone + use<> {
        let area = area.max(1) as u32;
        (0..self.table.labels.len()).scan(index as u32, move |rest, _| {
            // A constant divisor makes the usual board a shift and a mask.
            let cell;
            (*rest, cell) =
                if area == 16 { (*rest / 16, *rest % 16) } else { (*rest / area, *rest % area) };
            Some(cell as u8)
        })
    }

    /// Clears a stretch of the table, and marks the placements in it that are at the goal.
    fn seed(&mut self, rules: &Rules<'_>, sets: &mut Frontier<'_>, range: Range<usize>) {
        let (offset, Frontier { links, seen, current, next, .. }) = (self.table.place.start, sets);
        self.bytes.span_mut(offset + range.start..offset + range.end).fill(UNSEEN);
        [&mut **seen, current, next]
            .into_iter()
            .for_each(|sets| sets.span_mut(range.clone()).fill(0));
        for index in range {
            let cells = self.cells(index, links.area());
            let mut tiles = cells.clone().zip(&self.table.labels);
            let is_alone = |(nth, cell)| cells.clone().take(nth).all(|other| other != cell);
            if tiles.all(|(cell, &label)| rules.goal_at(cell) == label)
                && cells.clone().enumerate().all(is_alone)
            {
                current.put(index, 1 << (rules.blank_home() % 16));
            }
        }
    }

    /// Settles the placements of a stretch that are `depth` moves away. Tells whether there are any.
    fn spread(&mut self, sets: &mut Frontier<'_>, range: Range<usize>, depth: u8) -> bool {
        let mut has_grown = false;
        for first in range.clone().step_by(RUN) {
            // Most runs are empty, which one comparison shows.
            let run = sets.current.get(first..).and_then(<[u16]>::first_chunk::<RUN>);
            if run.is_some_and(|run| *run == [0; RUN]) {
                continue;
            }
            for index in first..range.end.min(first + RUN) {
                let blanks = sets.current.at(index) & !sets.seen.at(index);
                sets.current.put(index, 0);
                if blanks != 0 {
                    self.expand(sets, index, blanks, depth);
                    has_grown = true;
                }
            }
        }
        has_grown
    }

    fn expand(&mut self, sets: &mut Frontier<'_>, index: usize, mut blanks: u16, depth: u8) {
        let area = sets.links.area();
        let (cells, follows_blank) = (self.cells(index, area), area <= 16);
        let taken = cells.clone().fold(0, |set, cell| set | 1 << (cell % 16));
        if follows_blank {
            let [low, high] = &*sets.beside;
            let mut edge = blanks;
            while edge != 0 {
                edge = (low.at(edge as u8) | high.at((edge >> 8) as u8)) & !(taken | blanks);
                blanks |= edge;
            }
        } else {
            blanks = u16::MAX;
        }
        if sets.seen.at(index) == 0 {
            self.bytes.put(self.table.place.start + index, depth);
            self.written += 1;
        }
        sets.seen.update(index, |seen| *seen |= blanks);
        let mut stride = 1_usize;
        for from in cells.clone() {
            let rest = index - usize::from(from) * stride;
            for &to in sets.links.around(from) {
                let is_open = match follows_blank {
                    true => blanks >> (to % 16) & 1 != 0,
                    false => cells.clone().all(|cell| cell != to),
                };
                let blank = u16::from(is_open) << (from % 16);
                sets.next.update(rest + usize::from(to) * stride, |set| *set |= blank);
            }
            stride = stride.wrapping_mul(area);
        }
    }
}

impl Job<Rules<'_>> for Tabulating<'_> {
    type Output = Result<(), FormatError>;

    fn step(
        &mut self,
        rules: Rules<'_>,
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let is_open = !self.table.labels.is_empty();
        let is_sized = is_open || Patterns::size(&rules, self.group) == Some(self.bytes.len());
        let (true, Ok(mut sets)) = (is_sized, Frontier::carve(&rules, self.group, arena)) else {
            return Progress::Done(Err(FormatError::NoRoom));
        };
        if self.table.is_turned {
            swap(&mut sets.current, &mut sets.next);
        }
        while !budget.is_spent() {
            let range = self.table.cursor..self.table.place.len().min(self.table.cursor + PIECE);
            self.table.cursor = if range.is_empty() { 0 } else { range.end };
            budget.charge(PIECE as u32);
            let phase = self.phase;
            match phase {
                Phase::Open if self.open(&rules) => {
                    self.bytes.span_mut(0..HEADER).fill(0);
                    sets.read();
                    (self.phase, self.table.cursor) = (Phase::Seed, 0);
                }
                Phase::Open => {
                    let [a, b, c, d] = crc32(&[rules.tables()]);
                    self.bytes.copy_from(&[VERSION, self.group, a, b, c, d]);
                    return Progress::Done(Ok(()));
                }
                Phase::Seed if !range.is_empty() => self.seed(&rules, &mut sets, range),
                Phase::Seed => self.phase = Phase::Spread(0, false),
                Phase::Spread(depth, has_grown) if !range.is_empty() => {
                    let has_grown = self.spread(&mut sets, range, depth) || has_grown;
                    self.phase = Phase::Spread(depth, has_grown);
                }
                Phase::Spread(depth, true) if depth < UNSEEN => {
                    swap(&mut sets.current, &mut sets.next);
                    self.table.is_turned ^= true;
                    self.phase = Phase::Spread(depth + 1, false);
                }
                Phase::Spread(..) => self.phase = Phase::Open,
            }
        }
        Progress::Paused
    }
}

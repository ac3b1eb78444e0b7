//! Filling pattern databases by breadth-first search from the goal.

use heapless::Vec;

use super::{HEADER, MAX_GROUP, Patterns, VERSION, entries, groups, tiles};
use crate::bits::Bits;
use crate::checksum::crc32;
use crate::slices::Slice;
use crate::slide::graph::Links;
use crate::slide::{BLANK, MAX_CELLS, Rules};
use crate::{Budget, FormatError, Progress, Task};

const PIECE: usize = 256;
const UNSEEN: u8 = u8::MAX;

/// Writes the bytes of [`Patterns`].
///
/// On boards of up to 16 cells it follows the blank too, as a set of cells for each placement, so
/// that tiles must make room for it.
pub struct PatternBuilder<'a> {
    rules: Rules<'a>,
    group: u8,
    bytes: &'a mut [u8],
    scratch: &'a mut [u16],
    links: Links<MAX_CELLS>,
    /// The cells beside those in the low byte of a set, and beside those in its high byte.
    beside: [[u16; 256]; 2],
    table: Table,
    phase: Phase,
    /// The next entry to look at.
    cursor: usize,
    written: usize,
    placements: u64,
}

/// The table being filled.
#[derive(Default)]
struct Table {
    number: usize,
    offset: usize,
    size: usize,
    labels: Vec<u16, { MAX_GROUP as usize }>,
}

#[derive(Clone, Copy)]
enum Phase {
    Open,
    Seed,
    Spread { depth: u8, has_grown: bool },
}

/// For each placement, sets of the blank's cells.
struct Sets<'s> {
    seen: &'s mut [u16],
    current: &'s mut [u16],
    next: &'s mut [u16],
}

impl<'s> Sets<'s> {
    fn new(scratch: &'s mut [u16], size: usize, depth: u8) -> Self {
        let (seen, rest) = scratch.split_at_mut_checked(size).unwrap_or_default();
        let (even, odd) = rest.split_at_mut_checked(size).unwrap_or_default();
        let (current, next) = if depth.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        Self { seen, current, next }
    }
}

impl<'a> PatternBuilder<'a> {
    /// How many numbers of scratch a build needs, or `None` where [`Patterns::size`] is.
    pub fn scratch_size(rules: &Rules<'_>, group: u8) -> Option<usize> {
        Patterns::size(rules, group)?;
        (entries(rules, groups(rules, group).next()?)? as usize).checked_mul(3)
    }

    /// Starts on tables for `rules` with `group` tiles to a group.
    ///
    /// # Errors
    ///
    /// Unless `bytes` is exactly [`Patterns::size`] long, and `scratch` at least
    /// [`scratch_size`](Self::scratch_size).
    pub fn new(
        rules: Rules<'a>,
        group: u8,
        bytes: &'a mut [u8],
        scratch: &'a mut [u16],
    ) -> Result<Self, FormatError> {
        let has_scratch =
            Self::scratch_size(&rules, group).is_some_and(|size| size <= scratch.len());
        if !has_scratch || Patterns::size(&rules, group) != Some(bytes.len()) {
            return Err(FormatError::NoRoom);
        }
        bytes.span_mut(0..HEADER).fill(0);
        let mut links = Links::new();
        links.read(&rules);
        let beside = [0, 8].map(|first| {
            core::array::from_fn(|set| {
                let cells = (set as u8).ones().map(|bit| (first + bit) as u8);
                let next = cells.flat_map(|cell| links.neighbors(cell));
                next.fold(0, |set, cell| set | 1 << (cell % 16))
            })
        });
        let placements = groups(&rules, group).map(|tiles| {
            (0..tiles).map(|taken| (links.area() - usize::from(taken)) as u64).product::<u64>()
        });
        let placements = placements.sum();
        let (table, phase) = (Table { offset: HEADER, ..Table::default() }, Phase::Open);
        let (cursor, written) = (0, 0);
        Ok(Self {
            rules,
            group,
            bytes,
            scratch,
            links,
            beside,
            table,
            phase,
            cursor,
            written,
            placements,
        })
    }

    /// How many entries are filled, and about how many will be.
    pub fn progress(&self) -> (u64, u64) {
        (self.written as u64, self.placements)
    }

    /// Turns to the next table, if there is one.
    fn open(&mut self) -> bool {
        let Self { rules, table, .. } = self;
        let group = usize::from(self.group);
        let members = tiles(rules).skip(table.number * group).take(group);
        table.labels.clear();
        members.for_each(|cell| table.labels.push(rules.goal_at(cell)).unwrap_or_default());
        table.size = entries(rules, table.labels.len() as u8).unwrap_or_default() as usize;
        !table.labels.is_empty()
    }

    /// The cell of each tile in the placement numbered `index`.
    fn cells(&self, index: usize) -> impl Iterator<Item = u8> + Clone + use<> {
        let area = self.links.area().max(1) as u32;
        (0..self.table.labels.len()).scan(index as u32, move |rest, _| {
            // A constant divisor makes the usual board a shift and a mask.
            let cell;
            (*rest, cell) =
                if area == 16 { (*rest / 16, *rest % 16) } else { (*rest / area, *rest % area) };
            Some(cell as u8)
        })
    }

    fn follows_blank(&self) -> bool {
        self.links.area() <= 16
    }

    /// Clears a stretch of the table, and marks the placements in it that are at the goal.
    fn seed(&mut self, range: core::ops::Range<usize>) {
        let (offset, size) = (self.table.offset, self.table.size);
        self.bytes.span_mut(offset + range.start..offset + range.end).fill(UNSEEN);
        let Sets { seen, current, next } = Sets::new(self.scratch, size, 0);
        [seen, current, next].into_iter().for_each(|sets| sets.span_mut(range.clone()).fill(0));
        for index in range {
            let cells = self.cells(index);
            let mut tiles = cells.clone().zip(&self.table.labels);
            let is_alone = |(nth, cell)| cells.clone().take(nth).all(|other| other != cell);
            if tiles.all(|(cell, &label)| self.rules.goal_at(cell) == label)
                && cells.clone().enumerate().all(is_alone)
            {
                let home = self.rules.home(BLANK).unwrap_or_default();
                Sets::new(self.scratch, size, 0).current.put(index, 1 << (home % 16));
            }
        }
    }

    /// Settles the placements of a stretch that are `depth` moves away. Tells whether there are any.
    fn spread(&mut self, range: core::ops::Range<usize>, depth: u8) -> bool {
        let mut has_grown = false;
        let mut index = range.start;
        loop {
            let sets = Sets::new(self.scratch, self.table.size, depth);
            let waiting = sets.current.span(index..range.end).iter().position(|&set| set != 0);
            let Some(skipped) = waiting else { return has_grown };
            index += skipped;
            let blanks = sets.current.at(index) & !sets.seen.at(index);
            sets.current.put(index, 0);
            if blanks != 0 {
                self.expand(index, blanks, depth);
                has_grown = true;
            }
        }
    }

    fn expand(&mut self, index: usize, mut blanks: u16, depth: u8) {
        let (cells, follows_blank) = (self.cells(index), self.follows_blank());
        let taken = cells.clone().fold(0, |set, cell| set | 1 << (cell % 16));
        if follows_blank {
            let [low, high] = &self.beside;
            let mut edge = blanks;
            while edge != 0 {
                edge = (low.at(edge as u8) | high.at((edge >> 8) as u8)) & !(taken | blanks);
                blanks |= edge;
            }
        } else {
            blanks = u16::MAX;
        }
        let sets = Sets::new(self.scratch, self.table.size, depth);
        if sets.seen.at(index) == 0 {
            self.bytes.put(self.table.offset + index, depth);
            self.written += 1;
        }
        sets.seen.update(index, |seen| *seen |= blanks);
        let mut stride = 1_usize;
        for from in cells.clone() {
            let rest = index - usize::from(from) * stride;
            for to in self.links.around(from) {
                let is_open = match follows_blank {
                    true => blanks >> (to % 16) & 1 != 0,
                    false => cells.clone().all(|cell| cell != to),
                };
                let blank = u16::from(is_open) << (from % 16);
                sets.next.update(rest + usize::from(to) * stride, |set| *set |= blank);
            }
            stride = stride.wrapping_mul(self.links.area());
        }
    }
}

impl Task for PatternBuilder<'_> {
    type Output = ();

    fn advance(&mut self, budget: &mut Budget) -> Progress<()> {
        while !budget.is_spent() {
            let range = self.cursor..self.table.size.min(self.cursor + PIECE);
            self.cursor = if range.is_empty() { 0 } else { range.end };
            budget.charge(PIECE as u32);
            match self.phase {
                Phase::Open => {
                    if self.open() {
                        (self.phase, self.cursor) = (Phase::Seed, 0);
                        continue;
                    }
                    let [a, b, c, d] = crc32(&[self.rules.tables()]);
                    self.bytes.copy_from(&[VERSION, self.group, a, b, c, d]);
                    return Progress::Done(());
                }
                Phase::Seed if !range.is_empty() => self.seed(range),
                Phase::Seed => self.phase = Phase::Spread { depth: 0, has_grown: false },
                Phase::Spread { depth, has_grown } if !range.is_empty() => {
                    let has_grown = self.spread(range, depth) || has_grown;
                    self.phase = Phase::Spread { depth, has_grown };
                }
                Phase::Spread { depth, has_grown: true } if depth < UNSEEN => {
                    self.phase = Phase::Spread { depth: depth + 1, has_grown: false };
                }
                Phase::Spread { .. } => {
                    self.table.offset += self.table.size;
                    self.table.number += 1;
                    self.phase = Phase::Open;
                }
            }
        }
        Progress::Paused
    }
}

//! Building pattern databases: for each group a pass over its sets of cells, and one for each depth.

use heapless::Vec;

use super::frontier::Frontier;
use super::groups;
use super::layout::{HEADER, Layout, TITLE, VERSION};
use super::rank::{Cells, MAX_GROUP, Placement, orders, sets};
use super::regions::{Directory, Neighbors};
use crate::bits::Bits;
use crate::checksum::crc32;
use crate::slices::{Append, Slice};
use crate::slide::Rules;
use crate::{Arena, Bound, Budget, FormatError, Job, Progress};

/// The bytes of a table that are cleared at once.
const STRETCH: usize = 4096;

/// Writes the bytes of [`Patterns`](super::Patterns).
pub type PatternBuilder<'a> = Bound<'a, Tabulating<'a>, Rules<'a>>;

/// The job of a [`PatternBuilder`].
pub struct Tabulating<'a> {
    layout: Option<Layout>,
    bytes: &'a mut [u8],
    /// The group in hand, and the labels of its tiles.
    group: u8,
    labels: Vec<u16, { MAX_GROUP as usize }>,
    phase: Phase,
    /// The next item of the phase: a stretch, an order, or this set of cells.
    item: usize,
    taken: Cells,
    /// The next region of the pass.
    region: usize,
    depth: u8,
    /// The entries that are filled, now and before this pass.
    written: u64,
    written_before: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    Clear,
    Moves,
    Seed,
    Spread,
}

impl<'a> PatternBuilder<'a> {
    /// The bytes of workspace that a build needs, or `None` where
    /// [`Patterns::size`](super::Patterns::size) is.
    pub fn memory(rules: &Rules<'_>, group: u8) -> Option<usize> {
        Frontier::bytes(&Layout::counted(rules, group)?)
    }

    /// Starts on tables for `rules` with `group` tiles to a group. It fails unless `bytes` is
    /// exactly [`Patterns::size`](super::Patterns::size) long, and the workspace has the
    /// [`memory`](Self::memory).
    pub fn new(
        rules: Rules<'a>,
        group: u8,
        bytes: &'a mut [u8],
        workspace: impl Into<Arena<'a>>,
    ) -> Self {
        let layout = Layout::counted(&rules, group).filter(|it| it.bytes() == Some(bytes.len()));
        let (group, labels, item, taken, region, depth, written, written_before) =
            Default::default();
        let job = Tabulating {
            layout,
            bytes,
            group,
            labels,
            phase: Phase::Open,
            item,
            taken,
            region,
            depth,
            written,
            written_before,
        };
        Self { job, subject: rules, arena: workspace.into() }
    }

    /// How many entries are filled, and about how many will be.
    pub fn progress(&self) -> (u64, u64) {
        let layout = self.job.layout.unwrap_or_default();
        let shapes = (0..layout.groups()).map(|group| layout.shape(group));
        (
            self.job.written,
            shapes.map(|(tiles, regions)| regions as u64 * orders(tiles) as u64).sum(),
        )
    }
}

impl Tabulating<'_> {
    /// Does one item, and returns what it cost. After the last of a phase, it turns to the next.
    fn work(&mut self, rules: &Rules<'_>, layout: &Layout, frontier: &mut Frontier<'_>) -> usize {
        let (tiles, _) = layout.shape(self.group);
        let (cost, items) = match self.phase {
            Phase::Open => {
                let earlier = usize::from(self.group * layout.tiles[0]);
                let homes =
                    groups::tiles(rules, VERSION, layout.tiles[0]).skip(earlier).take(tiles.into());
                homes.for_each(|cell| self.labels.append(rules.goal_at(cell)));
                *frontier.neighbors = Neighbors::of(rules).0;
                self.bytes.span_mut(0..HEADER).fill(0);
                (STRETCH, 1)
            }
            Phase::Clear => {
                let mut stretches =
                    self.bytes.span_mut(layout.table(self.group)).chunks_mut(STRETCH);
                let count = stretches.len();
                stretches.nth(self.item).unwrap_or_default().fill(0);
                (STRETCH / 8, count)
            }
            Phase::Moves => {
                frontier.tabulate_moves(self.item);
                (8 * usize::from(tiles).pow(2), orders(tiles))
            }
            Phase::Seed => (self.seed(rules, layout, frontier), self.sets(layout)),
            Phase::Spread => (self.spread(layout, frontier), self.sets(layout)),
        };
        (self.item, self.taken) = (self.item + 1, self.taken.next());
        if self.item >= items {
            (self.item, self.taken, self.region) = (0, Cells::first(tiles), 0);
            self.phase = self.next_phase();
        }
        cost
    }

    fn sets(&self, layout: &Layout) -> usize {
        sets(layout.area(), self.labels.len() as u8) as usize
    }

    fn next_phase(&mut self) -> Phase {
        let has_grown = core::mem::replace(&mut self.written_before, self.written) < self.written;
        match self.phase {
            Phase::Open => Phase::Clear,
            Phase::Clear => Phase::Moves,
            Phase::Moves => Phase::Seed,
            Phase::Seed => Phase::Spread,
            Phase::Spread if has_grown => {
                self.depth = self.depth.wrapping_add(1);
                Phase::Spread
            }
            Phase::Spread => {
                (self.group, self.depth, self.labels) = (self.group + 1, 0, Vec::new());
                Phase::Open
            }
        }
    }

    /// Lists the regions of a set of cells, and marks the placements on it that are at the goal.
    fn seed(&mut self, rules: &Rules<'_>, layout: &Layout, frontier: &mut Frontier<'_>) -> usize {
        let (area, tiles) = (layout.area(), self.labels.len() as u8);
        let neighbors = Neighbors(*frontier.neighbors);
        let length = Directory::row_length(area);
        let rows = self.bytes.span_mut(layout.directory(self.group));
        let row = rows.span_mut(self.item * length..(self.item + 1) * length);
        Directory::write(row, self.region, neighbors.regions(self.taken));

        let wanted = || self.taken.0.ones().map(|cell| rules.goal_at(cell));
        let is_home = wanted().all(|label| self.labels.contains(&label));
        let is_goal = |&order: &usize| {
            let mut slots = self.labels.iter().zip(Placement::in_order(tiles, order).cells());
            slots.all(|(&label, slot)| wanted().nth(slot.into()) == Some(label))
        };
        for region in neighbors.regions(self.taken) {
            let may_be_goal = is_home && region.0 >> rules.blank_home() & 1 == 1;
            frontier
                .seed(self.region, (0..orders(tiles)).take_while(|_| may_be_goal).filter(is_goal));
            self.region += 1;
        }
        4 * area + orders(tiles) / 16
    }

    /// Settles the placements on a set of cells that are at the present depth, and moves on from them.
    fn spread(&mut self, layout: &Layout, frontier: &mut Frontier<'_>) -> usize {
        let (table, (tiles, regions)) = (layout.table(self.group), layout.shape(self.group));
        let (head, entries) = self.bytes.split_at_mut_checked(table.start).unwrap_or_default();
        let directory =
            Directory { rows: head.span(layout.directory(self.group)), area: layout.area() };
        let end = directory.first_region(self.item + 1).unwrap_or(regions);
        let mut cost = 0;
        for region in core::mem::replace(&mut self.region, end)..end {
            let count = frontier.settle(region, self.depth, entries);
            if count > 0 {
                frontier.spread(directory, self.taken, region, count);
            }
            self.written += count as u64;
            cost += 2 + orders(tiles) / 64 + count;
        }
        cost
    }

    fn write_header(&mut self, rules: &Rules<'_>, layout: &Layout) {
        let [a, b, c, d] = crc32(&[rules.tables()]);
        self.bytes.copy_from(&[VERSION, layout.tiles[0], a, b, c, d]);
        let regions = layout.regions.map(u32::to_le_bytes);
        self.bytes.span_mut(TITLE..HEADER).copy_from(regions.as_flattened());
    }
}

impl Job<Rules<'_>> for Tabulating<'_> {
    type Output = Result<(), FormatError>;

    fn step(
        &mut self,
        rules: Rules<'_>,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Progress<Self::Output> {
        let Some(layout) = self.layout else { return Progress::Done(Err(FormatError::NoRoom)) };
        while self.group < layout.groups() {
            let pass = (self.group, self.depth);
            let Ok(frontier) = &mut Frontier::carve(layout.shape(pass.0), pass.1, arena.lend())
            else {
                return Progress::Done(Err(FormatError::NoRoom));
            };
            while (self.group, self.depth) == pass {
                if budget.is_spent() {
                    return Progress::Paused;
                }
                budget.charge(self.work(&rules, &layout, frontier) as u32);
            }
        }
        self.write_header(&rules, &layout);
        Progress::Done(Ok(()))
    }
}

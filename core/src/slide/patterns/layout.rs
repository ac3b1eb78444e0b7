//! Where things lie in the bytes of pattern databases.
//!
//! After the header come the [`Directory`] of the full groups, that of a last group that is smaller,
//! and a table for each group. A table has a block for each region, with an entry for each order.

use core::ops::Range;

use super::groups;
use super::rank::{MAX_AREA, MAX_GROUP, orders, sets};
use super::regions::{Directory, Neighbors};
use crate::slide::Rules;

pub(super) const VERSION: u8 = 2;
/// The version, the size of a group, and a checksum of the rules.
pub(super) const TITLE: usize = 6;
/// The title, and the regions in each directory.
pub(super) const HEADER: usize = TITLE + size_of::<[u32; 2]>();
pub(super) const ENTRIES_IN_A_BYTE: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    pub area: u16,
    /// How many groups are full.
    pub full_groups: u8,
    /// The tiles and the regions of a full group, and of the one that is left over.
    pub tiles: [u8; 2],
    pub regions: [u32; 2],
}

impl Layout {
    /// One whose regions have yet to be counted.
    pub fn of(rules: &Rules<'_>, group: u8) -> Option<Self> {
        let all = groups::tiles(rules, VERSION, group).count() as u8;
        let group = Some(group).filter(|&it| it <= MAX_GROUP && rules.has_one_blank())?.min(all);
        let (full_groups, tiles) = (all.checked_div(group)?, [group, all.checked_rem(group)?]);
        Some(Self { area: rules.size().area() as u16, full_groups, tiles, regions: [0; 2] })
    }

    /// With its regions, unless the board is too large or the tables pass 2 GB.
    pub fn counted(rules: &Rules<'_>, group: u8) -> Option<Self> {
        let layout = Self::of(rules, group).filter(|it| it.area() <= MAX_AREA)?;
        let with = |count: &dyn Fn(u8) -> u64| {
            let [full, last] = layout.tiles.map(count);
            let regions = [full.try_into().ok()?, last.try_into().ok()?];
            Some(Self { regions, ..layout }).filter(|it| it.bytes().is_some())
        };
        // One region for each set rules out what would take long to count.
        with(&|tiles| sets(layout.area(), tiles))?;
        let neighbors = Neighbors::of(rules);
        with(&|tiles| neighbors.count_regions(layout.area(), tiles))
    }

    pub const fn area(&self) -> usize {
        self.area as usize
    }

    pub const fn groups(&self) -> u8 {
        self.full_groups + (self.tiles[1] > 0) as u8
    }

    /// The tiles of a group, and its regions.
    pub const fn shape(&self, group: u8) -> (u8, usize) {
        match group < self.full_groups {
            true => (self.tiles[0], self.regions[0] as usize),
            false => (self.tiles[1], self.regions[1] as usize),
        }
    }

    /// The length of it all, if that is under 2 GB. Only then do the ranges hold.
    pub fn bytes(&self) -> Option<usize> {
        let tables: u64 = (0..self.groups()).map(|group| self.table_length(group)).sum();
        let total = HEADER as u64 + self.directory_lengths().iter().sum::<u64>() + tables;
        i32::try_from(total).is_ok().then_some(total as usize)
    }

    pub fn directory(&self, group: u8) -> Range<usize> {
        let [full, last] = self.directory_lengths().map(|length| length as usize);
        let middle = HEADER + full;
        if group < self.full_groups { HEADER..middle } else { middle..middle + last }
    }

    pub fn table(&self, group: u8) -> Range<usize> {
        let first = self.directory(self.full_groups).end;
        let start = first + usize::from(group) * self.table_length(0) as usize;
        start..start + self.table_length(group) as usize
    }

    fn directory_lengths(&self) -> [u64; 2] {
        self.tiles.map(|tiles| sets(self.area(), tiles) * Directory::row_length(self.area()) as u64)
    }

    fn table_length(&self, group: u8) -> u64 {
        let (tiles, regions) = self.shape(group);
        (regions as u64 * orders(tiles) as u64).div_ceil(ENTRIES_IN_A_BYTE as u64)
    }
}

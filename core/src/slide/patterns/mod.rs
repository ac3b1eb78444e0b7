//! Additive pattern databases that know where the blank is.
//!
//! The tiles are split into groups. A group's table gives, for each placement of its tiles and each
//! region that they leave to the blank, the fewest moves of those tiles that bring them home. No move
//! counts for two groups, so the sum never overestimates.

mod build;
mod frontier;
mod groups;
mod layout;
mod rank;
mod regions;
mod table;

pub use self::build::{PatternBuilder, Tabulating};
use self::layout::{Layout, TITLE, VERSION};
pub(super) use self::rank::Placement;
use self::rank::{MAX_AREA, orders};
use self::regions::Directory;
pub(super) use self::table::Table;
use super::Rules;
use super::graph::Links;
use crate::FormatError;
use crate::checksum::crc32;
use crate::slices::Slice;

/// Tables that speed up the search for shortest solutions, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Patterns<'a> {
    layout: Layout,
    bytes: &'a [u8],
}

impl<'a> Patterns<'a> {
    /// The bytes that tables for `rules` take with `group` tiles to a group, up to 8. `None` if the
    /// rules do not have exactly one blank, or more than 64 cells, or the tables would pass 2 GB.
    ///
    /// For 4x4 that is 16 KB with groups of 3, 0.7 MB with 5, and 70 MB with 7.
    pub fn size(rules: &Rules<'_>, group: u8) -> Option<usize> {
        Layout::counted(rules, group)?.bytes()
    }

    /// Reads what a [`PatternBuilder`] wrote for the same `rules`.
    ///
    /// Only the header and the length are checked. Changed entries cannot make a solution wrong, but
    /// they can make a longer one pass for the shortest, so guard stored tables with a checksum.
    ///
    /// # Errors
    ///
    /// If the bytes are cut short, from a newer release, or for other rules.
    pub fn new(rules: &Rules<'_>, bytes: &'a [u8]) -> Result<Self, FormatError> {
        if bytes.first().is_some_and(|&version| version > VERSION) {
            return Err(FormatError::Newer);
        }
        Self::read(rules, bytes).filter(|it| it.suit(rules)).ok_or(FormatError::Damaged)
    }

    fn read(rules: &Rules<'_>, bytes: &'a [u8]) -> Option<Self> {
        let (&[version, group, ..], rest) = bytes.split_first_chunk::<TITLE>()?;
        let mut layout = Layout::of(rules, group)?;
        let length = match (version, rest.as_chunks().0) {
            (1, _) => Self { layout, bytes }.start_in_version_1(layout.groups())?,
            (VERSION, &[full, last, ..]) if layout.area() <= MAX_AREA => {
                layout.regions = [full, last].map(u32::from_le_bytes);
                layout.bytes()?
            }
            _ => return None,
        };
        (length == bytes.len()).then_some(Self { layout, bytes })
    }

    pub(super) fn suit(&self, rules: &Rules<'_>) -> bool {
        self.bytes.span(2..TITLE) == crc32(&[rules.tables()])
    }

    pub(super) const fn groups(&self) -> u8 {
        self.layout.groups()
    }

    /// The goal cell of each tile, with its group and its number in that.
    pub(super) fn members(&self, rules: &Rules<'_>) -> impl Iterator<Item = (u8, [u8; 2])> {
        let size = self.layout.tiles[0];
        let places = (0..self.groups()).flat_map(move |it| (0..size).map(move |nth| [it, nth]));
        groups::tiles(rules, self.bytes.at(0_usize), size).zip(places)
    }

    /// The table of `group`, except in version 1.
    pub(super) fn table(&self, group: u8) -> Option<Table<'a>> {
        let (layout, bytes) = (&self.layout, self.bytes);
        let (tiles, _) = layout.shape(group);
        (bytes.at(0_usize) == VERSION).then(|| Table {
            directory: Directory { rows: bytes.span(layout.directory(group)), area: layout.area() },
            entries: bytes.span(layout.table(group)),
            tiles,
            orders: orders(tiles),
        })
    }

    /// The fewest moves that the tiles of `group` must make.
    pub(super) fn distance(&self, links: &Links<'_>, group: u8, at: (Placement, u8)) -> u8 {
        match self.table(group) {
            Some(table) => table.distance(links, at.0, at.1),
            None => self.distance_in_version_1(group, at.0),
        }
    }

    /// By how much a move changes that. Each position is a placement and the blank's cell.
    pub(super) fn change(&self, group: u8, positions: [(Placement, u8); 2]) -> i8 {
        let Some(table) = self.table(group) else {
            let [before, after] = positions.map(|it| self.distance_in_version_1(group, it.0));
            return after.wrapping_sub(before) as i8;
        };
        let [before, after] = positions.map(|it| table.entry(table.index(it.0, it.1)));
        Table::change(before, after)
    }

    /// There, a byte holds a whole distance, and its index has the cell of each tile as a digit.
    fn distance_in_version_1(&self, group: u8, placement: Placement) -> u8 {
        let cells = placement.cells().into_iter().take(self.layout.shape(group).0.into());
        let index = cells.rfold(0, |index, cell| index * self.layout.area() + usize::from(cell));
        self.bytes.at(self.start_in_version_1(group).unwrap_or_default() + index)
    }

    fn start_in_version_1(&self, group: u8) -> Option<usize> {
        (0..group).try_fold(TITLE, |start, earlier| {
            start.checked_add(self.layout.area().checked_pow(self.layout.shape(earlier).0.into())?)
        })
    }
}

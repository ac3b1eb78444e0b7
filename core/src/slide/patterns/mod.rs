//! Additive pattern databases.
//!
//! The tiles are split into groups. A group's table gives, for each placement of its tiles, the
//! fewest moves of those tiles that bring them home. No move counts for two groups, so the sum
//! never overestimates. A placement's index has the cell of each tile as a digit, which makes the
//! effect of a move one addition.

mod build;

pub use self::build::{PatternBuilder, Tabulating};
use super::{BLANK, Rules, WALL};
use crate::checksum::crc32;
use crate::{Cell, FormatError};

const VERSION: u8 = 1;
/// The version, the size of a group, and a checksum of the rules.
const HEADER: usize = 6;
const MAX_GROUP: u8 = 7;

/// Tables that speed up the search for shortest solutions, read in place.
#[derive(Clone, Copy, Debug)]
pub struct Patterns<'a> {
    rules: [u8; 4],
    pub(super) group: u8,
    pub(super) entries: &'a [u8],
}

impl<'a> Patterns<'a> {
    /// The bytes that tables for `rules` take with `group` tiles to a group. `None` if the rules do
    /// not have exactly one blank, or the tables would pass 2 GB.
    ///
    /// For 4x4 that is 20 KB with groups of 3, 3 MB with 5, and 34 MB with 6.
    pub fn size(rules: &Rules<'_>, group: u8) -> Option<usize> {
        if !rules.has_one_blank() || !(1..=MAX_GROUP).contains(&group) {
            return None;
        }
        let mut sizes = groups(rules, group).map(|tiles| entries(rules, tiles));
        let total = sizes.try_fold(HEADER as u32, |total, size| total.checked_add(size?))?;
        i32::try_from(total).is_ok().then_some(total as usize)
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
        let (&[version, group, a, b, c, d], entries) =
            bytes.split_first_chunk::<HEADER>().ok_or(FormatError::Damaged)?;
        let patterns = Self { rules: [a, b, c, d], group, entries };
        if version > VERSION {
            return Err(FormatError::Newer);
        }
        let is_whole = version == VERSION && Self::size(rules, group) == Some(bytes.len());
        if is_whole && patterns.suit(rules) { Ok(patterns) } else { Err(FormatError::Damaged) }
    }

    pub(super) fn suit(&self, rules: &Rules<'_>) -> bool {
        self.rules == crc32(&[rules.tables()])
    }
}

/// The goal cells of the tiles, in the order in which they fill the groups.
///
/// Tiles that belong near each other get in each other's way most, so it runs down strips two
/// columns wide. The row farthest from the blank comes last: on 4x4, giving the small group to that
/// row rather than the blank's cuts the search to a third.
pub(super) fn tiles(rules: &Rules<'_>) -> impl Iterator<Item = u8> + Clone {
    let size = rules.size();
    let (width, height) = (size.width(), size.height());
    let home = size.cell(rules.blank_home().into());
    let strip =
        move |strip| size.cells().filter(move |cell| cell.row > 0 && cell.column / 2 == strip);
    let far_row = (0..width).rev().map(|column| Cell::new(0, column));
    // That is for a blank at the bottom right.
    let flip =
        |place: u8, home: u8, side: u8| if 2 * home + 1 < side { side - 1 - place } else { place };
    let cells = (0..width.div_ceil(2)).flat_map(strip).chain(far_row).map(move |cell| {
        size.index(Cell::new(
            flip(cell.row, home.row, height),
            flip(cell.column, home.column, width),
        )) as u8
    });
    cells.filter(|&cell| !matches!(rules.goal_at(cell), BLANK | WALL))
}

/// How many tiles each group has.
fn groups(rules: &Rules<'_>, group: u8) -> impl Iterator<Item = u8> + use<> {
    let all = tiles(rules).count() as u8;
    core::iter::successors(Some(all), move |left| left.checked_sub(group))
        .map(move |left| left.min(group))
        .take_while(|&count| count > 0)
}

fn entries(rules: &Rules<'_>, tiles: u8) -> Option<u32> {
    (rules.size().area() as u32).checked_pow(tiles.into())
}

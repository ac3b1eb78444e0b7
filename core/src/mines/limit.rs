//! Rules on where mines may lie.

use super::rules::{MAX_PATTERN, MAX_SHAPE, RulesError};
use super::sets::up_to;
use crate::slices::Slice;
use crate::tables::TableWriter;
use crate::{Cell, FormatError, Offset, Size};

/// The cells to which a [`Limit`] applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape<'a> {
    /// These offsets, in every place where all of them fall on the board. Where edges are joined,
    /// a cell that is reached twice counts once.
    Anywhere(&'a [Offset]),
    /// Each row.
    Rows,
    /// Each column.
    Columns,
    /// These cells.
    Cells(&'a [Cell]),
}

/// Cells that must all hang together, if there are any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connection {
    /// Whether they are the mines, or else the safe cells.
    pub of_mines: bool,
    /// Whether a shared corner joins two cells, as a shared side does.
    pub diagonal: bool,
    /// Whether each need only be joined to the edge of the board.
    pub to_edge: bool,
}

/// A rule on where mines lie, whatever their weights. Hints quote its label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit<'a> {
    label: &'a str,
    shape: Shape<'a>,
    /// What it is, unless it limits the number of mines in its shape.
    placement: Option<Placement>,
    counts: u64,
    table: &'a [bool],
}

/// In place of a set of counts: the shape's share of all the mines.
pub(super) const EVEN_SHARE: u64 = 1 << 63;

impl<'a> Limit<'a> {
    /// `shape` holds a number of mines that `allows` accepts.
    pub fn new(label: &'a str, shape: Shape<'a>, mut allows: impl FnMut(u8) -> bool) -> Self {
        let counts = (0..=MAX_SHAPE as u8).filter(|&count| allows(count));
        Self { counts: counts.fold(0, |set, count| set | 1 << count), ..Self::even(label, shape) }
    }

    /// Each of the `lines`, which are rows or columns, holds the same number of mines.
    pub const fn even(label: &'a str, lines: Shape<'a>) -> Self {
        Self { label, shape: lines, placement: None, counts: EVEN_SHARE, table: &[] }
    }

    /// Around every cell, the mines at `offsets` are a filling that `table` allows. The first offset
    /// is the lowest bit of a filling, one of them is zero, and there are no mines off the board.
    pub const fn pattern(label: &'a str, offsets: &'a [Offset], table: &'a [bool]) -> Self {
        let (shape, placement) = (Shape::Anywhere(offsets), Some(Placement::Pattern));
        Self { label, shape, placement, counts: 1 << true as u8, table }
    }

    /// Some cells are connected.
    pub const fn connected(label: &'a str, how: Connection) -> Self {
        let counts = how.of_mines as u64 | (how.diagonal as u64) << 1 | (how.to_edge as u64) << 2;
        let (shape, placement) = (Shape::Cells(&[]), Some(Placement::Connected));
        Self { label, shape, placement, counts, table: &[] }
    }

    pub(super) fn write(&self, writer: &mut TableWriter<'_>) -> Result<(), RulesError> {
        let (placement, offsets, cells): (_, &[Offset], &[Cell]) = match self.shape {
            Shape::Anywhere(offsets) => (Placement::Anywhere, offsets, &[]),
            Shape::Rows => (Placement::Rows, &[], &[]),
            Shape::Columns => (Placement::Columns, &[], &[]),
            Shape::Cells(cells) => (Placement::Cells, &[], cells),
        };
        let placement = self.placement.unwrap_or(placement);
        let is_pattern = placement == Placement::Pattern;
        if is_pattern && (offsets.len() > MAX_PATTERN || self.table.len() != 1 << offsets.len()) {
            return Err(RulesError::BadTable);
        }
        writer.u8(placement as u8);
        writer.bytes(&self.counts.to_le_bytes());
        writer.u8((offsets.len() + cells.len()).try_into().map_err(|_| RulesError::BadShape)?);
        // A shape is anchored at its first point, so that every anchor is on the board.
        let anchor = offsets.first().copied().filter(|_| !is_pattern).unwrap_or_default();
        for offset in offsets {
            let down = offset.down.checked_sub(anchor.down);
            let point = down.zip(offset.right.checked_sub(anchor.right));
            let (down, right) = point.ok_or(RulesError::BadShape)?;
            writer.bytes(&[down as u8, right as u8]);
        }
        for cell in cells {
            writer.bytes(&[cell.row, cell.column]);
        }
        let label = clipped(self.label);
        writer.u8(label.len() as u8);
        writer.bytes(label);
        self.table.iter().for_each(|&is_allowed| writer.u8(is_allowed.into()));
        Ok(())
    }
}

/// As much of `text` as a byte can give the length of.
pub(super) fn clipped(text: &str) -> &[u8] {
    text.as_bytes().span(0..text.floor_char_boundary(u8::MAX.into()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placement {
    Anywhere,
    Rows,
    Columns,
    Cells,
    Pattern,
    Connected,
}

/// A limit where the tables hold it: they are its bytes, and all that follow.
#[derive(Clone, Copy)]
pub(super) struct StoredLimit<'a>(&'a [u8]);

/// Where its number of points stands, after its placement and its counts.
const POINTS_AT: usize = 9;

impl<'a> StoredLimit<'a> {
    /// The limits in `bytes`, up to the first that is cut short.
    #[inline]
    pub(super) fn all_in(mut bytes: &'a [u8]) -> impl Iterator<Item = Self> + Clone {
        core::iter::from_fn(move || {
            let limit = Self(bytes);
            bytes = limit.rest()?;
            Some(limit)
        })
    }

    /// The bytes after it, unless it is cut short.
    pub(super) fn rest(self) -> Option<&'a [u8]> {
        let points = usize::from(*self.0.get(POINTS_AT)?);
        let label_at = POINTS_AT + 1 + 2 * points;
        let is_pattern = self.0.first() == Some(&(Placement::Pattern as u8));
        let table = if is_pattern { 1 << points.min(MAX_PATTERN) } else { 0 };
        self.0.get(label_at + 1 + usize::from(*self.0.get(label_at)?) + table..)
    }

    #[inline]
    pub(super) fn placement(self) -> Placement {
        use Placement::*;
        [Anywhere, Rows, Columns, Cells, Pattern]
            .get(usize::from(self.0.at(0_usize)))
            .map_or(Connected, |&it| it)
    }

    pub(super) fn counts(self) -> u64 {
        self.0.get(1..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u64::from_le_bytes(bytes))
    }

    /// Offsets or cells, as the placement says.
    pub(super) fn points(self) -> &'a [[u8; 2]] {
        self.0.span(POINTS_AT + 1..self.label_at()).as_chunks().0
    }

    #[inline]
    fn label_at(self) -> usize {
        POINTS_AT + 1 + 2 * usize::from(self.0.at(POINTS_AT))
    }

    fn table_at(self) -> usize {
        self.label_at() + 1 + usize::from(self.0.at(self.label_at()))
    }

    pub(super) fn label(self) -> &'a [u8] {
        self.0.span(self.label_at() + 1..self.table_at())
    }

    /// For a pattern: 1 for each filling that it allows.
    pub(super) fn table(self) -> &'a [u8] {
        self.0.span(self.table_at()..self.0.len() - self.rest().unwrap_or_default().len())
    }

    pub(super) fn connection(self) -> Option<Connection> {
        let has = |bit: u8| self.0.at(1_usize) & bit != 0;
        let how = || Connection { of_mines: has(1), diagonal: has(2), to_edge: has(4) };
        (self.placement() == Placement::Connected).then(how)
    }

    /// Whether it asks for more than a number of mines.
    pub(super) fn is_shaped(self) -> bool {
        matches!(self.placement(), Placement::Pattern | Placement::Connected)
    }

    /// For a limit on rows or columns: their length on a board of `size`, and their number.
    pub(super) fn lines(self, size: Size) -> Option<(u8, u8)> {
        match self.placement() {
            Placement::Rows => Some((size.width(), size.height())),
            Placement::Columns => Some((size.height(), size.width())),
            _ => None,
        }
    }

    pub(super) fn validate(self, may_be_shaped: bool) -> Result<(), RulesError> {
        let (placement, points, counts) = (self.placement(), self.points(), self.counts());
        if placement as u8 != self.0.at(0_usize) || self.is_shaped() && !may_be_shaped {
            return Err(FormatError::Damaged.into());
        }
        let cells = match placement {
            Placement::Connected if points.is_empty() => return Ok(()),
            Placement::Connected => 0,
            Placement::Pattern if points.len() > MAX_PATTERN => return Err(RulesError::BadTable),
            Placement::Pattern if self.table().iter().all(|&is_allowed| is_allowed != 1) => {
                return Err(RulesError::Unsatisfiable);
            }
            Placement::Pattern if !points.contains(&[0, 0]) => 0,
            Placement::Rows | Placement::Columns if !points.is_empty() => 0,
            Placement::Rows | Placement::Columns if counts == EVEN_SHARE => return Ok(()),
            Placement::Rows | Placement::Columns => MAX_SHAPE,
            Placement::Anywhere if points.first() != Some(&[0, 0]) => 0,
            Placement::Anywhere | Placement::Cells | Placement::Pattern => points.len(),
        };
        let repeats = |(index, point)| points.iter().take(index).any(|other| other == point);
        if !(1..=MAX_SHAPE).contains(&cells) || points.iter().enumerate().any(repeats) {
            return Err(RulesError::BadShape);
        }
        if counts & up_to(cells) == 0 {
            return Err(RulesError::Unsatisfiable);
        }
        Ok(())
    }
}

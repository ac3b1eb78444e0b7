//! Rules on where mines may lie.

use super::rules::{MAX_PATTERN, MAX_SHAPE, RulesError};
use super::sets::up_to;
use crate::slices::Slice;
use crate::tables::{TableReader, TableWriter};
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

/// A limit as the tables hold it.
#[derive(Clone, Copy)]
pub(super) struct StoredLimit<'a> {
    pub placement: Placement,
    pub counts: u64,
    /// Offsets or cells, as the placement says.
    pub points: &'a [[u8; 2]],
    pub label: &'a [u8],
    /// For a pattern: 1 for each filling that it allows.
    pub table: &'a [u8],
}

impl<'a> StoredLimit<'a> {
    pub(super) fn read(reader: &mut TableReader<'a>) -> Result<Self, FormatError> {
        use Placement::*;
        let all = &[Anywhere, Rows, Columns, Cells, Pattern, Connected];
        let placement = *all.get(usize::from(reader.u8()?)).ok_or(FormatError::Damaged)?;
        let counts = u64::from_le_bytes(reader.array()?);
        let points = usize::from(reader.u8()?);
        let points = reader.bytes(2 * points)?.as_chunks().0;
        let label = usize::from(reader.u8()?);
        let label = reader.bytes(label)?;
        let fillings = if placement == Pattern { 1 << points.len().min(MAX_PATTERN) } else { 0 };
        Ok(Self { placement, counts, points, label, table: reader.bytes(fillings)? })
    }

    pub(super) fn connection(&self) -> Option<Connection> {
        let [of_mines, diagonal, to_edge] = [1, 2, 4].map(|bit| self.counts & bit != 0);
        (self.placement == Placement::Connected).then_some(Connection {
            of_mines,
            diagonal,
            to_edge,
        })
    }

    /// Whether it asks for more than a number of mines.
    pub(super) fn is_shaped(&self) -> bool {
        matches!(self.placement, Placement::Pattern | Placement::Connected)
    }

    /// For a limit on rows or columns: their length on a board of `size`, and their number.
    pub(super) fn lines(&self, size: Size) -> Option<(u8, u8)> {
        match self.placement {
            Placement::Rows => Some((size.width(), size.height())),
            Placement::Columns => Some((size.height(), size.width())),
            _ => None,
        }
    }

    pub(super) fn validate(&self, may_be_shaped: bool) -> Result<(), RulesError> {
        let cells = match self.placement {
            _ if self.is_shaped() && !may_be_shaped => return Err(FormatError::Damaged.into()),
            Placement::Connected if self.points.is_empty() => return Ok(()),
            Placement::Connected => 0,
            Placement::Pattern if self.points.len() > MAX_PATTERN => {
                return Err(RulesError::BadTable);
            }
            Placement::Pattern if !self.table.contains(&1) => {
                return Err(RulesError::Unsatisfiable);
            }
            Placement::Pattern if !self.points.contains(&[0, 0]) => 0,
            Placement::Rows | Placement::Columns if !self.points.is_empty() => 0,
            Placement::Rows | Placement::Columns if self.counts == EVEN_SHARE => return Ok(()),
            Placement::Rows | Placement::Columns => MAX_SHAPE,
            Placement::Anywhere if self.points.first() != Some(&[0, 0]) => 0,
            Placement::Anywhere | Placement::Cells | Placement::Pattern => self.points.len(),
        };
        let repeats = |(index, point)| self.points.iter().take(index).any(|other| other == point);
        if !(1..=MAX_SHAPE).contains(&cells) || self.points.iter().enumerate().any(repeats) {
            return Err(RulesError::BadShape);
        }
        if self.counts & up_to(cells) == 0 {
            return Err(RulesError::Unsatisfiable);
        }
        Ok(())
    }
}

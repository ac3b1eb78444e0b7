//! Limits on the number of mines in a shape.

use super::rules::{MAX_SHAPE, RulesError};
use super::sets::up_to;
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

/// A rule on how many mines a shape holds, whatever their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit<'a> {
    label: &'a str,
    shape: Shape<'a>,
    counts: u64,
}

/// In place of a set of counts: the shape's share of all the mines.
pub(super) const EVEN_SHARE: u64 = 1 << 63;

impl<'a> Limit<'a> {
    /// `shape` holds a number of mines that `allows` accepts. Hints quote the `label`.
    pub fn new(label: &'a str, shape: Shape<'a>, mut allows: impl FnMut(u8) -> bool) -> Self {
        let counts = (0..=MAX_SHAPE as u8).filter(|&count| allows(count));
        Self { label, shape, counts: counts.fold(0, |set, count| set | 1 << count) }
    }

    /// Each of the `lines`, which are rows or columns, holds the same number of mines.
    pub const fn even(label: &'a str, lines: Shape<'a>) -> Self {
        Self { label, shape: lines, counts: EVEN_SHARE }
    }

    pub(super) fn write(&self, writer: &mut TableWriter<'_>) -> Result<(), RulesError> {
        let (placement, offsets, cells): (_, &[Offset], &[Cell]) = match self.shape {
            Shape::Anywhere(offsets) => (Placement::Anywhere, offsets, &[]),
            Shape::Rows => (Placement::Rows, &[], &[]),
            Shape::Columns => (Placement::Columns, &[], &[]),
            Shape::Cells(cells) => (Placement::Cells, &[], cells),
        };
        writer.u8(placement as u8);
        writer.bytes(&self.counts.to_le_bytes());
        writer.u8((offsets.len() + cells.len()).try_into().map_err(|_| RulesError::BadShape)?);
        // A shape is anchored at its first point, so that every anchor is on the board.
        let anchor = offsets.first().copied().unwrap_or_default();
        for offset in offsets {
            let down = offset.down.checked_sub(anchor.down);
            let point = down.zip(offset.right.checked_sub(anchor.right));
            let (down, right) = point.ok_or(RulesError::BadShape)?;
            writer.bytes(&[down as u8, right as u8]);
        }
        for cell in cells {
            writer.bytes(&[cell.row, cell.column]);
        }
        let label = self.label.get(..self.label.floor_char_boundary(255)).unwrap_or_default();
        writer.u8(label.len() as u8);
        writer.bytes(label.as_bytes());
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    Anywhere,
    Rows,
    Columns,
    Cells,
}

/// A limit as the tables hold it.
#[derive(Clone, Copy)]
pub(super) struct StoredLimit<'a> {
    pub placement: Placement,
    pub counts: u64,
    /// Offsets or cells, as the placement says.
    pub points: &'a [[u8; 2]],
    pub label: &'a [u8],
}

impl<'a> StoredLimit<'a> {
    pub(super) fn read(reader: &mut TableReader<'a>) -> Result<Self, FormatError> {
        let all = [Placement::Anywhere, Placement::Rows, Placement::Columns, Placement::Cells];
        let placement = *all.get(usize::from(reader.u8()?)).ok_or(FormatError::Damaged)?;
        let counts = u64::from_le_bytes(reader.array()?);
        let points = usize::from(reader.u8()?);
        let points = reader.bytes(2 * points)?.as_chunks().0;
        let label = usize::from(reader.u8()?);
        Ok(Self { placement, counts, points, label: reader.bytes(label)? })
    }

    /// For a limit on rows or columns: their length on a board of `size`, and their number.
    pub(super) fn lines(&self, size: Size) -> Option<(u8, u8)> {
        match self.placement {
            Placement::Rows => Some((size.width(), size.height())),
            Placement::Columns => Some((size.height(), size.width())),
            Placement::Anywhere | Placement::Cells => None,
        }
    }

    pub(super) fn validate(&self) -> Result<(), RulesError> {
        let cells = match self.placement {
            Placement::Rows | Placement::Columns if !self.points.is_empty() => 0,
            Placement::Rows | Placement::Columns if self.counts == EVEN_SHARE => return Ok(()),
            Placement::Rows | Placement::Columns => MAX_SHAPE,
            Placement::Anywhere if self.points.first() != Some(&[0, 0]) => 0,
            Placement::Anywhere | Placement::Cells => self.points.len(),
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

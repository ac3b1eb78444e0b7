//! A script's limits on the mines in a shape.

use anyhow::Result;
use gridlet_core::mines::{Limit, MAX_SHAPE, RulesBuilder, Shape};
use gridlet_core::{Cell, Offset, Size};

use super::NOTATION;
use crate::script::{Arg, Call};

/// A call of `limit`, read for one size of board.
pub struct LimitRule {
    /// Rows or columns; otherwise the shape is `offsets` or `cells`.
    lines: Option<Shape<'static>>,
    offsets: Vec<Offset>,
    cells: Vec<Cell>,
    /// `None` for an equal share.
    counts: Option<Vec<u8>>,
    label: String,
}

impl LimitRule {
    pub fn read(call: &Call, size: Size) -> Result<Self> {
        let (shape, mines) = (&call[0], &call[1]);
        let mut rule = Self {
            lines: None,
            offsets: vec![],
            cells: vec![],
            counts: None,
            label: String::new(),
        };
        if shape.text().is_ok() {
            rule.lines = Some(shape.choice(&[("rows", Shape::Rows), ("columns", Shape::Columns)])?);
        } else if shape.list()?.first().is_some_and(|first| first.text().is_ok()) {
            rule.cells = shape.cells(NOTATION, size)?;
        } else {
            rule.offsets = shape.list_of(Arg::offset)?;
        }
        let cells = rule.lines.map_or(rule.offsets.len() + rule.cells.len(), |_| MAX_SHAPE);
        if mines.text().is_err() {
            rule.counts = Some(allowed_counts(mines, cells.min(MAX_SHAPE) as u8)?);
        } else if mines.choice(&[("equal", rule.lines.is_none())])? {
            return Err(call.error("\"equal\" is for \"rows\" and \"columns\""));
        }
        rule.label = call.arguments().get(2).map_or_else(|| Ok(rule.describe()), Arg::text)?;
        // Tried alone, a faulty limit gets a caret of its own.
        let alone = RulesBuilder::new(&mut [0; 512]).limits(&[rule.limit()]).finish().map(drop);
        alone.map(|()| rule).map_err(|error| call.error(error))
    }

    fn describe(&self) -> String {
        let shape = match self.lines {
            Some(Shape::Rows) => "each row".into(),
            Some(_) => "each column".into(),
            None if self.cells.is_empty() => format!("each shape of {} cells", self.offsets.len()),
            None => format!("the region at {}", self.cells[0]),
        };
        match self.counts.as_deref() {
            None => format!("{shape} holds the same number of mines"),
            Some([count]) => format!("the number of mines in {shape} is {count}"),
            Some(_) => format!("the number of mines in {shape} is limited"),
        }
    }

    /// Whether it is tied to cells, and so to one size of board.
    pub fn names_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn limit(&self) -> Limit<'_> {
        let points = if self.cells.is_empty() {
            Shape::Anywhere(&self.offsets)
        } else {
            Shape::Cells(&self.cells)
        };
        match (&self.counts, self.lines) {
            (Some(counts), lines) => {
                Limit::new(&self.label, lines.unwrap_or(points), |mines| counts.contains(&mines))
            }
            (None, Some(Shape::Rows)) => Limit::equal_rows(&self.label),
            (None, _) => Limit::equal_columns(&self.label),
        }
    }
}

/// The counts up to `most` that a number, a list or a predicate allows.
fn allowed_counts(mines: &Arg, most: u8) -> Result<Vec<u8>> {
    if !mines.is_closure() {
        let numbers = mines.list().unwrap_or_else(|_| vec![mines.clone()]);
        return numbers.iter().map(|number| number.int(0..=u8::MAX)).collect();
    }
    let mut counts = Vec::new();
    for count in 0..=most {
        counts.extend(mines.call((i64::from(count),))?.truth()?.then_some(count));
    }
    Ok(counts)
}

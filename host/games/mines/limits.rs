//! A script's limits on the mines in a shape.

use anyhow::Result;
use gridlet_core::mines::{Limit, MAX_SHAPE, RulesBuilder, Shape};
use gridlet_core::{Cell, Offset, Size};

use super::NOTATION;
use super::compile::those;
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

pub fn read(call: &Call, size: Size) -> Result<LimitRule> {
    let (shape, mines) = (&call[0], &call[1]);
    let (mut lines, mut offsets, mut cells) = (None, vec![], vec![]);
    let (name, most) = if shape.text().is_ok() {
        lines = Some(shape.choice(&[("rows", Shape::Rows), ("columns", Shape::Columns)])?);
        (format!("each {}", shape.text()?.trim_end_matches('s')), MAX_SHAPE)
    } else if shape.list()?.first().is_some_and(|first| first.text().is_ok()) {
        cells = shape.cells(NOTATION, size)?;
        (format!("the region at {}", cells[0]), cells.len())
    } else {
        offsets = shape.list_of(Arg::offset)?;
        (format!("each shape of {} cells", offsets.len()), offsets.len())
    };
    let counts = if mines.is_closure() {
        Some(those(0..=most.min(MAX_SHAPE) as u8, |count| mines.call((i64::from(count),)))?)
    } else if mines.text().is_err() {
        let numbers = mines.list().unwrap_or_else(|_| vec![mines.clone()]);
        Some(numbers.iter().map(|number| number.int(0..=u8::MAX)).collect::<Result<_>>()?)
    } else if mines.choice(&[("equal", lines.is_some())])? {
        None
    } else {
        return Err(call.error("\"equal\" is for \"rows\" and \"columns\""));
    };
    let label = match (call.arguments().get(2), counts.as_deref()) {
        (Some(label), _) => label.text()?,
        (_, None) => format!("{name} holds the same number of mines"),
        (_, Some([count])) => format!("the number of mines in {name} is {count}"),
        (_, Some(_)) => format!("the number of mines in {name} is limited"),
    };
    let rule = LimitRule { lines, offsets, cells, counts, label };
    // Tried alone, a faulty limit gets a caret of its own.
    let alone = RulesBuilder::new(&mut [0; 512]).limits(&[rule.limit()]).finish().map(drop);
    alone.map(|()| rule).map_err(|error| call.error(error))
}

impl LimitRule {
    /// Whether it is tied to cells, and so to one size of board.
    pub fn names_cells(&self) -> bool {
        !self.cells.is_empty()
    }

    pub fn limit(&self) -> Limit<'_> {
        let shape = match self.lines {
            Some(lines) => lines,
            None if self.names_cells() => Shape::Cells(&self.cells),
            None => Shape::Anywhere(&self.offsets),
        };
        match &self.counts {
            Some(counts) => Limit::new(&self.label, shape, |mines| counts.contains(&mines)),
            None => Limit::even(&self.label, shape),
        }
    }
}

//! A script's rules on where mines lie.

use std::collections::BTreeSet;

use anyhow::Result;
use gridlet_core::mines::{Connection, Limit, MAX_SHAPE, RulesBuilder, Shape};
use gridlet_core::{Cell, Offset, Size};

use super::NOTATION;
use super::clues::ask_fillings;
use super::compile::those;
use crate::script::{Arg, Call};

/// A call of `limit`, `pattern` or `connected`, read for one size of board.
pub struct LimitRule {
    label: String,
    demand: Demand,
}

enum Demand {
    Count {
        /// Rows or columns; otherwise the shape is `offsets` or `cells`.
        lines: Option<Shape<'static>>,
        offsets: Vec<Offset>,
        cells: Vec<Cell>,
        /// `None` for an equal share.
        counts: Option<Vec<u8>>,
    },
    Pattern(Vec<Offset>, Vec<bool>),
    Connection(Connection),
}

/// The rule that `call` makes, if it is of this kind.
pub fn read(call: &Call, size: Size) -> Result<Option<LimitRule>> {
    let mut rule = match call.name() {
        "limit" => count(call, size)?,
        "pattern" => pattern(call)?,
        "connected" => connection(call)?,
        _ => return Ok(None),
    };
    if let Some(label) = call.arguments().get(2) {
        rule.label = label.text()?;
    }
    // Tried alone, a faulty rule gets a caret of its own.
    let mut buffer = vec![0; rule.bytes()];
    let alone = RulesBuilder::new(&mut buffer).limits(&[rule.limit()]).finish().map(drop);
    alone.map(|()| Some(rule)).map_err(|error| call.error(error))
}

fn count(call: &Call, size: Size) -> Result<LimitRule> {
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
    let label = match counts.as_deref() {
        None => format!("{name} holds the same number of mines"),
        Some([count]) => format!("the number of mines in {name} is {count}"),
        Some([first, .., last]) if counts == Some((*first..=*last).collect()) => {
            format!("the number of mines in {name} is from {first} to {last}")
        }
        Some(_) => format!("the number of mines in {name} is limited"),
    };
    Ok(LimitRule { label, demand: Demand::Count { lines, offsets, cells, counts } })
}

fn pattern(call: &Call) -> Result<LimitRule> {
    let written = call[0].list_of(Arg::offset)?;
    // The core wants each offset once, and the cell itself among them.
    let offsets =
        Vec::from_iter(BTreeSet::from_iter(written.iter().copied().chain([Offset::default()])));
    let bit = |offset| offsets.binary_search(offset).expect("every offset is listed");
    let bits: Vec<_> = written.iter().map(bit).collect();
    let answers = ask_fillings(&call[1], offsets.len(), &bits)?;
    let table = answers.iter().map(Arg::truth).collect::<Result<_>>()?;
    let label = "the mines around every cell fit the variant's pattern".into();
    Ok(LimitRule { label, demand: Demand::Pattern(offsets, table) })
}

fn connection(call: &Call) -> Result<LimitRule> {
    let of_mines = call[0].choice(&[("mines", true), ("safe", false)])?;
    let options = call.arguments().get(1).map(|it| it.fields(["diagonal", "edge", "label"]));
    let [diagonal, edge, label] = options.transpose()?.unwrap_or_default();
    let is_on = |option: Option<Arg>| option.map_or(Ok(false), |it| it.truth());
    let how = Connection { of_mines, diagonal: is_on(diagonal)?, to_edge: is_on(edge)? };
    let described = format!(
        "all {} are joined{} by their sides{}",
        if of_mines { "mines" } else { "safe cells" },
        if how.to_edge { " to the edge" } else { "" },
        if how.diagonal { " or corners" } else { "" },
    );
    let label = label.map_or(Ok(described), |label| label.text())?;
    Ok(LimitRule { label, demand: Demand::Connection(how) })
}

impl LimitRule {
    /// Whether it is tied to cells, and so to one size of board.
    pub fn names_cells(&self) -> bool {
        matches!(&self.demand, Demand::Count { cells, .. } if !cells.is_empty())
    }

    /// More than its part of the tables takes.
    pub fn bytes(&self) -> usize {
        1024 + if let Demand::Pattern(_, table) = &self.demand { table.len() } else { 0 }
    }

    pub fn limit(&self) -> Limit<'_> {
        match &self.demand {
            Demand::Pattern(offsets, table) => Limit::pattern(&self.label, offsets, table),
            Demand::Connection(how) => Limit::connected(&self.label, *how),
            Demand::Count { lines, offsets, cells, counts } => {
                let points =
                    if cells.is_empty() { Shape::Anywhere(offsets) } else { Shape::Cells(cells) };
                let shape = lines.unwrap_or(points);
                match counts {
                    Some(counts) => Limit::new(&self.label, shape, |mines| counts.contains(&mines)),
                    None => Limit::even(&self.label, shape),
                }
            }
        }
    }
}

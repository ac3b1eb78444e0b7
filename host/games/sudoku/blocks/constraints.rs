//! The blocks that fix a constraint to cells.

use anyhow::{Context, Result, ensure};
use gridlet_core::sudoku::{Style, logic};
use gridlet_core::{Cell, Offset};

use super::{Draft, demands, machine};
use crate::games::sudoku::description::{Kind, Place, RELATION};
use crate::script::{Arg, Call};

/// More would not fit a label.
const MOST_WEIGHTS_SHOWN: usize = 32;

impl Draft {
    pub(super) fn candidates(&mut self, call: &Call) -> Result<()> {
        let kind = self.choice(self.digits_of(&call[1])?);
        self.fix(call, kind, 0, Place::Cells(self.different_cells(&call[0])?))
    }

    pub(super) fn distinct(&mut self, call: &Call) -> Result<()> {
        let kind = Kind::new("group", Style::Hidden, logic::distinct());
        self.fix(call, kind, 0, Place::Cells(self.different_cells(&call[0])?))
    }

    fn relate(&mut self, call: &Call, place: Place) -> Result<()> {
        let logic = self.relation(&call[call.arguments().len() - 1])?;
        self.fix(call, Kind::new(RELATION, Style::Hidden, logic), 0, place)
    }

    pub(super) fn relate_pair(&mut self, call: &Call) -> Result<()> {
        self.relate(call, Place::Cells(vec![self.one_cell(&call[0])?, self.one_cell(&call[1])?]))
    }

    pub(super) fn relate_chain(&mut self, call: &Call) -> Result<()> {
        self.relate(call, Place::Cells(self.cells_of(&call[0])?))
    }

    pub(super) fn relate_all(&mut self, call: &Call) -> Result<()> {
        let offsets = call[0].list_of(Arg::offset)?;
        let stays_put = offsets.contains(&Offset::new(0, 0));
        ensure!(!stays_put, call.error("the offset [0, 0] leads to no other cell"));
        self.relate(call, Place::Offsets(offsets))
    }

    pub(super) fn sum(&mut self, call: &Call) -> Result<()> {
        let (weights, total) = match call.arguments() {
            [_, weights, total] => (demands::weights(weights)?, total),
            _ => (Vec::new(), &call[1]),
        };
        let cells = self.cells_of(&call[0])?;
        ensure!(weights.len() <= cells.len(), call.error("there are more weights than cells"));
        let (cells, weights) = each_once(cells, weights).map_err(|cause| call.error(cause))?;
        let label = match &weights[..] {
            [] => "sum".into(),
            few if few.len() <= MOST_WEIGHTS_SHOWN => format!("sum weighted {few:?}"),
            _ => "weighted sum".into(),
        };
        // An arrow's total is always 0, which is not worth showing.
        let total = demands::value(total)?;
        let kind = Kind::new(&label, Style::Hidden, logic::sum(&weights));
        self.fix(call, Kind { is_numbered: total != 0, ..kind }, total, Place::Cells(cells))
    }

    pub(super) fn cage(&mut self, call: &Call) -> Result<()> {
        let total = demands::value(&call[1])?;
        self.fix(
            call,
            Kind::cage(Some(total)),
            total,
            Place::Cells(self.different_cells(&call[0])?),
        )
    }

    pub(super) fn digit_set(&mut self, call: &Call) -> Result<()> {
        let cells = self.different_cells(&call[0])?;
        let (logic, is_numbered) = self.sets(&call[1], cells.len()..=cells.len())?;
        ensure!(
            !is_numbered,
            call.error("expected true or false, but got a number, which is for `clues`")
        );
        self.fix(call, Kind::new("digit set", Style::Hidden, logic), 0, Place::Cells(cells))
    }

    pub(super) fn sandwich(&mut self, call: &Call) -> Result<()> {
        let cells = self.different_cells(&call[0])?;
        let is_lane = cells.len() == usize::from(self.side());
        let style = if is_lane { Style::Outside } else { Style::Line };
        let kind = Kind::new("sandwich", style, self.sandwich_between(call.arguments().get(2))?);
        self.fix(call, kind.numbered(), demands::value(&call[1])?, Place::Cells(cells))
    }

    pub(super) fn line(&mut self, call: &Call) -> Result<()> {
        let (cells, value) = (self.cells_of(&call[0])?, call.arguments().get(2));
        let is_numbered = machine::is_numbered(&call[1]);
        ensure!(is_numbered || value.is_none(), call.error("the machine has no `value`"));
        let fault = "a machine with a `value` needs a number; without one it takes `accept`";
        ensure!(!is_numbered || value.is_some(), call.error(fault));
        let demand = self.machine(&call[1], cells.len(), Some(&cells))?;
        let touch = |pair: &[Cell]| {
            pair[0].row.abs_diff(pair[1].row).max(pair[0].column.abs_diff(pair[1].column)) == 1
        };
        let is_line =
            cells.windows(2).all(touch) && cells.iter().all(|&it| self.size().contains(it));
        let kind = Kind::new("line", if is_line { Style::Line } else { Style::Hidden }, demand);
        let is_plain = !machine::sees_cells(&call[1]);
        let kind = if is_plain { self.showing_way(kind, false, cells.len()) } else { kind };
        let value = value.map_or(Ok(0), demands::value)?;
        self.fix(call, Kind { is_numbered, ..kind }, value, Place::Cells(cells))
    }

    fn last_kind(&mut self, call: &Call) -> Result<&mut Kind> {
        let last = self.constraints.last_mut().map(|fixed| &mut fixed.kind);
        last.ok_or_else(|| call.error("there is no constraint before this"))
    }

    pub(super) fn label(&mut self, call: &Call) -> Result<()> {
        self.last_kind(call)?.label = demands::label(&call[0])?;
        Ok(())
    }

    pub(super) fn style(&mut self, call: &Call) -> Result<()> {
        self.last_kind(call)?.style = demands::style(&call[0])?;
        Ok(())
    }
}

/// The terms of a sum, in which a cell that was named again has its weights added up.
pub fn each_once(cells: Vec<Cell>, weights: Vec<i8>) -> Result<(Vec<Cell>, Vec<i8>)> {
    let (mut once, mut merged) = (Vec::new(), Vec::<i8>::new());
    for (index, &cell) in cells.iter().enumerate() {
        let weight = *weights.get(index).or(weights.last()).unwrap_or(&1);
        if let Some(first) = once.iter().position(|&other| other == cell) {
            let sum = merged[first].checked_add(weight).filter(|&sum| sum != i8::MIN);
            merged[first] = sum.context("the weights of one cell add up to more than 127")?;
        } else {
            once.push(cell);
            merged.push(weight);
        }
    }
    Ok(if once.len() == cells.len() { (cells, weights) } else { (once, merged) })
}

//! The blocks that fix a constraint to cells.

use anyhow::{Result, ensure};
use gridlet_core::sudoku::{Rules, Style, logic};
use gridlet_core::{Cell, Offset, Size};

use super::{demands, machine};
use crate::games::sudoku::CorePuzzle;
use crate::games::sudoku::description::{Description, Fixed, Kind, Place};
use crate::notation::Notation;
use crate::script::{Arg, Call};

/// More would not fit a label.
const MOST_WEIGHTS_SHOWN: usize = 32;

impl Description {
    /// An array of cells, a text of them with ranges, or a closure from the side to either.
    pub(super) fn cells(&self, cells: &Arg) -> Result<Vec<Cell>> {
        let size = self.size();
        let cells =
            if cells.is_closure() { cells.call((i64::from(self.side),))? } else { cells.clone() };
        if let Ok(cell) = cells.cell(Notation::RowColumn, size) {
            return Ok(vec![cell]);
        }
        let part = |part: &Arg| match (part.cell(Notation::RowColumn, size), part.text()) {
            (Err(_), Ok(text)) => ranges(&text, size).map_err(|cause| part.error(cause)),
            (cell, _) => cell.map(|cell| vec![cell]),
        };
        if cells.text().is_ok() { part(&cells) } else { Ok(cells.list_of(part)?.concat()) }
    }

    /// Adds a constraint, unless it is faulty or nothing satisfies it.
    pub(super) fn fix(&mut self, call: &Call, kind: Kind, value: i32, place: Place) -> Result<()> {
        let fixed = Fixed { kind, value, place };
        ensure!(self.may_hold(call, fixed.clone())?, call.error(demands::unsatisfiable(self.side)));
        self.constraints.push(fixed);
        Ok(())
    }

    /// Whether some digits may satisfy `fixed` on its own. A fault in it is the error.
    pub(super) fn may_hold(&self, call: &Call, fixed: Fixed) -> Result<bool> {
        let alone = Description { constraints: vec![fixed], ..Description::new(self.side) };
        let tables = alone.tables().map_err(|cause| call.error(cause))?;
        let puzzle = CorePuzzle::new(Rules::from_tables(&tables)?)?;
        Ok(puzzle.view().constraints().next().is_none_or(|first| first.is_satisfiable()))
    }

    /// Adds a constraint on the cells that the call names first.
    fn fix_to_cells(&mut self, call: &Call, kind: Kind, value: i32) -> Result<()> {
        self.fix(call, kind, value, Place::Cells(self.cells(&call[0])?))
    }

    pub(super) fn candidates(&mut self, call: &Call) -> Result<()> {
        self.fix_to_cells(call, Kind::choice(demands::digits(&call[1], self.side)?), 0)
    }

    pub(super) fn distinct(&mut self, call: &Call) -> Result<()> {
        self.fix_to_cells(call, Kind::new("group", Style::Hidden, logic::distinct()), 0)
    }

    fn relation(&self, holds: &Arg) -> Result<Kind> {
        Ok(Kind::new("relation", Style::Hidden, demands::relation(holds, self.side)?))
    }

    pub(super) fn relate_pair(&mut self, call: &Call) -> Result<()> {
        let cell = |arg: &Arg| arg.cell(Notation::RowColumn, self.size());
        let pair = Place::Cells(vec![cell(&call[0])?, cell(&call[1])?]);
        self.fix(call, self.relation(&call[2])?, 0, pair)
    }

    pub(super) fn relate_chain(&mut self, call: &Call) -> Result<()> {
        self.fix_to_cells(call, self.relation(&call[1])?, 0)
    }

    pub(super) fn relate_all(&mut self, call: &Call) -> Result<()> {
        let offsets = call[0].list_of(Arg::offset)?;
        let stays_put = offsets.contains(&Offset::new(0, 0));
        ensure!(!stays_put, call.error("the offset [0, 0] leads to no other cell"));
        self.fix(call, self.relation(&call[1])?, 0, Place::Offsets(offsets))
    }

    pub(super) fn sum(&mut self, call: &Call) -> Result<()> {
        let (weights, total) = match call.arguments() {
            [_, weights, total] => (demands::weights(weights)?, total),
            _ => (Vec::new(), &call[1]),
        };
        let cells = self.cells(&call[0])?;
        ensure!(weights.len() <= cells.len(), call.error("there are more weights than cells"));
        let (cells, weights) = each_once(cells, weights)
            .ok_or_else(|| call.error("the weights of one cell add up to more than 127"))?;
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
        self.fix_to_cells(call, Kind::cage(Some(total)), total)
    }

    pub(super) fn digit_set(&mut self, call: &Call) -> Result<()> {
        let count = self.cells(&call[0])?.len();
        let holds = |answer: &Arg| Ok(answer.truth()?.then_some(0));
        let demand = demands::sets(&call[1], self.side, count..=count, holds)?;
        self.fix_to_cells(call, Kind::new("digit set", Style::Hidden, demand), 0)
    }

    pub(super) fn sandwich(&mut self, call: &Call) -> Result<()> {
        let is_lane = self.cells(&call[0])?.len() == usize::from(self.side);
        let style = if is_lane { Style::Outside } else { Style::Line };
        let kind = Kind::new("sandwich", style, logic::sandwich([1, self.side])).numbered();
        self.fix_to_cells(call, kind, demands::value(&call[1])?)
    }

    pub(super) fn line(&mut self, call: &Call) -> Result<()> {
        let cells = self.cells(&call[0])?;
        let (demand, is_numbered) = machine::compile(&call[1], self.side, cells.len())?;
        let fault = "a machine with a `value` is for `clues`; this one takes `accept`";
        ensure!(!is_numbered, call.error(fault));
        let touch = |pair: &[Cell]| {
            pair[0].row.abs_diff(pair[1].row).max(pair[0].column.abs_diff(pair[1].column)) == 1
        };
        let style = if cells.windows(2).all(touch) { Style::Line } else { Style::Hidden };
        self.fix(call, Kind::new("line", style, demand), 0, Place::Cells(cells))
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
fn each_once(cells: Vec<Cell>, weights: Vec<i8>) -> Option<(Vec<Cell>, Vec<i8>)> {
    let (mut once, mut merged) = (Vec::new(), Vec::<i8>::new());
    for (index, &cell) in cells.iter().enumerate() {
        let weight = *weights.get(index).or(weights.last()).unwrap_or(&1);
        if let Some(first) = once.iter().position(|&other| other == cell) {
            merged[first] = merged[first].checked_add(weight).filter(|&sum| sum != i8::MIN)?;
        } else {
            once.push(cell);
            merged.push(weight);
        }
    }
    Some(if once.len() == cells.len() { (cells, weights) } else { (once, merged) })
}

/// Reads `r1c1 r2c2-r2c5`. A range runs from its first cell to its last, row by row.
fn ranges(text: &str, size: Size) -> Result<Vec<Cell>> {
    let run = |from: u8, to: u8| -> Vec<u8> {
        if from <= to { (from..=to).collect() } else { (to..=from).rev().collect() }
    };
    let (parse, mut cells) = (|name| Notation::RowColumn.parse(size, name), Vec::new());
    for word in text.split([' ', ',', '\n']).filter(|word| !word.is_empty()) {
        let (from, to) = word.split_once('-').unwrap_or((word, word));
        let (from, to) = (parse(from)?, parse(to)?);
        for row in run(from.row, to.row) {
            cells.extend(run(from.column, to.column).iter().map(|&column| Cell::new(row, column)));
        }
    }
    Ok(cells)
}

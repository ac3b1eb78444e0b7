//! The neighbours, fences and gates that a script gives its board.

use anyhow::Result;
use gridlet_core::slide::{Direction, RulesError};
use gridlet_core::{Cell, Offset, Size};

use super::NOTATION;
use super::variant::for_size;
use crate::script::{Arg, Call};

#[derive(Clone, Default)]
pub struct Graph {
    pub neighbors: Vec<Offset>,
    pub fences: Vec<Call>,
    pub gates: Vec<Call>,
}

impl Graph {
    pub fn set_neighbors(&mut self, offsets: &Arg) -> Result<()> {
        let moving = |arg: &Arg| match arg.offset()? {
            Offset { down: 0, right: 0 } => Err(arg.error("a cell is not its own neighbor")),
            offset => Ok(offset),
        };
        self.neighbors = offsets.list_of(moving)?;
        if self.neighbors.is_empty() {
            Err(offsets.expected("at least one offset"))
        } else {
            Ok(())
        }
    }

    /// `error`, at the call that it is about.
    pub fn locate(&self, error: RulesError, size: Size, wraps: [bool; 2]) -> anyhow::Error {
        let is_cause = |call: &&Call| {
            let pairs = edges(std::slice::from_ref(call), size, wraps).unwrap_or_default();
            pairs.into_iter().any(|pair| error == RulesError::NotNeighbors(pair))
        };
        let call = self.fences.iter().chain(&self.gates).find(is_cause);
        call.map_or_else(|| error.into(), |call| call.error(error))
    }
}

/// The edges that `calls` close: each the one between two cells, or all those around some.
pub fn edges(calls: &[Call], size: Size, wraps: [bool; 2]) -> Result<Vec<[Cell; 2]>> {
    let mut edges = Vec::new();
    for call in calls {
        if let [a, b] = call.arguments() {
            edges.push([a.cell(NOTATION, size)?, b.cell(NOTATION, size)?]);
            continue;
        }
        let cells = for_size(&call[0], size)?.cells(NOTATION, size)?;
        for (&cell, way) in cells.iter().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
            let wraps = wraps[usize::from(!way.is_horizontal())];
            let around = wraps.then(|| size.step_wrapping(cell, way.offset()));
            let outside = size.step(cell, way.offset()).or(around).filter(|it| !cells.contains(it));
            edges.extend(outside.map(|next| [cell, next]));
        }
    }
    Ok(edges)
}

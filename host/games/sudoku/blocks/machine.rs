//! A script's state machine.

use std::hash::{Hash, Hasher};

use anyhow::{Result, ensure};
use gridlet_core::Cell;
use gridlet_core::sudoku::Regions;
use rhai::{Dynamic, Map};
use serde_json::Value;

use super::clues::NEEDS_PLACES;
use super::pattern::Pattern;
use super::states::{self, Machine, Table};
use super::{Draft, demands};
use crate::script::{Arg, ScriptError};

const FIELDS: [&str; 5] = ["start", "step", "steps", "accept", "value"];

/// Whether the ends of `machine` have values to show.
pub fn is_numbered(machine: &Arg) -> bool {
    matches!(machine.fields(FIELDS), Ok([.., Some(_)]))
}

pub fn sees_cells(machine: &Arg) -> bool {
    machine
        .fields(FIELDS)
        .is_ok_and(|[_, step, steps, ..]| step.or(steps).is_some_and(|it| it.takes(3)))
}

struct Scripted<'a> {
    draft: &'a Draft,
    start: Arg,
    step: Arg,
    /// Whether a step returns an array of states.
    is_branching: bool,
    accept: Option<Arg>,
    value: Option<Arg>,
    /// What a step is told of each cell, if it asks.
    cells: Vec<Dynamic>,
}

/// Plain data, as the script has it and in a form that can be compared.
#[derive(Clone)]
struct State(Value, Dynamic);

impl State {
    fn of(state: &Arg) -> Result<Self> {
        Ok(Self(state.data()?, state.value().clone()))
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl Machine for Scripted<'_> {
    type State = State;

    fn starts(&self) -> Result<Vec<State>> {
        Ok(vec![State::of(&self.start)?])
    }

    fn step(&self, state: &State, digit: u8, place: usize) -> Result<Vec<State>> {
        let mut arguments = vec![state.1.clone(), self.draft.number(digit).into()];
        arguments.extend(self.cells.get(place).cloned());
        match self.step.call(arguments)? {
            next if next.is_nothing() => Ok(Vec::new()),
            next if self.is_branching => next.list_of(State::of),
            next => Ok(vec![State::of(&next)?]),
        }
    }

    fn end(&self, state: &State) -> Result<Option<i32>> {
        let ask = |closure: &Option<Arg>| {
            closure.as_ref().map(|it| it.call((state.1.clone(),))).transpose()
        };
        if ask(&self.accept)?.map(|answer| answer.truth()).transpose()? == Some(false) {
            return Ok(None);
        }
        ask(&self.value)?.map_or(Ok(Some(0)), |answer| demands::verdict(&answer))
    }

    fn is_unrolled(&self) -> bool {
        !self.cells.is_empty()
    }
}

impl Draft {
    /// The table of a `machine` or a regular expression, for lines of up to `length` cells, which may be known.
    pub(super) fn machine(
        &mut self,
        machine: &Arg,
        length: usize,
        cells: Option<&[Cell]>,
    ) -> Result<Vec<u8>> {
        if !sees_cells(machine) {
            // Most machines have an end of states, so that one table serves lines of any length.
            let mut table = self.tabulated("machine", machine, |it| {
                let Table { logic, is_complete, .. } = it.unroll(machine, length, &[])?;
                Ok([logic, if is_complete { usize::MAX } else { length }.to_le_bytes().into()]
                    .concat())
            })?;
            let served = table.split_off(table.len() - size_of::<usize>());
            if served.try_into().is_ok_and(|bytes| usize::from_le_bytes(bytes) >= length) {
                return Ok(table);
            }
            let unroll = |it: &Self| Ok(it.unroll(machine, length, &[])?.logic);
            return self.tabulated(format!("machine {length}"), machine, unroll);
        }
        let cells = cells.ok_or_else(|| machine.error(NEEDS_PLACES))?;
        self.ensure_placed(machine, cells)?;
        Ok(self.unroll(machine, length, cells)?.logic)
    }

    fn unroll(&self, machine: &Arg, length: usize, cells: &[Cell]) -> Result<Table> {
        let digits = self.geometry.digits;
        let tabulated = if let Ok(pattern) = machine.text() {
            Pattern::parse(&pattern, self)
                .and_then(|pattern| states::tabulate(&pattern, digits, length))
        } else {
            let [start, step, steps, accept, value] = machine.fields(FIELDS)?;
            let is_branching = steps.is_some();
            let (Some(start), Some(step)) = (start, step.xor(steps)) else {
                return Err(
                    machine.error("a machine needs a `start`, and a `step` or else `steps`")
                );
            };
            let cells = cells
                .iter()
                .enumerate()
                .map(|(index, &cell)| self.script_cell(index, cell))
                .collect();
            states::tabulate(
                &Scripted { draft: self, start, step, is_branching, accept, value, cells },
                digits,
                length,
            )
        };
        let is_located =
            |error: &anyhow::Error| error.is::<ScriptError>() || error.is::<crate::work::Stopped>();
        let table = tabulated.map_err(|it| if is_located(&it) { it } else { machine.error(it) })?;
        let advice = "`step` must return the next state, as `()` rejects";
        ensure!(
            table.accepts_any || self.depth > 0,
            machine.error(format!("{}; {advice}", self.unsatisfiable()))
        );
        Ok(table)
    }

    /// What a step is told of the cell at `index` of its line.
    fn script_cell(&self, index: usize, cell: Cell) -> Dynamic {
        let (_, row, column) = self.locate(cell);
        let region =
            self.region(cell).map_or(Dynamic::UNIT, |region| (i64::from(region) + 1).into());
        let fields = [
            ("row", row.into()),
            ("column", column.into()),
            ("region", region),
            ("index", (index as i64).into()),
        ];
        let is_known =
            |(name, _): &(&str, _)| *name != "region" || self.regions() != Regions::Jigsaw;
        fields
            .into_iter()
            .filter(is_known)
            .map(|(name, value)| (name.into(), value))
            .collect::<Map>()
            .into()
    }
}

//! A description that calls of blocks are being read into.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::{Deref, DerefMut};

use anyhow::{Result, ensure};
use gridlet_core::sudoku::Rules;
use rhai::{Dynamic, FnPtr};

use super::cells::Group;
use super::{Sort, sort_of};
use crate::games::sudoku::CorePuzzle;
use crate::games::sudoku::description::{Description, Fixed, Kind, Place};
use crate::script::{Arg, Call};

pub struct Draft {
    pub description: Description,
    pub(super) hidden: Vec<Group>,
    /// The maps that `clues` was given, by label.
    pub(super) declared: HashMap<String, Arg>,
    /// How many blocks the present call lies within. A constraint there may well be unsatisfiable.
    pub(super) depth: usize,
    /// The tables that closures have come to, by what they were asked and their fingerprints.
    tabulated: HashMap<String, Vec<u8>>,
}

impl Deref for Draft {
    type Target = Description;

    fn deref(&self) -> &Description {
        &self.description
    }
}

impl DerefMut for Draft {
    fn deref_mut(&mut self) -> &mut Description {
        &mut self.description
    }
}

impl Draft {
    pub fn new(description: Description) -> Self {
        Self {
            description,
            hidden: Vec::new(),
            declared: HashMap::new(),
            depth: 0,
            tabulated: HashMap::new(),
        }
    }

    /// Reads the calls that made a variant, sort by sort.
    pub fn read(&mut self, calls: &[Call]) -> Result<()> {
        let step = |call| match sort_of(call)? {
            Sort::Grid(_) => None,
            Sort::Cells(step) => Some((0, step, call)),
            Sort::Setting(step) => Some((1, step, call)),
            Sort::Rule(step) => Some((2, step, call)),
        };
        let mut steps: Vec<_> = calls.iter().filter_map(step).collect();
        steps.sort_by_key(|&(turn, ..)| turn);
        for (_, step, call) in steps {
            // Closures that look alike may call different functions, if they are from different scripts.
            self.tabulated.clear();
            step(self, call)?;
        }
        Ok(())
    }

    /// What `tabulate` makes of `closures`, which it is asked only once for each `question`.
    pub(super) fn tabulated(
        &mut self,
        question: impl std::fmt::Display,
        closures: &Arg,
        tabulate: impl FnOnce(&Self) -> Result<Vec<u8>>,
    ) -> Result<Vec<u8>> {
        let mut key = format!("{question} ");
        if fingerprint(closures.value(), 8, &mut key).is_none() {
            return tabulate(self);
        }
        if !self.tabulated.contains_key(&key) {
            let table = tabulate(self)?;
            self.tabulated.insert(key.clone(), table);
        }
        Ok(self.tabulated[&key].clone())
    }

    /// Adds a constraint, unless it is faulty or nothing satisfies it.
    pub(super) fn fix(&mut self, call: &Call, kind: Kind, value: i32, place: Place) -> Result<()> {
        let fixed = Fixed { kind, value, place };
        let is_empty = matches!(&fixed.place, Place::Cells(cells) if cells.is_empty());
        if self.depth == 0 || is_empty {
            ensure!(self.may_hold(call, fixed.clone())?, call.error(self.unsatisfiable()));
        }
        self.constraints.push(fixed);
        Ok(())
    }

    /// Whether some digits may satisfy `fixed` on its own. A fault in it is the error.
    pub(super) fn may_hold(&self, call: &Call, fixed: Fixed) -> Result<bool> {
        let alone = Description { constraints: vec![fixed], ..self.bare() };
        let tables = alone.tables().map_err(|cause| call.error(cause))?;
        let puzzle = CorePuzzle::new(Rules::from_tables(&tables)?)?;
        Ok(puzzle.view().constraints().next().is_none_or(|first| first.is_satisfiable()))
    }

    pub(super) fn unsatisfiable(&self) -> String {
        let (lowest, highest) = self.numbers().into_inner();
        format!("no digits from {lowest} to {highest} satisfy this rule")
    }
}

/// Spells out `value` with all that its closures have captured, unless that nests too deep.
fn fingerprint(value: &Dynamic, depth: u8, out: &mut String) -> Option<()> {
    let mut part = |name: &str, value: &Dynamic| {
        out.push_str(name);
        fingerprint(value, depth.checked_sub(1)?, out)
    };
    if let Some(closure) = value.read_lock::<FnPtr>() {
        part(closure.fn_name(), &Dynamic::UNIT)?;
        closure.curry().iter().try_for_each(|captured| part("<", captured))?;
    } else if let Ok(items) = value.as_array_ref() {
        items.iter().try_for_each(|item| part("[", item))?;
    } else if let Ok(fields) = value.as_map_ref() {
        fields.iter().try_for_each(|(name, field)| part(&format!("{name:?}"), field))?;
    } else {
        let value = value.flatten_clone();
        write!(out, "{value:?}")
            .ok()
            .filter(|()| !value.is_variant() || value.type_name().contains("Range"))?;
    }
    write!(out, ";").ok()
}

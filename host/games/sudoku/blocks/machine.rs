//! A script's state machine as a table: every state that a line can reach, with the alike merged.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Result, ensure};
use gridlet_core::sudoku::logic::{self, MAX_STATES};

use super::demands;
use crate::script::Arg;

/// The most states that are looked at, before the alike are merged.
const MOST_EXPLORED: usize = 30_000;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    /// The value of a line that ends here, if one may.
    value: Option<i32>,
    /// For each digit from 1, the next state, unless the digit is rejected.
    next: Vec<Option<u16>>,
}

/// The machine for lines of up to `length` cells, and whether its ends have values to show.
pub fn compile(machine: &Arg, side: u8, length: usize) -> Result<(Vec<u8>, bool)> {
    let [start, step, accept, value] = machine.fields(["start", "step", "accept", "value"])?;
    let (Some(start), Some(step)) = (start, step) else {
        return Err(machine.error("a machine needs a `start` and a `step`"));
    };
    let end = |state: &Arg| {
        let ask = |closure: &Option<Arg>| {
            closure.as_ref().map(|it| it.call((state.value().clone(),))).transpose()
        };
        if ask(&accept)?.map(|answer| answer.truth()).transpose()? == Some(false) {
            return Ok(None);
        }
        ask(&value)?.map_or(Ok(Some(0)), |answer| demands::verdict(&answer))
    };
    let states = merge(&prune(explore(start, &step, end, side, length)?));
    let fault = format!("the machine needs {} states, and the limit is {MAX_STATES}", states.len());
    ensure!(states.len() <= MAX_STATES, machine.error(fault));
    let advice = "`step` must return the next state, as `()` rejects";
    let fault = format!("{}; {advice}", demands::unsatisfiable(side));
    ensure!(states[0].next.iter().any(Option::is_some), machine.error(fault));
    let states = states.into_iter().map(|state| (state.value, state.next));
    Ok((logic::machine(states).collect(), value.is_some()))
}

/// Breadth first, so that a machine with no end of states stops at the line's length.
fn explore(
    start: Arg,
    step: &Arg,
    end: impl Fn(&Arg) -> Result<Option<i32>>,
    side: u8,
    length: usize,
) -> Result<Vec<State>> {
    let mut numbers = HashMap::from([(start.data()?, 0)]);
    let (mut found, mut states) = (vec![(start, 0)], Vec::new());
    while let Some((state, depth)) = found.get(states.len()).cloned() {
        let mut next = vec![None; side.into()];
        for (digit, next) in (1_i64..).zip(&mut next).filter(|_| depth < length) {
            let after = step.call((state.value().clone(), digit))?;
            *next = match numbers.entry(after.data()?) {
                _ if after.is_nothing() => None,
                Entry::Occupied(known) => Some(*known.get()),
                Entry::Vacant(_) if found.len() == MOST_EXPLORED => {
                    return Err(step.error(format!(
                        "the machine reaches more than {MOST_EXPLORED} states; let it remember less, or reject sooner"
                    )));
                }
                Entry::Vacant(new) => {
                    found.push((after, depth + 1));
                    Some(*new.insert(found.len() as u16 - 1))
                }
            };
        }
        // No line ends before its first cell, so a start that is never met again needs no verdict.
        states.push(State { value: if depth == 0 { None } else { end(&state)? }, next });
    }
    if states.iter().any(|state| state.next.contains(&Some(0))) {
        states[0].value = end(&found[0].0)?;
    }
    Ok(states)
}

/// Rejects each digit that leads to a state from which no line can end well.
fn prune(mut states: Vec<State>) -> Vec<State> {
    let mut sources = vec![Vec::new(); states.len()];
    for (index, state) in states.iter().enumerate() {
        state.next.iter().flatten().for_each(|&next| sources[usize::from(next)].push(index));
    }
    let mut alive = vec![false; states.len()];
    let mut pending: Vec<_> =
        (0..states.len()).filter(|&index| states[index].value.is_some()).collect();
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut alive[index], true) {
            pending.extend(&sources[index]);
        }
    }
    for next in states.iter_mut().flat_map(|state| &mut state.next) {
        next.take_if(|next| !alive[usize::from(*next)]);
    }
    states
}

/// Splits the states into classes until those of a class cannot be told apart (Moore's method).
fn merge(states: &[State]) -> Vec<State> {
    let (mut classes, mut count) = (vec![0_u16; states.len()], 1);
    loop {
        let (mut numbers, mut merged) = (HashMap::new(), Vec::new());
        let classify = |state: &State| {
            let next = state.next.iter().map(|next| next.map(|next| classes[usize::from(next)]));
            let alike = numbers.entry(State { value: state.value, next: next.collect() });
            *alike.or_insert_with_key(|new| {
                merged.push(new.clone());
                merged.len() as u16 - 1
            })
        };
        classes = states.iter().map(classify).collect();
        if std::mem::replace(&mut count, merged.len()) == merged.len() {
            return merged;
        }
    }
}

//! Any state machine as a table: every state that a line can reach, with the alike merged.

use std::collections::HashMap;
use std::hash::Hash;

use anyhow::{Result, ensure};
use gridlet_core::sudoku::Digits;
use gridlet_core::sudoku::logic::{self, MAX_STATES};

/// The most states that are looked at, before the alike are merged.
const MOST_EXPLORED: usize = 30_000;

/// A machine that may branch.
pub trait Machine {
    type State: Clone + Eq + Hash;

    fn starts(&self) -> Result<Vec<Self::State>>;

    /// The states after `digit` in the cell at `place`, which is 0 unless the machine is unrolled.
    fn step(&self, state: &Self::State, digit: u8, place: usize) -> Result<Vec<Self::State>>;

    /// The value of a line that ends in `state`, if one may.
    fn end(&self, state: &Self::State) -> Result<Option<i32>>;

    /// Whether its steps differ from place to place, so that each needs states of its own.
    fn is_unrolled(&self) -> bool {
        false
    }
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    value: Option<i32>,
    /// The states that may follow, in order, each with the mask of the digits that lead there.
    edges: Vec<(usize, u16)>,
}

impl State {
    fn new(value: Option<i32>, mut edges: Vec<(usize, u16)>) -> Self {
        edges.sort_unstable();
        edges.dedup_by(|later, kept| {
            kept.1 |= if later.0 == kept.0 { later.1 } else { 0 };
            later.0 == kept.0
        });
        Self { value, edges }
    }
}

/// A machine as the core takes it.
pub struct Table {
    pub logic: Vec<u8>,
    pub accepts_any: bool,
    /// Whether it serves longer lines too.
    pub is_complete: bool,
}

/// The table of `machine` for so many `digits`, and lines of up to `length` cells.
pub fn tabulate(machine: &impl Machine, digits: u8, length: usize) -> Result<Table> {
    let (states, deepest) = explore(machine, digits, length)?;
    let states = merge(&prune(states));
    let count = states.len();
    ensure!(count <= MAX_STATES, "the machine needs {count} states, and the limit is {MAX_STATES}");
    let encoded = states.iter().map(|State { value, edges }| {
        (*value, edges.iter().map(|&(to, digits)| (Digits::from_bits(digits), to as u16)))
    });
    let (logic, accepts_any) = (logic::machine(encoded).collect(), !states[0].edges.is_empty());
    Ok(Table { logic, accepts_any, is_complete: deepest < length })
}

/// Breadth first, so that a machine with no end of states stops at the line's length. The first state
/// stands for all the starts, and no line ends in it. Also returns the cells that lead to the last.
fn explore<M: Machine>(machine: &M, digits: u8, length: usize) -> Result<(Vec<State>, usize)> {
    let (mut numbers, mut found) = (HashMap::new(), vec![(machine.starts()?, 0)]);
    let (mut states, mut deepest) = (Vec::new(), 0);
    while let Some((members, depth)) = found.get_mut(states.len()).map(std::mem::take) {
        let (place, next_place) = if machine.is_unrolled() { (depth, depth + 1) } else { (0, 0) };
        let mut edges = Vec::new();
        for (member, digit) in
            members.iter().flat_map(|it| (1..=digits).map(move |digit| (it, digit)))
        {
            for next in
                if depth < length { machine.step(member, digit, place)? } else { Vec::new() }
            {
                let number = *numbers.entry((next, next_place)).or_insert_with_key(|(next, _)| {
                    found.push((vec![next.clone()], depth + 1));
                    found.len() - 1
                });
                edges.push((number, 1 << (digit - 1)));
            }
            ensure!(
                found.len() <= MOST_EXPLORED,
                "the machine reaches more than {MOST_EXPLORED} states; let it remember less, or reject sooner"
            );
        }
        deepest = depth;
        let may_end = depth > 0 && (depth == length || !machine.is_unrolled());
        states.push(State::new(if may_end { machine.end(&members[0])? } else { None }, edges));
    }
    Ok((states, deepest))
}

/// Drops each edge to a state from which no line can end well.
fn prune(mut states: Vec<State>) -> Vec<State> {
    let mut sources = vec![Vec::new(); states.len()];
    for (index, state) in states.iter().enumerate() {
        state.edges.iter().for_each(|&(next, _)| sources[next].push(index));
    }
    let mut alive = vec![false; states.len()];
    let mut pending: Vec<_> =
        (0..states.len()).filter(|&index| states[index].value.is_some()).collect();
    while let Some(index) = pending.pop() {
        if !std::mem::replace(&mut alive[index], true) {
            pending.extend(&sources[index]);
        }
    }
    states.iter_mut().for_each(|state| state.edges.retain(|&(next, _)| alive[next]));
    states
}

/// Splits the states into classes until those of a class cannot be told apart (Moore's method).
fn merge(states: &[State]) -> Vec<State> {
    let (mut classes, mut count) = (vec![0; states.len()], 1);
    loop {
        let mut numbers = HashMap::with_capacity(states.len());
        let classify = |State { value, edges }: &State| {
            let edges = edges.iter().map(|&(next, digits)| (classes[next], digits)).collect();
            let new = numbers.len();
            *numbers.entry(State::new(*value, edges)).or_insert(new)
        };
        classes = states.iter().map(classify).collect();
        if std::mem::replace(&mut count, numbers.len()) == numbers.len() {
            let mut merged = vec![State::default(); count];
            numbers.into_iter().for_each(|(state, class)| merged[class] = state);
            return merged;
        }
    }
}

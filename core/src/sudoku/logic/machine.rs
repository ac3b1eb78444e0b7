//! A state machine along a line, swept forward and back with sets of states (the regular constraint).
//!
//! The table has, for each state, a 32-bit value and a 16-bit next state for each digit.

use super::{Demand, Filling, Logic, encode};
use crate::bits::Bits;
use crate::slices::Slice;

/// The most states of a machine.
pub const MAX_STATES: usize = 2048;
/// The value of a state in which a line may not end.
const UNFINISHED: i32 = i32::MIN;
/// The next state after a digit that may not come.
const REJECT: u16 = u16::MAX;
/// Room for three sets of the most states.
const SCRATCH: usize = 3 * MAX_STATES / 32;

/// The digits lead from the first of the `states` to one with the constraint's value. Each state has
/// a value, if a line may end there, and for each digit the next state, unless it rejects that digit.
pub fn machine<Next: IntoIterator<Item = Option<u16>>>(
    states: impl IntoIterator<Item = (Option<i32>, Next)>,
) -> impl Iterator<Item = u8> {
    let state = |(value, next): (Option<i32>, Next)| {
        let next = next.into_iter().flat_map(|next| next.unwrap_or(REJECT).to_le_bytes());
        value.unwrap_or(UNFINISHED).to_le_bytes().into_iter().chain(next)
    };
    encode(Machine::TAG, states.into_iter().flat_map(state))
}

#[derive(Clone, Copy)]
pub(super) struct Machine<'a>(pub(super) &'a Demand<'a>);

impl<'a> Machine<'a> {
    const fn stride(self) -> usize {
        4 + 2 * self.0.side as usize
    }

    const fn states(self) -> usize {
        self.0.table.len() / self.stride()
    }

    /// The next states of `state`, by digit.
    #[inline]
    fn row(self, state: usize) -> &'a [[u8; 2]] {
        let start = state * self.stride();
        self.0.table.span(start + 4..start + self.stride()).as_chunks().0
    }

    fn value_at(self, state: usize) -> Option<i32> {
        let value = i32::from_le_bytes(*self.0.table.get(state * self.stride()..)?.first_chunk()?);
        (value != UNFINISHED).then_some(value)
    }

    /// The state after the digits that come before the first empty cell.
    fn run(self, digits: impl Filling) -> Option<usize> {
        digits.take_while(|&digit| digit != 0).try_fold(0, |state, digit| {
            let next = u16::from_le_bytes(self.row(state).at(digit - 1));
            (next != REJECT).then_some(next.into())
        })
    }
}

impl<'a> Logic<'a> for Machine<'a> {
    const TAG: u8 = 6;

    fn is_sound(self) -> bool {
        let states = self.states();
        let stays = |next| next == REJECT || usize::from(next) < states;
        let is_closed = |state| self.row(state).iter().all(|&next| stays(u16::from_le_bytes(next)));
        (1..=MAX_STATES).contains(&states) && (0..states).all(is_closed)
    }

    fn may_repeat_cells(self) -> bool {
        true
    }

    fn may_hold(self, digits: impl Filling) -> bool {
        let is_open = digits.clone().any(|digit| digit == 0);
        self.run(digits).is_some_and(|state| is_open || self.value_at(state) == Some(self.0.value))
    }

    fn value(self, digits: impl Filling) -> Option<i32> {
        self.value_at(self.run(digits)?)
    }

    fn may_grow(self, digits: impl Filling, _wanted: usize) -> bool {
        self.run(digits).is_some()
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        sweep(self, self.0.value, masks).map(|()| 0)
    }

    fn cost(self) -> u32 {
        (self.0.cells.len() * (2 + self.states())) as u32
    }
}

/// Keeps the digits that lie on a path from the start to a state with `value`.
///
/// The backward sweep needs the states that the forward sweep reached before each cell. Where those
/// do not all fit in the scratch space, the line is taken in stretches from its end, each with a
/// forward sweep of its own.
#[inline(never)]
fn sweep(machine: Machine<'_>, value: i32, masks: &mut [u16]) -> Option<()> {
    let width = machine.states().div_ceil(32);
    let mut scratch = [0; SCRATCH];
    let (alive, layers) = scratch.split_at_mut_checked(width)?;
    let stretch = layers.len().checked_div(width)?.checked_sub(1)?;

    let mut end = masks.len();
    while end > 0 {
        let start = end.saturating_sub(stretch);
        layers.span_mut(0..width).fill(0);
        layers.put(0_usize, 1);
        for (position, &mask) in masks.iter().enumerate().take(end) {
            let (from, to) = layer_pair(layers, position.saturating_sub(start), width)?;
            advance(machine, from, mask, to);
            if position < start {
                from.copy_from(to);
            }
        }
        if end == masks.len() {
            let last = layers.span((end - start) * width..(end - start + 1) * width);
            states(last)
                .filter(|&s| machine.value_at(s) == Some(value))
                .for_each(|s| add(alive, s));
        }
        for (layer, mask) in masks.span_mut(start..end).iter_mut().enumerate().rev() {
            let (reached, kept) = layer_pair(layers, layer, width)?;
            *mask =
                Some(retreat(machine, reached, *mask, alive, kept)).filter(|&used| used != 0)?;
            alive.copy_from(kept);
        }
        end = start;
    }
    Some(())
}

fn layer_pair(layers: &mut [u32], first: usize, width: usize) -> Option<(&mut [u32], &mut [u32])> {
    layers.get_mut(first * width..(first + 2) * width)?.split_at_mut_checked(width)
}

/// Sets `to` to the states that a digit of `mask` leads to `from` some state.
fn advance(machine: Machine<'_>, from: &[u32], mask: u16, to: &mut [u32]) {
    to.fill(0);
    for row in states(from).map(|state| machine.row(state)) {
        // A rejection is beyond the end of every set, so it is dropped.
        mask.ones().for_each(|index| add(to, u16::from_le_bytes(row.at(index)).into()));
    }
}

/// Sets `kept` to the `reached` states from which a digit of `mask` leads to an `alive` one, and
/// returns those digits.
fn retreat(
    machine: Machine<'_>,
    reached: &[u32],
    mask: u16,
    alive: &[u32],
    kept: &mut [u32],
) -> u16 {
    kept.fill(0);
    states(reached).fold(0, |used, state| {
        let row = machine.row(state);
        let good = mask.ones().fold(0, |good, index| {
            let next = usize::from(u16::from_le_bytes(row.at(index)));
            good | ((alive.at_or_default(next / 32) >> (next % 32) & 1) as u16) << index
        });
        if good != 0 {
            add(kept, state);
        }
        used | good
    })
}

fn states(set: &[u32]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(word, bits)| bits.ones().map(move |bit| 32 * word + bit))
}

fn add(set: &mut [u32], state: usize) {
    if let Some(word) = set.get_mut(state / 32) {
        *word |= 1 << (state % 32);
    }
}

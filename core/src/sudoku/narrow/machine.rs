//! A state machine along a line, swept forward and back with sets of states.

use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::MAX_STATES;
use crate::sudoku::logic::Machine;

/// Room for three sets of the most states.
const SCRATCH: usize = 3 * MAX_STATES / 32;

/// Keeps the digits that lie on a path from the start to a state with `value`.
///
/// The backward sweep needs the states that the forward sweep reached before each cell. Where those
/// do not all fit in the scratch space, the line is taken in stretches from its end, each with a
/// forward sweep of its own.
#[inline(never)]
pub(in crate::sudoku) fn narrow(machine: Machine<'_>, value: i32, masks: &mut [u16]) -> Option<()> {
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
            states(last).filter(|&s| machine.value(s) == Some(value)).for_each(|s| add(alive, s));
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
            good | ((alive.at(next / 32) >> (next % 32) & 1) as u16) << index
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
    set.update(state / 32, |word| *word |= 1 << (state % 32));
}

//! Belief propagation: a guess at the picture, for the search to try first.
//!
//! Each line counts its arrangements, weighted by what the crossing lines believe, and tells each
//! cell how likely its values are. Each round also pushes every cell a little further the way it
//! already leans (reinforcement). That ends while many cells are still in doubt: hardening those too
//! leaves faults that only a change far away could mend, where the search can fill them in exactly.
//!
//! This is only advice: no result rests on it. It uses only the basic operations on floats, which are
//! the same everywhere.

use super::layout::{Layout, bytes};
use super::store::{Store, is_open};
use crate::Budget;
use crate::arena::{Arena, OutOfWorkspace};
use crate::bits::Bits;
use crate::nonogram::MAX_COLORS;
use crate::random::{Rng, XorShiftRng};
use crate::slices::Slice;

/// The most rounds of one guess.
const ROUNDS: u32 = 300;
/// The power of its belief by which a value is pushed in the last round. It grows from nothing.
const PUSH: f32 = 1.0 / 30.0;
/// The most by which a value is favoured at random at the start.
const NOISE: f32 = 0.4;
/// A guess is finished once it expects to have no more than this share of the open cells wrong.
const DOUBT: f32 = 1.0 / 18.0;
/// No value that is still possible gets less weight than this, so that no product underflows.
const LEAST: f32 = 1e-6;
/// Zeros on each side of a row of states, so that no move needs a test.
const MARGIN: usize = 2;

type Weights = [f32; MAX_COLORS as usize + 1];

/// A state of an automaton: its value, and 1.0 where it repeats and where it skips the next.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct State {
    value: u32,
    repeats: f32,
    skips: f32,
}

pub struct Beliefs<'w> {
    /// By spot and value, what the spot's line believes.
    messages: &'w mut [f32],
    /// By cell and value, the push that the cell has had so far.
    leanings: &'w mut [f32],
    /// By position and value, the weight that the rest of the board gives.
    weights: &'w mut [f32],
    /// By position and state, the weight of the arrangements that reach it from the start.
    forward: &'w mut [f32],
    /// By state, the weight of the ways on from it: two rows, used in turn.
    backward: &'w mut [f32],
    shape: &'w mut [State],
    rounds_left: &'w mut u32,
}

impl<'w> Beliefs<'w> {
    const fn sizes(layout: Layout) -> [usize; 6] {
        let values = layout.colors as usize + 1;
        let row = layout.most_states() + 2 * MARGIN;
        let (spots, cells, longest) = (layout.spots(), layout.cells(), layout.longest());
        [spots * values, cells * values, longest * values, (longest + 1) * row, 2 * row, 3 * row]
    }

    pub const fn bytes(layout: Layout) -> usize {
        bytes(&Self::sizes(layout)) + bytes(&[1])
    }

    pub fn new(layout: Layout, arena: &mut Arena<'w>) -> Result<Self, OutOfWorkspace> {
        let [messages, leanings, weights, forward, backward, shape] = Self::sizes(layout);
        Ok(Self {
            messages: arena.take(messages)?,
            leanings: arena.take(leanings)?,
            weights: arena.take(weights)?,
            forward: arena.take(forward)?,
            backward: arena.take(backward)?,
            shape: arena.take(shape / 3)?,
            rounds_left: arena.take_one()?,
        })
    }

    pub fn clear(&mut self) {
        *self.rounds_left = 0;
    }

    /// Begins a new guess, from a little noise so that it differs from the last.
    pub fn start(&mut self, noise: &mut XorShiftRng) {
        self.messages.fill(1.0);
        for leaning in self.leanings.iter_mut() {
            *leaning = 1.0 + (noise.next_u32() >> 16) as f32 * (NOISE / 65536.0);
        }
        *self.rounds_left = ROUNDS;
    }

    pub const fn is_busy(&self) -> bool {
        *self.rounds_left > 0
    }

    /// Does one round.
    pub fn step(&mut self, store: &mut Store<'_>, budget: &mut Budget) {
        *self.rounds_left -= 1;
        for line in 0..store.layout.lines() {
            let is_live = store.domains.span(store.layout.span(line)).iter().any(|&d| is_open(d));
            if is_live && store.examine(line, budget).is_some() {
                self.gather(store, line);
                self.sweep_forward(store, line);
                self.sweep_backward(store, line);
                budget.charge(8 * store.layout.longest() as u32);
            }
        }
        let push = PUSH * (ROUNDS - *self.rounds_left) as f32 / ROUNDS as f32;
        let mut excess = 0.0;
        for cell in store.open_cells() {
            self.reinforce(store, cell, push);
            excess += self.guess(store, cell).1 - DOUBT;
        }
        if excess <= 0.0 {
            *self.rounds_left = 0;
        }
    }

    /// The likeliest value of an open cell, and the chance that it has another.
    pub fn guess(&self, store: &Store<'_>, cell: usize) -> (usize, f32) {
        let (mut best, mut most, mut rest) = (0, 0.0, 0.0);
        for value in store.domain(cell).ones() {
            let belief = self.belief(store.layout, cell, value);
            rest += belief.min(most);
            if belief > most {
                (best, most) = (value, belief);
            }
        }
        (best, rest / (most + rest))
    }

    fn belief(&self, layout: Layout, cell: usize, value: usize) -> f32 {
        let [own, across] =
            [cell, layout.across(cell)].map(|spot| spot * (usize::from(layout.colors) + 1) + value);
        self.messages.at(own) * self.messages.at(across) * self.leanings.at(own)
    }

    /// Pushes `cell` the way it leans.
    fn reinforce(&mut self, store: &Store<'_>, cell: usize, push: f32) {
        let (layout, values) = (store.layout, store.domain(cell).ones());
        let most = values.map(|value| self.belief(layout, cell, value)).fold(0.0, f32::max);
        for value in values {
            let factor = power(self.belief(layout, cell, value) / most, push);
            let index = cell * (usize::from(layout.colors) + 1) + value;
            self.leanings.update(index, |leaning| *leaning = (*leaning * factor).max(LEAST));
        }
    }

    fn gather(&mut self, store: &Store<'_>, line: usize) {
        let (layout, automaton) = (store.layout, store.automata.of(line));
        let values = usize::from(layout.colors) + 1;
        for (position, spot) in layout.span(line).enumerate() {
            let (domain, across) = (store.domains.at(spot), layout.across(spot));
            for value in 0..values {
                let weight = self.messages.at(across * values + value)
                    * self.leanings.at(spot.min(across) * values + value);
                let weight = if is_open(domain) { weight } else { 1.0 };
                let weight = if domain >> value & 1 != 0 { weight } else { 0.0 };
                self.weights.put(position * values + value, weight);
            }
        }
        for state in 0..automaton.states() {
            let value = automaton.value(state, layout.colors).into();
            let (repeats, skips) = (automaton.repeats(state), automaton.skips_next(state));
            self.shape.put(state, State { value, repeats: repeats.into(), skips: skips.into() });
        }
    }

    /// Row `position + 1` gets the weight of reaching each state there, before the cell's own.
    fn sweep_forward(&mut self, store: &Store<'_>, line: usize) {
        let (automaton, length) = (store.automata.of(line), store.layout.span(line).len());
        let (values, row) = (usize::from(store.layout.colors) + 1, automaton.states() + 2 * MARGIN);
        self.forward.span_mut(0..(length + 1) * row).fill(0.0);
        self.forward.put(0_usize, 1.0);
        self.forward.put(1_usize, 1.0);
        let mut scale = 1.0;
        for position in 0..length {
            let (here, next) = (position * row, (position + 1) * row);
            let (mut total, mut one_back, mut two_back, mut skipping) = (0.0, 0.0, 0.0, 0.0);
            let band = automaton.band(store.sweep, position);
            for state in band.clone() {
                let State { value, repeats, skips } = self.shape.at(state);
                let weight = self.weights.at(position * values + value as usize);
                let mass = self.forward.at(here + state) * scale * weight;
                self.forward.put(next + state, mass * repeats + one_back + two_back);
                (one_back, two_back, skipping) = (mass, skipping, mass * skips);
                total += mass;
            }
            self.forward.put(next + band.end, one_back + two_back);
            self.forward.put(next + band.end + 1, skipping);
            scale = 1.0 / (total + f32::MIN_POSITIVE);
        }
    }

    fn sweep_backward(&mut self, store: &Store<'_>, line: usize) {
        let (automaton, spots) = (store.automata.of(line), store.layout.span(line));
        let (values, row) = (usize::from(store.layout.colors) + 1, automaton.states() + 2 * MARGIN);
        self.backward.span_mut(0..row).fill(1.0);
        let mut scale = 1.0;
        for (position, spot) in spots.enumerate().rev() {
            let mut sums = Weights::default();
            let (mut total, mut one_on, mut two_on) = (0.0, 0.0, 0.0);
            let band = automaton.band(store.sweep, position);
            for state in band.clone().rev() {
                let State { value, repeats, skips } = self.shape.at(state);
                let onward = self.backward.at(MARGIN + state) * scale;
                sums.update(value as usize, |sum| {
                    *sum += onward * self.forward.at(position * row + state)
                });
                let mass = onward * self.weights.at(position * values + value as usize);
                let before = mass * repeats + one_on + two_on * skips;
                self.backward.put(MARGIN + state, before);
                (one_on, two_on) = (mass, one_on);
                total += mass;
            }
            let skips = |back: usize| self.shape.at_or_default(band.start.wrapping_sub(back)).skips;
            self.backward.put(MARGIN + band.start - 1, one_on + two_on * skips(1));
            self.backward.put(MARGIN + band.start - 2, one_on * skips(2));
            scale = 1.0 / (total + f32::MIN_POSITIVE);

            let share = 1.0 / (sums.span(0..values).iter().sum::<f32>() + f32::MIN_POSITIVE);
            for (index, sum) in (spot * values..).zip(sums.span(0..values)) {
                self.messages.put(index, (sum * share).max(LEAST));
            }
        }
    }
}

/// Roughly `base` to the `exponent`, both from 0 to 1. The bits of a float are nearly its logarithm.
fn power(base: f32, exponent: f32) -> f32 {
    let one = 1_f32.to_bits();
    f32::from_bits(one.wrapping_sub((one.saturating_sub(base.to_bits()) as f32 * exponent) as u32))
}

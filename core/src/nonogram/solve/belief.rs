//! Belief propagation: a guess at the picture, for the search to try first.
//!
//! Each line counts its arrangements, weighted by what the crossing lines believe, and tells each
//! cell how likely its values are. Each round also pushes every cell a little further the way it
//! already leans, until the beliefs harden into a picture that nearly fits. This is only advice: no
//! result rests on it. It uses only the basic operations on floats, which are the same everywhere.

use super::layout::{Layout, bytes};
use super::store::{Store, is_open};
use crate::Budget;
use crate::arena::{Arena, OutOfWorkspace};
use crate::bits::Bits;
use crate::nonogram::MAX_COLORS;
use crate::random::{Rng, XorShiftRng};
use crate::slices::Slice;

/// The most rounds of one guess.
const ROUNDS: u32 = 60;
/// The push of the last round. It grows from nothing.
const PUSH: f32 = 0.3;
/// The most by which a value is favoured at random at the start.
const NOISE: f32 = 0.4;
/// A guess is finished once it expects to have fewer cells wrong than this.
const DOUBT: f32 = 2.0;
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

    /// Does one round, and leaves each open cell's likeliest value in `phases`.
    pub fn step(&mut self, store: &mut Store<'_>, phases: &mut [u32], budget: &mut Budget) {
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
        let mut doubt = 0.0;
        for cell in (0..store.layout.cells()).filter(|&cell| is_open(store.domain(cell))) {
            let (value, belief) = self.reinforce(store, cell, push);
            phases.put(cell, 1 << value);
            doubt += 1.0 - belief;
        }
        if doubt < DOUBT {
            *self.rounds_left = 0;
        }
    }

    /// Pushes `cell` the way it leans, and returns its likeliest value and how likely that is.
    fn reinforce(&mut self, store: &Store<'_>, cell: usize, push: f32) -> (usize, f32) {
        let values = usize::from(store.layout.colors) + 1;
        let (own, across) = (cell * values, store.layout.across(cell) * values);
        let belief = |beliefs: &Self, value: usize| {
            let lines = beliefs.messages.at(own + value) * beliefs.messages.at(across + value);
            lines * beliefs.leanings.at(own + value)
        };
        let (mut total, mut best) = (0.0, (0, 0.0));
        for value in store.domain(cell).ones() {
            let belief = belief(self, value);
            total += belief;
            if belief > best.1 {
                best = (value, belief);
            }
        }
        for value in store.domain(cell).ones() {
            let factor = 1.0 - push * (1.0 - belief(self, value) / best.1);
            self.leanings.put(own + value, (self.leanings.at(own + value) * factor).max(LEAST));
        }
        (best.0, best.1 / total)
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

//! The line solver: a clue as an automaton whose states are the bits of an integer.
//!
//! The states spell out the tightest arrangement, with a blank at each end: `2 1` is `.##.#.`. Each
//! cell moves on by one state. The last blank of a gap may repeat, and so may the one state of a
//! hidden run; the blank between two colours may be skipped. A sweep from each end leaves, at each
//! cell, exactly the states that some arrangement is in there.
//!
//! A cell's *domain* has a bit for each value that it may still take: blank, then the colours.

use core::ops::Range;

use super::states::{States, slots, slots_mut, with_states, words_for};
use crate::bits::Bits;
use crate::nonogram::Run;
use crate::slices::Slice;

/// The sets that make up an automaton, in their stored order. One for each value follows.
const REPEATS: usize = 0;
const SKIPS_NEXT: usize = 1;
const ENDS: usize = 2;
pub const VALUES: usize = 3;

/// Each run of a clue, with its states.
pub fn place(
    runs: impl Iterator<Item = Run>,
    gap: u8,
) -> impl Iterator<Item = (Run, Range<usize>)> {
    let (mut end, mut previous) = (0, 0);
    runs.map(move |run| {
        let start = end + if run.color() == previous { gap.into() } else { 1 };
        (end, previous) = (start + run.least(), run.color());
        (run, start..end)
    })
}

/// A value that a cell has lost, or several.
#[derive(Clone, Copy)]
pub struct Loss(pub u32);

impl Loss {
    pub const fn position(self) -> usize {
        self.0 as usize & 0xFF
    }

    pub const fn values(self) -> u32 {
        self.0 >> 8
    }
}

/// A clue, compiled: a word that holds the number of states, then the sets.
#[derive(Clone, Copy)]
pub struct Automaton<'a> {
    states: usize,
    sets: &'a [u32],
}

impl<'a> Automaton<'a> {
    /// Compiles a clue into `room`. One with too many states to fit its line accepts nothing.
    pub fn write(room: &mut [u32], runs: impl Iterator<Item = Run> + Clone, gap: u8, most: usize) {
        room.fill(0);
        let states = place(runs.clone(), gap).last().map_or(1, |(_, last)| last.end + 1);
        let Some((count, sets)) = room.split_first_mut().filter(|_| states <= most) else { return };
        *count = states as u32;
        let width = words_for(states);
        let mut add = |set: usize, state: usize| {
            sets.update(set * width + state / 32, |word| *word |= 1 << (state % 32));
        };
        let (mut end, mut previous) = (0, 0);
        for (run, own) in place(runs, gap) {
            (end..own.start).for_each(|state| add(VALUES, state));
            own.clone().for_each(|state| add(VALUES + usize::from(run.color()), state));
            add(REPEATS, own.start - 1);
            if run.length().is_none() {
                add(REPEATS, own.start);
            }
            if previous != 0 && previous != run.color() {
                add(SKIPS_NEXT, end - 1);
            }
            (end, previous) = (own.end, run.color());
        }
        add(VALUES, end);
        add(REPEATS, end);
        add(ENDS, end);
        add(ENDS, end.saturating_sub(1));
    }

    #[inline]
    pub fn read(room: &'a [u32]) -> Self {
        Self { states: room.at(0_usize) as usize, sets: room.span(1..room.len()) }
    }

    pub const fn states(self) -> usize {
        self.states
    }

    /// The words in a set of its states.
    #[inline]
    pub const fn width(self) -> usize {
        words_for(self.states)
    }

    pub fn repeats(self, state: usize) -> bool {
        self.has(REPEATS, state)
    }

    pub fn skips_next(self, state: usize) -> bool {
        self.has(SKIPS_NEXT, state)
    }

    /// The value of a cell that is in `state`.
    pub fn value(self, state: usize, colors: u8) -> u8 {
        (1..=colors).find(|&color| self.has(VALUES + usize::from(color), state)).unwrap_or(0)
    }

    fn has(self, set: usize, state: usize) -> bool {
        self.sets.at(set * self.width() + state / 32) >> (state % 32) & 1 != 0
    }

    /// Finds the values of `domains` that no arrangement has, and returns how many [`Loss`]es it
    /// wrote; none if no arrangement is left. `sweep` then holds each cell's possible states.
    #[inline]
    pub fn narrow(self, domains: &[u32], sweep: &mut [u32], losses: &mut [u32]) -> Option<usize> {
        with_states!(self.width(), S => narrow::<S>(self.sets, domains, sweep, losses))
    }

    /// The lowest and the highest state that `position` may be in, after [`narrow`](Self::narrow).
    #[inline]
    pub fn band(self, sweep: &[u32], position: usize) -> Range<usize> {
        let set = sweep.span(position * self.width()..(position + 1) * self.width());
        let low = set.iter().position(|&word| word != 0).unwrap_or(0);
        let high = set.iter().rposition(|&word| word != 0).unwrap_or(0);
        32 * low + set.at(low).trailing_zeros() as usize
            ..32 * (high + 1) - set.at(high).leading_zeros() as usize
    }

    /// Whether some arrangement fits `domains`.
    #[inline]
    pub fn accepts(self, domains: &[u32]) -> bool {
        with_states!(self.width(), S => accepts::<S>(self.sets, domains))
    }

    /// Given that no arrangement fits `tight`, finds a minimal set of further losses after which
    /// none fits `loose` either. Returns how many it wrote.
    #[inline]
    pub fn blame(self, tight: &[u32], loose: &[u32], sweep: &mut [u32], out: &mut [u32]) -> usize {
        with_states!(self.width(), S => blame::<S>(self.sets, tight, loose, sweep, out))
    }
}

/// An automaton with its sets in registers.
struct Loaded<'a, S: States> {
    repeats: S,
    skips_next: S,
    ends: S,
    /// The states of each domain made of blank and the first colour.
    plain: [S; 4],
    values: &'a [S::Stored],
}

impl<'a, S: States> Loaded<'a, S> {
    #[inline]
    fn new(words: &'a [u32]) -> Self {
        let sets = slots::<S>(words);
        let set = |index: usize| S::load(sets.at(index));
        let (blank, ink) = (set(VALUES), set(VALUES + 1));
        Self {
            repeats: set(REPEATS),
            skips_next: set(SKIPS_NEXT),
            ends: set(ENDS),
            plain: [S::default(), blank, ink, blank | ink],
            values: sets.span(VALUES..sets.len()),
        }
    }

    #[inline]
    fn after(&self, states: S) -> S {
        states.forward(1) | states & self.repeats | (states & self.skips_next).forward(2)
    }

    #[inline]
    fn before(&self, states: S) -> S {
        states.backward(1) | states & self.repeats | states.backward(2) & self.skips_next
    }

    /// The states that a cell with `domain` may be in.
    #[inline]
    fn allowed(&self, domain: u32) -> S {
        let plain = self.plain.at(domain as usize & 3);
        (domain & !3).ones().fold(plain, |all, value| all | S::load(self.values.at(value)))
    }

    /// The values of `domain` that one of `states` has.
    #[inline]
    fn supported(&self, domain: u32, states: S) -> u32 {
        let [_, blank, ink, _] = self.plain;
        let plain = u32::from(states.meets(blank)) | u32::from(states.meets(ink)) << 1;
        (domain & !3).ones().fold(plain & domain, |all, value| {
            all | u32::from(states.meets(S::load(self.values.at(value)))) << value
        })
    }
}

#[inline(never)]
fn narrow<S: States>(
    sets: &[u32],
    domains: &[u32],
    sweep: &mut [u32],
    losses: &mut [u32],
) -> Option<usize> {
    let automaton = Loaded::<S>::new(sets);
    let sweep = slots_mut::<S>(sweep).get_mut(..domains.len())?;
    let mut states = S::start();
    for (slot, &domain) in sweep.iter_mut().zip(domains) {
        states = automaton.after(states) & automaton.allowed(domain);
        *slot = states.store();
    }
    if !states.meets(automaton.ends) {
        return None;
    }
    let (mut viable, mut count) = (automaton.ends, 0);
    for (position, (slot, &domain)) in sweep.iter_mut().zip(domains).enumerate().rev() {
        states = S::load(*slot) & viable;
        *slot = states.store();
        viable = automaton.before(states);
        // Written every time and kept only if it is a loss, which spares a branch.
        let lost = domain ^ automaton.supported(domain, states);
        losses.put(count, lost << 8 | position as u32);
        count += usize::from(lost != 0);
    }
    Some(count)
}

#[inline(never)]
fn accepts<S: States>(sets: &[u32], domains: &[u32]) -> bool {
    let automaton = Loaded::<S>::new(sets);
    let step = |states, &domain| automaton.after(states) & automaton.allowed(domain);
    domains.iter().fold(S::start(), step).meets(automaton.ends)
}

/// Sweeps back through the tight line, then forward through the loose one, and takes a value away
/// only where the two sweeps would otherwise meet.
#[inline(never)]
fn blame<S: States>(
    sets: &[u32],
    tight: &[u32],
    loose: &[u32],
    sweep: &mut [u32],
    losses: &mut [u32],
) -> usize {
    let automaton = Loaded::<S>::new(sets);
    let sweep = slots_mut::<S>(sweep).span_mut(0..tight.len());
    let mut viable = automaton.ends;
    for (slot, &domain) in sweep.iter_mut().zip(tight).rev() {
        *slot = viable.store();
        viable = automaton.before(viable & automaton.allowed(domain));
    }
    let (mut states, mut count) = (S::start(), 0);
    for (position, (&viable, (&tight, &loose))) in
        sweep.iter().zip(tight.iter().zip(loose)).enumerate()
    {
        states = automaton.after(states);
        let lost = automaton.supported(loose & !tight, states & S::load(viable));
        states = states & automaton.allowed((loose | tight) ^ lost);
        losses.put(count, lost << 8 | position as u32);
        count += usize::from(lost != 0);
    }
    count
}

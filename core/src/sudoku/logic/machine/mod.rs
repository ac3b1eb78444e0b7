//! A state machine along a line, swept forward and back with sets of states (the regular constraint).
//! It may branch: a digit can lead to several states.
//!
//! The table has the 16-bit number of states; for each state a 32-bit value and the 32-bit number of
//! edges up to its last; and the edges, each a 16-bit mask of digits and the state that they lead to.
//! Those of release 0.1 are dense: for each state, a value and a 16-bit next state for each digit.

#[cfg(not(target_os = "none"))]
mod prefix;
#[cfg(not(target_os = "none"))]
mod relax;

use super::pace::Pace;
use super::{Demand, Logic, NarrowSome, encode, words};
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::Digits;
use crate::sudoku::digits::{bit, is_fixed};
use crate::sudoku::scratch::{MOST_SCRATCH, with_scratch};

/// The most states of a machine.
pub const MAX_STATES: usize = 16_384;
/// The value of a state in which a line may not end.
const UNFINISHED: i32 = i32::MIN;
/// The tag of a dense table, and its next state after a digit that may not come.
const DENSE: u8 = 6;
const REJECT: u16 = u16::MAX;
/// The words of scratch space beyond which a sweep takes its line in stretches.
const ROOM: usize = if cfg!(target_os = "none") { 192 } else { MOST_SCRATCH };

/// The states that a sweep may go through in one slice of work.
const STATES_PER_SLICE: usize = 200;

/// A word of a set of states.
type Word = u32;
const WORD: usize = Word::BITS as usize;

/// The digits can lead from the first of the `states` to one with the constraint's value. Each state
/// has a value, if a line may end there, and edges: some digits, and a state that they lead to.
pub fn machine<Edges: IntoIterator<Item = (Digits, u16)>>(
    states: impl Iterator<Item = (Option<i32>, Edges)> + Clone,
) -> impl Iterator<Item = u8> {
    let heads = states.clone().scan(0, |end, (value, edges)| {
        *end += edges.into_iter().count() as u32;
        Some([value.unwrap_or(UNFINISHED).to_le_bytes(), end.to_le_bytes()])
    });
    let count = words([states.clone().count().min(MAX_STATES + 1) as u16]);
    let edges = states.flat_map(|(_, edges)| edges).flat_map(|(digits, to)| [digits.bits(), to]);
    encode(Machine::TAG, count.chain(heads.flatten().flatten()).chain(words(edges)))
}

#[derive(Clone, Copy)]
pub(super) struct Machine<'a>(pub(super) &'a Demand<'a>);

/// A machine's table, taken apart once for a sweep.
#[derive(Clone, Copy)]
struct States<'a> {
    count: usize,
    /// The bytes of each state, which start with its value.
    stride: usize,
    heads: &'a [u8],
    /// `None` in a dense table.
    edges: Option<&'a [[u8; 4]]>,
}

impl<'a> Machine<'a> {
    #[inline]
    fn states(self) -> Option<States<'a>> {
        let Demand { tag, table, digits, .. } = *self.0;
        if tag == DENSE {
            let stride = 4 + 2 * usize::from(digits);
            return Some(States { count: table.len() / stride, stride, heads: table, edges: None });
        }
        let (&count, rest) = table.split_first_chunk()?;
        let count = usize::from(u16::from_le_bytes(count));
        let (heads, edges) = rest.split_at_checked(8 * count)?;
        Some(States { count, stride: 8, heads, edges: Some(edges.as_chunks().0) })
    }

    /// Hands `visit` each state that `digits` can lead to.
    fn run<R>(self, digits: &[u8], visit: impl Fn(States, &[Word]) -> Option<R>) -> Option<R> {
        let states = self.states()?;
        let width = states.count.div_ceil(WORD);
        with_scratch(2 * width, |sets| {
            let (from, to) = sets.split_at_mut_checked(width)?;
            add(from, 0);
            for &digit in digits {
                states.advance(from, bit(digit), to);
                from.copy_from(to);
            }
            visit(states, from)
        })
    }
}

impl States<'_> {
    #[inline]
    fn long(self, offset: usize) -> u32 {
        self.heads
            .get(offset..)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |&it| u32::from_le_bytes(it))
    }

    fn value_at(self, state: usize) -> Option<i32> {
        Some(self.long(state * self.stride) as i32).filter(|&value| value != UNFINISHED)
    }

    /// Hands `visit` the digits and the end of each edge from `state`.
    #[inline]
    fn edges(self, state: usize, mut visit: impl FnMut(u16, usize)) {
        let Some(edges) = self.edges else {
            let row = self.heads.span(state * self.stride + 4..(state + 1) * self.stride);
            let ends = row.as_chunks().0.iter().map(|&next| u16::from_le_bytes(next)).enumerate();
            return ends.filter(|it| it.1 != REJECT).for_each(|(at, to)| visit(1 << at, to.into()));
        };
        let start = if state == 0 { 0 } else { self.long(8 * state - 4) as usize };
        for &[a, b, c, d] in edges.get(start..self.long(8 * state + 4) as usize).unwrap_or_default()
        {
            visit(u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]).into());
        }
    }

    /// Sets `to` to the states that a digit of `mask` leads to `from` some state.
    #[inline]
    fn advance(self, from: &[Word], mask: u16, to: &mut [Word]) {
        // Most machines are small enough to be kept in a register.
        if let ([from], [to]) = (from, &mut *to) {
            let mut reached = 0;
            for state in from.ones() {
                self.edges(state, |digits, next| {
                    reached |= Word::from(digits & mask != 0) << (next % WORD)
                });
            }
            return *to = reached;
        }
        to.fill(0);
        for state in members(from) {
            self.edges(state, |digits, next| {
                to.update(next / WORD, |word| {
                    *word |= Word::from(digits & mask != 0) << (next % WORD)
                });
            });
        }
    }

    /// Leaves in `reached` the states from which a digit of `mask` leads to an `alive` one, and
    /// returns those digits.
    #[inline]
    fn retreat(self, reached: &mut [Word], mask: u16, alive: &[Word]) -> u16 {
        if let ([lone], [alive]) = (&*reached, alive)
            && lone & lone.wrapping_sub(1) == 0
            && is_fixed(mask)
        {
            return if *alive == 0 { 0 } else { mask };
        }
        let mut used = 0;
        for (index, word) in reached.iter_mut().enumerate() {
            for place in word.ones() {
                let mut good = 0;
                self.edges(WORD * index + place, |digits, next| {
                    good |= digits
                        & ((alive.at(next / WORD) >> (next % WORD) & 1) as u16).wrapping_neg();
                });
                *word ^= Word::from(good & mask == 0) << place;
                used |= good;
            }
        }
        used & mask
    }

    /// Keeps the digits that lie on a path from the start to a state with `value`.
    ///
    /// The backward sweep needs the states that the forward sweep reached before each cell. Where
    /// those do not all fit in `scratch`, the line is taken in stretches from its end, each with a
    /// forward sweep of its own. It does only those steps of them that are `due`.
    fn sweep(
        self,
        value: i32,
        masks: &mut [u16],
        scratch: &mut [Word],
        mut due: impl FnMut() -> bool,
    ) -> Option<()> {
        let width = self.count.div_ceil(WORD);
        let (alive, layers) = scratch.split_at_mut_checked(width)?;
        let stretch = layers.len().checked_div(width)?.checked_sub(1)?;

        let mut end = masks.len();
        while end > 0 {
            let start = end.saturating_sub(stretch);
            if due() {
                layers.span_mut(0..width).fill(0);
                add(layers, 0);
            }
            for (position, &mask) in masks.iter().enumerate().take(end).filter(|_| due()) {
                let (from, to) = layer_pair(layers, position.saturating_sub(start), width)?;
                self.advance(from, mask, to);
                if position < start {
                    from.copy_from(to);
                }
            }
            if due() {
                let last = layers.span_mut((end - start) * width..(end - start + 1) * width);
                if end == masks.len() {
                    alive.fill(0);
                    let ends = members(last).filter(|&state| self.value_at(state) == Some(value));
                    ends.for_each(|state| add(alive, state));
                }
                last.copy_from(alive);
            }
            for (layer, mask) in
                masks.span_mut(start..end).iter_mut().enumerate().rev().filter(|_| due())
            {
                let (reached, next) = layer_pair(layers, layer, width)?;
                *mask = Some(self.retreat(reached, *mask, next)).filter(|&used| used != 0)?;
            }
            if due() {
                alive.copy_from(layers.span(0..width));
            }
            end = start;
        }
        Some(())
    }
}

impl<'a> Logic<'a> for Machine<'a> {
    const TAG: u8 = 8;
    const FORMER_TAG: u8 = DENSE;
    const NARROW_SOME: Option<NarrowSome> = Some(narrow_some);

    fn is_sound(self) -> bool {
        let Some(states @ States { count: 1..=MAX_STATES, .. }) = self.states() else {
            return false;
        };
        let mut is_closed = true;
        (0..states.count)
            .for_each(|from| states.edges(from, |_, to| is_closed &= to < states.count));
        is_closed
    }

    fn is_exact(self) -> bool {
        true
    }

    fn may_repeat_cells(self) -> bool {
        true
    }

    fn value(self, digits: &[u8]) -> Option<i32> {
        self.run(digits, |states, ends| members(ends).find_map(|state| states.value_at(state)))
    }

    fn may_grow(self, digits: &[u8], _wanted: usize) -> bool {
        self.run(digits, |_, ends| members(ends).next()).is_some()
    }

    fn narrow(self, masks: &mut [u16]) -> Option<u16> {
        let states = self.states()?;
        #[cfg(not(target_os = "none"))]
        let masks = states.deciding(masks);
        let width = states.count.div_ceil(WORD);
        let length = ((masks.len() + 2) * width).min(ROOM.max(3 * width));
        with_scratch(length, |scratch| states.sweep(self.0.value, masks, scratch, || true))
            .map(|()| 0)
    }

    #[cfg(not(target_os = "none"))]
    fn relax(self, relaxation: &mut super::Relaxation<'_>) -> bool {
        // Without the room for a sweep, all that the cells have lost is the reason.
        self.states().and_then(|states| states.relax(self.0.value, relaxation));
        true
    }

    fn cost(self) -> u32 {
        (self.0.size * (2 + self.states().map_or(0, |states| states.count))) as u32
    }
}

fn narrow_some(
    demand: &Demand,
    masks: &mut [u16],
    scratch: &mut [Word],
    done: &mut u16,
) -> Option<u16> {
    let states = Machine(demand).states()?;
    if scratch.len() < 3 * states.count.div_ceil(WORD) || masks.len() > u8::MAX.into() {
        return demand.narrow(masks);
    }
    let pieces = STATES_PER_SLICE.checked_div(states.count)?.max(1);
    let mut pace = Pace::new(core::mem::take(done), pieces as u16);
    states.sweep(demand.value, masks, scratch, || pace.is_due())?;
    *done = pace.done();
    Some(0)
}

fn layer_pair(
    layers: &mut [Word],
    first: usize,
    width: usize,
) -> Option<(&mut [Word], &mut [Word])> {
    layers.get_mut(first * width..(first + 2) * width)?.split_at_mut_checked(width)
}

fn members(set: &[Word]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(word, bits)| bits.ones().map(move |bit| WORD * word + bit))
}

fn add(set: &mut [Word], state: usize) {
    set.update(state / WORD, |word| *word |= 1 << (state % WORD));
}

#[test]
fn a_sweep_in_slices_narrows_as_a_whole_one_does() {
    use std::vec::Vec;

    use crate::random::{below, seeded};
    let (rng, mut pauses) = (&mut seeded(1), 0);
    for _ in 0..300 {
        // The state is the sum so far.
        let (count, size) = (20 + below(rng, 200) as u16, 1 + below(rng, 20));
        let edges =
            |sum| (1..=9).map(move |digit| (Digits::of(digit), (sum + u16::from(digit)) % count));
        let encoded: Vec<_> =
            machine((0..count).map(|sum| (Some(sum.into()), edges(sum)))).collect();
        let value = (size + below(rng, 8 * size)) as i32;
        let demand = Demand {
            value,
            ..Demand::new(&super::Logics::ALL, Machine::TAG, &encoded[1..], 9, size)
        };
        let mut words: Vec<_> =
            (0..64 + below(rng, 100)).map(|_| 1 + below(rng, 511) as u16).collect();
        let (mut masks, mut done) = (words[..size].to_vec(), 0);
        let mut outcome = demand.narrow_some(&mut words, &mut done);
        while done != 0 {
            (outcome, pauses) = (demand.narrow_some(&mut words, &mut done), pauses + 1);
        }
        assert_eq!(outcome.map(|_| &words[..size]), demand.narrow(&mut masks).map(|_| &masks[..]));
    }
    assert!(pauses > 1000);
}

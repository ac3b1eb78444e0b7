//! Where all clues are sums and there are no limits: the order in which cells are counted, and the
//! partial sums that must be remembered meanwhile.
//!
//! A condition is *open* from its first counted cell to its last, and its partial sum then has a
//! field in a [`Key`]. Closing the nearest condition first keeps keys few.

use bytemuck::{Pod, Zeroable};

use super::pool::{Pool, Table};
use crate::arena::OutOfWorkspace;
use crate::mines::board::Source;
use crate::mines::deduce::mark::CLUE;
use crate::mines::deduce::{Condition, Knowledge};
use crate::mines::rules::MAX_SHAPE;
use crate::mines::sets::{only, up_to};
use crate::slices::{Append, Slice};
use crate::{Budget, Progress};

/// The partial sums of the open conditions.
type Key = [u32; WORDS];
pub(super) const WORDS: usize = 4;

/// The most cells that are counted as one.
pub(super) const MAX_GROUP: usize = 8;
/// A key's 128 bits hold no more open conditions than this.
const MAX_OPEN: usize = 128;

type Sources = heapless::Vec<Source, MAX_SHAPE>;

/// An open condition.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Slot {
    allowed: u64,
    source: u32,
    /// What its uncounted cells can still add, how many they are, and its field's place and width.
    state: [u8; 4],
}

/// What a group does to an open condition.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, packed(4))]
struct Effect {
    /// The partial sums that can still end well.
    alive: u64,
    /// Those that are sure to, and so need not be told apart.
    settled: u64,
    /// The cells' weight, the field's place and width, and what a settled sum is stored as.
    field: [u8; 4],
}

/// Cells that every condition treats alike, so that only their number of mines matters.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    pub cells: usize,
    effects: Table<Effect>,
    effect_count: usize,
}

/// How far the next group has come.
#[derive(Clone, Copy)]
struct Forming {
    /// Its cells are among those of this clue, of which so many have been tried.
    source: Source,
    tried: usize,
    first: u16,
    group: Group,
    /// The fields of the conditions that it closes.
    freed: Key,
}

impl Group {
    /// What it costs to apply it for each number of mines.
    pub const fn steps_per_branch(&self) -> usize {
        12 + (self.cells + 1) * self.effect_count
    }

    /// The key after `mines` of the cells turn out to be mines, unless that breaks a condition.
    #[inline]
    pub fn apply(&self, pool: &Pool<'_>, mut key: Key, mines: usize) -> Option<Key> {
        for index in 0..self.effect_count {
            let Effect { alive, settled, field } = pool.get(self.effects, index);
            let [weight, place, width, settled_as] = field;
            let adding = if (weight as i8) < 0 { self.cells - mines } else { mines };
            let (word, shift) = (usize::from(place / 32 % 4), place % 32);
            let before = key.at(word) >> shift & ((1 << (width % 8)) - 1);
            let sum = before + adding as u32 * u32::from((weight as i8).unsigned_abs());
            if alive & only(sum as i32) == 0 {
                return None;
            }
            let after = if settled & only(sum as i32) == 0 { sum } else { settled_as.into() };
            key.update(word, |word| *word ^= (before ^ after) << shift);
        }
        Some(key)
    }
}

#[derive(Default)]
pub(super) struct Frontier {
    slots: Table<Slot>,
    capacity: usize,
    open: usize,
    /// The bits of a key that are in use.
    used: Key,
    forming: Option<Forming>,
    /// No component starts before this cell.
    cursor: u16,
    /// The groups made so far. A counted cell's link is its group's number, from 1.
    pub groups: u16,
    /// The cells in them.
    pub counted: u16,
}

impl Frontier {
    pub fn new(known: &mut Knowledge<'_>, pool: &mut Pool<'_>) -> Result<Self, OutOfWorkspace> {
        known.marks.iter_mut().for_each(|word| *word &= 0xffff);
        // A workspace that is small could not hold the keys of many conditions anyway.
        let capacity = (pool.free.len() / 320).clamp(16, MAX_OPEN);
        Ok(Self { slots: pool.allocate(capacity)?, capacity, ..Self::default() })
    }

    /// Whether the cells counted so far share no condition with the rest.
    pub const fn is_closed(&self) -> bool {
        self.open == 0
    }

    /// Picks the next group, if any unknown cell under a condition is left.
    pub fn next_group(
        &mut self,
        known: &mut Knowledge<'_>,
        pool: &mut Pool<'_>,
        budget: &mut Budget,
    ) -> Progress<Result<Option<Group>, OutOfWorkspace>> {
        let (mut condition, mut sources) = (Condition::default(), Sources::new());
        let paused = self.forming.take().inspect(|it| _ = known.read(it.source, &mut condition));
        let Some(mut it) = paused.or_else(|| self.begin_group(known, pool, &mut condition)) else {
            return Progress::Done(Ok(None));
        };
        known.sources_of(it.first, |source| sources.append(source));
        if paused.is_none() {
            it.group.effects = or_fail!(pool.borrow(sources.len()));
        }
        let cells = condition.cells.len();
        while it.tried < cells || it.group.effect_count < sources.len() {
            let Group { cells: size, effects, effect_count: index } = &mut it.group;
            if it.tried < cells {
                let cell = condition.cells.at(it.tried);
                let may_join = known.link(cell) == 0 && *size < MAX_GROUP;
                if may_join && (cell == it.first || is_alike(known, cell, it.first, &sources)) {
                    known.set_link(cell, self.groups);
                    (*size, self.counted) = (*size + 1, self.counted + 1);
                }
                it.tried += 1;
            } else if let Some(&source) = sources.get(*index) {
                let slot = or_fail!(self.slot_of(source, known, pool, &mut condition));
                let effect =
                    self.advance(pool, slot, *size, known.board.weight(it.first), &mut it.freed);
                pool.set(*effects, *index, effect);
                budget.charge(2 * self.open as u32);
                *index += 1;
            }
            budget.charge(known.board.steps_per_look());
            if budget.is_spent() {
                self.forming = Some(it);
                return Progress::Paused;
            }
        }
        // Fields are freed last, so that no two conditions of one group share bits.
        self.used.iter_mut().zip(it.freed).for_each(|(used, freed)| *used &= !freed);
        Progress::Done(Ok(Some(it.group)))
    }

    /// Begins with the open `condition` that is nearest to its end, or else one of a new component.
    fn begin_group(
        &mut self,
        known: &Knowledge<'_>,
        pool: &Pool<'_>,
        condition: &mut Condition,
    ) -> Option<Forming> {
        loop {
            let slots = (0..self.open).map(|index| pool.get(self.slots, index));
            let nearest = slots.min_by_key(|slot| slot.state[1]).map(|slot| Source(slot.source));
            let source = nearest.or_else(|| self.next_seed(known))?;
            known.read(source, condition);
            let tried = condition.cells.iter().position(|&cell| known.link(cell) == 0);
            if let Some(tried) = tried {
                self.groups += 1;
                let (group, freed) = Default::default();
                return Some(Forming {
                    source,
                    tried,
                    first: condition.cells.at(tried),
                    group,
                    freed,
                });
            } else if nearest.is_some() {
                return None;
            }
        }
    }

    /// The next clue that has not been opened.
    fn next_seed(&mut self, known: &Knowledge<'_>) -> Option<Source> {
        let rest = known.marks.span(self.cursor.into()..known.marks.len());
        // A clue's link is set when it opens.
        self.cursor += rest.iter().position(|word| word & (CLUE | !0xffff) == CLUE)? as u16 + 1;
        Some(Source::clue(self.cursor - 1))
    }

    /// The index of the slot of `source`, which is opened if need be.
    fn slot_of(
        &mut self,
        source: Source,
        known: &mut Knowledge<'_>,
        pool: &mut Pool<'_>,
        condition: &mut Condition,
    ) -> Result<usize, OutOfWorkspace> {
        let holds = |&index: &usize| pool.get(self.slots, index).source == source.0;
        if let Some(index) = (0..self.open).rev().find(holds) {
            return Ok(index);
        }
        if self.open == self.capacity {
            return Err(OutOfWorkspace);
        }
        known.read(source, condition);
        known.set_link(source.cell(), 1);
        let Condition { allowed, span, .. } = *condition;
        // Under "at least n", all sums from n on are alike.
        let largest = match allowed & only(span as i32) {
            0 => 63u32.saturating_sub(allowed.leading_zeros()),
            _ => 64 - (!allowed & up_to(span)).leading_zeros(),
        };
        let width = 32 - largest.leading_zeros();
        let state = [span as u8, condition.cells.len() as u8, self.take_field(width)?, width as u8];
        pool.set(self.slots, self.open, Slot { source: source.0, allowed, state });
        self.open += 1;
        Ok(self.open - 1)
    }

    fn take_field(&mut self, width: u32) -> Result<u8, OutOfWorkspace> {
        for (index, used) in self.used.iter_mut().enumerate() {
            let starts = (0..width).fold(!0, |starts, bit| starts & (!*used >> bit));
            if starts != 0 {
                *used |= ((1 << width) - 1) << starts.trailing_zeros();
                return Ok(32 * index as u8 + starts.trailing_zeros() as u8);
            }
        }
        Err(OutOfWorkspace)
    }

    /// Counts `size` cells of `weight` into a slot, and closes it if they were its last.
    fn advance(
        &mut self,
        pool: &mut Pool<'_>,
        index: usize,
        size: usize,
        weight: i32,
        freed: &mut Key,
    ) -> Effect {
        let slot = pool.get(self.slots, index);
        let [rest, cells, place, width] = slot.state;
        let rest = rest.saturating_sub((size as u32 * weight.unsigned_abs()) as u8);
        let cells = cells.saturating_sub(size as u8);
        let (mut alive, mut settled, mut shifted) = (slot.allowed, slot.allowed, slot.allowed);
        for _ in 0..rest {
            shifted >>= 1;
            (alive, settled) = (alive | shifted, settled & shifted);
        }
        let mut settled_as = settled.trailing_zeros() as u8;
        if cells == 0 {
            settled_as = 0;
            freed.update(place / 32, |word| *word |= ((1 << (width % 8)) - 1) << (place % 32));
            self.open -= 1;
            for later in index..self.open {
                pool.set(self.slots, later, pool.get(self.slots, later + 1));
            }
        } else {
            pool.set(self.slots, index, Slot { state: [rest, cells, place, width], ..slot });
        }
        Effect { alive, settled, field: [weight as u8, place, width, settled_as] }
    }
}

/// Whether `cell` can join the group of `first`, which is under `sources`.
fn is_alike(known: &Knowledge<'_>, cell: u16, first: u16, sources: &[Source]) -> bool {
    if known.board.weight(cell) != known.board.weight(first) {
        return false;
    }
    let (mut same, mut expected) = (true, sources.iter());
    known.sources_of(cell, |source| same &= expected.next() == Some(&source));
    same && expected.next().is_none()
}

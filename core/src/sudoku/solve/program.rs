//! The constraints in the form that the search runs, packed in 16-bit words.
//!
//! Everything is named by its offset, and offset 0 ends a list. There are three things:
//!
//! | What | Its words |
//! | --- | --- |
//! | A link, by whose two arcs two cells limit each other | the next link of the lower cell, that of the higher, the two cells XORed, the table from the lower |
//! | A table | the next table; the table for the way back; for each four digits, what each subset of them supports |
//! | A rule on many cells | the next rule of its queue, its [`Tag`], its cell count, its data's length, its value (two words), the cells, the data |
//!
//! The rules are dealt into queues, so that a cell's watch list is a bit set, and wakes them at once.
//! Most puzzles have a queue for every rule, and then it makes no difference how many there are.

use bytemuck::{Pod, Zeroable};

use super::cells::{CellSet, blocks};
use super::{Carved, Size};
use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::bits::Bits;
use crate::slices::Slice;
use crate::sudoku::Rules;
use crate::sudoku::logic::Demand;
use crate::sudoku::parts::{ARCS, QUEUED, has};

/// For each digit, the mask of the digits that it supports in another cell.
pub(super) type Rows = [u16; 16];

/// What a rule demands, and what its data is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    /// The digits are one of the sets in the data.
    Sets,
    /// The weighted digits add up to the value. The data is a [`Term`](super::linear::Term) for
    /// each cell.
    Linear,
    /// A logic narrows the cells. The data is its tag, where its table starts in the rules and how long
    /// it is (two words each), the digits that it required and the masks when it last had nothing to
    /// remove, and perhaps the group of each cell.
    Narrowing,
    /// The same, but it waits until no other rule is awake.
    Costly,
}

pub(super) struct Rule<'a> {
    pub(super) tag: Tag,
    pub(super) value: i32,
    pub(super) cells: &'a [u16],
    pub(super) data: &'a [u16],
}

impl<'a> Rule<'a> {
    /// What a logic demands, if the rule is one of those that narrow.
    #[inline]
    pub(super) fn demand(&self, rules: Rules<'a>) -> Option<Demand<'a>> {
        let (&[tag, a, b, c, d, _], rest) = self.data.split_first_chunk()?;
        let long = |low: u16, high: u16| usize::from(low) | usize::from(high) << 16;
        let table = rules.tables().span(long(a, b)..long(a, b) + long(c, d));
        let groups = rest.get(self.cells.len()..)?;
        Some(Demand {
            value: self.value,
            groups,
            ..rules.demand(tag as u8, table, self.cells.len())
        })
    }
}

pub(super) const LINK: usize = 4;
const TABLE_HEADER: usize = 2;
pub(super) const RULE_HEADER: usize = 6;
const QUEUES: usize = 128;
/// A program with no room for more words than this for each cell makes do with half of the queues.
const FEW_WORDS_PER_CELL: usize = 16;
pub(super) const FEW_QUEUES: usize = QUEUES / 2;
/// The last queues, which costly rules take.
const LATE_QUEUES: usize = 48;
/// The most words that offsets can name.
pub(in crate::sudoku) const MOST_WORDS: usize = u16::MAX as usize;

/// The words of a table among so many digits.
pub(super) const fn table_words(digits: usize) -> usize {
    TABLE_HEADER + 16 * (digits / 4) + if digits.is_multiple_of(4) { 0 } else { 1 << (digits % 4) }
}

/// A set of queues.
type Watches = CellSet<{ blocks(QUEUES) }>;

pub(super) struct Program<'w> {
    pub(super) state: &'w mut State,
    words: &'w mut [u16],
    /// The first link of each cell.
    arcs: &'w mut [u16],
    /// The queues that have a rule on each cell: the first block of each set, then the second, and so on.
    watches: &'w mut [usize],
    area: usize,
    /// The first rule of each queue.
    queues: &'w mut [u16],
    digits: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct State {
    /// The queues that wait to run.
    woken: Watches,
    /// The words in use. It passes their number when they do not fit.
    length: usize,
    /// The cells whose digits are mere labels, from the first up to the second.
    pub(super) labels: [u16; 2],
    rules: u16,
    costly: u16,
    tables: u16,
    /// The next rule of the queue that is running.
    running: u16,
    /// How far that rule has come, if it has paused.
    pub(super) done: u16,
    padding: u16,
}

impl<'w> Program<'w> {
    /// The bytes for a program of `size`, which has only what `parts` need.
    pub(super) const fn memory(area: usize, size: Size, parts: u32) -> usize {
        let (few, words) = (FEW_WORDS_PER_CELL * area, size.words);
        let (queues, words) = match has(parts, QUEUED) {
            false => (0, words),
            true if words < few && size.rules <= FEW_QUEUES => (FEW_QUEUES, words),
            true => (QUEUES, if words < few { few } else { words }),
        };
        Arena::bytes_for::<State>(1)
            + Arena::bytes_for::<u16>(if has(parts, ARCS) { area } else { 0 })
            + Arena::bytes_for::<usize>(blocks(queues) * area)
            + Arena::bytes_for::<u16>(queues + words)
    }

    /// Takes all that is left of `arena`.
    pub(super) fn carve(
        mut arena: Arena<'w>,
        digits: usize,
        area: usize,
        parts: u32,
    ) -> Carved<Self> {
        let is_roomy = arena.left() >= Self::memory(area, Size { words: 0, rules: QUEUES }, parts);
        let queues = if has(parts, QUEUED) { FEW_QUEUES << u8::from(is_roomy) } else { 0 };
        let (state, arcs) = (arena.take_one()?, arena.take(area * usize::from(has(parts, ARCS)))?);
        let (watches, queues) = (arena.take(blocks(queues) * area)?, arena.take(queues)?);
        let mut rest = arena.rest();
        let words = rest.split_off_mut(..rest.len().min(MOST_WORDS)).ok_or(OutOfWorkspace)?;
        Ok(Self { state, words, arcs, watches, area, queues, digits })
    }

    /// A program that is never run.
    pub(super) const fn unused(state: &'w mut State) -> Self {
        let (words, arcs, watches, queues) = (&mut [], &mut [], &mut [], &mut []);
        Self { state, words, arcs, watches, area: 0, queues, digits: 0 }
    }

    pub(super) fn reset(&mut self) {
        *self.state = State { length: 1, ..State::zeroed() };
        self.arcs.fill(0);
        self.watches.fill(0);
        self.queues.fill(0);
    }

    pub(super) const fn capacity(&self) -> usize {
        self.words.len()
    }

    /// Whether one more rule leaves it within `room`.
    pub(super) const fn has_room(&self, cells: usize, data: usize, room: Size) -> bool {
        self.state.length + RULE_HEADER + cells + data <= room.words
            && self.rule_count() < room.rules
    }

    const fn rule_count(&self) -> usize {
        self.state.rules as usize + self.state.costly as usize
    }

    /// Whether rules share queues for lack of memory, and so run in another order than they would.
    pub(super) const fn is_crowded(&self) -> bool {
        self.queues.len() < QUEUES && self.rule_count() > self.queues.len()
    }

    pub(super) fn has_overflowed(&self) -> bool {
        self.state.length > self.capacity().max(1)
    }

    /// What does not fit is dropped, and shows in [`has_overflowed`](Self::has_overflowed).
    fn write(&mut self, offset: usize, word: u16) {
        if let Some(slot) = self.words.get_mut(offset) {
            *slot = word;
        }
    }

    fn push(&mut self, word: u16) {
        self.write(self.state.length, word);
        self.state.length += 1;
    }

    /// Appends `words` and returns their offset, or 0 if they do not fit.
    fn append(&mut self, words: &[u16]) -> u16 {
        let offset = self.state.length as u16;
        words.iter().for_each(|&word| self.push(word));
        if self.has_overflowed() { 0 } else { offset }
    }

    #[inline]
    fn record<const N: usize>(&self, offset: u16) -> Option<[u16; N]> {
        self.words.get(usize::from(offset)..).filter(|_| offset != 0)?.first_chunk().copied()
    }

    /// The arcs from `cell`: the offset, the other cell and the table of each.
    #[inline]
    pub(super) fn arcs(&self, cell: u16) -> impl Iterator<Item = (u16, u16, u16)> {
        let mut next = self.arcs.at_or_default(cell);
        core::iter::from_fn(move || {
            let [after_lower, after_higher, both, table] = self.record::<LINK>(next)?;
            let (other, back) = (cell ^ both, self.words.at(usize::from(table) + 1));
            let (after, table) =
                if cell < other { (after_lower, table) } else { (after_higher, back) };
            Some((core::mem::replace(&mut next, after), other, table))
        })
    }

    /// The digits that `mask` supports by `table`.
    #[inline]
    pub(super) fn support(&self, table: u16, mask: u16) -> u16 {
        (0..self.digits.div_ceil(4)).fold(0, |support, quad| {
            let subset = usize::from(mask >> (4 * (quad % 4)) & 15);
            support | self.words.at(usize::from(table) + TABLE_HEADER + 16 * quad + subset)
        })
    }

    fn row(&self, table: u16, digit: usize) -> u16 {
        self.words.at_or_default(
            usize::from(table) + TABLE_HEADER + 16 * (digit / 4) + (1 << (digit % 4)),
        )
    }

    /// Lets a cell limit another by `rows`, and the other way round, on top of any link that they have.
    pub(super) fn add_link(&mut self, a: u16, b: u16, rows: &mut Rows) {
        let known = self.arcs(a).find(|&(_, to, _)| to == b);
        if let Some((_, _, table)) = known {
            (0..self.digits)
                .for_each(|digit| rows.update(digit, |row| *row &= self.row(table, digit)));
        }
        let table = self.intern(rows);
        if self.has_overflowed() {
            return;
        }
        let table = if a < b { table } else { self.words.at(usize::from(table) + 1) };
        if let Some((link, ..)) = known {
            return self.write(usize::from(link) + LINK - 1, table);
        }
        let link = self.append(&[self.arcs.at(a.min(b)), self.arcs.at(a.max(b)), a ^ b, table]);
        self.arcs.put(a, link);
        self.arcs.put(b, link);
    }

    /// The table of `rows`, which is made with that for the way back unless it is there.
    fn intern(&mut self, rows: &Rows) -> u16 {
        let mut table = self.state.tables;
        while let Some([next]) = self.record(table) {
            if (0..self.digits).all(|digit| self.row(table, digit) == rows.at(digit)) {
                return table;
            }
            table = next;
        }
        let mut back = [0; 16];
        for (digit, row) in rows.iter().enumerate() {
            row.ones().for_each(|other| back.update(other, |row| *row |= 1 << digit));
        }
        let table = self.add_table(rows, 0);
        let back = if back == *rows { table } else { self.add_table(&back, table) };
        if table != 0 {
            self.write(usize::from(table) + 1, back);
        }
        table
    }

    fn add_table(&mut self, rows: &Rows, back: u16) -> u16 {
        self.state.tables = self.append(&[self.state.tables, back]);
        for index in 0..table_words(self.digits) - TABLE_HEADER {
            let subset = index as u8 % 16;
            self.push(subset.ones().fold(0, |any, digit| any | rows.at(index / 16 * 4 + digit)));
        }
        self.state.tables
    }

    /// Adds a rule and returns its offset.
    pub(super) fn add_rule(
        &mut self,
        tag: Tag,
        value: i32,
        cells: &[u16],
        data: &mut dyn Iterator<Item = u16>,
    ) -> u16 {
        let (count, costly) = (self.queues.len(), self.state.costly as usize);
        let queue = match tag {
            Tag::Costly => count - 1 - costly % LATE_QUEUES,
            _ => (self.state.rules as usize)
                .checked_rem(count - LATE_QUEUES.min(costly))
                .unwrap_or(0),
        };
        let (low, high) = (value as u16, (value >> 16) as u16);
        let rule =
            self.append(&[self.queues.at(queue), tag as u16, cells.len() as u16, 0, low, high]);
        cells.iter().for_each(|&cell| self.push(cell));
        let start = self.state.length;
        data.for_each(|word| self.push(word));
        self.write(usize::from(rule) + 3, (self.state.length - start) as u16);
        let (block, bit) = (queue / usize::BITS as usize, queue % usize::BITS as usize);
        for &cell in cells {
            self.watches.update(block * self.area + usize::from(cell), |watch| *watch |= 1 << bit);
        }
        self.queues.put(queue, rule);
        let count = if tag == Tag::Costly { &mut self.state.costly } else { &mut self.state.rules };
        *count = count.saturating_add(1);
        rule
    }

    #[inline]
    pub(super) fn rule(&self, offset: u16) -> Option<Rule<'_>> {
        let [_, tag, cells, data, low, high] = self.record::<RULE_HEADER>(offset)?;
        let tag = *[Tag::Sets, Tag::Linear, Tag::Narrowing, Tag::Costly].get(usize::from(tag))?;
        let body = self.words.get(usize::from(offset) + RULE_HEADER..)?;
        let (cells, rest) = body.split_at_checked(cells.into())?;
        let value = (u32::from(high) << 16 | u32::from(low)) as i32;
        Some(Rule { tag, value, cells, data: rest.get(..data.into())? })
    }

    /// The words after the cells of the rule at `offset`.
    #[inline]
    pub(super) fn data_mut(&mut self, offset: u16) -> Option<&mut [u16]> {
        let [_, _, size, length] = self.record(offset)?.map(usize::from);
        self.words.get_mut(usize::from(offset) + RULE_HEADER + size..)?.get_mut(..length)
    }

    /// The rules on `cell`.
    pub(super) fn rules(&self, cell: u16) -> impl Iterator<Item = Rule<'_>> {
        let next = |&rule: &u16| self.record(rule).map(|[next]| next);
        self.watches(cell)
            .flat_map(move |queue| core::iter::successors(Some(self.queues.at(queue)), next))
            .filter_map(|rule| self.rule(rule))
            .filter(move |rule| rule.cells.contains(&cell))
    }

    /// Wakes the rules on `cell`.
    #[inline]
    pub(super) fn wake(&mut self, cell: u16) {
        self.state.woken = self.state.woken | self.watches(cell);
    }

    #[inline]
    fn watches(&self, cell: u16) -> Watches {
        CellSet::from_blocks(|block| {
            self.watches.at_or_default(block * self.area + usize::from(cell))
        })
    }

    /// Takes a rule that is awake. The puzzle's own come before those that they imply.
    #[inline]
    pub(super) fn next_woken(&mut self) -> Option<u16> {
        if self.state.running == 0 {
            self.state.running = self.queues.at(self.state.woken.next()?);
        }
        let [next] = self.record(self.state.running)?;
        Some(core::mem::replace(&mut self.state.running, next))
    }

    /// Has the rule at `offset`, which has come so far, run again before any other.
    pub(super) const fn pause(&mut self, offset: u16, done: u16) {
        (self.state.running, self.state.done) = (offset, done);
    }

    pub(super) const fn sleep(&mut self) {
        (self.state.woken, self.state.running) = (Watches::EMPTY, 0);
    }
}

//! Learned clauses, as nogoods: sets of facts that cannot all hold.
//!
//! A clause watches its first two facts. The watch list of a fact is linked through the
//! clauses themselves, so that nothing is allocated.

use super::layout::{Layout, bytes};
use super::store::{Cause, Store};
use crate::Budget;
use crate::arena::{Arena, OutOfWorkspace};
use crate::slices::Slice;

/// The words before a clause's facts. The first two link the watchers of those facts.
const LENGTH: usize = 2;
/// How many decisions the clause spans, plus a penalty for lying idle. Low is good.
const RANK: usize = 3;
const HEADER: usize = 4;

/// The most words that clauses take: so many a cell, up to a limit.
const WORDS_PER_CELL: usize = 4096;
const MOST_WORDS: usize = 1 << 22;

const NO_CLAUSE: u32 = u32::MAX;
const IDLE: u32 = 1 << 8;
const WORST_RANK: usize = 63;

pub struct Clauses<'w> {
    /// By fact, the first clause that watches it.
    watchers: &'w mut [u32],
    pool: &'w mut [u32],
    used: &'w mut usize,
    pub count: &'w mut usize,
    /// How much of the trail the clauses have seen.
    seen: &'w mut usize,
}

impl<'w> Clauses<'w> {
    const fn most_words(layout: Layout) -> usize {
        let words = WORDS_PER_CELL * layout.size.area();
        if words < MOST_WORDS { words } else { MOST_WORDS }
    }

    pub const fn bytes(layout: Layout) -> usize {
        bytes(&[layout.facts(), 6, Self::most_words(layout)])
    }

    /// With less than [`bytes`](Self::bytes), fewer clauses are kept.
    pub fn new(layout: Layout, mut arena: Arena<'w>) -> Result<Self, OutOfWorkspace> {
        let (watchers, [used, count, seen]) =
            (arena.take(layout.facts())?, arena.take_one::<[_; 3]>()?);
        let pool = arena.take(Self::most_words(layout).min(arena.left() / 8 * 2))?;
        Ok(Self { watchers, pool, used, count, seen })
    }

    pub fn clear(&mut self) {
        self.watchers.fill(NO_CLAUSE);
        (*self.used, *self.count, *self.seen) = (0, 0, 0);
    }

    pub const fn is_crowded(&self) -> bool {
        *self.used > self.pool.len() / 2
    }

    /// Notes that only the first `known` facts still hold.
    pub fn rewind(&mut self, known: usize) {
        *self.seen = known.min(*self.seen);
    }

    pub fn facts(&self, clause: usize) -> &[u32] {
        self.pool.span(clause + HEADER..clause + HEADER + self.pool.at(clause + LENGTH) as usize)
    }

    /// Notes that `clause` took part in a conflict.
    pub fn touch(&mut self, clause: usize) {
        self.pool.update(clause + RANK, |rank| *rank &= IDLE - 1);
    }

    /// Adds a clause of two facts or more, if there is room.
    pub fn add(&mut self, facts: &[u32], decisions: usize) -> Option<usize> {
        let clause = *self.used;
        let words = self.pool.get_mut(clause..clause + HEADER + facts.len())?;
        words.put(LENGTH, facts.len() as u32);
        words.put(RANK, decisions.min(WORST_RANK) as u32);
        words.span_mut(HEADER..HEADER + facts.len()).copy_from(facts);
        *self.used += words.len();
        *self.count += 1;
        self.watch(clause, 0);
        self.watch(clause, 1);
        Some(clause)
    }

    #[inline]
    fn watch(&mut self, clause: usize, slot: usize) {
        let fact = self.pool.at(clause + HEADER + slot) as usize;
        self.pool.put(clause + slot, self.watchers.at(fact));
        self.watchers.put(fact, clause as u32);
    }

    /// Denies the last fact of each clause whose others hold. The error is one that holds whole.
    #[inline]
    pub fn propagate(&mut self, store: &mut Store<'_>, budget: &mut Budget) -> Result<(), usize> {
        while *self.seen < store.known {
            *self.seen += 1;
            self.visit_watchers(store.trail.at(*self.seen - 1), store, budget)?;
        }
        Ok(())
    }

    fn visit_watchers(
        &mut self,
        fact: u32,
        store: &mut Store<'_>,
        budget: &mut Budget,
    ) -> Result<(), usize> {
        // The word of the pool that points to the clause in hand; none for the head of the list.
        let mut link = None;
        let mut next = self.watchers.at(fact as usize);
        while next != NO_CLAUSE {
            budget.charge(1);
            let clause = next as usize;
            let end = clause + HEADER + self.pool.at(clause + LENGTH) as usize;
            let [link_0, link_1, _, _, first, second, rest @ ..] = self.pool.span_mut(clause..end)
            else {
                break;
            };
            let (slot, watched, other) =
                if *first == fact { (0, first, *second) } else { (1, second, *first) };
            next = if slot == 0 { *link_0 } else { *link_1 };
            let (cell, value) = store.layout.parts(other);
            if store.domain(cell) != value {
                if let Some(free) = rest.iter_mut().find(|fact| !store.holds(**fact)) {
                    core::mem::swap(watched, free);
                    match link {
                        Some(link) => self.pool.put(link, next),
                        None => self.watchers.put(fact as usize, next),
                    }
                    self.watch(clause, slot);
                    continue;
                }
                if store.holds(other) {
                    return Err(clause);
                }
                store.deny(other, Cause::clause(clause));
            }
            link = Some(clause + slot);
        }
        Ok(())
    }

    /// Drops the worse half. Clauses move, so none may be the cause of a fact yet to be explained.
    pub fn halve(&mut self, budget: &mut Budget) {
        let grade = |rank: u32| {
            let (decisions, idle) = ((rank % IDLE) as usize, (rank / IDLE) as usize);
            (decisions + if decisions > 2 { 3 * idle } else { 0 }).min(WORST_RANK)
        };
        let mut counts = [0_usize; WORST_RANK + 1];
        let mut clause = 0;
        while clause < *self.used {
            counts.update(grade(self.pool.at(clause + RANK)), |count| *count += 1);
            clause += HEADER + self.facts(clause).len();
        }
        // From here on, how many of each grade are still to drop, the oldest first.
        let mut excess = self.count.div_ceil(2);
        for count in counts.iter_mut().rev() {
            *count = excess.min(*count);
            excess -= *count;
        }

        budget.charge((*self.used / 8) as u32);
        let (end, seen) = (*self.used, *self.seen);
        self.clear();
        *self.seen = seen;
        clause = 0;
        while clause < end {
            let (length, rank) = (HEADER + self.facts(clause).len(), self.pool.at(clause + RANK));
            if counts.at(grade(rank)) > 0 {
                counts.update(grade(rank), |count| *count -= 1);
            } else {
                let kept = *self.used;
                (0..length)
                    .for_each(|word| self.pool.put(kept + word, self.pool.at(clause + word)));
                self.pool.put(kept + RANK, rank.saturating_add(IDLE));
                self.watch(kept, 0);
                self.watch(kept, 1);
                *self.used += length;
                *self.count += 1;
            }
            clause += length;
        }
    }
}

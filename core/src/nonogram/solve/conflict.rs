//! Conflict analysis: turning a dead end into a nogood, at the first unique implication point.
//!
//! The trail is walked backward, and each suspect fact is replaced by those that led to it, until
//! one suspect is left from the last decision. A line keeps no reasons: it is asked for one only
//! here, with the store wound back to the moment at which it spoke.

use super::activity::Vsids;
use super::automaton::Loss;
use super::clauses::Clauses;
use super::layout::{Layout, bytes};
use super::store::{Cause, Store};
use crate::Budget;
use crate::arena::{Arena, OutOfWorkspace};
use crate::bits::Bits;
use crate::slices::Slice;

/// A set of facts that cannot all hold. The first is from the last decision, and the second is the
/// deepest of the rest.
pub struct Nogood<'a> {
    pub facts: &'a [u32],
    /// The depth of the second fact, at which the first can be denied.
    pub depth: usize,
    /// How many decisions the facts span.
    pub decisions: usize,
}

pub struct Analysis<'w> {
    /// By spot, the domains if only the suspects and the facts of depth 0 held.
    supposed: &'w mut [u32],
    /// How many facts of depth 0 `supposed` has taken in.
    settled: &'w mut usize,
    facts: &'w mut [u32],
    length: usize,
    /// The suspects from the last decision, which are not in `facts`.
    pending: usize,
}

impl<'w> Analysis<'w> {
    pub const fn bytes(layout: Layout) -> usize {
        bytes(&[layout.spots(), layout.most_facts() + 1, 2])
    }

    pub fn new(layout: Layout, arena: &mut Arena<'w>) -> Result<Self, OutOfWorkspace> {
        let (supposed, facts) = (arena.take(layout.spots())?, arena.take(layout.most_facts() + 1)?);
        Ok(Self { supposed, settled: arena.take_one()?, facts, length: 0, pending: 0 })
    }

    /// Starts on a store without decisions.
    pub fn begin(&mut self, store: &Store<'_>) {
        self.supposed.copy_from(store.domains);
        *self.settled = store.known;
    }

    /// Learns from `conflict`, a line or a clause that fails. It takes back part of the last
    /// decision's facts, so the caller must backtrack.
    pub fn analyse(
        &mut self,
        conflict: Cause,
        store: &mut Store<'_>,
        clauses: &mut Clauses<'_>,
        order: &mut Vsids<'_>,
        budget: &mut Budget,
    ) -> Nogood<'_> {
        for &fact in store.trail.span(*self.settled..store.known_at(0)) {
            self.toggle(store.layout, fact);
        }
        *self.settled = store.known_at(0);
        (self.length, self.pending) = (1, 0);

        let mut index = store.known;
        self.suspect_reasons(conflict, None, store, clauses, order);
        while let Some(previous) = index.checked_sub(1) {
            index = previous;
            let fact = store.trail.at(index);
            if !self.is_supposed(store.layout, fact) {
                continue;
            }
            if self.pending <= 1 {
                self.facts.put(0_usize, fact);
                break;
            }
            self.pending -= 1;
            self.toggle(store.layout, fact);
            let cause = cause_of(store, fact);
            let earlier = store.trail.span(0..index).iter().rev();
            let siblings = earlier.take_while(|&&other| cause_of(store, other) == cause).count();
            store.forget(index - siblings);
            self.suspect_reasons(cause, Some(fact), store, clauses, order);
            budget.charge(store.layout.longest() as u32);
        }
        budget.charge((self.length * store.layout.longest()) as u32);
        self.minimise(store);
        self.conclude(store)
    }

    /// Suspects the facts from which `cause` drew `fact`, or on which it fails if there is none.
    fn suspect_reasons(
        &mut self,
        cause: Cause,
        fact: Option<u32>,
        store: &mut Store<'_>,
        clauses: &mut Clauses<'_>,
        order: &mut Vsids<'_>,
    ) {
        if let Some(clause) = cause.as_clause() {
            clauses.touch(clause);
            for &reason in clauses.facts(clause).iter().filter(|&&reason| store.holds(reason)) {
                self.suspect(reason, store, order);
            }
            return;
        }
        let (layout, line) = (store.layout, cause.0 as usize);
        // The line fails if the fact is false, so suppose for a moment that it is.
        let denial = fact.map(|fact| {
            let (cell, value) = layout.parts(fact);
            let spot = if layout.line_of(cell) == line { cell } else { layout.across(cell) };
            let saved = (spot, store.domains.at(spot), self.supposed.at(spot));
            store.domains.put(spot, value);
            self.supposed.put(spot, value);
            saved
        });
        let (tight, loose) =
            (store.domains.span(layout.span(line)), self.supposed.span(layout.span(line)));
        let count = store.automata.of(line).blame(tight, loose, store.sweep, store.losses);
        if let Some((spot, domain, supposed)) = denial {
            store.domains.put(spot, domain);
            self.supposed.put(spot, supposed);
        }
        for loss in store.losses.span(0..count).iter().map(|&word| Loss(word)) {
            let cell = layout.cell_at(line, loss.position());
            for value in loss.values().ones() {
                self.suspect(layout.fact(cell, value), store, order);
            }
        }
    }

    #[inline]
    fn suspect(&mut self, fact: u32, store: &Store<'_>, order: &mut Vsids<'_>) {
        if self.is_supposed(store.layout, fact) {
            return;
        }
        self.toggle(store.layout, fact);
        order.bump(store.layout.parts(fact).0);
        if depth_of(store, fact) == store.depth {
            self.pending += 1;
        } else {
            self.facts.put(self.length, fact);
            self.length += 1;
        }
    }

    /// Drops each fact that its row or its column draws from the others.
    fn minimise(&mut self, store: &Store<'_>) {
        let layout = store.layout;
        let mut kept = 1;
        for index in 1..self.length {
            let fact = self.facts.at(index);
            let (cell, value) = layout.parts(fact);
            let follows = [cell, layout.across(cell)].into_iter().any(|spot| {
                let (line, saved) = (layout.line_of(spot), self.supposed.at(spot));
                self.supposed.put(spot, value);
                let fits = store.automata.of(line).accepts(self.supposed.span(layout.span(line)));
                self.supposed.put(spot, saved);
                !fits
            });
            if follows {
                self.toggle(layout, fact);
            } else {
                self.facts.put(kept, fact);
                kept += 1;
            }
        }
        self.length = kept;
    }

    fn conclude(&mut self, store: &Store<'_>) -> Nogood<'_> {
        // Depths are told apart by their low bits, which is near enough for a rank.
        let (mut depths, mut deepest) = (0_u128, 0);
        for index in 0..self.length {
            let fact = self.facts.at(index);
            self.toggle(store.layout, fact);
            let depth = depth_of(store, fact);
            depths |= 1 << (depth % 128);
            if index > 0 && depth > deepest {
                deepest = depth;
                self.facts.exchange(1_usize, index);
            }
        }
        let facts = self.facts.span(0..self.length);
        Nogood { facts, depth: deepest, decisions: depths.count_ones() as usize }
    }

    #[inline]
    fn is_supposed(&self, layout: Layout, fact: u32) -> bool {
        let (cell, value) = layout.parts(fact);
        self.supposed.at(cell) & value == 0
    }

    #[inline]
    fn toggle(&mut self, layout: Layout, fact: u32) {
        let (cell, value) = layout.parts(fact);
        self.supposed.update(cell, |domain| *domain ^= value);
        self.supposed.update(layout.across(cell), |domain| *domain ^= value);
    }
}

fn cause_of(store: &Store<'_>, fact: u32) -> Cause {
    let [cause, _] = store.origins.at(fact as usize);
    Cause(cause)
}

fn depth_of(store: &Store<'_>, fact: u32) -> usize {
    let [_, depth] = store.origins.at(fact as usize);
    depth as usize
}

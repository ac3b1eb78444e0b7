//! The constraint store: the domain of each cell, the trail that takes it back, and line logic.

use super::automaton::{Automaton, Loss};
use super::layout::{Layout, bytes};
use crate::arena::{Arena, OutOfWorkspace};
use crate::bits::Bits;
use crate::nonogram::{Line, View};
use crate::slices::Slice;
use crate::{Budget, Progress};

#[inline]
pub const fn is_open(domain: u32) -> bool {
    domain & domain.wrapping_sub(1) != 0
}

/// Why a fact holds: the index of a line, [`Cause::CHOICE`], or a learned clause.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cause(pub u32);

impl Cause {
    /// A given, a decision, or anything else that is never explained. No board has so many lines.
    pub const CHOICE: Self = Self(512);

    pub const fn clause(at: usize) -> Self {
        Self(Self::CHOICE.0 + 1 + at as u32)
    }

    pub const fn as_clause(self) -> Option<usize> {
        (self.0 as usize).checked_sub(Self::CHOICE.0 as usize + 1)
    }
}

/// The lines to solve again, first in, first out, each at most once.
struct Queue<'w> {
    /// For each line, 0 if it is not waiting; else one more than the line after it.
    next: &'w mut [u32],
    first: usize,
    last: usize,
    length: usize,
}

impl Queue<'_> {
    #[inline]
    fn push(&mut self, line: usize) {
        if self.next.at(line) == 0 {
            if self.length == 0 {
                self.first = line;
            } else {
                self.next.put(self.last, line as u32 + 1);
            }
            self.next.put(line, line as u32 + 1);
            self.last = line;
            self.length += 1;
        }
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        self.length = self.length.checked_sub(1)?;
        let line = self.first;
        self.first = (self.next.at(line) as usize).wrapping_sub(1);
        self.next.put(line, 0);
        Some(line)
    }
}

pub struct Store<'w> {
    pub layout: Layout,
    /// By spot, so that every line is a slice. Padding is 0.
    pub domains: &'w mut [u32],
    pub automata: Automata<'w>,
    pub sweep: &'w mut [u32],
    pub losses: &'w mut [u32],
    queue: Queue<'w>,
    /// The facts that hold, oldest first, and after them those just taken back.
    pub trail: &'w mut [u32],
    pub known: usize,
    /// Where in the trail each decision is.
    decisions: &'w mut [u32],
    pub depth: usize,
    /// By fact, its cause and the depth at which it was found. Empty unless the search learns.
    pub origins: &'w mut [[u32; 2]],
    /// The lines solved so far: a measure of effort that is the same on every target.
    pub effort: u32,
}

pub struct Automata<'w> {
    words: &'w mut [u32],
    room: usize,
}

impl Automata<'_> {
    #[inline]
    pub fn of(&self, line: usize) -> Automaton<'_> {
        Automaton::read(self.words.span(line * self.room..(line + 1) * self.room))
    }
}

/// What a [`Store`] knows beside its tables, kept while the work pauses.
#[derive(Clone, Copy, Default)]
pub struct Counters([usize; 5], u32);

impl<'w> Store<'w> {
    pub const fn bytes(layout: Layout) -> usize {
        let (lines, facts) = (layout.lines(), layout.most_facts());
        bytes(&[layout.spots(), lines * layout.room(), layout.sweep_words()])
            + bytes(&[layout.longest(), lines, facts, facts])
    }

    pub fn new(
        layout: Layout,
        Counters([first, last, length, known, depth], effort): Counters,
        arena: &mut Arena<'w>,
    ) -> Result<Self, OutOfWorkspace> {
        let room = layout.room();
        Ok(Self {
            layout,
            domains: arena.take(layout.spots())?,
            automata: Automata { words: arena.take(layout.lines() * room)?, room },
            sweep: arena.take(layout.sweep_words())?,
            losses: arena.take(layout.longest())?,
            queue: Queue { next: arena.take(layout.lines())?, first, last, length },
            trail: arena.take(layout.most_facts())?,
            known,
            decisions: arena.take(layout.most_facts())?,
            depth,
            origins: &mut [],
            effort,
        })
    }

    pub const fn counters(&self) -> Counters {
        let Queue { first, last, length, .. } = self.queue;
        Counters([first, last, length, self.known, self.depth], self.effort)
    }

    /// Takes in the clue and the marks of `line`. Loading every line, from 0 up, starts afresh.
    pub fn load(&mut self, line: usize, view: View<'_>, budget: &mut Budget) {
        let layout = self.layout;
        if line == 0 {
            (self.known, self.depth, self.effort, self.queue.length) = (0, 0, 0, 0);
        }
        let name = Line::at(layout.size, line);
        let room = self.automata.room;
        let room = self.automata.words.span_mut(line * room..(line + 1) * room);
        Automaton::write(room, view.clues.runs(name), view.rules.gap(), layout.most_states());
        let spots = self.domains.span_mut(layout.spot(line, 0)..layout.spot(line + 1, 0));
        spots.fill(0);
        for (domain, cell) in spots.iter_mut().zip(name.cells(layout.size)) {
            *domain = view.at(cell).map_or(layout.full_domain(), |value| 1 << value);
        }
        self.queue.next.put(line, 0);
        self.queue.push(line);
        budget.charge(5 * layout.longest() as u32);
    }

    #[inline]
    pub fn domain(&self, cell: usize) -> u32 {
        self.domains.at(cell)
    }

    /// The value of `cell`, if only one is left.
    pub fn value(&self, cell: usize) -> Option<u8> {
        let domain = self.domain(cell);
        (!is_open(domain)).then(|| domain.trailing_zeros() as u8)
    }

    /// The first cell from `start` on that has several values left.
    pub fn next_open(&self, start: usize) -> Option<usize> {
        let rest = self.domains.span(start..self.layout.cells());
        rest.iter().position(|&domain| is_open(domain)).map(|offset| start + offset)
    }

    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.layout.cells()).filter(|&cell| is_open(self.domain(cell)))
    }

    #[inline]
    pub fn holds(&self, fact: u32) -> bool {
        let (cell, value) = self.layout.parts(fact);
        self.domain(cell) & value == 0
    }

    /// Takes `values` from `cell`, which must keep one.
    #[inline]
    pub fn remove(&mut self, cell: usize, values: u32, cause: Cause) {
        let values = values & self.domain(cell);
        for spot in [cell, self.layout.across(cell)] {
            self.domains.update(spot, |domain| *domain ^= values);
            let line = self.layout.line_of(spot);
            if line != cause.0 as usize {
                self.queue.push(line);
            }
        }
        for value in values.ones() {
            let fact = self.layout.fact(cell, value);
            self.trail.put(self.known, fact);
            if let Some(origin) = self.origins.get_mut(fact as usize) {
                *origin = [cause.0, self.depth as u32];
            }
            self.known += 1;
        }
    }

    /// Makes `fact` false: its cell gets the value that it would rule out.
    #[inline]
    pub fn deny(&mut self, fact: u32, cause: Cause) {
        let (cell, value) = self.layout.parts(fact);
        self.remove(cell, !value, cause);
    }

    /// Goes one decision deeper, and there takes `values` from `cell`.
    pub fn decide(&mut self, cell: usize, values: u32) {
        self.decisions.put(self.depth, self.known as u32);
        self.depth += 1;
        self.remove(cell, values, Cause::CHOICE);
    }

    /// How many facts were known at `depth`.
    pub fn known_at(&self, depth: usize) -> usize {
        if depth < self.depth { self.decisions.at(depth) as usize } else { self.known }
    }

    /// Takes back the decisions after the first `depth`, and all that followed from them.
    pub fn backtrack(&mut self, depth: usize) {
        self.forget(self.known_at(depth));
        self.depth = depth;
        while self.queue.pop().is_some() {}
    }

    /// Turns the last decision round, and says whether there was one.
    pub fn turn(&mut self) -> bool {
        let Some(depth) = self.depth.checked_sub(1) else { return false };
        let decision = self.trail.at(self.known_at(depth));
        self.backtrack(depth);
        self.deny(decision, Cause::CHOICE);
        true
    }

    /// Takes back all but the first `known` facts, of those that are left.
    pub fn forget(&mut self, known: usize) {
        let known = known.min(self.known);
        for &fact in self.trail.span(known..self.known) {
            let (cell, value) = self.layout.parts(fact);
            self.domains.update(cell, |domain| *domain |= value);
            self.domains.update(self.layout.across(cell), |domain| *domain |= value);
        }
        self.known = known;
    }

    /// Finds what `line` alone rules out, leaving it in `losses`, without acting on it.
    pub fn examine(&mut self, line: usize, budget: &mut Budget) -> Option<usize> {
        let (automaton, domains) =
            (self.automata.of(line), self.domains.span(self.layout.span(line)));
        budget.charge((domains.len() * automaton.width()) as u32 + 2);
        automaton.narrow(domains, self.sweep, self.losses)
    }

    /// Solves the line that has waited longest, if any waits. The error is a line that cannot fit.
    #[inline]
    pub fn solve_line(&mut self, budget: &mut Budget) -> Option<Result<(), usize>> {
        let line = self.queue.pop()?;
        self.effort = self.effort.saturating_add(1);
        let Some(count) = self.examine(line, budget) else { return Some(Err(line)) };
        for index in 0..count {
            let loss = Loss(self.losses.at(index));
            let cell = self.layout.cell_at(line, loss.position());
            self.remove(cell, loss.values(), Cause(line as u32));
        }
        budget.charge(2 * count as u32);
        Some(Ok(()))
    }

    /// Solves lines until none has more to say. The error is a line that cannot fit.
    pub fn propagate(&mut self, budget: &mut Budget) -> Progress<Result<(), usize>> {
        while !budget.is_spent() {
            match self.solve_line(budget) {
                None => return Progress::Done(Ok(())),
                Some(Err(line)) => return Progress::Done(Err(line)),
                Some(Ok(())) => {}
            }
        }
        Progress::Paused
    }
}

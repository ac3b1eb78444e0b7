//! The learned clauses, each watched through two of its candidates.
//!
//! The words start with the head of each candidate's watch list. A clause then has the next link of
//! each of its two watches, its length, its glue, and its literals, the two watched ones first. A link
//! is named by its offset, and clauses start at even offsets, so that a link tells its clause.

use super::super::domains::{Candidate, Domains};
use crate::slices::Slice;

const LENGTH: usize = 2;
const GLUE: usize = 3;
const HEADER: usize = 4;
/// The bit of the glue which says that a clause has served since the last weeding.
const USED: u32 = 1 << 31;

/// That a cell keeps one of some digits.
#[derive(Clone, Copy)]
pub(super) struct Literal(pub(super) u32);

impl Literal {
    #[inline]
    pub(super) const fn new(cell: u16, digits: u16) -> Self {
        Self((cell as u32) << 16 | digits as u32)
    }

    #[inline]
    pub(super) const fn cell(self) -> u16 {
        (self.0 >> 16) as u16
    }

    #[inline]
    pub(super) const fn digits(self) -> u16 {
        self.0 as u16
    }

    /// Those of its digits that are left.
    #[inline]
    fn left(self, masks: &[u16]) -> u16 {
        masks.at(self.cell()) & self.digits()
    }

    #[inline]
    fn is_true(self, masks: &[u16]) -> bool {
        masks.at(self.cell()) & !self.digits() == 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Counts {
    /// The words in use.
    end: usize,
    pub(super) clauses: usize,
    /// The number of clauses at which they are weeded.
    pub(super) most: usize,
}

impl Counts {
    pub(super) const NONE: Self = Self { end: 0, clauses: 0, most: 1000 };
}

pub(super) struct Clauses<'w> {
    words: &'w mut [u32],
    heads: usize,
}

impl<'w> Clauses<'w> {
    pub(super) const fn new(words: &'w mut [u32], area: usize) -> Self {
        Self { words, heads: 16 * area }
    }

    /// Forgets them all.
    pub(super) fn clear(&mut self, counts: &mut Counts) {
        self.words.span_mut(0..self.heads).fill(0);
        (counts.end, counts.clauses) = (self.heads, 0);
    }

    /// Whether the longest clause might not fit.
    pub(super) const fn is_full(&self, counts: &Counts) -> bool {
        counts.end + self.heads > self.words.len()
    }

    #[inline]
    pub(super) fn length(&self, clause: u32) -> usize {
        self.words.at(clause as usize + LENGTH) as usize
    }

    #[inline]
    pub(super) fn literal(&self, clause: u32, place: usize) -> Literal {
        Literal(self.words.at(clause as usize + HEADER + place))
    }

    #[inline]
    pub(super) fn literals(&self, clause: u32) -> impl Iterator<Item = Literal> {
        let first = clause as usize + HEADER;
        let length = self.words.at(clause as usize + LENGTH) as usize;
        self.words.span(first..first + length).iter().map(|&word| Literal(word))
    }

    /// Notes that `clause` has explained something.
    pub(super) fn mark_used(&mut self, clause: u32) {
        self.words.update(clause as usize + GLUE, |glue| *glue |= USED);
    }

    /// Adds a clause of two or more `literals`, and watches these `digits` of the first two. Its `glue`
    /// is the number of guesses that it ties together, or 0 if it must stay.
    pub(super) fn add(
        &mut self,
        counts: &mut Counts,
        literals: &[u32],
        digits: [usize; 2],
        glue: u32,
    ) -> u32 {
        let clause = counts.end;
        self.words.span_mut(clause + HEADER..clause + HEADER + literals.len()).copy_from(literals);
        self.close(counts, literals.len(), digits, glue | USED);
        clause as u32
    }

    /// Makes a clause of the literals that have been written after the last.
    fn close(&mut self, counts: &mut Counts, length: usize, digits: [usize; 2], glue: u32) {
        let clause = counts.end;
        self.words.put(clause + LENGTH, length as u32);
        self.words.put(clause + GLUE, glue);
        for (link, digit) in (clause..).zip(digits) {
            self.watch(link, Literal(self.words.at(link + HEADER)).cell(), digit);
        }
        counts.end += (HEADER + length).next_multiple_of(2);
        counts.clauses += 1;
    }

    #[inline]
    fn watch(&mut self, link: usize, cell: u16, digit: usize) {
        let head = 16 * usize::from(cell) + digit;
        self.words.put(link, self.words.at(head));
        self.words.put(head, link as u32);
    }

    /// Tells the clauses that watch `lost` that it is gone. One that has a single hope left enforces it, and
    /// tells `narrowed` of itself and of the removals before. Returns the clauses visited, or a broken one.
    #[inline]
    pub(super) fn hear<const BLOCKS: usize>(
        &mut self,
        lost: Candidate,
        domains: &mut Domains<'_, BLOCKS>,
        mut narrowed: impl FnMut(&Domains<'_, BLOCKS>, u32, u16),
    ) -> Result<u32, u32> {
        let (mut before, mut visits) = (16 * usize::from(lost.cell()) + lost.digit(), 0);
        while let link @ 1.. = self.words.at(before) as usize {
            visits += 1;
            let other = Literal(self.words.at((link ^ 1) + HEADER));
            if other.is_true(domains.masks) {
                before = link;
            } else if let Some(hope) = self.find_hope(link, domains.masks) {
                self.words.put(before, self.words.at(link));
                self.watch(link, hope.cell(), hope.left(domains.masks).trailing_zeros() as usize);
            } else {
                let (clause, start) = (link as u32 & !1, domains.counts.removals);
                domains.keep(other.cell(), other.digits()).ok_or(clause)?;
                narrowed(domains, clause, start);
                before = link;
            }
        }
        Ok(visits)
    }

    /// A literal that may yet hold, which it moves to the place that `link` watches.
    #[inline]
    fn find_hope(&mut self, link: usize, masks: &[u16]) -> Option<Literal> {
        let own = Literal(self.words.at(link + HEADER));
        if own.left(masks) != 0 {
            return Some(own);
        }
        let (first, length) = ((link & !1) + HEADER, self.words.at((link & !1) + LENGTH) as usize);
        let mut rest = self.words.span_mut(first + 2..first + length).iter_mut();
        let found = rest.find(|word| Literal(**word).left(masks) != 0)?;
        let hope = core::mem::replace(found, own.0);
        self.words.put(link + HEADER, hope);
        Some(Literal(hope))
    }

    /// The lower it is, the more a clause is worth.
    fn rank(&self, clause: usize) -> usize {
        let glue = self.words.at(clause + GLUE);
        ((2 * (glue & !USED) as usize) >> u32::from(glue & USED != 0)).min(63)
    }

    fn after(&self, clause: usize) -> usize {
        clause + (HEADER + self.words.at(clause + LENGTH) as usize).next_multiple_of(2)
    }

    /// Drops the worse half, the older first, and all that the `root` candidates have settled.
    pub(super) fn weed(&mut self, counts: &mut Counts, root: &[u16]) {
        let (Counts { end, clauses, .. }, mut sizes) = (*counts, [0; 64]);
        let mut clause = self.heads;
        while clause < end {
            sizes.update(self.rank(clause), |size| *size += 1);
            clause = self.after(clause);
        }
        let mut unwanted = clauses / 2;
        for size in sizes.iter_mut().skip(1).rev() {
            *size = unwanted.min(*size);
            unwanted -= *size;
        }
        self.clear(counts);
        let mut next = self.heads;
        while next < end {
            (clause, next) = (next, self.after(next));
            match sizes.get_mut(self.rank(clause)) {
                Some(doomed @ 1..) if self.rank(clause) > 0 => *doomed -= 1,
                _ if self.literals(clause as u32).any(|literal| literal.is_true(root)) => {}
                _ => self.move_down(clause, counts, root),
            }
        }
    }

    /// Makes `clause` the last, without its false literals. Two are left, or it would have narrowed.
    fn move_down(&mut self, clause: usize, counts: &mut Counts, root: &[u16]) {
        let (glue, first) = (self.words.at(clause + GLUE) & !USED, counts.end + HEADER);
        let mut length = 0;
        for place in 0..self.words.at(clause + LENGTH) as usize {
            let literal = Literal(self.words.at(clause + HEADER + place));
            self.words.put(first + length, Literal::new(literal.cell(), literal.left(root)).0);
            length += usize::from(literal.left(root) != 0);
        }
        let digits = [first, first + 1].map(|at| self.words.at(at).trailing_zeros() as usize);
        self.close(counts, length, digits, glue);
    }
}

//! Finding constraints by their place, although they are stored one after another.

use super::trail::MOST_CONSTRAINTS;
use crate::sudoku::cursor::Cursor;
use crate::sudoku::{Constraint, Rules, View};

/// So many of the first constraints are kept on the stack, where there is plenty of it.
const KEPT: usize = if cfg!(target_os = "none") { 0 } else { 1024 };

/// The constraints that one piece of work passes.
const STRIDE: usize = 12;

/// Where the reading has got to. It outlasts a slice of work.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bookmark {
    cursor: Cursor,
    next: usize,
}

impl Bookmark {
    pub(super) const START: Self = Self { cursor: Cursor::START, next: 0 };
}

pub(super) struct Finder<'a> {
    rules: Rules<'a>,
    clues: &'a [u8],
    bookmark: Bookmark,
    /// At the last constraint that was asked for, which the next slice is likely to want again.
    pub(super) last: Bookmark,
    first: heapless::Vec<Constraint<'a>, KEPT>,
    /// A search asks for the same one or two again and again.
    recent: [Option<(usize, Constraint<'a>)>; 2],
}

impl<'a> Finder<'a> {
    #[inline(always)]
    pub(super) fn new(&View { rules, clues, .. }: &View<'a>, bookmark: &Bookmark) -> Self {
        Self {
            rules,
            clues,
            last: *bookmark,
            bookmark: *bookmark,
            first: heapless::Vec::new(),
            recent: [None; 2],
        }
    }

    #[inline]
    pub(super) fn get(&mut self, index: usize) -> Option<Constraint<'a>> {
        self.first.get(index).copied().or_else(|| self.read(index))
    }

    /// Passes a few constraints on the way to that at `index`, and says whether it is now at hand.
    pub(super) fn approach(&mut self, index: usize) -> bool {
        let is_recent = self.recent.iter().flatten().any(|it| it.0 == index);
        if cfg!(not(target_os = "none")) || is_recent || index == self.bookmark.next {
            return true;
        }
        let from = if index < self.bookmark.next { 0 } else { self.bookmark.next };
        self.recent = [None; 2];
        self.read(index.min(from + STRIDE)).is_none()
    }

    #[inline(never)]
    fn read(&mut self, index: usize) -> Option<Constraint<'a>> {
        if let Some(&(_, found)) = self.recent.iter().flatten().find(|it| it.0 == index) {
            return Some(found);
        }
        let (rules, clues, mark) = (self.rules, self.clues, &mut self.bookmark);
        if index < mark.next || !self.first.is_full() && mark.next != self.first.len() {
            *mark = Bookmark::START;
        }
        loop {
            let (place, is_kept) =
                (mark.next, mark.next == self.first.len() && !self.first.is_full());
            if place == index && !is_kept {
                self.last = *mark;
            }
            mark.next += 1;
            if place < index && !is_kept {
                mark.cursor.skip(rules, clues);
                continue;
            }
            let found = mark.cursor.next(rules, clues).filter(|_| place < MOST_CONSTRAINTS)?;
            if is_kept {
                self.first.push(found).ok()?;
            }
            if place == index {
                let [last, _] = self.recent;
                self.recent = [Some((index, found)), last];
                return Some(found);
            }
        }
    }
}

//! Finding constraints by their place, although they are stored one after another.

use super::trail::MOST_CONSTRAINTS;
use crate::sudoku::cursor::Cursor;
use crate::sudoku::{Constraint, View};

/// So many of the first constraints are kept on the stack, where there is plenty of it.
const KEPT: usize = if cfg!(target_os = "none") { 0 } else { 1024 };

/// Where the reading has got to. It outlasts a slice of work.
#[derive(Clone, Debug)]
pub(super) struct Bookmark {
    cursor: Cursor,
    next: usize,
}

impl Bookmark {
    pub(super) const START: Self = Self { cursor: Cursor::START, next: 0 };
}

pub(super) struct Finder<'a> {
    view: View<'a>,
    pub(super) bookmark: Bookmark,
    first: heapless::Vec<Constraint<'a>, KEPT>,
    /// A search asks for the same one or two again and again.
    recent: [Option<(usize, Constraint<'a>)>; 2],
}

impl<'a> Finder<'a> {
    #[inline(always)]
    pub(super) const fn new(view: View<'a>, bookmark: Bookmark) -> Self {
        Self { view, bookmark, first: heapless::Vec::new(), recent: [None; 2] }
    }

    #[inline]
    pub(super) fn get(&mut self, index: usize) -> Option<Constraint<'a>> {
        self.first.get(index).copied().or_else(|| self.read(index))
    }

    #[inline(never)]
    fn read(&mut self, index: usize) -> Option<Constraint<'a>> {
        if let Some(&(_, found)) = self.recent.iter().flatten().find(|it| it.0 == index) {
            return Some(found);
        }
        let (View { rules, clues, .. }, mark) = (self.view, &mut self.bookmark);
        if index < mark.next || !self.first.is_full() && mark.next != self.first.len() {
            *mark = Bookmark::START;
        }
        loop {
            let (place, is_kept) =
                (mark.next, mark.next == self.first.len() && !self.first.is_full());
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

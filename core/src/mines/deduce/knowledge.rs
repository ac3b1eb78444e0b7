//! What is known of each cell, and which clues deserve another look.

use super::comparison::Comparison;
use crate::arena::OutOfWorkspace;
use crate::mines::areas::Areas;
use crate::mines::board::{BoardRules, Cells};
use crate::mines::rules::HIDDEN;
use crate::mines::view::{Square, View};
use crate::slices::Slice;
use crate::{Arena, Budget};

/// The parts of a cell's word.
pub(in crate::mines) mod mark {
    /// Proved to be a mine.
    pub const MINE: u32 = 1;
    /// Proved not to be one. Open cells and holes are.
    pub const SAFE: u32 = 1 << 1;
    pub const KNOWN: u32 = MINE | SAFE;
    pub const OPEN: u32 = 1 << 2;
    /// An open cell whose number may still tell something.
    pub const CLUE: u32 = 1 << 3;
    /// Waits to be looked at alone.
    pub const QUEUED: u32 = 1 << 4;
    /// Waits to be compared with the clues around it.
    pub const FRESH: u32 = 1 << 5;
    /// For a hint: this number, or the limits through this cell, are left out of the argument.
    pub const MUTED: u32 = 1 << 6;
    /// Waits in the queue for a look at the limits through it.
    pub const CHANGED: u32 = 1 << 7;
    /// For the generator: the cell must stay as it is.
    pub const PINNED: u32 = 1 << 8;
    /// For the generator: a limit through this cell may be broken.
    pub const SUSPECT: u32 = 1 << 9;
    /// For the generator: a mine lies here.
    pub const LAID: u32 = 1 << 10;
    /// For the generator: the cell has been flipped on trial.
    pub const MOVED: u32 = MUTED;
    /// Eight bits hold the number shown. The generator keeps none.
    pub const SHOWN_SHIFT: u32 = 8;
    /// The upper half is the next cell of the queue or, during a count, the cell's group.
    pub const LINK_SHIFT: u32 = 16;
}
use mark::*;

const END: u16 = u16::MAX;

/// The cells that carry the mark `MARK`, taken in turn around the board.
#[derive(Clone, Copy, Default)]
pub(in crate::mines) struct Marked<const MARK: u32> {
    count: u16,
    cursor: usize,
}

impl<const MARK: u32> Marked<MARK> {
    #[inline]
    pub fn insert(&mut self, marks: &mut [u32], cell: u16) {
        marks.update(cell, |word| {
            self.count += u16::from(*word & MARK == 0);
            *word |= MARK;
        });
    }

    pub const fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn take(&mut self, marks: &mut [u32], budget: &mut Budget) -> Option<u16> {
        self.count = self.count.checked_sub(1)?;
        self.cursor = find_from(marks, self.cursor, MARK, budget)?;
        marks.update(self.cursor, |word| *word &= !MARK);
        Some(self.cursor as u16)
    }
}

/// The first cell with `mark` from `start` on, going round at the end.
pub(in crate::mines) fn find_from(
    marks: &[u32],
    start: usize,
    mark: u32,
    budget: &mut Budget,
) -> Option<usize> {
    let mut find = |marks: &[u32]| {
        let found = marks.iter().position(|word| word & mark != 0);
        budget.charge(1 + found.unwrap_or(marks.len()) as u32 / 16);
        found
    };
    find(marks.span(start..marks.len())).map(|skipped| start + skipped).or_else(|| find(marks))
}

pub(in crate::mines) struct Knowledge<'w> {
    pub board: BoardRules<'w>,
    /// A word for each cell.
    pub marks: &'w mut [u32],
    pub state: &'w mut Summary,
}

/// What [`Knowledge`] keeps outside the arena, from one step to the next.
#[derive(Default)]
pub(in crate::mines) struct Summary {
    /// The cells not proved either way.
    pub unknown: u16,
    /// The mines among them.
    pub mines_left: i32,
    /// Whether the clues have been found to clash.
    pub contradictory: bool,
    /// The first cell proved safe since this was last cleared.
    pub first_safe: Option<u16>,
    /// The set of limits left out of the argument.
    pub muted_limits: u64,
    /// For the generator, the puzzle's salt: safe cells then open at once, by the `LAID` marks.
    pub oracle: Option<u32>,
    queue: u16,
    /// The changed cell whose limits are being applied.
    pub(super) changed: Option<(u16, Areas)>,
    pub(super) fresh: Marked<FRESH>,
    /// One that a slice has cut short.
    pub(super) comparison: Option<Comparison>,
}

impl<'w> Knowledge<'w> {
    pub fn resume<'m: 'w>(
        board: &BoardRules<'w>,
        state: &'w mut Summary,
        arena: &mut Arena<'m>,
    ) -> Result<Self, OutOfWorkspace> {
        Ok(Self { board: *board, marks: arena.take(board.size.area())?, state })
    }

    /// Becomes a copy of `other`, in which nothing may be queued.
    pub fn copy(&mut self, other: &Knowledge<'_>) {
        self.marks.copy_from(other.marks);
        *self.state = Summary { first_safe: None, comparison: None, ..*other.state };
    }

    /// Forgets everything but the marks in `kept`, and the holes.
    pub fn forget(&mut self, kept: u32) {
        self.reset(kept);
        for cell in 0..if self.board.rules.has_holes { self.board.area() } else { 0 } {
            if self.board.is_hole(cell) {
                self.set(cell, SAFE);
                self.state.unknown -= 1;
            }
        }
    }

    fn reset(&mut self, kept: u32) {
        let state = &mut *self.state;
        (state.unknown, state.mines_left) = (self.board.area(), self.board.mines.into());
        (state.contradictory, state.first_safe) = (false, None);
        (state.queue, state.changed) = (END, None);
        (state.fresh, state.comparison) = (Marked::default(), None);
        self.marks.iter_mut().for_each(|word| *word &= kept);
    }

    /// Starts from the numbers in `view`. Flags count for nothing.
    pub fn load(&mut self, view: View<'_>, kept: u32) {
        self.reset(kept);
        let has_limits = self.board.rules.has_limits();
        for (cell, &square) in view.squares.iter().enumerate().rev() {
            let cell = cell as u16;
            if has_limits && !self.has(cell, MUTED) {
                self.wake_limits(cell);
            }
            if let Some(shown) = square.shown() {
                self.state.unknown -= 1;
                self.show(cell, shown);
            } else if square == Square::HOLE {
                self.state.unknown -= 1;
                self.set(cell, SAFE);
            }
        }
    }

    /// Adds the number in a cell that is already counted as safe.
    #[inline]
    pub fn show(&mut self, cell: u16, shown: u8) {
        let muted = if shown == HIDDEN { MUTED } else { 0 };
        self.set(cell, SAFE | OPEN | muted | u32::from(shown) << SHOWN_SHIFT);
        // Other clues take part only in a count.
        if self.state.oracle.is_some() || !self.has(cell, MUTED) && self.board.rules.has_sums() {
            self.set(cell, CLUE);
            self.enqueue(cell);
        }
    }

    /// The number in an open cell.
    #[inline]
    pub fn shown(&self, cell: u16) -> u8 {
        (self.marks.at(cell) >> SHOWN_SHIFT) as u8
    }

    /// Whether `cell` is a mine, if that is known.
    pub fn is_mine(&self, cell: u16) -> Option<bool> {
        self.has(cell, KNOWN).then(|| self.has(cell, MINE))
    }

    /// Adds the numbers that have appeared in `view`.
    pub fn read_news(&mut self, view: View<'_>) {
        for (cell, square) in (0..self.board.area()).zip(view.squares) {
            if let Some(shown) = square.shown().filter(|_| !self.has(cell, OPEN)) {
                if !self.has(cell, KNOWN) {
                    self.decide(cell, false);
                }
                self.show(cell, shown);
            }
        }
        self.state.first_safe = None;
    }

    /// Records what `cell` is, unless that is known.
    pub fn decide(&mut self, cell: u16, mine: bool) {
        if self.has(cell, KNOWN) {
            self.state.contradictory |= self.has(cell, MINE) != mine;
            return;
        }
        self.state.unknown = self.state.unknown.saturating_sub(1);
        if mine {
            self.set(cell, MINE);
            self.state.mines_left -= 1;
        } else if self.state.oracle.is_some() {
            self.show(cell, 0);
        } else {
            self.set(cell, SAFE);
            self.state.first_safe.get_or_insert(cell);
        }
        self.wake(cell, CLUE);
    }

    /// Takes back what was known of `cell`, whose content has changed.
    pub fn reconsider(&mut self, cell: u16) {
        self.state.unknown += u16::from(self.has(cell, KNOWN));
        self.state.mines_left += i32::from(self.has(cell, MINE));
        self.unset(cell, KNOWN | OPEN | CLUE);
        self.wake(cell, OPEN);
    }

    /// Queues the limits through `cell`, and those of its watchers that have `mark`.
    #[inline]
    fn wake(&mut self, cell: u16, mark: u32) {
        for &watcher in self.board.watchers(cell, &mut Cells::new()) {
            if self.has(watcher, mark) {
                self.set(watcher, CLUE);
                self.enqueue(watcher);
            }
        }
        self.wake_limits(cell);
    }

    /// Queues the limits through `cell`.
    #[inline]
    pub fn wake_limits(&mut self, cell: u16) {
        if self.board.rules.has_limits() {
            self.set(cell, CHANGED);
            self.enqueue(cell);
        }
    }

    #[inline]
    fn enqueue(&mut self, cell: u16) {
        if !self.has(cell, QUEUED) {
            self.set(cell, QUEUED);
            self.set_link(cell, self.state.queue);
            self.state.queue = cell;
        }
    }

    #[inline]
    pub(super) fn dequeue(&mut self) -> Option<u16> {
        let cell = Some(self.state.queue).filter(|&cell| usize::from(cell) < self.marks.len())?;
        self.state.queue = self.link(cell);
        self.unset(cell, QUEUED);
        Some(cell)
    }

    /// Whether `cell` has any of `marks`.
    #[inline]
    pub fn has(&self, cell: u16, marks: u32) -> bool {
        self.marks.at(cell) & marks != 0
    }

    #[inline]
    pub fn set(&mut self, cell: u16, marks: u32) {
        self.marks.update(cell, |word| *word |= marks);
    }

    #[inline]
    pub fn unset(&mut self, cell: u16, marks: u32) {
        self.marks.update(cell, |word| *word &= !marks);
    }

    #[inline]
    pub fn toggle(&mut self, cell: u16, marks: u32) {
        self.marks.update(cell, |word| *word ^= marks);
    }

    /// After a count: whether `cell` is unknown and under some clue or limit.
    #[inline]
    pub fn is_frontier(&self, cell: u16) -> bool {
        !self.has(cell, KNOWN) && self.link(cell) != 0
    }

    #[inline]
    pub fn link(&self, cell: u16) -> u16 {
        (self.marks.at(cell) >> LINK_SHIFT) as u16
    }

    #[inline]
    pub fn set_link(&mut self, cell: u16, link: u16) {
        self.marks.update(cell, |word| *word = *word & 0xffff | u32::from(link) << LINK_SHIFT);
    }
}

//! A vector that lies in an arena, length and all.

use core::ops::Deref;

use crate::slices::Slice;

/// It holds junk until it is first cleared.
pub(super) struct Stack<'w, T> {
    length: &'w mut u32,
    items: &'w mut [T],
}

impl<'w, T: Copy> Stack<'w, T> {
    pub(super) const fn new(length: &'w mut u32, items: &'w mut [T]) -> Self {
        Self { length, items }
    }

    pub(super) fn clear(&mut self) {
        *self.length = 0;
    }

    pub(super) fn push(&mut self, item: T) {
        self.items.put(*self.length as usize, item);
        *self.length += 1;
    }

    /// What has been popped, latest first, and then junk.
    pub(super) fn popped(&self) -> &[T] {
        self.items.span(*self.length as usize..self.items.len())
    }

    /// Takes back the last `count` pops.
    pub(super) fn unpop(&mut self, count: u32) {
        *self.length += count;
    }

    pub(super) fn pop(&mut self) -> Option<T> {
        *self.length = self.length.checked_sub(1)?;
        self.items.get(*self.length as usize).copied()
    }
}

impl<T> Deref for Stack<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.items.span(0..*self.length as usize)
    }
}

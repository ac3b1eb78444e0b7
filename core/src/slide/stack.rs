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

//! A vector that lies in an arena, length and all.

use core::ops::Deref;

use bytemuck::Pod;

use crate::Arena;
use crate::arena::OutOfWorkspace;
use crate::slices::Slice;

/// It holds junk until it is first cleared.
pub(super) struct Stack<'w, T> {
    length: &'w mut usize,
    items: &'w mut [T],
}

impl<'w, T: Pod> Stack<'w, T> {
    pub(super) fn carve(arena: &mut Arena<'w>, capacity: usize) -> Result<Self, OutOfWorkspace> {
        Ok(Self { length: arena.take_one()?, items: arena.take(capacity)? })
    }

    pub(super) fn clear(&mut self) {
        *self.length = 0;
    }

    pub(super) fn push(&mut self, item: T) {
        self.items.put(*self.length, item);
        *self.length += 1;
    }

    pub(super) fn pop(&mut self) -> Option<T> {
        *self.length = self.length.checked_sub(1)?;
        self.items.get(*self.length).copied()
    }
}

impl<T> Deref for Stack<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.items.span(0..*self.length)
    }
}

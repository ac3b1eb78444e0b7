//! The memory that long work runs in.

use crate::Size;

/// Memory lent to a task. Its contents do not matter, before or after, and any length will do: a
/// task that needs more says so.
///
/// Generating and simple hints take [`words`](Self::words). Odds take more, as the clues get more
/// entangled: 2,000 words count most positions of the expert board, and 100,000 nearly all.
pub struct Workspace<'w> {
    pub(super) words: &'w mut [u32],
}

impl<'w> Workspace<'w> {
    /// A workspace in `words`.
    pub const fn new(words: &'w mut [u32]) -> Self {
        Self { words }
    }

    /// The words that every task needs for a board of `size`.
    pub const fn words(size: Size) -> usize {
        size.area()
    }
}

/// A [`Workspace`] in which to generate the expert board, give hints on it, and count the odds of
/// most of its positions.
pub struct ClassicWorkspace([u32; 2000]);

impl ClassicWorkspace {
    /// All zeros, so a `static` one takes no flash.
    pub const fn new() -> Self {
        Self([0; _])
    }
}

impl Default for ClassicWorkspace {
    fn default() -> Self {
        Self::new()
    }
}

impl<'w> From<&'w mut ClassicWorkspace> for Workspace<'w> {
    fn from(workspace: &'w mut ClassicWorkspace) -> Self {
        Self::new(&mut workspace.0)
    }
}

//! Narrowing that takes too long for one slice of work.

/// Picks the pieces of a narrowing that one call does. Each call goes through them all in the same
/// order, and passes over those that are done and those that must wait.
pub(super) struct Pace {
    met: u16,
    done: u16,
    end: u16,
}

impl Pace {
    /// For so many `pieces` after those that are `done`.
    pub(super) const fn new(done: u16, pieces: u16) -> Self {
        Self { met: 0, done, end: done.saturating_add(pieces) }
    }

    /// Whether to do the next piece.
    pub(super) fn is_due(&mut self) -> bool {
        self.met += 1;
        self.done < self.met && self.met <= self.end
    }

    /// The pieces that are now done, or 0 if none is left.
    pub(super) const fn done(&self) -> u16 {
        if self.met > self.end { self.end } else { 0 }
    }
}

//! The allowance for planning a guess, which cannot pause but can be called off.

use crate::{Budget, Progress};

/// The steps between two looks at whether to stop.
const SLICE: u32 = 1 << 15;

#[derive(Clone, Copy)]
pub(super) struct Allowance<'s> {
    left: u32,
    pub is_late: &'s dyn Fn() -> bool,
}

impl<'s> Allowance<'s> {
    pub fn new(steps: u32, is_late: &'s dyn Fn() -> bool) -> Self {
        Self { left: steps, is_late }
    }

    pub const fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// `None` if nothing is left after `steps`.
    #[inline]
    pub fn spend(&mut self, steps: u32) -> Option<()> {
        let left = self.left.saturating_sub(steps);
        let stops = left / SLICE != self.left / SLICE && (self.is_late)();
        self.left = if stops { 0 } else { left };
        (!self.is_spent()).then_some(())
    }

    /// Runs `work` to its end, unless the allowance ends first.
    pub fn run<T>(&mut self, mut work: impl FnMut(&mut Budget) -> Progress<T>) -> Option<T> {
        while !self.is_spent() {
            let mut slice = Budget::new(SLICE);
            let progress = work(&mut slice);
            self.spend(SLICE - slice.left());
            if let Progress::Done(result) = progress {
                return Some(result);
            }
        }
        None
    }
}

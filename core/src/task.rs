//! Long work that can pause.

/// How much work a [`Task`] may do before it pauses.
///
/// A step is of the order of 100 instructions on a small processor. A task is charged after each
/// piece of work, so it may overdraw by one piece, and any budget above zero makes progress.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Budget {
    left: u32,
    /// What has been charged beyond that, modulo 2^32.
    overdraft: u32,
}

impl Budget {
    /// A budget of `steps`.
    pub const fn new(steps: u32) -> Self {
        Self { left: steps, overdraft: 0 }
    }

    /// A budget for one turn of a firmware's main loop: under each shipped variant, a Cortex-M0
    /// spends it within 160,000 instructions.
    pub const fn slice() -> Self {
        Self::new(300)
    }

    /// The steps not yet spent.
    #[inline]
    pub const fn left(&self) -> u32 {
        self.left
    }

    /// Whether the task must pause.
    #[inline]
    pub const fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// Pays for work done.
    #[inline]
    pub const fn charge(&mut self, steps: u32) {
        match self.left.checked_sub(steps) {
            Some(left) => self.left = left,
            None => {
                (self.left, self.overdraft) = (0, self.overdraft.wrapping_add(steps - self.left))
            }
        }
    }

    /// Does `work`, and also returns all that it was charged, overdraft included. The sum of that
    /// over a job does not depend on the slices, so it can measure the job's effort.
    #[inline]
    pub(crate) fn measure<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, u32) {
        let before = self.left.wrapping_sub(self.overdraft);
        (work(self), before.wrapping_sub(self.left.wrapping_sub(self.overdraft)))
    }
}

/// Whether a [`Task`] finished within its budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Progress<T> {
    /// It finished, with this result.
    Done(T),
    /// The budget ran out. Advance it again to go on.
    Paused,
}

impl<T> Progress<T> {
    /// The result, if there is one yet.
    pub fn done(self) -> Option<T> {
        match self {
            Self::Done(result) => Some(result),
            Self::Paused => None,
        }
    }

    /// Converts the result, if there is one yet.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Progress<U> {
        match self {
            Self::Done(result) => Progress::Done(convert(result)),
            Self::Paused => Progress::Paused,
        }
    }
}

/// The result of an inner task; if that paused, the enclosing function pauses too.
macro_rules! done {
    ($progress:expr) => {
        match $progress {
            $crate::Progress::Done(result) => result,
            $crate::Progress::Paused => return $crate::Progress::Paused,
        }
    };
}
pub(crate) use done;

/// Search, generation or other work that may take long.
///
/// How the budget is sliced never changes the result. To cancel a task, drop it.
pub trait Task {
    /// What the work yields.
    type Output;

    /// Works until it is done or `budget` is spent.
    fn advance(&mut self, budget: &mut Budget) -> Progress<Self::Output>;

    /// Works until it is done, however long that takes.
    fn finish(&mut self) -> Self::Output {
        loop {
            if let Progress::Done(result) = self.advance(&mut Budget::new(u32::MAX)) {
                return result;
            }
        }
    }
}

#[test]
fn an_overdraft_is_measured() {
    let mut budget = Budget::new(10);
    let charged = [4, 9, 5].map(|steps| budget.measure(|budget| budget.charge(steps)).1);
    assert_eq!((charged, budget.left()), ([4, 9, 5], 0));
}

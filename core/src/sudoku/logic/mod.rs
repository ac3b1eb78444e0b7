//! What a constraint can demand of its digits.
//!
//! Each function here encodes one logic, for [`RulesBuilder::kind`](super::RulesBuilder::kind): a
//! tag, and then a table. Its file also holds all that the referee, the solver, the generator and the
//! hints know of it.

mod cage;
mod combinations;
mod digits;
mod distinct;
mod machine;
mod relation;
mod sandwich;
mod sets;
mod sum;

use core::fmt::{Display, Formatter, Result};

pub use self::cage::cage;
pub(super) use self::combinations::Combinations;
pub use self::digits::digits;
pub use self::distinct::distinct;
pub use self::machine::{MAX_STATES, machine};
pub(super) use self::relation::Relation;
pub use self::relation::relation;
pub use self::sandwich::sandwich;
pub(super) use self::sets::narrow_to_sets;
pub use self::sets::sets;
pub use self::sum::sum;
pub(super) use self::sum::within_slack;
use super::MAX_SIDE;
use super::digits::{bit, repeated};
use crate::slices::Slice;

/// The list of logics. It evaluates `$body` with that of `$demand`, if there is one. Unless `$full`,
/// it links only those that can be plain.
macro_rules! dispatch {
    ($demand:ident, $full:expr, |$logic:ident| $body:expr) => {
        dispatch!($demand, $full, $logic, $body;
            distinct::Distinct, digits::Limit, relation::Relation, sum::Sum, cage::Cage, sets::Sets,
            machine::Machine, sandwich::Sandwich)
    };
    ($demand:ident, $full:expr, $logic:ident, $body:expr; $($file:ident::$name:ident),*) => {
        $(if ($full || $file::$name::CAN_BE_PLAIN) && $demand.tag == $file::$name::TAG {
            let $logic = $file::$name($demand);
            Some($body)
        } else)* {
            None
        }
    };
}

/// The most cells whose digits can all differ.
pub(super) const MAX_DISTINCT: usize = MAX_SIDE as usize;

/// What one constraint demands: the logic of its kind, with its own cells and value.
#[derive(Clone, Copy)]
pub(super) struct Demand<'a> {
    pub(super) tag: u8,
    pub(super) table: &'a [u8],
    pub(super) side: u8,
    pub(super) cells: &'a [u8],
    pub(super) value: i32,
    /// Whether it stands for the lack of a mark, and so demands the opposite.
    pub(super) is_absence: bool,
}

/// The digits of a constraint's cells in order, with 0 for an empty one.
pub(super) trait Filling: Iterator<Item = u8> + Clone {}

impl<T: Iterator<Item = u8> + Clone> Filling for T {}

/// A [`Demand`], read as one logic.
///
/// Digits satisfy it if they differ where it [is distinct](Self::is_distinct), if each
/// [fits](Self::fits), and if together they [may hold](Self::may_hold).
trait Logic<'a>: Copy {
    /// Its code in the tables, which is for ever.
    const TAG: u8;
    /// Whether [`is_plain`](Self::is_plain) is ever true.
    const CAN_BE_PLAIN: bool = false;

    /// Whether the table is well formed. No other method is called unless it is.
    fn is_sound(self) -> bool;

    /// Whether it only makes cells differ or limits their digits.
    fn is_plain(self) -> bool {
        Self::CAN_BE_PLAIN
    }

    /// Whether a cell may be named twice, as when a line closes into a ring.
    fn may_repeat_cells(self) -> bool {
        false
    }

    /// Whether no digit may repeat.
    fn is_distinct(self) -> bool {
        false
    }

    /// Whether a digit suits those before and after it, which are 0 where there is none.
    fn fits(self, _before: u8, _digit: u8, _after: u8) -> bool {
        true
    }

    /// Whether the value is within reach, as far as a glance can tell. It is exact once no cell is empty.
    fn may_hold(self, _digits: impl Filling) -> bool {
        true
    }

    /// The number that a clue on these digits shows.
    fn value(self, _digits: impl Filling) -> Option<i32> {
        Some(0)
    }

    /// Whether these digits may be the start of a clue of about `_wanted` cells.
    fn may_grow(self, mut digits: impl Filling, _wanted: usize) -> bool {
        digits.try_fold(0, |before, digit| self.fits(before, digit, 0).then_some(digit)).is_some()
    }

    /// Removes from the candidates of its cells some that no filling uses. Returns the digits that
    /// must be among the cells, or `None` if it cannot hold, as it must where fixed digits break it.
    fn narrow(self, masks: &mut [u16]) -> Option<u16>;

    /// How the solver enforces it.
    fn form(self) -> Form<'a> {
        Form::Narrowing
    }

    /// The steps of a budget that narrowing takes.
    fn cost(self) -> u32 {
        300
    }

    /// Says in a sentence why the constraint called `name` narrows the candidates `_masks`.
    fn explain(self, name: &dyn Display, _masks: &[u16], f: &mut Formatter<'_>) -> Result {
        write!(f, "The {name} rules out some of its candidates.")
    }
}

/// How the solver enforces a demand, beyond making its cells differ if it is distinct.
pub(super) enum Form<'a> {
    Nothing,
    /// By leaving its cells only these digits.
    Domain(u16),
    /// By arc consistency between each cell and the next.
    Arcs(Relation<'a>),
    /// As a linear equation, from which others may follow.
    Linear(sum::Sum<'a>),
    /// By filtering a list of sets.
    Sets(sets::Sets<'a>),
    /// By [narrowing](Logic::narrow) whenever one of its cells changes, which serves any logic.
    Narrowing,
}

/// These are the methods of its [`Logic`], unless they say otherwise.
impl Demand<'_> {
    /// `None` if the logic is unknown. Unless `FULL`, it must be plain to be known.
    pub(super) fn is_sound<const FULL: bool>(&self) -> Option<bool> {
        let is_sound = dispatch!(self, FULL, |logic| logic.is_sound())?;
        (FULL || !is_sound || self.is_plain()).then_some(is_sound)
    }

    pub(super) fn is_plain(&self) -> bool {
        dispatch!(self, false, |logic| logic.is_plain()) == Some(true)
    }

    pub(super) fn may_repeat_cells(&self) -> bool {
        dispatch!(self, true, |logic| logic.may_repeat_cells()) == Some(true)
    }

    pub(super) fn is_distinct(&self) -> bool {
        dispatch!(self, true, |logic| logic.is_distinct()) == Some(true)
    }

    /// Hands `visit` each filled cell that plainly breaks it. `digit` gives 0 for an empty cell.
    /// When no cell is empty, none is visited exactly if it holds.
    pub(super) fn offenders<const FULL: bool>(
        &self,
        digit: &dyn Fn(u8) -> u8,
        visit: &mut dyn FnMut(u8),
    ) {
        let digits = self.cells.iter().map(|&cell| digit(cell));
        let repeated = self.repeated(digits.clone());
        let is_hopeless = FULL
            && repeated == 0
            && dispatch!(self, FULL, |logic| logic.may_hold(digits)) == Some(false);
        let mut before = 0;
        for (position, &cell) in self.cells.iter().enumerate() {
            let here = digit(cell);
            let after = self.cells.get(position + 1).map_or(0, |&next| digit(next));
            let fits = || dispatch!(self, FULL, |logic| logic.fits(before, here, after));
            if here != 0 && (is_hopeless || repeated & bit(here) != 0 || fits() == Some(false)) {
                visit(cell);
            }
            before = here;
        }
    }

    /// Whether it holds in a full `grid`.
    pub(super) fn holds_in(&self, grid: &[u8]) -> bool {
        let mut holds = true;
        self.offenders::<true>(&|cell| grid.at(cell), &mut |_| holds = false);
        holds
    }

    pub(super) fn value_in(&self, grid: &[u8]) -> Option<i32> {
        dispatch!(self, true, |logic| logic.value(self.filling(grid)))?
    }

    pub(super) fn may_grow_in(&self, grid: &[u8], wanted: usize) -> bool {
        let may_grow = dispatch!(self, true, |logic| logic.may_grow(self.filling(grid), wanted));
        may_grow == Some(true) && self.repeated(self.filling(grid)) == 0
    }

    pub(super) fn narrow(&self, masks: &mut [u16]) -> Option<u16> {
        dispatch!(self, true, |logic| logic.narrow(masks))?
    }

    pub(super) fn form<const FULL: bool>(&self) -> Form<'_> {
        dispatch!(self, FULL, |logic| logic.form()).unwrap_or(Form::Nothing)
    }

    pub(super) fn cost(&self) -> u32 {
        dispatch!(self, true, |logic| logic.cost()).unwrap_or(0)
    }

    pub(super) fn explain(&self, name: &dyn Display, masks: &[u16], f: &mut Formatter) -> Result {
        dispatch!(self, true, |logic| logic.explain(name, masks, f)).unwrap_or(Ok(()))
    }

    /// Whether its digits simply add up to its value.
    pub(super) fn is_total(&self) -> bool {
        matches!(self.form::<true>(), Form::Linear(sum) if sum.weights().all(|weight| weight == 1))
    }

    fn filling(&self, grid: &[u8]) -> impl Filling {
        self.cells.iter().map(|&cell| grid.at(cell))
    }

    fn repeated(&self, digits: impl Filling) -> u16 {
        if self.is_distinct() { repeated(digits) } else { 0 }
    }

    /// The 16-bit number at `index` in the table.
    #[inline]
    fn word(&self, index: usize) -> u16 {
        u16::from_le_bytes(self.table.as_chunks().0.at(index))
    }
}

/// Whether two digits from 1 to `side`, in this order, satisfy the logic that `encoding` holds.
pub fn relates(encoding: &[u8], side: u8, digits: [u8; 2]) -> bool {
    let Some((&tag, table)) = encoding.split_first() else { return false };
    let demand = Demand { tag, table, side, cells: &[0, 1], value: 0, is_absence: false };
    side <= MAX_SIDE
        && digits.iter().all(|digit| (1..=side).contains(digit))
        && demand.is_sound::<true>() == Some(true)
        && demand.holds_in(&digits)
}

fn encode(tag: u8, table: impl IntoIterator<Item = u8>) -> impl Iterator<Item = u8> {
    [tag].into_iter().chain(table)
}

/// Leaves only `allowed` in `mask`, and fails if that is nothing.
fn keep(mask: &mut u16, allowed: u16) -> Option<()> {
    *mask &= allowed;
    (*mask != 0).then_some(())
}

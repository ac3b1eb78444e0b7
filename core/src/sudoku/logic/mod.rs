//! What a constraint can demand of its digits.
//!
//! Each function here encodes one logic, for [`RulesBuilder::kind`](super::RulesBuilder::kind): a
//! tag, and then a table. Its file also holds all that the referee, the solver, the generator and the
//! hints know of it.

mod cage;
mod combinations;
mod connected;
mod count;
mod demand;
mod digits;
mod distinct;
mod either;
mod encoding;
mod machine;
mod pace;
mod partition;
mod relation;
#[cfg(not(target_os = "none"))]
mod relax;
mod same;
mod sandwich;
mod sets;
mod sum;
mod table;
mod tally;
mod variety;

pub use self::cage::cage;
pub(super) use self::combinations::Combinations;
pub use self::connected::connected;
pub use self::count::count;
pub(super) use self::demand::Demand;
pub use self::digits::digits;
pub use self::distinct::distinct;
pub use self::either::{Part, either};
pub use self::encoding::{is_one_way, relates};
pub use self::machine::{MAX_STATES, machine};
pub use self::partition::{MAX_PARTITIONED, partition};
#[cfg(not(target_os = "none"))]
pub(super) use self::partition::{OPEN, WALL, linked_labels};
pub(super) use self::relation::Relation;
pub use self::relation::relation;
#[cfg(not(target_os = "none"))]
pub(super) use self::relax::Relaxation;
pub use self::same::same;
pub use self::sandwich::sandwich;
pub(super) use self::sets::narrow_to_sets;
pub use self::sets::sets;
pub use self::sum::sum;
pub(super) use self::sum::within_slack;
pub(super) use self::table::Logics;
pub use self::tally::tally;
pub use self::variety::variety;
use super::MAX_DIGITS;

/// The most cells whose digits can all differ.
pub(super) const MAX_DISTINCT: usize = MAX_DIGITS as usize;

/// A [`Demand`], read as one logic. A new one needs only a tag, a check of its table,
/// [`narrow`](Self::narrow), and a place among the [`Logics`]; the other methods refine what follows from that.
///
/// Digits satisfy it if they differ where it [is distinct](Self::is_distinct), if each
/// [fits](Self::fits), and if together they [may hold](Self::may_hold). In a slice of digits, 0 stands
/// for an empty cell.
trait Logic<'a>: Copy {
    /// Its code in the tables, which is for ever.
    const TAG: u8;
    /// The code of its tables in release 0.1, if those were others.
    const FORMER_TAG: u8 = Self::TAG;
    /// Whether [`is_plain`](Self::is_plain) is ever true.
    const CAN_BE_PLAIN: bool = false;

    /// How it narrows in several calls, if it can: as [`Demand::narrow_some`], with the words to spare.
    const NARROW_SOME: Option<NarrowSome> = None;

    /// Whether the table is well formed. No other method is called unless it is.
    fn is_sound(self) -> bool;

    /// Removes from the candidates of its cells some that no filling uses. Returns the digits that
    /// must be among the cells, or `None` if it cannot hold, as it must where fixed digits break it.
    /// It may then empty the masks of the cells that are to blame.
    fn narrow(self, masks: &mut [u16]) -> Option<u16>;

    /// Widens candidates under which it cannot hold, as far as that stays so. Returns false, and may have
    /// spoiled them, if it cannot tell why it does not.
    #[cfg(not(target_os = "none"))]
    fn relax(self, relaxation: &mut Relaxation<'_>) -> bool {
        relaxation.by_narrowing(|masks| self.narrow(masks));
        true
    }

    /// Whether narrowing leaves only candidates that some filling uses, so that once is enough.
    fn is_exact(self) -> bool {
        false
    }

    /// Whether the table is for as many cells as the constraint has.
    fn has_right_size(self) -> bool {
        true
    }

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

    /// Whether it is within reach, as far as a glance can tell, which is exact once no cell is empty.
    /// `None` leaves that to narrowing.
    fn may_hold(self, _digits: &[u8]) -> Option<bool> {
        Self::CAN_BE_PLAIN.then_some(true)
    }

    /// The number that a clue on these digits shows.
    fn value(self, _digits: &[u8]) -> Option<i32> {
        Some(0)
    }

    /// Whether these digits may be the start of a clue of about `_wanted` cells.
    fn may_grow(self, digits: &[u8], _wanted: usize) -> bool {
        let follow = |before, &digit| self.fits(before, digit, 0).then_some(digit);
        digits.iter().try_fold(0, follow).is_some()
    }

    /// How the solver enforces it.
    fn form(self) -> Form<'a> {
        Form::Narrowing
    }

    /// The [parts](super::parts) of the code that any constraints within it need.
    fn inner_parts(self) -> u32 {
        0
    }

    /// The steps of a budget that narrowing takes.
    fn cost(self) -> u32 {
        300
    }
}

type NarrowSome = fn(&Demand, &mut [u16], &mut [u32], &mut u16) -> Option<u16>;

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
    /// By enforcing each of its parts.
    Parts(either::Parts<'a>),
    /// By [narrowing](Logic::narrow) whenever one of its cells changes, which serves any logic.
    Narrowing,
    /// The same, with the [groups](Demand::groups) of its cells.
    Grouped,
    /// The same, where the digits of the cells at these places are mere names, which could be swapped.
    Labelled(core::ops::Range<usize>),
}

fn encode(tag: u8, table: impl IntoIterator<Item = u8>) -> impl Iterator<Item = u8> {
    [tag].into_iter().chain(table)
}

fn words(words: impl IntoIterator<Item = u16>) -> impl Iterator<Item = u8> {
    words.into_iter().flat_map(u16::to_le_bytes)
}

/// Leaves only `allowed` in `mask`, and fails if that is nothing.
fn keep(mask: &mut u16, allowed: u16) -> Option<()> {
    *mask &= allowed;
    (*mask != 0).then_some(())
}

/// The digits that any of the `masks` has.
fn pool(masks: &[u16]) -> u16 {
    masks.iter().fold(0, |pool, mask| pool | mask)
}

//! The [optional parts](crate::parts) of the code. [Plain](super::Rules::from_plain_tables) rules need none.

pub(super) use crate::parts::{ALL, GENERATOR};

/// More than nine digits, or any grid but a Latin square.
pub(super) const WIDE: u32 = 1 << 1;
/// Hidden cells, and digits that are mere labels.
pub(super) const HIDDEN: u32 = 1 << 2;

/// Clues that the generator places.
pub(super) const PLACED: u32 = 1 << 3;
/// Those that it grows: cages and lines.
pub(super) const GROWN: u32 = 1 << 4;
/// Those whose places are listed.
pub(super) const LISTED: u32 = 1 << 5;
/// Those of any other shape.
pub(super) const FIXED: u32 = 1 << 12;
/// Regions that the generator draws.
pub(super) const JIGSAW: u32 = 1 << 13;
/// Whatever [`Options`](super::Options) ask for. No rules need it.
pub(super) const OPTIONS: u32 = 1 << 14;

/// Marks that are all given, so that the lack of one is a constraint.
pub(super) const ABSENCES: u32 = 1 << 15;

// The solver's ways to enforce a demand, each for its `Form`.
pub(super) const ARCS: u32 = 1 << 6;
pub(super) const SUMS: u32 = 1 << 7;
pub(super) const SETS: u32 = 1 << 8;
pub(super) const NARROWING: u32 = 1 << 9;
pub(super) const GROUPS: u32 = 1 << 10;
pub(super) const NESTED: u32 = 1 << 11;
/// The logic of sums that are no cages.
pub(super) const LINEAR: u32 = of_logic(3);
/// Those that take the solver's queues of rules.
pub(super) const QUEUED: u32 = SUMS | SETS | NARROWING;

/// The logic that has `tag`.
pub(super) const fn of_logic(tag: u8) -> u32 {
    1 << (16 + tag % 16)
}

/// What plain rules may use. They do not name it, as they always link all of it.
pub(super) const PLAIN: u32 = JIGSAW | of_logic(0) | of_logic(1) | of_logic(2);

/// All that is linked for `parts`.
pub(super) const fn linked(parts: u32) -> u32 {
    if are_plain(parts) { parts | PLAIN } else { parts }
}

/// Whether `parts` serve only plain rules.
pub(super) const fn are_plain(parts: u32) -> bool {
    parts & !GENERATOR == 0
}

/// Whether `parts` has any of the `wanted`.
pub(super) const fn has(parts: u32, wanted: u32) -> bool {
    parts & wanted != 0
}

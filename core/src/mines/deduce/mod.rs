//! Reasoning from a few nearby clues. Hints, odds and the generator all start here.

mod comparison;
mod condition;
mod knowledge;
mod propagation;

pub(super) use condition::Condition;
pub(super) use knowledge::{Knowledge, Marked, Summary, find_from, mark};

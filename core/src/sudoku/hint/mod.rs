//! Deductions, hints and ratings.
//!
//! The [`ladder`] tries the techniques from easiest to hardest on a [`board`] of pencil marks, a small
//! unit of work at a time. Hints, ratings and the generator all climb it.

mod board;
mod chains;
mod deducer;
mod deduction;
mod hinter;
mod key;
mod ladder;
mod link;
mod rating;
mod reason;
mod singles;
mod subsets;
mod trail;
mod unique;
mod variants;

pub use deducer::Deducer;
pub use deduction::{Deduction, House};
pub use hinter::{Hint, HintError, Hinter};
pub use link::{Contradiction, Ground, Link};
pub(super) use rating::Grading;
pub use rating::{Difficulty, Rater, Rating};
pub use reason::Reason;
